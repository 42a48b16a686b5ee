#include "tests/support/stage.h"

STAGE_SUITE(cameras);

static drl_entity add_square(float x, float y, float z, uint32_t rgb) {
    const drl_entity entity = stage_add(x, y, z);
    drl_set(stage.world, entity, drl_sprite, .tint = drl_srgb(rgb));
    return entity;
}

static void check_centre_is_red(void) {
    assert_pixel(64, 64, RED);
    assert_pixel(64, 40, GREEN);
}

Test(cameras, looking_straight_down_gives_a_picture) {
    drl_set(stage.world, stage.camera, drl_camera, .order = 0);
    drl_set(stage.world, stage.camera, drl_transform, .position.y = 10);
    drl_transform_look_at(drl_edit(stage.world, stage.camera, drl_transform), glms_vec3_zero(),
                          DRL_UP);
    add_square(0, 0, 0, RED);
    add_square(0, 0, -1.5f, GREEN);
    stage_each_way(NULL, check_centre_is_red);
}

static void check_split(void) {
    assert_pixel(32, 64, RED);
    assert_pixel(96, 64, GREEN);
    assert_pixel(63, 2, BLACK);
    assert_pixel(64, 2, BLUE);
    assert_pixel(32 + 7, 64, RED); /* not squeezed */
    assert_pixel(64, 112, WHITE);  /* over both */
}

Test(cameras, several_have_their_own_rectangles_layers_and_order) {
    drl_camera left = *drl_get(stage.world, stage.camera, drl_camera);
    drl_camera over = left;
    left.rect.width = 0.5f;
    left.layers = DRL_LAYER(0);
    drl_camera right = left;
    right.rect.x = 0.5f;
    right.layers = DRL_LAYER(1);
    right.background = drl_srgb(BLUE);
    over.layers = DRL_LAYER(2);
    over.order = 1;
    over.keeps_background = true;
    drl_put(stage.world, stage.camera, drl_camera, &over);
    drl_put(stage.world, stage_add(0, 0, 10), drl_camera, &left);
    drl_put(stage.world, stage_add(0, 0, 10), drl_camera, &right);
    add_square(0, 0, 0, RED);
    drl_edit(stage.world, add_square(0, 0, 1, GREEN), drl_sprite)->visibility.layers = DRL_LAYER(1);
    drl_edit(stage.world, add_square(0, -3, 0, WHITE), drl_sprite)->visibility.layers =
        DRL_LAYER(2);
    stage_each_way(NULL, check_split);
}

Test(cameras, projecting_and_casting_a_ray_agree_with_the_picture_in_a_split_screen) {
    const vec3s point = drl_vec3(0.7f, 1.1f, -2);
    add_square(point.x, point.y, point.z, RED);
    drl_transform_look_at(drl_edit(stage.world, stage.camera, drl_transform), drl_vec3(1, -1, 0),
                          DRL_UP);
    for (int i = 0; i < 4; i++) {
        const drl_size size = {STAGE_SIZE << i % 2, STAGE_SIZE << i % 2};
        drl_set(stage.world, stage.camera, drl_camera, .rect.x = 0.5f, .rect.width = 0.5f,
                .projection = (drl_projection)(i / 2));
        assert_ok(drl_viewport_resize(stage.viewport, size));
        stage_draw();
        vec3s pixel;
        drl_ray ray;
        assert_ok(drl_camera_project(stage.world, stage.camera, size, point, &pixel));
        assert_pixel((int)pixel.x, (int)pixel.y, RED);
        assert_ok(
            drl_camera_ray(stage.world, stage.camera, size, (vec2s){{pixel.x, pixel.y}}, &ray));
        const float distance = glms_vec3_distance(ray.origin, point);
        cr_assert_lt(
            glms_vec3_distance(glms_vec3_muladds(ray.direction, distance, ray.origin), point),
            1e-4f);
    }
}

static void check_monitor(void) {
    assert_shown(-1, 1, RED);
    assert_shown(-1, -1, BLUE);
    assert_shown(1, 1, BLUE);
}

/* Gives the camera that draws into it. */
static drl_entity add_monitor(void) {
    const drl_texture screen = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 32, .height = 32, .no_mipmaps = true});
    const drl_entity camera = stage_add(0, 0, 10);
    drl_set(stage.world, camera, drl_camera, .projection = DRL_ORTHOGRAPHIC, .height = 2,
            .target = screen, .background = drl_srgb(BLUE));
    add_square(-0.5f, 0.5f, -1, RED);
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .texture = screen, .size = {{4, 4}});
    return camera;
}

Test(cameras, a_texture_that_is_drawn_into_is_the_same_way_up_on_each_backend) {
    const drl_entity camera = add_monitor();
    drl_edit(stage.world, camera, drl_camera)->order = 5;
    stage_each_way("sprite", check_monitor);
}

Test(cameras, one_that_draws_through_an_effect_does_not_see_its_own_target) {
    const drl_entity camera = add_monitor();
    drl_edit(stage.world, camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_monitor);
}

Test(cameras, one_that_cannot_be_drawn_is_reported_once) {
    drl_set(stage.world, stage.camera, drl_camera, .near_plane = 0);
    cr_assert_eq(stage_draw().status, DRL_FRAME_NOT_READY);
    stage_draw();
    cr_assert_eq(test_log_count("near plane is not above 0"), 1);
    assert_pixel(64, 64, BLACK);
}

Test(cameras, a_frame_is_declined_with_a_reason_and_then_resumes) {
    add_square(0, 0, 0, RED);
    stage_draw();
    drl_viewport_resize(stage.viewport, (drl_size){STAGE_SIZE, 0});
    cr_assert_eq(stage_draw().status, DRL_FRAME_NO_SIZE);
    cr_assert_not_null(strstr(drl_viewport_report(stage.viewport).reason, "no height"));
    drl_viewport_resize(stage.viewport, (drl_size){STAGE_SIZE, STAGE_SIZE});
    drl_viewport_black_out(stage.viewport, true);
    cr_assert_eq(stage_draw().status, DRL_FRAME_BLACKED_OUT);
    cr_assert_eq(stage_covered(), 0);
    drl_viewport_black_out(stage.viewport, false);
    cr_assert_eq(stage_draw().status, DRL_FRAME_DRAWN);
    assert_shown(0, 0, RED);
}

Test(cameras, routes_can_be_compared_and_the_viewport_is_left_as_it_was) {
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh,
            .mesh = drl_mesh_sphere(stage.assets));
    drl_edit(stage.world, stage.camera, drl_camera)->height = 1;
    float difference = 1;
    assert_ok(drl_viewport_compare(stage.viewport, (drl_route){"opengl", NULL}, (drl_route){0},
                                   &difference));
    cr_assert_lt(difference, 0.005f);

    drl_material_desc steel = drl_material_defaults();
    steel.metallic = 1;
    steel.roughness = 0.3f;
    drl_set(stage.world, stage_add(0, 0, 1), drl_static_mesh, .mesh = drl_mesh_sphere(stage.assets),
            .material = drl_material_create(stage.assets, &steel));
    drl_add(stage.world, stage.camera, drl_directional_light);
    assert_ok(drl_viewport_compare(stage.viewport, (drl_route){0},
                                   (drl_route){"opengl", "static_mesh.portable"}, &difference));
    cr_assert_gt(difference, 0.3f, "lighting at vertices has no highlights");
    cr_assert_eq(test_log_count("lit at their vertices"), 1);
    cr_assert_str_eq(drl_viewport_device(stage.viewport)->backend->name, "vulkan");
    cr_assert_eq(drl_viewport_compare(stage.viewport, (drl_route){0},
                                      (drl_route){NULL, "lines.opengl"}, &difference),
                 DRL_ERROR_UNSUPPORTED);
}
