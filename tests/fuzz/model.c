#include "tests/fuzz/model.h"

#include "core/assets/store/store.h"
#include "core/scene/material_pose.h"
#include "tests/fuzz/folder.h"

#include <drawlane/animation.h>
#include <drawlane/component.h>
#include <drawlane/loop.h>
#include <drawlane/meshes.h>
#include <drawlane/variant.h>

#include <math.h>

/* Each of these costs as much as the whole model, and a few bytes can add another. */
enum {
    MOST_SCENES = 2,
    MOST_CLIPS = 3,
};

static void check_part(const drl_assets *assets, const drl_mesh_part *part) {
    fuzz_require(!part->material.generation || drl_material_get(assets, part->material));
    for (uint32_t i = 0; i < part->index_count; i++) {
        fuzz_require(part->indices[i] < part->vertex_count);
        const vec3s corner = part->positions[part->indices[i]];
        fuzz_require(isfinite(corner.x) && isfinite(corner.y) && isfinite(corner.z));
    }
}

static void check_meshes(const drl_assets *assets) {
    const drl_asset_table *table = &assets->tables[DRL_ASSET_MESH];
    for (uint32_t slot = 0; slot < table->slots.count; slot++) {
        const drl_mesh handle = {slot, drl_slot_pool_generation(&table->slots, slot)};
        const drl_mesh_data *mesh = drl_mesh_get(assets, handle);
        for (uint32_t i = 0; mesh && i < mesh->part_count; i++) {
            check_part(assets, &mesh->parts[i]);
        }
    }
}

static void pose_materials(const drl_assets *assets, const drl_material_pose *pose,
                           const drl_model_data *model) {
    for (uint32_t i = 0; pose && i < model->material_count; i++) {
        const drl_material_desc *rest = drl_material_get(assets, model->materials[i]);
        drl_material_desc posed = *rest;
        drl_material_pose_apply(pose, model, i, rest, &posed);
    }
}

static void play_clips(drl_world *world, const drl_assets *assets, drl_entity root,
                       const drl_model_data *model) {
    for (uint32_t i = 0; i < model->clip_count && i < MOST_CLIPS; i++) {
        const drl_playback how = {.fade = 0.5f, .backwards = i == 1, .once = i == 2};
        fuzz_require(drl_animation_play(world, root, model->clips[i].name, &how) == DRL_OK);
        fuzz_require(drl_world_advance(world, 0.2) == DRL_OK);
        pose_materials(assets, drl_get(world, root, drl_material_pose), model);
    }
}

static void spawn(const drl_assets *assets, drl_model model, uint32_t scene) {
    drl_world *world = drl_world_create();
    fuzz_require(world);
    const drl_entity root = drl_model_spawn_scene(world, assets, model, scene);
    fuzz_require(root.generation);
    fuzz_require(drl_world_advance(world, 0.01) == DRL_OK);
    const drl_model_data *data = drl_model_get(assets, model);
    if (data->variant_count > 0) {
        fuzz_require(drl_model_set_variant(world, root, data->variants[0]) == DRL_OK);
    }
    play_clips(world, assets, root, data);
    drl_world_destroy(world);
}

void fuzz_model(const char *name, drl_bytes file) {
    drl_assets *assets = drl_assets_create();
    fuzz_require(assets);
    const drl_model model =
        drl_model_load_memory(assets, file.data, file.size, fuzz_path_of(name).text);
    const drl_model_data *data = drl_model_get(assets, model);
    if (data) {
        check_meshes(assets);
        for (uint32_t i = 0; i == 0 || (i < data->scene_count && i < MOST_SCENES); i++) {
            spawn(assets, model, i);
        }
        fuzz_require(drl_model_release(assets, model) == DRL_OK);
    } else {
        fuzz_check_refusal();
    }
    for (int kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        fuzz_require(assets->tables[kind].slots.live_count == 0);
    }
    drl_assets_destroy(assets);
}
