/* The state of one glTF load. Each buffer, image, material and mesh is read on first use, and
 * cached. */
#ifndef DRL_ASSETS_FORMATS_GLTF_READER_H
#define DRL_ASSETS_FORMATS_GLTF_READER_H

#include "core/assets/formats/draco/decoder.h"
#include "core/assets/formats/json.h"
#include "core/assets/store/file.h"
#include "core/base/arena.h"
#include "core/base/array.h"
#include "core/base/try.h"
#include "core/platform/file_system.h"

#include <drawlane/model.h>

#define DRL_GLTF_ABSENT UINT32_MAX

typedef struct drl_gltf_material {
    drl_material handle;
    uint32_t uv_sets[2]; /* the file's sets that become a mesh's first and second UVs */
} drl_gltf_material;

typedef struct drl_gltf_buffer {
    drl_bytes bytes;
    drl_bytes checked; /* `bytes` cut to byteLength, once validated */
    drl_blob owned;    /* empty if another buffer owns the same file's bytes */
} drl_gltf_buffer;

/* A file that has been read for a buffer. */
typedef struct drl_gltf_file {
    drl_file_identity identity;
    drl_bytes bytes;
} drl_gltf_file;

/* An image may be needed both as sRGB colours and as linear data. */
typedef struct drl_gltf_image {
    drl_texture colors;
    drl_texture data;
    bool is_unsupported; /* found to be a DDS file of a kind that is not read */
} drl_gltf_image;

/* The vertices of the accessors that the current primitive uses. */
typedef struct drl_gltf_subset {
    uint32_t source_count;
    uint32_t count;
    const uint32_t
        *source_indices;       /* each used vertex's index in the accessors; NULL if all are used */
    DRL_ARRAY(uint32_t) remap; /* accessor index to subset index + 1; 0 for an unused vertex */
} drl_gltf_subset;

/* The decoded data of the current primitive, if KHR_draco_mesh_compression packed it. */
typedef struct drl_gltf_draco {
    drl_draco_mesh mesh;              /* in `scratch` */
    const drl_json_value *attributes; /* the primitive's; NULL if the primitive is plain */
    const drl_json_value *ids;        /* maps an attribute's name to its id in `mesh` */
} drl_gltf_draco;

typedef struct drl_gltf {
    drl_assets *assets;
    const char *path;           /* NULL if no other file may be opened */
    const drl_json_value *root; /* in `json_arena` */
    drl_arena json_arena;
    drl_bytes binary_chunk;
    drl_arena scratch;     /* reset for each mesh */
    drl_arena model_arena; /* lasts until the model is created */
    drl_gltf_subset subset;
    drl_gltf_draco draco;

    uint64_t bytes_read;    /* total size of the files read, except images */
    uint64_t bytes_charged; /* spent from the budget: see budget.h */
    uint64_t bytes_decoded; /* total size of the images decoded from buffer views */
    uint32_t steps_done;

    /* Caches, indexed as in the file. */
    DRL_ARRAY(drl_gltf_buffer) buffers;
    DRL_ARRAY(drl_gltf_file) files;
    DRL_ARRAY(drl_bytes) unpacked_views;
    DRL_ARRAY(drl_gltf_image) images;
    DRL_ARRAY(drl_gltf_image) images_by_view;
    DRL_ARRAY(drl_gltf_material) materials;
    DRL_ARRAY(drl_mesh) meshes;
    drl_gltf_material default_material;
    uint32_t *node_indices; /* maps a node's index in the file to its index in the model */

    DRL_ARRAY(drl_variant_part) variant_parts; /* of the meshes read so far */
    DRL_ARRAY(drl_track) tracks;               /* of the current clip */
} drl_gltf;

#endif
