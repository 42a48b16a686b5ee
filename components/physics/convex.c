#include "components/physics/convex.h"

/* The cosine of 45 degrees: within this angle of its axis, a cylinder shows its cap. */
static const double cap_cosine = M_SQRT1_2;

drl_convex drl_convex_ball(drl_dvec center, double radius) {
    return (drl_convex){.type = DRL_CONVEX_ROUND,
                        .center = center,
                        .axes = {drl_dvec_unit(0), drl_dvec_unit(1), drl_dvec_unit(2)},
                        .radius = radius};
}

void drl_convex_set_rotation(drl_convex *convex, drl_dquat rotation) {
    convex->axes[0] = drl_dquat_rotate(rotation, drl_dvec_unit(0));
    convex->axes[1] = drl_dquat_rotate(rotation, drl_dvec_unit(1));
    convex->axes[2] = drl_dvec_cross(convex->axes[0], convex->axes[1]);
}

static drl_dvec farthest_of(const drl_dvec *points, uint32_t count, drl_dvec direction) {
    uint32_t best = 0;
    double farthest = drl_dvec_dot(points[0], direction);
    for (uint32_t i = 1; i < count; i++) {
        const double distance = drl_dvec_dot(points[i], direction);
        best = distance > farthest ? i : best;
        farthest = drl_greatest(distance, farthest);
    }
    return points[best];
}

/* The unit vector across the Y axis that is nearest to a direction in a shape's own axes. */
static drl_dvec radial_part(drl_dvec local) {
    return drl_dvec_direction(drl_dvec_make(local.x, 0, local.z), drl_dvec_unit(0));
}

drl_dvec drl_convex_support(const drl_convex *convex, drl_dvec direction) {
    if (convex->type == DRL_CONVEX_TRIANGLE) {
        return farthest_of(convex->corners, 3, direction);
    }
    const drl_dvec local = drl_dvec_to_axes(convex->axes, direction);
    drl_dvec unit = drl_dvec_make(copysign(1, local.x), copysign(1, local.y), copysign(1, local.z));
    if (convex->type == DRL_CONVEX_CYLINDER) {
        unit = drl_dvec_add_scaled(radial_part(local), drl_dvec_unit(1), unit.y);
    } else if (convex->type == DRL_CONVEX_HULL) {
        unit = farthest_of(convex->hull->vertices, convex->hull->vertex_count,
                           drl_dvec_mul(local, convex->half_size));
    }
    return drl_dvec_from_axes(convex->axes, drl_dvec_mul(unit, convex->half_size));
}

static double reach_along(const drl_convex *convex, drl_dvec direction) {
    if (convex->type == DRL_CONVEX_BOX) {
        return drl_dvec_dot(drl_dvec_abs(drl_dvec_to_axes(convex->axes, direction)),
                            convex->half_size);
    }
    return drl_dvec_dot(drl_convex_support(convex, direction), direction) + convex->radius;
}

double drl_convex_gap_along(const drl_convex *first, const drl_convex *second, drl_dvec normal) {
    return drl_dvec_dot(drl_dvec_sub(first->center, second->center), normal) -
           reach_along(first, drl_dvec_negate(normal)) - reach_along(second, normal);
}

static int main_axis(drl_dvec v) {
    const drl_dvec size = drl_dvec_abs(v);
    return size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
}

/* Stores the face's normal in `local`, which comes in as the direction. */
static const drl_hull_face *hull_face(const drl_convex *convex, drl_dvec *local) {
    const drl_dvec direction = *local;
    const drl_dvec stretch = drl_dvec_divide(drl_dvec_all(1), convex->half_size);
    const drl_hull_face *best = convex->hull->faces;
    double best_score = -HUGE_VAL;
    for (uint32_t i = 0; i < convex->hull->face_count; i++) {
        const drl_dvec normal = drl_dvec_mul(convex->hull->faces[i].normal, stretch);
        const double along = drl_dvec_dot(normal, direction);
        const double score = along * fabs(along) / drl_dvec_dot(normal, normal);
        best = score > best_score ? &convex->hull->faces[i] : best;
        best_score = drl_greatest(score, best_score);
    }
    *local = drl_dvec_direction(drl_dvec_mul(best->normal, stretch), direction);
    return best;
}

drl_dvec drl_convex_face_normal(const drl_convex *convex, drl_dvec direction) {
    if (convex->type == DRL_CONVEX_TRIANGLE) {
        return convex->normal;
    }
    drl_dvec local = drl_dvec_to_axes(convex->axes, direction);
    if (convex->type == DRL_CONVEX_HULL) {
        hull_face(convex, &local);
        return drl_dvec_from_axes(convex->axes, local);
    }
    const int axis = convex->type == DRL_CONVEX_BOX ? main_axis(local) : 1;
    const bool is_flat = convex->type == DRL_CONVEX_BOX ||
                         (convex->type == DRL_CONVEX_CYLINDER && fabs(local.y) > cap_cosine);
    return drl_dvec_scale(convex->axes[axis], is_flat ? copysign(1, local.raw[axis]) : 0);
}

/* The next three list a face's corners in a shape that reaches from -1 to 1. */
static void list_box_face(drl_dvec local, drl_face *face) {
    const int axis = main_axis(local);
    face->count = 4;
    for (int i = 0; i < 4; i++) {
        face->corners[i].raw[axis] = copysign(1, local.raw[axis]);
        face->corners[i].raw[(axis + 1) % 3] = i < 2 ? 1 : -1;
        face->corners[i].raw[(axis + 2) % 3] = i == 0 || i == 3 ? 1 : -1;
    }
}

static void list_cylinder_face(drl_dvec local, drl_face *face) {
    if (fabs(local.y) <= cap_cosine) {
        face->count = 2;
        face->corners[0] = drl_dvec_add(radial_part(local), drl_dvec_unit(1));
        face->corners[1] = drl_dvec_sub(radial_part(local), drl_dvec_unit(1));
        return;
    }
    /* The cap is an octagon with a corner at the rim's farthest point. A level cap keeps its
     * corners still, so that their forces carry over. */
    const double level_sine = 1e-3;
    drl_dvec spoke = hypot(local.x, local.z) > level_sine ? radial_part(local) : drl_dvec_unit(0);
    face->count = 8;
    for (uint32_t i = 0; i < face->count; i++) {
        face->corners[i] = drl_dvec_make(spoke.x, copysign(1, local.y), spoke.z);
        spoke = drl_dvec_scale(drl_dvec_make(spoke.x - spoke.z, 0, spoke.x + spoke.z), M_SQRT1_2);
    }
}

static void list_hull_face(const drl_convex *convex, drl_dvec local, drl_face *face) {
    const drl_hull_face *found = hull_face(convex, &local);
    face->count =
        found->corner_count < DRL_MAX_FACE_CORNERS ? found->corner_count : DRL_MAX_FACE_CORNERS;
    for (uint32_t i = 0; i < face->count; i++) {
        face->corners[i] =
            convex->hull->vertices[found->corners[i * found->corner_count / face->count]];
    }
}

void drl_convex_face(const drl_convex *convex, drl_dvec direction, drl_face *face) {
    face->normal = drl_convex_face_normal(convex, direction);
    if (convex->type == DRL_CONVEX_TRIANGLE) {
        face->count = 3;
        for (int i = 0; i < 3; i++) {
            face->corners[i] = drl_dvec_add(convex->center, convex->corners[i]);
        }
        return;
    }
    const drl_dvec local = drl_dvec_to_axes(convex->axes, direction);
    if (convex->type == DRL_CONVEX_BOX) {
        list_box_face(local, face);
    } else if (convex->type == DRL_CONVEX_CYLINDER) {
        list_cylinder_face(local, face);
    } else if (convex->type == DRL_CONVEX_HULL) {
        list_hull_face(convex, local, face);
    } else {
        face->count = convex->half_size.y > 0 ? 2 : 1;
        face->corners[0] = drl_dvec_unit(1);
        face->corners[1] = drl_dvec_negate(drl_dvec_unit(1));
    }
    const drl_dvec origin = drl_dvec_add_scaled(convex->center, direction, convex->radius);
    for (uint32_t i = 0; i < face->count; i++) {
        face->corners[i] = drl_dvec_add(
            origin,
            drl_dvec_from_axes(convex->axes, drl_dvec_mul(face->corners[i], convex->half_size)));
    }
}

drl_convex drl_convex_shrink(const drl_convex *convex, double depth) {
    drl_convex smaller = *convex;
    if (convex->type == DRL_CONVEX_ROUND) {
        smaller.radius -= drl_least(depth, convex->radius / 2);
    } else if (convex->type != DRL_CONVEX_TRIANGLE) {
        for (int axis = 0; axis < 3; axis++) {
            const double half = convex->half_size.raw[axis];
            smaller.half_size.raw[axis] -= copysign(drl_least(depth, fabs(half) / 2), half);
        }
    }
    return smaller;
}

drl_dbox drl_convex_bounds(const drl_convex *convex) {
    drl_dvec reach = drl_dvec_all(convex->radius);
    for (int axis = 0; axis < 3; axis++) {
        reach = drl_dvec_add_scaled(reach, drl_dvec_abs(convex->axes[axis]),
                                    fabs(convex->half_size.raw[axis]));
    }
    return drl_dbox_around(convex->center, reach);
}
