#include "demo/scenes/showcase/parts.h"

enum {
    BAY_COUNT = 11,
    FLAGS_IN_BAY = 9,
};

static const float ring_radius = 11.5f;
static const float column_height = 4.6f;

/* `bays` is the distance along the half ring, in gaps between columns. */
static vec3s on_ring(float bays, float radius, float height) {
    return demo_around(0.258f + 0.484f * bays / BAY_COUNT, radius, height);
}

static vec3s paving(float u, float v, float time) {
    (void)time;
    return demo_around(u, (ring_radius + 1.2f) * (1 - v), 0);
}

static void add_paving(demo_stage *stage) {
    demo_grid grid;
    if (!demo_grid_open(&grid, 65, 9)) {
        return;
    }
    demo_grid_shape(&grid, paving, 0);
    for (uint32_t i = 0; i < grid.part.vertex_count; i++) {
        grid.uvs[i] = (vec2s){{grid.positions[i].x / 5, grid.positions[i].z / 5}};
    }
    grid.part.material = showcase_flagstones(stage->assets);
    drl_set(stage->world, drl_create(stage->world), drl_static_mesh,
            .mesh = drl_mesh_create(stage->assets, &grid.part, 1),
            .visibility.casts_shadow = false);
    demo_grid_close(&grid);
}

static vec3s fluted_shaft(float u, float v, float time) {
    (void)time;
    return demo_around(u, 0.33f - 0.06f * v * v + 0.014f * cosf(u * 28 * GLM_PIf),
                       v * column_height);
}

static void add_colonnade(demo_stage *stage) {
    const float top = column_height;
    const float middle = ring_radius;
    const vec2s ends[] = {{{0.56f, 0}},           {{0.56f, 0.16f}},      {{0.46f, 0.18f}},
                          {{0.48f, 0.27f}},       {{0.36f, 0.36f}},      {{0.2f, 0.36f}},
                          {{0.2f, top - 0.4f}},   {{0.32f, top - 0.4f}}, {{0.3f, top - 0.3f}},
                          {{0.48f, top - 0.12f}}, {{0.48f, top}}};
    const vec2s beam[] = {{{middle - 0.4f, top}},          {{middle + 0.4f, top}},
                          {{middle + 0.4f, top + 0.45f}},  {{middle + 0.62f, top + 0.6f}},
                          {{middle + 0.62f, top + 0.72f}}, {{middle - 0.62f, top + 0.72f}},
                          {{middle - 0.62f, top + 0.6f}},  {{middle - 0.4f, top + 0.45f}},
                          {{middle - 0.4f, top}}};
    const vec2s kerb[] = {{{middle + 1.5f, -0.5f}},
                          {{middle + 1.5f, 0.12f}},
                          {{middle + 1.1f, 0.12f}},
                          {{middle + 1.1f, 0}}};
    drl_world *world = stage->world;
    drl_assets *assets = stage->assets;
    const drl_material marble = demo_material(assets, 0xE6DFD4, 0, 0.55f);
    drl_set(world, drl_create(world), drl_static_mesh,
            .mesh = showcase_lathe(
                assets, (showcase_outline){SHOWCASE_POINTS(beam), .is_half = true}, marble));
    drl_set(world, drl_create(world), drl_static_mesh,
            .mesh = showcase_lathe(assets, (showcase_outline){SHOWCASE_POINTS(kerb)}, marble));

    const drl_entity column = drl_prefab_create(world, DRL_NO_ENTITY);
    drl_set(world, column, drl_static_mesh,
            .mesh = showcase_surface(assets, fluted_shaft, 57, 5, marble));
    drl_set(world, drl_attach(world, column, "ends"), drl_static_mesh,
            .mesh = showcase_lathe(assets, (showcase_outline){SHOWCASE_POINTS(ends)}, marble));
    for (int i = 0; i <= BAY_COUNT; i++) {
        drl_set(world, drl_instantiate(world, column, DRL_NO_ENTITY), drl_transform,
                .position = on_ring((float)i, ring_radius, 0));
    }
}

/* Returns a point on the cord that sags between the columns. */
static vec3s cord_at(float bays) {
    const float sag = 1 - 4 * powf(bays - floorf(bays) - 0.5f, 2);
    return on_ring(bays, ring_radius - 0.3f - 0.14f * sag, column_height - 0.45f - 0.6f * sag);
}

static void add_bunting(demo_stage *stage) {
    static const uint32_t dyes[] = {0xC8453C, 0xE0A43A, 0x2F8F9D};
    vec3s cord[BAY_COUNT * FLAGS_IN_BAY + 1];
    vec3s corners[BAY_COUNT * FLAGS_IN_BAY][3];
    drl_color colors[BAY_COUNT * FLAGS_IN_BAY][3];
    for (uint32_t i = 0; i < DRL_COUNT_OF(cord); i++) {
        cord[i] = cord_at((float)i / FLAGS_IN_BAY);
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(corners); i++) {
        const bool gives_way_to_a_bulb = i % FLAGS_IN_BAY == FLAGS_IN_BAY / 2;
        corners[i][0] = glms_vec3_lerp(cord[i], cord[i + 1], 0.12f);
        corners[i][1] = glms_vec3_lerp(cord[i], cord[i + 1], 0.88f);
        corners[i][2] = glms_vec3_muladds(DRL_UP, gives_way_to_a_bulb ? -0.1f : -0.38f,
                                          glms_vec3_center(cord[i], cord[i + 1]));
        for (int corner = 0; corner < 3; corner++) {
            colors[i][corner] = drl_srgb(dyes[i % DRL_COUNT_OF(dyes)]);
        }
    }
    const drl_mesh_part line = {.vertex_count = DRL_COUNT_OF(cord), .positions = cord};
    const drl_mesh_part flags = {
        .vertex_count = 3 * DRL_COUNT_OF(corners), .positions = corners[0], .colors = colors[0]};
    const drl_entity bunting = drl_create(stage->world);
    drl_set(stage->world, bunting, drl_lines, .mesh = drl_mesh_create(stage->assets, &line, 1),
            .tint = drl_srgb(0x40302A), .width = 1.5f, .is_strip = true);
    drl_set(stage->world, bunting, drl_triangles, .mesh = drl_mesh_create(stage->assets, &flags, 1),
            .tint = {0.6f, 0.55f, 0.5f, 1}, .is_double_sided = true);
}

void showcase_add_court(demo_stage *stage) {
    add_paving(stage);
    add_colonnade(stage);
    add_bunting(stage);
    const drl_color color = drl_srgb(0xFFB060);
    const drl_static_mesh bulb = showcase_bulb(stage->assets, color, 40);
    for (int i = 0; i < BAY_COUNT; i++) {
        const vec3s place = glms_vec3_muladds(DRL_UP, -0.2f, cord_at((float)i + 0.5f));
        drl_set(stage->world,
                showcase_place(stage->world, DRL_NO_ENTITY, bulb, place, glms_vec3_fill(0.2f)),
                drl_point_light, .color = color, .intensity = 4, .range = 4.5f,
                .casts_shadows = false);
    }
}
