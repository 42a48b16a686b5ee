/* The part of a material's packet that depends on the features and maps that it uses.
 *
 * DRL_SECOND_VARIANT:
 *
 *     |    26     |    25   |  24 ... 21    |    20 ... 9    | 8 ... 0  |
 *     | occlusion | sharing | extra lookups | extension maps | features |
 *
 * Bit 25 says that equal maps share a sampler, and bit 26 that the occlusion is packed into the
 * metallic-roughness map. The top four bits are those of sampling.h.
 *
 * A lookup is one sampler, read at one place. Lookups 0 to 7 are the core maps', and the maps of
 * extensions take the next ones in turn. If there are too few, equal maps share one.
 *
 * The uniforms end in vectors, which material_layout.glsl reads:
 *   - one for each feature that has numbers
 *   - with sharing, three that give each extension map's lookup
 *   - with DRL_VARIANT_MAP_TRANSFORMS, two for each lookup */
#ifndef DRL_PATHWAYS_PACKET_MATERIAL_EXTENSIONS_H
#define DRL_PATHWAYS_PACKET_MATERIAL_EXTENSIONS_H

#include "core/assets/material/maps.h"
#include "core/assets/material/usage.h"

#include <drawlane/packet.h>

enum {
    DRL_CUSTOM_MAPS = 1 << DRL_MAP_CUSTOM | 1 << DRL_MAP_SECOND_CUSTOM | 1 << DRL_MAP_THIRD_CUSTOM,
    DRL_MAX_LOOKUPS = 19,
    DRL_MAX_MATERIAL_VECTORS = 7 + 3 + 2 * DRL_MAX_LOOKUPS,
};

typedef struct drl_lookups {
    const drl_map *maps[DRL_MAX_LOOKUPS]; /* NULL for a core map that is not read */
    uint32_t count;
    uint32_t dropped_maps; /* a bit for each drl_map_role that got none */
} drl_lookups;

/* Writes a vector for each of `features` that has numbers, and returns how many that is. */
uint32_t drl_write_factors(const drl_material_desc *material, uint32_t features,
                           float (*vectors)[4]);

/* Writes the two vectors that drl_map_transform reads. */
void drl_write_map_transform(const drl_map *map, float (*vectors)[4]);

/* Appends the lookups of the extension maps in `usage` to those of the core maps, and sets the
 * packet's textures and second variant. `sampler_count` is what the material may use in all.
 * Returns how many `vectors` it has written, which does not include the transforms. */
uint32_t drl_use_extensions(const drl_material_desc *material, drl_material_usage usage,
                            uint32_t sampler_count, drl_lookups *lookups, float (*vectors)[4],
                            drl_packet *packet);

#endif
