#include "core/ecs/loop.h"

#include "core/base/saved_error.h"
#include "core/base/try.h"
#include "core/ecs/stage.h"
#include "core/ecs/world_state.h"

#include <math.h>

DRL_TAG_DEFINE(drl_step_began, .is_private = true);
DRL_EVENT_DEFINE(drl_step_simulation, .is_private = true);
DRL_TAG_DEFINE(drl_step_ended, .is_private = true);
DRL_TAG_DEFINE(drl_update_began, .is_private = true);
DRL_TAG_DEFINE(drl_late_update_began, .is_private = true);
DRL_TAG_DEFINE(drl_late_update_ended, .is_private = true);
DRL_TAG_DEFINE(drl_poses_finished, .is_private = true);
DRL_TAG_DEFINE(drl_spawns_placed, .is_private = true);
DRL_TAG_DEFINE(drl_world_resumed, .is_private = true);
DRL_TAG_DEFINE(drl_clockless_world_loaded, .is_private = true);

/* As a fraction of a step. Without this tolerance, rounding could make frames that add up to whole
 * steps fall just short. */
static const double step_tolerance = 1e-9;

/* Saves the first failure of a frame, so that later failures do not overwrite its message. */
static void keep_first_failure(drl_saved_error *first, drl_result result) {
    if (first->code == DRL_OK && result != DRL_OK) {
        drl_error_save(first);
        first->code = result;
    }
}

static void run_phase(drl_world *world, drl_phase phase, const drl_tick *tick,
                      drl_saved_error *first) {
    keep_first_failure(first, drl_events_deliver(world));
    if (phase == DRL_PHASE_UPDATE || phase == DRL_PHASE_LATE_UPDATE) {
        drl_type *began = phase == DRL_PHASE_UPDATE ? DRL_TYPE(drl_update_began)
                                                    : DRL_TYPE(drl_late_update_began);
        keep_first_failure(first, drl_emit_untyped(world, began, NULL));
    }
    keep_first_failure(first, drl_schedule_run(world, phase, tick));
    if (world->defer_depth > 0) {
        keep_first_failure(first, drl_fail(DRL_ERROR_CONFLICT,
                                           "a system left a query without drl_span_end, or "
                                           "called drl_defer_begin without drl_defer_end"));
        drl_log_failure();
        world->defer_depth = 1;
        drl_defer_end(world);
    }
}

static drl_result simulate(drl_world *world, double seconds) {
    drl_result result = DRL_OK;
    const drl_step_simulation step = {.seconds = seconds, .result = &result};
    const drl_result emitted = drl_emit(world, drl_step_simulation, &step);
    return drl_first_failure(emitted, result);
}

static void update_step_fraction(drl_world *world, double step) {
    const float fraction = (float)(world->unstepped_seconds / step);
    const float below_one = 0x1.fffffep-1f;
    world->loop.step_fraction = fraction < 0 ? 0 : fraction > below_one ? below_one : fraction;
}

static void run_steps(drl_world *world, const drl_loop *settings, drl_tick tick,
                      drl_saved_error *first) {
    const double step = settings->fixed_step;
    tick.dt = (float)step;
    for (uint32_t taken = 0; !settings->is_paused && taken < settings->max_fixed_steps &&
                             world->unstepped_seconds >= step * (1 - step_tolerance);
         taken++) {
        world->unstepped_seconds -= step;
        tick.time = world->loop.time - world->unstepped_seconds;
        tick.count = world->loop.step_count;
        world->is_stepping = true;
        keep_first_failure(first, drl_emit_untyped(world, DRL_TYPE(drl_step_began), NULL));
        run_phase(world, DRL_PHASE_FIXED_UPDATE, &tick, first);
        keep_first_failure(first, simulate(world, step));
        keep_first_failure(first, drl_emit_untyped(world, DRL_TYPE(drl_step_ended), NULL));
        world->is_stepping = false;
        world->loop.step_count++;
    }
    update_step_fraction(world, step);
}

drl_result drl_world_advance(drl_world *world, double seconds) {
    if (!isfinite(seconds) || seconds < 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot advance a world by %g seconds", seconds);
    }
    if (world->is_advancing || world->events.is_delivering) {
        return drl_fail(DRL_ERROR_CONFLICT, "cannot advance a world from within its own frame");
    }
    if (drl_require_no_deferral(world, "advance a world") != DRL_OK) {
        return DRL_ERROR_CONFLICT;
    }
    const drl_loop settings = world->loop;
    const double longest = settings.fixed_step * settings.max_fixed_steps;
    const double scaled = settings.is_paused ? 0 : seconds * settings.time_scale;
    const double dt = scaled < longest ? scaled : longest;
    world->loop.time += dt;
    world->unstepped_seconds += dt;
    drl_tick tick = {
        .world = world,
        .dt = (float)dt,
        .real_dt = (float)seconds,
        .time = world->loop.time,
        .count = settings.frame_count,
    };

    drl_saved_error first;
    first.code = DRL_OK;
    world->is_advancing = true;
    world->frame_tick = &tick;
    run_phase(world, DRL_PHASE_STARTUP, &tick, &first);
    run_phase(world, DRL_PHASE_INPUT, &tick, &first);
    run_steps(world, &settings, tick, &first);
    run_phase(world, DRL_PHASE_UPDATE, &tick, &first);
    run_phase(world, DRL_PHASE_LATE_UPDATE, &tick, &first);
    keep_first_failure(&first, drl_emit_untyped(world, DRL_TYPE(drl_late_update_ended), NULL));
    keep_first_failure(&first, drl_emit_untyped(world, DRL_TYPE(drl_poses_finished), NULL));
    keep_first_failure(&first, drl_events_deliver(world));
    keep_first_failure(&first, drl_emit_untyped(world, DRL_TYPE(drl_spawns_placed), NULL));
    world->is_advancing = false;
    world->frame_tick = NULL;
    world->loop.frame_count++;
    return first.code == DRL_OK ? DRL_OK : drl_error_restore(&first);
}

const drl_loop *drl_world_loop(const drl_world *world) {
    return &world->loop;
}

static drl_result check_fixed_step(double seconds, uint32_t max_steps) {
    if (!isfinite(seconds) || seconds <= 0 || max_steps == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "cannot step %g seconds at most %u times a frame: both must be above 0",
                        seconds, max_steps);
    }
    return DRL_OK;
}

static drl_result check_time_scale(double scale) {
    if (!isfinite(scale) || scale < 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the time scale cannot be %g", scale);
    }
    return DRL_OK;
}

drl_result drl_world_set_fixed_step(drl_world *world, double seconds, uint32_t max_steps) {
    DRL_TRY(check_fixed_step(seconds, max_steps));
    const drl_result result = drl_require_no_stage(world, "set the fixed step");
    if (result == DRL_OK) {
        world->loop.fixed_step = seconds;
        world->loop.max_fixed_steps = max_steps;
    }
    return result;
}

drl_result drl_world_set_time_scale(drl_world *world, double scale) {
    DRL_TRY(check_time_scale(scale));
    const drl_result result = drl_require_no_stage(world, "set the time scale");
    if (result == DRL_OK) {
        world->loop.time_scale = scale;
    }
    return result;
}

drl_result drl_world_set_paused(drl_world *world, bool is_paused) {
    const drl_result result = drl_require_no_stage(world, "pause or resume");
    if (result == DRL_OK) {
        world->loop.is_paused = is_paused;
    }
    return result;
}

void drl_world_suspend(drl_world *world, bool is_suspended) {
    if (is_suspended) {
        world->was_paused = world->loop.is_paused;
    }
    world->loop.is_paused = is_suspended || world->was_paused;
    world->is_suspended = is_suspended;
}

drl_world_clock drl_world_get_clock(const drl_world *world) {
    const drl_loop *loop = &world->loop;
    return (drl_world_clock){
        .time = loop->time,
        .frame_count = loop->frame_count + world->is_advancing,
        .step_count = loop->step_count + world->is_stepping,
        .unstepped_seconds = world->unstepped_seconds,
        .fixed_step = loop->fixed_step,
        .max_fixed_steps = loop->max_fixed_steps,
        .time_scale = loop->time_scale,
        .is_paused = world->is_suspended ? world->was_paused : loop->is_paused,
    };
}

drl_result drl_world_clock_check(const drl_world_clock *clock) {
    if (!isfinite(clock->time) || clock->time < 0 || !isfinite(clock->unstepped_seconds)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the time cannot be %g seconds, with %g unstepped",
                        clock->time, clock->unstepped_seconds);
    }
    DRL_TRY(check_fixed_step(clock->fixed_step, clock->max_fixed_steps));
    return check_time_scale(clock->time_scale);
}

void drl_world_set_clock(drl_world *world, const drl_world_clock *clock) {
    drl_loop *loop = &world->loop;
    if (loop->frame_count == 0) {
        *(world->is_suspended ? &world->was_paused : &loop->is_paused) = clock->is_paused;
    }
    /* The frame and the step that are running will be counted as they end. */
    loop->frame_count = clock->frame_count - (world->is_advancing && clock->frame_count > 0);
    loop->step_count = clock->step_count - (world->is_stepping && clock->step_count > 0);
    loop->time = clock->time;
    loop->fixed_step = clock->fixed_step;
    loop->max_fixed_steps = clock->max_fixed_steps;
    loop->time_scale = clock->time_scale;
    world->unstepped_seconds = clock->unstepped_seconds;
    update_step_fraction(world, loop->fixed_step);
    if (world->frame_tick) {
        world->frame_tick->time = loop->time;
        world->frame_tick->count = loop->frame_count;
    }
}
