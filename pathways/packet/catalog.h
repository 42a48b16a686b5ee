/* The descriptors of the built-in packet pathways. Each lacks only its name and its kind. */
#ifndef DRL_PATHWAYS_PACKET_CATALOG_H
#define DRL_PATHWAYS_PACKET_CATALOG_H

#include <drawlane/pathway.h>

extern const drl_pathway_desc drl_instanced_sprites;
extern const drl_pathway_desc drl_instanced_meshes;
extern const drl_pathway_desc drl_merged_meshes;
extern const drl_pathway_desc drl_indirect_meshes;
extern const drl_pathway_desc drl_streamed_meshes;
extern const drl_pathway_desc drl_skinned_meshes;
extern const drl_pathway_desc drl_preskinned_meshes;
extern const drl_pathway_desc drl_computed_particles;
extern const drl_pathway_desc drl_expanded_strokes;
extern const drl_pathway_desc drl_plain_triangles;
extern const drl_pathway_desc drl_shaded_sky;

#endif
