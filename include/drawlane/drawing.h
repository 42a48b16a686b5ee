/* What most pathways do before they build packets. The built-in ones use the same. */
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

/* In `prepare`: keeps a copy of `part` of an array in `buffer`, sending only what has changed. */
drl_result drl_buffer_follow(drl_device *device, drl_growing_buffer *buffer, const void *elements,
                             size_t element_size, drl_range part, drl_change_list changes);

/* The device's copy of the proxies' placements and parameters. Zeroed, it is empty. */
typedef struct drl_records {
    struct drl_record_page *pages;
    uint32_t page_count;
} drl_records;

/* In `prepare`. */
drl_result drl_records_upload(const drl_pathway_context *context, drl_records *records);

/* Gives a packet one page, as buffers 0 and 3, for pass.glsl's drl_item_placement and
 * drl_item_parameter. */
void drl_records_bind(const drl_records *records, uint32_t page, drl_packet *packet);
void drl_records_drop(drl_device *device, drl_records *records);

/* The bits of a packet's variant that pass.glsl reads. The two lowest are the drl_blend, and the
 * sixteen from DRL_VARIANT_OWN up are the pathway's. */
enum {
    DRL_VARIANT_DEPTH_ONLY = 4,
    DRL_VARIANT_SHADOW_MAP = 8,
    DRL_VARIANT_TEXTURE = 16,
    DRL_VARIANT_LOCAL_LIGHTS = 32,
    DRL_VARIANT_SKY = 64,
    DRL_VARIANT_FOG = 128,
    DRL_VARIANT_OWN = 256,
    DRL_VARIANT_SEVERAL_SUNS = 1 << 24,
    DRL_VARIANT_LOCAL_SHADOWS = 1 << 25,
    DRL_VARIANT_PROBES = 1 << 26,
    DRL_VARIANT_AMBIENT_OCCLUSION = 1 << 27,
    DRL_VARIANT_BACKGROUND = 1 << 28,
    DRL_VARIANT_FIRST_SPLIT = 1 << 29, /* two bits for the drl_alpha_split */
};

#define DRL_VARIANT_PEELS (UINT32_C(1) << 31) /* the pass has a `behind` image */

/* A packet of one instance, with the variant and the state that the pass and the look's blend want,
 * no culling, and the look's texture as texture 0. */
drl_packet drl_packet_start(const drl_pass *pass, const drl_look *look);

/* The same for a batch, with an instance for each of its items, and its page of the records. */
drl_result drl_packet_for(const drl_pathway_context *context, const drl_pass *pass,
                          const drl_batch *batch, const drl_records *records, drl_packet *packet);

DRL_END_API

#endif
