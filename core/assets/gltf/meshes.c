#include "core/assets/gltf/reader.h"

#include "core/assets/mesh_part.h"

#include <stdio.h>

typedef enum primitive_mode {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
} primitive_mode;

/* Leaves the stream out if the primitive lacks the attribute. */
static drl_result read_stream(drl_gltf *gltf, const json_t *attributes, const char *name,
                              drl_stream stream, drl_mesh_part *part, float **floats) {
    const uint32_t width = drl_stream_format_of(stream)->width;
    uint32_t index = DRL_GLTF_ABSENT;
    drl_gltf_values values = {0};
    *floats = NULL;
    DRL_TRY(drl_gltf_number(attributes, name, &index));
    if (index == DRL_GLTF_ABSENT) {
        return DRL_OK;
    }
    DRL_TRY(drl_gltf_accessor(gltf, index, &values));
    if (values.width != width && !(stream == DRL_STREAM_COLOR && values.width == 3)) {
        return drl_fail(DRL_ERROR_FORMAT, "%s needs %u numbers for each vertex, and has %u", name,
                        width, values.width);
    }
    if (stream != DRL_STREAM_POSITION && values.count != part->vertex_count) {
        return drl_fail(DRL_ERROR_FORMAT, "%s has %u elements, and POSITION has %u", name,
                        values.count, part->vertex_count);
    }
    *floats = DRL_ARENA_NEW(&gltf->scratch, float, (size_t)values.count *width);
    if (!*floats) {
        return DRL_ERROR_MEMORY;
    }
    for (size_t i = 0; i < values.count; i++) {
        for (size_t axis = 0; axis < width; axis++) {
            (*floats)[i * width + axis] =
                axis < values.width ? (float)values.numbers[i * values.width + axis] : 1;
        }
    }
    part->vertex_count = values.count;
    drl_part_set_stream(part, stream, *floats);
    return DRL_OK;
}

static drl_result read_streams(drl_gltf *gltf, const json_t *attributes,
                               const drl_gltf_material *material, drl_mesh_part *part) {
    char uv_name[32];
    float *floats = NULL;
    snprintf(uv_name, sizeof(uv_name), "TEXCOORD_%u", material->uv_set);
    DRL_TRY(read_stream(gltf, attributes, "POSITION", DRL_STREAM_POSITION, part, &floats));
    if (!floats) {
        return DRL_OK;
    }
    DRL_TRY(read_stream(gltf, attributes, "NORMAL", DRL_STREAM_NORMAL, part, &floats));
    DRL_TRY(read_stream(gltf, attributes, "COLOR_0", DRL_STREAM_COLOR, part, &floats));
    DRL_TRY(read_stream(gltf, attributes, uv_name, DRL_STREAM_UV, part, &floats));
    for (size_t i = 0; floats && i < part->vertex_count; i++) {
        const vec2s uv = part->uvs[i];
        for (size_t axis = 0; axis < 2; axis++) {
            const float *row = material->uv_rows[axis];
            floats[2 * i + axis] = row[0] * uv.x + row[1] * uv.y + row[2];
        }
    }
    return DRL_OK;
}

/* How many corners `count` vertices make once strips, loops and fans are written out. */
static size_t corner_count(primitive_mode mode, size_t count) {
    switch (mode) {
    case POINTS:
        return count;
    case LINES:
        return count / 2 * 2;
    case LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case LINE_STRIP:
        return count < 2 ? 0 : 2 * (count - 1);
    case TRIANGLES:
        return count / 3 * 3;
    default:
        return count < 3 ? 0 : 3 * (count - 2);
    }
}

static size_t source_of(primitive_mode mode, size_t corner, size_t count) {
    const size_t triangle = corner / 3;
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (corner + 1) / 2 % count;
    case TRIANGLE_STRIP:
        return triangle + (triangle % 2 ? (3 - corner % 3) % 3 : corner % 3);
    case TRIANGLE_FAN:
        return corner % 3 == 2 ? 0 : triangle + 1 + corner % 3;
    default:
        return corner;
    }
}

static drl_result read_corners(drl_gltf *gltf, const json_t *primitive, drl_mesh_part *part) {
    uint32_t mode = TRIANGLES;
    uint32_t index = DRL_GLTF_ABSENT;
    drl_gltf_values values = {.count = part->vertex_count, .width = 1, .are_indices = true};
    DRL_TRY(drl_gltf_number(primitive, "mode", &mode));
    DRL_TRY(drl_gltf_number(primitive, "indices", &index));
    if (index != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_accessor(gltf, index, &values));
    }
    if (mode > TRIANGLE_FAN) {
        return drl_fail(DRL_ERROR_FORMAT, "mode cannot be %u", mode);
    }
    if (values.width != 1 || !values.are_indices) {
        return drl_fail(DRL_ERROR_FORMAT, "its indices must be unsigned integer scalars");
    }
    const size_t count = corner_count((primitive_mode)mode, values.count);
    if (count > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "it has %zu corners, past the limit of %d", count,
                        INT32_MAX);
    }
    uint32_t *indices = DRL_ARENA_NEW(&gltf->scratch, uint32_t, count);
    if (!indices) {
        return DRL_ERROR_MEMORY;
    }
    for (size_t corner = 0; corner < count; corner++) {
        const size_t source = source_of((primitive_mode)mode, corner, values.count);
        indices[corner] = values.numbers ? (uint32_t)values.numbers[source] : (uint32_t)source;
    }
    part->topology = mode == POINTS ? DRL_POINTS : mode < TRIANGLES ? DRL_LINES : DRL_TRIANGLES;
    part->indices = indices;
    part->index_count = (uint32_t)count;
    return drl_part_check(part) == DRL_OK ? DRL_OK
                                          : drl_fail(DRL_ERROR_FORMAT, "%s", drl_error_message());
}

static drl_result read_primitive(drl_gltf *gltf, const json_t *primitive, drl_mesh_part *part) {
    const json_t *attributes = NULL;
    uint32_t index = DRL_GLTF_ABSENT;
    drl_gltf_material material = {0};
    DRL_TRY(drl_gltf_member(primitive, "attributes", JSON_OBJECT, &attributes));
    if (!attributes) {
        return drl_fail(DRL_ERROR_FORMAT, "attributes is missing");
    }
    DRL_TRY(drl_gltf_number(primitive, "material", &index));
    DRL_TRY(drl_gltf_material_at(gltf, index, &material));
    *part = (drl_mesh_part){.material = material.handle};
    DRL_TRY(read_streams(gltf, attributes, &material, part));
    return part->vertex_count > 0 ? read_corners(gltf, primitive, part) : DRL_OK;
}

static drl_result read_mesh(drl_gltf *gltf, const json_t *object, drl_mesh *mesh) {
    const json_t *primitives = NULL;
    DRL_TRY(drl_gltf_member(object, "primitives", JSON_ARRAY, &primitives));
    drl_arena_reset(&gltf->scratch);
    drl_mesh_part *parts =
        DRL_ARENA_NEW(&gltf->scratch, drl_mesh_part, json_array_size(primitives));
    if (!parts) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < json_array_size(primitives); i++) {
        parts[count] = (drl_mesh_part){0};
        DRL_TRY(drl_gltf_within(read_primitive(gltf, json_array_get(primitives, i), &parts[count]),
                                "primitives", i));
        count += parts[count].index_count > 0;
    }
    *mesh = drl_mesh_create(gltf->assets, parts, count);
    return mesh->generation ? DRL_OK : drl_error_code();
}

drl_result drl_gltf_mesh_at(drl_gltf *gltf, uint32_t index, drl_mesh *mesh) {
    const json_t *object = NULL;
    DRL_TRY(drl_gltf_element(gltf, "meshes", index, &object));
    if (!DRL_ARRAY_EXTEND(&gltf->meshes, index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    if (!gltf->meshes.items[index].generation) {
        DRL_TRY(
            drl_gltf_within(read_mesh(gltf, object, &gltf->meshes.items[index]), "meshes", index));
    }
    *mesh = gltf->meshes.items[index];
    return DRL_OK;
}
