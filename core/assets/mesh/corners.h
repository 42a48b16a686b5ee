/* Reads a mesh part in drawing order. A corner is one entry of the part's indices or, if it has
 * none, one vertex. */
#ifndef DRL_ASSETS_MESH_CORNERS_H
#define DRL_ASSETS_MESH_CORNERS_H

#include <drawlane/mesh.h>

static inline uint32_t drl_corner_count(const drl_mesh_part *part) {
    return part->index_count ? part->index_count : part->vertex_count;
}

static inline uint32_t drl_corner_vertex(const drl_mesh_part *part, uint32_t corner) {
    return part->index_count ? part->indices[corner] : corner;
}

#endif
