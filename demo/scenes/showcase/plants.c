#include "demo/scenes/showcase/showcase.h"

enum {
    JOINT_COUNT = 6,
    COLUMNS = 13,
    ROWS = 25,
    VERTEX_COUNT = COLUMNS * ROWS,
};

static const float stalk_height = 2.6f;

typedef struct sway {
    float phase;
} sway;

DRL_COMPONENT_DEFINE(sway, .fields = DRL_FIELDS(DRL_FIELD(sway, phase)));

static void bend_joints(drl_span *span, const drl_tick *tick) {
    drl_transform *transforms = drl_write(span, drl_transform);
    const sway *sways = drl_read(span, sway);
    for (uint32_t i = 0; transforms && sways && i < span->count; i++) {
        const float phase = (float)tick->time * 1.5f + sways[i].phase;
        transforms[i].rotation = drl_rotation_about(drl_vec3(cosf(phase), 0, sinf(phase)), 0.3f);
    }
}

static void breathe(drl_span *span, const drl_tick *tick) {
    drl_skeletal_mesh *meshes = drl_write(span, drl_skeletal_mesh);
    for (uint32_t i = 0; meshes && i < span->count; i++) {
        meshes[i].morph_weights[0] =
            0.5f + 0.5f * sinf((float)tick->time * 2 + (float)drl_span_entity(span, i).index);
    }
}

static vec3s stalk(float u, float v, float time) {
    (void)time;
    return demo_around(u, 0.2f * (1 - v) + 0.03f, v * stalk_height);
}

static drl_mesh make_stalk(drl_assets *assets) {
    float joints[VERTEX_COUNT][4] = {{0}};
    float weights[VERTEX_COUNT][4] = {{0}};
    vec3s swelling[VERTEX_COUNT];
    demo_grid grid;
    if (!demo_grid_open(&grid, COLUMNS, ROWS)) {
        return (drl_mesh){0};
    }
    demo_grid_shape(&grid, stalk, 0);
    for (uint32_t i = 0; i < VERTEX_COUNT; i++) {
        const float v = grid.uvs[i].y;
        const float along = v * (JOINT_COUNT - 1);
        joints[i][0] = fminf(floorf(along), JOINT_COUNT - 2);
        joints[i][1] = joints[i][0] + 1;
        weights[i][1] = along - joints[i][0];
        weights[i][0] = 1 - weights[i][1];
        swelling[i] =
            glms_vec3_scale(grid.normals[i], 0.16f * expf(-60 * (v - 0.18f) * (v - 0.18f)));
        grid.colors[i] = (drl_color){0.05f + 0.7f * v * v, 0.45f - 0.25f * v, 0.3f + 0.2f * v, 1};
    }
    grid.part.joints = joints[0];
    grid.part.weights = weights[0];
    grid.part.morph_count = 1;
    grid.part.morph_positions = swelling;
    grid.part.material = demo_material(assets, 0xFFFFFF, 0, 0.4f);
    const drl_mesh mesh = drl_mesh_create(assets, &grid.part, 1);
    demo_grid_close(&grid);
    return mesh;
}

static void add_plant(demo_stage *stage, drl_mesh mesh, drl_texture glow, float turns) {
    drl_world *world = stage->world;
    const drl_entity plant = demo_create_at(world, demo_around(turns, 5.4f, 0), glms_vec3_one());
    drl_joint joints[JOINT_COUNT];
    drl_entity tip = plant;
    for (int i = 0; i < JOINT_COUNT; i++) {
        const drl_entity joint = demo_create_at(
            world, drl_vec3(0, i ? stalk_height / (JOINT_COUNT - 1) : 0, 0), glms_vec3_one());
        drl_set_parent(world, joint, tip);
        drl_joint_bind(world, plant, joint, &joints[i]);
        if (i > 0) {
            drl_set(world, joint, sway, .phase = 9 * turns - 0.7f * (float)i);
        }
        tip = joint;
    }
    drl_set(world, plant, drl_skeletal_mesh, .mesh = mesh, .joints = joints,
            .joint_count = JOINT_COUNT, .morph_weights = (float[]){0}, .morph_count = 1);
    drl_set(world, drl_attach(world, tip, "lantern"), drl_sprite, .texture = glow,
            .size = {{1.1f, 1.1f}}, .tint = {4, 1.9f, 0.7f, 1}, .blend = DRL_BLEND_ADDITIVE);
}

void showcase_add_plants(demo_stage *stage) {
    const drl_mesh mesh = make_stalk(stage->assets);
    const drl_texture glow = demo_paint(stage->assets, 64, 64, demo_paint_glow);
    for (int i = 0; i < 4; i++) {
        add_plant(stage, mesh, glow, ((float)i + 0.62f) / 4);
    }
    drl_system_add(stage->world, &(drl_system_desc){.name = "sway",
                                                    .writes = DRL_TYPES(drl_transform),
                                                    .reads = DRL_TYPES(sway),
                                                    .run = bend_joints});
    drl_system_add(stage->world, &(drl_system_desc){.name = "breathe",
                                                    .writes = DRL_TYPES(drl_skeletal_mesh),
                                                    .run = breathe});
}
