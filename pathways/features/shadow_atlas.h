/* Shares out the atlas of point and spot shadows. The atlas is an array image. Layer 0 has 4 slots,
 * and each further layer has four times as many, at half the size. A slot is 3 by 2 tiles: one for
 * each face of a cube. */
#ifndef DRL_PATHWAYS_FEATURES_SHADOW_ATLAS_H
#define DRL_PATHWAYS_FEATURES_SHADOW_ATLAS_H

#include <drawlane/graph.h>
#include <drawlane/shadows.h>

/* How a light's map is, or would be, drawn. */
typedef struct drl_shadow_view {
    drl_light_map map;
    drl_entity parent; /* of the light. Its drawables are left out. */
} drl_shadow_view;

typedef struct drl_shadow_slot {
    drl_entity entity; /* none in a free slot */
    drl_light_type type;
    uint32_t light;    /* its index for drl_graph_light, in this frame */
    float screen_size; /* in this frame */

    bool has_map;
    bool is_outdated;
    bool is_animated;   /* a caster changes by itself, so the map is outdated in every frame */
    float valid_radius; /* the map is right while the light's bounds are no larger */
    uint32_t frames_waited;
    drl_shadow_view drawn;
} drl_shadow_slot;

typedef struct drl_shadow_atlas {
    drl_shadow_slot slots[DRL_MAX_SHADOWED_LIGHTS];
    uint32_t used_count; /* no slot from here on is in use */
} drl_shadow_atlas;

/* Gives slots to the `max_lights` lights that are largest on the screen. A light keeps its slot,
 * and so its map, until another is clearly larger. */
void drl_shadow_atlas_assign(drl_shadow_atlas *atlas, const drl_graph *graph, uint32_t max_lights);

uint32_t drl_shadow_slot_layer(uint32_t slot);

/* The slot's first tile. `map_size` is the side of a tile in layer 0. */
drl_pixel_rect drl_shadow_slot_tile(uint32_t slot, uint32_t map_size);

#endif
