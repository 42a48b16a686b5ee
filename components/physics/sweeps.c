#include "components/physics/sweeps.h"

#include "components/physics/awake.h"
#include "components/physics/broad_phase.h"
#include "components/physics/narrow_phase.h"
#include "components/physics/shapes.h"
#include "core/base/try.h"

/* These are shares of a shape's thickness. */
static const double safe_travel = 0.5;
static const double allowed_depth = DRL_ALLOWED_DEPTH;
static const double core_radius = 0.25;

/* The share of its turn that a compound makes, however early it is stopped. */
static const double least_turn = 0.02;

static drl_dvec shift_of(const drl_shape *shape) {
    const drl_mover *mover = shape->mover;
    if (!mover || !mover->is_awake) {
        return drl_dvec_all(0);
    }
    /* A shape on an arm also swings with its body. */
    const drl_dvec arm = drl_dvec_sub(shape->convex.center, drl_mover_center(mover));
    return drl_dvec_add(mover->shift, drl_dvec_cross(mover->turn, arm));
}

static bool is_fast(const drl_shape *shape) {
    const drl_dvec shift = shift_of(shape);
    const double limit = safe_travel * shape->thickness;
    return drl_dvec_dot(shift, shift) > limit * limit;
}

/* A slow shape needs a sweep too if it is deep in another, as one that has just hit a wall is. */
static bool needs_sweep(const drl_shape *shape, const drl_contact *contact) {
    return (contact->manifolds.count > 0 && contact->gap < -allowed_depth * shape->thickness) ||
           is_fast(shape);
}

static bool may_meet_on_the_way(const drl_contact *contact) {
    const drl_dbox way =
        drl_dbox_sweep(contact->shapes[0]->bounds,
                       drl_dvec_sub(shift_of(contact->shapes[0]), shift_of(contact->shapes[1])));
    return drl_dbox_overlaps(&way, &contact->shapes[1]->bounds);
}

/* Returns the fraction of the substep at which a dynamic shape would be deep in the other shape of
 * a contact, or 1. A mesh is cast as its hull. */
static double time_of_impact(const drl_contact *contact, const drl_shape *probe) {
    const drl_shape *other = drl_contact_other(contact, probe);
    const drl_dvec motion = drl_dvec_sub(shift_of(probe), shift_of(other));
    const drl_convex smaller = drl_convex_shrink(&probe->convex, allowed_depth * probe->thickness);
    const drl_convex core = drl_convex_ball(probe->convex.center, core_radius * probe->thickness);
    double fraction = 1;
    drl_impact impact;
    if (drl_shape_find_impact(other, &smaller, motion, 1, DRL_CAST_FROM_OUTSIDE, &impact) &&
        impact.fraction > 0) {
        fraction = impact.fraction;
    }
    /* A shape that is in contact already may still spin its way through, so a ball at its centre is
     * cast too, unless that centre is within the other shape. A mesh may be hollow there. */
    if ((contact->manifolds.count > 0 || !drl_shape_is_concave(probe)) &&
        drl_shape_find_impact(other, &core, motion, fraction, DRL_CAST_SOLID, &impact) &&
        impact.separation.gap > -0.999 * core.radius) {
        fraction = impact.fraction;
    }
    return fraction;
}

static bool is_solid_on_the_way(const drl_contact *contact) {
    return !drl_contact_is_trigger(contact) && may_meet_on_the_way(contact) &&
           !drl_contact_is_jointed(contact);
}

/* Lets a body move for `fraction` of the substep, and then go along with what it hit. */
static void stop_at(drl_mover *mover, double fraction, drl_dvec obstacle_shift) {
    mover->shift =
        drl_dvec_add_scaled(drl_dvec_scale(mover->shift, fraction), obstacle_shift, 1 - fraction);
    /* Turning carries the shapes of a compound along their ways. A lone shape turns fully: if it
     * were held still, its spin would go on satisfying its contacts, and it would stay stuck. */
    if (mover->shapes.count > 1) {
        mover->turn = drl_dvec_scale(mover->turn, drl_greatest(fraction, least_turn));
    }
}

/* A kinematic body cannot be stopped, so it takes the bodies in its way along. */
static void push_bodies(drl_physics *physics, const drl_shape *shape) {
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        const drl_contact *contact = shape->contacts.items[i];
        drl_mover *other = drl_contact_other(contact, shape)->mover;
        const double fraction = drl_mover_is_dynamic(other) && is_solid_on_the_way(contact)
                                    ? time_of_impact(contact, drl_contact_other(contact, shape))
                                    : 1;
        if (fraction < 1) {
            drl_mover_wake(physics, other);
            stop_at(other, fraction, shift_of(shape));
        }
    }
}

typedef struct first_hit {
    double fraction;
    const drl_shape *obstacle;
} first_hit;

static first_hit find_first_hit(const drl_mover *mover, bool only_static) {
    first_hit first = {1, NULL};
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        const drl_shape *shape = mover->shapes.items[i];
        for (uint32_t j = 0; j < shape->contacts.count; j++) {
            const drl_contact *contact = shape->contacts.items[j];
            const drl_shape *other = drl_contact_other(contact, shape);
            if ((only_static && other->mover) || !needs_sweep(shape, contact) ||
                !is_solid_on_the_way(contact)) {
                continue;
            }
            const double fraction = time_of_impact(contact, shape);
            if (fraction < first.fraction || (fraction == first.fraction && first.obstacle &&
                                              other->entity.index < first.obstacle->entity.index)) {
                first = (first_hit){fraction, other};
            }
        }
    }
    return first;
}

static drl_result cover_way(drl_physics *physics, const drl_mover *mover) {
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        drl_shape *shape = mover->shapes.items[i];
        if (is_fast(shape)) {
            drl_shape_cover(physics, shape, drl_dbox_sweep(shape->bounds, shift_of(shape)));
        }
    }
    return drl_pairs_update(physics);
}

/* Gravity must act for as long as a body moves, or bounces would gain or lose energy. */
static void add_fall_time(const drl_physics *physics, drl_mover *mover, double seconds) {
    mover->motion.velocity = drl_dvec_add_scaled(mover->motion.velocity, physics->gravity,
                                                 (double)mover->body.gravity_scale * seconds);
}

/* A body that a static obstacle stops makes up for the lost time in the next substep. */
static drl_result stop_body(drl_physics *physics, drl_mover *mover, double seconds) {
    const double duration = 1 + mover->lost_time; /* in substeps */
    mover->shift = drl_dvec_scale(mover->shift, duration);
    mover->lost_time = 0;
    DRL_TRY(cover_way(physics, mover));
    first_hit hit = find_first_hit(mover, false);
    if (!mover->is_supported || duration > 1) {
        add_fall_time(physics, mover, (duration * hit.fraction - 1) * seconds);
    }
    if (!hit.obstacle) {
        return DRL_OK;
    }
    if (!hit.obstacle->mover && mover->joints.count == 0) {
        mover->lost_time = drl_least(duration * (1 - hit.fraction), 1);
    }
    drl_mover *other = hit.obstacle->mover;
    if (drl_mover_is_dynamic(other) && is_fast(hit.obstacle)) {
        stop_at(other, hit.fraction, drl_dvec_all(0));
        stop_at(mover, hit.fraction, drl_dvec_all(0));
        return DRL_OK;
    }
    stop_at(mover, hit.fraction, shift_of(hit.obstacle));
    if (other) {
        /* Going along with a moving obstacle must not take it through a wall. */
        DRL_TRY(cover_way(physics, mover));
        hit = find_first_hit(mover, true);
        stop_at(mover, hit.fraction, drl_dvec_all(0));
    }
    return DRL_OK;
}

static drl_result trip_triggers(drl_physics *physics, const drl_shape *shape, double time) {
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        drl_contact *contact = shape->contacts.items[i];
        if (!drl_contact_is_trigger(contact) || contact->touch || !may_meet_on_the_way(contact)) {
            continue;
        }
        const int side = drl_contact_probe_side(contact);
        const drl_shape *probe = contact->shapes[side];
        const drl_shape *other = contact->shapes[1 - side];
        drl_impact impact;
        if (drl_shape_find_impact(other, &probe->convex,
                                  drl_dvec_sub(shift_of(probe), shift_of(other)), 1,
                                  DRL_CAST_TRIGGER, &impact)) {
            impact.separation.point =
                drl_dvec_add_scaled(impact.separation.point, shift_of(other), impact.fraction);
            drl_contact_describe(contact, side, &impact.separation);
            DRL_TRY(drl_contact_set_touching(physics, contact, true, time + impact.fraction));
            DRL_TRY(drl_contact_set_touching(physics, contact, false, time));
        }
    }
    return DRL_OK;
}

drl_result drl_sweep_triggers(drl_physics *physics, const drl_shape *shape, double time) {
    if (!is_fast(shape)) {
        return DRL_OK;
    }
    DRL_TRY(cover_way(physics, shape->mover));
    return trip_triggers(physics, shape, time);
}

static bool may_be_fast(const drl_mover *mover) {
    return drl_dvec_length(mover->shift) + drl_dvec_length(mover->turn) * mover->reach >
           safe_travel * mover->thickness;
}

drl_result drl_sweep_fast_movers(drl_physics *physics, double time, double seconds) {
    const drl_mover_list *awake = &physics->awake;
    bool is_any_fast = false;
    for (uint32_t i = 0; i < awake->count; i++) {
        if (may_be_fast(awake->items[i])) {
            is_any_fast = true;
            DRL_TRY(cover_way(physics, awake->items[i]));
        }
    }
    for (uint32_t i = 0; is_any_fast && i < awake->count; i++) {
        const drl_mover *mover = awake->items[i];
        for (uint32_t j = 0; drl_mover_is_kinematic(mover) && j < mover->shapes.count; j++) {
            if (is_fast(mover->shapes.items[j])) {
                push_bodies(physics, mover->shapes.items[j]);
            }
        }
    }
    for (uint32_t i = 0; i < awake->count; i++) {
        drl_mover *mover = awake->items[i];
        mover->lost_time = may_be_fast(mover) ? mover->lost_time : 0;
        if (drl_mover_is_dynamic(mover) && (mover->is_sunk || may_be_fast(mover))) {
            DRL_TRY(stop_body(physics, mover, seconds));
        }
    }
    for (uint32_t i = 0; is_any_fast && i < awake->count; i++) {
        const drl_mover *mover = awake->items[i];
        for (uint32_t j = 0; j < mover->shapes.count; j++) {
            if (is_fast(mover->shapes.items[j])) {
                DRL_TRY(trip_triggers(physics, mover->shapes.items[j], time));
            }
        }
    }
    return DRL_OK;
}
