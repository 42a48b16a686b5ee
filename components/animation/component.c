/* The components of animation.h: their memory, and their fields. */
#include "components/animation/adjustments.h"
#include "components/animation/state.h"
#include "components/animation/system.h"
#include "core/ecs/adoption.h"
#include "core/ecs/listeners.h"
#include "core/ecs/loop.h"
#include "core/transform/matrices.h"

/* Copies a list to `to`, and returns that. */
#define MOVE_LIST(to, from, count) ((count) ? memcpy(to, from, (count) * sizeof(*(from))) : (to))

static drl_result check_lists(const drl_animation *animation) {
    if ((animation->target_count && !animation->targets) ||
        (animation->fading_count && !animation->fading) ||
        (animation->noted_clip_count && !animation->noted_clips) ||
        (animation->blended_count && !animation->blended) ||
        (animation->marker_count && !animation->markers) ||
        (animation->adjustment_count && !animation->adjustments) ||
        (animation->unadjusted_count && !animation->unadjusted)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it lacks a list that it counts");
    }
    if (animation->fading_count > DRL_MAX_FADING_CLIPS ||
        animation->noted_clip_count > DRL_MAX_FADING_CLIPS + 1 ||
        animation->blended_count > DRL_MAX_BLEND_POINTS ||
        animation->adjustment_count > animation->target_count ||
        animation->unadjusted_count > animation->target_count) {
        return drl_fail(
            DRL_ERROR_LIMIT,
            "it has more than %d fading or blended clips, or more adjustments than targets",
            DRL_MAX_FADING_CLIPS);
    }
    return DRL_OK;
}

static drl_result copy_lists(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_animation *animation = value;
    if (check_lists(animation) != DRL_OK) {
        return drl_error_code();
    }
    const size_t count = animation->target_count;
    drl_shown_pose *shown =
        drl_allocate(1, sizeof(*shown) + animation->marker_count * sizeof(drl_clip_marker) +
                            count * (sizeof(drl_animation_target) + sizeof(drl_target_state) +
                                     sizeof(drl_rotation) + sizeof(drl_transform) +
                                     sizeof(drl_joint_adjustment)));
    if (!shown) {
        return DRL_ERROR_MEMORY;
    }
    drl_clip_marker *markers = (drl_clip_marker *)(shown + 1);
    drl_animation_target *targets = (drl_animation_target *)(markers + animation->marker_count);
    shown->target_states = (drl_target_state *)(targets + count);
    shown->layer_rotations = (drl_rotation *)(shown->target_states + count);
    drl_transform *unadjusted = (drl_transform *)(shown->layer_rotations + count);
    drl_joint_adjustment *adjustments = (drl_joint_adjustment *)(unadjusted + count);
    animation->markers = MOVE_LIST(markers, animation->markers, animation->marker_count);
    animation->targets = MOVE_LIST(targets, animation->targets, count);
    animation->unadjusted =
        MOVE_LIST(unadjusted, animation->unadjusted, animation->unadjusted_count);
    animation->adjustments =
        MOVE_LIST(adjustments, animation->adjustments, animation->adjustment_count);
    animation->fading = MOVE_LIST(shown->fading, animation->fading, animation->fading_count);
    animation->noted_clips =
        MOVE_LIST(shown->noted_clips, animation->noted_clips, animation->noted_clip_count);
    animation->blended = MOVE_LIST(shown->blended, animation->blended, animation->blended_count);
    animation->shown = shown;
    return DRL_OK;
}

static bool holds_lists(void *shown, const void *value) {
    return ((const drl_animation *)value)->shown == shown;
}

/* If the program has overwritten the whole component, resets it to its defaults and keeps the
 * block. */
static void bind_lists(void *block, void *value) {
    drl_animation *animation = value;
    drl_shown_pose *shown = block;
    if (animation->shown == shown) {
        return;
    }
    *animation = DRL_MAKE(drl_animation, .shown = shown);
    if (shown) {
        animation->fading = shown->fading;
        animation->noted_clips = shown->noted_clips;
        animation->blended = shown->blended;
    }
}

static drl_block_layout layout = {
    .offset = offsetof(drl_animation, shown), .holds = holds_lists, .bind = bind_lists};

static drl_animation_types types = {DRL_TYPE(drl_animation), DRL_TYPE(drl_animation_layer),
                                    DRL_TYPE(drl_root_motion)};

static drl_result set_up(drl_world *world, void *user) {
    (void)user;
    const drl_listener_desc listeners[] = {
        {.type = DRL_TYPE(drl_update_began), .call = drl_adjustments_undo, .user = types.animation},
        {.type = DRL_TYPE(drl_late_update_began), .call = drl_adjustments_begin, .user = &types},
        {.type = DRL_TYPE(drl_late_update_began),
         .call = drl_animations_apply_layers,
         .user = &types},
        {.type = DRL_TYPE(drl_poses_finished),
         .call = drl_adjustments_record,
         .user = types.animation},
    };
    const drl_system system = drl_system_add(
        world, &(drl_system_desc){.name = "animation", .run = drl_animations_play, .user = &types});
    if (!system.id) {
        return drl_error_code();
    }
    const drl_result result = drl_listeners_add_all(world, listeners, DRL_COUNT_OF(listeners));
    if (result != DRL_OK) {
        drl_system_remove(world, system);
    }
    return result;
}

static const drl_field fading_fields[] = {
    DRL_FIELD(drl_fading_clip, clip),
    DRL_FIELD(drl_fading_clip, time),
    DRL_FIELD(drl_fading_clip, speed),
    DRL_FIELD(drl_fading_clip, loops),
    DRL_FIELD(drl_fading_clip, share),
    DRL_FIELD(drl_fading_clip, is_silent),
    {0},
};

static const drl_field target_fields[] = {
    DRL_FIELD(drl_animation_target, entity),
    DRL_FIELD(drl_animation_target, node),
    DRL_FIELD(drl_animation_target, name_hash),
    DRL_FIELD(drl_animation_target, only_morphs),
    DRL_FIELD(drl_animation_target, driven),
    DRL_FIELD_AS(drl_animation_target, correction, DRL_AS_VECTOR),
    {0},
};

static const drl_field noted_fields[] = {
    DRL_FIELD(drl_noted_clip, clip), DRL_FIELD(drl_noted_clip, name_hash), {0}};

static const drl_field blended_fields[] = {
    DRL_FIELD_AS(drl_blended_clip, clip, DRL_AS_STRUCT(noted_fields)),
    DRL_FIELD_AS(drl_blended_clip, at, DRL_AS_VECTOR),
    DRL_FIELD(drl_blended_clip, phase),
    {0},
};

static const drl_field marker_fields[] = {
    DRL_FIELD(drl_clip_marker, name_hash),
    DRL_FIELD(drl_clip_marker, time),
    DRL_FIELD(drl_clip_marker, id),
    {0},
};

static const drl_field adjustment_fields[] = {
    DRL_FIELD(drl_joint_adjustment, entity),
    DRL_FIELD_AS(drl_joint_adjustment, before, DRL_AS_STRUCT(drl_transform_fields)),
    DRL_FIELD_AS(drl_joint_adjustment, after, DRL_AS_STRUCT(drl_transform_fields)),
    {0},
};

static const drl_field fields[] = {
    DRL_FIELD(drl_animation, clip),
    DRL_FIELD(drl_animation, time),
    DRL_FIELD(drl_animation, time_rest),
    DRL_FIELD(drl_animation, speed),
    DRL_FIELD(drl_animation, loops),
    DRL_FIELD(drl_animation, is_paused),
    DRL_FIELD_AS(drl_animation, blend_at, DRL_AS_VECTOR),
    DRL_FIELD(drl_animation, blend_lag),
    DRL_FIELD_AS(drl_animation, model, DRL_AS_HANDLE("model")),
    DRL_FIELD(drl_animation, has_ended),
    DRL_FIELD(drl_animation, fade_time),
    DRL_FIELD(drl_animation, fade_duration),
    DRL_FIELD_AS(drl_animation, shown_blend_at, DRL_AS_VECTOR),
    DRL_FIELD(drl_animation, blend_leader),
    DRL_FIELD(drl_animation, is_blend_new),
    DRL_FIELD_LIST(drl_animation, fading, fading_count, DRL_AS_STRUCT(fading_fields)),
    DRL_FIELD_LIST(drl_animation, targets, target_count, DRL_AS_STRUCT(target_fields)),
    DRL_FIELD_LIST(drl_animation, noted_clips, noted_clip_count, DRL_AS_STRUCT(noted_fields)),
    DRL_FIELD_LIST(drl_animation, blended, blended_count, DRL_AS_STRUCT(blended_fields)),
    DRL_FIELD_LIST(drl_animation, markers, marker_count, DRL_AS_STRUCT(marker_fields)),
    DRL_FIELD_LIST(drl_animation, adjustments, adjustment_count, DRL_AS_STRUCT(adjustment_fields)),
    DRL_FIELD_LIST(drl_animation, unadjusted, unadjusted_count,
                   DRL_AS_STRUCT(drl_transform_fields)),
    DRL_FIELD_UNSAVED(drl_animation, shown),
    {0},
};

DRL_COMPONENT_DEFINE(drl_animation, .copy = copy_lists, .destroy = drl_block_destroy,
                     .user = &layout, .setup = set_up, .fields = fields);

DRL_COMPONENT_DEFINE(drl_animation_layer,
                     .fields = DRL_FIELDS(DRL_FIELD(drl_animation_layer, weight),
                                          DRL_FIELD(drl_animation_layer, is_additive)));

DRL_COMPONENT_DEFINE(drl_root_motion, .required = DRL_TYPES(drl_transform),
                     .fields = DRL_FIELDS(DRL_FIELD(drl_root_motion, joint),
                                          DRL_FIELD(drl_root_motion, turns),
                                          DRL_FIELD(drl_root_motion, climbs),
                                          DRL_FIELD(drl_root_motion, moves_entity),
                                          DRL_FIELD_AS(drl_root_motion, velocity, DRL_AS_VECTOR)));
