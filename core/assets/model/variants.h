/* Looks up a model's material variants. */
#ifndef DRL_ASSETS_MODEL_VARIANTS_H
#define DRL_ASSETS_MODEL_VARIANTS_H

#include <drawlane/model.h>

#define DRL_NO_VARIANT UINT32_MAX

/* Puts the entries in the order that drl_variant_material needs. `parts` may be NULL. */
void drl_variant_parts_sort(drl_variant_part *parts, uint32_t count);

/* Returns the index of the first variant of that name, or DRL_NO_VARIANT. */
uint32_t drl_variant_named(const drl_model_data *model, const char *name);

/* Returns none if the variant leaves the part as it is. */
drl_material drl_variant_material(const drl_model_data *model, uint32_t variant, drl_mesh mesh,
                                  uint32_t part);

#endif
