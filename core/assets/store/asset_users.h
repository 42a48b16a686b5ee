/* Maps each asset to the numbered users, such as looks, that depend on it, so that a change to one
 * asset is followed only by those users. Each dependency is a link in two lists: the asset's and
 * the user's. */
#ifndef DRL_ASSETS_STORE_ASSET_USERS_H
#define DRL_ASSETS_STORE_ASSET_USERS_H

#include "core/assets/store/store.h"

/* Links are named by their slots, with 0 for none. */
typedef struct drl_asset_link {
    drl_asset_kind kind;
    uint32_t asset; /* its slot */
    uint32_t user;
    uint32_t previous_of_asset;
    uint32_t next_of_asset;
    uint32_t next_of_user;
} drl_asset_link;

/* Zeroed, it is empty. */
typedef struct drl_asset_users {
    DRL_SLOT_POOL(drl_asset_link) links;
    DRL_ARRAY(uint32_t) first_links[DRL_ASSET_KIND_COUNT]; /* by the asset's slot */
} drl_asset_users;

/* `*first_link` is the head of the user's own list. Returns false when memory runs out. */
bool drl_asset_users_add(drl_asset_users *users, drl_asset_id asset, uint32_t user,
                         uint32_t *first_link);

/* Removes all the links of one user. */
void drl_asset_users_remove(drl_asset_users *users, uint32_t *first_link);

/* Returns the first link of the asset in that slot, or 0. */
static inline uint32_t drl_asset_users_first(const drl_asset_users *users, drl_asset_kind kind,
                                             uint32_t asset) {
    return asset < users->first_links[kind].count ? users->first_links[kind].items[asset] : 0;
}

void drl_asset_users_free(drl_asset_users *users);

#endif
