#include "pathways/packet/sampling.h"

#include "core/assets/texture/format.h"
#include "core/assets/texture/sampler.h"

#include <drawlane/gpu.h>

enum {
    BLEND_BITS = 3 /* of a packet's variant */
};

static bool is_multisampled(const drl_pass *pass) {
    return pass->gpu && pass->gpu->color_count > 0 && pass->gpu->colors[0].image->is_multisampled;
}

/* Premultiplied copies are made by the device layer, which a pass without `gpu` does not have. */
static void use_alpha(const drl_pass *pass, const drl_texture_data *data, uint32_t bit,
                      drl_sampler *sampler, drl_sampling *sampling) {
    const bool is_linear =
        sampler->magnify == DRL_FILTER_LINEAR && sampler->minify == DRL_FILTER_LINEAR;
    sampling->mipmapped |= data->level_count > 1 && sampler->mip != DRL_MIP_NONE ? bit : 0;
    sampler->alpha = DRL_ALPHA_PREMULTIPLIED;
    if (data->is_premultiplied || (pass->gpu && !drl_format_has_compressed_alpha(data->format))) {
        sampling->premultiplied |= bit;
    } else if (is_linear) {
        sampling->weighted |= bit;
    }
}

drl_sampling drl_packet_sampling(const drl_pathway_context *context, const drl_pass *pass,
                                 uint32_t alpha_count, drl_packet *packet) {
    const bool emulates = pass->anisotropy > 1 && context->device->max_anisotropy <= 1;
    drl_sampling sampling = {
        .anisotropy =
            (float)(pass->anisotropy < DRL_MAX_ANISOTROPY ? pass->anisotropy : DRL_MAX_ANISOTROPY)};
    for (uint32_t slot = 0; slot < (emulates ? DRL_PACKET_TEXTURES : alpha_count); slot++) {
        drl_sampled_texture *given = &packet->textures[slot];
        const drl_texture_data *data =
            given->texture.generation ? drl_texture_get(context->assets, given->texture) : NULL;
        if (data && emulates && data->level_count > 1 && drl_sampler_is_trilinear(given->sampler)) {
            sampling.anisotropic |= 1u << slot;
        }
        if (data && slot < alpha_count && given->sampler.alpha != DRL_ALPHA_STRAIGHT) {
            use_alpha(pass, data, 1u << slot, &given->sampler, &sampling);
        }
    }
    const bool is_blended = (packet->variant & BLEND_BITS) > DRL_BLEND_CUTOUT;
    packet->second_variant |= (sampling.mipmapped && !is_blended ? DRL_VARIANT_KEEPS_COVERAGE : 0) |
                              (is_multisampled(pass) ? DRL_VARIANT_MULTISAMPLED : 0) |
                              (sampling.anisotropic ? DRL_VARIANT_EMULATES_ANISOTROPY : 0) |
                              (sampling.weighted ? DRL_VARIANT_WEIGHTS_BY_ALPHA : 0);
    return sampling;
}
