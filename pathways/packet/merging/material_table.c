#include "pathways/packet/merging/material_table.h"

#include "core/assets/store/change_log.h"
#include "core/base/bits.h"
#include "pathways/packet/material_packet.h"

static_assert(sizeof(drl_material_row) == 4 * sizeof(drl_texel), "as in material_table.glsl");

enum {
    ROW_TEXELS = sizeof(drl_material_row) / sizeof(drl_texel),
    /* Of the 16 samplers that a shader has at least, lighting takes six and the table one. */
    MOST_MAPS = 9,
    MOST_EXTENSION_MAPS = 8,
};

static void outdate(drl_material_table *table, uint32_t index) {
    if (index < table->entries.count) {
        table->entries.items[index].epoch = 0;
    }
}

void drl_material_table_apply_asset_changes(const drl_pathway_context *context,
                                            drl_material_table *table) {
    const drl_assets *assets = context->assets;
    const uint64_t new_targets = context->device->counters.new_targets;
    table->epoch += table->epoch == 0 || table->new_targets != new_targets;
    drl_changed_assets changed =
        drl_assets_changed_since(assets, DRL_ASSET_MATERIAL, table->assets_revision);
    while (drl_changed_assets_next(&changed)) {
        outdate(table, drl_material_entry_index(changed.index, false));
        outdate(table, drl_material_entry_index(changed.index, true));
    }
    const drl_asset_users *users = &table->map_users;
    changed = drl_assets_changed_since(assets, DRL_ASSET_TEXTURE, table->assets_revision);
    while (drl_changed_assets_next(&changed)) {
        for (uint32_t link = drl_asset_users_first(users, DRL_ASSET_TEXTURE, changed.index); link;
             link = users->links.items[link].next_of_asset) {
            outdate(table, users->links.items[link].user);
        }
    }
    table->assets_revision = drl_assets_revision(assets);
    table->new_targets = new_targets;
}

static bool is_class(const drl_material_table *table, uint32_t number,
                     const drl_material_class *wanted) {
    return number && memcmp(&table->classes.items[number - 1], wanted, sizeof(*wanted)) == 0;
}

/* `*number` is the material's earlier class, which is tried before hashing. */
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

/* Whether each of the material's maps has a lookup of its own, with a layer in the row. */
static bool fits_table(drl_material_usage usage) {
    return !(usage.maps & DRL_CUSTOM_MAPS) && !(usage.features & DRL_USES_TRANSMISSION) &&
           drl_bits_count(usage.maps) <= MOST_MAPS &&
           drl_bits_count(usage.maps >> DRL_CORE_MAP_COUNT) <= MOST_EXTENSION_MAPS;
}

static uint32_t lookup_of(drl_material_usage usage, drl_map_role role) {
    if (role < DRL_CORE_MAP_COUNT) {
        return role;
    }
    return DRL_CORE_MAP_COUNT +
           drl_bits_count((usage.maps & ((1u << role) - 1)) >> DRL_CORE_MAP_COUNT);
}

/* Clears DRL_CLASS_READS_TABLE if some map is in no array, as it is a target. */
static drl_result place_maps(const drl_pathway_context *context,
                             const drl_stored_material *material, drl_material_class *class,
                             drl_material_row *row) {
    for (uint64_t maps = material->usage.maps; maps;) {
        const drl_map_role role = drl_bits_take(&maps);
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
        class->transformed_maps |=
            (uint32_t)drl_map_has_transform(drl_map_of(&material->desc, role)) << role;
        row->layers[lookup_of(material->usage, role)] = (uint8_t)place.layer;
    }
    return DRL_OK;
}

static bool depend_on_maps(drl_material_table *table, uint32_t index,
                           const drl_stored_material *material) {
    bool succeeded = true;
    for (uint64_t maps = material->usage.maps; succeeded && maps;) {
        const drl_texture texture = drl_map_of(&material->desc, drl_bits_take(&maps))->texture;
        succeeded = drl_asset_users_add(&table->map_users, DRL_ASSET_ID(DRL_ASSET_TEXTURE, texture),
                                        index, &table->entries.items[index].first_link);
    }
    return succeeded;
}

/* An entry keeps its texels while they are enough. */
static bool store_texels(drl_material_table *table, drl_material_entry *entry, float (*texels)[4],
                         uint32_t count) {
    if (count > entry->texels.count) {
        const uint32_t first = table->texels.count;
        if (!DRL_ARRAY_EXTEND(&table->texels, first + count)) {
            return false;
        }
        entry->texels = (drl_range){first, count};
    } else if (table->rewritten.count > table->entries.count) {
        /* The list grows without limit in frames that draw nothing. */
        table->rewritten.count = 0;
        table->uploaded_count = 0;
    } else if (entry->texels.first < table->uploaded_count) {
        drl_range *rewritten = DRL_ARRAY_PUSH(&table->rewritten);
        if (!rewritten) {
            return false;
        }
        *rewritten = entry->texels;
    }
    memcpy(table->texels.items + entry->texels.first, texels, count * sizeof(*texels));
    return true;
}

static bool write_texels(drl_material_table *table, drl_material_entry *entry,
                         const drl_stored_material *material, const drl_material_row *row,
                         bool has_transforms) {
    const drl_material_usage usage = material->usage;
    float texels[DRL_MOST_TEXELS_OF_MATERIAL][4] = {{0}};
    const uint32_t row_start = has_transforms ? 2 * lookup_of(usage, DRL_MAP_COUNT) : 0;
    for (uint64_t maps = has_transforms ? usage.maps : 0; maps;) {
        const drl_map_role role = drl_bits_take(&maps);
        drl_write_map_transform(drl_map_of(&material->desc, role),
                                texels + row_start - 2 - (size_t)2 * lookup_of(usage, role));
    }
    memcpy(texels + row_start, row, sizeof(*row));
    const uint32_t row_end = row_start + ROW_TEXELS;
    const uint32_t count =
        row_end + drl_write_factors(&material->desc, usage.features, texels + row_end);
    if (!store_texels(table, entry, texels, count)) {
        return false;
    }
    entry->result.row = entry->texels.first + row_start;
    return true;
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
                           drl_material handle, bool is_depth_pass) {
    const uint32_t index = drl_material_entry_index(handle.index, is_depth_pass);
    drl_material_entry *entry = &table->entries.items[index];
    drl_classified *result = &entry->result;
    drl_asset_users_remove(&table->map_users, &entry->first_link);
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
    if (!depend_on_maps(table, index, material)) {
        return DRL_ERROR_MEMORY;
    }
    if (fits_table(material->usage)) {
        class.flags |= DRL_CLASS_READS_TABLE;
        class.features = material->usage.features;
        DRL_TRY(place_maps(context, material, &class, &row));
    }
    if (!(class.flags & DRL_CLASS_READS_TABLE)) {
        class = (drl_material_class){.flags = class.flags, .only_material = handle.index + 1};
    } else if (!write_texels(table, entry, material, &row, class.transformed_maps != 0)) {
        return DRL_ERROR_MEMORY;
    }
    return find_class(table, &class, &result->class_number);
}

drl_result drl_material_table_add(const drl_pathway_context *context, drl_material_table *table,
                                  drl_material material, bool is_depth_pass) {
    const uint32_t index = drl_material_entry_index(material.index, is_depth_pass);
    if (!DRL_ARRAY_EXTEND(&table->entries, index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(classify(context, table, material, is_depth_pass));
    table->entries.items[index].epoch = table->epoch;
    return DRL_OK;
}

void drl_material_table_free(drl_material_table *table) {
    DRL_ARRAY_FREE(&table->classes);
    drl_hash_map_free(&table->by_class);
    DRL_ARRAY_FREE(&table->entries);
    drl_asset_users_free(&table->map_users);
    DRL_ARRAY_FREE(&table->texels);
    DRL_ARRAY_FREE(&table->rewritten);
}
