/* Work that is done ahead of need: uploads, shaders, and the pipeline cache. */
#include "backends/vulkan/programs.h"
#include "backends/vulkan/state.h"
#include "core/assets/store/file.h"
#include "core/device/layer.h"
#include "core/viewport/state.h"
#include "tests/support/files.h"
#include "tests/support/lit.h"

STAGE_SUITE(hitches);

enum {
    TEXTURE_SIDE = 128,
    TEXTURE_BYTES = TEXTURE_SIDE * TEXTURE_SIDE * 4,
    THING_COUNT = 12,
};

static drl_texture create_white_texture(void) {
    static uint8_t pixels[TEXTURE_BYTES];
    memset(pixels, 255, sizeof(pixels));
    const drl_texture_desc desc = {
        .width = TEXTURE_SIDE, .height = TEXTURE_SIDE, .pixels = pixels, .no_mipmaps = true};
    return drl_texture_create(stage.assets, &desc);
}

/* Meshes and sprites by turns, at x = 100, each with a white texture of its own. */
static void add_things_out_of_view(void) {
    for (int i = 0; i < THING_COUNT; i++) {
        drl_material_desc desc = drl_material_defaults();
        desc.is_unlit = true;
        desc.color_map.texture = create_white_texture();
        if (i % 2) {
            drl_set(stage.world, stage_add(100, 0, 0), drl_sprite,
                    .texture = desc.color_map.texture, .size = {{1, 1}});
        } else {
            drl_set(stage.world, stage_add(100, 0, 0), drl_static_mesh,
                    .mesh = drl_mesh_cube(stage.assets),
                    .material = drl_material_create(stage.assets, &desc));
        }
    }
}

static uint64_t bytes_to_show_them(void) {
    drl_edit(stage.world, stage.camera, drl_transform)->position.x = 100;
    const uint64_t bytes = stage_draw().asset_bytes_uploaded;
    assert_shown(0, 0, WHITE);
    return bytes;
}

Test(hitches, assets_out_of_view_are_uploaded_a_few_in_each_frame) {
    add_things_out_of_view();
    drl_viewport_set_upload_budget(stage.viewport, (size_t)2 * TEXTURE_BYTES);
    for (int frame = 0; frame < THING_COUNT / 2; frame++) {
        cr_assert_eq(stage_draw().asset_bytes_uploaded / TEXTURE_BYTES, 2, "frame %d", frame);
    }
    cr_assert_eq(stage_draw().asset_bytes_uploaded, 0);
    cr_assert_eq(bytes_to_show_them(), 0);
}

Test(hitches, a_frame_is_complete_whatever_the_budget) {
    add_things_out_of_view();
    drl_viewport_set_upload_budget(stage.viewport, 0);
    cr_assert_eq(stage_draw().asset_bytes_uploaded, 0);
    cr_assert_geq(bytes_to_show_them(), (uint64_t)THING_COUNT * TEXTURE_BYTES);
}

Test(hitches, assets_are_uploaded_ahead_again_when_merging_comes_on) {
    add_things_out_of_view();
    drl_viewport_set_upload_budget(stage.viewport, SIZE_MAX);
    stage_draw();
    for (int i = 0; i < 64; i++) {
        drl_set(stage.world, stage_add(200, 0, 0), drl_static_mesh,
                .mesh = drl_mesh_cube(stage.assets), .material = stage_unlit(RED, 1));
    }
    stage_draw();
    cr_assert_eq(bytes_to_show_them(), 0);
}

Test(hitches, the_new_map_of_an_edited_material_is_uploaded_ahead) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    const drl_material material = drl_material_create(stage.assets, &desc);
    drl_set(stage.world, stage_add(100, 0, 0), drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = material);
    stage_draw();
    desc.color_map.texture = create_white_texture();
    assert_ok(drl_material_set(stage.assets, material, &desc));
    cr_assert_geq(stage_draw().asset_bytes_uploaded, TEXTURE_BYTES);
    cr_assert_eq(bytes_to_show_them(), 0);
}

Test(hitches, preparing_without_a_camera_is_an_error) {
    assert_ok(drl_destroy(stage.world, stage.camera));
    cr_assert_eq(drl_viewport_prepare(stage.viewport), DRL_ERROR_CONFLICT);
    assert_failure(DRL_ERROR_CONFLICT, "no active camera");
}

static uint32_t count_pipelines(void) {
    const drl_handles *handles = &stage.viewport->owner.device->layer->handles;
    uint32_t count = 0;
    for (uint32_t i = 0; i < handles->programs.slots.count; i++) {
        const drl_vk_program *program = (const drl_vk_program *)handles->programs.items[i].program;
        count += program ? program->pipelines.count : 0;
    }
    return count;
}

Test(hitches, preparing_compiles_and_uploads_what_is_out_of_view_and_shows_none_of_it) {
    add_things_out_of_view();
    drl_material_desc lit = chalk();
    lit.clearcoat = 1;
    drl_set(stage.world, stage_add(102, 0, 0), drl_static_mesh,
            .mesh = drl_mesh_sphere(stage.assets),
            .material = drl_material_create(stage.assets, &lit));
    drl_viewport_set_upload_budget(stage.viewport, 0);
    stage_draw();
    cr_assert_eq(count_pipelines(), 0);

    assert_ok(drl_viewport_prepare(stage.viewport));
    assert_ok(drl_viewport_read(stage.viewport, &stage.picture));
    cr_assert(stage_covered() == 0 && drl_viewport_report(stage.viewport).visible == 0);
    const uint32_t compiled = count_pipelines();
    cr_assert_geq(compiled, 3);
    cr_assert_eq(bytes_to_show_them(), 0);
    cr_assert_eq(count_pipelines(), compiled);
}

/* Opens and closes a viewport. Returns whether it found a cache. */
static bool run_with_cache(const char *folder) {
    drl_viewport *viewport = drl_viewport_create(&(drl_viewport_desc){
        .world = stage.world,
        .assets = stage.assets,
        .backends = (const drl_backend *[]){drl_vulkan_backend()},
        .backend_count = 1,
        .size = {8, 8},
        .cache_folder = folder,
    });
    cr_assert_not_null(viewport, "%s", drl_error_message());
    assert_ok(drl_viewport_draw(viewport));
    const bool was_loaded = drl_vk_state_of(viewport->owner.device)->pipeline_cache.was_loaded;
    drl_viewport_destroy(viewport);
    return was_loaded;
}

Test(hitches, the_pipeline_cache_is_kept_and_a_damaged_one_is_replaced) {
    const test_path folder = test_scratch_path("cache/shaders");
    const test_path path = test_scratch_path("cache/shaders/vulkan.cache");
    remove(path.text);
    cr_assert(!run_with_cache(folder.text));
    cr_assert(run_with_cache(folder.text));

    drl_blob file = {0};
    assert_ok(drl_file_read(path.text, &file));
    file.data[file.size / 2] ^= 1;
    assert_ok(drl_file_write(path.text, drl_blob_bytes(file)));
    drl_free(file.data);
    cr_assert(!run_with_cache(folder.text));
    cr_assert(run_with_cache(folder.text));
}

Test(hitches, a_cache_folder_that_cannot_be_made_is_no_failure) {
    const test_path file = test_write_file("not_a_folder", "x", 1);
    drl_error_clear();
    cr_assert(!run_with_cache(file.text));
    cr_assert(!run_with_cache(file.text));
    cr_assert_eq(drl_error_code(), DRL_OK);
}
