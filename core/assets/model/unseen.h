/* Warns of what a model file holds that can never be seen. */
#ifndef DRL_ASSETS_MODEL_UNSEEN_H
#define DRL_ASSETS_MODEL_UNSEEN_H

#include <drawlane/model.h>

/* Logs at most one warning. `path` may be NULL. The model's assets must have their origins. */
drl_result drl_model_warn_of_unseen(const drl_assets *assets, const drl_model_data *model,
                                    const char *path);

#endif
