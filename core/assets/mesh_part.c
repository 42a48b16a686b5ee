#include "core/assets/mesh_part.h"

#include "core/assets/box.h"

#include <float.h>
#include <string.h>

static const drl_stream_format formats[DRL_STREAM_COUNT] = {
    [DRL_STREAM_POSITION] = {"position", 3, {0, 0, 0, 1}},
    [DRL_STREAM_NORMAL] = {"normal", 3, {0, 0, 0, 0}},
    [DRL_STREAM_UV] = {"uv", 2, {0, 0, 0, 0}},
    [DRL_STREAM_COLOR] = {"color", 4, {1, 1, 1, 1}},
};

const drl_stream_format *drl_stream_format_of(drl_stream stream) {
    return (unsigned)stream < DRL_STREAM_COUNT ? &formats[stream] : NULL;
}

const float *drl_mesh_stream(const drl_mesh_part *part, drl_stream stream) {
    switch (stream) {
    case DRL_STREAM_POSITION:
        return (const float *)part->positions;
    case DRL_STREAM_NORMAL:
        return (const float *)part->normals;
    case DRL_STREAM_UV:
        return (const float *)part->uvs;
    case DRL_STREAM_COLOR:
        return (const float *)part->colors;
    case DRL_STREAM_COUNT:
        break;
    }
    return NULL;
}

void drl_part_set_stream(drl_mesh_part *part, drl_stream stream, const float *values) {
    switch (stream) {
    case DRL_STREAM_POSITION:
        part->positions = (const vec3s *)values;
        break;
    case DRL_STREAM_NORMAL:
        part->normals = (const vec3s *)values;
        break;
    case DRL_STREAM_UV:
        part->uvs = (const vec2s *)values;
        break;
    case DRL_STREAM_COLOR:
        part->colors = (const drl_color *)values;
        break;
    case DRL_STREAM_COUNT:
        break;
    }
}

/* This loop and the next have no early exit, so that the compiler can vectorise them. */
static bool all_finite(const float *values, size_t count) {
    int finite = 1;
    for (size_t i = 0; i < count; i++) {
        finite &= fabsf(values[i]) <= FLT_MAX;
    }
    return finite;
}

static uint32_t largest_of(const uint32_t *values, uint32_t count) {
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        largest = values[i] > largest ? values[i] : largest;
    }
    return largest;
}

drl_result drl_part_check_values(const drl_mesh_part *part, uint32_t vertex_limit) {
    const float *positions = drl_mesh_stream(part, DRL_STREAM_POSITION);
    if (positions && !all_finite(positions, (size_t)part->vertex_count * 3)) {
        uint32_t vertex = 0;
        while (all_finite(part->positions[vertex].raw, 3)) {
            vertex++;
        }
        return drl_fail(DRL_ERROR_ARGUMENT, "position %u is not finite", vertex);
    }
    if (part->index_count == 0) {
        return DRL_OK;
    }
    if (!part->indices) {
        return drl_fail(DRL_ERROR_ARGUMENT, "index_count is %u, but there are no indices",
                        part->index_count);
    }
    const uint32_t largest = largest_of(part->indices, part->index_count);
    if (largest >= vertex_limit) {
        return drl_fail(DRL_ERROR_ARGUMENT, "an index of %u is past the %u vertices", largest,
                        vertex_limit);
    }
    return DRL_OK;
}

static size_t stream_size(const drl_mesh_part *part, drl_stream stream) {
    const size_t element_size = formats[stream].width * sizeof(float);
    return drl_mesh_stream(part, stream) ? part->vertex_count * element_size : 0;
}

size_t drl_part_size(const drl_mesh_part *part) {
    size_t size = part->index_count * sizeof(uint32_t);
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        size += stream_size(part, stream);
    }
    return size;
}

bool drl_part_points_into(const drl_mesh_part *part, const unsigned char *block, size_t size) {
    bool inside = (uintptr_t)part->indices - (uintptr_t)block < size;
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        inside |= (uintptr_t)drl_mesh_stream(part, stream) - (uintptr_t)block < size;
    }
    return inside;
}

drl_mesh_part drl_part_copy(const drl_mesh_part *part, unsigned char *room) {
    drl_mesh_part copy = *part;
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const float *values = drl_mesh_stream(part, stream);
        if (values) {
            const size_t size = stream_size(part, stream);
            drl_part_set_stream(&copy, stream, memcpy(room, values, size));
            room += size;
        }
    }
    const size_t size = part->index_count * sizeof(uint32_t);
    copy.indices = size ? memcpy(room, part->indices, size) : NULL;
    return copy;
}

drl_box drl_part_bounds(const drl_mesh_part *part, drl_box bounds) {
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        drl_box_add_point(&bounds, part->positions[i]);
    }
    return bounds;
}
