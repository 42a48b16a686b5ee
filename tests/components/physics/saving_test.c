/* What a scene file holds of physics, beside the components. */
#include "tests/components/physics/fixture.h"

#include "core/ecs/save_check.h"
#include "tests/support/files.h"

#include <drawlane/scene.h>

YARD_SUITE(physics_saving);

static void save(void) {
    assert_ok(drl_scene_save(yard.world, yard.assets, test_scratch_path("yard.json").text, NULL));
}

static void load(const drl_scene_load_desc *options) {
    const drl_scene scene =
        drl_scene_load(yard.world, yard.assets, test_scratch_path("yard.json").text, options);
    cr_assert(scene.generation, "%s", drl_error_message());
    cr_assert_eq(drl_scene_get(yard.assets, scene)->unknown_count, 0, "%s", test_log_last());
}

static void start_again(void) {
    yard_end();
    yard_begin();
}

static drl_entity named(drl_entity entity, const char *name) {
    assert_ok(drl_set_name(yard.world, entity, name));
    return entity;
}

static drl_entity find(const char *name) {
    return drl_find(yard.world, name);
}

Test(physics_saving, the_components_list_all_their_members) {
    assert_ok(drl_type_check_saving(DRL_TYPE(drl_body), NULL));
    assert_ok(drl_type_check_saving(DRL_TYPE(drl_collider), NULL));
    assert_ok(drl_type_check_saving(DRL_TYPE(drl_height_field), NULL));
    assert_ok(drl_type_check_saving(DRL_TYPE(drl_physics_joint), NULL));
    assert_ok(drl_type_check_saving(DRL_TYPE(drl_character), NULL));
}

static float fall_after_loading(drl_resume resume, bool has_parent) {
    start_again();
    const drl_entity parent = drl_create(yard.world);
    yard_run(1);
    load(&(drl_scene_load_desc){.resume = resume, .parent = has_parent ? parent : DRL_NO_ENTITY});
    yard_run(60);
    return velocity_of(find("rock")).y;
}

Test(physics_saving, gravity_comes_back_unless_the_file_is_only_a_part_of_the_world) {
    assert_ok(drl_physics_set_gravity(yard.world, drl_vec3(0, -2, 0)));
    named(yard_drop(DRL_COLLIDER_SPHERE, 0, 0, 0), "rock");
    save();
    assert_about(fall_after_loading(DRL_RESUME_AUTO, false), -2, 0.001);
    assert_about(fall_after_loading(DRL_RESUME_ALWAYS, true), -2, 0.001);
    assert_about(fall_after_loading(DRL_RESUME_AUTO, true), -9.81, 0.001);
    assert_about(fall_after_loading(DRL_RESUME_NEVER, false), -9.81, 0.001);
}

Test(physics_saving, a_touch_does_not_begin_again_and_still_ends) {
    const drl_entity ball = named(yard_drop(DRL_COLLIDER_SPHERE, 0, 0.5f, 0), "ball");
    named(yard_floor(), "floor");
    collider_of(named(yard_place(DRL_COLLIDER_SPHERE, 0, 1, 0), "zone"))->is_trigger = true;
    const drl_entity coin = yard_place(DRL_COLLIDER_SPHERE, 0.5f, 1, 0);
    collider_of(coin)->is_trigger = true;
    yard_run(10);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, ball, coin), 1);
    drl_destroy(yard.world, coin);
    save();
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());

    start_again();
    load(NULL);
    yard_run(10);
    cr_assert_eq(yard.event_count, 1);
    cr_assert_eq(yard_count(DRL_COLLISION_ENDED, find("ball"), DRL_NO_ENTITY), 1);
    transform_of(find("ball"))->position.y = 50;
    yard_run(1);
    cr_assert_eq(yard_count(DRL_COLLISION_ENDED, find("ball"), find("floor")), 1);
    cr_assert_eq(yard_count(DRL_COLLISION_ENDED, find("ball"), find("zone")), 1);
    cr_assert_eq(yard.event_count, 3);
}

Test(physics_saving, a_load_keeps_the_touches_of_those_that_stay_and_ends_none_of_an_old_game) {
    const drl_entity floor = yard_floor();
    const drl_entity ball = yard_drop(DRL_COLLIDER_SPHERE, 0, 0.5f, 0);
    yard_run(10);
    save();
    drl_destroy(yard.world, floor);
    drl_destroy(yard.world, ball);
    load(NULL);
    yard_run(10);
    cr_assert_eq(yard.event_count, 1);

    const drl_entity annex = drl_create(yard.world);
    drl_set(yard.world, annex, drl_transform, .position.x = 500);
    load(&(drl_scene_load_desc){.parent = annex});
    load(&(drl_scene_load_desc){.as_prefab = true});
    yard_run(10);
    cr_assert_eq(yard.event_count, 1);
}

static void save_at_first_touch(const drl_event *event, void *user) {
    (void)user;
    drl_listener_remove(event->world, event->listener);
    save();
}

Test(physics_saving, a_save_from_a_listener_loses_none_of_the_steps_later_collisions) {
    named(yard_floor(), "floor");
    yard_drop(DRL_COLLIDER_SPHERE, 0, 0.49f, 0);
    named(yard_drop(DRL_COLLIDER_SPHERE, 3, 0.49f, 0), "second");
    drl_listener_add(yard.world, &(drl_listener_desc){.type = DRL_TYPE(drl_collision),
                                                      .call = save_at_first_touch});
    yard_run(1);
    start_again();
    load(NULL);
    yard_run(5);
    cr_assert_eq(yard_count(DRL_COLLISION_BEGAN, find("floor"), find("second")), 1);
    cr_assert_eq(yard.event_count, 1);
}

static void drive_lift(uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        yard_run(1);
        transform_of(find("lift"))->position.x += 0.02f;
    }
}

Test(physics_saving, a_stack_on_a_moving_lift_goes_on_as_it_would_have) {
    drl_set(yard.world, named(yard_floor(), "lift"), drl_body, .type = DRL_BODY_KINEMATIC);
    yard_drop(DRL_COLLIDER_BOX, 0, 0.5f, 0);
    named(yard_drop(DRL_COLLIDER_BOX, 0, 1.5f, 0), "box");
    drive_lift(120);
    save();
    drive_lift(30);
    const vec3s expected = position_of(find("box"));

    start_again();
    load(NULL);
    drive_lift(1);
    assert_vector(velocity_of(find("box")), 1.2, 0, 0, 0.01);
    drive_lift(29);
    assert_vector(position_of(find("box")), expected.x, expected.y, expected.z, 1e-3);
}

Test(physics_saving, joints_characters_and_height_fields_come_back) {
    const float heights[] = {0, 0, 2, 2};
    const drl_entity land = yard_place(DRL_COLLIDER_HEIGHT_FIELD, 0, 0, 0);
    collider_of(land)->size = drl_vec3(40, 1, 40);
    drl_set(yard.world, land, drl_height_field, .heights = heights, .height_count = 4,
            .column_count = 2);
    const drl_entity hero = named(drl_create(yard.world), "hero");
    drl_set(yard.world, hero, drl_transform, .position = drl_vec3(5, 1, 0));
    drl_set(yard.world, hero, drl_character, .walk_velocity.z = 3);
    const drl_entity post = yard_place(DRL_COLLIDER_CYLINDER, 0, 5, 0);
    const drl_entity arm = named(yard_drop(DRL_COLLIDER_HULL, 1, 5, 0), "arm");
    drl_set(yard.world, arm, drl_physics_joint, .type = DRL_JOINT_HINGE, .other = post,
            .anchor.x = -1, .upper = M_PI_2, .motor_speed = 1, .motor_force = 50);
    const drl_entity lift = named(yard_drop(DRL_COLLIDER_BOX, -9, 9, 0), "lift");
    body_of(lift)->type = DRL_BODY_KINEMATIC;
    for (int i = 0; i < 60; i++) {
        transform_of(lift)->position.y += 0.05f;
        yard_run(1);
    }
    save();
    start_again();
    load(NULL);
    yard_run(60);
    assert_vector(position_of(find("hero")), 5, 1.3, 6, 0.01);
    assert_vector(position_of(find("arm")), 0, 5, -1, 2e-3);
    assert_vector(position_of(find("lift")), -9, 12, 0, 1e-4);
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
}

static void raise_lift(int frame_count, int rate) {
    for (int i = 0; i < frame_count; i++) {
        assert_ok(drl_world_advance(yard.world, 1.0 / rate));
        transform_of(find("lift"))->position.y += 2.0f / (float)rate;
    }
}

Test(physics_saving, a_lift_that_moves_in_the_frame_keeps_its_speed_through_a_load) {
    const int rates[] = {15, 30, 144};
    for (int i = 0; i < 3; i++) {
        drl_set(yard.world, named(yard_floor(), "lift"), drl_body, .type = DRL_BODY_KINEMATIC);
        raise_lift(rates[i] + 1, rates[i]);
        save();
        start_again();
        load(NULL);
        for (int frame = 0; frame < rates[i]; frame++) {
            raise_lift(1, rates[i]);
            assert_about(velocity_of(find("lift")).y, 2, 0.01);
        }
        start_again();
    }
}
