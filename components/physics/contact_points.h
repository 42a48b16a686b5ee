/* Turns the patches of a contact into the points that the solver works on. */
#ifndef DRL_PHYSICS_CONTACT_POINTS_H
#define DRL_PHYSICS_CONTACT_POINTS_H

#include "components/physics/state.h"

/* Replaces the manifolds of a solid contact. Each new point starts from the nearest old force. */
drl_result drl_contact_find_points(drl_physics *physics, drl_contact *contact, double seconds);

/* Whether a solid contact counts as a touch, once it has been solved. */
bool drl_contact_does_touch(const drl_contact *contact);

#endif
