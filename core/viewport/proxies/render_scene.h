/* The first stage of a frame: the viewport's copy of the world, brought up to date. */
#ifndef DRL_VIEWPORT_PROXIES_RENDER_SCENE_H
#define DRL_VIEWPORT_PROXIES_RENDER_SCENE_H

#include "core/viewport/proxies/instances.h"
#include "core/viewport/proxies/sources.h"

typedef struct drl_render_scene {
    drl_kind_context context;
    drl_kind_list kinds; /* indexed by a handle's id - 1 */
    drl_source_list sources;
    drl_instances instances;
    drl_dirty_set moved_rows;    /* of the world matrices, while they are taken in */
    uint32_t proxy_count;        /* found by this frame's update */
    uint64_t ordered_load_count; /* the last load whose order of drawing has been taken in */
} drl_render_scene;

/* Holds the world and the assets until it is freed, which it must be even after a failure. */
drl_result drl_render_scene_init(drl_render_scene *scene, drl_world *world, drl_assets *assets);
void drl_render_scene_free(drl_render_scene *scene);

/* Zero on failure. */
drl_kind drl_render_scene_add_kind(drl_render_scene *scene, const drl_kind_desc *desc);

/* Updates the world's matrices. Call it before the next function. */
drl_result drl_render_scene_update_matrices(drl_render_scene *scene);

/* Takes in the components and the world matrices that have changed. */
drl_result drl_render_scene_update(drl_render_scene *scene);

#endif
