/* Objects that frames in flight may be using. One that is retired lives until those frames end. */
#ifndef DRL_VULKAN_OBJECTS_H
#define DRL_VULKAN_OBJECTS_H

#include "backends/vulkan/loader.h"

/* The first member of each. It carries its own link, so that retiring cannot fail. */
typedef struct drl_vk_object {
    void (*destroy)(drl_vk *vk, struct drl_vk_object *object);
    struct drl_vk_object *next;
    uint64_t last_frame;
} drl_vk_object;

/* Oldest first. */
typedef struct drl_vk_retired {
    drl_vk_object *first;
    drl_vk_object *last;
} drl_vk_retired;

/* Takes a pointer to any such object, or NULL. */
#define DRL_VK_RETIRE(vk, owner) drl_vk_retire((vk), (owner) ? &(owner)->object : NULL)

void drl_vk_retire(drl_vk *vk, drl_vk_object *object);

/* Destroys what only finished frames used. */
void drl_vk_destroy_retired(drl_vk *vk);

#endif
