/* A file's assets, and the references that lead to them and to entities. */
#include "core/scene/files/loader.h"

#include "core/base/try.h"
#include "core/scene/files/leftovers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int compare_with_memo(const void *first, const void *second) {
    const drl_datum *reference = first;
    const drl_asset_memo *memo = second;
    const int order = strcmp(reference->text, memo->kind);
    return order ? order : (reference->bits > memo->id) - (reference->bits < memo->id);
}

static drl_result fail_missing(const drl_datum *reference) {
    return drl_datum_fail(reference, NULL, "the file has no %s with the id %" PRIu64,
                          reference->text, reference->bits);
}

static drl_result resolve_entity(const drl_scene_loader *loader, drl_datum *datum) {
    const drl_listed_entity *listed = drl_loader_find_entity(loader, datum->bits);
    if (!listed && datum->bits != 0) {
        return fail_missing(datum);
    }
    datum->kind = DRL_DATUM_ENTITY;
    datum->entity = listed ? listed->entity : DRL_SINGLETONS;
    datum->bits = 0;
    return DRL_OK;
}

static drl_result resolve_asset(const drl_scene_asset *scene, drl_datum *datum) {
    const drl_asset_memo *memo = scene->memos.count == 0
                                     ? NULL
                                     : bsearch(datum, scene->memos.items, scene->memos.count,
                                               sizeof(*memo), compare_with_memo);
    if (!memo) {
        /* With a kind that neither the library nor the file has, it only looks like a reference. */
        return drl_asset_form_named(datum->text) ? fail_missing(datum) : DRL_OK;
    }
    if (memo->asset.generation) {
        datum->kind =
            memo->asset.kind == DRL_ASSET_UNKNOWN ? DRL_DATUM_UNKNOWN_ASSET : DRL_DATUM_HANDLE;
        datum->handle = DRL_ASSET_HANDLE(drl_handle, memo->asset);
    }
    return DRL_OK;
}

drl_result drl_loader_resolve(const drl_scene_loader *loader, drl_datum *datum) {
    if (datum->kind == DRL_DATUM_REFERENCE) {
        return strcmp(datum->text, DRL_ENTITY_KIND) == 0 ? resolve_entity(loader, datum)
                                                         : resolve_asset(loader->scene, datum);
    }
    for (uint32_t i = 0; drl_datum_has_members(datum) && i < datum->count; i++) {
        DRL_TRY(drl_loader_resolve(loader, &datum->members[i]));
    }
    return DRL_OK;
}

drl_result drl_loader_read_at(drl_scene_loader *loader, drl_json_place place, drl_datum *record) {
    drl_arena_reset(&loader->arena);
    loader->json.arena = &loader->arena;
    loader->json.place = place;
    DRL_TRY(drl_json_read(&loader->json, record));
    return drl_loader_resolve(loader, record);
}

static drl_result make_known(drl_scene_loader *loader, const drl_asset_form *form,
                             drl_datum *record, drl_asset_id *id) {
    DRL_TRY(drl_asset_open(&loader->asset_reader, form->kind, record, id));
    DRL_TRY(id->generation ? DRL_OK : form->restore(&loader->asset_reader, record, id));
    return drl_leftovers_report(record, &(drl_trail){.key = form->name}, &loader->notes);
}

static drl_result make_unknown(drl_scene_loader *loader, const char *kind, const drl_datum *record,
                               drl_asset_id *id) {
    *id = drl_unknown_asset_create(loader->asset_reader.assets);
    snprintf(loader->notes.place, sizeof(loader->notes.place), "line %u", record->line);
    return id->generation ? drl_notes_add(&loader->notes, &(drl_trail){.key = kind},
                                          "is not a known kind of asset, and is kept as it is")
                          : DRL_ERROR_MEMORY;
}

/* `form` is NULL for a kind that the library lacks. */
static drl_result make_asset(drl_scene_loader *loader, const drl_asset_form *form, uint32_t index) {
    drl_assets *assets = loader->asset_reader.assets;
    drl_asset_memo *memo = &loader->scene->memos.items[index];
    drl_datum record;
    DRL_TRY(drl_loader_read_at(loader, loader->assets.items[index].place, &record));
    record.is_read = true;
    drl_datum_find(&record, "kind")->is_read = true;
    drl_datum_find(&record, "id")->is_read = true;
    const drl_result result = form ? make_known(loader, form, &record, &memo->asset)
                                   : make_unknown(loader, memo->kind, &record, &memo->asset);
    drl_asset_hold(assets, memo->asset);
    drl_asset_release(assets, memo->asset);
    if (result != DRL_OK || !drl_leftovers_prune(&record)) {
        return result;
    }
    memo->kept = drl_datum_copy(&record, &loader->scene->memory);
    return memo->kept ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result make_all_of(drl_scene_loader *loader, const drl_asset_form *form) {
    for (uint32_t i = 0; i < loader->assets.count; i++) {
        const drl_listed_asset *listed = &loader->assets.items[i];
        if (drl_asset_form_named(listed->kind) == form && make_asset(loader, form, i) != DRL_OK) {
            return drl_fail(drl_error_code(), "%s %u: %s", listed->kind, listed->id,
                            drl_error_message());
        }
    }
    return DRL_OK;
}

drl_result drl_loader_make_assets(drl_scene_loader *loader) {
    drl_scene_asset *scene = loader->scene;
    if (!DRL_ARRAY_EXTEND(&scene->memos, loader->assets.count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < loader->assets.count; i++) {
        const drl_listed_asset *listed = &loader->assets.items[i];
        scene->memos.items[i] = (drl_asset_memo){.kind = listed->kind, .id = listed->id};
    }
    for (const drl_asset_form *form = drl_asset_forms; form->name; form++) {
        DRL_TRY(make_all_of(loader, form));
    }
    DRL_TRY(make_all_of(loader, NULL));
    /* Unknown fields may refer to assets that were made after their own. */
    for (uint32_t i = 0; i < scene->memos.count; i++) {
        drl_datum *kept = scene->memos.items[i].kept;
        DRL_TRY(kept ? drl_loader_resolve(loader, kept) : DRL_OK);
    }
    return DRL_OK;
}
