/* Casts through all the shapes of a world. */
#ifndef DRL_PHYSICS_CASTS_H
#define DRL_PHYSICS_CASTS_H

#include "components/clearance.h"
#include "components/physics/shapes.h"
#include "components/physics/state.h"

typedef struct drl_cast {
    drl_convex moving;
    drl_dvec motion;
    drl_cast_mode mode;
    bool (*accepts)(const drl_shape *shape, const void *filter);
    const void *filter;
} drl_cast;

/* Returns the first shape on the way, or NULL. Of two that are as near, the lower entity index
 * wins. */
drl_shape *drl_physics_cast(const drl_physics *physics, const drl_cast *cast, drl_impact *impact);

void drl_physics_find_clearance(const drl_physics *physics, const drl_clearance_query *query);

#endif
