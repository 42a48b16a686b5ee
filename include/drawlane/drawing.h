/* What most native pathways do before they build packets. The built-in ones use the same. */
#ifndef DRAWLANE_DRAWING_H
#define DRAWLANE_DRAWING_H

#include <drawlane/pathway.h>

DRL_BEGIN_API

/* A buffer on the device that grows as it must. Zeroed, it is empty. */
typedef struct drl_growing_buffer {
    drl_buffer buffer;
    size_t size;
} drl_growing_buffer;

/* Its contents are lost if it grows. */
drl_result drl_buffer_reserve(drl_device *device, drl_growing_buffer *buffer, size_t size);
void drl_buffer_drop(drl_device *device, drl_growing_buffer *buffer);

/* In `prepare`: keeps a copy of the proxies' records in `buffer`, sending only what has changed. */
drl_result drl_records_upload(const drl_pathway_context *context, drl_growing_buffer *buffer);

/* The bits of a packet's variant that pass.glsl reads. The two lowest are the drl_blend, and those
 * from DRL_VARIANT_OWN up are the pathway's. */
enum {
    DRL_VARIANT_DEPTH_ONLY = 4,
    DRL_VARIANT_SHADOW_MAP = 8,
    DRL_VARIANT_TEXTURE = 16,
    DRL_VARIANT_LOCAL_LIGHTS = 32,
    DRL_VARIANT_SKY = 64,
    DRL_VARIANT_FOG = 128,
    DRL_VARIANT_OWN = 256,
};

/* A packet of one instance, with the variant and the state that the pass and the look's blend want,
 * no culling, and the look's texture as texture 0. */
drl_packet drl_packet_start(const drl_pass *pass, const drl_look *look);

/* The same for a batch, with an instance for each slot, as its item. */
drl_result drl_packet_for(const drl_pathway_context *context, const drl_pass *pass,
                          const drl_batch *batch, drl_packet *packet);

DRL_END_API

#endif
