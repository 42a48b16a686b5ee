/* Sorts materials into classes that can share a packet, and gathers their numbers into a table,
 * which material_table.glsl reads. Both last until a material or a texture changes. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MATERIAL_TABLE_H
#define DRL_PATHWAYS_PACKET_MERGING_MATERIAL_TABLE_H

#include "core/assets/material/maps.h"
#include "core/base/array.h"
#include "core/base/hash_map.h"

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
    uint32_t
        only_material; /* plus 1: the slot of a material that shares its packet with no other */
    struct {
        uint32_t array; /* as in drl_texture_layer */
        uint32_t is_premultiplied;
        drl_sampler sampler;
    } maps[DRL_MAP_OCCLUSION + 1];
} drl_material_class;

typedef struct drl_material_row {
    drl_color color;
    float emission[3];
    float cutoff;
    float metallic;
    float roughness;
    float normal_strength;
    float occlusion_strength;
    uint8_t layers[16]; /* by drl_map_role */
} drl_material_row;

/* How a batch of one material is drawn. */
typedef struct drl_classified {
    uint32_t class_number; /* an index into `classes`, plus 1; 0 if the batch cannot be merged */
    uint32_t row;
} drl_classified;

typedef struct drl_material_entry {
    /* Each has two elements: for passes with colour, and for depth passes. */
    uint64_t epochs[2]; /* in which `results` was worked out */
    drl_classified results[2];
} drl_material_entry;

/* Zeroed, it is empty. A class keeps its number for good, so classes are drawn in a stable order.
 */
typedef struct drl_material_table {
    DRL_ARRAY(drl_material_class) classes;
    drl_hash_map by_class;
    DRL_ARRAY(drl_material_entry) entries; /* by asset slot */
    DRL_ARRAY(drl_material_row) rows;
    uint32_t uploaded_count; /* of the rows */
    uint64_t epoch;          /* rises whenever the table starts over */
    uint64_t assets_revision;
    uint64_t new_targets; /* the device's count */
} drl_material_table;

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
    if (material.index >= table->entries.count ||
        table->entries.items[material.index].epochs[is_depth_pass] != table->epoch) {
        const drl_result added = drl_material_table_add(context, table, material, is_depth_pass);
        if (added != DRL_OK) {
            return added;
        }
    }
    *result = table->entries.items[material.index].results[is_depth_pass];
    return DRL_OK;
}

void drl_material_table_free(drl_material_table *table);

#endif
