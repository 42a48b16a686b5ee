#include <drawlane/material.h>

#include "core/assets/material/maps.h"
#include "core/assets/material/ranges.h"
#include "core/assets/material/usage.h"
#include "core/assets/shader/material_shader.h"
#include "core/assets/shader/shader.h"
#include "core/assets/store/store.h"
#include "core/assets/store/transfer_plan.h"
#include "core/assets/texture/sampler.h"
#include "core/base/try.h"

#include <math.h>

typedef struct material_asset {
    drl_asset asset;
    drl_stored_material stored;
    drl_shader shader; /* the asset that `desc.shader` belongs to, or none */
} material_asset;

static const drl_stored_material default_material = {
    .desc = {
        .color = {1, 1, 1, 1},
        .roughness = 0.8f,
        .emission = {0, 0, 0, 1},
        .cutoff = 0.5f,
        .color_map.scale = {{1, 1}},
        .emission_map.scale = {{1, 1}},
        .metallic_roughness_map.scale = {{1, 1}},
        .normal_map.scale = {{1, 1}},
        .occlusion_map.scale = {{1, 1}},
        .normal_strength = 1,
        .occlusion_strength = 1,
        .custom_map.scale = {{1, 1}},
        .second_custom_map.scale = {{1, 1}},
        .third_custom_map.scale = {{1, 1}},
        .ior = 1.5f,
        .uses_specular = true,
        .specular = 1,
        .specular_color = {1, 1, 1, 1},
        .clearcoat_normal_strength = 1,
        .sheen_color = {0, 0, 0, 1},
        .attenuation_color = {1, 1, 1, 1},
        .iridescence_ior = 1.3f,
        .iridescence_thickness = 400,
        .iridescence_thickness_min = 100,
        .specular_map.scale = {{1, 1}},
        .specular_color_map.scale = {{1, 1}},
        .clearcoat_map.scale = {{1, 1}},
        .clearcoat_roughness_map.scale = {{1, 1}},
        .clearcoat_normal_map.scale = {{1, 1}},
        .sheen_color_map.scale = {{1, 1}},
        .sheen_roughness_map.scale = {{1, 1}},
        .transmission_map.scale = {{1, 1}},
        .thickness_map.scale = {{1, 1}},
        .iridescence_map.scale = {{1, 1}},
        .iridescence_thickness_map.scale = {{1, 1}},
        .anisotropy_map.scale = {{1, 1}},
    }};

static drl_asset_id id_of(drl_material material) {
    return DRL_ASSET_ID(DRL_ASSET_MATERIAL, material);
}

static drl_asset_id texture_at(const drl_material_desc *desc, drl_map_role map) {
    return DRL_ASSET_ID(DRL_ASSET_TEXTURE, drl_map_of(desc, map)->texture);
}

static void hold_textures_and_shader(drl_assets *assets, const drl_material_desc *desc) {
    const drl_shader shader = drl_shader_of(assets, desc->shader);
    drl_asset_hold(assets, DRL_ASSET_ID(DRL_ASSET_SHADER, shader));
    for (drl_map_role map = 0; map < DRL_MAP_COUNT; map++) {
        drl_asset_hold(assets, texture_at(desc, map));
    }
}

static void dispose(drl_assets *assets, drl_asset *asset) {
    drl_asset_drop(assets, DRL_ASSET_ID(DRL_ASSET_SHADER, ((material_asset *)asset)->shader));
    for (drl_map_role map = 0; map < DRL_MAP_COUNT; map++) {
        drl_asset_drop(assets, texture_at(&((material_asset *)asset)->stored.desc, map));
    }
}

static void move(const drl_transfer_plan *plan, drl_asset *asset, const drl_asset *old) {
    (void)old;
    ((material_asset *)asset)->stored.revision = 0; /* it was another store's */
    drl_material_desc *desc = &((material_asset *)asset)->stored.desc;
    for (drl_map_role map = 0; map < DRL_MAP_COUNT; map++) {
        const drl_asset_id texture = drl_transfer_hold(plan, texture_at(desc, map));
        drl_map_to_edit(desc, map)->texture = DRL_ASSET_HANDLE(drl_texture, texture);
    }
}

static drl_result check_desc(const drl_assets *assets, const drl_material_desc *desc) {
    if (!desc) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a material needs a description");
    }
    DRL_TRY(drl_material_check_ranges(desc));
    const char *fault = desc->shader ? drl_material_shader_fault(desc->shader) : NULL;
    if (fault) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a material's shader, %s, %s",
                        desc->shader->name ? desc->shader->name : "which has no name", fault);
    }
    if ((unsigned)desc->blend > DRL_BLEND_ADDITIVE) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a material's blend of %d is not a drl_blend",
                        (int)desc->blend);
    }
    for (drl_map_role map = 0; map < DRL_MAP_COUNT; map++) {
        if (!drl_asset_can_hold(assets, texture_at(desc, map))) {
            return drl_fail(DRL_ERROR_STALE, "a material's %s: %s", drl_map_name(map),
                            drl_error_message());
        }
        const drl_map *given = drl_map_of(desc, map);
        const drl_texture_data *texture = drl_texture_get(assets, given->texture);
        if (texture && texture->type != DRL_IMAGE_2D) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "a material's %s must be a 2D texture, and not an array or a cube",
                            drl_map_name(map));
        }
        if (!isfinite(given->scale.x + given->scale.y + given->rotation + given->offset.x +
                      given->offset.y)) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "a material's %s needs a finite scale, rotation and offset",
                            drl_map_name(map));
        }
        if (!drl_sampler_is_known(given->sampler)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "a material's %s has an unknown filter or wrap",
                            drl_map_name(map));
        }
    }
    return DRL_OK;
}

drl_material_desc drl_material_defaults(void) {
    return default_material.desc;
}

drl_material drl_material_create(drl_assets *assets, const drl_material_desc *desc) {
    material_asset *material =
        check_desc(assets, desc) == DRL_OK ? drl_allocate(1, sizeof(*material)) : NULL;
    if (!material) {
        return (drl_material){0};
    }
    material->asset.dispose = dispose;
    material->asset.move = move;
    material->stored = (drl_stored_material){drl_material_usage_of(desc), *desc, 0};
    material->shader = drl_shader_of(assets, desc->shader);
    hold_textures_and_shader(assets, desc);
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_MATERIAL, &material->asset);
    return DRL_ASSET_HANDLE(drl_material, id);
}

drl_material drl_material_from_color(drl_assets *assets, drl_color color) {
    drl_material_desc desc = default_material.desc;
    desc.color = color;
    return drl_material_create(assets, &desc);
}

drl_result drl_material_set(drl_assets *assets, drl_material material,
                            const drl_material_desc *desc) {
    material_asset *target = (material_asset *)drl_asset_require(assets, id_of(material));
    if (!target || check_desc(assets, desc) != DRL_OK) {
        return drl_error_code();
    }
    /* Hold the new assets before dropping the old, since one may be in both sets. */
    hold_textures_and_shader(assets, desc);
    dispose(assets, &target->asset);
    drl_assets_note_change(assets, id_of(material));
    target->stored = (drl_stored_material){drl_material_usage_of(desc), *desc, assets->revision};
    target->shader = drl_shader_of(assets, desc->shader);
    target->asset.is_changed = true;
    return DRL_OK;
}

drl_result drl_material_release(drl_assets *assets, drl_material material) {
    return drl_asset_release(assets, id_of(material));
}

const drl_stored_material *drl_material_find(const drl_assets *assets, drl_material material) {
    if (drl_asset_is_none(id_of(material))) {
        return &default_material;
    }
    const material_asset *found = (const material_asset *)drl_asset_find(assets, id_of(material));
    return found ? &found->stored : NULL;
}

const drl_material_desc *drl_material_get(const drl_assets *assets, drl_material material) {
    const drl_stored_material *found = drl_material_find(assets, material);
    return found ? &found->desc : NULL;
}
