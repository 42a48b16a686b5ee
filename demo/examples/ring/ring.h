/* A flat ring in its entity's XY plane: a kind that the library does not have. */
#ifndef RING_H
#define RING_H

#include <drawlane/drawlane.h>

typedef struct ring {
    drl_color tint;
    float inner_radius;
    float outer_radius;
    drl_material material;
} ring;

DRL_COMPONENT_DECLARE(ring);

enum {
    RING_STEPS = 48
};

/* Adds the kind, and a pathway that draws it on every backend. */
drl_kind ring_kind_add(drl_viewport *viewport);

/* Three rings of that material, and a camera. */
void ring_scene_add(drl_world *world, drl_material material);

#endif
