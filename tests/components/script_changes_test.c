/* What a script sees of its own changes. Each check runs in every one of a script's functions. */
#include "tests/core/ecs/fixture.h"
#include "tests/support/gltf.h"

#include <drawlane/drawlane.h>

STORE_SUITE(script_changes);

typedef void deed(drl_entity self);

static int call_count;

static void do_deed(const drl_script_call *call) {
    call_count++;
    (*(deed **)call->user)(call->entity);
}

static void do_deed_on_touch(const drl_script_call *call, const drl_collision *collision) {
    (void)collision;
    do_deed(call);
}

static const drl_script_desc callers[] = {
    {.start = do_deed},
    {.update = do_deed},
    {.fixed_update = do_deed},
    {.timer = do_deed},
    {.collision = do_deed_on_touch},
    {.destroy = do_deed},
};

static void call_from(drl_script_desc desc, deed *done) {
    desc.name = "doer";
    desc.user = &done;
    call_count = 0;
    assert_ok(drl_script_register(world, &desc));
    const drl_entity self = drl_create_with(world, DRL_VALUE_DEFAULT(health));
    assert_ok(drl_set_script(world, self, "doer"));
    drl_set(world, self, drl_timer, .seconds = 0);
    assert_ok(drl_world_advance(world, 1.0 / 60));
    assert_ok(drl_emit(world, drl_collision, &(drl_collision){.entity = self}));
    assert_ok(drl_destroy(world, self));
    cr_assert_eq(call_count, 1);
}

/* `before` and `after` may be NULL. */
static void in_each_function(void (*before)(void), deed *done, void (*after)(void)) {
    for (size_t i = 0; i < DRL_COUNT_OF(callers); i++) {
        drl_world_destroy(world);
        world = drl_world_create();
        if (before) {
            before();
        }
        call_from(callers[i], done);
        if (after) {
            after();
        }
    }
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
}

static drl_entity named(const char *path) {
    const drl_entity entity = drl_find_path(world, DRL_NO_ENTITY, path);
    cr_assert(drl_is_alive(world, entity), "%s", drl_error_message());
    return entity;
}

static drl_entity create_named(const char *name) {
    const drl_entity entity = drl_create(world);
    assert_ok(drl_set_name(world, entity, name));
    return entity;
}

static float x_in_world(drl_entity entity) {
    drl_affine matrix;
    assert_ok(drl_world_matrix_compute(world, entity, &matrix));
    return matrix.rows[0][3];
}

static void check_cart(void) {
    const drl_entity lamp = named("cart/lamp");
    cr_assert_eq(x_in_world(lamp), 5);
    cr_assert_not_null(drl_world_matrix(world, lamp));
    cr_assert(drl_has(world, lamp, frozen) && drl_get(world, lamp, drl_sprite)->order == 4);
    int count = 0;
    for (drl_type *type = drl_component_after(world, lamp, NULL); type;
         type = drl_component_after(world, lamp, type)) {
        count++;
    }
    cr_assert_eq(count, 3);
    assert_same(drl_first_child(world, named("cart")), named("cart/wheel"));
    cr_assert_eq(x_in_world(named("cart/wheel")), 1);
    cr_assert_eq(drl_get(world, named("cart/wheel"), drl_transform)->position.x, -1);
}

static void build_cart(drl_entity self) {
    (void)self;
    const drl_entity cart = create_named("cart");
    drl_set(world, cart, drl_transform, .position.x = 2);
    const drl_entity lamp = drl_attach(world, cart, "lamp");
    drl_set(world, lamp, drl_sprite, .order = 4);
    drl_edit(world, lamp, drl_transform)->position.x = 3;
    drl_add_tag(world, lamp, frozen);
    const drl_transform place = DRL_MAKE(drl_transform, .position.x = 1);
    const drl_entity wheel =
        drl_create_with(world, DRL_VALUE_DEFAULT(drl_sprite), DRL_VALUE(drl_transform, &place));
    drl_set_name(world, wheel, "wheel");
    assert_ok(drl_set_parent_in_place(world, wheel, cart));
    assert_ok(drl_move_before(world, wheel, lamp));
    check_cart();
}

Test(script_changes, new_entities_values_names_and_parents_are_there_at_once) {
    in_each_function(NULL, build_cart, check_cart);
}

typedef struct gun_sight {
    drl_entity target;
} gun_sight;

DRL_COMPONENT_DEFINE(gun_sight, .fields = DRL_FIELDS(DRL_FIELD(gun_sight, target)));

static void check_turrets(void) {
    cr_assert_not(drl_is_active(world, named("plan/barrel")));
    cr_assert(drl_is_active(world, named("first/barrel")));
    assert_same(drl_find(world, "barrel"), named("first/barrel"));
    assert_same(drl_get(world, named("first"), gun_sight)->target, named("first/barrel"));
    assert_same(drl_get(world, named("second"), gun_sight)->target, named("second/barrel"));
    cr_assert_eq(drl_get(world, named("first/barrel"), resource)->id, 3);
    cr_assert_eq(drl_get(world, named("second/barrel"), resource)->id, 2);
    cr_assert_not(drl_has(world, named("second"), score));
    assert_same(drl_next_sibling(world, named("second/barrel")), DRL_NO_ENTITY);
}

static void copy_turrets(drl_entity self) {
    (void)self;
    const drl_entity plan = drl_prefab_create(world, DRL_NO_ENTITY);
    drl_set_name(world, plan, "plan");
    drl_set(world, plan, gun_sight, .target = drl_attach(world, plan, "barrel"));
    drl_set(world, plan, score, .points = 1);
    drl_set(world, named("plan/barrel"), resource, .id = 1);
    drl_attach(world, plan, "flag");
    const drl_entity first = drl_instantiate(world, plan, DRL_NO_ENTITY);
    drl_set_name(world, first, "first");
    drl_edit(world, drl_find_under(world, first, "barrel"), resource)->id++;
    drl_remove(world, first, score);
    drl_destroy(world, named("first/flag"));
    drl_set_name(world, drl_clone(world, first), "second");
    drl_set(world, named("first/barrel"), resource, .id = 3);
    check_turrets();
}

Test(script_changes, a_copy_is_whole_at_once_and_has_only_what_came_before_it) {
    in_each_function(NULL, copy_turrets, check_turrets);
}

static drl_assets *assets;
static drl_model model;

static void spawn_model(drl_entity self) {
    (void)self;
    const drl_entity root = drl_model_spawn(world, assets, model);
    drl_edit(world, root, drl_transform)->position.x = 1;
    cr_assert_eq(x_in_world(drl_find_under(world, root, "hand")), 7);
}

Test(script_changes, a_spawned_model_has_its_nodes_at_once) {
    assets = drl_assets_create();
    const test_path path = test_gltf_write(
        "arm.gltf", "'scenes': [{'nodes': [0]}], 'nodes': [{'translation': [2, 0, 0],"
                    " 'children': [1]}, {'name': 'hand', 'translation': [4, 0, 0]}]");
    model = drl_model_load(assets, path.text);
    cr_assert_eq(test_log_count("it shows nothing"), 1);
    test_log_capture();
    in_each_function(NULL, spawn_model, NULL);
    drl_assets_destroy(assets);
}

/* A group and an inactive row both make rows move when another is added or switched. */
static void set_scene(void) {
    drl_group_add(world, &(drl_group_desc){.owns = DRL_TYPES(score, health)});
    drl_set(world, create_named("keeper"), score, .points = 1);
    drl_set(world, create_named("sleeper"), score, .points = 2);
    drl_set_active(world, named("sleeper"), false);
    drl_set(world, create_named("sign"), drl_text, .text = "open");
}

static void check_kept(void) {
    cr_assert_eq(drl_get(world, named("warden"), score)->points, 11);
    cr_assert_eq(drl_get(world, named("sleeper"), score)->points, 12);
    cr_assert_eq(drl_get(world, named("novice"), score)->points, 13);
    cr_assert(drl_is_active(world, named("sleeper")) && !drl_is_active(world, named("warden")));
    cr_assert_str_eq(drl_get(world, named("sign"), drl_text)->text, "shut");
}

static void hold_pointers(drl_entity self) {
    const drl_entity keeper = named("keeper");
    const health *own = drl_get(world, self, health);
    score *scores[] = {drl_edit(world, keeper, score), drl_edit(world, named("sleeper"), score),
                       drl_add(world, create_named("novice"), score)};
    const char *name = drl_name(world, keeper);
    const char *text = drl_get(world, named("sign"), drl_text)->text;
    for (int i = 0; i < 1000; i++) {
        drl_create_with(world, DRL_VALUE(score, scores[0]), DRL_VALUE(health, own));
    }
    drl_add(world, keeper, health);
    drl_set_active(world, named("sleeper"), true);
    drl_set_active(world, keeper, false);
    drl_set_name(world, keeper, "warden");
    drl_set(world, named("sign"), drl_text, .text = "shut");
    drl_set(world, named("novice"), score, .points = 3);
    drl_set(world, self, health, .current = 77);
    for (size_t i = 0; i < DRL_COUNT_OF(scores); i++) {
        scores[i]->points += 10;
    }
    cr_assert(own->current == 77 && !strcmp(name, "keeper") && !strcmp(text, "open"));
    check_kept();
}

static void check_kept_and_queried(void) {
    check_kept();
    drl_query *query = drl_query_create(world, &(drl_query_desc){.with = DRL_TYPES(score)});
    cr_assert_eq(count_matches(query), 1002);
}

Test(script_changes, pointers_last_for_the_call_whatever_it_changes) {
    in_each_function(set_scene, hold_pointers, check_kept_and_queried);
}

static void take_away(drl_entity self) {
    (void)self;
    const drl_entity keeper = named("keeper");
    const score *old = drl_get(world, keeper, score);
    drl_remove(world, keeper, score);
    cr_assert_eq(drl_get(world, keeper, score), old);
    cr_assert_eq(drl_add(world, keeper, score)->points, 0);
    drl_edit(world, keeper, score)->points = 8;
    cr_assert(drl_get(world, keeper, score)->points == 8 && old->points == 1);

    drl_set(world, keeper, resource, .id = 5);
    drl_remove(world, keeper, resource);
    cr_assert_eq(drl_get(world, keeper, resource)->id, 5);

    const drl_entity sign = named("sign");
    const drl_entity nail = drl_attach(world, sign, "nail");
    drl_destroy(world, sign);
    drl_set(world, sign, resource, .id = 6);
    drl_set_parent(world, nail, keeper);
    cr_assert(drl_is_alive(world, nail) && drl_get(world, sign, resource)->id == 6);
}

static void check_taken_away(void) {
    cr_assert_eq(drl_get(world, named("keeper"), score)->points, 8);
    cr_assert_not(drl_has(world, named("keeper"), resource));
    cr_assert_eq(drl_entity_count(world), 2);
}

Test(script_changes, removal_and_destruction_wait_and_keep_their_place_in_the_order) {
    in_each_function(set_scene, take_away, check_taken_away);
}

static void make_door(void) {
    drl_attach(world, create_named("room"), "door");
}

static void assert_door_is(drl_entity door) {
    assert_same(drl_find(world, "door"), door);
    assert_same(drl_find_under(world, named("room"), "door"), door);
    assert_same(named("room/door"), door);
}

static void replace_door_and_room(drl_entity self) {
    (void)self;
    const drl_entity old_door = named("room/door");
    drl_destroy(world, old_door);
    assert_door_is(old_door);
    assert_door_is(drl_attach(world, named("room"), "door"));

    drl_destroy(world, named("room"));
    assert_door_is(drl_attach(world, create_named("room"), "door"));
}

Test(script_changes, a_search_by_name_prefers_the_replacement_of_a_destroyed_entity) {
    in_each_function(make_door, replace_door_and_room, NULL);
}

static void register_minion(void) {
    drl_script_register(world, &(drl_script_desc){.name = "minion", .state = DRL_TYPE(health)});
}

static void summon(drl_entity self) {
    (void)self;
    drl_set_script(world, create_named("imp"), "minion");
    drl_edit(world, named("imp"), health)->current++;
}

static void check_minion(void) {
    cr_assert_eq(drl_get(world, named("imp"), health)->current, 11);
}

Test(script_changes, another_script_has_its_state_at_once) {
    in_each_function(register_minion, summon, check_minion);
}

static void cling_on(const drl_script_call *call) {
    drl_set(world, drl_attach(world, call->entity, "late"), resource, .id = 1);
    drl_set_parent(world, call->entity, DRL_NO_ENTITY);
    drl_set_parent(world, named("root/middle"), named("outside"));
    drl_clone(world, named("root/middle/other"));
}

Test(script_changes, a_tree_that_is_being_destroyed_is_not_rearranged) {
    drl_script_register(world, &(drl_script_desc){.name = "limpet", .destroy = cling_on});
    create_named("outside");
    const drl_entity middle = drl_attach(world, create_named("root"), "middle");
    drl_set_script(world, drl_attach(world, middle, "limpet"), "limpet");
    drl_attach(world, middle, "other");
    assert_ok(drl_world_advance(world, 0));
    assert_ok(drl_destroy(world, named("root")));
    cr_assert_eq(drl_entity_count(world), 1);
    assert_same(drl_first_child(world, named("outside")), DRL_NO_ENTITY);
}

static void switch_the_other_off(const drl_script_call *call, const drl_collision *collision) {
    call_count++;
    drl_set_active(call->world, collision->other, false);
    drl_set_script(call->world, collision->other, "unknown");
}

Test(script_changes, the_second_side_hears_a_collision_whatever_the_first_does_to_it) {
    drl_script_register(world,
                        &(drl_script_desc){.name = "rude", .collision = switch_the_other_off});
    const drl_collision hit = {.entity = drl_create(world), .other = drl_create(world)};
    drl_set_script(world, hit.entity, "rude");
    drl_set_script(world, hit.other, "rude");
    assert_ok(drl_emit(world, drl_collision, &hit));
    cr_assert_eq(call_count, 2);
}

static void count_call(const drl_script_call *call) {
    (void)call;
    call_count++;
}

Test(script_changes, a_clone_of_a_running_script_ends_even_before_its_first_update) {
    drl_script_register(world, &(drl_script_desc){.name = "mortal", .destroy = count_call});
    const drl_entity first = drl_create(world);
    drl_set_script(world, first, "mortal");
    assert_ok(drl_world_advance(world, 0));
    drl_destroy(world, drl_prefab_create(world, first));
    cr_assert_eq(call_count, 0);
    drl_destroy(world, drl_clone(world, first));
    cr_assert_eq(call_count, 1);
}

static void spawn_with_little_memory(const drl_script_call *call) {
    test_allocator_fail_after(*(const long *)call->user);
    const drl_entity made = drl_instantiate(world, named("plan"), call->entity);
    drl_set_active(world, made, false);
    drl_set(world, drl_attach(world, made, "tag"), drl_text, .text = "new");
}

Test(script_changes, any_allocation_may_fail_and_leaves_no_part_of_a_copy) {
    bool has_failed = true;
    for (long successes = 0; has_failed; successes++) {
        drl_world_destroy(world);
        world = drl_world_create();
        const drl_entity plan = drl_prefab_create(world, DRL_NO_ENTITY);
        drl_set_name(world, plan, "plan");
        drl_add(world, drl_attach(world, plan, "part"), resource);
        drl_script_register(world, &(drl_script_desc){.name = "maker",
                                                      .start = spawn_with_little_memory,
                                                      .user = &successes});
        drl_set_script(world, create_named("maker"), "maker");
        drl_world_advance(world, 0);
        has_failed = test_allocator_has_failed();
        test_allocator_fail_after(-1);
        const drl_entity made = drl_first_child(world, named("maker"));
        if (drl_is_alive(world, made)) {
            cr_assert_not(drl_is_active(world, named("maker/plan/part")) &&
                          !drl_is_switched_on(world, made));
            drl_destroy(world, made);
        }
        cr_assert_eq(drl_entity_count(world), 3, "after %ld allocations", successes);
    }
}
