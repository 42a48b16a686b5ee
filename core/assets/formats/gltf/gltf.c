/* Opens a .gltf or .glb container, checks its version and extensions, and builds the model. */
#include "core/assets/formats/gltf/gltf.h"

#include "core/assets/formats/byte_order.h"
#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/buffers.h"
#include "core/assets/formats/gltf/clips.h"
#include "core/assets/formats/gltf/extensions.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/formats/gltf/nodes.h"
#include "core/assets/formats/gltf/reader.h"
#include "core/assets/formats/gltf/variants.h"
#include "core/assets/model/track.h"

#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static drl_result split_glb(drl_bytes file, drl_bytes *json, drl_bytes *binary) {
    if (file.size < GLB_HEADER_SIZE) {
        return drl_fail(DRL_ERROR_FORMAT, "the file is cut short, within its header");
    }
    const uint32_t version = drl_little_32(file.data + 4);
    const size_t length = drl_little_32(file.data + 8);
    if (version != 2) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "it is binary glTF version %u, and 2 is needed",
                        version);
    }
    if (length > file.size) {
        return drl_fail(DRL_ERROR_FORMAT, "the file is cut short: it has %zu bytes of %zu",
                        file.size, length);
    }
    *json = (drl_bytes){0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= length;) {
        const drl_bytes chunk = {file.data + at + CHUNK_HEADER_SIZE, drl_little_32(file.data + at)};
        if (chunk.size > length - at - CHUNK_HEADER_SIZE) {
            return drl_fail(DRL_ERROR_FORMAT, "the chunk at byte %zu passes the end of the file",
                            at);
        }
        if (!json->data && memcmp(file.data + at + 4, "JSON", 4) == 0) {
            *json = chunk;
        } else if (!binary->data && memcmp(file.data + at + 4, "BIN", 4) == 0) {
            *binary = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return json->data ? DRL_OK : drl_fail(DRL_ERROR_FORMAT, "it has no JSON chunk");
}

static drl_result check_version(const drl_json_value *root) {
    const drl_json_value *asset = drl_json_member(root, "asset");
    const char *version = NULL;
    const char *least = "2.0";
    DRL_TRY(drl_gltf_text(asset, "version", &version));
    DRL_TRY(drl_gltf_text(asset, "minVersion", &least));
    if (!version) {
        return drl_fail(DRL_ERROR_FORMAT, "it is not a glTF file: it has no asset.version");
    }
    if (strncmp(version, "2.", 2) != 0 || strcmp(least, "2.0") != 0) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "it needs glTF %.20s, and only 2.0 is read",
                        version[0] == '2' ? least : version);
    }
    return DRL_OK;
}

/* Variants and tracks refer to a material by its index in the file. One that no mesh uses is not
 * read, and is listed as none. */
static drl_result list_materials(drl_gltf *gltf, drl_model_data *model) {
    drl_material *materials =
        DRL_ARENA_NEW(&gltf->model_arena, drl_material, gltf->materials.count);
    for (uint32_t i = 0; materials && i < gltf->materials.count; i++) {
        materials[i] = gltf->materials.items[i].handle;
    }
    model->materials = materials;
    model->material_count = gltf->materials.count;
    return materials ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result read_file(drl_gltf *gltf, drl_bytes file, drl_model *model) {
    drl_bytes json = file;
    if (drl_bytes_start_with(file, "glTF")) {
        DRL_TRY(split_glb(file, &json, &gltf->binary_chunk));
    }
    if (!drl_json_starts_object(json)) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "it is not a glTF file: it starts with neither \"{\" nor \"glTF\"");
    }
    DRL_TRY(drl_json_parse(json, &gltf->json_arena, &gltf->root));
    DRL_TRY(check_version(gltf->root));
    DRL_TRY(drl_gltf_check_extensions(gltf));
    DRL_TRY(drl_gltf_report_step(gltf));
    drl_model_data data = {0};
    DRL_TRY(drl_gltf_nodes(gltf, &data));
    DRL_TRY(drl_gltf_variants(gltf, &data));
    DRL_TRY(list_materials(gltf, &data));
    DRL_TRY(drl_gltf_clips(gltf, &data));
    if (data.variant_part_count == 0 && !drl_model_animates_materials(&data)) {
        data.material_count = 0;
    }
    *model = drl_model_create(gltf->assets, &data);
    return model->generation ? DRL_OK : drl_error_code();
}

static void release_images(drl_assets *assets, const drl_gltf_image *images, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        drl_texture_release(assets, images[i].colors);
        drl_texture_release(assets, images[i].data);
    }
}

/* Releases the reader's references. A finished model keeps its own parts alive. */
static void release_all(drl_gltf *gltf) {
    for (uint32_t i = 0; i < gltf->meshes.count; i++) {
        drl_mesh_release(gltf->assets, gltf->meshes.items[i]);
    }
    for (uint32_t i = 0; i < gltf->materials.count; i++) {
        drl_material_release(gltf->assets, gltf->materials.items[i].handle);
    }
    release_images(gltf->assets, gltf->images.items, gltf->images.count);
    release_images(gltf->assets, gltf->images_by_view.items, gltf->images_by_view.count);
    drl_gltf_buffers_free(gltf);
    drl_material_release(gltf->assets, gltf->default_material.handle);
    DRL_ARRAY_FREE(&gltf->meshes);
    DRL_ARRAY_FREE(&gltf->materials);
    DRL_ARRAY_FREE(&gltf->images);
    DRL_ARRAY_FREE(&gltf->images_by_view);
    DRL_ARRAY_FREE(&gltf->subset.remap);
    DRL_ARRAY_FREE(&gltf->variant_parts);
    DRL_ARRAY_FREE(&gltf->tracks);
    drl_arena_free(&gltf->model_arena);
    drl_arena_free(&gltf->scratch);
    drl_arena_free(&gltf->json_arena);
}

drl_model drl_gltf_read(drl_assets *assets, const char *path, drl_bytes file) {
    drl_gltf gltf = {.assets = assets, .path = path, .bytes_read = file.size};
    drl_model model = {0};
    read_file(&gltf, file, &model);
    release_all(&gltf);
    return model;
}
