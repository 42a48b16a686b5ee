/* Things to light on the stage, and the values that the glTF specification gives them. */
#ifndef TESTS_SUPPORT_LIT_H
#define TESTS_SUPPORT_LIT_H

#include "tests/support/stage.h"

/* Linear light as 0xRRGGBB, by the sRGB standard's formula. */
uint32_t encoded(float red, float green, float blue);
uint32_t grey(float linear);

/* It shines from `from` towards the origin. */
drl_entity stage_add_sun(vec3s from, drl_directional_light light);

/* White, and of roughness 1. */
drl_material_desc chalk(void);
drl_entity stage_add_chalk(vec3s position, vec3s scale);

/* What chalk shows when it is seen head on. At roughness 1, D is 1 / pi and V is
 * 0.5 / (N.L + N.V); F stays within a hair of 0.04. */
float chalk_under(float intensity, float cosine);

/* A square 4 across at z = 0, which faces the stage's camera and shows a texture upright. */
drl_mesh_part stage_square(const drl_material_desc *material);

/* Puts the stage's camera in perspective, with 90 degrees from top to bottom. */
void stage_look(vec3s eye, vec3s target);

/* The pixel at which the stage's camera shows a point. */
void assert_seen(vec3s point, uint32_t rgb);

#endif
