#include "core/math/eye_space.h"

#include <cglm/struct.h>
#include <string.h>

drl_affine drl_offset_to_local(const drl_affine *eye) {
    drl_affine turned = {0};
    for (int row = 0; row < 3; row++) {
        memcpy(turned.rows[row], drl_affine_column(eye, row).raw, sizeof(vec3s));
    }
    return turned;
}

drl_affine drl_affine_shift_origin(const drl_affine *affine, vec3s shift) {
    const vec3s position = drl_affine_point(affine, shift);
    drl_affine shifted = *affine;
    for (int row = 0; row < 3; row++) {
        shifted.rows[row][3] = position.raw[row];
    }
    return shifted;
}

vec3s drl_point_in_eye_space(const drl_affine *eye, vec3s point) {
    const vec3s offset = glms_vec3_sub(point, drl_affine_position(eye));
    return drl_vec3(glms_vec3_dot(offset, drl_affine_column(eye, 0)),
                    glms_vec3_dot(offset, drl_affine_column(eye, 1)),
                    glms_vec3_dot(offset, drl_affine_column(eye, 2)));
}

mat4s drl_offset_projection(const drl_affine *eye, mat4s projection) {
    const drl_affine to_local = drl_offset_to_local(eye);
    return glms_mat4_mul(projection, drl_affine_to_mat4(&to_local));
}

mat4s drl_reverse_depth(mat4s projection) {
    for (int column = 0; column < 4; column++) {
        projection.col[column].z = (projection.col[column].w - projection.col[column].z) / 2;
    }
    return projection;
}

mat4s drl_view_projection_at(vec3s eye, mat4s offset_to_clip) {
    mat4s matrix = offset_to_clip;
    for (int column = 0; column < 4; column++) {
        matrix.col[column].z = matrix.col[column].w - 2 * matrix.col[column].z;
    }
    return glms_translate(matrix, glms_vec3_negate(eye));
}

drl_frustum drl_frustum_at(vec3s eye, mat4s offset_to_clip) {
    const mat4s rows = glms_mat4_transpose(offset_to_clip);
    const vec4s planes[DRL_FRUSTUM_PLANES] = {
        [GLM_LEFT] = glms_vec4_add(rows.col[3], rows.col[0]),
        [GLM_RIGHT] = glms_vec4_sub(rows.col[3], rows.col[0]),
        [GLM_BOTTOM] = glms_vec4_add(rows.col[3], rows.col[1]),
        [GLM_TOP] = glms_vec4_sub(rows.col[3], rows.col[1]),
        [GLM_NEAR] = glms_vec4_sub(rows.col[3], rows.col[2]),
        [GLM_FAR] = rows.col[2],
    };
    drl_frustum frustum = {0};
    for (int i = 0; i < DRL_FRUSTUM_PLANES; i++) {
        vec4s plane = glms_vec4_divs(planes[i], glms_vec3_norm(glms_vec3(planes[i])));
        plane.w -= glms_vec3_dot(glms_vec3(plane), eye);
        /* A far plane that is too distant for floats stays zero, and culls nothing. */
        if (glms_vec4_isvalid(plane)) {
            memcpy(frustum.planes[i], plane.raw, sizeof(plane.raw));
        }
    }
    return frustum;
}
