#include <drawlane/variant.h>

#include "core/assets/model/variants.h"
#include "core/base/message.h"
#include "core/base/text.h"
#include "core/ecs/adoption.h"
#include "core/scene/spawn.h"

static drl_result copy_name(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_material_variant *variant = value;
    const bool has_name = variant->name != NULL;
    variant->copy = has_name ? drl_text_copy(variant->name) : NULL;
    variant->name = variant->copy;
    return has_name && !variant->copy ? DRL_ERROR_MEMORY : DRL_OK;
}

static bool holds_name(void *copy, const void *value) {
    return ((const drl_material_variant *)value)->name == copy;
}

static void bind_name(void *copy, void *value) {
    drl_material_variant *variant = value;
    variant->copy = copy;
    variant->name = copy;
}

static drl_block_layout layout = {
    .offset = offsetof(drl_material_variant, copy), .holds = holds_name, .bind = bind_name};

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_material_variant, model, DRL_AS_HANDLE("model")),
    DRL_FIELD(drl_material_variant, name),
    DRL_FIELD_UNSAVED(drl_material_variant, copy),
    {0},
};

DRL_COMPONENT_DEFINE(drl_material_variant, .copy = copy_name, .destroy = drl_block_destroy,
                     .user = &layout, .fields = fields);

/* Also finds the model of a root that was spawned while changes are deferred. */
static drl_model model_of(drl_world *world, drl_entity root) {
    if (drl_has(world, root, drl_material_variant)) {
        return drl_get(world, root, drl_material_variant)->model;
    }
    const drl_material_variant *pending =
        drl_is_deferring(world) ? drl_add(world, root, drl_material_variant) : NULL;
    const drl_model model = pending ? pending->model : (drl_model){0};
    if (pending && !model.generation) {
        drl_remove(world, root, drl_material_variant);
    }
    return model;
}

drl_result drl_model_set_variant(drl_world *world, drl_entity root, const char *name) {
    const drl_model handle = model_of(world, root);
    if (!handle.generation) {
        return drl_fail(DRL_ERROR_NOT_FOUND,
                        "entity %u is not the root of a spawned model that has variants",
                        root.index);
    }
    const drl_model_data *model = drl_model_get(drl_world_assets(world), handle);
    if (!model) {
        return drl_fail(DRL_ERROR_STALE, "the model of entity %u has been released", root.index);
    }
    if (!name || drl_variant_named(model, name) != DRL_NO_VARIANT) {
        return drl_set(world, root, drl_material_variant, .model = handle, .name = name);
    }
    char names[DRL_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; i < model->variant_count; i++) {
        drl_text_append(names, sizeof(names), "%s\"%s\"", i > 0 ? ", " : "", model->variants[i]);
    }
    return drl_fail(DRL_ERROR_NOT_FOUND, "the model has no variant named \"%s\": it has %s", name,
                    model->variant_count > 0 ? names : "none");
}
