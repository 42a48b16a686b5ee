#include "core/viewport/devices/mesh_copy.h"

#include "core/base/try.h"

static size_t stride_of(drl_stream stream) {
    return drl_stream_format_of(stream)->width * sizeof(float);
}

static size_t append(size_t *end, bool is_present, size_t size) {
    if (!is_present) {
        return DRL_ABSENT;
    }
    const size_t offset = *end;
    *end += (size + 15) / 16 * 16;
    return offset;
}

static size_t lay_out(drl_mesh_copy *copy, const drl_mesh_data *data) {
    size_t end = 0;
    for (uint32_t i = 0; i < data->part_count; i++) {
        const drl_mesh_part *part = &data->parts[i];
        drl_part_layout *layout = &copy->parts.items[i];
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
            layout->streams[stream] = append(&end, drl_mesh_stream(part, stream) != NULL,
                                             part->vertex_count * stride_of(stream));
        }
        layout->indices = append(&end, part->index_count > 0, part->index_count * sizeof(uint32_t));
    }
    return end;
}

typedef struct upload {
    drl_mesh_copy *copy;
    drl_device *device;
    const drl_mesh_writer *writer;
} upload;

static drl_result write_range(const upload *job, size_t offset, const void *elements, size_t stride,
                              drl_range range) {
    if (offset == DRL_ABSENT || range.count == 0) {
        return DRL_OK;
    }
    const size_t skipped = range.first * stride;
    job->device->counters.asset_bytes_uploaded += range.count * stride;
    return job->writer->write(job->device, job->copy, offset + skipped,
                              (const unsigned char *)elements + skipped, range.count * stride);
}

drl_result drl_mesh_copy_update(drl_mesh_copy *copy, drl_device *device, const drl_assets *assets,
                                drl_mesh mesh, const drl_mesh_writer *writer) {
    const drl_mesh_data *data = drl_mesh_get(assets, mesh);
    uint32_t revision = copy->mesh.generation == mesh.generation ? copy->revision : 0;
    if (revision == data->revision) {
        return DRL_OK;
    }
    /* If this fails part of the way, the next try starts over. */
    copy->mesh = mesh;
    copy->revision = 0;
    if (!DRL_ARRAY_EXTEND(&copy->parts, data->part_count)) {
        return DRL_ERROR_MEMORY;
    }
    const size_t size = lay_out(copy, data);
    if (size > copy->capacity) {
        /* A mesh that has grown once is likely to grow again. */
        const size_t capacity = revision ? size + size / 2 : size;
        DRL_TRY(writer->replace_buffer(device, copy, capacity));
        copy->capacity = capacity;
        revision = 0;
    }
    const upload job = {copy, device, writer};
    for (uint32_t i = 0; i < data->part_count; i++) {
        const drl_mesh_part *part = &data->parts[i];
        const drl_part_layout *layout = &copy->parts.items[i];
        const drl_mesh_change change = drl_mesh_changes(assets, mesh, i, revision);
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
            DRL_TRY(write_range(&job, layout->streams[stream], drl_mesh_stream(part, stream),
                                stride_of(stream), change.vertices));
        }
        DRL_TRY(
            write_range(&job, layout->indices, part->indices, sizeof(uint32_t), change.indices));
    }
    copy->revision = data->revision;
    return DRL_OK;
}
