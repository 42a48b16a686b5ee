/* Saves and restores models. Each record struct starts with the public struct, and adds the list
 * lengths that the file needs. */
#include "core/scene/files/asset_codec.h"

#include "core/assets/material/members.h"
#include "core/assets/model/track.h"
#include "core/base/try.h"
#include "core/scene/fields.h"

typedef struct node_record {
    drl_model_node node;
    uint32_t bind_count;
    uint32_t camera_count;
    uint32_t light_count;
} node_record;

typedef struct track_record {
    drl_track track;
    uint32_t value_count;
    const char *member; /* by name, since offsets may differ between releases */
} track_record;

typedef struct clip_record {
    drl_clip clip;
    track_record *tracks;
    uint32_t track_count;
} clip_record;

typedef struct model_record {
    drl_model_data data;
    node_record *nodes;
    uint32_t node_count;
    clip_record *clips;
    uint32_t clip_count;
} model_record;

/* A list field of the struct T, whose length is a member of the record struct F. */
#define LIST_IN(F, key, T, member, length, ...)                                                    \
    {                                                                                              \
        .name = (key), .shape = DRL_SHAPE_LIST, .offset = offsetof(T, member),                     \
        .size = sizeof(*((T *)0)->member), .count_offset = offsetof(F, length), __VA_ARGS__        \
    }

static const drl_enumerator light_types[] = {{"directional", DRL_MODEL_LIGHT_DIRECTIONAL},
                                             {"point", DRL_MODEL_LIGHT_POINT},
                                             {"spot", DRL_MODEL_LIGHT_SPOT},
                                             {0}};

static const drl_enumerator properties[] = {
    {"position", DRL_TRACK_POSITION},
    {"rotation", DRL_TRACK_ROTATION},
    {"scale", DRL_TRACK_SCALE},
    {"morph", DRL_TRACK_MORPH},
    {"morph_weight", DRL_TRACK_MORPH_WEIGHT},
    {"visible", DRL_TRACK_VISIBLE},
    {"light_color", DRL_TRACK_LIGHT_COLOR},
    {"light_intensity", DRL_TRACK_LIGHT_INTENSITY},
    {"light_range", DRL_TRACK_LIGHT_RANGE},
    {"light_inner_angle", DRL_TRACK_LIGHT_INNER_ANGLE},
    {"light_outer_angle", DRL_TRACK_LIGHT_OUTER_ANGLE},
    {"camera_field_of_view", DRL_TRACK_CAMERA_FIELD_OF_VIEW},
    {"camera_height", DRL_TRACK_CAMERA_HEIGHT},
    {"camera_near_plane", DRL_TRACK_CAMERA_NEAR_PLANE},
    {"camera_far_plane", DRL_TRACK_CAMERA_FAR_PLANE},
    {"material", DRL_TRACK_MATERIAL},
    {0}};

static const drl_enumerator curves[] = {
    {"linear", DRL_CURVE_LINEAR}, {"step", DRL_CURVE_STEP}, {"cubic", DRL_CURVE_CUBIC}, {0}};

static const drl_field camera_fields[] = {
    DRL_FIELD(drl_model_camera, is_orthographic), DRL_FIELD(drl_model_camera, field_of_view),
    DRL_FIELD(drl_model_camera, height),          DRL_FIELD(drl_model_camera, near_plane),
    DRL_FIELD(drl_model_camera, far_plane),       {0},
};

static const drl_field light_fields[] = {
    DRL_FIELD_AS(drl_model_light, type, DRL_AS_ENUM(light_types)),
    DRL_FIELD_AS(drl_model_light, color, DRL_AS_COLOR),
    DRL_FIELD(drl_model_light, intensity),
    DRL_FIELD(drl_model_light, range),
    DRL_FIELD(drl_model_light, inner_angle),
    DRL_FIELD(drl_model_light, outer_angle),
    {0},
};

static const drl_field instance_fields[] = {
    DRL_FIELD_AS(drl_model_instance, position, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_model_instance, rotation, DRL_AS_QUATERNION),
    DRL_FIELD_AS(drl_model_instance, scale, DRL_AS_VECTOR),
    {0},
};

static const drl_field node_fields[] = {
    DRL_FIELD(drl_model_node, name),
    DRL_FIELD_AS(drl_model_node, parent, DRL_AS_INT), /* so that DRL_NO_NODE is -1 */
    DRL_FIELD_AS(drl_model_node, position, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_model_node, rotation, DRL_AS_QUATERNION),
    DRL_FIELD_AS(drl_model_node, scale, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_model_node, mesh, DRL_AS_HANDLE("mesh")),
    DRL_FIELD_LIST(drl_model_node, joints, joint_count, DRL_AS_UINT),
    LIST_IN(node_record, "inverse_binds", drl_model_node, inverse_binds, bind_count,
            DRL_AS_STRUCT(drl_affine_fields)),
    DRL_FIELD_LIST(drl_model_node, morph_weights, morph_count, DRL_AS_FLOAT),
    DRL_FIELD_LIST(drl_model_node, instances, instance_count, DRL_AS_STRUCT(instance_fields)),
    LIST_IN(node_record, "cameras", drl_model_node, camera, camera_count,
            DRL_AS_STRUCT(camera_fields)),
    LIST_IN(node_record, "lights", drl_model_node, light, light_count, DRL_AS_STRUCT(light_fields)),
    DRL_FIELD(drl_model_node, is_hidden),
    {0},
};

static const drl_field track_fields[] = {
    DRL_FIELD(drl_track, node),
    DRL_FIELD_AS(drl_track, property, DRL_AS_ENUM(properties)),
    DRL_FIELD_AS(drl_track, curve, DRL_AS_ENUM(curves)),
    DRL_FIELD_LIST(drl_track, times, key_count, DRL_AS_FLOAT),
    LIST_IN(track_record, "values", drl_track, values, value_count, DRL_AS_FLOAT),
    DRL_FIELD(drl_track, index),
    DRL_FIELD(track_record, member),
    {0},
};

static const drl_field clip_fields[] = {
    DRL_FIELD(drl_clip, name),
    DRL_FIELD(drl_clip, duration),
    DRL_FIELD_LIST(clip_record, tracks, track_count, DRL_AS_STRUCT(track_fields)),
    {0},
};

static const drl_field scene_fields[] = {
    DRL_FIELD(drl_model_scene, name),
    DRL_FIELD_LIST(drl_model_scene, roots, root_count, DRL_AS_UINT),
    {0},
};

static const drl_field variant_part_fields[] = {
    DRL_FIELD(drl_variant_part, variant),
    DRL_FIELD_AS(drl_variant_part, mesh, DRL_AS_HANDLE("mesh")),
    DRL_FIELD(drl_variant_part, part),
    DRL_FIELD(drl_variant_part, material),
    {0},
};

static const drl_field fields[] = {
    DRL_FIELD_LIST(model_record, nodes, node_count, DRL_AS_STRUCT(node_fields)),
    DRL_FIELD_LIST(model_record, clips, clip_count, DRL_AS_STRUCT(clip_fields)),
    DRL_FIELD_LIST(drl_model_data, scenes, scene_count, DRL_AS_STRUCT(scene_fields)),
    DRL_FIELD(drl_model_data, default_scene),
    DRL_FIELD_LIST(drl_model_data, materials, material_count, DRL_AS_HANDLE("material")),
    DRL_FIELD_LIST(drl_model_data, variants, variant_count, DRL_AS_STRING),
    DRL_FIELD_LIST(drl_model_data, variant_parts, variant_part_count,
                   DRL_AS_STRUCT(variant_part_fields)),
    {0},
};

static const drl_element_default defaults[] = {
    {node_fields,
     &(const node_record){.node = {.parent = DRL_NO_NODE, .rotation.w = 1, .scale = {{1, 1, 1}}}}},
    {instance_fields, &(const drl_model_instance){.rotation.w = 1, .scale = {{1, 1, 1}}}},
    {0},
};

static drl_result store_clip(drl_arena *arena, const drl_model_data *data, const drl_clip *clip,
                             clip_record *saved) {
    track_record *tracks = DRL_ARENA_NEW(arena, track_record, clip->track_count);
    *saved = (clip_record){*clip, tracks, clip->track_count};
    for (uint32_t i = 0; tracks && i < clip->track_count; i++) {
        const drl_track *track = &clip->tracks[i];
        const size_t count = drl_track_float_count(track, data);
        if (count > UINT32_MAX) {
            return drl_fail(DRL_ERROR_LIMIT, "a track of clip \"%s\" is too large", clip->name);
        }
        tracks[i] = (track_record){*track, (uint32_t)count, NULL};
        if (track->property == DRL_TRACK_MATERIAL) {
            char name[DRL_MEMBER_NAME_SIZE];
            drl_material_member_name(track->member, name);
            tracks[i].member = drl_arena_copy_text(arena, name);
            if (!tracks[i].member) {
                return DRL_ERROR_MEMORY;
            }
        }
    }
    return tracks ? DRL_OK : DRL_ERROR_MEMORY;
}

drl_result drl_model_store(drl_asset_writer *writer, drl_asset_id id, drl_data_node *record) {
    drl_arena *arena = writer->codec.arena;
    const drl_model_data *data = drl_model_get(writer->assets, DRL_ASSET_HANDLE(drl_model, id));
    const model_record saved = {
        *data, DRL_ARENA_NEW(arena, node_record, data->node_count), data->node_count,
        DRL_ARENA_NEW(arena, clip_record, data->clip_count), data->clip_count};
    if (!saved.nodes || !saved.clips) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < data->node_count; i++) {
        saved.nodes[i] = (node_record){data->nodes[i], data->nodes[i].joint_count, 1, 1};
    }
    for (uint32_t i = 0; i < data->clip_count; i++) {
        DRL_TRY(store_clip(arena, data, &data->clips[i], &saved.clips[i]));
    }
    return drl_encode(&writer->codec, fields, &saved, record);
}

static drl_result restore_nodes(drl_arena *arena, const drl_data_node *record,
                                model_record *saved) {
    drl_model_node *nodes = DRL_ARENA_NEW(arena, drl_model_node, saved->node_count);
    for (uint32_t i = 0; nodes && i < saved->node_count; i++) {
        const node_record *given = &saved->nodes[i];
        if (given->bind_count != 0 && given->bind_count != given->node.joint_count) {
            return drl_data_fail(record, NULL, "node %u has %u joints, and %u inverse binds", i,
                                 given->node.joint_count, given->bind_count);
        }
        if (given->camera_count > 1 || given->light_count > 1) {
            return drl_data_fail(record, NULL, "node %u has more than one camera or light", i);
        }
        nodes[i] = given->node;
    }
    saved->data.nodes = nodes;
    saved->data.node_count = saved->node_count;
    return nodes ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result restore_clip(drl_arena *arena, const drl_data_node *record,
                               const model_record *saved, uint32_t index, drl_clip *clip) {
    const clip_record *given = &saved->clips[index];
    drl_track *tracks = DRL_ARENA_NEW(arena, drl_track, given->track_count);
    for (uint32_t i = 0; tracks && i < given->track_count; i++) {
        tracks[i] = given->tracks[i].track;
        const char *member = given->tracks[i].member;
        tracks[i].member = member ? drl_material_member_named(member) : DRL_NO_MEMBER;
        if (member && tracks[i].member == DRL_NO_MEMBER) {
            return drl_data_fail(record, NULL, "clip %u, track %u: a material has no \"%.60s\"",
                                 index, i, member);
        }
        /* Skip a track whose target the model lacks, which drl_model_create will refuse. */
        const size_t needed = drl_track_float_count(&tracks[i], &saved->data);
        if (needed > 0 && given->tracks[i].value_count != needed) {
            return drl_data_fail(record, NULL, "clip %u, track %u: %u values do not suit %u keys",
                                 index, i, given->tracks[i].value_count, tracks[i].key_count);
        }
    }
    *clip = (drl_clip){given->clip.name, tracks, given->track_count, given->clip.duration};
    return tracks ? DRL_OK : DRL_ERROR_MEMORY;
}

drl_result drl_model_restore(drl_asset_reader *reader, drl_data_node *record, drl_asset_id *id) {
    drl_codec codec = reader->codec;
    codec.defaults = defaults;
    model_record saved = {0};
    DRL_TRY(drl_decode(&codec, fields, record, NULL, &saved));
    DRL_TRY(restore_nodes(codec.arena, record, &saved));
    drl_clip *clips = DRL_ARENA_NEW(codec.arena, drl_clip, saved.clip_count);
    if (!clips) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < saved.clip_count; i++) {
        DRL_TRY(restore_clip(codec.arena, record, &saved, i, &clips[i]));
    }
    saved.data.clips = clips;
    saved.data.clip_count = saved.clip_count;
    const drl_model model = drl_model_create(reader->assets, &saved.data);
    *id = DRL_ASSET_ID(DRL_ASSET_MODEL, model);
    return drl_asset_made(record, *id);
}
