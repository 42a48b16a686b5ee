/* Drawing many things: culling on the device, mixed textures, levels of detail, and split buffers.
 */
#include "core/viewport/state.h"
#include "tests/support/features.h"
#include "tests/support/swarm.h"

#include <shaders/test_material.h>

STAGE_SUITE(many);

static drl_entity members[3000];
static drl_mesh meshes[2];

/* Each has a colour of its own, so that none can stand in for another. */
static void dress(test_swarm *swarm, uint32_t number) {
    drl_set(swarm->world, swarm->members[number], drl_static_mesh,
            .mesh = meshes[test_random_below(&swarm->lots, 2)],
            .tint = drl_srgb(number * 0x9E3779u | 0x404040));
}

static uint32_t count_candidate_batches(void) {
    const drl_kind_state *kind =
        stage.viewport->scene.kinds.items[drl_kind_find(stage.viewport, "static_mesh").id - 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < kind->batches.count; i++) {
        count += kind->batches.items[i].candidate_count > 0;
    }
    return count;
}

static test_swarm make_swarm(void) {
    const drl_material_desc paint = chalk();
    const drl_mesh_part square = stage_square(&paint);
    const drl_mesh_part parts[] = {
        drl_mesh_get(stage.assets, drl_mesh_cube(stage.assets))->parts[0],
        {.vertex_count = 3, .positions = square.positions + 1, .material = square.material}};
    meshes[0] = drl_mesh_cube(stage.assets);
    meshes[1] = drl_mesh_create(stage.assets, parts, DRL_COUNT_OF(parts));
    stage_add_sun(drl_vec3(1, 2, 1), DRL_MAKE(drl_directional_light, .casts_shadows = true,
                                              .shadow_cascades = 2, .shadow_map_size = 128));
    drl_add(stage.world, drl_create(stage.world), drl_ambient_light);
    test_swarm swarm = {stage.world, stage.camera, {3}, members, DRL_COUNT_OF(members), 60, dress};
    test_swarm_fill(&swarm);
    return swarm;
}

/* A new viewport, on OpenGL, shares no history with the stage's. */
static float difference_from_a_fresh_viewport(void) {
    drl_viewport *fresh = drl_viewport_create(
        &(drl_viewport_desc){.world = stage.world,
                             .assets = stage.assets,
                             .backends = (const drl_backend *[]){drl_opengl_backend()},
                             .backend_count = 1,
                             .size = {STAGE_SIZE, STAGE_SIZE}});
    drl_picture picture;
    assert_ok(drl_builtins_add(fresh));
    assert_ok(drl_viewport_draw(fresh));
    assert_ok(drl_viewport_read(fresh, &picture));
    const float difference = drl_picture_difference(picture, stage.picture);
    drl_viewport_destroy(fresh);
    return difference;
}

Test(many, the_device_culls_a_changing_swarm_to_the_picture_that_the_cpu_gives) {
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.vulkan.indirect"));
    test_swarm swarm = make_swarm();
    int covered = 0;
    for (uint32_t frame = 0; frame < 130; frame++) {
        test_swarm_stir(&swarm, frame);
        /* Between the pictures, it looks at little, which keeps the test short. */
        if (frame % 12 != 9) {
            drl_edit(stage.world, stage.camera, drl_camera)->far_plane = 20;
            assert_ok(drl_viewport_draw(stage.viewport));
            continue;
        }
        stage_draw();
        covered += stage_covered();
        cr_assert_gt(count_candidate_batches(), 0);
        cr_assert_leq(difference_from_a_fresh_viewport(), 0.002f, "frame %u", frame);
    }
    cr_assert_gt(covered, 3 * STAGE_SIZE * STAGE_SIZE);
}

Test(many, the_device_leaves_out_candidates_that_are_not_in_view) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.shader = &test_material_code;
    desc.parameters[0][0] = 1;
    desc.parameters[3][0] = -50;
    const drl_material shifted = drl_material_create(stage.assets, &desc);
    /* The shader would bring those at 50 into view, and takes the one at 0 out of it. */
    for (int i = 0; i < 300; i++) {
        drl_set(stage.world, stage_add(0, i ? 50 : 0, 0), drl_static_mesh,
                .mesh = drl_mesh_cube(stage.assets), .material = shifted);
    }
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.vulkan.indirect"));
    stage_draw();
    cr_assert(count_candidate_batches() == 1 && stage_covered() == 0);
    drl_edit(stage.world, stage.camera, drl_camera)->height = 128;
    stage_draw();
    cr_assert_gt(stage_covered(), 0);
}

static const char *chosen_for_meshes(void) {
    drl_pathway_info info;
    assert_ok(drl_pathway_force(stage.viewport, NULL));
    for (uint32_t i = 0; drl_pathway_at(stage.viewport, i, &info); i++) {
        if (info.status == DRL_PATHWAY_CHOSEN && strcmp(info.kind, "static_mesh") == 0) {
            return info.name;
        }
    }
    return "";
}

Test(many, culling_on_the_device_ranks_first_on_hardware_alone) {
    stage.viewport->owner.device->is_software = true;
    cr_assert_str_eq(chosen_for_meshes(), "static_mesh.vulkan.merged");
    stage.viewport->owner.device->is_software = false;
    cr_assert_str_eq(chosen_for_meshes(), "static_mesh.vulkan.indirect");
}

static void assert_same_when_split(const char *backend, const char *pathway) {
    static uint8_t whole[4 * STAGE_SIZE * STAGE_SIZE];
    assert_ok(drl_viewport_switch_backend(stage.viewport, backend));
    assert_ok(drl_pathway_force(stage.viewport, pathway));
    const uint32_t draw_calls = stage_draw().draw_calls;
    memcpy(whole, stage.picture.pixels, sizeof(whole));
    cr_assert_gt(stage_covered(), STAGE_SIZE * STAGE_SIZE / 4);

    assert_ok(drl_viewport_switch_backend(stage.viewport, backend));
    stage.viewport->owner.device->max_buffer_size = 32768;
    cr_assert_gt(stage_draw().draw_calls, draw_calls);
    cr_assert_leq(drl_picture_difference((drl_picture){stage.picture.size, whole}, stage.picture),
                  0.001f);
}

Test(many, a_scene_past_the_limit_of_a_buffer_is_split_and_looks_the_same) {
    make_swarm();
    stage_look(drl_vec3(0, 50, 30), glms_vec3_zero());
    for (uint32_t i = 0; i < 1500; i++) {
        drl_set(stage.world, stage_add((float)(i * 37 % 128), (float)(i % 40), 0), drl_sprite,
                .facing = DRL_FACING_SCREEN, .size = {{4, 4}}, .order = (int32_t)(i % 3),
                .tint = drl_srgb(i * 0x9E3779u));
    }
    assert_same_when_split("vulkan", "static_mesh.vulkan.indirect");
    assert_same_when_split("opengl", "static_mesh.opengl.instanced");
}

/* Each has its own colour and shape, so that data taken from the wrong buffer shows. */
static void add_posed_lined_and_emitting(uint32_t i, drl_mesh morphing) {
    const uint32_t row = i / 24;
    const float x = (float)(i % 24) / 3 - 4;
    const float y = (float)row / 3 - 4;
    const drl_color color = drl_srgb(i * 0x9E3779u | 0x400000);
    const vec3s ends[] = {{{0, 0, 0}}, {{(float)(i % 5) / 16, 0.2f, 0}}};
    const drl_mesh_part line = {.vertex_count = 2, .positions = ends};
    drl_set(stage.world, stage_add(x, y, 0), drl_skeletal_mesh, .mesh = morphing, .tint = color,
            .morph_weights = (float[64]){(float)(i % 7) / 6}, .morph_count = 64);
    drl_set(stage.world, stage_add(x, y, 1), drl_lines,
            .mesh = drl_mesh_create(stage.assets, &line, 1));
    drl_set(stage.world, stage_add(x, y, 2), drl_particles, .burst = 3, .seed = i,
            .extent = {{0.2f, 0.2f, 0}}, .start_size = 0.1f, .start_color = color);
}

Test(many, poses_lines_and_particles_past_the_limit_of_a_buffer_are_split_too) {
    const vec3s stretch[64 * 3] = {[2] = {{0, 0.3f, 0}}};
    const drl_mesh_part part = {
        .vertex_count = 3,
        .positions = (const vec3s[]){{{0, 0, 0}}, {{0.3f, 0, 0}}, {{0, 0.1f, 0}}},
        .morph_count = 64,
        .morph_positions = stretch,
        .material = stage_unlit(WHITE, 1),
    };
    const drl_mesh morphing = drl_mesh_create(stage.assets, &part, 1);
    for (uint32_t i = 0; i < 24 * 24; i++) {
        add_posed_lined_and_emitting(i, morphing);
    }
    drl_world_advance(stage.world, 0);
    assert_same_when_split("vulkan", NULL);
    assert_same_when_split("opengl", NULL);
}

static const uint32_t inks[] = {RED, GREEN, BLUE, 0xFFFF00, 0x00FFFF, WHITE, 0xFF00FF};

/* Each covers the right half of the one before. */
static void check_stripes(void) {
    for (int i = 0; i < 28; i++) {
        assert_pixel(4 * i + 1, 4, inks[i < 24 ? i % 6 : 6]);
    }
}

Test(many, sprites_of_six_textures_share_a_draw_and_keep_their_order) {
    drl_texture textures[DRL_COUNT_OF(inks)] = {0};
    for (uint32_t i = 0; i < DRL_COUNT_OF(inks); i++) {
        textures[i] = inks[i] == WHITE
                          ? textures[i]
                          : stage_texture(1, 1, (const uint32_t[]){0xFF000000 | inks[i]});
    }
    for (int i = 0; i < 28; i++) {
        drl_set(stage.world, stage_add(4 * (float)i, 0, 0), drl_sprite,
                .texture = textures[i < 24 ? i % 6 : 6], .size = {{8, 8}}, .pivot = {{0, 0}},
                .facing = DRL_FACING_SCREEN);
    }
    cr_assert_eq(stage_draw().draw_calls, 2);
    stage_each_way("sprite", check_stripes);
}

/* The square's sphere is 5.66 across, and the view is twice as high as it is far. */
static void check_levels(void) {
    assert_seen(drl_vec3(-3, 0, -4), RED);
    assert_seen(drl_vec3(0, 0, -12), GREEN);
    assert_seen(drl_vec3(12, 0, -20), 0x0000BC);
    assert_seen(drl_vec3(0, 40, -60), BLACK);
}

Test(many, the_size_in_view_picks_the_level_of_detail) {
    const drl_material_desc any = chalk();
    drl_mesh_part levels[] = {stage_square(&any), stage_square(&any), stage_square(&any)};
    const drl_material materials[] = {stage_unlit(RED, 1), stage_unlit(GREEN, 1),
                                      stage_unlit(BLUE, 0.5f)};
    const float sizes[] = {0, 0.4f, 0.2f, 0.05f};
    for (int i = 0; i < 3; i++) {
        levels[i].material = materials[i];
        levels[i].max_size = sizes[i];
        levels[i].min_size = sizes[i + 1];
    }
    const drl_mesh mesh = drl_mesh_create(stage.assets, levels, DRL_COUNT_OF(levels));
    const vec3s places[] = {{{-3, 0, -4}}, {{0, 0, -12}}, {{12, 0, -20}}, {{0, 40, -60}}};
    drl_entity squares[DRL_COUNT_OF(places)];
    for (uint32_t i = 0; i < DRL_COUNT_OF(places); i++) {
        squares[i] = stage_add(places[i].x, places[i].y, places[i].z);
        drl_set(stage.world, squares[i], drl_static_mesh, .mesh = mesh);
    }
    stage_look(glms_vec3_zero(), DRL_FORWARD);
    stage_each_way("static_mesh", check_levels);
    cr_assert_null(drl_viewport_why_not_drawn(stage.viewport, squares[2]));
    cr_assert_str_eq(drl_viewport_why_not_drawn(stage.viewport, squares[3]),
                     "static_mesh: its mesh has no level of detail for its size in view");

    levels[1].min_size = 0.5f;
    cr_assert_eq(drl_mesh_replace(stage.assets, mesh, levels, 3), DRL_ERROR_ARGUMENT);
    assert_failure(DRL_ERROR_ARGUMENT, "part 1: it is drawn at no size");
}

static void assert_device_times(bool are_known) {
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(drl_viewport_draw(stage.viewport));
    }
    const drl_frame_times *times = drl_viewport_times(stage.viewport);
    cr_assert_eq(times->pass_count, 2);
    cr_assert_str_eq(times->passes[1].name, "tone_mapping");
    cr_assert(times->planning > 0 && times->passes[0].cpu_seconds > 0);
    cr_assert_eq(times->passes[0].gpu_seconds >= 0 && times->passes[1].gpu_seconds >= 0, are_known);
}

Test(many, a_frame_has_a_compute_pass_only_while_something_computes) {
    assert_ok(drl_pathway_force(stage.viewport, "static_mesh.vulkan.indirect"));
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    const drl_entity emitter = stage_add(100, 0, 0);
    drl_set(stage.world, emitter, drl_particles, .burst = 1, .is_in_world = false);
    assert_ok(drl_world_advance(stage.world, 0.01));
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "opaque ");

    drl_edit(stage.world, emitter, drl_transform)->position.x = 0;
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "compute opaque transparent ");

    assert_ok(drl_destroy(stage.world, emitter));
    const drl_mesh cube = drl_mesh_cube(stage.assets);
    for (int i = 0; i < 300; i++) {
        drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh, .mesh = cube);
    }
    stage_draw();
    cr_assert_str_eq(test_pass_names(), "compute opaque ");
}

Test(many, each_pass_has_a_time_on_the_device_once_that_is_asked_for) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    drl_edit(stage.world, stage.camera, drl_camera)->tone_mapping = true;
    assert_device_times(false);
    drl_viewport_time_device(stage.viewport, true);
    assert_device_times(true);
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    assert_device_times(true);
}
