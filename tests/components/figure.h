/* A small model with clips whose poses are easy to work out, for the tests of animation. */
#ifndef TESTS_COMPONENTS_FIGURE_H
#define TESTS_COMPONENTS_FIGURE_H

#include "tests/support/stage.h"

/* "hips" rests at y = 1. Under it are "leg", and the chain "shoulder", "elbow", "hand", whose bones
 * are 1 long along +X. The clips:
 *
 *     idle    2 s    nothing moves; the leg is at x = 0
 *     walk    1 s    the hips go 2 along +Z; the leg goes to x = 1 at half time, and back
 *     run     0.5 s  the hips go 3; the leg goes to x = 2 and back
 *     skip    1 s    as walk, with the leg half a cycle on
 *     wave    1 s    the shoulder turns from 30 to 90 degrees about Z, and the leg is at x = 5
 *     circle  1 s    the hips walk a quarter of a circle of radius 2 to the left, turning with it
 *     spin    0.5 s  the shoulder turns once about Y
 */
drl_model figure_model(drl_assets *assets);
drl_entity figure_spawn(void);

const drl_transform *joint_at(drl_entity root, const char *name);
vec3s joint_position(drl_entity root, const char *name); /* in the world */
float degrees_between(drl_rotation first, drl_rotation second);
float degrees_of(drl_entity root, const char *name);

void pass_frames(int count, double seconds_each);

#endif
