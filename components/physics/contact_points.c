#include "components/physics/contact_points.h"

#include "components/physics/manifold.h"
#include "components/physics/narrow_phase.h"

#include <string.h>

/* Slower impacts do not bounce, so that a bouncing body comes to rest. */
static const double min_bounce_speed = 0.5;

/* The rate, per second, of the exponential decay of an overlap. */
static const double depenetration_rate = 40;

/* Patches whose normals are closer than this cosine share one manifold. */
static const double shared_cosine = 0.9995;

enum {
    MOST_MANIFOLDS = 8,
    MOST_POINTS = MOST_MANIFOLDS * DRL_MANIFOLD_POINTS,
};

typedef struct manifold {
    drl_dvec normal;
    double gap;
    uint32_t count;
    drl_manifold_point points[DRL_MANIFOLD_POINTS];
} manifold;

typedef struct manifold_set {
    uint32_t count;
    manifold items[MOST_MANIFOLDS];
} manifold_set;

static bool is_ball(const drl_convex *convex) {
    return convex->type == DRL_CONVEX_ROUND && convex->half_size.y == 0;
}

/* Needs room for DRL_MAX_CLIPPED_POINTS and one more. */
static uint32_t list_points(const drl_patch *patch, double slop, drl_manifold_point *points) {
    const drl_convex *first = drl_patch_piece(patch, 0);
    const drl_convex *second = drl_patch_piece(patch, 1);
    const drl_separation *found = &patch->separation;
    uint32_t count = 0;
    if (patch->is_redirected || !(is_ball(first) || is_ball(second))) {
        count = drl_manifold_clip(first, second, found->normal, drl_margin_of_slop(slop), points);
    }
    bool needs_closest = !patch->is_redirected;
    for (uint32_t i = 0; i < count; i++) {
        needs_closest &= points[i].gap > found->gap + slop;
    }
    /* Between flat shapes, the gap along a normal may be measured outside the area that they share.
     * Their clipped corners are then all there is. */
    if (needs_closest && (count == 0 || first->radius + second->radius > 0)) {
        points[count++] = (drl_manifold_point){
            drl_dvec_add_scaled(found->point, found->normal, found->gap / 2), found->gap};
    }
    return count;
}

/* Returns the manifold for a patch's points. If there are too many, it replaces the shallowest, or
 * returns NULL. */
static manifold *manifold_for(manifold_set *set, const drl_separation *patch) {
    manifold *shallowest = &set->items[0];
    for (manifold *known = set->items; known < set->items + set->count; known++) {
        if (drl_dvec_dot(known->normal, patch->normal) > shared_cosine) {
            known->normal = patch->gap < known->gap ? patch->normal : known->normal;
            known->gap = drl_least(known->gap, patch->gap);
            return known;
        }
        shallowest = known->gap > shallowest->gap ? known : shallowest;
    }
    if (set->count == MOST_MANIFOLDS && shallowest->gap <= patch->gap) {
        return NULL;
    }
    manifold *added = set->count < MOST_MANIFOLDS ? &set->items[set->count++] : shallowest;
    added->normal = patch->normal;
    added->gap = patch->gap;
    added->count = 0;
    return added;
}

static void add_patch(manifold_set *set, const drl_patch *patch, double slop) {
    drl_manifold_point points[DRL_MAX_CLIPPED_POINTS + 1 + DRL_MANIFOLD_POINTS];
    const uint32_t count = list_points(patch, slop, points);
    manifold *target = count > 0 ? manifold_for(set, &patch->separation) : NULL;
    if (target) {
        memcpy(points + count, target->points, target->count * sizeof(*points));
        target->count = drl_manifold_reduce(points, count + target->count, target->normal, slop);
        memcpy(target->points, points, target->count * sizeof(*points));
    }
}

/* What a contact's points have in common. */
typedef struct surface {
    double friction;
    double bounce;
    double slop;
    double seconds;
    double push_share; /* of an overlap, that one substep removes */
} surface;

static drl_contact_point make_point(const surface *shared, const drl_manifold_point *found,
                                    drl_dvec normal, drl_dvec velocity) {
    const double closing = -drl_dvec_dot(velocity, normal);
    const bool bounces =
        shared->bounce > 0 && closing > min_bounce_speed && closing * shared->seconds > found->gap;
    const double bounce_speed = bounces ? shared->bounce * closing : 0;
    const double excess = -drl_least(found->gap, 0) - bounce_speed * shared->seconds - shared->slop;
    /* Friction acts along two axes. Aligning one with the sliding direction makes it equal in every
     * direction. */
    const drl_dvec slide = drl_dvec_flatten(velocity, normal);
    const double slide_speed = drl_dvec_length(slide);
    return (drl_contact_point){
        .position = found->position,
        .normal = normal,
        .tangent = slide_speed > 1e-3 ? drl_dvec_scale(slide, 1 / slide_speed)
                                      : drl_dvec_perpendicular(normal),
        .friction = shared->friction,
        .least_speed = bounces ? bounce_speed : -drl_greatest(found->gap, 0) / shared->seconds,
        .least_push_speed = excess * (excess > 0 ? shared->push_share : 1) / shared->seconds,
    };
}

/* Each old point passes its forces to the nearest new one, so that their sum is kept. `drift` is
 * how far the points have moved since. */
static void inherit_forces(const drl_contact *contact, drl_dvec drift, drl_contact_point *points,
                           uint32_t count) {
    for (uint32_t i = 0; i < contact->points.count; i++) {
        const drl_contact_point *old = &contact->points.items[i];
        const drl_dvec expected = drl_dvec_add(old->position, drift);
        drl_contact_point *nearest = NULL;
        double least = HUGE_VAL;
        for (drl_contact_point *point = points; old->force > 0 && point < points + count; point++) {
            const drl_dvec offset = drl_dvec_sub(point->position, expected);
            if (drl_dvec_dot(offset, offset) < least &&
                drl_dvec_dot(point->normal, old->normal) > 0.9) {
                least = drl_dvec_dot(offset, offset);
                nearest = point;
            }
        }
        if (nearest) {
            nearest->force += old->force;
            nearest->friction_force = drl_dvec_add(nearest->friction_force, old->friction_force);
        }
    }
}

/* The points go along with the smaller shape. */
static drl_dvec drift_of(const drl_contact *contact, double seconds) {
    drl_shape *const *shapes = contact->shapes;
    const drl_dvec sizes[] = {shapes[0]->convex.half_size, shapes[1]->convex.half_size};
    const drl_mover *mover =
        shapes[drl_dvec_dot(sizes[1], sizes[1]) < drl_dvec_dot(sizes[0], sizes[0])]->mover;
    return mover ? drl_dvec_scale(mover->motion.velocity, seconds) : drl_dvec_all(0);
}

static uint32_t make_points(drl_contact *contact, const manifold_set *set, double seconds,
                            drl_contact_point *points) {
    const drl_collider *first = &contact->shapes[0]->collider;
    const drl_collider *second = &contact->shapes[1]->collider;
    const double decay = depenetration_rate * seconds;
    const surface shared = {sqrt((double)first->friction * (double)second->friction),
                            drl_greatest((double)first->bounce, (double)second->bounce),
                            drl_contact_slop(contact), seconds, decay / (1 + decay)};
    drl_separation deepest = {.gap = HUGE_VAL};
    uint32_t count = 0;
    for (const manifold *own = set->items; own < set->items + set->count; own++) {
        for (const drl_manifold_point *found = own->points; found < own->points + own->count;
             found++) {
            points[count++] = make_point(&shared, found, own->normal,
                                         drl_contact_velocity_at(contact, found->position));
            if (found->gap < deepest.gap) {
                deepest = (drl_separation){own->normal, found->position, found->gap, false};
            }
        }
    }
    if (count > 0 && !contact->touch) {
        drl_contact_describe(contact, 0, &deepest);
    }
    contact->gap = deepest.gap;
    return count;
}

drl_result drl_contact_find_points(drl_physics *physics, drl_contact *contact, double seconds) {
    manifold_set set;
    set.count = 0;
    for (uint32_t i = 0; i < contact->patch_count; i++) {
        add_patch(&set, &physics->patches.items[contact->first_patch + i],
                  drl_contact_slop(contact));
    }
    drl_contact_point points[MOST_POINTS];
    const uint32_t count = set.count > 0 ? make_points(contact, &set, seconds, points) : 0;
    if (count == 0) {
        contact->points.count = 0;
        return DRL_OK;
    }
    if (!DRL_ARRAY_RESERVE(&contact->points, count)) {
        return DRL_ERROR_MEMORY;
    }
    inherit_forces(contact, drift_of(contact, seconds), points, count);
    memcpy(contact->points.items, points, count * sizeof(*points));
    contact->points.count = count;
    return DRL_OK;
}

/* A touch ends at a wider gap than it begins at, so that it does not flicker. */
bool drl_contact_does_touch(const drl_contact *contact) {
    const double widest = drl_contact_slop(contact) * (contact->touch ? 2.5 : 0.5);
    bool does_touch = contact->points.count > 0 && contact->gap <= widest;
    for (uint32_t i = 0; !does_touch && i < contact->points.count; i++) {
        does_touch = contact->points.items[i].has_pushed;
    }
    return does_touch;
}
