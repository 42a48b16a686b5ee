/* A model is a tree of nodes with their meshes, and the clips that move them. It comes from a file
 * or from your own structs, and drl_model_spawn turns it into entities. */
#ifndef DRAWLANE_MODEL_H
#define DRAWLANE_MODEL_H

#include <drawlane/mesh.h>

DRL_BEGIN_API

typedef struct drl_model {
    uint32_t index;
    uint32_t generation;
} drl_model;

#define DRL_NO_NODE UINT32_MAX
#define DRL_NO_CLIP UINT32_MAX

/* The members mean the same as in drl_camera. */
typedef struct drl_model_camera {
    bool is_orthographic;
    float field_of_view;
    float height;
    float near_plane;
    float far_plane;
} drl_model_camera;

typedef enum drl_model_light_type {
    DRL_MODEL_LIGHT_DIRECTIONAL,
    DRL_MODEL_LIGHT_POINT,
    DRL_MODEL_LIGHT_SPOT,
} drl_model_light_type;

/* The members mean the same as in the components of light.h. */
typedef struct drl_model_light {
    drl_model_light_type type;
    drl_color color;
    float intensity;
    float range;
    float inner_angle;
    float outer_angle;
} drl_model_light;

/* The transform of one instance, relative to its node. */
typedef struct drl_model_instance {
    vec3s position;
    drl_rotation rotation;
    vec3s scale;
} drl_model_instance;

/* Zero has a meaning of its own in `parent` and `scale`, so start from drl_model_node_at. */
typedef struct drl_model_node {
    const char *name; /* "" for an unnamed node */
    uint32_t parent;  /* an earlier node, or DRL_NO_NODE */
    vec3s position;   /* these three are relative to the parent */
    drl_rotation rotation;
    vec3s scale;
    drl_mesh mesh; /* may be none */

    /* A skin: the node index for each joint that the mesh uses. The mesh then follows those nodes
     * instead of this one. If `inverse_binds` is NULL, the nodes' rest pose is the bind pose. */
    const uint32_t *joints;
    const drl_affine *inverse_binds;
    uint32_t joint_count;

    const float *morph_weights; /* at rest; NULL for zeros */
    uint32_t morph_count;

    /* If there are instances, a mesh with no skin is shown at each instance instead of at the
     * node. */
    const drl_model_instance *instances;
    uint32_t instance_count;

    const drl_model_camera *camera; /* these two may be NULL */
    const drl_model_light *light;

    bool is_hidden; /* the node's entity gets the tag drl_hidden */
} drl_model_node;

/* Returns an empty node with no rotation and a scale of 1. */
drl_model_node drl_model_node_at(const char *name, uint32_t parent, vec3s position);

/* The property that a track animates. The comments give the floats per value. */
typedef enum drl_track_property {
    DRL_TRACK_POSITION,     /* 3 */
    DRL_TRACK_ROTATION,     /* 4, as in drl_rotation */
    DRL_TRACK_SCALE,        /* 3 */
    DRL_TRACK_MORPH,        /* the node's morph_count */
    DRL_TRACK_MORPH_WEIGHT, /* 1: the weight of the morph target `index` alone */
    DRL_TRACK_VISIBLE,      /* 1: the node is hidden below 0.5 */

    /* These need a node with a light or a camera. The colour has 3 floats, and the others 1. */
    DRL_TRACK_LIGHT_COLOR,
    DRL_TRACK_LIGHT_INTENSITY,
    DRL_TRACK_LIGHT_RANGE,
    DRL_TRACK_LIGHT_INNER_ANGLE,
    DRL_TRACK_LIGHT_OUTER_ANGLE,
    DRL_TRACK_CAMERA_FIELD_OF_VIEW,
    DRL_TRACK_CAMERA_HEIGHT,
    DRL_TRACK_CAMERA_NEAR_PLANE,
    DRL_TRACK_CAMERA_FAR_PLANE,

    /* One `member` of the model's material `index`: a number, a colour, or a map's scale, rotation
     * or offset. Of the colours, only `color` has its alpha. If a clip has several tracks for one
     * member, their values multiply. The model sets `node` to DRL_NO_NODE. */
    DRL_TRACK_MATERIAL,
} drl_track_property;

typedef enum drl_curve {
    DRL_CURVE_LINEAR, /* rotations use slerp, along the shorter arc */
    DRL_CURVE_STEP,
    /* Three values per key: the incoming slope, the key's value, and the outgoing slope. Slopes are
     * per second. */
    DRL_CURVE_CUBIC,
} drl_curve;

/* A track holds its first value before its first key, and its last value after its last key. */
typedef struct drl_track {
    uint32_t node;
    drl_track_property property;
    drl_curve curve;
    uint32_t key_count;
    const float *times; /* seconds from 0, in order */
    const float *values;
    uint32_t index;  /* of a morph target or a material, for the properties that say so */
    uint32_t member; /* such as offsetof(drl_material_desc, color_map.offset) */
} drl_track;

typedef struct drl_clip {
    const char *name;
    const drl_track *tracks; /* the model sorts them by node */
    uint32_t track_count;
    float duration; /* seconds; 0 means the time of the clip's last key */
} drl_clip;

typedef struct drl_model_scene {
    const char *name;
    const uint32_t *roots; /* the scene shows these nodes and their descendants */
    uint32_t root_count;
} drl_model_scene;

/* The material that one part of a mesh has in one variant. Parts with no entry keep their own. */
typedef struct drl_variant_part {
    uint32_t variant; /* an index into the model's `variants` */
    drl_mesh mesh;
    uint32_t part;
    uint32_t material; /* an index into the model's `materials` */
} drl_variant_part;

typedef struct drl_model_data {
    const drl_model_node *nodes;
    uint32_t node_count;
    const drl_clip *clips;
    uint32_t clip_count;
    const drl_model_scene *scenes; /* if there are no scenes, all nodes are shown */
    uint32_t scene_count;
    uint32_t default_scene;

    /* The store fills in these two. */
    drl_box bounds;    /* of the default scene's meshes at rest; all zeros if it has none */
    uint32_t revision; /* starts at 1, and rises with each reload */

    /* The materials that tracks and variants refer to. Other entries may be none. */
    const drl_material *materials;
    uint32_t material_count;

    /* Named sets of materials, such as the colours that a shoe comes in. See variant.h. */
    const char *const *variants;
    uint32_t variant_count;
    const drl_variant_part *variant_parts; /* the model sorts them */
    uint32_t variant_part_count;
} drl_model_data;

/* Copies everything that `data` points to, and holds the meshes and materials. */
drl_model drl_model_create(drl_assets *assets, const drl_model_data *data);

/* Reads glTF 2.0, as .gltf or .glb, or OBJ. A failure names the file, the location within it and
 * the cause, and leaves the store unchanged. */
drl_model drl_model_load(drl_assets *assets, const char *path);

/* Like drl_model_load, from a file's bytes. Other files that the model names are looked for beside
 * `path`, which need not exist. If `path` is NULL, no file is opened. */
drl_model drl_model_load_memory(drl_assets *assets, const void *bytes, size_t size,
                                const char *path);

/* Calls drl_mesh_generate_levels on each of the model's meshes, and gives the levels their material
 * variants. A reload drops the levels. */
drl_result drl_model_generate_levels(drl_assets *assets, drl_model model, float max_error);

typedef struct drl_clip_source {
    drl_model model;
    const char *clip; /* the name of one of its clips, or NULL for all */
    const char *name; /* optional: a new name for that one clip */
} drl_clip_source;

/* Returns a new model that shares the meshes of `model`, and has its clips and those of the
 * sources. A clip takes the place of an earlier one of its name. Joints are matched by name, and
 * positions are scaled to the model's own bone lengths. The skeletons must agree on the joints'
 * axes. The sources may then be released. */
drl_model drl_model_with_clips(drl_assets *assets, drl_model model, const drl_clip_source *sources,
                               uint32_t source_count);

/* Reads the model's file again, with the files that it names. Entities spawned from the model show
 * the new meshes, materials and clips, and keep their own tree, transforms and joints. On failure
 * the model is unchanged. */
drl_result drl_model_reload(drl_assets *assets, drl_model model);

/* Returns the absolute path of the model's file, valid until the model is freed. NULL if the model
 * has no file, or the handle is stale. */
const char *drl_model_path(const drl_assets *assets, drl_model model);

/* Undoes one create or load. */
drl_result drl_model_release(drl_assets *assets, drl_model model);

/* Returns NULL for none or a stale handle, and records no error. Valid until the model is reloaded
 * or freed. */
const drl_model_data *drl_model_get(const drl_assets *assets, drl_model model);

/* Returns the index of the first clip with this name. Otherwise returns DRL_NO_CLIP, and records an
 * error that lists the model's clips. */
uint32_t drl_model_find_clip(const drl_assets *assets, drl_model model, const char *name);

DRL_END_API

#endif
