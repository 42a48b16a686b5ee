/* Generated levels of detail. */
#include "tests/support/lit.h"

STAGE_SUITE(levels);

static drl_mesh copy_sphere(drl_material material) {
    drl_mesh_part part = drl_mesh_get(stage.assets, drl_mesh_sphere(stage.assets))->parts[0];
    part.material = material;
    return drl_mesh_create(stage.assets, &part, 1);
}

Test(levels, each_level_is_simpler_and_takes_over_where_the_last_ends) {
    const drl_mesh mesh = copy_sphere((drl_material){0});
    assert_ok(drl_mesh_generate_levels(stage.assets, mesh, 0));
    const drl_mesh_data *data = drl_mesh_get(stage.assets, mesh);
    const uint32_t count = data->part_count;
    cr_assert_geq(count, 4);
    cr_assert(data->parts[0].max_size == 0 && data->parts[count - 1].min_size == 0);
    for (uint32_t i = 1; i < count; i++) {
        const drl_mesh_part *level = &data->parts[i];
        cr_assert(level->max_size > level->min_size && level->max_size == level[-1].min_size);
        cr_assert_leq(level->index_count, level[-1].index_count * 3 / 4);
        cr_assert_lt(level->vertex_count, level[-1].vertex_count);
        for (uint32_t vertex = 0; vertex < level->vertex_count; vertex++) {
            const vec3s outwards = glms_vec3_scale(level->positions[vertex], 2);
            assert_near(level->normals[vertex].raw, outwards.raw, 3);
        }
    }
    assert_ok(drl_mesh_generate_levels(stage.assets, mesh, 0));
    cr_assert_eq(drl_mesh_get(stage.assets, mesh)->part_count, count, "a second call adds none");
}

Test(levels, the_outline_moves_by_about_the_error_that_was_allowed) {
    const drl_mesh mesh = copy_sphere(stage_unlit(WHITE, 1));
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh, .mesh = mesh);
    drl_edit(stage.world, stage.camera, drl_camera)->height = 2;
    stage_draw();
    const int whole = stage_covered();
    assert_ok(drl_mesh_generate_levels(stage.assets, mesh, 2.0f / STAGE_SIZE));
    stage_draw();
    const int rim = 201; /* pixels around a disc that is 64 across */
    cr_assert(stage_covered() < whole && stage_covered() > whole - 2 * rim, "%d of %d",
              stage_covered(), whole);
}

Test(levels, morph_targets_and_unindexed_parts_keep_their_vertices_together) {
    const drl_mesh_part sphere =
        drl_mesh_get(stage.assets, drl_mesh_sphere(stage.assets))->parts[0];
    vec3s *corners = drl_allocate(sphere.index_count, sizeof(*corners));
    for (uint32_t i = 0; i < sphere.index_count; i++) {
        corners[i] = sphere.positions[sphere.indices[i]];
    }
    drl_mesh_part parts[] = {sphere, {.vertex_count = sphere.index_count, .positions = corners}};
    parts[0].morph_count = 1;
    parts[0].morph_positions = sphere.normals;
    const drl_mesh mesh = drl_mesh_create(stage.assets, parts, 2);
    drl_free(corners);
    assert_ok(drl_mesh_generate_levels(stage.assets, mesh, 0));
    const drl_mesh_data *data = drl_mesh_get(stage.assets, mesh);
    cr_assert(data->parts[0].min_size > 0 && data->parts[1].min_size > 0);
    const drl_mesh_part *level = &data->parts[2];
    cr_assert_arr_eq(level->morph_positions, level->normals, level->vertex_count * sizeof(vec3s));
}

enum {
    GRID_SIDE = 17,
    GRID_VERTICES = GRID_SIDE * GRID_SIDE,
    GRID_CORNERS = (GRID_SIDE - 1) * (GRID_SIDE - 1) * 6,
};

/* A flat square, one unit across, with even UVs. Simplifying it loses nothing. */
static drl_mesh_part flat_grid(void) {
    static vec3s positions[GRID_VERTICES];
    static vec2s uvs[GRID_VERTICES];
    static uint32_t indices[GRID_CORNERS];
    const uint32_t quad[] = {0, 1, GRID_SIDE + 1, 0, GRID_SIDE + 1, GRID_SIDE};
    uint32_t count = 0;
    for (uint32_t i = 0; i < GRID_VERTICES; i++) {
        const uint32_t x = i % GRID_SIDE;
        const uint32_t y = i / GRID_SIDE;
        uvs[i] = (vec2s){{(float)x / (GRID_SIDE - 1), (float)y / (GRID_SIDE - 1)}};
        positions[i] = drl_vec3(uvs[i].x, uvs[i].y, 0);
        for (int corner = 0; x + 1 < GRID_SIDE && y + 1 < GRID_SIDE && corner < 6; corner++) {
            indices[count++] = i + quad[corner];
        }
    }
    return (drl_mesh_part){.vertex_count = GRID_VERTICES,
                           .positions = positions,
                           .uvs = uvs,
                           .index_count = count,
                           .indices = indices};
}

/* The share of the view's height below which the part gives way to a simpler level. */
static float size_of_first_change(drl_mesh_part part) {
    const drl_mesh mesh = drl_mesh_create(stage.assets, &part, 1);
    assert_ok(drl_mesh_generate_levels(stage.assets, mesh, 0));
    return drl_mesh_get(stage.assets, mesh)->parts[0].min_size;
}

Test(levels, a_flat_mesh_keeps_its_vertices_up_close_if_they_hold_other_detail) {
    static drl_color colors[GRID_VERTICES];
    static vec3s ripples[GRID_VERTICES];
    static vec2s warped[GRID_VERTICES];
    static float joints[4 * GRID_VERTICES];
    static float weights[4 * GRID_VERTICES];
    const drl_mesh_part grid = flat_grid();
    for (size_t i = 0; i < GRID_VERTICES; i++) {
        const float odd = (float)(i % 2);
        colors[i] = (drl_color){odd, odd, odd, 1};
        ripples[i] = drl_vec3(0, 0, 0.1f * odd);
        warped[i] = (vec2s){{grid.uvs[i].x + 0.03f * odd, grid.uvs[i].y}};
        joints[4 * i + 1] = 1;
        weights[4 * i] = grid.uvs[i].x;
        weights[4 * i + 1] = 1 - grid.uvs[i].x;
    }
    drl_mesh_part parts[] = {grid, grid, grid, grid};
    parts[0].colors = colors;
    parts[1].morph_count = 1;
    parts[1].morph_positions = ripples;
    parts[2].uvs = warped;
    parts[3].joints = joints;
    parts[3].weights = weights;
    cr_assert_gt(size_of_first_change(grid), 100);
    for (size_t i = 0; i < DRL_COUNT_OF(parts); i++) {
        const float size = size_of_first_change(parts[i]);
        cr_assert(size > 0 && size < 0.3f, "part %zu changes at %g", i, size);
    }
}

Test(levels, a_models_levels_take_its_variants) {
    const drl_material materials[] = {stage_unlit(RED, 1), stage_unlit(GREEN, 1)};
    drl_model_node node = drl_model_node_at("ball", DRL_NO_NODE, glms_vec3_zero());
    node.mesh = copy_sphere(materials[0]);
    const drl_model model = drl_model_create(
        stage.assets,
        &(drl_model_data){.nodes = &node,
                          .node_count = 1,
                          .materials = materials,
                          .material_count = 2,
                          .variants = (const char *[]){"green"},
                          .variant_count = 1,
                          .variant_parts = &(drl_variant_part){.mesh = node.mesh, .material = 1},
                          .variant_part_count = 1});
    const drl_entity root = drl_model_spawn(stage.world, stage.assets, model);
    drl_set(stage.world, root, drl_material_variant, .model = model, .name = "green");
    stage_draw();
    assert_ok(drl_model_generate_levels(stage.assets, model, 0.02f));
    cr_assert_gt(drl_mesh_get(stage.assets, node.mesh)->parts[0].min_size, 0.25f,
                 "a simpler level is in view");
    stage_draw();
    assert_shown(0, 0, GREEN);
}

Test(levels, bad_requests_are_refused_and_change_nothing) {
    const drl_mesh mesh = copy_sphere((drl_material){0});
    cr_assert_eq(drl_mesh_generate_levels(stage.assets, mesh, NAN), DRL_ERROR_ARGUMENT);
    assert_failure(DRL_ERROR_ARGUMENT, "max_error");
    cr_assert_eq(drl_mesh_generate_levels(stage.assets, (drl_mesh){99, 1}, 0), DRL_ERROR_STALE);
    cr_assert_eq(drl_mesh_generate_levels(stage.assets, drl_mesh_sphere(stage.assets), 0),
                 DRL_ERROR_CONFLICT);
    for (long successes = 0;; successes++) {
        test_allocator_fail_after(successes);
        if (drl_mesh_generate_levels(stage.assets, mesh, 0) == DRL_OK) {
            break;
        }
        cr_assert_eq(drl_mesh_get(stage.assets, mesh)->part_count, 1);
    }
    test_allocator_fail_after(-1);
    cr_assert_gt(drl_mesh_get(stage.assets, mesh)->part_count, 1);
}
