/* A grid of small squares on the stage, each with its own material and normal, and the light that
 * the Khronos specifications say they reflect. */
#ifndef DRL_TESTS_SUPPORT_TILES_H
#define DRL_TESTS_SUPPORT_TILES_H

#include "tests/support/lit.h"

enum {
    TILE_COUNT = 64
};

/* The camera sees every tile from +Z. Its tangent is +X, and its second UVs are all (0.5, 0). */
drl_entity tile_add(int index, const drl_material_desc *material, vec3s normal);

/* As 0xRRGGBB, and as linear light. */
uint32_t tile_pixel(int index);
vec3s tile_light(int index);

void assert_tile(int index, uint32_t rgb);

/* A normal that leans from +Z towards +Y. */
vec3s tile_normal(float degrees);

/* The BRDF times N.L of a tile, for one bounce, without maps or a thin film. */
vec3s tile_brdf(const drl_material_desc *material, vec3s normal, vec3s light);

/* Adds up `radiance` times tile_brdf over the sphere. A NULL `radiance` is an even light of 1. */
vec3s tile_integral(const drl_material_desc *material, vec3s normal, vec3s (*radiance)(vec3s));

#endif
