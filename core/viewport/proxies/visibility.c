#include "core/viewport/proxies/visibility.h"

DRL_TAG_DEFINE(drl_hidden, .fields = DRL_NO_FIELDS);

DRL_COMPONENT_DEFINE(drl_hidden_with, .fields = DRL_FIELDS(DRL_FIELD(drl_hidden_with, entity)));

const drl_field drl_visibility_fields[] = {
    DRL_FIELD(drl_visibility, layers),
    DRL_FIELD(drl_visibility, is_hidden),
    DRL_FIELD(drl_visibility, casts_shadow),
    {0},
};
