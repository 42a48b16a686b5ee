/* Blurs a panorama for each roughness, so that a shader lights a surface with one lookup. */
#ifndef DRL_ASSETS_TEXTURE_PREFILTER_H
#define DRL_ASSETS_TEXTURE_PREFILTER_H

#include <drawlane/texture.h>

enum {
    /* A surface of roughness r reflects level DRL_ROUGHEST_LEVEL * r * (2 - r). The lobe of that
     * last level is a cosine, so it is also the diffuse light. As in sky_light.glsl. */
    DRL_ROUGHEST_LEVEL = 5
};

/* Creates a texture with those levels. The first and last rows of each are centred on the poles, so
 * that a floor gets the light of its own normal. If `image` is NULL, it holds drl_sky_shares. */
drl_texture drl_panorama_prefilter(drl_assets *assets, const drl_texture_data *image);

#endif
