/* The device's copies of what posing shaders read of a mesh, apart from its vertex streams.
 *
 * A mesh's buffer has the morph targets of each part in turn. Each target has two texels for each
 * vertex: the offsets of its position and of its normal. Any offsets of tangents follow those of
 * all targets. For compute shaders, the vertices of each part come last. */
#ifndef DRL_PATHWAYS_PACKET_SKINNING_SKIN_BUFFERS_H
#define DRL_PATHWAYS_PACKET_SKINNING_SKIN_BUFFERS_H

#include "core/base/array.h"

#include <drawlane/drawing.h>

enum {
    DRL_REST_VERTEX_TEXELS = 5 /* its position, normal, tangent, joints and weights */
};

typedef struct drl_skin_buffer {
    drl_mesh mesh;
    uint32_t revision;
    bool has_vertices;
    drl_growing_buffer buffer;
} drl_skin_buffer;

typedef DRL_ARRAY(drl_skin_buffer) drl_skin_buffers; /* by asset slot */

/* The first texels of a part's morph targets, and of its vertices. With `part` at the number of
 * parts, the second is the size of the whole. */
size_t drl_skin_morph_start(const drl_mesh_data *mesh, uint32_t part);
size_t drl_skin_vertex_start(const drl_mesh_data *mesh, uint32_t part);

/* Uploads the mesh if its copy is out of date, or lacks the vertices that it now needs. */
drl_result drl_skin_buffers_update(const drl_pathway_context *context, drl_skin_buffers *buffers,
                                   drl_mesh handle, bool needs_vertices);

/* Drops the copies of meshes that have been freed. */
void drl_skin_buffers_trim(const drl_pathway_context *context, drl_skin_buffers *buffers);
void drl_skin_buffers_free(drl_device *device, drl_skin_buffers *buffers);

#endif
