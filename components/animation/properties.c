#include "components/animation/properties.h"

#include "core/assets/model/track.h"
#include "core/scene/material_pose.h"

#include <drawlane/camera.h>
#include <drawlane/light.h>
#include <drawlane/visibility.h>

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

void drl_layer_sample(const drl_clip_layer *layer, const drl_track *key, uint32_t width,
                      uint32_t index, float *value) {
    const drl_clip *clip = layer->clip;
    const uint32_t found = clip ? drl_clip_find_track(clip, key) : 0;
    if (!clip || found == clip->track_count || drl_track_compare(&clip->tracks[found], key) != 0) {
        return;
    }
    const drl_track_place place = drl_track_locate(&clip->tracks[found], width, layer->time);
    *value = drl_track_float(&place, index);
}

static float blend(const drl_clip_mix *mix, const drl_track *key, uint32_t width, uint32_t index,
                   float rest) {
    float sum = 0;
    for (uint32_t i = 0; i < mix->count; i++) {
        float value = rest;
        drl_layer_sample(&mix->layers[i], key, width, index, &value);
        sum += mix->layers[i].weight * value;
    }
    return sum;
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

void drl_animation_pose_properties(drl_world *world, const drl_animation_target *target,
                                   const drl_model_node *node, const drl_clip_mix *mix,
                                   uint32_t properties) {
    if ((properties & 1u << DRL_TRACK_VISIBLE) && !target->only_morphs) {
        pose_visibility(world, target, node, mix);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(bindings); i++) {
        if (properties & 1u << bindings[i].property) {
            pose_binding(world, target, node, mix, &bindings[i]);
        }
    }
}

void drl_animation_pose_materials(drl_world *world, drl_entity root, drl_model handle,
                                  const drl_model_data *model, const drl_clip_mix *mix) {
    _Static_assert(DRL_COUNT_OF(mix->layers) == DRL_MAX_POSE_LAYERS, "each layer needs a place");
    drl_material_pose pose = {.model = handle};
    uint32_t count = 0;
    for (uint32_t i = 0; model->material_count > 0 && i < mix->count; i++) {
        const drl_clip_layer *given = &mix->layers[i];
        const uint32_t clip = given->clip ? (uint32_t)(given->clip - model->clips) : DRL_NO_CLIP;
        const drl_pose_layer layer = {clip, given->time, given->weight};
        if (drl_material_tracks(model, layer).track_count > 0) {
            pose.layers[count++] = layer;
        }
    }
    const drl_material_pose *shown = drl_get(world, root, drl_material_pose);
    if (count > 0 || (shown && shown->layers[0].weight > 0)) {
        drl_put(world, root, drl_material_pose, &pose);
    }
}
