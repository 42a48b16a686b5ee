#include "core/assets/formats/gltf/meshopt.h"

#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/members.h"

#include <meshoptimizer.h>
#include <stdalign.h>

typedef enum meshopt_mode {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES,
} meshopt_mode;

typedef enum meshopt_filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL,
    FILTER_COLOR,
} meshopt_filter;

enum {
    MAX_STRIDE = 256,
    VERSION_1_ATTRIBUTES = 0xA1, /* the first byte of such a stream */
};

static const char *const mode_names[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
static const char *const filter_names[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL",
                                           "COLOR"};

typedef struct stream {
    meshopt_mode mode;
    meshopt_filter filter;
    uint32_t count;
    uint32_t stride;
} stream;

static bool has_valid_stride(const stream *format) {
    const uint32_t stride = format->stride;
    if (format->mode != MODE_ATTRIBUTES) {
        return format->filter == FILTER_NONE && (stride == 2 || stride == 4);
    }
    switch (format->filter) {
    case FILTER_OCTAHEDRAL:
    case FILTER_COLOR:
        return stride == 4 || stride == 8;
    case FILTER_QUATERNION:
        return stride == 8;
    default:
        return stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0;
    }
}

/* libmeshoptimizer asserts these conditions, so they are checked before any call. */
static drl_result read_stream(const drl_json_value *extension, uint32_t length, stream *format) {
    uint32_t mode = DRL_GLTF_ABSENT;
    uint32_t filter = FILTER_NONE;
    DRL_TRY(drl_gltf_choice(extension, "mode", mode_names, DRL_COUNT_OF(mode_names), &mode));
    DRL_TRY(
        drl_gltf_choice(extension, "filter", filter_names, DRL_COUNT_OF(filter_names), &filter));
    DRL_TRY(drl_gltf_required_number(extension, "count", &format->count));
    DRL_TRY(drl_gltf_required_number(extension, "byteStride", &format->stride));
    if (mode == DRL_GLTF_ABSENT) {
        return drl_fail(DRL_ERROR_FORMAT, "mode is missing");
    }
    format->mode = (meshopt_mode)mode;
    format->filter = (meshopt_filter)filter;
    if (!has_valid_stride(format)) {
        return drl_fail(DRL_ERROR_FORMAT, "mode %s with filter %s cannot have a byteStride of %u",
                        mode_names[mode], filter_names[filter], format->stride);
    }
    if (format->mode == MODE_TRIANGLES && format->count % 3 != 0) {
        return drl_fail(DRL_ERROR_FORMAT, "%u indices are not whole triangles", format->count);
    }
    if ((uint64_t)format->count * format->stride > length) {
        return drl_fail(DRL_ERROR_FORMAT, "%u elements of %u bytes do not fit a view of %u",
                        format->count, format->stride, length);
    }
    return DRL_OK;
}

static bool decode(const stream *format, drl_bytes packed, uint8_t *output) {
    const size_t count = format->count;
    const size_t stride = format->stride;
    switch (format->mode) {
    case MODE_ATTRIBUTES:
        return meshopt_decodeVertexBuffer(output, count, stride, packed.data, packed.size) == 0;
    case MODE_TRIANGLES:
        return meshopt_decodeIndexBuffer(output, count, stride, packed.data, packed.size) == 0;
    default:
        return meshopt_decodeIndexSequence(output, count, stride, packed.data, packed.size) == 0;
    }
}

/* Turns YCoCg and alpha into RGBA, in four channels of `size` bytes. The highest set bit of the
 * alpha marks how many bits the channels use. Debian's libmeshoptimizer lacks this filter. */
static void unfilter_color(uint8_t *element, size_t size) {
    const int32_t range = 1 << (8 * size);
    int32_t given[4];
    for (size_t i = 0; i < 4; i++) {
        given[i] = element[i * size] | (size == 2 ? element[i * size + 1] << 8 : 0);
    }
    int32_t full = 1;
    while (full < given[3]) {
        full = 2 * full + 1;
    }
    const int32_t luma = given[0];
    const int32_t orange = given[1] < range / 2 ? given[1] : given[1] - range;
    const int32_t green = given[2] < range / 2 ? given[2] : given[2] - range;
    const int32_t alpha = given[3] & full / 2;
    const int32_t rgba[4] = {luma + orange - green, luma + green, luma - orange - green,
                             2 * alpha + alpha % 2};
    for (size_t i = 0; i < 4; i++) {
        const uint64_t scaled = (uint64_t)(((int64_t)rgba[i] * (range - 1) + full / 2) / full);
        for (size_t byte = 0; byte < size; byte++) {
            element[i * size + byte] = (uint8_t)(scaled >> (8 * byte));
        }
    }
}

static void unfilter(const stream *format, uint8_t *output) {
    switch (format->filter) {
    case FILTER_NONE:
        break;
    case FILTER_OCTAHEDRAL:
        meshopt_decodeFilterOct(output, format->count, format->stride);
        break;
    case FILTER_QUATERNION:
        meshopt_decodeFilterQuat(output, format->count, format->stride);
        break;
    case FILTER_EXPONENTIAL:
        meshopt_decodeFilterExp(output, format->count, format->stride);
        break;
    case FILTER_COLOR:
        for (size_t i = 0; i < format->count; i++) {
            unfilter_color(output + i * format->stride, format->stride / 4);
        }
        break;
    }
}

drl_result drl_gltf_meshopt_decode(drl_gltf *gltf, const drl_json_value *extension,
                                   drl_bytes packed, uint32_t length, drl_bytes *bytes) {
    stream format = {0};
    DRL_TRY(read_stream(extension, length, &format));
    const size_t size = (size_t)format.count * format.stride;
    DRL_TRY(drl_gltf_charge(gltf, size, 1));
    uint8_t *output = drl_arena_allocate(&gltf->model_arena, size, alignof(max_align_t));
    if (!output) {
        return DRL_ERROR_MEMORY;
    }
    if (decode(&format, packed, output)) {
        unfilter(&format, output);
        *bytes = (drl_bytes){output, size};
        return DRL_OK;
    }
    if (MESHOPTIMIZER_VERSION < 230 && format.mode == MODE_ATTRIBUTES && packed.size > 0 &&
        packed.data[0] == VERSION_1_ATTRIBUTES) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "its vertex data is of version 1, which needs Drawlane to be built with "
                        "libmeshoptimizer 0.23 or later");
    }
    return drl_fail(DRL_ERROR_FORMAT, "its %zu packed bytes are damaged or cut short", packed.size);
}
