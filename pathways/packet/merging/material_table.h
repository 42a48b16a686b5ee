/* Sorts materials into classes that can share a packet, and gathers their numbers into a table,
 * which material_table.glsl reads. A material is sorted again after it or one of its maps has
 * changed.
 *
 * A material takes these texels, and is named by the number of its row's first:
 *
 *     | two for each lookup's transform, last first | drl_material_row | its features' factors |
 */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MATERIAL_TABLE_H
#define DRL_PATHWAYS_PACKET_MERGING_MATERIAL_TABLE_H

#include "core/assets/material/maps.h"
#include "core/assets/store/asset_users.h"
#include "core/base/array.h"
#include "core/base/hash_map.h"
#include "pathways/packet/pathway_state.h"

#include <drawlane/drawing.h>

/* The bits of a class's `flags`. */
enum {
    DRL_CLASS_READS_TABLE = 1 << 0, /* otherwise, its packet is an ordinary one */
    DRL_CLASS_CUTS_OUT = 1 << 1,
    DRL_CLASS_DOUBLE_SIDED = 1 << 2,
    DRL_CLASS_UNLIT = 1 << 3,
    DRL_CLASS_PLAIN = 1 << 4,
    DRL_CLASS_USES_ALPHA = 1 << 5,
};

/* All that a packet takes from a material, apart from the table. It has no padding. */
typedef struct drl_material_class {
    uint32_t flags;
    /* The slot, plus 1, of a material that shares its packet with no other. */
    uint32_t only_material;
    uint32_t features;
    uint32_t transformed_maps; /* a bit for each drl_map_role */
    struct {
        uint32_t array; /* as in drl_texture_layer */
        uint32_t is_premultiplied;
        drl_sampler sampler;
    } maps[DRL_MAP_COUNT];
} drl_material_class;

typedef struct drl_material_row {
    drl_color color;
    float emission[3];
    float cutoff;
    float metallic;
    float roughness;
    float normal_strength;
    float occlusion_strength;
    uint8_t layers[16]; /* by lookup, as in material_extensions.h */
} drl_material_row;

/* How a batch of one material is drawn. */
typedef struct drl_classified {
    uint32_t class_number; /* an index into `classes`, plus 1; 0 if the batch cannot be merged */
    uint32_t row;
} drl_classified;

/* One material, for passes with colour or for depth passes. */
typedef struct drl_material_entry {
    drl_classified result;
    uint32_t epoch;      /* in which `result` was worked out; 0 once it is outdated */
    uint32_t first_link; /* in `map_users` */
    drl_range texels;    /* that it owns */
} drl_material_entry;

/* Zeroed, it is empty. A class keeps its number for good, so classes are drawn in a stable order.
 */
typedef struct drl_material_table {
    DRL_ARRAY(drl_material_class) classes;
    drl_hash_map by_class;
    DRL_ARRAY(drl_material_entry) entries; /* by drl_material_entry_index */
    drl_asset_users map_users;             /* which are entries */
    DRL_ARRAY(drl_texel) texels;
    uint32_t uploaded_count;        /* of the texels */
    DRL_ARRAY(drl_range) rewritten; /* ranges of those that must be uploaded again */
    uint32_t epoch;                 /* rises whenever all entries are outdated */
    uint64_t assets_revision;
    uint64_t new_targets; /* the device's count */
} drl_material_table;

enum {
    DRL_MOST_TEXELS_OF_MATERIAL = 2 * 16 + 4 + 7
};

static inline uint32_t drl_material_entry_index(uint32_t material_slot, bool is_depth_pass) {
    return 2 * material_slot + is_depth_pass;
}

/* Call it first in each `prepare`. */
void drl_material_table_apply_asset_changes(const drl_pathway_context *context,
                                            drl_material_table *table);

/* The slow half of drl_material_table_get. */
drl_result drl_material_table_add(const drl_pathway_context *context, drl_material_table *table,
                                  drl_material material, bool is_depth_pass);

/* In `prepare`. Uploads the material's textures, the first time. */
static inline drl_result drl_material_table_get(const drl_pathway_context *context,
                                                drl_material_table *table, drl_material material,
                                                bool is_depth_pass, drl_classified *result) {
    const uint32_t index = drl_material_entry_index(material.index, is_depth_pass);
    if (index >= table->entries.count || table->entries.items[index].epoch != table->epoch) {
        const drl_result added = drl_material_table_add(context, table, material, is_depth_pass);
        if (added != DRL_OK) {
            return added;
        }
    }
    *result = table->entries.items[index].result;
    return DRL_OK;
}

void drl_material_table_free(drl_material_table *table);

#endif
