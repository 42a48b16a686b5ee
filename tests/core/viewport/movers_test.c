/* Movers whose bounds are computed together with their matrices, before the viewport has seen the
 * frame's other changes. */
#include "core/viewport/state.h"
#include "tests/support/stage.h"

STAGE_SUITE(movers);

enum {
    COUNT = 20000,
    CHOSEN = 700,
};

static drl_entity movers[COUNT];
static drl_mesh mesh;

static const drl_kind_state *meshes(void) {
    return stage.viewport->scene.kinds.items[drl_kind_find(stage.viewport, "static_mesh").id - 1];
}

/* All stay out of view, from x = 20 on. */
static void move_all(void) {
    for (uint32_t i = 0; i < COUNT; i++) {
        drl_edit(stage.world, movers[i], drl_transform)->position.z += 0.01f;
    }
}

static void add_movers(void) {
    const drl_mesh_part cube = drl_mesh_get(stage.assets, drl_mesh_cube(stage.assets))->parts[0];
    const drl_material red = stage_unlit(RED, 1);
    mesh = drl_mesh_create(stage.assets, &cube, 1);
    for (uint32_t i = 0; i < COUNT; i++) {
        movers[i] = stage_add(i == CHOSEN ? 20 : 100 + (float)i, 0, 0);
        drl_set(stage.world, movers[i], drl_static_mesh, .mesh = mesh, .material = red);
    }
    for (int frame = 0; frame < 3; frame++) {
        move_all();
        cr_assert_eq(stage_draw().visible, 0);
    }
    cr_assert_gt(drl_dirty_set_count(&meshes()->placed), COUNT - 200);
    move_all();
}

Test(movers, each_has_its_new_matrix_and_bounds_on_any_number_of_threads) {
    add_movers();
    for (uint32_t threads = 1; threads < 4; threads++) {
        assert_ok(drl_world_set_threads(stage.world, threads));
        move_all();
        drl_edit(stage.world, movers[CHOSEN], drl_transform)->position.x = (float)threads;
        cr_assert_eq(stage_draw().visible, 1);
        assert_shown((float)threads, 0, RED);
        for (uint32_t i = 0; i < COUNT; i++) {
            cr_assert_eq(drl_affine_position(drl_world_matrix(stage.world, movers[i])).z,
                         drl_get(stage.world, movers[i], drl_transform)->position.z);
        }
    }
}

Test(movers, one_that_is_mirrored_keeps_its_front_faces) {
    add_movers();
    drl_edit(stage.world, movers[CHOSEN], drl_transform)->position.x = 0;
    drl_edit(stage.world, movers[CHOSEN], drl_transform)->scale.x = -1;
    stage_draw();
    const uint32_t slot = drl_registry_slot(&meshes()->registry, movers[CHOSEN].index);
    cr_assert(drl_key_is_mirrored(drl_index_key(&meshes()->index, slot)));
}

static const vec3s reaching_left[] = {{{-22, -1, 0}}, {{-18, -1, 0}}, {{-20, 1, 0}}};
static const drl_mesh_part far_triangle = {.vertex_count = 3, .positions = reaching_left};

Test(movers, a_new_mesh_in_the_same_frame_gives_the_bounds) {
    add_movers();
    drl_edit(stage.world, movers[CHOSEN], drl_static_mesh)->mesh =
        drl_mesh_create(stage.assets, &far_triangle, 1);
    stage_draw();
    assert_shown(0, 0, RED);
}

Test(movers, an_edit_to_their_mesh_in_the_same_frame_gives_the_bounds) {
    add_movers();
    assert_ok(drl_mesh_replace(stage.assets, mesh, &far_triangle, 1));
    stage_draw();
    assert_shown(0, 0, RED);
}

static void pull_into_view(const drl_event *event, void *user) {
    drl_world *world = event->world;
    (void)user;
    if (drl_get(world, movers[CHOSEN], drl_transform)->position.x != 0) {
        drl_edit(world, movers[CHOSEN], drl_transform)->position.x = 0;
        assert_ok(drl_transforms_update(world));
    }
}

Test(movers, a_listener_that_moves_one_again_has_the_last_word) {
    add_movers();
    drl_listener_add(stage.world, &(drl_listener_desc){.type = DRL_TYPE(drl_matrices_updated),
                                                       .call = pull_into_view});
    stage_draw();
    assert_shown(0, 0, RED);
}
