/* The window that drl_app brings, made with GLFW. Use all of this from the main thread. */
#ifndef DRL_WINDOW_WINDOW_H
#define DRL_WINDOW_WINDOW_H

#include "backends/window/input_event.h"

typedef struct drl_desktop_window drl_desktop_window;

/* Fails if no display can be reached. There is no window until a backend opens one, which is
 * hidden. `size` is in the desktop's units, which are pixels on X11. */
drl_desktop_window *drl_desktop_window_create(const char *title, drl_size size);

/* Once its backend has closed. Takes NULL too. */
void drl_desktop_window_destroy(drl_desktop_window *window);

/* What a backend is given. It lives as long as `window`. */
const drl_window *drl_desktop_window_callbacks(const drl_desktop_window *window);

/* Call it when a backend has opened the window for good. */
void drl_desktop_window_show(drl_desktop_window *window);

/* These two hold for the window that is open, and for any that is opened later. */
void drl_desktop_window_set_full_screen(drl_desktop_window *window, bool is_full_screen);
void drl_desktop_window_capture_cursor(drl_desktop_window *window, bool is_captured);

/* Gives `hook` each of this window's events since the last call, in order. */
void drl_desktop_window_poll(drl_desktop_window *window, drl_input_event_hook *hook, void *user);

/* Sleeps until there may be something to poll, or `seconds` have passed. */
void drl_desktop_window_wait(drl_desktop_window *window, double seconds);

#endif
