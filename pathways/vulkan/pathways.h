/* The pathways that Vulkan alone has. Each lacks only its name, kind and backend. */
#ifndef DRL_PATHWAYS_VULKAN_PATHWAYS_H
#define DRL_PATHWAYS_VULKAN_PATHWAYS_H

#include <drawlane/pathway.h>

extern const drl_pathway_desc drl_pulled_sprites;
extern const drl_pathway_desc drl_indirect_meshes;

#endif
