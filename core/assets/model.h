#ifndef DRL_ASSETS_MODEL_H
#define DRL_ASSETS_MODEL_H

#include <drawlane/model.h>

/* Copies the nodes and their names, and holds their meshes. */
drl_model drl_model_create(drl_assets *assets, const drl_model_node *nodes, uint32_t count);

#endif
