/* A third-person level with stairs, slopes, a lift, a hinged door and crates. */
#include <drawlane/drawlane.h>
#include <drawlane/physics.h>

#include <cglm/struct.h>
#include <string.h>

enum {
    PARTS = 7,
    CLIPS = 4
};

/* The first three clips are blended by speed. The last two members make the box figure's clips. */
static const struct {
    const char *name, *other_name;
    float speed, key_times[3], limb_angle;
} gaits[CLIPS] = {{"Idle", "idle", 0, {0, 1.5f, 3}, 0.04f},
                  {"Walk", "walk", 2, {0, 0.45f, 0.9f}, 0.55f},
                  {"Run", "run", 5, {0, 0.3f, 0.6f}, 1},
                  {"Jump", "jump", 0, {0, 2, 4}, 0.9f}};

/* Hair, head, body, arms and legs. Each box hangs from a joint at its top. */
static const struct {
    uint32_t rgb;
    vec3s joint, size;
    float swing;
} parts[PARTS] = {{0x402818, {{0, 1.8f, -0.03f}}, {{0.38f, 0.22f, 0.36f}}, 0},
                  {0xF0C8A0, {{0, 1.75f, 0}}, {{0.34f, 0.33f, 0.34f}}, 0},
                  {0xE05828, {{0, 1.4f, 0}}, {{0.5f, 0.62f, 0.3f}}, 0},
                  {0xF0E8D8, {{0.33f, 1.36f, 0}}, {{0.15f, 0.6f, 0.17f}}, -0.9f},
                  {0xF0E8D8, {{-0.33f, 1.36f, 0}}, {{0.15f, 0.6f, 0.17f}}, 0.9f},
                  {0x284068, {{0.13f, 0.84f, 0}}, {{0.21f, 0.84f, 0.23f}}, 1},
                  {0x284068, {{-0.13f, 0.84f, 0}}, {{0.21f, 0.84f, 0.23f}}, -1}};

typedef struct game_data {
    drl_app *app;
    const char *model_path;
    drl_entity hero, figure, camera, lift;
    drl_blend_point clips[CLIPS];
    float heading; /* radians about +Y; at 0 the figure faces +Z, as glTF models do */
    bool shows_lines;
} game_data;

static drl_model make_box_figure(drl_assets *assets) {
    drl_model_node nodes[PARTS];
    drl_model_instance boxes[PARTS];
    for (int i = 0; i < PARTS; i++) {
        drl_material_desc paint = drl_material_defaults();
        paint.color = drl_srgb(parts[i].rgb);
        drl_mesh_part cube = drl_mesh_get(assets, drl_mesh_cube(assets))->parts[0];
        cube.material = drl_material_create(assets, &paint);
        boxes[i] = (drl_model_instance){{.y = -parts[i].size.y / 2}, {.w = 1}, parts[i].size};
        nodes[i] = drl_model_node_at("", DRL_NO_NODE, parts[i].joint);
        nodes[i].mesh = drl_mesh_create(assets, &cube, 1);
        nodes[i].instances = &boxes[i];
        nodes[i].instance_count = 1;
    }
    drl_clip clips[CLIPS];
    drl_track tracks[CLIPS][PARTS];
    drl_rotation keys[CLIPS][PARTS][3][3] = {0}; /* cubic: each value is between two flat slopes */
    for (int clip = 0; clip < CLIPS; clip++) {
        for (uint32_t i = 0; i < PARTS; i++) {
            const float angle = gaits[clip].limb_angle * parts[i].swing;
            for (int key = 0; key < 3; key++) {
                keys[clip][i][key][1] = drl_rotation_about(DRL_RIGHT, key == 1 ? -angle : angle);
            }
            tracks[clip][i] = (drl_track){i, DRL_TRACK_ROTATION, DRL_CURVE_CUBIC, .key_count = 3};
            tracks[clip][i].times = gaits[clip].key_times;
            tracks[clip][i].values = (const float *)keys[clip][i];
        }
        clips[clip] = (drl_clip){gaits[clip].name, tracks[clip], .track_count = PARTS};
    }
    return drl_model_create(assets, &(drl_model_data){nodes, PARTS, clips, .clip_count = CLIPS});
}

/* Prefers the shortest name, as "Idle" to "Sit_Idle". With no match, returns `fallback`. */
static const char *choose_clip(const drl_model_data *data, int gait, const char *fallback) {
    const char *best = NULL;
    for (uint32_t i = 0; i < data->clip_count; i++) {
        const char *name = data->clips[i].name;
        const bool fits = strstr(name, gaits[gait].name) || strstr(name, gaits[gait].other_name);
        best = fits && (!best || strlen(name) < strlen(best)) ? name : best;
    }
    return best ? best : fallback;
}

static drl_result add_hero(game_data *game, drl_world *world, drl_assets *assets) {
    const char *path = game->model_path;
    const drl_model model = path ? drl_model_load(assets, path) : make_box_figure(assets);
    const drl_model_data *data = drl_model_get(assets, model);
    if (!data) {
        return drl_error_code();
    }
    if (data->clip_count == 0 || data->bounds.max.y <= data->bounds.min.y) {
        return drl_fail(DRL_ERROR_FORMAT, "%s: a figure needs clips, and a mesh with height", path);
    }
    for (int i = 0; i < CLIPS; i++) {
        game->clips[i].clip = choose_clip(data, i, i ? game->clips[i - 1].clip : data->clips->name);
        game->clips[i].at.x = gaits[i].speed;
    }
    game->hero = drl_create(world);
    drl_set(world, game->hero, drl_transform, .position.z = 4);
    const float height = drl_add(world, game->hero, drl_character)->height;
    const float scale = height / (data->bounds.max.y - data->bounds.min.y);
    game->figure = drl_model_spawn(world, assets, model);
    drl_set(world, game->figure, drl_transform, .position.y = -data->bounds.min.y * scale,
            .scale = glms_vec3_fill(scale));
    game->camera = drl_create(world);
    drl_set(world, game->camera, drl_camera, .field_of_view = 1, .tone_mapping = true,
            .ambient_occlusion = true, .msaa = true);
    drl_set(world, game->camera, drl_follow_camera, .target = game->hero, .distance = 6);
    return drl_set_parent(world, game->figure, game->hero);
}

static drl_entity box(drl_app *app, uint32_t rgb, vec3s center, vec3s size) {
    drl_world *world = drl_app_world(app);
    const drl_entity entity = drl_create(world);
    drl_set(world, entity, drl_transform, .position = center, .scale = size);
    drl_set(world, entity, drl_static_mesh, .mesh = drl_mesh_cube(drl_app_assets(app)),
            .tint = drl_srgb(rgb));
    drl_set(world, entity, drl_collider, .shape = DRL_COLLIDER_BOX);
    return entity;
}

static void add_level(game_data *game, drl_app *app, drl_world *world) {
    box(app, 0x689048, drl_vec3(0, -0.6f, 0), drl_vec3(400, 1, 400));         /* grass */
    box(app, 0xA89878, drl_vec3(1, -0.5f, -5), drl_vec3(22, 1, 23));          /* yard */
    box(app, 0xC8B8A0, drl_vec3(-3, 0.75f, -8), drl_vec3(10, 1.5f, 6));       /* terrace */
    box(app, 0xA0A0A8, drl_vec3(-1, 2.25f, -13), drl_vec3(6, 4.5f, 4));       /* tower */
    box(app, 0xC8B8A0, drl_vec3(3.2f, 1.2f, -5), drl_vec3(2.4f, 2.4f, 0.4f)); /* walls */
    box(app, 0xC8B8A0, drl_vec3(7.2f, 1.2f, -5), drl_vec3(2.4f, 2.4f, 0.4f));
    for (int step = 0; step < 6; step++) { /* stairs */
        const vec3s center = drl_vec3(0, 0.25f * (float)step - 0.5f, -2.8f - 0.4f * (float)step);
        box(app, 0xE0D8C8, center, drl_vec3(2.4f, 1.5f, 0.4f));
    }
    const drl_entity ramp = box(app, 0x5888B0, drl_vec3(-3.5f, -1.12f, -3.94f), drl_vec3(2, 4, 4));
    const drl_entity steep = box(app, 0xC04838, drl_vec3(-6.5f, -1.29f, -5.46f), drl_vec3(2, 4, 4));
    drl_edit(world, ramp, drl_transform)->rotation = drl_rotation_about(DRL_RIGHT, 0.4f);
    drl_edit(world, steep, drl_transform)->rotation = drl_rotation_about(DRL_RIGHT, 0.95f);
    const vec3s crates[] = {{{2, 0.4f, 0}}, {{3, 0.4f, 0}}, {{2.5f, 1.2f, 0}}, {{5.2f, 0.4f, -9}}};
    for (size_t i = 0; i < DRL_COUNT_OF(crates); i++) {
        drl_set(world, box(app, 0xB07838, crates[i], glms_vec3_fill(0.8f)), drl_body, .mass = 10);
    }
    game->lift = box(app, 0xE8B830, drl_vec3(0, 0, -9.8f), drl_vec3(2.4f, 3.2f, 2.38f));
    drl_set(world, game->lift, drl_body, .type = DRL_BODY_KINEMATIC);
    /* The anchor scales with the door, so -0.5 is its edge. A motor with no speed is friction. */
    drl_entity door = box(app, 0x308878, drl_vec3(5.2f, 1.2f, -5), drl_vec3(1.4f, 2.3f, 0.1f));
    drl_set(world, door, drl_body, .mass = 15);
    drl_set(world, door, drl_physics_joint, .type = DRL_JOINT_HINGE, .anchor.x = -0.5f,
            .lower = -1.7f, .upper = 1.7f, .motor_force = 10);
    const drl_entity sun = drl_create(world);
    drl_set(world, sun, drl_directional_light, .color = drl_srgb(0xFFF0D8), .casts_shadows = true);
    drl_transform_look_at(drl_add(world, sun, drl_transform), drl_vec3(2, -3, -2), DRL_UP);
    drl_add(world, sun, drl_sky);
    drl_set(world, sun, drl_fog, .start = 20, .falloff = 0.2f);
}

/* The lift waits at each end. It is a pillar, so that nothing can get under it. */
static void lift(drl_span *span, const drl_tick *tick) {
    (void)span;
    const float rise = glm_smoothstep(-0.7f, 0.7f, -cosf((float)tick->time * GLM_PIf / 6));
    drl_edit(tick->world, ((game_data *)tick->user)->lift, drl_transform)->position.y = 2.9f * rise;
}

static void animate(game_data *game, drl_world *world, const drl_character *hero, float dt) {
    const vec3s way = hero->walk_velocity;
    const float turn = remainderf(atan2f(way.x, way.z) - game->heading, 2 * GLM_PIf);
    game->heading += turn * (1 - expf(-5 * glms_vec3_norm(way) * dt));
    drl_edit(world, game->figure, drl_transform)->rotation =
        drl_rotation_about(DRL_UP, game->heading);
    const float speed = hypotf(hero->measured_velocity.x, hero->measured_velocity.z);
    drl_edit(world, game->figure, drl_animation)->blend_at.x = speed;
    const drl_playback how = {.fade = 0.2f};
    if (hero->is_grounded) {
        drl_animation_play_blend(world, game->figure, game->clips, 3, &how);
    } else {
        drl_animation_play(world, game->figure, game->clips[3].clip, &how);
    }
}

static void steer(drl_span *span, const drl_tick *tick) {
    (void)span;
    game_data *game = tick->user;
    drl_world *world = tick->world;
    const drl_input *input = drl_app_input(game->app);
    drl_follow_camera *camera = drl_edit(world, game->camera, drl_follow_camera);
    const vec2s mouse = glms_vec2_scale(drl_mouse_movement(input), 0.003f);
    camera->yaw -= mouse.x + 3 * tick->dt * drl_action_get(input, "turn").value;
    camera->pitch += mouse.y + 2 * tick->dt * drl_action_get(input, "tilt").value;
    camera->pitch = glm_clamp(camera->pitch, -0.5f, 1.3f);

    drl_character *hero = drl_edit(world, game->hero, drl_character);
    vec3s way = {{drl_action_get(input, "right").value, 0, drl_action_get(input, "back").value}};
    way = glms_vec3_rotate(way, camera->yaw, DRL_UP);
    const float top_speed = gaits[drl_action_get(input, "run").down ? 2 : 1].speed;
    hero->walk_velocity = glms_vec3_scale(way, top_speed / fmaxf(1, glms_vec3_norm(way)));
    if (hero->is_grounded && drl_action_get(input, "jump").pressed) {
        hero->air_velocity.y = 4.5f;
    }
    animate(game, world, hero, tick->dt);

    drl_ui_label(drl_app_ui(game->app), "WASD move, Shift run, Space jump, Tab lines, Esc quit");
    game->shows_lines ^= drl_input_pressed(input, DRL_KEY_TAB);
    drl_physics_set_debug_draw(world, game->shows_lines ? drl_app_debug_draw(game->app) : NULL);
    if (drl_input_pressed(input, DRL_KEY_ESCAPE)) {
        drl_app_quit(game->app);
    }
}

static const struct {
    const char *name;
    drl_binding binding;
} actions[] = {
    {"right", {{DRL_KEY_D, DRL_LEFT_STICK_RIGHT}, .negative = {DRL_KEY_A, DRL_LEFT_STICK_LEFT}}},
    {"back", {{DRL_KEY_S, DRL_LEFT_STICK_DOWN}, .negative = {DRL_KEY_W, DRL_LEFT_STICK_UP}}},
    {"turn", {{DRL_RIGHT_STICK_RIGHT}, .negative = {DRL_RIGHT_STICK_LEFT}}},
    {"tilt", {{DRL_RIGHT_STICK_DOWN}, .negative = {DRL_RIGHT_STICK_UP}}},
    {"run", {.controls = {DRL_KEY_LEFT_SHIFT, DRL_GAMEPAD_RIGHT_TRIGGER}}},
    {"jump", {.controls = {DRL_KEY_SPACE, DRL_GAMEPAD_A}}}};

static drl_result take_model(const char *path, void *user) {
    ((game_data *)user)->model_path = path;
    return DRL_OK;
}

int main(int argc, char **argv) {
    game_data game = {.heading = GLM_PIf};
    const drl_flag flags[] = {{"--model", "FILE", "An animated glTF figure", take_model}, {0}};
    game.app = drl_app_create(
        &(drl_app_desc){"Third person", .argc = argc, .argv = argv, .flags = flags, .user = &game});
    if (!game.app || drl_app_is_done(game.app)) {
        return game.app ? drl_app_run(game.app) : 1;
    }
    drl_world *world = drl_app_world(game.app);
    if (drl_physics_start(world, NULL, NULL) != DRL_OK ||
        add_hero(&game, world, drl_app_assets(game.app)) != DRL_OK) {
        drl_log(DRL_LOG_ERROR, "%s", drl_error_message());
        drl_app_destroy(game.app);
        return 1;
    }
    add_level(&game, game.app, world);
    for (size_t i = 0; i < DRL_COUNT_OF(actions); i++) {
        drl_action_bind(drl_app_input(game.app), actions[i].name, &actions[i].binding);
    }
    drl_app_capture_cursor(game.app, true);
    drl_system_add(world, &(drl_system_desc){"lift", lift, &game, .phase = DRL_PHASE_FIXED_UPDATE});
    drl_system_add(world, &(drl_system_desc){"steer", steer, &game, .phase = DRL_PHASE_INPUT});
    return drl_app_run(game.app);
}
