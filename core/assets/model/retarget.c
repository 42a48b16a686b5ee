/* drl_model_with_clips: copies clips from one skeleton to another, by the names of their joints. */
#include "core/assets/model/model_asset.h"
#include "core/assets/model/track.h"
#include "core/base/try.h"

#include <cglm/struct.h>

typedef struct retargeter {
    const drl_model_data *model;
    drl_arena arena;
    DRL_ARRAY(drl_clip) clips;
} retargeter;

/* Exporters put a namespace before a joint's name, as in "mixamorig:Hips" or "Armature|Hips". */
static const char *without_namespace(const char *name) {
    for (const char *mark = strpbrk(name, ":|"); mark; mark = strpbrk(name, ":|")) {
        name = mark + 1;
    }
    return name;
}

static uint32_t find_node(const drl_model_data *model, const char *name) {
    uint32_t found = DRL_NO_NODE;
    for (uint32_t i = 0; *name && i < model->node_count; i++) {
        const char *own = model->nodes[i].name;
        if (strcmp(own, name) == 0) {
            return i;
        }
        if (found == DRL_NO_NODE && strcmp(without_namespace(own), without_namespace(name)) == 0) {
            found = i;
        }
    }
    return found;
}

static bool fits(const drl_track *track, const drl_model_node *from, const drl_model_node *to) {
    if (track->property == DRL_TRACK_MORPH || track->property == DRL_TRACK_MORPH_WEIGHT) {
        return from->morph_count == to->morph_count;
    }
    return track->property <= DRL_TRACK_VISIBLE;
}

/* A joint's distance from its parent is the length of a bone, or the height of the hips. */
static drl_result scale_positions(retargeter *self, const drl_model_node *from, drl_track *track) {
    const float own_length = glms_vec3_norm(self->model->nodes[track->node].position);
    const float length = glms_vec3_norm(from->position);
    const float shortest = 1e-6f;
    if (track->property != DRL_TRACK_POSITION || own_length < shortest || length < shortest) {
        return DRL_OK;
    }
    const size_t count = drl_track_float_count(track, self->model);
    float *values = DRL_ARENA_NEW(&self->arena, float, count);
    for (size_t i = 0; values && i < count; i++) {
        values[i] = track->values[i] * (own_length / length);
    }
    track->values = values;
    return values ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result keep_clip(retargeter *self, drl_clip clip) {
    uint32_t index = 0;
    while (index < self->clips.count && strcmp(self->clips.items[index].name, clip.name) != 0) {
        index++;
    }
    if (!DRL_ARRAY_EXTEND(&self->clips, index + 1)) {
        return DRL_ERROR_MEMORY;
    }
    self->clips.items[index] = clip;
    return DRL_OK;
}

/* `nodes` has the model's node for each of the source's. */
static drl_result add_clip(retargeter *self, const drl_model_data *source, const uint32_t *nodes,
                           const drl_clip *clip, const char *name) {
    drl_track *tracks = DRL_ARENA_NEW(&self->arena, drl_track, clip->track_count);
    if (!tracks) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const drl_track *track = &clip->tracks[i];
        const uint32_t node = track->node < source->node_count ? nodes[track->node] : DRL_NO_NODE;
        if (node != DRL_NO_NODE &&
            fits(track, &source->nodes[track->node], &self->model->nodes[node])) {
            tracks[count] = *track;
            tracks[count].node = node;
            DRL_TRY(scale_positions(self, &source->nodes[track->node], &tracks[count++]));
        }
    }
    if (count == 0 && clip->track_count > 0) {
        return drl_fail(DRL_ERROR_NOT_FOUND, "clip \"%s\" moves no node whose name the model has",
                        clip->name);
    }
    return keep_clip(self, (drl_clip){name ? name : clip->name, tracks, count, clip->duration});
}

static drl_result add_source(retargeter *self, const drl_assets *assets, drl_clip_source given) {
    if (!drl_asset_require(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, given.model))) {
        return drl_error_code();
    }
    const drl_model_data *source = drl_model_get(assets, given.model);
    const uint32_t first = given.clip ? drl_model_find_clip(assets, given.model, given.clip) : 0;
    const uint32_t count = given.clip ? 1 : source->clip_count;
    if (first == DRL_NO_CLIP) {
        return drl_error_code();
    }
    if (count == 0 || (given.name && count > 1)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a source has %u clips%s", count,
                        count ? ", so one must be chosen to take the new name" : "");
    }
    uint32_t *nodes = DRL_ARENA_NEW(&self->arena, uint32_t, source->node_count);
    if (!nodes) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < source->node_count; i++) {
        nodes[i] = find_node(self->model, source->nodes[i].name);
    }
    for (uint32_t i = first; i < first + count; i++) {
        DRL_TRY(add_clip(self, source, nodes, &source->clips[i], given.name));
    }
    return DRL_OK;
}

static drl_result collect_clips(retargeter *self, const drl_assets *assets,
                                const drl_clip_source *sources, uint32_t source_count) {
    if (source_count > 0 && !sources) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the list of sources is NULL");
    }
    if (!DRL_ARRAY_EXTEND(&self->clips, self->model->clip_count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < self->model->clip_count; i++) {
        self->clips.items[i] = self->model->clips[i];
    }
    for (uint32_t i = 0; i < source_count; i++) {
        DRL_TRY(add_source(self, assets, sources[i]));
    }
    return DRL_OK;
}

drl_model drl_model_with_clips(drl_assets *assets, drl_model model, const drl_clip_source *sources,
                               uint32_t source_count) {
    drl_model combined = {0};
    if (!drl_asset_require(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model))) {
        return combined;
    }
    retargeter self = {.model = drl_model_get(assets, model)};
    if (collect_clips(&self, assets, sources, source_count) == DRL_OK) {
        drl_model_data data = *self.model;
        data.clips = self.clips.items;
        data.clip_count = self.clips.count;
        combined = drl_model_create(assets, &data);
    } else {
        drl_fail(drl_error_code(), "cannot add clips to the model: %s", drl_error_message());
    }
    DRL_ARRAY_FREE(&self.clips);
    drl_arena_free(&self.arena);
    return combined;
}
