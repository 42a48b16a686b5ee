#include "tests/support/lit.h"

static uint32_t byte_of(float linear) {
    const float shown = glm_clamp_zo(linear);
    const float curved =
        shown < 0.0031308f ? 12.92f * shown : 1.055f * powf(shown, 1 / 2.4f) - 0.055f;
    return (uint32_t)lroundf(255 * curved);
}

uint32_t encoded(float red, float green, float blue) {
    return byte_of(red) << 16 | byte_of(green) << 8 | byte_of(blue);
}

uint32_t grey(float linear) {
    return encoded(linear, linear, linear);
}

drl_entity stage_add_sun(vec3s from, drl_directional_light light) {
    const drl_entity sun = stage_add(from.x, from.y, from.z);
    drl_transform_look_at(drl_edit(stage.world, sun, drl_transform), glms_vec3_zero(), DRL_UP);
    drl_put(stage.world, sun, drl_directional_light, &light);
    return sun;
}

drl_material_desc chalk(void) {
    drl_material_desc desc = drl_material_defaults();
    desc.roughness = 1;
    return desc;
}

drl_entity stage_add_chalk(vec3s position, vec3s scale) {
    const drl_material_desc desc = chalk();
    const drl_entity entity = drl_create(stage.world);
    drl_set(stage.world, entity, drl_transform, .position = position, .scale = scale);
    drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets),
            .material = drl_material_create(stage.assets, &desc));
    return entity;
}

float chalk_under(float intensity, float cosine) {
    return intensity * cosine * (0.96f + 0.04f * 0.5f / (cosine + 1)) / GLM_PIf;
}

drl_mesh_part stage_square(const drl_material_desc *material) {
    static const vec3s positions[] = {{{-2, 2, 0}}, {{2, 2, 0}}, {{-2, -2, 0}}, {{2, -2, 0}}};
    static const vec3s normals[] = {{{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}};
    static const vec2s uvs[] = {{{0, 0}}, {{1, 0}}, {{0, 1}}, {{1, 1}}};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    return (drl_mesh_part){.vertex_count = 4,
                           .positions = positions,
                           .normals = normals,
                           .uvs = uvs,
                           .index_count = 6,
                           .indices = indices,
                           .material = drl_material_create(stage.assets, material)};
}

void stage_look(vec3s eye, vec3s target) {
    drl_transform transform = DRL_MAKE(drl_transform, .position = eye);
    drl_transform_look_at(&transform, target, DRL_UP);
    drl_put(stage.world, stage.camera, drl_transform, &transform);
    drl_set(stage.world, stage.camera, drl_camera, .field_of_view = GLM_PI_2f);
}

void assert_seen(vec3s point, uint32_t rgb) {
    vec3s pixel;
    assert_ok(drl_camera_project(stage.world, stage.camera, stage.picture.size, point, &pixel));
    cr_assert(pixel.x >= 0 && pixel.x < STAGE_SIZE && pixel.y >= 0 && pixel.y < STAGE_SIZE);
    assert_pixel((int)pixel.x, (int)pixel.y, rgb);
}
