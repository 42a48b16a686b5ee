/* The built-in portable pathways, and the geometry that they build. */
#ifndef DRL_PATHWAYS_PORTABLE_H
#define DRL_PATHWAYS_PORTABLE_H

#include "core/base/try.h"
#include "core/math/eye_space.h"
#include "pathways/packet/geometry.h"

#include <drawlane/triangles.h>

extern const drl_pathway_desc drl_portable_sprites;
extern const drl_pathway_desc drl_portable_static_meshes;
extern const drl_pathway_desc drl_portable_dynamic_meshes;
extern const drl_pathway_desc drl_portable_skeletal_meshes;
extern const drl_pathway_desc drl_portable_particles;
extern const drl_pathway_desc drl_portable_strokes;
extern const drl_pathway_desc drl_portable_text;
extern const drl_pathway_desc drl_portable_sky;

/* Collects triangles, in memory that lasts for the frame. */
typedef struct drl_builder {
    vec3s origin; /* the point in the world from which `positions` are measured */
    vec3s *positions;
    vec2s *uvs;
    drl_color *colors;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} drl_builder;

/* Allocates room for that many vertices and indices. The calls that add them do not check it. */
drl_result drl_builder_open(drl_builder *builder, drl_emitter *emitter, size_t vertex_count,
                            size_t index_count);

/* Moves an empty builder's origin near the eye, so that positions stay exact far out in the world.
 */
void drl_builder_follow_eye(drl_builder *builder, const drl_emitter *emitter);

/* `position` is measured from the builder's origin. */
static inline void drl_builder_add(drl_builder *builder, vec3s position, vec2s uv,
                                   drl_color color) {
    builder->positions[builder->vertex_count] = position;
    builder->uvs[builder->vertex_count] = uv;
    builder->colors[builder->vertex_count++] = color;
}

/* Adds the triangles of a grid whose `side` by `side` vertices were just added, in rows from the
 * top left. If a vertex is not finite, drops the grid, as a GPU would. */
void drl_builder_index_grid(drl_builder *builder, uint32_t side);

/* `plane` is measured from the builder's origin. `edges` and `uvs` are left, top, right and bottom.
 */
void drl_builder_add_quad(drl_builder *builder, const drl_affine *plane, const float edges[4],
                          const float uvs[4], drl_color color);

/* A drl_triangles with the look's texture, blend and material, for a builder's vertices. */
drl_triangles drl_triangles_like(const drl_look *look);

/* Emits the triangles added so far, if any. Later ones use the rest of the room. */
drl_result drl_builder_flush(drl_builder *builder, drl_emitter *emitter,
                             const drl_triangles *triangles);

static inline vec3s drl_rgb_of(drl_color color) {
    return drl_vec3(color.r, color.g, color.b);
}

/* Transforms a normal so that it stays perpendicular to its surface. The result has length 1 or 0.
 */
vec3s drl_transform_normal(const drl_affine *placement, vec3s normal);

static inline const drl_pass_uniforms *drl_emitter_uniforms(const drl_emitter *emitter) {
    return drl_emitter_pass(emitter)->uniforms;
}

#endif
