#include "tests/core/assets/obj_fixture.h"

#include "core/assets/formats/byte_order.h"
#include "tests/support/texture_files.h"

ASSET_SUITE(texture_files);

/* VkFormat and DXGI_FORMAT. */
enum {
    VK_RG8 = 16,
    VK_RGBA8 = 37,
    VK_SRGBA8 = 43,
    VK_BC1 = 133,
    VK_BC7 = 145,
    VK_BC7_SRGB = 146,
    DXGI_RGBA8 = 28,
    DXGI_BC1 = 71,
};

/* Blocks of BC1. In the last, the top row is red and the rest are blue. */
#define RED_BLOCK 0x00, 0xF8, 0, 0, 0, 0, 0, 0
#define GREEN_BLOCK 0xE0, 0x07, 0, 0, 0, 0, 0, 0
#define RED_TOP_BLOCK 0x00, 0xF8, 0x1F, 0, 0, 0x55, 0x55, 0x55

static uint8_t counting[2048];

static drl_bytes count_from(size_t first, size_t size) {
    for (size_t i = 0; i < sizeof(counting); i++) {
        counting[i] = (uint8_t)(i + i / 256);
    }
    return (drl_bytes){counting + first, size};
}

static const drl_texture_data *try_as(drl_blob file, drl_format format) {
    return drl_texture_get(test_store,
                           drl_texture_load_memory(test_store, file.data, file.size, format));
}

static const drl_texture_data *load_as(drl_blob file, drl_format format) {
    const drl_texture_data *data = try_as(file, format);
    cr_assert_not_null(data, "%s", drl_error_message());
    return data;
}

static const drl_texture_data *load(drl_blob file) {
    return load_as(file, DRL_FORMAT_SRGBA8);
}

static void assert_refused(drl_blob file, drl_result code, const char *words) {
    cr_assert_null(try_as(file, DRL_FORMAT_SRGBA8), "%s", words);
    assert_failure(code, words);
}

static void assert_texel(const drl_texture_data *data, uint32_t level, uint32_t y,
                         drl_color wanted) {
    const drl_color texel = drl_texture_texel(data, level, 0, y);
    assert_floats(&texel, wanted.r, wanted.g, wanted.b, wanted.a);
}

Test(texture_files, each_compressed_format_is_kept_as_it_is_stored) {
    const struct {
        const char *four_cc;
        uint32_t dxgi;
        uint32_t vulkan;
        drl_format data;
        drl_format color;
    } cases[] = {
        {"DXT1", 71, 134, DRL_FORMAT_BC1, DRL_FORMAT_BC1_SRGB},
        {NULL, 0, 132, DRL_FORMAT_BC1_OPAQUE, DRL_FORMAT_BC1_OPAQUE_SRGB},
        {"DXT3", 75, 136, DRL_FORMAT_BC2, DRL_FORMAT_BC2_SRGB},
        {"DXT5", 78, 138, DRL_FORMAT_BC3, DRL_FORMAT_BC3_SRGB},
        {"ATI1", 80, 139, DRL_FORMAT_BC4, DRL_FORMAT_BC4},
        {"ATI2", 83, 141, DRL_FORMAT_BC5, DRL_FORMAT_BC5},
        {NULL, 95, 143, DRL_FORMAT_BC6H, DRL_FORMAT_BC6H},
        {NULL, 96, 144, DRL_FORMAT_BC6H_SIGNED, DRL_FORMAT_BC6H_SIGNED},
        {NULL, 98, 146, DRL_FORMAT_BC7, DRL_FORMAT_BC7_SRGB},
    };
    for (size_t i = 0; i < (size_t)3 * DRL_COUNT_OF(cases); i++) {
        const size_t row = i / 3;
        const drl_bytes blocks = count_from(0, drl_texture_layer_size(cases[row].data, 5, 3));
        const test_dds_desc dds = {5, 3, .four_cc = cases[row].four_cc,
                                   .dxgi = i % 3 ? cases[row].dxgi : 0, .pixels = blocks};
        if (i % 3 < 2 && !dds.four_cc && !dds.dxgi) {
            continue;
        }
        const drl_blob file =
            i % 3 < 2 ? test_dds(&dds)
                      : test_ktx2(&(test_ktx2_desc){5, 3, cases[row].vulkan, .levels = {blocks}});
        const drl_texture_data *data = load(file);
        cr_assert_eq(data->format, cases[row].color, "case %zu", i);
        cr_assert(data->level_count == 1 && data->levels[0].width == 5 &&
                  data->levels[0].height == 3);
        cr_assert_arr_eq(data->levels[0].pixels, blocks.data, blocks.size);
        cr_assert_eq(load_as(file, DRL_FORMAT_RGBA8)->format, cases[row].data);
    }
    const test_ktx2_desc linear = {4, 4, VK_BC7, .levels = {count_from(0, 16)}};
    cr_assert_eq(load(test_ktx2(&linear))->format, DRL_FORMAT_BC7, "KTX2 says that it is linear");
}

Test(texture_files, the_layers_of_a_dds_file_each_hold_their_own_levels) {
    for (int is_cube = 0; is_cube < 2; is_cube++) {
        const uint32_t layers = is_cube ? 6 : 3;
        const test_dds_desc desc = {8,
                                    8,
                                    3,
                                    .dxgi = is_cube ? 0 : DXGI_BC1,
                                    .four_cc = "DXT1",
                                    .layers = layers,
                                    .is_cube = is_cube,
                                    .pixels = count_from(0, (size_t)layers * 48)};
        const drl_texture_data *data = load(test_dds(&desc));
        cr_assert(data->type == (is_cube ? DRL_IMAGE_CUBE : DRL_IMAGE_ARRAY) &&
                  data->layers == layers && data->level_count == 3);
        for (size_t layer = 0; layer < layers; layer++) {
            cr_assert_arr_eq(data->levels[0].pixels + 32 * layer, counting + 48 * layer, 32);
            cr_assert_arr_eq(data->levels[1].pixels + 8 * layer, counting + 48 * layer + 32, 8);
            cr_assert_arr_eq(data->levels[2].pixels + 8 * layer, counting + 48 * layer + 40, 8);
        }
    }
    const test_dds_desc too_many = {2, 2, 3, .four_cc = "DXT1", .pixels = count_from(0, 24)};
    cr_assert_eq(load(test_dds(&too_many))->level_count, 2, "levels past 1 x 1 are left out");
}

static test_ktx2_desc packed_cube(test_ktx2_scheme scheme) {
    return (test_ktx2_desc){
        8,
        8,
        VK_BC7_SRGB,
        .is_cube = true,
        .scheme = scheme,
        .levels = {count_from(0, 384), count_from(400, 96), count_from(500, 96)}};
}

Test(texture_files, supercompression_changes_nothing) {
    const test_ktx2_scheme schemes[] = {TEST_KTX2_PLAIN, TEST_KTX2_ZSTANDARD, TEST_KTX2_ZLIB};
    for (size_t i = 0; i < DRL_COUNT_OF(schemes); i++) {
        test_ktx2_desc desc = packed_cube(schemes[i]);
        const drl_texture_data *data = load(test_ktx2(&desc));
        cr_assert(data->type == DRL_IMAGE_CUBE && data->level_count == 3);
        for (int level = 0; level < 3; level++) {
            cr_assert_arr_eq(data->levels[level].pixels, desc.levels[level].data,
                             desc.levels[level].size);
        }
        desc.is_cube = false;
        desc.layers = 6;
        cr_assert_eq(load(test_ktx2(&desc))->type, DRL_IMAGE_ARRAY);
    }
}

Test(texture_files, uncompressed_layouts_become_rgba) {
    const struct {
        test_dds_desc desc;
        uint8_t wanted[4];
    } cases[] = {
        {{.pixel_flags = 0x41, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, TEST_BYTES(1, 2, 3, 4)},
         {3, 2, 1, 4}},
        {{.pixel_flags = 0x40, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, TEST_BYTES(1, 2, 3, 0)},
         {3, 2, 1, 255}},
        {{.pixel_flags = 0x40, 24, {0xFF0000, 0xFF00, 0xFF}, TEST_BYTES(1, 2, 3)}, {3, 2, 1, 255}},
        {{.pixel_flags = 0x40, 16, {0xF800, 0x7E0, 0x1F}, TEST_BYTES(0x10, 0xF8)},
         {255, 0, 132, 255}},
        {{.pixel_flags = 0x20001, 16, {0xFF, 0, 0, 0xFF00}, TEST_BYTES(7, 9)}, {7, 7, 7, 9}},
        {{.dxgi = 87, .pixels = TEST_BYTES(1, 2, 3, 4)}, {3, 2, 1, 4}},
        {{.dxgi = DXGI_RGBA8, .alpha_mode = 3, .pixels = TEST_BYTES(1, 2, 3, 4)}, {1, 2, 3, 255}},
        {{.dxgi = 61, .pixels = TEST_BYTES(9)}, {9, 9, 9, 255}},
        {{.dxgi = 11, .pixels = TEST_BYTES(0, 0, 255, 255, 128, 128, 1, 1)}, {0, 255, 128, 1}},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        test_dds_desc desc = cases[i].desc;
        desc.width = 1;
        desc.height = 1;
        const drl_texture_data *data = load(test_dds(&desc));
        cr_assert_eq(data->format, DRL_FORMAT_SRGBA8);
        cr_assert_arr_eq(data->levels[0].pixels, cases[i].wanted, 4, "case %zu", i);
    }
}

Test(texture_files, floats_become_halves) {
    const float floats[] = {2, 0.5f, 3, 1};
    const test_dds_desc cases[] = {
        {1, 1, .four_cc = "q\0\0", .pixels = TEST_BYTES(0, 0x40, 0, 0x38, 0, 0x42, 0, 0x3C)},
        {1, 1, .dxgi = 2, .pixels = {(const uint8_t *)floats, 16}},
        {1, 1, .dxgi = 6, .pixels = {(const uint8_t *)floats, 12}},
        {1, 1, .dxgi = 26, .pixels = TEST_BYTES(0, 0x04, 0x1C, 0x84)},
        {1, 1, .dxgi = 67, .pixels = TEST_BYTES(0, 0x81, 0, 0x8E)},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        assert_texel(load(test_dds(&cases[i])), 0, 0, (drl_color){2, 0.5f, 3, 1});
    }
}

Test(texture_files, an_uncompressed_file_keeps_its_mipmaps_or_else_gets_some) {
    test_ktx2_desc desc = {2, 1, VK_SRGBA8,
                           .levels = {TEST_BYTES(0, 0, 0, 255, 255, 255, 255, 255)}};
    assert_array(uint8_t, load(test_ktx2(&desc))->levels[1].pixels, 188, 188, 188, 255);
    desc.levels[1] = TEST_BYTES(1, 2, 3, 4);
    assert_array(uint8_t, load(test_ktx2(&desc))->levels[1].pixels, 1, 2, 3, 4);
}

Test(texture_files, signed_normals_move_into_the_unsigned_range) {
    const test_dds_desc desc = {
        4, 4, .four_cc = "BC5S",
        .pixels = TEST_BYTES(127, 0, 0, 0, 0, 0, 0, 0, 0, 0x81, 0, 0, 0, 0, 0, 0)};
    assert_texel(load(test_dds(&desc)), 0, 0, (drl_color){1, 128 / 255.0f, 0, 1});
}

Test(texture_files, orientation_swizzle_and_premultiplied_alpha_are_followed) {
    test_ktx2_desc desc = {4,
                           4,
                           VK_BC1,
                           .key = "KTXorientation",
                           .value = "rd",
                           .levels = {TEST_BYTES(RED_TOP_BLOCK)}};
    assert_texel(load(test_ktx2(&desc)), 0, 0, (drl_color){1, 0, 0, 1});
    desc.value = "ru";
    assert_texel(load(test_ktx2(&desc)), 0, 0, (drl_color){0, 0, 1, 1});
    assert_texel(load(test_ktx2(&desc)), 0, 3, (drl_color){1, 0, 0, 1});
    desc.key = "KTXswizzle";
    desc.value = "bgra";
    assert_refused(test_ktx2(&desc), DRL_ERROR_UNSUPPORTED, "KTXswizzle");

    desc = (test_ktx2_desc){
        1, 1, VK_RG8, .key = "KTXswizzle", .value = "rrrg", .levels = {TEST_BYTES(7, 9)}};
    assert_array(uint8_t, load(test_ktx2(&desc))->levels[0].pixels, 7, 7, 7, 9);
    cr_assert(!load(test_ktx2(&desc))->is_premultiplied);
    desc.is_premultiplied = true;
    cr_assert(load(test_ktx2(&desc))->is_premultiplied);
    cr_assert(load(test_dds(&(test_dds_desc){4, 4, .four_cc = "DXT4", .pixels = count_from(0, 16)}))
                  ->is_premultiplied);
}

static drl_blob with_field(drl_blob file, size_t offset, uint32_t value) {
    drl_put_little_endian(file.data + offset, 4, value);
    return file;
}

Test(texture_files, what_is_not_read_is_named) {
    const drl_result code = DRL_ERROR_UNSUPPORTED;
    const drl_bytes block = count_from(0, 16);
    assert_refused(test_ktx2(&(test_ktx2_desc){4, 4, .scheme = TEST_KTX2_BASIS, .color_model = 163,
                                               .levels = {block}}),
                   code, "Basis Universal (ETC1S)");
    assert_refused(test_ktx2(&(test_ktx2_desc){4, 4, .scheme = TEST_KTX2_ZSTANDARD,
                                               .color_model = 166, .levels = {block}}),
                   code, "Basis Universal (UASTC)");
    assert_refused(test_ktx2(&(test_ktx2_desc){4, 4, 157, .levels = {block}}), code, "ASTC");
    assert_refused(test_ktx2(&(test_ktx2_desc){4, 4, 151, .levels = {block}}), code, "ETC2");
    assert_refused(test_ktx2(&(test_ktx2_desc){4, 4, VK_BC7, 2, true, .levels = {block}}), code,
                   "array of cubes");
    assert_refused(with_field(test_ktx2(&(test_ktx2_desc){4, 4, VK_BC7, .levels = {block}}), 28, 2),
                   code, "3D volume");
    assert_refused(test_dds(&(test_dds_desc){4, 4, .four_cc = "RXGB", .pixels = block}), code,
                   "RXGB");
    assert_refused(test_dds(&(test_dds_desc){4, 4, .dxgi = 103, .pixels = block}), code,
                   "DXGI_FORMAT 103");
    assert_refused(
        test_dds(&(test_dds_desc){4, 4, .pixel_flags = 0x20, .bits = 8, .pixels = block}), code,
        "palette");
    assert_refused(with_field(test_dds(&(test_dds_desc){4, 4, .four_cc = "DXT5", .pixels = block}),
                              112, 0x600),
                   code, "lacks some faces");
}

static void assert_refused_when_cut(drl_blob file) {
    load(file);
    while (--file.size >= 8) {
        assert_refused(file, DRL_ERROR_FORMAT, "cut short");
    }
}

Test(texture_files, a_file_that_is_cut_or_damaged_is_refused) {
    assert_refused_when_cut(
        test_dds(&(test_dds_desc){8, 8, 2, DXGI_BC1, .pixels = count_from(0, 40)}));
    for (test_ktx2_scheme scheme = TEST_KTX2_ZSTANDARD; scheme <= TEST_KTX2_ZLIB; scheme++) {
        test_ktx2_desc desc = packed_cube(scheme);
        assert_refused_when_cut(test_ktx2(&desc));
        assert_refused(with_field(test_ktx2(&desc), 256, 0), DRL_ERROR_FORMAT,
                       "level 2 of the KTX2 texture is damaged");
        desc.levels[0].size--;
        assert_refused(test_ktx2(&desc), DRL_ERROR_FORMAT, "has 383 bytes, and needs 384");
        assert_refused(with_field(test_ktx2(&desc), 96, 384), DRL_ERROR_FORMAT,
                       "level 0 of the KTX2 texture is damaged");
        assert_refused(with_field(test_ktx2(&desc), 40, 5), DRL_ERROR_FORMAT, "at most 4 levels");
        assert_refused(with_field(test_ktx2(&desc), 20, 4), DRL_ERROR_FORMAT, "square");
    }
}

Test(texture_files, claims_are_checked_before_memory_is_taken) {
    const drl_bytes block = count_from(0, 16);
    assert_refused(test_dds(&(test_dds_desc){16385, 4, .four_cc = "DXT1", .pixels = block}),
                   DRL_ERROR_LIMIT, "16384");
    assert_refused(test_dds(&(test_dds_desc){4, 4, 1, DXGI_BC1, 257, .pixels = block}),
                   DRL_ERROR_LIMIT, "257 layers");
    assert_refused(test_dds(&(test_dds_desc){16384, 16384, .four_cc = "DXT1", .pixels = block}),
                   DRL_ERROR_FORMAT, "cut short");
    const test_ktx2_desc bomb = {16384, 16384, VK_RGBA8, .scheme = TEST_KTX2_ZSTANDARD,
                                 .levels = {block}};
    assert_refused(with_field(test_ktx2(&bomb), 96, 1 << 30), DRL_ERROR_LIMIT,
                   "unpacks to more than");
}

Test(texture_files, running_out_of_memory_fails_cleanly) {
    const drl_blob file = test_ktx2(&(test_ktx2_desc){4, 4, VK_BC7, .scheme = TEST_KTX2_ZSTANDARD,
                                                      .key = "KTXorientation", .value = "ru",
                                                      .levels = {count_from(1, 16)}});
    long successes = 0;
    for (test_allocator_fail_after(0); !try_as(file, DRL_FORMAT_SRGBA8);
         test_allocator_fail_after(++successes)) {
        assert_failure(DRL_ERROR_MEMORY, "memory");
    }
    test_allocator_fail_after(-1);
    cr_assert_geq(successes, 5);
}

Test(texture_files, a_program_makes_a_compressed_texture_from_blocks) {
    drl_texture_desc desc = {.width = 4,
                             .height = 8,
                             .format = DRL_FORMAT_BC1_SRGB,
                             .level_count = 2,
                             .pixels = (const uint8_t[]){RED_BLOCK, RED_TOP_BLOCK, GREEN_BLOCK}};
    const drl_texture texture = drl_texture_create(test_store, &desc);
    const drl_texture_data *data = drl_texture_get(test_store, texture);
    assert_texel(data, 0, 4, (drl_color){1, 0, 0, 1});
    assert_texel(data, 0, 5, (drl_color){0, 0, 1, 1});
    assert_texel(data, 1, 3, (drl_color){0, 1, 0, 1});
    assert_texel(data, 1, 4, (drl_color){0});
    drl_texture_write(test_store, texture, (drl_range){0, 4}, desc.pixels);
    assert_failure(DRL_ERROR_UNSUPPORTED, "compressed");
    desc.level_count = 5;
    cr_assert_eq(drl_texture_create(test_store, &desc).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "at most 4 levels");
}

static void write_dds(const char *name, const char *four_cc, drl_bytes block) {
    const drl_blob file = test_dds(&(test_dds_desc){4, 4, .four_cc = four_cc, .pixels = block});
    test_write_file(name, file.data, file.size);
}

Test(texture_files, an_obj_model_combines_compressed_maps_and_keeps_the_others) {
    write_dds("green.dds", "DXT1", TEST_BYTES(GREEN_BLOCK));
    write_dds("mask.dds", "ATI1", TEST_BYTES(100, 0, 0, 0, 0, 0, 0, 0));
    write_dds("normals.dds", "ATI2", count_from(100, 16));
    obj_write("maps.mtl", "newmtl a\nmap_Kd green.dds\nmap_d mask.dds\nmap_Bump normals.dds\n");
    const drl_model_data *model =
        obj_load("mtllib maps.mtl\nusemtl a\n" OBJ_TRIANGLE "vt 0 0\nf 1/1 2/1 3/1\n");
    const drl_material_desc *material =
        drl_material_get(test_store, obj_part(model, 0, 0)->material);
    assert_array(uint8_t,
                 drl_texture_get(test_store, material->color_map.texture)->levels[0].pixels, 0, 255,
                 0, 100);
    cr_assert_eq(drl_texture_get(test_store, material->normal_map.texture)->format, DRL_FORMAT_BC5);
}
