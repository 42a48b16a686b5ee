#ifndef DRL_COMPONENTS_PARTICLES_H
#define DRL_COMPONENTS_PARTICLES_H

#include "components/components.h"

#include <drawlane/particles.h>

/* Why its numbers cannot be used, or NULL. */
const char *drl_particles_fault(const drl_particles *emitter);

/* Ages the particles, and adds those born in `dt` seconds, at whose end the emitter is at `place`.
 */
drl_result drl_particles_advance(drl_particles *emitter, const drl_affine *place, float dt);

/* Holds every particle that is alive. */
drl_sphere drl_particles_bounds(const drl_particles *emitter);

#endif
