/* The device's copies of mesh assets, by asset slot. Each mesh lies in one buffer, which gets only
 * the bytes that change. */
#ifndef DRL_DEVICE_RESIDENT_MESHES_H
#define DRL_DEVICE_RESIDENT_MESHES_H

#include "core/base/array.h"
#include "core/device/objects.h"

#define DRL_ABSENT SIZE_MAX

/* Offsets in bytes, or DRL_ABSENT. */
typedef struct drl_part_layout {
    size_t streams[DRL_STREAM_COUNT];
    size_t indices;
} drl_part_layout;

typedef struct drl_resident_mesh {
    drl_mesh mesh;
    uint32_t revision;
    drl_gpu_buffer *buffer; /* NULL while the mesh has no vertices */
    DRL_ARRAY(drl_part_layout) parts;
} drl_resident_mesh;

typedef struct drl_resident_meshes {
    drl_objects *objects;
    const drl_assets *assets;
    DRL_ARRAY(drl_resident_mesh) copies;
} drl_resident_meshes;

/* Returns the device's copy, after uploading any changes, or NULL on failure. Call it during a
 * frame. The mesh must exist. */
const drl_resident_mesh *drl_resident_mesh_get(drl_resident_meshes *meshes, drl_mesh mesh);

/* Retires the copies of the meshes that have been freed since the store had that revision. */
void drl_resident_meshes_sweep(drl_resident_meshes *meshes, uint64_t revision);
void drl_resident_meshes_free(drl_resident_meshes *meshes);

#endif
