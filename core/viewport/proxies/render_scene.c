#include "core/viewport/proxies/render_scene.h"

#include "core/assets/store/store.h"
#include "core/base/extension_table.h"
#include "core/base/try.h"
#include "core/ecs/reader.h"
#include "core/transform/matrices.h"
#include "core/viewport/proxies/bounds.h"
#include "core/viewport/proxies/sort.h"

enum {
    MOST_PARAMETER_BYTES = 4096,
};

drl_result drl_render_scene_init(drl_render_scene *scene, drl_world *world, drl_assets *assets) {
    drl_world_hold(world);
    drl_assets_hold(assets);
    scene->instances = drl_instances_make(world, &scene->kinds);
    scene->context = (drl_kind_context){
        .world = world,
        .assets = assets,
        .matrices = drl_lossy_reader_create(world, DRL_TYPE(drl_matrix)),
        .instances = &scene->instances.registry,
    };
    if (!scene->context.matrices) {
        return drl_error_code();
    }
    DRL_TRY(drl_inheritance_init(&scene->context.inheritance, world));
    scene->context.model_materials = drl_model_materials_make(&scene->context.inheritance, assets);
    return drl_type_register(world, DRL_TYPE(drl_instance_data));
}

void drl_render_scene_free(drl_render_scene *scene) {
    drl_registry_free(&scene->instances.registry);
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_free(scene->kinds.items[i]);
    }
    DRL_ARRAY_FREE(&scene->kinds);
    drl_sources_free(&scene->sources);
    drl_model_materials_free(&scene->context.model_materials);
    drl_inheritance_free(&scene->context.inheritance);
    DRL_ARRAY_FREE(&scene->moved_rows.words);
    drl_reader_destroy(scene->context.matrices);
    drl_caster_changes_free(&scene->context.casters);
    DRL_ARRAY_FREE(&scene->context.screen_changes.listed);
    drl_kept_texts_free(&scene->context.texts);
    drl_world_release(scene->context.world);
    drl_assets_end_hold(scene->context.assets);
}

static drl_result check_kind(const drl_render_scene *scene, const drl_kind_desc *desc) {
    if (!desc->component || !desc->describe) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a kind needs a component and a describe function");
    }
    if (desc->parameter_size > MOST_PARAMETER_BYTES) {
        return drl_fail(DRL_ERROR_LIMIT, "kind %s: parameters hold at most %d bytes", desc->name,
                        MOST_PARAMETER_BYTES);
    }
    if (scene->kinds.count == 1u << DRL_KIND_BITS) {
        return drl_fail(DRL_ERROR_LIMIT, "a viewport has at most %u kinds", scene->kinds.count);
    }
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        const drl_kind_desc *other = &scene->kinds.items[i]->desc;
        if (other->component == desc->component || strcmp(other->name, desc->name) == 0) {
            return drl_fail(DRL_ERROR_CONFLICT,
                            "kind %s has the name or the component of kind %s: each needs its own "
                            ".name and .component",
                            desc->name, other->name);
        }
    }
    return drl_type_register(scene->context.world, desc->component);
}

drl_kind drl_render_scene_add_kind(drl_render_scene *scene, const drl_kind_desc *desc) {
    drl_kind_desc own;
    DRL_TABLE_COPY(&own, desc);
    own.name = own.name ? own.name : drl_type_name(own.component);
    if (check_kind(scene, &own) != DRL_OK ||
        drl_keep_name(&scene->context.texts, &own.name) != DRL_OK ||
        !DRL_ARRAY_RESERVE(&scene->kinds, scene->kinds.count + 1)) {
        return (drl_kind){0};
    }
    drl_kind_state *kind =
        drl_kind_create(&scene->context, &own, (drl_kind){scene->kinds.count + 1});
    if (!kind) {
        return (drl_kind){0};
    }
    scene->kinds.items[scene->kinds.count++] = kind;
    return kind->handle;
}

static uint32_t registry_count(const drl_render_scene *scene) {
    return scene->kinds.count + scene->sources.count;
}

static drl_registry *registry_at(const drl_render_scene *scene, uint32_t index) {
    return index < scene->kinds.count ? &scene->kinds.items[index]->registry
                                      : &scene->sources.items[index - scene->kinds.count]->registry;
}

static drl_result follow_inheritance(drl_render_scene *scene) {
    drl_dirty_set *changed = &scene->context.inheritance.changed;
    for (uint32_t index = drl_dirty_set_find(changed, 0, true); index < drl_dirty_set_end(changed);
         index = drl_dirty_set_find(changed, index + 1, true)) {
        for (uint32_t i = 0; i < registry_count(scene); i++) {
            const uint32_t slot = drl_registry_slot(registry_at(scene, i), index);
            if (slot != DRL_NO_SLOT) {
                DRL_TRY(drl_registry_refresh(registry_at(scene, i), slot));
            }
        }
    }
    drl_dirty_set_clear(changed);
    return DRL_OK;
}

static drl_result mark_moved_slots(drl_render_scene *scene) {
    drl_reader *reader = scene->context.matrices;
    drl_dirty_set *rows = &scene->moved_rows;
    if (!drl_dirty_set_reserve(rows, reader->pool->count)) {
        return DRL_ERROR_MEMORY;
    }
    const drl_changes losses = drl_reader_look(reader);
    drl_reader_take_rows(reader, rows);
    const uint32_t count = drl_dirty_set_count(rows);
    for (uint32_t i = 0; i < registry_count(scene); i++) {
        drl_registry_follow(registry_at(scene, i), reader->pool, rows, count, &losses);
    }
    drl_dirty_set_clear(rows);
    reader->has_overflowed = false;
    return DRL_OK;
}

/* Returns whether a camera has moved. */
static bool update_sources(const drl_render_scene *scene) {
    bool has_view_moved = false;
    for (uint32_t i = 0; i < scene->sources.count; i++) {
        drl_source *source = scene->sources.items[i];
        const bool has_moved = drl_source_update_placements(source, scene->context.matrices->pool,
                                                            &scene->context.inheritance);
        has_view_moved = has_view_moved || (has_moved && source->type == DRL_SOURCE_VIEW);
    }
    return has_view_moved;
}

static void place_with_matrices(drl_pending_matrices *pending, void *user) {
    const drl_render_scene *scene = user;
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_place_with_matrices(scene->kinds.items[i], pending);
    }
}

static void forget_placed(const drl_render_scene *scene) {
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_dirty_set_clear(&scene->kinds.items[i]->placed);
    }
}

drl_result drl_render_scene_update_matrices(drl_render_scene *scene) {
    drl_matrix_claimer claimer = {place_with_matrices, scene, false};
    forget_placed(scene);
    DRL_TRY(drl_transforms_update_with(scene->context.world, &claimer));
    if (claimer.is_outdated) {
        forget_placed(scene);
    }
    return DRL_OK;
}

drl_result drl_render_scene_update(drl_render_scene *scene) {
    /* Before the kinds, since a new proxy looks up what its entity has from these three. */
    DRL_TRY(drl_inheritance_sync(&scene->context.inheritance));
    DRL_TRY(drl_model_materials_sync(&scene->context.model_materials));
    DRL_TRY(drl_registry_sync(&scene->instances.registry));
    for (uint32_t i = 0; i < registry_count(scene); i++) {
        DRL_TRY(drl_registry_sync(registry_at(scene, i)));
    }
    DRL_TRY(follow_inheritance(scene));
    DRL_TRY(mark_moved_slots(scene));
    const bool has_view_moved = update_sources(scene);
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        drl_kind_state *kind = scene->kinds.items[i];
        DRL_TRY(drl_kind_follow_assets(kind));
        DRL_TRY(drl_kind_update_bounds(kind, has_view_moved));
        scene->proxy_count += kind->registry.used_count;
    }
    return DRL_OK;
}
