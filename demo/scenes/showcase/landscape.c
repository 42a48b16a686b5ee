#include "demo/scenes/showcase/parts.h"

static void add_sky(demo_stage *stage) {
    drl_world *world = stage->world;
    const drl_entity air = drl_create(world);
    drl_set_name(world, air, "air");
    drl_set(world, air, drl_sky, .zenith = drl_srgb(0x2870B8), .horizon = drl_srgb(0xFFB468),
            .ground = drl_srgb(0x585040), .sun_size = 0.009f);
    drl_set(world, air, drl_fog, .color = drl_srgb(0xDCA878), .density = 0.003f, .start = 16,
            .falloff = 0.12f);
    demo_add_sun(world, drl_vec3(-2.6f, 2.6f, -10),
                 DRL_MAKE(drl_directional_light, .color = drl_srgb(0xFFC48C), .intensity = 13,
                          .casts_shadows = true,
                          .shadow_distance = demo_is_high_quality(stage) ? 50 : 24,
                          .shadow_cascades = demo_is_high_quality(stage) ? 4 : 1,
                          .shadow_map_size = demo_is_high_quality(stage) ? 2048 : 1024));

    vec3s stars[700];
    drl_color colors[DRL_COUNT_OF(stars)];
    for (uint32_t i = 0; i < DRL_COUNT_OF(stars); i++) {
        const float elevation = 0.26f + 0.7f * demo_random(3 * i + 1);
        stars[i] = demo_around(demo_random(3 * i), 400 * cosf(elevation), 400 * sinf(elevation));
        colors[i] =
            (drl_color){1, 1, 1, demo_random(3 * i + 2) * glm_smoothstep(0.2f, 0.5f, elevation)};
    }
    const drl_mesh_part part = {
        .vertex_count = DRL_COUNT_OF(stars), .positions = stars, .colors = colors};
    drl_set(world, drl_create(world), drl_points, .mesh = drl_mesh_create(stage->assets, &part, 1),
            .size = 1.5f, .blend = DRL_BLEND_ADDITIVE);
}

static float ground_height(float x, float z) {
    const float radius = hypotf(x, z);
    const float hills = showcase_noise(x / 28 + 50, z / 28 + 50, 100);
    const float ridges = 1 - fabsf(2 * showcase_noise(x / 75 + 20, z / 75 + 20, 100) - 1);
    return glm_smoothstep(18, 60, radius) * 3.5f * hills +
           glm_smoothstep(110, 260, radius) * (13 * ridges + 2 * hills) - 0.4f;
}

static vec3s ground(float u, float v, float time) {
    (void)time;
    vec3s point = demo_around(u, 10 + 290 * (1 - v) * (1 - v), 0);
    point.y = ground_height(point.x, point.z);
    return point;
}

static vec3s tree_place(uint32_t number, float nearest, float farthest) {
    vec3s place = demo_around(demo_random(3 * number),
                              glm_lerp(nearest, farthest, demo_random(3 * number + 1)), 0);
    place.y = ground_height(place.x, place.z) - 0.2f;
    return place;
}

/* Near trees are meshes. Far trees are sprites, since the fog hides the difference. */
static void add_trees(demo_stage *stage) {
    static const vec2s fir[] = {
        {{0.03f, 0}},     {{0.03f, 0.14f}}, {{0.24f, 0.12f}}, {{0.11f, 0.36f}}, {{0.19f, 0.33f}},
        {{0.07f, 0.58f}}, {{0.14f, 0.55f}}, {{0.04f, 0.78f}}, {{0.09f, 0.75f}}, {{0, 1}}};
    drl_world *world = stage->world;
    const drl_mesh mesh = showcase_lathe(stage->assets, (showcase_outline){SHOWCASE_POINTS(fir)},
                                         demo_material(stage->assets, 0x2E5A40, 0, 1));
    for (uint32_t i = 0; i < 60; i++) {
        const vec3s place = tree_place(i, 24, 60);
        const bool hides_the_sun = place.z < 0 && fabsf(place.x / place.z - 0.25f) < 0.3f;
        if (!hides_the_sun) {
            drl_set(world,
                    demo_create_at(world, place, glms_vec3_fill(4 + 3.5f * demo_random(3 * i + 2))),
                    drl_static_mesh, .mesh = mesh);
        }
    }
    const drl_texture tree = demo_paint(stage->assets, 128, 256, demo_paint_tree);
    for (uint32_t i = 100; i < 400; i++) {
        const float height = 4 + 3 * demo_random(3 * i + 2);
        drl_set(world, demo_create_at(world, tree_place(i, 65, 130), glms_vec3_one()), drl_sprite,
                .texture = tree, .size = {{height / 2, height}}, .tint = {0.2f, 0.2f, 0.3f, 1},
                .pivot.y = 1, .facing = DRL_FACING_AXIS, .blend = DRL_BLEND_CUTOUT);
    }
}

void showcase_add_landscape(demo_stage *stage) {
    add_sky(stage);
    add_trees(stage);
    /* Grass has no flat face to glare under a low sun. */
    drl_material_desc grass = drl_material_defaults();
    grass.color = drl_srgb(0x506C34);
    grass.specular = 0;
    drl_set(stage->world, drl_create(stage->world), drl_static_mesh,
            .visibility.layers = SHOWCASE_UNCAPTURED, .visibility.casts_shadow = false,
            .mesh = showcase_surface(stage->assets, ground, 121, 25,
                                     drl_material_create(stage->assets, &grass)));
}
