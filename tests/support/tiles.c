#include "tests/support/tiles.h"

static const vec3s view = {{0, 0, 1}};

static vec2s center_of(int index) {
    const int row = index / 8;
    return (vec2s){{(float)(index % 8) - 3.5f, 3.5f - (float)row}};
}

drl_entity tile_add(int index, const drl_material_desc *material, vec3s normal) {
    const vec2s uv = {{0.5f, 0}};
    drl_mesh_part part = stage_square(material);
    cr_assert(part.material.generation, "%s", drl_error_message());
    part.normals = (const vec3s[]){normal, normal, normal, normal};
    part.second_uvs = (const vec2s[]){uv, uv, uv, uv};
    part.tangents = (const float[]){1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    const drl_entity tile = stage_add(center_of(index).x, center_of(index).y, 0);
    drl_edit(stage.world, tile, drl_transform)->scale = drl_vec3(0.2f, 0.2f, 0.2f);
    drl_set(stage.world, tile, drl_static_mesh, .mesh = drl_mesh_create(stage.assets, &part, 1));
    return tile;
}

uint32_t tile_pixel(int index) {
    return pixel_of(stage.picture, 16 * (index % 8) + 8, 16 * (index / 8) + 8);
}

vec3s tile_light(int index) {
    const drl_color color = drl_srgb(tile_pixel(index));
    return drl_vec3(color.r, color.g, color.b);
}

void assert_tile(int index, uint32_t rgb) {
    assert_shown(center_of(index).x, center_of(index).y, rgb);
}

vec3s tile_normal(float degrees) {
    return drl_vec3(0, sinf(glm_rad(degrees)), cosf(glm_rad(degrees)));
}

static float squared(float value) {
    return value * value;
}

static float fresnel(float head_on, float cosine) {
    return head_on + (1 - head_on) * powf(1 - cosine, 5);
}

/* Smith's lambda. The direction is along the tangent, the bitangent and the normal. */
static float lambda(vec3s direction, vec2s alpha) {
    const float slope = squared(alpha.x * direction.x) + squared(alpha.y * direction.y);
    return (sqrtf(1 + slope / squared(direction.z)) - 1) / 2;
}

static float ggx(vec3s to_eye, vec3s light, float roughness, float anisotropy) {
    const vec3s half = glms_vec3_normalize(glms_vec3_add(to_eye, light));
    const vec2s alpha = {
        {glm_lerp(squared(roughness), 1, squared(anisotropy)), squared(roughness)}};
    const float slope = squared(half.x / alpha.x) + squared(half.y / alpha.y) + squared(half.z);
    const float distribution = 1 / (GLM_PIf * alpha.x * alpha.y * squared(slope));
    const float shadowing = 1 / (1 + lambda(to_eye, alpha) + lambda(light, alpha));
    return distribution * shadowing / (4 * to_eye.z * light.z);
}

static float charlie(vec3s to_eye, vec3s light, float roughness) {
    const vec3s half = glms_vec3_normalize(glms_vec3_add(to_eye, light));
    const float exponent = 1 / squared(roughness);
    const float distribution =
        (2 + exponent) * powf(hypotf(half.x, half.y), exponent) / (2 * GLM_PIf);
    return distribution / (4 * (light.z + to_eye.z - light.z * to_eye.z));
}

static float charlie_albedo(vec3s to_eye, float roughness) {
    const int steps = 64;
    float sum = 0;
    for (int ring = 0; ring < steps; ring++) {
        const float z = ((float)ring + 0.5f) / (float)steps;
        for (int step = 0; step < steps; step++) {
            const float turn = 2 * GLM_PIf * (float)step / (float)steps;
            const float girth = sqrtf(1 - z * z);
            sum +=
                z * charlie(to_eye, drl_vec3(girth * cosf(turn), girth * sinf(turn), z), roughness);
        }
    }
    return sum * 2 * GLM_PIf / (float)(steps * steps);
}

static vec3s rgb_of(drl_color color) {
    return drl_vec3(color.r, color.g, color.b);
}

static vec3s base_brdf(const drl_material_desc *material, vec3s to_eye, vec3s light) {
    const float cosine = glms_vec3_dot(to_eye, glms_vec3_normalize(glms_vec3_add(to_eye, light)));
    const float lobe = ggx(to_eye, light, material->roughness, material->anisotropy);
    const float from_ior =
        material->is_specular_glossiness ? 1 : squared((material->ior - 1) / (material->ior + 1));
    vec3s reflected;
    for (int i = 0; i < 3; i++) {
        const float head_on = fminf(from_ior * rgb_of(material->specular_color).raw[i], 1);
        reflected.raw[i] = material->specular * fresnel(head_on, cosine);
    }
    const float diffuse = (1 - glms_vec3_max(reflected)) * (1 - material->transmission) / GLM_PIf;
    vec3s sum;
    for (int i = 0; i < 3; i++) {
        const float color = rgb_of(material->color).raw[i];
        sum.raw[i] = glm_lerp(color * diffuse + reflected.raw[i] * lobe,
                              fresnel(color, cosine) * lobe, material->metallic);
    }
    return sum;
}

static vec3s in_surface(vec3s direction, vec3s normal, float rotation) {
    const vec3s tangent = glms_vec3_rotate(drl_vec3(1, 0, 0), rotation, normal);
    return drl_vec3(glms_vec3_dot(direction, tangent),
                    glms_vec3_dot(direction, glms_vec3_cross(normal, tangent)),
                    glms_vec3_dot(direction, normal));
}

vec3s tile_brdf(const drl_material_desc *material, vec3s normal, vec3s light) {
    if (glms_vec3_dot(normal, light) <= 0) {
        return glms_vec3_zero();
    }
    const vec3s to_eye = in_surface(view, normal, material->anisotropy_rotation);
    const vec3s to_light = in_surface(light, normal, material->anisotropy_rotation);
    vec3s sum = base_brdf(material, to_eye, to_light);
    const vec3s sheen = rgb_of(material->sheen_color);
    if (glms_vec3_max(sheen) > 0) {
        const float roughness = material->sheen_roughness;
        const float albedo =
            fmaxf(charlie_albedo(to_eye, roughness), charlie_albedo(to_light, roughness));
        sum = glms_vec3_muladds(sheen, charlie(to_eye, to_light, roughness),
                                glms_vec3_scale(sum, 1 - glms_vec3_max(sheen) * albedo));
    }
    if (material->clearcoat > 0) {
        const float coat = ggx(to_eye, to_light, material->clearcoat_roughness, 0);
        sum = glms_vec3_lerp(sum, glms_vec3_broadcast(coat),
                             material->clearcoat * fresnel(0.04f, to_eye.z));
    }
    return glms_vec3_scale(sum, to_light.z);
}

vec3s tile_integral(const drl_material_desc *material, vec3s normal, vec3s (*radiance)(vec3s)) {
    const int count = 40000;
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < count; i++) {
        /* A Fibonacci lattice, whose points each stand for the same area. */
        const float y = 1 - (2 * (float)i + 1) / (float)count;
        const float turn = (float)(fmod(i * 0.6180339887498949, 1) * 2 * GLM_PI);
        const float girth = sqrtf(1 - y * y);
        const vec3s light = drl_vec3(girth * cosf(turn), y, girth * sinf(turn));
        sum = glms_vec3_muladd(tile_brdf(material, normal, light),
                               radiance ? radiance(light) : glms_vec3_one(), sum);
    }
    return glms_vec3_scale(sum, 4 * GLM_PIf / (float)count);
}
