/* Checks that components can be simulated. Each function returns the reason why its input cannot
 * be, or NULL. */
#ifndef DRL_PHYSICS_FAULTS_H
#define DRL_PHYSICS_FAULTS_H

#include "components/physics/limits.h"
#include "components/physics/vector.h"

#include <drawlane/physics.h>

/* Where an entity is in the world. */
typedef struct drl_placement {
    drl_affine matrix;
    drl_dpose pose;
    drl_dvec scale; /* x is negative for a mirror */
} drl_placement;

const char *drl_placement_read(const drl_world *world, drl_entity entity, drl_placement *placement);
const char *drl_body_fault(const drl_body *body);
const char *drl_collider_fault(const drl_collider *collider);
const char *drl_joint_fault(const drl_physics_joint *joint);
const char *drl_character_fault(const drl_character *character);

#endif
