#include "components/physics/walker.h"

#include "components/physics/casts.h"

/* Casts use a capsule that is thinner by this much, which passes the seams of a surface that the
 * whole capsule touches. */
static const double skin = 2e-4;

/* Shorter moves are dropped. */
static const double least_move = 1e-7;

enum {
    MOST_SLIDES = 5,
    MOST_PUSHES = 6,
    MOST_STRIDES = 8,
};

static const drl_dvec up = {{0, 1, 0}};

static bool blocks(const drl_shape *shape, const void *filter) {
    const drl_walker *walker = filter;
    const drl_collider *own = &walker->own->collider;
    return !shape->collider.is_trigger && shape->mover != walker->own->mover &&
           !(walker->carrier && shape->mover == walker->carrier) &&
           own->layers & shape->collider.collides_with &&
           shape->collider.layers & own->collides_with;
}

static double feet_of(const drl_walker *walker) {
    return drl_convex_bounds(&walker->capsule).min.y;
}

/* On an edge, the contact's normal says nothing of the ground. A short ray just behind the edge
 * finds the face on top. */
static void classify(const drl_walker *walker, drl_obstacle *found) {
    found->surface_normal = found->normal;
    found->is_walkable = found->normal.y >= walker->slope_cosine;
    const double depth = walker->capsule.radius / 100;
    if (found->normal.y <= 0 || found->normal.y > 1 - 1e-9) {
        return;
    }
    const drl_dvec inward =
        drl_dvec_direction(drl_dvec_make(-found->normal.x, 0, -found->normal.z), up);
    const drl_dvec above =
        drl_dvec_add_scaled(drl_dvec_add_scaled(found->point, inward, depth), up, 4 * depth);
    const drl_cast ray = {drl_convex_ball(above, 0), drl_dvec_scale(up, -8 * depth),
                          DRL_CAST_FROM_OUTSIDE, blocks, walker};
    drl_impact impact;
    const drl_shape *top = drl_physics_cast(walker->physics, &ray, &impact);
    const double base = walker->ground.shape ? walker->ground.point.y : feet_of(walker);
    const bool is_low =
        found->point.y <=
        drl_least(base, feet_of(walker) + walker->capsule.radius) + walker->step_height + 2 * skin;
    /* The ray passes a steep face that it starts within, and may then find the floor below. */
    if (top && impact.separation.normal.y >= walker->slope_cosine &&
        (found->is_walkable || is_low) && !drl_shape_overlaps(found->shape, &ray.moving, NULL) &&
        impact.separation.point.y > found->point.y - 2 * depth) {
        found->surface_normal = impact.separation.normal;
        found->is_walkable = true;
    }
}

/* Moves as far along `motion` as it can. Returns the part that is left, and what stopped it. */
static drl_dvec advance(drl_walker *walker, drl_dvec motion, drl_obstacle *found) {
    const drl_cast cast = {drl_convex_shrink(&walker->capsule, skin), motion, DRL_CAST_SOLID,
                           blocks, walker};
    drl_impact impact = {.fraction = 1};
    *found = (drl_obstacle){.shape = drl_physics_cast(walker->physics, &cast, &impact)};
    drl_dvec *center = &walker->capsule.center;
    if (!found->shape) {
        *center = drl_dvec_add(*center, motion);
        return drl_dvec_all(0);
    }
    found->point = impact.separation.point;
    found->normal = impact.separation.normal;
    /* Back off along the way that it came, which is free, until the whole capsule just touches. */
    const double closing = -drl_dvec_dot(motion, found->normal);
    const double retreat = drl_least((walker->capsule.radius - cast.moving.radius) / closing,
                                     4 * skin / drl_dvec_length(motion));
    const double fraction = drl_greatest(impact.fraction - retreat, 0);
    *center = drl_dvec_add_scaled(*center, motion, fraction);
    classify(walker, found);
    return drl_dvec_scale(motion, 1 - fraction);
}

typedef struct overlap_search {
    const drl_walker *walker;
    const drl_shape *shape; /* the one being visited */
    const drl_shape *deepest_shape;
    drl_separation deepest;
} overlap_search;

static void measure_piece(const drl_convex *piece, void *user) {
    overlap_search *search = user;
    const drl_separation found = drl_separation_find(&search->walker->capsule, piece);
    const bool wins_tie = found.gap == search->deepest.gap && search->deepest_shape &&
                          search->shape->entity.index < search->deepest_shape->entity.index;
    if ((found.gap < search->deepest.gap || wins_tie) && !drl_is_from_behind(piece, found.normal)) {
        search->deepest = found;
        search->deepest_shape = search->shape;
    }
}

static void measure_shape(drl_shape *shape, void *user) {
    overlap_search *search = user;
    if (blocks(shape, search->walker)) {
        search->shape = shape;
        const drl_box_path path = {drl_convex_bounds(&search->walker->capsule), .fraction = 1};
        drl_shape_visit_pieces(shape, &path, measure_piece, search);
    }
}

void drl_walker_depenetrate(drl_walker *walker) {
    for (int i = 0; i < MOST_PUSHES; i++) {
        overlap_search search = {walker, .deepest.gap = -skin / 2};
        const drl_box_path path = {drl_convex_bounds(&walker->capsule), .fraction = 1};
        drl_box_tree_visit(walker->physics->tree, &path, measure_shape, &search);
        if (!search.deepest_shape) {
            return;
        }
        /* Walkable ground pushes straight up, so that standing on a slope does not drift. */
        const drl_dvec normal = search.deepest.normal;
        const drl_dvec way =
            normal.y >= walker->slope_cosine ? drl_dvec_scale(up, 1 / normal.y) : normal;
        /* It must not be pushed through a wall behind it. */
        drl_obstacle unused;
        advance(walker, drl_dvec_scale(way, -search.deepest.gap), &unused);
    }
}

bool drl_walker_find_ground(drl_walker *walker, double reach) {
    const drl_dvec start = walker->capsule.center;
    drl_obstacle found;
    const drl_dvec left = advance(walker, drl_dvec_scale(up, -reach - 4 * skin), &found);
    /* A steep face may hide the floor that the capsule also touches, at the foot of that face. */
    if (found.shape && !found.is_walkable) {
        const drl_dvec down_slope = drl_dvec_direction(drl_dvec_flatten(left, found.normal), left);
        advance(walker, drl_dvec_scale(down_slope, 10 * skin), &found);
    }
    walker->ground = found.is_walkable ? found : (drl_obstacle){0};
    if (!found.is_walkable) {
        walker->capsule.center = start;
    }
    return found.is_walkable;
}

/* Returns `motion` without its part into a plane. If that leads into the `last` plane, returns its
 * part along the crease between the two. */
static drl_dvec deflect(drl_dvec motion, drl_dvec normal, drl_dvec last) {
    const drl_dvec slide =
        drl_dvec_dot(motion, normal) < 0 ? drl_dvec_flatten(motion, normal) : motion;
    if (drl_dvec_dot(slide, last) >= -1e-12) {
        return slide;
    }
    const drl_dvec crease = drl_dvec_direction(drl_dvec_cross(normal, last), drl_dvec_all(0));
    return drl_dvec_scale(crease, drl_dvec_dot(motion, crease));
}

static drl_dvec level(drl_dvec vector) {
    return drl_dvec_make(vector.x, 0, vector.z);
}

static void note_push(drl_walker *walker, const drl_obstacle *found) {
    if (!walker->pushed.shape && drl_mover_is_dynamic(found->shape->mover)) {
        walker->pushed = *found;
    }
}

/* Slides along walls, and follows walkable slopes at the same speed over the ground. Returns
 * whether it met a wall. */
static bool slide(drl_walker *walker, drl_dvec wish) {
    drl_dvec last_wall = drl_dvec_all(0);
    drl_dvec motion = wish;
    for (int i = 0; i < MOST_SLIDES && drl_dvec_length(motion) > least_move; i++) {
        drl_obstacle found;
        const drl_dvec left = advance(walker, motion, &found);
        wish = drl_dvec_scale(wish, drl_dvec_length(left) / drl_dvec_length(motion));
        motion = level(left);
        if (found.shape && found.normal.y >= walker->slope_cosine) {
            motion.y = drl_greatest(-drl_dvec_dot(motion, found.normal) / found.normal.y, 0);
        } else if (found.shape) {
            /* A steep slope counts as an upright wall, so that walking cannot climb it. Each wall
             * deflects the wish, and not the last slide, which would bounce about in a corner. */
            const drl_dvec wall = drl_dvec_direction(level(found.normal), drl_dvec_all(0));
            motion = deflect(wish, wall, last_wall);
            last_wall = wall;
            note_push(walker, &found);
        }
    }
    return !drl_dvec_is_zero(last_wall);
}

static double progress_of(const drl_walker *walker, drl_dvec start, drl_dvec motion) {
    return drl_dvec_dot(drl_dvec_sub(walker->capsule.center, start), motion) /
           drl_dvec_length(motion);
}

static void walk_or_climb(drl_walker *walker, drl_dvec motion) {
    const drl_dvec start = walker->capsule.center;
    drl_walker climber = *walker;
    if (!slide(walker, motion) || !climber.ground.shape || climber.step_height == 0) {
        return;
    }
    /* Try it again as a step: up, forward, and down. */
    const double base = climber.ground.point.y;
    drl_obstacle ceiling;
    advance(&climber, drl_dvec_scale(up, climber.step_height), &ceiling);
    const double rise = climber.capsule.center.y - start.y;
    slide(&climber, motion);
    if (drl_walker_find_ground(&climber, rise) &&
        climber.ground.point.y <= base + climber.step_height + 2 * skin &&
        progress_of(&climber, start, motion) > progress_of(walker, start, motion) + least_move) {
        *walker = climber;
    }
}

void drl_walker_walk(drl_walker *walker, drl_dvec motion) {
    drl_walker unhindered = *walker;
    if (!slide(&unhindered, motion) || !walker->ground.shape) {
        *walker = unhindered;
        return;
    }
    /* Short strides take each stair by itself. */
    const int count =
        (int)ceil(drl_least(drl_dvec_length(motion) / (walker->capsule.radius / 5), MOST_STRIDES));
    for (int i = 0; i < count; i++) {
        walk_or_climb(walker, drl_dvec_scale(motion, 1.0 / count));
    }
}

void drl_walker_carry(drl_walker *walker, const drl_mover *carrier, drl_dvec motion) {
    drl_walker carried = *walker;
    drl_dvec unused = drl_dvec_all(0);
    carried.carrier = carrier;
    drl_walker_fly(&carried, motion, &unused);
    walker->capsule = carried.capsule;
}

void drl_walker_fly(drl_walker *walker, drl_dvec motion, drl_dvec *velocity) {
    const double height = walker->capsule.center.y;
    const double fall = -motion.y;
    drl_dvec last = drl_dvec_all(0);
    drl_obstacle found = {0};
    for (int i = 0; i < MOST_SLIDES && drl_dvec_length(motion) > least_move; i++) {
        motion = advance(walker, motion, &found);
        if (!found.shape) {
            return;
        }
        if (found.is_walkable && fall > 0) {
            walker->ground = found;
            return;
        }
        motion = deflect(motion, found.normal, last);
        const drl_mover *body = found.shape->mover;
        if (fall < 0 && drl_mover_is_dynamic(body) &&
            (double)body->body.mass <= walker->light_mass) {
            note_push(walker, &found);
        } else {
            *velocity = deflect(*velocity, found.normal, last);
        }
        last = found.normal;
    }
    /* Wedged between steep faces, it stands, so that it can jump out. */
    if (found.shape && found.normal.y > 0 && fall > 0 &&
        height - walker->capsule.center.y < fall / 100) {
        walker->ground = found;
    }
}
