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

/* What a view last had to blend, as it was gathered and as it was sorted. */
typedef struct drl_blend_order {
    drl_item_list gathered;
    drl_item_list sorted;
    uint64_t last_sequence; /* the viewport's, at the time */
} drl_blend_order;

/* What is on the screen, in order. It is sorted again only when that may have changed. */
typedef struct drl_overlay {
    DRL_ARRAY(uint32_t) slots;
    drl_item_list runs; /* of neighbours with one key, which is the run's */
    bool is_stale;
} drl_overlay;

typedef struct drl_plan {
    drl_arena arena; /* lasts for the frame */
    DRL_ARRAY(drl_planned_view) views;
    drl_texture own_target; /* of the view that is being planned, or none */
    DRL_ARRAY(drl_target) targets;
    DRL_ARRAY(drl_pass) passes;
    DRL_ARRAY(drl_step) steps;
    drl_rooms rooms;

    /* Of the last gathering. A solid item is a run: its `slot` is the first of `part` places in
     * `visible` or, for a pathway that culls for itself, of entries. */
    drl_item_list solid;
    DRL_ARRAY(uint32_t) visible;
    drl_item_list blended;
    drl_frustum frustum;

    DRL_ARRAY(drl_blend_order) blend_orders; /* by view */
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

/* The key of a solid item. `part` is one more than the only part to draw, or 0 for all. */
static inline uint64_t drl_solid_key(uint32_t kind, drl_entry_key key, uint32_t part) {
    return (uint64_t)kind << 54 | (uint64_t)key << 23 | part;
}

static inline drl_entry_key drl_solid_entry_key(uint64_t key) {
    return (drl_entry_key)(key >> 23) & INT32_MAX;
}

static inline uint32_t drl_solid_part(uint64_t key) {
    return (uint32_t)key & ((1u << 23) - 1);
}

/* gather.c. These fill the plan's lists, and sort the solid one. The second, whose lens picks
 * levels of detail, raises `reach` to how far the casters go along `to_light`. */
drl_result drl_gather_visible(drl_viewport *viewport, const drl_lens *lens);
drl_result drl_gather_casters(drl_viewport *viewport, const drl_lens *lens,
                              const drl_frustum *frustum, vec3s to_light, float *reach);
bool drl_takes_candidates(const drl_kind_state *kind, const drl_shared_look *shared);

/* order.c. Ties are broken by the order of registration, which takes the place of their keys. The
 * last gives the blended items back to front, or NULL when memory runs out. */
drl_result drl_plan_sort(drl_viewport *viewport, drl_item *items, uint32_t count);
drl_result drl_plan_break_ties(drl_viewport *viewport, drl_item_list *list);
const drl_item_list *drl_plan_order_blended(drl_viewport *viewport, uint32_t view);

/* overlay.c. Order it before the next two; drawing adds to the last pass. */
drl_result drl_overlay_order(drl_viewport *viewport);
bool drl_overlay_has(const drl_viewport *viewport, bool is_over_cameras);
drl_result drl_overlay_draw(drl_viewport *viewport, const drl_lens *lens, bool is_over_cameras);
drl_frustum drl_screen_frustum(const drl_lens *lens);

/* batches.c. These add to the last pass. */
drl_result drl_plan_draw_solid(drl_viewport *viewport);
drl_result drl_plan_draw_blended(drl_viewport *viewport, const drl_item_list *list);

/* steps.c. Lowers the batch, or splits it by page, as its pathway needs. */
drl_result drl_plan_add_batch(drl_kind_state *kind, const drl_batch *batch,
                              const drl_emitter *outer);
bool drl_shows_own_target(const drl_viewport *viewport, const drl_look *look);

/* emitter.c */
drl_result drl_plan_lower(drl_kind_state *kind, const drl_batch *batch, const drl_emitter *outer);

#endif
