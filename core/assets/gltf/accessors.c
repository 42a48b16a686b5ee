/* Buffers, views and accessors. Every offset and count is checked here. */
#include "core/assets/gltf/reader.h"

#include <math.h>
#include <string.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    /* An accessor with no view is all zeros, so nothing else bounds its count. */
    MOST_ZEROED_ELEMENTS = 1 << 22,
};

static drl_result read_buffer(drl_gltf *gltf, uint32_t index, const json_t *buffer,
                              drl_bytes *bytes) {
    const char *uri = NULL;
    uint32_t length = 0;
    DRL_TRY(drl_gltf_text(buffer, "uri", &uri));
    DRL_TRY(drl_gltf_required_number(buffer, "byteLength", &length));
    if (!uri && (index != 0 || !gltf->binary_chunk.data)) {
        return drl_fail(DRL_ERROR_FORMAT, "it has no uri, and there is no binary chunk for it");
    }
    if (!DRL_ARRAY_EXTEND(&gltf->buffers, index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    if (uri && !gltf->buffers.items[index].data) {
        DRL_TRY(drl_gltf_fetch(gltf, uri, &gltf->buffers.items[index]));
    }
    *bytes = uri ? drl_blob_bytes(gltf->buffers.items[index]) : gltf->binary_chunk;
    if (bytes->size < length) {
        return drl_fail(DRL_ERROR_FORMAT, "%.200s is cut short: it has %zu bytes of %u",
                        uri && strncmp(uri, "data:", 5) != 0 ? uri : "its data", bytes->size,
                        length);
    }
    bytes->size = length;
    return DRL_OK;
}

static drl_result read_view(drl_gltf *gltf, const json_t *view, drl_bytes *bytes,
                            uint32_t *stride) {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    const json_t *buffer = NULL;
    DRL_TRY(drl_gltf_required_number(view, "buffer", &index));
    DRL_TRY(drl_gltf_number(view, "byteOffset", &offset));
    DRL_TRY(drl_gltf_required_number(view, "byteLength", &length));
    DRL_TRY(drl_gltf_number(view, "byteStride", stride));
    DRL_TRY(drl_gltf_element(gltf, "buffers", index, &buffer));
    DRL_TRY(drl_gltf_within(read_buffer(gltf, index, buffer, bytes), "buffers", index));
    if ((uint64_t)offset + length > bytes->size) {
        return drl_fail(DRL_ERROR_FORMAT, "%u bytes from %u pass the end of a buffer of %zu",
                        length, offset, bytes->size);
    }
    *bytes = (drl_bytes){bytes->data + offset, length};
    return DRL_OK;
}

drl_result drl_gltf_view(drl_gltf *gltf, uint32_t index, drl_bytes *bytes, uint32_t *stride) {
    const json_t *view = NULL;
    *stride = 0;
    DRL_TRY(drl_gltf_element(gltf, "bufferViews", index, &view));
    return drl_gltf_within(read_view(gltf, view, bytes, stride), "bufferViews", index);
}

typedef struct layout {
    uint32_t component;
    bool is_normalised;
    uint32_t width;
    uint32_t count;
} layout;

/* 0 for an unknown type. */
static uint32_t size_of(uint32_t component) {
    if (component == BYTE || component == UNSIGNED_BYTE) {
        return 1;
    }
    if (component == SHORT || component == UNSIGNED_SHORT) {
        return 2;
    }
    return component == UNSIGNED_INT || component == FLOAT ? 4 : 0;
}

static bool is_unsigned(uint32_t component) {
    return component == UNSIGNED_BYTE || component == UNSIGNED_SHORT || component == UNSIGNED_INT;
}

static double read_component(const uint8_t *bytes, const layout *form) {
    const uint32_t size = size_of(form->component);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < size; i++) {
        bits |= (uint32_t)bytes[i] << (8 * i);
    }
    if (form->component == FLOAT) {
        float value = 0;
        memcpy(&value, &bits, sizeof(value));
        return (double)value;
    }
    const double range = (double)(UINT64_C(1) << (8 * size));
    if (is_unsigned(form->component)) {
        return form->is_normalised ? bits / (range - 1) : bits;
    }
    const double value = bits < range / 2 ? bits : bits - range;
    return form->is_normalised ? fmax(value / (range / 2 - 1), -1) : value;
}

/* `source` has a bufferView and perhaps a byteOffset. */
static drl_result read_elements(drl_gltf *gltf, const json_t *source, const layout *form,
                                double **numbers) {
    uint32_t view = 0;
    uint32_t offset = 0;
    uint32_t stride = 0;
    drl_bytes bytes = {0};
    const uint32_t size = size_of(form->component);
    DRL_TRY(drl_gltf_required_number(source, "bufferView", &view));
    DRL_TRY(drl_gltf_number(source, "byteOffset", &offset));
    DRL_TRY(drl_gltf_view(gltf, view, &bytes, &stride));
    stride = stride ? stride : size * form->width;
    if (stride < size * form->width) {
        return drl_fail(DRL_ERROR_FORMAT, "its elements of %u bytes overlap at a stride of %u",
                        size * form->width, stride);
    }
    if (form->count > 0 &&
        offset + (uint64_t)stride * (form->count - 1) + (uint64_t)size * form->width > bytes.size) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "%u elements from byte %u pass the end of bufferViews[%u], of %zu bytes",
                        form->count, offset, view, bytes.size);
    }
    *numbers = DRL_ARENA_NEW(&gltf->scratch, double, (size_t)form->count * form->width);
    for (size_t i = 0; *numbers && i < form->count; i++) {
        for (size_t part = 0; part < form->width; part++) {
            (*numbers)[i * form->width + part] =
                read_component(bytes.data + offset + i * stride + part * size, form);
        }
    }
    return *numbers ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result apply_sparse(drl_gltf *gltf, const json_t *sparse, layout form, double *numbers) {
    const uint32_t limit = form.count;
    const json_t *indices = json_object_get(sparse, "indices");
    layout index_form = {.width = 1};
    double *places = NULL;
    double *values = NULL;
    DRL_TRY(drl_gltf_required_number(sparse, "count", &form.count));
    DRL_TRY(drl_gltf_required_number(indices, "componentType", &index_form.component));
    if (!is_unsigned(index_form.component)) {
        return drl_fail(DRL_ERROR_FORMAT, "its sparse indices must be unsigned integers");
    }
    index_form.count = form.count;
    DRL_TRY(read_elements(gltf, indices, &index_form, &places));
    DRL_TRY(read_elements(gltf, json_object_get(sparse, "values"), &form, &values));
    for (size_t i = 0; places && values && i < form.count; i++) {
        if (places[i] >= limit) {
            return drl_fail(DRL_ERROR_FORMAT, "a sparse index of %u is past its %u elements",
                            (uint32_t)places[i], limit);
        }
        memcpy(numbers + (size_t)places[i] * form.width, values + i * form.width,
               form.width * sizeof(*values));
    }
    return DRL_OK;
}

static drl_result read_layout(const json_t *accessor, layout *form) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    const char *type = "";
    DRL_TRY(drl_gltf_required_number(accessor, "componentType", &form->component));
    DRL_TRY(drl_gltf_required_number(accessor, "count", &form->count));
    DRL_TRY(drl_gltf_flag(accessor, "normalized", &form->is_normalised));
    DRL_TRY(drl_gltf_text(accessor, "type", &type));
    for (uint32_t i = 0; i < DRL_COUNT_OF(types); i++) {
        form->width = strcmp(type, types[i]) == 0 ? i + 1 : form->width;
    }
    if (form->width == 0 || size_of(form->component) == 0) {
        return drl_fail(DRL_ERROR_FORMAT, "a mesh cannot use type \"%.20s\" of componentType %u",
                        type, form->component);
    }
    return DRL_OK;
}

static drl_result read_accessor(drl_gltf *gltf, const json_t *accessor, drl_gltf_values *values) {
    layout form = {0};
    uint32_t view = DRL_GLTF_ABSENT;
    const json_t *sparse = NULL;
    DRL_TRY(read_layout(accessor, &form));
    DRL_TRY(drl_gltf_number(accessor, "bufferView", &view));
    DRL_TRY(drl_gltf_member(accessor, "sparse", JSON_OBJECT, &sparse));
    *values = (drl_gltf_values){form.count, form.width,
                                is_unsigned(form.component) && !form.is_normalised, NULL};
    if (view != DRL_GLTF_ABSENT) {
        DRL_TRY(read_elements(gltf, accessor, &form, &values->numbers));
    } else if (form.count > MOST_ZEROED_ELEMENTS) {
        return drl_fail(DRL_ERROR_LIMIT, "it has %u elements and no bufferView: the limit is %d",
                        form.count, MOST_ZEROED_ELEMENTS);
    } else {
        values->numbers = DRL_ARENA_NEW(&gltf->scratch, double, (size_t)form.count *form.width);
        if (!values->numbers) {
            return DRL_ERROR_MEMORY;
        }
        memset(values->numbers, 0, (size_t)form.count * form.width * sizeof(double));
    }
    return sparse && values->numbers ? apply_sparse(gltf, sparse, form, values->numbers) : DRL_OK;
}

drl_result drl_gltf_accessor(drl_gltf *gltf, uint32_t index, drl_gltf_values *values) {
    const json_t *accessor = NULL;
    DRL_TRY(drl_gltf_element(gltf, "accessors", index, &accessor));
    return drl_gltf_within(read_accessor(gltf, accessor, values), "accessors", index);
}
