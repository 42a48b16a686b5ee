#include "components/animation/adjustments.h"

#include "components/animation/state.h"
#include "components/animation/system.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/system.h"
#include "core/math/affine.h"

#include <drawlane/ik.h>
#include <drawlane/transform.h>

/* NULL for a target that is not moved, or is gone. */
static const drl_transform *transform_of(const drl_world *world, const drl_pool *transforms,
                                         const drl_animation_target *target) {
    return target->only_morphs ? NULL : drl_pool_value_of(world, transforms, target->entity);
}

static bool has_any(const drl_world *world, const drl_type *type) {
    const drl_pool *pool = drl_pool_find(world, type);
    return pool && drl_pool_active_count(pool) > 0;
}

/* Copying and comparing all joints costs a crowd half as much again as posing it. */
static bool may_be_adjusted(const drl_world *world, const drl_animation_types *types) {
    return drl_phase_may_move(world, DRL_PHASE_LATE_UPDATE) || has_any(world, types->layer) ||
           has_any(world, DRL_TYPE(drl_look_at)) || has_any(world, DRL_TYPE(drl_two_bone_ik));
}

void drl_adjustments_begin(const drl_event *event, void *user) {
    const drl_animation_types *types = user;
    if (!may_be_adjusted(event->world, types)) {
        return;
    }
    const drl_pool *animations = drl_pool_find(event->world, types->animation);
    const drl_pool *transforms = drl_pool_find(event->world, DRL_TYPE(drl_transform));
    for (uint32_t row = 0; row < drl_pool_active_count(animations); row++) {
        drl_animation *animation = drl_pool_value(animations, row);
        if (!animation->shown || animation->shown->is_layer) {
            continue;
        }
        animation->unadjusted_count = animation->target_count;
        for (uint32_t i = 0; i < animation->target_count; i++) {
            const drl_transform *transform =
                transform_of(event->world, transforms, &animation->targets[i]);
            if (transform) {
                animation->unadjusted[i] = *transform;
            }
        }
    }
}

static void record(const drl_world *world, drl_animation *animation) {
    if (!animation->shown || animation->unadjusted_count == 0) {
        return;
    }
    const drl_pool *transforms = drl_pool_find(world, DRL_TYPE(drl_transform));
    animation->adjustment_count = 0;
    for (uint32_t i = 0; i < animation->unadjusted_count; i++) {
        const drl_animation_target *target = &animation->targets[i];
        const drl_transform *before = &animation->unadjusted[i];
        const drl_transform *after = transform_of(world, transforms, target);
        if (after && !drl_transforms_are_identical(before, after)) {
            animation->adjustments[animation->adjustment_count++] =
                (drl_joint_adjustment){target->entity, *before, *after};
        }
    }
    animation->unadjusted_count = 0;
}

void drl_adjustments_record(const drl_event *event, void *user) {
    const drl_pool *animations = drl_pool_find(event->world, user);
    for (uint32_t row = 0; row < animations->count; row++) {
        record(event->world, drl_pool_value(animations, row));
    }
}

static void undo_member(float *member, const float *before, const float *after, size_t size) {
    if (memcmp(member, after, size) == 0) {
        memcpy(member, before, size);
    }
}

static void undo(drl_world *world, const drl_joint_adjustment *adjustment) {
    drl_transform *now = drl_has(world, adjustment->entity, drl_transform)
                             ? drl_edit(world, adjustment->entity, drl_transform)
                             : NULL;
    const drl_transform *before = &adjustment->before;
    const drl_transform *after = &adjustment->after;
    if (now) {
        undo_member(now->position.raw, before->position.raw, after->position.raw, sizeof(vec3s));
        undo_member(now->rotation.raw, before->rotation.raw, after->rotation.raw,
                    sizeof(drl_rotation));
        undo_member(now->scale.raw, before->scale.raw, after->scale.raw, sizeof(vec3s));
    }
}

void drl_adjustments_undo(const drl_event *event, void *user) {
    const drl_pool *animations = drl_pool_find(event->world, user);
    for (uint32_t row = 0; row < drl_pool_active_count(animations); row++) {
        drl_animation *animation = drl_pool_value(animations, row);
        /* A model that was saved during the late update has yet to be compared. */
        record(event->world, animation);
        for (; animation->adjustment_count > 0; animation->adjustment_count--) {
            undo(event->world, &animation->adjustments[animation->adjustment_count - 1]);
        }
    }
}
