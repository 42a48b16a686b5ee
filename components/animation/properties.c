#include "components/animation/properties.h"

#include "core/assets/model/track.h"
#include "core/scene/material_pose.h"

#include <drawlane/camera.h>
#include <drawlane/light.h>
#include <drawlane/skeletal_mesh.h>
#include <drawlane/visibility.h>

#include <cglm/util.h>

/* Where a property is in a component, and where its rest value is in the model's light or camera.
 */
typedef struct binding {
    drl_type *type;
    drl_track_property property;
    uint32_t width;
    size_t offset;
    size_t rest_offset;
} binding;

/* NOLINTBEGIN(bugprone-macro-parentheses): types and members cannot stand in parentheses. */
#define LIGHT(T, member, property, width)                                                          \
    { DRL_TYPE(T), property, width, offsetof(T, member), offsetof(drl_model_light, member) }
#define CAMERA(member, property)                                                                   \
    {                                                                                              \
        DRL_TYPE(drl_camera), property, 1, offsetof(drl_camera, member),                           \
            offsetof(drl_model_camera, member)                                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

static const binding bindings[] = {
    LIGHT(drl_directional_light, color, DRL_TRACK_LIGHT_COLOR, 3),
    LIGHT(drl_directional_light, intensity, DRL_TRACK_LIGHT_INTENSITY, 1),
    LIGHT(drl_point_light, color, DRL_TRACK_LIGHT_COLOR, 3),
    LIGHT(drl_point_light, intensity, DRL_TRACK_LIGHT_INTENSITY, 1),
    LIGHT(drl_point_light, range, DRL_TRACK_LIGHT_RANGE, 1),
    LIGHT(drl_spot_light, color, DRL_TRACK_LIGHT_COLOR, 3),
    LIGHT(drl_spot_light, intensity, DRL_TRACK_LIGHT_INTENSITY, 1),
    LIGHT(drl_spot_light, range, DRL_TRACK_LIGHT_RANGE, 1),
    LIGHT(drl_spot_light, inner_angle, DRL_TRACK_LIGHT_INNER_ANGLE, 1),
    LIGHT(drl_spot_light, outer_angle, DRL_TRACK_LIGHT_OUTER_ANGLE, 1),
    CAMERA(field_of_view, DRL_TRACK_CAMERA_FIELD_OF_VIEW),
    CAMERA(height, DRL_TRACK_CAMERA_HEIGHT),
    CAMERA(near_plane, DRL_TRACK_CAMERA_NEAR_PLANE),
    CAMERA(far_plane, DRL_TRACK_CAMERA_FAR_PLANE),
};

/* Samples one float of the clip's track that is like `key`. Returns `rest` if there is no such
 * track. */
static float sample(const drl_clip *clip, float time, const drl_track *key, uint32_t width,
                    uint32_t index, float rest) {
    for (uint32_t i = clip ? drl_clip_first_track(clip, key->node, 0) : 0;
         clip && i < clip->track_count && clip->tracks[i].node == key->node; i++) {
        if (drl_track_compare(&clip->tracks[i], key) == 0) {
            const drl_track_place place = drl_track_locate(&clip->tracks[i], width, time);
            return drl_track_float(&place, index);
        }
    }
    return rest;
}

static float blend(const drl_clip_mix *mix, const drl_track *key, uint32_t width, uint32_t index,
                   float rest) {
    float sum = 0;
    for (const drl_mixed_clip *mixed = mix->clips; mixed < mix->clips + mix->count; mixed++) {
        sum += mixed->weight * sample(mixed->clip, mixed->time, key, width, index, rest);
    }
    return sum;
}

/* One morph target of one node. */
typedef struct morph {
    const drl_animation_target *target;
    uint32_t properties; /* that the pose writes */
    uint32_t count;      /* of the node's targets */
    uint32_t index;
    float fallback;
} morph;

/* A track for one weight takes the place of its clip's track for all. */
static float sample_morph(const drl_clip *clip, float time, const morph *own) {
    const drl_track all = {.node = own->target->node, .property = DRL_TRACK_MORPH};
    const drl_track one = {
        .node = all.node, .property = DRL_TRACK_MORPH_WEIGHT, .index = own->index};
    const float weight = sample(clip, time, &all, own->count, own->index, own->fallback);
    return own->properties & 1u << DRL_TRACK_MORPH_WEIGHT ? sample(clip, time, &one, 1, 0, weight)
                                                          : weight;
}

static float blend_morph(const drl_clip_mix *mix, const drl_animation_layer *layer,
                         const morph *own) {
    float sum = 0;
    for (const drl_mixed_clip *mixed = mix->clips; mixed < mix->clips + mix->count; mixed++) {
        const float shift =
            layer && layer->is_additive ? own->fallback - sample_morph(mixed->clip, 0, own) : 0;
        sum += mixed->weight * (sample_morph(mixed->clip, mixed->time, own) + shift);
    }
    return layer ? glm_lerpc(own->fallback, sum, layer->weight) : sum;
}

static void pose_morphs(drl_world *world, const drl_shown_pose *shown,
                        const drl_animation_layer *layer, morph own) {
    const drl_entity entity = own.target->entity;
    const drl_skeletal_mesh *mesh = drl_get(world, entity, drl_skeletal_mesh);
    const drl_model_node *node = &shown->model->nodes[own.target->node];
    own.count = node->morph_count;
    for (; mesh && own.index < mesh->morph_count && own.index < own.count; own.index++) {
        own.fallback = layer ? mesh->morph_weights[own.index] : node->morph_weights[own.index];
        const float weight = blend_morph(&shown->mix, layer, &own);
        if (weight != mesh->morph_weights[own.index]) {
            drl_edit(world, entity, drl_skeletal_mesh)->morph_weights[own.index] = weight;
        }
    }
}

static void pose_visibility(drl_world *world, const drl_animation_target *target,
                            const drl_model_node *node, const drl_clip_mix *mix) {
    const drl_track key = {.node = target->node, .property = DRL_TRACK_VISIBLE};
    const bool is_hidden = blend(mix, &key, 1, 0, node->is_hidden ? 0 : 1) < 0.5f;
    if (is_hidden == drl_has(world, target->entity, drl_hidden)) {
        return;
    }
    if (is_hidden) {
        drl_add_tag(world, target->entity, drl_hidden);
    } else {
        drl_remove(world, target->entity, drl_hidden);
    }
}

static void pose_binding(drl_world *world, const drl_animation_target *target,
                         const drl_model_node *node, const drl_clip_mix *mix,
                         const binding *bound) {
    const bool is_camera = bound->type == DRL_TYPE(drl_camera);
    const char *rest = is_camera ? (const char *)node->camera : (const char *)node->light;
    const char *component = drl_get_untyped(world, target->entity, bound->type);
    if (!rest || !component) {
        return;
    }
    const drl_track key = {.node = target->node, .property = bound->property};
    const size_t size = bound->width * sizeof(float);
    float values[3];
    memcpy(values, rest + bound->rest_offset, size);
    for (uint32_t i = 0; i < bound->width; i++) {
        /* A cubic curve may dip below 0, which none of these members allows. */
        values[i] = fmaxf(blend(mix, &key, bound->width, i, values[i]), 0);
    }
    if (memcmp(component + bound->offset, values, size) != 0) {
        memcpy((char *)drl_edit_untyped(world, target->entity, bound->type) + bound->offset, values,
               size);
    }
}

static void pose_others(drl_world *world, const drl_animation_target *target,
                        const drl_model_node *node, const drl_clip_mix *mix, uint32_t properties) {
    if ((properties & 1u << DRL_TRACK_VISIBLE) && !target->only_morphs) {
        pose_visibility(world, target, node, mix);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(bindings); i++) {
        if (properties & 1u << bindings[i].property) {
            pose_binding(world, target, node, mix, &bindings[i]);
        }
    }
}

void drl_animation_pose_properties(drl_world *world, const drl_animation *animation,
                                   const drl_animation_layer *layer) {
    const drl_shown_pose *shown = animation->shown;
    for (uint32_t i = 0; shown->writes_properties && i < animation->target_count; i++) {
        const drl_animation_target *target = &animation->targets[i];
        const uint32_t properties = shown->target_states[i].to_write;
        if (!drl_is_alive(world, target->entity)) {
            continue;
        }
        if (properties & DRL_MORPH_BITS) {
            pose_morphs(world, shown, layer, (morph){.target = target, .properties = properties});
        }
        if (properties >= 1u << DRL_TRACK_VISIBLE && !layer) {
            pose_others(world, target, &shown->model->nodes[target->node], &shown->mix, properties);
        }
    }
}

void drl_animation_pose_materials(drl_world *world, drl_entity root,
                                  const drl_animation *animation) {
    _Static_assert((int)DRL_MAX_MIXED_CLIPS == (int)DRL_MAX_POSE_LAYERS, "each clip needs a place");
    const drl_model_data *model = animation->shown->model;
    const drl_clip_mix *mix = &animation->shown->mix;
    const drl_material_pose *shown = drl_get(world, root, drl_material_pose);
    if (model->material_count == 0) {
        return;
    }
    drl_material_pose pose = {.model = animation->model};
    uint32_t count = 0;
    for (const drl_mixed_clip *mixed = mix->clips; mixed < mix->clips + mix->count; mixed++) {
        const uint32_t clip = mixed->clip ? (uint32_t)(mixed->clip - model->clips) : DRL_NO_CLIP;
        const drl_pose_layer layer = {clip, mixed->time, mixed->weight};
        if (drl_material_tracks(model, layer).track_count > 0) {
            pose.layers[count++] = layer;
        }
    }
    if (count > 0 || (shown && shown->layers[0].weight > 0)) {
        drl_put(world, root, drl_material_pose, &pose);
    }
}
