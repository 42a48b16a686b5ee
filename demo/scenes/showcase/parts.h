/* The parts of the showcase scene, and the helpers that they share. */
#ifndef DRL_DEMO_SCENES_SHOWCASE_PARTS_H
#define DRL_DEMO_SCENES_SHOWCASE_PARTS_H

#include "demo/art.h"

/* The hall's light probe captures only the first of these layers. The second has all that moves,
 * and the furniture, which a probe would show as if painted on the walls. */
#define SHOWCASE_CAPTURED DRL_LAYER(0)
#define SHOWCASE_UNCAPTURED DRL_LAYER(1)

/* The sky, the sun, fog, hills and trees. */
void showcase_add_landscape(demo_stage *stage);

/* The paving, and a half ring of columns hung with bulbs and bunting. */
void showcase_add_court(demo_stage *stage);

/* A dynamic mesh and particles. */
void showcase_add_fountain(demo_stage *stage);

/* A skinned and morphed model that plays a clip, with a bud attached to its last joint. */
void showcase_add_plants(demo_stage *stage);

/* A room of arches around the entity `hall`, with a light probe and lamps that cast shadows. */
void showcase_add_hall(demo_stage *stage, drl_entity hall);

/* A table and seats, with an object for each of a material's layers. */
void showcase_add_furniture(demo_stage *stage, drl_entity hall);

/* Makes a mesh by sampling `surface` on a grid. */
drl_mesh showcase_surface(drl_assets *assets, demo_surface *surface, uint32_t columns,
                          uint32_t rows, drl_material material);

/* The outline of a surface of revolution about +Y. Where it goes up, the surface faces outwards. */
typedef struct showcase_outline {
    const vec2s *points; /* radius and height */
    uint32_t count;
    bool is_rounded; /* the points, at most 16, then guide a smooth curve */
    bool is_half;    /* only the side towards -Z */
} showcase_outline;

#define SHOWCASE_POINTS(array) .points = (array), .count = DRL_COUNT_OF(array)

drl_mesh showcase_lathe(drl_assets *assets, showcase_outline outline, drl_material material);

/* Makes a child of `parent` that shows `mesh`. */
drl_entity showcase_place(drl_world *world, drl_entity parent, drl_static_mesh mesh, vec3s position,
                          vec3s scale);

/* A sphere that is bright enough to bloom, and casts no shadow. */
drl_static_mesh showcase_bulb(drl_assets *assets, drl_color color, float brightness);

/* Worn flagstones, with colour, normal, roughness and occlusion maps. */
drl_material showcase_flagstones(drl_assets *assets);

/* Smooth noise from 0 to 1, which repeats every `period` along both axes. */
float showcase_noise(float x, float y, uint32_t period);

#endif
