#include "tests/bench/worlds/layout.h"

#include "core/platform/file_system.h"
#include "tests/support/random.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

static bool is_on_grid(const frame_scene *scene) {
    return scene->kind == WORLD_CROWD || scene->kind == WORLD_CITY;
}

static float grid_step(const frame_scene *scene) {
    return scene->kind == WORLD_CITY ? 1.15f : 2;
}

static uint32_t grid_columns(const frame_scene *scene) {
    return (uint32_t)ceilf(sqrtf((float)scene->count));
}

static float side_of(const frame_scene *scene) {
    return is_on_grid(scene) ? grid_step(scene) * (float)grid_columns(scene)
                             : 2 * sqrtf((float)scene->count);
}

world_thing world_thing_at(const frame_scene *scene, uint32_t number) {
    test_random generator = {(uint64_t)number << 32};
    const float half = side_of(scene) / 2;
    world_thing thing = {0};
    thing.position.x = test_random_between(&generator, -half, half);
    thing.position.z = test_random_between(&generator, -half, half);
    thing.yaw = test_random_between(&generator, 0, 6);
    for (int axis = 0; axis < 3; axis++) {
        thing.drift.raw[axis] = test_random_between(&generator, 0, 1);
    }
    thing.red = test_random_between(&generator, 0, 1);
    thing.mesh = test_random_below(&generator, world_mesh_count(scene));
    if (is_on_grid(scene)) {
        const uint32_t columns = grid_columns(scene);
        const uint32_t middle = columns / 2;
        const uint32_t row = number / columns;
        thing.position.x = ((float)(number % columns) - (float)middle) * grid_step(scene);
        thing.position.z = ((float)row - (float)middle) * grid_step(scene);
        thing.yaw = 0;
    }
    return thing;
}

drl_mesh_part world_mesh_at(uint32_t number, vec3s positions[WORLD_CUBE_VERTICES]) {
    drl_mesh_part part = *frame_cube_part();
    const float height = test_random_between(&(test_random){number}, 0.5f, 2.5f);
    for (uint32_t i = 0; i < WORLD_CUBE_VERTICES; i++) {
        positions[i] = glms_vec3_mul(part.positions[i], drl_vec3(1, height, 1));
    }
    part.positions = positions;
    return part;
}

void world_paint_texture(uint32_t number,
                         uint8_t pixels[WORLD_TEXTURE_SIDE * WORLD_TEXTURE_SIDE * 4]) {
    test_random generator = {(uint64_t)number << 32};
    for (int i = 0; i < WORLD_TEXTURE_SIDE * WORLD_TEXTURE_SIDE * 4; i++) {
        pixels[i] = (uint8_t)test_random_below(&generator, 256);
    }
}

world_view world_view_at(const frame_scene *scene, uint32_t frame) {
    const float side = side_of(scene);
    world_view view = {.eye = drl_vec3(0, 1.2f * side, 0.8f * side), .far_plane = 4 * side + 100};
    if (scene->kind == WORLD_VARIETY) {
        view.eye = drl_vec3(0, 12, side / 2);
        view.target = drl_vec3(0, 0, side / 2 - 60);
    } else if (scene->kind == WORLD_CITY) {
        view.eye = drl_vec3(0.575f, 0.3f, side / 2 - 3);
        view.target = drl_vec3(6, 0.6f, side / 2 - 30);
    } else if (scene->kind == WORLD_CROWD) {
        view.eye = drl_vec3(0, 0.25f * side, 0.75f * side);
    }
    const float sway = -0.002f * (float)(frame & 16 ? 32 - frame % 32 : frame % 32);
    view.target = glms_vec3_add(
        view.eye, glms_vec3_rotate(glms_vec3_sub(view.target, view.eye), sway, DRL_UP));
    const mat4s projection =
        glms_perspective(GLM_PI_4f, (float)FRAME_WIDTH / FRAME_HEIGHT, WORLD_NEAR, view.far_plane);
    vec4s planes[6];
    glms_frustum_planes(glms_mat4_mul(projection, glms_lookat(view.eye, view.target, DRL_UP)),
                        planes);
    memcpy(view.planes, planes, sizeof(view.planes));
    return view;
}

uint64_t world_checksum_add(uint64_t sum, vec3s position) {
    return sum + (uint64_t)lroundf(64 * (position.x + 2 * position.y + 3 * position.z));
}

static const char *find_model(const char *name) {
    static char path[PATH_MAX];
    const char *folder = getenv("DRAWLANE_MODELS");
    snprintf(path, sizeof(path), "%s/%s", folder ? folder : ".", name);
    return drl_path_type_of(path) == DRL_PATH_FILE ? path : NULL;
}

const char *world_knight_path(void) {
    return find_model("Knight.glb");
}

const char *world_building_path(uint32_t number) {
    return find_model(number % 2 ? "building-small-b.glb" : "building-small-a.glb");
}
