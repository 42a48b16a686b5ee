#include "demo/scenes/showcase/parts.h"

static const float table_height = 0.72f;

static drl_material_desc finish_of(uint32_t rgb, float metallic, float roughness) {
    drl_material_desc desc = drl_material_defaults();
    desc.color = drl_srgb(rgb);
    desc.metallic = metallic;
    desc.roughness = roughness;
    return desc;
}

/* Low quality keeps only the glass, since a software device is slow to compile each other layer. */
static void furnish(demo_stage *stage, drl_entity parent, drl_mesh mesh,
                    const drl_material_desc *finish, vec3s position, float scale) {
    drl_material_desc desc = *finish;
    if (!demo_is_high_quality(stage)) {
        desc.clearcoat = 0;
        desc.sheen_color = (drl_color){0};
        desc.iridescence = 0;
        desc.anisotropy = 0;
    }
    showcase_place(stage->world, parent,
                   DRL_MAKE(drl_static_mesh, .mesh = mesh,
                            .material = drl_material_create(stage->assets, &desc),
                            .visibility.layers = SHOWCASE_UNCAPTURED),
                   position, glms_vec3_fill(scale));
}

static drl_mesh smooth_lathe(demo_stage *stage, const vec2s *points, uint32_t count) {
    return showcase_lathe(stage->assets, (showcase_outline){points, count, .is_rounded = true},
                          (drl_material){0});
}

/* Transmission: a clear ball with dispersion, and a bottle whose glass absorbs light. */
static void add_glass(demo_stage *stage, drl_entity top) {
    static const vec2s stand[] = {{{0.13f, 0}},     {{0.13f, 0.025f}}, {{0.06f, 0.03f}},
                                  {{0.06f, 0.06f}}, {{0.11f, 0.09f}},  {{0, 0.07f}}};
    static const vec2s bottle[] = {{{0, 0}},         {{0.13f, 0}},     {{0.19f, 0.1f}},
                                   {{0.13f, 0.24f}}, {{0.03f, 0.32f}}, {{0.028f, 0.52f}},
                                   {{0.06f, 0.57f}}, {{0.03f, 0.57f}}, {{0, 0.55f}}};
    const drl_material_desc gold = finish_of(0xFFD68A, 1, 0.25f);
    furnish(stage, top, smooth_lathe(stage, stand, DRL_COUNT_OF(stand)), &gold,
            drl_vec3(0.14f, 0, -0.02f), 1);

    drl_material_desc glass = finish_of(0xFFFFFF, 0, 0.03f);
    glass.transmission = 1;
    /* Light bends only as it enters. Three diameters turn the view over, as a real ball does. */
    glass.thickness = 3;
    glass.dispersion = 0.3f;
    furnish(stage, top, drl_mesh_sphere(stage->assets), &glass, drl_vec3(0.14f, 0.27f, -0.02f),
            0.42f);

    glass.thickness = 0.2f;
    glass.attenuation_color = drl_srgb(0xA0E8E4);
    glass.attenuation_distance = 0.2f;
    furnish(stage, top, smooth_lathe(stage, bottle, DRL_COUNT_OF(bottle)), &glass,
            drl_vec3(0.5f, 0, -0.33f), 1.1f);
}

/* Anisotropy and clearcoat: a bowl of brushed copper, with lacquered balls in it. */
static void add_bowl(demo_stage *stage, drl_entity top) {
    static const vec2s bowl[] = {{{0.12f, 0}},     {{0.1f, 0.02f}},    {{0.22f, 0.05f}},
                                 {{0.29f, 0.15f}}, {{0.285f, 0.165f}}, {{0.21f, 0.07f}},
                                 {{0.1f, 0.05f}},  {{0, 0.05f}}};
    const vec3s place = drl_vec3(0.16f, 0, 0.58f);
    drl_material_desc copper = finish_of(0xF5B48F, 1, 0.3f);
    copper.anisotropy = 0.8f;
    furnish(stage, top, smooth_lathe(stage, bowl, DRL_COUNT_OF(bowl)), &copper, place, 1);

    drl_material_desc lacquer = finish_of(0xB01818, 0, 0.6f);
    lacquer.clearcoat = 1;
    lacquer.clearcoat_roughness = 0.06f;
    for (int i = 0; i < 6; i++) {
        const vec3s offset =
            i < 5 ? demo_around((float)i / 5, 0.135f, 0.145f) : drl_vec3(0, 0.22f, 0);
        furnish(stage, top, drl_mesh_sphere(stage->assets), &lacquer, glms_vec3_add(place, offset),
                0.15f);
    }
}

static drl_color paint_film(float u, float v) {
    return (drl_color){0, 0.6f * v + 0.4f * showcase_noise(6 * u, 9 * v, 6), 0, 1};
}

/* Iridescence: a vase with a glaze of uneven thickness. */
static void add_vase(demo_stage *stage, drl_entity top) {
    static const vec2s vase[] = {{{0.1f, 0}},      {{0.08f, 0.03f}}, {{0.17f, 0.2f}},
                                 {{0.23f, 0.42f}}, {{0.06f, 0.52f}}, {{0.06f, 0.6f}},
                                 {{0.12f, 0.66f}}, {{0.05f, 0.62f}}, {{0, 0.5f}}};
    drl_material_desc glaze = finish_of(0xB8BCC8, 1, 0.25f);
    glaze.iridescence = 1;
    glaze.iridescence_ior = 1.8f;
    glaze.iridescence_thickness_min = 180;
    glaze.iridescence_thickness = 480;
    glaze.iridescence_thickness_map.texture = demo_paint_data(stage->assets, 64, 64, paint_film);
    furnish(stage, top, smooth_lathe(stage, vase, DRL_COUNT_OF(vase)), &glaze,
            drl_vec3(-0.58f, 0, 0.4f), 1);
}

/* A drum with a domed top, and 20 padded channels around its side. */
static vec3s pouf(float u, float v, float time) {
    (void)time;
    const float angle = v * GLM_PI_2f;
    const float squareness = powf(powf(fabsf(cosf(angle)), 5) + powf(fabsf(sinf(angle)), 5), -0.2f);
    const float out = squareness * cosf(angle);
    const float seam = 1 - sqrtf(0.02f + fabsf(sinf(u * 20 * GLM_PIf)));
    return demo_around(u, 0.36f * out * (1 - 0.07f * seam * glm_smoothstep(0.6f, 1, out)),
                       0.46f * squareness * sinf(angle));
}

/* Sheen: velvet seats. */
static void add_poufs(demo_stage *stage, drl_entity hall) {
    static const uint32_t dyes[][2] = {
        {0x701428, 0xFF8C9C}, {0x1C4088, 0x8CB4FF}, {0x9A5A10, 0xFFD890}};
    static const vec3s places[] = {{{-1.55f, 0, 0.5f}}, {{1.75f, 0, -1.5f}}, {{-3.7f, 0, 0.3f}}};
    const drl_mesh mesh = showcase_surface(stage->assets, pouf, 121, 17, (drl_material){0});
    for (uint32_t i = 0; i < DRL_COUNT_OF(places); i++) {
        drl_material_desc velvet = finish_of(dyes[i][0], 0, 1);
        velvet.sheen_color = drl_srgb(dyes[i][1]);
        velvet.sheen_roughness = 0.4f;
        furnish(stage, hall, mesh, &velvet, places[i], 1);
    }
}

void showcase_add_furniture(demo_stage *stage, drl_entity hall) {
    const float top = table_height;
    const vec2s table[] = {{{0.45f, 0}},
                           {{0.45f, 0.05f}},
                           {{0.12f, 0.08f}},
                           {{0.07f, 0.35f}},
                           {{0.16f, top - 0.08f}},
                           {{0.85f, top - 0.06f}},
                           {{0.95f, top - 0.05f}},
                           {{0.96f, top}},
                           {{0.92f, top}},
                           {{0.5f, top}},
                           {{0, top}}};
    drl_material_desc varnish = finish_of(0x582C14, 0, 0.9f);
    varnish.clearcoat = 1;
    varnish.clearcoat_roughness = 0.1f;
    furnish(stage, hall, smooth_lathe(stage, table, DRL_COUNT_OF(table)), &varnish,
            glms_vec3_zero(), 1);

    const drl_entity table_top = drl_attach(stage->world, hall, "table top");
    drl_set(stage->world, table_top, drl_transform, .position.y = top,
            .scale = glms_vec3_fill(1.1f));
    add_glass(stage, table_top);
    add_bowl(stage, table_top);
    add_vase(stage, table_top);
    add_poufs(stage, hall);
}
