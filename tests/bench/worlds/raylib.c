/* The worlds in raylib, culled by hand and with no shadows: movers are instanced, the knights are
 * skinned on the GPU, and `variety` is sorted by mesh and has one instanced draw for each. */
#include "tests/bench/worlds/layout.h"

#include "tests/bench/frame/gl.h"

#include <drawlane/memory.h>

#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

#include <GL/gl.h>
#include <stdlib.h>
#include <string.h>

static const char instancing_shader[] =
    "#version 330\n"
    "in vec3 vertexPosition;\n"
    "in vec2 vertexTexCoord;\n"
    "in mat4 instanceTransform;\n"
    "uniform mat4 mvp;\n"
    "out vec2 fragTexCoord;\n"
    "out vec4 fragColor;\n"
    "void main() {\n"
    "    fragTexCoord = vertexTexCoord;\n"
    "    fragColor = vec4(1);\n"
    "    gl_Position = mvp * instanceTransform * vec4(vertexPosition, 1);\n"
    "}\n";

static const char skinning_shader[] =
    "#version 330\n"
    "in vec3 vertexPosition;\n"
    "in vec2 vertexTexCoord;\n"
    "in vec4 vertexBoneIndices;\n"
    "in vec4 vertexBoneWeights;\n"
    "uniform mat4 mvp;\n"
    "uniform mat4 boneMatrices[64];\n"
    "out vec2 fragTexCoord;\n"
    "out vec4 fragColor;\n"
    "void main() {\n"
    "    mat4 skin = mat4(0);\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        skin += vertexBoneWeights[i] * boneMatrices[int(vertexBoneIndices[i])];\n"
    "    }\n"
    "    fragTexCoord = vertexTexCoord;\n"
    "    fragColor = vec4(1);\n"
    "    gl_Position = mvp * skin * vec4(vertexPosition, 1);\n"
    "}\n";

static const float radius = 1.5f;

static frame_scene scene;
static world_thing *things;
static Matrix *turns;
static Matrix *visible;
static Mesh *meshes;
static Material *materials;
static Model knight;
static ModelAnimation *clips;

static int compare_meshes(const void *first, const void *second) {
    const uint32_t left = ((const world_thing *)first)->mesh;
    const uint32_t right = ((const world_thing *)second)->mesh;
    return (left > right) - (left < right);
}

static drl_result open_field(void) {
    const bool is_varied = scene.kind == WORLD_VARIETY;
    const uint32_t mesh_count = is_varied ? world_mesh_count(&scene) : 1;
    const uint32_t material_count = is_varied ? world_material_count(&scene) : 1;
    meshes = drl_allocate(mesh_count, sizeof(*meshes));
    materials = drl_allocate(mesh_count, sizeof(*materials));
    turns = drl_allocate(scene.count, sizeof(*turns));
    visible = drl_allocate(scene.count, sizeof(*visible));
    if (!meshes || !materials || !turns || !visible) {
        return DRL_ERROR_MEMORY;
    }
    const Shader shader = LoadShaderFromMemory(instancing_shader, NULL);
    for (uint32_t i = 0; i < mesh_count; i++) {
        vec3s positions[WORLD_CUBE_VERTICES];
        meshes[i] = GenMeshCube(1, 2 * fabsf(world_mesh_at(i, positions).positions[0].y), 1);
        if (i >= material_count) {
            materials[i] = materials[i - material_count];
            continue;
        }
        uint8_t pixels[WORLD_TEXTURE_SIDE * WORLD_TEXTURE_SIDE * 4];
        world_paint_texture(i, pixels);
        materials[i] = LoadMaterialDefault();
        materials[i].shader = shader;
        materials[i].maps[MATERIAL_MAP_ALBEDO].texture = LoadTextureFromImage((Image){
            pixels, WORLD_TEXTURE_SIDE, WORLD_TEXTURE_SIDE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    }
    for (uint32_t i = 0; !is_varied && i < scene.count; i++) {
        things[i].mesh = 0;
    }
    qsort(things, scene.count, sizeof(*things), compare_meshes);
    for (uint32_t i = 0; i < scene.count; i++) {
        turns[i] = MatrixRotateY(things[i].yaw);
    }
    return DRL_OK;
}

static void draw_field(const world_view *view, float step) {
    int count = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        world_thing *thing = &things[i];
        for (int axis = 0; scene.mover_interval && axis < 3; axis++) {
            thing->position.raw[axis] += thing->drift.raw[axis] * step;
        }
        if (world_view_sees(view, thing->position, radius)) {
            Matrix *placed = &visible[count++];
            *placed = turns[i];
            placed->m12 = thing->position.x;
            placed->m13 = thing->position.y;
            placed->m14 = thing->position.z;
        }
        if (count > 0 && (i + 1 == scene.count || thing[1].mesh != thing->mesh)) {
            DrawMeshInstanced(meshes[thing->mesh], materials[thing->mesh], visible, count);
            count = 0;
        }
    }
}

static drl_result open_crowd(void) {
    int clip_count = 0;
    knight = LoadModel(world_knight_path());
    clips = LoadModelAnimations(world_knight_path(), &clip_count);
    if (clip_count <= WORLD_KNIGHT_CLIP || knight.meshes[0].animVertices) {
        return drl_fail(DRL_ERROR_UNSUPPORTED,
                        "raylib needs the knight's clips, and SUPPORT_GPU_SKINNING");
    }
    const Shader shader = LoadShaderFromMemory(skinning_shader, NULL);
    for (int i = 0; i < knight.materialCount; i++) {
        knight.materials[i].shader = shader;
    }
    return DRL_OK;
}

static void draw_crowd(const world_view *view, uint32_t frame) {
    for (uint32_t i = 0; i < scene.count; i++) {
        const vec3s at = things[i].position;
        if (world_view_sees(view, drl_vec3(at.x, 1, at.z), radius)) {
            UpdateModelAnimation(knight, clips[WORLD_KNIGHT_CLIP],
                                 (float)frame + 30 * things[i].red);
            DrawModel(knight, (Vector3){at.x, at.y, at.z}, 1, WHITE);
        }
    }
}

static drl_result open_world(const frame_scene *wanted) {
    scene = *wanted;
    things = drl_allocate(scene.count, sizeof(*things));
    if (!things) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        things[i] = world_thing_at(&scene, i);
    }
    SetTraceLogLevel(LOG_ERROR);
    SetConfigFlags(FLAG_WINDOW_HIDDEN);
    InitWindow(FRAME_WIDTH, FRAME_HEIGHT, "drawlane-bench");
    if (!IsWindowReady()) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "raylib could not open a window");
    }
    frame_gl_bind_target();
    rlSetClipPlanes(WORLD_NEAR, world_view_at(&scene, 0).far_plane);
    return scene.kind == WORLD_CROWD ? open_crowd() : open_field();
}

static drl_result draw(uint32_t frame) {
    const world_view view = world_view_at(&scene, frame);
    BeginDrawing();
    ClearBackground(BLACK);
    BeginMode3D((Camera3D){.position = {view.eye.x, view.eye.y, view.eye.z},
                           .target = {view.target.x, view.target.y, view.target.z},
                           .up = {0, 1, 0},
                           .fovy = 45});
    if (scene.kind == WORLD_CROWD) {
        draw_crowd(&view, frame);
    } else {
        draw_field(&view, world_step_of(frame));
    }
    EndMode3D();
    glFlush();
    return DRL_OK;
}

static uint64_t checksum(void) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        sum = world_checksum_add(sum, things[i].position);
    }
    return sum;
}

const frame_contender world_raylib = {.open = open_world, .draw = draw, .checksum = checksum};
