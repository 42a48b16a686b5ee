/* One reading of a glTF file. Things are read when the scene first needs them, and only once. */
#ifndef DRL_GLTF_READER_H
#define DRL_GLTF_READER_H

#include "core/assets/json.h"
#include "core/base/arena.h"
#include "core/base/array.h"
#include "core/base/try.h"

#include <drawlane/model.h>

#define DRL_GLTF_ABSENT UINT32_MAX

typedef struct drl_gltf_material {
    drl_material handle;
    /* Only the colour map is read, so its UV set and transform go into the mesh's UVs. */
    uint32_t uv_set;
    float uv_rows[2][3];
} drl_gltf_material;

typedef struct drl_gltf {
    drl_assets *assets;
    const char *path;
    json_t *root;
    drl_bytes binary_chunk;
    drl_arena scratch; /* lasts for one mesh */

    /* By their indices in the file. */
    DRL_ARRAY(drl_blob) buffers;
    DRL_ARRAY(drl_texture) images;
    DRL_ARRAY(drl_gltf_material) materials;
    DRL_ARRAY(drl_mesh) meshes;
    drl_gltf_material default_material;
} drl_gltf;

/* json.c. Each getter leaves its result alone if the member is absent, and fails if it is of the
 * wrong type. `object` may be NULL. */
drl_result drl_gltf_number(const json_t *object, const char *key, uint32_t *number);
drl_result drl_gltf_required_number(const json_t *object, const char *key, uint32_t *number);
drl_result drl_gltf_as_number(const json_t *value, const char *what, uint32_t *number);
drl_result drl_gltf_floats(const json_t *object, const char *key, float *values, size_t count);
drl_result drl_gltf_member(const json_t *object, const char *key, json_type type,
                           const json_t **member);
drl_result drl_gltf_flag(const json_t *object, const char *key, bool *flag);
drl_result drl_gltf_text(const json_t *object, const char *key, const char **text);
const json_t *drl_gltf_extension(const json_t *object, const char *name);

/* An object in one of the file's top-level arrays. */
drl_result drl_gltf_element(const drl_gltf *gltf, const char *array, uint32_t index,
                            const json_t **element);

/* Puts "array[index]: " before the message of a failure. */
drl_result drl_gltf_within(drl_result result, const char *array, uint32_t index);

/* uri.c */
drl_result drl_gltf_fetch(const drl_gltf *gltf, const char *uri, drl_blob *contents);

/* accessors.c. `stride` is 0 if the view gives none. */
drl_result drl_gltf_view(drl_gltf *gltf, uint32_t index, drl_bytes *bytes, uint32_t *stride);

typedef struct drl_gltf_values {
    uint32_t count;
    uint32_t width;
    bool are_indices; /* unsigned integers that are not normalised */
    double *numbers;  /* in the scratch arena */
} drl_gltf_values;

drl_result drl_gltf_accessor(drl_gltf *gltf, uint32_t index, drl_gltf_values *values);

/* materials.c. DRL_GLTF_ABSENT gives the specification's default. */
drl_result drl_gltf_material_at(drl_gltf *gltf, uint32_t index, drl_gltf_material *material);

/* meshes.c */
drl_result drl_gltf_mesh_at(drl_gltf *gltf, uint32_t index, drl_mesh *mesh);

/* nodes.c */
drl_result drl_gltf_scene(drl_gltf *gltf, drl_model *model);

#endif
