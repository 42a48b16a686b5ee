#include "app/input.h"

static bool is_key(drl_key key) {
    return (uint32_t)key < DRL_KEY_COUNT;
}

static bool is_mouse_button(drl_mouse_button button) {
    return (uint32_t)button < DRL_MOUSE_BUTTON_COUNT;
}

static void set_button(drl_button_state *button, bool is_down) {
    button->was_pressed |= is_down && !button->is_down;
    button->is_down = is_down;
}

static void move_mouse(drl_input *input, vec2s position) {
    /* The first position that is heard of is not a movement from the corner. */
    if (input->has_mouse_position) {
        input->mouse_movement.x += position.x - input->mouse_position.x;
        input->mouse_movement.y += position.y - input->mouse_position.y;
    }
    input->mouse_position = position;
    input->has_mouse_position = true;
}

/* The releases will go to whichever window has the focus now. */
static void release_all(drl_input *input) {
    for (uint32_t i = 0; i < DRL_KEY_COUNT; i++) {
        input->keys[i].is_down = false;
    }
    for (uint32_t i = 0; i < DRL_MOUSE_BUTTON_COUNT; i++) {
        input->mouse_buttons[i].is_down = false;
    }
    input->has_mouse_position = false;
}

void drl_input_begin_frame(drl_input *input) {
    for (uint32_t i = 0; i < DRL_KEY_COUNT; i++) {
        input->keys[i].was_pressed = false;
    }
    for (uint32_t i = 0; i < DRL_MOUSE_BUTTON_COUNT; i++) {
        input->mouse_buttons[i].was_pressed = false;
    }
    input->mouse_movement = (vec2s){{0, 0}};
    input->scroll = (vec2s){{0, 0}};
}

void drl_input_feed(drl_input *input, const drl_window_event *event) {
    switch (event->type) {
    case DRL_WINDOW_KEY:
        if (is_key(event->key)) {
            set_button(&input->keys[event->key], event->is_down);
        }
        break;
    case DRL_WINDOW_MOUSE_BUTTON:
        if (is_mouse_button(event->button)) {
            set_button(&input->mouse_buttons[event->button], event->is_down);
        }
        break;
    case DRL_WINDOW_MOUSE_MOVE:
        move_mouse(input, event->position);
        break;
    case DRL_WINDOW_SCROLL:
        input->scroll.x += event->scroll.x;
        input->scroll.y += event->scroll.y;
        break;
    case DRL_WINDOW_FOCUS_LOST:
        release_all(input);
        break;
    case DRL_WINDOW_CLOSE:
        break;
    }
}

bool drl_key_down(const drl_input *input, drl_key key) {
    return is_key(key) && input->keys[key].is_down;
}

bool drl_key_pressed(const drl_input *input, drl_key key) {
    return is_key(key) && input->keys[key].was_pressed;
}

bool drl_mouse_down(const drl_input *input, drl_mouse_button button) {
    return is_mouse_button(button) && input->mouse_buttons[button].is_down;
}

bool drl_mouse_pressed(const drl_input *input, drl_mouse_button button) {
    return is_mouse_button(button) && input->mouse_buttons[button].was_pressed;
}

vec2s drl_mouse_position(const drl_input *input) {
    return input->mouse_position;
}

vec2s drl_mouse_movement(const drl_input *input) {
    return input->mouse_movement;
}

vec2s drl_mouse_scroll(const drl_input *input) {
    return input->scroll;
}
