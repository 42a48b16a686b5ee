/* The interleaved, packed vertex format of the geometry pool. A set of streams is a mask with a bit
 * for each drl_stream. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_PACKED_VERTICES_H
#define DRL_PATHWAYS_PACKET_MERGING_PACKED_VERTICES_H

#include <drawlane/packet.h>

/* The part's streams, less the joints and weights, which a static mesh does not use. */
uint32_t drl_packed_streams(const drl_mesh_part *part);

/* The offset of a stream within a vertex. For DRL_STREAM_COUNT, it is the size of a vertex. */
uint32_t drl_packed_offset(uint32_t streams, drl_stream stream);

drl_vertex_format drl_packed_format(drl_stream stream);

void drl_pack_vertices(const drl_mesh_part *part, drl_range vertices, unsigned char *packed);

/* A part that has no indices gets them in order. */
void drl_pack_indices(const drl_mesh_part *part, drl_range indices, unsigned char *packed);

#endif
