#include "core/assets/model/model_asset.h"

#include "core/assets/model/model_check.h"
#include "core/assets/model/rest_pose.h"
#include "core/assets/model/track.h"
#include "core/assets/model/variants.h"
#include "core/assets/store/transfer_plan.h"
#include "core/base/message.h"
#include "core/base/text.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>

/* Calls drl_asset_hold or drl_asset_drop on each mesh and material that the data names. */
static void for_each_held(drl_assets *assets, const drl_model_data *data,
                          void (*call)(drl_assets *assets, drl_asset_id id)) {
    for (uint32_t i = 0; i < data->node_count; i++) {
        call(assets, DRL_ASSET_ID(DRL_ASSET_MESH, data->nodes[i].mesh));
    }
    for (uint32_t i = 0; i < data->variant_part_count; i++) {
        call(assets, DRL_ASSET_ID(DRL_ASSET_MESH, data->variant_parts[i].mesh));
    }
    for (uint32_t i = 0; i < data->material_count; i++) {
        call(assets, DRL_ASSET_ID(DRL_ASSET_MATERIAL, data->materials[i]));
    }
}

static void dispose(drl_assets *assets, drl_asset *asset) {
    drl_model_asset *model = (drl_model_asset *)asset;
    for_each_held(assets, &model->data, drl_asset_drop);
    for (uint32_t i = 0; i < model->spares.count; i++) {
        drl_asset_drop(assets, DRL_ASSET_ID(DRL_ASSET_MESH, model->spares.items[i].mesh));
    }
    DRL_ARRAY_FREE(&model->spares);
    drl_arena_free(&model->memory);
}

static void move_mesh(const drl_transfer_plan *plan, drl_mesh *mesh) {
    const drl_asset_id id = drl_transfer_hold(plan, DRL_ASSET_ID(DRL_ASSET_MESH, *mesh));
    *mesh = DRL_ASSET_HANDLE(drl_mesh, id);
}

static void move(const drl_transfer_plan *plan, drl_asset *asset, const drl_asset *old) {
    drl_model_asset *model = (drl_model_asset *)asset;
    for (uint32_t i = 0; i < model->data.node_count; i++) {
        move_mesh(plan, &model->nodes[i].mesh);
    }
    for (uint32_t i = 0; i < model->spares.count; i++) {
        move_mesh(plan, &model->spares.items[i].mesh);
    }
    for (uint32_t i = 0; i < model->data.variant_part_count; i++) {
        move_mesh(plan, &model->variant_parts[i].mesh);
    }
    drl_variant_parts_sort(model->variant_parts, model->data.variant_part_count);
    for (uint32_t i = 0; i < model->data.material_count; i++) {
        const drl_asset_id id =
            drl_transfer_hold(plan, DRL_ASSET_ID(DRL_ASSET_MATERIAL, model->materials[i]));
        model->materials[i] = DRL_ASSET_HANDLE(drl_material, id);
    }
    if (old) {
        model->data.revision = ((const drl_model_asset *)old)->data.revision + 1;
    }
}

typedef struct copier {
    drl_arena *memory;
    bool has_failed;
} copier;

/* Copies `items`, or gives zeros if `items` is NULL. Returns NULL if `size` is 0 or any copy has
 * run out of memory. */
static void *copy_bytes(copier *job, const void *items, size_t size) {
    if (size == 0 || job->has_failed) {
        return NULL;
    }
    void *copy = drl_arena_allocate(job->memory, size, alignof(max_align_t));
    if (!copy) {
        job->has_failed = true;
        return NULL;
    }
    return items ? memcpy(copy, items, size) : memset(copy, 0, size);
}

#define COPY(job, items, count) copy_bytes((job), (items), (size_t)(count) * sizeof(*(items)))

static const char *copy_name(copier *job, const char *name) {
    return name && *name ? COPY(job, name, strlen(name) + 1) : "";
}

static drl_model_node *copy_nodes(copier *job, const drl_model_data *data) {
    drl_model_node *nodes = COPY(job, data->nodes, data->node_count);
    for (uint32_t i = 0; nodes && i < data->node_count; i++) {
        drl_model_node *node = &nodes[i];
        node->instance_count = node->joint_count > 0 ? 0 : node->instance_count;
        node->name = copy_name(job, node->name);
        node->joints = COPY(job, node->joints, node->joint_count);
        node->inverse_binds =
            COPY(job, node->inverse_binds, node->inverse_binds ? node->joint_count : 0);
        node->morph_weights = COPY(job, node->morph_weights, node->morph_count);
        node->instances = COPY(job, node->instances, node->instance_count);
        node->camera = COPY(job, node->camera, node->camera != NULL);
        node->light = COPY(job, node->light, node->light != NULL);
    }
    return nodes;
}

/* A node's tracks up to DRL_TRACK_MORPH keep the order in which they were given, so that a saved
 * model comes back as it was. While they are sorted, their `member` holds that order. */
static int compare_tracks(const void *first, const void *second) {
    const drl_track *left = first;
    const drl_track *right = second;
    if (left->node == right->node && left->property <= DRL_TRACK_MORPH &&
        right->property <= DRL_TRACK_MORPH) {
        return (left->member > right->member) - (left->member < right->member);
    }
    return drl_track_compare(left, right);
}

static void sort_tracks(drl_track *tracks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tracks[i].member = tracks[i].property <= DRL_TRACK_MORPH ? i : tracks[i].member;
    }
    qsort(tracks, count, sizeof(*tracks), compare_tracks);
    for (uint32_t i = 0; i < count; i++) {
        tracks[i].member = tracks[i].property <= DRL_TRACK_MORPH ? 0 : tracks[i].member;
    }
}

/* A track is found by these members, so those that its property ignores get fixed values. */
static void clear_unused_members(drl_track *track) {
    if (track->property == DRL_TRACK_MATERIAL) {
        track->node = DRL_NO_NODE;
        return;
    }
    track->index = track->property == DRL_TRACK_MORPH_WEIGHT ? track->index : 0;
    track->member = 0;
}

static void copy_clip(copier *job, const drl_model_data *data, drl_clip *clip) {
    drl_track *tracks = COPY(job, clip->tracks, clip->track_count);
    float last_time = 0;
    for (uint32_t i = 0; tracks && i < clip->track_count; i++) {
        drl_track *track = &tracks[i];
        last_time = fmaxf(last_time, track->times[track->key_count - 1]);
        track->times = COPY(job, track->times, track->key_count);
        track->values = COPY(job, track->values, drl_track_float_count(track, data));
        clear_unused_members(track);
    }
    if (tracks) {
        sort_tracks(tracks, clip->track_count);
    }
    clip->name = copy_name(job, clip->name);
    clip->tracks = tracks;
    clip->duration = clip->duration > 0 ? clip->duration : last_time;
}

static void copy_materials(copier *job, drl_model_asset *model) {
    drl_model_data *data = &model->data;
    const char **variants = COPY(job, data->variants, data->variant_count);
    for (uint32_t i = 0; variants && i < data->variant_count; i++) {
        variants[i] = copy_name(job, variants[i]);
    }
    model->materials = COPY(job, data->materials, data->material_count);
    model->variant_parts = COPY(job, data->variant_parts, data->variant_part_count);
    drl_variant_parts_sort(model->variant_parts, data->variant_part_count);
    data->materials = model->materials;
    data->variants = variants;
    data->variant_parts = model->variant_parts;
}

static bool copy_data(drl_model_asset *model, const drl_model_data *data) {
    copier job = {.memory = &model->memory};
    drl_clip *clips = COPY(&job, data->clips, data->clip_count);
    drl_model_scene *scenes = COPY(&job, data->scenes, data->scene_count);
    for (uint32_t i = 0; clips && i < data->clip_count; i++) {
        copy_clip(&job, data, &clips[i]);
    }
    for (uint32_t i = 0; scenes && i < data->scene_count; i++) {
        scenes[i].name = copy_name(&job, scenes[i].name);
        scenes[i].roots = COPY(&job, scenes[i].roots, scenes[i].root_count);
    }
    model->nodes = copy_nodes(&job, data);
    model->anchors = copy_bytes(&job, NULL, data->node_count * sizeof(*model->anchors));
    model->data = *data;
    model->data.nodes = model->nodes;
    model->data.clips = clips;
    model->data.scenes = scenes;
    model->data.revision = 1;
    copy_materials(&job, model);
    return !job.has_failed;
}

drl_model_node drl_model_node_at(const char *name, uint32_t parent, vec3s position) {
    return (drl_model_node){.name = name,
                            .parent = parent,
                            .position = position,
                            .rotation = {{0, 0, 0, 1}},
                            .scale = drl_vec3(1, 1, 1)};
}

drl_model drl_model_create(drl_assets *assets, const drl_model_data *data) {
    if (drl_model_check(assets, data) != DRL_OK) {
        drl_fail(drl_error_code(), "cannot make the model: %s", drl_error_message());
        return (drl_model){0};
    }
    drl_model_asset *model = drl_allocate(1, sizeof(*model));
    if (!model) {
        return (drl_model){0};
    }
    if (!copy_data(model, data) || drl_model_apply_rest_pose(assets, model) != DRL_OK) {
        drl_arena_free(&model->memory);
        drl_free(model);
        return (drl_model){0};
    }
    for_each_held(assets, data, drl_asset_hold);
    model->asset.dispose = dispose;
    model->asset.move = move;
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_MODEL, &model->asset);
    return DRL_ASSET_HANDLE(drl_model, id);
}

drl_result drl_model_release(drl_assets *assets, drl_model model) {
    return drl_asset_release(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model));
}

const drl_model_data *drl_model_get(const drl_assets *assets, drl_model model) {
    const drl_model_asset *found = drl_model_find(assets, model);
    return found ? &found->data : NULL;
}

uint32_t drl_model_find_clip(const drl_assets *assets, drl_model model, const char *name) {
    if (!drl_asset_require(assets, DRL_ASSET_ID(DRL_ASSET_MODEL, model))) {
        return DRL_NO_CLIP;
    }
    const drl_model_data *data = drl_model_get(assets, model);
    for (uint32_t i = 0; name && i < data->clip_count; i++) {
        if (strcmp(data->clips[i].name, name) == 0) {
            return i;
        }
    }
    char names[DRL_MESSAGE_SIZE] = "";
    for (uint32_t i = 0; i < data->clip_count; i++) {
        drl_text_append(names, sizeof(names), "%s\"%s\"", i > 0 ? ", " : "", data->clips[i].name);
    }
    drl_fail(DRL_ERROR_NOT_FOUND, "the model has no clip named \"%s\": it has %s", name ? name : "",
             data->clip_count > 0 ? names : "none");
    return DRL_NO_CLIP;
}
