#include "core/viewport/proxies/model_materials.h"

#include "core/assets/model/variants.h"
#include "core/assets/store/change_log.h"
#include "core/base/try.h"
#include "core/scene/material_pose.h"

#include <drawlane/log.h>
#include <drawlane/variant.h>

/* The model that a record was made for. */
typedef struct model_stamp {
    drl_model model;
    uint32_t revision; /* 0 if the model is gone */
} model_stamp;

typedef struct variant_record {
    model_stamp stamp;
    uint32_t variant;
    bool is_missing; /* the model has no variant of the component's name */
} variant_record;

typedef struct pose_record {
    model_stamp stamp;
    DRL_ARRAY(drl_material) copies; /* as the model's materials; none until a clip drives one */
} pose_record;

/* Returns whether the stamp was out of date. */
static bool update_stamp(model_stamp *stamp, drl_model handle, const drl_model_data *model) {
    const model_stamp before = *stamp;
    *stamp = (model_stamp){handle, model ? model->revision : 0};
    return memcmp(&before, stamp, sizeof(before)) != 0;
}

static drl_result describe_variant(drl_registry *registry, uint32_t slot, const void *component,
                                   bool is_new) {
    const drl_model_registry *owner = (const drl_model_registry *)registry;
    const drl_material_variant *choice = component;
    const drl_model_data *model = drl_model_get(owner->assets, choice->model);
    const bool is_named = model && choice->name;
    const uint32_t variant = is_named ? drl_variant_named(model, choice->name) : DRL_NO_VARIANT;
    const bool is_missing = is_named && variant == DRL_NO_VARIANT;
    variant_record *record = drl_registry_payload(registry, slot);
    if (is_missing && !record->is_missing) {
        drl_log(DRL_LOG_WARNING,
                "the model of entity %u has no variant named \"%.100s\", and shows its usual "
                "materials",
                registry->owners.items[slot], choice->name);
    }
    if (update_stamp(&record->stamp, choice->model, model) || is_new ||
        variant != record->variant) {
        drl_inheritance_touch_tree(owner->inheritance, registry->owners.items[slot]);
    }
    record->variant = variant;
    record->is_missing = is_missing;
    return DRL_OK;
}

static void drop_pose(drl_registry *registry, uint32_t slot) {
    pose_record *record = drl_registry_payload(registry, slot);
    for (uint32_t i = 0; i < record->copies.count; i++) {
        drl_material_release(((drl_model_registry *)registry)->assets, record->copies.items[i]);
    }
    DRL_ARRAY_FREE(&record->copies);
}

/* Sets `*has_added` if a clip drives a material for the first time. */
static drl_result add_copies(drl_assets *assets, const drl_model_data *model, drl_pose_layer layer,
                             pose_record *record, bool *has_added) {
    const drl_clip clip = drl_material_tracks(model, layer);
    for (uint32_t i = 0; i < clip.track_count; i++) {
        const uint32_t index = clip.tracks[i].index;
        if (!DRL_ARRAY_EXTEND(&record->copies, index + 1)) {
            return DRL_ERROR_MEMORY;
        }
        drl_material *copy = &record->copies.items[index];
        if (!copy->generation) {
            *copy = drl_material_create(assets, drl_material_get(assets, model->materials[index]));
            *has_added = true;
        }
        if (!copy->generation) {
            return drl_error_code();
        }
    }
    return DRL_OK;
}

/* A copy is set only if it changes, since each change makes viewports check its looks again.
 * If the values overflow, the set fails and the copy stays as it was. */
static void pose_copy(drl_assets *assets, const drl_material_pose *pose,
                      const drl_model_data *model, uint32_t index, drl_material copy) {
    const drl_material_desc *rest = drl_material_get(assets, model->materials[index]);
    drl_material_desc posed;
    memcpy(&posed, rest, sizeof(posed));
    drl_material_pose_apply(pose, model, index, rest, &posed);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    if (memcmp(&posed, drl_material_get(assets, copy), sizeof(posed)) != 0) {
        drl_material_set(assets, copy, &posed);
    }
}

static drl_result describe_pose(drl_registry *registry, uint32_t slot, const void *component,
                                bool is_new) {
    const drl_model_registry *owner = (const drl_model_registry *)registry;
    const drl_material_pose *pose = component;
    const drl_model_data *model = drl_model_get(owner->assets, pose->model);
    pose_record *record = drl_registry_payload(registry, slot);
    bool has_other_copies = update_stamp(&record->stamp, pose->model, model) || is_new;
    if (has_other_copies) {
        drop_pose(registry, slot);
    }
    drl_result result = DRL_OK;
    for (uint32_t i = 0; model && result == DRL_OK && i < DRL_MAX_POSE_LAYERS; i++) {
        result = add_copies(owner->assets, model, pose->layers[i], record, &has_other_copies);
    }
    if (has_other_copies) {
        drl_inheritance_touch_tree(owner->inheritance, registry->owners.items[slot]);
    }
    for (uint32_t i = 0; model && i < record->copies.count; i++) {
        if (record->copies.items[i].generation) {
            pose_copy(owner->assets, pose, model, i, record->copies.items[i]);
        }
    }
    return result;
}

drl_model_materials drl_model_materials_make(drl_inheritance *inheritance, drl_assets *assets) {
    static const drl_registrar variants = {.describe = describe_variant};
    static const drl_registrar poses = {.describe = describe_pose, .drop = drop_pose};
    drl_world *world = inheritance->world;
    return (drl_model_materials){
        .variants = {drl_registry_make(world, DRL_TYPE(drl_material_variant),
                                       sizeof(variant_record), &variants),
                     assets, inheritance},
        .poses = {drl_registry_make(world, DRL_TYPE(drl_material_pose), sizeof(pose_record),
                                    &poses),
                  assets, inheritance},
    };
}

void drl_model_materials_free(drl_model_materials *materials) {
    drl_registry_free(&materials->variants.registry);
    drl_registry_free(&materials->poses.registry);
    DRL_ARRAY_FREE(&materials->replaced);
}

static drl_result sync(drl_registry *registry, bool have_assets_changed) {
    DRL_TRY(drl_registry_sync(registry));
    for (uint32_t slot = 0; have_assets_changed && slot < registry->owners.count; slot++) {
        if (drl_registry_is_used(registry, slot)) {
            DRL_TRY(drl_registry_refresh(registry, slot));
        }
    }
    return DRL_OK;
}

drl_result drl_model_materials_sync(drl_model_materials *materials) {
    if (materials->poses.inheritance->entities.count == 0) {
        return DRL_OK;
    }
    const drl_assets *assets = materials->poses.assets;
    const uint64_t revision = materials->assets_revision;
    const bool has_new_model = drl_assets_have_changed(assets, DRL_ASSET_MODEL, revision);
    const bool has_new_material = drl_assets_have_changed(assets, DRL_ASSET_MATERIAL, revision);
    DRL_TRY(sync(&materials->variants.registry, has_new_model));
    DRL_TRY(sync(&materials->poses.registry, has_new_model || has_new_material));
    materials->assets_revision = drl_assets_revision(assets);
    return DRL_OK;
}

static const void *record_of(const drl_model_registry *owner, uint32_t root) {
    const uint32_t slot = drl_registry_slot(&owner->registry, root);
    return slot == DRL_NO_SLOT ? NULL : drl_registry_payload(&owner->registry, slot);
}

/* Returns none if no clip has driven the material. */
static drl_material copy_of(const drl_assets *assets, const pose_record *pose,
                            drl_material material) {
    const drl_model_data *model = pose ? drl_model_get(assets, pose->stamp.model) : NULL;
    for (uint32_t i = 0; model && i < pose->copies.count; i++) {
        if (model->materials[i].index == material.index && pose->copies.items[i].generation) {
            return pose->copies.items[i];
        }
    }
    return (drl_material){0};
}

drl_result drl_model_materials_of(drl_model_materials *materials, drl_inherited from,
                                  const drl_look *look) {
    drl_part_materials *replaced = &materials->replaced;
    replaced->count = 0;
    if ((!from.variant_root && !from.pose_root) || look->material.generation ||
        look->ignores_materials) {
        return DRL_OK;
    }
    const drl_assets *assets = materials->poses.assets;
    const drl_mesh_data *mesh = drl_mesh_get(assets, look->mesh);
    const variant_record *choice = record_of(&materials->variants, from.variant_root);
    const pose_record *pose = record_of(&materials->poses, from.pose_root);
    const drl_model_data *model = choice ? drl_model_get(assets, choice->stamp.model) : NULL;
    for (uint32_t i = 0; mesh && i < mesh->part_count; i++) {
        const drl_material chosen =
            model ? drl_variant_material(model, choice->variant, look->mesh, i) : (drl_material){0};
        const drl_material copy =
            copy_of(assets, pose, chosen.generation ? chosen : mesh->parts[i].material);
        if (!chosen.generation && !copy.generation) {
            continue;
        }
        if (!DRL_ARRAY_EXTEND(replaced, i + 1)) {
            return DRL_ERROR_MEMORY;
        }
        replaced->items[i] = copy.generation ? copy : chosen;
    }
    return DRL_OK;
}
