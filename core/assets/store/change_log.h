/* Lists the assets of one kind that have been changed or freed, so that whoever keeps something for
 * each asset need not look at them all:
 *
 *     drl_changed_assets changed = drl_assets_changed_since(assets, DRL_ASSET_MESH, revision);
 *     while (drl_changed_assets_next(&changed)) {
 *         check(copies[changed.index]);
 *     }
 *
 * A slot may be listed more than once. If the store's log no longer reaches back to that revision,
 * every slot is listed. */
#ifndef DRL_ASSETS_STORE_CHANGE_LOG_H
#define DRL_ASSETS_STORE_CHANGE_LOG_H

#include "core/assets/store/store.h"

typedef struct drl_changed_assets {
    uint32_t index; /* the slot that drl_changed_assets_next has just found */
    const drl_assets *assets;
    drl_asset_kind kind;
    bool lists_every_slot;
    uint64_t next; /* these two are slots if `lists_every_slot`, and revisions otherwise */
    uint64_t end;
} drl_changed_assets;

/* `assets` may be NULL. No asset may be changed or freed while the result is in use. */
drl_changed_assets drl_assets_changed_since(const drl_assets *assets, drl_asset_kind kind,
                                            uint64_t revision);

bool drl_changed_assets_next(drl_changed_assets *changed);

/* Whether that list has any entry. */
bool drl_assets_have_changed(const drl_assets *assets, drl_asset_kind kind, uint64_t revision);

#endif
