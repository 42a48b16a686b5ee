/* A world, assets, a window and a viewport with all the built-ins, in a loop that the standard
 * flags control. `--help` lists the flags. */
#ifndef DRAWLANE_APP_H
#define DRAWLANE_APP_H

#include <drawlane/debug_draw.h>
#include <drawlane/input.h>
#include <drawlane/viewport.h>

DRL_BEGIN_API

typedef struct drl_app drl_app;

/* A flag of the program's own. */
typedef struct drl_flag {
    const char *name;  /* with its dashes; NULL ends a table */
    const char *value; /* what --help calls its value; NULL if it takes none */
    const char *help;
    /* Fails through drl_fail, which makes it wrong usage. With none, it is only listed. */
    drl_result (*take)(const char *value, void *user);
} drl_flag;

/* Flags override these. All that it points to must outlive the app. */
typedef struct drl_app_desc {
    const char *title;
    drl_size size;       /* 1280 by 720 */
    const char *backend; /* "auto"; DRAWLANE_BACKEND overrides it */
    bool headless;       /* runs until drl_app_quit, where the flag alone runs 60 frames */
    bool no_vsync;
    /* With no display, and so no window: where a picture is saved in its place. */
    const char *fallback_screenshot; /* "screenshot.png" */

    int argc;
    char **argv;
    const drl_flag *flags;
    /* Called after the last frame, while the world is still there. Fails through drl_fail. */
    drl_result (*finish)(drl_app *app, void *user);
    void *user; /* for those two */

    /* Your own, which rank before the built-in ones. */
    const drl_backend *const *backends;
    uint32_t backend_count;
} drl_app_desc;

/* On failure it logs why. After wrong usage, --help, --version and --list-backends, it gives an app
 * that draws nothing, and whose drl_app_run ends at once with the right status. */
drl_app *drl_app_create(const drl_app_desc *desc);

/* Whether drl_app_run would end at once, so that a long set-up can be skipped. */
bool drl_app_is_done(const drl_app *app);

/* Runs frames until the window closes, drl_app_quit is called or --frames are done, and destroys
 * the app. Returns the exit status: 0, or 1 after a failure, which it logs, or 2 after wrong usage.
 */
int drl_app_run(drl_app *app);

/* For an app that is not to be run. Takes NULL too. */
void drl_app_destroy(drl_app *app);

/* Ends the run after this frame. */
void drl_app_quit(drl_app *app);

drl_world *drl_app_world(const drl_app *app);
drl_assets *drl_app_assets(const drl_app *app);
drl_viewport *drl_app_viewport(const drl_app *app);
drl_debug_draw *drl_app_debug_draw(const drl_app *app);

/* In the fixed update, presses and movement are those since the last step, so each is seen once
 * however many steps a frame has. */
const drl_input *drl_app_input(const drl_app *app);

/* Whether there is no window, and the clock advances 1/60 s a frame. */
bool drl_app_is_headless(const drl_app *app);

DRL_END_API

#endif
