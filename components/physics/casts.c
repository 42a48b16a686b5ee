#include "components/physics/casts.h"

#include "components/physics/records.h"

typedef struct cast_search {
    const drl_cast *cast;
    drl_box_path path;
    double tie; /* fractions that differ by less than this are equal */
    drl_shape *nearest;
    drl_impact *impact;
} cast_search;

static void cast_at_shape(drl_shape *shape, void *user) {
    cast_search *search = user;
    const drl_cast *cast = search->cast;
    drl_impact impact;
    if (!cast->accepts(shape, cast->filter) ||
        !drl_shape_find_impact(shape, &cast->moving, cast->motion, search->path.fraction,
                               cast->mode, &impact)) {
        return;
    }
    const drl_shape *rival = search->nearest;
    if (!rival || impact.fraction < search->impact->fraction - search->tie ||
        shape->entity.index < rival->entity.index) {
        search->nearest = shape;
        *search->impact = impact;
        search->path.fraction = drl_least(impact.fraction + search->tie, search->path.fraction);
    }
}

drl_shape *drl_physics_cast(const drl_physics *physics, const drl_cast *cast, drl_impact *impact) {
    if (drl_dvec_is_zero(cast->motion)) {
        return NULL;
    }
    cast_search search = {
        .cast = cast,
        .path = {drl_convex_bounds(&cast->moving), cast->motion, 1},
        .tie = DRL_CAST_TOLERANCE / drl_dvec_length(cast->motion),
        .impact = impact,
    };
    drl_box_tree_visit(physics->tree, &search.path, cast_at_shape, &search);
    return search.nearest;
}

static bool blocks_view(const drl_shape *shape, const void *filter) {
    const drl_clearance_query *query = filter;
    return !shape->collider.is_trigger && shape->collider.layers & query->layers &&
           !drl_entity_equal(shape->root, query->ignored);
}

void drl_physics_find_clearance(const drl_physics *physics, const drl_clearance_query *query) {
    drl_clearance_query filter = *query;
    if (drl_is_alive(physics->world, query->ignored)) {
        filter.ignored = drl_root_of(physics, query->ignored);
    }
    const drl_dvec from = drl_dvec_from(query->from);
    const drl_cast cast = {drl_convex_ball(from, (double)query->radius),
                           drl_dvec_sub(drl_dvec_from(query->to), from), DRL_CAST_SOLID,
                           blocks_view, &filter};
    drl_impact impact;
    if (drl_dvec_is_within(from, DRL_MAX_COORDINATE) &&
        drl_dvec_is_within(cast.motion, DRL_MAX_COORDINATE) &&
        cast.moving.radius <= DRL_MAX_HALF_SIZE && drl_physics_cast(physics, &cast, &impact)) {
        *query->clear_share = fminf(*query->clear_share, (float)impact.fraction);
    }
}
