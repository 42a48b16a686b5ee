#include "components/physics/seams.h"

#include "components/physics/narrow_phase.h"

#include <stdlib.h>

/* How far a neighbour may rise above the plane and still count as level with it, in slops. */
static const double level_tolerance = 2.5;

/* Above this cosine, two normals are the same. */
static const double same_cosine = 1 - 1e-8;

enum {
    /* Only this many of a body's deepest planes are tried on its other patches. */
    MOST_PLANES = 8
};

/* A surface that the mover rests against. The normal points towards the mover. */
typedef struct plane {
    drl_dvec normal;
    double gap;
} plane;

static int compare_patches(const void *first, const void *second) {
    const drl_patch *a = *(drl_patch *const *)first;
    const drl_patch *b = *(drl_patch *const *)second;
    if (a->separation.is_rough != b->separation.is_rough) {
        return a->separation.is_rough ? 1 : -1;
    }
    if (a->separation.gap != b->separation.gap) {
        return a->separation.gap < b->separation.gap ? -1 : 1;
    }
    return a->contact == b->contact ? (a > b) - (a < b)
                                    : drl_contacts_compare(a->contact, b->contact);
}

static bool list_patches(drl_physics *physics, const drl_mover *mover) {
    physics->mover_patches.count = 0;
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        const drl_shape *shape = mover->shapes.items[i];
        for (uint32_t j = 0; j < shape->contacts.count; j++) {
            const drl_contact *contact = shape->contacts.items[j];
            for (uint32_t k = 0; k < contact->patch_count; k++) {
                drl_patch **listed = DRL_ARRAY_PUSH(&physics->mover_patches);
                if (!listed) {
                    return false;
                }
                *listed = &physics->patches.items[contact->first_patch + k];
            }
        }
    }
    return true;
}

/* Gives the patch a new normal, towards the shape `side`, if the gap along that is wide enough. */
static bool try_normal(drl_patch *patch, int side, drl_dvec normal, double least_gap) {
    const double gap = drl_convex_gap_along(drl_patch_piece(patch, side),
                                            drl_patch_piece(patch, 1 - side), normal);
    if (gap < least_gap) {
        return false;
    }
    patch->separation.normal = drl_dvec_scale(normal, side == 0 ? 1 : -1);
    patch->separation.gap = gap;
    patch->has_point = false;
    return true;
}

/* Returns whether the patch now follows the plane, or the face of its own that continues the plane
 * upwards, as the foot of a ramp does. */
static bool follow_plane(drl_patch *patch, int side, drl_dvec own_normal, const plane *surface) {
    const double least_gap =
        drl_least(surface->gap, 0) - level_tolerance * drl_contact_slop(patch->contact);
    if (drl_dvec_dot(own_normal, surface->normal) > same_cosine ||
        try_normal(patch, side, surface->normal, least_gap)) {
        return true;
    }
    const drl_dvec face = drl_convex_face_normal(drl_patch_piece(patch, 1 - side), surface->normal);
    return drl_dvec_dot(face, surface->normal) > 0.5 &&
           drl_dvec_dot(face, own_normal) <= same_cosine &&
           try_normal(patch, side, face, least_gap);
}

static bool is_level(const drl_physics *physics, const drl_patch *patch) {
    const double along = drl_dvec_dot(patch->separation.normal, physics->gravity);
    return 2 * along * along > drl_dvec_dot(physics->gravity, physics->gravity);
}

/* Most bodies in a heap only lie flat between the same surfaces as in the last substep. */
static bool has_new_patches(const drl_physics *physics) {
    bool has_any = false;
    for (uint32_t i = 0; i < physics->mover_patches.count; i++) {
        const drl_patch *patch = physics->mover_patches.items[i];
        has_any |= patch->has_point || !is_level(physics, patch);
    }
    return has_any;
}

/* A patch on a seam is never deeper than the one on the face beside it, so the deepest go first,
 * and those with a rough depth last. */
drl_result drl_seams_smooth(drl_physics *physics, const drl_mover *mover) {
    if (!list_patches(physics, mover)) {
        return DRL_ERROR_MEMORY;
    }
    const uint32_t count = physics->mover_patches.count;
    if (count < 2 || !has_new_patches(physics)) {
        return DRL_OK;
    }
    qsort(physics->mover_patches.items, count, sizeof(drl_patch *), compare_patches);
    plane planes[MOST_PLANES];
    uint32_t plane_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        drl_patch *patch = physics->mover_patches.items[i];
        const int side = patch->contact->shapes[1]->mover == mover;
        const drl_dvec normal = drl_dvec_scale(patch->separation.normal, side == 0 ? 1 : -1);
        bool follows = false;
        for (uint32_t j = 0; j < plane_count && !follows; j++) {
            follows = follow_plane(patch, side, normal, &planes[j]);
        }
        /* A body that is buried in another does not rest on it. */
        const bool is_buried = patch->separation.gap < -0.75 * mover->thickness;
        if (!follows && !is_buried && plane_count < MOST_PLANES) {
            planes[plane_count++] = (plane){normal, patch->separation.gap};
        }
    }
    return DRL_OK;
}
