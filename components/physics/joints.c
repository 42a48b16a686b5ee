#include "components/physics/joints.h"

#include "components/physics/awake.h"
#include "components/physics/joint_rows.h"
#include "components/physics/records.h"
#include "components/physics/watch.h"
#include "core/base/try.h"
#include "core/math/affine.h"

#include <string.h>

void drl_joint_unlink(drl_physics *physics, drl_joint_link *link) {
    for (int side = 0; side < 2; side++) {
        drl_mover *mover = link->movers[side];
        if (mover) {
            uint32_t place = mover->joints.count - 1;
            while (mover->joints.items[place] != link) {
                place--;
            }
            mover->joints.items[place] = mover->joints.items[--mover->joints.count];
            drl_mover_wake(physics, mover);
        }
        link->movers[side] = NULL;
    }
    link->is_linked = false;
    physics->watch.records.items[link->entity.index].is_joint_stale = true;
    physics->watch.has_stale_joints = true;
}

void drl_joint_destroy(drl_physics *physics, drl_entity_record *record) {
    drl_joint_link *link = record->joint;
    if (link) {
        drl_joint_unlink(physics, link);
        drl_joint_link *last = physics->joints.items[--physics->joints.count];
        physics->joints.items[link->place] = last;
        last->place = link->place;
        drl_free(link);
    }
    record->joint = NULL;
    record->joint_fault = NULL;
}

/* The shortest rotation that takes X to a unit vector. */
static drl_dquat rotation_to(drl_dvec axis) {
    if (axis.x < -0.999999) {
        return (drl_dquat){drl_dvec_unit(1), 0};
    }
    return drl_dquat_normalise((drl_dquat){drl_dvec_cross(drl_dvec_unit(0), axis), 1 + axis.x});
}

/* Takes a frame from an entity's own space to the world. */
static drl_dpose frame_in_world(const drl_placement *placement, const drl_dpose *frame) {
    const drl_dpose scaled = {drl_dvec_mul(frame->position, placement->scale), frame->rotation};
    return drl_dpose_compose(&placement->pose, &scaled);
}

/* Finds the other side's frame, such that this side stands at the joint's `offset` and `turn`. */
static void bind(drl_joint_link *link, const drl_dpose *own_frame, const drl_placement *other) {
    const drl_dquat turn = drl_dquat_from_rotation_vector(drl_dvec_from(link->joint.turn));
    drl_dpose frame = {.rotation = drl_dquat_mul(own_frame->rotation, drl_dquat_invert(turn))};
    frame.position = drl_dvec_sub(
        own_frame->position, drl_dquat_rotate(frame.rotation, drl_dvec_from(link->joint.offset)));
    link->other_frame = drl_dpose_relative(&other->pose, &frame);
    link->other_frame.position = drl_dvec_divide(link->other_frame.position, other->scale);
    link->is_bound = true;
}

/* Whether this side's frame is where the joint itself could have taken it. */
static bool is_within_joint(const drl_joint_link *link) {
    const double tolerance = 0.01;
    const drl_physics_joint_type type = link->joint.type;
    drl_dpose relative = drl_dpose_relative(&link->other_frame, &link->frames[0]);
    relative.position.x = type == DRL_JOINT_SLIDER ? 0 : relative.position.x;
    relative.rotation.axis.x = type == DRL_JOINT_HINGE ? 0 : relative.rotation.axis.x;
    return type != DRL_JOINT_FIXED && drl_dvec_is_within(relative.position, tolerance) &&
           (type == DRL_JOINT_BALL || drl_dvec_is_within(relative.rotation.axis, tolerance));
}

static void find_frames(drl_joint_link *link, const drl_placement placements[2]) {
    const drl_physics_joint *joint = &link->joint;
    const drl_dvec axis = drl_dvec_mul(drl_dvec_from(joint->axis), placements[0].scale);
    const drl_dpose own = {drl_dvec_from(joint->anchor),
                           rotation_to(drl_dvec_direction(axis, drl_dvec_unit(0)))};
    link->frames[0] = frame_in_world(&placements[0], &own);
    /* If the program carries a body away from its anchor in the world, the anchor goes with it. */
    const bool was_moved =
        drl_entity_is_none(joint->other) && !drl_affine_equal(&link->matrix, &placements[0].matrix);
    if (!link->is_bound || (was_moved && !is_within_joint(link))) {
        bind(link, &link->frames[0], &placements[1]);
    }
    if (joint->type == DRL_JOINT_DISTANCE) {
        link->other_frame.position = drl_dvec_from(joint->other_anchor);
    }
    link->frames[1] = frame_in_world(&placements[1], &link->other_frame);
    link->matrix = placements[0].matrix;
}

static bool joins_the_same(const drl_physics_joint *first, const drl_physics_joint *second) {
    return first->type == second->type && drl_entity_equal(first->other, second->other) &&
           drl_vectors_equal(first->anchor, second->anchor) &&
           drl_vectors_equal(first->axis, second->axis) && first->is_broken == second->is_broken;
}

static void take_values(drl_joint_link *link, const drl_physics_joint *joint) {
    const bool starts_afresh = link->is_bound && !joins_the_same(&link->joint, joint);
    link->joint = *joint;
    if (starts_afresh) {
        link->is_bound = false;
        link->joint.offset = drl_vec3(0, 0, 0);
        link->joint.turn = drl_vec3(0, 0, 0);
        link->joint.position = 0;
        memset(link->rows, 0, sizeof(link->rows));
    }
}

static drl_result link_movers(drl_physics *physics, drl_joint_link *link) {
    drl_mover *movers[] = {drl_mover_of(physics, link->roots[0]),
                           drl_mover_of(physics, link->roots[1])};
    if (movers[0] == movers[1] ||
        !(drl_mover_is_dynamic(movers[0]) || drl_mover_is_dynamic(movers[1]))) {
        return DRL_OK;
    }
    for (int side = 0; side < 2; side++) {
        drl_mover *mover = movers[side];
        if (mover && !DRL_ARRAY_RESERVE(&mover->joints, (size_t)mover->joints.count + 1)) {
            return DRL_ERROR_MEMORY;
        }
    }
    for (int side = 0; side < 2; side++) {
        drl_mover *mover = movers[side];
        link->movers[side] = mover;
        if (mover) {
            link->frames[side] = drl_dpose_relative(&mover->placed.pose, &link->frames[side]);
            mover->joints.items[mover->joints.count++] = link;
            drl_mover_wake(physics, mover);
        }
    }
    link->is_linked = true;
    return DRL_OK;
}

static drl_result relink(drl_physics *physics, drl_joint_link *link,
                         const drl_physics_joint *joint) {
    drl_world *world = physics->world;
    const bool has_other = !drl_entity_is_none(joint->other);
    const bool is_other_alive = has_other && drl_is_alive(world, joint->other);
    if (is_other_alive) {
        if (!drl_watch_add(&physics->watch, world, joint->other.index)) {
            return DRL_ERROR_MEMORY;
        }
        drl_record_at(physics, joint->other.index)->is_jointed = true;
    }
    drl_joint_unlink(physics, link);
    take_values(link, joint);
    drl_placement placements[2] = {[1] = {.pose.rotation.w = 1, .scale = drl_dvec_all(1)}};
    const char *fault = drl_joint_fault(joint);
    fault = fault ? fault : drl_placement_read(world, link->entity, &placements[0]);
    const bool holds =
        !joint->is_broken && (!has_other || (is_other_alive && drl_is_active(world, joint->other)));
    if (!fault && holds && has_other && drl_placement_read(world, joint->other, &placements[1])) {
        fault = "its `other` has no transform that can be simulated";
    }
    physics->watch.records.items[link->entity.index].joint_fault = fault;
    drl_fault_note(physics, link->entity.index);
    if (fault || !holds) {
        return DRL_OK;
    }
    find_frames(link, placements);
    if (joint->type == DRL_JOINT_DISTANCE && joint->lower == 0 && joint->upper == 0) {
        link->joint.lower = (float)drl_dvec_length(
            drl_dvec_sub(link->frames[0].position, link->frames[1].position));
        link->joint.upper = link->joint.lower;
    }
    link->roots[0] = drl_root_of(physics, link->entity);
    link->roots[1] = drl_root_of(physics, joint->other);
    return link_movers(physics, link);
}

static bool is_stale(const drl_physics *physics, drl_entity entity) {
    return entity.index < physics->watch.records.count &&
           physics->watch.records.items[entity.index].is_joint_stale;
}

static drl_result add_new_links(drl_physics *physics) {
    const drl_pool *pool = drl_watched_pool(physics, DRL_WATCH_JOINT);
    for (uint32_t row = 0; row < drl_pool_active_count(pool); row++) {
        drl_entity_record *record = &physics->watch.records.items[pool->indices[row]];
        if (record->joint || record->generation == 0) {
            continue;
        }
        const uint32_t count = physics->joints.count;
        const bool has_room = DRL_ARRAY_RESERVE(&physics->joints, (size_t)count + 1);
        record->joint = has_room ? drl_allocate(1, sizeof(drl_joint_link)) : NULL;
        if (!record->joint) {
            return DRL_ERROR_MEMORY;
        }
        record->joint->entity = drl_entity_make(pool->indices[row], record->generation);
        record->joint->place = count;
        record->is_jointed = true;
        physics->joints.items[physics->joints.count++] = record->joint;
    }
    return DRL_OK;
}

drl_result drl_joints_sync(drl_physics *physics) {
    drl_watch *watch = &physics->watch;
    if (!watch->has_stale_joints) {
        return DRL_OK;
    }
    DRL_TRY(add_new_links(physics));
    /* Relinking a joint marks its own entity as stale. So all are chosen first, or the mark would
     * spread along a chain. */
    for (uint32_t i = 0; i < physics->joints.count; i++) {
        drl_joint_link *link = physics->joints.items[i];
        link->is_stale |= is_stale(physics, link->entity) || is_stale(physics, link->joint.other);
    }
    for (uint32_t i = physics->joints.count; i-- > 0;) {
        drl_joint_link *link = physics->joints.items[i];
        const drl_physics_joint *joint =
            drl_active_value(physics, DRL_WATCH_JOINT, link->entity.index);
        if (!joint) {
            drl_joint_destroy(physics, &watch->records.items[link->entity.index]);
        } else if (link->is_stale) {
            DRL_TRY(relink(physics, link, joint));
            link->is_stale = false;
        }
    }
    for (uint32_t i = 0; i < physics->joints.count; i++) {
        const drl_joint_link *link = physics->joints.items[i];
        watch->records.items[link->entity.index].is_joint_stale = false;
        if (is_stale(physics, link->joint.other)) {
            watch->records.items[link->joint.other.index].is_joint_stale = false;
        }
    }
    watch->has_stale_joints = false;
    return DRL_OK;
}

static bool has_state(const drl_physics_joint *stored, const drl_physics_joint *state) {
    return stored->position == state->position && stored->upper == state->upper &&
           stored->is_broken == state->is_broken &&
           drl_vectors_equal(stored->offset, state->offset) &&
           drl_vectors_equal(stored->turn, state->turn);
}

drl_result drl_joints_write_back(drl_physics *physics) {
    physics->broken.count = 0;
    if (!DRL_ARRAY_RESERVE(&physics->broken, physics->solved_joints.count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < physics->solved_joints.count; i++) {
        drl_joint_link *link = physics->solved_joints.items[i];
        drl_physics_joint *state = &link->joint;
        drl_joint_measure(link);
        drl_world_matrix_compute(physics->world, link->entity, &link->matrix);
        if (state->is_broken) {
            state->offset = drl_vec3(0, 0, 0);
            state->turn = drl_vec3(0, 0, 0);
            state->position = 0;
            physics->broken.items[physics->broken.count++] = link->entity;
            drl_joint_unlink(physics, link);
        }
        if (!has_state(drl_get(physics->world, link->entity, drl_physics_joint), state)) {
            *drl_edit(physics->world, link->entity, drl_physics_joint) = *state;
        }
    }
    return DRL_OK;
}
