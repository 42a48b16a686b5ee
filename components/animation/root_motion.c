#include "components/animation/root_motion.h"

#include "core/assets/model/track.h"
#include "core/math/affine.h"
#include "core/math/rotations.h"

#include <drawlane/transform.h>

#include <stdlib.h>

/* Where a clip would have the model's root, in the space in which the root stands still. */
typedef struct stance {
    vec3s position;
    float heading; /* radians about Y */
} stance;

static vec3s turned(vec3s vector, float heading) {
    return drl_rotate(drl_rotation_about(DRL_UP, heading), vector);
}

/* Takes the step `second` from the stance `first`. */
static stance chain(stance first, stance second) {
    return (stance){glms_vec3_add(first.position, turned(second.position, first.heading)),
                    first.heading + second.heading};
}

static stance step_between(stance from, stance to) {
    return (stance){turned(glms_vec3_sub(to.position, from.position), -from.heading),
                    to.heading - from.heading};
}

static stance stance_of(const drl_root_frame *frame, const drl_clip *clip,
                        const drl_transform *sample) {
    const drl_transform start = drl_clip_sample_node(clip, 0, frame->node, frame->rest);
    const drl_rotation turn = drl_rotation_multiply(
        drl_rotation_multiply(frame->rotation_to_root, sample->rotation),
        drl_rotation_inverse(drl_rotation_multiply(frame->rotation_to_root, start.rotation)));
    const float heading = frame->turns ? 2 * atan2f(turn.y, turn.w) : 0;
    const vec3s joint = drl_affine_point(&frame->to_root, sample->position);
    const vec3s rest = drl_affine_point(&frame->to_root, frame->rest.position);
    vec3s position = glms_vec3_sub(joint, turned(rest, heading));
    position.y = frame->climbs ? joint.y - drl_affine_point(&frame->to_root, start.position).y : 0;
    return (stance){position, heading};
}

static stance stance_at(const drl_root_frame *frame, const drl_clip *clip, float time) {
    const drl_transform sample = drl_clip_sample_node(clip, time, frame->node, frame->rest);
    return stance_of(frame, clip, &sample);
}

static stance step_of(const drl_root_frame *frame, const drl_mixed_clip *mixed) {
    const drl_clip *clip = mixed->clip;
    stance from = stance_at(frame, clip, mixed->last_time);
    stance step = {0};
    for (int32_t lap = 0; lap < abs(mixed->laps); lap++) {
        step = chain(
            step, step_between(from, stance_at(frame, clip, mixed->laps > 0 ? clip->duration : 0)));
        from = stance_at(frame, clip, mixed->laps > 0 ? 0 : clip->duration);
    }
    step = chain(step, step_between(from, stance_at(frame, clip, mixed->time)));
    step.heading = remainderf(step.heading, 2 * GLM_PIf);
    return step;
}

void drl_root_motion_apply(drl_world *world, drl_entity root, const drl_root_frame *frame,
                           const drl_clip_mix *mix, float seconds, bool has_character,
                           drl_root_motion *motion) {
    stance step = {0};
    for (uint32_t i = 0; frame->node != DRL_NO_NODE && i < mix->count; i++) {
        const drl_mixed_clip *mixed = &mix->clips[i];
        if (mixed->clip && mixed->weight > 0) {
            const stance own = step_of(frame, mixed);
            step.position = glms_vec3_muladds(own.position, mixed->weight, step.position);
            step.heading += own.heading * mixed->weight;
        }
    }
    const drl_transform *transform = drl_get(world, root, drl_transform);
    const vec3s offset =
        transform ? drl_rotate(transform->rotation, glms_vec3_mul(step.position, transform->scale))
                  : glms_vec3_zero();
    if (seconds > 0) {
        motion->velocity = glms_vec3_divs(offset, seconds);
    }
    if (transform && motion->moves_entity && !has_character && glms_vec3_norm2(offset) > 0) {
        drl_edit(world, root, drl_transform)->position = glms_vec3_add(transform->position, offset);
    }
    if (transform && step.heading != 0) {
        drl_edit(world, root, drl_transform)->rotation =
            drl_rotation_multiply(transform->rotation, drl_rotation_about(DRL_UP, step.heading));
    }
}

void drl_root_motion_remove(const drl_root_frame *frame, const drl_clip *clip,
                            drl_transform *sample) {
    const stance moved = stance_of(frame, clip, sample);
    const stance joint = {drl_affine_point(&frame->to_root, sample->position), 0};
    sample->position = drl_affine_point(&frame->from_root, step_between(moved, joint).position);
    const vec3s up = drl_rotate(drl_rotation_inverse(frame->rotation_to_root), DRL_UP);
    sample->rotation =
        drl_rotation_multiply(drl_rotation_about(up, -moved.heading), sample->rotation);
}

static uint32_t node_of(const drl_animation *animation, drl_entity joint) {
    for (uint32_t i = 0; i < animation->target_count; i++) {
        const drl_animation_target *target = &animation->targets[i];
        if (drl_entity_equal(target->entity, joint) && !target->only_morphs) {
            return target->node;
        }
    }
    return DRL_NO_NODE;
}

drl_root_frame drl_root_frame_find(const drl_animation *animation, const drl_model_data *model,
                                   const drl_root_motion *motion) {
    const uint32_t node = node_of(animation, motion->joint);
    drl_root_frame frame = {.node = DRL_NO_NODE,
                            .turns = motion->turns,
                            .climbs = motion->climbs,
                            .to_root = DRL_AFFINE_IDENTITY};
    if (node >= model->node_count) {
        return frame;
    }
    for (uint32_t above = model->nodes[node].parent; above != DRL_NO_NODE;
         above = model->nodes[above].parent) {
        const drl_transform rest = drl_node_rest(&model->nodes[above]);
        const drl_affine outer = drl_affine_compose(&rest);
        frame.to_root = drl_affine_multiply(&outer, &frame.to_root);
    }
    frame.rest = drl_node_rest(&model->nodes[node]);
    frame.rotation_to_root = drl_transform_from_affine(&frame.to_root).rotation;
    frame.node = drl_affine_invert(&frame.to_root, &frame.from_root) ? node : DRL_NO_NODE;
    return frame;
}
