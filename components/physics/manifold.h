/* Contact manifolds: the few points that stand for the area where two convex shapes touch. */
#ifndef DRL_PHYSICS_MANIFOLD_H
#define DRL_PHYSICS_MANIFOLD_H

#include "components/physics/convex.h"

enum {
    DRL_MAX_CLIPPED_POINTS = 2 * DRL_MAX_FACE_CORNERS,
};

typedef struct drl_manifold_point {
    drl_dvec position; /* midway between the surfaces */
    double gap;
} drl_manifold_point;

/* Clips the two faces that meet along `normal` to each other. Stores the corners whose gap is at
 * most `margin`, and returns their number, which is 0 if the faces miss each other or are curved.
 */
uint32_t drl_manifold_clip(const drl_convex *first, const drl_convex *second, drl_dvec normal,
                           double margin, drl_manifold_point points[DRL_MAX_CLIPPED_POINTS]);

/* Moves the deepest point, and up to three that span the greatest area with it, to the front.
 * Returns their number. Points within `spacing` of each other count as one. */
uint32_t drl_manifold_reduce(drl_manifold_point *points, uint32_t count, drl_dvec normal,
                             double spacing);

#endif
