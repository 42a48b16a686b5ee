#include "demo/scenes/showcase/parts.h"

#include "demo/scenes/saved_types.h"

typedef struct water {
    demo_grid grid;
} water;

static drl_result open_water(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    return demo_grid_open(&((water *)value)->grid, 49, 41) ? DRL_OK : DRL_ERROR_MEMORY;
}

static void close_water(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    demo_grid_close(&((water *)value)->grid);
}

DRL_COMPONENT_DEFINE(water, .init = open_water, .destroy = close_water, .fields = DRL_NO_FIELDS);

const drl_types demo_fountain_types = DRL_TYPES(water);

static vec3s ripples(float u, float v, float time) {
    const float radius = 2.45f * (1 - v);
    return demo_around(
        u, radius,
        0.44f + 0.012f * sinf(radius * 9 - time * 4 + sinf(u * 6 * GLM_PIf) * radius / 3));
}

static void stir(drl_span *span, const drl_tick *tick) {
    water *pools = drl_write(span, water);
    const drl_dynamic_mesh *meshes = drl_read(span, drl_dynamic_mesh);
    for (uint32_t i = 0; pools && meshes && i < span->count; i++) {
        demo_grid_shape(&pools[i].grid, ripples, (float)tick->time);
        drl_mesh_replace(tick->user, meshes[i].mesh, &pools[i].grid.part, 1);
    }
}

/* The basin's profile: up the outside of the rim, over the rim, and on to the bowl in the
 * middle. */
static const vec2s basin[] = {
    {{2.95f, 0}},    {{2.95f, 0.1f}},  {{2.75f, 0.14f}}, {{2.72f, 0.46f}}, {{2.84f, 0.52f}},
    {{2.84f, 0.6f}}, {{2.42f, 0.6f}},  {{2.42f, 0.2f}},  {{0.55f, 0.2f}},  {{0.45f, 0.55f}},
    {{0.2f, 0.7f}},  {{0.15f, 1.15f}}, {{0.55f, 1.3f}},  {{0.8f, 1.5f}},   {{0.82f, 1.56f}},
    {{0.7f, 1.56f}}, {{0, 1.45f}}};

void showcase_add_fountain(demo_stage *stage) {
    drl_world *world = stage->world;
    drl_assets *assets = stage->assets;
    drl_set(world, drl_create(world), drl_static_mesh,
            .mesh = showcase_lathe(assets, (showcase_outline){SHOWCASE_POINTS(basin)},
                                   demo_material(assets, 0xE0DAD0, 0, 0.4f)));

    const drl_entity pool = drl_create(world);
    drl_add(world, pool, water);
    drl_set(world, pool, drl_dynamic_mesh, .mesh = drl_mesh_create(assets, NULL, 0),
            .material = demo_material(assets, 0x1C7E9C, 0.2f, 0.12f),
            .visibility.layers = SHOWCASE_UNCAPTURED, .visibility.casts_shadow = false);
    drl_system_add(world, &(drl_system_desc){.name = "water",
                                             .writes = DRL_TYPES(water),
                                             .reads = DRL_TYPES(drl_dynamic_mesh),
                                             .is_exclusive = true,
                                             .run = stir,
                                             .user = assets});

    drl_set(world, demo_create_at(world, drl_vec3(0, 1.5f, 0), glms_vec3_one()), drl_particles,
            .rate = 3000, .lifetime = 1.6f, .lifetime_variation = 0.1f, .velocity.y = 4.7f,
            .spread = 0.9f, .acceleration.y = -7, .start_size = 0.04f, .end_size = 0.05f,
            .start_color = {2, 1.7f, 1.3f, 0.8f}, .end_color = {0.7f, 0.8f, 0.9f, 0.5f},
            .texture = demo_paint(assets, 32, 32, demo_paint_glow),
            .visibility.layers = SHOWCASE_UNCAPTURED);
}
