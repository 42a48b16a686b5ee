#include "demo/scenes/showcase/showcase.h"

typedef struct water {
    demo_grid grid;
} water;

static drl_result open_water(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    return demo_grid_open(&((water *)value)->grid, 41, 33) ? DRL_OK : DRL_ERROR_MEMORY;
}

static void close_water(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    demo_grid_close(&((water *)value)->grid);
}

DRL_COMPONENT_DEFINE(water, .init = open_water, .destroy = close_water);

static vec3s ripples(float u, float v, float time) {
    const float radius = 2.45f * (1 - v);
    return demo_around(
        u, radius,
        0.42f + 0.03f * sinf(radius * 9 - time * 4 + sinf(u * 6 * GLM_PIf) * radius / 3));
}

static void stir(drl_span *span, const drl_tick *tick) {
    water *pools = drl_write(span, water);
    const drl_dynamic_mesh *meshes = drl_read(span, drl_dynamic_mesh);
    for (uint32_t i = 0; pools && meshes && i < span->count; i++) {
        demo_grid_shape(&pools[i].grid, ripples, (float)tick->time);
        drl_mesh_replace(tick->user, meshes[i].mesh, &pools[i].grid.part, 1);
    }
}

/* Up the outside of the rim, over it, and down to the spout in the middle. */
static vec3s basin(float u, float v, float time) {
    static const vec2s outline[] = {{{2.85f, 0}},    {{2.75f, 0.5f}}, {{2.72f, 0.6f}},
                                    {{2.45f, 0.6f}}, {{2.38f, 0.2f}}, {{0.45f, 0.2f}},
                                    {{0.16f, 0.8f}}, {{0.3f, 1.2f}},  {{0, 1.2f}}};
    (void)time;
    const float along = glm_clamp_zo(v) * (DRL_COUNT_OF(outline) - 1);
    const uint32_t corner = (uint32_t)fminf(along, DRL_COUNT_OF(outline) - 2);
    const vec2s point = glms_vec2_lerp(outline[corner], outline[corner + 1], along - (float)corner);
    return demo_around(u, point.x, point.y);
}

void showcase_add_fountain(demo_stage *stage) {
    drl_world *world = stage->world;
    drl_assets *assets = stage->assets;
    drl_set(world, drl_create(world), drl_static_mesh,
            .mesh =
                showcase_surface(assets, basin, 49, 33, demo_material(assets, 0xD8D2C8, 0, 0.6f)));

    const drl_entity pool = drl_create(world);
    drl_add(world, pool, water);
    drl_set(world, pool, drl_dynamic_mesh, .mesh = drl_mesh_create(assets, NULL, 0),
            .material = demo_material(assets, 0x3FA9D6, 0.35f, 0.22f),
            .visibility.casts_shadow = false);
    drl_system_add(world, &(drl_system_desc){.name = "water",
                                             .writes = DRL_TYPES(water),
                                             .reads = DRL_TYPES(drl_dynamic_mesh),
                                             .is_exclusive = true,
                                             .run = stir,
                                             .user = assets});

    drl_set(world, demo_create_at(world, drl_vec3(0, 1.2f, 0), glms_vec3_one()), drl_particles,
            .rate = 1400, .lifetime = 1.5f, .lifetime_variation = 0.15f, .velocity.y = 4.9f,
            .spread = 1.15f, .acceleration.y = -7, .start_size = 0.1f, .end_size = 0.17f,
            .start_color = {0.7f, 0.9f, 1, 0.9f}, .end_color = {0.2f, 0.5f, 1, 0.35f},
            .texture = demo_paint(assets, 32, 32, demo_paint_glow), .blend = DRL_BLEND_ADDITIVE);
}
