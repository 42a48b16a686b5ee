#include "core/assets/store/transfer.h"

#include "core/assets/store/reload_match.h"
#include "core/assets/store/source_lookup.h"
#include "core/assets/store/transfer_plan.h"
#include "core/base/try.h"

static drl_result begin(drl_transfer_plan *plan) {
    for (drl_asset_kind kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        plan->is_claimed[kind] = drl_allocate(plan->assets->tables[kind].slots.count, sizeof(bool));
        if (!plan->is_claimed[kind] ||
            !DRL_ARRAY_EXTEND(&plan->moves[kind], plan->staging->tables[kind].slots.count)) {
            return DRL_ERROR_MEMORY;
        }
    }
    return DRL_OK;
}

static void end(drl_transfer_plan *plan) {
    for (drl_asset_kind kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        drl_free(plan->is_claimed[kind]);
        DRL_ARRAY_FREE(&plan->moves[kind]);
    }
}

/* Pairs staging textures with the store's textures from the same files. */
static void pair_shared_textures(drl_transfer_plan *plan, bool keeps_old) {
    const drl_asset_kind kind = DRL_ASSET_TEXTURE;
    const drl_asset_table *table = &plan->staging->tables[kind];
    for (uint32_t i = 0; i < table->slots.count; i++) {
        const drl_asset *asset = table->items[i];
        if (asset && asset->source &&
            drl_transfer_pair(plan, drl_asset_id_at(plan->staging, kind, i),
                              drl_source_file_share(plan->assets, kind, asset->source))) {
            plan->moves[kind].items[i].keeps_target = keeps_old;
        }
    }
}

static void move_asset(drl_transfer_plan *plan, drl_asset_kind kind, drl_asset *asset,
                       drl_asset_move *move) {
    if (move->target.generation) {
        drl_asset **slot = &plan->assets->tables[kind].items[move->target.index];
        move->displaced = *slot;
        *slot = asset;
        drl_source_file_inherit(asset, move->displaced);
        drl_assets_note_change(plan->assets, move->target);
    } else {
        move->target = drl_asset_add(plan->assets, kind, asset);
    }
    asset->holds = move->displaced ? move->displaced->holds : 0;
    asset->counts = move->displaced ? move->displaced->counts : 0;
    asset->move(plan, asset, move->displaced);
}

/* Reserves every slot first, so that the moves cannot fail halfway. */
static drl_result move_all(drl_transfer_plan *plan) {
    for (drl_asset_kind kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        drl_asset_table *table = &plan->assets->tables[kind];
        if (!DRL_SLOT_POOL_RESERVE(table, plan->moves[kind].count)) {
            return DRL_ERROR_MEMORY;
        }
    }
    /* Move held assets before their holders, which need the new ids. */
    for (drl_asset_kind kind = DRL_ASSET_KIND_COUNT; kind-- > 0;) {
        for (uint32_t i = 0; i < plan->moves[kind].count; i++) {
            drl_asset_move *move = &plan->moves[kind].items[i];
            drl_asset_table *table = &plan->staging->tables[kind];
            if (i < table->slots.count && table->items[i] && !move->keeps_target) {
                move_asset(plan, kind, table->items[i], move);
                table->items[i] = NULL;
            }
        }
    }
    for (drl_asset_kind kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < plan->moves[kind].count; i++) {
            if (plan->moves[kind].items[i].displaced) {
                drl_asset_free(plan->assets, plan->moves[kind].items[i].displaced);
            }
        }
    }
    return DRL_OK;
}

drl_asset_id drl_asset_transfer(drl_assets *assets, drl_assets *staging, drl_asset_id root) {
    drl_asset_id id =
        drl_source_file_share(assets, root.kind, drl_asset_find(staging, root)->source);
    drl_transfer_plan plan = {.assets = assets, .staging = staging};
    if (!id.generation && begin(&plan) == DRL_OK) {
        pair_shared_textures(&plan, true);
        if (move_all(&plan) == DRL_OK) {
            id = plan.moves[root.kind].items[root.index].target;
        }
    }
    end(&plan);
    if (id.generation) {
        drl_asset_find(assets, id)->counts++;
    }
    return id;
}

static drl_result replace(drl_transfer_plan *plan, drl_asset_id old, drl_asset_id root) {
    DRL_TRY(begin(plan));
    drl_transfer_pair(plan, root, old);
    pair_shared_textures(plan, false);
    if (root.kind == DRL_ASSET_MODEL) {
        DRL_TRY(drl_reload_match_parts(plan, root, old));
    }
    return move_all(plan);
}

drl_result drl_asset_replace(drl_assets *assets, drl_asset_id old, drl_assets *staging,
                             drl_asset_id root) {
    drl_transfer_plan plan = {.assets = assets, .staging = staging};
    const drl_result result = replace(&plan, old, root);
    end(&plan);
    return result;
}
