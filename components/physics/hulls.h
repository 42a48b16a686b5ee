/* Convex hulls of meshes, with their mass properties. */
#ifndef DRL_PHYSICS_HULLS_H
#define DRL_PHYSICS_HULLS_H

#include "components/physics/engine.h"

#include <drawlane/math.h>

/* A mesh's convex hull, moved to its centroid and scaled to reach from -1 to 1. */
typedef struct drl_unit_hull {
    drl_hull *hull; /* NULL for a flat mesh */
    drl_dvec centroid;
    drl_dvec half_size;
    /* These three describe the hull as scaled. */
    double volume;
    double inner_radius;
    drl_dvec covariance[3];
} drl_unit_hull;

/* `bounds` are those of the points. Returns false if memory runs out. */
bool drl_unit_hull_build(drl_unit_hull *solid, const vec3s *points, uint32_t count,
                         const drl_dbox *bounds);

#endif
