#include "core/assets/model/track.h"

#include "core/assets/material/members.h"
#include "core/base/bits.h"
#include "core/math/rotations.h"

#include <math.h>
#include <string.h>

static uint32_t material_width(const drl_track *track, const drl_model_data *model) {
    const bool has_material =
        track->index < model->material_count && model->materials[track->index].generation;
    return has_material ? drl_material_member_width(track->member) : 0;
}

uint32_t drl_track_width(const drl_track *track, const drl_model_data *model) {
    if (track->property == DRL_TRACK_MATERIAL) {
        return material_width(track, model);
    }
    if (track->node >= model->node_count) {
        return 0;
    }
    const drl_model_node *node = &model->nodes[track->node];
    switch (track->property) {
    case DRL_TRACK_POSITION:
    case DRL_TRACK_SCALE:
        return 3;
    case DRL_TRACK_ROTATION:
        return 4;
    case DRL_TRACK_MORPH:
        return node->morph_count;
    case DRL_TRACK_MORPH_WEIGHT:
        return track->index < node->morph_count;
    case DRL_TRACK_VISIBLE:
        return 1;
    case DRL_TRACK_LIGHT_COLOR:
        return node->light ? 3 : 0;
    default:
        return track->property < DRL_TRACK_CAMERA_FIELD_OF_VIEW ? node->light != NULL
                                                                : node->camera != NULL;
    }
}

int drl_track_compare(const drl_track *first, const drl_track *second) {
    const uint32_t left[] = {first->node, first->property, first->index, first->member};
    const uint32_t right[] = {second->node, second->property, second->index, second->member};
    for (uint32_t i = 0; i < DRL_COUNT_OF(left); i++) {
        if (left[i] != right[i]) {
            return left[i] < right[i] ? -1 : 1;
        }
    }
    return 0;
}

uint32_t drl_clip_find_track(const drl_clip *clip, const drl_track *key) {
    uint32_t first = 0;
    uint32_t end = clip->track_count;
    while (first < end) {
        const uint32_t middle = first + (end - first) / 2;
        if (drl_track_compare(&clip->tracks[middle], key) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

bool drl_model_animates_materials(const drl_model_data *model) {
    for (uint32_t i = 0; model->material_count > 0 && i < model->clip_count; i++) {
        for (uint32_t track = 0; track < model->clips[i].track_count; track++) {
            if (model->clips[i].tracks[track].property == DRL_TRACK_MATERIAL) {
                return true;
            }
        }
    }
    return false;
}

/* Returns the last key at or before `time`, or else the first key. */
static uint32_t key_at(const drl_track *track, float time) {
    const float *times = track->times;
    const uint32_t last = track->key_count - 1;
    if (time >= times[last]) {
        return last;
    }
    if (!(time > times[0])) {
        return 0;
    }
    /* Try a direct guess first, since exporters mostly space their keys evenly. */
    const float place = (time - times[0]) / (times[last] - times[0]) * (float)last;
    const uint32_t guess = place < (float)last ? (uint32_t)place : 0;
    if (guess < last && times[guess] <= time && time < times[guess + 1]) {
        return guess;
    }
    uint32_t key = 0;
    for (uint32_t left = track->key_count; left > 1; left -= left / 2) {
        key += times[key + left / 2] <= time ? left / 2 : 0;
    }
    return key;
}

/* Exporters give every joint a track for each property, and most of those never change. */
static bool is_constant(const drl_track *track, uint32_t width) {
    if (track->key_count > 2 || track->curve == DRL_CURVE_CUBIC) {
        return false;
    }
    const float *last = track->values + (size_t)(track->key_count - 1) * width;
    bool is_same = true;
    for (uint32_t i = 0; i < width; i++) {
        is_same &= track->values[i] == last[i];
    }
    return is_same;
}

drl_track_place drl_track_locate(const drl_track *track, uint32_t width, float time) {
    const bool is_cubic = track->curve == DRL_CURVE_CUBIC;
    const size_t stride = (size_t)width * (is_cubic ? 3 : 1);
    const uint32_t key = key_at(track, time);
    const float *value = track->values + key * stride + (is_cubic ? width : 0);
    drl_track_place place = {.from = value, .to = value, .width = width};
    if (track->curve != DRL_CURVE_STEP && key + 1 < track->key_count && time > track->times[key]) {
        const float seconds = track->times[key + 1] - track->times[key];
        place.to = value + stride;
        place.fraction = (time - track->times[key]) / seconds;
        place.cubic_seconds = is_cubic ? seconds : 0;
    }
    return place;
}

float drl_track_float(const drl_track_place *place, uint32_t index) {
    const float from = place->from[index];
    const float delta = place->to[index] - from;
    const float fraction = place->fraction;
    if (place->cubic_seconds == 0) {
        return from + delta * fraction;
    }
    /* A cubic Hermite spline: smoothstep between the values, plus the slopes' terms. */
    const float left = 1 - fraction;
    const float slope_out = (place->from + place->width)[index];
    const float slope_in = (place->to - place->width)[index];
    return from + delta * fraction * fraction * (3 - 2 * fraction) +
           place->cubic_seconds * fraction * left * (slope_out * left - slope_in * fraction);
}

static drl_rotation normalised(drl_rotation rotation) {
    const float length = sqrtf(drl_rotation_dot(rotation, rotation));
    if (!(length > 0)) {
        return (drl_rotation){{0, 0, 0, 1}};
    }
    for (int i = 0; i < 4; i++) {
        rotation.raw[i] /= length;
    }
    return rotation;
}

/* A cosine. Up to 50 degrees, which covers nearly all keys, slerp_weight is as exact as a float. */
static const float least_for_series = 0.9f;

/* Returns sin(fraction * angle) / sin(angle), as a series in cos(angle) - 1. */
static float slerp_weight(float fraction, float cosine) {
    const float square = fraction * fraction;
    const float drop = cosine - 1;
    const float terms[] = {(square - 1) * (drop * (1.0f / 3)), (square - 4) * (drop * (1.0f / 10)),
                           (square - 9) * (drop * (1.0f / 21)),
                           (square - 16) * (drop * (1.0f / 36))};
    return fraction * (1 + terms[0] * (1 + terms[1] * (1 + terms[2] * (1 + terms[3]))));
}

drl_rotation drl_rotation_blend(drl_rotation from, drl_rotation to, float fraction) {
    const float cosine = drl_rotation_dot(from, to);
    float from_weight = 0;
    float to_weight = 0;
    if (fabsf(cosine) >= least_for_series) {
        from_weight = slerp_weight(1 - fraction, fabsf(cosine));
        to_weight = slerp_weight(fraction, fabsf(cosine));
    } else {
        const float angle = acosf(fabsf(cosine));
        from_weight = sinf((1 - fraction) * angle);
        to_weight = sinf(fraction * angle);
    }
    to_weight = cosine < 0 ? -to_weight : to_weight;
    for (int i = 0; i < 4; i++) {
        from.raw[i] = from.raw[i] * from_weight + to.raw[i] * to_weight;
    }
    return normalised(from);
}

static drl_rotation rotation_of(const float *values) {
    return (drl_rotation){{values[0], values[1], values[2], values[3]}};
}

drl_rotation drl_track_rotation(const drl_track_place *place) {
    if (place->cubic_seconds == 0) {
        return drl_rotation_blend(rotation_of(place->from), rotation_of(place->to),
                                  place->fraction);
    }
    drl_rotation rotation;
    for (uint32_t i = 0; i < 4; i++) {
        rotation.raw[i] = drl_track_float(place, i);
    }
    return normalised(rotation);
}

static vec3s sample_vector(const drl_track *track, float time) {
    if (is_constant(track, 3)) {
        return drl_vec3(track->values[0], track->values[1], track->values[2]);
    }
    const drl_track_place place = drl_track_locate(track, 3, time);
    return drl_vec3(drl_track_float(&place, 0), drl_track_float(&place, 1),
                    drl_track_float(&place, 2));
}

/* Pairs of keys to interpolate, laid out so that the loops over them are vectorised. */
typedef struct rotation_batch {
    float from[4][DRL_NODES_IN_WINDOW];
    float to[4][DRL_NODES_IN_WINDOW];
    float fractions[DRL_NODES_IN_WINDOW];
    uint32_t lanes; /* a bit for each that is in use */
} rotation_batch;

static void add_rotation(rotation_batch *batch, uint32_t lane, const drl_track *track, float time,
                         drl_rotation *result) {
    const drl_track_place place =
        is_constant(track, 4) ? (drl_track_place){.from = track->values, .to = track->values}
                              : drl_track_locate(track, 4, time);
    if (place.cubic_seconds != 0) {
        *result = drl_track_rotation(&place);
        batch->lanes &= ~(1u << lane);
        return;
    }
    for (int i = 0; i < 4; i++) {
        batch->from[i][lane] = place.from[i];
        batch->to[i][lane] = place.to[i];
    }
    batch->fractions[lane] = place.fraction;
    batch->lanes |= 1u << lane;
}

static drl_rotation rotation_in(const float (*rotations)[DRL_NODES_IN_WINDOW], uint32_t lane) {
    return (drl_rotation){
        {rotations[0][lane], rotations[1][lane], rotations[2][lane], rotations[3][lane]}};
}

/* Gives the same results as drl_rotation_blend, to which it leaves the wide turns. GCC vectorises
 * the first loop only if this function is not inlined. */
__attribute__((noinline)) static void blend_rotations(const rotation_batch *batch,
                                                      drl_transform *transforms) {
    float cosines[DRL_NODES_IN_WINDOW];
    float blended[4][DRL_NODES_IN_WINDOW];
    float squares[DRL_NODES_IN_WINDOW];
    for (uint32_t lane = 0; lane < DRL_NODES_IN_WINDOW; lane++) {
        const float cosine =
            drl_rotation_dot(rotation_in(batch->from, lane), rotation_in(batch->to, lane));
        const float from_weight = slerp_weight(1 - batch->fractions[lane], fabsf(cosine));
        const float to_weight =
            slerp_weight(batch->fractions[lane], fabsf(cosine)) * copysignf(1, cosine);
        cosines[lane] = fabsf(cosine);
        squares[lane] = 0;
        for (int i = 0; i < 4; i++) {
            blended[i][lane] = batch->from[i][lane] * from_weight + batch->to[i][lane] * to_weight;
            squares[lane] += blended[i][lane] * blended[i][lane];
        }
    }
    for (uint64_t lanes = batch->lanes; lanes;) {
        const uint32_t lane = drl_bits_take(&lanes);
        drl_rotation *result = &transforms[lane].rotation;
        if (!(cosines[lane] >= least_for_series && squares[lane] > 0)) {
            *result = drl_rotation_blend(rotation_in(batch->from, lane),
                                         rotation_in(batch->to, lane), batch->fractions[lane]);
            continue;
        }
        const float length = sqrtf(squares[lane]);
        for (int i = 0; i < 4; i++) {
            result->raw[i] = blended[i][lane] / length;
        }
    }
}

/* `flatten` inlines the calls, with the widths as constants. */
__attribute__((flatten)) void drl_clip_sample_window(const drl_clip *clip, float time,
                                                     uint32_t first_node, drl_node_window *window) {
    memset(window->properties, 0, sizeof(window->properties));
    if (!clip) {
        return;
    }
    rotation_batch rotations = {0};
    uint32_t next = drl_clip_first_track(clip, first_node, window->next_track);
    for (; next < clip->track_count && clip->tracks[next].node - first_node < DRL_NODES_IN_WINDOW;
         next++) {
        const drl_track *track = &clip->tracks[next];
        const uint32_t lane = track->node - first_node;
        drl_transform *transform = &window->transforms[lane];
        window->properties[lane] |= (uint16_t)(1u << track->property);
        if (track->property == DRL_TRACK_POSITION) {
            transform->position = sample_vector(track, time);
        } else if (track->property == DRL_TRACK_ROTATION) {
            add_rotation(&rotations, lane, track, time, &transform->rotation);
        } else if (track->property == DRL_TRACK_SCALE) {
            transform->scale = sample_vector(track, time);
        }
    }
    window->next_track = next;
    blend_rotations(&rotations, window->transforms);
}

drl_transform drl_clip_sample_node(const drl_clip *clip, float time, uint32_t node,
                                   drl_transform rest) {
    for (uint32_t i = drl_clip_first_track(clip, node, 0);
         i < clip->track_count && clip->tracks[i].node == node; i++) {
        const drl_track *track = &clip->tracks[i];
        if (track->property == DRL_TRACK_POSITION) {
            rest.position = sample_vector(track, time);
        } else if (track->property == DRL_TRACK_ROTATION) {
            const drl_track_place place = drl_track_locate(track, 4, time);
            rest.rotation = drl_track_rotation(&place);
        } else if (track->property == DRL_TRACK_SCALE) {
            rest.scale = sample_vector(track, time);
        }
    }
    return rest;
}

uint32_t drl_clip_first_track(const drl_clip *clip, uint32_t node, uint32_t guess) {
    const drl_track *tracks = clip->tracks;
    if ((guess == 0 || tracks[guess - 1].node < node) &&
        (guess == clip->track_count || tracks[guess].node >= node)) {
        return guess;
    }
    return drl_clip_find_track(clip, &(drl_track){.node = node});
}
