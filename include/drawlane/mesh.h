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

/* Only the positions are required. Each stream that is present has `vertex_count` elements. */
typedef struct drl_mesh_part {
    uint32_t vertex_count;
    const vec3s *positions;
    const vec3s *normals; /* if NULL, faces are lit flat */
    const vec2s *uvs;
    const vec2s *second_uvs; /* for maps that set uses_second_uvs */
    const drl_color *colors;
    /* For normal maps. If NULL, shaders derive the tangents from the UVs. Four floats per vertex,
     * as in glTF: the direction in which U grows, then -1 where the UVs are mirrored, or else 1. */
    const float *tangents;
    uint32_t index_count;
    const uint32_t *indices; /* if NULL, vertices are taken in order */
    drl_topology topology;
    drl_material material; /* none is the default material */

    /* Levels of detail: the part is drawn only while the whole mesh's bounding sphere covers at
     * least `min_size` and less than `max_size` of the view's height. Zero sets no limit. */
    float min_size;
    float max_size;

    /* For skeletal meshes. Four floats per vertex in each array: joint indices below
     * DRL_MAX_JOINTS, and the weights of those joints. A vertex with no weight moves with its
     * entity. */
    const float *joints;
    const float *weights;
    /* Offsets for each vertex, one morph target after another. The normals and tangents are
     * optional. */
    uint32_t morph_count;
    const vec3s *morph_positions;
    const vec3s *morph_normals;
    const vec3s *morph_tangents;
} drl_mesh_part;

enum {
    DRL_MAX_JOINTS = 4096
};

/* Copies the parts. Refuses positions that are not finite and indices past the vertices. */
drl_mesh drl_mesh_create(drl_assets *assets, const drl_mesh_part *parts, uint32_t part_count);

/* Built-in meshes, one unit across and centred on the origin; the plane faces +Y. The store owns
 * them: each call returns the same handle, which needs no release. */
drl_mesh drl_mesh_cube(drl_assets *assets);
drl_mesh drl_mesh_sphere(drl_assets *assets);
drl_mesh drl_mesh_plane(drl_assets *assets);

/* Gives the mesh new parts, of any size, under the same handle. Memory is reused where possible, so
 * this may be called each frame. On failure the mesh is unchanged. */
drl_result drl_mesh_replace(drl_assets *assets, drl_mesh mesh, const drl_mesh_part *parts,
                            uint32_t part_count);

/* Overwrites a range of one part with the streams and indices in `values`, starting at
 * `first_vertex` and `first_index`. The topology, material and morph targets of `values` are
 * ignored. */
drl_result drl_mesh_write(drl_assets *assets, drl_mesh mesh, uint32_t part, uint32_t first_vertex,
                          uint32_t first_index, const drl_mesh_part *values);

/* Adds simpler levels of detail to the mesh, as further parts. Each has about half the triangles of
 * the one before, and is drawn once its error is less than `max_error` of the view's height. 0
 * means 0.001, which is a pixel at 1080p. Lines, points and parts that have size limits stay as
 * they are, so a second call adds nothing. Levels are copies: drl_mesh_write changes only the part
 * that it names. */
drl_result drl_mesh_generate_levels(drl_assets *assets, drl_mesh mesh, float max_error);

/* Undoes one create. */
drl_result drl_mesh_release(drl_assets *assets, drl_mesh mesh);

typedef struct drl_mesh_data {
    const drl_mesh_part *parts;
    uint32_t part_count;
    drl_box bounds;    /* contains every position; all zeros for an empty mesh */
    uint32_t revision; /* starts at 1, and rises with each change */

    /* For bounds that follow a pose. An empty box has its minimum above its maximum. */
    const drl_box *joint_bounds; /* of the positions that each joint moves */
    uint32_t joint_count;
    drl_box unweighted_bounds; /* of the positions that no joint moves */
    float morph_reach;         /* the longest offset of any morph target */
} drl_mesh_data;

/* Returns NULL for none or a stale handle, and records no error. Valid until the mesh is changed or
 * freed. */
const drl_mesh_data *drl_mesh_get(const drl_assets *assets, drl_mesh mesh);

/* The rest of this header is for backends, which treat all streams alike. More streams will be
 * appended. */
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
    float absent[4]; /* the value that a shader reads if a part lacks the stream */
} drl_stream_format;

/* Returns a pointer to constant data. `stream` must be below DRL_STREAM_COUNT. */
const drl_stream_format *drl_stream_format_of(drl_stream stream);

/* Returns NULL if the part lacks the stream. */
const float *drl_mesh_stream(const drl_mesh_part *part, drl_stream stream);

typedef struct drl_mesh_change {
    drl_range vertices;
    drl_range indices;
} drl_mesh_change;

/* Returns the ranges of one part that have changed since `revision`. Returns the whole part if that
 * revision is too old, or if the mesh has been replaced since. */
drl_mesh_change drl_mesh_changes(const drl_assets *assets, drl_mesh mesh, uint32_t part,
                                 uint32_t revision);

DRL_END_API

#endif
