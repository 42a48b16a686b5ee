#include "components/physics/broad_phase.h"

#include "components/physics/awake.h"
#include "components/physics/narrow_phase.h"
#include "core/base/try.h"

void drl_shape_request_search(drl_physics *physics, drl_shape *shape) {
    if (shape->search_place == 0) {
        physics->unsearched.items[physics->unsearched.count++] = shape;
        shape->search_place = physics->unsearched.count;
    }
}

static void cancel_search(drl_physics *physics, drl_shape *shape) {
    if (shape->search_place != 0) {
        drl_shape *last = physics->unsearched.items[--physics->unsearched.count];
        physics->unsearched.items[shape->search_place - 1] = last;
        last->search_place = shape->search_place;
        shape->search_place = 0;
    }
}

void drl_shape_cover(drl_physics *physics, drl_shape *shape, drl_dbox needed) {
    const double room = shape->mover ? drl_least(0.1, shape->thickness) : 0;
    const drl_dbox too_loose = drl_dbox_grow(needed, 8 * room);
    if (shape->leaf && drl_dbox_contains(&shape->leaf_box, &needed) &&
        drl_dbox_contains(&too_loose, &shape->leaf_box)) {
        return;
    }
    shape->leaf_box = drl_dbox_grow(needed, room);
    if (shape->mover) {
        /* More room ahead lets a falling body keep its leaf for several steps. */
        const double seconds_ahead = 0.06;
        const drl_dvec ahead = drl_dvec_scale(shape->mover->motion.velocity, seconds_ahead);
        shape->leaf_box =
            drl_dbox_sweep(shape->leaf_box, drl_dvec_clamp_magnitude(ahead, 3 * room));
    }
    if (shape->leaf) {
        drl_box_tree_move(physics->tree, shape->leaf, &shape->leaf_box);
    } else {
        shape->leaf = drl_box_tree_add(physics->tree, &shape->leaf_box, shape);
        drl_box_tree_balance(physics->tree);
    }
    drl_shape_request_search(physics, shape);
}

void drl_shape_place(drl_physics *physics, drl_shape *shape, const drl_dpose *pose) {
    shape->convex.center = pose->position;
    drl_convex_set_rotation(&shape->convex, pose->rotation);
    shape->bounds = drl_dbox_grow(drl_convex_bounds(&shape->convex),
                                  drl_margin_of_slop(drl_shape_slop(shape)) / 2);
    drl_shape_cover(physics, shape, shape->bounds);
}

void drl_mover_place_shapes(drl_physics *physics, const drl_mover *mover, const drl_dpose *origin) {
    for (uint32_t i = 0; i < mover->shapes.count; i++) {
        drl_shape *shape = mover->shapes.items[i];
        const drl_dpose pose = drl_dpose_compose(origin, &shape->pose_in_mover);
        drl_shape_place(physics, shape, &pose);
    }
}

static void destroy_contact(drl_physics *physics, drl_contact *contact) {
    for (int side = 0; side < 2; side++) {
        drl_shape *shape = contact->shapes[side];
        drl_contact *last = shape->contacts.items[--shape->contacts.count];
        shape->contacts.items[contact->places[side]] = last;
        last->places[last->shapes[1] == shape] = contact->places[side];
        if (contact->manifolds.count > 0) {
            drl_mover_wake(physics, shape->mover);
        }
    }
    if (contact->touch) {
        drl_touches_release(&physics->touches, contact->touch);
    }
    contact->next_free = physics->free_contacts;
    physics->free_contacts = contact;
}

void drl_shape_withdraw(drl_physics *physics, drl_shape *shape) {
    while (shape->contacts.count > 0) {
        destroy_contact(physics, shape->contacts.items[shape->contacts.count - 1]);
    }
    cancel_search(physics, shape);
    if (shape->leaf) {
        drl_box_tree_remove(physics->tree, shape->leaf);
        shape->leaf = NULL;
    }
}

static bool meets_solids(const drl_mover *mover) {
    return drl_mover_is_dynamic(mover) || (mover && mover->is_character);
}

static bool may_meet(const drl_shape *first, const drl_shape *second) {
    const drl_collider *a = &first->collider;
    const drl_collider *b = &second->collider;
    return first->mover != second->mover && a->layers & b->collides_with &&
           b->layers & a->collides_with &&
           (a->is_trigger || b->is_trigger || meets_solids(first->mover) ||
            meets_solids(second->mover));
}

static bool are_paired(const drl_shape *first, const drl_shape *second) {
    const drl_shape *searched = first->contacts.count < second->contacts.count ? first : second;
    const drl_shape *wanted = searched == first ? second : first;
    for (uint32_t i = 0; i < searched->contacts.count; i++) {
        if (drl_contact_other(searched->contacts.items[i], searched) == wanted) {
            return true;
        }
    }
    return false;
}

static bool create_contact(drl_physics *physics, drl_shape *first, drl_shape *second) {
    if (!physics->free_contacts) {
        physics->free_contacts = drl_allocate(1, sizeof(drl_contact));
    }
    drl_contact *contact = physics->free_contacts;
    if (!contact || !DRL_ARRAY_RESERVE(&first->contacts, (size_t)first->contacts.count + 1) ||
        !DRL_ARRAY_RESERVE(&second->contacts, (size_t)second->contacts.count + 1)) {
        return false;
    }
    physics->free_contacts = contact->next_free;
    *contact = (drl_contact){
        .shapes = {first, second},
        .key = (uint64_t)first->entity.index << 32 | second->entity.index,
        .places = {first->contacts.count, second->contacts.count},
        .manifolds = {contact->manifolds.items, .capacity = contact->manifolds.capacity}};
    first->contacts.items[first->contacts.count++] = contact;
    second->contacts.items[second->contacts.count++] = contact;
    return true;
}

typedef struct pair_search {
    drl_physics *physics;
    drl_shape *shape;
    bool has_failed;
} pair_search;

static void add_pair(drl_shape *other, void *user) {
    pair_search *search = user;
    drl_shape *shape = search->shape;
    if (may_meet(shape, other) && !are_paired(shape, other)) {
        const bool is_first = shape->owner.index < other->owner.index;
        search->has_failed |=
            !create_contact(search->physics, is_first ? shape : other, is_first ? other : shape);
    }
}

/* No step visits a static shape, so one that has changed is dealt with here. */
static drl_result disturb_neighbours(drl_physics *physics, const drl_shape *shape) {
    for (uint32_t i = 0; i < shape->contacts.count; i++) {
        drl_contact *contact = shape->contacts.items[i];
        const drl_shape *other = drl_contact_other(contact, shape);
        if (drl_contact_is_trigger(contact)) {
            DRL_TRY(drl_trigger_update(physics, contact, 0));
        } else if (contact->manifolds.count > 0 ||
                   drl_dbox_overlaps(&shape->bounds, &other->bounds)) {
            drl_mover_wake(physics, other->mover);
        }
    }
    return DRL_OK;
}

drl_result drl_pairs_update(drl_physics *physics) {
    while (physics->unsearched.count > 0) {
        drl_shape *shape = physics->unsearched.items[physics->unsearched.count - 1];
        for (uint32_t i = shape->contacts.count; i-- > 0;) {
            drl_contact *contact = shape->contacts.items[i];
            if (!drl_dbox_overlaps(&contact->shapes[0]->leaf_box, &contact->shapes[1]->leaf_box)) {
                destroy_contact(physics, contact);
            }
        }
        pair_search search = {physics, shape, false};
        drl_box_tree_visit(physics->tree, &(drl_box_path){shape->leaf_box, .fraction = 1}, add_pair,
                           &search);
        if (search.has_failed) {
            return DRL_ERROR_MEMORY;
        }
        if (!shape->mover) {
            DRL_TRY(disturb_neighbours(physics, shape));
        }
        cancel_search(physics, shape);
    }
    return DRL_OK;
}

void drl_pairs_free(drl_physics *physics) {
    while (physics->free_contacts) {
        drl_contact *contact = physics->free_contacts;
        physics->free_contacts = contact->next_free;
        DRL_ARRAY_FREE(&contact->manifolds);
        drl_free(contact);
    }
    DRL_ARRAY_FREE(&physics->unsearched);
}
