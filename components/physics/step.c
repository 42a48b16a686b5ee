#include "components/physics/step.h"

#include "components/physics/awake.h"
#include "components/physics/character.h"
#include "components/physics/joints.h"
#include "components/physics/kinematics.h"
#include "components/physics/records.h"
#include "components/physics/rest.h"
#include "components/physics/simulate.h"
#include "components/physics/sync.h"
#include "components/physics/watch.h"
#include "components/physics/write_back.h"
#include "core/base/try.h"
#include "core/ecs/loop.h"
#include "core/ecs/world.h"

#include <drawlane/log.h>

#include <stdlib.h>

/* Puts each kinematic body that a scene was saved with back where it had got to. */
static void apply_loaded_starts(drl_physics *physics) {
    const drl_loop *loop = &physics->world->loop;
    const double step = loop->fixed_step;
    for (uint32_t i = 0; i < physics->loaded_starts.count; i++) {
        const drl_kinematic_start *start = &physics->loaded_starts.items[i];
        drl_mover *mover = drl_mover_of(physics, start->entity);
        if (drl_mover_is_kinematic(mover)) {
            const double lag = physics->sampled_time - start->time;
            const bool is_known = drl_is_between(lag, 1e-6, step * (loop->max_fixed_steps + 2.0));
            drl_kinematic_resume(mover, &start->pose, is_known ? lag : step);
            drl_mover_wake(physics, mover);
        }
    }
    physics->loaded_starts.count = 0;
}

/* The clock has a gap before the first step, and where a load has set it. A step stands in there.
 */
static double time_since(const drl_physics *physics, double then, double now) {
    const drl_loop *loop = &physics->world->loop;
    const bool is_known =
        physics->sampled_frame != 0 &&
        drl_is_between(now - then, 1e-6, loop->fixed_step * (loop->max_fixed_steps + 2.0));
    return is_known ? now - then : loop->fixed_step;
}

void drl_physics_prepare_step(drl_physics *physics) {
    const drl_world *world = physics->world;
    if (drl_physics_sync(physics, false) != DRL_OK) {
        return;
    }
    if (physics->sampled_frame != world->loop.frame_count + 1) {
        const double frame_start = world->loop.time - (double)world->frame_tick->dt;
        const double durations[] = {time_since(physics, physics->sampled_time, frame_start),
                                    time_since(physics, physics->sampled_end, world->loop.time)};
        const uint64_t frame = world->loop.frame_count + 1;
        drl_kinematics_sample(physics, durations);
        drl_bodies_take_forces(physics,
                               frame > physics->sampled_frame ? frame - physics->sampled_frame : 1);
        physics->sampled_time = frame_start;
        physics->sampled_end = world->loop.time;
        physics->sampled_frame = world->loop.frame_count + 1;
    }
    apply_loaded_starts(physics);
}

/* Gives each new mover a drl_interpolation, which blends from this step on. */
static drl_result add_interpolation(drl_physics *physics) {
    drl_world *world = physics->world;
    drl_result result = DRL_OK;
    bool is_deferring = false;
    for (uint32_t i = 0; i < physics->awake.count && result == DRL_OK; i++) {
        const drl_entity entity = physics->awake.items[i]->entity;
        if (drl_has(world, entity, drl_interpolation)) {
            continue;
        }
        if (!is_deferring) {
            is_deferring = true;
            drl_defer_begin(world);
        }
        result =
            drl_put(world, entity, drl_interpolation, &(drl_interpolation){.is_blending = true});
    }
    if (is_deferring) {
        /* Observers of the new components may change anything. */
        result = drl_first_failure(result, drl_defer_end(world));
        result = drl_first_failure(result, drl_physics_sync(physics, false));
    }
    return result;
}

static bool can_step(drl_physics *physics, double seconds) {
    const bool is_possible = drl_is_between(seconds, 1e-6, 1);
    if (!is_possible && !physics->has_reported_step) {
        drl_log(DRL_LOG_WARNING, "physics stands still: a step of %g seconds is not from 1e-6 to 1",
                seconds);
    }
    physics->has_reported_step = !is_possible;
    return is_possible;
}

static drl_result begin_step(drl_physics *physics, double seconds) {
    DRL_TRY(drl_physics_sync(physics, false));
    DRL_TRY(add_interpolation(physics));
    DRL_TRY(drl_emit_untyped(physics->world, DRL_TYPE(drl_spawns_placed), NULL));
    DRL_TRY(drl_joints_sync(physics));
    apply_loaded_starts(physics);
    drl_faults_report(physics);
    physics->step++;
    physics->solved_joints.count = 0;
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        drl_mover *mover = physics->awake.items[i];
        if (drl_mover_is_kinematic(mover)) {
            drl_kinematic_begin_step(physics, mover, seconds);
        } else if (drl_mover_is_dynamic(mover)) {
            drl_body_begin_step(mover);
        }
        mover->start = mover->origin;
    }
    return DRL_OK;
}

static drl_result emit_breaks(drl_physics *physics) {
    drl_result result = DRL_OK;
    if (physics->broken.count > 1) {
        qsort(physics->broken.items, physics->broken.count, sizeof(drl_entity),
              drl_compare_entity_indices);
    }
    for (uint32_t i = 0; i < physics->broken.count; i++) {
        const drl_physics_joint_broke event = {physics->broken.items[i]};
        result =
            drl_first_failure(result, drl_emit(physics->world, drl_physics_joint_broke, &event));
    }
    return result;
}

drl_result drl_physics_step(drl_physics *physics, double seconds) {
    if (!can_step(physics, seconds)) {
        return DRL_OK;
    }
    DRL_TRY(begin_step(physics, seconds));
    drl_result result = drl_physics_simulate(physics, seconds);
    result = result == DRL_OK ? drl_bodies_find_resting(physics, seconds) : result;
    result = result == DRL_OK ? drl_characters_move(physics, seconds) : result;
    /* Even a step that ran out of memory is written, so that components and movers agree. */
    drl_physics_write_back(physics, seconds);
    result = drl_first_failure(result, drl_joints_write_back(physics));
    drl_watch_skip_own_writes(&physics->watch);
    DRL_TRY(result);
    result = drl_touches_emit(&physics->touches, physics->world);
    return drl_first_failure(result, emit_breaks(physics));
}
