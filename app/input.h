/* How the app keeps a drl_input up to date. A zeroed one has nothing held. */
#ifndef DRL_APP_INPUT_H
#define DRL_APP_INPUT_H

#include "backends/window/window.h"

#include <drawlane/world.h>

/* What has happened since some moment. */
typedef struct drl_input_news {
    bool keys_pressed[DRL_KEY_COUNT];
    bool buttons_pressed[DRL_MOUSE_BUTTON_COUNT];
    vec2s mouse_movement;
    vec2s scroll;
} drl_input_news;

typedef enum drl_input_period {
    DRL_SINCE_FRAME,
    DRL_SINCE_STEP,
    DRL_INPUT_PERIOD_COUNT,
} drl_input_period;

struct drl_input {
    bool keys_down[DRL_KEY_COUNT];
    bool buttons_down[DRL_MOUSE_BUTTON_COUNT];
    bool has_mouse_position;
    vec2s mouse_position;
    drl_input_news news[DRL_INPUT_PERIOD_COUNT];
    drl_input_period period; /* that the public calls answer for */
    const drl_world *world;  /* whose steps it follows, or NULL */
};

/* Makes it answer for the fixed step during each of the world's steps. It must outlive the world.
 */
drl_result drl_input_follow_steps(drl_input *input, drl_world *world);

/* Forgets the last frame's presses, movement and scrolling. Call it before feeding this frame's. */
void drl_input_begin_frame(drl_input *input);

/* Ignores the events that are not input. */
void drl_input_feed(drl_input *input, const drl_window_event *event);

#endif
