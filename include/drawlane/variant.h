/* Material variants: the named looks of one model. drl_model_data.variants lists their names. */
#ifndef DRAWLANE_VARIANT_H
#define DRAWLANE_VARIANT_H

#include <drawlane/model.h>
#include <drawlane/type.h>

DRL_BEGIN_API

/* drl_model_spawn puts this on the root of a model that has variants. It applies to the model's
 * meshes under that entity, unless they have a `material` of their own. */
typedef struct drl_material_variant {
    drl_model model;
    const char *name; /* NULL for the model's usual materials; copied, as a label's text is */

    char *copy; /* private */
} drl_material_variant;

DRL_COMPONENT_DECLARE(drl_material_variant);

/* Picks a variant for one spawned model, or the usual materials if `name` is NULL. For a name that
 * the model lacks, the error lists those that it has. A system that calls this must declare that it
 * writes drl_material_variant. */
drl_result drl_model_set_variant(drl_world *world, drl_entity root, const char *name);

DRL_END_API

#endif
