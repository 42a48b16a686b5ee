#include "components/physics/character.h"

#include "components/physics/awake.h"
#include "components/physics/broad_phase.h"
#include "components/physics/mass.h"
#include "components/physics/records.h"
#include "components/physics/shapes.h"
#include "components/physics/sweeps.h"
#include "components/physics/walker.h"
#include "core/base/try.h"
#include "core/ecs/entities.h"
#include "core/ecs/tree.h"
#include "core/math/affine.h"

#include <drawlane/animation.h>

#include <stdlib.h>

/* A character weighs at most this many times as much as the body under it, which keeps a light one
 * steady. */
static const double most_weight_ratio = 3;

/* The velocity of the root motion on an entity, in the world. */
static drl_dvec root_velocity_of(const drl_world *world, drl_entity entity) {
    const drl_root_motion *motion = drl_get(world, entity, drl_root_motion);
    if (!motion) {
        return drl_dvec_all(0);
    }
    drl_affine space = DRL_AFFINE_IDENTITY;
    if (!drl_entity_is_none(drl_parent(world, entity))) {
        drl_world_matrix_compute(world, drl_parent(world, entity), &space);
    }
    const drl_dvec velocity = drl_dvec_from(drl_affine_vector(&space, motion->velocity));
    return drl_dvec_is_within(velocity, DRL_MAX_SPEED) ? velocity : drl_dvec_all(0);
}

/* The character's `walk_velocity`, plus the root motion of its entity and of its children. */
static drl_dvec walk_velocity_of(drl_world *world, drl_entity entity,
                                 const drl_character *character) {
    drl_dvec velocity =
        drl_dvec_add(drl_dvec_from(character->walk_velocity), root_velocity_of(world, entity));
    for (drl_entity child = drl_first_child(world, entity); !drl_entity_is_none(child);
         child = drl_next_sibling(world, child)) {
        velocity = drl_dvec_add(velocity, root_velocity_of(world, child));
    }
    return drl_dvec_make(velocity.x, 0, velocity.z);
}

/* How far a point has gone with a body in this step. */
static drl_dvec displacement_of(const drl_mover *body, drl_dvec point) {
    if (!body || !body->is_awake || body->is_character) {
        return drl_dvec_all(0);
    }
    const drl_dpose local = drl_dpose_relative(&body->start, &(drl_dpose){point, {.w = 1}});
    return drl_dvec_sub(drl_dpose_point(&body->origin, local.position), point);
}

static double heading_change_of(const drl_mover *body) {
    return body && body->is_awake && !body->is_character
               ? drl_rotation_vector_between(body->start.rotation, body->origin.rotation).y
               : 0;
}

/* The kinematic body that an airborne character has left, while it is still near. The character
 * moves relative to that, or the walls of a fast train would pass through it. */
static const drl_mover *vehicle_of(const drl_physics *physics, const drl_shape *own) {
    const drl_mover *vehicle = drl_mover_of(physics, own->mover->last_ground);
    if (!drl_mover_is_kinematic(vehicle)) {
        return NULL;
    }
    const double distance =
        drl_dvec_length(drl_dvec_sub(own->convex.center, vehicle->origin.position));
    return distance < vehicle->reach + own->mover->reach * 2 ? vehicle : NULL;
}

/* Lets the kinematic bodies that have swept through the capsule push it along. The order of a
 * shape's contacts depends on history, so only the greatest push is taken. */
static void give_way(drl_walker *walker, const drl_mover *carrier) {
    const drl_shape *own = walker->own;
    const drl_mover *pusher = NULL;
    drl_dvec greatest = drl_dvec_all(0);
    for (uint32_t i = 0; i < own->contacts.count; i++) {
        const drl_contact *contact = own->contacts.items[i];
        const drl_shape *other = drl_contact_other(contact, own);
        const drl_dvec shift = displacement_of(other->mover, walker->capsule.center);
        if (!drl_mover_is_kinematic(other->mover) || other->mover == carrier ||
            drl_contact_is_trigger(contact) ||
            drl_dvec_length(shift) < walker->capsule.radius / 2) {
            continue;
        }
        drl_convex before = walker->capsule;
        before.center = drl_dvec_add(before.center, shift);
        drl_impact impact;
        if (drl_shape_find_impact(other, &before, drl_dvec_negate(shift), 1, DRL_CAST_GLIDING,
                                  &impact)) {
            const drl_dvec normal = impact.separation.normal;
            const double distance = drl_dvec_dot(normal, shift) * (1 - impact.fraction);
            if (distance > drl_dvec_length(greatest)) {
                pusher = other->mover;
                greatest = drl_dvec_scale(normal, distance);
            }
        }
    }
    drl_walker_carry(walker, pusher, greatest);
}

/* Brings the body up to the character's speed, if that takes no more than its strength. The push
 * goes through the body's centre, so that a crate slides and does not tip. */
static void push(drl_physics *physics, const drl_obstacle *pushed, drl_dvec velocity,
                 double most_impulse) {
    drl_mover *body = pushed->shape->mover;
    const bool is_overhead = pushed->normal.y < -0.5;
    const drl_dvec way = drl_dvec_direction(
        drl_dvec_make(-pushed->normal.x, is_overhead ? -pushed->normal.y : 0, -pushed->normal.z),
        drl_dvec_all(0));
    const double lag = drl_dvec_dot(drl_dvec_sub(velocity, body->motion.velocity), way);
    if (lag > 0) {
        const double gain = drl_least(lag, most_impulse / (double)body->body.mass);
        body->motion.velocity = drl_dvec_add_scaled(body->motion.velocity, way, gain);
        body->may_sleep = false;
        drl_mover_wake(physics, body);
    }
}

/* Presses on the dynamic body under the character in the next step. One that it has just stepped on
 * is woken for that. */
static void weigh(drl_physics *physics, const drl_obstacle *ground, double mass, bool is_new) {
    drl_mover *body = ground->shape->mover;
    if (!drl_mover_is_dynamic(body)) {
        return;
    }
    if (is_new) {
        body->may_sleep = false;
        drl_mover_wake(physics, body);
    }
    const drl_dvec weight = drl_dvec_scale(
        physics->gravity, drl_least(mass, most_weight_ratio * (double)body->body.mass));
    const drl_dvec arm = drl_dvec_sub(ground->point, drl_mover_center(body));
    if (body->load_step != physics->step + 1) {
        body->load_step = physics->step + 1;
        body->load = (drl_motion){0};
    }
    body->load.velocity =
        drl_dvec_add_scaled(body->load.velocity, weight, 1 / (double)body->body.mass);
    body->load.spin =
        drl_dvec_add(body->load.spin, drl_mover_spin_from(body, drl_dvec_cross(arm, weight)));
}

/* Jumps, falls, lands, and keeps to the ground. Returns the new air velocity. */
static drl_dvec move_vertically(drl_walker *walker, drl_dvec air, drl_dvec gravity, double reach,
                                double seconds) {
    if (walker->ground.shape && drl_walker_find_ground(walker, reach)) {
        return drl_dvec_all(0);
    }
    /* The mean of the two velocities gives the exact arc, whatever the length of the step. */
    drl_dvec after =
        drl_dvec_clamp_magnitude(drl_dvec_add_scaled(air, gravity, seconds), DRL_MAX_SPEED);
    drl_walker_fly(walker, drl_dvec_scale(drl_dvec_add(air, after), seconds / 2), &after);
    return walker->ground.shape ? drl_dvec_all(0) : after;
}

static void report(drl_world *world, drl_mover *mover, const drl_obstacle *ground, drl_dvec air,
                   drl_dvec measured) {
    drl_character now = *drl_get(world, mover->entity, drl_character);
    const drl_character before = now;
    const drl_shape *shape = ground->shape;
    mover->ground = shape ? shape->owner : DRL_NO_ENTITY;
    mover->last_ground = shape ? shape->owner : mover->last_ground;
    mover->motion.velocity =
        shape && shape->mover && !shape->mover->is_character
            ? drl_dvec_clamp_magnitude(drl_mover_velocity_at(shape->mover, mover->origin.position),
                                       DRL_MAX_SPEED)
            : drl_dvec_all(0);
    now.air_velocity = drl_dvec_round(air);
    now.measured_velocity = drl_dvec_round(measured);
    now.is_grounded = shape != NULL;
    now.ground = mover->ground;
    now.ground_point = drl_dvec_round(ground->point);
    now.ground_normal = drl_dvec_round(ground->surface_normal);
    now.ground_velocity = drl_dvec_round(mover->motion.velocity);
    if (!drl_vectors_equal(now.air_velocity, before.air_velocity) ||
        !drl_vectors_equal(now.measured_velocity, before.measured_velocity) ||
        now.is_grounded != before.is_grounded || !drl_entity_equal(now.ground, before.ground) ||
        !drl_vectors_equal(now.ground_normal, before.ground_normal) ||
        !drl_vectors_equal(now.ground_point, before.ground_point) ||
        !drl_vectors_equal(now.ground_velocity, before.ground_velocity)) {
        *drl_edit(world, mover->entity, drl_character) = now;
    }
}

/* False after a teleport, which must not bring along the motion of the old ground. */
static bool is_near_its_ground(const drl_shape *own, const drl_character *character) {
    const drl_dvec point = drl_dvec_from(character->ground_point);
    const drl_dbox near = drl_dbox_grow(own->bounds, own->convex.radius);
    return drl_dbox_contains(&near, &(drl_dbox){point, point});
}

/* Walks, and then jumps or falls. `air` is relative to whatever carries the character. */
static drl_dvec walk_and_fly(drl_walker *walker, const drl_character *character, bool stood,
                             drl_dvec walk, drl_dvec air, double seconds) {
    if (air.y <= 0) {
        drl_walker_find_ground(walker, stood ? walker->step_height : 0);
    }
    drl_walker_walk(walker, drl_dvec_scale(walk, seconds));
    const double reach =
        walker->step_height + drl_dvec_length(walk) * seconds * tan((double)character->max_slope);
    return move_vertically(
        walker, air, drl_dvec_scale(walker->physics->gravity, (double)character->gravity_scale),
        reach, seconds);
}

static drl_result finish_move(drl_physics *physics, drl_mover *mover, const drl_walker *walker,
                              double turn) {
    const drl_dvec shift = drl_dvec_sub(walker->capsule.center, walker->own->convex.center);
    const bool has_moved = !drl_dvec_is_zero(shift) || turn != 0;
    mover->may_sleep = mover->is_awake && !has_moved;
    if (!has_moved) {
        return DRL_OK;
    }
    drl_mover_wake(physics, mover);
    mover->shift = shift;
    const drl_result result = drl_sweep_triggers(physics, walker->own, DRL_MAX_SUBSTEPS);
    mover->shift = drl_dvec_all(0);
    drl_dpose_advance(&mover->origin, shift, drl_dvec_make(0, turn, 0), 1);
    drl_mover_place_shapes(physics, mover, &mover->origin);
    return result;
}

static drl_result move(drl_physics *physics, drl_mover *mover, const drl_shape *own,
                       double seconds) {
    drl_world *world = physics->world;
    const drl_character character = *drl_get(world, mover->entity, drl_character);
    const drl_dvec walk = walk_velocity_of(world, mover->entity, &character);
    drl_walker walker = {.physics = physics,
                         .own = own,
                         .capsule = own->convex,
                         .step_height = (double)character.step_height * fabs(mover->placed.scale.y),
                         .slope_cosine = cos((double)character.max_slope) - 1e-6,
                         .light_mass = (double)character.mass / 10};
    const bool stood = character.is_grounded && is_near_its_ground(own, &character);
    const drl_mover *carrier =
        stood ? drl_mover_of(physics, character.ground) : vehicle_of(physics, own);
    const drl_dvec carried = displacement_of(carrier, mover->origin.position);
    drl_walker_carry(&walker, carrier, carried);
    give_way(&walker, carrier);
    drl_walker_depenetrate(&walker);
    const drl_dvec start = drl_dvec_add_scaled(walker.capsule.center, carried, stood ? 0 : -1);

    const drl_dvec carrier_velocity =
        stood ? drl_dvec_from(character.ground_velocity) : drl_dvec_scale(carried, 1 / seconds);
    drl_dvec air = drl_dvec_add_scaled(drl_dvec_from(character.air_velocity), carrier_velocity,
                                       stood ? 0 : -1);
    air = walk_and_fly(&walker, &character, stood, walk, air, seconds);
    if (walker.ground.shape) {
        weigh(physics, &walker.ground, (double)character.mass,
              !stood || !drl_entity_equal(walker.ground.shape->owner, character.ground));
    } else {
        air = drl_dvec_clamp_magnitude(drl_dvec_add(air, carrier_velocity), DRL_MAX_SPEED);
    }
    if (walker.pushed.shape) {
        push(physics, &walker.pushed,
             drl_dvec_add(walk, walker.ground.shape ? carrier_velocity : air),
             (double)character.push_force * seconds);
    }
    const drl_result result =
        finish_move(physics, mover, &walker, stood ? heading_change_of(carrier) : 0);
    report(world, mover, &walker.ground, air,
           drl_dvec_scale(drl_dvec_sub(walker.capsule.center, start), 1 / seconds));
    return result;
}

/* Pairs each character with the kinematic bodies that have passed it in this step, for give_way. */
static drl_result pair_with_passing_bodies(drl_physics *physics) {
    for (uint32_t i = 0; i < physics->awake.count; i++) {
        const drl_mover *mover = physics->awake.items[i];
        for (uint32_t j = 0; drl_mover_is_kinematic(mover) && j < mover->shapes.count; j++) {
            drl_shape *shape = mover->shapes.items[j];
            const drl_dvec back = drl_dvec_negate(displacement_of(mover, shape->convex.center));
            drl_shape_cover(physics, shape, drl_dbox_sweep(shape->bounds, back));
        }
    }
    return drl_pairs_update(physics);
}

drl_result drl_characters_move(drl_physics *physics, double seconds) {
    const drl_pool *pool = drl_watched_pool(physics, DRL_WATCH_CHARACTER);
    const uint32_t count = drl_pool_active_count(pool);
    if (count == 0) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_RESERVE(&physics->characters, count)) {
        return DRL_ERROR_MEMORY;
    }
    DRL_TRY(pair_with_passing_bodies(physics));
    drl_entity *characters = physics->characters.items;
    for (uint32_t row = 0; row < count; row++) {
        characters[row] = drl_handle_at(physics->world, pool->indices[row]);
    }
    qsort(characters, count, sizeof(*characters), drl_compare_entity_indices);
    for (uint32_t i = 0; i < count; i++) {
        const drl_entity_record *record = &physics->watch.records.items[characters[i].index];
        if (record->mover) {
            DRL_TRY(move(physics, record->mover, record->shape, seconds));
        }
    }
    return DRL_OK;
}
