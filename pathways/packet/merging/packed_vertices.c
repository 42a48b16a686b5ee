#include "pathways/packet/merging/packed_vertices.h"

#include "core/assets/mesh/corners.h"
#include "core/math/half.h"

/* UVs stay floats, since 16 bits cannot address the texels of a large or repeating texture. */
static const struct {
    drl_vertex_format format;
    uint32_t size;
} formats[DRL_STREAM_COUNT] = {
    [DRL_STREAM_POSITION] = {DRL_VERTEX_FLOAT3, 12},
    [DRL_STREAM_NORMAL] = {DRL_VERTEX_SNORM16X4, 8},
    [DRL_STREAM_UV] = {DRL_VERTEX_FLOAT2, 8},
    [DRL_STREAM_COLOR] = {DRL_VERTEX_HALF4, 8},
    [DRL_STREAM_SECOND_UV] = {DRL_VERTEX_FLOAT2, 8},
    [DRL_STREAM_TANGENT] = {DRL_VERTEX_SNORM16X4, 8},
};

uint32_t drl_packed_streams(const drl_mesh_part *part) {
    uint32_t streams = 0;
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        streams |= formats[stream].size && drl_mesh_stream(part, stream) ? 1u << stream : 0;
    }
    return streams;
}

uint32_t drl_packed_offset(uint32_t streams, drl_stream stream) {
    uint32_t offset = 0;
    for (drl_stream earlier = 0; earlier < stream; earlier++) {
        offset += streams >> earlier & 1 ? formats[earlier].size : 0;
    }
    return offset;
}

drl_vertex_format drl_packed_format(drl_stream stream) {
    return formats[stream].format;
}

/* Shaders use only the direction of a normal or a tangent, and the sign of a tangent's fourth
 * number. */
static void pack_direction(const float *values, size_t width, unsigned char *packed) {
    const double length =
        sqrt((double)values[0] * (double)values[0] + (double)values[1] * (double)values[1] +
             (double)values[2] * (double)values[2]);
    int16_t fractions[4] = {0, 0, 0, width > 3 && values[3] < 0 ? -INT16_MAX : INT16_MAX};
    for (int i = 0; i < 3 && length > 0 && isfinite(length); i++) {
        fractions[i] = (int16_t)lrint((double)values[i] / length * INT16_MAX);
    }
    memcpy(packed, fractions, sizeof(fractions));
}

static void pack_halves(const float *values, unsigned char *packed) {
    uint16_t halves[4];
    for (int i = 0; i < 4; i++) {
        halves[i] = drl_half_of_float(values[i]);
    }
    memcpy(packed, halves, sizeof(halves));
}

void drl_pack_vertices(const drl_mesh_part *part, drl_range vertices, unsigned char *packed) {
    const uint32_t streams = drl_packed_streams(part);
    const size_t stride = drl_packed_offset(streams, DRL_STREAM_COUNT);
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        if (!(streams >> stream & 1)) {
            continue;
        }
        const size_t width = drl_stream_format_of(stream)->width;
        const float *from = drl_mesh_stream(part, stream) + vertices.first * width;
        unsigned char *to = packed + drl_packed_offset(streams, stream);
        for (size_t i = 0; i < vertices.count; i++) {
            if (formats[stream].format == DRL_VERTEX_SNORM16X4) {
                pack_direction(from + i * width, width, to + i * stride);
            } else if (formats[stream].format == DRL_VERTEX_HALF4) {
                pack_halves(from + i * width, to + i * stride);
            } else {
                memcpy(to + i * stride, from + i * width, formats[stream].size);
            }
        }
    }
}

void drl_pack_indices(const drl_mesh_part *part, drl_range indices, unsigned char *packed) {
    for (uint32_t i = 0; i < indices.count; i++) {
        const uint16_t index = (uint16_t)drl_corner_vertex(part, indices.first + i);
        memcpy(packed + i * sizeof(index), &index, sizeof(index));
    }
}
