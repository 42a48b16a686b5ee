#include "components/coverage.h"

#include "core/assets/material/opacity.h"
#include "core/assets/mesh/corners.h"
#include "core/math/affine.h"
#include "core/math/eye_space.h"
#include "core/viewport/sighting.h"

#include <drawlane/meshes.h>

#include <cglm/struct.h>

enum {
    MOST_CORNERS = 3 + 6 /* each clipping plane can add one to a triangle's */
};

/* A corner is (x, y, distance ahead, w), where x / w and y / w run from -1 to 1 across the view. */
typedef struct polygon {
    vec4s corners[MOST_CORNERS];
    uint32_t count;
    bool is_clipped;
} polygon;

static vec4s to_view(const drl_sighting *sighting, const drl_affine *space, vec3s point) {
    const drl_pass_uniforms *view = sighting->view;
    if (sighting->look.is_on_screen) {
        point = drl_affine_point(space, point);
        return (vec4s){{2 * point.x / view->size[0] - 1, 2 * point.y / view->size[1] - 1, 0, 1}};
    }
    const drl_affine from_eye = drl_affine_relative_to(space, drl_affine_position(&view->eye));
    point = drl_affine_point(&from_eye, point);
    const float ahead = -glms_vec3_dot(point, drl_affine_column(&view->eye, 2));
    return (vec4s){{glms_vec3_dot(point, drl_affine_column(&view->eye, 0)) / view->half_extent[0],
                    glms_vec3_dot(point, drl_affine_column(&view->eye, 1)) / view->half_extent[1],
                    ahead, view->is_orthographic ? 1 : ahead}};
}

/* Keeps the points where dot(plane, point) + offset >= 0. Returns whether there are any. */
static bool clip(polygon *shape, vec4s plane, float offset) {
    polygon kept = {.is_clipped = shape->is_clipped};
    for (uint32_t i = 0; i < shape->count; i++) {
        const vec4s from = shape->corners[i];
        const vec4s to = shape->corners[(i + 1) % shape->count];
        const float before = glms_vec4_dot(plane, from) + offset;
        const float after = glms_vec4_dot(plane, to) + offset;
        if (before >= 0 && kept.count < MOST_CORNERS) {
            kept.corners[kept.count++] = from;
        }
        if ((before >= 0) != (after >= 0) && kept.count < MOST_CORNERS) {
            kept.corners[kept.count++] = glms_vec4_lerp(from, to, before / (before - after));
            kept.is_clipped = true;
        }
    }
    *shape = kept;
    return kept.count > 0;
}

/* The x (axis 0) or y of the picked pixel, from -1 to 1 across the view. */
static double picked_place(const drl_sighting *sighting, int axis) {
    const double across =
        2 * (double)sighting->pick->pixel.raw[axis] / (double)sighting->view->size[axis] - 1;
    return axis == 1 && !sighting->look.is_on_screen ? -across : across;
}

/* The view, or the point that is picked, counts as `margin` pixels larger on each side. */
static drl_coverage_stage clip_to_view(const drl_sighting *sighting, polygon *shape, float margin) {
    const drl_pass_uniforms *view = sighting->view;
    for (int side = 0; side < 4; side++) {
        const int axis = side / 2;
        const float sign = side % 2 ? 1 : -1;
        const float edge = sighting->pick ? -sign * (float)picked_place(sighting, axis) : 1;
        vec4s plane = {.w = edge + 2 * margin / view->size[axis]};
        plane.raw[axis] = sign;
        if (!clip(shape, plane, 0)) {
            return DRL_COVERAGE_OUTSIDE;
        }
    }
    if (sighting->look.is_on_screen) {
        return DRL_COVERAGE_SEEN;
    }
    if (!clip(shape, (vec4s){.z = -1}, view->far_plane)) {
        return DRL_COVERAGE_TOO_FAR;
    }
    return clip(shape, (vec4s){.z = 1}, -view->near_plane) ? DRL_COVERAGE_SEEN
                                                           : DRL_COVERAGE_TOO_NEAR;
}

static double pixel_of(const drl_sighting *sighting, vec4s corner, int axis) {
    const double across = (double)corner.raw[axis] / (double)corner.w;
    return (across + 1) / 2 * (double)sighting->view->size[axis];
}

/* Twice the area in pixels, which is positive if the corners run counter-clockwise. */
static double signed_area(const drl_sighting *sighting, const polygon *shape) {
    double area = 0;
    const vec4s *corners = shape->corners;
    const double x = pixel_of(sighting, corners[0], 0);
    const double y = pixel_of(sighting, corners[0], 1);
    for (uint32_t i = 1; i + 1 < shape->count; i++) {
        area +=
            (pixel_of(sighting, corners[i], 0) - x) * (pixel_of(sighting, corners[i + 1], 1) - y) -
            (pixel_of(sighting, corners[i], 1) - y) * (pixel_of(sighting, corners[i + 1], 0) - x);
    }
    return area;
}

/* Whether the shape lies between two rows or two columns of samples. */
static bool misses_samples(const drl_sighting *sighting, const polygon *shape) {
    /* The standard four samples lie in four rows and four columns of a pixel. */
    const double lines = sighting->is_multisampled ? 4 : 1;
    const double snapping = 1.0 / 32;
    bool misses = false;
    for (int axis = 0; axis < 2; axis++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (uint32_t i = 0; i < shape->count; i++) {
            least = fmin(least, lines * pixel_of(sighting, shape->corners[i], axis));
            most = fmax(most, lines * pixel_of(sighting, shape->corners[i], axis));
        }
        misses |= round(least - snapping) == round(most + snapping);
    }
    return misses;
}

static bool is_culled(const drl_coverage *coverage, const drl_affine *space, double area) {
    return coverage->culls_back_faces && (area < 0) != (drl_affine_determinant(space) < 0);
}

static bool has_area(const drl_affine *space, const vec3s points[3]) {
    const mat4s matrix = drl_affine_to_mat4(space);
    const vec3s normal =
        glms_vec3_cross(glms_mat4_mulv3(matrix, glms_vec3_sub(points[1], points[0]), 0),
                        glms_mat4_mulv3(matrix, glms_vec3_sub(points[2], points[0]), 0));
    return normal.x != 0 || normal.y != 0 || normal.z != 0;
}

/* Shrinks a triangle to its point under the picked pixel. Clipping would lose a large triangle to
 * rounding, so this finds the point's barycentric weights. */
static drl_coverage_stage pick_triangle(const drl_coverage *coverage, const drl_affine *space,
                                        polygon *shape) {
    const drl_sighting *sighting = coverage->sighting;
    double x[3];
    double y[3];
    for (int i = 0; i < 3; i++) {
        const vec4s corner = shape->corners[i];
        x[i] = (double)corner.x - picked_place(sighting, 0) * (double)corner.w;
        y[i] = (double)corner.y - picked_place(sighting, 1) * (double)corner.w;
    }
    double area = 0;
    double distance = 0;
    bool has_sign[2] = {false, false};
    for (int i = 0; i < 3; i++) {
        const double weight = x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3];
        has_sign[weight < 0] |= weight != 0;
        area += weight;
        distance += weight * (double)shape->corners[i].z;
    }
    if (has_sign[0] == has_sign[1]) {
        return DRL_COVERAGE_OUTSIDE;
    }
    const float ahead = (float)(distance / area);
    *shape = (polygon){.corners[0].z = ahead, .count = 1};
    if (!sighting->look.is_on_screen &&
        !(ahead >= sighting->view->near_plane && ahead <= sighting->view->far_plane)) {
        return DRL_COVERAGE_OUTSIDE;
    }
    return is_culled(coverage, space, area) ? DRL_COVERAGE_BACK_FACE : DRL_COVERAGE_SEEN;
}

/* Leaves the part of the shape that is in view in `shape`. */
static drl_coverage_stage test_shape(const drl_coverage *coverage, const drl_affine *space,
                                     const vec3s *points, float width, polygon *shape) {
    const drl_sighting *sighting = coverage->sighting;
    const bool is_triangle = shape->count == 3;
    for (uint32_t i = 0; i < shape->count; i++) {
        shape->corners[i] = to_view(sighting, space, points[i]);
    }
    if (is_triangle && sighting->pick) {
        return pick_triangle(coverage, space, shape);
    }
    if (is_triangle ? !has_area(space, points) : width == 0) {
        return DRL_COVERAGE_NO_AREA;
    }
    const drl_coverage_stage stage = clip_to_view(sighting, shape, is_triangle ? 0 : width / 2);
    if (stage != DRL_COVERAGE_SEEN || !is_triangle) {
        return stage;
    }
    const double area = signed_area(sighting, shape);
    if (area == 0) {
        return DRL_COVERAGE_EDGE_ON;
    }
    if (is_culled(coverage, space, area)) {
        return DRL_COVERAGE_BACK_FACE;
    }
    return !shape->is_clipped && misses_samples(sighting, shape) ? DRL_COVERAGE_TOO_SMALL
                                                                 : DRL_COVERAGE_SEEN;
}

static void add_shape(drl_coverage *coverage, const drl_affine *space, const vec3s *points,
                      uint32_t count, float width) {
    polygon shape = {.count = count};
    const drl_coverage_stage stage = test_shape(coverage, space, points, width, &shape);
    coverage->furthest = stage > coverage->furthest ? stage : coverage->furthest;
    drl_pixel_pick *pick = coverage->sighting->pick;
    for (uint32_t i = 0; pick && stage == DRL_COVERAGE_SEEN && i < shape.count; i++) {
        pick->distance = fminf(pick->distance, shape.corners[i].z);
    }
}

bool drl_coverage_is_settled(const drl_coverage *coverage) {
    return coverage->furthest == DRL_COVERAGE_SEEN && !coverage->sighting->pick;
}

void drl_coverage_add_quad(drl_coverage *coverage, const drl_affine *plane, const float edges[4]) {
    const vec3s strip[] = {{{edges[0], edges[1], 0}},
                           {{edges[0], edges[3], 0}},
                           {{edges[2], edges[1], 0}},
                           {{edges[2], edges[3], 0}}};
    add_shape(coverage, plane, strip, 3, 0);
    add_shape(coverage, plane, strip + 1, 3, 0);
}

vec3s drl_vertex_at_rest(const drl_sighting *sighting, uint32_t vertex) {
    return sighting->geometry->positions[vertex];
}

void drl_coverage_add_part(drl_coverage *coverage, drl_vertex_position *position, uint32_t corners,
                           uint32_t stride, float width) {
    const drl_sighting *sighting = coverage->sighting;
    const drl_mesh_part *part = sighting->geometry;
    const uint32_t count = drl_corner_count(part);
    for (uint32_t first = 0; first + corners <= count && !drl_coverage_is_settled(coverage);
         first += stride) {
        vec3s points[3];
        for (uint32_t i = 0; i < corners; i++) {
            points[i] = position(sighting, drl_corner_vertex(part, first + i));
        }
        add_shape(coverage, &sighting->placement, points, corners, width);
    }
}

const char *drl_coverage_reason(const drl_coverage *coverage) {
    static const char *const reasons[] = {
        [DRL_COVERAGE_EMPTY] = "it is empty",
        [DRL_COVERAGE_NO_AREA] = "it has no area: its scale or its size is zero",
        [DRL_COVERAGE_OUTSIDE] = "it is outside the view, though its bounding sphere is not",
        [DRL_COVERAGE_TOO_FAR] = "it is outside the view, beyond the camera's far plane",
        [DRL_COVERAGE_TOO_NEAR] = "it is outside the view, nearer than the camera's near plane",
        [DRL_COVERAGE_EDGE_ON] = "it is seen edge-on, or is too small to cover a pixel",
        [DRL_COVERAGE_BACK_FACE] = "only its back faces are in view, and it is not double-sided",
        [DRL_COVERAGE_TOO_SMALL] = "it is too small or too thin to cover a pixel",
        [DRL_COVERAGE_SEEN] = NULL,
    };
    const drl_sighting *sighting = coverage->sighting;
    if (sighting->pick) {
        sighting->pick->was_used = true;
    }
    /* A material with a margin has a shader that moves the vertices. */
    const bool is_displaced =
        drl_material_get(sighting->assets, sighting->look.material)->bounds_margin > 0;
    return is_displaced && coverage->furthest != DRL_COVERAGE_EMPTY ? NULL
                                                                    : reasons[coverage->furthest];
}

static bool is_black(drl_color color) {
    return color.r == 0 && color.g == 0 && color.b == 0;
}

const char *drl_explain_color(const drl_sighting *sighting, drl_color tint, float cutoff) {
    const drl_look *look = &sighting->look;
    const drl_material_desc *material = drl_material_get(sighting->assets, look->material);
    if (material->shader) {
        return NULL;
    }
    /* A lit surface has highlights and emission, however dark its colour. */
    const bool is_lit = !material->is_unlit && look->material.generation;
    if (look->blend == DRL_BLEND_ADDITIVE && !is_lit &&
        (is_black(tint) || is_black(material->color))) {
        return "it is additive and black, so it adds no light";
    }
    const drl_alpha_sources sources = {
        .blend = look->blend,
        .cutoff = look->material.generation ? material->cutoff : cutoff,
        .factor = tint.a * material->color.a,
        .texture =
            look->texture.texture.generation ? look->texture.texture : material->color_map.texture,
        .part = sighting->geometry,
    };
    return drl_why_alpha_hides(sighting->assets, &sources);
}

const char *drl_explain_mesh(const drl_sighting *sighting, drl_vertex_position *position,
                             bool may_mirror) {
    const drl_mesh_parameters *parameters = sighting->parameters;
    const drl_material_desc *material = drl_material_get(sighting->assets, sighting->look.material);
    const drl_topology topology = sighting->geometry->topology;
    const uint32_t corners = topology == DRL_TRIANGLES ? 3 : topology == DRL_LINES ? 2 : 1;
    drl_coverage coverage = {sighting,
                             .culls_back_faces = !material->is_double_sided && !may_mirror};
    drl_coverage_add_part(&coverage, position, corners, corners, 1);
    const char *reason = drl_coverage_reason(&coverage);
    return reason ? reason : drl_explain_color(sighting, parameters->tint, material->cutoff);
}
