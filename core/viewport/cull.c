#include "core/viewport/cull.h"

#include <cglm/struct.h>

drl_frustum drl_frustum_of(mat4s view_projection) {
    drl_frustum frustum;
    glms_frustum_planes(view_projection, frustum.planes);
    /* A far plane very much farther than the near one is lost to rounding: it then culls nothing.
     */
    vec4s *far_plane = &frustum.planes[GLM_FAR];
    if (!glms_vec4_isvalid(*far_plane)) {
        *far_plane = glms_vec4_zero();
    }
    return frustum;
}

drl_frustum drl_frustum_without_near_plane(mat4s view_projection) {
    drl_frustum frustum = drl_frustum_of(view_projection);
    frustum.planes[GLM_NEAR] = glms_vec4_zero();
    return frustum;
}

drl_sphere drl_sphere_around(drl_box box) {
    return (drl_sphere){
        .center = glms_vec3_center(box.min, box.max),
        .radius = 0.5f * glms_vec3_distance(box.min, box.max),
    };
}

/* No direction is stretched by more than this. It is Gershgorin's bound on the axes' Gram matrix,
 * which is the longest axis when they are perpendicular. */
static float greatest_stretch(const drl_affine *placement) {
    const vec3s x = drl_affine_column(placement, 0);
    const vec3s y = drl_affine_column(placement, 1);
    const vec3s z = drl_affine_column(placement, 2);
    const float xy = fabsf(glms_vec3_dot(x, y));
    const float xz = fabsf(glms_vec3_dot(x, z));
    const float yz = fabsf(glms_vec3_dot(y, z));
    const float along_x = glms_vec3_norm2(x) + xy + xz;
    const float along_y = glms_vec3_norm2(y) + xy + yz;
    const float along_z = glms_vec3_norm2(z) + xz + yz;
    return sqrtf(glm_max(along_x, glm_max(along_y, along_z)));
}

drl_sphere drl_sphere_place(drl_sphere sphere, const drl_affine *placement) {
    const drl_sphere placed = {
        .center = drl_affine_point(placement, sphere.center),
        .radius = sphere.radius * greatest_stretch(placement),
    };
    const float sum = placed.center.x + placed.center.y + placed.center.z + placed.radius;
    return isfinite(sum) ? placed : DRL_NOWHERE;
}
