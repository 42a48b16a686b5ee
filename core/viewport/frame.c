/* One frame of a viewport. draw_frame lists its stages. */
#include "core/base/saved_error.h"
#include "core/base/try.h"
#include "core/device/frames.h"
#include "core/ecs/world_state.h"
#include "core/viewport/draw_list/pathway_calls.h"
#include "core/viewport/graph/build.h"
#include "core/viewport/graph/execute.h"
#include "core/viewport/graph/prune.h"
#include "core/viewport/proxies/saved_order.h"
#include "core/viewport/state.h"
#include "core/viewport/viewport.h"

#include <stdio.h>

/* Shaders get the time as a float, which below this many seconds is exact to half a millisecond.
 * The number is also 1,130 turns of 2 pi, to 0.0006, so a wrap is not seen in sin(rate * time) for
 * any rate that is a multiple of 0.1. */
static const double shader_time_period = 7100;

static drl_result update_proxies(drl_viewport *viewport) {
    drl_frame_timer *timer = &viewport->timer;
    DRL_TRY(drl_render_scene_update_matrices(&viewport->scene));
    timer->times.transforms = drl_frame_timer_lap(timer);
    DRL_TRY(drl_render_scene_update(&viewport->scene));
    DRL_TRY(drl_saved_order_follow(&viewport->scene));
    DRL_TRY(drl_pathway_table_choose(&viewport->pathways));
    drl_pathway_table_report_missing(&viewport->pathways);
    timer->times.registering = drl_frame_timer_lap(timer);
    return DRL_OK;
}

static drl_result collect_views(drl_viewport *viewport, drl_size size) {
    const drl_render_scene *scene = &viewport->scene;
    const double time = drl_world_loop(scene->context.world)->time;
    DRL_TRY(drl_lights_collect(&viewport->lights, scene, viewport->owner.device));
    viewport->lights.uniforms.time = (float)fmod(time, shader_time_period);
    /* fmax gives 0 in the first frame, and after the world's time has been set back. */
    viewport->lights.uniforms.delta_time = (float)fmax(time - viewport->world_time, 0);
    DRL_TRY(drl_cameras_collect(&viewport->cameras, scene, size));
    return drl_rooms_collect(&viewport->culler.rooms, &scene->sources);
}

/* Features cull as they declare their draw lists. */
static drl_result build_graph(drl_viewport *viewport, drl_size size) {
    drl_frame_graph_reset(&viewport->graph);
    return drl_frame_graph_build(&viewport->graph, &(drl_build_input){
                                                       .device = viewport->owner.device,
                                                       .picture_size = size,
                                                       .is_blacked_out = viewport->is_blacked_out,
                                                       .cameras = &viewport->cameras,
                                                       .features = &viewport->features,
                                                       .lights = &viewport->lights,
                                                       .culler = &viewport->culler,
                                                       .history = &viewport->history,
                                                       .names = &viewport->resource_names,
                                                   });
}

/* Only the passes that survive pruning have their draw lists sorted and batched. */
static drl_result compile_graph(drl_viewport *viewport) {
    const drl_compile_input input = {viewport->owner.device, &viewport->history, &viewport->lights,
                                     &viewport->culler};
    drl_frame_graph_prune(&viewport->graph);
    drl_batches_clear(&viewport->scene);
    DRL_TRY(drl_frame_graph_compile(&viewport->graph, &input, &viewport->compiled));
    viewport->timer.times.planning = drl_frame_timer_lap(&viewport->timer);
    return DRL_OK;
}

static drl_result execute_graph(drl_viewport *viewport, drl_size size) {
    const drl_execute_input input = {
        .device = viewport->owner.device,
        .graph = &viewport->graph,
        .scene = &viewport->scene,
        .is_blacked_out = viewport->is_blacked_out,
        .lights = &viewport->lights,
        .timer = &viewport->timer,
        .upload_budget = viewport->culler.adds_every_look ? SIZE_MAX : viewport->upload_budget};
    viewport->drawn_size = (drl_size){0};
    DRL_TRY(drl_frame_execute(&viewport->compiled, &input, &viewport->report.passes));
    viewport->drawn_size = size;
    viewport->world_time = drl_world_loop(viewport->scene.context.world)->time;
    drl_history_end_frame(&viewport->history);
    return DRL_OK;
}

static drl_result deliver_read_backs(const drl_viewport *viewport) {
    drl_read_backs *queue = drl_device_read_backs(viewport->owner.device);
    return queue ? drl_read_backs_deliver(queue) : DRL_OK;
}

static drl_result draw_frame(drl_viewport *viewport, drl_size size) {
    if (!viewport->is_blacked_out) {
        DRL_TRY(update_proxies(viewport));
        DRL_TRY(collect_views(viewport, size));
    }
    DRL_TRY(build_graph(viewport, size));
    drl_caster_changes_restart(&viewport->scene.context.casters);
    DRL_TRY(compile_graph(viewport));
    DRL_TRY(execute_graph(viewport, size));
    return deliver_read_backs(viewport);
}

static void forget_last_frame(drl_viewport *viewport) {
    viewport->report = (drl_frame_report){.status = DRL_FRAME_DRAWN, .reason = ""};
    viewport->scene.proxy_count = 0;
    viewport->scene.context.updated_count = 0;
    viewport->cameras.count = 0;
    drl_lights_clear(&viewport->lights);
    drl_culler_begin_frame(&viewport->culler);
    drl_frame_timer_start(&viewport->timer);
}

static void set_status(drl_frame_report *report, drl_frame_status status, const char *reason) {
    report->status = status;
    report->reason = reason;
}

static void write_report(drl_viewport *viewport, const drl_device_counters *before) {
    const drl_device_counters *after = &viewport->owner.device->counters;
    drl_frame_report *report = &viewport->report;
    report->proxies = viewport->scene.proxy_count;
    report->proxies_updated = viewport->scene.context.updated_count;
    report->visible = viewport->culler.counts.visible;
    report->bounds_tested = viewport->culler.counts.bounds_tested;
    report->items_sorted = viewport->culler.sorter.sorted_count;
    report->draw_calls = (uint32_t)(after->draw_calls - before->draw_calls);
    report->asset_bytes_uploaded = after->asset_bytes_uploaded - before->asset_bytes_uploaded;
    report->record_bytes_uploaded = after->record_bytes_uploaded - before->record_bytes_uploaded;
    report->wait_seconds = after->wait_seconds - before->wait_seconds;
    if (viewport->is_blacked_out) {
        set_status(report, DRL_FRAME_BLACKED_OUT, "the viewport is blacked out");
    } else if (viewport->cameras.count == 0) {
        set_status(report, DRL_FRAME_NOT_READY, "there is no active camera that can be drawn");
    }
}

/* One attempt, on a device that is replaced first if it has been lost. */
static drl_result try_frame(drl_viewport *viewport) {
    forget_last_frame(viewport);
    if (viewport->scene.context.world->is_ending) {
        return drl_fail(DRL_ERROR_STALE, "the viewport cannot draw: its world has been destroyed");
    }
    DRL_TRY(drl_device_restore(&viewport->owner));
    const drl_size size = drl_viewport_size(viewport);
    if (size.width == 0 || size.height == 0) {
        set_status(&viewport->report, DRL_FRAME_NO_SIZE, "the picture has no width or no height");
        return DRL_OK;
    }
    const drl_device_counters before = viewport->owner.device->counters;
    drl_frame_timer_lap(&viewport->timer);
    viewport->is_drawing = true;
    const drl_result result = draw_frame(viewport, size);
    viewport->is_drawing = false;
    /* The graph stays until the next frame, for drl_viewport_dump_graph. */
    drl_arena_prepare_reset(&viewport->graph.arena);
    write_report(viewport, &before);
    return result;
}

drl_result drl_viewport_draw(drl_viewport *viewport) {
    DRL_TRY(drl_require_no_frame(viewport, "draw"));
    drl_saved_error earlier;
    drl_error_save(&earlier);
    drl_result result = try_frame(viewport);
    while (drl_device_wants_retry(&viewport->owner, result)) {
        result = try_frame(viewport);
    }
    if (result == DRL_OK) {
        viewport->report.is_on_new_device = drl_device_note_frame(&viewport->owner);
    } else {
        snprintf(viewport->failure, sizeof(viewport->failure), "%s", drl_error_message());
        set_status(&viewport->report, DRL_FRAME_FAILED,
                   drl_keep_reason(&viewport->reasons, viewport->failure, viewport->failure));
    }
    return drl_error_restore_if_ok(&earlier, result);
}

drl_result drl_viewport_prepare(drl_viewport *viewport) {
    DRL_TRY(drl_require_no_frame(viewport, "prepare"));
    viewport->culler.adds_every_look = true;
    const drl_result result = drl_viewport_draw(viewport);
    viewport->culler.adds_every_look = false;
    if (result == DRL_OK && viewport->report.status != DRL_FRAME_DRAWN) {
        return drl_fail(DRL_ERROR_CONFLICT, "cannot prepare, as %s", viewport->report.reason);
    }
    return result;
}
