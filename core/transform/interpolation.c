#include "core/transform/interpolation.h"

#include "core/ecs/listeners.h"
#include "core/ecs/loop.h"
#include "core/ecs/tree.h"
#include "core/transform/matrices.h"

#include <cglm/struct.h>

static bool are_equal(const float *first, const float *second, int count) {
    for (int i = 0; i < count; i++) {
        if (first[i] != second[i]) {
            return false;
        }
    }
    return true;
}

static bool are_same(const drl_transform *first, const drl_transform *second) {
    return are_equal(first->position.raw, second->position.raw, 3) &&
           are_equal(first->rotation.raw, second->rotation.raw, 4) &&
           are_equal(first->scale.raw, second->scale.raw, 3);
}

bool drl_interpolation_is_moving(const drl_interpolation *interpolation) {
    return interpolation->is_blending && !are_same(&interpolation->from, &interpolation->to);
}

/* Interpolates along the shorter arc. The sign is flipped here because cglm 0.8's slerp returns a
 * zero quaternion for near opposites. */
static drl_rotation blend_rotations(drl_rotation from, drl_rotation to, float fraction) {
    const versors start = drl_rotation_to_versor(from);
    versors end = drl_rotation_to_versor(to);
    if (glms_quat_dot(start, end) < 0) {
        glm_vec4_negate(end.raw);
    }
    return drl_rotation_from_versor(glms_quat_normalize(glms_quat_slerp(start, end, fraction)));
}

drl_transform drl_interpolation_blend(const drl_interpolation *interpolation,
                                      const drl_transform *current, float fraction) {
    const drl_transform *from = &interpolation->from;
    const drl_transform *to = &interpolation->to;
    drl_transform drawn = *current;
    if (!interpolation->is_blending) {
        return drawn;
    }
    if (are_equal(current->position.raw, to->position.raw, 3)) {
        drawn.position = glms_vec3_lerp(from->position, to->position, fraction);
    }
    if (are_equal(current->rotation.raw, to->rotation.raw, 4)) {
        drawn.rotation = blend_rotations(from->rotation, to->rotation, fraction);
    }
    if (are_equal(current->scale.raw, to->scale.raw, 3)) {
        drawn.scale = glms_vec3_lerp(from->scale, to->scale, fraction);
    }
    return drawn;
}

uint32_t drl_space_of(const drl_world *world, uint32_t index) {
    const drl_pool *transforms = drl_pool_find(world, DRL_TYPE(drl_transform));
    do {
        index = drl_node_at(world, index).parent;
    } while (index != 0 && !drl_pool_has(transforms, index));
    return index;
}

static void restart(drl_interpolation *record, const drl_transform *transform, uint32_t space) {
    record->from = *transform;
    record->to = *transform;
    record->space = space;
}

void drl_interpolation_restart(drl_world *world, drl_entity entity) {
    if (drl_is_alive(world, entity) && drl_has(world, entity, drl_interpolation) &&
        drl_has(world, entity, drl_transform)) {
        restart(drl_edit(world, entity, drl_interpolation), drl_get(world, entity, drl_transform),
                drl_space_of(world, entity.index));
    }
}

/* `user` is the query of records that were added or reactivated. Their `from` is a default, another
 * entity's, or out of date. */
static void restart_new(const drl_event *event, void *user) {
    const bool keeps_records = event->type == DRL_TYPE(drl_world_resumed) ||
                               event->type == DRL_TYPE(drl_clockless_world_loaded);
    for (drl_span span = drl_query_begin(user); drl_span_next(&span);) {
        const drl_transform *transforms = drl_read(&span, drl_transform);
        drl_interpolation *records = keeps_records ? NULL : drl_write(&span, drl_interpolation);
        for (uint32_t i = 0; transforms && records && i < span.count; i++) {
            restart(&records[i], &transforms[i],
                    drl_space_of(event->world, drl_span_entity(&span, i).index));
        }
    }
}

/* Records transforms at the start or the end of a step. `user` is a query of those that have
 * changed, so that an entity at rest costs nothing. */
static void record_step_edge(const drl_event *event, void *user) {
    const bool is_start = event->type == DRL_TYPE(drl_step_began);
    for (drl_span span = drl_query_begin(user); drl_span_next(&span);) {
        const drl_transform *transforms = drl_read(&span, drl_transform);
        const drl_interpolation *records = drl_read(&span, drl_interpolation);
        for (uint32_t i = 0; transforms && records && i < span.count; i++) {
            const drl_entity entity = drl_span_entity(&span, i);
            const uint32_t space = drl_space_of(event->world, entity.index);
            if (records[i].is_blending && records[i].space == space &&
                are_same(&records[i].from, &transforms[i]) &&
                are_same(&records[i].to, &transforms[i])) {
                continue;
            }
            /* Unlike a write through the span, this brings the entity back at the next edge. */
            drl_interpolation *record = drl_edit(event->world, entity, drl_interpolation);
            if (record->space != space) {
                restart(record, &transforms[i], space);
            }
            *(is_start ? &record->from : &record->to) = transforms[i];
            record->is_blending |= is_start;
        }
    }
}

static drl_result add_listeners(drl_world *world, drl_query *moved, drl_query *reparented,
                                drl_query *added) {
    const drl_listener_desc descs[] = {
        {.type = DRL_TYPE(drl_step_began), .call = record_step_edge, .user = reparented},
        {.type = DRL_TYPE(drl_step_began), .call = record_step_edge, .user = moved},
        {.type = DRL_TYPE(drl_step_ended), .call = record_step_edge, .user = reparented},
        {.type = DRL_TYPE(drl_step_ended), .call = record_step_edge, .user = moved},
        {.type = DRL_TYPE(drl_step_ended), .call = restart_new, .user = added},
        {.type = DRL_TYPE(drl_spawns_placed), .call = restart_new, .user = added},
        {.type = DRL_TYPE(drl_world_resumed), .call = restart_new, .user = added},
        {.type = DRL_TYPE(drl_clockless_world_loaded), .call = restart_new, .user = added},
    };
    return drl_listeners_add_all(world, descs, DRL_COUNT_OF(descs));
}

static drl_result follow_steps(drl_world *world, void *user) {
    (void)user;
    drl_query_desc desc = {.writes = DRL_TYPES(drl_interpolation),
                           .reads = DRL_TYPES(drl_transform)};
    desc.added = desc.writes;
    drl_query *added = drl_query_create(world, &desc);
    desc = (drl_query_desc){.reads = DRL_TYPES(drl_transform, drl_interpolation),
                            .changed = DRL_TYPES(drl_transform, drl_interpolation)};
    drl_query *moved = added ? drl_query_create(world, &desc) : NULL;
    desc.changed = (drl_types)DRL_TYPES(drl_node);
    drl_query *reparented = moved ? drl_query_create(world, &desc) : NULL;
    if (reparented && add_listeners(world, moved, reparented, added) == DRL_OK) {
        return DRL_OK;
    }
    drl_query_destroy(reparented);
    drl_query_destroy(moved);
    drl_query_destroy(added);
    return drl_error_code();
}

DRL_COMPONENT_DEFINE(
    drl_interpolation, .required = DRL_TYPES(drl_transform), .setup = follow_steps,
    .fields = DRL_FIELDS(DRL_FIELD_AS(drl_interpolation, from, DRL_AS_STRUCT(drl_transform_fields)),
                         DRL_FIELD_AS(drl_interpolation, to, DRL_AS_STRUCT(drl_transform_fields)),
                         DRL_FIELD(drl_interpolation, is_blending),
                         DRL_FIELD_UNSAVED(drl_interpolation, space)));
