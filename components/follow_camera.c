#include <drawlane/camera.h>

#include "components/clearance.h"
#include "core/ecs/entities.h"
#include "core/ecs/loop.h"
#include "core/ecs/pool_rows.h"
#include "core/math/affine.h"
#include "core/math/rotations.h"
#include "core/transform/placement.h"

#include <drawlane/events.h>
#include <drawlane/hierarchy.h>

DRL_EVENT_DEFINE(drl_clearance_query, .is_private = true);

/* Solves exponential smoothing exactly for a point that moves evenly through the frame, so that the
 * trail is the same at any frame rate. */
static void update_trail(drl_follow_camera *camera, vec3s point, float seconds, float decay) {
    const vec3s moved = glms_vec3_sub(point, camera->last_point);
    const float kept = seconds > 0 ? camera->lag / seconds * (1 - decay) : 0;
    camera->trail = glms_vec3_muladds(moved, -kept, glms_vec3_scale(camera->trail, decay));
    camera->last_point = point;
}

static void place_in_world(drl_world *world, drl_entity entity, vec3s position,
                           drl_rotation rotation) {
    drl_transform placed = {position, rotation, glms_vec3_one()};
    const drl_entity parent = drl_parent(world, entity);
    drl_affine to_parent;
    if (!drl_entity_is_none(parent) &&
        drl_drawn_matrix_compute(world, parent, &to_parent) == DRL_OK &&
        drl_affine_invert(&to_parent, &to_parent)) {
        const drl_affine in_world = drl_affine_compose(&placed);
        const drl_affine local = drl_affine_multiply(&to_parent, &in_world);
        placed = drl_transform_from_affine(&local);
    }
    const drl_transform *old = drl_get(world, entity, drl_transform);
    if (old && !drl_transforms_are_identical(old, &placed)) {
        *drl_edit(world, entity, drl_transform) = placed;
    }
}

static void follow(drl_world *world, drl_entity entity, drl_follow_camera *camera, float seconds) {
    drl_drawn_place target;
    if (!drl_is_alive(world, camera->target) ||
        drl_drawn_place_compute(world, camera->target, &target) != DRL_OK) {
        return;
    }
    const vec3s point = glms_vec3_add(drl_affine_position(&target.matrix), camera->offset);
    const bool is_smooth = camera->is_following && camera->lag > 0 && !target.has_teleported &&
                           glms_vec3_isvalid(camera->trail);
    const float decay = is_smooth ? expf(-seconds / camera->lag) : 0;
    if (!is_smooth) {
        camera->last_point = point;
        camera->trail = glms_vec3_zero();
    }
    update_trail(camera, point, seconds, decay);
    camera->is_following = true;
    const drl_rotation rotation = drl_rotation_multiply(
        drl_rotation_about(DRL_UP, camera->yaw), drl_rotation_about(DRL_RIGHT, -camera->pitch));
    const vec3s boom =
        glms_vec3_add(camera->trail, drl_rotate(rotation, drl_vec3(0, 0, camera->distance)));
    float clear_share = 1;
    if (camera->radius > 0) {
        drl_emit(world, drl_clearance_query,
                 &(drl_clearance_query){point, glms_vec3_add(point, boom), camera->radius,
                                        camera->blocked_by, camera->target, &clear_share});
    }
    /* It comes in at once, so that it is never in a wall, and goes out smoothly. */
    camera->pulled_in = fmaxf(1 - clear_share, glm_lerp(1 - clear_share, camera->pulled_in, decay));
    place_in_world(world, entity, glms_vec3_muladds(boom, 1 - camera->pulled_in, point), rotation);
}

static void follow_all(const drl_event *event, void *user) {
    (void)user;
    drl_world *world = event->world;
    const drl_pool *pool = drl_pool_find(world, DRL_TYPE(drl_follow_camera));
    for (uint32_t row = 0; row < drl_pool_active_count(pool); row++) {
        follow(world, drl_handle_at(world, pool->indices[row]), drl_pool_value(pool, row),
               world->frame_tick->dt);
    }
}

static drl_result add_listener(drl_world *world, void *user) {
    (void)user;
    const drl_listener_desc desc = {.type = DRL_TYPE(drl_late_update_ended), .call = follow_all};
    return drl_listener_add(world, &desc).generation ? DRL_OK : drl_error_code();
}

static const drl_field fields[] = {
    DRL_FIELD(drl_follow_camera, target),
    DRL_FIELD_AS(drl_follow_camera, offset, DRL_AS_VECTOR),
    DRL_FIELD(drl_follow_camera, distance),
    DRL_FIELD(drl_follow_camera, yaw),
    DRL_FIELD(drl_follow_camera, pitch),
    DRL_FIELD(drl_follow_camera, lag),
    DRL_FIELD(drl_follow_camera, radius),
    DRL_FIELD(drl_follow_camera, blocked_by),
    DRL_FIELD(drl_follow_camera, is_following),
    DRL_FIELD_AS(drl_follow_camera, last_point, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_follow_camera, trail, DRL_AS_VECTOR),
    DRL_FIELD(drl_follow_camera, pulled_in),
    {0},
};

DRL_COMPONENT_DEFINE(drl_follow_camera, .required = DRL_TYPES(drl_transform, drl_camera),
                     .setup = add_listener, .fields = fields);
