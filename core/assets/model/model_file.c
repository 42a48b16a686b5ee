#include "core/assets/model/model_file.h"

#include "core/assets/formats/gltf/gltf.h"
#include "core/assets/formats/obj/obj.h"
#include "core/assets/material/maps.h"
#include "core/assets/model/model_asset.h"
#include "core/assets/model/unseen.h"

#include <stdatomic.h>

/* Returns false, and does nothing, if the asset is none, has its own file, or already has an
 * origin. */
static bool set_origin(const drl_assets *assets, drl_asset_id id, drl_asset_origin origin) {
    drl_asset *asset = drl_asset_find(assets, id);
    if (!asset || asset->source || asset->origin.load_id) {
        return false;
    }
    asset->origin = origin;
    return true;
}

static void set_mesh_origins(const drl_assets *assets, drl_mesh mesh, drl_asset_origin origin) {
    if (!set_origin(assets, DRL_ASSET_ID(DRL_ASSET_MESH, mesh), origin)) {
        return;
    }
    const drl_mesh_data *data = drl_mesh_get(assets, mesh);
    for (; origin.part < data->part_count; origin.part++) {
        const drl_material material = data->parts[origin.part].material;
        set_origin(assets, DRL_ASSET_ID(DRL_ASSET_MATERIAL, material), origin);
        for (origin.map = 0; origin.map < DRL_MAP_COUNT; origin.map++) {
            const drl_map *map = drl_map_of(drl_material_get(assets, material), origin.map);
            set_origin(assets, DRL_ASSET_ID(DRL_ASSET_TEXTURE, map->texture), origin);
        }
    }
}

/* Records where each mesh, material and texture is first used, so that a scene file can refer to it
 * by node, part and map. */
static void set_part_origins(const drl_assets *assets, drl_model_asset *model) {
    static atomic_uint_least64_t last_load_id;
    drl_asset_origin origin = {.load_id = ++last_load_id};
    model->asset.origin = origin;
    for (; origin.node < model->data.node_count; origin.node++) {
        set_mesh_origins(assets, model->nodes[origin.node].mesh, origin);
    }
}

static drl_asset_id read_file(drl_assets *assets, const char *path, drl_bytes file,
                              drl_format format) {
    (void)format;
    assets->is_reading_model = true;
    const drl_model model = drl_obj_recognizes(path, file) ? drl_obj_read(assets, path, file)
                                                           : drl_gltf_read(assets, path, file);
    assets->is_reading_model = false;
    if (!model.generation) {
        drl_name_actual_format(file, "glTF file or an OBJ file");
        return DRL_ASSET_ID(DRL_ASSET_MODEL, model);
    }
    drl_model_asset *asset = drl_model_find(assets, model);
    set_part_origins(assets, asset);
    if (drl_model_warn_of_unseen(assets, &asset->data, path) != DRL_OK) {
        drl_model_release(assets, model);
        return DRL_ASSET_ID(DRL_ASSET_MODEL, (drl_model){0});
    }
    return DRL_ASSET_ID(DRL_ASSET_MODEL, model);
}

const drl_file_reader drl_model_file_reader = {DRL_ASSET_MODEL, read_file};

drl_model drl_model_load(drl_assets *assets, const char *path) {
    const drl_asset_id id = drl_asset_load(assets, &drl_model_file_reader, path, 0);
    return DRL_ASSET_HANDLE(drl_model, id);
}

drl_model drl_model_load_memory(drl_assets *assets, const void *bytes, size_t size,
                                const char *path) {
    const drl_asset_id id =
        drl_asset_load_memory(assets, &drl_model_file_reader, path, (drl_bytes){bytes, size}, 0);
    return DRL_ASSET_HANDLE(drl_model, id);
}

drl_result drl_model_reload(drl_assets *assets, drl_model model) {
    return drl_asset_reload(assets, &drl_model_file_reader, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
}

const char *drl_model_path(const drl_assets *assets, drl_model model) {
    return drl_asset_path(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
}
