
#include "core/assets/formats/gltf/accessors.h"

#include <math.h>

#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/buffers.h"
#include "core/assets/formats/gltf/draco.h"
#include "core/assets/formats/gltf/members.h"
#include <stdalign.h>
#include <string.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    NUMBER_SIZE = 4, /* bytes of one decoded float or index */
};

typedef struct layout {
    uint32_t component;
    bool is_normalised;
    bool gives_indices; /* decode to integers, not floats */
    uint32_t columns;   /* 1 unless the element is a matrix */
    uint32_t rows;
    uint32_t count;
    const drl_gltf_subset *subset;      /* NULL to read every element */
    const drl_draco_attribute *decoded; /* NULL to read the accessor's own data */
    uint8_t *output;                    /* NULL to allocate the output */
} layout;

/* Returns the size of a component type in bytes, or 0 for an unknown type. */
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

static size_t read_size(const layout *format) {
    return (size_t)format->columns * format->rows * NUMBER_SIZE;
}

static float to_float(uint32_t bits, const layout *format) {
    const double range = (double)(UINT64_C(1) << (8 * size_of(format->component)));
    if (is_unsigned(format->component)) {
        return (float)(format->is_normalised ? bits / (range - 1) : bits);
    }
    const double value = bits < range / 2 ? bits : bits - range;
    return (float)(format->is_normalised ? fmax(value / (range / 2 - 1), -1) : value);
}

static void read_component(const uint8_t *bytes, const layout *format, uint8_t *number) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < size_of(format->component); i++) {
        bits |= (uint32_t)bytes[i] << (8 * i);
    }
    if (format->component == FLOAT || format->gives_indices) {
        memcpy(number, &bits, NUMBER_SIZE);
    } else {
        const float value = to_float(bits, format);
        memcpy(number, &value, NUMBER_SIZE);
    }
}

static uint32_t read_count(const layout *format) {
    return format->subset ? format->subset->count : format->count;
}

/* NULL on failure. */
static uint8_t *allocate_output(drl_gltf *gltf, const layout *format, drl_arena *arena) {
    if (format->output) {
        return format->output;
    }
    return drl_gltf_charge(gltf, read_count(format), read_size(format)) == DRL_OK
               ? drl_arena_allocate(arena, read_count(format) * read_size(format), alignof(float))
               : NULL;
}

/* `stride` is the bytes from one element to the next, and `pitch` from one column to the next. */
static drl_result convert_elements(drl_gltf *gltf, const uint8_t *elements, size_t stride,
                                   size_t pitch, const layout *format, drl_arena *arena,
                                   uint8_t **numbers) {
    const size_t size = size_of(format->component);
    *numbers = allocate_output(gltf, format, arena);
    uint8_t *next = *numbers;
    for (size_t i = 0; next && i < read_count(format); i++) {
        const size_t element = format->subset ? format->subset->source_indices[i] : i;
        for (size_t column = 0; column < format->columns; column++) {
            const uint8_t *start = elements + element * stride + column * pitch;
            for (size_t row = 0; row < format->rows; row++, next += NUMBER_SIZE) {
                read_component(start + row * size, format, next);
            }
        }
    }
    return *numbers ? DRL_OK : drl_error_code();
}

/* `source` has a bufferView and perhaps a byteOffset. */
static drl_result read_elements(drl_gltf *gltf, const drl_json_value *source, const layout *format,
                                drl_arena *arena, uint8_t **numbers) {
    uint32_t view = 0;
    uint32_t offset = 0;
    uint32_t stride = 0;
    drl_bytes bytes = {0};
    const uint32_t size = size_of(format->component);
    /* Each column of a matrix starts at a multiple of four bytes. */
    const uint32_t column_size = size * format->rows;
    const uint32_t pitch = format->columns > 1 ? (column_size + 3) / 4 * 4 : column_size;
    const uint32_t extent = pitch * (format->columns - 1) + column_size;
    DRL_TRY(drl_gltf_required_number(source, "bufferView", &view));
    DRL_TRY(drl_gltf_number(source, "byteOffset", &offset));
    DRL_TRY(drl_gltf_view(gltf, view, &bytes, &stride));
    stride = stride ? stride : pitch * format->columns;
    if (stride < extent) {
        return drl_fail(DRL_ERROR_FORMAT, "its elements of %u bytes overlap at a stride of %u",
                        extent, stride);
    }
    if (format->count > 0 &&
        offset + (uint64_t)stride * (format->count - 1) + extent > bytes.size) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "%u elements from byte %u pass the end of bufferViews[%u], of %zu bytes",
                        format->count, offset, view, bytes.size);
    }
    const uint8_t *elements = format->count > 0 ? bytes.data + offset : NULL;
    return convert_elements(gltf, elements, stride, pitch, format, arena, numbers);
}

static drl_result apply_sparse(drl_gltf *gltf, const drl_json_value *sparse, layout format,
                               uint8_t *numbers) {
    const uint32_t limit = format.count;
    const drl_gltf_subset *subset = format.subset;
    format.subset = NULL;
    format.output = NULL;
    const drl_json_value *indices = drl_json_member(sparse, "indices");
    layout index_form = {.gives_indices = true, .columns = 1, .rows = 1};
    uint8_t *sparse_indices = NULL;
    uint8_t *values = NULL;
    DRL_TRY(drl_gltf_required_number(sparse, "count", &format.count));
    DRL_TRY(drl_gltf_required_number(indices, "componentType", &index_form.component));
    if (!is_unsigned(index_form.component)) {
        return drl_fail(DRL_ERROR_FORMAT, "its sparse indices must be unsigned integers");
    }
    index_form.count = format.count;
    DRL_TRY(read_elements(gltf, indices, &index_form, &gltf->scratch, &sparse_indices));
    DRL_TRY(
        read_elements(gltf, drl_json_member(sparse, "values"), &format, &gltf->scratch, &values));
    const size_t size = read_size(&format);
    for (size_t i = 0; sparse_indices && values && i < format.count; i++) {
        uint32_t index = 0;
        memcpy(&index, sparse_indices + i * NUMBER_SIZE, NUMBER_SIZE);
        if (index >= limit) {
            return drl_fail(DRL_ERROR_FORMAT, "a sparse index of %u is past its %u elements", index,
                            limit);
        }
        if (!subset) {
            memcpy(numbers + index * size, values + i * size, size);
        } else if (index < subset->remap.count && subset->remap.items[index] > 0) {
            memcpy(numbers + (subset->remap.items[index] - 1) * size, values + i * size, size);
        }
    }
    return DRL_OK;
}

static drl_result read_layout(const drl_json_value *accessor, layout *format) {
    static const struct {
        const char *name;
        uint32_t columns;
        uint32_t rows;
    } types[] = {{"SCALAR", 1, 1}, {"VEC2", 1, 2}, {"VEC3", 1, 3}, {"VEC4", 1, 4},
                 {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    const char *type = "";
    DRL_TRY(drl_gltf_required_number(accessor, "componentType", &format->component));
    DRL_TRY(drl_gltf_required_number(accessor, "count", &format->count));
    DRL_TRY(drl_gltf_flag(accessor, "normalized", &format->is_normalised));
    DRL_TRY(drl_gltf_text(accessor, "type", &type));
    for (uint32_t i = 0; i < DRL_COUNT_OF(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            format->columns = types[i].columns;
            format->rows = types[i].rows;
        }
    }
    if (format->rows == 0 || size_of(format->component) == 0) {
        return drl_fail(DRL_ERROR_FORMAT, "there is no type \"%.20s\" of componentType %u", type,
                        format->component);
    }
    if (format->gives_indices &&
        (format->rows != 1 || !is_unsigned(format->component) || format->is_normalised)) {
        return drl_fail(DRL_ERROR_FORMAT, "indices must be unsigned integer scalars");
    }
    return DRL_OK;
}

static drl_result read_accessor(drl_gltf *gltf, const drl_json_value *accessor, layout *format,
                                drl_arena *arena, uint8_t **numbers) {
    uint32_t view = DRL_GLTF_ABSENT;
    const drl_json_value *sparse = NULL;
    DRL_TRY(read_layout(accessor, format));
    DRL_TRY(drl_gltf_number(accessor, "bufferView", &view));
    DRL_TRY(drl_gltf_member(accessor, "sparse", DRL_JSON_OBJECT, &sparse));
    if (view != DRL_GLTF_ABSENT) {
        DRL_TRY(read_elements(gltf, accessor, format, arena, numbers));
    } else {
        *numbers = allocate_output(gltf, format, arena);
        if (!*numbers) {
            return drl_error_code();
        }
        memset(*numbers, 0, read_count(format) * read_size(format));
    }
    return sparse && *numbers ? apply_sparse(gltf, sparse, *format, *numbers) : DRL_OK;
}

static drl_result read_at(drl_gltf *gltf, uint32_t index, layout *format, drl_arena *arena,
                          uint8_t **numbers) {
    const drl_json_value *accessor = NULL;
    DRL_TRY(drl_gltf_element(gltf, "accessors", index, &accessor));
    return drl_gltf_within(read_accessor(gltf, accessor, format, arena, numbers), "accessors",
                           index);
}

drl_result drl_gltf_accessor(drl_gltf *gltf, uint32_t index, drl_arena *arena,
                             drl_gltf_values *values) {
    layout format = {0};
    uint8_t *numbers = NULL;
    DRL_TRY(read_at(gltf, index, &format, arena, &numbers));
    *values = (drl_gltf_values){format.count, format.columns * format.rows, (float *)numbers};
    return DRL_OK;
}

static drl_result check_width(const char *key, uint32_t wanted, uint32_t found) {
    if (wanted > 0 && found != wanted) {
        return drl_fail(DRL_ERROR_FORMAT, "%s needs %u numbers in each element, and has %u", key,
                        wanted, found);
    }
    return DRL_OK;
}

drl_result drl_gltf_accessor_in(drl_gltf *gltf, const drl_json_value *object, const char *key,
                                uint32_t width, drl_arena *arena, drl_gltf_values *values) {
    uint32_t index = DRL_GLTF_ABSENT;
    *values = (drl_gltf_values){0};
    DRL_TRY(drl_gltf_number(object, key, &index));
    if (index == DRL_GLTF_ABSENT) {
        return DRL_OK;
    }
    DRL_TRY(drl_gltf_accessor(gltf, index, arena, values));
    return check_width(key, width, values->width);
}

/* Sets `index` to DRL_GLTF_ABSENT if the attribute is missing. */
static drl_result find_attribute(const drl_gltf *gltf, const drl_json_value *attributes,
                                 const char *name, uint32_t width, uint32_t *index,
                                 layout *format) {
    const drl_json_value *accessor = NULL;
    *index = DRL_GLTF_ABSENT;
    DRL_TRY(drl_gltf_number(attributes, name, index));
    if (*index == DRL_GLTF_ABSENT) {
        return DRL_OK;
    }
    DRL_TRY(drl_gltf_element(gltf, "accessors", *index, &accessor));
    DRL_TRY(drl_gltf_within(read_layout(accessor, format), "accessors", *index));
    DRL_TRY(drl_gltf_draco_attribute(gltf, attributes, name, &format->decoded));
    /* Exporters often leave an accessor as it was before compression, so the decoded data decides
     * all but whether integers are normalised. */
    if (format->decoded) {
        format->component = format->decoded->component;
        format->columns = 1;
        format->rows = format->decoded->width;
        format->count = gltf->draco.mesh.vertex_count;
    }
    return check_width(name, width, format->columns * format->rows);
}

drl_result drl_gltf_vertex_count(drl_gltf *gltf, const drl_json_value *attributes,
                                 uint32_t *count) {
    static const drl_gltf_subset none = {0};
    layout format = {.subset = &none};
    uint32_t index = 0;
    uint8_t *numbers = NULL;
    DRL_TRY(find_attribute(gltf, attributes, "POSITION", 3, &index, &format));
    *count = format.count;
    return index == DRL_GLTF_ABSENT || format.decoded
               ? DRL_OK
               : read_at(gltf, index, &format, &gltf->scratch, &numbers);
}

drl_result drl_gltf_attribute(drl_gltf *gltf, const drl_json_value *attributes, const char *name,
                              uint32_t width, void *output, drl_gltf_values *values) {
    const drl_gltf_subset *subset = &gltf->subset;
    layout format = {.subset = subset->source_indices ? subset : NULL, .output = output};
    uint32_t index = 0;
    uint8_t *numbers = NULL;
    *values = (drl_gltf_values){0};
    DRL_TRY(find_attribute(gltf, attributes, name, width, &index, &format));
    if (index == DRL_GLTF_ABSENT) {
        return DRL_OK;
    }
    if (format.count != subset->source_count) {
        return drl_fail(DRL_ERROR_FORMAT, "%s has %u elements, and the primitive has %u vertices",
                        name, format.count, subset->source_count);
    }
    if (format.decoded) {
        const size_t stride = (size_t)format.rows * size_of(format.component);
        DRL_TRY(convert_elements(gltf, format.decoded->elements, stride, stride, &format,
                                 &gltf->scratch, &numbers));
    } else {
        DRL_TRY(read_at(gltf, index, &format, &gltf->scratch, &numbers));
    }
    *values = (drl_gltf_values){subset->count, format.columns * format.rows, (float *)numbers};
    return DRL_OK;
}

drl_result drl_gltf_indices(drl_gltf *gltf, uint32_t index, const uint32_t **indices,
                            uint32_t *count) {
    layout format = {.gives_indices = true};
    uint8_t *numbers = NULL;
    DRL_TRY(read_at(gltf, index, &format, &gltf->scratch, &numbers));
    *indices = (const uint32_t *)numbers;
    *count = format.count;
    return DRL_OK;
}
