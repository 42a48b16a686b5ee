/* A query that patches its spans after a few changes must have the spans of a new query. */
#include "tests/core/ecs/fixture.h"
#include "tests/support/random.h"

STORE_SUITE(rematch);

enum {
    ENTITY_COUNT = 4000,
    ROUNDS = 400,
};

static drl_entity entities[ENTITY_COUNT];
static test_random generator = {2026};

static drl_entity create_healthy(void) {
    const drl_entity entity = create_scored(1);
    assert_ok(drl_set(world, entity, health, .current = 1));
    return entity;
}

static void change_one(drl_entity *entity) {
    switch (test_random_below(&generator, 5)) {
    case 0:
        assert_ok(drl_destroy(world, *entity));
        *entity = create_healthy();
        break;
    case 1:
        assert_ok(drl_has(world, *entity, health) ? drl_remove(world, *entity, health)
                                                  : drl_set(world, *entity, health, .current = 1));
        break;
    case 2:
        assert_ok(drl_has(world, *entity, score) ? drl_remove(world, *entity, score)
                                                 : drl_set(world, *entity, score, .points = 1));
        break;
    case 3:
        assert_ok(drl_has(world, *entity, frozen) ? drl_remove(world, *entity, frozen)
                                                  : drl_add_tag(world, *entity, frozen));
        break;
    default:
        assert_ok(drl_set_active(world, *entity, !drl_is_active(world, *entity)));
    }
}

static void assert_same_spans(drl_query *kept, const drl_query_desc *terms) {
    drl_query *fresh = drl_query_create(world, terms);
    drl_span expected = drl_query_begin(fresh);
    drl_span found = drl_query_begin(kept);
    bool are_equal = true;
    while (drl_span_next(&expected)) {
        are_equal = are_equal && drl_span_next(&found) && found.count == expected.count &&
                    drl_read(&found, score) == drl_read(&expected, score) &&
                    drl_read(&found, health) == drl_read(&expected, health);
    }
    cr_assert(are_equal);
    cr_assert_not(drl_span_next(&found));
    drl_query_destroy(fresh);
}

static void change_and_compare(const drl_query_desc *terms) {
    for (int i = 0; i < ENTITY_COUNT; i++) {
        entities[i] = create_healthy();
    }
    drl_query *kept = drl_query_create(world, terms);
    for (int round = 0; round < ROUNDS; round++) {
        /* Now and then so much changes that every row is matched again. */
        const uint32_t changes =
            round % 100 == 99 ? ENTITY_COUNT : 1 + test_random_below(&generator, 6);
        for (uint32_t i = 0; i < changes; i++) {
            const bool takes_the_last = test_random_below(&generator, 4) == 0;
            change_one(&entities[takes_the_last ? ENTITY_COUNT - 1
                                                : test_random_below(&generator, ENTITY_COUNT)]);
        }
        assert_same_spans(kept, terms);
    }
}

Test(rematch, required_and_excluded_terms) {
    change_and_compare(
        &(drl_query_desc){.reads = DRL_TYPES(score, health), .without = DRL_TYPES(frozen)});
}

Test(rematch, an_optional_term) {
    change_and_compare(
        &(drl_query_desc){.reads = DRL_TYPES(score, health), .optional = DRL_TYPES(health)});
}

Test(rematch, a_group_that_does_not_cover_the_query) {
    assert_ok(drl_group_add(world, &(drl_group_desc){.owns = DRL_TYPES(score, health)}));
    change_and_compare(
        &(drl_query_desc){.reads = DRL_TYPES(score, health), .without = DRL_TYPES(frozen)});
}
