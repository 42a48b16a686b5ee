/* Loading in the background. Each store has one thread for it, which takes the files in turn and
 * touches nothing else in the store. Warnings reach the log hook from that thread.
 *
 *     drl_loading loading = drl_model_load_start(assets, "castle.glb");
 *     ... and in each frame:
 *     if (drl_loading_is_done(assets, loading))
 *         castle = drl_model_load_finish(assets, loading);
 */
#ifndef DRAWLANE_LOADING_H
#define DRAWLANE_LOADING_H

#include <drawlane/model.h>

DRL_BEGIN_API

/* Lasts until it is finished or cancelled. Destroying the store cancels it. */
typedef struct drl_loading {
    uint32_t index;
    uint32_t generation;
} drl_loading;

/* What is wrong with a file is told by the finishing call. */
drl_loading drl_model_load_start(drl_assets *assets, const char *path);
drl_loading drl_texture_load_start(drl_assets *assets, const char *path, drl_format format);

/* Rises from 0, and is 1 once it is done. */
float drl_loading_progress(const drl_assets *assets, drl_loading loading);

/* Whether finishing it would not wait: it has succeeded, or failed, or is stale. */
bool drl_loading_is_done(const drl_assets *assets, drl_loading loading);

/* These wait until it is done, end it, and give what drl_model_load or drl_texture_load_as would
 * have. */
drl_model drl_model_load_finish(drl_assets *assets, drl_loading loading);
drl_texture drl_texture_load_finish(drl_assets *assets, drl_loading loading);

/* Ends it without waiting. */
drl_result drl_loading_cancel(drl_assets *assets, drl_loading loading);

DRL_END_API

#endif
