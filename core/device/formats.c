#include "core/device/formats.h"

static const struct {
    const char *name;
    uint32_t pixel_size;
} formats[] = {
    [DRL_FORMAT_SRGBA8] = {"SRGBA8", 4}, [DRL_FORMAT_RGBA8] = {"RGBA8", 4},
    [DRL_FORMAT_R8] = {"R8", 1},         [DRL_FORMAT_RGBA16F] = {"RGBA16F", 8},
    [DRL_FORMAT_DEPTH] = {"DEPTH", 4},   [DRL_FORMAT_DEPTH_STENCIL] = {"DEPTH_STENCIL", 8},
    [DRL_FORMAT_RG16F] = {"RG16F", 4},   [DRL_FORMAT_R32F] = {"R32F", 4},
    [DRL_FORMAT_R32UI] = {"R32UI", 4},
};

const char *drl_format_name(drl_format format) {
    return formats[format].name;
}

uint32_t drl_format_pixel_size(drl_format format) {
    return formats[format].pixel_size;
}

uint32_t drl_vertex_format_size(drl_vertex_format format) {
    static const uint8_t sizes[] = {
        [DRL_VERTEX_FLOAT1] = 4,    [DRL_VERTEX_FLOAT2] = 8,    [DRL_VERTEX_FLOAT3] = 12,
        [DRL_VERTEX_FLOAT4] = 16,   [DRL_VERTEX_HALF2] = 4,     [DRL_VERTEX_HALF4] = 8,
        [DRL_VERTEX_UNORM8X4] = 4,  [DRL_VERTEX_SNORM8X4] = 4,  [DRL_VERTEX_UNORM16X2] = 4,
        [DRL_VERTEX_UNORM16X4] = 8, [DRL_VERTEX_SNORM16X2] = 4, [DRL_VERTEX_SNORM16X4] = 8,
    };
    return sizes[format];
}

const char *drl_image_type_name(drl_image_type type) {
    static const char *const names[] = {"a 2D image", "an array", "a cube", "the samples"};
    return names[type];
}

drl_vertex_layout drl_vertex_layout_complete(drl_vertex_layout layout, drl_stream stream) {
    if (layout.format == DRL_VERTEX_DEFAULT) {
        layout.format =
            (drl_vertex_format)(DRL_VERTEX_FLOAT1 + drl_stream_format_of(stream)->width - 1);
    }
    if (layout.stride == 0) {
        layout.stride = drl_vertex_format_size(layout.format);
    }
    return layout;
}
