/* A frame as data: its targets, its passes, and what is drawn in each. */
#ifndef DRL_VIEWPORT_PLAN_H
#define DRL_VIEWPORT_PLAN_H

#include "core/base/arena.h"
#include "core/viewport/kinds.h"
#include "core/viewport/rooms.h"
#include "core/viewport/sort.h"

typedef DRL_ARRAY(drl_item) drl_item_list;

/* Part of a pass: some neighbouring batches of one kind, or an effect. */
typedef struct drl_step {
    uint32_t pass;
    drl_kind_state *kind;
    drl_range batches;
    struct drl_effect *effect;
    const void *effect_uniforms;
    bool effect_blends;
} drl_step;

typedef struct drl_planned_view {
    drl_lens lens;
    uint32_t entity_index; /* breaks ties in order */
} drl_planned_view;

typedef struct drl_plan {
    drl_arena arena; /* lasts for the frame */
    DRL_ARRAY(drl_planned_view) views;
    DRL_ARRAY(drl_target) targets;
    DRL_ARRAY(drl_pass) passes;
    DRL_ARRAY(drl_step) steps;
    drl_rooms rooms;

    drl_item_list solid;
    drl_item_list blended;
    drl_item_list spare;
} drl_plan;

/* With no views, the frame is black. */
drl_result drl_plan_find_views(drl_viewport *viewport, drl_size size);
drl_result drl_plan_build(drl_viewport *viewport, drl_size size);
drl_result drl_plan_run(drl_viewport *viewport);
void drl_plan_free(drl_plan *plan);

/* Steps go to the pass that was added last. `uniforms`, which may be NULL, are copied. */
drl_result drl_plan_add_pass(drl_plan *plan, drl_pass pass, const drl_pass_uniforms *uniforms);

/* A pass with no targets yet. */
drl_pass drl_pass_make(drl_pass_type type, const char *name, drl_pixel_rect rect);

/* Finds or adds the target. `twin` tells apart those that are otherwise alike. */
drl_result drl_plan_target(drl_plan *plan, drl_target wanted, uint32_t twin, drl_target_id *id);

/* gather.c. Each fills the plan's `solid` and `blended` lists, in the order of drawing. */
drl_result drl_gather_visible(drl_viewport *viewport, const drl_lens *lens);
drl_result drl_gather_casters(drl_viewport *viewport, const drl_frustum *frustum,
                              drl_layers layers);
drl_result drl_gather_overlay(drl_viewport *viewport, const drl_lens *lens);
bool drl_is_on_screen(const drl_lens *lens, const drl_sphere *bounds);

/* batches.c. These add to the last pass. */
drl_result drl_plan_draw_solid(drl_viewport *viewport);
drl_result drl_plan_draw_blended(drl_viewport *viewport);
drl_result drl_plan_add_batch(drl_kind_state *kind, const drl_batch *batch,
                              const drl_emitter *outer);

/* emitter.c */
drl_result drl_plan_lower(drl_kind_state *kind, const drl_batch *batch, const drl_emitter *outer);

#endif
