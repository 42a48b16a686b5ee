/* Builds the packets that material.glsl draws, for every kind. */
#ifndef DRL_PATHWAYS_PACKET_MATERIAL_PACKET_H
#define DRL_PATHWAYS_PACKET_MATERIAL_PACKET_H

#include "pathways/packet/material_extensions.h"
#include "pathways/packet/pathway_state.h"
#include "pathways/packet/sampling.h"

#include <stdalign.h>

/* The variant bits that material.glsl reads, above those of drawing.h. */
enum {
    DRL_VARIANT_LIT = 1 << 8,
    DRL_VARIANT_NORMALS = 1 << 9,
    DRL_VARIANT_POSED = 1 << 10,
    DRL_VARIANT_TANGENTS = 1 << 11,
    DRL_VARIANT_MAP_TRANSFORMS = 1 << 12,
    DRL_VARIANT_FIRST_MAP = 1 << 13, /* a bit for each drl_map_role up to DRL_MAP_OCCLUSION */
    DRL_VARIANT_PLAIN = 1 << 19,     /* neither metallic nor emissive */
    DRL_VARIANT_INSTANCE_DATA = 1 << 20,
    DRL_VARIANT_FIRST_SOURCE = 1 << 21, /* three bits for the drl_vertex_source */
};

/* Where the vertex stage finds its vertices. */
typedef enum drl_vertex_source {
    DRL_VERTICES_OF_MESH,
    DRL_VERTICES_OF_GLYPHS, /* a mesh whose look's texture is a distance field */
    DRL_VERTICES_OF_PARTICLES,
    DRL_VERTICES_OF_STROKES,
    DRL_VERTICES_OF_SPRITES, /* plus their drl_facing */
} drl_vertex_source;

/* The DRL_DRAW_BLOCK of material.glsl. */
typedef struct drl_material_uniforms {
    drl_color color;
    drl_color emission;
    float parameters[4][4];
    drl_sampling sampling;
    float normal_strength;
    float occlusion_strength;
    float metallic;
    float roughness;
    float cutoff;
    uint32_t first_texel; /* in drl_buffer1: of the list of poses, the particles or the segments */
    uint32_t morph_start;
    uint32_t morph_count;
    uint32_t vertex_count;
    uint32_t parameter_texels; /* for each proxy; a mesh's tint is in the first */
    float stroke_cap;
    float kept_side; /* 1 or -1 keeps only the vertices whose joints do not mirror, or do; 0 keeps
                        all */
    uint32_t is_in_world;
    /* Only those that the material uses are filled in and sent: see material_extensions.h. */
    alignas(16) float vectors[DRL_MAX_MATERIAL_VECTORS][4];
} drl_material_uniforms;

/* Whether the material gets DRL_VARIANT_PLAIN. */
static inline bool drl_is_plain(const drl_material_desc *material) {
    const drl_color glow = material->emission;
    return material->metallic == 0 && glow.r == 0 && glow.g == 0 && glow.b == 0;
}

/* Whether the material's depths depend on nothing but the geometry. */
static inline bool drl_is_plain_depth(const drl_stored_material *material) {
    return material->desc.blend == DRL_BLEND_OPAQUE && !material->desc.shader &&
           !(material->usage.features & DRL_USES_TRANSMISSION);
}

/* The `start` of a pathway that draws everything with a material. */
drl_result drl_material_pathway_start(const drl_pathway_context *context);

/* Fills in all of a packet but its geometry and its face culling. The packet points to `uniforms`.
 * It has no program if the material's shader does not compile. */
drl_result drl_material_packet(const drl_pathway_context *context, const drl_pass *pass,
                               const drl_batch *batch, drl_vertex_source source,
                               drl_material_uniforms *uniforms, drl_packet *packet);

/* drl_material_packet for the mesh kinds, with the batch's geometry and face culling. */
drl_result drl_mesh_packet(const drl_pathway_context *context, const drl_pass *pass,
                           const drl_batch *batch, drl_material_uniforms *uniforms,
                           drl_packet *packet);

/* A `draw` for the mesh kinds, with one instanced draw call, and the `preload` that goes with it.
 */
drl_result drl_draw_mesh(const drl_pathway_context *context, const drl_pass *pass,
                         const drl_batch *batch);
drl_result drl_preload_mesh(const drl_pathway_context *context, const drl_batch *batch);

#endif
