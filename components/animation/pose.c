#include "components/animation/pose.h"

#include "components/animation/root_motion.h"
#include "core/assets/model/track.h"
#include "core/base/bits.h"
#include "core/ecs/change_bits.h"
#include "core/ecs/pool_rows.h"
#include "core/math/rotations.h"

#include <drawlane/transform.h>

#include <string.h>

enum {
    POSITION_BIT = 1 << DRL_TRACK_POSITION,
    ROTATION_BIT = 1 << DRL_TRACK_ROTATION,
    SCALE_BIT = 1 << DRL_TRACK_SCALE,
    TRANSFORM_BITS = POSITION_BIT | ROTATION_BIT | SCALE_BIT,
};

/* Corrections decay by one whole turn in the fade's duration, or in this many seconds if that is
 * longer. */
static const float shortest_correction = 0.25f;

/* Two rotations whose dot product is less than this may be about to pass half a turn apart. */
static const float nearly_opposite = 0.5f;

typedef struct poser {
    const drl_animation *animation;
    const drl_clip_mix *mix;
    const drl_animation_layer *layer;
    uint32_t first_node; /* of the windows */
    drl_node_window windows[DRL_MAX_MIXED_CLIPS];
} poser;

/* One joint's transforms in each clip. A layer's first is the pose below it. */
typedef struct joint_samples {
    uint32_t count;
    drl_transform transforms[DRL_MAX_MIXED_CLIPS + 1];
    float weights[DRL_MAX_MIXED_CLIPS + 1];
} joint_samples;

/* Compares bits, as memcmp would, but GCC makes a call of that here. */
static inline bool update_floats(float *to, const float *from, uint32_t count) {
    uint32_t difference = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t old_bits;
        uint32_t new_bits;
        memcpy(&old_bits, &to[i], sizeof(old_bits));
        memcpy(&new_bits, &from[i], sizeof(new_bits));
        difference |= old_bits ^ new_bits;
    }
    memcpy(to, from, count * sizeof(*to));
    return difference != 0;
}

/* Copies the members that have a bit in `properties`, and returns whether any has changed.
 * Comparing whole transforms afterwards would stall on loads that span several of these stores. */
static inline bool update_members(drl_transform *to, const drl_transform *from,
                                  uint32_t properties) {
    bool differs = false;
    if (properties & POSITION_BIT) {
        differs |= update_floats(to->position.raw, from->position.raw, 3);
    }
    if (properties & ROTATION_BIT) {
        differs |= update_floats(to->rotation.raw, from->rotation.raw, 4);
    }
    if (properties & SCALE_BIT) {
        differs |= update_floats(to->scale.raw, from->scale.raw, 3);
    }
    return differs;
}

/* Samples the node's window, if need be. Returns a bit for each property that has a track. */
static uint32_t find_properties(poser *self, uint32_t node) {
    const uint32_t first_node = node - node % DRL_NODES_IN_WINDOW;
    uint32_t properties = 0;
    for (uint32_t i = 0; i < self->mix->count; i++) {
        const drl_mixed_clip *mixed = &self->mix->clips[i];
        if (first_node != self->first_node) {
            drl_clip_sample_window(mixed->clip, mixed->time, first_node, &self->windows[i]);
        }
        properties |= self->windows[i].properties[node - first_node];
    }
    self->first_node = first_node;
    return properties;
}

static drl_transform add_difference(const drl_transform *below, const drl_transform *start,
                                    const drl_transform *sample) {
    drl_transform sum = {
        .position =
            glms_vec3_add(below->position, glms_vec3_sub(sample->position, start->position)),
        .rotation = drl_rotation_multiply(
            below->rotation,
            drl_rotation_multiply(drl_rotation_inverse(start->rotation), sample->rotation)),
        .scale = below->scale,
    };
    for (int axis = 0; axis < 3; axis++) {
        sum.scale.raw[axis] *=
            start->scale.raw[axis] != 0 ? sample->scale.raw[axis] / start->scale.raw[axis] : 1;
    }
    return sum;
}

/* `fallback` stands in for the tracks that a clip lacks. */
static void collect_samples(const poser *self, uint32_t node, const drl_transform *fallback,
                            joint_samples *samples) {
    const float weight = self->layer ? glm_clamp_zo(self->layer->weight) : 1;
    const drl_root_frame *root = &self->animation->shown->root;
    samples->transforms[0] = *fallback;
    samples->weights[0] = 1 - weight;
    samples->count = weight < 1 ? 1 : 0;
    for (uint32_t i = 0; i < self->mix->count; i++) {
        const drl_clip *clip = self->mix->clips[i].clip;
        const drl_node_window *window = &self->windows[i];
        drl_transform *sample = &samples->transforms[samples->count];
        samples->weights[samples->count++] = weight * self->mix->clips[i].weight;
        *sample = *fallback;
        update_members(sample, &window->transforms[node - self->first_node],
                       window->properties[node - self->first_node]);
        if (clip && self->layer && self->layer->is_additive) {
            const drl_transform start = drl_clip_sample_node(clip, 0, node, *fallback);
            *sample = add_difference(fallback, &start, sample);
        } else if (clip && node == root->node) {
            drl_root_motion_remove(root, clip, sample);
        }
    }
}

static drl_rotation blend_the_long_way(drl_rotation from, drl_rotation to, float fraction) {
    const vec3s turn =
        drl_rotation_to_vector(drl_rotation_multiply(drl_rotation_inverse(from), to));
    const float angle = glms_vec3_norm(turn);
    const float scale = angle > 0 ? fraction * (angle - 2 * GLM_PIf) / angle : 0;
    return drl_rotation_multiply(from, drl_rotation_from_vector(glms_vec3_scale(turn, scale)));
}

/* Blends in each sample by the shorter arc, except those that have a bit in `long_ways`. Sets a bit
 * of `*doubtful` for each whose two arcs are of similar length. */
static drl_rotation blend_rotations(const joint_samples *samples, uint64_t long_ways,
                                    uint64_t *doubtful) {
    drl_rotation blended = samples->transforms[0].rotation;
    float total = samples->weights[0];
    for (uint32_t i = 1; i < samples->count; i++) {
        const drl_rotation next = samples->transforms[i].rotation;
        total += samples->weights[i];
        *doubtful |= (uint64_t)(fabsf(drl_rotation_dot(blended, next)) < nearly_opposite) << i;
        blended = long_ways >> i & 1
                      ? blend_the_long_way(blended, next, samples->weights[i] / total)
                      : drl_rotation_blend(blended, next, samples->weights[i] / total);
    }
    return blended;
}

static bool is_zero(vec3s vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

static void decay_correction(const drl_animation *animation, vec3s *correction) {
    const float rate = 2 * GLM_PIf / fmaxf(animation->fade_duration, shortest_correction);
    const float angle = glms_vec3_norm(*correction);
    const float left = angle - rate * animation->shown->seconds;
    *correction =
        left > 0 && isfinite(left) ? glms_vec3_scale(*correction, left / angle) : glms_vec3_zero();
}

/* A search for the arcs with which a blend comes nearest to a given rotation. */
typedef struct arc_search {
    const joint_samples *samples;
    drl_rotation goal;
    uint64_t doubtful;
    uint64_t long_ways; /* of the best blend so far */
    drl_rotation best;
} arc_search;

static void try_arcs(arc_search *search, uint64_t long_ways) {
    const drl_rotation other = blend_rotations(search->samples, long_ways, &search->doubtful);
    if (fabsf(drl_rotation_dot(other, search->goal)) >
        fabsf(drl_rotation_dot(search->best, search->goal))) {
        search->best = other;
        search->long_ways = long_ways;
    }
}

/* Each round adds the one or two long ways that help most. Two arcs that change sides in the same
 * frame may help only together. */
static void search_arcs(arc_search *search) {
    uint64_t chosen = 0;
    do {
        chosen = search->long_ways;
        for (uint64_t firsts = search->doubtful & ~chosen; firsts;) {
            const uint64_t with_first = chosen | UINT64_C(1) << drl_bits_take(&firsts);
            try_arcs(search, with_first);
            for (uint64_t seconds = search->doubtful & ~with_first; seconds;) {
                try_arcs(search, with_first | UINT64_C(1) << drl_bits_take(&seconds));
            }
        }
    } while (search->long_ways != chosen);
}

/* When two clips pass half a turn apart, the shorter arc between them changes sides, and their
 * blend jumps. This finds the arcs that continue from the `last` result, if there is one, and keeps
 * the difference as a correction that then decays. */
static drl_rotation blend_smoothly(const drl_animation *animation, const joint_samples *samples,
                                   const drl_rotation *last, vec3s *correction) {
    uint64_t doubtful = 0;
    const drl_rotation blended = blend_rotations(samples, 0, &doubtful);
    if (!(doubtful && last) && is_zero(*correction)) {
        return blended;
    }
    decay_correction(animation, correction);
    const drl_rotation offset = drl_rotation_from_vector(*correction);
    arc_search search = {.samples = samples, .doubtful = doubtful, .best = blended};
    if (last) {
        search.goal = drl_rotation_multiply(drl_rotation_inverse(offset), *last);
        search_arcs(&search);
    }
    const drl_rotation result = drl_rotation_multiply(offset, search.best);
    if (search.long_ways) {
        *correction =
            drl_rotation_to_vector(drl_rotation_multiply(result, drl_rotation_inverse(blended)));
    }
    animation->shown->is_outdated |= !is_zero(*correction);
    return result;
}

static drl_transform blend_joint(const poser *self, drl_animation_target *target,
                                 const drl_transform *fallback, const drl_rotation *last) {
    joint_samples samples;
    collect_samples(self, target->node, fallback, &samples);
    drl_transform blended = {
        .rotation = blend_smoothly(self->animation, &samples, last, &target->correction)};
    for (uint32_t i = 0; i < samples.count; i++) {
        blended.position =
            glms_vec3_muladds(samples.transforms[i].position, samples.weights[i], blended.position);
        blended.scale =
            glms_vec3_muladds(samples.transforms[i].scale, samples.weights[i], blended.scale);
    }
    return blended;
}

/* Returns whether the transform has changed. `driven` has the properties that the clips have tracks
 * for, while the target's own `driven` is still the last pose's. */
static bool pose_joint(const poser *self, uint32_t index, uint32_t driven,
                       drl_transform *transform) {
    const drl_shown_pose *shown = self->animation->shown;
    drl_animation_target *target = &self->animation->targets[index];
    const uint32_t to_write = shown->target_states[index].to_write;
    const bool is_plain = self->mix->count == 1 && !self->layer && driven == to_write &&
                          target->node != shown->root.node && is_zero(target->correction);
    if (is_plain) {
        return update_members(
            transform, &self->windows[0].transforms[target->node - self->first_node], driven);
    }
    const drl_transform fallback =
        self->layer ? *transform : drl_node_rest(&shown->model->nodes[target->node]);
    const drl_rotation *last = self->layer ? &shown->layer_rotations[index] : &transform->rotation;
    const drl_transform blended =
        blend_joint(self, target, &fallback, target->driven & ROTATION_BIT ? last : NULL);
    const bool has_changed = update_members(transform, &blended, to_write);
    if (self->layer) {
        shown->layer_rotations[index] = transform->rotation;
    }
    return has_changed;
}

/* Writes transforms directly to their pool, as a call for each would cost more than its blend. */
void drl_animation_pose(const drl_world *world, const drl_animation *animation,
                        const drl_animation_layer *layer) {
    const drl_pool *pool = drl_pool_find(world, DRL_TYPE(drl_transform));
    drl_shown_pose *shown = animation->shown;
    poser self;
    self.animation = animation;
    self.mix = &shown->mix;
    self.layer = layer;
    self.first_node = DRL_NO_NODE;
    for (uint32_t i = 0; i < self.mix->count; i++) {
        self.windows[i].next_track = 0;
    }
    shown->is_outdated = false;
    shown->writes_properties = false;
    for (uint32_t i = 0; i < animation->target_count; i++) {
        drl_animation_target *target = &animation->targets[i];
        drl_target_state *state = &shown->target_states[i];
        const bool has_node = target->node < shown->model->node_count;
        const uint32_t driven = has_node ? find_properties(&self, target->node) : 0;
        /* What the last pose animated, and this one does not, is written once more, to put it at
         * rest. */
        state->to_write = has_node ? (uint16_t)(driven | target->driven) : 0;
        state->changed_row = DRL_NO_ROW;
        const uint32_t row = pool && !target->only_morphs
                                 ? drl_row_of(&world->store, pool, target->entity)
                                 : DRL_NO_ROW;
        if (row != DRL_NO_ROW && state->to_write & TRANSFORM_BITS) {
            state->changed_row =
                pose_joint(&self, i, driven, drl_pool_value(pool, row)) ? row : DRL_NO_ROW;
        }
        /* A joint whose correction outlasts its tracks is still driven. */
        target->driven = (uint16_t)(driven | (is_zero(target->correction) ? 0 : ROTATION_BIT));
        shown->writes_properties |= state->to_write > TRANSFORM_BITS;
    }
}

void drl_animation_mark_changes(const drl_world *world, const drl_animation *animation) {
    const drl_pool *pool = drl_pool_find(world, DRL_TYPE(drl_transform));
    const drl_target_state *states = animation->shown->target_states;
    for (uint32_t first = 0, end = 1; first < animation->target_count; first = end++) {
        const uint32_t row = states[first].changed_row;
        if (row == DRL_NO_ROW) {
            continue;
        }
        while (end < animation->target_count && states[end].changed_row == row + (end - first)) {
            end++;
        }
        drl_readers_mark(pool, row, end - first, NULL);
    }
}
