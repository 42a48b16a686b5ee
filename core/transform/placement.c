/* Computing a world matrix from the current transforms, and reparenting without moving. */
#include "core/transform/placement.h"

#include "core/base/hash.h"
#include "core/base/try.h"
#include "core/ecs/commands.h"
#include "core/ecs/entities.h"
#include "core/ecs/task.h"
#include "core/ecs/tree.h"
#include "core/math/affine.h"
#include "core/transform/interpolation.h"

/* `records` is the pool of interpolations, or NULL to blend nothing. */
static drl_result compute(const drl_world *world, drl_entity entity, const drl_pool *records,
                          drl_drawn_place *place) {
    *place = (drl_drawn_place){.matrix = DRL_AFFINE_IDENTITY};
    if (!drl_lives(world, entity)) {
        return drl_fail_stale(entity, "compute a world matrix", NULL);
    }
    if (!drl_task_may_access(world, DRL_TYPE(drl_transform), DRL_READ)) {
        return DRL_ERROR_CONFLICT;
    }
    uint64_t hash = 0;
    for (; !drl_entity_is_none(entity); entity = drl_parent(world, entity)) {
        const drl_transform *transform = drl_get(world, entity, drl_transform);
        if (!transform) {
            continue;
        }
        drl_transform local = *transform;
        if (records && drl_pool_has(records, entity.index)) {
            const drl_interpolation *record = drl_pool_value(records, records->rows[entity.index]);
            local = drl_interpolation_blend(record, transform, world->loop.step_fraction);
            place->has_teleported |= !record->is_blending;
        }
        const drl_affine outer = drl_affine_compose(&local);
        place->matrix = drl_affine_multiply(&outer, &place->matrix);
        hash = drl_hash_mix(hash, entity.index);
    }
    place->ancestry = (uint32_t)(hash >> 32) | 1;
    return DRL_OK;
}

drl_result drl_world_matrix_compute(const drl_world *world, drl_entity entity, drl_affine *matrix) {
    drl_drawn_place place;
    DRL_TRY(compute(world, entity, NULL, &place));
    *matrix = place.matrix;
    return DRL_OK;
}

/* A system need not declare that it reads interpolations: they are written only within fixed steps,
 * or together with the transform. */
drl_result drl_drawn_place_compute(const drl_world *world, drl_entity entity,
                                   drl_drawn_place *place) {
    const drl_pool *records = drl_pool_find(world, DRL_TYPE(drl_interpolation));
    return compute(world, entity, world->is_stepping ? NULL : records, place);
}

drl_result drl_drawn_matrix_compute(const drl_world *world, drl_entity entity, drl_affine *matrix) {
    drl_drawn_place place;
    DRL_TRY(drl_drawn_place_compute(world, entity, &place));
    *matrix = place.matrix;
    return DRL_OK;
}

/* Computes the matrix from the space of the child's current parent to the space of `parent`. */
static drl_result change_of_space(const drl_world *world, drl_entity child, drl_entity parent,
                                  drl_affine *change) {
    drl_affine old_space = DRL_AFFINE_IDENTITY;
    drl_affine new_space = DRL_AFFINE_IDENTITY;
    const drl_entity old_parent = drl_parent(world, child);
    if (!drl_entity_is_none(old_parent)) {
        drl_world_matrix_compute(world, old_parent, &old_space);
    }
    if (!drl_entity_is_none(parent)) {
        drl_world_matrix_compute(world, parent, &new_space);
    }
    if (!drl_affine_invert(&new_space, &new_space)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "cannot keep entity %u in place under %u, which is scaled to nothing",
                        child.index, parent.index);
    }
    *change = drl_affine_multiply(&new_space, &old_space);
    return DRL_OK;
}

static void apply_change(drl_transform *transform, const drl_affine *change) {
    const drl_affine local = drl_affine_compose(transform);
    const drl_affine carried = drl_affine_multiply(change, &local);
    *transform = drl_transform_from_affine(&carried);
}

static drl_result reparent_in_place(drl_world *world, drl_entity child, drl_entity parent) {
    drl_affine change = DRL_AFFINE_IDENTITY;
    if (drl_tree_check_parent(world, child, parent) != DRL_OK ||
        change_of_space(world, child, parent, &change) != DRL_OK ||
        drl_set_parent_now(world, child, parent) != DRL_OK) {
        return drl_error_code();
    }
    /* If the child has no transform, adjust its nearest descendants that have one. */
    for (uint32_t index = child.index; index != 0;) {
        const drl_entity entity = drl_handle_at(world, index);
        drl_transform *transform = drl_edit(world, entity, drl_transform);
        drl_interpolation *interpolation = drl_edit(world, entity, drl_interpolation);
        if (transform) {
            apply_change(transform, &change);
        }
        if (transform && interpolation) {
            apply_change(&interpolation->from, &change);
            apply_change(&interpolation->to, &change);
            interpolation->space = drl_space_of(world, index);
        }
        index = drl_tree_next(world, child.index, index, !transform);
    }
    return DRL_OK;
}

drl_result drl_set_parent_in_place(drl_world *world, drl_entity child, drl_entity parent) {
    if (drl_require_entity(world, child, "move an entity in the hierarchy") != DRL_OK ||
        drl_commands_note_read(world, child) != DRL_OK) {
        return drl_error_code();
    }
    return drl_command_run(world, &(drl_command){.kind = DRL_COMMAND_CALL_TO_SET_PARENT,
                                                 .entity = child,
                                                 .other = parent,
                                                 .call = reparent_in_place});
}
