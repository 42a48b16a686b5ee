/* Maths relative to the eye. A float has steps of 8 mm at 100 km, so positions are turned into
 * offsets from the eye before anything else is done to them. */
#ifndef DRL_MATH_EYE_SPACE_H
#define DRL_MATH_EYE_SPACE_H

#include "core/math/kernels/kernels.h"

#include <math.h>

/* A point near `position` whose coordinates are multiples of 256. Offsets from it are small, and do
 * not change with every step of the eye. */
static inline vec3s drl_nearby_origin(vec3s position) {
    const float step = 256;
    return drl_vec3(step * roundf(position.x / step), step * roundf(position.y / step),
                    step * roundf(position.z / step));
}

static inline drl_affine drl_affine_translation(vec3s offset) {
    return (drl_affine){{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}}};
}

/* The same placement, in a space whose origin is `origin`. */
static inline drl_affine drl_affine_relative_to(const drl_affine *placement, vec3s origin) {
    drl_affine relative = *placement;
    for (int row = 0; row < 3; row++) {
        relative.rows[row][3] -= origin.raw[row];
    }
    return relative;
}

/* Takes offsets from `eye`, which has no scale, into its own axes. */
drl_affine drl_offset_to_local(const drl_affine *eye);

/* Makes a matrix that takes offsets from one point take offsets from another, `shift` further on.
 */
drl_affine drl_affine_shift_origin(const drl_affine *affine, vec3s shift);

/* Takes a point in the world into the space of `eye`, which has no scale. */
vec3s drl_point_in_eye_space(const drl_affine *eye, vec3s point);

/* Takes offsets from `eye`, which has no scale, to the clip space of `projection`. */
mat4s drl_offset_projection(const drl_affine *eye, mat4s projection);

/* Turns cglm's clip depth, from -1 at the near plane to 1, into reversed depth, from 1 to 0. */
mat4s drl_reverse_depth(mat4s projection);

/* The next two take a matrix from offsets to clip space with reversed depth. This one gives the
 * matrix from the world to cglm's clip space. */
mat4s drl_view_projection_at(vec3s eye, mat4s offset_to_clip);
drl_frustum drl_frustum_at(vec3s eye, mat4s offset_to_clip);

#endif
