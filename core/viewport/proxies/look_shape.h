/* A hash of the asset data that affects a look's shadow, so that a kept shadow map is drawn again
 * only when that data changes. */
#ifndef DRL_VIEWPORT_PROXIES_LOOK_SHAPE_H
#define DRL_VIEWPORT_PROXIES_LOOK_SHAPE_H

#include <drawlane/kind.h>

typedef struct drl_look_shape {
    bool casts;
    uint64_t hash;    /* changes whenever the shadow may */
    bool is_animated; /* a shader changes the shadow with time */
} drl_look_shape;

/* Starts with the look's own mesh and texture. */
drl_look_shape drl_look_shape_start(const drl_assets *assets, const drl_look *look);

/* Adds the material of one of the look's parts. */
void drl_look_shape_add(drl_look_shape *shape, const drl_assets *assets, drl_material material);

#endif
