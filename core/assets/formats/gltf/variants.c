#include "core/assets/formats/gltf/variants.h"

#include "core/assets/formats/gltf/materials.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/material/maps.h"

#include <drawlane/log.h>

static const char extension_name[] = "KHR_materials_variants";

/* The UV sets of a part, and which of them a material already needs. */
typedef struct uv_streams {
    uint32_t sets[2];
    bool is_taken[2];
} uv_streams;

/* Returns false if the material needs a stream that another material has taken for another set. */
static bool take_uv_sets(const drl_gltf *gltf, const drl_gltf_material *material, uv_streams *uvs) {
    const drl_material_desc *desc = drl_material_get(gltf->assets, material->handle);
    bool has_room = true;
    for (drl_map_role role = 0; role < DRL_MAP_COUNT; role++) {
        const drl_map *map = drl_map_of(desc, role);
        const size_t stream = map->uses_second_uvs;
        if (map->texture.generation && !uvs->is_taken[stream]) {
            uvs->sets[stream] = material->uv_sets[stream];
            uvs->is_taken[stream] = true;
        }
        has_room &= !map->texture.generation || uvs->sets[stream] == material->uv_sets[stream];
    }
    return has_room;
}

static const drl_json_value *listed_variants(const drl_gltf *gltf) {
    return drl_json_member(drl_gltf_extension(gltf->root, extension_name), "variants");
}

static drl_result read_mapping(drl_gltf *gltf, const drl_json_value *mapping, uint32_t part,
                               uv_streams *uvs) {
    const size_t variant_count = drl_json_length(listed_variants(gltf));
    const drl_json_value *variants = NULL;
    drl_variant_part entry = {.part = part};
    drl_gltf_material material = {0};
    DRL_TRY(drl_gltf_required_number(mapping, "material", &entry.material));
    DRL_TRY(drl_gltf_member(mapping, "variants", DRL_JSON_ARRAY, &variants));
    DRL_TRY(drl_gltf_material_at(gltf, entry.material, &material));
    if (!take_uv_sets(gltf, &material, uvs)) {
        drl_log(DRL_LOG_WARNING, "%s: materials[%u], of a variant, lacks one of its sets of UVs",
                gltf->path ? gltf->path : "(memory)", entry.material);
    }
    for (size_t i = 0; i < drl_json_length(variants); i++) {
        DRL_TRY(drl_gltf_as_number(drl_json_element(variants, i), "each variant", &entry.variant));
        if (entry.variant >= variant_count) {
            return drl_fail(DRL_ERROR_FORMAT, "there is no variants[%u]: the file has %zu",
                            entry.variant, variant_count);
        }
        drl_variant_part *added = DRL_ARRAY_PUSH(&gltf->variant_parts);
        if (!added) {
            return DRL_ERROR_MEMORY;
        }
        *added = entry;
    }
    return DRL_OK;
}

static drl_result read_mappings(drl_gltf *gltf, const drl_json_value *extension, uint32_t part,
                                drl_gltf_material *usual) {
    const drl_json_value *mappings = NULL;
    uv_streams uvs = {.sets = {usual->uv_sets[0], usual->uv_sets[1]}};
    DRL_TRY(drl_gltf_member(extension, "mappings", DRL_JSON_ARRAY, &mappings));
    take_uv_sets(gltf, usual, &uvs);
    for (uint32_t i = 0; i < drl_json_length(mappings); i++) {
        DRL_TRY(drl_gltf_within(read_mapping(gltf, drl_json_element(mappings, i), part, &uvs),
                                "mappings", i));
    }
    memcpy(usual->uv_sets, uvs.sets, sizeof(uvs.sets));
    return DRL_OK;
}

drl_result drl_gltf_primitive_variants(drl_gltf *gltf, const drl_json_value *primitive,
                                       uint32_t part, drl_gltf_material *usual) {
    const drl_json_value *extension = drl_gltf_extension(primitive, extension_name);
    return extension ? drl_gltf_under(read_mappings(gltf, extension, part, usual), extension_name)
                     : DRL_OK;
}

drl_result drl_gltf_variants(drl_gltf *gltf, drl_model_data *model) {
    const drl_json_value *variants = listed_variants(gltf);
    const uint32_t count = (uint32_t)drl_json_length(variants);
    const char **names = DRL_ARENA_NEW(&gltf->model_arena, const char *, count);
    if (!names) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        const drl_result result =
            drl_gltf_name(gltf, drl_json_element(variants, i), "variant", i, &names[i]);
        DRL_TRY(drl_gltf_under(drl_gltf_within(result, "variants", i), extension_name));
    }
    model->variants = names;
    model->variant_count = count;
    model->variant_parts = gltf->variant_parts.items;
    model->variant_part_count = gltf->variant_parts.count;
    return DRL_OK;
}
