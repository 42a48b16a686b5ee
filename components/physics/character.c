#include "components/physics/character.h"

#include "components/physics/awake.h"
#include "components/physics/broad_phase.h"
#include "components/physics/mass.h"
#include "components/physics/records.h"
#include "components/physics/walker.h"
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

/* Its own wish, plus the root motion of its model, which may also be a child. */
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

/* Takes the capsule along with the body that it stood on. Returns how far that has turned about Y.
 */
static double ride(drl_walker *walker, const drl_mover *platform, drl_dvec feet) {
    if (!platform || !platform->is_awake || platform->is_character) {
        return 0;
    }
    const drl_dpose local = drl_dpose_relative(&platform->start, &(drl_dpose){feet, {.w = 1}});
    drl_dvec unused = drl_dvec_all(0);
    const drl_obstacle ground = walker->ground;
    walker->carrier = platform;
    drl_walker_fly(walker, drl_dvec_sub(drl_dpose_point(&platform->origin, local.position), feet),
                   &unused);
    walker->carrier = NULL;
    walker->ground = ground;
    return drl_rotation_vector_between(platform->start.rotation, platform->origin.rotation).y;
}

/* Brings the body up to the character's speed, if that takes no more than its strength. The push
 * goes through the body's centre, so that a crate slides and does not tip. */
static void push(drl_physics *physics, const drl_obstacle *pushed, drl_dvec velocity,
                 double most_impulse) {
    drl_mover *body = pushed->shape->mover;
    const drl_dvec way =
        drl_dvec_direction(drl_dvec_make(-pushed->normal.x, 0, -pushed->normal.z), drl_dvec_all(0));
    const double lag = drl_dvec_dot(drl_dvec_sub(velocity, body->motion.velocity), way);
    if (lag > 0) {
        const double gain = drl_least(lag, most_impulse / (double)body->body.mass);
        body->motion.velocity = drl_dvec_add_scaled(body->motion.velocity, way, gain);
        body->may_sleep = false;
        drl_mover_wake(physics, body);
    }
}

/* Presses on the dynamic body under the character in the next step, if that body is awake then. */
static void weigh(const drl_physics *physics, const drl_obstacle *ground, double mass) {
    drl_mover *body = ground->shape->mover;
    if (!drl_mover_is_dynamic(body)) {
        return;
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

static void move(drl_physics *physics, drl_mover *mover, const drl_shape *own, double seconds) {
    drl_world *world = physics->world;
    const drl_character character = *drl_get(world, mover->entity, drl_character);
    const drl_dvec walk = walk_velocity_of(world, mover->entity, &character);
    drl_walker walker = {.physics = physics,
                         .own = own,
                         .capsule = own->convex,
                         .step_height = (double)character.step_height * fabs(mover->placed.scale.y),
                         .least_rise = cos((double)character.max_slope) - 1e-6};
    const bool stood = character.is_grounded && is_near_its_ground(own, &character);
    const double turn =
        stood ? ride(&walker, drl_mover_of(physics, character.ground), mover->origin.position) : 0;
    drl_walker_depenetrate(&walker);
    const drl_dvec carried_to = walker.capsule.center;

    drl_dvec air = drl_dvec_from(character.air_velocity);
    if (air.y <= 0) {
        drl_walker_find_ground(&walker, stood ? walker.step_height : 0);
    }
    drl_walker_walk(&walker, drl_dvec_scale(walk, seconds));
    const double reach =
        walker.step_height + drl_dvec_length(walk) * seconds * tan((double)character.max_slope);
    air = move_vertically(&walker, air,
                          drl_dvec_scale(physics->gravity, (double)character.gravity_scale), reach,
                          seconds);
    if (stood && !walker.ground.shape) {
        air = drl_dvec_clamp_magnitude(drl_dvec_add(air, drl_dvec_from(character.ground_velocity)),
                                       DRL_MAX_SPEED);
    }
    if (walker.pushed.shape) {
        push(physics, &walker.pushed, drl_dvec_add(walk, drl_dvec_from(character.ground_velocity)),
             (double)character.push_force * seconds);
    }
    if (walker.ground.shape) {
        weigh(physics, &walker.ground, (double)character.mass);
    }

    const drl_dvec shift = drl_dvec_sub(walker.capsule.center, own->convex.center);
    mover->may_sleep = mover->is_awake && drl_dvec_is_zero(shift) && turn == 0;
    if (!drl_dvec_is_zero(shift) || turn != 0) {
        drl_mover_wake(physics, mover);
        drl_dpose_advance(&mover->origin, shift, drl_dvec_make(0, turn, 0), 1);
        drl_mover_place_shapes(physics, mover, &mover->origin);
    }
    report(world, mover, &walker.ground, air,
           drl_dvec_scale(drl_dvec_sub(walker.capsule.center, carried_to), 1 / seconds));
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
    drl_entity *characters = physics->characters.items;
    for (uint32_t row = 0; row < count; row++) {
        characters[row] = drl_handle_at(physics->world, pool->indices[row]);
    }
    qsort(characters, count, sizeof(*characters), drl_compare_entity_indices);
    for (uint32_t i = 0; i < count; i++) {
        const drl_entity_record *record = &physics->watch.records.items[characters[i].index];
        if (record->mover) {
            move(physics, record->mover, record->shape, seconds);
        }
    }
    return DRL_OK;
}
