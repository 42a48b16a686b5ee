#include "components/physics/write_back.h"

#include "components/physics/awake.h"
#include "components/physics/kinematics.h"
#include "components/physics/watch.h"
#include "core/ecs/tree.h"
#include "core/math/affine.h"

static drl_dvec transform_direction(const drl_affine *matrix, drl_dvec direction) {
    drl_dvec transformed = drl_dvec_all(0);
    for (int i = 0; i < 3; i++) {
        const drl_dvec axis = drl_dvec_from(drl_affine_column(matrix, i));
        transformed = drl_dvec_add_scaled(transformed, axis, direction.raw[i]);
    }
    return transformed;
}

/* Moves and rotates the entity by amounts in world space. A position or a rotation that does not
 * change keeps its exact bits. */
static void displace(drl_world *world, drl_entity entity, drl_dvec shift, drl_dvec turn) {
    const drl_entity parent = drl_parent(world, entity);
    drl_affine space = DRL_AFFINE_IDENTITY;
    drl_affine inverse;
    if (!drl_entity_is_none(parent)) {
        drl_world_matrix_compute(world, parent, &space);
    }
    if (!drl_affine_invert(&space, &inverse)) {
        return;
    }
    const drl_transform *old = drl_get(world, entity, drl_transform);
    const vec3s position = drl_dvec_round(
        drl_dvec_add(drl_dvec_from(old->position), transform_direction(&inverse, shift)));
    if (!drl_vectors_equal(position, old->position)) {
        drl_edit(world, entity, drl_transform)->position = position;
    }
    if (!drl_dvec_is_zero(turn)) {
        const drl_transform outer = drl_transform_from_affine(&space);
        drl_dvec local = drl_dquat_rotate(drl_dquat_invert(drl_dquat_from(outer.rotation)), turn);
        /* A mirror in x reverses turns about the other two axes. */
        local = outer.scale.x < 0 ? drl_dvec_mul(local, drl_dvec_make(1, -1, -1)) : local;
        drl_edit(world, entity, drl_transform)->rotation = drl_dquat_round(
            drl_dquat_mul(drl_dquat_from_rotation_vector(local), drl_dquat_from(old->rotation)));
    }
}

/* Reads where the entity now is. One that has left the range that can be simulated is queued, so
 * that the next sync leaves it out. */
static void read_placement(drl_physics *physics, drl_mover *mover) {
    drl_placement now;
    if (drl_placement_read(physics->world, mover->entity, &now)) {
        drl_watch_queue_tree(&physics->watch, physics->world, mover->entity.index);
    } else {
        mover->placed = now;
    }
}

static void write_body(drl_world *world, drl_mover *mover) {
    drl_body *body = &mover->body;
    const drl_body *old = drl_get(world, mover->entity, drl_body);
    if (old->rest_time != body->rest_time ||
        old->has_measured_velocity != body->has_measured_velocity ||
        !drl_vectors_equal(old->velocity, body->velocity) ||
        !drl_vectors_equal(old->angular_velocity, body->angular_velocity)) {
        *drl_edit(world, mover->entity, drl_body) = *body;
    }
}

static void take_velocities(drl_mover *mover) {
    const drl_motion *motion = &mover->motion;
    mover->body.velocity =
        drl_dvec_round(drl_dvec_clamp_magnitude(motion->velocity, DRL_MAX_SPEED));
    mover->body.angular_velocity =
        drl_dvec_round(drl_dvec_clamp_magnitude(motion->spin, DRL_MAX_SPEED));
}

static void write_kinematic(drl_physics *physics, drl_mover *mover, double seconds) {
    const drl_motion own = drl_kinematic_own_motion(mover);
    const bool is_measured = drl_motion_is_zero(&own) && !drl_motion_is_zero(&mover->motion);
    if (is_measured || (mover->body.has_measured_velocity && !mover->has_new_velocity)) {
        take_velocities(mover);
    }
    mover->body.has_measured_velocity = is_measured;
    write_body(physics->world, mover);
    if (!drl_motion_is_zero(&own)) {
        displace(physics->world, mover->entity,
                 drl_dvec_sub(mover->trip.target.position, mover->placed.pose.position),
                 drl_dvec_scale(own.spin, seconds));
    }
    if (!drl_motion_is_zero(&own) || mover->is_under_mover) {
        read_placement(physics, mover);
    }
    /* The next step simulates the move that an ancestor has given it. */
    mover->is_moved = mover->is_under_mover;
    drl_kinematic_end_step(physics, mover);
}

/* A dynamic body or a character keeps its place in the world, whatever its ancestors do. */
static void write_free_mover(drl_physics *physics, drl_mover *mover) {
    if (drl_mover_is_dynamic(mover)) {
        take_velocities(mover);
        write_body(physics->world, mover);
    }
    if (mover->is_under_mover) {
        read_placement(physics, mover);
    } else if (drl_dpose_equal(&mover->origin, &mover->start)) {
        return;
    }
    const drl_dpose *from = &mover->placed.pose;
    const drl_dpose turned_only = {mover->start.position, mover->origin.rotation};
    const bool keeps_rotation =
        !mover->is_under_mover && drl_dpose_equal(&turned_only, &mover->start);
    displace(physics->world, mover->entity, drl_dvec_sub(mover->origin.position, from->position),
             keeps_rotation ? drl_dvec_all(0)
                            : drl_rotation_vector_between(from->rotation, mover->origin.rotation));
    read_placement(physics, mover);
}

/* Wakes the movers below one that has moved, so that they are written too, and queues the static
 * bodies there. Returns whether there were movers. */
static bool find_nested(drl_physics *physics, const drl_mover *mover) {
    drl_watch *watch = &physics->watch;
    const uint32_t root = mover->entity.index;
    bool has_movers = false;
    for (uint32_t index = drl_tree_next(physics->world, root, root, true); index != 0;) {
        const drl_entity_record *record =
            index < watch->records.count ? &watch->records.items[index] : NULL;
        if (record && record->mover) {
            has_movers = true;
            record->mover->is_under_mover = true;
            drl_mover_wake(physics, record->mover);
        } else if (record && record->shape && !record->shape->mover) {
            drl_watch_queue(watch, index);
        }
        index = drl_tree_next(physics->world, root, index, record && record->is_watched);
    }
    return has_movers;
}

static int compare_depths(const void *first, const void *second) {
    const drl_mover *a = *(drl_mover *const *)first;
    const drl_mover *b = *(drl_mover *const *)second;
    return (a->depth > b->depth) - (a->depth < b->depth);
}

/* Ancestors go first, since a transform is relative to the parent's. */
static void sort_by_depth(drl_physics *physics) {
    drl_mover_list *awake = &physics->awake;
    for (uint32_t i = 0; i < awake->count; i++) {
        drl_mover *mover = awake->items[i];
        mover->depth = 0;
        for (uint32_t above = mover->entity.index; above != 0;
             above = drl_node_at(physics->world, above).parent) {
            mover->depth++;
        }
    }
    drl_awake_sort(physics, compare_depths);
}

static bool changes_its_transform(const drl_mover *mover) {
    const drl_motion own = drl_kinematic_own_motion(mover);
    return drl_mover_is_kinematic(mover) ? !drl_motion_is_zero(&own)
                                         : !drl_dpose_equal(&mover->origin, &mover->start);
}

void drl_physics_write_back(drl_physics *physics, double seconds) {
    drl_mover_list *awake = &physics->awake;
    bool has_nested = false;
    for (uint32_t i = 0; i < awake->count; i++) {
        has_nested |=
            changes_its_transform(awake->items[i]) && find_nested(physics, awake->items[i]);
    }
    if (has_nested) {
        sort_by_depth(physics);
    }
    for (uint32_t i = 0; i < awake->count; i++) {
        if (drl_mover_is_kinematic(awake->items[i])) {
            write_kinematic(physics, awake->items[i], seconds);
        } else {
            write_free_mover(physics, awake->items[i]);
        }
    }
    for (uint32_t i = awake->count; i-- > 0;) {
        drl_mover *mover = awake->items[i];
        if (mover->may_sleep) {
            drl_mover_put_to_sleep(physics, mover);
        }
        mover->may_sleep = false;
        mover->has_new_velocity = false;
        mover->is_supported = false;
        mover->is_driven = false;
        mover->is_anchored = false;
        mover->is_under_mover = false;
    }
}
