/* Running an app. */
#include "app/state.h"
#include "core/base/clock.h"

#include <drawlane/log.h>
#include <drawlane/pathway.h>

#include <stdio.h>

static const double headless_step = 1.0 / 60;

static void take_event(const drl_window_event *event, void *user) {
    drl_app *app = user;
    app->wants_to_quit |= event->type == DRL_WINDOW_CLOSE;
    drl_input_feed(&app->input, event);
}

static drl_result run_frame(drl_app *app, double seconds) {
    const double start = drl_clock_seconds();
    const uint64_t allocations = drl_allocation_count();
    drl_input_begin_frame(&app->input);
    if (app->window) {
        drl_desktop_window_poll(app->window, take_event, app);
    }
    const drl_result advanced = drl_world_advance(app->world, seconds);
    app->stats.systems_seconds = (float)(drl_clock_seconds() - start);
    /* The world has logged what went wrong in a system. The game goes on, and ends as failed. */
    app->status = advanced == DRL_OK ? app->status : 1;
    if (advanced == DRL_ERROR_MEMORY) {
        return advanced;
    }
    DRL_TRY(drl_debug_draw_flush(app->debug));
    if (app->window) {
        /* Each frame, as a switch of backend makes a new window. */
        drl_desktop_window_show(app->window);
    }
    DRL_TRY(drl_viewport_draw(app->viewport));
    const drl_frame_report report = drl_viewport_report(app->viewport);
    drl_stats_add(&app->stats, drl_clock_seconds() - start, report.wait_seconds,
                  drl_allocation_count() - allocations);
    if (report.status == DRL_FRAME_NOT_READY && !app->has_reported_no_camera) {
        app->has_reported_no_camera = true;
        drl_log(DRL_LOG_WARNING, "the picture is black, as %s", report.reason);
    }
    if (app->window && report.status == DRL_FRAME_NO_SIZE) {
        drl_desktop_window_wait(app->window, headless_step);
    }
    return DRL_OK;
}

static drl_result run_frames(drl_app *app) {
    /* A program that expects a window waits for it to be closed, so it needs another end. */
    const uint32_t usual_limit = app->window || app->desc.headless ? 0 : 60;
    const uint32_t limit = app->options.frames ? app->options.frames : usual_limit;
    double last_start = drl_clock_seconds();
    do {
        const double start = drl_clock_seconds();
        DRL_TRY(run_frame(app, app->window ? start - last_start : headless_step));
        last_start = start;
    } while (!app->wants_to_quit && (limit == 0 || app->stats.frame_count < limit));
    return DRL_OK;
}

static drl_result save_results(drl_app *app) {
    const char *fallback =
        app->desc.fallback_screenshot ? app->desc.fallback_screenshot : "screenshot.png";
    const char *path = app->options.screenshot ? app->options.screenshot
                       : app->lacks_display    ? fallback
                                               : NULL;
    if (app->options.stats) {
        DRL_TRY(drl_stats_write(&app->stats, app->options.stats, app->viewport, app->world));
    }
    if (path) {
        DRL_TRY(drl_viewport_save_png(app->viewport, path));
    }
    if (app->lacks_display) {
        printf("There is no display, so the picture is saved as %s\n", path);
    }
    return DRL_OK;
}

/* Pathways are forced and listed only now, as the program may have added its own. */
static drl_result run(drl_app *app) {
    for (uint32_t i = 0; i < app->options.pathways.count; i++) {
        DRL_TRY(drl_pathway_force(app->viewport, app->options.pathways.items[i]));
    }
    if (app->options.lists_pathways) {
        drl_list_pathways(app->viewport);
        return DRL_OK;
    }
    if (app->options.threads) {
        DRL_TRY(drl_world_set_threads(app->world, app->options.threads));
    }
    if (app->options.stats) {
        drl_viewport_time_device(app->viewport, true);
    }
    DRL_TRY(run_frames(app));
    DRL_TRY(save_results(app));
    return app->desc.finish ? app->desc.finish(app, app->desc.user) : DRL_OK;
}

int drl_app_run(drl_app *app) {
    if (!app) {
        return 1;
    }
    if (!app->is_done && run(app) != DRL_OK) {
        drl_log(DRL_LOG_ERROR, "%s", drl_error_message());
        app->status = 1;
    }
    /* First, as validation may find more while the device closes. */
    drl_viewport_destroy(app->viewport);
    app->viewport = NULL;
    const int status = app->status == 0 && app->validation_errors > 0 ? 1 : app->status;
    drl_app_destroy(app);
    return status;
}
