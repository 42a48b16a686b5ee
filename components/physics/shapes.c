#include "components/physics/shapes.h"

/* A mesh may be flat, so it counts as at least this thick. */
static const double least_mesh_thickness = 0.02;

/* Round shapes stay round under a non-uniform scale: the largest factor across the radius applies.
 */
bool drl_primitive_make(const drl_collider *collider, drl_dvec scale, double least, double most,
                        drl_convex *convex) {
    *convex = drl_convex_ball(drl_dvec_all(0), 0);
    const double across = collider->shape == DRL_COLLIDER_SPHERE ? drl_dvec_max_component(scale)
                                                                 : fmax(scale.x, scale.z);
    drl_dvec half = drl_dvec_all((double)collider->radius * across);
    if (collider->shape == DRL_COLLIDER_BOX) {
        half = drl_dvec_mul(drl_dvec_from(collider->size), drl_dvec_scale(scale, 0.5));
    } else if (collider->shape != DRL_COLLIDER_SPHERE) {
        half.y = (double)collider->height * scale.y / 2;
    }
    if (collider->shape == DRL_COLLIDER_BOX || collider->shape == DRL_COLLIDER_CYLINDER) {
        convex->type = collider->shape == DRL_COLLIDER_BOX ? DRL_CONVEX_BOX : DRL_CONVEX_CYLINDER;
        convex->half_size = half;
    } else {
        convex->radius = half.x;
        convex->half_size.y = fmax(half.y - half.x, 0);
    }
    return drl_dvec_is_between(half, least, most);
}

static const char *measure_primitive(drl_shape *shape) {
    drl_convex *convex = &shape->convex;
    const bool is_valid = drl_primitive_make(&shape->collider, drl_dvec_abs(shape->scale),
                                             DRL_MIN_HALF_SIZE, DRL_MAX_HALF_SIZE, convex);
    shape->thickness = drl_dvec_min_component(convex->half_size) + convex->radius;
    return is_valid ? NULL : "its collider's size in the world is not from 2e-4 to 2e5";
}

static const char *measure_geometry(drl_shape *shape, bool uses_hull) {
    const drl_geometry *geometry = shape->geometry;
    drl_convex *convex = &shape->convex;
    if (geometry->column_count > 0) {
        const drl_dvec cells =
            drl_dvec_make(geometry->column_count - 1, 1, geometry->row_count - 1);
        const drl_dvec size = drl_dvec_divide(drl_dvec_from(shape->collider.size), cells);
        if (!drl_dvec_is_between(size, 1e-6, 1e6)) {
            return "a cell of its height field, or its `size.y`, is not from 1e-6 to 1e6";
        }
        shape->scale = drl_dvec_mul(shape->scale, size);
    }
    *convex = drl_convex_ball(drl_dvec_all(0), 0);
    convex->type = uses_hull ? DRL_CONVEX_HULL : DRL_CONVEX_BOX;
    convex->hull = geometry->solid.hull;
    convex->half_size =
        uses_hull ? drl_dvec_mul(geometry->solid.half_size, shape->scale)
                  : drl_dvec_mul(drl_dbox_half_size(&geometry->bounds), drl_dvec_abs(shape->scale));
    shape->middle = drl_dvec_mul(
        uses_hull ? geometry->solid.centroid : drl_dbox_center(&geometry->bounds), shape->scale);
    shape->thickness = drl_dvec_min_component(drl_dvec_abs(convex->half_size)) *
                       (uses_hull ? geometry->solid.inner_radius : 1);
    if (!drl_dvec_is_within(drl_dvec_mul(geometry->bounds.min, shape->scale), DRL_MAX_HALF_SIZE) ||
        !drl_dvec_is_within(drl_dvec_mul(geometry->bounds.max, shape->scale), DRL_MAX_HALF_SIZE)) {
        return "its collider's mesh or height field reaches past 1e5";
    }
    if (drl_shape_is_concave(shape)) {
        shape->thickness = fmax(shape->thickness, least_mesh_thickness);
        drl_geometry_ensure_surface(shape->geometry);
        return NULL;
    }
    return uses_hull && shape->thickness >= DRL_MIN_HALF_SIZE / 2
               ? NULL
               : "its collider's hull is flat, or too thin";
}

bool drl_shape_measure(drl_shape *shape, const drl_placement *placement, bool needs_hull) {
    drl_geometry *geometry = shape->geometry;
    shape->scale = placement->scale;
    shape->middle = drl_dvec_all(0);
    shape->fault = geometry ? geometry->fault : measure_primitive(shape);
    if (geometry && !shape->fault) {
        needs_hull |= shape->collider.shape == DRL_COLLIDER_HULL;
        if (needs_hull && !drl_geometry_ensure_hull(geometry)) {
            return false;
        }
        shape->fault = measure_geometry(shape, needs_hull && geometry->solid.hull);
    }
    const drl_dpose origin = {
        drl_dvec_from(drl_affine_point(&placement->matrix, shape->collider.offset)),
        placement->pose.rotation};
    if (!shape->fault && !drl_dvec_is_within(origin.position, DRL_MAX_COORDINATE)) {
        shape->fault = "its collider's offset is not within 1e6 of the origin";
    }
    shape->placed = (drl_dpose){drl_dpose_point(&origin, shape->middle), origin.rotation};
    return true;
}

typedef struct piece_search {
    const drl_shape *shape;
    const drl_box_path *path;
    drl_box_path local_path;
    drl_dbox reach; /* around the whole path, in the world */
    drl_piece_visitor *visit;
    void *user;
} piece_search;

static void visit_triangle(const drl_dvec corners[3], void *user) {
    piece_search *search = user;
    const drl_shape *shape = search->shape;
    drl_dvec points[3];
    for (int i = 0; i < 3; i++) {
        const drl_dvec local = drl_dvec_sub(drl_dvec_mul(corners[i], shape->scale), shape->middle);
        points[i] =
            drl_dvec_add(shape->convex.center, drl_dvec_from_axes(shape->convex.axes, local));
    }
    drl_convex triangle = {.type = DRL_CONVEX_TRIANGLE,
                           .center = drl_dvec_from_axes(points, drl_dvec_all(1.0 / 3))};
    drl_dbox bounds = {points[0], points[0]};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = drl_dvec_sub(points[i], triangle.center);
        bounds = drl_dbox_join(bounds, (drl_dbox){points[i], points[i]});
    }
    if (!drl_dbox_overlaps(&bounds, &search->reach)) {
        return;
    }
    /* A mirror flips the winding. */
    const drl_dvec normal = drl_dvec_cross(triangle.corners[0], triangle.corners[1]);
    triangle.normal =
        drl_dvec_direction(drl_dvec_scale(normal, copysign(1, shape->scale.x)), drl_dvec_all(0));
    if (!drl_dvec_is_zero(triangle.normal)) {
        search->visit(&triangle, search->user);
        search->local_path.fraction = search->path->fraction;
    }
}

void drl_shape_visit_pieces(const drl_shape *shape, const drl_box_path *path,
                            drl_piece_visitor *visit, void *user) {
    const drl_convex *frame = &shape->convex;
    if (!drl_shape_is_concave(shape)) {
        visit(frame, user);
        return;
    }
    const drl_dvec center = drl_dvec_add(
        drl_dvec_to_axes(frame->axes, drl_dvec_sub(drl_dbox_center(&path->box), frame->center)),
        shape->middle);
    const drl_dvec sizes[] = {drl_dvec_abs(frame->axes[0]), drl_dvec_abs(frame->axes[1]),
                              drl_dvec_abs(frame->axes[2])};
    const drl_dvec half = drl_dvec_to_axes(sizes, drl_dbox_half_size(&path->box));
    piece_search search = {
        .shape = shape,
        .path = path,
        .local_path = {drl_dbox_around(drl_dvec_divide(center, shape->scale),
                                       drl_dvec_divide(half, drl_dvec_abs(shape->scale))),
                       drl_dvec_divide(drl_dvec_to_axes(frame->axes, path->motion), shape->scale),
                       path->fraction},
        .reach = drl_dbox_sweep(path->box, drl_dvec_scale(path->motion, path->fraction)),
        .visit = visit,
        .user = user,
    };
    drl_surface_index_visit(shape->geometry->surface, &search.local_path, visit_triangle, &search);
}

typedef struct impact_search {
    const drl_convex *moving;
    drl_box_path path;
    drl_cast_mode mode;
    bool has_hit;
    drl_impact *impact;
} impact_search;

/* A shape that rests on a floor of tiles grazes the edge of the next tile. */
static bool only_grazes(const drl_convex *moving, drl_dvec motion, const drl_convex *piece) {
    const double thickness = drl_dvec_min_component(moving->half_size) + moving->radius;
    const drl_convex thinner = drl_convex_shrink(moving, drl_least(0.003, thickness / 10));
    drl_impact unused;
    return !drl_convex_cast(&thinner, motion, piece, HUGE_VAL, &unused);
}

static void cast_at_piece(const drl_convex *piece, void *user) {
    impact_search *search = user;
    const drl_convex *moving = search->moving;
    const bool is_one_sided =
        piece->type == DRL_CONVEX_TRIANGLE && search->mode != DRL_CAST_TRIGGER;
    const bool is_ray = drl_convex_is_point(moving);
    drl_impact impact;
    if ((is_one_sided && is_ray && drl_dvec_dot(piece->normal, search->path.motion) >= 0) ||
        !drl_convex_cast(moving, search->path.motion, piece, search->path.fraction, &impact) ||
        (is_one_sided && drl_is_from_behind(piece, impact.separation.normal)) ||
        (search->mode == DRL_CAST_GLIDING && only_grazes(moving, search->path.motion, piece)) ||
        (search->mode == DRL_CAST_FROM_OUTSIDE && impact.fraction == 0 &&
         impact.separation.gap <= 0)) {
        return;
    }
    if (is_one_sided && is_ray) {
        impact.separation.normal = piece->normal; /* also on an edge */
    }
    search->has_hit = true;
    search->path.fraction = impact.fraction;
    *search->impact = impact;
}

bool drl_shape_find_impact(const drl_shape *shape, const drl_convex *moving, drl_dvec motion,
                           double limit, drl_cast_mode mode, drl_impact *impact) {
    impact_search search = {
        .moving = moving,
        .path = {drl_dbox_grow(drl_convex_bounds(moving), DRL_CAST_TOLERANCE), motion, limit},
        .mode = mode,
        .impact = impact,
    };
    drl_shape_visit_pieces(shape, &search.path, cast_at_piece, &search);
    return search.has_hit;
}

typedef struct overlap_search {
    const drl_convex *probe;
    bool does_overlap;
    drl_separation *where;
} overlap_search;

static void test_piece(const drl_convex *piece, void *user) {
    overlap_search *search = user;
    if (!search->does_overlap && drl_convexes_overlap(search->probe, piece)) {
        search->does_overlap = true;
        if (search->where) {
            *search->where = drl_separation_find(search->probe, piece);
        }
    }
}

bool drl_shape_overlaps(const drl_shape *shape, const drl_convex *probe, drl_separation *where) {
    const drl_box_path path = {drl_dbox_grow(drl_convex_bounds(probe), DRL_CAST_TOLERANCE),
                               .fraction = 1};
    overlap_search search = {probe, false, where};
    drl_shape_visit_pieces(shape, &path, test_piece, &search);
    return search.does_overlap;
}
