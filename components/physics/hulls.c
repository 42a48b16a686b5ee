#include "components/physics/hulls.h"

#include "components/physics/vector.h"

#include <drawlane/memory.h>

/* Finds the farthest point from the first, then from the line through those two, and then from the
 * plane through all three. */
static bool has_volume(const vec3s *points, uint32_t count) {
    const double least_height = 1e-2; /* in a box that is 2 across */
    drl_dvec axes[3] = {0};
    for (int found = 0; found < 3; found++) {
        drl_dvec farthest = drl_dvec_all(0);
        for (uint32_t i = 1; i < count; i++) {
            drl_dvec offset = drl_dvec_sub(drl_dvec_from(points[i]), drl_dvec_from(points[0]));
            offset = drl_dvec_flatten(drl_dvec_flatten(offset, axes[0]), axes[1]);
            farthest =
                drl_dvec_dot(offset, offset) > drl_dvec_dot(farthest, farthest) ? offset : farthest;
        }
        if (drl_dvec_length(farthest) < least_height) {
            return false;
        }
        axes[found] = drl_dvec_direction(farthest, farthest);
    }
    return true;
}

/* Sums the tetrahedra between the faces and a point within the hull. Fills in the volume, and the
 * covariance about that point, and returns the centroid. */
static drl_dvec measure(drl_unit_hull *solid, drl_dvec apex) {
    const drl_hull *hull = solid->hull;
    drl_dvec moment = drl_dvec_all(0);
    drl_dvec products[3] = {0};
    solid->volume = 0;
    for (const drl_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (uint32_t i = 2; i < face->corner_count; i++) {
            drl_dvec terms[] = {drl_dvec_sub(hull->vertices[face->corners[0]], apex),
                                drl_dvec_sub(hull->vertices[face->corners[i - 1]], apex),
                                drl_dvec_sub(hull->vertices[face->corners[i]], apex),
                                drl_dvec_all(0)};
            terms[3] = drl_dvec_from_axes(terms, drl_dvec_all(1));
            const double volume =
                fabs(drl_dvec_dot(terms[0], drl_dvec_cross(terms[1], terms[2]))) / 6;
            solid->volume += volume;
            moment = drl_dvec_add_scaled(moment, terms[3], volume / 4);
            for (int term = 0; term < 4; term++) {
                drl_add_outer_product(products, terms[term], volume / 20);
            }
        }
    }
    for (int row = 0; row < 3; row++) {
        solid->covariance[row] = drl_dvec_scale(products[row], 1 / solid->volume);
    }
    return drl_dvec_add_scaled(apex, moment, 1 / solid->volume);
}

static void move_to_centroid(drl_unit_hull *solid) {
    drl_hull *hull = solid->hull;
    drl_dvec mean = drl_dvec_all(0);
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        mean = drl_dvec_add_scaled(mean, hull->vertices[i], 1.0 / hull->vertex_count);
    }
    const drl_dvec centroid = measure(solid, mean);
    const drl_dvec reach = drl_dvec_add(drl_dvec_abs(centroid), drl_dvec_all(1));
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        hull->vertices[i] = drl_dvec_divide(drl_dvec_sub(hull->vertices[i], centroid), reach);
    }
    solid->inner_radius = 1;
    for (drl_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const drl_dvec corner = hull->vertices[face->corners[0]];
        const drl_dvec normal = drl_dvec_direction(drl_dvec_mul(face->normal, reach), corner);
        const double distance = drl_dvec_dot(normal, corner);
        face->normal = drl_dvec_scale(normal, copysign(1, distance));
        solid->inner_radius = fmin(solid->inner_radius, fabs(distance));
    }
    solid->centroid = drl_dvec_add(solid->centroid, drl_dvec_mul(centroid, solid->half_size));
    solid->half_size = drl_dvec_mul(solid->half_size, reach);
    measure(solid, drl_dvec_all(0));
}

bool drl_unit_hull_build(drl_unit_hull *solid, const vec3s *points, uint32_t count,
                         const drl_dbox *bounds) {
    solid->centroid = drl_dbox_center(bounds);
    solid->half_size = drl_dbox_half_size(bounds);
    if (drl_dvec_min_component(solid->half_size) <=
        1e-6 * drl_dvec_max_component(solid->half_size)) {
        return true;
    }
    vec3s *scaled = drl_allocate(count, sizeof(*scaled));
    if (!scaled) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        scaled[i] = drl_dvec_round(drl_dvec_divide(
            drl_dvec_sub(drl_dvec_from(points[i]), solid->centroid), solid->half_size));
    }
    if (has_volume(scaled, count)) {
        solid->hull = drl_hull_create((const float *)scaled, count);
    }
    drl_free(scaled);
    if (solid->hull && solid->hull->face_count < 4) {
        drl_hull_destroy(solid->hull);
        solid->hull = NULL;
    }
    if (solid->hull) {
        move_to_centroid(solid);
    }
    return true;
}
