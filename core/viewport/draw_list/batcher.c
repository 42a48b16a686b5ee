#include "core/viewport/draw_list/batcher.h"

#include "core/assets/store/store.h"
#include "core/base/try.h"
#include "core/viewport/draw_list/lowering.h"

drl_batch drl_batch_of(const drl_kind_state *kind, drl_entry_key key, uint32_t part) {
    const drl_shared_look *shared = drl_kind_look_of(kind, key);
    drl_batch batch = {.kind = kind->handle,
                       .look = shared->look,
                       .part = part,
                       .is_mirrored = drl_key_is_mirrored(key)};
    batch.look.material = shared->parts.items[part].material;
    batch.look.blend = shared->parts.items[part].blend;
    if (kind->desc.draws_meshes) {
        /* A feature may have changed the mesh since the looks were refreshed. */
        const drl_assets *assets = kind->context->assets;
        const bool is_current = assets->revision == kind->looks.assets_revision;
        batch.geometry =
            (is_current ? shared->geometry : drl_mesh_get(assets, shared->look.mesh)->parts) + part;
    }
    return batch;
}

drl_result drl_batcher_flush(drl_batcher *batcher) {
    const drl_range range = batcher->range;
    if (range.count == 0) {
        return DRL_OK;
    }
    batcher->range.count = 0;
    drl_batch batch = drl_batch_of(batcher->kind, batcher->keys[0], batcher->part);
    batch.slots = batcher->slots + range.first;
    batch.items = batch.slots;
    batch.count = range.count;
    batch.split = batcher->split;
    batch.is_unordered = batcher->is_unordered;
    if (batcher->key_count > 1) {
        drl_sampled_texture *textures =
            DRL_ARENA_NEW(batcher->sink->arena, drl_sampled_texture, batcher->key_count);
        if (!textures) {
            return DRL_ERROR_MEMORY;
        }
        for (uint32_t i = 0; i < batcher->key_count; i++) {
            textures[i] = drl_kind_look_of(batcher->kind, batcher->keys[i])->look.texture;
        }
        batch.items = batcher->items + range.first;
        batch.textures = textures;
        batch.texture_count = batcher->key_count;
    }
    return drl_add_batch(batcher->sink, batcher->kind, &batch);
}

drl_result drl_batcher_set_split(drl_batcher *batcher, drl_alpha_split split) {
    if (split != batcher->split) {
        DRL_TRY(drl_batcher_flush(batcher));
        batcher->split = split;
    }
    return DRL_OK;
}

/* A material has its own use for the packet's other textures. */
static bool can_mix(const drl_batcher *batcher, drl_entry_key key) {
    const drl_look *first = &drl_kind_look_of(batcher->kind, batcher->keys[0])->look;
    drl_look other = drl_kind_look_of(batcher->kind, key)->look;
    const bool has_material = first->material.generation || batcher->sink->material.generation;
    if (!batcher->kind->pathway->desc.mixes_textures || has_material ||
        batcher->key_count == DRL_MOST_MIXED_TEXTURES ||
        drl_key_is_mirrored(key) != drl_key_is_mirrored(batcher->keys[0]) ||
        drl_shows_own_target(batcher->sink, first) || drl_shows_own_target(batcher->sink, &other)) {
        return false;
    }
    other.texture = first->texture;
    return drl_looks_are_alike(first, &other);
}

static void write_items(const drl_batcher *batcher, drl_range run, uint32_t texture) {
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        batcher->items[i] = batcher->slots[i] | texture << DRL_ITEM_TEXTURE_SHIFT;
    }
}

static drl_result add_key(drl_batcher *batcher, drl_entry_key key) {
    if (!batcher->items) {
        batcher->items = DRL_ARENA_NEW(batcher->sink->arena, uint32_t, batcher->capacity);
    }
    if (!batcher->items) {
        return DRL_ERROR_MEMORY;
    }
    if (batcher->key_count == 1) {
        write_items(batcher, batcher->range, 0);
    }
    batcher->keys[batcher->key_count++] = key;
    return DRL_OK;
}

drl_result drl_batcher_add(drl_batcher *batcher, drl_kind_state *kind, drl_entry_key key,
                           uint32_t part, drl_range run) {
    const bool follows = batcher->range.count > 0 && kind == batcher->kind &&
                         part == batcher->part &&
                         run.first == batcher->range.first + batcher->range.count;
    uint32_t texture = 0;
    while (follows && texture < batcher->key_count && batcher->keys[texture] != key) {
        texture++;
    }
    if (!follows || (texture == batcher->key_count && !can_mix(batcher, key))) {
        DRL_TRY(drl_batcher_flush(batcher));
        batcher->kind = kind;
        batcher->part = part;
        batcher->range = run;
        batcher->keys[0] = key;
        batcher->key_count = 1;
        return DRL_OK;
    }
    if (texture == batcher->key_count) {
        DRL_TRY(add_key(batcher, key));
    }
    if (batcher->key_count > 1) {
        write_items(batcher, run, texture);
    }
    batcher->range.count += run.count;
    return DRL_OK;
}
