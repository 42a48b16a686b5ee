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

/* Moves the lift between steps, and replaces boxes, so that slots are reused out of order. */
static void play(uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        yard_run(1);
        const uint64_t step = drl_world_loop(yard.world)->step_count;
        transform_of(find("lift"))->position.x += 0.02f;
        if (step % 20 == 0) {
            for (int box = 0; box < 3; box++) {
                named(yard_drop(DRL_COLLIDER_BOX, 0.3f * (float)box, 3 + (float)box * 1.1f, 0),
                      "box");
            }
        } else if (step > 100 && step % 20 < 4) {
            drl_destroy(yard.world, find("box"));
        }
    }
}

Test(physics_saving, a_busy_world_goes_on_as_it_would_have) {
    drl_world_destroy(yard.world);
    yard.world = drl_world_create();
    assert_ok(drl_physics_start(yard.world, yard.assets, &(drl_physics_desc){.substeps = 3}));
    const drl_entity lift = named(yard_floor(), "lift");
    drl_set(yard.world, lift, drl_body, .type = DRL_BODY_KINEMATIC);
    play(170);
    save();
    drl_transform expected[15];
    for (uint32_t i = 0; i < DRL_COUNT_OF(expected); i++) {
        play(3);
        expected[i] = *transform_of(find("box"));
    }

    start_again();
    load(NULL);
    for (uint32_t i = 0; i < DRL_COUNT_OF(expected); i++) {
        play(3);
        const vec3s place = expected[i].position;
        assert_vector(position_of(find("box")), place.x, place.y, place.z, 0.01);
    }
}
