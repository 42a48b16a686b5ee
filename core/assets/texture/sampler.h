#ifndef DRL_ASSETS_TEXTURE_SAMPLER_H
#define DRL_ASSETS_TEXTURE_SAMPLER_H

#include <drawlane/texture.h>

static inline bool drl_sampler_is_known(drl_sampler sampler) {
    return (unsigned)sampler.magnify <= DRL_FILTER_NEAREST &&
           (unsigned)sampler.minify <= DRL_FILTER_NEAREST &&
           (unsigned)sampler.mip <= DRL_MIP_NONE && (unsigned)sampler.wrap_u <= DRL_WRAP_MIRROR &&
           (unsigned)sampler.wrap_v <= DRL_WRAP_MIRROR &&
           (unsigned)sampler.alpha <= DRL_ALPHA_PREMULTIPLIED;
}

/* Only such a sampler is anisotropic, since the extra samples would blur any other. */
static inline bool drl_sampler_is_trilinear(drl_sampler sampler) {
    return sampler.magnify == DRL_FILTER_LINEAR && sampler.minify == DRL_FILTER_LINEAR &&
           sampler.mip == DRL_MIP_LINEAR;
}

#endif
