#include "components/physics/components.h"

#include "components/start_check.h"
#include "core/ecs/adoption.h"

#include <string.h>

DRL_TAG_DEFINE(drl_physics_started, .is_private = true);

static const drl_enumerator type_names[] = {
    {"dynamic", DRL_BODY_DYNAMIC},
    {"kinematic", DRL_BODY_KINEMATIC},
    {"static", DRL_BODY_STATIC},
    {0},
};

static const drl_field body_fields[] = {
    DRL_FIELD_AS(drl_body, type, DRL_AS_ENUM(type_names)),
    DRL_FIELD(drl_body, mass),
    DRL_FIELD_AS(drl_body, velocity, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_body, angular_velocity, DRL_AS_VECTOR),
    DRL_FIELD(drl_body, gravity_scale),
    DRL_FIELD(drl_body, damping),
    DRL_FIELD(drl_body, angular_damping),
    DRL_FIELD(drl_body, locks_rotation),
    DRL_FIELD(drl_body, rest_time),
    DRL_FIELD(drl_body, has_measured_velocity),
    DRL_FIELD_AS(drl_body, force, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_body, torque, DRL_AS_VECTOR),
    {0},
};

static drl_start_check body_check = {DRL_TYPE(drl_body), DRL_TYPE(drl_physics_started),
                                     "drl_physics_start"};

DRL_COMPONENT_DEFINE(drl_body, .required = DRL_TYPES(drl_transform), .fields = body_fields,
                     .setup = drl_start_check_set_up, .user = &body_check);

static const drl_enumerator shape_names[] = {
    {"sphere", DRL_COLLIDER_SPHERE},
    {"box", DRL_COLLIDER_BOX},
    {"capsule", DRL_COLLIDER_CAPSULE},
    {"mesh", DRL_COLLIDER_MESH},
    {"cylinder", DRL_COLLIDER_CYLINDER},
    {"hull", DRL_COLLIDER_HULL},
    {"height_field", DRL_COLLIDER_HEIGHT_FIELD},
    {0},
};

static const drl_field collider_fields[] = {
    DRL_FIELD_AS(drl_collider, shape, DRL_AS_ENUM(shape_names)),
    DRL_FIELD(drl_collider, radius),
    DRL_FIELD(drl_collider, height),
    DRL_FIELD_AS(drl_collider, size, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_collider, mesh, DRL_AS_HANDLE("mesh")),
    DRL_FIELD_AS(drl_collider, offset, DRL_AS_VECTOR),
    DRL_FIELD(drl_collider, is_trigger),
    DRL_FIELD(drl_collider, layers),
    DRL_FIELD(drl_collider, collides_with),
    DRL_FIELD(drl_collider, friction),
    DRL_FIELD(drl_collider, bounce),
    {0},
};

static drl_start_check collider_check = {DRL_TYPE(drl_collider), DRL_TYPE(drl_physics_started),
                                         "drl_physics_start"};

DRL_COMPONENT_DEFINE(drl_collider, .required = DRL_TYPES(drl_transform), .fields = collider_fields,
                     .setup = drl_start_check_set_up, .user = &collider_check);

struct drl_height_block {
    uint32_t count;
    float heights[];
};

static void bind_heights(void *block, void *value) {
    drl_height_field *field = value;
    field->block = block;
    if (!field->block || field->heights != field->block->heights ||
        field->height_count > field->block->count) {
        field->heights = field->block ? field->block->heights : NULL;
        field->height_count = field->block ? field->block->count : 0;
    }
}

static bool holds_heights(void *block, const void *value) {
    const struct drl_height_block *own = block;
    const drl_height_field *field = value;
    return own && field->heights == own->heights;
}

static drl_result copy_heights(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_height_field *field = value;
    if (field->height_count > 0 && !field->heights) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it counts heights, and has none");
    }
    const size_t size = (size_t)field->height_count * sizeof(float);
    struct drl_height_block *block = drl_allocate(1, sizeof(*block) + size);
    if (!block) {
        return DRL_ERROR_MEMORY;
    }
    block->count = field->height_count;
    if (size > 0) {
        memcpy(block->heights, field->heights, size);
    }
    field->block = block;
    field->heights = block->heights;
    return DRL_OK;
}

static drl_block_layout height_layout = {
    .offset = offsetof(drl_height_field, block), .holds = holds_heights, .bind = bind_heights};

static const drl_field height_fields[] = {
    DRL_FIELD_LIST(drl_height_field, heights, height_count, DRL_AS_FLOAT),
    DRL_FIELD(drl_height_field, column_count),
    DRL_FIELD_UNSAVED(drl_height_field, block),
    {0},
};

DRL_COMPONENT_DEFINE(drl_height_field, .copy = copy_heights, .destroy = drl_block_destroy,
                     .user = &height_layout, .fields = height_fields);

static const drl_enumerator joint_names[] = {
    {"fixed", DRL_JOINT_FIXED}, {"hinge", DRL_JOINT_HINGE},       {"slider", DRL_JOINT_SLIDER},
    {"ball", DRL_JOINT_BALL},   {"distance", DRL_JOINT_DISTANCE}, {0},
};

static const drl_field joint_fields[] = {
    DRL_FIELD_AS(drl_physics_joint, type, DRL_AS_ENUM(joint_names)),
    DRL_FIELD(drl_physics_joint, other),
    DRL_FIELD_AS(drl_physics_joint, anchor, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_physics_joint, axis, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_physics_joint, other_anchor, DRL_AS_VECTOR),
    DRL_FIELD(drl_physics_joint, lower),
    DRL_FIELD(drl_physics_joint, upper),
    DRL_FIELD(drl_physics_joint, swing),
    DRL_FIELD(drl_physics_joint, motor_speed),
    DRL_FIELD(drl_physics_joint, motor_force),
    DRL_FIELD(drl_physics_joint, break_force),
    DRL_FIELD(drl_physics_joint, break_torque),
    DRL_FIELD(drl_physics_joint, collides),
    DRL_FIELD(drl_physics_joint, is_broken),
    DRL_FIELD(drl_physics_joint, position),
    DRL_FIELD_AS(drl_physics_joint, offset, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_physics_joint, turn, DRL_AS_VECTOR),
    {0},
};

static drl_start_check joint_check = {DRL_TYPE(drl_physics_joint), DRL_TYPE(drl_physics_started),
                                      "drl_physics_start"};

DRL_COMPONENT_DEFINE(drl_physics_joint, .required = DRL_TYPES(drl_transform),
                     .fields = joint_fields, .setup = drl_start_check_set_up, .user = &joint_check);

DRL_EVENT_DEFINE(drl_physics_joint_broke,
                 .fields = DRL_FIELDS(DRL_FIELD(drl_physics_joint_broke, entity)));

static const drl_field character_fields[] = {
    DRL_FIELD_AS(drl_character, walk_velocity, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_character, air_velocity, DRL_AS_VECTOR),
    DRL_FIELD(drl_character, radius),
    DRL_FIELD(drl_character, height),
    DRL_FIELD(drl_character, step_height),
    DRL_FIELD(drl_character, max_slope),
    DRL_FIELD(drl_character, gravity_scale),
    DRL_FIELD(drl_character, mass),
    DRL_FIELD(drl_character, push_force),
    DRL_FIELD(drl_character, layers),
    DRL_FIELD(drl_character, collides_with),
    DRL_FIELD_AS(drl_character, measured_velocity, DRL_AS_VECTOR),
    DRL_FIELD(drl_character, is_grounded),
    DRL_FIELD(drl_character, ground),
    DRL_FIELD_AS(drl_character, ground_point, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_character, ground_normal, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_character, ground_velocity, DRL_AS_VECTOR),
    {0},
};

static drl_start_check character_check = {DRL_TYPE(drl_character), DRL_TYPE(drl_physics_started),
                                          "drl_physics_start"};

DRL_COMPONENT_DEFINE(drl_character, .required = DRL_TYPES(drl_transform),
                     .fields = character_fields, .setup = drl_start_check_set_up,
                     .user = &character_check);
