/* The culling stage: answers a frame's queries, each with a visible set. */
#ifndef DRL_VIEWPORT_CULLING_CULLER_H
#define DRL_VIEWPORT_CULLING_CULLER_H

#include "core/viewport/culling/rooms.h"
#include "core/viewport/culling/screen_culling.h"

typedef struct drl_culler {
    drl_render_scene *scene;
    drl_rooms rooms;
    drl_sorter sorter;
    drl_screen_order screen_order;
    /* Kept between frames, so that a frame with the same queries reuses each set's memory and
     * sort. */
    DRL_ARRAY(drl_visible_set) sets;
    uint32_t used_count; /* of sets, in this frame */
    drl_cull_counts counts;
    bool adds_every_look; /* to each set in the world, so that all shaders are compiled */
} drl_culler;

void drl_culler_begin_frame(drl_culler *culler);

/* Culls, and sets `*set` to the result's index in `sets`. Equal queries in one frame share a
 * set. */
drl_result drl_culler_cull(drl_culler *culler, const drl_cull_query *query, uint32_t *set);

void drl_culler_free(drl_culler *culler);

#endif
