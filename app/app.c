/* Creates and destroys an app. */
#include "app/app.h"

#include "app/input/controller.h"
#include "app/listings.h"
#include "app/state.h"
#include "components/debug_draw.h"
#include "core/base/message.h"
#include "core/base/saved_error.h"
#include "core/base/text.h"
#include "core/base/try.h"
#include "core/ecs/world.h"
#include "core/platform/system.h"

#include <drawlane/backends.h>
#include <drawlane/builtins.h>
#include <drawlane/log.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    WRONG_USAGE = 2
};

/* The address of the app that was destroyed last. Destroying an app again after drl_app_run is an
 * easy mistake, and only the address is left to detect it by. */
static atomic_uintptr_t last_destroyed;

bool drl_app_report_if_gone(const drl_app *app, const char *action) {
    const bool is_gone = (uintptr_t)app == last_destroyed;
    if (is_gone) {
        drl_log(DRL_LOG_ERROR, "cannot %s an app that is gone: drl_app_run destroys its app",
                action);
    }
    return is_gone;
}

static drl_result replace_by_copy(drl_app *app, const char **text) {
    if (!*text) {
        return DRL_OK;
    }
    *text = drl_text_pool_intern(&app->texts, *text);
    return *text ? DRL_OK : DRL_ERROR_MEMORY;
}

/* Copies the strings that are read after drl_app_create has returned, when the caller may have
 * freed them. */
static drl_result copy_texts(drl_app *app) {
    const char **const texts[] = {
        &app->desc.title,      &app->desc.fallback_screenshot, &app->options.screenshot,
        &app->options.stats,   &app->options.record,           &app->options.replay,
        &app->options.backend, &app->options.graph_dump,
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(texts); i++) {
        DRL_TRY(replace_by_copy(app, texts[i]));
    }
    for (uint32_t i = 0; i < app->options.pathways.count; i++) {
        DRL_TRY(replace_by_copy(app, &app->options.pathways.items[i]));
    }
    return DRL_OK;
}

static drl_result collect_backends(drl_app *app) {
    const drl_backend *const built_in[] = {drl_vulkan_backend(), drl_opengl_backend(),
                                           drl_null_backend()};
    const uint32_t own_count = app->desc.backends ? app->desc.backend_count : 0;
    if (!DRL_ARRAY_EXTEND(&app->backends, own_count + DRL_COUNT_OF(built_in))) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < own_count; i++) {
        app->backends.items[i] = app->desc.backends[i];
        if (!app->backends.items[i] || !app->backends.items[i]->name) {
            return drl_fail(DRL_ERROR_ARGUMENT, "backend %u is NULL, or has no name", i);
        }
    }
    memcpy(app->backends.items + own_count, built_in, sizeof(built_in));
    return DRL_OK;
}

/* Returns NULL for "auto", and for an unknown name. */
static const drl_backend *find_backend(const drl_app *app, const char *name) {
    for (uint32_t i = 0; i < app->backends.count; i++) {
        if (drl_text_equal_any_case(name, app->backends.items[i]->name)) {
            return app->backends.items[i];
        }
    }
    return NULL;
}

static drl_result choose_backend_name(drl_app *app) {
    const char *variable = drl_environment_get("DRAWLANE_BACKEND");
    const char *source = app->options.backend ? "--backend" : "DRAWLANE_BACKEND";
    const char *name = app->options.backend    ? app->options.backend
                       : variable && *variable ? variable
                                               : NULL;
    app->options.backend = name ? name : app->desc.backend ? app->desc.backend : "auto";
    if (!name || find_backend(app, name) || drl_text_equal_any_case(name, "auto")) {
        return DRL_OK;
    }
    char known[DRL_MESSAGE_SIZE] = "auto";
    for (uint32_t i = 0; i < app->backends.count; i++) {
        drl_text_append(known, sizeof(known), ", %s", app->backends.items[i]->name);
    }
    return drl_fail(DRL_ERROR_ARGUMENT, "%s: there is no backend \"%s\": choose from %s", source,
                    name, known);
}

static void read_command_line(drl_app *app) {
    if (drl_options_parse(&app->options, &app->desc) != DRL_OK ||
        choose_backend_name(app) != DRL_OK) {
        drl_log(DRL_LOG_ERROR, "%s (see %s --help)", drl_error_message(),
                drl_program_name(&app->desc));
        app->status = drl_error_code() == DRL_ERROR_MEMORY ? 1 : WRONG_USAGE;
    } else if (app->options.shows_help) {
        drl_options_print_help(&app->desc);
    } else if (app->options.shows_version) {
        printf("%s (Drawlane %s)\n", drl_program_name(&app->desc), DRL_VERSION);
    } else {
        return;
    }
    app->is_done = true;
}

/* `size_scale` is the display scale that the size in the options already includes. */
static drl_result open_window(drl_app *app, float size_scale) {
    const drl_backend *named = find_backend(app, app->options.backend);
    if (app->options.is_headless || (named && !named->read_pixels)) {
        return DRL_OK;
    }
    const drl_size size = {(uint32_t)ceilf((float)app->options.size.width / size_scale),
                           (uint32_t)ceilf((float)app->options.size.height / size_scale)};
    app->window = drl_desktop_window_create(app->desc.title, size);
    app->input.key_labels = app->window ? drl_desktop_window_key_labels(app->window) : NULL;
    drl_app_set_full_screen(app, app->options.is_full_screen);
    app->lacks_display = !app->window && drl_error_code() == DRL_ERROR_UNSUPPORTED;
    return app->window || app->lacks_display ? DRL_OK : drl_error_code();
}

static void count_validation_error(const char *message, void *user) {
    drl_app *app = user;
    app->validation_errors++;
    drl_log(DRL_LOG_ERROR, "validation: %s", message);
}

static drl_result open_viewport(drl_app *app) {
    const bool has_window = app->window && !app->is_done;
    char cache_folder[PATH_MAX];
    const bool has_cache = drl_user_cache_path(app->desc.title, "shaders", cache_folder);
    app->viewport = drl_viewport_create(&(drl_viewport_desc){
        .world = app->world,
        .assets = app->assets,
        .backends = app->backends.items,
        .backend_count = app->backends.count,
        .backend = app->is_done ? "null" : app->options.backend,
        .window = has_window ? drl_desktop_window_callbacks(app->window) : NULL,
        .size = app->options.size,
        .no_vsync = app->options.no_vsync,
        .on_validation_error = app->options.validates ? count_validation_error : NULL,
        .validation_user = app,
        .cache_folder = has_cache ? cache_folder : NULL,
    });
    DRL_TRY(app->viewport ? drl_builtins_add(app->viewport) : drl_error_code());
    return drl_ui_register(app->viewport);
}

/* Call it before the window is opened, so that the window gets the recorded size. That size is in
 * pixels; `size_scale` receives the display scale of the recording. */
static drl_result load_replay(drl_app *app, float *size_scale) {
    DRL_TRY(drl_replay_load(&app->events.replay, app->options.replay));
    if (app->events.replay.is_cut) {
        /* Log this now, as the recording of a crash may well end in the same crash. */
        drl_log(DRL_LOG_ERROR,
                "%s: the recording is cut short, as after a crash, and plays as far as it goes",
                app->options.replay);
        app->status = 1;
    }
    bool has_recorded_size = false;
    float recorded_scale = 1;
    const drl_replay_entry *entry = app->events.replay.entries.items;
    for (; entry->frames.count == 0 && !app->options.has_size; entry++) {
        if (entry->event.type == DRL_INPUT_SIZE) {
            app->options.size = entry->event.size;
            has_recorded_size = true;
        } else if (entry->event.type == DRL_INPUT_SCALE) {
            recorded_scale = entry->event.value;
        }
    }
    *size_scale = has_recorded_size ? recorded_scale : 1;
    return DRL_OK;
}

static void connect_event_pump(drl_app *app) {
    drl_event_pump *pump = &app->events;
    pump->world = app->world;
    pump->input = &app->input;
    pump->viewport = app->viewport;
    pump->window = app->window;
    pump->follows_replay_size = !app->window && !app->options.has_size;
    pump->router.ui = &app->ui.interaction;
    pump->router.game = &app->input.devices;
}

static drl_result start(drl_app *app) {
    DRL_TRY(collect_backends(app));
    read_command_line(app);
    DRL_TRY(copy_texts(app));
    app->world = drl_world_create();
    app->assets = drl_assets_create();
    app->debug = app->world && app->assets ? drl_debug_draw_create(app->world, app->assets) : NULL;
    if (!app->debug) {
        return DRL_ERROR_MEMORY;
    }
    app->world->is_validating = app->options.validates;
    DRL_TRY(drl_input_attach(&app->input, app->world));
    DRL_TRY(drl_game_states_open(&app->states, app, app->world));
    drl_ui_open(&app->ui, app->assets, &app->input);
    if (!app->is_done) {
        float size_scale = 1;
        DRL_TRY(app->options.replay ? load_replay(app, &size_scale) : DRL_OK);
        DRL_TRY(open_window(app, size_scale));
    }
    if (!app->is_done && app->options.lists_backends) {
        drl_list_backends(app->backends.items, app->backends.count, app->assets,
                          app->window ? drl_desktop_window_callbacks(app->window) : NULL);
        app->is_done = true;
    }
    DRL_TRY(open_viewport(app));
    connect_event_pump(app);
    return DRL_OK;
}

drl_app *drl_app_create(const drl_app_desc *desc) {
    drl_saved_error earlier;
    drl_error_save(&earlier);
    drl_app *app = drl_allocate(1, sizeof(*app));
    if (app) {
        /* The new app may have the address of the one that was destroyed last. */
        uintptr_t address = (uintptr_t)app;
        atomic_compare_exchange_strong(&last_destroyed, &address, 0);
        drl_text_pool_init(&app->texts);
        app->desc = desc ? *desc : (drl_app_desc){0};
        app->desc.title = app->desc.title ? app->desc.title : "Drawlane";
    }
    if (!app || drl_error_restore_if_ok(&earlier, start(app)) != DRL_OK) {
        drl_log(DRL_LOG_ERROR, "%s", drl_error_message());
        drl_app_destroy(app);
        return NULL;
    }
    return app;
}

void drl_app_destroy(drl_app *app) {
    if (!app || drl_app_report_if_gone(app, "destroy")) {
        return;
    }
    if (app->is_running) {
        drl_log(DRL_LOG_ERROR, "cannot destroy an app that is running: call drl_app_quit");
        app->status = 1;
        drl_app_quit(app);
        return;
    }
    drl_game_states_close(&app->states);
    drl_viewport_destroy(app->viewport);
    app->viewport = NULL;
    /* The world goes first, as its destroy hooks may add debug lines. */
    drl_world_destroy(app->world);
    drl_debug_draw_destroy_after_world(app->debug);
    drl_assets_destroy(app->assets);
    drl_desktop_window_destroy(app->window);
    drl_ui_close(&app->ui);
    drl_input_free(&app->input);
    drl_replay_free(&app->events.replay);
    DRL_ARRAY_FREE(&app->backends);
    DRL_ARRAY_FREE(&app->options.pathways);
    drl_text_pool_free(&app->texts);
    last_destroyed = (uintptr_t)app;
    drl_free(app);
}

bool drl_app_is_done(const drl_app *app) {
    return app->is_done;
}

void drl_app_quit(drl_app *app) {
    app->events.wants_to_quit = true;
}

void drl_app_cancel_quit(drl_app *app) {
    app->events.wants_to_quit = false;
}

drl_world *drl_app_world(const drl_app *app) {
    return app->world;
}

drl_assets *drl_app_assets(const drl_app *app) {
    return app->assets;
}

drl_viewport *drl_app_viewport(const drl_app *app) {
    return app->viewport;
}

drl_debug_draw *drl_app_debug_draw(const drl_app *app) {
    return app->debug;
}

drl_input *drl_app_input(drl_app *app) {
    return &app->input;
}

drl_ui *drl_app_ui(drl_app *app) {
    return &app->ui;
}

void drl_app_set_input_filter(drl_app *app, drl_input_filter *filter, void *user) {
    app->events.router.filter = filter;
    app->events.router.filter_user = user;
}

bool drl_app_uses_recording(const drl_app *app) {
    return app->options.record || app->options.replay;
}

bool drl_app_is_headless(const drl_app *app) {
    return !app->window;
}
