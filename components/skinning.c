#include "components/skinning.h"

#include "core/assets/mesh/corners.h"
#include "core/math/affine.h"

#include <cglm/struct.h>

enum {
    MOST_SAMPLES = 16
};

drl_affine drl_skin_of(const drl_pose_data *pose, const drl_mesh_part *part, size_t vertex) {
    static const drl_affine at_rest = DRL_AFFINE_IDENTITY;
    const float *weights = part->joints ? &part->weights[vertex * 4] : NULL;
    const float total = weights ? weights[0] + weights[1] + weights[2] + weights[3] : 0;
    if (!weights || total <= 0) {
        return at_rest;
    }
    drl_affine skin = {0};
    for (size_t i = 0; i < 4; i++) {
        const uint32_t joint = (uint32_t)part->joints[vertex * 4 + i];
        const drl_affine *move =
            joint < pose->joint_count ? &drl_pose_joints(pose)[joint] : &at_rest;
        for (int element = 0; element < 12; element++) {
            skin.rows[element / 4][element % 4] +=
                weights[i] / total * move->rows[element / 4][element % 4];
        }
    }
    return skin;
}

vec3s drl_morphed_position(const drl_pose_data *pose, const drl_mesh_part *part, size_t vertex) {
    vec3s position = part->positions[vertex];
    for (size_t i = 0; i < part->morph_count && i < pose->morph_count; i++) {
        position = glms_vec3_muladds(part->morph_positions[i * part->vertex_count + vertex],
                                     drl_pose_weights(pose)[i], position);
    }
    return position;
}

vec3s drl_posed_center(const drl_pose_data *pose, const drl_mesh_part *part, vec3s center) {
    const uint32_t corners = drl_corner_count(part);
    const uint32_t count = corners < MOST_SAMPLES ? corners : MOST_SAMPLES;
    vec3s posed = center;
    for (uint32_t i = 0; i < count; i++) {
        const size_t vertex = drl_corner_vertex(part, (uint32_t)((uint64_t)i * corners / count));
        const vec3s morph =
            glms_vec3_sub(drl_morphed_position(pose, part, vertex), part->positions[vertex]);
        const drl_affine skin = drl_skin_of(pose, part, vertex);
        const vec3s moved = drl_affine_point(&skin, glms_vec3_add(center, morph));
        posed = glms_vec3_muladds(glms_vec3_sub(moved, center), 1 / (float)count, posed);
    }
    return posed;
}
