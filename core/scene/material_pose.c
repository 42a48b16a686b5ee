#include "core/scene/material_pose.h"

#include "core/assets/material/members.h"
#include "core/assets/material/ranges.h"
#include "core/assets/model/track.h"

static const drl_field layer_fields[] = {
    DRL_FIELD(drl_pose_layer, clip),
    DRL_FIELD(drl_pose_layer, time),
    DRL_FIELD(drl_pose_layer, weight),
    {0},
};

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_material_pose, model, DRL_AS_HANDLE("model")),
    DRL_FIELD_ARRAY(drl_material_pose, layers, DRL_AS_STRUCT(layer_fields)),
    {0},
};

DRL_COMPONENT_DEFINE(drl_material_pose, .fields = fields);

static drl_track key_of(uint32_t material) {
    return (drl_track){.node = DRL_NO_NODE, .property = DRL_TRACK_MATERIAL, .index = material};
}

drl_clip drl_material_tracks(const drl_model_data *model, drl_pose_layer layer) {
    if (!(layer.weight > 0) || layer.clip >= model->clip_count) {
        return (drl_clip){0};
    }
    const drl_clip *clip = &model->clips[layer.clip];
    const drl_track key = key_of(0);
    const uint32_t first = drl_clip_find_track(clip, &key);
    return first < clip->track_count ? (drl_clip){.tracks = clip->tracks + first,
                                                  .track_count = clip->track_count - first}
                                     : (drl_clip){0};
}

/* Multiplies the tracks from `*next` on that drive one member into `value`, and passes them. */
static void sample_member(const drl_clip *clip, uint32_t *next, uint32_t width, float time,
                          float *value) {
    const drl_track *first = &clip->tracks[*next];
    for (; *next < clip->track_count && drl_track_compare(first, &clip->tracks[*next]) == 0;
         ++*next) {
        const drl_track_place place = drl_track_locate(&clip->tracks[*next], width, time);
        for (uint32_t i = 0; i < width; i++) {
            value[i] *= drl_track_float(&place, i);
        }
    }
}

void drl_material_pose_apply(const drl_material_pose *pose, const drl_model_data *model,
                             uint32_t index, const drl_material_desc *rest,
                             drl_material_desc *posed) {
    const drl_track key = key_of(index);
    for (const drl_pose_layer *layer = pose->layers; layer < pose->layers + DRL_MAX_POSE_LAYERS;
         layer++) {
        const drl_clip clip = drl_material_tracks(model, *layer);
        uint32_t next = drl_clip_find_track(&clip, &key);
        while (next < clip.track_count && clip.tracks[next].index == index) {
            const uint32_t member = clip.tracks[next].member;
            const uint32_t width = drl_material_member_width(member);
            const float *at_rest = (const float *)((const char *)rest + member);
            float *blended = (float *)((char *)posed + member);
            float value[4] = {1, 1, 1, 1};
            sample_member(&clip, &next, width, layer->time, value);
            /* In this order, a weight of 1 gives the track's value exactly. */
            for (uint32_t i = 0; i < width; i++) {
                blended[i] = blended[i] - layer->weight * at_rest[i] + layer->weight * value[i];
            }
        }
    }
    drl_material_clamp(posed);
}
