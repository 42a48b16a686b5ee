/* How a mesh lies in one buffer on a device, and which of its bytes are out of date. */
#ifndef DRL_DEVICES_MESH_COPY_H
#define DRL_DEVICES_MESH_COPY_H

#include "core/base/array.h"

#include <drawlane/backend.h>

#define DRL_ABSENT SIZE_MAX

/* Offsets in bytes, or DRL_ABSENT. */
typedef struct drl_part_layout {
    size_t streams[DRL_STREAM_COUNT];
    size_t indices;
} drl_part_layout;

/* Zeroed, it is a copy of nothing. */
typedef struct drl_mesh_copy {
    drl_mesh mesh;
    uint32_t revision;
    size_t capacity; /* of the buffer */
    DRL_ARRAY(drl_part_layout) parts;
} drl_mesh_copy;

/* How a backend reaches the buffer behind a copy. */
typedef struct drl_mesh_writer {
    drl_result (*replace_buffer)(drl_device *device, drl_mesh_copy *copy, size_t size);
    drl_result (*write)(drl_device *device, drl_mesh_copy *copy, size_t offset, const void *bytes,
                        size_t size);
} drl_mesh_writer;

/* Uploads what the copy lacks of a mesh that exists, and counts the bytes. */
drl_result drl_mesh_copy_update(drl_mesh_copy *copy, drl_device *device, const drl_assets *assets,
                                drl_mesh mesh, const drl_mesh_writer *writer);

#endif
