/* The hall has three arches on each side. Those that face the sun are open, and the others are
 * walled up. */
#include "demo/scenes/showcase/parts.h"

static const float bay_width = 3;
static const float half_width = 4.5f; /* to the inner faces of the walls */
static const float wall_thickness = 0.5f;
static const float wall_height = 4.5f;
static const float arch_radius = 1.2f;
static const float arch_foot = 2.5f; /* the height at which an arch springs from its piers */

/* Two by two tiles of veined marble, light and dark. */
static drl_color paint_marble(float u, float v) {
    const uint32_t tile = (uint32_t)(2 * u) + 2 * (uint32_t)(2 * v);
    const float x = 8 * u + 11 * (float)tile;
    const float cloud = 0.6f * showcase_noise(x, 8 * v, 64) +
                        0.28f * showcase_noise(3 * x, 24 * v, 192) +
                        0.12f * showcase_noise(9 * x, 72 * v, 576);
    const float vein = powf(1 - fabsf(sinf(9 * (u + (tile % 2 ? v : -v)) + 5 * cloud)), 5);
    const float light = 0.74f - 0.14f * vein - 0.08f * cloud;
    const float dark = 0.2f + 0.12f * vein + 0.08f * cloud;
    return tile % 3 ? (drl_color){dark, 1.08f * dark, 1.15f * dark, 1}
                    : (drl_color){light, 0.97f * light, 0.92f * light, 1};
}

static void add_floor(demo_stage *stage, drl_entity hall) {
    drl_material_desc marble = drl_material_defaults();
    marble.roughness = 0.05f;
    marble.ior = 1.7f;
    marble.color_map.texture = demo_paint(stage->assets, 384, 384, paint_marble);
    marble.color_map.scale = (vec2s){{7, 7}};
    marble.color_map.rotation = GLM_PI_4f;
    showcase_place(stage->world, hall,
                   DRL_MAKE(drl_static_mesh, .mesh = drl_mesh_plane(stage->assets),
                            .material = drl_material_create(stage->assets, &marble),
                            .visibility.casts_shadow = false),
                   glms_vec3_zero(), drl_vec3(2 * half_width, 1, 2 * half_width));
}

/* One face of the wall above an arch, from the arch's centre. */
static vec3s spandrel(float u, float v, float time) {
    (void)time;
    return drl_vec3(-arch_radius * cosf(u * GLM_PIf),
                    glm_lerp(arch_radius * sinf(u * GLM_PIf), wall_height - arch_foot, v),
                    wall_thickness / 2);
}

static drl_static_mesh block_of(drl_assets *assets, drl_material material) {
    return DRL_MAKE(drl_static_mesh, .mesh = drl_mesh_cube(assets), .material = material);
}

/* The origins of the next two prefabs are on the floor, in the middle of the wall. */
static drl_entity make_arch(demo_stage *stage, drl_material plaster, drl_material stone) {
    const float inner = arch_radius - 0.03f;
    const float face = wall_thickness / 2;
    const vec2s moulding[] = {{{inner, -face - 0.03f}},
                              {{inner + 0.28f, -face - 0.03f}},
                              {{inner + 0.28f, face + 0.07f}},
                              {{inner + 0.2f, face + 0.07f}},
                              {{inner + 0.17f, face + 0.03f}},
                              {{inner + 0.03f, face + 0.03f}},
                              {{inner, face}},
                              {{inner, -face - 0.03f}}};
    drl_world *world = stage->world;
    const drl_entity arch = drl_prefab_create(world, DRL_NO_ENTITY);
    const vec3s center = drl_vec3(0, arch_foot, 0);
    const drl_static_mesh wall = DRL_MAKE(
        drl_static_mesh, .mesh = showcase_surface(stage->assets, spandrel, 17, 2, plaster));
    showcase_place(world, arch, wall, center, glms_vec3_one());
    showcase_place(world, arch, wall, center, drl_vec3(-1, 1, -1));
    const drl_entity ring = drl_attach(world, arch, "moulding");
    drl_set(world, ring, drl_transform, .position = center,
            .rotation = drl_rotation_about(DRL_RIGHT, GLM_PI_2f));
    drl_set(world, ring, drl_static_mesh,
            .mesh = showcase_lathe(stage->assets,
                                   (showcase_outline){SHOWCASE_POINTS(moulding), .is_half = true},
                                   stone));
    return arch;
}

static drl_entity make_pier(demo_stage *stage, drl_material plaster, drl_material stone) {
    const struct {
        float bottom;
        float top;
        float overhang;
    } blocks[] = {{0.3f, wall_height, 0.01f},
                  {0, 0.22f, 0.08f},
                  {0.22f, 0.3f, 0.045f},
                  {arch_foot - 0.2f, arch_foot - 0.1f, 0.05f},
                  {arch_foot - 0.1f, arch_foot, 0.1f}};
    const drl_entity pier = drl_prefab_create(stage->world, DRL_NO_ENTITY);
    for (uint32_t i = 0; i < DRL_COUNT_OF(blocks); i++) {
        showcase_place(stage->world, pier, block_of(stage->assets, i == 0 ? plaster : stone),
                       drl_vec3(0, (blocks[i].bottom + blocks[i].top) / 2, 0),
                       drl_vec3(bay_width - 2 * arch_radius + 2 * blocks[i].overhang,
                                blocks[i].top - blocks[i].bottom,
                                wall_thickness + 2 * blocks[i].overhang));
    }
    return pier;
}

static void add_walls_and_roof(demo_stage *stage, drl_entity hall) {
    drl_world *world = stage->world;
    drl_assets *assets = stage->assets;
    const drl_material plaster = demo_material(assets, 0xE6E0D6, 0, 0.9f);
    const drl_static_mesh stone = block_of(assets, demo_material(assets, 0xF2EEE6, 0, 0.55f));
    const drl_static_mesh panel = block_of(assets, demo_material(assets, 0x3878B0, 0, 0.85f));
    const drl_static_mesh wood = block_of(assets, demo_material(assets, 0x8A6448, 0, 0.6f));
    const drl_entity arch = make_arch(stage, plaster, stone.material);
    const drl_entity pier = make_pier(stage, plaster, stone.material);
    const float length = 2 * (half_width + wall_thickness);
    for (int side = 0; side < 4; side++) {
        const float turns = (float)side / 4;
        const drl_entity wall = drl_create(world);
        drl_set_parent(world, wall, hall);
        drl_set(world, wall, drl_transform,
                .position = demo_around(turns, -half_width - wall_thickness / 2, 0),
                .rotation = drl_rotation_about(DRL_UP, 2 * GLM_PIf * turns));
        for (int i = -3; i <= 3; i++) {
            drl_set(world, drl_instantiate(world, i % 2 ? pier : arch, wall), drl_transform,
                    .position.x = (float)i * bay_width / 2);
        }
        /* The step under the wall, and the cornice. */
        showcase_place(world, wall, stone, drl_vec3(0.35f, -0.35f, -0.1f),
                       drl_vec3(2 * half_width + 0.7f, 0.7f, 0.7f));
        showcase_place(world, wall, stone, drl_vec3(0, wall_height - 0.34f, 0),
                       drl_vec3(length, 0.12f, wall_thickness + 0.2f));
        for (int i = -1; i <= 1 && (side == 1 || side == 2); i++) {
            showcase_place(world, wall, panel, drl_vec3((float)i * bay_width, 2, 0),
                           drl_vec3(2 * arch_radius, 4, 0.2f));
        }
    }
    for (int i = -4; i <= 4; i++) {
        showcase_place(world, hall, wood, drl_vec3((float)i, wall_height - 0.14f, 0),
                       drl_vec3(0.18f, 0.28f, 2 * half_width));
    }
    showcase_place(world, hall, stone, drl_vec3(0, wall_height + 0.15f, 0),
                   drl_vec3(length + 0.7f, 0.3f, length + 0.7f));
}

/* One cell of a lattice of overlapping rings. */
static drl_color paint_lattice(float u, float v) {
    const float to_centre = hypotf(u - 0.5f, v - 0.5f);
    const float to_corner = hypotf(0.5f - fabsf(u - 0.5f), 0.5f - fabsf(v - 0.5f));
    const float to_ring = fminf(fabsf(to_centre - 0.5f), fabsf(to_corner - 0.5f));
    return (drl_color){1, 1, 1, 1 - glm_smoothstep(0.04f, 0.09f, to_ring)};
}

/* A point light in a pierced brass ball, which throws its pattern on the wall. */
static void add_lantern(demo_stage *stage, drl_entity hall) {
    drl_world *world = stage->world;
    drl_assets *assets = stage->assets;
    drl_material_desc brass = drl_material_defaults();
    brass.color = drl_srgb(0xB98A48);
    brass.metallic = 1;
    brass.roughness = 0.45f;
    const drl_static_mesh rod = block_of(assets, drl_material_create(assets, &brass));
    brass.blend = DRL_BLEND_CUTOUT;
    brass.is_double_sided = true;
    brass.color_map.texture = demo_paint(assets, 64, 64, paint_lattice);
    brass.color_map.scale = (vec2s){{10, 5}};
    const drl_static_mesh cage = DRL_MAKE(drl_static_mesh, .mesh = drl_mesh_sphere(assets),
                                          .material = drl_material_create(assets, &brass),
                                          .visibility.layers = SHOWCASE_UNCAPTURED);
    const drl_color color = drl_srgb(0xFFCC98);
    const vec3s place = drl_vec3(-3.65f, 2.35f, -2.45f);
    showcase_place(world, hall, cage, place, drl_vec3(0.56f, 0.64f, 0.56f));
    showcase_place(world, hall, rod, drl_vec3(place.x, 3.6f, place.z),
                   drl_vec3(0.02f, 1.9f, 0.02f));
    drl_set(
        world,
        showcase_place(world, hall, showcase_bulb(assets, color, 150), place, glms_vec3_fill(0.2f)),
        drl_point_light, .color = color, .intensity = 8, .range = 5.5f);
}

void showcase_add_hall(demo_stage *stage, drl_entity hall) {
    drl_world *world = stage->world;
    add_floor(stage, hall);
    add_walls_and_roof(stage, hall);
    add_lantern(stage, hall);

    const drl_entity spot = drl_attach(world, hall, "spot light");
    drl_transform aim = DRL_MAKE(drl_transform, .position = drl_vec3(1.6f, 4.1f, 1.2f));
    drl_transform_look_at(&aim, drl_vec3(0, 0.7f, 0), DRL_UP);
    drl_put(world, spot, drl_transform, &aim);
    drl_set(world, spot, drl_spot_light, .color = drl_srgb(0xF4F4FF), .intensity = 30, .range = 7,
            .inner_angle = 0.2f, .outer_angle = 0.5f);

    /* Nothing that the probe captures ever changes. */
    const drl_entity probe = drl_attach(world, hall, "probe");
    drl_set(world, probe, drl_transform, .position.y = wall_height / 2);
    drl_set(world, probe, drl_light_probe, .capture_offset = drl_vec3(1.3f, -1.5f, 1.3f),
            .size = drl_vec3(2 * half_width + 0.4f, wall_height, 2 * half_width + 0.4f),
            .refresh_interval = INFINITY, .layers = SHOWCASE_CAPTURED);

    const drl_entity title = drl_attach(world, hall, "title");
    drl_set(world, title, drl_transform, .position = drl_vec3(-half_width - 0.13f, 2.2f, 0),
            .rotation = drl_rotation_about(DRL_UP, GLM_PI_2f));
    drl_set(world, title, drl_text, .text = "Drawlane", .size = 0.42f, .pivot = {{0.5f, 0.5f}},
            .facing = DRL_FACING_FLAT, .color = {2, 1.3f, 0.6f, 1});
}
