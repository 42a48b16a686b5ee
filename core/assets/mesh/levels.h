/* Generates levels of detail with meshoptimizer. */
#ifndef DRL_ASSETS_MESH_LEVELS_H
#define DRL_ASSETS_MESH_LEVELS_H

#include "core/base/arena.h"
#include "core/base/array.h"

#include <drawlane/mesh.h>

/* A mesh's parts as they will be: its own, with their new size limits, and then the levels. */
typedef struct drl_mesh_levels {
    DRL_ARRAY(drl_mesh_part) parts;
    DRL_ARRAY(uint32_t) sources; /* for each part: the index of the mesh's own part that it shows */
    drl_arena memory;
} drl_mesh_levels;

/* Fills in zeroed `levels`, which must then be freed even if it fails. `max_error` is as in
 * drl_mesh_generate_levels. */
drl_result drl_mesh_levels_make(drl_mesh_levels *levels, const drl_mesh_data *mesh,
                                float max_error);
void drl_mesh_levels_free(drl_mesh_levels *levels);

#endif
