#include "components/physics/contact_points.h"

#include "components/physics/distance.h"
#include "components/physics/manifold.h"
#include "components/physics/narrow_phase.h"

#include <string.h>

/* The rate, per second, of the exponential decay of an overlap. */
static const double depenetration_rate = 40;

/* Patches whose normals are closer than this cosine share one manifold. */
static const double shared_cosine = 0.9995;

enum {
    MOST_MANIFOLDS = 8,
};

/* Patches with nearly the same normal, which become one manifold. */
typedef struct patch_group {
    drl_dvec normal;
    double gap;
    uint32_t count;
    drl_manifold_point points[DRL_MANIFOLD_POINTS];
} patch_group;

typedef struct group_set {
    uint32_t count;
    patch_group items[MOST_MANIFOLDS];
} group_set;

static bool is_ball(const drl_convex *convex) {
    return convex->type == DRL_CONVEX_ROUND && convex->half_size.y == 0;
}

/* Needs room for DRL_MAX_CLIPPED_POINTS and one more. */
static uint32_t list_points(const drl_patch *patch, double slop, drl_manifold_point *points) {
    const drl_convex *first = drl_patch_piece(patch, 0);
    const drl_convex *second = drl_patch_piece(patch, 1);
    const drl_separation *found = &patch->separation;
    uint32_t count = 0;
    if (!patch->has_point || !(is_ball(first) || is_ball(second))) {
        count = drl_manifold_clip(first, second, found->normal, drl_margin_of_slop(slop), points);
    }
    bool needs_closest = patch->has_point;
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

/* Returns the group for a patch's points. If there are too many, it replaces the shallowest, or
 * returns NULL. */
static patch_group *group_for(group_set *set, const drl_separation *patch) {
    patch_group *shallowest = &set->items[0];
    for (patch_group *known = set->items; known < set->items + set->count; known++) {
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
    patch_group *added = set->count < MOST_MANIFOLDS ? &set->items[set->count++] : shallowest;
    added->normal = patch->normal;
    added->gap = patch->gap;
    added->count = 0;
    return added;
}

static void add_patch(group_set *set, const drl_patch *patch, double slop) {
    drl_manifold_point points[DRL_MAX_CLIPPED_POINTS + 1 + DRL_MANIFOLD_POINTS];
    const uint32_t count = list_points(patch, slop, points);
    patch_group *target = count > 0 ? group_for(set, &patch->separation) : NULL;
    if (target) {
        memcpy(points + count, target->points, target->count * sizeof(*points));
        target->count = drl_manifold_reduce(points, count + target->count, target->normal, slop);
        memcpy(target->points, points, target->count * sizeof(*points));
    }
}

/* What a contact's manifolds have in common. */
typedef struct surface {
    drl_contact *contact;
    double bounce;
    double slop;
    double rate;       /* substeps a second */
    double push_share; /* of an overlap, that one substep removes */
} surface;

static drl_contact_point make_point(const surface *shared, const drl_manifold_point *found) {
    const double excess = (-drl_least(found->gap, 0) - shared->slop) * shared->rate;
    return (drl_contact_point){
        .position = found->position,
        .least_speed = -drl_greatest(found->gap, 0) * shared->rate,
        .least_push_speed = excess * (excess > 0 ? shared->push_share : 1),
    };
}

static void make_manifold(const surface *shared, const patch_group *group, drl_manifold *made) {
    const drl_contact *contact = shared->contact;
    *made = (drl_manifold){.point_count = group->count,
                           .normal = group->normal,
                           .bounce = shared->bounce,
                           .friction = sqrt((double)contact->shapes[0]->collider.friction *
                                            (double)contact->shapes[1]->collider.friction)};
    for (uint32_t i = 0; i < group->count; i++) {
        made->center =
            drl_dvec_add_scaled(made->center, group->points[i].position, 1.0 / group->count);
    }
    const drl_dvec velocity = drl_contact_velocity_at(contact, made->center);
    /* Friction acts along two axes. Aligning one with the sliding direction makes it equal in every
     * direction. */
    const drl_dvec slide = drl_dvec_flatten(velocity, made->normal);
    const double slide_speed = drl_dvec_length(slide);
    made->tangent = slide_speed > 1e-3 ? drl_dvec_scale(slide, 1 / slide_speed)
                                       : drl_dvec_perpendicular(made->normal);
    for (uint32_t i = 0; i < group->count; i++) {
        made->points[i] = make_point(shared, &group->points[i]);
    }
}

/* Each old point passes its force to the nearest new one, so that the sum is kept. */
static void inherit_forces(const drl_manifold *old, drl_manifold *heir) {
    const drl_dvec drift = drl_dvec_sub(heir->center, old->center);
    heir->friction_force = drl_dvec_add(heir->friction_force, old->friction_force);
    heir->friction_torque += old->friction_torque;
    for (const drl_contact_point *point = old->points; point < old->points + old->point_count;
         point++) {
        const drl_dvec expected = drl_dvec_add(point->position, drift);
        uint32_t nearest = 0;
        double least = HUGE_VAL;
        for (uint32_t i = 0; point->force > 0 && i < heir->point_count; i++) {
            const drl_dvec offset = drl_dvec_sub(heir->points[i].position, expected);
            nearest = drl_dvec_dot(offset, offset) < least ? i : nearest;
            least = drl_least(drl_dvec_dot(offset, offset), least);
        }
        heir->points[nearest].force += point->force;
    }
}

/* An old manifold's heir is the new one with the most similar normal. */
static void find_heirs(const drl_contact *contact, drl_manifold *made, uint32_t count) {
    for (uint32_t i = 0; i < contact->manifolds.count; i++) {
        const drl_manifold *old = &contact->manifolds.items[i];
        drl_manifold *heir = NULL;
        double best_cosine = 0.9;
        for (drl_manifold *candidate = made; candidate < made + count; candidate++) {
            const double cosine = drl_dvec_dot(candidate->normal, old->normal);
            heir = cosine > best_cosine ? candidate : heir;
            best_cosine = drl_greatest(cosine, best_cosine);
        }
        /* Forces that have overflowed are dropped. */
        if (heir && drl_dvec_is_within(old->friction_force, 1e100)) {
            inherit_forces(old, heir);
        }
    }
}

static void describe_deepest(drl_contact *contact, const group_set *set) {
    drl_separation deepest = {.gap = HUGE_VAL};
    for (const patch_group *group = set->items; group < set->items + set->count; group++) {
        for (const drl_manifold_point *found = group->points; found < group->points + group->count;
             found++) {
            if (found->gap < deepest.gap) {
                deepest = (drl_separation){group->normal, found->position, found->gap, false};
            }
        }
    }
    contact->gap = deepest.gap;
    if (!contact->touch) {
        drl_contact_describe(contact, 0, &deepest);
    }
}

/* Drops the old manifolds if it must grow. Most contacts have one, so no spare room is added. */
static bool make_room(drl_contact *contact, uint32_t count) {
    drl_manifold *larger =
        count > contact->manifolds.capacity ? drl_allocate(count, sizeof(*larger)) : NULL;
    if (larger) {
        drl_free(contact->manifolds.items);
        contact->manifolds.items = larger;
        contact->manifolds.capacity = count;
    }
    return count <= contact->manifolds.capacity;
}

/* The solver takes a point across a gap for an endless plane. That would stop a body that is only
 * passing an edge, so such a patch is checked by a cast. */
static bool passes_by(const drl_patch *patch, double seconds, double slop) {
    const drl_separation *found = &patch->separation;
    if (!patch->has_point || found->gap <= slop / 2) {
        return false;
    }
    const drl_dvec motion =
        drl_dvec_scale(drl_contact_velocity_at(patch->contact, found->point), seconds);
    drl_impact impact;
    return -drl_dvec_dot(motion, found->normal) > found->gap &&
           !drl_convex_cast(drl_patch_piece(patch, 0), motion, drl_patch_piece(patch, 1), 1,
                            &impact);
}

drl_result drl_contact_find_points(drl_physics *physics, drl_contact *contact, double seconds) {
    const double decay = depenetration_rate * seconds;
    const surface shared = {contact,
                            drl_greatest((double)contact->shapes[0]->collider.bounce,
                                         (double)contact->shapes[1]->collider.bounce),
                            drl_contact_slop(contact), 1 / seconds, decay / (1 + decay)};
    group_set set;
    set.count = 0;
    for (uint32_t i = 0; i < contact->patch_count; i++) {
        const drl_patch *patch = &physics->patches.items[contact->first_patch + i];
        if (!passes_by(patch, seconds, shared.slop)) {
            add_patch(&set, patch, shared.slop);
        }
    }
    if (set.count > 0) {
        drl_manifold made[MOST_MANIFOLDS];
        for (uint32_t i = 0; i < set.count; i++) {
            make_manifold(&shared, &set.items[i], &made[i]);
        }
        find_heirs(contact, made, set.count);
        if (!make_room(contact, set.count)) {
            return DRL_ERROR_MEMORY;
        }
        memcpy(contact->manifolds.items, made, set.count * sizeof(*made));
        describe_deepest(contact, &set);
    }
    contact->manifolds.count = set.count;
    return DRL_OK;
}

/* A touch ends at a wider gap than it begins at, so that it does not flicker. */
bool drl_contact_does_touch(const drl_contact *contact) {
    const double widest = drl_contact_slop(contact) * (contact->touch ? 2.5 : 0.5);
    bool does_touch = contact->manifolds.count > 0 && contact->gap <= widest;
    for (uint32_t i = 0; !does_touch && i < contact->manifolds.count; i++) {
        does_touch = contact->manifolds.items[i].has_pushed;
    }
    return does_touch;
}
