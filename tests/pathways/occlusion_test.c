/* Occlusion culling: it must leave out what is hidden, and never change a pixel. */
#include "core/viewport/state.h"
#include "pathways/packet/merging/merging_state.h"
#include "tests/support/features.h"
#include "tests/support/twin.h"

STAGE_SUITE(occlusion);

enum {
    BALLS_IN_ROW = 18
};

static drl_entity wall;

/* A field of balls behind a wall at z = 0, under a sun that casts their shadows to the side. */
static void build_yard(void) {
    const drl_mesh ball = drl_mesh_sphere(stage.assets);
    for (int i = 0; i < BALLS_IN_ROW * BALLS_IN_ROW; i++) {
        const int row = i / BALLS_IN_ROW;
        const float x = (float)(i % BALLS_IN_ROW) - 8.5f;
        drl_set(stage.world, stage_add(x, 0.5f, -2 - (float)row), drl_static_mesh, .mesh = ball,
                .tint = drl_srgb((uint32_t)i * 0x9E3779u | 0x404040));
    }
    wall = stage_add_chalk(drl_vec3(0, 2, 0), drl_vec3(16, 4, 0.2f));
    stage_add_chalk(drl_vec3(0, -0.1f, 0), drl_vec3(60, 0.2f, 60));
    stage_add_sun(drl_vec3(2, 1.5f, 0.2f),
                  DRL_MAKE(drl_directional_light, .casts_shadows = true, .shadow_cascades = 1,
                           .shadow_distance = 24, .shadow_map_size = 512));
    drl_add(stage.world, drl_create(stage.world), drl_ambient_light);
    stage_look(drl_vec3(0, 1, 4), drl_vec3(0, 1, 0));
}

static bool has_culled(void) {
    return strstr(test_pass_names(), "occlusion_culling.second") != NULL;
}

static const drl_merger *merger(void) {
    const drl_pathway_context *context =
        drl_chosen_pathway(&stage.viewport->scene, stage.viewport->owner.device,
                           "static_mesh.*.merged|static_mesh.*.indirect");
    return &drl_merging_state_of(context)->merger;
}

/* The tested work and the hidden work, as the shader has counted them. */
static uint32_t results[2];

static void keep_results(const void *bytes, size_t size, void *user) {
    (void)size;
    (void)user;
    memcpy(results, bytes, sizeof(results));
}

static void read_results(drl_graph *graph) {
    const drl_graph_buffer buffer = drl_graph_find_buffer(graph, "occlusion_culling.results");
    if (buffer.id) {
        drl_graph_read_back(graph,
                            &(drl_read_back_desc){.buffer = buffer, .on_done = keep_results});
    }
}

static float hidden_share(void) {
    test_feature_set(DRL_AFTER_OPAQUE, read_results);
    for (int frame = 0; frame < 6; frame++) {
        stage_draw();
    }
    cr_assert_gt(results[0], 0);
    return (float)results[1] / (float)results[0];
}

Test(occlusion, balls_behind_a_wall_are_left_out_and_so_are_their_shadows) {
    build_yard();
    const float with_shadows = hidden_share();
    cr_assert_eq(merger()->passes.count, 2);
    cr_assert(merger()->passes.items[0].pass->draws_casters &&
              merger()->passes.items[0].is_occlusion_culled);
    cr_assert_gt(with_shadows, 0.8f);
}

static void assert_no_pop(const char *backend, const char *pathway, bool msaa) {
    assert_ok(drl_viewport_switch_backend(stage.viewport, backend));
    assert_ok(drl_pathway_force(stage.viewport, pathway));
    build_yard();
    drl_viewport *twin = twin_create(pathway);
    assert_ok(drl_feature_remove(twin, "occlusion_culling"));
    /* The camera slides past the wall's end, cuts to a view from above and back, and the wall goes.
     */
    const vec3s eyes[] = {{{0, 1, 4}},  {{0, 1, 4}}, {{0, 1, 4}}, {{-6, 1, 4}}, {{-9, 1, 4}},
                          {{3, 9, -4}}, {{0, 1, 4}}, {{0, 1, 4}}, {{0, 1, 4}}};
    for (uint32_t frame = 0; frame < DRL_COUNT_OF(eyes); frame++) {
        stage_look(eyes[frame], drl_vec3(0, 1, -6));
        drl_edit(stage.world, stage.camera, drl_camera)->msaa = msaa;
        if (frame + 1 == DRL_COUNT_OF(eyes)) {
            assert_ok(drl_destroy(stage.world, wall));
        }
        stage_draw();
        cr_assert_eq(has_culled(), frame > 0);
        cr_assert_eq(twin_count_differences(twin), 0, "frame %u", frame);
    }
    drl_viewport_destroy(twin);
}

Test(occlusion, no_pixel_changes_on_vulkan) {
    assert_no_pop("vulkan", "static_mesh.vulkan.merged", false);
}

Test(occlusion, no_pixel_changes_with_candidates_and_msaa) {
    assert_no_pop("vulkan", "static_mesh.vulkan.indirect", true);
}

Test(occlusion, no_pixel_changes_on_opengl) {
    assert_no_pop("opengl", "static_mesh.opengl.indirect", true);
}

Test(occlusion, a_hidden_caster_still_shades_what_is_seen) {
    build_yard();
    /* This slab is out of view, and shades the ground in front of the wall. */
    stage_add_chalk(drl_vec3(14, 9, 3), drl_vec3(3, 0.2f, 2));
    drl_viewport *twin = twin_create("static_mesh.vulkan.instanced");
    for (int frame = 0; frame < 3; frame++) {
        stage_draw();
    }
    cr_assert(has_culled());
    cr_assert_lt(pixel_of(stage.picture, 115, 95) & 0xFF,
                 (pixel_of(stage.picture, 10, 95) & 0xFF) - 40);
    cr_assert_eq(twin_count_differences(twin), 0);
    drl_viewport_destroy(twin);
}

Test(occlusion, a_cutout_hides_nothing) {
    build_yard();
    drl_material_desc holes = chalk();
    holes.blend = DRL_BLEND_CUTOUT;
    holes.color.a = 0;
    drl_edit(stage.world, wall, drl_static_mesh)->material =
        drl_material_create(stage.assets, &holes);
    stage_look(drl_vec3(0, 3.5f, 4), drl_vec3(0, 0, -8));
    drl_viewport *twin = twin_create("static_mesh.vulkan.instanced");
    cr_assert_lt(hidden_share(), 0.3f);
    cr_assert_eq(twin_count_differences(twin), 0);
    drl_viewport_destroy(twin);
}

static drl_result do_nothing(const drl_pass_context *context, void *user) {
    (void)context;
    (void)user;
    return DRL_OK;
}

static void read_shadow_map(drl_graph *graph) {
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "shafts",
                                                 .colors = {drl_graph_find(graph, "color")},
                                                 .is_lit = true,
                                                 .run = do_nothing});
}

Test(occlusion, a_shadow_map_stays_whole_for_a_pass_that_may_read_any_of_it) {
    build_yard();
    test_feature_set(DRL_AFTER_TRANSPARENT, read_shadow_map);
    stage_draw();
    stage_draw();
    cr_assert(merger()->passes.items[0].pass->draws_casters);
    cr_assert(!merger()->passes.items[0].is_occlusion_culled &&
              merger()->passes.items[1].is_occlusion_culled);
}

Test(occlusion, it_rests_while_little_is_hidden_and_until_the_camera_moves) {
    build_yard();
    assert_ok(drl_viewport_resize(stage.viewport, (drl_size){32, 32}));
    stage_look(drl_vec3(0, 14, -10), drl_vec3(0, 0, -10.1f));
    for (int frame = 0; frame < 12; frame++) {
        stage_draw();
    }
    cr_assert(!has_culled());
    /* The view is empty, which keeps the test short. */
    for (int frame = 0; frame < 125; frame++) {
        stage_look(drl_vec3((float)frame, 500, 0), drl_vec3(0, 900, 1));
        assert_ok(drl_viewport_draw(stage.viewport));
    }
    stage_look(drl_vec3(0, 1, 4), drl_vec3(0, 1, 0));
    stage_draw();
    stage_draw();
    cr_assert(has_culled());
}

Test(occlusion, a_light_scene_has_no_passes_for_it) {
    for (int i = 0; i < 1000; i++) {
        stage_add_chalk(drl_vec3(0, 0, -(float)i / 100), glms_vec3_one());
    }
    stage_draw();
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque ");
}
