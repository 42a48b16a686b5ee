/* Validates a model's description once, so that code that uses a model needs no checks. */
#ifndef DRL_ASSETS_MODEL_MODEL_CHECK_H
#define DRL_ASSETS_MODEL_MODEL_CHECK_H

#include <drawlane/model.h>

drl_result drl_model_check(const drl_assets *assets, const drl_model_data *data);

drl_result drl_track_check(const drl_track *track, const drl_model_data *data);

#endif
