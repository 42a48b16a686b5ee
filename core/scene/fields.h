/* Reflection of the enums and structs that both assets and components hold. */
#ifndef DRL_SCENE_FIELDS_H
#define DRL_SCENE_FIELDS_H

#include <drawlane/fields.h>

extern const drl_enumerator drl_blend_names[];
extern const drl_enumerator drl_filter_names[];
extern const drl_field drl_affine_fields[];
extern const drl_field drl_sampler_fields[];

#endif
