/* Creating and destroying a viewport, and its settings. */
#include "core/viewport/viewport.h"

#include "core/base/saved_error.h"
#include "core/base/try.h"
#include "core/viewport/graph/dump.h"
#include "core/viewport/proxies/saved_order.h"
#include "core/viewport/state.h"

#include <drawlane/log.h>

drl_result drl_require_no_frame(const drl_viewport *viewport, const char *action) {
    if (viewport->is_drawing) {
        return drl_fail(DRL_ERROR_CONFLICT, "cannot %s while the viewport is drawing", action);
    }
    return DRL_OK;
}

drl_result drl_require_idle_device(const drl_viewport *viewport, const char *action) {
    DRL_TRY(drl_require_no_frame(viewport, action));
    if (!viewport->owner.device) {
        return drl_fail(DRL_ERROR_DEVICE, "cannot %s: the viewport has lost its backend", action);
    }
    return DRL_OK;
}

static void release_device_objects(drl_device *device, void *user) {
    drl_viewport *viewport = user;
    drl_pathway_table_stop(&viewport->pathways);
    drl_feature_table_stop(&viewport->features, device);
    drl_history_stop(&viewport->history, device);
    drl_lights_stop(&viewport->lights, device);
    viewport->drawn_size = (drl_size){0};
}

static drl_result start(drl_viewport *viewport, const drl_viewport_desc *desc) {
    viewport->headless_size = desc->size;
    viewport->world_time = NAN;
    viewport->upload_budget = DRL_DEFAULT_UPLOAD_BUDGET;
    viewport->report.reason = "no frame has been asked for";
    viewport->pathways.scene = &viewport->scene;
    viewport->pathways.owner = &viewport->owner;
    viewport->lights.assets = desc->assets;
    viewport->culler.scene = &viewport->scene;
    viewport->culler.sorter.scene = &viewport->scene;
    DRL_TRY(drl_render_scene_init(&viewport->scene, desc->world, desc->assets));
    drl_device_desc device_desc = {
        .assets = desc->assets,
        .window = desc->window,
        .vsync = !desc->no_vsync,
        .on_validation_error = desc->on_validation_error,
        .validation_user = desc->validation_user,
        .cache_folder = desc->cache_folder,
    };
    DRL_TRY(drl_keep_name(&viewport->scene.context.texts, &device_desc.cache_folder));
    DRL_TRY(
        drl_device_owner_init(&viewport->owner, desc->backends, desc->backend_count, &device_desc));
    viewport->owner.on_closing = release_device_objects;
    viewport->owner.user = viewport;
    return drl_device_switch(&viewport->owner, desc->backend);
}

drl_viewport *drl_viewport_create_empty(const drl_viewport_desc *desc) {
    if (!desc || !desc->world || !desc->assets || !desc->backends || desc->backend_count == 0) {
        drl_fail(DRL_ERROR_ARGUMENT, "a viewport needs a world, an asset store and a backend");
        return NULL;
    }
    drl_saved_error earlier;
    drl_error_save(&earlier);
    drl_viewport *viewport = drl_allocate(1, sizeof(*viewport));
    if (viewport && drl_error_restore_if_ok(&earlier, start(viewport, desc)) != DRL_OK) {
        drl_viewport_destroy(viewport);
        return NULL;
    }
    return viewport;
}

void drl_viewport_destroy(drl_viewport *viewport) {
    if (!viewport) {
        return;
    }
    if (viewport->is_drawing) {
        drl_log(DRL_LOG_ERROR, "cannot destroy a viewport while it is drawing");
        return;
    }
    drl_device_owner_free(&viewport->owner);
    /* Refuses the calls that a feature's `destroy` may make, as the table is being freed. */
    viewport->is_drawing = true;
    drl_feature_table_free(&viewport->features);
    drl_compiled_frame_free(&viewport->compiled);
    drl_frame_graph_free(&viewport->graph);
    DRL_ARRAY_FREE(&viewport->resource_names);
    drl_history_free(&viewport->history);
    drl_culler_free(&viewport->culler);
    drl_lights_free(&viewport->lights);
    DRL_ARRAY_FREE(&viewport->cameras);
    drl_pathway_table_free(&viewport->pathways);
    drl_saved_order_leave(&viewport->scene);
    drl_render_scene_free(&viewport->scene);
    drl_picture_ring_free(&viewport->pictures);
    drl_kept_texts_free(&viewport->reasons);
    drl_free(viewport);
}

drl_world *drl_viewport_world(const drl_viewport *viewport) {
    return viewport->scene.context.world;
}

const drl_device *drl_viewport_device(const drl_viewport *viewport) {
    return viewport->owner.device;
}

drl_result drl_viewport_switch_backend(drl_viewport *viewport, const char *backend) {
    DRL_TRY(drl_require_no_frame(viewport, "switch the backend"));
    return drl_device_switch(&viewport->owner, backend);
}

drl_size drl_viewport_size(const drl_viewport *viewport) {
    const drl_window *window = viewport->owner.desc.window;
    const drl_device *device = viewport->owner.device;
    /* A backend that draws nothing opens no window. */
    const bool has_pixels = device && device->backend->read_pixels;
    return window && has_pixels ? window->pixel_size(window->user) : viewport->headless_size;
}

drl_result drl_viewport_resize(drl_viewport *viewport, drl_size size) {
    if (viewport->owner.desc.window) {
        return drl_fail(DRL_ERROR_CONFLICT, "cannot resize a viewport that follows a window");
    }
    viewport->headless_size = size;
    return DRL_OK;
}

void drl_viewport_black_out(drl_viewport *viewport, bool blacked_out) {
    viewport->is_blacked_out = blacked_out;
}

void drl_viewport_set_upload_budget(drl_viewport *viewport, size_t bytes) {
    viewport->upload_budget = bytes;
}

bool drl_viewport_is_blacked_out(const drl_viewport *viewport) {
    return viewport->is_blacked_out;
}

const drl_frame_times *drl_viewport_times(const drl_viewport *viewport) {
    return &viewport->timer.times;
}

void drl_viewport_time_device(drl_viewport *viewport, bool is_on) {
    viewport->timer.times_device = is_on;
}

drl_frame_report drl_viewport_report(const drl_viewport *viewport) {
    return viewport->report;
}

drl_result drl_viewport_dump_graph(const drl_viewport *viewport, const char *path) {
    DRL_TRY(drl_require_no_frame(viewport, "dump the graph"));
    if (!path || viewport->graph.images.count == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "dumping the graph needs a path, and a frame to be drawn");
    }
    return drl_frame_graph_dump(&viewport->graph, path);
}
