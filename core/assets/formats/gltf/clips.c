#include "core/assets/formats/gltf/clips.h"

#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/keys.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/node_index.h"
#include "core/assets/model/track.h"

#include <drawlane/log.h>

/* The pointers of the whole file that drive nothing here. */
typedef struct skipped_pointers {
    const char *first;
    uint32_t count;
} skipped_pointers;

typedef struct channel {
    drl_gltf_target target;
    uint32_t sampler;
} channel;

typedef struct animation {
    const drl_json_value *samplers;
    channel *channels;
    uint32_t channel_count;
} animation;

static drl_result read_pointer(const drl_gltf *gltf, const drl_json_value *extension,
                               drl_gltf_target *target, skipped_pointers *skipped) {
    const char *pointer = NULL;
    DRL_TRY(drl_gltf_text(extension, "pointer", &pointer));
    if (!pointer) {
        return drl_fail(DRL_ERROR_FORMAT, "pointer is missing");
    }
    DRL_TRY(drl_gltf_pointer(gltf, pointer, target));
    if (target->owner == DRL_GLTF_NOTHING && skipped->count++ == 0) {
        skipped->first = pointer;
    }
    return DRL_OK;
}

static drl_result read_target(const drl_gltf *gltf, const drl_json_value *object,
                              drl_gltf_target *target, skipped_pointers *skipped) {
    static const char *const paths[] = {[DRL_TRACK_POSITION] = "translation",
                                        [DRL_TRACK_ROTATION] = "rotation",
                                        [DRL_TRACK_SCALE] = "scale",
                                        [DRL_TRACK_MORPH] = "weights"};
    const char *name = "KHR_animation_pointer";
    const char *path = NULL;
    DRL_TRY(drl_gltf_text(object, "path", &path));
    if (!path) {
        return drl_fail(DRL_ERROR_FORMAT, "target.path is missing");
    }
    if (strcmp(path, "pointer") == 0 && drl_gltf_extension(object, name)) {
        return drl_gltf_under(read_pointer(gltf, drl_gltf_extension(object, name), target, skipped),
                              name);
    }
    const drl_json_value *node = drl_json_member(object, "node");
    for (uint32_t i = 0; node && !drl_json_is(node, DRL_JSON_NULL) && i < DRL_COUNT_OF(paths);
         i++) {
        if (strcmp(path, paths[i]) == 0) {
            target->owner = DRL_GLTF_NODE;
            target->track.property = (drl_track_property)i;
            return drl_gltf_node_index(gltf, node, &target->owner_index);
        }
    }
    return DRL_OK;
}

static drl_result read_channel(const drl_gltf *gltf, const drl_json_value *object,
                               const drl_json_value *samplers, channel *result,
                               skipped_pointers *skipped) {
    const drl_json_value *target = NULL;
    *result = (channel){0};
    DRL_TRY(drl_gltf_required_number(object, "sampler", &result->sampler));
    DRL_TRY(drl_gltf_member(object, "target", DRL_JSON_OBJECT, &target));
    DRL_TRY(read_target(gltf, target, &result->target, skipped));
    if (result->sampler >= drl_json_length(samplers)) {
        return drl_fail(DRL_ERROR_FORMAT, "there is no samplers[%u]: the animation has %zu",
                        result->sampler, drl_json_length(samplers));
    }
    return DRL_OK;
}

/* Finds whether another channel drives the same member of a material in another way, as an emissive
 * factor and strength do. */
static drl_result find_partner(drl_gltf *gltf, const animation *all, const drl_gltf_target *target,
                               bool *has_partner) {
    if (target->conversion < DRL_GLTF_EMISSIVE_FACTOR) {
        return DRL_OK;
    }
    DRL_TRY(drl_gltf_charge(gltf, all->channel_count, 1));
    for (uint32_t i = 0; i < all->channel_count; i++) {
        const drl_gltf_target *other = &all->channels[i].target;
        *has_partner |= other->conversion != target->conversion &&
                        drl_track_compare(&other->track, &target->track) == 0;
    }
    return DRL_OK;
}

/* Adds nothing if the model lacks the target: the weights of a mesh that has no morph targets, or
 * anything that is in no scene. */
static drl_result add_track(drl_gltf *gltf, const animation *all, const channel *source,
                            const drl_model_data *model, uint32_t node) {
    drl_track track = source->target.track;
    bool has_partner = false;
    track.node = node;
    if (drl_track_width(&track, model) == 0) {
        return DRL_OK;
    }
    DRL_TRY(find_partner(gltf, all, &source->target, &has_partner));
    DRL_TRY(drl_gltf_charge(gltf, 1, sizeof(track)));
    const drl_json_value *sampler = drl_json_element(all->samplers, source->sampler);
    DRL_TRY(
        drl_gltf_within(drl_gltf_keys(gltf, sampler, model, &source->target, has_partner, &track),
                        "samplers", source->sampler));
    drl_track *added = DRL_ARRAY_PUSH(&gltf->tracks);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = track;
    return DRL_OK;
}

static drl_result add_tracks(drl_gltf *gltf, const animation *all, const channel *source,
                             const drl_model_data *model) {
    const drl_gltf_target *target = &source->target;
    if (target->owner == DRL_GLTF_NOTHING) {
        return DRL_OK;
    }
    if (target->owner == DRL_GLTF_MATERIAL) {
        return add_track(gltf, all, source, model, DRL_NO_NODE);
    }
    if (target->owner == DRL_GLTF_NODE) {
        return add_track(gltf, all, source, model, gltf->node_indices[target->owner_index]);
    }
    const drl_json_value *nodes = drl_json_member(gltf->root, "nodes");
    DRL_TRY(drl_gltf_charge(gltf, model->node_count, 1));
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (drl_gltf_target_reaches(target, drl_json_element(nodes, i))) {
            DRL_TRY(add_track(gltf, all, source, model, gltf->node_indices[i]));
        }
    }
    return DRL_OK;
}

static drl_result read_tracks(drl_gltf *gltf, const drl_json_value *object,
                              const drl_model_data *model, skipped_pointers *skipped) {
    const drl_json_value *channels = NULL;
    animation all = {0};
    DRL_TRY(drl_gltf_member(object, "channels", DRL_JSON_ARRAY, &channels));
    DRL_TRY(drl_gltf_member(object, "samplers", DRL_JSON_ARRAY, &all.samplers));
    drl_arena_reset(&gltf->scratch);
    all.channel_count = (uint32_t)drl_json_length(channels);
    all.channels = DRL_ARENA_NEW(&gltf->scratch, channel, all.channel_count);
    if (!all.channels) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < all.channel_count; i++) {
        DRL_TRY(drl_gltf_within(read_channel(gltf, drl_json_element(channels, i), all.samplers,
                                             &all.channels[i], skipped),
                                "channels", i));
    }
    gltf->tracks.count = 0;
    for (uint32_t i = 0; i < all.channel_count; i++) {
        DRL_TRY(drl_gltf_within(add_tracks(gltf, &all, &all.channels[i], model), "channels", i));
    }
    return DRL_OK;
}

static drl_result read_clip(drl_gltf *gltf, const drl_json_value *object, uint32_t index,
                            const drl_model_data *model, drl_clip *clip,
                            skipped_pointers *skipped) {
    DRL_TRY(read_tracks(gltf, object, model, skipped));
    drl_track *tracks = DRL_ARENA_NEW(&gltf->model_arena, drl_track, gltf->tracks.count);
    if (!tracks) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < gltf->tracks.count; i++) {
        tracks[i] = gltf->tracks.items[i];
    }
    *clip = (drl_clip){.tracks = tracks, .track_count = gltf->tracks.count};
    DRL_TRY(drl_gltf_name(gltf, object, "animation", index, &clip->name));
    return drl_gltf_report_step(gltf);
}

drl_result drl_gltf_clips(drl_gltf *gltf, drl_model_data *model) {
    const uint32_t count = drl_gltf_count(gltf, "animations");
    drl_clip *clips = DRL_ARENA_NEW(&gltf->model_arena, drl_clip, count);
    skipped_pointers skipped = {0};
    if (!clips) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        const drl_json_value *object = NULL;
        DRL_TRY(drl_gltf_element(gltf, "animations", i, &object));
        DRL_TRY(drl_gltf_within(read_clip(gltf, object, i, model, &clips[i], &skipped),
                                "animations", i));
    }
    if (skipped.count > 0) {
        drl_log(DRL_LOG_WARNING,
                "%s: the animation of %.200s is not supported, and is skipped (%u such in all)",
                gltf->path ? gltf->path : "(memory)", skipped.first, skipped.count);
    }
    model->clips = clips;
    model->clip_count = count;
    return DRL_OK;
}
