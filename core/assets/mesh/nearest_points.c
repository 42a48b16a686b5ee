#include "core/assets/mesh/nearest_points.h"

#include <drawlane/memory.h>

#include <cglm/struct.h>

/* The triangles around each vertex, as linked lists of corners. A link is a corner plus 1, and 0
 * ends a list. */
typedef struct fans {
    const uint32_t *corners;
    uint32_t *first; /* by vertex */
    uint32_t *next;  /* by corner */
} fans;

/* Free `first`, which is NULL if memory ran out. */
static fans make_fans(const uint32_t *corners, uint32_t corner_count, uint32_t vertex_count) {
    uint32_t *links = drl_allocate((size_t)vertex_count + corner_count, sizeof(*links));
    const fans made = {corners, links, links ? links + vertex_count : NULL};
    for (uint32_t i = 0; links && i < corner_count; i++) {
        made.next[i] = made.first[corners[i]];
        made.first[corners[i]] = i + 1;
    }
    return made;
}

static const uint32_t *triangle_at(const fans *around, uint32_t link) {
    return around->corners + (size_t)(link - 1) / 3 * 3;
}

/* The best point so far in a search for the one nearest to `target`. */
typedef struct search {
    const vec3s *positions;
    vec3s target;
    drl_surface_point best;
    float distance; /* squared */
} search;

static void try_point(search *self, drl_surface_point point) {
    vec3s place = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        place = glms_vec3_muladds(self->positions[point.triangle[i]], point.shares[i], place);
    }
    const float distance = glms_vec3_distance2(place, self->target);
    if (!self->best.triangle || distance < self->distance) {
        self->best = point;
        self->distance = distance;
    }
}

/* Tries the nearest point of each edge, and of the face if that lies inside. */
static void try_triangle(search *self, const uint32_t *triangle) {
    vec3s offsets[3];
    for (int i = 0; i < 3; i++) {
        offsets[i] = glms_vec3_sub(self->positions[triangle[i]], self->target);
    }
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(offsets[1], offsets[0]),
                                         glms_vec3_sub(offsets[2], offsets[0]));
    const float whole = glms_vec3_norm2(normal);
    drl_surface_point on_face = {.triangle = triangle};
    bool is_inside = whole > 0;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const vec3s edge = glms_vec3_sub(offsets[j], offsets[i]);
        const float length = fmaxf(glms_vec3_norm2(edge), FLT_MIN);
        drl_surface_point on_edge = {.triangle = triangle};
        on_edge.shares[j] = glm_clamp(-glms_vec3_dot(offsets[i], edge) / length, 0, 1);
        on_edge.shares[i] = 1 - on_edge.shares[j];
        try_point(self, on_edge);

        const float area = glms_vec3_dot(glms_vec3_cross(offsets[i], offsets[j]), normal);
        on_face.shares[(i + 2) % 3] = area / fmaxf(whole, FLT_MIN);
        is_inside = is_inside && area >= 0;
    }
    if (is_inside) {
        try_point(self, on_face);
    }
}

/* Walks from a triangle to nearer neighbours, until there is none. */
static drl_surface_point walk(const fans *level, const vec3s *positions, uint32_t vertex,
                              const uint32_t *start) {
    search self = {.positions = positions, .target = positions[vertex]};
    try_triangle(&self, start);
    for (const uint32_t *last = NULL; self.best.triangle != last;) {
        last = self.best.triangle;
        /* On the face, and not on an edge, no neighbour is nearer by much. */
        if (self.best.shares[0] * self.best.shares[1] * self.best.shares[2] > 0) {
            break;
        }
        for (int i = 0; i < 3; i++) {
            for (uint32_t link = level->first[last[i]]; link; link = level->next[link - 1]) {
                try_triangle(&self, triangle_at(level, link));
            }
        }
    }
    return self.best;
}

/* Spreads out from the vertices that the level keeps. Each search starts where a neighbour's ended.
 */
static void find_points(const drl_mesh_part *part, const fans *original, const fans *level,
                        uint32_t *queue, drl_surface_point *points) {
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        const uint32_t link = level->first[vertex];
        if (link) {
            points[vertex].triangle = triangle_at(level, link);
            points[vertex].shares[(link - 1) % 3] = 1;
            queue[count++] = vertex;
        }
    }
    for (uint32_t done = 0; done < count; done++) {
        const uint32_t *start = points[queue[done]].triangle;
        for (uint32_t link = original->first[queue[done]]; link; link = original->next[link - 1]) {
            for (int i = 0; i < 3; i++) {
                const uint32_t vertex = triangle_at(original, link)[i];
                if (!points[vertex].triangle) {
                    points[vertex] = walk(level, part->positions, vertex, start);
                    queue[count++] = vertex;
                }
            }
        }
    }
}

drl_surface_point *drl_nearest_points(const drl_mesh_part *part, const uint32_t *corners,
                                      uint32_t corner_count) {
    const fans original = make_fans(part->indices, part->index_count, part->vertex_count);
    const fans level = make_fans(corners, corner_count, part->vertex_count);
    uint32_t *queue = drl_allocate(part->vertex_count, sizeof(*queue));
    drl_surface_point *points = original.first && level.first && queue
                                    ? drl_allocate(part->vertex_count, sizeof(*points))
                                    : NULL;
    if (points) {
        find_points(part, &original, &level, queue, points);
    }
    drl_free(queue);
    drl_free(level.first);
    drl_free(original.first);
    return points;
}
