/* Posing vertices on the CPU. material.glsl does the same on the GPU. */
#ifndef DRL_COMPONENTS_SKINNING_H
#define DRL_COMPONENTS_SKINNING_H

#include <drawlane/skeletal_mesh.h>

/* The blend of the joints that move a vertex. */
drl_affine drl_skin_of(const drl_pose_data *pose, const drl_mesh_part *part, size_t vertex);

/* A vertex's position after the morph targets, and before the joints. */
vec3s drl_morphed_position(const drl_pose_data *pose, const drl_mesh_part *part, size_t vertex);

/* Where the pose takes `center`, the middle of the part at rest. It is estimated from a few
 * vertices, so the cost does not grow with the part. */
vec3s drl_posed_center(const drl_pose_data *pose, const drl_mesh_part *part, vec3s center);

#endif
