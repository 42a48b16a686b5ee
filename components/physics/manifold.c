#include "components/physics/manifold.h"

/* A face that is tilted further from the normal than this cosine is too steep to clip against. */
static const double least_alignment = 0.7;

/* Two edges count as parallel above this cosine. */
static const double parallel_cosine = 0.995;

typedef struct polygon {
    uint32_t count;
    drl_dvec corners[DRL_MAX_CLIPPED_POINTS];
} polygon;

/* Keeps the part on the side of the plane that `inward` points to (Sutherland-Hodgman). */
static void clip(const polygon *whole, drl_dvec on_plane, drl_dvec inward, polygon *kept) {
    kept->count = 0;
    if (whole->count == 0) {
        return;
    }
    drl_dvec from = whole->corners[whole->count - 1];
    double before = drl_dvec_dot(drl_dvec_sub(from, on_plane), inward);
    for (uint32_t i = 0; i < whole->count && kept->count + 2 <= DRL_MAX_CLIPPED_POINTS; i++) {
        const drl_dvec to = whole->corners[i];
        const double after = drl_dvec_dot(drl_dvec_sub(to, on_plane), inward);
        if ((before >= 0) != (after >= 0)) {
            kept->corners[kept->count++] =
                drl_dvec_add_scaled(from, drl_dvec_sub(to, from), before / (before - after));
        }
        if (after >= 0) {
            kept->corners[kept->count++] = to;
        }
        from = to;
        before = after;
    }
}

/* Clips `polygons[0]` to the face's outline as seen along the normal, or to the ends of an edge.
 * Returns the one of the two polygons that holds the result. */
static const polygon *clip_to_face(polygon polygons[2], const drl_face *face, drl_dvec normal) {
    drl_dvec middle = drl_dvec_all(0);
    for (uint32_t i = 0; i < face->count; i++) {
        middle = drl_dvec_add_scaled(middle, face->corners[i], 1.0 / face->count);
    }
    for (uint32_t i = 0; i < face->count; i++) {
        const drl_dvec corner = face->corners[i];
        const drl_dvec edge = drl_dvec_sub(face->corners[i + 1 < face->count ? i + 1 : 0], corner);
        const drl_dvec across = face->count == 2 ? edge : drl_dvec_cross(normal, edge);
        const double side = drl_dvec_dot(across, drl_dvec_sub(middle, corner));
        clip(&polygons[i % 2], corner, drl_dvec_scale(across, side < 0 ? -1 : 1),
             &polygons[1 - i % 2]);
    }
    return &polygons[face->count % 2];
}

static drl_dvec direction_of(const drl_face *edge) {
    return drl_dvec_direction(drl_dvec_sub(edge->corners[1], edge->corners[0]), drl_dvec_all(0));
}

uint32_t drl_manifold_clip(const drl_convex *first, const drl_convex *second, drl_dvec normal,
                           double margin, drl_manifold_point points[DRL_MAX_CLIPPED_POINTS]) {
    drl_face faces[2];
    drl_convex_face(first, drl_dvec_negate(normal), &faces[0]);
    drl_convex_face(second, normal, &faces[1]);
    if (faces[0].count == 2 && faces[1].count == 2 &&
        fabs(drl_dvec_dot(direction_of(&faces[0]), direction_of(&faces[1]))) > parallel_cosine) {
        faces[1].normal = drl_dvec_flatten(normal, direction_of(&faces[1]));
    }
    /* The face that is more nearly square to the normal is the reference for gaps. */
    const int side =
        fabs(drl_dvec_dot(faces[1].normal, normal)) >= fabs(drl_dvec_dot(faces[0].normal, normal));
    const drl_face *reference = &faces[side];
    const drl_face *incident = &faces[1 - side];
    const drl_dvec outward = side ? normal : drl_dvec_negate(normal);
    const double alignment = drl_dvec_dot(reference->normal, outward);
    if (fabs(alignment) < least_alignment) {
        return 0;
    }
    polygon polygons[2];
    polygons[0].count = incident->count;
    for (uint32_t i = 0; i < incident->count; i++) {
        polygons[0].corners[i] = incident->corners[i];
    }
    const polygon *clipped = clip_to_face(polygons, reference, normal);
    uint32_t count = 0;
    for (uint32_t i = 0; i < clipped->count; i++) {
        const drl_dvec corner = clipped->corners[i];
        const double gap =
            drl_dvec_dot(drl_dvec_sub(corner, reference->corners[0]), reference->normal) /
            alignment;
        if (gap <= margin) {
            points[count++] =
                (drl_manifold_point){drl_dvec_add_scaled(corner, outward, -gap / 2), gap};
        }
    }
    return count;
}

/* How much a point would add to the `chosen` ones at the front: its depth, then its distance from
 * the first, then its distance from the line through two, and then the same on the other side. */
static double worth_of(const drl_manifold_point *points, uint32_t chosen, uint32_t index,
                       drl_dvec across) {
    const drl_dvec offset = drl_dvec_sub(points[index].position, points[0].position);
    switch (chosen) {
    case 0:
        return -points[index].gap;
    case 1:
        return drl_dvec_length(offset);
    case 2:
        return fabs(drl_dvec_dot(offset, across));
    default:
        return drl_dvec_dot(offset, across);
    }
}

/* A unit vector across the line through the first two points, and away from the third if it has
 * been chosen. */
static drl_dvec across_line(const drl_manifold_point *points, uint32_t chosen, drl_dvec normal) {
    const drl_dvec line = drl_dvec_sub(points[1].position, points[0].position);
    const drl_dvec across = drl_dvec_direction(drl_dvec_cross(line, normal), drl_dvec_all(0));
    const bool faces_third =
        chosen > 2 &&
        drl_dvec_dot(across, drl_dvec_sub(points[2].position, points[0].position)) > 0;
    return faces_third ? drl_dvec_negate(across) : across;
}

/* Whether there are few enough points, and no two of them coincide. */
static bool is_reduced(const drl_manifold_point *points, uint32_t count, double spacing) {
    bool is_spread = count <= DRL_MANIFOLD_POINTS;
    for (uint32_t i = 1; is_spread && i < count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const drl_dvec offset = drl_dvec_sub(points[i].position, points[j].position);
            is_spread &= drl_dvec_dot(offset, offset) > spacing * spacing;
        }
    }
    return is_spread;
}

uint32_t drl_manifold_reduce(drl_manifold_point *points, uint32_t count, drl_dvec normal,
                             double spacing) {
    if (is_reduced(points, count, spacing)) {
        return count;
    }
    uint32_t chosen = 0;
    for (; chosen < count && chosen < DRL_MANIFOLD_POINTS; chosen++) {
        const drl_dvec across = chosen > 1 ? across_line(points, chosen, normal) : normal;
        uint32_t best = chosen;
        double most = -HUGE_VAL;
        for (uint32_t i = chosen; i < count; i++) {
            const double worth = worth_of(points, chosen, i, across);
            best = worth > most ? i : best;
            most = drl_greatest(worth, most);
        }
        if (chosen > 0 && most <= spacing) {
            break;
        }
        const drl_manifold_point taken = points[best];
        points[best] = points[chosen];
        points[chosen] = taken;
    }
    return chosen;
}
