#include <drawlane/skeletal_mesh.h>

#include "components/components.h"
#include "components/coverage.h"
#include "components/palettes.h"
#include "components/skinning.h"
#include "core/ecs/adoption.h"
#include "core/math/affine.h"
#include "core/math/box.h"
#include "core/math/eye_space.h"
#include "core/math/frustum.h"
#include "core/viewport/proxies/kind.h"

#include <drawlane/events.h>

#include <cglm/struct.h>

static const drl_affine identity = DRL_AFFINE_IDENTITY;

static drl_joint *joints_in(drl_pose *pose) {
    return (drl_joint *)(pose + 1);
}

static float *weights_in(drl_pose *pose) {
    return (float *)(joints_in(pose) + pose->joint_count);
}

static drl_result copy_lists(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_skeletal_mesh *mesh = value;
    const size_t joint_count = mesh->joint_count;
    if (joint_count > DRL_MAX_JOINTS || (joint_count && !mesh->joints) ||
        (mesh->morph_count && !mesh->morph_weights)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it lacks a list that it counts, or has more than %d joints",
                        DRL_MAX_JOINTS);
    }
    drl_pose *pose = drl_allocate(1, sizeof(*pose) + joint_count * sizeof(drl_joint) +
                                         mesh->morph_count * sizeof(float));
    if (!pose) {
        return DRL_ERROR_MEMORY;
    }
    pose->joint_count = mesh->joint_count;
    pose->morph_count = mesh->morph_count;
    drl_joint *joints = joints_in(pose);
    float *weights = weights_in(pose);
    for (size_t i = 0; i < joint_count; i++) {
        joints[i] = mesh->joints[i];
    }
    for (size_t i = 0; i < mesh->morph_count; i++) {
        weights[i] = mesh->morph_weights[i];
    }
    mesh->pose = pose;
    mesh->joints = joints;
    mesh->morph_weights = weights;
    return DRL_OK;
}

static bool holds_lists(void *block, const void *value) {
    drl_pose *pose = block;
    const drl_skeletal_mesh *mesh = value;
    const bool holds_joints = mesh->joint_count == 0 || (pose && mesh->joints == joints_in(pose));
    const bool holds_weights =
        mesh->morph_count == 0 || (pose && mesh->morph_weights == weights_in(pose));
    return holds_joints && holds_weights;
}

/* Points the component at the block's lists. The program may lower a count, but not raise it past
 * the block's length. */
static void bind_lists(void *block, void *value) {
    drl_pose *pose = block;
    drl_skeletal_mesh *mesh = value;
    const uint32_t max_joints = pose ? pose->joint_count : 0;
    const uint32_t max_morphs = pose ? pose->morph_count : 0;
    mesh->pose = pose;
    mesh->joints = pose ? joints_in(pose) : NULL;
    mesh->morph_weights = pose ? weights_in(pose) : NULL;
    mesh->joint_count = mesh->joint_count < max_joints ? mesh->joint_count : max_joints;
    mesh->morph_count = mesh->morph_count < max_morphs ? mesh->morph_count : max_morphs;
}

static drl_block_layout layout = {
    .offset = offsetof(drl_skeletal_mesh, pose), .holds = holds_lists, .bind = bind_lists};

static void update_palettes(const drl_event *event, void *user) {
    (void)user;
    drl_palettes_update(event->world, DRL_TYPE(drl_skeletal_mesh));
}

static drl_result add_pose_listener(drl_world *world, void *user) {
    (void)user;
    const drl_listener_desc desc = {.type = DRL_TYPE(drl_matrices_updated),
                                    .call = update_palettes};
    return drl_listener_add(world, &desc).generation ? DRL_OK : drl_error_code();
}

static const drl_field joint_fields[] = {
    DRL_FIELD(drl_joint, entity),
    DRL_FIELD_AS(drl_joint, inverse_bind, DRL_AS_STRUCT(drl_affine_fields)),
    {0},
};

static const drl_field fields[] = {
    DRL_MESH_FIELDS(drl_skeletal_mesh),
    DRL_FIELD_LIST(drl_skeletal_mesh, joints, joint_count, DRL_AS_STRUCT(joint_fields)),
    DRL_FIELD_LIST(drl_skeletal_mesh, morph_weights, morph_count, DRL_AS_FLOAT),
    DRL_FIELD_UNSAVED(drl_skeletal_mesh, pose),
    {0},
};

DRL_COMPONENT_DEFINE(drl_skeletal_mesh, .required = DRL_TYPES(drl_transform), .copy = copy_lists,
                     .destroy = drl_block_destroy, .user = &layout, .setup = add_pose_listener,
                     .fields = fields);

drl_result drl_joint_bind(const drl_world *world, drl_entity owner, drl_entity entity,
                          drl_joint *joint) {
    drl_affine mesh_space;
    drl_affine joint_space;
    DRL_TRY(drl_world_matrix_compute(world, owner, &mesh_space));
    DRL_TRY(drl_world_matrix_compute(world, entity, &joint_space));
    const vec3s origin = drl_affine_position(&mesh_space);
    mesh_space = drl_affine_relative_to(&mesh_space, origin);
    joint_space = drl_affine_relative_to(&joint_space, origin);
    if (!drl_affine_invert(&joint_space, &joint_space)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "entity %u is scaled to nothing, so cannot be bound",
                        entity.index);
    }
    *joint = (drl_joint){entity, drl_affine_multiply(&joint_space, &mesh_space)};
    return DRL_OK;
}

static void add_transformed_box(drl_box *bounds, const drl_box *box, float reach,
                                const drl_affine *move) {
    const vec3s center = drl_affine_point(move, glms_vec3_center(box->min, box->max));
    const vec3s half =
        glms_vec3_adds(glms_vec3_scale(glms_vec3_sub(box->max, box->min), 0.5f), reach);
    vec3s extent;
    for (int axis = 0; axis < 3; axis++) {
        const float *row = move->rows[axis];
        extent.raw[axis] = fabsf(row[0]) * half.x + fabsf(row[1]) * half.y + fabsf(row[2]) * half.z;
    }
    drl_box_add_box(bounds,
                    (drl_box){glms_vec3_sub(center, extent), glms_vec3_add(center, extent)});
}

static bool is_empty(const drl_box *box) {
    return box->min.x > box->max.x;
}

/* A skinned vertex is a weighted mean of the positions that its joints give it, so the union of the
 * joints' transformed boxes contains it. */
static drl_sphere posed_bounds(const drl_mesh_data *mesh, const drl_pose_data *pose) {
    float reach = 0;
    for (uint32_t i = 0; i < pose->morph_count; i++) {
        reach += fabsf(drl_pose_weights(pose)[i]) * mesh->morph_reach;
    }
    drl_box bounds = drl_box_empty();
    if (!is_empty(&mesh->unweighted_bounds)) {
        add_transformed_box(&bounds, &mesh->unweighted_bounds, reach, &identity);
    }
    for (uint32_t i = 0; i < mesh->joint_count; i++) {
        if (!is_empty(&mesh->joint_bounds[i])) {
            add_transformed_box(&bounds, &mesh->joint_bounds[i], reach,
                                i < pose->joint_count ? &drl_pose_joints(pose)[i] : &identity);
        }
    }
    return drl_sphere_around(drl_box_or_zeros(bounds));
}

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_skeletal_mesh *mesh = component;
    proxy->look.mesh = mesh->mesh;
    proxy->look.material = mesh->material;
    proxy->visibility = mesh->visibility;
    ((drl_mesh_parameters *)proxy->parameters)->tint = mesh->tint;

    const uint32_t joint_count = mesh->pose ? mesh->pose->joint_count : 0;
    const uint32_t morph_count = mesh->morph_weights ? mesh->morph_count : 0;
    drl_pose_data *pose = drl_proxy_reserve(
        proxy,
        drl_pose_size(&(drl_pose_data){.joint_count = joint_count, .morph_count = morph_count}));
    if (!pose) {
        return;
    }
    if (mesh->pose && mesh->pose->is_out_of_memory) {
        proxy->store->has_failed = true;
        return;
    }
    const drl_palette_view palette = drl_palette_of(mesh->pose);
    proxy->look.variant = palette.mirrors ? DRL_POSE_MIRRORS : 0;
    const bool is_all_palette = palette.count == joint_count && morph_count == 0;
    *pose =
        (drl_pose_data){joint_count, morph_count, .palette_id = is_all_palette ? palette.id : 0};
    drl_affine *joints = (drl_affine *)(pose + 1);
    float *weights = (float *)(joints + joint_count);
    if (palette.count > 0) {
        memcpy(joints, palette.matrices, palette.count * sizeof(*joints));
    }
    for (uint32_t i = palette.count; i < joint_count; i++) {
        joints[i] = identity;
    }
    float sum = 0;
    for (uint32_t i = 0; i < morph_count; i++) {
        weights[i] = mesh->morph_weights[i];
        sum += weights[i];
    }
    const drl_mesh_data *data = drl_mesh_get(proxy->assets, mesh->mesh);
    if (!palette.is_finite || !isfinite(sum)) {
        proxy->fault = "its pose is not finite";
    } else if (data) {
        proxy->bounds = posed_bounds(data, pose);
    }
}

static vec3s posed_position(const drl_sighting *sighting, uint32_t vertex) {
    const drl_affine skin = drl_skin_of(sighting->data, sighting->geometry, vertex);
    return drl_affine_point(&skin,
                            drl_morphed_position(sighting->data, sighting->geometry, vertex));
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    return drl_explain_mesh(sighting, posed_position, sighting->look.variant & DRL_POSE_MIRRORS);
}

static vec3s move_center(const void *data, const drl_mesh_part *part, vec3s center, void *user) {
    (void)user;
    return drl_posed_center(data, part, center);
}

drl_result drl_skeletal_meshes_register(drl_viewport *viewport) {
    return drl_kind_added(
        drl_kind_add(viewport, &(drl_kind_desc){.name = "skeletal_mesh",
                                                .component = DRL_TYPE(drl_skeletal_mesh),
                                                .parameter_size = sizeof(drl_mesh_parameters),
                                                .draws_meshes = true,
                                                .describe = describe,
                                                .explain = explain,
                                                .move_center = move_center,
                                                .has_tint = true}));
}
