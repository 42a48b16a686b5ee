/* Finds out on the CPU whether a drawable covers any pixel of a view, for the built-in kinds'
 * `explain` functions. For drl_viewport_pick, it finds the nearest surface in one pixel. */
#ifndef DRL_COMPONENTS_COVERAGE_H
#define DRL_COMPONENTS_COVERAGE_H

#include <drawlane/kind.h>

/* The tests that a shape must pass, in their order. */
typedef enum drl_coverage_stage {
    DRL_COVERAGE_EMPTY,
    DRL_COVERAGE_NO_AREA,
    DRL_COVERAGE_OUTSIDE,
    DRL_COVERAGE_TOO_FAR,
    DRL_COVERAGE_TOO_NEAR,
    DRL_COVERAGE_EDGE_ON,
    DRL_COVERAGE_BACK_FACE,
    DRL_COVERAGE_TOO_SMALL,
    DRL_COVERAGE_SEEN,
} drl_coverage_stage;

/* Start it zeroed, but for the sighting. */
typedef struct drl_coverage {
    const drl_sighting *sighting;
    bool culls_back_faces;
    drl_coverage_stage furthest; /* of the shapes so far */
} drl_coverage;

/* `edges` are left, top, right and bottom, in `plane`. */
void drl_coverage_add_quad(drl_coverage *coverage, const drl_affine *plane, const float edges[4]);

/* Returns the position of one of the part's vertices, in the entity's space. */
typedef vec3s drl_vertex_position(const drl_sighting *sighting, uint32_t vertex);

vec3s drl_vertex_at_rest(const drl_sighting *sighting, uint32_t vertex);

/* Adds the sighting's geometry, as primitives of `corners` corners that start `stride` apart. Lines
 * and points are `width` pixels wide. */
void drl_coverage_add_part(drl_coverage *coverage, drl_vertex_position *position, uint32_t corners,
                           uint32_t stride, float width);

/* Whether more shapes could not change the answer. A pick needs all, to find the nearest. */
bool drl_coverage_is_settled(const drl_coverage *coverage);

/* Why no shape was seen, or NULL. */
const char *drl_coverage_reason(const drl_coverage *coverage);

/* Why the sighting's colour or alpha hides it, or NULL. `cutoff` holds if the look has no material.
 */
const char *drl_explain_color(const drl_sighting *sighting, drl_color tint, float cutoff);

/* The whole explanation for a mesh with drl_mesh_parameters. If `position` may mirror triangles,
 * those that face away count as seen. */
const char *drl_explain_mesh(const drl_sighting *sighting, drl_vertex_position *position,
                             bool may_mirror);

#endif
