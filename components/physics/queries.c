/* The public casts and overlap tests. */
#include "components/physics/casts.h"
#include "components/physics/lifetime.h"
#include "core/ecs/tree.h"

#include <float.h>
#include <stdlib.h>

typedef struct query_filter {
    const drl_world *world;
    drl_collider_filter wanted;
} query_filter;

static query_filter filter_for(const drl_world *world, const drl_collider_filter *filter) {
    query_filter made = {world, filter ? *filter : (drl_collider_filter){0}};
    if (!drl_entity_is_none(made.wanted.ignore) && !drl_is_alive(world, made.wanted.ignore)) {
        made.wanted.ignore = DRL_NO_ENTITY;
    }
    return made;
}

static bool passes_filter(const drl_shape *shape, const void *user) {
    const query_filter *filter = user;
    const drl_collider_filter *wanted = &filter->wanted;
    return (!shape->collider.is_trigger || wanted->includes_triggers) &&
           (!wanted->ignored_layers || shape->collider.layers & ~wanted->ignored_layers) &&
           (drl_entity_is_none(wanted->ignore) ||
            !drl_tree_contains(filter->world, wanted->ignore.index, shape->entity.index));
}

static bool is_valid_way(vec3s direction, float max_distance) {
    return drl_dvec_is_within(drl_dvec_from(direction), (double)FLT_MAX) &&
           !drl_dvec_is_zero(drl_dvec_from(direction)) && max_distance >= 0;
}

/* A ray is a cast of a point, with the mode DRL_CAST_FROM_OUTSIDE. It starts a hair early, so that
 * one from a surface hits that surface on its way in. */
static bool cast(drl_world *world, drl_cast *search, vec3s direction, float max_distance,
                 const drl_collider_filter *filter, drl_ray_hit *hit) {
    const bool is_ray = search->mode == DRL_CAST_FROM_OUTSIDE;
    const drl_physics *physics =
        drl_physics_for_query(world, is_ray ? "cast a ray" : "cast a shape");
    if (!physics || max_distance == 0) {
        return false;
    }
    const drl_dvec unit = drl_dvec_direction(drl_dvec_from(direction), drl_dvec_unit(0));
    const double head_start = is_ray ? 2 * DRL_CAST_TOLERANCE : 0;
    const double length = drl_least((double)max_distance, 4 * DRL_MAX_COORDINATE) + head_start;
    const query_filter chosen = filter_for(world, filter);
    search->moving.center = drl_dvec_add_scaled(search->moving.center, unit, -head_start);
    search->motion = drl_dvec_scale(unit, length);
    search->accepts = passes_filter;
    search->filter = &chosen;
    drl_impact impact;
    const drl_shape *shape = drl_physics_cast(physics, search, &impact);
    if (shape && hit) {
        const drl_separation *found = &impact.separation;
        const double rest = drl_greatest(found->gap, 0) / -drl_dvec_dot(found->normal, unit);
        const double distance =
            impact.fraction * length + drl_least(rest, DRL_CAST_TOLERANCE) - head_start;
        *hit = (drl_ray_hit){.entity = shape->owner,
                             .collider = shape->entity,
                             .point = drl_dvec_round(found->point),
                             .normal = drl_dvec_round(found->normal),
                             .distance = fminf((float)drl_greatest(distance, 0), max_distance)};
    }
    return shape != NULL;
}

static void clear_hit(drl_ray_hit *hit) {
    if (hit) {
        *hit = (drl_ray_hit){0};
    }
}

bool drl_ray_cast(drl_world *world, drl_ray ray, float max_distance,
                  const drl_collider_filter *filter, drl_ray_hit *hit) {
    clear_hit(hit);
    if (!drl_dvec_is_within(drl_dvec_from(ray.origin), DRL_MAX_COORDINATE) ||
        !is_valid_way(ray.direction, max_distance)) {
        drl_fail(DRL_ERROR_ARGUMENT, "cannot cast a ray: it needs an origin within 1e6, a finite "
                                     "direction that is not zero, and a distance of 0 or more");
        return false;
    }
    drl_cast search = {drl_convex_ball(drl_dvec_from(ray.origin), 0),
                       .mode = DRL_CAST_FROM_OUTSIDE};
    return cast(world, &search, ray.direction, max_distance, filter, hit);
}

static bool make_convex(const drl_query_shape *shape, drl_convex *convex) {
    if (!shape) {
        drl_fail(DRL_ERROR_ARGUMENT, "a query needs a shape");
        return false;
    }
    const drl_collider collider = {.shape = shape->shape,
                                   .radius = shape->radius,
                                   .height = shape->height,
                                   .size = shape->size};
    const drl_rotation turn = shape->rotation;
    const float norm = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    const bool is_primitive =
        (uint32_t)shape->shape <= DRL_COLLIDER_CAPSULE || shape->shape == DRL_COLLIDER_CYLINDER;
    if (!is_primitive ||
        !drl_primitive_make(&collider, drl_dvec_all(1), DBL_MIN, DRL_MAX_COORDINATE, convex) ||
        !drl_dvec_is_within(drl_dvec_from(shape->center), DRL_MAX_COORDINATE) || !isfinite(norm)) {
        drl_fail(
            DRL_ERROR_ARGUMENT,
            "a query's shape must be a sphere, a box, a capsule or a cylinder, with sizes above "
            "0 and up to 1e6, a centre within 1e6, and a finite rotation");
        return false;
    }
    convex->center = drl_dvec_from(shape->center);
    if (norm > 0) {
        drl_convex_set_rotation(convex, drl_dquat_from(turn));
    }
    return true;
}

bool drl_shape_cast(drl_world *world, const drl_query_shape *shape, vec3s direction,
                    float max_distance, const drl_collider_filter *filter, drl_ray_hit *hit) {
    clear_hit(hit);
    if (!is_valid_way(direction, max_distance)) {
        drl_fail(DRL_ERROR_ARGUMENT, "cannot cast a shape: it needs a finite direction that is not "
                                     "zero, and a distance of 0 or more");
        return false;
    }
    drl_cast search = {.mode = DRL_CAST_GLIDING};
    return make_convex(shape, &search.moving) &&
           cast(world, &search, direction, max_distance, filter, hit);
}

typedef struct overlap_search {
    const drl_convex *probe;
    query_filter filter;
    drl_entity few[64]; /* most queries then allocate nothing */
    DRL_ARRAY(drl_entity) many;
    uint32_t count;
    bool has_failed;
} overlap_search;

static void test_shape(drl_shape *shape, void *user) {
    overlap_search *search = user;
    if (search->has_failed || !passes_filter(shape, &search->filter) ||
        !drl_shape_overlaps(shape, search->probe, NULL)) {
        return;
    }
    if (search->count < DRL_COUNT_OF(search->few)) {
        search->few[search->count++] = shape->owner;
        return;
    }
    search->has_failed = !DRL_ARRAY_EXTEND(&search->many, (size_t)search->count + 1);
    if (!search->has_failed) {
        search->many.items[search->count++] = shape->owner;
    }
}

static uint32_t overlap(drl_world *world, const drl_convex *probe,
                        const drl_collider_filter *filter, drl_entity *entities,
                        uint32_t capacity) {
    const drl_physics *physics = drl_physics_for_query(world, "test for overlaps");
    if (!physics) {
        return 0;
    }
    overlap_search search = {.probe = probe, .filter = filter_for(world, filter)};
    drl_box_tree_visit(physics->tree, &(drl_box_path){drl_convex_bounds(probe), .fraction = 1},
                       test_shape, &search);
    drl_entity *found =
        search.many.items ? memcpy(search.many.items, search.few, sizeof(search.few)) : search.few;
    qsort(found, search.count, sizeof(*found), drl_compare_entity_indices);
    uint32_t count = 0;
    for (uint32_t i = 0; i < search.count && !search.has_failed && (!entities || count < capacity);
         i++) {
        if (i > 0 && drl_entity_equal(found[i], found[i - 1])) {
            continue;
        }
        if (entities) {
            entities[count] = found[i];
        }
        count++;
    }
    DRL_ARRAY_FREE(&search.many);
    return count;
}

uint32_t drl_overlap_sphere(drl_world *world, drl_sphere sphere, const drl_collider_filter *filter,
                            drl_entity *entities, uint32_t capacity) {
    if (!drl_dvec_is_within(drl_dvec_from(sphere.center), DRL_MAX_COORDINATE) ||
        !drl_is_between((double)sphere.radius, 0, DRL_MAX_COORDINATE)) {
        drl_fail(DRL_ERROR_ARGUMENT, "cannot test a sphere for overlaps: it needs a centre within "
                                     "1e6, and a radius from 0 to 1e6");
        return 0;
    }
    const drl_convex ball = drl_convex_ball(drl_dvec_from(sphere.center),
                                            fmax((double)sphere.radius, DRL_MIN_HALF_SIZE));
    return overlap(world, &ball, filter, entities, capacity);
}

uint32_t drl_overlap_shape(drl_world *world, const drl_query_shape *shape,
                           const drl_collider_filter *filter, drl_entity *entities,
                           uint32_t capacity) {
    drl_convex probe;
    return make_convex(shape, &probe) ? overlap(world, &probe, filter, entities, capacity) : 0;
}
