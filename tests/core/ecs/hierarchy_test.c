#include "tests/core/ecs/fixture.h"

#include <stdio.h>

STORE_SUITE(hierarchy);

static void assert_tree(drl_entity root, const char *expected) {
    char names[64] = "";
    size_t length = 0;
    for (drl_entity entity = root; !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        const char *name = drl_name(world, entity);
        names[length++] = *(name ? name : "?");
    }
    cr_assert_str_eq(names, expected);
}

Test(hierarchy, children_keep_their_order) {
    const drl_entity root = drl_create(world);
    const drl_entity a = drl_attach(world, root, "a");
    const drl_entity b = drl_attach(world, root, "b");
    const drl_entity c = drl_attach(world, root, "c");
    drl_attach(world, b, "x");
    assert_tree(root, "?abxc");
    assert_ok(drl_move_before(world, c, a));
    assert_tree(root, "?cabx");
    assert_ok(drl_set_parent(world, c, root));
    assert_tree(root, "?abxc");
    assert_ok(drl_destroy(world, b));
    assert_tree(root, "?ac");
    cr_assert_eq(drl_entity_count(world), 3);
}

Test(hierarchy, an_entity_cannot_become_its_own_ancestor) {
    const drl_entity root = drl_create(world);
    const drl_entity leaf = drl_attach(world, drl_attach(world, root, "a"), "b");
    cr_assert_eq(drl_set_parent(world, root, leaf), DRL_ERROR_CONFLICT);
    cr_assert_eq(drl_set_parent(world, leaf, leaf), DRL_ERROR_CONFLICT);
    cr_assert_eq(drl_move_before(world, root, leaf), DRL_ERROR_CONFLICT);
    drl_defer_begin(world);
    assert_ok(drl_set_parent(world, root, leaf));
    cr_assert_eq(drl_defer_end(world), DRL_ERROR_CONFLICT);
    cr_assert_eq(test_log_count("its own ancestor"), 1);
    assert_tree(root, "?ab");
    cr_assert(drl_entity_is_none(drl_parent(world, root)));
}

Test(hierarchy, switching_off_hides_a_tree_and_keeps_its_data) {
    const drl_entity root = create_scored(1);
    const drl_entity child = drl_attach(world, root, "child");
    const drl_entity sleeper = drl_attach(world, root, "sleeper");
    drl_set(world, child, score, .points = 2);
    drl_set(world, sleeper, score, .points = 3);
    drl_query *query = drl_query_create(world, &(drl_query_desc){.reads = DRL_TYPES(score)});
    drl_set_active(world, sleeper, false);
    drl_set_active(world, root, false);
    cr_assert_eq(count_matches(query), 0);
    cr_assert(!drl_is_active(world, child) && drl_is_switched_on(world, child));
    cr_assert_eq(drl_get(world, child, score)->points, 2);
    drl_set_active(world, root, true);
    cr_assert_eq(count_matches(query), 2);
}

Test(hierarchy, names_and_paths_find_entities) {
    const drl_entity knight = drl_create(world);
    const drl_entity hand = drl_attach(world, drl_attach(world, knight, "arm"), "hand");
    const drl_entity other_hand = drl_create(world);
    drl_set_name(world, knight, "knight");
    drl_set_name(world, other_hand, "hand");
    assert_same(drl_find(world, "hand"), hand);
    assert_same(drl_find_path(world, DRL_NO_ENTITY, "hand"), other_hand);
    assert_same(drl_find_path(world, DRL_NO_ENTITY, "knight/arm/hand"), hand);
    assert_same(drl_find_path(world, knight, "arm/hand"), hand);
    cr_assert(drl_entity_is_none(drl_find_path(world, knight, "arm/han")));
    assert_failure(DRL_ERROR_NOT_FOUND, "there is no \"han\"");

    assert_ok(drl_set_name(world, knight, drl_name(world, knight) + 1));
    cr_assert_str_eq(drl_name(world, knight), "night");
    drl_destroy(world, knight);
    assert_same(drl_find(world, "hand"), other_hand);
    drl_set_name(world, other_hand, NULL);
    cr_assert(drl_entity_is_none(drl_find(world, "hand")));
}

Test(hierarchy, a_search_under_a_root_finds_only_its_descendants) {
    const drl_entity other = drl_create(world);
    const drl_entity knight = drl_create(world);
    drl_attach(world, drl_attach(world, other, "tail"), "hand");
    const drl_entity arm = drl_attach(world, knight, "arm");
    drl_attach(world, knight, "hand");
    const drl_entity hand = drl_attach(world, arm, "hand");
    assert_same(drl_find_under(world, knight, "hand"), hand);
    cr_assert(drl_entity_is_none(drl_find_under(world, knight, "tail")));
    assert_failure(DRL_ERROR_NOT_FOUND, "is named \"tail\"");
    cr_assert(drl_entity_is_none(drl_find_under(world, hand, "hand")));
    cr_assert(drl_entity_is_none(drl_find_under(world, knight, NULL)));
    drl_destroy(world, knight);
    cr_assert(drl_entity_is_none(drl_find_under(world, knight, "hand")));
    cr_assert_eq(drl_error_code(), DRL_ERROR_STALE);
}

Test(hierarchy, thousands_of_names_are_all_found) {
    char name[16];
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 3000; i++) {
            snprintf(name, sizeof(name), "n%d", i);
            if (pass == 0) {
                drl_set_name(world, create_scored(i), name);
            } else {
                cr_assert_eq(drl_get(world, drl_find(world, name), score)->points, i);
            }
        }
    }
}

Test(hierarchy, attaching_twice_gives_one_child_even_when_deferred) {
    const drl_entity owner = drl_create(world);
    const drl_entity doomed = drl_create(world);
    drl_defer_begin(world);
    const drl_entity shadow = drl_attach(world, owner, "shadow");
    assert_same(drl_attach(world, owner, "shadow"), shadow);
    drl_destroy(world, doomed);
    const drl_entity orphan = drl_attach(world, doomed, "shadow");
    assert_ok(drl_defer_end(world));
    assert_same(drl_attach(world, owner, "shadow"), shadow);
    cr_assert_not(drl_is_alive(world, orphan));
    cr_assert_eq(drl_entity_count(world), 2);
}

typedef struct aim {
    drl_entity target;
    drl_entity others[2];
} aim;
DRL_COMPONENT_DEFINE(aim, .fields = DRL_FIELDS(DRL_FIELD(aim, target),
                                               DRL_FIELD_ARRAY(aim, others, DRL_AS_ENTITY)));

Test(hierarchy, a_prefab_extends_another_and_each_copy_refers_to_itself) {
    const drl_entity outsider = drl_create(world);
    const drl_entity barrel = drl_prefab_create(world, DRL_NO_ENTITY);
    const drl_entity lid = drl_attach(world, barrel, "lid");
    drl_set(world, barrel, aim, .target = lid, .others = {outsider, barrel});
    drl_set(world, lid, score, .points = 3);
    const drl_entity glowing = drl_prefab_create(world, barrel);
    drl_set(world, drl_attach(world, glowing, "glow"), score, .points = 4);
    drl_query *query = drl_query_create(world, &(drl_query_desc){.reads = DRL_TYPES(score)});
    cr_assert_eq(count_matches(query), 0);
    assert_tree(barrel, "?l");

    drl_defer_begin(world);
    const drl_entity deferred = drl_instantiate(world, glowing, DRL_NO_ENTITY);
    assert_ok(drl_defer_end(world));
    const drl_entity copies[] = {deferred, drl_instantiate(world, glowing, outsider)};
    for (size_t i = 0; i < DRL_COUNT_OF(copies); i++) {
        assert_tree(copies[i], "?lg");
        const aim *copied = drl_get(world, copies[i], aim);
        assert_same(copied->target, drl_first_child(world, copies[i]));
        assert_same(copied->others[0], outsider);
        assert_same(copied->others[1], copies[i]);
        cr_assert_not(drl_is_prefab(world, copies[i]));
    }
    assert_same(drl_parent(world, copies[1]), outsider);
    cr_assert_eq(count_matches(query), 4);
}

static void release_nothing(drl_world *owner, drl_entity entity, void *value, void *user) {
    (void)owner;
    (void)entity;
    (void)value;
    (void)user;
}
DRL_TAG_DEFINE(unique, .destroy = release_nothing);

Test(hierarchy, a_copy_that_fails_leaves_nothing) {
    const drl_entity root = drl_create(world);
    drl_add(world, root, resource);
    drl_add_tag(world, drl_attach(world, root, "key"), unique);
    cr_assert(drl_entity_is_none(drl_clone(world, root)));
    assert_failure(DRL_ERROR_UNSUPPORTED, "cannot copy unique");
    cr_assert_eq(drl_entity_count(world), 2);
}
