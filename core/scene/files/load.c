/* The steps of a load, in an order that lets any failure be undone. */
#include "core/assets/formats/text_file.h"
#include "core/assets/store/file.h"
#include "core/base/saved_error.h"
#include "core/base/try.h"
#include "core/ecs/deferral.h"
#include "core/ecs/entities.h"
#include "core/ecs/loop.h"
#include "core/ecs/types.h"
#include "core/scene/files/load_assets.h"
#include "core/scene/files/load_components.h"
#include "core/scene/files/load_order.h"
#include "core/scene/files/load_state.h"
#include "core/scene/files/load_tree.h"
#include "core/scene/files/unknown_fields.h"
#include "core/scene/files/world_arenas.h"
#include "core/scene/spawn.h"

#include <drawlane/transform.h>

#include <stdio.h>
#include <stdlib.h>

static drl_result fill_entities(drl_scene_loader *loader) {
    for (uint32_t i = 0; i < loader->index.entities.count; i++) {
        const drl_indexed_entity *indexed = &loader->index.entities.items[i];
        const drl_result result = drl_loader_fill_entity(loader, indexed);
        if (result != DRL_OK) {
            return indexed->id ? drl_fail(result, "entity %u: %s", indexed->id, drl_error_message())
                               : result;
        }
    }
    return DRL_OK;
}

/* Warns of unknown top-level keys. Skips the row orders, since an unknown type's components have
 * been reported already. */
static drl_result report_top_level(drl_scene_loader *loader, const drl_data_node *top) {
    for (uint32_t i = 0; i < top->count; i++) {
        const drl_data_node *member = &top->members[i];
        if (strcmp(member->key, DRL_ROWS_KEY) != 0) {
            DRL_TRY(drl_unknown_fields_report(member, &(drl_key_path){.key = member->key},
                                              &loader->warnings));
        }
    }
    return DRL_OK;
}

/* Reads the sections and events, moves the singletons out to `singletons`, and keeps the remaining
 * unknown keys for the next save. */
static drl_result read_top_level(drl_scene_loader *loader, drl_data_node *singletons) {
    drl_data_node top = {.kind = DRL_DATA_RECORD,
                         .members = loader->index.top.items,
                         .count = loader->index.top.count,
                         .is_read = true};
    DRL_TRY(drl_loader_resolve(loader, &top));
    DRL_TRY(drl_loader_read_sections(loader));
    DRL_TRY(drl_loader_post_events(loader));
    drl_data_node *given = drl_data_find(&top, "singletons");
    if (given) {
        *singletons = *given;
        *given = (drl_data_node){.key = given->key, .is_read = true};
    }
    DRL_TRY(report_top_level(loader, &top));
    if (!drl_unknown_fields_prune(&top)) {
        return DRL_OK;
    }
    loader->scene->unknown_fields = drl_data_copy(&top, &loader->scene->memory);
    return loader->scene->unknown_fields ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result build(drl_scene_loader *loader, bool *has_singletons) {
    drl_data_node singletons = {0};
    drl_loader_choose_scope(loader);
    DRL_TRY(drl_loader_read_order(loader));
    DRL_TRY(drl_loader_make_tree(loader));
    DRL_TRY(drl_loader_set_up_types(loader));
    DRL_TRY(drl_loader_make_assets(loader));
    DRL_TRY(fill_entities(loader));
    DRL_TRY(drl_loader_order_pools(loader));
    DRL_TRY(drl_loader_reserve_draw_order(loader));
    DRL_TRY(read_top_level(loader, &singletons));
    if (!singletons.key) {
        return DRL_OK;
    }
    if (loader->options.as_prefab) {
        snprintf(loader->warnings.location, sizeof(loader->warnings.location), "line %u",
                 singletons.line);
        return drl_warnings_add(&loader->warnings, &(drl_key_path){.key = singletons.key},
                                "are left out of a prefab");
    }
    *has_singletons = true;
    return drl_loader_fill_singletons(loader, &singletons);
}

/* Observers are muted until the scene is complete, so they never see a failed load. */
static drl_result build_or_undo(drl_scene_loader *loader) {
    drl_world *world = loader->world;
    bool has_singletons = false;
    drl_defer_begin(world);
    world->mutes_observers = true;
    const drl_result result = build(loader, &has_singletons);
    if (result == DRL_OK) {
        drl_loader_apply_sections(loader);
        drl_loader_apply_draw_order(loader);
    } else {
        drl_loader_undo_events(loader);
        /* Destroy hooks may fail too, and must not replace the load's error. */
        drl_saved_error cause;
        drl_error_save(&cause);
        drl_loader_undo_tree(loader);
        drl_error_restore(&cause);
    }
    world->mutes_observers = false;
    for (uint32_t i = 0; result == DRL_OK && i < loader->index.entities.count; i++) {
        drl_loader_notify_observers(loader, loader->index.entities.items[i].entity);
    }
    if (result == DRL_OK && has_singletons) {
        drl_loader_notify_observers(loader, DRL_SINGLETONS);
    }
    return drl_defer_end_with(world, result);
}

static drl_result prepare_world(drl_world *world, const drl_assets *assets) {
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_transform)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_interpolation)));
    DRL_TRY(drl_type_register_lazily(world, DRL_TYPE(drl_unsaved)));
    return drl_world_assets(world) ? DRL_OK : drl_world_set_assets(world, assets);
}

static drl_result load_text(drl_scene_loader *loader, drl_bytes text, drl_scene *handle) {
    drl_assets *assets = loader->asset_reader.assets;
    loader->scene = drl_scene_create(assets, handle);
    if (!loader->scene) {
        return DRL_ERROR_MEMORY;
    }
    loader->scene->world = loader->world;
    loader->asset_reader.scene = loader->scene;
    loader->index = (drl_scene_index){.json.parser = drl_json_parser_of(text, &loader->arena),
                                      .record_arena = &loader->arena,
                                      .top_arena = &loader->top_arena,
                                      .kind_arena = &loader->scene->memory};
    DRL_TRY(drl_scene_index_build(&loader->index));
    DRL_TRY(prepare_world(loader->world, assets));
    drl_world_arenas_collect(loader->world);
    DRL_TRY(build_or_undo(loader));
    /* Compute the world matrices that the saved world would have had at the start of its next
     * frame. If this fails, the next update computes them. */
    if (loader->resumes && loader->world->loop.frame_count > 0) {
        drl_emit_untyped(loader->world, DRL_TYPE(drl_world_resumed), NULL);
        drl_transforms_update(loader->world);
    }
    if (loader->is_clockless) {
        drl_emit_untyped(loader->world, DRL_TYPE(drl_clockless_world_loaded), NULL);
    }
    /* The world's link to an asset store exists by now, so changing it cannot fail. */
    return drl_world_set_assets(loader->world, assets);
}

static drl_result load_file(drl_scene_loader *loader, const char *path, drl_scene *handle) {
    if (!loader->world || !loader->asset_reader.assets ||
        (loader->options.shader_count > 0 && !loader->options.shaders)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a load needs a world, an asset store and the shaders that it counts");
    }
    if ((uint32_t)loader->options.resume > DRL_RESUME_NEVER) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the option resume is not a drl_resume");
    }
    DRL_TRY(drl_require_no_deferral(loader->world, "load a scene"));
    if (!drl_entity_is_none(loader->options.parent)) {
        DRL_TRY(drl_require_entity(loader->world, loader->options.parent, "load under a parent"));
    }
    drl_blob file = {0};
    drl_scene_location *location = &loader->asset_reader.location;
    DRL_TRY(drl_scene_locate(loader->asset_reader.assets, path, location));
    DRL_TRY(drl_file_read(location->path, &file));
    drl_bytes text;
    char *converted = NULL;
    drl_result result = drl_text_file_decode(drl_blob_bytes(file), &text, &converted);
    if (result == DRL_OK) {
        result = load_text(loader, text, handle);
    }
    drl_free(converted);
    drl_free(file.data);
    return result;
}

static void free_loader(drl_scene_loader *loader) {
    drl_scene_index_free(&loader->index);
    drl_arena_free(&loader->arena);
    drl_arena_free(&loader->top_arena);
    DRL_ARRAY_FREE(&loader->warnings.list);
    DRL_ARRAY_FREE(&loader->sections);
    DRL_ARRAY_FREE(&loader->posted_events);
    DRL_ARRAY_FREE(&loader->old_singletons);
    DRL_ARRAY_FREE(&loader->free_slots);
}

drl_scene drl_scene_load(drl_world *world, drl_assets *assets, const char *path,
                         const drl_scene_load_desc *options) {
    /* A model's reader may recover from errors. A successful load must not leave them as the last
     * error. */
    drl_saved_error earlier;
    drl_error_save(&earlier);

    /* Copy the path, since it may lie in a component that the load moves or replaces. */
    char path_copy[PATH_MAX + 1];
    if (path) {
        snprintf(path_copy, sizeof(path_copy), "%s", path);
        path = path_copy;
    }

    drl_scene_loader loader = {.world = world};
    if (options) {
        loader.options = *options;
    }
    loader.asset_reader = (drl_asset_reader){.assets = assets,
                                             .codec = {.arena = &loader.arena, .is_compact = true},
                                             .options = &loader.options,
                                             .warnings = &loader.warnings};
    drl_scene handle = {0};
    if (load_file(&loader, path, &handle) == DRL_OK && loader.scene) {
        loader.scene->data.unknown_count = loader.warnings.count;
        drl_warnings_log(&loader.warnings, path);
        drl_error_restore(&earlier);
    } else {
        drl_file_blame(path);
        drl_scene_release(assets, handle);
        handle = (drl_scene){0};
    }
    free_loader(&loader);
    return handle;
}
