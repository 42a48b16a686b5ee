/* Submits the draws that a drl_merger has prepared. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MERGED_DRAWS_H
#define DRL_PATHWAYS_PACKET_MERGING_MERGED_DRAWS_H

#include "pathways/packet/merging/merger.h"

/* The pathway's `draw`. */
drl_result drl_merger_draw(const drl_pathway_context *context, drl_merger *merger,
                           const drl_pass *pass, const drl_batch *batch);

/* In a depth pass: draws the pass's solid batches, with the instances in the slot buffer's region
 * for occluders. */
drl_result drl_merger_draw_occluders(const drl_pathway_context *context, const drl_merger *merger,
                                     const drl_pass *pass, const drl_pass_batches *opaque);

#endif
