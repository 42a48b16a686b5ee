/* The window that drl_app brings, made with GLFW. Use all of this from the main thread. */
#ifndef DRL_WINDOW_WINDOW_H
#define DRL_WINDOW_WINDOW_H

#include <drawlane/input.h>
#include <drawlane/window.h>

typedef struct drl_desktop_window drl_desktop_window;

typedef enum drl_window_event_type {
    DRL_WINDOW_KEY,          /* key, is_down; a held key does not repeat */
    DRL_WINDOW_MOUSE_BUTTON, /* button, is_down */
    DRL_WINDOW_MOUSE_MOVE,   /* position */
    DRL_WINDOW_SCROLL,       /* scroll */
    DRL_WINDOW_FOCUS_LOST,
    DRL_WINDOW_CLOSE, /* the user asks for it; the window stays */
} drl_window_event_type;

typedef struct drl_window_event {
    drl_window_event_type type;
    drl_key key;
    drl_mouse_button button;
    bool is_down;
    vec2s position; /* pixels, from the top left */
    vec2s scroll;   /* notches */
} drl_window_event;

typedef void drl_window_event_hook(const drl_window_event *event, void *user);

/* Fails, with the reason, if no display can be reached. */
drl_result drl_display_check(void);

/* Fails as drl_display_check does. There is no window until a backend opens one, which is hidden.
 * `size` is in the desktop's units, which are pixels on X11. */
drl_desktop_window *drl_desktop_window_create(const char *title, drl_size size);

/* Once its backend has closed. Takes NULL too. */
void drl_desktop_window_destroy(drl_desktop_window *window);

/* What a backend is given. It lives as long as `window`. */
const drl_window *drl_desktop_window_callbacks(const drl_desktop_window *window);

/* Call it when a backend has opened the window for good. */
void drl_desktop_window_show(drl_desktop_window *window);

drl_result drl_desktop_window_set_title(drl_desktop_window *window, const char *title);

/* Gives `hook` each of this window's events since the last call, in order. */
void drl_desktop_window_poll(drl_desktop_window *window, drl_window_event_hook *hook, void *user);

/* Sleeps until there may be something to poll, or `seconds` have passed. */
void drl_desktop_window_wait(drl_desktop_window *window, double seconds);

#endif
