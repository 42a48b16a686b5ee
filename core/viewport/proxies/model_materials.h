/* The materials that one spawned model shows in place of its meshes' own: those of its variant, and
 * the viewport's copies of those that its clips animate. */
#ifndef DRL_VIEWPORT_PROXIES_MODEL_MATERIALS_H
#define DRL_VIEWPORT_PROXIES_MODEL_MATERIALS_H

#include "core/viewport/proxies/inheritance.h"
#include "core/viewport/proxies/looks.h"
#include "core/viewport/proxies/registry.h"

typedef struct drl_model_registry {
    drl_registry registry; /* first, so that it leads back to this struct */
    drl_assets *assets;
    drl_inheritance *inheritance;
} drl_model_registry;

typedef struct drl_model_materials {
    drl_model_registry variants;
    drl_model_registry poses;
    uint64_t assets_revision;    /* at the last sync */
    drl_part_materials replaced; /* the last result of drl_model_materials_of */
} drl_model_materials;

drl_model_materials drl_model_materials_make(drl_inheritance *inheritance, drl_assets *assets);
void drl_model_materials_free(drl_model_materials *materials);

/* Follows the components and the assets, once the inheritance has synced. */
drl_result drl_model_materials_sync(drl_model_materials *materials);

/* Sets `materials->replaced` for a look of an entity that has inherited `from`. */
drl_result drl_model_materials_of(drl_model_materials *materials, drl_inherited from,
                                  const drl_look *look);

#endif
