/* How a component asks about walls without linking the physics add-on, which listens for this. */
#ifndef DRL_COMPONENTS_CLEARANCE_H
#define DRL_COMPONENTS_CLEARANCE_H

#include <drawlane/math.h>
#include <drawlane/type.h>

/* A ball that moves from one point to another. */
typedef struct drl_clearance_query {
    vec3s from;
    vec3s to;
    float radius;
    uint32_t layers;
    drl_entity ignored; /* with the rest of its body */
    float *clear_share; /* a listener lowers this to the share of the way that is free */
} drl_clearance_query;

DRL_COMPONENT_DECLARE(drl_clearance_query);

#endif
