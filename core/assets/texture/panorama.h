/* Equirectangular panoramas, with +Y at the top and -Z in the middle. */
#ifndef DRL_ASSETS_TEXTURE_PANORAMA_H
#define DRL_ASSETS_TEXTURE_PANORAMA_H

#include <drawlane/math.h>
#include <drawlane/texture.h>

/* `direction` is of length 1. */
vec2s drl_panorama_uv(vec3s direction, float turn);

/* Samples one level bilinearly, and returns linear light. */
vec3s drl_panorama_read(const drl_texture_data *image, uint32_t level, vec2s uv);

/* Returns the weights of a plain sky's zenith, horizon and ground colours, for a direction whose Y
 * is `height`. Must match sky.glsl. */
vec3s drl_sky_shares(float height);

#endif
