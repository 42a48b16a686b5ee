/* The components of ik.h, and the order in which they apply. */
#include "components/animation/ik_solvers.h"
#include "core/ecs/entities.h"
#include "core/ecs/loop.h"
#include "core/ecs/pool_rows.h"
#include "core/math/affine.h"

#include <drawlane/events.h>
#include <drawlane/hierarchy.h>
#include <drawlane/log.h>

#include <cglm/struct.h>

/* Returns false if the goal's entity is gone, or the joint's parent is scaled to nothing. */
static bool find_goal(const drl_world *world, drl_goal goal, drl_entity joint, vec3s *point) {
    drl_affine carrier = DRL_AFFINE_IDENTITY;
    drl_affine space = DRL_AFFINE_IDENTITY;
    const drl_entity parent = drl_parent(world, joint);
    if (!drl_entity_is_none(goal.entity)) {
        if (!drl_is_alive(world, goal.entity)) {
            return false;
        }
        drl_drawn_matrix_compute(world, goal.entity, &carrier);
    }
    if (!drl_entity_is_none(parent)) {
        drl_drawn_matrix_compute(world, parent, &space);
    }
    const vec3s offset =
        glms_vec3_sub(drl_affine_point(&carrier, goal.point), drl_affine_position(&space));
    if (!drl_affine_invert(&space, &space)) {
        return false;
    }
    *point = drl_affine_vector(&space, offset);
    return glms_vec3_isvalid(*point);
}

static bool are_identical(drl_rotation first, drl_rotation second) {
    return first.x == second.x && first.y == second.y && first.z == second.z && first.w == second.w;
}

/* The joint's transform without its last turn, unless a clip or the program has written it since.
 */
static drl_transform unturned(const drl_world *world, drl_entity joint,
                              const drl_turn_record *record) {
    drl_transform transform = *drl_get(world, joint, drl_transform);
    if (are_identical(transform.rotation, record->after)) {
        transform.rotation = record->before;
    }
    return transform;
}

static void set_rotation(drl_world *world, drl_entity joint, drl_turn_record turn,
                         drl_turn_record *record) {
    *record = turn;
    if (!are_identical(drl_get(world, joint, drl_transform)->rotation, turn.after)) {
        drl_edit(world, joint, drl_transform)->rotation = turn.after;
    }
}

static void apply_look_at(drl_world *world, drl_entity joint, drl_look_at *settings) {
    drl_transform transform = unturned(world, joint, &settings->record);
    const drl_rotation before = transform.rotation;
    vec3s goal;
    if (settings->weight > 0 && find_goal(world, settings->goal, joint, &goal)) {
        drl_solve_look_at(settings, goal, &transform);
    }
    set_rotation(world, joint, (drl_turn_record){before, transform.rotation}, &settings->record);
}

static void report_short_limb(drl_entity hand, drl_two_bone_ik *settings) {
    if (!settings->has_reported) {
        settings->has_reported = true;
        drl_log(DRL_LOG_WARNING,
                "the drl_two_bone_ik of entity %u does nothing, as it needs a parent and a "
                "grandparent with transforms",
                hand.index);
    }
}

static void apply_two_bones(drl_world *world, drl_entity hand, drl_two_bone_ik *settings) {
    drl_entity joints[3] = {[2] = hand};
    for (int i = 1; i >= 0; i--) {
        joints[i] = drl_parent(world, joints[i + 1]);
        if (!drl_has(world, joints[i], drl_transform)) {
            report_short_limb(hand, settings);
            return;
        }
    }
    drl_transform limb[3];
    drl_rotation before[3];
    for (int i = 0; i < 3; i++) {
        limb[i] = unturned(world, joints[i], &settings->records[i]);
        before[i] = limb[i].rotation;
    }
    vec3s goal;
    vec3s pole;
    if (settings->weight > 0 && find_goal(world, settings->goal, joints[0], &goal)) {
        const bool has_pole =
            settings->has_pole && find_goal(world, settings->pole, joints[0], &pole);
        drl_solve_two_bones(settings, goal, has_pole ? &pole : NULL, limb);
    }
    for (int i = 0; i < 3; i++) {
        set_rotation(world, joints[i], (drl_turn_record){before[i], limb[i].rotation},
                     &settings->records[i]);
    }
}

/* The depth of the highest joint that the component on that entity turns. */
static uint32_t depth_of(const drl_world *world, drl_entity entity, uint32_t turned_ancestors) {
    uint32_t depth = 0;
    for (; !drl_entity_is_none(entity); entity = drl_parent(world, entity)) {
        depth++;
    }
    return depth > turned_ancestors ? depth - turned_ancestors : 1;
}

/* Applies a pool's components at one depth. Lowers `*next` to the least depth beyond that. */
static void apply_at_depth(drl_world *world, drl_type *type, uint32_t depth, uint32_t *next) {
    const drl_pool *pool = drl_pool_find(world, type);
    const bool is_limb = type == DRL_TYPE(drl_two_bone_ik);
    for (uint32_t row = 0; pool && row < drl_pool_active_count(pool); row++) {
        const drl_entity entity = drl_handle_at(world, pool->indices[row]);
        const uint32_t own = depth_of(world, entity, is_limb ? 2 : 0);
        *next = own > depth && own < *next ? own : *next;
        if (own != depth || !drl_has(world, entity, drl_transform)) {
            continue;
        }
        if (is_limb) {
            apply_two_bones(world, entity, drl_pool_value(pool, row));
        } else {
            apply_look_at(world, entity, drl_pool_value(pool, row));
        }
    }
}

static void apply_all(const drl_event *event, void *user) {
    (void)user;
    for (uint32_t depth = 0; depth != UINT32_MAX;) {
        uint32_t next = UINT32_MAX;
        apply_at_depth(event->world, DRL_TYPE(drl_look_at), depth, &next);
        apply_at_depth(event->world, DRL_TYPE(drl_two_bone_ik), depth, &next);
        depth = next;
    }
}

static drl_result add_listener(drl_world *world, void *user) {
    (void)user;
    const drl_listener_desc desc = {.type = DRL_TYPE(drl_late_update_ended), .call = apply_all};
    return drl_listener_add(world, &desc).generation ? DRL_OK : drl_error_code();
}

/* Registering it adds the one listener that both components share. */
DRL_TAG_DEFINE(drl_ik_solver, .setup = add_listener, .is_private = true);

static drl_result set_up(drl_world *world, void *user) {
    (void)user;
    return drl_type_register(world, DRL_TYPE(drl_ik_solver));
}

static const drl_field goal_fields[] = {
    DRL_FIELD(drl_goal, entity), DRL_FIELD_AS(drl_goal, point, DRL_AS_VECTOR), {0}};

static const drl_field record_fields[] = {DRL_FIELD_AS(drl_turn_record, before, DRL_AS_QUATERNION),
                                          DRL_FIELD_AS(drl_turn_record, after, DRL_AS_QUATERNION),
                                          {0}};

static const drl_field look_at_fields[] = {
    DRL_FIELD_AS(drl_look_at, goal, DRL_AS_STRUCT(goal_fields)),
    DRL_FIELD_AS(drl_look_at, forward, DRL_AS_VECTOR),
    DRL_FIELD(drl_look_at, max_angle),
    DRL_FIELD(drl_look_at, weight),
    DRL_FIELD_AS(drl_look_at, record, DRL_AS_STRUCT(record_fields)),
    {0},
};

static const drl_field limb_fields[] = {
    DRL_FIELD_AS(drl_two_bone_ik, goal, DRL_AS_STRUCT(goal_fields)),
    DRL_FIELD_AS(drl_two_bone_ik, pole, DRL_AS_STRUCT(goal_fields)),
    DRL_FIELD(drl_two_bone_ik, has_pole),
    DRL_FIELD(drl_two_bone_ik, keeps_rotation),
    DRL_FIELD(drl_two_bone_ik, weight),
    DRL_FIELD_ARRAY(drl_two_bone_ik, records, DRL_AS_STRUCT(record_fields)),
    DRL_FIELD_UNSAVED(drl_two_bone_ik, has_reported),
    {0},
};

DRL_COMPONENT_DEFINE(drl_look_at, .required = DRL_TYPES(drl_transform), .setup = set_up,
                     .fields = look_at_fields);
DRL_COMPONENT_DEFINE(drl_two_bone_ik, .required = DRL_TYPES(drl_transform), .setup = set_up,
                     .fields = limb_fields);
