#include "tests/core/ecs/fixture.h"

#include <stdio.h>

STORE_SUITE(entities);

Test(entities, a_reused_slot_leaves_the_old_handle_dead) {
    const drl_entity first = create_scored(1);
    assert_ok(drl_destroy(world, first));
    const drl_entity second = create_scored(2);
    cr_assert_eq(second.index, first.index);
    cr_assert_not(drl_is_alive(world, first));
    cr_assert_eq(drl_get(world, second, score)->points, 2);
    cr_assert_eq(drl_entity_count(world), 1);
}

Test(entities, a_slot_is_retired_when_its_generation_runs_out) {
    const drl_entity first = drl_create(world);
    drl_destroy(world, first);
    drl_store_of(world)->generations[first.index] = UINT32_MAX - 1;
    for (int i = 0; i < 5; i++) {
        const drl_entity later = create_scored(i);
        cr_assert_eq(later.index == first.index, i < 2);
        cr_assert_not(drl_is_alive(world, first));
        drl_destroy(world, later);
    }
    cr_assert_not(drl_is_alive(world, drl_entity_make(first.index, 0)));
}

Test(entities, every_call_refuses_a_stale_handle) {
    const drl_entity gone = create_scored(1);
    drl_destroy(world, gone);
    const drl_entity living = create_scored(2);
    const drl_entity handles[] = {gone, {living.index + 1, 1}, {123456789, 1}};
    for (size_t i = 0; i < DRL_COUNT_OF(handles); i++) {
        const drl_entity stale = handles[i];
        cr_assert_null(drl_get(world, stale, score));
        assert_failure(DRL_ERROR_STALE, "get score");
        cr_assert_null(drl_edit(world, stale, score));
        assert_failure(DRL_ERROR_STALE, "edit score");
        cr_assert_null(drl_add(world, stale, score));
        assert_failure(DRL_ERROR_STALE, "add score");
        cr_assert_not(drl_has(world, stale, score));
        cr_assert_eq(drl_set(world, stale, score, .points = 5), DRL_ERROR_STALE);
        cr_assert_eq(drl_remove(world, stale, score), DRL_ERROR_STALE);
        cr_assert_eq(drl_destroy(world, stale), DRL_ERROR_STALE);
        cr_assert_eq(drl_set_parent(world, stale, living), DRL_ERROR_STALE);
        cr_assert_eq(drl_set_parent(world, living, stale), DRL_ERROR_STALE);
        cr_assert_eq(drl_set_active(world, stale, false), DRL_ERROR_STALE);
        cr_assert_eq(drl_set_name(world, stale, "x"), DRL_ERROR_STALE);
        cr_assert(drl_entity_is_none(drl_clone(world, stale)));
    }
    cr_assert_eq(drl_get(world, living, score)->points, 2);
    cr_assert_eq(drl_entity_count(world), 1);
}

Test(entities, components_start_from_their_defaults) {
    const drl_entity entity = drl_create(world);
    health *added = drl_add(world, entity, health);
    cr_assert(added->current == 10 && added->most == 20);
    added->current = 3;
    cr_assert_eq(drl_add(world, entity, health)->current, 3, "adding finds what is there");
    assert_ok(drl_set(world, entity, health, .most = 0));
    const health *replaced = drl_get(world, entity, health);
    cr_assert(replaced->current == 10 && replaced->most == 0);
}

Test(entities, singletons_are_not_counted_and_cannot_be_destroyed) {
    assert_ok(drl_set(world, DRL_SINGLETONS, score, .points = 7));
    cr_assert_not_null(drl_add(world, DRL_SINGLETONS, resource));
    cr_assert_eq(drl_destroy(world, DRL_SINGLETONS), DRL_ERROR_ARGUMENT);
    cr_assert_eq(drl_get(world, DRL_SINGLETONS, score)->points, 7);
    cr_assert_eq(drl_entity_count(world), 0);
    cr_assert(drl_entity_is_none(drl_entity_after(world, DRL_NO_ENTITY)));
}

Test(entities, bulk_creation_takes_arrays_shared_values_and_defaults) {
    score scores[1000];
    drl_entity made[1000];
    for (int i = 0; i < 1000; i++) {
        scores[i].points = i;
    }
    drl_destroy(world, create_scored(-1));
    const drl_value values[] = {DRL_VALUE_EACH(score, scores), DRL_VALUE(health, &(health){1, 2}),
                                DRL_VALUE_DEFAULT(frozen), DRL_VALUE_DEFAULT(resource)};
    for (uint32_t value_count = 3; value_count <= 4; value_count++) {
        assert_ok(drl_create_many(world, 1000, values, value_count, made));
        for (int i = 0; i < 1000; i++) {
            cr_assert_eq(drl_get(world, made[i], score)->points, i);
            cr_assert_eq(drl_get(world, made[i], health)->most, 2);
            cr_assert(drl_has(world, made[i], frozen));
        }
    }
    cr_assert_eq(drl_entity_count(world), 2000);
    cr_assert_eq(resource_hooks.inits, 1000);
}

Test(entities, creation_refuses_a_type_given_twice) {
    const drl_entity entity =
        drl_create_with(world, DRL_VALUE_DEFAULT(score), DRL_VALUE_DEFAULT(score));
    cr_assert(drl_entity_is_none(entity));
    assert_failure(DRL_ERROR_ARGUMENT, "score is given twice");
    cr_assert_eq(drl_entity_count(world), 0);
}

Test(entities, a_world_holds_more_than_a_thousand_types) {
    enum {
        TYPE_COUNT = 1100
    };
    static drl_type types[TYPE_COUNT];
    static char names[TYPE_COUNT][24];
    const drl_entity all = create_scored(5);
    const drl_entity odd = drl_create(world);
    cr_assert_eq(drl_store_of(world)->mask_words, 1);
    for (int32_t i = 0; i < TYPE_COUNT; i++) {
        snprintf(names[i], sizeof(names[i]), "type %d", i);
        types[i] = (drl_type){.name = names[i], .size = 4, .alignment = 4};
        assert_ok(drl_put_untyped(world, all, &types[i], &i));
        assert_ok(i % 2 ? drl_put_untyped(world, odd, &types[i], &i) : DRL_OK);
    }
    cr_assert_eq(drl_get(world, all, score)->points, 5);
    assert_ok(drl_destroy(world, all));
    int32_t expected = 1;
    for (drl_type *type = drl_component_after(world, odd, NULL); type;
         type = drl_component_after(world, odd, type)) {
        cr_assert_eq(*(const int32_t *)drl_get_untyped(world, odd, type), expected);
        expected += 2;
    }
    cr_assert_eq(expected, TYPE_COUNT + 1);
    cr_assert_eq(drl_type_find(world, "type 1099"), &types[1099]);

    drl_world *small = drl_world_create();
    cr_assert_not_null(drl_add_untyped(small, drl_create(small), &types[1099]));
    cr_assert_eq(drl_store_of(small)->mask_words, 1, "another world pays for its own types alone");
    drl_world_destroy(small);
}

Test(entities, unknown_and_bad_types_are_errors) {
    const drl_entity entity = create_scored(1);
    drl_type *unknown = drl_type_find(world, "mana");
    assert_failure(DRL_ERROR_NOT_FOUND, "mana");
    cr_assert_null(drl_add_untyped(world, entity, unknown));
    assert_failure(DRL_ERROR_ARGUMENT, "the type is NULL");
    cr_assert_null(drl_get_untyped(world, entity, unknown));
    cr_assert_eq(drl_remove_untyped(world, entity, unknown), DRL_ERROR_ARGUMENT);

    static drl_type misaligned = {.name = "misaligned", .size = 6, .alignment = 4};
    cr_assert_null(drl_add_untyped(world, entity, &misaligned));
    assert_failure(DRL_ERROR_ARGUMENT, "misaligned");
    static drl_type namesake = {.name = "score", .size = 4, .alignment = 4};
    cr_assert_eq(drl_type_register(world, &namesake), DRL_ERROR_CONFLICT);
}

typedef struct bulky {
    _Alignas(256) unsigned char bytes[70000];
} bulky;
DRL_COMPONENT_DEFINE(bulky);

Test(entities, large_and_over_aligned_components_keep_their_bytes) {
    assert_ok(drl_group_add(world, &(drl_group_desc){.owns = DRL_TYPES(bulky, frozen)}));
    drl_entity made[20];
    for (int i = 0; i < 20; i++) {
        made[i] = drl_create(world);
        drl_defer_begin(world);
        bulky *value = drl_add(world, made[i], bulky);
        cr_assert_eq((uintptr_t)value % 256, 0);
        memset(value->bytes, i, sizeof(value->bytes));
        assert_ok(i % 3 ? drl_add_tag(world, made[i], frozen) : DRL_OK);
        assert_ok(drl_defer_end(world));
    }
    drl_destroy(world, made[0]);
    for (int i = 1; i < 20; i++) {
        const bulky *value = drl_get(world, made[i], bulky);
        cr_assert_eq((uintptr_t)value % 256, 0);
        cr_assert(value->bytes[0] == i && value->bytes[69999] == i);
    }
}

Test(entities, a_value_may_be_put_from_the_pool_that_grows) {
    const drl_entity source = create_scored(42);
    for (int i = 0; i < 600; i++) {
        const drl_entity entity = drl_create(world);
        assert_ok(drl_put(world, entity, score, drl_get(world, source, score)));
        cr_assert_eq(drl_get(world, entity, score)->points, 42);
    }
}
