/* Finds where the shapes of contacts meet. */
#ifndef DRL_PHYSICS_NARROW_PHASE_H
#define DRL_PHYSICS_NARROW_PHASE_H

#include "components/physics/state.h"

/* Returns the side of a contact whose `convex` is tested against the other side's pieces. Of two
 * meshes, that is the smaller one that is dynamic or a trigger. */
int drl_contact_probe_side(const drl_contact *contact);

/* Whether a joint between the two bodies keeps them from colliding. */
bool drl_contact_is_jointed(const drl_contact *contact);

/* Sets the contact's `event` and `gap`. `separation` is of the shape `side` from the other. */
void drl_contact_describe(drl_contact *contact, int side, const drl_separation *separation);

/* Makes a contact hold or release its touch. `time` is in substeps. */
drl_result drl_contact_set_touching(drl_physics *physics, drl_contact *contact, bool does_touch,
                                    double time);

/* Tests whether the shapes of a contact with a trigger overlap. */
drl_result drl_trigger_update(drl_physics *physics, drl_contact *contact, double time);

/* Updates a contact for this substep. A solid one adds its patches to the list, and has no new
 * points until drl_contact_find_points. */
drl_result drl_contact_collide(drl_physics *physics, drl_contact *contact, double time,
                               double seconds);

static inline const drl_convex *drl_patch_piece(const drl_patch *patch, int side) {
    return side == patch->triangle_side ? &patch->triangle : &patch->contact->shapes[side]->convex;
}

#endif
