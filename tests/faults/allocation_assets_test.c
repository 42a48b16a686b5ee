/* The calls that make and change assets, with each of their allocations failing in turn. */
#include "tests/support/allocator.h"
#include "tests/support/check.h"
#include "tests/support/files.h"

#include <drawlane/drawlane.h>

static drl_assets *assets;
static drl_mesh mesh;
static drl_texture texture;
static test_path picture;

static const vec3s corners[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}},
                                {{0, 0, 2}}, {{1, 0, 2}}, {{0, 1, 2}}};
static const uint8_t pixels[4 * 4 * 4] = {9, 8, 7, 255};

static bool make_texture(void) {
    const drl_texture_desc desc = {.width = 4, .height = 4, .pixels = pixels};
    return drl_texture_create(assets, &desc).generation;
}

static bool write_texture(void) {
    return drl_texture_write(assets, texture, (drl_range){0, 1}, pixels) == DRL_OK;
}

static bool reload_texture(void) {
    return drl_texture_reload(assets, texture) == DRL_OK;
}

static bool save_picture(void) {
    return drl_png_save(picture.text, 4, 4, pixels) == DRL_OK;
}

static bool make_material(void) {
    drl_material_desc desc = drl_material_defaults();
    desc.color_map.texture = texture;
    return drl_material_create(assets, &desc).generation;
}

static bool make_sphere(void) {
    return drl_mesh_sphere(assets).generation;
}

static bool grow_mesh(void) {
    const drl_mesh_part part = {.vertex_count = 6, .positions = corners, .normals = corners};
    const bool has_grown =
        drl_mesh_replace(assets, mesh, (drl_mesh_part[]){part, part}, 2) == DRL_OK;
    cr_assert_eq(drl_mesh_get(assets, mesh)->bounds.max.z, has_grown ? 2 : 0);
    return has_grown;
}

static bool make_model(void) {
    drl_model_node node = drl_model_node_at("only", DRL_NO_NODE, DRL_UP);
    node.mesh = mesh;
    const drl_track track = {.key_count = 1, .times = corners[0].raw, .values = corners[1].raw};
    const drl_clip clip = {.name = "still", .tracks = &track, .track_count = 1};
    const drl_model_data data = {.nodes = &node, .node_count = 1, .clips = &clip, .clip_count = 1};
    return drl_model_create(assets, &data).generation;
}

static bool load_font(void) {
    return drl_font_load(assets, DRL_DEFAULT_FONT_PATH).generation;
}

static bool measure_text(void) {
    vec2s size;
    return drl_text_measure(assets, &(drl_text){.text = "Hi", .size = 1}, &size) == DRL_OK;
}

static bool make_sound(void) {
    const drl_sound_clip_desc desc = {.samples = corners[1].raw, .frame_count = 3};
    return drl_sound_clip_create(assets, &desc).generation;
}

/* Returns whether the allocation was reached. */
static bool fail_once(bool (*operation)(void), long successes) {
    assets = drl_assets_create();
    mesh = drl_mesh_create(assets, &(drl_mesh_part){.vertex_count = 3, .positions = corners}, 1);
    texture = drl_texture_load(assets, picture.text);
    test_allocator_fail_after(successes);
    const bool has_worked = operation();
    const bool has_failed = test_allocator_has_failed();
    test_allocator_fail_after(-1);
    if (!has_worked) {
        cr_assert(has_failed);
        assert_failure(DRL_ERROR_MEMORY, "memory");
        cr_assert(operation(), "%s", drl_error_message());
    }
    cr_assert_eq(drl_texture_get(assets, texture)->levels[0].pixels[0], 9);
    drl_assets_destroy(assets);
    cr_assert_eq(test_allocator_live_blocks(), 0);
    return has_failed;
}

Test(allocation, an_asset_call_that_fails_can_be_made_again) {
    static bool (*const operations[])(void) = {
        make_texture, write_texture, reload_texture, save_picture, make_material, make_sphere,
        grow_mesh,    make_model,    load_font,      measure_text, make_sound};
    test_allocator_install();
    picture = test_scratch_path("picture.png");
    cr_assert(save_picture());
    long failures = 0;
    for (uint32_t i = 0; i < DRL_COUNT_OF(operations); i++) {
        for (long successes = 0; fail_once(operations[i], successes); successes++) {
            failures++;
        }
    }
    cr_assert_gt(failures, 25);
}
