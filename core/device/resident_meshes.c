#include "core/device/resident_meshes.h"

#include "core/assets/store/change_log.h"
#include "core/base/try.h"

static size_t stride_of(drl_stream stream) {
    return drl_stream_format_of(stream)->width * sizeof(float);
}

static size_t append(size_t *end, bool is_present, size_t size) {
    if (!is_present || size == 0) {
        return DRL_ABSENT;
    }
    const size_t offset = *end;
    *end += (size + 15) / 16 * 16;
    return offset;
}

/* Computes the offsets of each part's streams and indices, and returns the mesh's size in bytes. */
static size_t lay_out(drl_resident_mesh *copy, const drl_mesh_data *data) {
    size_t end = 0;
    for (uint32_t i = 0; i < data->part_count; i++) {
        const drl_mesh_part *part = &data->parts[i];
        drl_part_layout *layout = &copy->parts.items[i];
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
            layout->streams[stream] = append(&end, drl_mesh_stream(part, stream) != NULL,
                                             part->vertex_count * stride_of(stream));
        }
        layout->indices = append(&end, true, part->index_count * sizeof(uint32_t));
    }
    return end;
}

/* Uploads a range of `elements`. `array` is the position of element 0 in the device's buffer. */
static drl_result write_range(drl_objects *objects, drl_gpu_slice array, const void *elements,
                              size_t stride, drl_range range) {
    if (array.offset == DRL_ABSENT || range.count == 0) {
        return DRL_OK;
    }
    const size_t skipped = range.first * stride;
    array.offset += skipped;
    objects->device->counters.asset_bytes_uploaded += range.count * stride;
    return objects->api.buffer_write(objects->device, array, (const uint8_t *)elements + skipped,
                                     range.count * stride);
}

static drl_result upload(const drl_resident_meshes *meshes, const drl_resident_mesh *copy,
                         const drl_mesh_data *data, uint32_t revision) {
    for (uint32_t i = 0; i < data->part_count; i++) {
        const drl_mesh_part *part = &data->parts[i];
        const drl_part_layout *layout = &copy->parts.items[i];
        const drl_mesh_change change = drl_mesh_changes(meshes->assets, copy->mesh, i, revision);
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
            DRL_TRY(write_range(meshes->objects,
                                (drl_gpu_slice){copy->buffer, layout->streams[stream]},
                                drl_mesh_stream(part, stream), stride_of(stream), change.vertices));
        }
        DRL_TRY(write_range(meshes->objects, (drl_gpu_slice){copy->buffer, layout->indices},
                            part->indices, sizeof(uint32_t), change.indices));
    }
    return DRL_OK;
}

static drl_result update(const drl_resident_meshes *meshes, drl_resident_mesh *copy, drl_mesh mesh,
                         const drl_mesh_data *data) {
    uint32_t revision = copy->mesh.generation == mesh.generation ? copy->revision : 0;
    /* Revision 0 makes the next attempt upload everything, in case this one fails part of the
     * way. */
    copy->mesh = mesh;
    copy->revision = 0;
    if (!DRL_ARRAY_EXTEND(&copy->parts, data->part_count)) {
        return DRL_ERROR_MEMORY;
    }
    const size_t size = lay_out(copy, data);
    if (size > (copy->buffer ? copy->buffer->size : 0)) {
        /* A mesh that has grown once is likely to grow again. */
        const size_t capacity = revision ? size + size / 2 : size;
        drl_gpu_buffer *buffer =
            drl_buffer_object_create(meshes->objects, DRL_BUFFER_MESH, capacity);
        if (!buffer) {
            return drl_error_code();
        }
        drl_buffer_object_retire(meshes->objects, copy->buffer);
        copy->buffer = buffer;
        revision = 0;
    }
    DRL_TRY(upload(meshes, copy, data, revision));
    copy->revision = data->revision;
    return DRL_OK;
}

const drl_resident_mesh *drl_resident_mesh_get(drl_resident_meshes *meshes, drl_mesh mesh) {
    if (!DRL_ARRAY_EXTEND(&meshes->copies, mesh.index + 1)) {
        return NULL;
    }
    const drl_mesh_data *data = drl_mesh_get(meshes->assets, mesh);
    drl_resident_mesh *copy = &meshes->copies.items[mesh.index];
    const bool is_current =
        copy->mesh.generation == mesh.generation && copy->revision == data->revision;
    return is_current || update(meshes, copy, mesh, data) == DRL_OK ? copy : NULL;
}

static void drop(const drl_resident_meshes *meshes, drl_resident_mesh *copy) {
    drl_buffer_object_retire(meshes->objects, copy->buffer);
    DRL_ARRAY_FREE(&copy->parts);
    *copy = (drl_resident_mesh){0};
}

void drl_resident_meshes_sweep(drl_resident_meshes *meshes, uint64_t revision) {
    drl_changed_assets changed = drl_assets_changed_since(meshes->assets, DRL_ASSET_MESH, revision);
    while (drl_changed_assets_next(&changed)) {
        if (changed.index < meshes->copies.count &&
            !drl_mesh_get(meshes->assets, meshes->copies.items[changed.index].mesh)) {
            drop(meshes, &meshes->copies.items[changed.index]);
        }
    }
}

void drl_resident_meshes_free(drl_resident_meshes *meshes) {
    for (uint32_t i = 0; i < meshes->copies.count; i++) {
        drop(meshes, &meshes->copies.items[i]);
    }
    DRL_ARRAY_FREE(&meshes->copies);
}
