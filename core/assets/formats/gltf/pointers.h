/* The JSON pointers of KHR_animation_pointer, as the targets of tracks. */
#ifndef DRL_ASSETS_FORMATS_GLTF_POINTERS_H
#define DRL_ASSETS_FORMATS_GLTF_POINTERS_H

#include "core/assets/formats/gltf/reader.h"

/* The kind of object that a channel drives. Several nodes may share a mesh, camera or light. */
typedef enum drl_gltf_owner {
    DRL_GLTF_NOTHING,
    DRL_GLTF_NODE,
    DRL_GLTF_MESH,
    DRL_GLTF_CAMERA,
    DRL_GLTF_LIGHT,
    DRL_GLTF_MATERIAL,
} drl_gltf_owner;

/* How the file's values differ from the track's. */
typedef enum drl_gltf_conversion {
    DRL_GLTF_AS_IS,
    DRL_GLTF_BOOLEAN,
    DRL_GLTF_HALF_HEIGHT,
    DRL_GLTF_GLOSSINESS,
    DRL_GLTF_IOR,
    DRL_GLTF_EMISSIVE_FACTOR,
    DRL_GLTF_EMISSIVE_STRENGTH,
} drl_gltf_conversion;

typedef struct drl_gltf_target {
    drl_gltf_owner owner;
    uint32_t owner_index; /* in the file */
    drl_track track;      /* only its property, index and member */
    drl_gltf_conversion conversion;
} drl_gltf_target;

/* Gives DRL_GLTF_NOTHING for a pointer to a property that is not animated. Fails if the pointer
 * names a node, mesh, camera, light or material that the file lacks. */
drl_result drl_gltf_pointer(const drl_gltf *gltf, const char *pointer, drl_gltf_target *target);

/* Whether a channel that drives a mesh, camera or light drives this node of the file. */
bool drl_gltf_target_reaches(const drl_gltf_target *target, const drl_json_value *node);

#endif
