#include "demo/scenes/showcase/showcase.h"

drl_mesh showcase_surface(drl_assets *assets, demo_surface *surface, uint32_t columns,
                          uint32_t rows, drl_material material) {
    demo_grid grid;
    if (!demo_grid_open(&grid, columns, rows)) {
        return (drl_mesh){0};
    }
    demo_grid_shape(&grid, surface, 0);
    grid.part.material = material;
    const drl_mesh mesh = drl_mesh_create(assets, &grid.part, 1);
    demo_grid_close(&grid);
    return mesh;
}

static vec3s dome(float u, float v, float time) {
    (void)time;
    const float elevation = (v * 1.1f - 0.1f) * GLM_PI_2f;
    return demo_around(-u, 300 * cosf(elevation), 300 * sinf(elevation));
}

static drl_color blend(drl_color from, drl_color to, float share) {
    return (drl_color){glm_lerp(from.r, to.r, share), glm_lerp(from.g, to.g, share),
                       glm_lerp(from.b, to.b, share), 1};
}

static void add_sky(demo_stage *stage) {
    demo_grid grid;
    if (!demo_grid_open(&grid, 33, 56)) {
        return;
    }
    demo_grid_shape(&grid, dome, 0);
    for (uint32_t i = 0; i < grid.part.vertex_count; i++) {
        const float height = grid.positions[i].y / 300;
        const drl_color low =
            blend(drl_srgb(0xF2A76B), drl_srgb(0x8A6C9E), glm_smoothstep(0, 0.1f, height));
        grid.colors[i] = blend(low, drl_srgb(0x18224A), glm_smoothstep(0.02f, 0.24f, height));
    }
    drl_set(stage->world, drl_create(stage->world), drl_triangles,
            .mesh = drl_mesh_create(stage->assets, &grid.part, 1));
    demo_grid_close(&grid);

    vec3s stars[900];
    for (uint32_t i = 0; i < DRL_COUNT_OF(stars); i++) {
        stars[i] = glms_vec3_scale(
            dome(demo_random(2 * i), 0.18f + 0.5f * demo_random(2 * i + 1), 0), 0.9f);
    }
    const drl_mesh_part part = {.vertex_count = DRL_COUNT_OF(stars), .positions = stars};
    drl_set(stage->world, drl_create(stage->world), drl_points,
            .mesh = drl_mesh_create(stage->assets, &part, 1), .size = 1.5f,
            .tint = drl_srgb(0xD8DEFF));
}

static vec3s lawn(float u, float v, float time) {
    (void)time;
    const float radius = 120 * (1 - v) * (1 - v);
    const float hills = glm_smoothstep(30, 90, radius) *
                        (2.5f + 1.5f * sinf(u * 14 * GLM_PIf) + sinf(u * 26 * GLM_PIf));
    return demo_around(u, radius, hills - 0.1f);
}

static vec3s paving(float u, float v, float time) {
    (void)time;
    return demo_around(u, 9 * (1 - v), 0);
}

static void add_paving(demo_stage *stage) {
    demo_grid grid;
    if (!demo_grid_open(&grid, 49, 7)) {
        return;
    }
    demo_grid_shape(&grid, paving, 0);
    for (uint32_t i = 0; i < grid.part.vertex_count; i++) {
        grid.uvs[i] = (vec2s){{grid.positions[i].x / 6, grid.positions[i].z / 6}};
    }
    drl_material_desc stone = drl_material_defaults();
    stone.color_map.texture = demo_paint(stage->assets, 512, 512, demo_paint_tiles);
    grid.part.material = drl_material_create(stage->assets, &stone);
    drl_set(stage->world, drl_create(stage->world), drl_static_mesh,
            .mesh = drl_mesh_create(stage->assets, &grid.part, 1),
            .visibility.casts_shadow = false);
    demo_grid_close(&grid);
}

static vec3s shaft(float u, float v, float time) {
    (void)time;
    const float flare = 1 - glm_smoothstep(0.04f, 0.1f, fminf(v, 1 - v));
    return demo_around(u, v < 1 ? 0.26f - 0.04f * v + 0.14f * flare : 0, 3 * fminf(v, 0.97f));
}

/* A mesh of two parts: a stone shaft, and a golden ball on it. */
static drl_mesh make_pillar(drl_assets *assets) {
    const drl_mesh column =
        showcase_surface(assets, shaft, 17, 41, demo_material(assets, 0xE8E0D2, 0, 0.7f));
    const drl_mesh_data *sphere = drl_mesh_get(assets, drl_mesh_sphere(assets));
    vec3s *ball = sphere ? drl_allocate(sphere->parts[0].vertex_count, sizeof(vec3s)) : NULL;
    drl_mesh pillar = {0};
    if (ball && column.generation) {
        drl_mesh_part parts[] = {drl_mesh_get(assets, column)->parts[0], sphere->parts[0]};
        for (uint32_t i = 0; i < parts[1].vertex_count; i++) {
            ball[i] = glms_vec3_muladds(parts[1].positions[i], 0.55f, drl_vec3(0, 3.17f, 0));
        }
        parts[1].positions = ball;
        parts[1].material = demo_material(assets, 0xFFC95C, 1, 0.3f);
        pillar = drl_mesh_create(assets, parts, DRL_COUNT_OF(parts));
    }
    drl_free(ball);
    drl_mesh_release(assets, column);
    return pillar;
}

void showcase_add_grounds(demo_stage *stage) {
    drl_world *world = stage->world;
    add_sky(stage);
    add_paving(stage);
    drl_set(world, drl_create(world), drl_static_mesh, .visibility.casts_shadow = false,
            .mesh = showcase_surface(stage->assets, lawn, 81, 25,
                                     demo_material(stage->assets, 0x4F7A4A, 0, 1)));
    const drl_mesh pillar = make_pillar(stage->assets);
    for (int i = 0; i < 10; i++) {
        drl_set(
            world,
            demo_create_at(world, demo_around(((float)i + 0.5f) / 10, 8.2f, 0), glms_vec3_one()),
            drl_static_mesh, .mesh = pillar);
    }
    const drl_texture tree = demo_paint(stage->assets, 128, 256, demo_paint_tree);
    for (uint32_t i = 0; i < 110; i++) {
        const float height = 3 + 2.5f * demo_random(3 * i);
        const vec3s place =
            demo_around(demo_random(3 * i + 1), 22 + 14 * demo_random(3 * i + 2), -0.1f);
        drl_set(world, demo_create_at(world, place, glms_vec3_one()), drl_sprite, .texture = tree,
                .size = {{height / 2, height}}, .pivot.y = 1, .facing = DRL_FACING_AXIS,
                .blend = DRL_BLEND_CUTOUT, .visibility.casts_shadow = true);
    }
}
