/* Merges a pass's opaque mesh batches into a few multi-draws, whatever their meshes and materials.
 *
 * Batches form a group if they have the same class of material, page of geometry, page of records
 * and winding. Each batch becomes one indirect command of its group. Groups are drawn in the order
 * in which they were first seen, and cutouts last, so that a tie in depth always has the same
 * winner. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MERGER_H
#define DRL_PATHWAYS_PACKET_MERGING_MERGER_H

#include "pathways/packet/merging/geometry_pool.h"
#include "pathways/packet/merging/material_table.h"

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
    bool is_late;       /* it is drawn after the pass's other opaque batches, and not before them */
    uint32_t example;   /* a batch of the group, which gives the packet its state */
    uint32_t trigger;   /* the batch at which it is drawn */
    drl_range commands; /* in `commands` */
} drl_merged_draw;

/* A batch's command, before the commands are sorted by group. */
typedef struct drl_pending_command {
    uint32_t group; /* plus 1; 0 if the batch is not merged */
    drl_indexed_command command;
} drl_pending_command;

typedef DRL_ARRAY(uint32_t) drl_word_list;

/* Zeroed, it is empty. */
typedef struct drl_merger {
    bool is_on; /* some pass has had enough batches */
    drl_geometry_pool geometry;
    drl_material_table materials;
    drl_programs programs;
    DRL_ARRAY(drl_draw_group) groups;
    drl_word_list first_groups; /* by class number: an index into `groups`, plus 1 */

    /* For this frame. */
    DRL_ARRAY(drl_pending_command) pending; /* by batch */
    DRL_ARRAY(drl_indexed_command) commands;
    DRL_ARRAY(drl_merged_draw) draws; /* in the order of their triggers */
    uint32_t next_draw;
    drl_word_list slots; /* these two have a word for each instance */
    drl_word_list rows;

    drl_growing_buffer slot_buffer;
    drl_growing_buffer table_buffer;    /* `rows`, and then the table */
    drl_growing_buffer counting_buffer; /* 0, 1, 2 and so on */
} drl_merger;

#define DRL_MERGER_NEEDS (DRL_CAN_RUN_PACKETS | DRL_CAN_RUN_ANY_PASS | DRL_CAN_DRAW_INDIRECT)

/* Call it in `prepare`. The pathway's state must start with a drl_pathway_state. */
drl_result drl_merger_prepare(const drl_pathway_context *context, drl_merger *merger);

/* The `draw` of such a pathway. `draw_alone` gets the batches that were not merged. */
typedef drl_result drl_draw_function(const drl_pathway_context *context, const drl_pass *pass,
                                     const drl_batch *batch);
drl_result drl_merger_draw(const drl_pathway_context *context, drl_merger *merger,
                           const drl_pass *pass, const drl_batch *batch,
                           drl_draw_function *draw_alone);

void drl_merger_free(drl_device *device, drl_merger *merger);

#endif
