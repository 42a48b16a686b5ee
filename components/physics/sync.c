#include "components/physics/sync.h"

#include "components/physics/awake.h"
#include "components/physics/broad_phase.h"
#include "components/physics/joints.h"
#include "components/physics/mass.h"
#include "components/physics/records.h"
#include "components/physics/shapes.h"
#include "components/physics/watch.h"
#include "core/ecs/entities.h"
#include "core/ecs/tree.h"
#include "core/math/affine.h"

static void detach(drl_physics *physics, drl_shape *shape) {
    drl_mover *mover = shape->mover;
    drl_shape_withdraw(physics, shape);
    shape->mover = NULL;
    if (!mover) {
        return;
    }
    uint32_t place = mover->shapes.count - 1;
    while (mover->shapes.items[place] != shape) {
        place--;
    }
    mover->shapes.items[place] = mover->shapes.items[--mover->shapes.count];
    mover->needs_assembly = true;
    drl_mover_wake(physics, mover);
}

static void destroy_shape(drl_physics *physics, drl_entity_record *record) {
    if (record->shape) {
        detach(physics, record->shape);
        drl_geometry_release(&physics->geometries, record->shape->geometry);
        DRL_ARRAY_FREE(&record->shape->contacts);
        drl_free(record->shape);
        record->shape = NULL;
        physics->shape_count--;
    }
}

static void destroy_mover(drl_physics *physics, drl_entity_record *record) {
    drl_mover *mover = record->mover;
    if (!mover) {
        return;
    }
    while (mover->shapes.count > 0) {
        drl_shape *shape = mover->shapes.items[mover->shapes.count - 1];
        detach(physics, shape);
        drl_watch_queue(&physics->watch, shape->entity.index);
    }
    while (mover->joints.count > 0) {
        drl_joint_unlink(physics, mover->joints.items[mover->joints.count - 1]);
    }
    drl_mover_put_to_sleep(physics, mover);
    DRL_ARRAY_FREE(&mover->shapes);
    DRL_ARRAY_FREE(&mover->joints);
    drl_free(mover);
    record->mover = NULL;
    physics->mover_count--;
}

static void forget(drl_physics *physics, drl_entity_record *record) {
    drl_joint_destroy(physics, record);
    destroy_shape(physics, record);
    destroy_mover(physics, record);
    record->has_reported_fault = false;
    record->is_jointed = false;
}

/* One entity's components, as a sync reads them. A character stands for a body and a collider. */
typedef struct reading {
    drl_entity entity;
    bool has_body;
    bool has_collider;
    bool is_character;
    drl_body body;
    drl_collider collider;
    const char *body_fault;
    const char *placement_fault;
    drl_placement placement;
} reading;

static void read_character(const drl_physics *physics, const drl_character *character,
                           reading *found) {
    const drl_entity_record *record = drl_record_at(physics, found->entity.index);
    if (found->has_body || found->has_collider) {
        found->body_fault = "it has a character, and so must have no body or collider";
    } else if (physics->world->is_in_stage && record->shape) {
        /* Another system may be writing the character. It was read before this stage. */
        found->collider = record->shape->collider;
        found->body_fault = record->mover ? NULL : record->fault;
    } else {
        found->body_fault = drl_character_fault(character);
        found->collider =
            DRL_MAKE(drl_collider, .shape = DRL_COLLIDER_CAPSULE, .radius = character->radius,
                     .height = character->height, .offset.y = character->height / 2,
                     .layers = character->layers, .collides_with = character->collides_with);
    }
    found->body = DRL_MAKE(drl_body, .type = DRL_BODY_KINEMATIC);
    found->is_character = true;
    found->has_body = true;
    found->has_collider = true;
}

static reading read_entity(const drl_physics *physics, drl_entity entity) {
    const drl_body *body = drl_active_value(physics, DRL_WATCH_BODY, entity.index);
    const drl_collider *collider = drl_active_value(physics, DRL_WATCH_COLLIDER, entity.index);
    const drl_character *character = drl_active_value(physics, DRL_WATCH_CHARACTER, entity.index);
    reading found = {.entity = entity, .has_body = body != NULL, .has_collider = collider != NULL};
    if (body) {
        found.body = *body;
        found.body_fault = drl_body_fault(body);
    }
    if (collider) {
        found.collider = *collider;
    }
    if (character) {
        read_character(physics, character, &found);
    }
    if (found.has_body || found.has_collider) {
        found.placement_fault = drl_placement_read(physics->world, entity, &found.placement);
    }
    return found;
}

/* Finds the geometry that the shape now needs. If that has changed, the shape starts afresh. */
static bool refresh_geometry(drl_physics *physics, drl_shape *shape, const drl_collider *collider) {
    const bool is_grid = collider->shape == DRL_COLLIDER_HEIGHT_FIELD;
    const bool is_mesh =
        collider->shape == DRL_COLLIDER_MESH || collider->shape == DRL_COLLIDER_HULL;
    /* Another system may be writing the heights. They were read before this stage. */
    if (is_grid && physics->world->is_in_stage && shape->geometry &&
        shape->geometry->column_count) {
        return true;
    }
    const drl_height_field *field =
        drl_active_value(physics, DRL_WATCH_HEIGHT_FIELD, shape->entity.index);
    drl_geometry *geometry = is_grid   ? drl_geometry_of_heights(field, shape->geometry)
                             : is_mesh ? drl_geometry_of_mesh(&physics->geometries, collider->mesh)
                                       : NULL;
    if (geometry != shape->geometry) {
        detach(physics, shape);
    }
    drl_geometry_release(&physics->geometries, shape->geometry);
    shape->geometry = geometry;
    return geometry || !(is_grid || is_mesh);
}

static bool meets_the_same(const drl_collider *first, const drl_collider *second) {
    return first->is_trigger == second->is_trigger && first->layers == second->layers &&
           first->collides_with == second->collides_with;
}

/* Measures the entity's shape. Joining it to its body waits until all movers are known. */
static bool refresh_shape(drl_physics *physics, const reading *found) {
    drl_entity_record *record = drl_record_at(physics, found->entity.index);
    if (!found->has_collider) {
        destroy_shape(physics, record);
        return true;
    }
    if (!record->shape &&
        DRL_ARRAY_RESERVE(&physics->unsearched, (size_t)physics->shape_count + 1)) {
        record->shape = drl_allocate(1, sizeof(drl_shape));
        physics->shape_count += record->shape != NULL;
    }
    drl_shape *shape = record->shape;
    if (!shape) {
        return false;
    }
    shape->entity = found->entity;
    if (!refresh_geometry(physics, shape, &found->collider)) {
        return false;
    }
    const drl_body *body =
        drl_active_value(physics, DRL_WATCH_BODY, drl_root_of(physics, found->entity).index);
    const bool needs_hull = found->collider.is_trigger || (body && body->type == DRL_BODY_DYNAMIC);
    shape->is_changed |= !shape->leaf || found->placement_fault ||
                         needs_hull != shape->needs_hull ||
                         !drl_colliders_are_identical(&shape->collider, &found->collider) ||
                         !drl_affine_equal(&shape->matrix, &found->placement.matrix);
    if (!shape->is_changed) {
        return true;
    }
    if (!meets_the_same(&shape->collider, &found->collider)) {
        detach(physics, shape);
    }
    shape->collider = found->collider;
    shape->matrix = found->placement.matrix;
    shape->needs_hull = needs_hull;
    shape->fault =
        found->placement_fault ? found->placement_fault : drl_collider_fault(&found->collider);
    if (!shape->fault && !drl_shape_measure(shape, &found->placement, needs_hull)) {
        detach(physics, shape);
        return false;
    }
    return true;
}

static void refresh_body(drl_physics *physics, drl_mover *mover, const drl_body *body) {
    const drl_body *old = &mover->body;
    const bool has_new_velocity = !drl_vectors_equal(old->velocity, body->velocity) ||
                                  !drl_vectors_equal(old->angular_velocity, body->angular_velocity);
    const bool has_new_mass =
        old->mass != body->mass || old->locks_rotation != body->locks_rotation;
    if (has_new_velocity || has_new_mass || drl_body_has_forces(body) ||
        old->gravity_scale != body->gravity_scale || old->rest_time != body->rest_time) {
        drl_mover_wake(physics, mover);
    }
    mover->needs_assembly |= has_new_mass;
    mover->has_new_velocity |= has_new_velocity;
    mover->body = *body;
}

static bool refresh_mover(drl_physics *physics, const reading *found, bool moves) {
    drl_entity_record *record = drl_record_at(physics, found->entity.index);
    drl_mover *mover = record->mover;
    if (mover && moves && mover->body.type == found->body.type &&
        mover->is_character == found->is_character) {
        refresh_body(physics, mover, &found->body);
        if (!drl_affine_equal(&mover->placed.matrix, &found->placement.matrix)) {
            mover->placed = found->placement;
            mover->lost_time = 0;
            mover->is_moved = drl_mover_is_kinematic(mover);
            mover->origin = mover->is_moved ? mover->origin : mover->placed.pose;
            drl_mover_wake(physics, mover);
        }
        return true;
    }
    if (mover || moves) {
        drl_watch_queue_tree(&physics->watch, physics->world, found->entity.index);
    }
    destroy_mover(physics, record);
    if (!moves) {
        return true;
    }
    const bool has_room = DRL_ARRAY_RESERVE(&physics->awake, (size_t)physics->mover_count + 1);
    record->mover = has_room ? drl_allocate(1, sizeof(*mover)) : NULL;
    if (!record->mover) {
        return false;
    }
    *record->mover = (drl_mover){.entity = found->entity,
                                 .body = found->body,
                                 .placed = found->placement,
                                 .is_character = found->is_character,
                                 .needs_assembly = true,
                                 .origin = found->placement.pose,
                                 .trip.target = found->placement.pose};
    physics->mover_count++;
    drl_mover_wake(physics, record->mover);
    return true;
}

static bool refresh_entity(drl_physics *physics, uint32_t index) {
    drl_entity_record *record = drl_record_at(physics, index);
    const drl_entity entity = drl_entity_at(physics->world, index);
    record->is_joint_stale |=
        record->is_jointed || drl_pool_has(drl_watched_pool(physics, DRL_WATCH_JOINT), index);
    physics->watch.has_stale_joints |= record->is_joint_stale;
    if (record->generation != entity.generation) {
        forget(physics, record);
        record->generation = entity.generation;
    }
    const reading found = read_entity(physics, entity);
    if (!refresh_shape(physics, &found)) {
        return false;
    }
    record->fault = found.placement_fault ? found.placement_fault : found.body_fault;
    record->fault = record->fault || !record->shape ? record->fault : record->shape->fault;
    if (record->fault || record->has_reported_fault) {
        drl_fault_note(physics, index);
    }
    /* A body whose own collider is faulty is left out too, or it would fall through the floor. */
    const bool is_left_out = found.has_body && record->fault;
    if (is_left_out != record->is_left_out) {
        record->is_left_out = is_left_out;
        drl_watch_queue_tree(&physics->watch, physics->world, index);
    }
    return refresh_mover(physics, &found,
                         found.has_body && !is_left_out && found.body.type != DRL_BODY_STATIC);
}

static bool attach(drl_physics *physics, drl_shape *shape) {
    const drl_entity root = drl_root_of(physics, shape->entity);
    const drl_entity_record *body = drl_record_at(physics, root.index);
    drl_mover *mover = body->mover;
    const bool takes_part = !shape->fault && !body->is_left_out;
    if (!takes_part || mover != shape->mover || !drl_entity_equal(root, shape->root)) {
        detach(physics, shape);
    }
    if (!takes_part || (shape->leaf && !shape->is_changed)) {
        return true;
    }
    if (mover && !shape->mover) {
        drl_shape **listed = DRL_ARRAY_PUSH(&mover->shapes);
        if (!listed) {
            return false;
        }
        *listed = shape;
    }
    shape->mover = mover;
    shape->root = root;
    shape->owner = shape->collider.is_trigger ? shape->entity : root;
    drl_shape_place(physics, shape, &shape->placed);
    if (mover) {
        shape->pose_in_mover = drl_dpose_relative(&mover->placed.pose, &shape->placed);
        mover->needs_assembly = true;
        drl_mover_wake(physics, mover);
    } else {
        drl_shape_request_search(physics, shape);
    }
    return true;
}

/* Stops watching an index that has nothing to do with physics, as it may be reused by anything. */
static void dequeue(drl_physics *physics, uint32_t index) {
    drl_entity_record *record = drl_record_at(physics, index);
    record->is_queued = false;
    record->is_tree_queued = false;
    if (record->shape) {
        record->shape->is_changed = false;
    }
    bool takes_part = record->is_jointed || drl_node_at(physics->world, index).first_child != 0;
    for (int type = DRL_WATCH_BODY; type < DRL_WATCH_COUNT; type++) {
        takes_part |= drl_pool_has(drl_watched_pool(physics, (drl_watched_type)type), index);
    }
    record->is_watched &= takes_part;
}

static bool sync_queued(drl_physics *physics) {
    drl_watch *watch = &physics->watch;
    if (drl_geometry_cache_take_changes(&physics->geometries)) {
        for (uint32_t index = 1; index < watch->records.count; index++) {
            if (drl_record_at(physics, index)->shape &&
                drl_record_at(physics, index)->shape->geometry) {
                drl_watch_queue(watch, index);
            }
        }
    }
    for (uint32_t i = 0; i < watch->queue.count; i++) {
        if (!refresh_entity(physics, watch->queue.items[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < watch->queue.count; i++) {
        drl_shape *shape = drl_record_at(physics, watch->queue.items[i])->shape;
        if (shape && !attach(physics, shape)) {
            return false;
        }
    }
    for (uint32_t i = 0; watch->queue.count > 0 && i < physics->awake.count; i++) {
        if (physics->awake.items[i]->needs_assembly) {
            drl_mover_assemble(physics->awake.items[i]);
        }
    }
    while (watch->queue.count > 0) {
        dequeue(physics, watch->queue.items[--watch->queue.count]);
    }
    return true;
}

drl_result drl_physics_sync(drl_physics *physics, bool is_for_query) {
    const bool is_done =
        drl_watch_collect(&physics->watch, physics->world, is_for_query) && sync_queued(physics);
    physics->watch.has_lost_changes = !is_done;
    return is_done ? DRL_OK : DRL_ERROR_MEMORY;
}

void drl_physics_destroy_records(drl_physics *physics) {
    for (uint32_t index = 1; index < physics->watch.records.count; index++) {
        forget(physics, drl_record_at(physics, index));
    }
}
