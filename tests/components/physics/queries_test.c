/* Rays, overlaps and impulses, none of which waits for a step. */
#include "tests/components/physics/fixture.h"

#include <drawlane/camera.h>

YARD_SUITE(physics_queries);

static drl_ray_hit cast_through(drl_ray ray, const drl_collider_filter *filter) {
    drl_ray_hit hit;
    const bool has_hit = drl_ray_cast(yard.world, ray, INFINITY, filter, &hit);
    cr_assert_eq(has_hit, !drl_entity_is_none(hit.entity));
    return hit;
}

static drl_ray_hit cast(drl_ray ray) {
    return cast_through(ray, NULL);
}

static drl_entity first_to_the_right(drl_collider_filter filter) {
    return cast_through((drl_ray){.direction = DRL_RIGHT}, &filter).entity;
}

Test(physics_queries, a_ray_meets_each_shape_from_each_side_and_passes_out_of_it) {
    for (int shape = 0; shape < 4; shape++) {
        const drl_entity target = yard_place((drl_collider_shape)shape, 0, 0, 0);
        transform_of(target)->scale = drl_vec3(2, 2, 2);
        for (int side = 0; side < 6; side++) {
            const float sign = side < 3 ? 1 : -1;
            const float reach = shape == DRL_COLLIDER_CAPSULE && side % 3 == 1 ? 2 : 1;
            drl_ray ray = {0};
            ray.direction.raw[side % 3] = -3 * sign;
            cr_assert_not(drl_ray_cast(yard.world, ray, INFINITY, NULL, NULL));
            ray.origin.raw[side % 3] = 10 * sign;
            const drl_ray_hit hit = cast(ray);
            assert_entity(hit.entity, target);
            assert_about(hit.distance, 10 - reach, 1e-4);
            assert_about(hit.point.raw[side % 3], reach * sign, 1e-4);
            assert_about(hit.normal.raw[side % 3], sign, 1e-5);
            cr_assert_not(drl_ray_cast(yard.world, ray, 9.99f - reach, NULL, NULL));
            cr_assert_not(drl_ray_cast(yard.world, ray, 0, NULL, NULL));
        }
        drl_destroy(yard.world, target);
    }
}

Test(physics_queries, a_ray_from_a_surface_hits_it_only_going_in) {
    const drl_entity floor = yard_floor();
    assert_entity(cast((drl_ray){.direction.y = -1}).entity, floor);
    cr_assert_not(drl_ray_cast(yard.world, (drl_ray){.direction.y = 1}, INFINITY, NULL, NULL));
}

Test(physics_queries, a_ray_takes_the_nearest_that_its_filter_lets_through_as_it_is_now) {
    const drl_entity far = yard_place(DRL_COLLIDER_BOX, 9, 0, 0);
    const drl_entity mist = yard_place(DRL_COLLIDER_BOX, 2, 0, 0);
    const drl_entity shield = yard_place(DRL_COLLIDER_BOX, 4, -5, 0);
    const drl_entity knight = yard_drop(DRL_COLLIDER_BOX, 0, 5, 0);
    drl_set_parent(yard.world, shield, knight);
    collider_of(mist)->is_trigger = true;
    collider_of(far)->layers = DRL_LAYER(3);
    const drl_ray_hit hit = cast((drl_ray){.direction = DRL_RIGHT});
    assert_entity(hit.entity, knight);
    assert_entity(hit.collider, shield);
    assert_entity(first_to_the_right((drl_collider_filter){.includes_triggers = true}), mist);
    assert_entity(first_to_the_right((drl_collider_filter){.ignore = knight}), far);
    assert_entity(first_to_the_right((drl_collider_filter){.ignored_layers = DRL_LAYER(0)}), far);
    collider_of(shield)->layers = 0;
    assert_entity(first_to_the_right((drl_collider_filter){.ignored_layers = ~DRL_LAYER(3)}), far);
    collider_of(shield)->layers = DRL_LAYER(0) | DRL_LAYER(1);
    assert_entity(first_to_the_right((drl_collider_filter){.ignored_layers = DRL_LAYER(0)}),
                  knight);

    transform_of(knight)->position.x = 1;
    assert_about(cast((drl_ray){.direction.x = 1}).distance, 4.5, 1e-5);
    drl_set_active(yard.world, shield, false);
    assert_entity(cast((drl_ray){.direction.x = 1}).entity, far);
    cr_assert_not(drl_ray_cast(yard.world, (drl_ray){0}, INFINITY, NULL, NULL));
    assert_failure(DRL_ERROR_ARGUMENT, "cannot cast a ray");
}

Test(physics_queries, an_overlap_gives_each_entity_once_in_order_and_keeps_to_its_room) {
    const drl_entity crate = yard_place(DRL_COLLIDER_MESH, 0, 0, -2.4f);
    const drl_entity twins = yard_drop(DRL_COLLIDER_SPHERE, 1, 0, 0);
    drl_set_parent(yard.world, yard_place(DRL_COLLIDER_BOX, -2, 0, 0), twins);
    const drl_entity pole = yard_drop(DRL_COLLIDER_CAPSULE, 0, 2.9f, 0);
    yard_place(DRL_COLLIDER_BOX, 2, 2, 0); /* only its bounds meet the sphere's */
    collider_of(yard_place(DRL_COLLIDER_BOX, 0, 0, 0))->is_trigger = true;

    drl_entity found[4] = {0};
    cr_assert_eq(drl_overlap_sphere(yard.world, (drl_sphere){.radius = 2}, NULL, found, 2), 2);
    cr_assert(drl_entity_is_none(found[2]));
    cr_assert_eq(drl_overlap_sphere(yard.world, (drl_sphere){.radius = 2}, NULL, found, 4), 3);
    assert_array(drl_entity, found, crate, twins, pole);
    const drl_collider_filter all = {.includes_triggers = true};
    cr_assert_eq(drl_overlap_sphere(yard.world, (drl_sphere){0}, &all, NULL, 0), 1);
    cr_assert_eq(drl_overlap_sphere(yard.world, (drl_sphere){.radius = -1}, NULL, found, 4), 0);
    assert_failure(DRL_ERROR_ARGUMENT, "radius");
}

Test(physics_queries, an_impulse_moves_by_mass_and_spins_by_inertia) {
    const drl_entity plank = yard_drop(DRL_COLLIDER_BOX, 10, 0, 0);
    collider_of(plank)->size = drl_vec3(1, 2, 4);
    transform_of(plank)->rotation = drl_rotation_about(DRL_UP, M_PI_2);
    body_of(plank)->mass = 3;
    assert_ok(drl_body_apply_impulse(yard.world, plank, drl_vec3(6, 0, 0)));
    assert_ok(drl_body_apply_impulse_at(yard.world, plank, drl_vec3(0, 3, 0), drl_vec3(12, 0, 0)));
    assert_vector(velocity_of(plank), 2, 1, 0, 1e-6);
    assert_vector(body_of(plank)->angular_velocity, 0, 0, 6 / (3 * (16 + 4) / 12.0), 1e-4);

    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    assert_ok(drl_body_apply_impulse_at(yard.world, ball, DRL_UP, DRL_RIGHT));
    assert_vector(body_of(ball)->angular_velocity, 0, 0, 10, 1e-3);
    drl_set(yard.world, ball, drl_body, .locks_rotation = true);
    assert_ok(drl_body_apply_impulse_at(yard.world, ball, DRL_UP, DRL_RIGHT));
    assert_vector(body_of(ball)->angular_velocity, 0, 0, 0, 0);

    body_of(ball)->type = DRL_BODY_KINEMATIC;
    assert_ok(drl_body_apply_impulse(yard.world, ball, DRL_UP));
    assert_vector(velocity_of(ball), 0, 1, 0, 0);
    assert_ok(drl_body_apply_impulse(yard.world, yard_floor(), DRL_UP));
    cr_assert_eq(drl_body_apply_impulse(yard.world, plank, drl_vec3(NAN, 0, 0)),
                 DRL_ERROR_ARGUMENT);
    drl_destroy(yard.world, plank);
    cr_assert_eq(drl_body_apply_impulse(yard.world, plank, DRL_UP), DRL_ERROR_STALE);
}

Test(physics_queries, an_impulse_on_a_body_that_still_waits_is_an_error) {
    drl_defer_begin(yard.world);
    const drl_entity ball = drl_create_with(yard.world, DRL_VALUE_DEFAULT(drl_body));
    cr_assert_eq(drl_body_apply_impulse(yard.world, ball, DRL_UP), DRL_ERROR_CONFLICT);
    cr_assert_eq(test_log_count("no body yet"), 1);
    assert_ok(drl_defer_end(yard.world));
}

typedef struct altimeter {
    float height;
} altimeter;

DRL_COMPONENT_DEFINE(altimeter);

static void look_down(drl_span *span, const drl_tick *tick) {
    altimeter *meters = drl_write(span, altimeter);
    for (uint32_t i = 0; i < span->count; i++) {
        const drl_ray ray = {.origin.y = (float)drl_span_entity(span, i).index, .direction.y = -1};
        drl_ray_hit hit;
        drl_ray_cast(tick->world, ray, INFINITY, NULL, &hit);
        meters[i].height = hit.distance;
    }
}

Test(physics_queries, split_systems_may_cast_rays_if_they_declare_what_that_reads) {
    yard_floor();
    drl_entity meters[4000];
    assert_ok(
        drl_create_many(yard.world, 4000, &(drl_value)DRL_VALUE_DEFAULT(altimeter), 1, meters));
    assert_ok(drl_world_set_threads(yard.world, 3));
    drl_system_desc desc = {
        .writes = DRL_TYPES(altimeter),
        .also_reads = DRL_TYPES(drl_transform, drl_body, drl_collider),
        .is_split = true,
        .run = look_down,
    };
    drl_system_add(yard.world, &desc);
    yard_run(1);
    for (int i = 0; i < 4000; i++) {
        assert_about(drl_get(yard.world, meters[i], altimeter)->height, meters[i].index, 1e-3);
    }
    desc.also_reads = (drl_types)DRL_TYPES(drl_transform, drl_body);
    drl_system_add(yard.world, &desc);
    cr_assert_eq(drl_world_advance(yard.world, 0), DRL_ERROR_CONFLICT);
    assert_failure(DRL_ERROR_CONFLICT, "collider");
}

/* Rounding puts this centre outside the box, yet at no distance from it. */
Test(physics_queries, a_sphere_centred_on_the_surface_of_a_turned_box_overlaps_it) {
    const drl_entity box = yard_place(DRL_COLLIDER_BOX, 0, 0, 0);
    transform_of(box)->rotation =
        (drl_rotation){{0.555989325f, -0.277994663f, -0.277994663f, 0.732334554f}};
    transform_of(box)->scale = drl_vec3(1, 1.03820801f, 2.43652678f);
    const drl_sphere sphere = {.center = drl_vec3(0.5f, -0.25f, -0.25f), .radius = 0.1f};
    cr_assert_eq(drl_overlap_sphere(yard.world, sphere, NULL, NULL, 0), 1);
    cr_assert_eq(test_log_count(""), 0);
}

Test(physics_queries, a_ray_hits_a_tiny_thing_from_far_away) {
    const drl_entity mote = yard_place(DRL_COLLIDER_SPHERE, 0, 0, 0);
    collider_of(mote)->radius = 0.0002f;
    const drl_ray_hit hit = cast((drl_ray){.origin.x = 1e6f, .direction.x = -1});
    assert_entity(hit.entity, mote);
    assert_vector(hit.point, 0.0002, 0, 0, 1e-8);
}

Test(physics_queries, a_shape_cast_stops_where_the_shapes_first_touch) {
    const drl_query_shape shapes[] = {
        {DRL_COLLIDER_SPHERE, .radius = 0.25f},
        {DRL_COLLIDER_BOX, .size = {{0.5f, 0.5f, 0.5f}},
         .rotation = drl_rotation_about(DRL_UP, M_PI_4)},
        {DRL_COLLIDER_CAPSULE, 0.1f, 3, .rotation = drl_rotation_about(drl_vec3(0, 0, 1), M_PI_2)},
        {DRL_COLLIDER_CYLINDER, .radius = 0.3f, .height = 0.4f}};
    const double reaches[] = {0.25, M_SQRT2 / 4, 1.5, 0.3};
    for (int kind = 0; kind < 6; kind++) {
        const drl_entity target = yard_place((drl_collider_shape)kind, 10, 0, 0);
        for (int i = 0; i < 4; i++) {
            drl_query_shape shape = shapes[i];
            drl_ray_hit hit;
            cr_assert(drl_shape_cast(yard.world, &shape, drl_vec3(2, 0, 0), 20, NULL, &hit));
            assert_entity(hit.entity, target);
            assert_about(hit.distance, 9.5 - reaches[i], 2e-4);
            assert_about(hit.point.x, 9.5, 2e-4);
            assert_vector(hit.normal, -1, 0, 0, 2e-3);
            cr_assert_not(
                drl_shape_cast(yard.world, &shape, DRL_RIGHT, hit.distance - 0.01f, NULL, NULL));
            shape.center.x = hit.distance - 0.01f;
            cr_assert_eq(drl_overlap_shape(yard.world, &shape, NULL, NULL, 0), 0);
            shape.center.x += 0.02f;
            cr_assert_eq(drl_overlap_shape(yard.world, &shape, NULL, NULL, 0), 1);
            cr_assert(drl_shape_cast(yard.world, &shape, DRL_RIGHT, 1, NULL, &hit));
            cr_assert_eq(hit.distance, 0);
            cr_assert_not(drl_shape_cast(yard.world, &shape, drl_vec3(-1, 0, 0), 1, NULL, NULL),
                          "%d at %d", i, kind);
        }
        drl_destroy(yard.world, target);
    }
    cr_assert_not(drl_shape_cast(yard.world, &(drl_query_shape){.shape = DRL_COLLIDER_BOX}, DRL_UP,
                                 1, NULL, NULL));
    assert_failure(DRL_ERROR_ARGUMENT, "sizes above 0");
}

Test(physics_queries, an_overlap_lists_hundreds_in_order) {
    drl_entity placed[300];
    for (int i = 0; i < 300; i++) {
        placed[i] = yard_place(DRL_COLLIDER_BOX, (float)(i * 7 % 300), 0, 0);
    }
    drl_entity found[300];
    cr_assert_eq(drl_overlap_sphere(yard.world, (drl_sphere){.radius = 999}, NULL, found, 300),
                 300);
    cr_assert_arr_eq(found, placed, sizeof(placed));
}

Test(physics_queries, a_write_through_a_pointer_from_before_a_query_is_not_missed) {
    yard_remove_gravity();
    const drl_entity box = yard_drop(DRL_COLLIDER_BOX, 5, 0, 0);
    yard_run(60);
    drl_transform *transform = transform_of(box);
    drl_collider *collider = collider_of(box);
    drl_body *body = body_of(box);
    assert_about(cast((drl_ray){.direction.x = 1}).distance, 4.5, 1e-5);
    transform->position.x = 7;
    assert_about(cast((drl_ray){.direction.x = 1}).distance, 6.5, 1e-5);
    collider->size.x = 4;
    assert_about(cast((drl_ray){.direction.x = 1}).distance, 5, 1e-5);
    body->velocity.x = 60;
    yard_run(1);
    assert_about(cast((drl_ray){.direction.x = 1}).distance, 6, 1e-5);
}

static void snap_to_ground(drl_span *span, const drl_tick *tick) {
    drl_transform *transforms = drl_write(span, drl_transform);
    for (uint32_t i = 0; i < span->count; i++) {
        drl_ray_hit hit;
        drl_ray_cast(tick->world, (drl_ray){drl_vec3(0, 9, 0), drl_vec3(0, -1, 0)}, 20, NULL, &hit);
        transforms[i].position =
            drl_vec3(1000 + 2 * (float)drl_span_entity(span, i).index, hit.point.y + 3, 0);
    }
}

Test(physics_queries, systems_that_query_and_move_colliders_lose_no_move) {
    const drl_entity floor = yard_floor();
    drl_entity props[500];
    for (int i = 0; i < 500; i++) {
        props[i] = yard_place(DRL_COLLIDER_BOX, 500, (float)i, 0);
        drl_add(yard.world, props[i], altimeter);
    }
    assert_ok(drl_world_set_threads(yard.world, 3));
    for (int round = 0; round < 2; round++) {
        const drl_system system = drl_system_add(
            yard.world, &(drl_system_desc){.writes = DRL_TYPES(drl_transform),
                                           .with = DRL_TYPES(altimeter),
                                           .also_reads = DRL_TYPES(drl_body, drl_collider),
                                           .run = snap_to_ground});
        transform_of(floor)->position.y += 1;
        assert_ok(drl_world_advance(yard.world, 0));
        for (int i = 0; i < 500; i++) {
            const drl_ray down = {drl_vec3(1000 + 2 * (float)props[i].index, 9, 0),
                                  drl_vec3(0, -1, 0)};
            assert_about(cast(down).point.y, 4.5 + round, 1e-4);
        }
        drl_system_remove(yard.world, system);
    }
}

static void thrust(drl_span *span, const drl_tick *tick) {
    (void)span;
    const drl_entity rocket = *(const drl_entity *)tick->user;
    drl_body_apply_force(tick->world, rocket, drl_vec3(6, 0, 0));
    drl_body_apply_force_at(tick->world, rocket, drl_vec3(2, 0, 0),
                            glms_vec3_add(position_of(rocket), DRL_UP));
    drl_body_apply_torque(tick->world, rocket, drl_vec3(0, 1, 0));
}

Test(physics_queries, forces_and_torques_act_alike_from_a_step_or_a_frame_at_any_rate) {
    yard_remove_gravity();
    const int rates[] = {30, 60, 144};
    for (int i = 0; i < 6; i++) {
        drl_entity rocket = yard_drop(DRL_COLLIDER_SPHERE, 0, (float)(9 * i), 0);
        body_of(rocket)->mass = 2;
        const drl_system system =
            drl_system_add(yard.world, &(drl_system_desc){.phase = i < 3 ? DRL_PHASE_FIXED_UPDATE
                                                                         : DRL_PHASE_UPDATE,
                                                          .run = thrust,
                                                          .user = &rocket});
        for (int frame = 0; frame < 2 * rates[i % 3]; frame++) {
            if (frame == rates[i % 3]) {
                body_of(rocket)->velocity = drl_vec3(0, 0, 0);
                body_of(rocket)->angular_velocity = drl_vec3(0, 0, 0);
            }
            assert_ok(drl_world_advance(yard.world, 1.0 / rates[i % 3]));
        }
        assert_vector(velocity_of(rocket), 4, 0, 0, 1e-3);
        assert_vector(body_of(rocket)->angular_velocity, 0, 5, -10, 1e-3);
        drl_system_remove(yard.world, system);
    }
}

Test(physics_queries, a_follow_camera_stays_in_front_of_a_wall_and_ignores_its_target) {
    const drl_entity hero = drl_create(yard.world);
    drl_set(yard.world, hero, drl_character, .gravity_scale = 0);
    const drl_entity wall = yard_place(DRL_COLLIDER_MESH, 0, 0, 3.5f);
    transform_of(wall)->scale = drl_vec3(20, 20, 1);
    const drl_entity camera = drl_create(yard.world);
    drl_set(yard.world, camera, drl_follow_camera, .target = hero, .distance = 8, .pitch = 0,
            .radius = 0.25f);
    yard_run(1);
    assert_about(position_of(camera).z, 2.75, 1e-4);
    collider_of(wall)->is_trigger = true;
    yard_run(180);
    assert_about(position_of(camera).z, 8, 0.01);
}

Test(physics_queries, a_query_sees_each_write_to_a_span_at_once) {
    for (int i = 0; i < 200; i++) {
        yard_place(DRL_COLLIDER_BOX, (float)(2 * i), 0, 0);
    }
    drl_query *all =
        drl_query_create(yard.world, &(drl_query_desc){.writes = DRL_TYPES(drl_transform)});
    for (int round = 1; round <= 2; round++) {
        for (drl_span span = drl_query_begin(all); drl_span_next(&span);) {
            drl_transform *transforms = drl_write(&span, drl_transform);
            for (uint32_t i = 0; i < span.count; i++) {
                transforms[i].position.z += 10;
                const drl_ray down = {drl_vec3(transforms[i].position.x, 5, (float)(10 * round)),
                                      drl_vec3(0, -1, 0)};
                assert_entity(cast(down).entity, drl_span_entity(&span, i));
            }
        }
    }
}

Test(physics_queries, a_shape_that_rests_on_tiles_is_cast_over_their_seams) {
    for (int i = 0; i < 10; i++) {
        yard_place(i % 2 ? DRL_COLLIDER_BOX : DRL_COLLIDER_MESH, (float)i, -0.5f, 0);
    }
    for (drl_collider_shape kind = 0; kind <= DRL_COLLIDER_CAPSULE; kind++) {
        const drl_query_shape shape = {kind, 0.4f, 0.8f, drl_vec3(0.8f, 0.8f, 0.8f),
                                       .center.y = 0.398f};
        cr_assert_not(drl_shape_cast(yard.world, &shape, DRL_RIGHT, 8, NULL, NULL));
        cr_assert(drl_shape_cast(yard.world, &shape, drl_vec3(1, -0.1f, 0), 8, NULL, NULL));
    }
}
