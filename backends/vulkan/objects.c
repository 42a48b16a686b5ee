#include "backends/vulkan/state.h"

void drl_vk_retire(drl_vk *vk, drl_vk_object *object) {
    if (!object) {
        return;
    }
    object->last_frame = vk->frames.number;
    object->next = NULL;
    if (vk->retired.first) {
        vk->retired.last->next = object;
    } else {
        vk->retired.first = object;
    }
    vk->retired.last = object;
}

void drl_vk_destroy_retired(drl_vk *vk) {
    while (vk->retired.first && vk->retired.first->last_frame <= vk->frames.finished) {
        drl_vk_object *object = vk->retired.first;
        vk->retired.first = object->next;
        object->destroy(vk, object);
    }
}
