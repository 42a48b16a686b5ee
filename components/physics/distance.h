/* Distances, overlaps and casts between two convex shapes. */
#ifndef DRL_PHYSICS_DISTANCE_H
#define DRL_PHYSICS_DISTANCE_H

#include "components/physics/convex.h"

/* A cast stops between half of this and this far from the surface that it hits. */
#define DRL_CAST_TOLERANCE 1e-6

drl_separation drl_separation_find(const drl_convex *first, const drl_convex *second);

bool drl_convexes_overlap(const drl_convex *first, const drl_convex *second);

/* Finds the axis along which two shapes would touch, if the gap along it is at most `margin`. This
 * is fast for shapes that overlap by a fraction of the margin, as resting ones do. */
bool drl_contact_axis_find(const drl_convex *first, const drl_convex *second, double margin,
                           drl_separation *found);

/* Looks only at the faces that are nearest to the normal in `found`, which the last step found.
 * Returns whether the shapes still rest on one of them, with a gap from `least_gap` to `margin`. */
bool drl_contact_axis_keep(const drl_convex *first, const drl_convex *second, double least_gap,
                           double margin, drl_separation *found);

typedef struct drl_impact {
    double fraction;           /* of the motion */
    drl_separation separation; /* there; its gap is negative if the shapes overlap from the start */
} drl_impact;

/* Returns whether `moving` hits `other` within `limit` times `motion`. Shapes that overlap from the
 * start hit at once if the motion leads deeper, and otherwise never. A point within a box never
 * hits it. */
bool drl_convex_cast(const drl_convex *moving, drl_dvec motion, const drl_convex *other,
                     double limit, drl_impact *impact);

#endif
