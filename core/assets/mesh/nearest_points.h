/* Finds, for each vertex of a part, the nearest point on a simpler level of that part. */
#ifndef DRL_ASSETS_MESH_NEAREST_POINTS_H
#define DRL_ASSETS_MESH_NEAREST_POINTS_H

#include <drawlane/mesh.h>

typedef struct drl_surface_point {
    const uint32_t *triangle; /* its three corners; NULL if the level lacks the vertex's island */
    float shares[3];          /* barycentric coordinates */
} drl_surface_point;

/* `part` is indexed, and `corners` lists the level's triangles by the same vertices. Returns a
 * point for each vertex, to be freed with drl_free, or NULL. The search follows edges, so it never
 * jumps a seam, nor to another sheet that lies close by. */
drl_surface_point *drl_nearest_points(const drl_mesh_part *part, const uint32_t *corners,
                                      uint32_t corner_count);

#endif
