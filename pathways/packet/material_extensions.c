#include "pathways/packet/material_extensions.h"

#include "core/base/bits.h"

#include <string.h>

enum {
    FIRST_MAP_SHIFT = 9,
    EXTRA_LOOKUPS_SHIFT = 21,
    SHARES_LOOKUPS = 1 << 25,
    SHARES_OCCLUSION = 1 << 26, /* the occlusion is in the lookup of the metallic-roughness map */
    CUSTOM_MAP_COUNT = 3,
    SHARING_VECTORS = 3,
};

/* The packet's texture for each extra lookup. The last three are those of the custom maps. */
static const uint8_t extra_textures[] = {
    8, 9, 10, 11, 12, 13, 14, 15, DRL_MAP_THIRD_CUSTOM, DRL_MAP_SECOND_CUSTOM, DRL_MAP_CUSTOM};

/* The maps whose loss shows most come first. */
static const drl_map_role by_importance[DRL_MAP_COUNT - DRL_CORE_MAP_COUNT] = {
    DRL_MAP_TRANSMISSION,
    DRL_MAP_SPECULAR_COLOR,
    DRL_MAP_SHEEN_COLOR,
    DRL_MAP_CLEARCOAT,
    DRL_MAP_ANISOTROPY,
    DRL_MAP_IRIDESCENCE,
    DRL_MAP_IRIDESCENCE_THICKNESS,
    DRL_MAP_THICKNESS,
    DRL_MAP_SPECULAR,
    DRL_MAP_CLEARCOAT_NORMAL,
    DRL_MAP_CLEARCOAT_ROUGHNESS,
    DRL_MAP_SHEEN_ROUGHNESS,
};

static void set_vector(float vector[4], float x, float y, float z, float w) {
    memcpy(vector, (const float[]){x, y, z, w}, sizeof(float[4]));
}

uint32_t drl_write_factors(const drl_material_desc *material, uint32_t features,
                           float (*vectors)[4]) {
    uint32_t count = 0;
    if (features & DRL_USES_SPECULAR) {
        const drl_color color = drl_material_reflectance(material);
        set_vector(vectors[count++], color.r, color.g, color.b, color.a);
    }
    if (features & DRL_USES_CLEARCOAT) {
        set_vector(vectors[count++], material->clearcoat, material->clearcoat_roughness,
                   material->clearcoat_normal_strength, 0);
    }
    if (features & DRL_USES_SHEEN) {
        const drl_color color = material->sheen_color;
        set_vector(vectors[count++], color.r, color.g, color.b, material->sheen_roughness);
    }
    if (features & DRL_USES_TRANSMISSION) {
        set_vector(vectors[count++], material->transmission, drl_material_ior(material),
                   material->thickness, material->dispersion);
    }
    if (features & DRL_USES_VOLUME) {
        const drl_color color = material->attenuation_color;
        set_vector(vectors[count++], color.r, color.g, color.b, material->attenuation_distance);
    }
    if (features & DRL_USES_IRIDESCENCE) {
        set_vector(vectors[count++], material->iridescence, drl_material_film_ior(material),
                   material->iridescence_thickness_min, material->iridescence_thickness);
    }
    if (features & DRL_USES_ANISOTROPY) {
        set_vector(vectors[count++], material->anisotropy, cosf(material->anisotropy_rotation),
                   sinf(material->anisotropy_rotation), 0);
    }
    return count;
}

void drl_write_map_transform(const drl_map *map, float (*vectors)[4]) {
    const drl_uv_matrix matrix = drl_map_matrix(map);
    set_vector(vectors[0], matrix.rows[0][0], matrix.rows[0][1], matrix.rows[0][2],
               map->uses_second_uvs);
    set_vector(vectors[1], matrix.rows[1][0], matrix.rows[1][1], matrix.rows[1][2], 0);
}

static bool are_same_lookups(const drl_map *first, const drl_map *second) {
    return first && second && first->texture.index == second->texture.index &&
           memcmp(&first->sampler, &second->sampler, sizeof(first->sampler)) == 0 &&
           first->uses_second_uvs == second->uses_second_uvs && first->scale.x == second->scale.x &&
           first->scale.y == second->scale.y && first->rotation == second->rotation &&
           first->offset.x == second->offset.x && first->offset.y == second->offset.y;
}

static bool is_custom(uint32_t lookup) {
    return DRL_CUSTOM_MAPS >> lookup & 1;
}

/* How many lookups there can be, with the core maps' eight. A shader may read any custom map. */
static uint32_t lookup_limit(const drl_material_desc *material, const drl_lookups *lookups,
                             uint32_t sampler_count) {
    const uint32_t reserved = material->shader ? CUSTOM_MAP_COUNT : 0;
    uint64_t limit = (uint64_t)DRL_CORE_MAP_COUNT + sampler_count - reserved;
    for (uint32_t i = 0; i < DRL_CORE_MAP_COUNT; i++) {
        limit -= lookups->maps[i] && !is_custom(i);
    }
    return limit < DRL_MAX_LOOKUPS - reserved ? (uint32_t)limit : DRL_MAX_LOOKUPS - reserved;
}

static uint32_t find_lookup(const drl_lookups *lookups, const drl_map *map) {
    uint32_t lookup = 0;
    while (lookup < lookups->count &&
           (is_custom(lookup) || !are_same_lookups(lookups->maps[lookup], map))) {
        lookup++;
    }
    return lookup;
}

/* Writes each extension map's lookup into `table`, and returns the variant's bits for sharing. */
static uint32_t share_lookups(const drl_material_desc *material, uint32_t maps,
                              uint32_t sampler_count, drl_lookups *lookups, float (*table)[4]) {
    const bool shares_occlusion = are_same_lookups(lookups->maps[DRL_MAP_OCCLUSION],
                                                   lookups->maps[DRL_MAP_METALLIC_ROUGHNESS]);
    const uint32_t limit = lookup_limit(material, lookups, sampler_count + shares_occlusion);
    memset(table, 0, SHARING_VECTORS * sizeof(*table));
    for (size_t i = 0; i < DRL_COUNT_OF(by_importance); i++) {
        const drl_map_role role = by_importance[i];
        if (!(maps >> role & 1)) {
            continue;
        }
        const uint32_t lookup = find_lookup(lookups, drl_map_of(material, role));
        if (lookup == limit) {
            lookups->dropped_maps |= 1u << role;
        } else if (lookup == lookups->count) {
            lookups->maps[lookups->count++] = drl_map_of(material, role);
        }
        table[(role - DRL_CORE_MAP_COUNT) / 4][(role - DRL_CORE_MAP_COUNT) % 4] = (float)lookup;
    }
    return SHARES_LOOKUPS | (shares_occlusion ? SHARES_OCCLUSION : 0);
}

uint32_t drl_use_extensions(const drl_material_desc *material, drl_material_usage usage,
                            uint32_t sampler_count, drl_lookups *lookups, float (*vectors)[4],
                            drl_packet *packet) {
    uint32_t vector_count = drl_write_factors(material, usage.features, vectors);
    uint64_t maps = usage.maps >> DRL_CORE_MAP_COUNT;
    if (lookups->count + drl_bits_count(maps) > lookup_limit(material, lookups, sampler_count)) {
        packet->second_variant |=
            share_lookups(material, usage.maps, sampler_count, lookups, vectors + vector_count);
        vector_count += SHARING_VECTORS;
    } else {
        while (maps) {
            const drl_map_role role = DRL_CORE_MAP_COUNT + drl_bits_take(&maps);
            lookups->maps[lookups->count++] = drl_map_of(material, role);
        }
    }
    const uint32_t extra_count = lookups->count - DRL_CORE_MAP_COUNT;
    for (uint32_t i = 0; i < extra_count; i++) {
        packet->textures[extra_textures[i]] =
            drl_map_texture(lookups->maps[DRL_CORE_MAP_COUNT + i]);
    }
    const uint32_t kept_maps = (usage.maps & ~lookups->dropped_maps) >> DRL_CORE_MAP_COUNT;
    packet->second_variant |=
        usage.features | kept_maps << FIRST_MAP_SHIFT | extra_count << EXTRA_LOOKUPS_SHIFT;
    return vector_count;
}
