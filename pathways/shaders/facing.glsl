// The GPU's drl_facing_placement. The columns of the result are a billboard's right axis, up axis and
// origin, as an offset from the eye. `facing` is a drl_facing: 0 camera, 1 axis, 2 flat, 3 screen.
#include "pass.glsl"

mat3 drl_facing_plane(uint facing, mat3x4 placement, float roll) {
    vec3 center = drl_column(placement, 3) - drl_column(drl_eye, 3);
    vec3 right = drl_column(placement, 0);
    vec3 up = drl_column(placement, 1);
    bool is_mirrored = dot(cross(right, up), drl_column(placement, 2)) < 0.0;
    float width = is_mirrored ? -length(right) : length(right);
    if (facing == 0u) {
        right = drl_column(drl_eye, 0) * width;
        up = drl_column(drl_eye, 1) * length(up);
    } else if (facing == 1u) {
        right = cross(up, drl_offset_to_eye(center));
        right = (length(right) > 1e-12 ? normalize(right) : drl_column(drl_eye, 0)) * width;
    } else if (facing == 3u) {
        up = -up;
    }
    return mat3(right * cos(roll) + up * sin(roll), up * cos(roll) - right * sin(roll), center);
}
