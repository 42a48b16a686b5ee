#include "tests/bench/frame/scenes.h"

#include "tests/support/random.h"

#include <cglm/struct.h>
#include <string.h>

frame_cube frame_cube_at(uint32_t number, uint32_t count) {
    const uint32_t side = (uint32_t)ceilf(sqrtf((float)count));
    const uint32_t row = number / side;
    const uint32_t middle = side / 2;
    const float x = 2 * ((float)(number % side) - (float)middle);
    const float z = 2 * ((float)row - (float)middle);
    test_random generator = {number};
    return (frame_cube){drl_vec3(x, 2 * sinf(x * 0.06f) * cosf(z * 0.05f), z),
                        test_random_between(&generator, 0, GLM_PI_2f)};
}

vec3s frame_eye(uint32_t frame) {
    const float angle = 0.3f + 0.01f * (float)frame;
    return drl_vec3(60 * sinf(angle), 36, 60 * cosf(angle));
}

frame_camera frame_camera_at(uint32_t frame) {
    frame_camera camera = {.eye = frame_eye(frame)};
    const mat4s matrix = glms_mat4_mul(
        glms_perspective(GLM_PI_4f, (float)FRAME_WIDTH / FRAME_HEIGHT, FRAME_NEAR, FRAME_FAR),
        glms_lookat(camera.eye, glms_vec3_zero(), DRL_UP));
    vec4s planes[6];
    glms_frustum_planes(matrix, planes);
    memcpy(camera.view_projection, &matrix, sizeof(camera.view_projection));
    memcpy(camera.planes, planes, sizeof(camera.planes));
    return camera;
}

const drl_mesh_part *frame_cube_part(void) {
    static drl_assets *assets;
    assets = assets ? assets : drl_assets_create();
    return drl_mesh_get(assets, drl_mesh_cube(assets))->parts;
}

const char frame_cube_fragment_shader[] =
    "#version 330\n"
    "in vec3 place;\n"
    "in vec3 facing;\n"
    "uniform vec3 eye;\n"
    "out vec4 result;\n"
    "const vec3 color = vec3(0.8, 0.35, 0.1);\n"
    "const vec3 light = normalize(vec3(1.0, 2.0, 1.5));\n"
    "const float alpha2 = 0.8 * 0.8 * 0.8 * 0.8;\n"
    "const float pi = 3.14159265;\n"
    "void main() {\n"
    "    vec3 normal = normalize(facing);\n"
    "    vec3 view = normalize(eye - place);\n"
    "    vec3 halfway = normalize(view + light);\n"
    "    float nl = max(dot(normal, light), 0.0);\n"
    "    float nv = max(dot(normal, view), 1e-4);\n"
    "    float nh = max(dot(normal, halfway), 0.0);\n"
    "    float spread = nh * nh * (alpha2 - 1.0) + 1.0;\n"
    "    float seen = 0.5 / (nl * sqrt(nv * nv * (1.0 - alpha2) + alpha2) +\n"
    "                        nv * sqrt(nl * nl * (1.0 - alpha2) + alpha2));\n"
    "    float fresnel = mix(0.04, 1.0, pow(1.0 - clamp(dot(view, halfway), 0.0, 1.0), 5.0));\n"
    "    vec3 back = color * (1.0 - fresnel) + fresnel * seen * alpha2 / (spread * spread);\n"
    "    result = vec4(0.2 * color + 3.0 / pi * nl * back, 1.0);\n"
    "}\n";

frame_sprite frame_sprite_at(uint32_t number) {
    test_random generator = {number};
    frame_sprite sprite = {.tint[3] = 255};
    sprite.position.x = test_random_between(&generator, 0, FRAME_WIDTH);
    sprite.position.y = test_random_between(&generator, 0, FRAME_HEIGHT);
    sprite.velocity.x = test_random_between(&generator, -60, 60);
    sprite.velocity.y = test_random_between(&generator, -60, 60);
    for (int i = 0; i < 3; i++) {
        sprite.tint[i] = (uint8_t)test_random_below(&generator, 256);
    }
    return sprite;
}

void frame_paint_dot(uint8_t pixels[FRAME_DOT_SIDE * FRAME_DOT_SIDE * 4]) {
    const float middle = (FRAME_DOT_SIDE - 1) / 2.0f;
    for (int y = 0; y < FRAME_DOT_SIDE; y++) {
        for (int x = 0; x < FRAME_DOT_SIDE; x++, pixels += 4) {
            const float distance = hypotf((float)x - middle, (float)y - middle) / middle;
            memset(pixels, 255, 3);
            pixels[3] = (uint8_t)(255 * glm_clamp_zo(1 - distance * distance));
        }
    }
}

uint64_t frame_checksum_of(const drl_mesh_part *part) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < part->index_count; i++) {
        const vec3s corner = part->positions[part->indices[i]];
        sum = sum * 31 + (uint64_t)lroundf(1e5f * (corner.x + 2 * corner.y + 3 * corner.z));
    }
    return sum;
}
