/* Geometry. A mesh is one or more parts, each with its own streams and material. */
#ifndef DRAWLANE_MESH_H
#define DRAWLANE_MESH_H

#include <drawlane/material.h>
#include <drawlane/math.h>

DRL_BEGIN_API

typedef struct drl_mesh {
    uint32_t index;
    uint32_t generation;
} drl_mesh;

typedef enum drl_topology {
    DRL_TRIANGLES, /* counter-clockwise, seen from the front */
    DRL_LINES,
    DRL_POINTS,
} drl_topology;

/* Only the positions are required. Each stream that is there has `vertex_count` elements. */
typedef struct drl_mesh_part {
    uint32_t vertex_count;
    const vec3s *positions;
    const vec3s *normals; /* without them, faces are lit flat */
    const vec2s *uvs;
    const vec2s *second_uvs; /* for maps that ask for them */
    const drl_color *colors;
    /* For normal maps; without them, shaders work them out from the UVs. Four floats for each
     * vertex, as in glTF: the direction in which U grows, and -1 where the UVs are mirrored,
     * else 1. */
    const float *tangents;
    uint32_t index_count;
    const uint32_t *indices; /* without them, vertices are taken in order */
    drl_topology topology;
    drl_material material; /* none is the default material */

    /* Levels of detail: the part is drawn only while the sphere around its whole mesh spans from
     * `min_size` to below `max_size` of the view's height. Zero sets no limit. */
    float min_size;
    float max_size;

    /* For skeletal meshes. Four floats for each vertex: whole numbers below DRL_MAX_JOINTS, and how
     * much each of those joints counts. A vertex with no weight stays with its entity. */
    const float *joints;
    const float *weights;
    /* Offsets for each vertex, one morph target after another. The normals are optional. */
    uint32_t morph_count;
    const vec3s *morph_positions;
    const vec3s *morph_normals;
} drl_mesh_part;

enum {
    DRL_MAX_JOINTS = 4096
};

/* Copies the parts. Refuses positions that are not finite and indices past the vertices. */
drl_mesh drl_mesh_create(drl_assets *assets, const drl_mesh_part *parts, uint32_t part_count);

/* Built-in meshes, one unit across and centred on the origin; the plane faces +Y. The store owns
 * them: each call gives the same handle, which needs no release. */
drl_mesh drl_mesh_cube(drl_assets *assets);
drl_mesh drl_mesh_sphere(drl_assets *assets);
drl_mesh drl_mesh_plane(drl_assets *assets);

/* Gives the mesh new parts, of any size, under the same handle. Memory is reused where it can be,
 * so this may be called each frame. On failure the mesh is as it was. */
drl_result drl_mesh_replace(drl_assets *assets, drl_mesh mesh, const drl_mesh_part *parts,
                            uint32_t part_count);

/* Overwrites a stretch of one part with the streams and indices that `values` has, starting at
 * `first_vertex` and `first_index`. Its topology, material and morph targets are not used. */
drl_result drl_mesh_write(drl_assets *assets, drl_mesh mesh, uint32_t part, uint32_t first_vertex,
                          uint32_t first_index, const drl_mesh_part *values);

/* Undoes one create. */
drl_result drl_mesh_release(drl_assets *assets, drl_mesh mesh);

typedef struct drl_mesh_data {
    const drl_mesh_part *parts;
    uint32_t part_count;
    drl_box bounds;    /* holds every position; all zeros when there is none */
    uint32_t revision; /* starts at 1, and rises with each change */

    /* For bounds that follow a pose. A box that holds nothing has its minimum above its maximum. */
    const drl_box *joint_bounds; /* of the positions that each joint moves */
    uint32_t joint_count;
    drl_box unweighted_bounds; /* of those that none does */
    float morph_reach;         /* the longest offset of any morph target */
} drl_mesh_data;

/* NULL, with no failure recorded, for none or a stale handle. Valid until the mesh is changed or
 * freed. */
const drl_mesh_data *drl_mesh_get(const drl_assets *assets, drl_mesh mesh);

/* The rest is for backends, which treat all streams alike. More will be appended. */
typedef enum drl_stream {
    DRL_STREAM_POSITION,
    DRL_STREAM_NORMAL,
    DRL_STREAM_UV,
    DRL_STREAM_COLOR,
    DRL_STREAM_JOINTS,
    DRL_STREAM_WEIGHTS,
    DRL_STREAM_SECOND_UV,
    DRL_STREAM_TANGENT,
    DRL_STREAM_COUNT,
} drl_stream;

typedef struct drl_stream_format {
    const char *name;
    uint32_t width;  /* floats in an element */
    float absent[4]; /* what a shader reads where a part lacks the stream */
} drl_stream_format;

/* A constant, for a stream below DRL_STREAM_COUNT. */
const drl_stream_format *drl_stream_format_of(drl_stream stream);

/* NULL if the part lacks it. */
const float *drl_mesh_stream(const drl_mesh_part *part, drl_stream stream);

typedef struct drl_mesh_change {
    drl_range vertices;
    drl_range indices;
} drl_mesh_change;

/* What a copy of one part made at `revision` lacks: all of it if that was long ago, or if the mesh
 * has been replaced since. */
drl_mesh_change drl_mesh_changes(const drl_assets *assets, drl_mesh mesh, uint32_t part,
                                 uint32_t revision);

DRL_END_API

#endif
