/* Bounding spheres against frustums. */
#ifndef DRL_VIEWPORT_CULL_H
#define DRL_VIEWPORT_CULL_H

#include <drawlane/kind.h>

#include <math.h>

enum {
    DRL_FRUSTUM_PLANES = 6
};

/* Planes as (normal, distance), with unit normals that point inwards. */
typedef struct drl_frustum {
    vec4s planes[DRL_FRUSTUM_PLANES];
} drl_frustum;

/* The bounds of a free slot or a broken placement: no frustum holds them. */
#define DRL_NOWHERE ((drl_sphere){.radius = NAN})

drl_frustum drl_frustum_of(mat4s view_projection);

/* The same, but endless towards the eye: for what casts shadows into it. */
drl_frustum drl_frustum_without_near_plane(mat4s view_projection);

static inline bool drl_frustum_touches(const drl_frustum *frustum, const drl_sphere *sphere) {
    for (int i = 0; i < DRL_FRUSTUM_PLANES; i++) {
        const vec4s *plane = &frustum->planes[i];
        const float distance = plane->x * sphere->center.x + plane->y * sphere->center.y +
                               plane->z * sphere->center.z + plane->w;
        /* Negated, so that NaN is outside. */
        if (!(distance >= -sphere->radius)) {
            return false;
        }
    }
    return true;
}

drl_sphere drl_sphere_around(drl_box box);

/* Holds all of the placed sphere, under any scale or shear. DRL_NOWHERE if it is not finite. */
drl_sphere drl_sphere_place(drl_sphere sphere, const drl_affine *placement);

#endif
