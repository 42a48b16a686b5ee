#include "core/assets/model/model_check.h"

#include "core/assets/mesh/mesh_part.h"
#include "core/assets/model/track.h"
#include "core/assets/store/store.h"
#include "core/base/try.h"

#include <math.h>

static bool is_finite_place(drl_model_instance place) {
    return drl_all_finite(place.position.raw, 3) && drl_all_finite(place.rotation.raw, 4) &&
           drl_all_finite(place.scale.raw, 3);
}

static drl_result within(drl_result result, const char *thing, uint32_t index) {
    return result == DRL_OK ? DRL_OK
                            : drl_fail(result, "%s %u: %s", thing, index, drl_error_message());
}

static drl_result check_list(const void *items, uint32_t count, const char *name) {
    return count > 0 && !items
               ? drl_fail(DRL_ERROR_ARGUMENT, "it counts %u %s, and was given none", count, name)
               : DRL_OK;
}

static drl_result check_index(const drl_model_data *data, uint32_t node) {
    return node < data->node_count ? DRL_OK
                                   : drl_fail(DRL_ERROR_ARGUMENT, "it names node %u, of only %u",
                                              node, data->node_count);
}

static drl_result check_skin(const drl_model_data *data, const drl_model_node *node) {
    DRL_TRY(check_list(node->joints, node->joint_count, "joints"));
    if (node->joint_count > DRL_MAX_JOINTS) {
        return drl_fail(DRL_ERROR_LIMIT, "it has %u joints, past the limit of %d",
                        node->joint_count, DRL_MAX_JOINTS);
    }
    for (uint32_t i = 0; i < node->joint_count; i++) {
        DRL_TRY(within(check_index(data, node->joints[i]), "joint", i));
        if (node->inverse_binds && !drl_affine_is_finite(&node->inverse_binds[i])) {
            return drl_fail(DRL_ERROR_ARGUMENT, "inverse bind %u is not finite", i);
        }
    }
    return DRL_OK;
}

static drl_result check_node(const drl_assets *assets, const drl_model_data *data, uint32_t index) {
    const drl_model_node *node = &data->nodes[index];
    if (node->parent != DRL_NO_NODE && node->parent >= index) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its parent must be an earlier node, or DRL_NO_NODE");
    }
    if (!drl_asset_can_hold(assets, DRL_ASSET_ID(DRL_ASSET_MESH, node->mesh))) {
        return DRL_ERROR_STALE;
    }
    if (!is_finite_place((drl_model_instance){node->position, node->rotation, node->scale}) ||
        (node->morph_weights && !drl_all_finite(node->morph_weights, node->morph_count))) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its transform and morph weights must be finite");
    }
    if (node->light && (unsigned)node->light->type > DRL_MODEL_LIGHT_SPOT) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its light's type is not a drl_model_light_type");
    }
    DRL_TRY(check_list(node->instances, node->instance_count, "instances"));
    for (uint32_t i = 0; i < node->instance_count; i++) {
        if (!is_finite_place(node->instances[i])) {
            return drl_fail(DRL_ERROR_ARGUMENT, "instance %u is not finite", i);
        }
    }
    return check_skin(data, node);
}

static drl_result fail_without_target(const drl_track *track) {
    if (track->property == DRL_TRACK_MATERIAL) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "the model has no material %u, or no member at offset %u can be animated",
                        track->index, track->member);
    }
    if (track->property == DRL_TRACK_MORPH_WEIGHT) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its node has no morph target %u", track->index);
    }
    return drl_fail(DRL_ERROR_ARGUMENT, "it drives %s, and its node has none",
                    track->property == DRL_TRACK_MORPH                 ? "morph weights"
                    : track->property < DRL_TRACK_CAMERA_FIELD_OF_VIEW ? "a light"
                                                                       : "a camera");
}

drl_result drl_track_check(const drl_track *track, const drl_model_data *data) {
    if (track->property != DRL_TRACK_MATERIAL) {
        DRL_TRY(check_index(data, track->node));
    }
    if ((unsigned)track->property >= DRL_TRACK_PROPERTY_COUNT ||
        (unsigned)track->curve > DRL_CURVE_CUBIC) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has an unknown property or curve");
    }
    if (track->key_count == 0 || !track->times || !track->values) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has no keys");
    }
    if (drl_track_width(track, data) == 0) {
        return fail_without_target(track);
    }
    for (uint32_t i = 0; i < track->key_count; i++) {
        if (!isfinite(track->times[i]) || (i > 0 && track->times[i] < track->times[i - 1])) {
            return drl_fail(DRL_ERROR_ARGUMENT, "the time of key %u, %g, is out of order", i,
                            (double)track->times[i]);
        }
    }
    return drl_all_finite(track->values, drl_track_float_count(track, data))
               ? DRL_OK
               : drl_fail(DRL_ERROR_ARGUMENT, "its values must be finite");
}

static drl_result check_clip(const drl_model_data *data, const drl_clip *clip) {
    if (!isfinite(clip->duration) || clip->duration < 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its duration cannot be %g", (double)clip->duration);
    }
    DRL_TRY(check_list(clip->tracks, clip->track_count, "tracks"));
    for (uint32_t i = 0; i < clip->track_count; i++) {
        DRL_TRY(within(drl_track_check(&clip->tracks[i], data), "track", i));
    }
    return DRL_OK;
}

static drl_result check_scene(const drl_model_data *data, const drl_model_scene *scene) {
    DRL_TRY(check_list(scene->roots, scene->root_count, "roots"));
    for (uint32_t i = 0; i < scene->root_count; i++) {
        DRL_TRY(check_index(data, scene->roots[i]));
    }
    return DRL_OK;
}

static drl_result check_variant_part(const drl_assets *assets, const drl_model_data *data,
                                     const drl_variant_part *entry) {
    if (!drl_asset_require(assets, DRL_ASSET_ID(DRL_ASSET_MESH, entry->mesh))) {
        return DRL_ERROR_STALE;
    }
    if (entry->variant >= data->variant_count || entry->material >= data->material_count ||
        !data->materials[entry->material].generation) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the model has no variant %u, or no material %u",
                        entry->variant, entry->material);
    }
    return DRL_OK;
}

static drl_result check_materials(const drl_assets *assets, const drl_model_data *data) {
    DRL_TRY(check_list(data->materials, data->material_count, "materials"));
    DRL_TRY(check_list(data->variants, data->variant_count, "variants"));
    DRL_TRY(check_list(data->variant_parts, data->variant_part_count, "variant parts"));
    for (uint32_t i = 0; i < data->material_count; i++) {
        if (!drl_asset_can_hold(assets, DRL_ASSET_ID(DRL_ASSET_MATERIAL, data->materials[i]))) {
            return DRL_ERROR_STALE;
        }
    }
    for (uint32_t i = 0; i < data->variant_part_count; i++) {
        DRL_TRY(
            within(check_variant_part(assets, data, &data->variant_parts[i]), "variant part", i));
    }
    return DRL_OK;
}

drl_result drl_model_check(const drl_assets *assets, const drl_model_data *data) {
    if (!data) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it needs a description");
    }
    DRL_TRY(check_list(data->nodes, data->node_count, "nodes"));
    DRL_TRY(check_list(data->clips, data->clip_count, "clips"));
    DRL_TRY(check_list(data->scenes, data->scene_count, "scenes"));
    DRL_TRY(check_materials(assets, data));
    for (uint32_t i = 0; i < data->node_count; i++) {
        DRL_TRY(within(check_node(assets, data, i), "node", i));
    }
    for (uint32_t i = 0; i < data->clip_count; i++) {
        DRL_TRY(within(check_clip(data, &data->clips[i]), "clip", i));
    }
    for (uint32_t i = 0; i < data->scene_count; i++) {
        DRL_TRY(within(check_scene(data, &data->scenes[i]), "scene", i));
    }
    if (data->default_scene > 0 && data->default_scene >= data->scene_count) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its default scene is %u, of only %u",
                        data->default_scene, data->scene_count);
    }
    return DRL_OK;
}
