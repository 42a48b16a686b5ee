#include "core/scene/files/asset_codec.h"

#include "core/base/try.h"

/* A mesh part with a separate length for each stream, as in the file. */
typedef struct part_record {
    drl_mesh_part part; /* first, so that its field offsets apply to this struct */
    uint32_t lengths[DRL_STREAM_COUNT];
    uint32_t morph_position_count;
    uint32_t morph_normal_count;
    uint32_t morph_tangent_count;
} part_record;

typedef struct mesh_record {
    part_record *parts;
    uint32_t part_count;
} mesh_record;

#define VECTORS(member, width, length)                                                             \
    {                                                                                              \
        .name = #member, .kind = DRL_FIELD_VECTOR, .shape = DRL_SHAPE_LIST,                        \
        .offset = offsetof(drl_mesh_part, member), .size = (width) * sizeof(float),                \
        .count_offset = offsetof(part_record, length)                                              \
    }

static const drl_enumerator topologies[] = {
    {"triangles", DRL_TRIANGLES}, {"lines", DRL_LINES}, {"points", DRL_POINTS}, {0}};

static const drl_field part_fields[] = {
    DRL_FIELD_AS(drl_mesh_part, topology, DRL_AS_ENUM(topologies)),
    DRL_FIELD_AS(drl_mesh_part, material, DRL_AS_HANDLE("material")),
    DRL_FIELD(drl_mesh_part, min_size),
    DRL_FIELD(drl_mesh_part, max_size),
    DRL_FIELD(drl_mesh_part, morph_count),
    VECTORS(positions, 3, lengths[DRL_STREAM_POSITION]),
    VECTORS(normals, 3, lengths[DRL_STREAM_NORMAL]),
    VECTORS(uvs, 2, lengths[DRL_STREAM_UV]),
    VECTORS(second_uvs, 2, lengths[DRL_STREAM_SECOND_UV]),
    VECTORS(colors, 4, lengths[DRL_STREAM_COLOR]),
    VECTORS(tangents, 4, lengths[DRL_STREAM_TANGENT]),
    VECTORS(joints, 4, lengths[DRL_STREAM_JOINTS]),
    VECTORS(weights, 4, lengths[DRL_STREAM_WEIGHTS]),
    VECTORS(morph_positions, 3, morph_position_count),
    VECTORS(morph_normals, 3, morph_normal_count),
    VECTORS(morph_tangents, 3, morph_tangent_count),
    DRL_FIELD_LIST(drl_mesh_part, indices, index_count, DRL_AS_UINT),
    {0},
};

_Static_assert(DRL_STREAM_COUNT == 8, "each stream needs a line above");

static const drl_field fields[] = {
    DRL_FIELD_LIST(mesh_record, parts, part_count, DRL_AS_STRUCT(part_fields)), {0}};

drl_result drl_mesh_store(drl_asset_writer *writer, drl_asset_id id, drl_data_node *record) {
    const drl_mesh_data *data = drl_mesh_get(writer->assets, DRL_ASSET_HANDLE(drl_mesh, id));
    part_record *saved_parts = DRL_ARENA_NEW(writer->codec.arena, part_record, data->part_count);
    if (!saved_parts) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < data->part_count; i++) {
        const drl_mesh_part *part = &data->parts[i];
        const uint64_t morphed = (uint64_t)part->morph_count * part->vertex_count;
        if (morphed > UINT32_MAX) {
            return drl_fail(DRL_ERROR_LIMIT, "the morph targets of part %u are too large", i);
        }
        saved_parts[i] =
            (part_record){*part, {0}, (uint32_t)morphed, (uint32_t)morphed, (uint32_t)morphed};
        saved_parts[i].part.morph_count = morphed > 0 ? part->morph_count : 0;
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
            saved_parts[i].lengths[stream] = part->vertex_count;
        }
    }
    return drl_encode(&writer->codec, fields, &(mesh_record){saved_parts, data->part_count},
                      record);
}

static drl_result check_lengths(const part_record *saved, const drl_data_node *record,
                                uint32_t index) {
    const uint32_t vertex_count = saved->lengths[DRL_STREAM_POSITION];
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        if (saved->lengths[stream] != 0 && saved->lengths[stream] != vertex_count) {
            return drl_data_fail(record, NULL, "part %u has %u positions, and a %s stream of %u",
                                 index, vertex_count, drl_stream_format_of(stream)->name,
                                 saved->lengths[stream]);
        }
    }
    const uint64_t morphed = (uint64_t)saved->part.morph_count * vertex_count;
    if (saved->morph_position_count != morphed ||
        (saved->morph_normal_count != 0 && saved->morph_normal_count != morphed) ||
        (saved->morph_tangent_count != 0 && saved->morph_tangent_count != morphed)) {
        return drl_data_fail(record, NULL,
                             "part %u needs an offset for each of %u vertices in %u morph targets",
                             index, vertex_count, saved->part.morph_count);
    }
    return DRL_OK;
}

drl_result drl_mesh_restore(drl_asset_reader *reader, drl_data_node *record, drl_asset_id *id) {
    mesh_record saved = {0};
    DRL_TRY(drl_decode(&reader->codec, fields, record, NULL, &saved));
    drl_mesh_part *parts = DRL_ARENA_NEW(reader->codec.arena, drl_mesh_part, saved.part_count);
    if (!parts) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < saved.part_count; i++) {
        DRL_TRY(check_lengths(&saved.parts[i], record, i));
        parts[i] = saved.parts[i].part;
        parts[i].vertex_count = saved.parts[i].lengths[DRL_STREAM_POSITION];
    }
    const drl_mesh mesh = drl_mesh_create(reader->assets, parts, saved.part_count);
    *id = DRL_ASSET_ID(DRL_ASSET_MESH, mesh);
    return drl_asset_made(record, *id);
}
