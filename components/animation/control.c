/* The functions of animation.h. */
#include "components/animation/playback.h"
#include "components/animation/remap.h"
#include "core/base/try.h"
#include "core/ecs/world.h"
#include "core/scene/spawn.h"

#include <drawlane/hierarchy.h>

#include <math.h>

/* An animation that can be played, with its clips up to date. */
typedef struct playable {
    drl_animation *animation;
    const drl_assets *assets;
    const drl_model_data *model;
} playable;

/* Returns NULL on failure. Also finds the animation of a model that was spawned while changes are
 * deferred. */
static drl_animation *find_animation(drl_world *world, drl_entity entity) {
    if (drl_has(world, entity, drl_animation)) {
        return drl_edit(world, entity, drl_animation);
    }
    drl_animation *pending = drl_is_deferring(world) ? drl_add(world, entity, drl_animation) : NULL;
    if (pending && pending->model.generation) {
        return pending;
    }
    if (pending) {
        drl_remove(world, entity, drl_animation);
    }
    drl_fail(DRL_ERROR_NOT_FOUND,
             "entity %u has no animation: only the root of a spawned model with clips has one",
             entity.index);
    return NULL;
}

static bool find_playable(drl_world *world, drl_entity entity, playable *found) {
    found->animation = find_animation(world, entity);
    if (!found->animation) {
        return false;
    }
    found->assets = drl_world_assets(world);
    found->model = drl_model_get(found->assets, found->animation->model);
    if (!found->model || !found->animation->shown) {
        drl_fail(DRL_ERROR_STALE, "the model of entity %u is none, or has been released",
                 entity.index);
        return false;
    }
    drl_animation_remap_clips(found->animation, found->model);
    drl_animation_record_clips(found->animation, found->model);
    return true;
}

static drl_result check_playback(const drl_playback *how) {
    if (how && (!isfinite(how->fade) || how->fade < 0)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a clip cannot play with a fade of %g",
                        (double)how->fade);
    }
    return DRL_OK;
}

static void start(const playable *found, uint32_t clip, drl_playback how) {
    drl_animation *animation = found->animation;
    drl_animation_start_fade(animation, found->model, how.fade);
    animation->clip = clip;
    animation->time = clip != DRL_NO_CLIP && how.backwards ? found->model->clips[clip].duration : 0;
    animation->speed = how.backwards ? -1 : 1;
    animation->is_paused = false;
    animation->has_ended = false;
    drl_animation_record_clips(animation, found->model);
}

drl_result drl_animation_play(drl_world *world, drl_entity entity, const char *clip,
                              const drl_playback *how) {
    playable found;
    if (check_playback(how) != DRL_OK || !find_playable(world, entity, &found)) {
        return drl_error_code();
    }
    drl_animation *animation = found.animation;
    const drl_playback wanted = how ? *how : (drl_playback){0};
    const uint32_t index =
        clip ? drl_model_find_clip(found.assets, animation->model, clip) : DRL_NO_CLIP;
    if (clip && index == DRL_NO_CLIP) {
        return drl_error_code();
    }
    if (index != animation->clip || wanted.restart || drl_animation_is_blending(animation)) {
        start(&found, index, wanted);
    }
    animation->loops = !wanted.once;
    return DRL_OK;
}

static drl_result find_blended_clips(const playable *found, const drl_blend_point *points,
                                     uint32_t count, drl_blended_clip *clips) {
    if (!points || count == 0 || count > DRL_MAX_BLEND_POINTS) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a blend needs from 1 to %d points",
                        DRL_MAX_BLEND_POINTS);
    }
    for (uint32_t i = 0; i < count; i++) {
        const drl_blend_point *point = &points[i];
        const uint32_t clip =
            drl_model_find_clip(found->assets, found->animation->model, point->clip);
        if (clip == DRL_NO_CLIP) {
            return drl_error_code();
        }
        if (!isfinite(point->at.x + point->at.y) || !(point->phase >= 0 && point->phase <= 1)) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "\"%s\" needs a finite place in its blend, and a phase from 0 to 1",
                            point->clip);
        }
        clips[i] =
            (drl_blended_clip){{clip, drl_animation_hash(point->clip)}, point->at, point->phase};
    }
    return DRL_OK;
}

static bool is_current_blend(const drl_animation *animation, const drl_blended_clip *clips,
                             uint32_t count) {
    bool is_same = drl_animation_is_blending(animation) && animation->blended_count == count;
    for (uint32_t i = 0; is_same && i < count; i++) {
        const drl_blended_clip *own = &animation->blended[i];
        is_same = own->clip.clip == clips[i].clip.clip && own->at.x == clips[i].at.x &&
                  own->at.y == clips[i].at.y && own->phase == clips[i].phase;
    }
    return is_same;
}

drl_result drl_animation_play_blend(drl_world *world, drl_entity entity,
                                    const drl_blend_point *points, uint32_t count,
                                    const drl_playback *how) {
    playable found;
    if (check_playback(how) != DRL_OK || !find_playable(world, entity, &found)) {
        return drl_error_code();
    }
    drl_blended_clip clips[DRL_MAX_BLEND_POINTS] = {0};
    DRL_TRY(find_blended_clips(&found, points, count, clips));
    drl_animation *animation = found.animation;
    const drl_playback wanted = how ? *how : (drl_playback){0};
    if (wanted.restart || !is_current_blend(animation, clips, count)) {
        start(&found, clips[0].clip.clip, wanted);
        memcpy(animation->blended, clips, count * sizeof(*clips));
        animation->blended_count = count;
        animation->blend_leader = animation->clip;
        animation->is_blend_new = true;
    }
    animation->loops = !wanted.once;
    return DRL_OK;
}

drl_result drl_animation_add_marker(drl_world *world, drl_entity entity, const char *clip,
                                    float time, uint32_t id) {
    const drl_entity root =
        drl_has(world, entity, drl_animation_layer) ? drl_parent(world, entity) : entity;
    playable found;
    if (!find_playable(world, root, &found)) {
        return drl_error_code();
    }
    const uint32_t index = drl_model_find_clip(found.assets, found.animation->model, clip);
    if (index == DRL_NO_CLIP) {
        return drl_error_code();
    }
    const float duration = found.model->clips[index].duration;
    if (!(time >= 0 && time <= duration)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a marker at %g seconds lies outside \"%s\", which lasts %g", (double)time,
                        clip, (double)duration);
    }
    drl_animation grown = *found.animation;
    grown.markers = drl_allocate(grown.marker_count + 1, sizeof(*grown.markers));
    if (!grown.markers) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t place = grown.marker_count++;
    for (; place > 0 && found.animation->markers[place - 1].time > time; place--) {
        grown.markers[place] = found.animation->markers[place - 1];
    }
    grown.markers[place] = (drl_clip_marker){drl_animation_hash(clip), time, id};
    for (; place > 0; place--) {
        grown.markers[place - 1] = found.animation->markers[place - 1];
    }
    const drl_result result = drl_put(world, root, drl_animation, &grown);
    drl_free(grown.markers);
    return result;
}

static bool is_listed(const char *const names[DRL_MAX_LAYER_NAMES], const char *name) {
    for (uint32_t i = 0; i < DRL_MAX_LAYER_NAMES; i++) {
        if (names[i] && strcmp(names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* The nearest joint that either list names, at or above the node, decides. */
static bool is_in_mask(const drl_model_data *model, uint32_t node, const drl_layer_desc *desc) {
    for (; node < model->node_count; node = model->nodes[node].parent) {
        const char *name = model->nodes[node].name;
        if (is_listed(desc->except, name) || is_listed(desc->joints, name)) {
            return !is_listed(desc->except, name);
        }
    }
    return !desc->joints[0];
}

static drl_result check_names(const drl_model_data *model,
                              const char *const names[DRL_MAX_LAYER_NAMES]) {
    for (uint32_t i = 0; i < DRL_MAX_LAYER_NAMES; i++) {
        bool is_found = !names[i];
        for (uint32_t node = 0; !is_found && node < model->node_count; node++) {
            is_found = strcmp(model->nodes[node].name, names[i]) == 0;
        }
        if (!is_found) {
            return drl_fail(DRL_ERROR_NOT_FOUND,
                            "cannot add a layer: the model has no joint named \"%s\"", names[i]);
        }
    }
    return DRL_OK;
}

drl_entity drl_animation_add_layer(drl_world *world, drl_entity entity,
                                   const drl_layer_desc *desc) {
    const drl_layer_desc wanted = desc ? *desc : (drl_layer_desc){0};
    const drl_entity root =
        drl_has(world, entity, drl_animation_layer) ? drl_parent(world, entity) : entity;
    playable found;
    if (!find_playable(world, root, &found) || check_names(found.model, wanted.joints) != DRL_OK ||
        check_names(found.model, wanted.except) != DRL_OK) {
        return DRL_NO_ENTITY;
    }
    drl_animation_remap_nodes(found.animation, found.model);
    drl_animation own = DRL_MAKE(
        drl_animation, .model = found.animation->model,
        .targets = drl_allocate(found.animation->target_count, sizeof(drl_animation_target)));
    for (uint32_t i = 0; own.targets && i < found.animation->target_count; i++) {
        const drl_animation_target *target = &found.animation->targets[i];
        if (is_in_mask(found.model, target->node, &wanted)) {
            own.targets[own.target_count++] =
                (drl_animation_target){.entity = target->entity,
                                       .node = target->node,
                                       .name_hash = target->name_hash,
                                       .only_morphs = target->only_morphs};
        }
    }
    const drl_animation_layer settings = {.weight = 1, .is_additive = wanted.is_additive};
    drl_entity layer = own.targets ? drl_create_with(world, DRL_VALUE(drl_animation, &own),
                                                     DRL_VALUE(drl_animation_layer, &settings))
                                   : DRL_NO_ENTITY;
    drl_free(own.targets);
    if (!drl_entity_is_none(layer) && drl_set_parent(world, layer, root) != DRL_OK) {
        drl_destroy(world, layer);
        layer = DRL_NO_ENTITY;
    }
    return layer;
}
