/* What the files of this folder share. */
#ifndef DRL_WINDOW_WINDOW_STATE_H
#define DRL_WINDOW_WINDOW_STATE_H

#include "backends/window/window.h"
#include "core/base/array.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct drl_gamepad_slot {
    bool is_connected;
    int joystick;
    float values[DRL_CONTROL_COUNT - DRL_GAMEPAD_A];
} drl_gamepad_slot;

struct drl_desktop_window {
    drl_window callbacks;
    GLFWwindow *handle; /* NULL unless a backend has it open */
    char *title;
    drl_size size; /* for the next open */
    float pixels_per_unit;
    bool is_shown;
    int swap_interval; /* -1 until it is set */
    /* GLFW polls all windows at once, so each keeps its events until its own turn. */
    DRL_ARRAY(drl_input_event) events;
    drl_gamepad_slot gamepads[DRL_MAX_GAMEPADS];

    bool wants_full_screen;
    bool wants_cursor;
    int place[2]; /* on the desktop, while it is full screen; `size` has the rest */
};

/* Starts to queue the events of a handle that was just made. */
void drl_desktop_window_listen(drl_desktop_window *window);

void drl_desktop_window_queue(drl_desktop_window *window, drl_input_event event);

/* Makes the handle full screen, and captures the cursor, or not, as is wanted. */
void drl_desktop_window_apply_modes(drl_desktop_window *window);

/* Keeps the size of a window that is not full screen, for when it is opened or restored. */
void drl_desktop_window_keep_size(drl_desktop_window *window);

/* Queues what has changed in a joystick. `state` is NULL if it is absent, or is no gamepad. */
void drl_desktop_window_follow_gamepad(drl_desktop_window *window, int joystick,
                                       const GLFWgamepadstate *state);

#endif
