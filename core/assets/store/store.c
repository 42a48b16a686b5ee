#include "core/assets/store/store.h"

#include "core/assets/store/source.h"

static const char *const kind_names[DRL_ASSET_KIND_COUNT] = {
    [DRL_ASSET_SCENE] = "scene",
    [DRL_ASSET_UNKNOWN] = "unknown asset",
    [DRL_ASSET_MODEL] = "model",
    [DRL_ASSET_FONT] = "font",
    [DRL_ASSET_MESH] = "mesh",
    [DRL_ASSET_MATERIAL] = "material",
    [DRL_ASSET_TEXTURE] = "texture",
    [DRL_ASSET_LOADING] = "loading",
    [DRL_ASSET_SOUND_CLIP] = "sound clip",
    [DRL_ASSET_SHADER] = "shader",
};

drl_assets *drl_assets_create(void) {
    drl_assets *assets = drl_allocate(1, sizeof(*assets));
    if (assets) {
        assets->self = assets;
    }
    return assets;
}

drl_result drl_assets_require(const drl_assets *assets) {
    return assets ? DRL_OK : drl_fail(DRL_ERROR_ARGUMENT, "the asset store is NULL");
}

void drl_asset_free(drl_assets *assets, drl_asset *asset) {
    asset->dispose(assets, asset);
    drl_source_file_free(asset->source);
    drl_free(asset);
}

void drl_assets_hold(const drl_assets *assets) {
    if (assets) {
        assets->self->holder_count++;
    }
}

void drl_assets_end_hold(const drl_assets *assets) {
    if (assets) {
        drl_assets_destroy(assets->self);
    }
}

void drl_assets_destroy(drl_assets *assets) {
    if (!assets) {
        return;
    }
    if (assets->holder_count > 0) {
        assets->holder_count--;
        return;
    }
    for (int kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        drl_asset_table *table = &assets->tables[kind];
        for (uint32_t i = 0; i < table->slots.count; i++) {
            if (table->items[i]) {
                drl_asset_free(assets, table->items[i]);
            }
        }
        DRL_SLOT_POOL_FREE(table);
    }
    for (uint32_t i = 0; i < assets->shader_codes.count; i++) {
        drl_free(assets->shader_codes.items[i]);
    }
    DRL_ARRAY_FREE(&assets->shader_codes);
    if (assets->loader) {
        assets->destroy_loader(assets->loader);
    }
    drl_free(assets->root);
    drl_free(assets);
}

uint64_t drl_assets_revision(const drl_assets *assets) {
    return assets ? assets->revision : 0;
}

drl_asset_id drl_asset_add(drl_assets *assets, drl_asset_kind kind, drl_asset *asset) {
    drl_asset_table *table = drl_assets_require(assets) == DRL_OK ? &assets->tables[kind] : NULL;
    drl_slot_handle handle;
    drl_asset **slot = table ? DRL_SLOT_POOL_ADD(table, &handle) : NULL;
    if (!slot) {
        drl_asset_free(assets, asset);
        return (drl_asset_id){.kind = kind};
    }
    *slot = asset;
    asset->counts = 1;
    asset->is_part |= assets->is_reading_model;
    return DRL_ASSET_ID(kind, handle);
}

drl_asset *drl_asset_require(const drl_assets *assets, drl_asset_id id) {
    drl_asset *asset = drl_asset_find(assets, id);
    if (!assets) {
        drl_fail(DRL_ERROR_STALE, "the asset store is NULL, so it has no %s", kind_names[id.kind]);
    } else if (!asset) {
        drl_fail(DRL_ERROR_STALE, "%s %u (generation %u) has been freed, or never existed",
                 kind_names[id.kind], id.index, id.generation);
    }
    return asset;
}

bool drl_asset_can_hold(const drl_assets *assets, drl_asset_id id) {
    return drl_asset_is_none(id) || drl_asset_require(assets, id);
}

static void free_if_unused(drl_assets *assets, drl_asset_id id, drl_asset *asset) {
    if (asset->counts || asset->holds) {
        return;
    }
    DRL_SLOT_POOL_REMOVE(&assets->tables[id.kind], id.index);
    drl_assets_note_change(assets, id);
    drl_asset_free(assets, asset);
}

void drl_asset_hold(drl_assets *assets, drl_asset_id id) {
    drl_asset *asset = drl_asset_find(assets, id);
    if (asset) {
        asset->holds++;
    }
}

void drl_asset_drop(drl_assets *assets, drl_asset_id id) {
    drl_asset *asset = drl_asset_find(assets, id);
    if (asset) {
        asset->holds--;
        free_if_unused(assets, id, asset);
    }
}

drl_result drl_asset_release(drl_assets *assets, drl_asset_id id) {
    if (drl_asset_is_none(id)) {
        return DRL_OK;
    }
    drl_asset *asset = drl_asset_require(assets, id);
    if (!asset) {
        return DRL_ERROR_STALE;
    }
    if (asset->built_in) {
        return DRL_OK;
    }
    if (asset->counts == 0) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "%s %u has no release left: only another asset keeps it alive",
                        kind_names[id.kind], id.index);
    }
    asset->counts--;
    free_if_unused(assets, id, asset);
    return DRL_OK;
}
