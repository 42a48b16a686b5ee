#include "core/assets/store/change_log.h"

drl_changed_assets drl_assets_changed_since(const drl_assets *assets, drl_asset_kind kind,
                                            uint64_t revision) {
    drl_changed_assets changed = {
        .assets = assets, .kind = kind, .next = revision, .end = drl_assets_revision(assets)};
    if (assets && changed.end - revision > DRL_LOGGED_CHANGES) {
        changed.lists_every_slot = true;
        changed.next = 0;
        changed.end = assets->tables[kind].slots.count;
    }
    return changed;
}

bool drl_changed_assets_next(drl_changed_assets *changed) {
    while (changed->next < changed->end) {
        const uint64_t position = changed->next++;
        if (changed->lists_every_slot) {
            changed->index = (uint32_t)position;
            return true;
        }
        const drl_asset_id id = changed->assets->changes[position % DRL_LOGGED_CHANGES];
        if (id.kind == changed->kind) {
            changed->index = id.index;
            return true;
        }
    }
    return false;
}

bool drl_assets_have_changed(const drl_assets *assets, drl_asset_kind kind, uint64_t revision) {
    drl_changed_assets changed = drl_assets_changed_since(assets, kind, revision);
    return drl_changed_assets_next(&changed);
}
