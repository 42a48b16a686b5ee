#include "tests/support/log.h"
#include "tests/support/play.h"

typedef struct counter {
    int32_t steps;
} counter;

DRL_COMPONENT_DEFINE(counter);

static drl_world *world;

static void note_call(const char *what, const drl_script_call *call) {
    play_note("%s:%s%s", what, drl_name(call->world, call->entity), (const char *)call->user);
}

static void on_start(const drl_script_call *call) {
    note_call("start", call);
}

static void on_update(const drl_script_call *call) {
    note_call("update", call);
}

static void on_step(const drl_script_call *call) {
    cr_assert_eq(call->dt, (float)(1.0 / 60));
    play_note("step%d", ++drl_edit(call->world, call->entity, counter)->steps);
}

static void on_destroy(const drl_script_call *call) {
    cr_assert(drl_has(call->world, call->entity, counter));
    note_call("destroy", call);
}

static void on_timer(const drl_script_call *call) {
    note_call("timer", call);
}

static void on_collision(const drl_script_call *call, const drl_collision *collision) {
    cr_assert(drl_entity_equal(call->entity, collision->entity));
    play_note("%s-hit-%s,%g", drl_name(world, call->entity), drl_name(world, collision->other),
              collision->normal.y);
    drl_destroy(world, call->entity);
}

static void add_script(const char *name, char *mark) {
    assert_ok(drl_script_register(world, &(drl_script_desc){.name = name,
                                                            .state = DRL_TYPE(counter),
                                                            .start = on_start,
                                                            .update = on_update,
                                                            .fixed_update = on_step,
                                                            .collision = on_collision,
                                                            .timer = on_timer,
                                                            .destroy = on_destroy,
                                                            .user = mark}));
}

static void open_world(void) {
    world = drl_world_create();
    add_script("plain", "");
}

static void close_world(void) {
    drl_world_destroy(world);
}

TestSuite(script, .init = open_world, .fini = close_world);

static drl_entity add_actor(const char *name) {
    const drl_entity entity = drl_create(world);
    drl_set_name(world, entity, name);
    assert_ok(drl_set(world, entity, drl_script, .name = "plain"));
    return entity;
}

static void advance(double steps, const char *expected) {
    assert_ok(drl_world_advance(world, steps / 60));
    play_expect_diary(expected);
}

Test(script, it_starts_once_keeps_its_state_and_ends_once) {
    const drl_entity actor = add_actor("a");
    advance(2, "start:a step1 step2 update:a");
    drl_set_active(world, actor, false);
    advance(1, "");
    drl_set_active(world, actor, true);
    advance(1, "step3 update:a");
    drl_remove(world, actor, drl_script);
    advance(1, "destroy:a");
    add_actor("b");
    advance(0, "start:b update:b");
    drl_world_destroy(world);
    world = NULL;
    play_expect_diary("destroy:b");
}

Test(script, an_instance_starts_and_a_clone_goes_on) {
    const drl_entity prefab = drl_prefab_create(world, add_actor("a"));
    drl_destroy(world, drl_find(world, "a"));
    drl_edit(world, prefab, counter)->steps = 10;
    const drl_entity instance = drl_instantiate(world, prefab, DRL_NO_ENTITY);
    drl_set_name(world, instance, "i");
    advance(1, "start:i step11 update:i");
    drl_set_name(world, drl_clone(world, instance), "c");
    drl_destroy(world, instance);
    advance(1, "destroy:i step12 update:c");
}

Test(script, state_that_is_put_with_it_in_one_deferral_is_kept) {
    drl_defer_begin(world);
    drl_set(world, add_actor("a"), counter, .steps = 7);
    assert_ok(drl_defer_end(world));
    advance(1, "start:a step8 update:a");
}

Test(script, replacing_it_ends_the_old_one_and_an_unknown_one_waits) {
    const drl_entity actor = add_actor("a");
    advance(0, "start:a update:a");
    test_log_capture();
    drl_set(world, actor, drl_script, .name = "late");
    advance(2, "destroy:a");
    cr_assert_eq(test_log_count("\"late\", which is not registered"), 1);
    add_script("late", "!");
    advance(0, "start:a! update:a!");
    cr_assert_eq(drl_script_register(world, &(drl_script_desc){0}), DRL_ERROR_ARGUMENT);
}

Test(script, both_hear_a_collision_from_their_own_side_before_either_is_destroyed) {
    const drl_collision hit = {.entity = add_actor("a"), .other = add_actor("b"), .normal.y = 1};
    assert_ok(drl_emit(world, drl_collision, &hit));
    assert_ok(drl_emit(world, drl_collision, &hit));
    advance(1, "start:a start:b a-hit-b,1 b-hit-a,-1 destroy:a destroy:b");
}

Test(script, it_hears_its_timer_before_that_destroys_the_entity) {
    const drl_entity actor = add_actor("a");
    drl_set(world, actor, drl_timer, .seconds = 2.0 / 60, .destroys_entity = true);
    advance(3, "start:a step1 step2 timer:a destroy:a");
}

static void note_ring(const drl_event *event, void *user) {
    const drl_entity entity = drl_event_read(event, drl_timer_rang)->entity;
    play_note("%u", (unsigned)drl_world_loop(world)->step_count + 1);
    if (user && drl_world_loop(world)->step_count < 10) {
        drl_set(world, entity, drl_timer, .seconds = 0.1);
    }
}

Test(script, a_timer_repeats_without_drift_and_waits_out_a_pause) {
    drl_listener_add(world,
                     &(drl_listener_desc){.type = DRL_TYPE(drl_timer_rang), .call = note_ring});
    drl_set(world, drl_create(world), drl_timer, .seconds = 0.05, .interval = 2.4 / 60);
    advance(8, "3 5 8");
    drl_world_set_paused(world, true);
    advance(8, "");
    drl_world_set_paused(world, false);
    advance(7, "10 13 15");
}

Test(script, a_listener_can_wind_a_timer_up_again) {
    const drl_entity entity = drl_create(world);
    drl_listener_add(
        world,
        &(drl_listener_desc){.type = DRL_TYPE(drl_timer_rang), .call = note_ring, .user = world});
    drl_set(world, entity, drl_timer, .seconds = 0.1);
    advance(16, "6 12");
    cr_assert_not(drl_has(world, entity, drl_timer));
}

static void destroy_the_other(const drl_script_call *call) {
    const drl_entity *pair = call->user;
    play_note("ring");
    drl_destroy(world, pair[drl_entity_equal(pair[0], call->entity)]);
    drl_set(world, call->entity, drl_timer, .seconds = 9);
}

Test(script, what_one_ring_does_is_done_before_the_next) {
    drl_entity pair[] = {drl_create(world), drl_create(world)};
    drl_script_register(
        world, &(drl_script_desc){.name = "duel", .timer = destroy_the_other, .user = pair});
    for (int i = 0; i < 2; i++) {
        drl_set(world, pair[i], drl_script, .name = "duel");
        drl_set(world, pair[i], drl_timer, .destroys_entity = true);
    }
    advance(2, "ring");
    cr_assert(drl_is_alive(world, pair[0]) && !drl_is_alive(world, pair[1]));
}

Test(script, it_rests_in_a_pause_and_hears_a_touch_end_while_switched_off) {
    drl_collision touch = {.entity = add_actor("a"),
                           .other = drl_attach(world, drl_create(world), "b")};
    advance(0, "start:a update:a");
    drl_world_set_paused(world, true);
    advance(1, "");
    drl_set_active(world, touch.entity, false);
    assert_ok(drl_emit(world, drl_collision, &touch));
    play_expect_diary("");
    touch.stage = DRL_COLLISION_ENDED;
    assert_ok(drl_emit(world, drl_collision, &touch));
    play_expect_diary("a-hit-b,0 destroy:a");
}

static void leave_debris(const drl_script_call *call) {
    const drl_entity *prefab = call->user;
    cr_assert(drl_instantiate(world, *prefab, drl_parent(world, call->entity)).generation);
}

Test(script, what_it_spawns_under_a_dying_parent_goes_too) {
    drl_entity prefab = drl_prefab_create(world, DRL_NO_ENTITY);
    const drl_entity root = drl_create(world);
    drl_script_register(
        world, &(drl_script_desc){.name = "crate", .destroy = leave_debris, .user = &prefab});
    drl_set(world, drl_attach(world, root, "crate"), drl_script, .name = "crate");
    advance(0, "");
    test_log_capture();
    assert_ok(drl_destroy(world, root));
    cr_assert(drl_entity_count(world) == 1 && test_log_count("") == 0);
}
