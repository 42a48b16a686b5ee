/* Clustered lighting. A view's frustum is divided into columns, rows and depth slices, and each
 * cluster lists the point and spot lights that reach it. local_lights.glsl reads the result, and
 * must use the same constants. */
#ifndef DRL_VIEWPORT_CULLING_CLUSTERS_H
#define DRL_VIEWPORT_CULLING_CLUSTERS_H

#include "core/base/array.h"
#include "core/viewport/culling/view_setup.h"

#include <drawlane/graph.h>

enum {
    DRL_CLUSTER_COLUMNS = 16,
    DRL_CLUSTER_ROWS = 8,
    DRL_CLUSTER_SLICES = 32,
    DRL_CLUSTER_COUNT = DRL_CLUSTER_COLUMNS * DRL_CLUSTER_ROWS * DRL_CLUSTER_SLICES,
    /* Slices thicken with distance: the last is about this many times as thick as the first. */
    DRL_CLUSTER_GROWTH = 256,
};

/* One light as shaders read it, in three texels. A spot light's attenuation at an angle from its
 * axis is the square of clamp(cos(angle) * cone_scale + cone_offset, 0, 1). */
typedef struct drl_light_texels {
    vec3s position; /* in the buffer, as an offset from the view's eye */
    float range;
    vec3s color;
    float cone_scale;
    vec3s axis;
    float cone_offset;
} drl_light_texels;

/* A light's shadow map, in the five texels after the light's own. */
typedef struct drl_shadow_texels {
    drl_affine to_local; /* takes offsets from the view's eye into the map's space */
    float corner[2];     /* of the first tile, in texels */
    float side;
    float layer;
    float half_extent;
    /* A point that lies d ahead has the depth `depth_scale / d - depth_offset`. */
    float depth_scale;
    float depth_offset;
    float is_cube;
} drl_shadow_texels;

/* Marks an entry of a cluster's list whose light has a shadow map. Those entries come first. */
#define DRL_CLUSTER_HAS_SHADOW UINT32_C(0x80000000)

typedef struct drl_local_light {
    drl_light_texels texels;
    drl_sphere bounds;
    uint32_t map; /* an index into `maps` plus 1, or 0 for no shadow */
} drl_local_light;

typedef struct drl_visible_light {
    drl_sphere bounds; /* in view space, but with z as the distance ahead */
    uint32_t entry;    /* for the clusters' lists */
} drl_visible_light;

typedef struct drl_clusters {
    DRL_ARRAY(drl_local_light) lights;
    DRL_ARRAY(drl_light_map) maps;
    DRL_ARRAY(drl_visible_light) visible; /* of the view that is being added */
    /* The buffer that shaders read. Each view adds three parts: its visible lights; a table with
     * the start of each cluster's list, plus the end of the last; and the lists, which name each
     * light by its first texel. */
    DRL_ARRAY(uint32_t) words;
} drl_clusters;

drl_local_light drl_local_light_of(const drl_light *light, const drl_affine *placement);

/* Appends a view's data to `words`, and sets the `cluster_` members of `uniforms` to locate it. */
drl_result drl_clusters_add_view(drl_clusters *clusters, const drl_view_setup *setup,
                                 drl_pass_uniforms *uniforms);

#endif
