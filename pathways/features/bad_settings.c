#include "pathways/features/bad_settings.h"

#include <drawlane/log.h>

bool drl_check_effect_settings(drl_graph *graph, const char *effect, const char *fault) {
    drl_settings_state *state = drl_graph_state(graph);
    if (fault && !state->is_reported) {
        drl_log(DRL_LOG_WARNING, "the camera of entity %u is drawn without %s, as %s",
                drl_graph_camera(graph).index, effect, fault);
    }
    state->is_reported = fault != NULL;
    return !fault;
}
