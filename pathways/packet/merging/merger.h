/* Turns a pass's opaque mesh batches into indirect commands, and merges those into a few
 * multi-draws, whatever their meshes and materials.
 *
 * Batches form a group if they have the same class of material, page of geometry, page of records
 * and winding. Groups are drawn in the order in which they were first seen, and cutouts last, so
 * that a tie in depth always has the same winner. A batch that joins no group has commands only if
 * the GPU is to cull it. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MERGER_H
#define DRL_PATHWAYS_PACKET_MERGING_MERGER_H

#include "pathways/packet/merging/geometry_pool.h"
#include "pathways/packet/merging/mesh_commands.h"

typedef struct drl_draw_group {
    uint32_t class_number;
    uint32_t geometry_page;
    uint32_t record_page;
    bool is_mirrored;
    uint32_t next_of_class; /* an index into `groups`, plus 1; 0 at the end */
    uint32_t draw;          /* the same into `draws`, while a pass is being merged; otherwise 0 */
} drl_draw_group;

/* One group in one pass. */
typedef struct drl_merged_draw {
    uint32_t group;
    bool draws_last; /* it is drawn after the pass's other opaque batches, and not before them */
    uint32_t state_batch;   /* a batch of the group, which gives the packet its state */
    uint32_t draw_at_batch; /* the batch at which it is drawn */
    drl_range commands;
} drl_merged_draw;

/* How one batch is drawn. */
typedef struct drl_batch_plan {
    uint32_t group;         /* plus 1; 0 if the batch is not merged */
    uint32_t first_command; /* if it is not merged */
    drl_command_source source;
} drl_batch_plan;

/* The opaque batches of one pass. */
typedef struct drl_pass_batches {
    const drl_pass *pass;
    drl_range batches;
    drl_range draws;
    drl_range commands;
    const drl_batch *candidate_batch; /* NULL if no command has candidates */
    bool is_occlusion_culled;
    bool has_exempt_batches; /* from occlusion culling */
} drl_pass_batches;

/* Zeroed, it is empty. */
typedef struct drl_merger {
    bool is_on; /* some pass has had enough batches to merge them */
    drl_geometry_pool geometry;
    drl_material_table materials;
    drl_programs programs;
    DRL_ARRAY(drl_draw_group) groups;
    drl_word_list first_groups; /* by class number: an index into `groups`, plus 1 */

    /* For this frame. */
    bool has_just_come_on;
    drl_mesh_commands list;
    DRL_ARRAY(drl_batch_plan) plans; /* by batch */
    DRL_ARRAY(drl_pass_batches) passes;
    DRL_ARRAY(drl_merged_draw) draws; /* in the order of `draw_at_batch` */
    uint32_t next_draw;
    /* The triangles in the cameras' views, less a few for each instance, as testing one for
     * occlusion costs as much as drawing those. */
    uint64_t cullable_triangles;
} drl_merger;

/* Call it in `prepare`. The pathway's state must start with a drl_pathway_state. */
drl_result drl_merger_prepare(const drl_pathway_context *context, drl_merger *merger,
                              bool culls_occluded);

/* Uploads the batch's assets, in the form in which they will be drawn. */
drl_result drl_merger_preload(const drl_pathway_context *context, drl_merger *merger,
                              const drl_batch *batch);

static inline uint32_t drl_merger_flags_of(const drl_merger *merger, uint32_t group) {
    return merger->materials.classes.items[merger->groups.items[group].class_number - 1].flags;
}

/* Whether a batch with candidates holds the level of detail for a proxy with those bounds. */
static inline bool drl_is_level_for(const drl_batch *batch, drl_sphere bounds) {
    const drl_mesh_part *part = batch->geometry;
    const float size = drl_detail_size(batch->detail_view, bounds);
    return size >= part->min_size && (part->max_size == 0 || size < part->max_size);
}

void drl_merger_free(drl_device *device, drl_merger *merger);

#endif
