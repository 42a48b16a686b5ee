/* raylib at its fastest: cubes instanced and culled by hand, and sprites through its batcher. */
#include "tests/bench/frame/frame.h"

#include "tests/bench/frame/gl.h"

#include <drawlane/memory.h>

#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

#include <GL/gl.h>

static const char vertex_shader[] =
    "#version 330\n"
    "in vec3 vertexPosition;\n"
    "in vec3 vertexNormal;\n"
    "in mat4 instanceTransform;\n"
    "uniform mat4 mvp;\n"
    "out vec3 place;\n"
    "out vec3 facing;\n"
    "void main() {\n"
    "    place = (instanceTransform * vec4(vertexPosition, 1)).xyz;\n"
    "    facing = mat3(instanceTransform) * vertexNormal;\n"
    "    gl_Position = mvp * vec4(place, 1);\n"
    "}\n";

static frame_scene scene;
static frame_cube *cubes;
static Matrix *turns;
static Matrix *visible;
static Mesh mesh;
static Material material;
static int eye_location;
static frame_sprite *sprites;
static Texture2D dot;

static drl_result open_cubes(void) {
    cubes = drl_allocate(scene.count, sizeof(*cubes));
    turns = drl_allocate(scene.count, sizeof(*turns));
    visible = drl_allocate(scene.count, sizeof(*visible));
    if (!cubes || !turns || !visible) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        cubes[i] = frame_cube_at(i, scene.count);
        turns[i] = MatrixRotateY(cubes[i].yaw);
    }
    mesh = GenMeshCube(1, 1, 1);
    material = LoadMaterialDefault();
    material.shader = LoadShaderFromMemory(vertex_shader, frame_cube_fragment_shader);
    eye_location = GetShaderLocation(material.shader, "eye");
    rlSetClipPlanes(FRAME_NEAR, FRAME_FAR);
    return DRL_OK;
}

static void draw_cubes(uint32_t frame) {
    for (uint32_t i = 0; scene.mover_interval && i < scene.count; i += scene.mover_interval) {
        cubes[i].position.y = frame_mover_height(i, frame);
    }
    const frame_camera camera = frame_camera_at(frame);
    int count = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        if (frame_camera_sees(&camera, cubes[i].position)) {
            Matrix *placed = &visible[count++];
            *placed = turns[i];
            placed->m12 = cubes[i].position.x;
            placed->m13 = cubes[i].position.y;
            placed->m14 = cubes[i].position.z;
        }
    }
    BeginMode3D((Camera3D){
        .position = {camera.eye.x, camera.eye.y, camera.eye.z}, .up = {0, 1, 0}, .fovy = 45});
    SetShaderValue(material.shader, eye_location, camera.eye.raw, SHADER_UNIFORM_VEC3);
    DrawMeshInstanced(mesh, material, visible, count);
    EndMode3D();
}

static drl_result open_sprites(void) {
    sprites = drl_allocate(scene.count, sizeof(*sprites));
    if (!sprites) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        sprites[i] = frame_sprite_at(i);
    }
    uint8_t pixels[FRAME_DOT_SIDE * FRAME_DOT_SIDE * 4];
    frame_paint_dot(pixels);
    dot = LoadTextureFromImage(
        (Image){pixels, FRAME_DOT_SIDE, FRAME_DOT_SIDE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    SetTextureFilter(dot, TEXTURE_FILTER_BILINEAR);
    return DRL_OK;
}

static void draw_sprites(void) {
    const float half = FRAME_DOT_SIDE / 2.0f;
    for (uint32_t i = 0; i < scene.count; i++) {
        frame_sprite *sprite = &sprites[i];
        sprite->position.x = frame_drift(sprite->position.x, sprite->velocity.x, FRAME_WIDTH);
        sprite->position.y = frame_drift(sprite->position.y, sprite->velocity.y, FRAME_HEIGHT);
        DrawTextureV(dot, (Vector2){sprite->position.x - half, sprite->position.y - half},
                     (Color){sprite->tint[0], sprite->tint[1], sprite->tint[2], sprite->tint[3]});
    }
}

static drl_result open_scene(const frame_scene *wanted) {
    scene = *wanted;
    SetTraceLogLevel(LOG_ERROR);
    SetConfigFlags(FLAG_WINDOW_HIDDEN);
    InitWindow(FRAME_WIDTH, FRAME_HEIGHT, "drawlane-bench");
    if (!IsWindowReady()) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "raylib could not open a window");
    }
    frame_gl_bind_target();
    return scene.kind == FRAME_CUBES ? open_cubes() : open_sprites();
}

/* EndDrawing would also show the window, which no other contender pays for. */
static drl_result draw(uint32_t frame) {
    BeginDrawing();
    ClearBackground(BLACK);
    if (scene.kind == FRAME_CUBES) {
        draw_cubes(frame);
    } else {
        draw_sprites();
    }
    rlDrawRenderBatchActive();
    glFlush();
    return DRL_OK;
}

const frame_contender frame_raylib = {.open = open_scene, .draw = draw, .read = frame_gl_read};
