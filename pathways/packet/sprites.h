/* The steps that the sprite pathways of all backends share. */
#ifndef DRL_PATHWAYS_PACKET_SPRITES_H
#define DRL_PATHWAYS_PACKET_SPRITES_H

#include "pathways/packet/pathway_state.h"
#include "pathways/packet/sampling.h"

/* Two triangles over four corners, which run in rows from the top left. */
extern const uint32_t drl_quad_indices[6];

/* The DRL_DRAW_BLOCK of sprite_stages.glsl. */
typedef struct drl_sprite_uniforms {
    drl_sampling sampling;
    uint32_t first_texel; /* of the items in drl_buffer1, for a pathway that puts them there */
} drl_sprite_uniforms;

/* Gives a packet the batch's textures, and the variant that sprite_stages.glsl reads. The packet
 * then points to `uniforms`. */
void drl_sprite_packet_finish(const drl_pathway_context *context, const drl_pass *pass,
                              const drl_batch *batch, drl_sprite_uniforms *uniforms,
                              drl_packet *packet);

/* Draws a batch that has a material, as instanced quads. Every sprite pathway does so, since a
 * material's program has only a vertex and a fragment stage. */
drl_result drl_draw_sprites_with_material(const drl_pathway_context *context, const drl_pass *pass,
                                          const drl_batch *batch);

/* Gives vertices to a packet that has an instance for each sprite, and submits it. */
typedef drl_result drl_sprite_submitter(const drl_pathway_context *context, drl_packet *packet);

/* Draws a batch through `submit` or, if it has a material, as above. */
drl_result drl_draw_sprites(const drl_pathway_context *context, const drl_pass *pass,
                            const drl_batch *batch, drl_sprite_submitter *submit);

/* The `preload` of every sprite pathway. */
drl_result drl_preload_sprites(const drl_pathway_context *context, const drl_batch *batch);

#endif
