#include "components/physics/simulate.h"

#include "components/physics/awake.h"
#include "components/physics/broad_phase.h"
#include "components/physics/contact_points.h"
#include "components/physics/islands.h"
#include "components/physics/narrow_phase.h"
#include "components/physics/seams.h"
#include "components/physics/substeps.h"
#include "components/physics/sweeps.h"
#include "core/base/try.h"

static drl_result collide_shape(drl_physics *physics, const drl_shape *shape, double time,
                                double seconds) {
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        drl_contact *contact = shape->contacts.items[i];
        if (contact->substep == physics->substep) {
            continue;
        }
        DRL_TRY(drl_contact_collide(physics, contact, time, seconds));
        if (contact->patch_count == 0 && contact->manifolds.count == 0 &&
            (!contact->touch || drl_contact_is_trigger(contact))) {
            continue;
        }
        drl_contact **listed = DRL_ARRAY_PUSH(&physics->solid_contacts);
        if (!listed) {
            return DRL_ERROR_MEMORY;
        }
        *listed = contact;
        drl_mover *other = drl_contact_other(contact, shape)->mover;
        if (drl_mover_is_dynamic(other)) {
            drl_mover_wake(physics, other);
        }
    }
    return DRL_OK;
}

/* The list of awake movers grows as they wake their neighbours, until it holds whole islands. */
static drl_result collide(drl_physics *physics, double time, double seconds) {
    physics->patches.count = 0;
    physics->solid_contacts.count = 0;
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        const drl_mover *mover = physics->awake.items[i];
        for (uint32_t j = 0; j < mover->shapes.count; j++) {
            DRL_TRY(collide_shape(physics, mover->shapes.items[j], time, seconds));
        }
        for (uint32_t j = 0; j < mover->joints.count; j++) {
            const drl_joint_link *link = mover->joints.items[j];
            drl_mover *other = link->movers[link->movers[0] == mover];
            if (drl_mover_is_dynamic(other)) {
                drl_mover_wake(physics, other);
            }
        }
    }
    return DRL_OK;
}

static int compare_movers(const void *first, const void *second) {
    return drl_compare_entity_indices(&(*(drl_mover *const *)first)->entity,
                                      &(*(drl_mover *const *)second)->entity);
}

static drl_result find_contacts(drl_physics *physics, double time, double seconds) {
    DRL_TRY(collide(physics, time, seconds));
    /* The order in which movers woke depends on history, and must not affect the simulation. */
    drl_awake_sort(physics, compare_movers);
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        if (drl_mover_is_dynamic(physics->awake.items[i])) {
            DRL_TRY(drl_seams_smooth(physics, physics->awake.items[i]));
        }
    }
    for (uint32_t i = 0; i < physics->solid_contacts.count; i++) {
        DRL_TRY(drl_contact_find_points(physics, physics->solid_contacts.items[i], seconds));
    }
    return DRL_OK;
}

static drl_result solve(drl_physics *physics, double time, double seconds) {
    physics->first_island = physics->island.number + 1;
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        drl_mover *mover = physics->awake.items[i];
        if (drl_mover_is_kinematic(mover)) {
            mover->shift = drl_dvec_scale(mover->motion.velocity, seconds);
            mover->turn = drl_dvec_scale(mover->motion.spin, seconds);
        } else if (drl_mover_is_dynamic(mover) && mover->island < physics->first_island) {
            DRL_TRY(drl_island_solve(physics, mover, seconds));
        }
    }
    for (uint32_t i = 0; i < physics->solid_contacts.count; i++) {
        drl_contact *contact = physics->solid_contacts.items[i];
        DRL_TRY(drl_contact_set_touching(physics, contact, drl_contact_does_touch(contact), time));
    }
    return DRL_OK;
}

/* Moves and turns the mover about its centre of mass. */
static void advance(drl_physics *physics, drl_mover *mover) {
    drl_dpose center = {drl_mover_center(mover), mover->origin.rotation};
    if (drl_dvec_is_zero(mover->turn)) {
        mover->origin.position = drl_dvec_add(mover->origin.position, mover->shift);
    } else {
        drl_dpose_advance(&center, mover->shift, mover->turn, 1);
        mover->origin = (drl_dpose){
            drl_dpose_point(&center, drl_dvec_negate(mover->inertial.position)), center.rotation};
    }
    mover->shift = drl_dvec_all(0);
    mover->turn = drl_dvec_all(0);
    mover->is_sunk = false;
    drl_mover_place_shapes(physics, mover, &mover->origin);
}

static drl_result run_substep(drl_physics *physics, double time, double seconds) {
    physics->substep++;
    DRL_TRY(find_contacts(physics, time, seconds));
    DRL_TRY(solve(physics, time, seconds));
    DRL_TRY(drl_sweep_fast_movers(physics, time, seconds));
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        advance(physics, physics->awake.items[i]);
    }
    return DRL_OK;
}

drl_result drl_physics_simulate(drl_physics *physics, double seconds) {
    uint32_t count = 0;
    DRL_TRY(drl_substeps_count(physics, seconds, &count));
    for (uint32_t substep = 0; substep < count; substep++) {
        DRL_TRY(drl_pairs_update(physics));
        if (physics->awake.count > 0) {
            DRL_TRY(run_substep(physics, substep, seconds / count));
        }
    }
    return DRL_OK;
}
