#include "core/scene/files/named_assets.h"

#include "core/assets/font/font_file.h"
#include "core/assets/material/maps.h"
#include "core/assets/model/model_asset.h"
#include "core/assets/model/model_file.h"
#include "core/assets/shader/shader_load.h"
#include "core/assets/sound/clip_file.h"
#include "core/assets/texture/texture_file.h"
#include "core/base/try.h"
#include "core/scene/files/warnings.h"

#include <stdio.h>

typedef enum shape {
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_PLANE,
} shape;

typedef struct asset_name {
    drl_saved_path path; /* first, so that its field offsets apply to this struct */
    shape built_in;
    drl_format format;
    uint32_t node;
    const char *node_name;
    uint32_t part;
    drl_map_role map;
} asset_name;

static const drl_enumerator shapes[] = {
    {"cube", SHAPE_CUBE}, {"sphere", SHAPE_SPHERE}, {"plane", SHAPE_PLANE}, {0}};

static const drl_enumerator maps[] = {{"color_map", DRL_MAP_COLOR},
                                      {"emission_map", DRL_MAP_EMISSION},
                                      {"metallic_roughness_map", DRL_MAP_METALLIC_ROUGHNESS},
                                      {"normal_map", DRL_MAP_NORMAL},
                                      {"occlusion_map", DRL_MAP_OCCLUSION},
                                      {"custom_map", DRL_MAP_CUSTOM},
                                      {"second_custom_map", DRL_MAP_SECOND_CUSTOM},
                                      {"third_custom_map", DRL_MAP_THIRD_CUSTOM},
                                      {0}};

#define FILE_FIELDS DRL_FIELD(drl_saved_path, file), DRL_FIELD(drl_saved_path, root_path)
#define NODE_FIELDS FILE_FIELDS, DRL_FIELD(asset_name, node), DRL_FIELD(asset_name, node_name)

static const drl_field shape_fields[] = {DRL_FIELD_AS(asset_name, built_in, DRL_AS_ENUM(shapes)),
                                         {0}};
static const drl_field file_fields[] = {FILE_FIELDS, {0}};
static const drl_field image_fields[] = {
    FILE_FIELDS, DRL_FIELD_AS(asset_name, format, DRL_AS_ENUM(drl_format_names)), {0}};

static const drl_field *const part_fields[DRL_ASSET_KIND_COUNT] = {
    [DRL_ASSET_MESH] = DRL_FIELDS(NODE_FIELDS),
    [DRL_ASSET_MATERIAL] = DRL_FIELDS(NODE_FIELDS, DRL_FIELD(asset_name, part)),
    [DRL_ASSET_TEXTURE] = DRL_FIELDS(NODE_FIELDS, DRL_FIELD(asset_name, part),
                                     DRL_FIELD_AS(asset_name, map, DRL_AS_ENUM(maps))),
};

static const drl_field *whole_file_fields(drl_asset_kind kind) {
    return kind == DRL_ASSET_TEXTURE ? image_fields : file_fields;
}

/* Sets `held` to the asset's child at `index`: a node's mesh, a part's material or a map's texture.
 * The child may be none. Returns false past the last child. */
static bool held_at(const drl_assets *assets, drl_asset_id id, uint32_t index, drl_asset_id *held) {
    *held = (drl_asset_id){0};
    if (id.kind == DRL_ASSET_MODEL) {
        const drl_model_data *model = drl_model_get(assets, DRL_ASSET_HANDLE(drl_model, id));
        if (index < model->node_count) {
            *held = DRL_ASSET_ID(DRL_ASSET_MESH, model->nodes[index].mesh);
        }
        return index < model->node_count;
    }
    if (id.kind == DRL_ASSET_MESH) {
        const drl_mesh_data *mesh = drl_mesh_get(assets, DRL_ASSET_HANDLE(drl_mesh, id));
        if (index < mesh->part_count) {
            *held = DRL_ASSET_ID(DRL_ASSET_MATERIAL, mesh->parts[index].material);
        }
        return index < mesh->part_count;
    }
    if (id.kind != DRL_ASSET_MATERIAL || index >= DRL_MAP_COUNT) {
        return false;
    }
    const drl_material_desc *desc = drl_material_get(assets, DRL_ASSET_HANDLE(drl_material, id));
    *held = DRL_ASSET_ID(DRL_ASSET_TEXTURE, drl_map_of(desc, index)->texture);
    return true;
}

/* Whether the asset and everything that it holds are unedited. */
static bool is_unchanged(const drl_assets *assets, drl_asset_id id) {
    const drl_asset *asset = drl_asset_find(assets, id);
    bool is_same = !asset || !asset->is_changed;
    drl_asset_id held;
    for (uint32_t i = 0; asset && is_same && held_at(assets, id, i, &held); i++) {
        is_same = is_unchanged(assets, held);
    }
    const drl_model_data *model =
        id.kind == DRL_ASSET_MODEL ? drl_model_get(assets, DRL_ASSET_HANDLE(drl_model, id)) : NULL;
    for (uint32_t i = 0; model && is_same && i < model->material_count; i++) {
        is_same = is_unchanged(assets, DRL_ASSET_ID(DRL_ASSET_MATERIAL, model->materials[i]));
    }
    return is_same;
}

/* Returns the model that `part` was loaded with. NULL if there is none, or if the model has been
 * freed or reloaded. */
static const drl_model_asset *owner_of(const drl_assets *assets, const drl_asset *part) {
    const drl_asset_table *table = &assets->tables[DRL_ASSET_MODEL];
    for (uint32_t i = 0; part->origin.load_id && i < table->slots.count; i++) {
        const drl_asset *model = table->items[i];
        if (model && model != part && model->origin.load_id == part->origin.load_id) {
            return (const drl_model_asset *)model;
        }
    }
    return NULL;
}

drl_result drl_asset_name(const drl_asset_writer *writer, drl_asset_id id, drl_data_node *record,
                          bool *is_named) {
    const drl_assets *assets = writer->assets;
    const drl_asset *asset = drl_asset_find(assets, id);
    *is_named = asset->built_in && id.kind == DRL_ASSET_MESH;
    if (*is_named) {
        const asset_name saved = {.built_in = id.index == assets->cube.index     ? SHAPE_CUBE
                                              : id.index == assets->sphere.index ? SHAPE_SPHERE
                                                                                 : SHAPE_PLANE};
        return drl_encode(&writer->codec, shape_fields, &saved, record);
    }
    const drl_model_asset *owner = owner_of(assets, asset);
    const drl_source_file *source = owner ? owner->asset.source : asset->source;
    const char *file_path = source ? drl_source_file_readable_path(source) : NULL;
    *is_named = file_path && is_unchanged(assets, id);
    if (!*is_named) {
        return DRL_OK;
    }
    drl_saved_path path;
    DRL_TRY(drl_saved_path_make(writer->codec.arena, assets, writer->scene_path, source, file_path,
                                &path));
    const asset_name saved = {
        .path = path,
        .format = source->format,
        .node = asset->origin.node,
        .node_name = owner ? owner->nodes[asset->origin.node].name : NULL,
        .part = asset->origin.part,
        .map = asset->origin.map,
    };
    const drl_field *fields = owner ? part_fields[id.kind] : whole_file_fields(id.kind);
    return drl_encode(&writer->codec, fields, &saved, record);
}

/* Returns the path to show in messages. */
static const char *name_of(const asset_name *saved) {
    return saved->path.root_path ? saved->path.root_path : saved->path.file;
}

/* Meshes and materials have no files of their own, so they never get here. */
static const drl_file_reader *file_reader_of(drl_asset_kind kind) {
    switch (kind) {
    case DRL_ASSET_MODEL:
        return &drl_model_file_reader;
    case DRL_ASSET_FONT:
        return &drl_font_file_reader;
    case DRL_ASSET_SOUND_CLIP:
        return &drl_sound_clip_file_reader;
    case DRL_ASSET_SHADER:
        return &drl_shader_file_reader;
    default:
        return &drl_texture_file_reader;
    }
}

/* If `is_hidden` is set, loads a private copy for this scene. */
static drl_asset_id load_file(const drl_asset_reader *reader, drl_asset_kind kind,
                              const asset_name *saved, const char *found, bool is_hidden) {
    drl_source_file *source =
        drl_saved_path_source(reader->codec.arena, &reader->location, saved->path, found,
                              kind == DRL_ASSET_TEXTURE ? saved->format : 0);
    if (source) {
        source->is_hidden = is_hidden;
    }
    const drl_asset_id id = drl_asset_load_source(reader->assets, file_reader_of(kind), source);
    if (!id.generation) {
        drl_file_blame(found);
    }
    return id;
}

/* Shares the store's copy of the file, unless the program has edited that copy. */
static drl_asset_id open_file(const drl_asset_reader *reader, drl_asset_kind kind,
                              const asset_name *saved, const char *found) {
    const drl_asset_id id = load_file(reader, kind, saved, found, false);
    if (is_unchanged(reader->assets, id)) {
        return id;
    }
    drl_asset_release(reader->assets, id);
    return load_file(reader, kind, saved, found, true);
}

/* Returns the model, held by the scene and with no reference count for the caller. None on
 * failure. */
static drl_asset_id open_model(const drl_asset_reader *reader, const asset_name *saved,
                               const char *found) {
    drl_scene_asset *scene = reader->scene;
    for (uint32_t i = scene->models.count; i-- > 0;) {
        if (strcmp(scene->models.items[i].path, found) == 0) {
            return scene->models.items[i].model;
        }
    }
    const size_t size = strlen(found) + 1;
    char *path = DRL_ARENA_NEW(&scene->memory, char, size);
    if (!path || !DRL_ARRAY_RESERVE(&scene->models, scene->models.count + 1)) {
        return (drl_asset_id){0};
    }
    const drl_asset_id model = open_file(reader, DRL_ASSET_MODEL, saved, found);
    if (model.generation) {
        scene->models.items[scene->models.count++] =
            (drl_loaded_model){memcpy(path, found, size), model};
        drl_asset_hold(reader->assets, model);
        drl_asset_release(reader->assets, model);
    }
    return model;
}

/* As in a reload, finds a moved node by its name, and a renamed node by its index. */
static uint32_t find_node(const drl_model_data *model, const asset_name *saved) {
    const char *name = saved->node_name ? saved->node_name : "";
    if (saved->node < model->node_count && strcmp(model->nodes[saved->node].name, name) == 0) {
        return saved->node;
    }
    for (uint32_t i = 0; *name && i < model->node_count; i++) {
        if (model->nodes[i].mesh.generation && strcmp(model->nodes[i].name, name) == 0) {
            return i;
        }
    }
    return saved->node;
}

/* Warns if the node has a different name now: it was renamed, or another node took its index. */
static drl_result report_other_name(const drl_asset_reader *reader, const drl_model_data *model,
                                    const asset_name *saved, uint32_t node) {
    if (!saved->node_name || node >= model->node_count ||
        strcmp(model->nodes[node].name, saved->node_name) == 0) {
        return DRL_OK;
    }
    char text[300];
    snprintf(reader->warnings->location, sizeof(reader->warnings->location), "%.150s",
             name_of(saved));
    snprintf(text, sizeof(text), "is gone, so \"%.200s\" in its place is taken",
             model->nodes[node].name);
    return drl_warnings_add(reader->warnings, &(drl_key_path){.key = saved->node_name}, text);
}

/* Opens the model, then descends through mesh, material and texture until it reaches `kind`. */
static drl_asset_id open_in_model(const drl_asset_reader *reader, drl_asset_kind kind,
                                  const asset_name *saved, const char *found) {
    drl_asset_id id = open_model(reader, saved, found);
    if (!id.generation) {
        return id;
    }
    const drl_model_data *model = drl_model_get(reader->assets, DRL_ASSET_HANDLE(drl_model, id));
    const uint32_t steps[] = {find_node(model, saved), saved->part, saved->map};
    if (report_other_name(reader, model, saved, steps[0]) != DRL_OK) {
        return (drl_asset_id){0};
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(steps) && id.generation && id.kind != kind; i++) {
        held_at(reader->assets, id, steps[i], &id);
    }
    if (id.generation) {
        drl_asset_find(reader->assets, id)->counts++;
    } else {
        drl_fail(DRL_ERROR_NOT_FOUND, "%s no longer has it, at node %d (\"%s\")", name_of(saved),
                 (int32_t)saved->node, saved->node_name ? saved->node_name : "");
    }
    return id;
}

static drl_result open_shape(const drl_asset_reader *reader, drl_data_node *record,
                             drl_asset_id *id) {
    asset_name saved = {0};
    DRL_TRY(drl_decode(&reader->codec, shape_fields, record, NULL, &saved));
    if ((unsigned)saved.built_in > SHAPE_PLANE) {
        return drl_data_fail(record, NULL, "there is no such built-in mesh");
    }
    const drl_mesh mesh = saved.built_in == SHAPE_CUBE     ? drl_mesh_cube(reader->assets)
                          : saved.built_in == SHAPE_SPHERE ? drl_mesh_sphere(reader->assets)
                                                           : drl_mesh_plane(reader->assets);
    *id = DRL_ASSET_ID(DRL_ASSET_MESH, mesh);
    return drl_asset_made(record, *id);
}

drl_result drl_asset_open(const drl_asset_reader *reader, drl_asset_kind kind,
                          drl_data_node *record, drl_asset_id *id) {
    *id = (drl_asset_id){0};
    if (kind == DRL_ASSET_MESH && drl_data_find(record, "built_in")) {
        return open_shape(reader, record, id);
    }
    if (!drl_data_find(record, "file") && !drl_data_find(record, "root_path")) {
        return DRL_OK;
    }
    const bool names_node = drl_data_find(record, "node") || drl_data_find(record, "node_name");
    const bool is_part = part_fields[kind] && (kind != DRL_ASSET_TEXTURE || names_node);
    asset_name saved = {.node = names_node ? DRL_NO_NODE : 0};
    DRL_TRY(drl_decode(&reader->codec, is_part ? part_fields[kind] : whole_file_fields(kind),
                       record, NULL, &saved));
    if (!name_of(&saved) || !*name_of(&saved) || (saved.path.file && !*saved.path.file)) {
        return drl_data_fail(record, NULL, "its file has no name");
    }
    char found[PATH_MAX];
    if (drl_saved_path_find(reader->assets, &reader->location, &saved.path, found) != DRL_OK) {
        drl_file_blame(name_of(&saved));
    } else if (is_part || kind == DRL_ASSET_MODEL) {
        *id = open_in_model(reader, kind, &saved, found);
    } else {
        *id = open_file(reader, kind, &saved, found);
    }
    return drl_asset_made(record, *id);
}
