/* Measures what a simpler level loses besides its shape at rest, which meshoptimizer measures: its
 * morph targets, skinning, UVs, colours and normals. */
#ifndef DRL_ASSETS_MESH_LEVEL_ERROR_H
#define DRL_ASSETS_MESH_LEVEL_ERROR_H

#include <drawlane/mesh.h>

/* `part` is indexed, and `corners` lists the level's triangles by the same vertices. Each vertex is
 * compared with the nearest point of the level. `*error` is the worst, as a length in the part's
 * units. */
drl_result drl_level_error(const drl_mesh_part *part, const uint32_t *corners,
                           uint32_t corner_count, float *error);

#endif
