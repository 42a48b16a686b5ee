/* Reports a camera whose numbers for an effect make no sense. */
#ifndef DRL_PATHWAYS_FEATURES_BAD_SETTINGS_H
#define DRL_PATHWAYS_FEATURES_BAD_SETTINGS_H

#include <drawlane/graph.h>

/* The state of a feature that calls drl_check_effect_settings. */
typedef struct drl_settings_state {
    bool is_reported;
} drl_settings_state;

/* Returns whether `fault` is NULL. Otherwise logs it, once for as long as the camera has a fault.
 */
bool drl_check_effect_settings(drl_graph *graph, const char *effect, const char *fault);

#endif
