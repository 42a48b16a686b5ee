/* GLFW has no events for gamepads, so their states are compared from one poll to the next. */
#include "backends/window/window_state.h"

static_assert(GLFW_GAMEPAD_BUTTON_DPAD_LEFT == DRL_GAMEPAD_LEFT - DRL_GAMEPAD_A &&
                  GLFW_GAMEPAD_BUTTON_START == DRL_GAMEPAD_START - DRL_GAMEPAD_A,
              "buttons are in GLFW's order");

static float value_in(const GLFWgamepadstate *state, drl_control control) {
    if (control <= DRL_GAMEPAD_LEFT) {
        return state->buttons[control - DRL_GAMEPAD_A] == GLFW_PRESS ? 1 : 0;
    }
    if (control <= DRL_GAMEPAD_RIGHT_TRIGGER) {
        /* They rest at -1. */
        const bool is_left = control == DRL_GAMEPAD_LEFT_TRIGGER;
        const int axis = is_left ? GLFW_GAMEPAD_AXIS_LEFT_TRIGGER : GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER;
        return (state->axes[axis] + 1) / 2;
    }
    /* Two controls share each axis, the negative one first. */
    const uint32_t half = control - DRL_LEFT_STICK_LEFT;
    const float value = state->axes[GLFW_GAMEPAD_AXIS_LEFT_X + half / 2];
    return half % 2 ? value : -value;
}

/* The joystick's own slot, or else the first that is free, or NULL. */
static drl_gamepad_slot *slot_for(drl_desktop_window *window, int joystick) {
    drl_gamepad_slot *first_free = NULL;
    for (uint32_t i = DRL_MAX_GAMEPADS; i-- > 0;) {
        drl_gamepad_slot *slot = &window->gamepads[i];
        if (slot->is_connected && slot->joystick == joystick) {
            return slot;
        }
        first_free = slot->is_connected ? first_free : slot;
    }
    return first_free;
}

void drl_desktop_window_follow_gamepad(drl_desktop_window *window, int joystick,
                                       const GLFWgamepadstate *state) {
    drl_gamepad_slot *slot = slot_for(window, joystick);
    if (!slot) {
        return;
    }
    const uint32_t number = (uint32_t)(slot - window->gamepads) + 1;
    if (slot->is_connected != (state != NULL)) {
        *slot = (drl_gamepad_slot){.is_connected = state != NULL, .joystick = joystick};
        drl_desktop_window_queue(window, (drl_input_event){.type = DRL_INPUT_GAMEPAD,
                                                           .gamepad = number,
                                                           .is_on = slot->is_connected});
    }
    for (drl_control control = DRL_GAMEPAD_A; state && control <= DRL_RIGHT_STICK_DOWN; control++) {
        const float value = fminf(fmaxf(value_in(state, control), 0), 1);
        if (value != slot->values[control - DRL_GAMEPAD_A]) {
            slot->values[control - DRL_GAMEPAD_A] = value;
            drl_desktop_window_queue(window, (drl_input_event){.type = DRL_INPUT_CONTROL,
                                                               .control = control,
                                                               .value = value,
                                                               .gamepad = number});
        }
    }
}
