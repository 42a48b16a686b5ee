#include "core/assets/shader/shader.h"

#include "core/assets/formats/shader_file.h"
#include "core/assets/shader/material_shader.h"
#include "core/assets/store/file.h"
#include "core/assets/store/source.h"
#include "core/base/saved_error.h"
#include "core/base/try.h"
#include "core/platform/file_system.h"

#include <drawlane/log.h>

typedef struct shader_asset {
    drl_asset asset;
    drl_shader_file file;
    drl_program_code *code; /* the store's entry in `shader_codes`, which users point to */
    /* The start of the file as it was last loaded or refused. It includes the file's checksum. */
    uint8_t seen_header[DRL_SHADER_HEADER_SIZE];
} shader_asset;

static drl_asset_id id_of(drl_shader shader) {
    return DRL_ASSET_ID(DRL_ASSET_SHADER, shader);
}

static shader_asset *find(const drl_assets *assets, drl_shader shader) {
    return (shader_asset *)drl_asset_find(assets, id_of(shader));
}

static void dispose(drl_assets *assets, drl_asset *asset) {
    (void)assets;
    shader_asset *shader = (shader_asset *)asset;
    if (shader->code) {
        *shader->code = (drl_program_code){.name = "(a released shader)"};
    }
    drl_shader_file_free(&shader->file);
}

static void publish(drl_assets *assets, shader_asset *shader, drl_shader handle) {
    *shader->code = shader->file.code;
    shader->code->asset = handle;
    shader->code->assets = assets;
    memcpy(shader->seen_header, shader->file.bytes.data, sizeof(shader->seen_header));
}

/* NULL when memory runs out. */
static drl_program_code *code_of_slot(drl_assets *assets, uint32_t slot) {
    if (!DRL_ARRAY_EXTEND(&assets->shader_codes, slot + 1)) {
        return NULL;
    }
    drl_program_code **code = &assets->shader_codes.items[slot];
    *code = *code ? *code : drl_allocate(1, sizeof(**code));
    return *code;
}

drl_asset_id drl_shader_read(drl_assets *assets, drl_bytes bytes) {
    const drl_asset_id none = {.kind = DRL_ASSET_SHADER};
    shader_asset *shader = drl_allocate(1, sizeof(*shader));
    if (!shader || drl_shader_file_read(bytes, &shader->file) != DRL_OK) {
        drl_free(shader);
        return none;
    }
    shader->asset.dispose = dispose;
    const drl_asset_id id = drl_asset_add(assets, DRL_ASSET_SHADER, &shader->asset);
    if (!id.generation) {
        return none;
    }
    shader->code = code_of_slot(assets, id.index);
    if (!shader->code) {
        drl_asset_release(assets, id);
        return none;
    }
    publish(assets, shader, DRL_ASSET_HANDLE(drl_shader, id));
    return id;
}

drl_result drl_shader_release(drl_assets *assets, drl_shader shader) {
    return drl_asset_release(assets, id_of(shader));
}

const drl_program_code *drl_shader_code(const drl_assets *assets, drl_shader shader) {
    const shader_asset *found = find(assets, shader);
    return found ? found->code : NULL;
}

drl_shader drl_shader_of(const drl_assets *assets, const drl_program_code *code) {
    for (uint32_t i = 0; assets && code && i < assets->shader_codes.count; i++) {
        if (assets->shader_codes.items[i] == code) {
            return code->asset;
        }
    }
    return (drl_shader){0};
}

drl_bytes drl_shader_bytes(const drl_assets *assets, drl_shader shader) {
    return drl_blob_bytes(find(assets, shader)->file.bytes);
}

static drl_result read_again(const drl_source_file *source, drl_shader_file *file) {
    const char *readable_path = drl_source_file_readable_path(source);
    drl_blob bytes = {0};
    DRL_TRY(drl_file_read(readable_path ? readable_path : source->path, &bytes));
    const drl_result result = drl_shader_file_read(drl_blob_bytes(bytes), file);
    drl_free(bytes.data);
    return result;
}

/* A shader that suits a material, and is held, must go on suiting it. Frees `fresh` on failure. */
static drl_result check_replacement(const shader_asset *shader, drl_shader_file *fresh) {
    const bool serves_material =
        shader->asset.holds > 0 && !drl_material_shader_fault(shader->code);
    const char *fault = serves_material ? drl_material_shader_fault(&fresh->code) : NULL;
    if (!fault) {
        return DRL_OK;
    }
    drl_shader_file_free(fresh);
    return drl_fail(DRL_ERROR_CONFLICT, "a material uses the shader, and the new code %s", fault);
}

drl_result drl_shader_reload(drl_assets *assets, drl_shader shader) {
    shader_asset *target = (shader_asset *)drl_asset_require(assets, id_of(shader));
    if (!target) {
        return DRL_ERROR_STALE;
    }
    if (!target->asset.source) {
        return drl_fail(DRL_ERROR_CONFLICT, "cannot reload an asset that has no file of its own");
    }
    drl_shader_file fresh;
    if (read_again(target->asset.source, &fresh) != DRL_OK ||
        check_replacement(target, &fresh) != DRL_OK) {
        drl_file_blame(target->asset.source->path);
        return drl_error_code();
    }
    drl_shader_file_free(&target->file);
    target->file = fresh;
    publish(assets, target, shader);
    drl_assets_note_change(assets, DRL_ASSET_ID(DRL_ASSET_SHADER, shader));
    return DRL_OK;
}

/* False if the file is missing or has no whole header, as while it is being replaced. */
static bool read_header(const char *path, uint8_t header[DRL_SHADER_HEADER_SIZE]) {
    const int descriptor = drl_fs_open(path);
    if (descriptor < 0) {
        return false;
    }
    size_t size = 0;
    const bool is_read = drl_fs_read(descriptor, header, DRL_SHADER_HEADER_SIZE, &size);
    drl_fs_close(descriptor);
    return is_read && size == DRL_SHADER_HEADER_SIZE;
}

static bool reload_if_changed(drl_assets *assets, shader_asset *shader) {
    uint8_t header[DRL_SHADER_HEADER_SIZE];
    if (!shader->asset.source || !read_header(shader->asset.source->path, header) ||
        memcmp(header, shader->seen_header, sizeof(header)) == 0) {
        return false;
    }
    memcpy(shader->seen_header, header, sizeof(header));
    drl_saved_error earlier;
    drl_error_save(&earlier);
    const bool is_reloaded = drl_shader_reload(assets, shader->code->asset) == DRL_OK;
    if (!is_reloaded) {
        drl_log(DRL_LOG_WARNING, "a shader keeps its old code: %s", drl_error_message());
    }
    drl_error_restore(&earlier);
    return is_reloaded;
}

uint32_t drl_shaders_reload_changed(drl_assets *assets) {
    uint32_t count = 0;
    for (uint32_t i = 0; assets && i < assets->tables[DRL_ASSET_SHADER].slots.count; i++) {
        shader_asset *shader = (shader_asset *)assets->tables[DRL_ASSET_SHADER].items[i];
        count += shader && reload_if_changed(assets, shader);
    }
    return count;
}
