#include "components/animation/remap.h"

#include <drawlane/log.h>

/* FNV-1a. Scene files store these hashes, so the function must never change. */
uint64_t drl_animation_hash(const char *name) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * UINT64_C(0x100000001B3);
    }
    return hash ? hash : 1;
}

static uint32_t node_by_name(const drl_model_data *model, const drl_animation_target *target) {
    if (!target->name_hash || target->name_hash == drl_animation_hash("") ||
        (target->node < model->node_count &&
         drl_animation_hash(model->nodes[target->node].name) == target->name_hash)) {
        return target->node;
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (drl_animation_hash(model->nodes[i].name) == target->name_hash) {
            return i;
        }
    }
    return DRL_NO_NODE;
}

void drl_animation_remap_nodes(const drl_animation *animation, const drl_model_data *model) {
    uint32_t lost_count = 0;
    for (uint32_t i = 0; i < animation->target_count; i++) {
        drl_animation_target *target = &animation->targets[i];
        const uint32_t node = node_by_name(model, target);
        lost_count += node == DRL_NO_NODE && target->node != DRL_NO_NODE;
        target->node = node;
    }
    if (lost_count > 0) {
        drl_log(DRL_LOG_WARNING, "%u animated nodes are no longer in their model", lost_count);
    }
}

/* Returns 0 if the model has no such clip. */
static uint64_t hash_of_name(const drl_model_data *model, uint32_t clip) {
    return clip < model->clip_count ? drl_animation_hash(model->clips[clip].name) : 0;
}

static uint32_t clip_after_reload(const drl_model_data *model, uint32_t clip, uint64_t name) {
    if (hash_of_name(model, clip) == name) {
        return clip;
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (hash_of_name(model, i) == name) {
            return i;
        }
    }
    drl_log(DRL_LOG_WARNING, "a clip in play is no longer in its model, so the rest pose is shown");
    return DRL_NO_CLIP;
}

void drl_animation_remap_clips(drl_animation *animation, const drl_model_data *model) {
    if (animation->shown->clips_revision == model->revision) {
        return;
    }
    const bool was_led = animation->blend_leader == animation->clip;
    for (uint32_t i = 0; i <= animation->fading_count && i < animation->noted_clip_count; i++) {
        const drl_noted_clip *noted = &animation->noted_clips[i];
        uint32_t *clip = i == 0 ? &animation->clip : &animation->fading[i - 1].clip;
        const bool is_used = i == 0 || animation->fading[i - 1].share > 0;
        /* If the program has written a new index since the names were recorded, keep that index. */
        if (is_used && *clip == noted->clip && noted->name_hash) {
            *clip = clip_after_reload(model, *clip, noted->name_hash);
        }
    }
    animation->blend_leader = was_led ? animation->clip : animation->blend_leader;
    for (uint32_t i = 0; i < animation->blended_count; i++) {
        drl_noted_clip *noted = &animation->blended[i].clip;
        noted->clip = clip_after_reload(model, noted->clip, noted->name_hash);
    }
}

void drl_animation_record_clips(drl_animation *animation, const drl_model_data *model) {
    const bool is_new_model = animation->shown->clips_revision != model->revision;
    for (uint32_t i = 0; i <= animation->fading_count; i++) {
        const uint32_t clip = i == 0 ? animation->clip : animation->fading[i - 1].clip;
        if (is_new_model || i >= animation->noted_clip_count ||
            clip != animation->noted_clips[i].clip) {
            animation->noted_clips[i] = (drl_noted_clip){clip, hash_of_name(model, clip)};
        }
    }
    animation->noted_clip_count = animation->fading_count + 1;
    animation->shown->clips_revision = model->revision;
}
