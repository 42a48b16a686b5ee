/* All that an app keeps. */
#ifndef DRL_APP_STATE_H
#define DRL_APP_STATE_H

#include "app/input.h"
#include "app/options.h"
#include "app/stats.h"
#include "core/base/try.h"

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
    drl_stats stats;

    bool lacks_display; /* a window was wanted */
    bool is_done;       /* before any frame */
    bool wants_to_quit;
    bool has_reported_no_camera;
    int status;
    atomic_uint validation_errors;
};

/* The listings, on standard output. */
void drl_list_backends(drl_app *app);
void drl_list_pathways(drl_viewport *viewport);

#endif
