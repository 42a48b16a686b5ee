/* What a frame costs, by its counters. */
#include "tests/support/stage.h"

NULL_STAGE_SUITE(cost);

enum {
    MOST_CUBES = 400 * 400
};

static drl_entity cubes[MOST_CUBES];

/* A unit apart in the XY plane, so the stage's camera sees 81 or so. */
static void add_field(uint32_t first, uint32_t side, float x) {
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t row = i / side;
        cubes[first + i] =
            stage_add(x + (float)(i % side) - (float)side / 2, (float)row - (float)side / 2, 0);
        drl_set(stage.world, cubes[first + i], drl_static_mesh,
                .mesh = drl_mesh_cube(stage.assets));
    }
}

Test(cost, culling_follows_what_is_seen_and_not_what_exists) {
    add_field(0, 100, 0);
    const drl_frame_report small = stage_draw();
    add_field(10000, 380, 250);
    const drl_frame_report large = stage_draw();
    cr_assert(small.visible == 81 && large.visible == 81 && large.proxies == 154400);
    cr_assert_lt(small.bounds_tested, 1000);
    cr_assert_lt(large.bounds_tested, 2 * small.bounds_tested);
    cr_assert(large.draw_calls == 1 && large.items_sorted == 0);
}

Test(cost, loading_nine_times_as_many_takes_no_more_allocations_and_no_more_work_for_each) {
    const uint64_t at_first = drl_allocation_count();
    add_field(0, 125, 0);
    const drl_frame_report small = stage_draw();
    const uint64_t after_small = drl_allocation_count();
    add_field(125 * 125, 375, 300);
    const drl_frame_report large = stage_draw();
    cr_assert_leq(drl_allocation_count() - after_small, after_small - at_first);
    cr_assert_eq(large.proxies_updated, 9 * small.proxies_updated);
    cr_assert_leq(large.record_bytes_uploaded, 10 * small.record_bytes_uploaded);
}

Test(cost, a_frame_uploads_just_what_changed) {
    add_field(0, 100, 0);
    cr_assert_eq(stage_draw().record_bytes_uploaded,
                 10000 * (sizeof(drl_affine) + sizeof(drl_color)));
    drl_edit(stage.world, stage.camera, drl_transform)->position.x = 20;
    cr_assert_eq(stage_draw().record_bytes_uploaded, 0);
    for (uint32_t i = 0; i < 10000; i += 100) {
        drl_edit(stage.world, cubes[i], drl_transform)->position.z = 1;
    }
    const drl_frame_report moved = stage_draw();
    cr_assert(moved.proxies_updated == 100 &&
              moved.record_bytes_uploaded == 100 * sizeof(drl_affine));
    cr_assert_lt(moved.bounds_tested, 1100);
}

/* The index is rebuilt only while something moves, so that a still picture keeps its pixels. */
static drl_frame_report draw_from_further_back(void) {
    drl_edit(stage.world, stage.camera, drl_transform)->position.z += 0.01f;
    return stage_draw();
}

Test(cost, movers_are_kept_apart_and_rejoin_the_index_with_no_allocation) {
    add_field(0, 200, 0);
    stage_draw();
    for (int frame = 0; frame < 70; frame++) {
        for (uint32_t i = 0; i < 40000; i++) {
            drl_edit(stage.world, cubes[i], drl_transform)->position.z = (float)(frame % 2 + 1);
        }
        cr_assert_geq(stage_draw().bounds_tested, 40000);
    }
    const uint64_t allocations = drl_allocation_count();
    for (int frame = 0; frame < 200; frame++) {
        cr_assert_eq(draw_from_further_back().visible, 81);
    }
    cr_assert_lt(stage_draw().bounds_tested, 1500);
    cr_assert_eq(drl_allocation_count(), allocations);
}

Test(cost, a_large_world_that_moved_once_is_soon_indexed_again) {
    add_field(0, 400, 0);
    stage_draw();
    for (uint32_t i = 0; i < MOST_CUBES; i++) {
        drl_edit(stage.world, cubes[i], drl_transform)->position.z = 1;
    }
    for (int frame = 0; frame < 80; frame++) {
        cr_assert_eq(draw_from_further_back().visible, 81);
    }
    cr_assert_lt(stage_draw().bounds_tested, 3000);
}

Test(cost, destroying_many_uploads_none_of_the_rest) {
    add_field(0, 200, 0);
    stage_draw();
    for (uint32_t i = 30000; i < 40000; i++) {
        drl_destroy(stage.world, cubes[i]);
    }
    const drl_frame_report report = stage_draw();
    cr_assert(report.proxies == 30000 && report.visible == 81);
    cr_assert_eq(report.record_bytes_uploaded, 0);
}

Test(cost, a_world_that_grows_a_little_in_each_frame_is_indexed_too) {
    for (uint32_t i = 0; i < 60000; i++) {
        const uint32_t row = i * 7919 % 60000 / 250;
        drl_set(stage.world, stage_add((float)(i * 7919 % 250) - 125, (float)row - 120, 0),
                drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
        if (i % 100 == 0) {
            cr_assert_leq(stage_draw().proxies_updated, 100);
        }
    }
    const drl_frame_report report = stage_draw();
    cr_assert_eq(report.visible, 81);
    cr_assert_lt(report.bounds_tested, 6000);
}

Test(cost, a_new_child_costs_nothing_for_the_rest_of_a_large_hierarchy) {
    const drl_entity root = stage_add(0, 0, 0);
    add_field(0, 100, 0);
    for (uint32_t i = 0; i < 10000; i++) {
        drl_set_parent(stage.world, cubes[i], root);
    }
    for (int frame = 0; frame < 8; frame++) {
        drl_edit(stage.world, root, drl_transform)->position.x = (float)frame;
        cr_assert_eq(stage_draw().proxies_updated, 10000);
        cr_assert_eq(drl_world_matrix(stage.world, cubes[0])->rows[0][3], (float)frame - 50);
    }
    const drl_affine *before = drl_world_matrix(stage.world, cubes[9999]);
    const drl_affine *first = drl_world_matrix(stage.world, root);
    const ptrdiff_t row = before - first;
    drl_set_parent(stage.world, cubes[0], cubes[1]);
    cr_assert_eq(stage_draw().proxies_updated, 1);
    cr_assert_eq(drl_world_matrix(stage.world, cubes[0])->rows[0][3], 7 - 49 - 50);
    cr_assert_eq(drl_world_matrix(stage.world, cubes[9999]) - drl_world_matrix(stage.world, root),
                 row, "nothing was put in order again");
}

Test(cost, sprites_are_not_sorted_while_their_order_cannot_have_changed) {
    for (uint32_t i = 0; i < 300; i++) {
        cubes[i] = stage_add(50, 50, 0);
        drl_set(stage.world, cubes[i], drl_sprite, .facing = DRL_FACING_SCREEN,
                .order = (int32_t)(i * 7 % 5));
        drl_add(stage.world, stage_add(0, 0, (float)(i * 7 % 9)), drl_sprite);
    }
    cr_assert_geq(stage_draw().items_sorted, 600);
    for (uint32_t i = 0; i < 300; i++) {
        drl_edit(stage.world, cubes[i], drl_transform)->position.x = (float)i;
    }
    drl_edit(stage.world, stage.camera, drl_transform)->position.x = 1;
    const drl_frame_report moved = stage_draw();
    cr_assert(moved.items_sorted == 0 && moved.visible == 300 + 129);
    drl_edit(stage.world, cubes[0], drl_sprite)->order = 9;
    cr_assert_eq(stage_draw().items_sorted, 1);
}
