/* The drl_animation component, and the system that plays it. */
#include "components/animation/playback.h"
#include "components/animation/pose.h"
#include "components/animation/properties.h"
#include "components/animation/remap.h"
#include "core/ecs/adoption.h"
#include "core/ecs/world.h"
#include "core/scene/material_pose.h"
#include "core/scene/spawn.h"

#include <drawlane/camera.h>
#include <drawlane/light.h>
#include <drawlane/log.h>
#include <drawlane/skeletal_mesh.h>
#include <drawlane/system.h>

#include <math.h>

/* One allocation: the mix that the entities were last posed with, then the component's copy of its
 * targets. */
typedef struct drl_shown_pose {
    drl_clip_mix mix;
    uint32_t model_revision; /* 0 until the first pose */
    bool has_reported_missing_model;
    drl_clip_names clip_names;
    drl_animation_target targets[];
} drl_shown_pose;

static drl_result copy_targets(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_animation *animation = value;
    if (animation->target_count > 0 && !animation->targets) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it lacks the targets that it counts");
    }
    drl_shown_pose *shown =
        drl_allocate(1, sizeof(*shown) + animation->target_count * sizeof(drl_animation_target));
    if (!shown) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < animation->target_count; i++) {
        shown->targets[i] = animation->targets[i];
    }
    for (uint32_t i = 0;
         animation->noted_clips && i < animation->noted_clip_count && i < DRL_ACTIVE_CLIPS; i++) {
        shown->clip_names.clips[i] = animation->noted_clips[i];
    }
    animation->noted_clips = shown->clip_names.clips;
    animation->noted_clip_count = DRL_ACTIVE_CLIPS;
    animation->shown = shown;
    animation->targets = shown->targets;
    return DRL_OK;
}

static bool holds_targets(void *shown, const void *value) {
    return ((const drl_animation *)value)->shown == shown;
}

/* If the program has overwritten the whole component, resets it to its defaults and keeps the
 * block. */
static void bind_targets(void *block, void *value) {
    drl_animation *animation = value;
    drl_shown_pose *shown = block;
    if (animation->shown != shown) {
        *animation = DRL_MAKE(drl_animation, .shown = shown);
    }
}

static drl_block_layout layout = {
    .offset = offsetof(drl_animation, shown), .holds = holds_targets, .bind = bind_targets};

static bool is_same_mix(const drl_clip_mix *first, const drl_clip_mix *second) {
    bool is_same = first->count == second->count;
    for (uint32_t i = 0; is_same && i < first->count; i++) {
        const drl_clip_layer *left = &first->layers[i];
        const drl_clip_layer *right = &second->layers[i];
        is_same =
            left->clip == right->clip && left->time == right->time && left->weight == right->weight;
    }
    return is_same;
}

static void update_pose(drl_world *world, drl_entity root, const drl_animation *animation,
                        const drl_model_data *model) {
    drl_shown_pose *shown = animation->shown;
    const drl_clip_mix mix = drl_animation_mix(animation, model);
    const bool is_same_model = shown->model_revision == model->revision;
    if (is_same_model && is_same_mix(&mix, &shown->mix)) {
        return;
    }
    if (!is_same_model) {
        drl_animation_remap_nodes(animation, model);
    }
    drl_animation_pose(world, animation, model, &mix);
    drl_animation_pose_materials(world, root, animation->model, model, &mix);
    shown->mix = mix;
    shown->model_revision = model->revision;
}

static void report_missing_model(const drl_animation *animation, drl_entity entity) {
    if (!animation->shown->has_reported_missing_model) {
        animation->shown->has_reported_missing_model = true;
        drl_log(DRL_LOG_WARNING,
                "the animation of entity %u is not played, as its model is none or was released",
                entity.index);
    }
}

static bool has_advanced(const drl_animation *before, const drl_animation *after) {
    return before->time != after->time || before->time_rest != after->time_rest ||
           before->has_ended != after->has_ended || before->fade_time != after->fade_time ||
           before->fade_duration != after->fade_duration;
}

static void play(drl_span *span, const drl_tick *tick) {
    const drl_animation *animations = drl_read(span, drl_animation);
    const drl_assets *assets = drl_world_assets(tick->world);
    for (uint32_t i = 0; animations && i < span->count; i++) {
        drl_animation next = animations[i];
        const drl_entity entity = drl_span_entity(span, i);
        const drl_model_data *model = assets ? drl_model_get(assets, next.model) : NULL;
        if (!next.shown) {
            continue;
        }
        if (!model) {
            report_missing_model(&next, entity);
            continue;
        }
        const bool has_new_clips = drl_animation_remap_clips(&next, &next.shown->clip_names, model);
        drl_animation_record_clips(&next, &next.shown->clip_names, model);
        if (drl_animation_advance(&next, model, next.is_paused ? 0 : tick->dt)) {
            drl_send(tick->world, drl_animation_ended, &(drl_animation_ended){entity, next.clip});
        }
        if (has_new_clips || has_advanced(&animations[i], &next)) {
            *drl_write_at(span, drl_animation, i) = next;
        }
        update_pose(tick->world, entity, &next, model);
    }
}

static drl_result add_system(drl_world *world, void *user) {
    (void)user;
    const drl_system_desc desc = {
        .name = "animation",
        .writes = DRL_TYPES(drl_animation),
        .also_reads = DRL_TYPES(drl_hidden),
        .also_writes = DRL_TYPES(drl_transform, drl_skeletal_mesh, drl_directional_light,
                                 drl_point_light, drl_spot_light, drl_camera, drl_material_pose),
        .run = play};
    return drl_system_add(world, &desc).id ? DRL_OK : drl_error_code();
}

static const drl_field fading_fields[] = {
    DRL_FIELD(drl_fading_clip, clip),  DRL_FIELD(drl_fading_clip, time),
    DRL_FIELD(drl_fading_clip, speed), DRL_FIELD(drl_fading_clip, loops),
    DRL_FIELD(drl_fading_clip, share), {0},
};

static const drl_field target_fields[] = {
    DRL_FIELD(drl_animation_target, entity),    DRL_FIELD(drl_animation_target, node),
    DRL_FIELD(drl_animation_target, name_hash), DRL_FIELD(drl_animation_target, only_morphs),
    DRL_FIELD(drl_animation_target, driven),    {0},
};

static const drl_field noted_fields[] = {
    DRL_FIELD(drl_noted_clip, clip), DRL_FIELD(drl_noted_clip, name_hash), {0}};

static const drl_field fields[] = {
    DRL_FIELD(drl_animation, clip),
    DRL_FIELD(drl_animation, time),
    DRL_FIELD(drl_animation, time_rest),
    DRL_FIELD(drl_animation, speed),
    DRL_FIELD(drl_animation, loops),
    DRL_FIELD(drl_animation, is_paused),
    DRL_FIELD_AS(drl_animation, model, DRL_AS_HANDLE("model")),
    DRL_FIELD(drl_animation, has_ended),
    DRL_FIELD(drl_animation, fade_time),
    DRL_FIELD(drl_animation, fade_duration),
    DRL_FIELD_ARRAY(drl_animation, fading, DRL_AS_STRUCT(fading_fields)),
    DRL_FIELD_LIST(drl_animation, targets, target_count, DRL_AS_STRUCT(target_fields)),
    DRL_FIELD_LIST(drl_animation, noted_clips, noted_clip_count, DRL_AS_STRUCT(noted_fields)),
    DRL_FIELD_UNSAVED(drl_animation, shown),
    {0},
};

DRL_COMPONENT_DEFINE(drl_animation, .copy = copy_targets, .destroy = drl_block_destroy,
                     .user = &layout, .setup = add_system, .fields = fields);

DRL_EVENT_DEFINE(drl_animation_ended, .fields = DRL_FIELDS(DRL_FIELD(drl_animation_ended, entity),
                                                           DRL_FIELD(drl_animation_ended, clip)));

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

drl_result drl_animation_play(drl_world *world, drl_entity entity, const char *clip,
                              const drl_playback *how) {
    const drl_playback wanted = how ? *how : (drl_playback){0};
    if (!isfinite(wanted.fade) || wanted.fade < 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a clip cannot play with a fade of %g",
                        (double)wanted.fade);
    }
    drl_animation *animation = find_animation(world, entity);
    if (!animation) {
        return drl_error_code();
    }
    const drl_assets *assets = drl_world_assets(world);
    const drl_model_data *model = assets ? drl_model_get(assets, animation->model) : NULL;
    if (!model) {
        return drl_fail(DRL_ERROR_STALE, "the model of entity %u is none, or has been released",
                        entity.index);
    }
    const uint32_t index = clip ? drl_model_find_clip(assets, animation->model, clip) : DRL_NO_CLIP;
    if (clip && index == DRL_NO_CLIP) {
        return drl_error_code();
    }
    drl_clip_names *names = animation->shown ? &animation->shown->clip_names : NULL;
    if (names) {
        drl_animation_remap_clips(animation, names, model);
    }
    if (index != animation->clip || wanted.restart) {
        drl_animation_start_fade(animation, wanted.fade);
        animation->clip = index;
        animation->time = clip && wanted.backwards ? model->clips[index].duration : 0;
        animation->speed = wanted.backwards ? -1 : 1;
        animation->is_paused = false;
        animation->has_ended = false;
    }
    animation->loops = !wanted.once;
    if (names) {
        drl_animation_record_clips(animation, names, model);
    }
    return DRL_OK;
}
