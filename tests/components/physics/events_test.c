/* Collisions: who meets whom, and what is said of it. */
#include "tests/components/physics/fixture.h"

YARD_SUITE(physics_events);

static drl_entity fire(float x, float z) {
    const drl_entity rocket = yard_drop(DRL_COLLIDER_SPHERE, x, 0, z);
    drl_set(yard.world, rocket, drl_collider, .radius = 0.2f, .is_trigger = true);
    drl_set(yard.world, rocket, drl_body, .gravity_scale = 0, .velocity.x = 30);
    return rocket;
}

Test(physics_events, a_meeting_tells_its_point_normal_and_speed_and_its_end_tells_none) {
    yard_remove_gravity();
    const drl_entity floor = yard_floor();
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 2, 1.01f, 3);
    body_of(ball)->velocity.y = -3;
    collider_of(ball)->bounce = 1;
    yard_run(60);
    cr_assert_eq(yard.event_count, 2);
    const drl_collision *began = &yard.events[0];
    const drl_collision *ended = &yard.events[1];
    cr_assert(began->stage == DRL_COLLISION_BEGAN && !began->is_trigger);
    assert_entity(began->entity, floor);
    assert_entity(began->other, ball);
    assert_vector(began->point, 2, 0, 3, 0.05);
    assert_vector(began->normal, 0, -1, 0, 1e-6);
    assert_about(began->speed, 3, 1e-5);
    cr_assert_eq(ended->stage, DRL_COLLISION_ENDED);
    assert_entity(ended->other, ball);
    assert_vector(ended->normal, 0, 0, 0, 0);
}

Test(physics_events, a_trigger_passes_through_every_sort_of_body_and_shape_and_tells_of_each_once) {
    yard_remove_gravity();
    const drl_entity rocket = fire(0, 0.1f);
    drl_entity targets[9];
    for (int i = 0; i < 9; i++) {
        targets[i] = yard_drop((drl_collider_shape)(i % 3), (float)(3 * i + 3), 0, 0);
        body_of(targets[i])->type = (drl_body_type)(i / 3);
    }
    yard_run(70);
    cr_assert_eq(yard.event_count, 18);
    for (int i = 0; i < 9; i++) {
        cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, rocket, targets[i]), 1);
        cr_assert_eq(yard_count(DRL_COLLISION_ENDED, rocket, targets[i]), 1);
        cr_assert(yard.events[i].is_trigger);
        assert_vector(position_of(targets[i]), 3 * i + 3, 0, 0, 0);
    }
    assert_vector(velocity_of(rocket), 30, 0, 0, 0);
}

Test(physics_events, within_a_step_what_is_met_first_is_told_first) {
    const drl_entity behind = yard_place(DRL_COLLIDER_BOX, 1, 0, 0);
    const drl_entity before = yard_place(DRL_COLLIDER_BOX, 0.75f, 0, 0);
    fire(0, 0);
    yard_run(1);
    cr_assert_eq(yard.event_count, 2);
    assert_entity(yard.events[0].entity, before);
    assert_entity(yard.events[1].entity, behind);
}

Test(physics_events, a_trigger_within_a_body_speaks_for_itself) {
    yard_remove_gravity();
    const drl_entity guard = yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0);
    const drl_entity sight = drl_attach(yard.world, guard, "sight");
    drl_set(yard.world, sight, drl_collider, .radius = 5, .is_trigger = true);
    const drl_entity post = yard_place(DRL_COLLIDER_BOX, 4, 0, 0);
    yard_run(5);
    cr_assert_eq(yard.event_count, 1);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, sight, post), 1);
}

Test(physics_events, each_of_a_pair_must_accept_the_other) {
    const drl_entity floor = yard_floor();
    collider_of(floor)->layers = DRL_LAYER(31);
    collider_of(floor)->collides_with = DRL_LAYER(0);
    const drl_entity plain = yard_drop(DRL_COLLIDER_SPHERE, 0, 1, 0);
    const drl_entity refused = yard_drop(DRL_COLLIDER_SPHERE, 3, 1, 0);
    const drl_entity refusing = yard_drop(DRL_COLLIDER_SPHERE, 6, 1, 0);
    collider_of(refused)->layers = DRL_LAYER(1);
    collider_of(refusing)->collides_with = ~DRL_LAYER(31);
    yard_run(60);
    assert_about(position_of(plain).y, 0.5, 0.003);
    cr_assert_lt(position_of(refused).y, -3);
    cr_assert_lt(position_of(refusing).y, -3);
    cr_assert_eq(yard.event_count, 1);
}

Test(physics_events, a_touch_ends_once_however_one_of_the_pair_goes) {
    const drl_entity floor = yard_floor();
    drl_entity boxes[4];
    for (int i = 0; i < 4; i++) {
        boxes[i] = yard_drop(DRL_COLLIDER_BOX, (float)(3 * i), 0.5f, 0);
    }
    yard_run(60);
    drl_destroy(yard.world, boxes[0]);
    drl_set_active(yard.world, boxes[1], false);
    drl_remove(yard.world, boxes[2], drl_collider);
    body_of(boxes[3])->mass = NAN;
    const drl_entity heir = yard_drop(DRL_COLLIDER_BOX, 0, 0.499f, 0);
    cr_assert_eq(heir.index, boxes[0].index);
    yard_run(60);
    cr_assert_eq(yard.event_count, 9);
    for (int i = 0; i < 4; i++) {
        cr_assert_eq(yard.events[4 + i].stage, DRL_COLLISION_ENDED);
        assert_entity(yard.events[4 + i].other, boxes[i]);
    }
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, heir, floor), 1);
}

static void explode(const drl_event *event, void *user) {
    uint32_t *blasts = user;
    const drl_collision *collision = drl_event_read(event, drl_collision);
    if (collision->stage != DRL_COLLISION_BEGAN || !drl_is_alive(event->world, collision->other)) {
        return;
    }
    ++*blasts;
    const drl_sphere blast = {.center = collision->point, .radius = 0.3f};
    cr_assert_geq(drl_overlap_sphere(event->world, blast, NULL, NULL, 0), 1);
    assert_ok(drl_destroy(event->world, collision->other));
    for (int i = 0; i < 20; i++) {
        drl_create_with(event->world, DRL_VALUE_DEFAULT(drl_body));
    }
}

Test(physics_events, listeners_may_destroy_create_and_query) {
    for (int i = 0; i < 2; i++) {
        collider_of(yard_place(DRL_COLLIDER_BOX, 5, 0, 0))->size.z = 100;
    }
    for (int i = 0; i < 10; i++) {
        fire(0, (float)i);
    }
    uint32_t blasts = 0;
    drl_listener_add(
        yard.world,
        &(drl_listener_desc){.type = DRL_TYPE(drl_collision), .call = explode, .user = &blasts});
    yard_run(30);
    cr_assert_eq(blasts, 10);
    cr_assert_eq(yard.event_count, 40);
    cr_assert_eq(drl_entity_count(yard.world), 202);
}
