#include "pathways/packet/merging/geometry_pool.h"

#include "core/assets/mesh/corners.h"
#include "core/assets/store/change_log.h"
#include "core/base/try.h"
#include "pathways/packet/merging/packed_vertices.h"

enum {
    /* A part that is larger than this takes the GPU so long that a draw call of its own is free. */
    MOST_VERTICES = UINT16_MAX,
    MOST_INDICES = 1 << 20,
    /* In bytes. Each new page is as large as the earlier ones together, within these limits. */
    SMALLEST_PAGE = 1 << 20,
    LARGEST_PAGE = 64 << 20,
};

static uint32_t stride_of(uint32_t streams) {
    return drl_packed_offset(streams, DRL_STREAM_COUNT);
}

/* The length of a part's range, in vertices. */
static uint32_t range_size(uint32_t vertex_count, uint32_t index_count, uint32_t stride) {
    return vertex_count + (index_count * (uint32_t)sizeof(uint16_t) + stride - 1) / stride;
}

static void drop_page(drl_device *device, drl_geometry_page *page) {
    device->packets->buffer_release(device, page->buffer);
    drl_ranges_free(&page->ranges);
    *page = (drl_geometry_page){0};
}

static void remove_part(drl_device *device, drl_geometry_pool *pool, drl_pooled_part *part) {
    if (!part->page) {
        return;
    }
    drl_geometry_page *page = &pool->pages.items[part->page - 1];
    const uint32_t size =
        range_size(part->vertex_count, part->index_count, stride_of(page->streams));
    drl_ranges_give(&page->ranges, (drl_block_range){part->base_vertex, size});
    if (page->ranges.taken_count == 0) {
        drop_page(device, page);
    }
    *part = (drl_pooled_part){0};
}

void drl_geometry_pool_apply_asset_changes(const drl_pathway_context *context,
                                           drl_geometry_pool *pool) {
    drl_changed_assets changed =
        drl_assets_changed_since(context->assets, DRL_ASSET_MESH, pool->assets_revision);
    while (drl_changed_assets_next(&changed)) {
        if (changed.index >= pool->meshes.count) {
            continue;
        }
        drl_pooled_mesh *pooled = &pool->meshes.items[changed.index];
        const drl_mesh_data *mesh = drl_mesh_get(context->assets, pooled->mesh);
        for (uint32_t i = 0; i < pooled->parts.count; i++) {
            if (mesh && i < mesh->part_count) {
                pooled->parts.items[i].is_stale = true;
            } else {
                remove_part(context->device, pool, &pooled->parts.items[i]);
            }
        }
    }
    pool->assets_revision = drl_assets_revision(context->assets);
}

/* `least` and `so_far` are in vertices. */
static drl_result start_page(drl_device *device, uint32_t streams, uint32_t least, size_t so_far,
                             drl_geometry_page *page) {
    const size_t stride = stride_of(streams);
    size_t size = so_far * stride > SMALLEST_PAGE ? so_far * stride : SMALLEST_PAGE;
    size = size < LARGEST_PAGE ? size : LARGEST_PAGE;
    size = size < device->max_buffer_size ? size : device->max_buffer_size;
    size = drl_align_up(size > least * stride ? size : least * stride, 16);
    *page = (drl_geometry_page){.streams = streams, .capacity = (uint32_t)(size / stride)};
    if (drl_ranges_init(&page->ranges, page->capacity) != DRL_OK ||
        !DRL_ARRAY_RESERVE(&page->ranges.gaps, 2) ||
        device->packets->buffer_create(device, size, &page->buffer) != DRL_OK) {
        drop_page(device, page);
        return drl_error_code();
    }
    return DRL_OK;
}

/* Sets the part's `page` and `base_vertex`. */
static drl_result allocate(drl_device *device, drl_geometry_pool *pool, uint32_t streams,
                           uint32_t size, drl_pooled_part *part) {
    drl_block_range taken = {0};
    uint32_t unused = pool->pages.count;
    size_t so_far = 0;
    uint32_t index = 0;
    for (; index < pool->pages.count; index++) {
        drl_geometry_page *page = &pool->pages.items[index];
        unused = page->buffer.generation ? unused : index;
        if (page->streams == streams) {
            so_far += page->capacity;
            DRL_TRY(drl_ranges_take(&page->ranges, size, 1, &taken));
        }
        if (taken.size > 0) {
            break;
        }
    }
    if (taken.size == 0) {
        index = unused;
        if (!DRL_ARRAY_EXTEND(&pool->pages, index + 1)) {
            return DRL_ERROR_MEMORY;
        }
        DRL_TRY(start_page(device, streams, size, so_far, &pool->pages.items[index]));
        DRL_TRY(drl_ranges_take(&pool->pages.items[index].ranges, size, 1, &taken));
    }
    part->page = index + 1;
    part->base_vertex = (uint32_t)taken.offset;
    return DRL_OK;
}

static drl_result write_part(drl_device *device, drl_geometry_pool *pool,
                             const drl_pooled_part *part, const drl_mesh_part *geometry,
                             drl_mesh_change change) {
    const drl_geometry_page *page = &pool->pages.items[part->page - 1];
    const size_t stride = stride_of(page->streams);
    const size_t vertex_bytes = change.vertices.count * stride;
    const size_t index_bytes = change.indices.count * sizeof(uint16_t);
    if (!DRL_ARRAY_RESERVE(&pool->packed, vertex_bytes + index_bytes + 1)) {
        return DRL_ERROR_MEMORY;
    }
    unsigned char *vertices = pool->packed.items;
    drl_pack_vertices(geometry, change.vertices, vertices);
    drl_pack_indices(geometry, change.indices, vertices + vertex_bytes);
    device->counters.asset_bytes_uploaded += vertex_bytes + index_bytes;
    const drl_slice first_vertex = {page->buffer,
                                    (part->base_vertex + change.vertices.first) * stride};
    const drl_slice first_index = {page->buffer,
                                   (part->first_index + change.indices.first) * sizeof(uint16_t)};
    if (first_vertex.offset + vertex_bytes == first_index.offset) {
        return device->packets->buffer_write(device, first_vertex, vertices,
                                             vertex_bytes + index_bytes);
    }
    DRL_TRY(device->packets->buffer_write(device, first_vertex, vertices, vertex_bytes));
    return device->packets->buffer_write(device, first_index, vertices + vertex_bytes, index_bytes);
}

static bool can_pool(const drl_device *device, const drl_mesh_part *geometry) {
    const uint32_t corners = drl_corner_count(geometry);
    if (geometry->topology != DRL_TRIANGLES || corners == 0 || corners > MOST_INDICES ||
        geometry->vertex_count > MOST_VERTICES) {
        return false;
    }
    const uint32_t stride = stride_of(drl_packed_streams(geometry));
    return (size_t)range_size(geometry->vertex_count, corners, stride) * stride <=
           device->max_buffer_size;
}

static bool has_same_shape(const drl_geometry_pool *pool, const drl_pooled_part *part,
                           const drl_mesh_part *geometry) {
    return part->page && geometry->topology == DRL_TRIANGLES &&
           pool->pages.items[part->page - 1].streams == drl_packed_streams(geometry) &&
           part->vertex_count == geometry->vertex_count &&
           part->index_count == drl_corner_count(geometry);
}

static drl_result update(const drl_pathway_context *context, drl_geometry_pool *pool,
                         const drl_batch *batch, drl_pooled_part *part) {
    const drl_mesh_part *geometry = batch->geometry;
    drl_mesh_change change = {{0, geometry->vertex_count}, {0, drl_corner_count(geometry)}};
    if (has_same_shape(pool, part, geometry)) {
        const drl_range all_indices = change.indices;
        change = drl_mesh_changes(context->assets, batch->look.mesh, batch->part, part->revision);
        /* The part may have had indices of its own before. */
        change.indices = geometry->index_count ? change.indices : all_indices;
    } else {
        remove_part(context->device, pool, part);
        if (!can_pool(context->device, geometry)) {
            return DRL_OK;
        }
        const uint32_t streams = drl_packed_streams(geometry);
        const uint32_t stride = stride_of(streams);
        DRL_TRY(allocate(context->device, pool, streams,
                         range_size(change.vertices.count, change.indices.count, stride), part));
        part->vertex_count = change.vertices.count;
        part->index_count = change.indices.count;
        part->first_index =
            (part->base_vertex + part->vertex_count) * stride / (uint32_t)sizeof(uint16_t);
    }
    part->is_stale = true;
    DRL_TRY(write_part(context->device, pool, part, geometry, change));
    part->revision = drl_mesh_get(context->assets, batch->look.mesh)->revision;
    part->is_stale = false;
    return DRL_OK;
}

drl_result drl_geometry_pool_upload(const drl_pathway_context *context, drl_geometry_pool *pool,
                                    const drl_batch *batch, const drl_pooled_part **part) {
    const drl_mesh mesh = batch->look.mesh;
    *part = NULL;
    if (!DRL_ARRAY_EXTEND(&pool->meshes, mesh.index + 1) ||
        !DRL_ARRAY_EXTEND(&pool->meshes.items[mesh.index].parts, batch->part + 1)) {
        return DRL_ERROR_MEMORY;
    }
    pool->meshes.items[mesh.index].mesh = mesh;
    DRL_TRY(update(context, pool, batch, &pool->meshes.items[mesh.index].parts.items[batch->part]));
    *part = drl_geometry_pool_find(pool, batch);
    return DRL_OK;
}

void drl_geometry_pool_bind(const drl_geometry_pool *pool, uint32_t page, drl_packet *packet) {
    const drl_geometry_page *found = &pool->pages.items[page - 1];
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        if (found->streams >> stream & 1) {
            packet->streams[stream] =
                (drl_slice){found->buffer, drl_packed_offset(found->streams, stream)};
            packet->layouts[stream] =
                (drl_vertex_layout){drl_packed_format(stream), stride_of(found->streams)};
        }
    }
    packet->mesh = (drl_mesh){0};
    packet->indices = (drl_slice){found->buffer, 0};
    packet->has_short_indices = true;
    packet->vertex_count = found->capacity;
}

void drl_geometry_pool_free(drl_device *device, drl_geometry_pool *pool) {
    for (uint32_t i = 0; i < pool->pages.count; i++) {
        drop_page(device, &pool->pages.items[i]);
    }
    for (uint32_t i = 0; i < pool->meshes.count; i++) {
        DRL_ARRAY_FREE(&pool->meshes.items[i].parts);
    }
    DRL_ARRAY_FREE(&pool->pages);
    DRL_ARRAY_FREE(&pool->meshes);
    DRL_ARRAY_FREE(&pool->packed);
}
