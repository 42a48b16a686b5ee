/* Reflection of the enums and structs that several components hold. */
#include "components/components.h"

#include <drawlane/facing.h>

const drl_enumerator drl_facing_names[] = {
    {"camera", DRL_FACING_CAMERA},
    {"axis", DRL_FACING_AXIS},
    {"flat", DRL_FACING_FLAT},
    {"screen", DRL_FACING_SCREEN},
    {0},
};

const drl_field drl_pixel_rect_fields[] = {
    DRL_FIELD(drl_pixel_rect, x),
    DRL_FIELD(drl_pixel_rect, y),
    DRL_FIELD(drl_pixel_rect, width),
    DRL_FIELD(drl_pixel_rect, height),
    {0},
};

const drl_field drl_sampled_texture_fields[] = {
    DRL_FIELD_AS(drl_sampled_texture, texture, DRL_AS_HANDLE("texture")),
    DRL_FIELD_AS(drl_sampled_texture, sampler, DRL_AS_STRUCT(drl_sampler_fields)),
    {0},
};
