#include "tests/core/ecs/fixture.h"

STORE_SUITE(lifecycle);

static void assert_hooks(int inits, int copies, int destroys) {
    cr_assert(resource_hooks.inits == inits && resource_hooks.copies == copies &&
                  resource_hooks.destroys == destroys,
              "%d inits, %d copies, %d destroys", resource_hooks.inits, resource_hooks.copies,
              resource_hooks.destroys);
}

Test(lifecycle, each_route_runs_its_hook_once) {
    const drl_entity entity = drl_create(world);
    cr_assert_eq(drl_component_state_of(world, entity, DRL_TYPE(resource)),
                 DRL_COMPONENT_UNINITIALIZED);
    drl_add(world, entity, resource);
    drl_add(world, entity, resource);
    assert_hooks(1, 0, 0);
    cr_assert_eq(drl_component_state_of(world, entity, DRL_TYPE(resource)), DRL_COMPONENT_ACTIVE);
    drl_set(world, entity, resource, .id = 2);
    assert_hooks(1, 1, 1);
    const drl_entity clone = drl_clone(world, entity);
    assert_hooks(1, 2, 1);
    cr_assert_neq(drl_get(world, clone, resource)->block, drl_get(world, entity, resource)->block);
    drl_remove(world, entity, resource);
    drl_remove(world, entity, resource);
    assert_hooks(1, 2, 2);
    drl_destroy(world, clone);
    assert_hooks(1, 2, 3);
    cr_assert_eq(drl_component_state_of(world, clone, DRL_TYPE(resource)), DRL_COMPONENT_DESTROYED);

    drl_add(world, entity, resource);
    drl_defer_begin(world);
    drl_add(world, drl_create(world), resource);
    drl_world_destroy(world);
    world = NULL;
    assert_hooks(3, 2, 5);
}

static void end_by_hook(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)entity;
    (void)value;
    (void)user;
    drl_world_destroy(owner);
}

static void end_by_observer(const drl_event *event, void *user) {
    (void)user;
    drl_world_destroy(event->world);
}

DRL_TAG_DEFINE(doom, .destroy = end_by_hook);

Test(lifecycle, a_world_is_not_destroyed_from_within_its_callbacks) {
    drl_listener_add(
        world,
        &(drl_listener_desc){.type = DRL_TYPE(doom), .on = DRL_ON_ADDED, .call = end_by_observer});
    const drl_entity entity = drl_create(world);
    assert_ok(drl_add_tag(world, entity, doom));
    assert_ok(drl_remove(world, entity, doom));
    cr_assert_eq(test_log_count("cannot destroy a world"), 2);
    cr_assert(drl_is_alive(world, entity));
}

static int rebirths;
static drl_result last_rebirth;

static void be_reborn(drl_world *owner, drl_entity entity, void *value, void *user);

DRL_TAG_DEFINE(phoenix, .destroy = be_reborn);

static void be_reborn(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)entity;
    (void)value;
    (void)user;
    cr_assert_lt(++rebirths, 100);
    last_rebirth = drl_add_tag(owner, drl_create(owner), phoenix);
}

Test(lifecycle, a_hook_that_brings_its_own_type_back_does_not_keep_a_world_from_ending) {
    const drl_entity first = drl_create(world);
    assert_ok(drl_add_tag(world, first, phoenix));
    assert_ok(drl_destroy(world, first));
    cr_assert(rebirths == 1 && last_rebirth == DRL_OK && drl_entity_count(world) == 1);
    drl_world_destroy(world);
    world = NULL;
    cr_assert_eq(last_rebirth, DRL_ERROR_LIMIT);
}

Test(lifecycle, an_add_after_a_deferred_destroy_is_dropped_and_destructed) {
    const drl_entity entity = drl_create(world);
    drl_defer_begin(world);
    drl_destroy(world, entity);
    cr_assert_not_null(drl_add(world, entity, resource));
    assert_ok(drl_defer_end(world));
    cr_assert_not(drl_is_alive(world, entity));
    assert_hooks(1, 0, 1);
}

Test(lifecycle, a_deferred_add_finds_the_value_that_is_waiting) {
    const drl_entity entity = create_scored(5);
    drl_defer_begin(world);
    drl_add(world, entity, resource)->id = 9;
    cr_assert_eq(drl_add(world, entity, resource)->id, 9);
    cr_assert_not(drl_has(world, entity, resource));
    drl_remove(world, entity, score);
    cr_assert_eq(drl_add(world, entity, score)->points, 0, "it follows the removal");
    assert_ok(drl_defer_end(world));
    cr_assert_eq(drl_get(world, entity, resource)->id, 9);
    cr_assert_eq(drl_get(world, entity, score)->points, 0);
    assert_hooks(1, 0, 0);
    cr_assert_eq(drl_defer_end(world), DRL_ERROR_CONFLICT);
}

typedef struct leash {
    drl_entity pet;
} leash;

static drl_result adopt(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)user;
    leash *made = value;
    made->pet = drl_create(owner);
    drl_add(owner, made->pet, resource);
    return drl_set(owner, entity, score, .points = 1);
}

static void abandon(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)user;
    drl_destroy(owner, ((const leash *)value)->pet);
    drl_destroy(owner, entity);
    drl_add(owner, drl_create(owner), resource);
}

DRL_COMPONENT_DEFINE(leash, .init = adopt, .destroy = abandon, .required = DRL_TYPES(health));

Test(lifecycle, hooks_may_change_the_world) {
    const drl_entity owner = drl_create(world);
    const drl_entity pet = drl_add(world, owner, leash)->pet;
    cr_assert(drl_has(world, pet, resource) && drl_has(world, owner, score));
    assert_ok(drl_remove(world, owner, leash));
    cr_assert(!drl_is_alive(world, pet) && !drl_is_alive(world, owner));
    cr_assert_eq(drl_entity_count(world), 1);
    drl_add(world, drl_create(world), leash);
}

DRL_TAG_DECLARE(hen);
DRL_TAG_DEFINE(egg, .required = DRL_TYPES(hen, resource));
DRL_TAG_DEFINE(hen, .required = DRL_TYPES(egg, health));

Test(lifecycle, required_components_come_along_and_may_be_removed) {
    const drl_entity entity = drl_create(world);
    drl_set(world, entity, health, .current = 1);
    assert_ok(drl_add_tag(world, entity, egg));
    cr_assert(drl_has(world, entity, hen) && drl_has(world, entity, resource));
    cr_assert_eq(drl_get(world, entity, health)->current, 1);
    assert_ok(drl_remove(world, entity, resource));
    cr_assert(drl_has(world, entity, egg) && !drl_has(world, entity, resource));
}

Test(lifecycle, a_required_component_that_is_also_given_is_made_once) {
    const drl_entity entity =
        drl_create_with(world, DRL_VALUE_DEFAULT(egg), DRL_VALUE(resource, &(resource){.id = 4}));
    cr_assert_eq(drl_get(world, entity, resource)->id, 4);
    assert_hooks(0, 1, 0);
}

static drl_result fail_when_told(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)owner;
    (void)entity;
    (void)value;
    int *successes_left = user;
    return (*successes_left)-- > 0 ? DRL_OK : drl_fail(DRL_ERROR_IO, "the disk is on fire");
}

static int successes_left;
DRL_TAG_DEFINE(fragile, .init = fail_when_told, .user = &successes_left,
               .required = DRL_TYPES(resource));

Test(lifecycle, a_hook_that_fails_leaves_nothing_behind) {
    const drl_entity entity = drl_create(world);
    cr_assert_eq(drl_add_tag(world, entity, fragile), DRL_ERROR_IO);
    assert_failure(DRL_ERROR_IO, "fragile: the disk is on fire");
    cr_assert_null(drl_component_after(world, entity, NULL));

    successes_left = 5;
    const drl_value values[] = {DRL_VALUE_DEFAULT(fragile)};
    cr_assert_eq(drl_create_many(world, 10, values, 1, NULL), DRL_ERROR_IO);
    cr_assert_eq(drl_entity_count(world), 1);
    assert_hooks(7, 0, 7);
}

static drl_result count_setup(drl_world *owner, void *user) {
    (void)owner;
    int *calls = user;
    return ++*calls > 1 ? DRL_OK : drl_fail(DRL_ERROR_IO, "not yet");
}

static int setup_calls;
DRL_TAG_DEFINE(prepared, .setup = count_setup, .user = &setup_calls);

Test(lifecycle, a_setup_is_tried_until_it_succeeds_and_then_never) {
    cr_assert_eq(drl_add_tag(world, drl_create(world), prepared), DRL_ERROR_IO);
    assert_ok(drl_add_tag(world, drl_create(world), prepared));
    assert_ok(drl_add_tag(world, drl_create(world), prepared));
    cr_assert_eq(setup_calls, 2);
}

static void ignore_event(const drl_event *event, void *user) {
    (void)event;
    (void)user;
}

static void spawn_in_system(drl_span *span, const drl_tick *tick) {
    for (uint32_t i = 0; i < span->count; i++) {
        drl_add(tick->world, drl_attach(tick->world, drl_span_entity(span, i), "part"), resource);
        drl_send(tick->world, score, &(score){1});
    }
}

static void use_everything(drl_world *used) {
    drl_group_add(used, &(drl_group_desc){.owns = DRL_TYPES(score, health)});
    drl_inbox_create(used, DRL_TYPE(score));
    drl_listener_add(
        used, &(drl_listener_desc){DRL_TYPE(health), DRL_ON_CHANGED, ignore_event, NULL, {0}});
    drl_system_add(used, &(drl_system_desc){.changed = DRL_TYPES(egg), .run = spawn_in_system});
    const drl_entity prefab = drl_prefab_create(used, DRL_NO_ENTITY);
    drl_add_tag(used, drl_attach(used, prefab, "child"), egg);
    drl_instantiate(used, prefab, drl_create(used));
    const drl_value values[] = {DRL_VALUE_DEFAULT(score), DRL_VALUE_DEFAULT(hen)};
    drl_create_many(used, 250, values, 2, NULL);
    drl_world_advance(used, 0.1);
    drl_sort(used, DRL_TYPE(resource), NULL, NULL);
}

Test(lifecycle, any_allocation_may_fail_with_no_leak_and_no_lost_hook) {
    const long blocks = test_allocator_live_blocks();
    long successes = 0;
    do {
        test_allocator_fail_after(successes++);
        drl_world *used = drl_world_create();
        if (used) {
            use_everything(used);
        }
        drl_world_destroy(used);
        cr_assert_eq(test_allocator_live_blocks(), blocks, "after %ld allocations", successes);
    } while (test_allocator_has_failed());
    cr_assert_gt(successes, 500);
}
