#include "backends/vulkan/memory.h"
#include "tests/support/stage.h"

STAGE_SUITE(devices);

static void check_churn(void) {
    const drl_entity entity = stage_add(0, 0, 0);
    const uint64_t idle_waits = drl_viewport_device(stage.viewport)->counters.idle_waits;
    drl_texture texture = {0};
    for (uint32_t frame = 0; frame < 12; frame++) {
        assert_ok(drl_texture_release(stage.assets, texture));
        texture = stage_texture(1, 2, (const uint32_t[]){0xFF000000 | frame * 20, 0xFF000000});
        drl_set(stage.world, entity, drl_sprite, .texture = texture, .size = {{4, 4}},
                .filter = DRL_FILTER_NEAREST);
        assert_ok(drl_viewport_draw(stage.viewport));
    }
    cr_assert_eq(drl_viewport_device(stage.viewport)->counters.idle_waits, idle_waits);
    assert_ok(drl_texture_write(stage.assets, texture, (drl_range){1, 1},
                                (const uint8_t[]){0, 255, 0, 255}));
    cr_assert_eq(stage_draw().asset_bytes_uploaded, 8, "a row, and its mipmap");
    assert_shown(0, 1, 220);
    assert_shown(0, -1, GREEN);
    drl_destroy(stage.world, entity);
}

Test(devices, textures_come_change_and_go_while_frames_are_in_flight) {
    stage_each_way(NULL, check_churn);
}

static void check_crowd(void) {
    cr_assert_eq(stage_covered(), STAGE_SIZE * STAGE_SIZE / 2);
    assert_pixel(127, 63, 0xBC0000);
}

Test(devices, thousands_of_draws_outgrow_the_first_pools) {
    drl_texture textures[2];
    for (int i = 0; i < 2; i++) {
        textures[i] = stage_texture(1, 1, (const uint32_t[]){0x80FF0000});
    }
    for (int i = 0; i < 2048; i++) {
        const int row = i / 64;
        drl_set(stage.world, stage_add((float)(i % 64 * 2), (float)(row * 2), 0), drl_sprite,
                .texture = textures[i % 2], .size = {{2, 2}}, .pivot = {{0, 0}},
                .facing = DRL_FACING_SCREEN, .blend = i % 2 ? DRL_BLEND_ALPHA : DRL_BLEND_ADDITIVE);
    }
    stage_each_way(NULL, check_crowd);
    cr_assert_eq(drl_viewport_report(stage.viewport).draw_calls, 2048);
}

Test(devices, two_viewports_share_a_world_and_its_assets) {
    const drl_entity square = stage_add(0, 0, 0);
    drl_viewport *others[2];
    for (int i = 0; i < 2; i++) {
        others[i] = drl_viewport_create(&(drl_viewport_desc){
            stage.world, stage.assets, (const drl_backend *[]){drl_opengl_backend()}, 1,
            .size = {STAGE_SIZE, STAGE_SIZE}});
        assert_ok(drl_builtins_add(others[i]));
    }
    for (uint32_t color = 0x40; color <= 0xC0; color += 0x40) {
        drl_set(stage.world, square, drl_sprite,
                .texture = stage_texture(1, 1, (const uint32_t[]){0xFF000000 | color}));
        assert_ok(drl_viewport_draw(others[0]));
        assert_ok(drl_viewport_draw(others[1]));
        stage_draw();
        assert_shown(0, 0, color);
        for (int i = 0; i < 2; i++) {
            drl_picture picture;
            assert_ok(drl_viewport_read(others[i], &picture));
            assert_pixel_of(picture, 64, 64, color);
        }
    }
    drl_viewport_destroy(others[0]);
    drl_viewport_destroy(others[1]);
}

Test(devices, vulkan_that_fails_at_any_stage_gives_way_and_leaks_nothing) {
    const drl_backend *const backends[] = {drl_vulkan_backend(), drl_opengl_backend()};
    const drl_viewport_desc desc = {stage.world, stage.assets, backends, 2, .size = {8, 8}};
    const long blocks = test_allocator_live_blocks();
    int fallbacks = 0;
    for (long successes = 0; successes < 30; successes++) {
        test_log_capture();
        test_allocator_fail_after(successes);
        drl_viewport *viewport = drl_viewport_create(&desc);
        test_allocator_fail_after(-1);
        if (viewport && strcmp(drl_viewport_device(viewport)->backend->name, "opengl") == 0) {
            cr_assert_eq(test_log_count("vulkan cannot run"), 1);
            fallbacks++;
        }
        drl_viewport_destroy(viewport);
        cr_assert_leq(test_allocator_live_blocks(), blocks);
    }
    cr_assert_gt(fallbacks, 10);
}

Test(vulkan_memory, each_use_gets_the_right_type_on_a_discrete_card) {
    const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkPhysicalDeviceMemoryProperties card = {
        .memoryTypeCount = 5,
        .memoryTypes = {{0, 0},
                        {local | mappable, 0},
                        {local, 0},
                        {mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 0},
                        {mappable, 0}},
    };
    cr_assert_eq(drl_vk_memory_type(&card, 31, DRL_VK_ON_DEVICE), 2);
    cr_assert_eq(drl_vk_memory_type(&card, 31, DRL_VK_HOST_READS), 3);
    cr_assert_eq(drl_vk_memory_type(&card, 31, DRL_VK_HOST_WRITES), 4);
    cr_assert_eq(drl_vk_memory_type(&card, 5, DRL_VK_HOST_WRITES), DRL_VK_NO_MEMORY_TYPE);
}

Test(vulkan_memory, ranges_are_aligned_and_join_up_again) {
    drl_range_allocator ranges;
    drl_block_range taken[4];
    assert_ok(drl_ranges_init(&ranges, 1024));
    for (int i = 0; i < 3; i++) {
        assert_ok(drl_ranges_take(&ranges, 200, 256, &taken[i]));
        cr_assert_eq(taken[i].offset, 256 * (uint64_t)i);
    }
    assert_ok(drl_ranges_take(&ranges, 400, 1, &taken[3]));
    cr_assert_eq(taken[3].size, 0);
    for (int i = 0; i < 3; i++) {
        drl_ranges_give(&ranges, taken[i * 2 % 3]);
    }
    assert_ok(drl_ranges_take(&ranges, 1024, 1, &taken[3]));
    cr_assert_eq(taken[3].size, 1024);
    drl_ranges_free(&ranges);
}
