#include "components/physics/step.h"

#include "components/physics/kinematics.h"
#include "components/physics/ode_library.h"
#include "components/physics/simulate.h"
#include "components/physics/write_back.h"
#include "core/base/try.h"
#include "core/ecs/loop.h"
#include "core/ecs/world.h"

#include <drawlane/log.h>

/* Gives each new non-static body a drl_interpolation, which blends from this step on. */
static drl_result add_interpolation(drl_physics *physics) {
    drl_result result = DRL_OK;
    drl_defer_begin(physics->world);
    for (drl_span span = drl_query_begin(physics->uninterpolated); drl_span_next(&span);) {
        const drl_body *bodies = drl_read(&span, drl_body);
        for (uint32_t i = 0; bodies && i < span.count && result == DRL_OK; i++) {
            if (bodies[i].type != DRL_BODY_STATIC) {
                const drl_interpolation blend = {.is_blending = true};
                result =
                    drl_put(physics->world, drl_span_entity(&span, i), drl_interpolation, &blend);
            }
        }
    }
    return drl_first_failure(result, drl_defer_end(physics->world));
}

static drl_result report_faults(drl_physics *physics) {
    for (uint32_t i = 0; i < physics->snapshot.faults.count; i++) {
        const drl_fault *fault = &physics->snapshot.faults.items[i];
        drl_entity_history *history = drl_physics_history(physics, fault->entity);
        if (!history) {
            return DRL_ERROR_MEMORY;
        }
        if (history->fault_step < physics->step) {
            const char *name = drl_name(physics->world, fault->entity);
            drl_log(DRL_LOG_WARNING, "physics leaves out entity %u (%s): %s", fault->entity.index,
                    name ? name : "unnamed", fault->reason);
        }
        history->fault_step = physics->step + 1;
    }
    return DRL_OK;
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

static drl_result move_snapshot(drl_physics *physics, double seconds) {
    DRL_TRY(drl_snapshot_take(&physics->snapshot, physics->world, &physics->meshes));
    DRL_TRY(drl_kinematics_rewind(physics, seconds));
    return drl_physics_simulate(physics, seconds);
}

drl_result drl_physics_step(drl_physics *physics, double seconds) {
    if (!can_step(physics, seconds)) {
        return DRL_OK;
    }
    DRL_TRY(add_interpolation(physics));
    DRL_TRY(drl_emit_untyped(physics->world, DRL_TYPE(drl_spawns_placed), NULL));
    drl_ode_lock();
    const drl_result moved = move_snapshot(physics, seconds);
    drl_ode_unlock();
    DRL_TRY(moved);
    DRL_TRY(report_faults(physics));
    DRL_TRY(drl_physics_write_back(physics, seconds));
    physics->step++;
    DRL_TRY(drl_touches_compare(&physics->touches));
    return drl_touches_emit(&physics->touches, physics->world);
}
