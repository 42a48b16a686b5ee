#include "core/assets/store/asset_users.h"

bool drl_asset_users_add(drl_asset_users *users, drl_asset_id asset, uint32_t user,
                         uint32_t *first_link) {
    if (!DRL_ARRAY_EXTEND(&users->first_links[asset.kind], asset.index + 1)) {
        return false;
    }
    uint32_t *first_of_asset = &users->first_links[asset.kind].items[asset.index];
    /* A user's links are added together, so an earlier one to this asset is still its first. */
    if (*first_of_asset && users->links.items[*first_of_asset].user == user) {
        return true;
    }
    drl_slot_handle handle;
    drl_asset_link *link = DRL_SLOT_POOL_ADD(&users->links, &handle);
    if (!link) {
        return false;
    }
    *link = (drl_asset_link){.kind = asset.kind,
                             .asset = asset.index,
                             .user = user,
                             .next_of_asset = *first_of_asset,
                             .next_of_user = *first_link};
    if (*first_of_asset) {
        users->links.items[*first_of_asset].previous_of_asset = handle.index;
    }
    *first_of_asset = handle.index;
    *first_link = handle.index;
    return true;
}

void drl_asset_users_remove(drl_asset_users *users, uint32_t *first_link) {
    while (*first_link) {
        const drl_asset_link link = users->links.items[*first_link];
        if (link.previous_of_asset) {
            users->links.items[link.previous_of_asset].next_of_asset = link.next_of_asset;
        } else {
            users->first_links[link.kind].items[link.asset] = link.next_of_asset;
        }
        if (link.next_of_asset) {
            users->links.items[link.next_of_asset].previous_of_asset = link.previous_of_asset;
        }
        DRL_SLOT_POOL_REMOVE(&users->links, *first_link);
        *first_link = link.next_of_user;
    }
}

void drl_asset_users_free(drl_asset_users *users) {
    DRL_SLOT_POOL_FREE(&users->links);
    for (drl_asset_kind kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        DRL_ARRAY_FREE(&users->first_links[kind]);
    }
}
