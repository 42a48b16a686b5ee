/* Mesh parts in shared buffers, so that one multi-draw can cover many meshes.
 *
 * A page is one buffer for parts that have the same streams. Vertices are interleaved and packed:
 * normals and tangents are 16-bit fractions, and colours are half floats. Each part takes a range
 * of whole vertices, which holds its vertices and then its 16-bit indices. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_GEOMETRY_POOL_H
#define DRL_PATHWAYS_PACKET_MERGING_GEOMETRY_POOL_H

#include "core/base/range_allocator.h"

#include <drawlane/drawing.h>

typedef struct drl_geometry_page {
    drl_buffer buffer; /* none for an unused entry */
    uint32_t streams;  /* a bit for each drl_stream */
    uint32_t capacity; /* in vertices */
    drl_range_allocator ranges;
} drl_geometry_page;

typedef struct drl_pooled_part {
    uint32_t page;        /* plus 1; 0 if the part is not in the pool */
    uint32_t base_vertex; /* also the start of its range */
    uint32_t vertex_count;
    uint32_t first_index;
    uint32_t index_count;
    uint32_t revision; /* of the mesh, when the part was last written */
    bool is_stale;     /* the mesh has changed since then */
} drl_pooled_part;

typedef struct drl_pooled_mesh {
    drl_mesh mesh;
    DRL_ARRAY(drl_pooled_part) parts;
} drl_pooled_mesh;

/* Zeroed, it is empty. */
typedef struct drl_geometry_pool {
    DRL_ARRAY(drl_geometry_page) pages;
    DRL_ARRAY(drl_pooled_mesh) meshes; /* by asset slot */
    DRL_ARRAY(unsigned char) packed;   /* on its way to the device */
    uint64_t assets_revision;
} drl_geometry_pool;

/* Takes in the meshes that have been changed or freed. Call it first in each `prepare`. */
void drl_geometry_pool_apply_asset_changes(const drl_pathway_context *context,
                                           drl_geometry_pool *pool);

/* Uploads the batch's part. `*part` is NULL for lines, points and parts too large for the pool. */
drl_result drl_geometry_pool_upload(const drl_pathway_context *context, drl_geometry_pool *pool,
                                    const drl_batch *batch, const drl_pooled_part **part);

/* Returns the batch's part if it is in the pool and up to date, and otherwise NULL. */
static inline const drl_pooled_part *drl_geometry_pool_find(const drl_geometry_pool *pool,
                                                            const drl_batch *batch) {
    const uint32_t index = batch->look.mesh.index;
    if (index >= pool->meshes.count || batch->part >= pool->meshes.items[index].parts.count) {
        return NULL;
    }
    const drl_pooled_part *part = &pool->meshes.items[index].parts.items[batch->part];
    return part->page && !part->is_stale ? part : NULL;
}

/* Each mesh's parts are an allocation of their own, so finding them would miss the cache. */
static inline void drl_geometry_pool_prefetch(const drl_geometry_pool *pool,
                                              const drl_batch *batch) {
    if (batch->look.mesh.index < pool->meshes.count) {
        __builtin_prefetch(pool->meshes.items[batch->look.mesh.index].parts.items);
    }
}

/* Makes the packet draw from a page, with indirect commands. `page` is as in drl_pooled_part. */
void drl_geometry_pool_bind(const drl_geometry_pool *pool, uint32_t page, drl_packet *packet);

void drl_geometry_pool_free(drl_device *device, drl_geometry_pool *pool);

#endif
