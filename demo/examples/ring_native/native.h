/* What the two native pathways share: all but the calls to their APIs. */
#ifndef RING_NATIVE_H
#define RING_NATIVE_H

#include "demo/examples/ring/ring.h"

/* Lacks only its name, backend and `draw`. */
drl_pathway_desc ring_native_desc(drl_kind kind);

/* All the rings of a batch, as instances. */
drl_result ring_native_packet(const drl_pathway_context *context, const drl_pass *pass,
                              const drl_batch *batch, drl_packet *packet);

drl_result ring_vulkan_add(drl_viewport *viewport, drl_kind kind);
drl_result ring_opengl_add(drl_viewport *viewport, drl_kind kind);

#endif
