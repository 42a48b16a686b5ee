/* Decodes Draco meshes. The build takes decoder.cpp where libdraco is installed, and otherwise
 * absent.c. */
#ifndef DRL_ASSETS_FORMATS_DRACO_DECODER_H
#define DRL_ASSETS_FORMATS_DRACO_DECODER_H

#include <drawlane/error.h>

DRL_BEGIN_API

typedef struct drl_draco_attribute {
    uint32_t id;
    uint32_t component; /* glTF's componentType; 0 for a type that glTF lacks */
    uint32_t width;     /* components in an element */
    uint8_t *elements;  /* one for each vertex, tightly packed */
} drl_draco_attribute;

typedef struct drl_draco_mesh {
    uint32_t vertex_count;
    uint32_t index_count; /* three for each triangle */
    uint32_t *indices;
    drl_draco_attribute *attributes;
    uint32_t attribute_count;
} drl_draco_mesh;

/* Lets the caller limit and own the memory. Both functions record an error when they fail. */
typedef struct drl_draco_memory {
    /* Asks leave for libdraco to use about that many bytes of its own. */
    drl_result (*permit)(uint64_t size, void *user);
    /* Returns room for a part of the result, or NULL. */
    void *(*allocate)(uint64_t size, void *user);
    void *user;
} drl_draco_memory;

bool drl_draco_is_available(void);

drl_result drl_draco_decode(const uint8_t *packed, size_t size, const drl_draco_memory *memory,
                            drl_draco_mesh *mesh);

DRL_END_API

#endif
