/* The images that features give to lit passes: shadow maps, probes and the like. */
#ifndef DRL_VIEWPORT_GRAPH_LIGHTING_IMAGES_H
#define DRL_VIEWPORT_GRAPH_LIGHTING_IMAGES_H

#include "core/viewport/graph/frame_graph.h"

typedef struct drl_lighting_images {
    drl_image_node *by_role[DRL_LIGHTING_IMAGE_COUNT]; /* NULL for none */
} drl_lighting_images;

drl_result drl_lighting_images_set(drl_lighting_images *images, drl_lighting_image role,
                                   drl_image_node *image);

/* Drops the images that are fitted to the camera, and so would be wrong for another view. */
void drl_lighting_images_leave_camera(drl_lighting_images *images);

/* Makes a lit pass read the images that apply to it. Returns the variant bits that announce them.
 */
uint32_t drl_lighting_images_bind(const drl_lighting_images *images, drl_operation *operation);

#endif
