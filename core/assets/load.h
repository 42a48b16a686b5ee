#ifndef DRL_ASSETS_LOAD_H
#define DRL_ASSETS_LOAD_H

#include "core/assets/store.h"

/* A model, font, sound clip or texture, counted once more if the store has that file already.
 * `format` is for a texture, and otherwise zero. A failure names the file. */
drl_asset_id drl_asset_load(drl_assets *assets, drl_asset_kind kind, const char *path,
                            drl_format format);

#endif
