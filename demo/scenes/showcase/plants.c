#include "demo/scenes/showcase/parts.h"

enum {
    JOINT_COUNT = 6,
    KEY_COUNT = 17,
    COLUMNS = 13,
    ROWS = 25,
    VERTEX_COUNT = COLUMNS * ROWS,
};

static const float stalk_height = 2.1f;

static vec3s stalk(float u, float v, float time) {
    (void)time;
    return demo_around(u, 0.07f * (1 - v) + 0.008f, v * stalk_height);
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
            glms_vec3_scale(grid.normals[i], 0.03f * expf(-60 * (v - 0.18f) * (v - 0.18f)));
        grid.colors[i] = (drl_color){0.04f + 0.2f * v * v, 0.16f + 0.16f * v, 0.04f, 1};
    }
    grid.part.joints = joints[0];
    grid.part.weights = weights[0];
    grid.part.morph_count = 1;
    grid.part.morph_positions = swelling;
    grid.part.material = demo_material(assets, 0xFFFFFF, 0, 0.3f);
    const drl_mesh mesh = drl_mesh_create(assets, &grid.part, 1);
    demo_grid_close(&grid);
    return mesh;
}

/* Node 0 has the mesh, and the other nodes are a chain of joints. One clip sways the joints and
 * swells the stalk. */
static drl_model make_plant(drl_assets *assets) {
    const float period = 4;
    drl_model_node nodes[1 + JOINT_COUNT];
    uint32_t joints[JOINT_COUNT];
    float times[KEY_COUNT];
    float swellings[KEY_COUNT];
    drl_rotation bends[JOINT_COUNT][KEY_COUNT];
    drl_track tracks[JOINT_COUNT] = {
        {.property = DRL_TRACK_MORPH, .key_count = KEY_COUNT, .times = times, .values = swellings}};
    for (uint32_t key = 0; key < KEY_COUNT; key++) {
        const float phase = 2 * GLM_PIf * (float)key / (KEY_COUNT - 1);
        times[key] = period * (float)key / (KEY_COUNT - 1);
        swellings[key] = 0.5f + 0.5f * sinf(phase);
        for (uint32_t joint = 0; joint < JOINT_COUNT; joint++) {
            const float lag = phase - 0.7f * (float)joint;
            bends[joint][key] = drl_rotation_about(drl_vec3(3 + cosf(lag), 0, sinf(lag)), 0.22f);
        }
    }
    for (uint32_t i = 0; i < JOINT_COUNT; i++) {
        joints[i] = i + 1;
        nodes[i + 1] = drl_model_node_at(i + 1 == JOINT_COUNT ? "tip" : "joint", i,
                                         drl_vec3(0, i ? stalk_height / (JOINT_COUNT - 1) : 0, 0));
        if (i > 0) {
            tracks[i] = (drl_track){.node = i + 1,
                                    .property = DRL_TRACK_ROTATION,
                                    .key_count = KEY_COUNT,
                                    .times = times,
                                    .values = (const float *)bends[i]};
        }
    }
    nodes[0] = drl_model_node_at("stalk", DRL_NO_NODE, glms_vec3_zero());
    nodes[0].mesh = make_stalk(assets);
    nodes[0].joints = joints;
    nodes[0].joint_count = JOINT_COUNT;
    nodes[0].morph_count = 1;
    const drl_clip sway = {.name = "sway", .tracks = tracks, .track_count = JOINT_COUNT};
    return drl_model_create(assets, &(drl_model_data){.nodes = nodes,
                                                      .node_count = DRL_COUNT_OF(nodes),
                                                      .clips = &sway,
                                                      .clip_count = 1});
}

/* `turns` is the direction in which the stalk leans, and `lot` a random number from 0 to 1. */
static void add_stalk(demo_stage *stage, drl_model model, vec3s pot, float turns, float lot,
                      drl_static_mesh bud) {
    drl_world *world = stage->world;
    const drl_entity plant = drl_model_spawn(world, stage->assets, model);
    drl_set(world, plant, drl_transform,
            .position = glms_vec3_add(pot, demo_around(turns, 0.25f * (1 - lot), 0.5f)),
            .rotation = drl_rotation_about(DRL_UP, 2 * GLM_PIf * turns),
            .scale = glms_vec3_fill(0.45f + 0.5f * lot));
    if (drl_animation_play(world, plant, "sway", NULL) == DRL_OK) {
        drl_edit(world, plant, drl_animation)->time = 4 * lot;
    }
    drl_skeletal_mesh *skin =
        drl_edit(world, drl_find_path(world, plant, "stalk"), drl_skeletal_mesh);
    if (skin) {
        skin->visibility.layers = SHOWCASE_UNCAPTURED;
    }
    showcase_place(world, drl_find_path(world, plant, "stalk/joint/joint/joint/joint/joint/tip"),
                   bud, glms_vec3_zero(), drl_vec3(0.09f, 0.2f, 0.09f));
}

void showcase_add_plants(demo_stage *stage) {
    static const vec2s urn[] = {
        {{0.42f, 0}},     {{0.42f, 0.08f}}, {{0.3f, 0.14f}},  {{0.55f, 0.4f}}, {{0.6f, 0.6f}},
        {{0.66f, 0.62f}}, {{0.66f, 0.68f}}, {{0.54f, 0.68f}}, {{0.5f, 0.55f}}, {{0, 0.55f}}};
    drl_assets *assets = stage->assets;
    const drl_mesh pot =
        showcase_lathe(assets, (showcase_outline){SHOWCASE_POINTS(urn), .is_rounded = true},
                       demo_material(assets, 0xB8643C, 0, 0.7f));
    const drl_model model = make_plant(assets);
    const drl_static_mesh bud = DRL_MAKE(drl_static_mesh, .mesh = drl_mesh_sphere(assets),
                                         .material = demo_material(assets, 0xE85A78, 0, 0.6f),
                                         .visibility.layers = SHOWCASE_UNCAPTURED);
    const uint32_t stalk_count = demo_is_high_quality(stage) ? 16 : 5;
    for (uint32_t i = 0; i < 4; i++) {
        const vec3s place = demo_around(0.2f + 0.2f * (float)i, 5, 0);
        drl_set(stage->world, demo_create_at(stage->world, place, glms_vec3_one()), drl_static_mesh,
                .mesh = pot);
        for (uint32_t stalk = 0; stalk < stalk_count; stalk++) {
            add_stalk(stage, model, place, (float)stalk / (float)stalk_count,
                      demo_random(stalk_count * i + stalk), bud);
        }
    }
}
