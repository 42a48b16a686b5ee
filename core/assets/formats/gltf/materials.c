
#include "core/assets/formats/gltf/materials.h"

#include <drawlane/log.h>

#include "core/assets/formats/gltf/material_members.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/textures.h"
#include "core/assets/material/ranges.h"

#include <string.h>

/* The JSON member in which a material refers to one of its texture maps. */
typedef struct map_slot {
    const char *key;
    drl_format format;
    drl_map *map;
    uint32_t uv_set;
} map_slot;

static drl_result read_map(drl_gltf *gltf, const drl_json_value *reference, map_slot *slot) {
    const drl_json_value *transform = drl_gltf_extension(reference, "KHR_texture_transform");
    uint32_t index = 0;
    DRL_TRY(drl_gltf_required_number(reference, "index", &index));
    DRL_TRY(drl_gltf_number(reference, "texCoord", &slot->uv_set));
    DRL_TRY(drl_gltf_number(transform, "texCoord", &slot->uv_set));
    DRL_TRY(drl_gltf_floats(transform, "offset", slot->map->offset.raw, 2));
    DRL_TRY(drl_gltf_floats(transform, "scale", slot->map->scale.raw, 2));
    DRL_TRY(drl_gltf_floats(transform, "rotation", &slot->map->rotation, 1));
    return drl_gltf_texture_at(gltf, index, slot->format, slot->map);
}

/* A mesh has two UV streams. The file's sets 0 and 1 keep their streams, and a higher set takes a
 * stream that no map uses. */
static void place_uv_sets(const drl_gltf *gltf, const map_slot *slots, size_t count,
                          uint32_t sets[2]) {
    bool is_taken[2] = {false, false};
    sets[0] = 0;
    sets[1] = 1;
    for (size_t i = 0; i < count; i++) {
        if (slots[i].map->texture.generation && slots[i].uv_set < 2) {
            is_taken[slots[i].uv_set] = true;
        }
    }
    for (const map_slot *slot = slots; slot < slots + count; slot++) {
        if (!slot->map->texture.generation) {
            continue;
        }
        const bool has_place = slot->uv_set == sets[0] || slot->uv_set == sets[1];
        if (!has_place && is_taken[0] && is_taken[1]) {
            drl_log(DRL_LOG_WARNING, "%s: a %s is left out, as it needs a third set of UVs",
                    gltf->path ? gltf->path : "a model in memory", slot->key);
            slot->map->texture = (drl_texture){0};
        } else if (!has_place) {
            const size_t place = is_taken[0] ? 1 : 0;
            sets[place] = slot->uv_set;
            is_taken[place] = true;
        }
        slot->map->uses_second_uvs = slot->uv_set == sets[1];
    }
}

/* Finds the object that has a member, unless the material does without that object. */
static drl_result find_owner(const drl_json_value *object, const char *name,
                             const drl_json_value **owner) {
    *owner = NULL;
    return drl_gltf_is_superseded(object, name) ? DRL_OK
                                                : drl_gltf_material_owner(object, name, owner);
}

static drl_result read_maps(drl_gltf *gltf, const drl_json_value *object, drl_material_desc *desc,
                            uint32_t uv_sets[2]) {
    map_slot slots[DRL_MAP_COUNT];
    size_t count = 0;
    for (const drl_gltf_map *map = drl_gltf_maps; map->key; map++) {
        const drl_json_value *owner = NULL;
        const drl_json_value *reference = NULL;
        DRL_TRY(find_owner(object, map->owner, &owner));
        DRL_TRY(drl_gltf_member(owner, map->key, DRL_JSON_OBJECT, &reference));
        if (!reference) {
            continue;
        }
        slots[count] = (map_slot){map->key, map->format, drl_map_to_edit(desc, map->role), 0};
        DRL_TRY(drl_gltf_under(read_map(gltf, reference, &slots[count++]), map->key));
        if (map->strength_key) {
            DRL_TRY(drl_gltf_floats(reference, map->strength_key,
                                    drl_material_floats(desc, map->strength_offset), 1));
        }
    }
    place_uv_sets(gltf, slots, count, uv_sets);
    return DRL_OK;
}

static drl_result read_factors(const drl_json_value *object, drl_material_desc *desc) {
    desc->metallic = desc->is_specular_glossiness ? 0 : 1;
    desc->roughness = 1;
    for (const drl_gltf_factor *factor = drl_gltf_factors; factor->key; factor++) {
        const drl_json_value *owner = NULL;
        DRL_TRY(find_owner(object, factor->owner, &owner));
        DRL_TRY(drl_gltf_floats(owner, factor->key, drl_material_floats(desc, factor->offset),
                                factor->count));
    }
    float strength = 1;
    DRL_TRY(drl_gltf_floats(drl_gltf_extension(object, "KHR_materials_emissive_strength"),
                            "emissiveStrength", &strength, 1));
    desc->emission.r *= strength;
    desc->emission.g *= strength;
    desc->emission.b *= strength;
    desc->ior = desc->ior == 0 ? DRL_GLTF_INFINITE_IOR : desc->ior;
    desc->roughness = desc->is_specular_glossiness ? 1 - desc->roughness : desc->roughness;
    drl_material_clamp(desc);
    return DRL_OK;
}

static drl_result read_alpha(const drl_json_value *object, drl_material_desc *desc) {
    static const char *const modes[] = {
        [DRL_BLEND_OPAQUE] = "OPAQUE", [DRL_BLEND_CUTOUT] = "MASK", [DRL_BLEND_ALPHA] = "BLEND"};
    const char *mode = modes[DRL_BLEND_OPAQUE];
    DRL_TRY(drl_gltf_text(object, "alphaMode", &mode));
    for (desc->blend = DRL_BLEND_OPAQUE; desc->blend < DRL_COUNT_OF(modes); desc->blend++) {
        if (strcmp(mode, modes[desc->blend]) == 0) {
            return DRL_OK;
        }
    }
    return drl_fail(DRL_ERROR_FORMAT, "alphaMode cannot be \"%.20s\"", mode);
}

static drl_result read_material(drl_gltf *gltf, const drl_json_value *object,
                                drl_gltf_material *material) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_specular_glossiness = drl_gltf_extension(object, DRL_GLTF_SPECULAR_GLOSSINESS) != NULL;
    DRL_TRY(read_factors(object, &desc));
    DRL_TRY(read_alpha(object, &desc));
    DRL_TRY(drl_gltf_flag(object, "doubleSided", &desc.is_double_sided));
    desc.is_unlit = drl_gltf_extension(object, "KHR_materials_unlit") != NULL;
    DRL_TRY(read_maps(gltf, object, &desc, material->uv_sets));
    material->handle = drl_material_create(gltf->assets, &desc);
    return material->handle.generation ? DRL_OK : drl_error_code();
}

drl_result drl_gltf_material_at(drl_gltf *gltf, uint32_t index, drl_gltf_material *material) {
    const drl_json_value *object = NULL;
    drl_gltf_material *cached = &gltf->default_material;
    if (index != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_element(gltf, "materials", index, &object));
        if (!DRL_ARRAY_EXTEND(&gltf->materials, index + 1)) {
            return DRL_ERROR_MEMORY;
        }
        cached = &gltf->materials.items[index];
    }
    const drl_result result =
        cached->handle.generation ? DRL_OK : read_material(gltf, object, cached);
    *material = *cached;
    return object ? drl_gltf_within(result, "materials", index) : result;
}
