/* The state of the two pathways that merge static meshes, which occlusion culling works on too. */
#ifndef DRL_PATHWAYS_PACKET_MERGING_MERGING_STATE_H
#define DRL_PATHWAYS_PACKET_MERGING_MERGING_STATE_H

#include "pathways/packet/merging/merger.h"
#include "pathways/packet/pathway_state.h"

typedef struct drl_merging_state {
    drl_pathway_state base;
    drl_merger merger;
    drl_growing_buffer cells; /* the device's copy, from the first frame that has candidates */
    uint32_t slot_count;      /* in the last frame */
    bool culls_occluded;      /* the feature sets it for the coming `prepare` */
} drl_merging_state;

/* NULL for a program's own pathway that has taken the name of one of those two. */
drl_merging_state *drl_merging_state_of(const drl_pathway_context *context);

#endif
