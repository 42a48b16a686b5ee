/* How the app keeps a drl_input up to date. A zeroed one has nothing held. */
#ifndef DRL_APP_INPUT_H
#define DRL_APP_INPUT_H

#include "backends/window/window.h"

typedef struct drl_button_state {
    bool is_down;
    bool was_pressed; /* in this frame */
} drl_button_state;

struct drl_input {
    drl_button_state keys[DRL_KEY_COUNT];
    drl_button_state mouse_buttons[DRL_MOUSE_BUTTON_COUNT];
    bool has_mouse_position;
    vec2s mouse_position;
    vec2s mouse_movement;
    vec2s scroll;
};

/* Forgets the last frame's presses, movement and scrolling. Call it before feeding this frame's. */
void drl_input_begin_frame(drl_input *input);

/* Ignores the events that are not input. */
void drl_input_feed(drl_input *input, const drl_window_event *event);

#endif
