/* Shows a texture on the stage as each kind that can have one, and by each pathway. */
#ifndef TESTS_SUPPORT_CANVAS_H
#define TESTS_SUPPORT_CANVAS_H

#include "tests/support/lit.h"

/* Fills the square of stage_square, which is 64 pixels across, with the texture. Calls `check` for
 * a mesh, triangles, a sprite and a particle, the last two also with a material. */
void stage_show_as_each_kind(drl_texture texture, drl_blend blend, float cutoff,
                             void (*check)(void));

/* A static mesh of stage_square, at the origin. */
drl_entity stage_add_square(const drl_material_desc *material);

/* The mean linear light of the square, without its outermost pixels. */
drl_color stage_mean_of_square(void);

#endif
