#include "components/physics/narrow_phase.h"

#include "components/physics/shapes.h"

int drl_contact_probe_side(const drl_contact *contact) {
    drl_shape *const *shapes = contact->shapes;
    if (!drl_shape_is_concave(shapes[0]) || !drl_shape_is_concave(shapes[1])) {
        return drl_shape_is_concave(shapes[0]);
    }
    double sizes[2];
    for (int side = 0; side < 2; side++) {
        const bool may_probe =
            drl_mover_is_dynamic(shapes[side]->mover) || shapes[side]->collider.is_trigger;
        sizes[side] = may_probe ? drl_dvec_length(shapes[side]->convex.half_size) : HUGE_VAL;
    }
    return sizes[1] < sizes[0];
}

bool drl_contact_is_jointed(const drl_contact *contact) {
    const int side = !drl_mover_is_dynamic(contact->shapes[0]->mover);
    const drl_mover *mover = contact->shapes[side]->mover;
    const drl_entity other = contact->shapes[1 - side]->root;
    for (uint32_t i = 0; mover && i < mover->joints.count; i++) {
        const drl_joint_link *link = mover->joints.items[i];
        if (!link->joint.collides &&
            drl_entity_equal(link->roots[link->movers[0] == mover], other)) {
            return true;
        }
    }
    return false;
}

void drl_contact_describe(drl_contact *contact, int side, const drl_separation *separation) {
    const drl_dvec normal = drl_dvec_scale(separation->normal, side == 0 ? 1 : -1);
    const double speed = -drl_dvec_dot(drl_contact_velocity_at(contact, separation->point), normal);
    contact->gap = separation->gap;
    contact->event = (drl_collision){
        .entity = contact->shapes[0]->owner,
        .other = contact->shapes[1]->owner,
        .is_trigger = drl_contact_is_trigger(contact),
        .point = drl_dvec_round(separation->point),
        .normal = drl_dvec_round(normal),
        .speed = (float)drl_greatest(speed, 0),
    };
}

drl_result drl_contact_set_touching(drl_physics *physics, drl_contact *contact, bool does_touch,
                                    double time) {
    if (does_touch && !contact->touch) {
        contact->touch = drl_touches_hold(&physics->touches, &contact->event, time);
        return contact->touch ? DRL_OK : DRL_ERROR_MEMORY;
    }
    if (!does_touch && contact->touch) {
        drl_touches_release(&physics->touches, contact->touch);
        contact->touch = 0;
    }
    return DRL_OK;
}

static bool are_near(const drl_contact *contact) {
    return drl_dbox_overlaps(&contact->shapes[0]->bounds, &contact->shapes[1]->bounds);
}

drl_result drl_trigger_update(drl_physics *physics, drl_contact *contact, double time) {
    const int side = drl_contact_probe_side(contact);
    drl_separation where;
    const bool does_overlap =
        are_near(contact) &&
        drl_shape_overlaps(contact->shapes[1 - side], &contact->shapes[side]->convex,
                           contact->touch ? NULL : &where);
    if (does_overlap && !contact->touch) {
        drl_contact_describe(contact, side, &where);
    }
    return drl_contact_set_touching(physics, contact, does_overlap, time);
}

typedef struct patch_search {
    drl_physics *physics;
    drl_contact *contact;
    int side; /* of the probe */
    double margin;
    bool has_failed;
} patch_search;

/* Two convex shapes that lay flat on each other in the last substep need no new search. */
static bool still_lie_flat(const drl_contact *contact, drl_separation *found) {
    const drl_manifold *last = contact->manifolds.items;
    const double slop = drl_contact_slop(contact);
    if (contact->manifolds.count != 1 || last->point_count < 3) {
        return false;
    }
    *found = (drl_separation){.normal = last->normal};
    return drl_contact_axis_keep(&contact->shapes[0]->convex, &contact->shapes[1]->convex,
                                 -2.5 * slop, drl_margin_of_slop(slop), found);
}

static void add_patch(const drl_convex *piece, void *user) {
    patch_search *search = user;
    const drl_convex *probe = &search->contact->shapes[search->side]->convex;
    const bool is_triangle = piece->type == DRL_CONVEX_TRIANGLE;
    drl_separation found;
    /* A dynamic mesh may be open, and land on its back. */
    const bool is_two_sided =
        drl_mover_is_dynamic(search->contact->shapes[1 - search->side]->mover);
    const bool is_kept = !is_triangle && still_lie_flat(search->contact, &found);
    if (!is_kept &&
        ((is_triangle && drl_convex_gap_along(probe, piece, piece->normal) > search->margin) ||
         !drl_contact_axis_find(probe, piece, search->margin, &found) ||
         (!is_two_sided && drl_is_from_behind(piece, found.normal)))) {
        return;
    }
    drl_patch *patch = DRL_ARRAY_PUSH(&search->physics->patches);
    if (!patch) {
        search->has_failed = true;
        return;
    }
    if (search->side == 1) {
        found.point = drl_dvec_add_scaled(found.point, found.normal, found.gap);
        found.normal = drl_dvec_negate(found.normal);
    }
    patch->contact = search->contact;
    patch->separation = found;
    patch->has_point = !is_kept;
    patch->triangle_side = is_triangle ? 1 - search->side : -1;
    if (is_triangle) {
        patch->triangle = *piece;
    }
    search->contact->patch_count++;
}

/* Whether two dynamic bodies, of which one is still, are apart and too slow to meet in this
 * substep. They then stay in their own islands, and one does not wake the other. */
static bool stay_apart(const drl_physics *physics, const drl_contact *contact, double seconds) {
    const drl_mover *first = contact->shapes[0]->mover;
    const drl_mover *second = contact->shapes[1]->mover;
    if (contact->touch || !drl_mover_is_dynamic(first) || !drl_mover_is_dynamic(second) ||
        (first->body.rest_time == 0 && second->body.rest_time == 0)) {
        return false;
    }
    const double speed =
        drl_dvec_length(drl_dvec_sub(first->motion.velocity, second->motion.velocity)) +
        drl_dvec_length(first->motion.spin) * first->reach +
        drl_dvec_length(second->motion.spin) * second->reach;
    bool are_apart = true;
    for (uint32_t i = 0; i < contact->patch_count; i++) {
        are_apart &= physics->patches.items[contact->first_patch + i].separation.gap >
                     drl_contact_slop(contact) + speed * seconds;
    }
    return are_apart;
}

drl_result drl_contact_collide(drl_physics *physics, drl_contact *contact, double time,
                               double seconds) {
    contact->substep = physics->substep;
    contact->first_patch = physics->patches.count;
    contact->patch_count = 0;
    if (drl_contact_is_trigger(contact)) {
        return drl_trigger_update(physics, contact, time);
    }
    if (!are_near(contact) || drl_contact_is_jointed(contact)) {
        return DRL_OK;
    }
    patch_search search = {physics, contact, drl_contact_probe_side(contact),
                           drl_margin_of_slop(drl_contact_slop(contact)), false};
    const drl_box_path path = {
        drl_dbox_grow(contact->shapes[search.side]->bounds, search.margin / 2), .fraction = 1};
    drl_shape_visit_pieces(contact->shapes[1 - search.side], &path, add_patch, &search);
    if (contact->patch_count > 0 && stay_apart(physics, contact, seconds)) {
        contact->patch_count = 0;
    }
    return search.has_failed ? DRL_ERROR_MEMORY : DRL_OK;
}
