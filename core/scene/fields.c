#include "core/scene/fields.h"

#include <drawlane/material.h>

const drl_enumerator drl_blend_names[] = {
    {"opaque", DRL_BLEND_OPAQUE},
    {"cutout", DRL_BLEND_CUTOUT},
    {"alpha", DRL_BLEND_ALPHA},
    {"additive", DRL_BLEND_ADDITIVE},
    {0},
};

const drl_enumerator drl_filter_names[] = {
    {"linear", DRL_FILTER_LINEAR}, {"nearest", DRL_FILTER_NEAREST}, {0}};

static const drl_enumerator mip_names[] = {
    {"linear", DRL_MIP_LINEAR}, {"nearest", DRL_MIP_NEAREST}, {"none", DRL_MIP_NONE}, {0}};

static const drl_enumerator wrap_names[] = {
    {"repeat", DRL_WRAP_REPEAT}, {"clamp", DRL_WRAP_CLAMP}, {"mirror", DRL_WRAP_MIRROR}, {0}};

static const drl_enumerator alpha_names[] = {{"automatic", DRL_ALPHA_AUTOMATIC},
                                             {"straight", DRL_ALPHA_STRAIGHT},
                                             {"premultiplied", DRL_ALPHA_PREMULTIPLIED},
                                             {0}};

const drl_field drl_affine_fields[] = {DRL_FIELD_ARRAY(drl_affine, rows, DRL_AS_VECTOR), {0}};

const drl_field drl_sampler_fields[] = {
    DRL_FIELD_AS(drl_sampler, magnify, DRL_AS_ENUM(drl_filter_names)),
    DRL_FIELD_AS(drl_sampler, minify, DRL_AS_ENUM(drl_filter_names)),
    DRL_FIELD_AS(drl_sampler, mip, DRL_AS_ENUM(mip_names)),
    DRL_FIELD_AS(drl_sampler, wrap_u, DRL_AS_ENUM(wrap_names)),
    DRL_FIELD_AS(drl_sampler, wrap_v, DRL_AS_ENUM(wrap_names)),
    DRL_FIELD_AS(drl_sampler, alpha, DRL_AS_ENUM(alpha_names)),
    {0},
};
