/* drl_model_generate_levels: levels of detail for a model's meshes, with their material variants.
 */
#include "core/assets/mesh/levels.h"
#include "core/assets/model/model_asset.h"
#include "core/assets/model/variants.h"

/* Writes the variant parts of the mesh's new levels, unless `added` is NULL. Returns how many there
 * are. */
static uint32_t list_variant_parts(const drl_model_data *model, drl_mesh mesh,
                                   const drl_mesh_levels *levels, drl_variant_part *added) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->variant_part_count; i++) {
        const drl_variant_part *own = &model->variant_parts[i];
        for (uint32_t part = own->part + 1;
             own->mesh.index == mesh.index && part < levels->parts.count; part++) {
            if (levels->sources.items[part] != own->part) {
                continue;
            }
            if (added) {
                added[count] = *own;
                added[count].part = part;
            }
            count++;
        }
    }
    return count;
}

static drl_result replace_mesh(drl_assets *assets, drl_model_asset *model, drl_mesh mesh,
                               const drl_mesh_levels *levels) {
    const uint32_t old_count = model->data.variant_part_count;
    const uint32_t added_count = list_variant_parts(&model->data, mesh, levels, NULL);
    drl_variant_part *parts = added_count ? DRL_ARENA_NEW(&model->memory, drl_variant_part,
                                                          (size_t)old_count + added_count)
                                          : NULL;
    if (added_count && !parts) {
        return DRL_ERROR_MEMORY;
    }
    const drl_result result =
        drl_mesh_replace(assets, mesh, levels->parts.items, levels->parts.count);
    if (result != DRL_OK || !parts) {
        return result;
    }
    memcpy(parts, model->variant_parts, old_count * sizeof(*parts));
    list_variant_parts(&model->data, mesh, levels, parts + old_count);
    for (uint32_t i = 0; i < added_count; i++) {
        drl_asset_hold(assets, DRL_ASSET_ID(DRL_ASSET_MESH, mesh));
    }
    drl_variant_parts_sort(parts, old_count + added_count);
    model->variant_parts = parts;
    model->data.variant_parts = parts;
    model->data.variant_part_count += added_count;
    model->data.revision++;
    return DRL_OK;
}

drl_result drl_model_generate_levels(drl_assets *assets, drl_model model, float max_error) {
    if (!drl_asset_require(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model))) {
        return drl_error_code();
    }
    drl_model_asset *found = drl_model_find(assets, model);
    drl_assets_note_change(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
    drl_result result = DRL_OK;
    for (uint32_t i = 0; result == DRL_OK && i < found->data.node_count; i++) {
        const drl_mesh mesh = found->nodes[i].mesh;
        const drl_asset *asset = drl_asset_find(assets, DRL_ASSET_ID(DRL_ASSET_MESH, mesh));
        if (!asset || asset->built_in) {
            continue;
        }
        const drl_mesh_data *data = drl_mesh_get(assets, mesh);
        drl_mesh_levels levels = {0};
        result = drl_mesh_levels_make(&levels, data, max_error);
        if (result == DRL_OK && levels.parts.count > data->part_count) {
            result = replace_mesh(assets, found, mesh, &levels);
        }
        drl_mesh_levels_free(&levels);
    }
    return result;
}
