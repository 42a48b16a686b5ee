#include "core/assets/source.h"

#include "core/assets/file.h"
#include "core/base/hash.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Leaves the path as it is if its folder cannot be reached. */
static void resolve_folder(const char *path, char resolved[PATH_MAX]) {
    const char *name = path + drl_folder_length(path);
    char folder[PATH_MAX + 1];
    char real[PATH_MAX];
    snprintf(folder, sizeof(folder), "%.*s.", (int)(name - path), path);
    if (!realpath(folder, real) ||
        snprintf(resolved, PATH_MAX, "%s/%s", real[1] ? real : "", name) >= PATH_MAX) {
        snprintf(resolved, PATH_MAX, "%s", path);
    }
}

drl_source_file *drl_source_file_create(const char *path, drl_format format) {
    if (!path) {
        drl_fail(DRL_ERROR_ARGUMENT, "the path is NULL");
        return NULL;
    }
    if (strlen(path) >= PATH_MAX) {
        drl_fail(DRL_ERROR_LIMIT, "the path is longer than %d bytes", PATH_MAX - 1);
        return NULL;
    }
    char resolved[PATH_MAX];
    char real[PATH_MAX];
    resolve_folder(path, resolved);
    const char *identity = realpath(resolved, real) ? real : resolved;
    char folder[PATH_MAX];
    char spelling[2 * PATH_MAX];
    const bool is_relative = path[0] != '/' && getcwd(folder, sizeof(folder));
    snprintf(spelling, sizeof(spelling), "%s%s%s", is_relative ? folder : "",
             is_relative ? "/" : "", path);
    const size_t spelling_size = strlen(spelling) + 1;
    const size_t path_size = strlen(resolved) + 1;
    const size_t identity_size = strlen(identity) + 1;
    drl_source_file *source =
        drl_allocate(1, sizeof(*source) + path_size + identity_size + spelling_size);
    if (source) {
        source->format = format;
        source->hash = drl_hash_text(identity, identity_size - 1);
        memcpy(source->path, resolved, path_size);
        source->identity = memcpy(source->path + path_size, identity, identity_size);
        source->spelling =
            memcpy(source->path + path_size + identity_size, spelling, spelling_size);
    }
    return source;
}

static bool leads_to(const char *path, const char *identity) {
    char real[PATH_MAX];
    return realpath(path, real) && strcmp(real, identity) == 0 && access(real, R_OK) == 0;
}

const char *drl_source_file_way(const drl_source_file *source) {
    if (leads_to(source->spelling, source->identity)) {
        return source->spelling;
    }
    return leads_to(source->path, source->identity) ? source->path : NULL;
}

drl_asset_id drl_source_file_find(const drl_assets *assets, drl_asset_kind kind,
                                  const drl_source_file *source) {
    const drl_asset_table *table = &assets->tables[kind];
    for (uint32_t i = 0; i < table->slots.count; i++) {
        const drl_asset_slot *slot = &table->slots.items[i];
        const drl_source_file *other = slot->asset ? slot->asset->source : NULL;
        if (other && !other->is_hidden && other->hash == source->hash &&
            other->format == source->format && strcmp(other->identity, source->identity) == 0) {
            return (drl_asset_id){kind, i, slot->generation};
        }
    }
    return (drl_asset_id){.kind = kind};
}
