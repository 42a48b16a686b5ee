/* The substeps of one step. Each finds contacts, solves for velocities, pushes overlaps apart, and
 * moves. */
#include "components/physics/state.h"
#include "core/base/try.h"

/* Slower meetings do not bounce, so that bouncing ends. */
static const double least_bouncing_speed = 0.5;

/* Resting things overlap by this much, which keeps them in contact from step to step. */
static const double greatest_slack = 0.002;

/* How much of an overlap goes in a second, as a rate of decay. */
static const double parting_rate = 40;

/* Of its least half size: how far a shape may go in a substep, for its centre to stay outside. */
static const double safe_travel = 0.8;

/* A mesh may be flat. */
static double thickness_of(const drl_shape *shape) {
    const double least = drl_dvec_least(shape->half_size);
    return shape->collider.shape == DRL_COLLIDER_MESH ? fmax(least, 0.02) : least;
}

static double substeps_for(const drl_snapshot *snapshot, uint32_t index, double seconds) {
    const drl_shape *shape = &snapshot->shapes.items[index];
    return drl_shape_speed(snapshot, shape) * seconds / (safe_travel * thickness_of(shape));
}

/* What is fast but near nothing costs no more. */
static drl_result count_substeps(drl_physics *physics, double seconds, uint32_t *count) {
    DRL_TRY(drl_pairs_find(&physics->pairs, &physics->snapshot, seconds));
    double needed = physics->least_substeps;
    for (uint32_t i = 0; i < physics->pairs.found.count; i++) {
        const drl_pair pair = physics->pairs.found.items[i];
        needed = fmax(needed, substeps_for(&physics->snapshot, pair.first, seconds));
        needed = fmax(needed, substeps_for(&physics->snapshot, pair.second, seconds));
    }
    *count = (uint32_t)ceil(fmin(needed, DRL_MAX_SUBSTEPS));
    return DRL_OK;
}

static double meeting_speed(const drl_contact *contact) {
    return fmax(0, -drl_dvec_dot(drl_contact_velocity(contact), contact->point.normal));
}

static void note_support(drl_mover *mover, const drl_mover *other) {
    if (mover) {
        mover->is_supported = true;
        mover->is_carried |= other && !drl_mover_is_dynamic(other) &&
                             !(drl_dvec_is_zero(other->velocity) && drl_dvec_is_zero(other->spin));
    }
}

static drl_result add_contact(drl_physics *physics, drl_pair pair, const drl_contact *contact) {
    drl_solver *solver = &physics->solver;
    const drl_shape *first = &physics->snapshot.shapes.items[pair.first];
    const drl_shape *second = &physics->snapshot.shapes.items[pair.second];
    drl_contact *added = DRL_ARRAY_PUSH(&solver->contacts);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    const double bounce = (double)fmaxf(first->collider.bounce, second->collider.bounce);
    const double speed = meeting_speed(contact);
    *added = *contact;
    added->least_parting = speed > least_bouncing_speed ? bounce * speed : 0;
    const bool is_second_round = drl_shape_is_round(second);
    if (drl_shape_is_round(first) == is_second_round) {
        return DRL_OK;
    }
    drl_rolling *rolling = DRL_ARRAY_PUSH(&solver->rollings);
    if (!rolling) {
        return DRL_ERROR_MEMORY;
    }
    *rolling = (drl_rolling){
        .contact = solver->contacts.count - 1,
        .shape = is_second_round ? pair.second : pair.first,
        .side = is_second_round,
        .radius = (is_second_round ? second : first)->half_size.x,
        .depth = contact->point.depth,
    };
    return DRL_OK;
}

static drl_result meet(drl_physics *physics, drl_pair pair, uint32_t substep) {
    const drl_shape *first = &physics->snapshot.shapes.items[pair.first];
    const drl_shape *second = &physics->snapshot.shapes.items[pair.second];
    drl_contact_point points[DRL_MAX_PAIR_POINTS];
    const uint32_t count = drl_geoms_collide(&physics->geoms, first, second, points);
    if (count == 0) {
        return DRL_OK;
    }
    drl_contact contact = {
        .movers = {drl_mover_of(&physics->snapshot, first),
                   drl_mover_of(&physics->snapshot, second)},
        .point = points[0],
        .friction = sqrt((double)first->collider.friction * (double)second->collider.friction),
        .slack = fmin(greatest_slack, fmin(thickness_of(first), thickness_of(second)) / 10),
    };
    for (uint32_t i = 1; i < count; i++) {
        contact.point = points[i].depth > contact.point.depth ? points[i] : contact.point;
    }
    const drl_collision event = {
        .entity = first->owner,
        .other = second->owner,
        .is_trigger = first->collider.is_trigger || second->collider.is_trigger,
        .point = drl_dvec_round(contact.point.position),
        .normal = drl_dvec_round(contact.point.normal),
        .speed = (float)meeting_speed(&contact),
    };
    DRL_TRY(drl_touches_note(&physics->touches, &event, substep));
    if (event.is_trigger) {
        return DRL_OK;
    }
    note_support(contact.movers[0], contact.movers[1]);
    note_support(contact.movers[1], contact.movers[0]);
    for (uint32_t i = 0; i < count; i++) {
        contact.point = points[i];
        DRL_TRY(add_contact(physics, pair, &contact));
    }
    return DRL_OK;
}

static drl_result find_contacts(drl_physics *physics, uint32_t substep) {
    drl_snapshot *snapshot = &physics->snapshot;
    drl_shape *shapes = snapshot->shapes.items;
    for (uint32_t i = 0; i < snapshot->shapes.count; i++) {
        const drl_mover *mover = drl_mover_of(snapshot, &shapes[i]);
        if (mover) {
            shapes[i].pose = drl_pose_compose(&mover->pose, &shapes[i].pose_in_mover);
        }
    }
    physics->solver.contacts.count = 0;
    physics->solver.rollings.count = 0;
    DRL_TRY(drl_pairs_find(&physics->pairs, snapshot, 0));
    for (uint32_t i = 0; i < physics->pairs.found.count; i++) {
        DRL_TRY(meet(physics, physics->pairs.found.items[i], substep));
    }
    drl_seams_smooth(&physics->solver);
    return DRL_OK;
}

static void accelerate(const drl_physics *physics, drl_mover *mover, double seconds) {
    const drl_dvec kept =
        drl_dvec_scale(mover->velocity, exp(-(double)mover->body.damping * seconds));
    const drl_dvec velocity =
        drl_dvec_add_scaled(kept, physics->gravity, (double)mover->body.gravity_scale * seconds);
    mover->velocity = drl_dvec_limit(velocity, DRL_MAX_SPEED);
    mover->spin = drl_dvec_scale(mover->spin, exp(-(double)mover->body.angular_damping * seconds));
}

/* Makes the contacts ask for the overlap that their velocities will leave. False if none does. */
static bool ask_to_part(drl_solver *solver, double seconds) {
    const double share = 1 - exp(-parting_rate * seconds);
    bool is_needed = false;
    for (uint32_t i = 0; i < solver->contacts.count; i++) {
        drl_contact *contact = &solver->contacts.items[i];
        const double parting = drl_dvec_dot(drl_contact_velocity(contact), contact->point.normal);
        const double excess = contact->point.depth - parting * seconds - contact->slack;
        contact->least_parting = fmin(excess * (excess > 0 ? share : 1) / seconds, DRL_MAX_SPEED);
        contact->friction = 0;
        is_needed |= excess > contact->slack / 100;
    }
    return is_needed;
}

/* A second solve, from rest, whose velocities move the bodies once and are then forgotten. So an
 * overlap throws nothing into the air. */
static drl_result push_apart(drl_physics *physics, double seconds) {
    drl_mover *movers = physics->snapshot.movers.items;
    const uint32_t count = physics->snapshot.movers.count;
    if (!ask_to_part(&physics->solver, seconds)) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_EXTEND(&physics->motions, count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        physics->motions.items[i] = (drl_motion){movers[i].velocity, movers[i].spin};
        movers[i].velocity = drl_dvec_all(0);
        movers[i].spin = drl_dvec_all(0);
    }
    DRL_TRY(drl_solver_run(&physics->solver, seconds));
    for (uint32_t i = 0; i < count; i++) {
        drl_pose_advance(&movers[i].pose, movers[i].velocity, movers[i].spin, seconds);
        movers[i].velocity = physics->motions.items[i].velocity;
        movers[i].spin = physics->motions.items[i].spin;
    }
    return DRL_OK;
}

static drl_result run_substep(drl_physics *physics, uint32_t substep, double seconds) {
    drl_mover *movers = physics->snapshot.movers.items;
    const uint32_t count = physics->snapshot.movers.count;
    DRL_TRY(find_contacts(physics, substep));
    for (uint32_t i = 0; i < count; i++) {
        if (drl_mover_is_dynamic(&movers[i])) {
            accelerate(physics, &movers[i], seconds);
        }
    }
    DRL_TRY(drl_solver_run(&physics->solver, seconds));
    DRL_TRY(push_apart(physics, seconds));
    for (uint32_t i = 0; i < count; i++) {
        drl_pose_advance(&movers[i].pose, movers[i].velocity, movers[i].spin, seconds);
    }
    return DRL_OK;
}

drl_result drl_physics_simulate(drl_physics *physics, double seconds) {
    uint32_t count = 0;
    physics->touches.now.count = 0;
    DRL_TRY(drl_pairs_prepare(&physics->pairs, &physics->snapshot));
    DRL_TRY(count_substeps(physics, seconds, &count));
    for (uint32_t substep = 0; substep < count; substep++) {
        DRL_TRY(run_substep(physics, substep, seconds / count));
    }
    return DRL_OK;
}
