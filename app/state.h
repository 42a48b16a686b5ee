/* All that an app keeps. */
#ifndef DRL_APP_STATE_H
#define DRL_APP_STATE_H

#include "app/game_states.h"
#include "app/input/input.h"
#include "app/input/recording.h"
#include "app/options.h"
#include "app/stats.h"
#include "app/ui/ui.h"
#include "backends/window/window.h"
#include "core/base/try.h"

#include <limits.h>
#include <stdatomic.h>

struct drl_app {
    drl_app_desc desc;
    drl_options options;
    DRL_ARRAY(const drl_backend *) backends;
    drl_world *world;
    drl_assets *assets;
    drl_desktop_window *window; /* NULL when headless */
    drl_viewport *viewport;
    drl_debug_draw *debug;
    drl_input input;
    drl_recorder recorder;
    drl_replay replay;
    drl_ui ui;
    drl_game_states states;
    drl_stats stats;
    char data_path[PATH_MAX];

    bool lacks_display; /* a window was wanted */
    bool is_done;       /* before any frame */
    bool wants_to_quit;
    bool has_reported_no_camera;
    bool is_running;
    bool has_reported_ui_misuse;
    drl_result event_failure; /* in this frame */
    int status;
    atomic_uint validation_errors;
};

/* Takes in the window's events or the replay's, and gives the length of the frame. `seconds` comes
 * in as the length by the clock. */
drl_result drl_app_take_events(drl_app *app, double *seconds);

/* The listings, on standard output. */
void drl_list_backends(drl_app *app);
void drl_list_pathways(drl_viewport *viewport);

#endif
