/* Blending the transforms of the last two fixed steps. */
#ifndef DRL_TRANSFORM_INTERPOLATION_H
#define DRL_TRANSFORM_INTERPOLATION_H

#include <drawlane/transform.h>

/* Whether the drawn transform depends on the step fraction. */
bool drl_interpolation_is_moving(const drl_interpolation *interpolation);

/* The transform to draw, `fraction` of a step after the last one. */
drl_transform drl_interpolation_blend(const drl_interpolation *interpolation,
                                      const drl_transform *current, float fraction);

/* The index of the nearest ancestor that has a transform, or 0. */
uint32_t drl_space_of(const drl_world *world, uint32_t index);

/* Takes the entity's current transform as its first place, so that it is not blended from an
 * earlier one. Does nothing if the entity has no interpolation. */
void drl_interpolation_restart(drl_world *world, drl_entity entity);

#endif
