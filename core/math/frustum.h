/* Bounding spheres against frustums. */
#ifndef DRL_MATH_FRUSTUM_H
#define DRL_MATH_FRUSTUM_H

#include "core/math/kernels/kernels.h"

#include <math.h>

/* The bounds for a matrix that is not finite. They are outside every frustum. */
#define DRL_NOWHERE ((drl_sphere){.radius = NAN})

drl_frustum drl_frustum_of(mat4s view_projection);

/* A frustum that extends without limit towards the eye, for culling shadow casters. */
drl_frustum drl_frustum_without_near_plane(mat4s view_projection);

static inline bool drl_frustum_touches(const drl_frustum *frustum, const drl_sphere *sphere) {
    for (int i = 0; i < DRL_FRUSTUM_PLANES; i++) {
        const float *plane = frustum->planes[i];
        const float distance = plane[0] * sphere->center.x + plane[1] * sphere->center.y +
                               plane[2] * sphere->center.z + plane[3];
        /* Negated, so that NaN is outside. */
        if (!(distance >= -sphere->radius)) {
            return false;
        }
    }
    return true;
}

static inline bool drl_spheres_are_equal(drl_sphere first, drl_sphere second) {
    return first.radius == second.radius && first.center.x == second.center.x &&
           first.center.y == second.center.y && first.center.z == second.center.z;
}

static inline drl_sphere drl_sphere_at(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t i) {
    return (drl_sphere){drl_vec3(spheres[0][i], spheres[1][i], spheres[2][i]), spheres[3][i]};
}

static inline void drl_sphere_put(drl_sphere_batch spheres, uint32_t i, drl_sphere sphere) {
    spheres[0][i] = sphere.center.x;
    spheres[1][i] = sphere.center.y;
    spheres[2][i] = sphere.center.z;
    spheres[3][i] = sphere.radius;
}

drl_sphere drl_sphere_around(drl_box box);

/* Returns a sphere that encloses the transformed sphere, under any scale or shear. The radius is
 * NaN if the result is not finite. */
drl_sphere drl_sphere_place(drl_sphere sphere, const drl_affine *placement);

#endif
