#include "core/ecs/loop.h"

#include "core/base/kept_error.h"
#include "core/ecs/world.h"

#include <math.h>

DRL_TAG_DEFINE(drl_step_began, .is_private = true);
DRL_EVENT_DEFINE(drl_step_simulation, .is_private = true);
DRL_TAG_DEFINE(drl_step_ended, .is_private = true);

/* Of a step. Without it, frames that add up to whole steps could fall just short by rounding. */
static const double step_tolerance = 1e-9;

/* Keeps a frame's first failure from those that follow. */
static void note(drl_kept_error *first, drl_result result) {
    if (first->code == DRL_OK && result != DRL_OK) {
        drl_error_keep(first);
        first->code = result;
    }
}

static void run_phase(drl_world *world, drl_phase phase, const drl_tick *tick,
                      drl_kept_error *first) {
    note(first, drl_events_deliver(world));
    note(first, drl_schedule_run(world, phase, tick));
    if (world->defer_depth > 0) {
        note(first, drl_fail(DRL_ERROR_CONFLICT, "a system left a query without drl_span_end, or "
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

static void run_steps(drl_world *world, const drl_loop *settings, drl_tick tick,
                      drl_kept_error *first) {
    const double step = settings->fixed_step;
    tick.dt = (float)step;
    for (uint32_t taken = 0; !settings->is_paused && taken < settings->max_fixed_steps &&
                             world->unstepped_seconds >= step * (1 - step_tolerance);
         taken++) {
        world->unstepped_seconds -= step;
        tick.time = world->loop.time - world->unstepped_seconds;
        tick.count = world->loop.step_count;
        note(first, drl_emit_untyped(world, DRL_TYPE(drl_step_began), NULL));
        run_phase(world, DRL_PHASE_FIXED_UPDATE, &tick, first);
        note(first, simulate(world, step));
        note(first, drl_emit_untyped(world, DRL_TYPE(drl_step_ended), NULL));
        world->loop.step_count++;
    }
    const float fraction = (float)(world->unstepped_seconds / step);
    const float below_one = 0x1.fffffep-1f;
    world->loop.step_fraction = fraction < 0 ? 0 : fraction > below_one ? below_one : fraction;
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
    const drl_tick tick = {
        .world = world,
        .dt = (float)dt,
        .real_dt = (float)seconds,
        .time = world->loop.time,
        .count = settings.frame_count,
    };

    drl_kept_error first;
    first.code = DRL_OK;
    world->is_advancing = true;
    run_phase(world, DRL_PHASE_STARTUP, &tick, &first);
    run_phase(world, DRL_PHASE_INPUT, &tick, &first);
    run_steps(world, &settings, tick, &first);
    run_phase(world, DRL_PHASE_UPDATE, &tick, &first);
    run_phase(world, DRL_PHASE_LATE_UPDATE, &tick, &first);
    note(&first, drl_events_deliver(world));
    world->is_advancing = false;
    world->loop.frame_count++;
    return first.code == DRL_OK ? DRL_OK : drl_error_restore(&first);
}

const drl_loop *drl_world_loop(const drl_world *world) {
    return &world->loop;
}

drl_result drl_world_set_fixed_step(drl_world *world, double seconds, uint32_t max_steps) {
    if (!isfinite(seconds) || seconds <= 0 || max_steps == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "cannot step %g seconds at most %u times a frame: both must be above 0",
                        seconds, max_steps);
    }
    const drl_result result = drl_require_no_stage(world, "set the fixed step");
    if (result == DRL_OK) {
        world->loop.fixed_step = seconds;
        world->loop.max_fixed_steps = max_steps;
    }
    return result;
}

drl_result drl_world_set_time_scale(drl_world *world, double scale) {
    if (!isfinite(scale) || scale < 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the time scale cannot be %g", scale);
    }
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
