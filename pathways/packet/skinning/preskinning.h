/* Skins a mesh once, in a compute shader, for all the passes that draw it.
 *
 * The posed vertices follow the frame data in its buffer. A mesh that is in one pass only, or past
 * the budget, is skinned in the vertex stage. */
#ifndef DRL_PATHWAYS_PACKET_SKINNING_PRESKINNING_H
#define DRL_PATHWAYS_PACKET_SKINNING_PRESKINNING_H

#include "components/skinning.h"
#include "pathways/packet/pathway_state.h"
#include "pathways/packet/skinning/skin_buffers.h"

#include <drawlane/skeletal_mesh.h>

/* The texel of frame data that each instance of a batch has. skinning.glsl reads it. */
typedef struct drl_skin_entry {
    uint32_t pose_start; /* the first texel of its joints and morph weights */
    uint32_t morphs_tangents;
    uint32_t posed_start;  /* the first texel of its posed vertices, or 0 if it has none */
    uint32_t writes_posed; /* this entry writes them, and later ones reuse them */
} drl_skin_entry;

/* One proxy in this frame. */
typedef struct drl_preskinned_proxy {
    const drl_pass *last_pass;
    uint32_t pass_count;
    /* The first of its parts in `part_starts`, plus 1; 0 until some part is posed. */
    uint32_t first_part;
} drl_preskinned_proxy;

/* A batch that has entries with `writes_posed`. */
typedef struct drl_preskinning_job {
    drl_mesh mesh;
    uint32_t part;
    drl_range entries; /* in the frame data */
} drl_preskinning_job;

/* Zeroed, it poses nothing. */
typedef struct drl_preskinner {
    drl_programs programs;
    DRL_ARRAY(drl_preskinned_proxy) proxies; /* by slot */
    DRL_ARRAY(uint32_t) part_starts;         /* `posed_start` for each part of the posed proxies */
    DRL_ARRAY(drl_preskinning_job) jobs;
    size_t next_texel;
    size_t end_texel;
} drl_preskinner;

/* Whether the frame's batches are for several passes. */
bool drl_preskinning_is_useful(const drl_pathway_context *context);

/* Before any frame data is gathered: counts each proxy's passes, and makes room in the frame data's
 * buffer. */
drl_result drl_preskinner_begin_frame(const drl_pathway_context *context, drl_preskinner *self);

/* Gives posed vertices to the batch's entries that should have some. They start at that texel of
 * the frame data. */
drl_result drl_preskinner_add_batch(const drl_pathway_context *context, drl_preskinner *self,
                                    drl_skin_buffers *buffers, const drl_batch *batch,
                                    uint32_t first_entry);

/* In the compute pass. */
drl_result drl_preskinner_run(const drl_pathway_context *context, drl_preskinner *self,
                              const drl_skin_buffers *buffers);

void drl_preskinner_free(drl_device *device, drl_preskinner *self);

#endif
