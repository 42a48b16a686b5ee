/* Posing vertices on the CPU. material.glsl does the same on the GPU. */
#ifndef DRL_COMPONENTS_SKINNING_H
#define DRL_COMPONENTS_SKINNING_H

#include "core/math/affine.h"

#include <drawlane/skeletal_mesh.h>

/* A joint that flattens its vertices does not mirror them, whatever rounding makes of its sign. */
static inline bool drl_joint_mirrors(const drl_affine *skin) {
    return drl_affine_determinant(skin) < -1e-6f;
}

/* In bytes, with the joints and the weights that follow it. */
static inline size_t drl_pose_size(const drl_pose_data *pose) {
    return sizeof(*pose) + pose->joint_count * sizeof(drl_affine) +
           pose->morph_count * sizeof(float);
}

/* The blend of the joints that move a vertex. */
drl_affine drl_skin_of(const drl_pose_data *pose, const drl_mesh_part *part, size_t vertex);

/* A vertex's position after the morph targets, and before the joints. */
vec3s drl_morphed_position(const drl_pose_data *pose, const drl_mesh_part *part, size_t vertex);

/* Where the pose takes `center`, the middle of the part at rest. It is estimated from a few
 * vertices, so the cost does not grow with the part. */
vec3s drl_posed_center(const drl_pose_data *pose, const drl_mesh_part *part, vec3s center);

#endif
