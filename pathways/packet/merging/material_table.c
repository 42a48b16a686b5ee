#include "pathways/packet/merging/material_table.h"

#include "core/assets/store/change_log.h"
#include "pathways/packet/material_packet.h"

static_assert(sizeof(drl_material_row) == 4 * sizeof(drl_texel), "as in material_table.glsl");

void drl_material_table_apply_asset_changes(const drl_pathway_context *context,
                                            drl_material_table *table) {
    const drl_assets *assets = context->assets;
    const uint64_t new_targets = context->device->counters.new_targets;
    if (table->epoch == 0 || table->new_targets != new_targets ||
        drl_assets_have_changed(assets, DRL_ASSET_MATERIAL, table->assets_revision) ||
        drl_assets_have_changed(assets, DRL_ASSET_TEXTURE, table->assets_revision)) {
        table->epoch++;
        table->rows.count = 0;
        table->uploaded_count = 0;
    }
    table->assets_revision = drl_assets_revision(assets);
    table->new_targets = new_targets;
}

static bool is_class(const drl_material_table *table, uint32_t number,
                     const drl_material_class *wanted) {
    return number && memcmp(&table->classes.items[number - 1], wanted, sizeof(*wanted)) == 0;
}

/* `*number` is the material's class in an earlier epoch, which is tried before hashing. */
static drl_result find_class(drl_material_table *table, const drl_material_class *wanted,
                             uint32_t *number) {
    if (is_class(table, *number, wanted)) {
        return DRL_OK;
    }
    const uint64_t hash = drl_hash_words(wanted, sizeof(*wanted));
    drl_hash_search search = drl_hash_map_search(&table->by_class, hash);
    while (drl_hash_search_next(&search)) {
        if (is_class(table, search.index + 1, wanted)) {
            *number = search.index + 1;
            return DRL_OK;
        }
    }
    if (!DRL_ARRAY_RESERVE(&table->classes, table->classes.count + 1) ||
        !drl_hash_map_add(&table->by_class, hash, table->classes.count)) {
        return DRL_ERROR_MEMORY;
    }
    table->classes.items[table->classes.count++] = *wanted;
    *number = table->classes.count;
    return DRL_OK;
}

/* Whether the table has room for all of the material's numbers. */
static bool fits_table(const drl_stored_material *material) {
    bool fits = material->usage.features == 0;
    for (drl_map_role role = 0; role <= DRL_MAP_OCCLUSION; role++) {
        fits = fits && !(material->usage.maps >> role & 1 &&
                         drl_map_has_transform(drl_map_of(&material->desc, role)));
    }
    return fits && !(material->usage.maps & DRL_CUSTOM_MAPS);
}

/* Clears DRL_CLASS_READS_TABLE if some map is in no array, as it is a target. */
static drl_result place_maps(const drl_pathway_context *context,
                             const drl_stored_material *material, drl_material_class *class,
                             drl_material_row *row) {
    for (drl_map_role role = 0; role <= DRL_MAP_OCCLUSION; role++) {
        if (!(material->usage.maps >> role & 1)) {
            continue;
        }
        drl_sampled_texture map = drl_map_texture(drl_map_of(&material->desc, role));
        /* The packet will ask for the same copy, through drl_packet_sampling. */
        if (role == DRL_MAP_COLOR && class->flags & DRL_CLASS_USES_ALPHA &&
            map.sampler.alpha != DRL_ALPHA_STRAIGHT) {
            map.sampler.alpha = DRL_ALPHA_PREMULTIPLIED;
        }
        drl_texture_layer place;
        DRL_TRY(context->device->packets->texture_layer(context->device, &map, &place));
        if (!place.array) {
            class->flags &= ~(uint32_t)DRL_CLASS_READS_TABLE;
            return DRL_OK;
        }
        class->maps[role].array = place.array;
        class->maps[role].sampler = map.sampler;
        class->maps[role].is_premultiplied =
            drl_texture_get(context->assets, map.texture)->is_premultiplied;
        row->layers[role] = (uint8_t)place.layer;
    }
    return DRL_OK;
}

static uint32_t flags_of(const drl_material_desc *material) {
    const bool cuts_out = material->blend == DRL_BLEND_CUTOUT;
    return (cuts_out ? DRL_CLASS_CUTS_OUT : 0u) |
           (cuts_out && material->cutoff > 0 ? DRL_CLASS_USES_ALPHA : 0u) |
           (material->is_double_sided ? DRL_CLASS_DOUBLE_SIDED : 0u) |
           (material->is_unlit ? DRL_CLASS_UNLIT : 0u) |
           (drl_is_plain(material) ? DRL_CLASS_PLAIN : 0u);
}

static drl_material_row row_of(const drl_material_desc *material) {
    const drl_color glow = material->is_unlit ? (drl_color){0} : material->emission;
    return (drl_material_row){.color = material->color,
                              .emission = {glow.r, glow.g, glow.b},
                              .cutoff = material->cutoff,
                              .metallic = material->metallic,
                              .roughness = material->roughness,
                              .normal_strength = material->normal_strength,
                              .occlusion_strength = material->occlusion_strength};
}

static drl_result classify(const drl_pathway_context *context, drl_material_table *table,
                           drl_material handle, bool is_depth_pass, drl_classified *result) {
    const drl_stored_material *material = drl_material_find(context->assets, handle);
    /* A material's own shader may use the vertex's index, or a normal that is not a direction. */
    if (!material || material->desc.shader || material->desc.blend > DRL_BLEND_CUTOUT) {
        result->class_number = 0;
        return DRL_OK;
    }
    drl_material_class class = {.flags = flags_of(&material->desc)};
    if (is_depth_pass && drl_is_plain_depth(material)) {
        class.flags &= DRL_CLASS_DOUBLE_SIDED;
        return find_class(table, &class, &result->class_number);
    }
    drl_material_row row = row_of(&material->desc);
    if (fits_table(material)) {
        class.flags |= DRL_CLASS_READS_TABLE;
        DRL_TRY(place_maps(context, material, &class, &row));
    }
    if (!(class.flags & DRL_CLASS_READS_TABLE)) {
        class = (drl_material_class){.flags = class.flags, .only_material = handle.index + 1};
    } else if (DRL_ARRAY_RESERVE(&table->rows, table->rows.count + 1)) {
        result->row = table->rows.count;
        table->rows.items[table->rows.count++] = row;
    } else {
        return DRL_ERROR_MEMORY;
    }
    return find_class(table, &class, &result->class_number);
}

drl_result drl_material_table_add(const drl_pathway_context *context, drl_material_table *table,
                                  drl_material material, bool is_depth_pass) {
    if (!DRL_ARRAY_EXTEND(&table->entries, material.index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_material_entry *entry = &table->entries.items[material.index];
    DRL_TRY(classify(context, table, material, is_depth_pass, &entry->results[is_depth_pass]));
    entry->epochs[is_depth_pass] = table->epoch;
    return DRL_OK;
}

void drl_material_table_free(drl_material_table *table) {
    DRL_ARRAY_FREE(&table->classes);
    drl_hash_map_free(&table->by_class);
    DRL_ARRAY_FREE(&table->entries);
    DRL_ARRAY_FREE(&table->rows);
}
