/* Tells sampling.glsl how to read each of a packet's textures. */
#ifndef DRL_PATHWAYS_PACKET_SAMPLING_H
#define DRL_PATHWAYS_PACKET_SAMPLING_H

#include <drawlane/drawing.h>

/* The bits of a packet's second variant that sampling.glsl reads. */
#define DRL_VARIANT_KEEPS_COVERAGE (UINT32_C(1) << 28)
#define DRL_VARIANT_MULTISAMPLED (UINT32_C(1) << 29)
#define DRL_VARIANT_EMULATES_ANISOTROPY (UINT32_C(1) << 30)
#define DRL_VARIANT_WEIGHTS_BY_ALPHA (UINT32_C(1) << 31)

/* Part of a DRL_DRAW_BLOCK, at a multiple of 16 bytes. Each mask has a bit for each texture. */
typedef struct drl_sampling {
    uint32_t anisotropic;   /* the shader takes the samples that the device cannot */
    uint32_t premultiplied; /* the shader divides the colour by alpha */
    uint32_t weighted;  /* the texture cannot be premultiplied, so the shader weights the colours */
    uint32_t mipmapped; /* a cutout also samples level 0, to keep its coverage */
    float anisotropy;
    uint32_t padding[3];
} drl_sampling;

/* Call it once the packet has its textures. The first `alpha_count` of them are colours whose alpha
 * is blended or cut out, and so must be filtered premultiplied. */
drl_sampling drl_packet_sampling(const drl_pathway_context *context, const drl_pass *pass,
                                 uint32_t alpha_count, drl_packet *packet);

#endif
