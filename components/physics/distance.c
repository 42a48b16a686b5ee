#include "components/physics/distance.h"

enum {
    /* A cast gains several digits in each round. */
    MOST_CAST_ROUNDS = 48
};

static drl_support_map map_of(const drl_convex *convex) {
    return (drl_support_map){convex, drl_convex_support, convex->center};
}

static bool find_distance(const drl_convex *first, const drl_convex *second,
                          drl_separation *found) {
    const drl_support_map maps[] = {map_of(first), map_of(second)};
    if (!drl_engine_distance(maps, found)) {
        return false;
    }
    found->gap -= first->radius + second->radius;
    found->point = drl_dvec_add_scaled(found->point, found->normal, second->radius);
    return true;
}

/* Like drl_convex_face_normal, but also for the curved side of a cylinder. */
static drl_dvec surface_normal(const drl_convex *convex, drl_dvec direction) {
    const drl_dvec normal = drl_convex_face_normal(convex, direction);
    return convex->type == DRL_CONVEX_CYLINDER && drl_dvec_is_zero(normal)
               ? drl_dvec_direction(drl_dvec_flatten(direction, convex->axes[1]), normal)
               : normal;
}

/* Takes the normal of either shape's nearest surface, if that parts them as well as `found` does.
 */
static inline void take_best_face(const drl_convex *first, const drl_convex *second,
                                  drl_dvec (*normal_of)(const drl_convex *, drl_dvec),
                                  drl_separation *found) {
    const double face_bias = 1e-7;
    const drl_dvec candidates[] = {
        drl_dvec_negate(normal_of(first, drl_dvec_negate(found->normal))),
        normal_of(second, found->normal)};
    for (int i = 0; i < 2; i++) {
        const double gap = drl_dvec_is_zero(candidates[i])
                               ? -HUGE_VAL
                               : drl_convex_gap_along(first, second, candidates[i]);
        if (gap > found->gap - face_bias) {
            found->normal = candidates[i];
            found->gap = gap;
            found->is_rough = false;
        }
    }
}

/* Measures the gap along a normal that is only roughly right, and improves the normal if it can. */
static void refine(const drl_convex *first, const drl_convex *second, drl_separation *found) {
    found->gap = drl_convex_gap_along(first, second, found->normal);
    found->is_rough = true;
    take_best_face(first, second, surface_normal, found);
    const double height = drl_dvec_dot(
        drl_dvec_sub(drl_dvec_add(second->center, drl_convex_support(second, found->normal)),
                     found->point),
        found->normal);
    found->point = drl_dvec_add_scaled(found->point, found->normal, height + second->radius);
}

static drl_separation find_penetration(const drl_convex *first, const drl_convex *second) {
    const drl_support_map maps[] = {map_of(first), map_of(second)};
    drl_separation found;
    if (!drl_engine_penetration(maps, &found)) {
        found.normal =
            drl_dvec_direction(drl_dvec_sub(first->center, second->center), drl_dvec_unit(1));
        found.point = first->type == DRL_CONVEX_ROUND ? first->center : second->center;
    }
    refine(first, second, &found);
    return found;
}

drl_separation drl_separation_find(const drl_convex *first, const drl_convex *second) {
    drl_separation found;
    return find_distance(first, second, &found) ? found : find_penetration(first, second);
}

bool drl_convexes_overlap(const drl_convex *first, const drl_convex *second) {
    drl_separation found;
    return !find_distance(first, second, &found) || found.gap <= 0;
}

static drl_oriented_box grown_box(const drl_convex *box, double margin) {
    return (drl_oriented_box){box->center, box->axes,
                              drl_dvec_add(box->half_size, drl_dvec_all(margin))};
}

bool drl_contact_axis_find(const drl_convex *first, const drl_convex *second, double margin,
                           drl_separation *found) {
    if (first->type == DRL_CONVEX_BOX && second->type == DRL_CONVEX_BOX) {
        const drl_oriented_box boxes[] = {grown_box(first, margin), grown_box(second, 0)};
        if (!drl_engine_box_penetration(boxes, found)) {
            return false;
        }
        refine(first, second, found);
    } else if (first->radius + second->radius > 0) {
        *found = drl_separation_find(first, second);
    } else {
        /* Slightly smaller shapes are still apart, and so need only GJK, and not the slow EPA. */
        const drl_convex cores[] = {drl_convex_shrink(first, margin / 3),
                                    drl_convex_shrink(second, margin / 3)};
        if (!find_distance(&cores[0], &cores[1], found)) {
            *found = find_penetration(first, second);
        } else if (found->gap > 3 * margin) {
            return false;
        } else {
            refine(first, second, found);
        }
    }
    return found->gap <= margin;
}

bool drl_contact_axis_keep(const drl_convex *first, const drl_convex *second, double least_gap,
                           double margin, drl_separation *found) {
    found->gap = -HUGE_VAL;
    take_best_face(first, second, drl_convex_face_normal, found);
    return found->gap >= least_gap && found->gap <= margin;
}

/* A ray from outside meets a box where it has entered all three of its slabs. */
static bool cast_point_at_box(drl_dvec start, drl_dvec motion, const drl_convex *box, double limit,
                              drl_impact *impact) {
    const drl_dvec origin = drl_dvec_to_axes(box->axes, drl_dvec_sub(start, box->center));
    const drl_dvec way = drl_dvec_to_axes(box->axes, motion);
    double enter = -HUGE_VAL;
    int face = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* The margin closes the crack between boxes that lie side by side. */
        const double half = box->half_size.raw[axis] + DRL_CAST_TOLERANCE / 2;
        if (way.raw[axis] == 0) {
            limit = fabs(origin.raw[axis]) > half ? -HUGE_VAL : limit;
            continue;
        }
        const double near = (-copysign(half, way.raw[axis]) - origin.raw[axis]) / way.raw[axis];
        face = near > enter ? axis : face;
        enter = drl_greatest(near, enter);
        limit = drl_least(limit, near + 2 * half / fabs(way.raw[axis]));
    }
    const drl_dvec normal = drl_dvec_scale(box->axes[face], -copysign(1, way.raw[face]));
    const drl_dvec point = drl_dvec_add_scaled(drl_dvec_add_scaled(start, motion, enter), normal,
                                               -DRL_CAST_TOLERANCE / 2);
    *impact = (drl_impact){enter, {normal, point, DRL_CAST_TOLERANCE / 2, false}};
    return enter >= 0 && enter <= limit;
}

/* Conservative advancement: moves up to the plane that parts the shapes, and looks again. */
bool drl_convex_cast(const drl_convex *moving, drl_dvec motion, const drl_convex *other,
                     double limit, drl_impact *impact) {
    if (drl_convex_is_point(moving) && other->type == DRL_CONVEX_BOX) {
        return cast_point_at_box(moving->center, motion, other, limit, impact);
    }
    const double least_closing = 1e-6 * drl_dvec_length(motion);
    drl_convex probe = *moving;
    drl_separation *separation = &impact->separation;
    *impact = (drl_impact){.separation = drl_separation_find(&probe, other)};
    for (int round = 0; round < MOST_CAST_ROUNDS; round++) {
        const double closing = -drl_dvec_dot(separation->normal, motion);
        if (!(closing > least_closing)) {
            return false;
        }
        if (separation->gap <= DRL_CAST_TOLERANCE) {
            break;
        }
        impact->fraction += (separation->gap - DRL_CAST_TOLERANCE / 2) / closing;
        if (impact->fraction > limit) {
            return false;
        }
        probe.center = drl_dvec_add_scaled(moving->center, motion, impact->fraction);
        drl_separation nearer;
        if (!find_distance(&probe, other, &nearer) || nearer.gap < 0) {
            /* Rounding has closed the gap, so the last plane is the surface. */
            separation->point =
                drl_dvec_add_scaled(drl_dvec_add(probe.center, drl_convex_support(&probe, motion)),
                                    separation->normal, -probe.radius);
            separation->gap = 0;
            break;
        }
        *separation = nearer;
    }
    return true;
}
