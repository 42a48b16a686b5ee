#include <drawlane/mesh.h>

#include "core/assets/mesh/mesh_part.h"
#include "core/assets/store/history.h"
#include "core/assets/store/store.h"
#include "core/assets/store/transfer_plan.h"
#include "core/math/box.h"

#include <stdalign.h>
#include <string.h>

typedef struct block {
    unsigned char *bytes;
    size_t capacity;
} block;

typedef struct mesh_asset {
    drl_asset asset;
    drl_mesh_data data;
    drl_box *part_bounds;
    DRL_ARRAY(drl_box) joint_bounds;
    block current; /* the parts, their bounds, and then the streams and indices of each */
    block spare;   /* used only when the new values point into `current` */
    drl_history history;
} mesh_asset;

static drl_asset_id id_of(drl_mesh mesh) {
    return DRL_ASSET_ID(DRL_ASSET_MESH, mesh);
}

static drl_asset_id material_of(const drl_mesh_part *part) {
    return DRL_ASSET_ID(DRL_ASSET_MATERIAL, part->material);
}

/* The history identifies a part's vertices and indices by these array numbers. */
static uint32_t vertex_array(uint32_t part) {
    return part * 2;
}

static uint32_t index_array(uint32_t part) {
    return part * 2 + 1;
}

/* Ensures the capacity, discarding the contents. Grows by at least half. */
static bool make_room(block *room, size_t size) {
    if (room->bytes && size <= room->capacity) {
        return true;
    }
    const size_t grown = room->capacity + room->capacity / 2;
    const size_t capacity = size > grown ? size : grown;
    unsigned char *bytes = drl_resize(NULL, 0, capacity, alignof(max_align_t));
    if (!bytes) {
        return false;
    }
    drl_free(room->bytes);
    *room = (block){bytes, capacity};
    return true;
}

static void drop_materials(drl_assets *assets, const mesh_asset *mesh) {
    for (uint32_t i = 0; i < mesh->data.part_count; i++) {
        drl_asset_drop(assets, material_of(&mesh->data.parts[i]));
    }
}

static void dispose(drl_assets *assets, drl_asset *asset) {
    mesh_asset *mesh = (mesh_asset *)asset;
    drop_materials(assets, mesh);
    drl_free(mesh->current.bytes);
    drl_free(mesh->spare.bytes);
    DRL_ARRAY_FREE(&mesh->joint_bounds);
}

static void move(const drl_transfer_plan *plan, drl_asset *asset, const drl_asset *old) {
    mesh_asset *mesh = (mesh_asset *)asset;
    drl_mesh_part *parts = (drl_mesh_part *)mesh->current.bytes;
    for (uint32_t i = 0; i < mesh->data.part_count; i++) {
        const drl_asset_id material = drl_transfer_hold(plan, material_of(&parts[i]));
        parts[i].material = DRL_ASSET_HANDLE(drl_material, material);
    }
    if (old) {
        mesh->data.revision = ((const mesh_asset *)old)->data.revision;
        drl_history_restart(&mesh->history, &mesh->data.revision);
    }
}

static drl_result check_part(const drl_assets *assets, const drl_mesh_part *part) {
    if (!drl_asset_can_hold(assets, material_of(part))) {
        return DRL_ERROR_STALE;
    }
    return drl_part_check(part);
}

static drl_result check_parts(const drl_assets *assets, const drl_mesh_part *parts,
                              uint32_t part_count) {
    if (part_count && !parts) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a mesh of %u parts was given none", part_count);
    }
    for (uint32_t i = 0; i < part_count; i++) {
        if (check_part(assets, &parts[i]) != DRL_OK) {
            return drl_fail(drl_error_code(), "mesh part %u: %s", i, drl_error_message());
        }
    }
    return DRL_OK;
}

static bool make_room_for_joints(mesh_asset *mesh, const drl_mesh_part *part) {
    const uint32_t count = drl_part_joint_count(part);
    const bool has_room = DRL_ARRAY_EXTEND(&mesh->joint_bounds, count);
    mesh->data.joint_bounds = mesh->joint_bounds.items;
    return has_room;
}

static void join_bounds(mesh_asset *mesh) {
    drl_box bounds = drl_box_empty();
    mesh->data.unweighted_bounds = bounds;
    mesh->data.morph_reach = 0;
    mesh->data.joint_count = mesh->joint_bounds.count;
    for (uint32_t i = 0; i < mesh->joint_bounds.count; i++) {
        mesh->joint_bounds.items[i] = bounds;
    }
    for (uint32_t i = 0; i < mesh->data.part_count; i++) {
        drl_box_add_box(&bounds, mesh->part_bounds[i]);
        if (!mesh->data.parts[i].joints) {
            drl_box_add_box(&mesh->data.unweighted_bounds, mesh->part_bounds[i]);
        }
        drl_part_add_pose_bounds(&mesh->data.parts[i], mesh->joint_bounds.items, &mesh->data);
    }
    mesh->data.bounds = drl_box_or_zeros(bounds);
}

static void copy_parts(mesh_asset *mesh, const drl_mesh_part *parts, uint32_t part_count) {
    drl_mesh_part *copies = (drl_mesh_part *)mesh->current.bytes;
    mesh->part_bounds = (drl_box *)(copies + part_count);
    unsigned char *room = (unsigned char *)(mesh->part_bounds + part_count);
    for (uint32_t i = 0; i < part_count; i++) {
        copies[i] = drl_part_copy(&parts[i], room);
        mesh->part_bounds[i] = drl_part_bounds(&parts[i], drl_box_empty());
        room += drl_part_size(&parts[i]);
    }
    mesh->data.parts = copies;
    mesh->data.part_count = part_count;
    join_bounds(mesh);
}

static drl_result set_parts(drl_assets *assets, mesh_asset *mesh, const drl_mesh_part *parts,
                            uint32_t part_count) {
    if (check_parts(assets, parts, part_count) != DRL_OK) {
        return drl_error_code();
    }
    const block old = mesh->current;
    size_t size = part_count * (sizeof(drl_mesh_part) + sizeof(drl_box));
    bool aliased = (uintptr_t)parts - (uintptr_t)old.bytes < old.capacity;
    for (uint32_t i = 0; i < part_count; i++) {
        if (!make_room_for_joints(mesh, &parts[i])) {
            return DRL_ERROR_MEMORY;
        }
        size += drl_part_size(&parts[i]);
        aliased |= drl_part_points_into(&parts[i], old.bytes, old.capacity);
    }

    const bool moves = aliased || !old.bytes || size > old.capacity;
    if (moves) {
        const size_t grown = old.capacity + old.capacity / 2;
        if (!make_room(&mesh->spare, size > old.capacity && size < grown ? grown : size)) {
            return DRL_ERROR_MEMORY;
        }
        mesh->current = mesh->spare;
        mesh->spare = old;
    }
    /* Hold the new materials before dropping the old, since a material may be in both sets. */
    for (uint32_t i = 0; i < part_count; i++) {
        drl_asset_hold(assets, material_of(&parts[i]));
    }
    drop_materials(assets, mesh);
    copy_parts(mesh, parts, part_count);
    if (moves && !aliased) {
        drl_free(mesh->spare.bytes);
        mesh->spare = (block){0};
    }
    drl_history_restart(&mesh->history, &mesh->data.revision);
    return DRL_OK;
}

drl_mesh drl_mesh_create(drl_assets *assets, const drl_mesh_part *parts, uint32_t part_count) {
    mesh_asset *mesh = drl_allocate(1, sizeof(*mesh));
    if (!mesh || set_parts(assets, mesh, parts, part_count) != DRL_OK) {
        if (mesh) {
            dispose(assets, &mesh->asset);
        }
        drl_free(mesh);
        return (drl_mesh){0};
    }
    mesh->asset.dispose = dispose;
    mesh->asset.move = move;
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_MESH, &mesh->asset);
    return DRL_ASSET_HANDLE(drl_mesh, id);
}

static mesh_asset *require_changeable(const drl_assets *assets, drl_mesh mesh) {
    drl_asset *asset = drl_asset_require(assets, id_of(mesh));
    if (asset && asset->built_in) {
        drl_fail(DRL_ERROR_CONFLICT, "mesh %u is built in: change a copy from drl_mesh_create",
                 mesh.index);
        return NULL;
    }
    return (mesh_asset *)asset;
}

drl_result drl_mesh_replace(drl_assets *assets, drl_mesh mesh, const drl_mesh_part *parts,
                            uint32_t part_count) {
    mesh_asset *target = require_changeable(assets, mesh);
    if (!target || set_parts(assets, target, parts, part_count) != DRL_OK) {
        return drl_error_code();
    }
    target->asset.is_changed = true;
    drl_assets_note_change(assets, id_of(mesh));
    return DRL_OK;
}

static bool has_streams(const drl_mesh_part *part) {
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        if (drl_mesh_stream(part, stream)) {
            return true;
        }
    }
    return false;
}

static drl_result check_write(const drl_mesh_part *part, drl_mesh_change change,
                              const drl_mesh_part *values) {
    if (change.vertices.count && !drl_range_fits(change.vertices, part->vertex_count)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has %u vertices, so %u from vertex %u do not fit",
                        part->vertex_count, change.vertices.count, change.vertices.first);
    }
    if (change.indices.count && !drl_range_fits(change.indices, part->index_count)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has %u indices, so %u from index %u do not fit",
                        part->index_count, change.indices.count, change.indices.first);
    }
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        if (drl_mesh_stream(values, stream) && !drl_mesh_stream(part, stream)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "it has no %s stream: drl_mesh_replace adds one",
                            drl_stream_format_of(stream)->name);
        }
    }
    return drl_part_check_values(values, part->vertex_count);
}

/* Writes through `place`, which is const in the public struct but points into the mesh's own
 * block. */
static void overwrite(mesh_asset *mesh, const void *place, const void *values, size_t size) {
    unsigned char *bytes = mesh->current.bytes;
    memcpy(bytes + ((const unsigned char *)place - bytes), values, size);
}

static void write_values(mesh_asset *mesh, uint32_t part, drl_mesh_change change,
                         const drl_mesh_part *values) {
    const drl_mesh_part *target = &mesh->data.parts[part];
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const float *source = drl_mesh_stream(values, stream);
        const size_t width = drl_stream_format_of(stream)->width;
        if (source && change.vertices.count) {
            overwrite(mesh, drl_mesh_stream(target, stream) + change.vertices.first * width, source,
                      change.vertices.count * width * sizeof(float));
        }
    }
    if (change.indices.count) {
        overwrite(mesh, target->indices + change.indices.first, values->indices,
                  change.indices.count * sizeof(uint32_t));
    }
    if (values->positions) {
        /* Shrinking the bounds after a partial write would mean reading every position. */
        const bool whole = change.vertices.count == target->vertex_count;
        drl_box *bounds = &mesh->part_bounds[part];
        *bounds = drl_part_bounds(values, whole ? drl_box_empty() : *bounds);
    }
    if (values->positions || values->joints || values->weights) {
        join_bounds(mesh);
    }
}

drl_result drl_mesh_write(drl_assets *assets, drl_mesh mesh, uint32_t part, uint32_t first_vertex,
                          uint32_t first_index, const drl_mesh_part *values) {
    mesh_asset *target = require_changeable(assets, mesh);
    if (!target) {
        return drl_error_code();
    }
    if (part >= target->data.part_count) {
        return drl_fail(DRL_ERROR_ARGUMENT, "mesh %u has no part %u", mesh.index, part);
    }
    if (!values) {
        return drl_fail(DRL_ERROR_ARGUMENT, "no values were given for mesh %u", mesh.index);
    }
    const drl_mesh_change change = {
        .vertices = {first_vertex, has_streams(values) ? values->vertex_count : 0},
        .indices = {first_index, values->index_count},
    };
    if (check_write(&target->data.parts[part], change, values) != DRL_OK) {
        return drl_fail(drl_error_code(), "mesh %u, part %u: %s", mesh.index, part,
                        drl_error_message());
    }
    if (change.vertices.count == 0 && change.indices.count == 0) {
        return DRL_OK;
    }

    drl_mesh_part source = *values;
    if (drl_part_points_into(values, target->current.bytes, target->current.capacity)) {
        if (!make_room(&target->spare, drl_part_size(values))) {
            return DRL_ERROR_MEMORY;
        }
        source = drl_part_copy(values, target->spare.bytes);
    }
    if (!make_room_for_joints(target, values)) {
        return DRL_ERROR_MEMORY;
    }
    write_values(target, part, change, &source);

    drl_history *history = &target->history;
    drl_history_advance(history, &target->data.revision);
    drl_history_record(history, target->data.revision, vertex_array(part), change.vertices);
    drl_history_record(history, target->data.revision, index_array(part), change.indices);
    target->asset.is_changed = true;
    drl_assets_note_change(assets, id_of(mesh));
    return DRL_OK;
}

drl_result drl_mesh_release(drl_assets *assets, drl_mesh mesh) {
    return drl_asset_release(assets, id_of(mesh));
}

const drl_mesh_data *drl_mesh_get(const drl_assets *assets, drl_mesh mesh) {
    const mesh_asset *found = (const mesh_asset *)drl_asset_find(assets, id_of(mesh));
    return found ? &found->data : NULL;
}

drl_mesh_change drl_mesh_changes(const drl_assets *assets, drl_mesh mesh, uint32_t part,
                                 uint32_t revision) {
    const mesh_asset *found = (const mesh_asset *)drl_asset_find(assets, id_of(mesh));
    if (!found || part >= found->data.part_count) {
        return (drl_mesh_change){0};
    }
    const drl_mesh_data *data = &found->data;
    return (drl_mesh_change){
        .vertices = drl_history_since(&found->history, data->revision, revision, vertex_array(part),
                                      data->parts[part].vertex_count),
        .indices = drl_history_since(&found->history, data->revision, revision, index_array(part),
                                     data->parts[part].index_count),
    };
}
