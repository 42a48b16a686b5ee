/* The order of transparent parts, and blended meshes that are solid in places. */
#include "tests/support/stage.h"

#include <shaders/test_half_red.h>

STAGE_SUITE(order);

enum {
    MOST_PANES = 4
};

/* A rectangle that faces +Z, from y = -1 to 1. */
typedef struct pane {
    float x[2];
    float z[2]; /* at those two edges */
    drl_color color;
} pane;

typedef struct pane_vertices {
    vec3s positions[6 * MOST_PANES];
    drl_color colors[6 * MOST_PANES];
    vec2s uvs[6 * MOST_PANES];
} pane_vertices;

static drl_material blended(drl_texture texture) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.is_double_sided = true;
    desc.blend = DRL_BLEND_ALPHA;
    desc.color_map.texture = texture;
    desc.color_map.sampler =
        (drl_sampler){.magnify = DRL_FILTER_NEAREST, .minify = DRL_FILTER_NEAREST};
    return drl_material_create(stage.assets, &desc);
}

/* One part, with the panes in their order. Pane i shows texel i of a texture of MOST_PANES by 1. */
static drl_mesh_part part_of(pane_vertices *vertices, const pane *panes, uint32_t count) {
    const int edges[] = {0, 1, 1, 0, 1, 0};
    const float heights[] = {-1, -1, 1, -1, 1, 1};
    for (uint32_t i = 0; i < 6 * count; i++) {
        const pane *own = &panes[i / 6];
        const uint32_t texel = i / 6;
        vertices->positions[i] =
            drl_vec3(own->x[edges[i % 6]], heights[i % 6], own->z[edges[i % 6]]);
        vertices->colors[i] = own->color;
        vertices->uvs[i] = (vec2s){{((float)texel + 0.5f) / MOST_PANES, 0.5f}};
    }
    return (drl_mesh_part){.vertex_count = 6 * count,
                           .positions = vertices->positions,
                           .colors = vertices->colors,
                           .uvs = vertices->uvs,
                           .material = blended((drl_texture){0})};
}

static void each_kind_and_way(drl_mesh mesh, void (*check)(void)) {
    const char *const kinds[] = {"static_mesh", "dynamic_mesh", "skeletal_mesh"};
    for (uint32_t i = 0; i < DRL_COUNT_OF(kinds); i++) {
        const drl_entity entity = stage_add(0, 0, 0);
        if (i == 0) {
            drl_set(stage.world, entity, drl_static_mesh, .mesh = mesh);
        } else if (i == 1) {
            drl_set(stage.world, entity, drl_dynamic_mesh, .mesh = mesh);
        } else {
            drl_set(stage.world, entity, drl_skeletal_mesh, .mesh = mesh);
        }
        stage_each_way(kinds[i], check);
        drl_destroy(stage.world, entity);
    }
}

static const pane near_red = {{-1, 1}, {1, 1}, {1, 0, 0, 0.5f}};
static const pane far_blue = {{-1, 1}, {-1, -1}, {0, 0, 1, 0.5f}};

/* From the back, halves of a colour leave 1/8, 1/4 and 1/2: 0x63, 0x89 and 0xBC. */
static void check_red_green_blue(void) {
    assert_shown(0, 0, 0xBC8963);
}

static void check_blue_green_red(void) {
    assert_shown(0, 0, 0x6389BC);
}

Test(order, the_parts_of_one_mesh_sort_among_other_drawables_and_follow_its_changes) {
    pane_vertices vertices[2];
    drl_mesh_part parts[] = {part_of(&vertices[0], &near_red, 1),
                             part_of(&vertices[1], &far_blue, 1)};
    const drl_mesh mesh = drl_mesh_create(stage.assets, parts, 2);
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = {0, 1, 0, 0.5f});
    each_kind_and_way(mesh, check_red_green_blue);

    drl_set(stage.world, stage_add(0, 0, 0), drl_dynamic_mesh, .mesh = mesh);
    stage_draw();
    parts[0].positions = vertices[1].positions;
    parts[1].positions = vertices[0].positions;
    assert_ok(drl_mesh_replace(stage.assets, mesh, parts, 2));
    stage_draw();
    check_blue_green_red();
}

Test(order, skinned_parts_sort_by_their_pose) {
    static const float joints[6 * 4] = {0};
    float weights[6 * 4] = {0};
    for (size_t i = 0; i < 6; i++) {
        weights[4 * i] = 1;
    }
    pane_vertices vertices[2];
    drl_mesh_part parts[] = {part_of(&vertices[0], &far_blue, 1),
                             part_of(&vertices[1], &near_red, 1)};
    parts[0].joints = joints;
    parts[0].weights = weights;
    drl_joint joint = {stage_add(0, 0, 4), {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    drl_set(stage.world, stage_add(0, 0, 0), drl_skeletal_mesh,
            .mesh = drl_mesh_create(stage.assets, parts, 2), .joints = &joint, .joint_count = 1);
    drl_set(stage.world, stage_add(0, 0, 2), drl_sprite, .tint = {0, 1, 0, 0.5f});
    stage_each_way("skeletal_mesh", check_blue_green_red);
}

static void check_wall_and_window(void) {
    assert_shown(-2, 0, GREEN);
    assert_shown(1, 0, 0xBC00BC);
    assert_shown(3, 0, 0x0000BC);
}

/* Each nearer pane comes first, which is the worst order. */
Test(order, solid_texels_hide_the_inside_and_a_window_in_the_same_part_shows_it) {
    const drl_color white = {1, 1, 1, 1};
    const pane panes[] = {{{-3, 0}, {1, 1}, white},
                          {{0, 4}, {1, 1}, white},
                          {{-3, 2}, {0, 0}, white},
                          {{-3, 2}, {-1, -1}, white}};
    pane_vertices vertices;
    drl_mesh_part part = part_of(&vertices, panes, MOST_PANES);
    part.material = blended(stage_texture(
        MOST_PANES, 1, (const uint32_t[]){0xFF00FF00, 0x800000FF, 0xFFFF0000, 0x80FFFFFF}));
    each_kind_and_way(drl_mesh_create(stage.assets, &part, 1), check_wall_and_window);
}

Test(order, a_solid_that_its_tint_fades_shows_its_inside_in_one_draw) {
    const pane panes[] = {{{-1, 1}, {-1, -1}, {0, 0, 1, 1}}, {{-1, 1}, {1, 1}, {1, 0, 0, 1}}};
    pane_vertices vertices;
    const drl_mesh_part part = part_of(&vertices, panes, 2);
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh,
            .mesh = drl_mesh_create(stage.assets, &part, 1), .tint.a = 0.5f);
    cr_assert_eq(stage_draw().draw_calls, 1);
    assert_shown(0, 0, 0xBC0089);
}

static drl_entity add_card(pane card) {
    pane_vertices vertices;
    const drl_mesh_part part = part_of(&vertices, &card, 1);
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_create(stage.assets, &part, 1));
    stage_draw();
    return entity;
}

static void check_crossing(void) {
    assert_shown(-1, 0, RED);
    assert_shown(1, 0, GREEN);
}

Test(order, solid_cards_that_cross_hide_each_other) {
    for (int i = 0; i < 2; i++) {
        const drl_entity card = add_card((pane){{-3, 3}, {0, 0}, {(float)!i, (float)i, 0, 1}});
        drl_edit(stage.world, card, drl_transform)->rotation =
            drl_rotation_about(DRL_UP, i ? -0.5f : 0.5f);
    }
    stage_each_way("static_mesh", check_crossing);
}

static void check_top_card_is_whole(void) {
    for (int y = 58; y < 70; y++) {
        for (int x = 56; x < 72; x++) {
            assert_pixel(x, y, 0xBCBC00);
        }
    }
}

Test(order, solid_cards_in_one_plane_keep_their_order) {
    drl_set(stage.world, stage.camera, drl_camera, .far_plane = 100);
    const drl_entity table = stage_add(0, 0, 0);
    drl_edit(stage.world, table, drl_transform)->rotation =
        drl_rotation_about(drl_vec3(1, 2, 0), 0.7f);
    drl_set_parent(stage.world, add_card((pane){{-3.3f, 3.3f}, {0, 0}, {0, 0, 1, 1}}), table);
    drl_set_parent(stage.world, add_card((pane){{-2.1f, 2.1f}, {0, 0}, {1, 0, 0, 1}}), table);
    drl_set_parent(stage.world, add_card((pane){{-1.7f, 1.7f}, {0, 0}, {0, 1, 0, 0.5f}}), table);
    stage_each_way("static_mesh", check_top_card_is_whole);
}

static void check_two_layers_of_half_red(void) {
    assert_shown(-2, 0, 0xBC0000);
    assert_shown(0, 0, 0xE10000);
}

Test(order, a_shader_with_its_own_outputs_is_drawn_once_and_hides_nothing) {
    const pane panes[] = {near_red, {{-3, 1}, {-1, -1}, {1, 1, 1, 1}}};
    pane_vertices vertices;
    drl_mesh_part part = part_of(&vertices, panes, 2);
    drl_material_desc desc = *drl_material_get(stage.assets, part.material);
    desc.shader = &test_half_red_code;
    part.material = drl_material_create(stage.assets, &desc);
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh,
            .mesh = drl_mesh_create(stage.assets, &part, 1));
    stage_each_way("static_mesh", check_two_layers_of_half_red);
}
