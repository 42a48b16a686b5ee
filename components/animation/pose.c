#include "components/animation/pose.h"

#include "components/animation/properties.h"
#include "core/assets/model/track.h"
#include "core/ecs/pool.h"
#include "core/ecs/reader.h"
#include "core/ecs/types.h"

#include <drawlane/skeletal_mesh.h>

enum {
    MAX_LAYERS = DRL_MAX_FADING_CLIPS + 1,
    /* The properties that most nodes have, and whose tracks are found ahead. */
    COMMON_PROPERTIES = DRL_TRACK_MORPH + 1,
    TRANSFORM_BITS = (1 << DRL_TRACK_MORPH) - 1,
    MORPH_BITS = 1 << DRL_TRACK_MORPH | 1 << DRL_TRACK_MORPH_WEIGHT,
};

/* For one property of one node: each layer's position between two keyframes. */
typedef struct channel {
    const drl_clip_mix *mix;
    drl_track_place places[MAX_LAYERS];
} channel;

typedef struct node_tracks {
    const drl_model_node *node;
    const drl_clip_mix *mix;
    const drl_track *tracks[COMMON_PROPERTIES][MAX_LAYERS];
} node_tracks;

/* A layer that has no track for the property uses the value `rest`. */
static void locate(const node_tracks *found, drl_track_property property, const float *rest,
                   uint32_t width, channel *located) {
    located->mix = found->mix;
    for (uint32_t i = 0; i < found->mix->count; i++) {
        const drl_track *track = found->tracks[property][i];
        located->places[i] = track ? drl_track_locate(track, width, found->mix->layers[i].time)
                                   : (drl_track_place){.from = rest, .to = rest};
    }
}

static float blend_float(const channel *located, uint32_t index) {
    float sum = 0;
    for (uint32_t i = 0; i < located->mix->count; i++) {
        sum += located->mix->layers[i].weight * drl_track_float(&located->places[i], index);
    }
    return sum;
}

static vec3s blend_vector(const node_tracks *found, drl_track_property property, vec3s rest) {
    channel located;
    locate(found, property, rest.raw, 3, &located);
    return drl_vec3(blend_float(&located, 0), blend_float(&located, 1), blend_float(&located, 2));
}

static drl_rotation blend_rotation(const node_tracks *found) {
    channel located;
    locate(found, DRL_TRACK_ROTATION, found->node->rotation.raw, 4, &located);
    drl_rotation blended = found->node->rotation;
    float total = 0;
    for (uint32_t i = 0; i < found->mix->count; i++) {
        const drl_rotation rotation = drl_track_rotation(&located.places[i]);
        const float weight = found->mix->layers[i].weight;
        total += weight;
        blended = i == 0 ? rotation : drl_rotation_blend(blended, rotation, weight / total);
    }
    return blended;
}

/* Transforms are written directly to their pool, because checking the system's access for each
 * joint would cost more than the blend. Neighbouring rows are marked as changed at once. */
typedef struct transform_writer {
    const drl_world *world;
    const drl_pool *pool; /* may be NULL */
    drl_range changed;    /* rows that are yet to be marked */
} transform_writer;

static uint32_t row_of(const transform_writer *writer, const drl_animation_target *target) {
    return writer->pool && !target->only_morphs
               ? drl_row_of(&writer->world->store, writer->pool, target->entity)
               : DRL_NO_ROW;
}

static void mark_changed(transform_writer *writer) {
    if (writer->changed.count > 0) {
        drl_readers_mark(writer->pool, writer->changed.first, writer->changed.count, NULL);
    }
    writer->changed.count = 0;
}

static void note_change(transform_writer *writer, uint32_t row) {
    if (row != writer->changed.first + writer->changed.count) {
        mark_changed(writer);
        writer->changed.first = row;
    }
    writer->changed.count++;
}

static void write_transform(transform_writer *writer, uint32_t row, const drl_transform *posed) {
    drl_transform *old = drl_pool_value(writer->pool, row);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    if (memcmp(posed, old, sizeof(*posed)) != 0) {
        *old = *posed;
        note_change(writer, row);
    }
}

static void pose_transform(transform_writer *writer, uint32_t row, const node_tracks *found,
                           uint32_t properties) {
    drl_transform posed = *(const drl_transform *)drl_pool_value(writer->pool, row);
    if (properties & 1 << DRL_TRACK_POSITION) {
        posed.position = blend_vector(found, DRL_TRACK_POSITION, found->node->position);
    }
    if (properties & 1 << DRL_TRACK_ROTATION) {
        posed.rotation = blend_rotation(found);
    }
    if (properties & 1 << DRL_TRACK_SCALE) {
        posed.scale = blend_vector(found, DRL_TRACK_SCALE, found->node->scale);
    }
    write_transform(writer, row, &posed);
}

/* A track for one weight takes the place of its clip's track for all. */
static float blend_single_weight(const channel *located, uint32_t node, uint32_t index) {
    const drl_track key = {.node = node, .property = DRL_TRACK_MORPH_WEIGHT, .index = index};
    float sum = 0;
    for (uint32_t i = 0; i < located->mix->count; i++) {
        float value = drl_track_float(&located->places[i], index);
        drl_layer_sample(&located->mix->layers[i], &key, 1, 0, &value);
        sum += located->mix->layers[i].weight * value;
    }
    return sum;
}

static void pose_morphs(drl_world *world, const drl_animation_target *target,
                        const node_tracks *found) {
    const drl_skeletal_mesh *mesh = drl_get(world, target->entity, drl_skeletal_mesh);
    const drl_model_node *node = found->node;
    channel located;
    locate(found, DRL_TRACK_MORPH, node->morph_weights, node->morph_count, &located);
    for (uint32_t i = 0; mesh && i < mesh->morph_count && i < node->morph_count; i++) {
        const float weight = target->driven & 1 << DRL_TRACK_MORPH_WEIGHT
                                 ? blend_single_weight(&located, target->node, i)
                                 : blend_float(&located, i);
        if (weight != mesh->morph_weights[i]) {
            drl_edit(world, target->entity, drl_skeletal_mesh)->morph_weights[i] = weight;
        }
    }
}

/* Finds each layer's tracks for `node`, and returns a bit for each property that has one. `cursors`
 * holds each layer's position in its track list, which speeds up the next node's search. */
static uint32_t find_tracks(node_tracks *found, uint32_t node, uint32_t cursors[MAX_LAYERS]) {
    uint32_t properties = 0;
    for (uint32_t i = 0; i < found->mix->count; i++) {
        const drl_clip *clip = found->mix->layers[i].clip;
        for (int property = 0; property < COMMON_PROPERTIES; property++) {
            found->tracks[property][i] = NULL;
        }
        if (!clip) {
            continue;
        }
        uint32_t next = drl_clip_first_track(clip, node, cursors[i]);
        for (; next < clip->track_count && clip->tracks[next].node == node; next++) {
            const uint32_t property = clip->tracks[next].property;
            if (property < COMMON_PROPERTIES) {
                found->tracks[property][i] = &clip->tracks[next];
            }
            properties |= 1u << property;
        }
        cursors[i] = next;
    }
    return properties;
}

/* The usual case, which needs no blending: one clip, that drives the same members of a node's
 * transform as last time, and nothing else. Returns whether the target was such a one. */
static bool pose_from_one_clip(transform_writer *writer, const drl_clip_layer *layer,
                               const drl_animation_target *target, uint32_t *cursor) {
    const uint32_t row = row_of(writer, target);
    if (row == DRL_NO_ROW || (target->driven & ~TRANSFORM_BITS)) {
        return false;
    }
    drl_transform posed = *(const drl_transform *)drl_pool_value(writer->pool, row);
    if (drl_clip_sample_node(layer->clip, layer->time, target->node, cursor, &posed) !=
        target->driven) {
        return false;
    }
    write_transform(writer, row, &posed);
    return true;
}

static void pose_target(drl_world *world, transform_writer *writer, drl_animation_target *target,
                        node_tracks *found, uint32_t cursors[MAX_LAYERS]) {
    const uint32_t driven = find_tracks(found, target->node, cursors);
    /* A property that was animated last time, and no longer is, is written once more to put it back
     * at rest. */
    const uint32_t properties = driven | target->driven;
    const uint32_t row = row_of(writer, target);
    target->driven = (uint16_t)driven;
    if ((properties & TRANSFORM_BITS) && row != DRL_NO_ROW) {
        pose_transform(writer, row, found, properties);
    }
    if ((properties & MORPH_BITS) && drl_is_alive(world, target->entity)) {
        pose_morphs(world, target, found);
    }
    if (properties >= 1u << DRL_TRACK_VISIBLE && drl_is_alive(world, target->entity)) {
        drl_animation_pose_properties(world, target, found->node, found->mix, properties);
    }
}

void drl_animation_pose(drl_world *world, const drl_animation *animation,
                        const drl_model_data *model, const drl_clip_mix *mix) {
    transform_writer writer = {world, drl_pool_find(world, DRL_TYPE(drl_transform)), {0}};
    uint32_t cursors[MAX_LAYERS] = {0};
    node_tracks found = {.mix = mix};
    const bool has_one_clip = mix->count == 1 && mix->layers[0].clip;
    for (uint32_t i = 0; i < animation->target_count; i++) {
        drl_animation_target *target = &animation->targets[i];
        if (target->node < model->node_count &&
            !(has_one_clip && pose_from_one_clip(&writer, &mix->layers[0], target, &cursors[0]))) {
            found.node = &model->nodes[target->node];
            pose_target(world, &writer, target, &found, cursors);
        }
    }
    mark_changed(&writer);
}
