
#include "core/assets/formats/gltf/meshes.h"

#include "core/assets/formats/gltf/accessors.h"
#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/draco.h"
#include "core/assets/formats/gltf/materials.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/variants.h"
#include "core/assets/formats/gltf/vertices.h"
#include "core/assets/mesh/mesh_part.h"

typedef enum primitive_mode {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
} primitive_mode;

/* Returns the number of indices for `count` vertices, once strips, loops and fans become lists. */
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

static void clear_subset(drl_gltf_subset *subset) {
    for (uint32_t i = 0; subset->source_indices && i < subset->count; i++) {
        subset->remap.items[subset->source_indices[i]] = 0;
    }
    subset->source_indices = NULL;
    subset->count = subset->source_count;
}

/* Many primitives may share one long vertex list, so each primitive keeps only the vertices that it
 * uses. The cost is per index, not per vertex of the shared list. */
static drl_result select_vertices(drl_gltf *gltf, uint32_t *indices, size_t count) {
    drl_gltf_subset *subset = &gltf->subset;
    const uint32_t source_count = subset->source_count;
    if (source_count > subset->remap.count) {
        DRL_TRY(drl_gltf_charge(gltf, source_count - subset->remap.count, sizeof(uint32_t)));
    }
    uint32_t *source_indices =
        DRL_ARENA_NEW(&gltf->scratch, uint32_t, count < source_count ? count : source_count);
    if (!source_indices || !DRL_ARRAY_EXTEND(&subset->remap, source_count)) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t *remap = subset->remap.items;
    subset->source_indices = source_indices;
    subset->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= source_count) {
            return drl_fail(DRL_ERROR_FORMAT, "an index of %u is past the %u vertices", indices[i],
                            source_count);
        }
        if (remap[indices[i]] == 0) {
            source_indices[subset->count++] = indices[i];
            remap[indices[i]] = subset->count;
        }
    }
    if (subset->count == source_count) {
        /* Every vertex is used, so keep the file's order. */
        clear_subset(subset);
    }
    for (size_t i = 0; subset->source_indices && i < count; i++) {
        indices[i] = remap[indices[i]] - 1;
    }
    return DRL_OK;
}

static drl_result read_corners(drl_gltf *gltf, const drl_json_value *primitive,
                               drl_mesh_part *part) {
    uint32_t mode = TRIANGLES;
    uint32_t index = DRL_GLTF_ABSENT;
    const uint32_t *given = NULL;
    uint32_t given_count = gltf->subset.source_count;
    DRL_TRY(drl_gltf_number(primitive, "mode", &mode));
    DRL_TRY(drl_gltf_number(primitive, "indices", &index));
    if (gltf->draco.attributes) {
        /* Draco decodes a strip to a list too. */
        mode = mode == TRIANGLE_STRIP ? TRIANGLES : mode;
        given = gltf->draco.mesh.indices;
        given_count = gltf->draco.mesh.index_count;
    } else if (index != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_indices(gltf, index, &given, &given_count));
    }
    if (mode > TRIANGLE_FAN) {
        return drl_fail(DRL_ERROR_FORMAT, "mode cannot be %u", mode);
    }
    const size_t count = corner_count((primitive_mode)mode, given_count);
    DRL_TRY(drl_gltf_charge(gltf, count, sizeof(uint32_t)));
    if (count > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "it has %zu corners, past the limit of %d", count,
                        INT32_MAX);
    }
    uint32_t *indices = DRL_ARENA_NEW(&gltf->scratch, uint32_t, count);
    if (!indices) {
        return DRL_ERROR_MEMORY;
    }
    for (size_t corner = 0; corner < count; corner++) {
        const size_t source = source_of((primitive_mode)mode, corner, given_count);
        indices[corner] = given ? given[source] : (uint32_t)source;
    }
    part->topology = mode == POINTS ? DRL_POINTS : mode < TRIANGLES ? DRL_LINES : DRL_TRIANGLES;
    part->indices = indices;
    part->index_count = (uint32_t)count;
    return given ? select_vertices(gltf, indices, count) : DRL_OK;
}

/* `number` is the index that the part gets, unless it turns out to be empty. */
static drl_result read_primitive(drl_gltf *gltf, const drl_json_value *primitive, uint32_t number,
                                 drl_mesh_part *part) {
    const drl_json_value *attributes = NULL;
    uint32_t index = DRL_GLTF_ABSENT;
    drl_gltf_material material = {0};
    DRL_TRY(drl_gltf_member(primitive, "attributes", DRL_JSON_OBJECT, &attributes));
    if (!attributes) {
        return drl_fail(DRL_ERROR_FORMAT, "attributes is missing");
    }
    DRL_TRY(drl_gltf_number(primitive, "material", &index));
    DRL_TRY(drl_gltf_material_at(gltf, index, &material));
    *part = (drl_mesh_part){.material = material.handle};
    DRL_TRY(drl_gltf_draco_decode(gltf, primitive));
    DRL_TRY(drl_gltf_vertex_count(gltf, attributes, &gltf->subset.source_count));
    gltf->subset.count = gltf->subset.source_count;
    if (gltf->subset.count == 0) {
        return DRL_OK;
    }
    DRL_TRY(read_corners(gltf, primitive, part));
    if (part->index_count > 0) {
        DRL_TRY(drl_gltf_primitive_variants(gltf, primitive, number, &material));
    }
    DRL_TRY(drl_gltf_vertices(gltf, primitive, &material, part));
    clear_subset(&gltf->subset);
    return drl_part_check(part) == DRL_OK ? DRL_OK
                                          : drl_fail(DRL_ERROR_FORMAT, "%s", drl_error_message());
}

static drl_result read_mesh(drl_gltf *gltf, const drl_json_value *object, drl_mesh *mesh) {
    const drl_json_value *primitives = NULL;
    DRL_TRY(drl_gltf_member(object, "primitives", DRL_JSON_ARRAY, &primitives));
    drl_arena_reset(&gltf->scratch);
    drl_mesh_part *parts =
        DRL_ARENA_NEW(&gltf->scratch, drl_mesh_part, drl_json_length(primitives));
    if (!parts) {
        return DRL_ERROR_MEMORY;
    }
    const uint32_t first_variant_part = gltf->variant_parts.count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < drl_json_length(primitives); i++) {
        parts[count] = (drl_mesh_part){0};
        DRL_TRY(drl_gltf_within(
            read_primitive(gltf, drl_json_element(primitives, i), count, &parts[count]),
            "primitives", i));
        count += parts[count].index_count > 0;
    }
    *mesh = drl_mesh_create(gltf->assets, parts, count);
    for (uint32_t i = first_variant_part; i < gltf->variant_parts.count; i++) {
        gltf->variant_parts.items[i].mesh = *mesh;
    }
    return mesh->generation ? drl_gltf_report_step(gltf) : drl_error_code();
}

drl_result drl_gltf_mesh_at(drl_gltf *gltf, uint32_t index, drl_mesh *mesh) {
    const drl_json_value *object = NULL;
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
