#include "components/physics/islands.h"

#include "components/physics/joint_rows.h"
#include "core/base/bits.h"

#include <stdlib.h>

/* A pass is one iteration over all of an island's contact points and joint rows. A small island
 * gets many, which makes a stack or a chain stiff, and a large one few, which makes a heap
 * affordable. */
enum {
    LEAST_PASSES = 6,
    MOST_PASSES = 96,
    PASS_BUDGET = 8000, /* in points and rows, times passes */
    MOST_PUSH_PASSES = 24,
    SMALL_ISLAND = 400, /* in points and rows */
};

/* damp_sway() damps the bodies that are slower than this speed, at up to this rate per second. */
static const double sway_speed = 0.5;
static const double sway_damping = 4;

/* Lists a mover, unless it is static or listed already. A kinematic one may be in many islands. */
static bool add_mover(drl_island *island, drl_mover *mover) {
    if (!mover || mover->island == island->number) {
        return true;
    }
    drl_mover **listed = DRL_ARRAY_PUSH(&island->movers);
    if (listed) {
        *listed = mover;
        mover->island = island->number;
        mover->solver_place = island->movers.count - 1;
    }
    return listed != NULL;
}

static bool is_moving_platform(const drl_mover *mover) {
    return drl_mover_is_kinematic(mover) && !drl_motion_is_zero(&mover->motion);
}

static bool add_contacts(drl_island *island, drl_mover *mover, const drl_shape *shape) {
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        drl_contact *contact = shape->contacts.items[i];
        drl_mover *other = drl_contact_other(contact, shape)->mover;
        /* A body under a character must be free to rise, as on a lift. */
        if (contact->manifolds.count == 0 ||
            (other && drl_entity_equal(other->ground, mover->entity))) {
            continue;
        }
        mover->is_supported = true;
        mover->is_anchored |= !drl_mover_is_dynamic(other);
        mover->is_driven |= is_moving_platform(other);
        mover->is_sunk |=
            !drl_mover_is_dynamic(other) && contact->gap < -DRL_ALLOWED_DEPTH * shape->thickness;
        if (contact->island == island->number) {
            continue;
        }
        contact->island = island->number;
        drl_contact **listed = DRL_ARRAY_PUSH(&island->contacts);
        if (!listed || !add_mover(island, other)) {
            return false;
        }
        *listed = contact;
    }
    return true;
}

static bool add_joints(drl_island *island, drl_mover *mover) {
    for (uint32_t i = 0; i < mover->joints.count; i++) {
        drl_joint_link *link = mover->joints.items[i];
        drl_mover *other = link->movers[link->movers[0] == mover];
        mover->is_supported = true;
        mover->is_anchored |= !drl_mover_is_dynamic(other);
        mover->is_driven |= is_moving_platform(other) ||
                            (link->joint.motor_speed != 0 && link->joint.motor_force > 0);
        if (link->island == island->number || link->joint.is_broken) {
            continue;
        }
        link->island = island->number;
        drl_joint_link **listed = DRL_ARRAY_PUSH(&island->joints);
        if (!listed || !add_mover(island, other)) {
            return false;
        }
        *listed = link;
    }
    return true;
}

static int compare_contacts(const void *first, const void *second) {
    return drl_contacts_compare(*(drl_contact *const *)first, *(drl_contact *const *)second);
}

static int compare_joints(const void *first, const void *second) {
    return drl_compare_entity_indices(&(*(drl_joint_link *const *)first)->entity,
                                      &(*(drl_joint_link *const *)second)->entity);
}

static bool gather(drl_island *island, drl_mover *seed) {
    island->number++;
    island->movers.count = 0;
    island->contacts.count = 0;
    island->joints.count = 0;
    bool has_room = DRL_ARRAY_EXTEND(&island->movers, 1) && add_mover(island, seed);
    for (uint32_t i = 1; has_room && i < island->movers.count; i++) {
        drl_mover *mover = island->movers.items[i];
        if (!drl_mover_is_dynamic(mover)) {
            continue;
        }
        for (uint32_t j = 0; has_room && j < mover->shapes.count; j++) {
            has_room = add_contacts(island, mover, mover->shapes.items[j]);
        }
        has_room = has_room && add_joints(island, mover);
    }
    if (has_room && island->contacts.count > 1) {
        qsort(island->contacts.items, island->contacts.count, sizeof(drl_contact *),
              compare_contacts);
    }
    if (has_room && island->joints.count > 1) {
        qsort(island->joints.items, island->joints.count, sizeof(drl_joint_link *), compare_joints);
    }
    return has_room;
}

static uint32_t place_of(const drl_mover *mover) {
    return mover ? mover->solver_place : 0;
}

static drl_solver_body body_of(const drl_physics *physics, const drl_mover *mover, double seconds) {
    drl_solver_body body = {.pose = drl_dpose_compose(&mover->origin, &mover->inertial),
                            .velocity = mover->motion.velocity,
                            .spin = mover->motion.spin};
    if (drl_mover_is_dynamic(mover)) {
        const drl_body *values = &mover->body;
        drl_motion load = mover->frame_load;
        if (mover->load_step == physics->step) {
            load = (drl_motion){drl_dvec_add(load.velocity, mover->load.velocity),
                                drl_dvec_add(load.spin, mover->load.spin)};
        }
        body.gravity_change = drl_dvec_scale(
            drl_dvec_add_scaled(load.velocity, physics->gravity, (double)values->gravity_scale),
            seconds);
        body.gravity_change = drl_dvec_clamp_magnitude(body.gravity_change, DRL_MAX_SPEED);
        body.velocity = drl_dvec_add_scaled(body.gravity_change, body.velocity,
                                            exp(-(double)values->damping * seconds));
        body.spin = drl_dvec_add_scaled(drl_dvec_scale(load.spin, seconds), body.spin,
                                        exp(-(double)values->angular_damping * seconds));
        if (mover->joints.count > 1) {
            /* The pull of a taut chain lags behind its links, and would keep them rocking. */
            const double angle = drl_joints_rocking_rate(mover) * seconds;
            body.spin = drl_dvec_scale(body.spin, 1 / (1 + angle * angle));
        }
        body.travel_velocity = body.velocity;
        body.travel_spin = body.spin;
        body.inverse_mass = 1 / (double)values->mass;
        body.inverse_moments = mover->inverse_moments;
    }
    return body;
}

static bool list_manifolds(drl_island *island, drl_solver_job *job) {
    island->manifolds.count = 0;
    for (uint32_t i = 0; i < island->contacts.count; i++) {
        drl_contact *contact = island->contacts.items[i];
        for (uint32_t j = 0; j < contact->manifolds.count; j++) {
            drl_manifold **listed = DRL_ARRAY_PUSH(&island->manifolds);
            if (!listed) {
                return false;
            }
            *listed = &contact->manifolds.items[j];
            (*listed)->bodies[0] = place_of(contact->shapes[0]->mover);
            (*listed)->bodies[1] = place_of(contact->shapes[1]->mover);
        }
    }
    job->manifolds = island->manifolds.items;
    job->manifold_count = island->manifolds.count;
    return true;
}

static bool list_rows(drl_physics *physics, drl_solver_job *job) {
    drl_island *island = &physics->island;
    island->rows.count = 0;
    if (!DRL_ARRAY_RESERVE(&island->rows, (size_t)island->joints.count * DRL_JOINT_ROWS) ||
        !DRL_ARRAY_RESERVE(&physics->solved_joints, physics->joints.count)) {
        return false;
    }
    for (uint32_t i = 0; i < island->joints.count; i++) {
        drl_joint_link *link = island->joints.items[i];
        for (uint64_t used = drl_joint_prepare_rows(link, job->seconds); used;) {
            drl_joint_row *row = &link->rows[drl_bits_take(&used)];
            row->bodies[0] = place_of(link->movers[0]);
            row->bodies[1] = place_of(link->movers[1]);
            island->rows.items[island->rows.count++] = row;
        }
        if (link->step != physics->step) {
            link->step = physics->step;
            physics->solved_joints.items[physics->solved_joints.count++] = link;
        }
    }
    job->rows = island->rows.items;
    job->row_count = island->rows.count;
    return true;
}

/* Extreme masses and sizes can overflow, and what overflows is dropped. */
static drl_dvec limited(drl_dvec velocity) {
    return drl_dvec_is_within(velocity, 1e100) ? drl_dvec_clamp_magnitude(velocity, DRL_MAX_SPEED)
                                               : drl_dvec_all(0);
}

static void store_results(const drl_island *island, double seconds) {
    for (uint32_t i = 1; i < island->movers.count; i++) {
        drl_mover *mover = island->movers.items[i];
        const drl_solver_body *body = &island->bodies.items[i];
        if (drl_mover_is_dynamic(mover)) {
            mover->motion = (drl_motion){limited(body->velocity), limited(body->spin)};
            mover->shift = drl_dvec_scale(limited(body->travel_velocity), seconds);
            mover->turn = drl_dvec_scale(limited(body->travel_spin), seconds);
        }
    }
    for (uint32_t i = 0; i < island->joints.count; i++) {
        drl_joint_check_load(island->joints.items[i]);
    }
}

/* An island needs more slices the more bodies bear on each other, and the more their masses differ.
 */
static void choose_effort(const drl_island *island, drl_solver_job *job) {
    double dynamic_count = 0;
    double lightest = HUGE_VAL;
    double heaviest = 0;
    for (uint32_t i = 1; i < island->movers.count; i++) {
        const drl_mover *mover = island->movers.items[i];
        if (drl_mover_is_dynamic(mover)) {
            dynamic_count++;
            lightest = drl_least(lightest, (double)mover->body.mass);
            heaviest = drl_greatest(heaviest, (double)mover->body.mass);
        }
    }
    const uint32_t size = DRL_MANIFOLD_POINTS * job->manifold_count + job->row_count + 1;
    const double passes = drl_least(LEAST_PASSES + (double)PASS_BUDGET / size, MOST_PASSES);
    const double wanted = 2 * dynamic_count + heaviest / lightest / 4;
    job->slice_count = dynamic_count > 1 ? (uint32_t)drl_least(wanted, passes / 2) : 1;
    job->most_iterations =
        (uint32_t)drl_least(passes / job->slice_count, dynamic_count > 1 ? 6 : passes);
    bool needs_push = job->row_count > 0;
    bool may_bounce = false;
    for (uint32_t i = 0; i < island->contacts.count; i++) {
        const drl_contact *contact = island->contacts.items[i];
        needs_push |= contact->gap < -1.25 * drl_contact_slop(contact);
        may_bounce |= contact->manifolds.items[0].bounce > 0;
    }
    const double most_pushes = job->row_count > 0 ? MOST_PASSES : MOST_PUSH_PASSES;
    job->most_push_iterations = needs_push ? (uint32_t)drl_least(passes / 2, most_pushes) : 0;
    /* A heavy body that lands on a light one takes iterations in proportion to their masses. */
    const double mass_ratio = heaviest / lightest;
    const bool needs_impacts =
        may_bounce || (dynamic_count > 1 && (size < SMALL_ISLAND || mass_ratio > 4));
    job->most_impact_rounds = needs_impacts ? (uint32_t)ceil(passes / 6) : 0;
    job->most_impact_iterations =
        (uint32_t)drl_least(passes / 3 * mass_ratio, passes / 3 + 4.0 * PASS_BUDGET / size);
}

/* Whether a body of the island is held still by the static world, and nothing drives any. */
static bool stands_still(const drl_island *island) {
    const double still_speed = 0.01;
    bool is_held = false;
    for (uint32_t i = 1; i < island->movers.count; i++) {
        const drl_mover *mover = island->movers.items[i];
        is_held |= mover->is_anchored && (mover->joints.count > 0 ||
                                          drl_dvec_length(mover->motion.velocity) < still_speed);
        if (mover->is_driven || mover->has_new_velocity) {
            return false;
        }
    }
    return is_held;
}

/* Where the solver does not converge, the forces that it carries over act as springs, and a tall
 * stack would sway for ever. So this damps the slow bodies of such an island. */
static void damp_sway(const drl_island *island, double seconds) {
    for (uint32_t i = 1; i < island->movers.count; i++) {
        drl_mover *mover = island->movers.items[i];
        const double slowness = 1 - drl_dvec_length(mover->motion.velocity) / sway_speed;
        if (slowness > 0 && drl_mover_is_dynamic(mover)) {
            const double kept = 1 / (1 + sway_damping * slowness * seconds);
            mover->motion = (drl_motion){drl_dvec_scale(mover->motion.velocity, kept),
                                         drl_dvec_scale(mover->motion.spin, kept)};
        }
    }
}

drl_result drl_island_solve(drl_physics *physics, drl_mover *seed, double seconds) {
    drl_island *island = &physics->island;
    drl_solver_job job = {.seconds = seconds};
    if (!gather(island, seed) || !DRL_ARRAY_EXTEND(&island->bodies, island->movers.count) ||
        !list_manifolds(island, &job) || !list_rows(physics, &job)) {
        return DRL_ERROR_MEMORY;
    }
    island->bodies.items[0] = (drl_solver_body){.pose.rotation.w = 1};
    for (uint32_t i = 1; i < island->movers.count; i++) {
        island->bodies.items[i] = body_of(physics, island->movers.items[i], seconds);
    }
    job.bodies = island->bodies.items;
    job.body_count = island->movers.count;
    const uint32_t size = job.manifold_count + job.row_count;
    choose_effort(island, &job);
    /* A lone body that spins still needs its gyroscopic torque. */
    const bool is_exact =
        (size == 0 && drl_dvec_is_zero(seed->motion.spin)) || drl_solver_run(physics->solver, &job);
    store_results(island, seconds);
    if (!is_exact && job.slice_count > 1 && stands_still(island)) {
        damp_sway(island, seconds);
    }
    return DRL_OK;
}

void drl_island_free(drl_island *island) {
    DRL_ARRAY_FREE(&island->contacts);
    DRL_ARRAY_FREE(&island->joints);
    DRL_ARRAY_FREE(&island->movers);
    DRL_ARRAY_FREE(&island->bodies);
    DRL_ARRAY_FREE(&island->manifolds);
    DRL_ARRAY_FREE(&island->rows);
}
