#include "app/input.h"

#include "core/ecs/loop.h"

#include <drawlane/ecs.h>

static bool is_key(drl_key key) {
    return (uint32_t)key < DRL_KEY_COUNT;
}

static bool is_mouse_button(drl_mouse_button button) {
    return (uint32_t)button < DRL_MOUSE_BUTTON_COUNT;
}

static void add_news(drl_input_news *news, const drl_input *input, const drl_window_event *event) {
    if (event->type == DRL_WINDOW_KEY && is_key(event->key)) {
        news->keys_pressed[event->key] |= event->is_down && !input->keys_down[event->key];
    } else if (event->type == DRL_WINDOW_MOUSE_BUTTON && is_mouse_button(event->button)) {
        news->buttons_pressed[event->button] |=
            event->is_down && !input->buttons_down[event->button];
    } else if (event->type == DRL_WINDOW_SCROLL) {
        news->scroll.x += event->scroll.x;
        news->scroll.y += event->scroll.y;
    } else if (event->type == DRL_WINDOW_MOUSE_MOVE && input->has_mouse_position) {
        /* The first position that is heard of is not a movement from the corner. */
        news->mouse_movement.x += event->position.x - input->mouse_position.x;
        news->mouse_movement.y += event->position.y - input->mouse_position.y;
    }
}

void drl_input_feed(drl_input *input, const drl_window_event *event) {
    for (int period = 0; period < DRL_INPUT_PERIOD_COUNT; period++) {
        add_news(&input->news[period], input, event);
    }
    if (event->type == DRL_WINDOW_KEY && is_key(event->key)) {
        input->keys_down[event->key] = event->is_down;
    } else if (event->type == DRL_WINDOW_MOUSE_BUTTON && is_mouse_button(event->button)) {
        input->buttons_down[event->button] = event->is_down;
    } else if (event->type == DRL_WINDOW_MOUSE_MOVE) {
        input->mouse_position = event->position;
        input->has_mouse_position = true;
    } else if (event->type == DRL_WINDOW_FOCUS_LOST) {
        /* The releases will go to whichever window has the focus now. */
        memset(input->keys_down, 0, sizeof(input->keys_down));
        memset(input->buttons_down, 0, sizeof(input->buttons_down));
        input->has_mouse_position = false;
    }
}

void drl_input_begin_frame(drl_input *input) {
    input->news[DRL_SINCE_FRAME] = (drl_input_news){0};
    /* What is pressed in a pause menu is not meant for the step that follows it. */
    if (input->world && drl_world_loop(input->world)->is_paused) {
        input->news[DRL_SINCE_STEP] = (drl_input_news){0};
    }
}

static void follow_step(const drl_event *event, void *user) {
    drl_input *input = user;
    input->period = event->type == DRL_TYPE(drl_step_began) ? DRL_SINCE_STEP : DRL_SINCE_FRAME;
    if (input->period == DRL_SINCE_FRAME) {
        input->news[DRL_SINCE_STEP] = (drl_input_news){0};
    }
}

drl_result drl_input_follow_steps(drl_input *input, drl_world *world) {
    drl_type *const edges[] = {DRL_TYPE(drl_step_began), DRL_TYPE(drl_step_ended)};
    input->world = world;
    for (uint32_t i = 0; i < DRL_COUNT_OF(edges); i++) {
        const drl_listener_desc desc = {.type = edges[i], .call = follow_step, .user = input};
        if (!drl_listener_add(world, &desc).generation) {
            return drl_error_code();
        }
    }
    return DRL_OK;
}

bool drl_key_down(const drl_input *input, drl_key key) {
    return is_key(key) && input->keys_down[key];
}

bool drl_key_pressed(const drl_input *input, drl_key key) {
    return is_key(key) && input->news[input->period].keys_pressed[key];
}

bool drl_mouse_down(const drl_input *input, drl_mouse_button button) {
    return is_mouse_button(button) && input->buttons_down[button];
}

bool drl_mouse_pressed(const drl_input *input, drl_mouse_button button) {
    return is_mouse_button(button) && input->news[input->period].buttons_pressed[button];
}

vec2s drl_mouse_position(const drl_input *input) {
    return input->mouse_position;
}

vec2s drl_mouse_movement(const drl_input *input) {
    return input->news[input->period].mouse_movement;
}

vec2s drl_mouse_scroll(const drl_input *input) {
    return input->news[input->period].scroll;
}
