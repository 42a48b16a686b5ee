/* What the files of this folder share. */
#ifndef DRL_WINDOW_WINDOW_STATE_H
#define DRL_WINDOW_WINDOW_STATE_H

#include "backends/window/window.h"
#include "core/base/array.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct drl_desktop_window {
    drl_window callbacks;
    GLFWwindow *handle; /* NULL unless a backend has it open */
    char *title;
    drl_size size; /* for the next open */
    float pixels_per_unit;
    bool is_shown;
    int swap_interval; /* -1 until it is set */
    /* GLFW polls all windows at once, so each keeps its events until its own turn. */
    DRL_ARRAY(drl_window_event) events;
};

/* Starts to queue the events of a handle that was just made. */
void drl_desktop_window_listen(drl_desktop_window *window);

#endif
