#include "core/assets/mesh/level_error.h"

#include "core/assets/mesh/nearest_points.h"

#include <drawlane/memory.h>

#include <cglm/struct.h>

enum {
    INFLUENCES = 4
};

/* A normal that is off by some angle changes the shade by less than a colour that is off by as
 * much.
 */
static const float normal_weight = 0.25f;

/* A vertex, and the point of the level that stands in for it. */
typedef struct comparison {
    const drl_mesh_part *part;
    uint32_t vertex;
    drl_surface_point point;
    float triangle_size; /* its longest edge */
} comparison;

/* The distance between the vertex's `width` values and the level's. 0 if `values` is NULL. */
static float difference(const comparison *at, const float *values, size_t width) {
    float sum = 0;
    for (size_t k = 0; values && k < width; k++) {
        float change = -values[at->vertex * width + k];
        for (int i = 0; i < 3; i++) {
            change += at->point.shares[i] * values[at->point.triangle[i] * width + k];
        }
        sum += change * change;
    }
    return sqrtf(sum);
}

static float morph_error(const comparison *at) {
    float worst = 0;
    for (size_t target = 0; at->part->morph_positions && target < at->part->morph_count; target++) {
        const vec3s *offsets = at->part->morph_positions + target * at->part->vertex_count;
        worst = fmaxf(worst, difference(at, (const float *)offsets, 3));
    }
    return worst;
}

static float weight_of(const drl_mesh_part *part, size_t vertex, float joint) {
    float weight = 0;
    for (size_t i = vertex * INFLUENCES; i < (vertex + 1) * INFLUENCES; i++) {
        weight += part->joints[i] == joint ? part->weights[i] : 0;
    }
    return weight;
}

/* How far the two part when one joint turns by a radian, about a point near the triangle. Even
 * where the weights agree, a bent limb is curved and the triangle is flat. */
static float joint_error(const comparison *at, float joint) {
    const drl_mesh_part *part = at->part;
    const float own_weight = weight_of(part, at->vertex, joint);
    float weight_change = 0;
    vec3s bend = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        const uint32_t corner = at->point.triangle[i];
        const float change = at->point.shares[i] * (weight_of(part, corner, joint) - own_weight);
        const vec3s arm = glms_vec3_sub(part->positions[corner], part->positions[at->vertex]);
        weight_change += change;
        bend = glms_vec3_muladds(arm, change, bend);
    }
    return glms_vec3_norm(bend) + fabsf(weight_change) * at->triangle_size;
}

static float skin_error(const comparison *at) {
    const uint32_t *triangle = at->point.triangle;
    const size_t vertices[] = {at->vertex, triangle[0], triangle[1], triangle[2]};
    float worst = 0;
    for (size_t i = 0; at->part->joints && i < (size_t)DRL_COUNT_OF(vertices) * INFLUENCES; i++) {
        const size_t influence = vertices[i / INFLUENCES] * INFLUENCES + i % INFLUENCES;
        if (at->part->weights[influence] > 0) {
            worst = fmaxf(worst, joint_error(at, at->part->joints[influence]));
        }
    }
    return worst;
}

/* How far the texture slides over the surface. Where the triangle spans few texels, as with a
 * palette, it cannot slide farther than across the triangle. */
static float uv_error(const comparison *at, const vec2s *uvs) {
    float uv_size = FLT_MIN;
    for (int i = 0; uvs && i < 3; i++) {
        const uint32_t *triangle = at->point.triangle;
        uv_size = fmaxf(uv_size, glms_vec2_distance(uvs[triangle[i]], uvs[triangle[(i + 1) % 3]]));
    }
    /* Less than this is rounding, even in the largest texture. */
    const float slide = fmaxf(difference(at, (const float *)uvs, 2) - 1e-5f, 0);
    return fminf(slide, uv_size) / uv_size * at->triangle_size;
}

static float error_at(const drl_mesh_part *part, uint32_t vertex, drl_surface_point point) {
    comparison at = {.part = part, .vertex = vertex, .point = point};
    for (int i = 0; i < 3; i++) {
        const float edge = glms_vec3_distance(part->positions[point.triangle[i]],
                                              part->positions[point.triangle[(i + 1) % 3]]);
        at.triangle_size = fmaxf(at.triangle_size, edge);
    }
    /* A wrong shade shows the more, the larger the triangle that it covers. */
    const float shade = fmaxf(difference(&at, (const float *)part->colors, 4),
                              normal_weight * difference(&at, (const float *)part->normals, 3));
    const float movement = fmaxf(morph_error(&at), skin_error(&at));
    const float slide = fmaxf(uv_error(&at, part->uvs), uv_error(&at, part->second_uvs));
    return fmaxf(shade * at.triangle_size, fmaxf(movement, slide));
}

drl_result drl_level_error(const drl_mesh_part *part, const uint32_t *corners,
                           uint32_t corner_count, float *error) {
    drl_surface_point *points = drl_nearest_points(part, corners, corner_count);
    if (!points) {
        return DRL_ERROR_MEMORY;
    }
    *error = 0;
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        if (points[vertex].triangle) {
            *error = fmaxf(*error, error_at(part, vertex, points[vertex]));
        }
    }
    drl_free(points);
    return DRL_OK;
}
