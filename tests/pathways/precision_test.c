/* Pictures stay right far from the world's origin, and far from the eye. */
#include "tests/support/lit.h"

#include <shaders/test_wave.h>
#include <stdlib.h>

STAGE_SUITE(precision);

/* A float holds this sum exactly for every position below, all of which are multiples of 1/64. */
static const float far_out = 100000;

static uint8_t home_pixels[4 * STAGE_SIZE * STAGE_SIZE];

static void move_all(const drl_entity *entities, uint32_t count, float distance) {
    for (uint32_t i = 0; i < count; i++) {
        drl_transform *transform = drl_edit(stage.world, entities[i], drl_transform);
        transform->position = glms_vec3_add(transform->position, drl_vec3(distance, 0, -distance));
    }
}

static void assert_same_far_out(drl_entity subject, drl_entity other) {
    const drl_entity entities[] = {stage.camera, subject, other};
    stage_draw();
    cr_assert_gt(stage_covered(), 200);
    memcpy(home_pixels, stage.picture.pixels, sizeof(home_pixels));
    move_all(entities, DRL_COUNT_OF(entities), far_out);
    stage_draw();
    move_all(entities, DRL_COUNT_OF(entities), -far_out);
    const drl_picture home = {stage.picture.size, home_pixels};
    const float difference = drl_picture_difference(home, stage.picture);
    cr_assert_leq(difference, 0.002f, "%s differs in %g of its pixels", stage.route, difference);
}

static drl_entity subject;
static drl_entity lamp;

static void check_far_out(void) {
    assert_same_far_out(subject, lamp);
}

/* The subject is about 10 cm across, so an error of 8 mm would be several pixels. */
static void set_the_scene(void) {
    stage_look(drl_vec3(0.046875f, 0.03125f, 0.125f), glms_vec3_zero());
    drl_edit(stage.world, stage.camera, drl_camera)->near_plane = 0.01f;
    lamp = stage_add(-0.0625f, 0.078125f, 0.125f);
    drl_set(stage.world, lamp, drl_point_light, .intensity = 0.05f, .range = 1);
    subject = stage_add(0, 0, 0);
    drl_transform *transform = drl_edit(stage.world, subject, drl_transform);
    transform->scale = glms_vec3_fill(0.1f);
    drl_transform_rotate(transform, drl_vec3(0.2f, 0.4f, 1), 0.7f);
}

Test(precision, a_lit_mesh_looks_the_same_100_km_out) {
    set_the_scene();
    drl_set(stage.world, stage_add(0, 0, 0), drl_ambient_light, .intensity = 0.1f);
    drl_set(stage.world, subject, drl_static_mesh, .mesh = drl_mesh_sphere(stage.assets));
    for (int backend = 0; backend < 2; backend++) {
        assert_ok(drl_viewport_switch_backend(stage.viewport, backend ? "opengl" : "vulkan"));
        check_far_out();
    }
}

Test(precision, a_mesh_looks_the_same_100_km_out_on_each_pathway) {
    set_the_scene();
    drl_set(stage.world, subject, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = stage_unlit(RED, 1));
    stage_each_way("static_mesh", check_far_out);
}

Test(precision, a_skinned_mesh_looks_the_same_100_km_out) {
    set_the_scene();
    const drl_entity bone = stage_add(0, 0, 0);
    drl_set_parent(stage.world, bone, subject);
    drl_joint joint;
    assert_ok(drl_joint_bind(stage.world, subject, bone, &joint));
    drl_transform_rotate(drl_edit(stage.world, bone, drl_transform), DRL_UP, 0.3f);
    const vec3s corners[] = {{{-1, -1, 0}}, {{1, -1, 0}}, {{0, 1, 0}}};
    const float joints[3 * 4] = {0};
    const float weights[] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    const drl_mesh_part part = {
        .vertex_count = 3, .positions = corners, .joints = joints, .weights = weights};
    drl_set(stage.world, subject, drl_skeletal_mesh,
            .mesh = drl_mesh_create(stage.assets, &part, 1), .material = stage_unlit(RED, 1),
            .joints = &joint, .joint_count = 1);
    stage_each_way("skeletal_mesh", check_far_out);
}

Test(precision, a_sprite_looks_the_same_100_km_out) {
    set_the_scene();
    drl_set(stage.world, subject, drl_sprite, .size = {{1, 1}}, .facing = DRL_FACING_CAMERA);
    stage_each_way("sprite", check_far_out);
}

static drl_material wave_material(void) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.shader = &test_wave_code;
    return drl_material_create(stage.assets, &desc);
}

Test(precision, a_displaced_sprite_looks_the_same_100_km_out) {
    set_the_scene();
    drl_set(stage.world, subject, drl_sprite, .size = {{1, 1}}, .material = wave_material());
    stage_each_way("sprite", check_far_out);
}

static void check_red_at_center(void) {
    assert_pixel(STAGE_SIZE / 2, STAGE_SIZE / 2, RED);
}

Test(precision, a_sprites_displacement_sees_the_world_100_km_out) {
    const drl_entity entities[] = {stage.camera, stage_add(0, 0, 0)};
    drl_material_desc desc = *drl_material_get(stage.assets, wave_material());
    desc.parameters[0][0] = far_out - 10;
    drl_set(stage.world, entities[1], drl_sprite, .size = {{4, 4}},
            .material = drl_material_create(stage.assets, &desc));
    move_all(entities, DRL_COUNT_OF(entities), far_out);
    stage_each_way("sprite", check_red_at_center);
}

Test(precision, text_looks_the_same_100_km_out) {
    set_the_scene();
    drl_set(stage.world, subject, drl_text, .text = "Far", .size = 1);
    stage_each_way("text", check_far_out);
}

Test(precision, lines_look_the_same_100_km_out) {
    set_the_scene();
    const vec3s ends[] = {{{-0.9f, -0.3f, 0}}, {{0.8f, 0.4f, 0}}};
    const drl_mesh_part part = {.vertex_count = 2, .positions = ends, .topology = DRL_LINES};
    drl_set(stage.world, subject, drl_lines, .mesh = drl_mesh_create(stage.assets, &part, 1),
            .width = 5);
    stage_each_way("lines", check_far_out);
}

static void assert_particles_same_far_out(bool is_in_world, drl_material material) {
    const drl_entity entities[] = {stage.camera, subject};
    drl_picture pictures[2];
    for (int far = 0; far < 2; far++) {
        drl_set(stage.world, subject, drl_particles, .rate = 0, .burst = 20, .spread = 5, .seed = 1,
                .start_size = 0.02f, .end_size = 0.02f, .is_in_world = is_in_world,
                .material = material);
        assert_ok(drl_world_advance(stage.world, 0.1));
        assert_ok(drl_world_advance(stage.world, 0.1));
        stage_draw();
        cr_assert_gt(stage_covered(), 200);
        pictures[far] = stage.picture;
        move_all(entities, DRL_COUNT_OF(entities), far ? -far_out : far_out);
    }
    cr_assert_leq(drl_picture_difference(pictures[0], pictures[1]), 0.002f);
}

Test(precision, particles_look_the_same_100_km_out) {
    set_the_scene();
    const drl_material materials[] = {{0}, stage_unlit(RED, 1)};
    for (int i = 0; i < 8; i++) {
        assert_ok(drl_pathway_force(stage.viewport, i & 4 ? "particles.portable" : NULL));
        assert_particles_same_far_out(i & 1, materials[i >> 1 & 1]);
    }
}

Test(precision, a_suns_shadow_falls_in_the_same_place_100_km_out) {
    stage_add_sun(drl_vec3(1, 2, 0.5f),
                  DRL_MAKE(drl_directional_light, .casts_shadows = true, .shadow_distance = 2));
    stage_look(drl_vec3(0, 0.25f, 0.25f), glms_vec3_zero());
    const drl_entity floor = stage_add_chalk(drl_vec3(0, -0.5f, 0), glms_vec3_one());
    const drl_entity block = stage_add_chalk(drl_vec3(0, 0.0625f, 0), glms_vec3_fill(0.1f));
    for (int backend = 0; backend < 2; backend++) {
        assert_ok(drl_viewport_switch_backend(stage.viewport, backend ? "opengl" : "vulkan"));
        assert_same_far_out(floor, block);
    }
}

static void check_sign_hides_wall(void) {
    for (int y = 48; y < 80; y++) {
        for (int x = 48; x < 80; x++) {
            assert_pixel(x, y, GREEN);
        }
    }
}

Test(precision, a_sign_hides_a_wall_1_cm_behind_it_from_900_m) {
    drl_set(stage.world, stage.camera, drl_camera, .field_of_view = 0.3f);
    const drl_entity panels[] = {stage_add(0, 0, -890), stage_add(0, 0, -890.01f)};
    for (int i = 0; i < 2; i++) {
        drl_transform *transform = drl_edit(stage.world, panels[i], drl_transform);
        transform->scale = drl_vec3(200, 200, 1);
        drl_transform_rotate(transform, drl_vec3(1, 2, 0), 0.1f);
        drl_set(stage.world, panels[i], drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
                .material = stage_unlit(i == 0 ? GREEN : RED, 1));
    }
    stage_each_way("static_mesh", check_sign_hides_wall);
}
