/* The file that an asset came from. */
#ifndef DRL_ASSETS_SOURCE_H
#define DRL_ASSETS_SOURCE_H

#include "core/assets/store.h"

/* One block, for drl_free. */
typedef struct drl_source_file {
    drl_format format;    /* that a texture was asked for in; otherwise zero */
    bool is_hidden;       /* a second reading of the file, which no load shares */
    uint32_t hash;        /* of `identity` */
    const char *identity; /* the same however the path is spelt, and through any link */
    const char *spelling; /* absolute, and through the links that it was given with */
    /* Absolute, as the working folder may change. Its last link is not followed, since a model's
     * other files lie beside the link. */
    char path[];
} drl_source_file;

/* The file need not exist. NULL on failure. */
drl_source_file *drl_source_file_create(const char *path, drl_format format);

/* Its spelling while that still leads to the file, and otherwise its path. NULL if neither does. */
const char *drl_source_file_way(const drl_source_file *source);

/* The asset that came from the same file, or none. */
drl_asset_id drl_source_file_find(const drl_assets *assets, drl_asset_kind kind,
                                  const drl_source_file *source);

#endif
