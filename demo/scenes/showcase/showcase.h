#ifndef DEMO_SHOWCASE_H
#define DEMO_SHOWCASE_H

#include "demo/art.h"

/* Static meshes, triangles, points and sprites that stand still. */
void showcase_add_grounds(demo_stage *stage);

/* A dynamic mesh and particles. */
void showcase_add_fountain(demo_stage *stage);

/* Skeletal meshes, with lanterns attached to their last joints. */
void showcase_add_plants(demo_stage *stage);

/* A mesh of the whole surface, in one material. */
drl_mesh showcase_surface(drl_assets *assets, demo_surface *surface, uint32_t columns,
                          uint32_t rows, drl_material material);

#endif
