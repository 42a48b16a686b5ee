#include "core/assets/mesh/mesh_part.h"

#include "core/math/box.h"

#include <float.h>
#include <string.h>

static const drl_stream_format formats[DRL_STREAM_COUNT] = {
    [DRL_STREAM_POSITION] = {"position", 3, {0, 0, 0, 1}},
    [DRL_STREAM_NORMAL] = {"normal", 3, {0, 0, 0, 0}},
    [DRL_STREAM_UV] = {"uv", 2, {0, 0, 0, 0}},
    [DRL_STREAM_COLOR] = {"color", 4, {1, 1, 1, 1}},
    [DRL_STREAM_JOINTS] = {"joints", 4, {0, 0, 0, 0}},
    [DRL_STREAM_WEIGHTS] = {"weights", 4, {0, 0, 0, 0}},
    [DRL_STREAM_SECOND_UV] = {"second uv", 2, {0, 0, 0, 0}},
    [DRL_STREAM_TANGENT] = {"tangent", 4, {0, 0, 0, 0}},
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
    case DRL_STREAM_JOINTS:
        return part->joints;
    case DRL_STREAM_WEIGHTS:
        return part->weights;
    case DRL_STREAM_SECOND_UV:
        return (const float *)part->second_uvs;
    case DRL_STREAM_TANGENT:
        return part->tangents;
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
    case DRL_STREAM_JOINTS:
        part->joints = values;
        break;
    case DRL_STREAM_WEIGHTS:
        part->weights = values;
        break;
    case DRL_STREAM_SECOND_UV:
        part->second_uvs = (const vec2s *)values;
        break;
    case DRL_STREAM_TANGENT:
        part->tangents = values;
        break;
    case DRL_STREAM_COUNT:
        break;
    }
}

/* This loop and the next have no early exit, so that the compiler can vectorise them. */
bool drl_all_finite(const float *values, size_t count) {
    int finite = 1;
    for (size_t i = 0; i < count; i++) {
        finite &= fabsf(values[i]) <= FLT_MAX;
    }
    return finite;
}

static bool all_below(const uint32_t *values, uint32_t count, uint32_t limit) {
    int are_below = 1;
    for (uint32_t i = 0; i < count; i++) {
        are_below &= values[i] < limit;
    }
    return are_below;
}

static drl_result check_influences(const drl_mesh_part *part) {
    const size_t count = (size_t)part->vertex_count * 4;
    for (size_t i = 0; part->joints && i < count; i++) {
        const float joint = part->joints[i];
        if (!(joint >= 0 && joint < DRL_MAX_JOINTS) || joint != floorf(joint)) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "vertex %zu names joint %g, not a whole number below %d", i / 4,
                            (double)joint, DRL_MAX_JOINTS);
        }
    }
    for (size_t i = 0; part->weights && i < count; i++) {
        if (!(part->weights[i] >= 0 && part->weights[i] <= FLT_MAX / 4)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "vertex %zu has a weight of %g", i / 4,
                            (double)part->weights[i]);
        }
    }
    return DRL_OK;
}

static size_t morph_size(const drl_mesh_part *part, const vec3s *offsets) {
    return offsets ? (size_t)part->morph_count * part->vertex_count * sizeof(vec3s) : 0;
}

drl_result drl_part_check(const drl_mesh_part *part) {
    if (part->vertex_count && !part->positions) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has %u vertices, but no positions",
                        part->vertex_count);
    }
    if ((unsigned)part->topology > DRL_POINTS) {
        return drl_fail(DRL_ERROR_ARGUMENT, "%d is not a drl_topology", (int)part->topology);
    }
    if (!(part->min_size >= 0 && (part->max_size == 0 || part->max_size > part->min_size))) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it is drawn at no size, from %g to %g",
                        (double)part->min_size, (double)part->max_size);
    }
    if (!part->joints != !part->weights) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it needs both joints and weights, or neither");
    }
    const size_t offset_count = morph_size(part, part->morph_positions) / sizeof(float);
    if (part->morph_count > 0 &&
        (!part->morph_positions ||
         !drl_all_finite((const float *)part->morph_positions, offset_count))) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its morph targets need finite positions");
    }
    return drl_part_check_values(part, part->vertex_count);
}

drl_result drl_part_check_values(const drl_mesh_part *part, uint32_t vertex_limit) {
    if (check_influences(part) != DRL_OK) {
        return DRL_ERROR_ARGUMENT;
    }
    const float *positions = drl_mesh_stream(part, DRL_STREAM_POSITION);
    if (positions && !drl_all_finite(positions, (size_t)part->vertex_count * 3)) {
        uint32_t vertex = 0;
        while (drl_all_finite(part->positions[vertex].raw, 3)) {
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
    if (all_below(part->indices, part->index_count, vertex_limit)) {
        return DRL_OK;
    }
    const uint32_t *index = part->indices;
    while (*index < vertex_limit) {
        index++;
    }
    return drl_fail(DRL_ERROR_ARGUMENT, "an index of %u is past the %u vertices", *index,
                    vertex_limit);
}

static size_t stream_size(const drl_mesh_part *part, drl_stream stream) {
    const size_t element_size = formats[stream].width * sizeof(float);
    return drl_mesh_stream(part, stream) ? part->vertex_count * element_size : 0;
}

size_t drl_part_size(const drl_mesh_part *part) {
    size_t size = part->index_count * sizeof(uint32_t) + morph_size(part, part->morph_positions) +
                  morph_size(part, part->morph_normals) + morph_size(part, part->morph_tangents);
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        size += stream_size(part, stream);
    }
    return size;
}

bool drl_part_points_into(const drl_mesh_part *part, const unsigned char *block, size_t size) {
    bool inside = (uintptr_t)part->indices - (uintptr_t)block < size ||
                  (uintptr_t)part->morph_positions - (uintptr_t)block < size ||
                  (uintptr_t)part->morph_normals - (uintptr_t)block < size ||
                  (uintptr_t)part->morph_tangents - (uintptr_t)block < size;
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        inside |= (uintptr_t)drl_mesh_stream(part, stream) - (uintptr_t)block < size;
    }
    return inside;
}

static const void *append(unsigned char **room, const void *values, size_t size) {
    const void *copy = size ? memcpy(*room, values, size) : NULL;
    *room += size;
    return copy;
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
    copy.morph_positions =
        append(&room, part->morph_positions, morph_size(part, part->morph_positions));
    copy.morph_normals = append(&room, part->morph_normals, morph_size(part, part->morph_normals));
    copy.morph_tangents =
        append(&room, part->morph_tangents, morph_size(part, part->morph_tangents));
    copy.indices = append(&room, part->indices, part->index_count * sizeof(uint32_t));
    return copy;
}

drl_box drl_part_bounds(const drl_mesh_part *part, drl_box bounds) {
    /* Eight vertices at a time, each with a box of its own, which the compiler can vectorise. */
    enum {
        VERTICES = 8,
        FLOATS = 3 * VERTICES,
    };
    float lows[FLOATS];
    float highs[FLOATS];
    for (int i = 0; i < FLOATS; i++) {
        lows[i] = bounds.min.raw[i % 3];
        highs[i] = bounds.max.raw[i % 3];
    }
    uint32_t vertex = 0;
    for (; part->vertex_count - vertex >= VERTICES; vertex += VERTICES) {
        const float *values = (const float *)&part->positions[vertex];
        for (int i = 0; i < FLOATS; i++) {
            lows[i] = values[i] < lows[i] ? values[i] : lows[i];
            highs[i] = values[i] > highs[i] ? values[i] : highs[i];
        }
    }
    for (int i = 0; i < FLOATS; i += 3) {
        drl_box_add_box(&bounds, (drl_box){drl_vec3(lows[i], lows[i + 1], lows[i + 2]),
                                           drl_vec3(highs[i], highs[i + 1], highs[i + 2])});
    }
    for (; vertex < part->vertex_count; vertex++) {
        drl_box_add_point(&bounds, part->positions[vertex]);
    }
    return bounds;
}

uint32_t drl_part_joint_count(const drl_mesh_part *part) {
    float count = 0;
    for (size_t i = 0; part->joints && i < (size_t)part->vertex_count * 4; i++) {
        count = fmaxf(count, part->joints[i] + 1);
    }
    return (uint32_t)count;
}

void drl_part_add_pose_bounds(const drl_mesh_part *part, drl_box *joint_bounds,
                              drl_mesh_data *data) {
    for (size_t vertex = 0; part->joints && vertex < part->vertex_count; vertex++) {
        bool is_weighted = false;
        for (size_t i = vertex * 4; i < vertex * 4 + 4; i++) {
            if (part->weights[i] > 0) {
                is_weighted = true;
                drl_box_add_point(&joint_bounds[(uint32_t)part->joints[i]],
                                  part->positions[vertex]);
            }
        }
        if (!is_weighted) {
            drl_box_add_point(&data->unweighted_bounds, part->positions[vertex]);
        }
    }
    for (size_t i = 0; i < (size_t)part->morph_count * part->vertex_count; i++) {
        const vec3s offset = part->morph_positions[i];
        data->morph_reach = fmaxf(data->morph_reach, hypotf(hypotf(offset.x, offset.y), offset.z));
    }
}
