#include "pathways/packet/skinning/skin_buffers.h"

#include "pathways/packet/pathway_state.h"

static size_t offset_count(const drl_mesh_part *part) {
    return (size_t)part->morph_count * part->vertex_count;
}

size_t drl_skin_morph_start(const drl_mesh_data *mesh, uint32_t part) {
    size_t start = 0;
    for (uint32_t i = 0; i < part; i++) {
        start += (mesh->parts[i].morph_tangents ? 3 : 2) * offset_count(&mesh->parts[i]);
    }
    return start;
}

size_t drl_skin_vertex_start(const drl_mesh_data *mesh, uint32_t part) {
    size_t start = drl_skin_morph_start(mesh, mesh->part_count);
    for (uint32_t i = 0; i < part; i++) {
        start += (size_t)mesh->parts[i].vertex_count * DRL_REST_VERTEX_TEXELS;
    }
    return start;
}

static void write_morphs(const drl_mesh_part *part, drl_texel *next) {
    for (size_t i = 0; i < offset_count(part); i++, next += 2) {
        memcpy(&next[0], &part->morph_positions[i], sizeof(vec3s));
        if (part->morph_normals) {
            memcpy(&next[1], &part->morph_normals[i], sizeof(vec3s));
        }
    }
    for (size_t i = 0; part->morph_tangents && i < offset_count(part); i++, next++) {
        memcpy(next, &part->morph_tangents[i], sizeof(vec3s));
    }
}

static void write_vertices(const drl_mesh_part *part, drl_texel *texels) {
    static const drl_stream streams[DRL_REST_VERTEX_TEXELS] = {
        DRL_STREAM_POSITION, DRL_STREAM_NORMAL, DRL_STREAM_TANGENT, DRL_STREAM_JOINTS,
        DRL_STREAM_WEIGHTS};
    for (uint32_t i = 0; i < DRL_REST_VERTEX_TEXELS; i++) {
        const drl_stream_format *format = drl_stream_format_of(streams[i]);
        const float *values = drl_mesh_stream(part, streams[i]);
        for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
            memcpy(&texels[vertex * DRL_REST_VERTEX_TEXELS + i],
                   values ? values + vertex * format->width : format->absent,
                   format->width * sizeof(float));
        }
    }
}

static drl_result upload(drl_device *device, const drl_mesh_data *mesh, bool has_vertices,
                         drl_growing_buffer *buffer) {
    const size_t count = drl_skin_vertex_start(mesh, has_vertices ? mesh->part_count : 0);
    DRL_TRY(drl_buffer_reserve(device, buffer, count * sizeof(drl_texel)));
    drl_texel *texels = drl_allocate(count, sizeof(*texels));
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        write_morphs(&mesh->parts[i], texels + drl_skin_morph_start(mesh, i));
        if (has_vertices) {
            write_vertices(&mesh->parts[i], texels + drl_skin_vertex_start(mesh, i));
        }
    }
    const drl_result result = device->packets->buffer_write(device, (drl_slice){buffer->buffer, 0},
                                                            texels, count * sizeof(*texels));
    device->counters.asset_bytes_uploaded += count * sizeof(*texels);
    drl_free(texels);
    return result;
}

drl_result drl_skin_buffers_update(const drl_pathway_context *context, drl_skin_buffers *buffers,
                                   drl_mesh handle, bool needs_vertices) {
    if (!DRL_ARRAY_EXTEND(buffers, handle.index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    const drl_mesh_data *mesh = drl_mesh_get(context->assets, handle);
    drl_skin_buffer *copy = &buffers->items[handle.index];
    if (copy->mesh.generation != handle.generation || copy->revision != mesh->revision ||
        (needs_vertices && !copy->has_vertices)) {
        copy->revision = 0;
        DRL_TRY(upload(context->device, mesh, needs_vertices, &copy->buffer));
        copy->mesh = handle;
        copy->revision = mesh->revision;
        copy->has_vertices = needs_vertices;
    }
    return DRL_OK;
}

void drl_skin_buffers_trim(const drl_pathway_context *context, drl_skin_buffers *buffers) {
    for (uint32_t i = 0; i < buffers->count; i++) {
        if (!drl_mesh_get(context->assets, buffers->items[i].mesh)) {
            drl_buffer_drop(context->device, &buffers->items[i].buffer);
        }
    }
}

void drl_skin_buffers_free(drl_device *device, drl_skin_buffers *buffers) {
    for (uint32_t i = 0; i < buffers->count; i++) {
        drl_buffer_drop(device, &buffers->items[i].buffer);
    }
    DRL_ARRAY_FREE(buffers);
}
