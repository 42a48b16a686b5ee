#include "components/physics/substeps.h"

#include "components/physics/broad_phase.h"
#include "components/physics/joint_rows.h"
#include "components/physics/narrow_phase.h"
#include "core/base/try.h"

/* Near anything, a dynamic body that is this many times as long as it is thick turns by at most
 * `safe_turn` radians in a substep. */
static const double long_ratio = 3;
static const double safe_turn = 0.25;

/* Near a dynamic body or a trigger, the tip of a spinning one moves by at most this share of their
 * thicknesses.
 */
static const double safe_swing = 0.6;

/* How far, in radians of its cycle, a link of a chain may rock in one substep. */
static const double safe_rocking = 0.4;

static double wall_of(const drl_shape *shape) {
    return drl_shape_is_concave(shape) ? 0 : shape->thickness;
}

/* `swing` is how far the shape's farthest point moves in the step, by turning `angle`. */
static double count_for_shape(const drl_shape *shape, double swing, double angle) {
    const drl_mover *mover = shape->mover;
    const drl_dbox reach = drl_dbox_grow(shape->bounds, swing);
    const bool is_long =
        drl_mover_is_dynamic(mover) && mover->reach > long_ratio * mover->thickness;
    double needed = 1;
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        const drl_contact *contact = shape->contacts.items[i];
        const drl_shape *other = drl_contact_other(contact, shape);
        if (!drl_dbox_overlaps(&reach, &other->bounds) || drl_contact_is_jointed(contact)) {
            continue;
        }
        needed = drl_greatest(needed, is_long ? angle / safe_turn : 1);
        /* A loose body gives way when it hits, so only a driven one needs the stricter rule. */
        if ((drl_mover_is_dynamic(other->mover) || drl_contact_is_trigger(contact)) &&
            (drl_mover_is_kinematic(mover) || mover->joints.count > 0)) {
            needed =
                drl_greatest(needed, swing / (safe_swing * (wall_of(shape) + other->thickness)));
        }
    }
    return needed;
}

static drl_result count_for_mover(drl_physics *physics, const drl_mover *mover, double seconds,
                                  double *needed) {
    const double angle = drl_dvec_length(mover->motion.spin) * seconds;
    const double swing = drl_least(angle, 2) * mover->reach;
    const bool is_driven = drl_mover_is_kinematic(mover) || mover->joints.count > 0;
    const bool is_long = mover->reach > long_ratio * mover->thickness;
    *needed = drl_greatest(*needed, drl_joints_rocking_rate(mover) * seconds / safe_rocking);
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        drl_shape *shape = mover->shapes.items[i];
        const bool is_lone_ball = mover->reach <= shape->thickness;
        if (is_driven ? !is_lone_ball && swing > safe_swing * wall_of(shape)
                      : is_long && angle > safe_turn) {
            drl_shape_cover(physics, shape, drl_dbox_grow(shape->bounds, swing));
            DRL_TRY(drl_pairs_update(physics));
            *needed = drl_greatest(*needed, count_for_shape(shape, swing, angle));
        }
    }
    return DRL_OK;
}

drl_result drl_substeps_count(drl_physics *physics, double seconds, uint32_t *count) {
    double needed = physics->min_substeps;
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        DRL_TRY(count_for_mover(physics, physics->awake.items[i], seconds, &needed));
    }
    *count = (uint32_t)ceil(drl_least(needed, DRL_MAX_SUBSTEPS));
    return DRL_OK;
}
