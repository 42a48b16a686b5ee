/* WebP, JPEG's orientation, and the names of formats that are not read. */
#include "tests/core/assets/fixture.h"

#include "tests/core/assets/image_files.h"

#include <drawlane/memory.h>

#include <stdio.h>
#include <stdlib.h>

#if DRL_HAS_WEBP
#include <webp/encode.h>
#endif

ASSET_SUITE(image_formats);

enum {
    WIDTH = 48,
    HEIGHT = 32,
};

static const drl_texture_data *load(drl_bytes file) {
    return drl_texture_get(
        test_store, drl_texture_load_memory(test_store, file.data, file.size, DRL_FORMAT_SRGBA8));
}

/* `corners` has a letter for the colour of each quarter, in reading order: red, green, blue or
 * white. */
static void assert_quarters(const drl_texture_data *data, uint32_t width, const char *corners) {
    cr_assert_not_null(data, "%s", drl_error_message());
    const drl_texture_level image = data->levels[0];
    cr_assert(image.width == width && image.height == WIDTH + HEIGHT - width);
    for (size_t i = 0; i < 4; i++) {
        const size_t x = image.width / 4 + i % 2 * image.width / 2;
        const size_t y = image.height / 4 + i / 2 * image.height / 2;
        for (size_t channel = 0; channel < 3; channel++) {
            const int wanted = corners[i] == 'w' || corners[i] == "rgb"[channel] ? 255 : 0;
            cr_assert_leq(abs(image.pixels[(y * image.width + x) * 4 + channel] - wanted), 8, "%s",
                          corners);
        }
    }
}

static uint8_t quarters(size_t x, size_t y, size_t channel) {
    const size_t quarter = (y >= HEIGHT / 2 ? 2 : 0) + (x >= WIDTH / 2);
    return quarter == 3 || quarter == channel ? 255 : 0;
}

/* For free(). */
static drl_blob jpeg_with(drl_bytes exif) {
    return test_encode_jpeg(&(test_jpeg){
        .width = WIDTH, .height = HEIGHT, .channels = 3, .sample = quarters, .exif = exif});
}

static drl_blob turned_jpeg(uint8_t orientation, bool is_big_endian) {
    /* The directory's first entry is another tag, the image's width. */
    const uint8_t little[] = {'E', 'x', 'i', 'f', 0, 0, 'I',         'I', 42, 0, 8, 0, 0, 0,    2,
                              0,   0,   1,   3,   0, 1, 0,           0,   0,  3, 0, 0, 0, 0x12, 1,
                              3,   0,   1,   0,   0, 0, orientation, 0,   0,  0, 0, 0, 0, 0};
    const uint8_t big[] = {'E', 'x', 'i', 'f', 0, 0, 'M', 'M',         0, 42, 0, 0, 0, 8, 0,
                           2,   1,   0,   0,   3, 0, 0,   0,           1, 0,  3, 0, 0, 1, 0x12,
                           0,   3,   0,   0,   0, 1, 0,   orientation, 0, 0,  0, 0, 0, 0};
    return jpeg_with((drl_bytes){is_big_endian ? big : little, sizeof(big)});
}

Test(image_formats, a_jpeg_is_turned_upright_from_all_eight_orientations) {
    /* By EXIF's table of the sides on which the stored top row and left column belong. 0 and 9 mean
     * nothing. */
    const char *const upright[] = {"rgbw", "rgbw", "grwb", "wbgr", "bwrg",
                                   "rbgw", "brwg", "wgbr", "gwrb", "rgbw"};
    for (uint32_t i = 0; i < DRL_COUNT_OF(upright) * 2; i++) {
        const uint8_t orientation = (uint8_t)(i / 2);
        const drl_blob file = turned_jpeg(orientation, i % 2);
        assert_quarters(load(drl_blob_bytes(file)),
                        orientation >= 5 && orientation <= 8 ? HEIGHT : WIDTH,
                        upright[orientation]);
        free(file.data);
    }
}

Test(image_formats, damaged_exif_data_is_ignored) {
    static const char far_directory[] = "Exif\0\0II*\0\xF0\xFF\xFF\xFF";
    static const char cut_directory[] = "Exif\0\0II*\0\x08\0\0\0\xFF\xFF\x12\1\3\0\1\0\0\0\6";
    const drl_bytes cases[] = {{(const uint8_t *)far_directory, sizeof(far_directory) - 1},
                               {(const uint8_t *)cut_directory, sizeof(cut_directory) - 1},
                               {(const uint8_t *)far_directory, 4}};
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        const drl_blob file = jpeg_with(cases[i]);
        assert_quarters(load(drl_blob_bytes(file)), WIDTH, "rgbw");
        free(file.data);
    }
}

static drl_texture color_map_of(const char *name, const char *text) {
    const drl_model_data *model = drl_model_get(
        test_store, drl_model_load(test_store, test_write_file(name, text, strlen(text)).text));
    cr_assert_not_null(model, "%s", drl_error_message());
    const drl_mesh_data *mesh = drl_mesh_get(test_store, model->nodes[model->node_count - 1].mesh);
    return drl_material_get(test_store, mesh->parts[0].material)->color_map.texture;
}

/* `members` gives the model's textures and images. */
static drl_texture gltf_color_map(const char *name, const char *members) {
    char text[1024];
    snprintf(
        text, sizeof(text),
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}], \"meshes\": "
        "[{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}], "
        "\"accessors\": [{\"count\": 3, \"componentType\": 5126, \"type\": \"VEC3\"}], "
        "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}], %s}",
        members);
    return color_map_of(name, text);
}

static drl_texture obj_color_map(const char *image) {
    char library[100];
    test_write_file("model.mtl", library,
                    (size_t)snprintf(library, sizeof(library), "newmtl m\nmap_Kd %s\n", image));
    return color_map_of(
        "model.obj",
        "mtllib model.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
}

Test(image_formats, gltf_ignores_the_orientation_of_a_file_that_others_turn) {
    const drl_blob file = turned_jpeg(6, false);
    const test_path path = test_write_file("photo.jpg", file.data, file.size);
    const drl_texture before = gltf_color_map(
        "before.gltf", "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"photo.jpg\"}]");
    const drl_texture alone = drl_texture_load(test_store, path.text);
    const drl_texture after = gltf_color_map(
        "after.gltf", "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"photo.jpg\"}]");
    char members[300];
    snprintf(members, sizeof(members),
             "\"textures\": [{\"source\": 0}], \"images\": [{\"bufferView\": 0}], \"bufferViews\": "
             "[{\"buffer\": 0, \"byteLength\": %zu}], \"buffers\": [{\"uri\": \"photo.jpg\", "
             "\"byteLength\": %zu}]",
             file.size, file.size);
    assert_quarters(drl_texture_get(test_store, before), WIDTH, "rgbw");
    assert_quarters(drl_texture_get(test_store, after), WIDTH, "rgbw");
    assert_quarters(drl_texture_get(test_store, gltf_color_map("view.gltf", members)), WIDTH,
                    "rgbw");
    assert_quarters(drl_texture_get(test_store, alone), HEIGHT, "brwg");
    assert_quarters(drl_texture_get(test_store, obj_color_map("photo.jpg")), HEIGHT, "brwg");
    free(file.data);
}

Test(image_formats, a_sort_of_jpeg_that_is_not_read_is_named) {
    const struct {
        uint8_t marker;
        uint8_t bits;
        const char *name;
    } cases[] = {{0xC9, 8, "arithmetic"}, {0xC1, 12, "12-bit"}, {0xC3, 8, "lossless JPEG"}};
    const drl_blob file = jpeg_with((drl_bytes){0});
    uint8_t *frame_header = test_find_bytes(file, "\xFF\xC0");
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        frame_header[1] = cases[i].marker;
        frame_header[4] = cases[i].bits;
        cr_assert_null(load(drl_blob_bytes(file)));
        assert_failure(DRL_ERROR_UNSUPPORTED, cases[i].name);
    }
    free(file.data);
}

#define START(literal) (literal), sizeof(literal) - 1

Test(image_formats, a_format_that_is_not_read_is_named) {
    const struct {
        const char *start;
        size_t size;
        const char *name;
    } cases[] = {
        {START("II*\0\x08"), "a TIFF image"},
        {START("MM\0*"), "a TIFF image"},
        {START("\0\0\0\034ftypavif"), "AVIF"},
        {START("\0\0\0\030ftypheic"), "HEIC"},
        {START("\xFF\x0A"), "JPEG XL"},
        {START("\0\0\0\x0CJXL \r\n\x87\n"), "JPEG XL"},
        {START("\xABKTX 11\xBB"), "KTX 1"},
        {START("v/1\1\2"), "OpenEXR"},
        {START("<?xml version=\"1.0\"?>\n<!-- a note -->\n<svg>"), "SVG"},
        {START("<!DOCTYPE html><html><svg>"), "HTML"},
        {START("\0\0\1\0\1\0\x10\x10\0\0\1\0\x20\0\x68\4\0\0\x16"), "ICO"},
        {START("qoif"), "QOI"},
        {START("P3\n1 1\n255\n0 0 0"), "plain-text PPM"},
        {START("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x08\0\1"), "run-length"},
        {START("8BPS\0\1\0\0\0\0\0\0\0\4\0\0\0\1\0\0\0\1\0\x08\0\4"), "CMYK"},
        {START("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        uint8_t bytes[200] = {0};
        memcpy(bytes, cases[i].start, cases[i].size);
        cr_assert_null(load((drl_bytes){bytes, sizeof(bytes)}));
        assert_failure(DRL_ERROR_UNSUPPORTED, cases[i].name);
    }
}

#if DRL_HAS_WEBP

static uint8_t rgba[HEIGHT][WIDTH][4];

/* Alpha rises from left to right. For WebPFree. */
static drl_blob encode_webp(bool is_lossless) {
    for (size_t i = 0; i < sizeof(rgba); i++) {
        const size_t x = i / 4 % WIDTH;
        const size_t y = i / 4 / WIDTH;
        rgba[y][x][i % 4] = i % 4 == 3 ? (uint8_t)(20 + 5 * x) : quarters(x, y, i % 4);
    }
    drl_blob file = {0};
    file.size = is_lossless
                    ? WebPEncodeLosslessRGBA(rgba[0][0], WIDTH, HEIGHT, WIDTH * 4, &file.data)
                    : WebPEncodeRGBA(rgba[0][0], WIDTH, HEIGHT, WIDTH * 4, 95, &file.data);
    return file;
}

Test(image_formats, webp_is_read_with_straight_alpha_and_refused_when_cut) {
    for (int is_lossless = 0; is_lossless < 2; is_lossless++) {
        const drl_blob file = encode_webp(is_lossless);
        const drl_texture_data *data = load(drl_blob_bytes(file));
        assert_quarters(data, WIDTH, "rgbw");
        for (size_t i = 0; i < sizeof(rgba); i++) {
            cr_assert(data->levels[0].pixels[i] == ((const uint8_t *)rgba)[i] ||
                      (!is_lossless && i % 4 < 3));
        }
        for (size_t size = 12; size < file.size; size++) {
            cr_assert_null(load((drl_bytes){file.data, size}));
            assert_failure(DRL_ERROR_FORMAT, "cut short");
        }
        test_allocator_fail_after(0);
        cr_assert(!load(drl_blob_bytes(file)) && drl_error_code() == DRL_ERROR_MEMORY);
        test_allocator_fail_after(-1);
        WebPFree(file.data);
    }
}

Test(image_formats, an_animated_or_oversized_webp_is_refused) {
    const drl_blob file = encode_webp(false);
    uint8_t *header = test_find_bytes(file, "VP8X") + 8;
    header[0] ^= 2;
    cr_assert_null(load(drl_blob_bytes(file)));
    assert_failure(DRL_ERROR_UNSUPPORTED, "animated WebP");
    header[0] ^= 2;
    header[6] = 1; /* the canvas is 65,536 pixels wider than its picture */
    cr_assert_null(load(drl_blob_bytes(file)));
    assert_failure(DRL_ERROR_FORMAT, "damaged");
    WebPFree(file.data);
}

Test(image_formats, models_read_webp) {
    const drl_blob file = encode_webp(true);
    test_write_file("wall.webp", file.data, file.size);
    const drl_texture extended = gltf_color_map(
        "model.gltf", "\"extensionsRequired\": [\"EXT_texture_webp\"], \"textures\": [{\"source\": "
                      "1, \"extensions\": {\"EXT_texture_webp\": {\"source\": 0}}}], \"images\": "
                      "[{\"uri\": \"wall.webp\"}, {\"uri\": \"absent.png\"}]");
    assert_quarters(drl_texture_get(test_store, extended), WIDTH, "rgbw");
    assert_quarters(drl_texture_get(test_store, obj_color_map("wall.webp")), WIDTH, "rgbw");
    WebPFree(file.data);
}

#endif
