/* Drawlane, through its public API, as a program that only creates entities would use it. */
#include "tests/bench/frame/frame.h"

#include "core/base/try.h"
#include "demo/demo.h"
#include "demo/scenes/marching/blobs.h"

typedef struct mover {
    uint32_t number;
} mover;

typedef struct sprite_speed {
    vec2s pixels_a_second;
} sprite_speed;

DRL_COMPONENT_DEFINE(mover);
DRL_COMPONENT_DEFINE(sprite_speed);

static frame_scene scene;
static demo_stage stage;
static marching_blobs *blobs;
static drl_mesh_part built;
static drl_mesh surface;

static void move_cubes(drl_span *span, const drl_tick *tick) {
    drl_transform *transforms = drl_write(span, drl_transform);
    const mover *movers = drl_read(span, mover);
    for (uint32_t i = 0; transforms && movers && i < span->count; i++) {
        transforms[i].position.y = frame_mover_height(movers[i].number, (uint32_t)tick->count);
    }
}

static void move_sprites(drl_span *span, const drl_tick *tick) {
    (void)tick;
    drl_transform *transforms = drl_write(span, drl_transform);
    const sprite_speed *speeds = drl_read(span, sprite_speed);
    for (uint32_t i = 0; transforms && speeds && i < span->count; i++) {
        vec3s *position = &transforms[i].position;
        position->x = frame_drift(position->x, speeds[i].pixels_a_second.x, FRAME_WIDTH);
        position->y = frame_drift(position->y, speeds[i].pixels_a_second.y, FRAME_HEIGHT);
    }
}

static void add_camera_and_lights(void) {
    stage.camera = drl_create(stage.world);
    drl_set(stage.world, stage.camera, drl_camera, .near_plane = FRAME_NEAR,
            .far_plane = FRAME_FAR);
    demo_add_sun(stage.world, FRAME_SUN, DRL_MAKE(drl_directional_light, .intensity = 3));
    drl_set(stage.world, drl_create(stage.world), drl_ambient_light, .intensity = 0.2f);
}

static void add_move_system(void) {
    drl_group_add(stage.world, &(drl_group_desc){.owns = DRL_TYPES(drl_transform, mover)});
    drl_system_add(stage.world, &(drl_system_desc){.writes = DRL_TYPES(drl_transform),
                                                   .reads = DRL_TYPES(mover),
                                                   .run = move_cubes});
}

static void add_lights(void) {
    const uint32_t cube_count = 4 * scene.count;
    const drl_mesh cube = drl_mesh_cube(stage.assets);
    add_move_system();
    for (uint32_t i = 0; i < cube_count; i++) {
        const vec3s place = frame_cube_at(i, cube_count).position;
        drl_set(
            stage.world,
            demo_create_at(stage.world, drl_vec3(place.x, -1, place.z), drl_vec3(1.8f, 1, 1.8f)),
            drl_static_mesh, .mesh = cube);
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        const vec3s place = frame_cube_at(i, scene.count).position;
        const drl_entity light =
            demo_create_at(stage.world, drl_vec3(2 * place.x, 1, 2 * place.z), glms_vec3_one());
        drl_set(stage.world, light, drl_point_light, .intensity = 2, .range = 4,
                .casts_shadows = !scene.has_no_shadows);
        if (scene.mover_interval && i % scene.mover_interval == 0) {
            drl_set(stage.world, light, mover, .number = i);
        }
    }
    add_camera_and_lights();
}

static void add_cubes(void) {
    drl_world *world = stage.world;
    const drl_static_mesh mesh =
        DRL_MAKE(drl_static_mesh, .mesh = drl_mesh_cube(stage.assets), .tint = FRAME_CUBE_COLOR);
    if (scene.mover_interval) {
        add_move_system();
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        const frame_cube cube = frame_cube_at(i, scene.count);
        const drl_transform transform = DRL_MAKE(drl_transform, .position = cube.position,
                                                 .rotation = drl_rotation_about(DRL_UP, cube.yaw));
        const drl_entity entity = drl_create_with(world, DRL_VALUE(drl_transform, &transform),
                                                  DRL_VALUE(drl_static_mesh, &mesh));
        if (scene.mover_interval && i % scene.mover_interval == 0) {
            drl_set(world, entity, mover, .number = i);
        }
    }
    add_camera_and_lights();
}

static void add_sprites(void) {
    drl_world *world = stage.world;
    uint8_t pixels[FRAME_DOT_SIDE * FRAME_DOT_SIDE * 4];
    frame_paint_dot(pixels);
    const drl_texture_desc desc = {
        .width = FRAME_DOT_SIDE, .height = FRAME_DOT_SIDE, .pixels = pixels, .no_mipmaps = true};
    const drl_texture dot = drl_texture_create(stage.assets, &desc);
    drl_group_add(world, &(drl_group_desc){.owns = DRL_TYPES(drl_transform, sprite_speed)});
    for (uint32_t i = 0; i < scene.count; i++) {
        const frame_sprite sprite = frame_sprite_at(i);
        const drl_entity entity = demo_create_at(
            world, drl_vec3(sprite.position.x, sprite.position.y, 0), glms_vec3_one());
        const drl_color tint = {(float)sprite.tint[0] / 255, (float)sprite.tint[1] / 255,
                                (float)sprite.tint[2] / 255, 1};
        drl_set(world, entity, drl_sprite, .texture = dot, .tint = tint,
                .size = {{FRAME_DOT_SIDE, FRAME_DOT_SIDE}}, .facing = DRL_FACING_SCREEN);
        drl_set(world, entity, sprite_speed, .pixels_a_second = sprite.velocity);
    }
    drl_system_add(world, &(drl_system_desc){.writes = DRL_TYPES(drl_transform),
                                             .reads = DRL_TYPES(sprite_speed),
                                             .run = move_sprites});
    drl_add(world, drl_create(world), drl_camera);
}

static void add_surface(void) {
    blobs = marching_blobs_create(scene.count);
    surface = drl_mesh_create(stage.assets, NULL, 0);
    drl_set(stage.world, demo_create_at(stage.world, glms_vec3_zero(), glms_vec3_fill(25)),
            drl_dynamic_mesh, .mesh = surface);
    add_camera_and_lights();
}

static drl_result start(const frame_scene *wanted) {
    scene = *wanted;
    drl_app *app = drl_app_create(&(drl_app_desc){
        .size = {FRAME_WIDTH, FRAME_HEIGHT}, .backend = scene.backend, .is_headless = true});
    if (!app) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the %s backend does not open", scene.backend);
    }
    stage = (demo_stage){.app = app,
                         .world = drl_app_world(app),
                         .assets = drl_app_assets(app),
                         .count = scene.count};
    return drl_world_set_threads(stage.world, 1);
}

static drl_result populate(void) {
    drl_error_clear();
    switch (scene.kind) {
    case FRAME_CUBES:
        add_cubes();
        break;
    case FRAME_SPRITES:
        add_sprites();
        break;
    case FRAME_LIGHTS:
        add_lights();
        break;
    case FRAME_CROWD:
        return demo_crowd(&stage);
    case FRAME_PARTICLES:
        return demo_particles(&stage);
    case FRAME_MARCHING:
        add_surface();
        break;
    default:
        return drl_fail(DRL_ERROR_ARGUMENT, "the scene is not one of the frame table");
    }
    return drl_error_code();
}

static drl_result prepare(uint32_t frame) {
    return blobs ? marching_blobs_build(blobs, (float)frame * FRAME_STEP, &built) : DRL_OK;
}

static drl_result draw(uint32_t frame) {
    if (scene.kind == FRAME_CUBES || scene.kind == FRAME_MARCHING || scene.kind == FRAME_LIGHTS) {
        drl_transform eye = DRL_MAKE(drl_transform, .position = frame_eye(frame));
        drl_transform_look_at(&eye, glms_vec3_zero(), DRL_UP);
        drl_put(stage.world, stage.camera, drl_transform, &eye);
    }
    if (blobs) {
        DRL_TRY(drl_mesh_replace(stage.assets, surface, &built, 1));
    }
    drl_viewport *viewport = drl_app_viewport(stage.app);
    DRL_TRY(drl_world_advance(stage.world, FRAME_STEP));
    DRL_TRY(drl_viewport_draw(viewport));
    const drl_frame_report report = drl_viewport_report(viewport);
    return report.status == DRL_FRAME_DRAWN
               ? DRL_OK
               : drl_fail(DRL_ERROR_CONFLICT, "no frame was drawn, as %s", report.reason);
}

static drl_result read_picture(uint8_t *pixels) {
    drl_picture picture;
    DRL_TRY(drl_viewport_read(drl_app_viewport(stage.app), &picture));
    memcpy(pixels, picture.pixels, (size_t)FRAME_WIDTH * FRAME_HEIGHT * 4);
    return DRL_OK;
}

static uint64_t checksum(void) {
    return blobs ? frame_checksum_of(drl_mesh_get(stage.assets, surface)->parts) : 0;
}

static uint32_t draw_calls(void) {
    return drl_viewport_report(drl_app_viewport(stage.app)).draw_calls;
}

const frame_contender frame_drawlane = {.open = start,
                                        .populate = populate,
                                        .prepare = prepare,
                                        .draw = draw,
                                        .read = read_picture,
                                        .checksum = checksum,
                                        .draw_calls = draw_calls};
