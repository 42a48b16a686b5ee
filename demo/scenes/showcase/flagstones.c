#include "demo/scenes/showcase/parts.h"

enum {
    SIZE = 256,
    STONES = 6, /* along each side */
};

typedef struct spot {
    float stone_random; /* from 0 to 1, and the same all over one stone */
    float inside;       /* 0 in a joint, and 1 well within a stone */
    float grain;
    float wetness;
} spot;

static spot spot_at(float u, float v) {
    const float y = (v + 1) * STONES;
    const float x = (u + 1) * STONES + 0.5f * fmodf(floorf(y), 2);
    const float grain = 0.65f * showcase_noise(x * 6, y * 6, STONES * 6) +
                        0.35f * showcase_noise(x * 21, y * 21, STONES * 21);
    const float to_edge = 0.5f - fmaxf(fabsf(x - floorf(x) - 0.5f), fabsf(y - floorf(y) - 0.5f));
    const float dampness = showcase_noise((u + 1) * 4, (v + 1) * 4, 4) + 0.2f * grain;
    return (spot){
        .stone_random = demo_random((uint32_t)x % STONES + STONES * ((uint32_t)y % STONES)),
        .inside = glm_smoothstep(0.012f, 0.06f, to_edge + 0.025f * (grain - 0.5f)),
        .grain = grain,
        .wetness = glm_smoothstep(0.5f, 0.8f, dampness),
    };
}

static drl_color paint_color(float u, float v) {
    const spot here = spot_at(u, v);
    const float shade = (0.72f + 0.2f * here.stone_random + 0.12f * here.grain) *
                        (0.55f + 0.45f * here.inside) * (1 - 0.2f * here.wetness);
    return (drl_color){(0.7f + 0.06f * here.stone_random) * shade, 0.62f * shade, 0.5f * shade, 1};
}

/* Occlusion, roughness and metal share one texture, as in most glTF files. */
static drl_color paint_surface(float u, float v) {
    const spot here = spot_at(u, v);
    return (drl_color){0.4f + 0.6f * here.inside,
                       glm_lerp(1, 0.95f - 0.25f * here.wetness, here.inside), 0, 1};
}

static float height_at(float u, float v) {
    const spot here = spot_at(u, v);
    return here.inside + 0.22f * here.grain * (1 - 0.8f * here.wetness);
}

static drl_color paint_normal(float u, float v) {
    const float step = 1.0f / SIZE;
    const vec3s normal =
        glms_vec3_normalize(drl_vec3(height_at(u - step, v) - height_at(u + step, v),
                                     height_at(u, v + step) - height_at(u, v - step), 1.1f));
    return (drl_color){0.5f + 0.5f * normal.x, 0.5f + 0.5f * normal.y, 0.5f + 0.5f * normal.z, 1};
}

drl_material showcase_flagstones(drl_assets *assets) {
    drl_material_desc stone = drl_material_defaults();
    stone.roughness = 1;
    stone.color_map.texture = demo_paint(assets, SIZE, SIZE, paint_color);
    stone.normal_map.texture = demo_paint_data(assets, SIZE, SIZE, paint_normal);
    stone.metallic_roughness_map.texture = demo_paint_data(assets, SIZE, SIZE, paint_surface);
    stone.occlusion_map = stone.metallic_roughness_map;
    return drl_material_create(assets, &stone);
}
