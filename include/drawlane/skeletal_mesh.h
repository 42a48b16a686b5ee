/* Skinning and morph targets. Joints are ordinary entities: move them to pose the mesh, and make an
 * entity a joint's child to attach it. */
#ifndef DRAWLANE_SKELETAL_MESH_H
#define DRAWLANE_SKELETAL_MESH_H

#include <drawlane/meshes.h>

DRL_BEGIN_API

typedef struct drl_joint {
    drl_entity entity; /* one that is gone, or has no transform, leaves its vertices at rest */
    drl_affine inverse_bind; /* from the mesh's space to the joint's, at rest */
} drl_joint;

/* The joint `entity`, at rest where it stands now, for the mesh of the entity `owner`. */
drl_result drl_joint_bind(const drl_world *world, drl_entity owner, drl_entity entity,
                          drl_joint *joint);

typedef struct drl_skeletal_mesh {
    drl_mesh mesh;
    drl_material material; /* if set, it stands in for the materials of all parts */
    drl_color tint;
    drl_visibility visibility;

    /* The component owns a copy of each list, made as a label's copy of its text is. Write to their
     * elements through drl_edit. */
    drl_joint *joints;
    uint32_t joint_count;
    float *morph_weights; /* targets beyond these count as 0 */
    uint32_t morph_count;

    struct drl_pose *pose; /* private */
} drl_skeletal_mesh;

#define DRL_DEFAULTS_drl_skeletal_mesh DRL_DEFAULTS(DRL_MESH_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_skeletal_mesh);

/* The data of a proxy of the kind "skeletal_mesh". It is followed by a drl_affine for each joint,
 * from rest to posed in the entity's space, and then by the morph weights. */
typedef struct drl_pose_data {
    uint32_t joint_count;
    uint32_t morph_count;
    uint32_t palette_id; /* if not 0, the frame's other poses with this id are equal to this one */
    uint32_t padding;
} drl_pose_data;

/* Set in a skeletal proxy's `look.variant` if some joint mirrors. That joint's triangles then have
 * the other winding. */
enum {
    DRL_POSE_MIRRORS = 1
};

static inline const drl_affine *drl_pose_joints(const drl_pose_data *pose) {
    return (const drl_affine *)(pose + 1);
}

static inline const float *drl_pose_weights(const drl_pose_data *pose) {
    return (const float *)(drl_pose_joints(pose) + pose->joint_count);
}

DRL_END_API

#endif
