/* A million random operations, on the store and on a naive model of it. */
#include "tests/core/ecs/fixture.h"
#include "tests/core/ecs/model.h"
#include "tests/support/random.h"

STORE_SUITE(model);

typedef struct number {
    int32_t value;
} number;

typedef number plain, grouped, excluder, counted, requirer;

static int counted_values;

static drl_result count_made(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)owner;
    (void)entity;
    (void)value;
    ++*(int *)user;
    return DRL_OK;
}

static void count_destroyed(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)owner;
    (void)entity;
    (void)value;
    --*(int *)user;
}

DRL_COMPONENT_DEFINE(plain);
DRL_COMPONENT_DEFINE(grouped);
DRL_COMPONENT_DEFINE(excluder);
DRL_COMPONENT_DEFINE(counted, .init = count_made, .destroy = count_destroyed,
                     .user = &counted_values);
DRL_COMPONENT_DEFINE(requirer, .required = DRL_TYPES(grouped));

static drl_type *const types[MODEL_TYPES] = {DRL_TYPE(plain), DRL_TYPE(grouped), DRL_TYPE(excluder),
                                             DRL_TYPE(counted), DRL_TYPE(requirer)};

/* Sets of types, as bits. */
typedef struct terms {
    unsigned required;
    unsigned optional;
    unsigned excluded;
} terms;

static const terms query_terms[] = {
    {1, 0, 0}, {2 | 8, 0, 4}, {2 | 8, 0, 0}, {2, 0, 4}, {1 | 2, 16, 0}, {16, 1 | 8, 4},
};
static drl_query *queries[DRL_COUNT_OF(query_terms)];

/* What a reader of `grouped` has been told, by entity index. */
static drl_reader *reader;
static struct {
    drl_entity entity;
    int32_t value;
} mirror[4 * MODEL_SIZE];

static test_random generator = {2026};

/* Criterion's assertions are too slow to call a hundred million times. */
#define expect(condition) ((condition) ? (void)0 : fail_at(__LINE__, #condition))

static void fail_at(int line, const char *condition) {
    cr_assert_fail("line %d: %s", line, condition);
}

static int pick(int count) {
    return (int)test_random_below(&generator, (uint32_t)count);
}

static drl_entity handle_of(int entity) {
    return entity == MODEL_NONE ? DRL_NO_ENTITY : model[entity].handle;
}

static drl_types types_of(unsigned bits) {
    drl_types listed = {{0}};
    for (int type = 0, count = 0; type < MODEL_TYPES; type++) {
        if (bits >> type & 1) {
            listed.items[count++] = types[type];
        }
    }
    return listed;
}

static void check_entity(int i) {
    const drl_entity handle = model[i].handle;
    expect(drl_is_alive(world, handle) == model[i].is_alive);
    expect(drl_is_active(world, handle) == model_is_active(i));
    if (!model[i].is_alive) {
        return;
    }
    for (int type = 0; type < MODEL_TYPES; type++) {
        const number *found = drl_get_inline(world, handle, types[type], sizeof(number));
        expect(found ? model[i].has[type] && found->value == model[i].values[type]
                     : !model[i].has[type]);
    }
    expect(drl_entity_equal(drl_parent(world, handle), handle_of(model[i].parent)));
    expect(drl_entity_equal(drl_first_child(world, handle),
                            handle_of(model_next_child(i, MODEL_NONE))));
    const int sibling =
        model[i].parent == MODEL_NONE ? MODEL_NONE : model_next_child(model[i].parent, i);
    expect(drl_entity_equal(drl_next_sibling(world, handle), handle_of(sibling)));
}

static bool should_match(int i, terms wanted) {
    unsigned bits = 0;
    for (int type = 0; type < MODEL_TYPES; type++) {
        bits |= (unsigned)model[i].has[type] << type;
    }
    return model_is_active(i) && (bits & wanted.required) == wanted.required &&
           !(bits & wanted.excluded);
}

static void check_query(drl_query *query, terms wanted) {
    int visits[DRL_COUNT_OF(mirror)] = {0};
    int total = 0;
    for (drl_span span = drl_query_begin(query); drl_span_next(&span);) {
        for (uint32_t i = 0; i < span.count; i++) {
            const drl_entity entity = drl_span_entity(&span, i);
            visits[entity.index]++;
            total++;
            for (int type = 0; type < MODEL_TYPES; type++) {
                if ((wanted.required | wanted.optional) >> type & 1) {
                    const number *values = drl_read_untyped(&span, types[type]);
                    expect((values ? values + i : NULL) ==
                           drl_get_untyped(world, entity, types[type]));
                }
            }
        }
    }
    for (int i = 0; i < MODEL_SIZE; i++) {
        if (should_match(i, wanted)) {
            expect(visits[model[i].handle.index] == 1);
            total--;
        }
    }
    expect(total == 0);
}

static void check_reader(void) {
    drl_changes changes = drl_reader_look(reader);
    for (uint32_t i = 0; i < changes.lost_count; i++) {
        expect(drl_entity_equal(mirror[changes.lost[i].index].entity, changes.lost[i]));
        mirror[changes.lost[i].index].entity = DRL_NO_ENTITY;
    }
    while (drl_changes_next(&changes)) {
        for (uint32_t i = 0; i < changes.count; i++) {
            const drl_entity entity = drl_changes_entity(&changes, i);
            expect(drl_entity_is_none(mirror[entity.index].entity) == changes.is_new);
            mirror[entity.index].entity = entity;
            mirror[entity.index].value = drl_changes_read(&changes, grouped)[i].value;
        }
    }
    int total = 0;
    for (size_t i = 0; i < DRL_COUNT_OF(mirror); i++) {
        total += !drl_entity_is_none(mirror[i].entity);
    }
    for (int i = 0; i < MODEL_SIZE; i++) {
        if (should_match(i, (terms){.required = 2})) {
            expect(drl_entity_equal(mirror[model[i].handle.index].entity, model[i].handle));
            expect(mirror[model[i].handle.index].value == model[i].values[1]);
            total--;
        }
    }
    expect(total == 0);
}

static void check_everything(void) {
    uint32_t alive = 0;
    int with_hooks = 0;
    for (int i = 0; i < MODEL_SIZE; i++) {
        check_entity(i);
        alive += model[i].is_alive;
        with_hooks += model[i].has[3];
    }
    expect(drl_entity_count(world) == alive && counted_values == with_hooks);
    for (size_t i = 0; i < DRL_COUNT_OF(queries); i++) {
        check_query(queries[i], query_terms[i]);
    }
    if (reader) {
        check_reader();
    }
}

static model_change random_change(void) {
    const int roll = pick(100);
    model_change change = {MODEL_PUT, pick(MODEL_SIZE), pick(MODEL_TYPES), pick(1000)};
    if (roll >= 50) {
        change.action = roll < 76 ? MODEL_REMOVE : roll < 84 ? MODEL_DESTROY : MODEL_SWITCH;
    }
    if (roll >= 91) {
        change.action = MODEL_SET_PARENT;
        change.other = pick(4) ? pick(MODEL_SIZE) : MODEL_NONE;
    }
    return change;
}

static drl_result apply_to_store(model_change change) {
    const drl_entity entity = model[change.entity].handle;
    switch (change.action) {
    case MODEL_PUT:
        return drl_put_inline(world, entity, types[change.other], &(number){change.value},
                              sizeof(number));
    case MODEL_REMOVE:
        return drl_remove_inline(world, entity, types[change.other], sizeof(number));
    case MODEL_DESTROY:
        return drl_destroy(world, entity);
    case MODEL_SET_PARENT:
        return drl_set_parent(world, entity, handle_of(change.other));
    case MODEL_SWITCH:
        return drl_set_active(world, entity, change.value % 4 != 0);
    }
    return DRL_OK;
}

static void revive_one(void) {
    model_entity *entity = &model[pick(MODEL_SIZE)];
    if (!entity->is_alive) {
        *entity = (model_entity){.is_alive = true, .parent = MODEL_NONE};
        entity->has[0] = pick(2);
        entity->handle =
            entity->has[0] ? drl_create_with(world, DRL_VALUE_DEFAULT(plain)) : drl_create(world);
    }
}

static int run_deferred_batch(void) {
    model_change waiting[32];
    int count = 0;
    const int tries = 1 + pick(32);
    drl_span span = drl_query_begin(queries[pick(DRL_COUNT_OF(queries))]);
    for (int i = 0; i < tries; i++) {
        waiting[count] = random_change();
        count += apply_to_store(waiting[count]) == DRL_OK;
        check_entity(pick(MODEL_SIZE));
    }
    drl_span_end(&span);
    for (int i = 0; i < count; i++) {
        model_apply(waiting[i]);
    }
    return tries;
}

static int run_some_operations(void) {
    if (pick(20) == 0) {
        return run_deferred_batch();
    }
    if (pick(200) == 0) {
        expect(drl_sort(world, types[pick(2) ? 0 : 4], NULL, NULL) == DRL_OK);
    }
    revive_one();
    const model_change change = random_change();
    expect((apply_to_store(change) == DRL_OK) == model_apply(change));
    check_entity(change.entity);
    return 1;
}

Test(model, agrees_with_the_store_through_a_million_operations) {
    for (size_t i = 0; i < DRL_COUNT_OF(queries); i++) {
        const terms wanted = query_terms[i];
        queries[i] = drl_query_create(
            world, &(drl_query_desc){.reads = types_of(wanted.required | wanted.optional),
                                     .optional = types_of(wanted.optional),
                                     .without = types_of(wanted.excluded)});
    }
    for (int i = 0; i < MODEL_SIZE; i++) {
        model[i] =
            (model_entity){.handle = drl_create(world), .is_alive = true, .parent = MODEL_NONE};
    }
    for (int done = 0; done < 1000000;) {
        done += run_some_operations();
        if (!reader && done > 200000) {
            reader = drl_reader_create(world, DRL_TYPE(grouped));
            assert_ok(drl_group_add(world, &(drl_group_desc){.owns = DRL_TYPES(grouped, counted),
                                                             .without = DRL_TYPES(excluder)}));
        }
        if (pick(40) == 0) {
            check_everything();
        }
    }
    check_everything();
    cr_assert_gt(drl_entity_count(world), MODEL_SIZE / 4);
}
