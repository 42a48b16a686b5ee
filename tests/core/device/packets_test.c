/* Each member of a packet, as both backends draw it. */
#include "tests/core/device/sending.h"

#include <stddef.h>

STAGE_SUITE(packets);

static const drl_color red = {1, 0, 0, 1};
static const drl_color green = {0, 1, 0, 1};

static void send(drl_device *device, drl_packet packet) {
    assert_ok(device->packets->submit(device, &packet));
}

/* The picture as eight columns. */
static drl_packet column(drl_device *device, drl_program program, int index, float z,
                         drl_color color) {
    const float left = (float)index / 4 - 1;
    return test_band(device, program, left, left + 0.25f, z, color);
}

static void assert_column(int index, uint32_t rgb) {
    assert_pixel(16 * index + 8, 64, rgb);
}

static void send_blends(drl_device *device, drl_program program) {
    send(device, test_band(device, program, -1, 1, 0, (drl_color){0.5f, 0.25f, 0, 1}));
    for (drl_blend_mode mode = 0; mode <= DRL_BLEND_MODE_MAX; mode++) {
        const bool covers = mode <= DRL_BLEND_MODE_STRAIGHT;
        drl_packet packet = column(device, program, (int)mode, 0,
                                   (drl_color){0.25f, 0.5f, 0.5f, covers ? 0.5f : 1});
        packet.state.blends = true;
        packet.state.blend_mode = mode;
        send(device, packet);
    }
    drl_packet colorless = column(device, program, 6, 0, red);
    colorless.state.no_color = true;
    send(device, colorless);
    drl_packet clipped = test_band(device, program, -1, 1, 0, green);
    clipped.scissor = (drl_pixel_rect){112, 10, 1000, 60};
    send(device, clipped);
}

static void check_blends(void) {
    assert_column(DRL_BLEND_MODE_PREMULTIPLIED, encoded(0.5f, 0.625f, 0.5f));
    assert_column(DRL_BLEND_MODE_STRAIGHT, encoded(0.375f, 0.375f, 0.25f));
    assert_column(DRL_BLEND_MODE_ADD, encoded(0.75f, 0.75f, 0.5f));
    assert_column(DRL_BLEND_MODE_MULTIPLY, encoded(0.125f, 0.125f, 0));
    assert_column(DRL_BLEND_MODE_MIN, encoded(0.25f, 0.25f, 0));
    assert_column(DRL_BLEND_MODE_MAX, encoded(0.5f, 0.5f, 0.5f));
    assert_column(6, encoded(0.5f, 0.25f, 0));
    assert_pixel(112, 9, encoded(0.5f, 0.25f, 0));
    assert_pixel(112, 10, GREEN);
    assert_pixel(127, 69, GREEN);
    assert_pixel(127, 70, encoded(0.5f, 0.25f, 0));
}

Test(packets, blend_modes_the_colour_mask_and_the_scissor) {
    test_send_in_each_frame(send_blends);
    stage_each_way(NULL, check_blends);
}

static void send_depths(drl_device *device, drl_program program) {
    const struct {
        float z;
        drl_draw_state state;
    } columns[] = {
        {0, {0}},
        {0, {.depth_compare = DRL_COMPARE_GREATER}},
        {0.5f, {.depth_compare = DRL_COMPARE_LESS}},
        {-0.5f, {.depth_compare = DRL_COMPARE_EQUAL}},
        {0, {.depth_compare = DRL_COMPARE_GREATER, .depth_bias = -16}},
        {0, {.depth_bias = 16}},
        {0, {.cull = DRL_CULL_BACK}},
        {0, {.cull = DRL_CULL_FRONT}},
    };
    send(device, test_band(device, program, -1, 1, 0, red));
    for (int i = 0; i < 8; i++) {
        drl_packet packet = column(device, program, i, columns[i].z, green);
        packet.state = columns[i].state;
        send(device, packet);
    }
}

static void check_stripes(void) {
    for (int i = 0; i < 8; i++) {
        assert_column(i, i % 2 ? RED : GREEN);
    }
}

Test(packets, depth_compare_bias_and_culling) {
    test_send_in_each_frame(send_depths);
    stage_each_way(NULL, check_stripes);
}

/* Gives the even columns a stencil of 5, each in another way, and then draws green where it is 5.
 */
static void send_stencils(drl_device *device, drl_program program) {
    const drl_stencil ways[8] = {
        {.on_pass = DRL_STENCIL_REPLACE, .reference = 5},
        {.on_pass = DRL_STENCIL_ZERO},
        {.on_pass = DRL_STENCIL_INCREMENT},
        {.on_pass = DRL_STENCIL_DECREMENT},
        {.on_pass = DRL_STENCIL_INVERT, .protected_bits = 0xFE},
        {.on_pass = DRL_STENCIL_INCREMENT, .compare = DRL_COMPARE_NEVER},
        {.on_fail = DRL_STENCIL_INCREMENT, .compare = DRL_COMPARE_EQUAL, .reference = 9},
        {.on_depth_fail = DRL_STENCIL_INCREMENT},
    };
    drl_packet all = test_band(device, program, -1, 1, 0, red);
    all.state.stencil = (drl_stencil){.on_pass = DRL_STENCIL_REPLACE, .reference = 4};
    send(device, all);
    for (int i = 0; i < 8; i++) {
        drl_packet packet = column(device, program, i, 0, red);
        packet.state.stencil = ways[i];
        send(device, packet);
    }
    all = test_band(device, program, -1, 1, 0, green);
    all.state.stencil =
        (drl_stencil){.compare = DRL_COMPARE_EQUAL, .reference = 0x85, .ignored_bits = 0x80};
    send(device, all);
}

Test(packets, stencil_operations_and_masks) {
    test_send_in_each_frame(send_stencils);
    stage_each_way(NULL, check_stripes);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_each_way(NULL, check_stripes);
}

typedef struct packed_vertex {
    int16_t position[2];
    uint32_t unused;
    uint8_t color[4];
} packed_vertex;

/* A red quad over the first column, and then a green one, which indices reach by a base vertex. */
static drl_packet packed_quads(drl_device *device, drl_program program) {
    packed_vertex vertices[8];
    for (int i = 0; i < 8; i++) {
        vertices[i] = (packed_vertex){
            .position = {i & 1 ? -24575 : -32767, i & 2 ? 32767 : -32767},
            .color = {i < 4 ? 255 : 0, i < 4 ? 0 : 255, 0, 255},
        };
    }
    const drl_slice start = test_stream(device, vertices, sizeof(vertices));
    drl_packet packet = {.program = program, .vertex_count = 8, .has_short_indices = true};
    packet.streams[DRL_STREAM_POSITION] = start;
    packet.layouts[DRL_STREAM_POSITION] =
        (drl_vertex_layout){DRL_VERTEX_SNORM16X2, sizeof(packed_vertex)};
    packet.streams[DRL_STREAM_COLOR] =
        (drl_slice){start.buffer, start.offset + offsetof(packed_vertex, color)};
    packet.layouts[DRL_STREAM_COLOR] =
        (drl_vertex_layout){DRL_VERTEX_UNORM8X4, sizeof(packed_vertex)};
    const uint16_t indices[] = {0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7};
    packet.indices = test_stream(device, indices, sizeof(indices));
    const uint32_t items[] = {0, 1, 2, 3};
    packet.items = test_stream(device, items, sizeof(items));
    return packet;
}

static void send_packed(drl_device *device, drl_program program) {
    drl_packet packet = packed_quads(device, program);
    packet.range = (drl_range){0, 6};
    packet.instance_count = 3;
    send(device, packet);
    packet.range = (drl_range){6, 6};
    packet.instance_count = 1;
    send(device, packet);
}

static void check_quads(void) {
    const uint32_t expected[8] = {GREEN, BLACK, RED, BLACK, RED, BLACK, BLACK, BLACK};
    for (int i = 0; i < 8; i++) {
        assert_column(i, expected[i]);
    }
}

Test(packets, packed_interleaved_vertices_with_short_indices) {
    test_send_in_each_frame(send_packed);
    stage_each_way(NULL, check_quads);
}

static void send_indirect(drl_device *device, drl_program program) {
    drl_packet packet = packed_quads(device, program);
    const uint32_t first = (uint32_t)(packet.indices.offset / sizeof(uint16_t));
    const drl_indexed_command commands[] = {
        {.index_count = 6, .instance_count = 2, .first_index = first, .first_item = 1},
        {.index_count = 6, .instance_count = 1, .first_index = first, .base_vertex = 4},
        {.index_count = 6, .instance_count = 0, .first_index = first, .first_item = 3},
    };
    packet.indices.offset = 0;
    packet.indirect = test_stream(device, commands, sizeof(commands));
    packet.draw_count = DRL_COUNT_OF(commands);
    send(device, packet);
}

Test(packets, several_indirect_commands_are_one_draw_call) {
    test_send_in_each_frame(send_indirect);
    stage_each_way(NULL, check_quads);
    cr_assert_eq(drl_viewport_report(stage.viewport).draw_calls, 1);
}

static drl_texture array;
static drl_texture cube;
static uint32_t array_color;

static void send_layered(drl_device *device, drl_program program) {
    for (int i = 0; i < 4; i++) {
        drl_packet packet = column(device, program, i, 0, red);
        packet.variant = 1 + (uint32_t)i % 2;
        if (i < 2) {
            packet.array_texture.texture = array;
            packet.cube_texture.texture = cube;
        }
        send(device, packet);
    }
}

static void check_layered(void) {
    assert_column(0, array_color);
    assert_column(1, BLUE);
    assert_column(2, WHITE);
    assert_column(3, WHITE);
}

Test(packets, array_and_cube_textures_may_be_compressed) {
    /* Two levels of six layers. Each block of BC1 is red, but for a green layer and a blue face. */
    uint16_t blocks[12][4] = {0};
    for (int i = 0; i < 12; i++) {
        blocks[i][0] = i == 7 ? 0x07E0 : i % 6 == 5 ? 0x001F : 0xF800;
    }
    drl_texture_desc desc = {4,
                             4,
                             DRL_FORMAT_BC1,
                             (const uint8_t *)blocks,
                             .type = DRL_IMAGE_CUBE,
                             .layers = 6,
                             .level_count = 2};
    cube = drl_texture_create(stage.assets, &desc);
    desc.type = DRL_IMAGE_ARRAY;
    array = drl_texture_create(stage.assets, &desc);
    array_color = GREEN;
    test_send_in_each_frame(send_layered);
    stage_each_way(NULL, check_layered);
}

Test(packets, array_and_cube_textures_have_mipmaps_and_follow_changes) {
    uint8_t pixels[6][4][4] = {0};
    for (int i = 0; i < 24; i++) {
        pixels[i / 4][i % 4][i / 4 == 1 ? 1 : i / 4 == 5 ? 2 : 0] = 255;
        pixels[i / 4][i % 4][3] = 255;
    }
    drl_texture_desc desc = {
        .width = 2, .height = 2, .pixels = pixels[0][0], .type = DRL_IMAGE_CUBE};
    cube = drl_texture_create(stage.assets, &desc);
    desc.type = DRL_IMAGE_ARRAY;
    desc.layers = 3;
    array = drl_texture_create(stage.assets, &desc);
    array_color = GREEN;
    test_send_in_each_frame(send_layered);
    stage_each_way(NULL, check_layered);

    /* Red, over the last row of layer 1 and the first of layer 2. */
    assert_ok(drl_texture_write(stage.assets, array, (drl_range){3, 2}, pixels[0][0]));
    array_color = encoded(0.5f, 0.5f, 0);
    stage_draw();
    check_layered();
}
