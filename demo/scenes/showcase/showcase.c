/* A plaza at dusk, with every kind in it. */
#include "demo/scenes/showcase/showcase.h"

typedef struct spin {
    float speed;
} spin;

DRL_COMPONENT_DEFINE(spin, .required = DRL_TYPES(drl_transform),
                     .fields = DRL_FIELDS(DRL_FIELD(spin, speed)));

static void turn(drl_span *span, const drl_tick *tick) {
    drl_transform *transforms = drl_write(span, drl_transform);
    const spin *spins = drl_read(span, spin);
    for (uint32_t i = 0; transforms && spins && i < span->count; i++) {
        drl_transform_rotate(&transforms[i], DRL_UP, spins[i].speed * tick->dt);
    }
}

/* Glass balls and turning coins, on a ring that goes round the fountain. */
static void add_carousel(demo_stage *stage) {
    drl_world *world = stage->world;
    const uint32_t cell = 64;
    const drl_texture coins =
        demo_paint(stage->assets, cell * DEMO_COIN_FRAMES, cell, demo_paint_coin_strip);
    drl_material_desc desc = drl_material_defaults();
    desc.blend = DRL_BLEND_ALPHA;
    desc.roughness = 0.15f;
    const drl_material glass = drl_material_create(stage->assets, &desc);
    const drl_entity hub = drl_create(world);
    drl_set(world, hub, spin, .speed = 0.3f);
    for (int i = 0; i < 14; i++) {
        const float turns = (float)i / 14;
        const drl_entity rider =
            demo_create_at(world, demo_around(turns, 3.8f, 0.95f), drl_vec3(0.75f, 0.75f, 0.75f));
        drl_set_parent(world, rider, hub);
        if (i % 2) {
            const vec3s hue = demo_around(turns, 0.45f, 0);
            drl_set(world, rider, drl_static_mesh, .mesh = drl_mesh_sphere(stage->assets),
                    .material = glass, .tint = {0.5f + hue.x, 0.5f + hue.z, 0.5f - hue.x, 0.65f});
        } else {
            drl_set(world, rider, drl_sprite, .texture = coins, .size = {{0.75f, 0.75f}});
            drl_set(world, rider, drl_flipbook, .first_cell = {0, 0, cell, cell},
                    .frame_count = DEMO_COIN_FRAMES, .time = turns);
        }
    }
}

static void add_garland(demo_stage *stage) {
    vec3s points[201];
    drl_color colors[DRL_COUNT_OF(points)];
    for (uint32_t i = 0; i < DRL_COUNT_OF(points); i++) {
        const float turns = (float)i / (DRL_COUNT_OF(points) - 1);
        const float sag = 1 - 4 * powf(fmodf(turns * 10, 1) - 0.5f, 2);
        points[i] = demo_around(turns + 0.05f, 8.2f - 0.4f * sag, 2.8f - 0.55f * sag);
        colors[i] = (drl_color){1, 0.25f + 0.5f * sag, 0.15f + 0.2f * sag, 1};
    }
    const drl_mesh_part part = {
        .vertex_count = DRL_COUNT_OF(points), .positions = points, .colors = colors};
    drl_set(stage->world, drl_create(stage->world), drl_lines,
            .mesh = drl_mesh_create(stage->assets, &part, 1), .width = 2, .is_strip = true);
}

drl_result demo_showcase(demo_stage *stage) {
    drl_world *world = stage->world;
    showcase_add_grounds(stage);
    showcase_add_fountain(stage);
    showcase_add_plants(stage);
    add_carousel(stage);
    add_garland(stage);
    drl_set(world, demo_create_at(world, drl_vec3(0, 5.1f, 0), glms_vec3_one()), drl_text,
            .text = "Drawlane", .size = 1.25f, .pivot = {{0.5f, 0.5f}},
            .color = {1.6f, 1.5f, 1.3f, 1});
    drl_system_add(world, &(drl_system_desc){.name = "spin",
                                             .writes = DRL_TYPES(drl_transform),
                                             .reads = DRL_TYPES(spin),
                                             .run = turn});

    demo_add_sun(world, drl_vec3(-5, 2.8f, 2),
                 DRL_MAKE(drl_directional_light, .color = drl_srgb(0xFFD2A0), .intensity = 3.6f,
                          .casts_shadows = true, .shadow_distance = 32));
    drl_set(world, drl_create(world), drl_ambient_light, .sky = drl_srgb(0x8E9CE0),
            .ground = drl_srgb(0x8A6A58), .intensity = 0.5f);
    drl_set(world, demo_add_camera(stage, drl_vec3(0, 4.4f, 14), drl_vec3(0, 1.9f, 0), 0.05f),
            drl_camera, .near_plane = 0.3f, .tone_mapping = true);
    return drl_error_code();
}
