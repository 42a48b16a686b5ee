/* Devices that are lost, or run out of memory, in the middle of a game. */
#include "tests/faults/rig.h"

#include <shaders/test_effect.h>
#include <stdio.h>

RIG_SUITE(loss);

static const rig_options headless = {.validates = true};
static const rig_options in_window = {.has_window = true, .validates = true};

static drl_entity add_picture(void) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_sprite, .size = {{6, 6}}, .filter = DRL_FILTER_NEAREST,
            .texture = stage_texture(2, 1, (const uint32_t[]){0xFFFF0000, 0xFF00FF00}));
    return entity;
}

static void assert_picture(void) {
    assert_ok(drl_viewport_read(stage.viewport, &stage.picture));
    assert_shown(-2, 0, RED);
    assert_shown(2, 0, GREEN);
}

static bool halve(const drl_view *view, void *uniforms, void *user) {
    (void)user;
    *(float *)uniforms = 0.5f;
    return !view->target.generation;
}

/* A lit cube, which a second camera shows on a screen, under text, particles and an effect. */
static void add_scene(void) {
    const drl_texture screen = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 16, .height = 16, .no_mipmaps = true});
    drl_set(stage.world, stage_add(2, 2, 3), drl_camera, .target = screen,
            .background = drl_srgb(BLUE));
    drl_set(stage.world, stage_add(-2, 2, 0), drl_sprite, .texture = screen, .size = {{3, 3}});
    drl_set(stage.world, stage_add(2, 2, 0), drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
    drl_set(stage.world, stage_add(0, 0, 2), drl_point_light, .intensity = 30);
    drl_set(stage.world, stage_add(-3, -1, 0), drl_text, .text = "Lost", .size = 2);
    drl_set(stage.world, stage_add(2, -2, 0), drl_particles, .burst = 9, .start_size = 1,
            .end_size = 1, .spread = 2);
    assert_ok(drl_world_advance(stage.world, 0.1));
    assert_ok(drl_effect_add(stage.viewport, &(drl_effect_desc){.code = &test_effect_code,
                                                                .uniform_size = sizeof(float),
                                                                .configure = halve}));
    assert_ok(drl_pathway_force(stage.viewport, "sprite.portable"));
}

static bool is_chosen(const char *pathway) {
    drl_pathway_info info;
    for (uint32_t i = 0; drl_pathway_at(stage.viewport, i, &info); i++) {
        if (strcmp(info.name, pathway) == 0) {
            return info.status == DRL_PATHWAY_CHOSEN;
        }
    }
    return false;
}

static void survive(const char *asked, rig_options options, test_fault fault, const char *wanted) {
    rig_open(asked, options);
    add_scene();
    assert_ok(rig_draw());
    rig_keep_picture();
    cr_assert_gt(stage_covered(), 2000);
    test_inject(test_driver_of(rig_backend()), fault);
    const long shown = test_driver_of(wanted)->frames_shown;
    assert_ok(rig_draw());
    const drl_frame_report report = drl_viewport_report(stage.viewport);
    cr_assert(report.status == DRL_FRAME_DRAWN && report.is_on_new_device);
    cr_assert_str_eq(rig_backend(), wanted);
    cr_assert_eq(test_driver_of(wanted)->frames_shown, shown + options.has_window);
    cr_assert_eq(test_log_count("must be rebuilt"), 1);
    rig_assert_same_picture(fault.call);
    cr_assert(is_chosen("sprite.portable"));
    assert_ok(rig_draw());
    cr_assert_not(drl_viewport_report(stage.viewport).is_on_new_device);
    cr_assert_eq(drl_viewport_report(stage.viewport).asset_bytes_uploaded, 0);
}

Test(loss, a_vulkan_device_is_rebuilt_with_the_same_picture) {
    survive("vulkan", headless, (test_fault){DEVICE_LOST, .call = "vkQueueSubmit"}, "vulkan");
}

Test(loss, so_is_a_vulkan_surface) {
    survive("vulkan", in_window, (test_fault){SURFACE_LOST, .call = "vkQueuePresentKHR"}, "vulkan");
}

Test(loss, so_is_an_opengl_context) {
    survive("opengl", headless, (test_fault){DEVICE_LOST, .call = "glFenceSync"}, "opengl");
}

Test(loss, so_is_an_opengl_window) {
    survive("opengl", in_window, (test_fault){DEVICE_LOST, .call = "glDrawArraysInstanced"},
            "opengl");
}

Test(loss, auto_falls_back_from_a_device_that_is_gone_for_good) {
    survive("auto", in_window, (test_fault){DEVICE_LOST, "vkQueueSubmit", .persists = true},
            "opengl");
}

/* Only the want of memory gets as far as the program. */
static void assert_borne(drl_result result, test_cause cause, const test_driver *driver) {
    cr_assert(result == DRL_OK || (cause == NO_MEMORY && result == DRL_ERROR_MEMORY), "%s: %s",
              driver->struck, drl_error_message());
}

/* Each fault strikes a device that has a frame in flight, and has yet to meet the sprite. */
static void strike_each_call(const char *backend, rig_options options, test_cause cause) {
    test_driver *driver = test_driver_of(backend);
    const char *struck[64];
    uint32_t struck_count = 0;
    rig_open(backend, options);
    drl_viewport_time_device(stage.viewport, true);
    /* Without a budget nothing is sent ahead, so the faulty frame has a texture to upload. */
    drl_viewport_set_upload_budget(stage.viewport, 0);
    const drl_entity picture = add_picture();
    for (bool is_done = false; !is_done;) {
        assert_ok(drl_viewport_switch_backend(stage.viewport, backend));
        drl_edit(stage.world, picture, drl_sprite)->visibility.is_hidden = true;
        assert_ok(drl_viewport_draw(stage.viewport));
        drl_edit(stage.world, picture, drl_sprite)->visibility.is_hidden = false;
        test_inject(driver, (test_fault){cause, .spared = struck, .spared_count = struck_count});
        assert_borne(drl_viewport_draw(stage.viewport), cause, driver);
        assert_borne(drl_viewport_draw(stage.viewport), cause, driver);
        if (!driver->struck) {
            assert_borne(drl_viewport_read(stage.viewport, &stage.picture), cause, driver);
        }
        is_done = !driver->struck;
        cr_assert_lt(struck_count, DRL_COUNT_OF(struck));
        struck[struck_count++] = driver->struck;
        snprintf(stage.route, sizeof(stage.route), "%s", is_done ? "no fault" : driver->struck);
        test_inject(driver, (test_fault){0});
        assert_ok(drl_viewport_draw(stage.viewport));
        assert_picture();
    }
    cr_assert_gt(struck_count, 8);
    cr_assert_eq(test_log_count("gives way"), 0);
}

Test(loss, any_vulkan_call_may_find_the_device_lost) {
    strike_each_call("vulkan", (rig_options){.has_window = true}, DEVICE_LOST);
}

Test(loss, any_vulkan_call_may_run_out_of_memory) {
    strike_each_call("vulkan", in_window, NO_MEMORY);
}

Test(loss, any_opengl_call_may_meet_a_reset) {
    strike_each_call("opengl", headless, DEVICE_LOST);
}

Test(loss, any_opengl_call_may_run_out_of_memory) {
    strike_each_call("opengl", headless, NO_MEMORY);
}

Test(loss, a_swapchain_that_is_out_of_date_costs_no_frame_and_no_device) {
    rig_open("vulkan", in_window);
    add_picture();
    assert_ok(rig_draw());
    test_inject(&test_vulkan, (test_fault){OUT_OF_DATE, .call = "vkAcquireNextImageKHR"});
    assert_ok(rig_draw());
    test_window_resize((drl_size){100, 90});
    test_inject(&test_vulkan, (test_fault){OUT_OF_DATE, .call = "vkCreateSwapchainKHR"});
    assert_ok(rig_draw());
    cr_assert_not_null(test_vulkan.struck);
    cr_assert(test_vulkan.frames_shown == 3 && test_vulkan.devices_made == 1);
}

Test(loss, a_named_backend_that_keeps_losing_devices_fails_and_is_never_swapped) {
    rig_open("vulkan", (rig_options){0});
    add_picture();
    test_inject(&test_vulkan,
                (test_fault){DEVICE_LOST, "vkCreateGraphicsPipelines", .persists = true});
    for (int frame = 0; frame < 3; frame++) {
        cr_assert_eq(rig_draw(), DRL_ERROR_DEVICE);
        assert_failure(DRL_ERROR_DEVICE, "vulkan cannot run: it has lost 3 devices in a row");
        cr_assert_eq(drl_viewport_report(stage.viewport).status, DRL_FRAME_FAILED);
    }
    cr_assert(test_vulkan.devices_made == 3 && test_opengl.devices_made == 0);
    cr_assert_eq(drl_viewport_read(stage.viewport, &stage.picture), DRL_ERROR_DEVICE);
    assert_ok(drl_viewport_switch_backend(stage.viewport, "opengl"));
    assert_ok(rig_draw());
    assert_picture();
}

Test(loss, auto_gives_up_a_backend_whose_devices_last_only_a_frame) {
    rig_open("auto", (rig_options){0});
    add_picture();
    float difference = 1;
    assert_ok(drl_viewport_compare(stage.viewport, (drl_route){0}, (drl_route){.backend = "opengl"},
                                   &difference));
    test_inject(&test_vulkan, (test_fault){DEVICE_LOST, "vkWaitForFences", .persists = true});
    for (int frame = 0; frame < 10; frame++) {
        assert_ok(rig_draw());
    }
    cr_assert_str_eq(rig_backend(), "opengl");
    cr_assert_eq(test_log_count("must be rebuilt"), 3);
    assert_picture();
}

Test(loss, a_comparison_keeps_to_its_backend_through_a_loss) {
    rig_open("auto", (rig_options){0});
    add_picture();
    test_inject(&test_opengl, (test_fault){DEVICE_LOST, .call = "glFenceSync"});
    float difference = 1;
    assert_ok(drl_viewport_compare(stage.viewport, (drl_route){0}, (drl_route){.backend = "opengl"},
                                   &difference));
    cr_assert_not_null(test_opengl.struck);
    cr_assert_eq(test_opengl.devices_made, 3); /* with the one that `auto` looked at */
    cr_assert_str_eq(rig_backend(), "vulkan");
}

Test(loss, losses_that_lie_far_apart_are_forgiven) {
    rig_open("opengl", (rig_options){0});
    assert_ok(drl_viewport_resize(stage.viewport, (drl_size){4, 4}));
    for (int frame = 0; frame < 4 * 300; frame++) {
        test_inject(&test_opengl,
                    (test_fault){frame % 300 ? NO_FAULT : DEVICE_LOST, .call = "glFenceSync"});
        assert_ok(rig_draw());
    }
    cr_assert_eq(test_opengl.devices_made, 5);
}

Test(loss, a_device_that_is_slow_to_come_back_is_found_by_a_later_frame) {
    rig_open("vulkan", headless);
    add_picture();
    test_inject(&test_vulkan, (test_fault){DEVICE_LOST, "vkQueueSubmit", .persists = true});
    cr_assert_eq(rig_draw(), DRL_ERROR_DEVICE);
    assert_failure(DRL_ERROR_DEVICE, "the device is lost, and cannot be replaced");
    test_inject(&test_vulkan, (test_fault){0});
    assert_ok(rig_draw());
    assert_picture();
}

static void outgrow_memory(const char *backend) {
    test_driver *driver = test_driver_of(backend);
    rig_open(backend, headless);
    add_picture();
    assert_ok(rig_draw());
    driver->budget = driver->bytes + (1 << 20);
    const drl_texture large = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 4096, .height = 1025, .no_mipmaps = true});
    drl_set(stage.world, stage_add(0, 0, 1), drl_sprite, .texture = large);
    for (int frame = 0; frame < 5; frame++) {
        cr_assert_eq(rig_draw(), DRL_ERROR_MEMORY);
        assert_failure(DRL_ERROR_MEMORY, "the device is out of memory");
    }
    assert_ok(drl_texture_release(stage.assets, large));
    assert_ok(rig_draw());
    assert_picture();
    cr_assert_eq(driver->devices_made, 1);
}

Test(loss, a_texture_too_many_is_an_error_on_vulkan_until_it_goes) {
    outgrow_memory("vulkan");
}

Test(loss, a_texture_too_many_is_an_error_on_opengl_until_it_goes) {
    outgrow_memory("opengl");
}

Test(loss, vulkan_makes_do_with_less_memory_than_one_of_its_blocks) {
    test_vulkan.budget = 12 << 20;
    rig_open("vulkan", headless);
    add_picture();
    assert_ok(rig_draw());
    assert_picture();
}
