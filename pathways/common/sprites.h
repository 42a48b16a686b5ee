#ifndef DRL_PATHWAYS_SPRITES_H
#define DRL_PATHWAYS_SPRITES_H

#include "pathways/common/drawer.h"

/* The variant bits that sprite_stages.glsl reads. Sprites take no light. */
static inline uint32_t drl_sprite_variant(uint32_t variant, const drl_batch *batch) {
    return (variant & ~(uint32_t)DRL_VARIANTS_OF_LIGHT) | batch->look.variant * DRL_VARIANT_OWN;
}

/* Draws each sprite as an instance of `vertex_count` vertices. */
drl_result drl_draw_sprite_instances(const drl_pathway_context *context, const drl_pass *pass,
                                     const drl_batch *batch, drl_topology topology,
                                     uint32_t vertex_count);

#endif
