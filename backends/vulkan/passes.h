/* A frame's targets, and the passes that draw into them. */
#ifndef DRL_VULKAN_PASSES_H
#define DRL_VULKAN_PASSES_H

#include "backends/vulkan/images.h"

typedef struct drl_vk_target {
    drl_target desc;
    drl_vk_image *owned; /* NULL if it is a texture's */
    drl_vk_image *image;
} drl_vk_target;

typedef DRL_ARRAY(drl_vk_target) drl_vk_targets;

/* Keeps those that are as the frame wants, and makes the others. */
drl_result drl_vk_targets_update(drl_vk *vk, const drl_frame *frame);
void drl_vk_targets_close(drl_vk *vk);

drl_result drl_vk_pass_begin(drl_vk *vk, const drl_pass *pass);
void drl_vk_pass_end(drl_vk *vk, const drl_pass *pass);

/* Sets the viewport and the scissor. */
void drl_vk_pass_set_rect(drl_vk *vk, const drl_pass *pass);

/* Between frames. */
drl_result drl_vk_read_output(drl_vk *vk, uint8_t *pixels);

#endif
