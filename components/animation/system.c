#include "components/animation/system.h"

#include "components/animation/markers.h"
#include "components/animation/playback.h"
#include "components/animation/pose.h"
#include "components/animation/properties.h"
#include "components/animation/remap.h"
#include "components/animation/root_motion.h"
#include "core/ecs/change_bits.h"
#include "core/ecs/entities.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/threads.h"
#include "core/ecs/types.h"
#include "core/scene/spawn.h"

#include <drawlane/hierarchy.h>
#include <drawlane/log.h>

enum {
    /* With fewer than two jobs of this size, waking a worker costs more than it saves. */
    ANIMATIONS_IN_JOB = 64
};

DRL_EVENT_DEFINE(drl_animation_ended, .fields = DRL_FIELDS(DRL_FIELD(drl_animation_ended, entity),
                                                           DRL_FIELD(drl_animation_ended, clip)));

typedef struct player {
    drl_world *world;
    const drl_assets *assets; /* may be NULL, as may the last three pools */
    const drl_pool *animations;
    const drl_pool *layers;
    const drl_pool *root_motions;
    const drl_pool *characters;
} player;

/* The character controller goes by its name, as it belongs to an add-on. */
static player player_for(drl_world *world, const drl_animation_types *types) {
    return (player){world,
                    drl_world_assets(world),
                    drl_pool_find(world, types->animation),
                    drl_pool_find(world, types->layer),
                    drl_pool_find(world, types->root_motion),
                    drl_pool_find(world, drl_type_named(world, "drl_character"))};
}

/* NULL for an animation that cannot be played. */
static const drl_model_data *model_of(const player *self, const drl_animation *animation,
                                      drl_entity entity) {
    const drl_model_data *model = drl_model_get(self->assets, animation->model);
    if (!model && animation->shown && !animation->shown->has_reported_missing_model) {
        animation->shown->has_reported_missing_model = true;
        drl_log(DRL_LOG_WARNING,
                "the animation of entity %u is not played, as its model is none or was released",
                entity.index);
    }
    return animation->shown ? model : NULL;
}

static void send_markers(const player *self, drl_entity entity, const drl_clip_mix *mix) {
    const drl_animation_layer *layer = drl_pool_value_of(self->world, self->layers, entity);
    const drl_entity root = layer ? drl_parent(self->world, entity) : entity;
    const drl_animation *owner = drl_pool_value_of(self->world, self->animations, root);
    if (owner && (!layer || layer->weight > 0)) {
        drl_markers_send(self->world, root, owner, mix, layer ? fminf(layer->weight, 1) : 1);
    }
}

static void move_root(const player *self, drl_entity entity, const drl_animation *animation,
                      const drl_model_data *model, const drl_clip_mix *mix, float seconds) {
    drl_shown_pose *shown = animation->shown;
    drl_root_motion *motion =
        shown->is_layer ? NULL : drl_pool_value_of(self->world, self->root_motions, entity);
    const uint32_t last_node = shown->root.node;
    shown->root.node = DRL_NO_NODE;
    if (motion) {
        shown->root = drl_root_frame_find(animation, model, motion);
        const bool has_character =
            self->characters &&
            (drl_pool_has(self->characters, entity.index) ||
             drl_pool_has(self->characters, drl_parent(self->world, entity).index));
        drl_root_motion_apply(self->world, entity, &shown->root, mix, seconds, has_character,
                              motion);
        drl_readers_mark(self->root_motions, self->root_motions->rows[entity.index], 1, NULL);
    }
    shown->is_outdated |= shown->root.node != last_node;
    if (motion && shown->root.node == DRL_NO_NODE && !shown->has_reported_missing_joint) {
        shown->has_reported_missing_joint = true;
        drl_log(DRL_LOG_WARNING,
                "entity %u has no root motion, as its `joint` is not a node of its model",
                entity.index);
    }
}

/* Keeps the clips that have any weight. Returns whether they differ from those of the last pose. */
static bool keep_mix(drl_clip_mix *kept, const drl_clip_mix *mix) {
    bool differs = false;
    uint32_t count = 0;
    for (const drl_mixed_clip *mixed = mix->clips; mixed < mix->clips + mix->count; mixed++) {
        if (mixed->weight > 0) {
            const drl_mixed_clip *old = &kept->clips[count];
            differs |= old->clip != mixed->clip || old->time != mixed->time ||
                       old->weight != mixed->weight;
            kept->clips[count++] = *mixed;
        }
    }
    differs |= count != kept->count;
    kept->count = count;
    return differs;
}

static bool has_advanced(const drl_animation *before, const drl_animation *after) {
    return before->clip != after->clip || before->time != after->time ||
           before->time_rest != after->time_rest || before->has_ended != after->has_ended ||
           before->fade_time != after->fade_time || before->fade_duration != after->fade_duration;
}

/* Returns whether the animation needs a new pose, and if so sets `shown->model`. */
static bool advance(const player *self, uint32_t row, float seconds) {
    drl_animation *animation = drl_pool_value(self->animations, row);
    const drl_entity entity = drl_handle_at(self->world, self->animations->indices[row]);
    const drl_model_data *model = model_of(self, animation, entity);
    if (!model) {
        return false;
    }
    drl_shown_pose *shown = animation->shown;
    const drl_animation before = *animation;
    drl_clip_mix mix;
    shown->is_layer = drl_pool_value_of(self->world, self->layers, entity) != NULL;
    shown->has_applied_layers = false;
    shown->seconds = animation->is_paused ? 0 : seconds;
    drl_animation_remap_clips(animation, model);
    const bool has_just_ended = drl_animation_advance(animation, model, shown->seconds, &mix);
    drl_animation_record_clips(animation, model);
    if (has_advanced(&before, animation)) {
        drl_readers_mark(self->animations, row, 1, NULL);
    }
    if (shown->model_revision != model->revision) {
        drl_animation_remap_nodes(animation, model);
        shown->model_revision = model->revision;
        shown->is_outdated = true;
    }
    send_markers(self, entity, &mix);
    if (has_just_ended) {
        drl_send(self->world, drl_animation_ended, &(drl_animation_ended){entity, animation->clip});
    }
    move_root(self, entity, animation, model, &mix, seconds);
    shown->is_outdated |= keep_mix(&shown->mix, &mix);
    shown->model = shown->is_outdated && !shown->is_layer && shown->mix.count > 0 ? model : NULL;
    return shown->model != NULL;
}

static void pose_rows(uint32_t first, uint32_t end, void *user) {
    const player *self = user;
    for (uint32_t row = first; row < end; row++) {
        const drl_animation *animation = drl_pool_value(self->animations, row);
        if (animation->shown && animation->shown->model) {
            drl_animation_pose(self->world, animation, NULL);
        }
    }
}

static void finish_pose(const player *self, uint32_t row) {
    const drl_animation *animation = drl_pool_value(self->animations, row);
    if (animation->shown && animation->shown->model) {
        drl_animation_mark_changes(self->world, animation);
        drl_animation_pose_properties(self->world, animation, NULL);
        drl_animation_pose_materials(
            self->world, drl_handle_at(self->world, self->animations->indices[row]), animation);
        animation->shown->model = NULL;
    }
}

void drl_animations_play(drl_span *span, const drl_tick *tick) {
    (void)span;
    player self = player_for(tick->world, tick->user);
    const uint32_t count = drl_pool_active_count(self.animations);
    uint32_t posed_count = 0;
    for (uint32_t row = 0; row < count; row++) {
        posed_count += advance(&self, row, tick->dt);
    }
    drl_jobs_parallel_for(drl_world_jobs_for(self.world, posed_count, ANIMATIONS_IN_JOB), 0, count,
                          ANIMATIONS_IN_JOB, pose_rows, &self);
    drl_defer_begin(self.world);
    for (uint32_t row = 0; row < count; row++) {
        finish_pose(&self, row);
    }
    drl_defer_end(self.world);
}

/* Has the model's next pose write the morph weights that the layer has just changed, so that those
 * changes do not build up. */
static void outdate_morphs(const drl_animation *root, const drl_animation *layer) {
    for (uint32_t i = 0; layer->shown->writes_properties && i < layer->target_count; i++) {
        const uint16_t properties = layer->shown->target_states[i].to_write & DRL_MORPH_BITS;
        for (uint32_t own = 0; properties && own < root->target_count; own++) {
            if (drl_entity_equal(root->targets[own].entity, layer->targets[i].entity)) {
                root->targets[own].driven |= properties;
                root->shown->is_outdated = true;
            }
        }
    }
}

static void apply_layer(const player *self, const drl_animation *root, drl_entity entity) {
    const drl_animation_layer *layer = drl_pool_value_of(self->world, self->layers, entity);
    const drl_animation *animation = drl_pool_value_of(self->world, self->animations, entity);
    if (!layer || !(layer->weight > 0) || !animation || !drl_is_active(self->world, entity)) {
        return;
    }
    /* The mix points into the model, which may have been reloaded since the update. */
    const drl_model_data *model = model_of(self, animation, entity);
    if (model && animation->shown->model_revision == model->revision &&
        animation->shown->mix.count > 0) {
        animation->shown->model = model;
        drl_animation_pose(self->world, animation, layer);
        drl_animation_mark_changes(self->world, animation);
        drl_animation_pose_properties(self->world, animation, layer);
        animation->shown->model = NULL;
        outdate_morphs(root, animation);
    }
}

void drl_animations_apply_layers(const drl_event *event, void *user) {
    const player self = player_for(event->world, user);
    for (uint32_t row = 0; self.layers && row < drl_pool_active_count(self.layers); row++) {
        const drl_entity root =
            drl_parent(self.world, drl_handle_at(self.world, self.layers->indices[row]));
        const drl_animation *animation = drl_pool_value_of(self.world, self.animations, root);
        if (!animation || !animation->shown || animation->shown->has_applied_layers) {
            continue;
        }
        animation->shown->has_applied_layers = true;
        for (drl_entity child = drl_first_child(self.world, root); !drl_entity_is_none(child);
             child = drl_next_sibling(self.world, child)) {
            apply_layer(&self, animation, child);
        }
    }
}
