/* The worlds in Drawlane, through its public API. */
#include "tests/bench/worlds/layout.h"

#include "core/base/try.h"
#include "demo/demo.h"
#include "tests/support/opengl_33.h"

#include <stdlib.h>

typedef struct drifter {
    vec3s drift;
} drifter;

DRL_COMPONENT_DEFINE(drifter);

static frame_scene scene;
static drl_app *app;
static drl_world *world;
static drl_assets *assets;
static drl_entity camera;
static drl_entity *things;
static uint32_t next_thing; /* the number of the next that `churn` creates */
static float step;

static void drift(drl_span *span, const drl_tick *tick) {
    (void)tick;
    drl_transform *transforms = drl_write(span, drl_transform);
    const drifter *drifters = drl_read(span, drifter);
    const float seconds = step;
    for (uint32_t i = 0; transforms && drifters && i < span->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            transforms[i].position.raw[axis] += drifters[i].drift.raw[axis] * seconds;
        }
    }
}

static drl_entity add_placed(const world_thing *thing) {
    const drl_entity entity = drl_create(world);
    drl_set(world, entity, drl_transform, .position = thing->position,
            .rotation = drl_rotation_about(DRL_UP, thing->yaw));
    return entity;
}

static drl_entity add_cube(uint32_t number) {
    const world_thing thing = world_thing_at(&scene, number);
    const drl_entity entity = add_placed(&thing);
    drl_set(world, entity, drl_static_mesh, .mesh = drl_mesh_cube(assets), .tint.r = thing.red);
    return entity;
}

static drl_entity add_sprite(uint32_t number) {
    const world_thing thing = world_thing_at(&scene, number);
    const drl_entity entity = add_placed(&thing);
    drl_set(world, entity, drl_sprite, .size = {{1, 1}}, .tint.r = thing.red, .tint.a = 0.5f,
            .facing = DRL_FACING_CAMERA);
    return entity;
}

static void add_field(drl_entity (*add)(uint32_t number)) {
    if (scene.mover_interval) {
        drl_group_add(world, &(drl_group_desc){.owns = DRL_TYPES(drl_transform, drifter)});
        drl_system_add(world, &(drl_system_desc){.writes = DRL_TYPES(drl_transform),
                                                 .reads = DRL_TYPES(drifter),
                                                 .run = drift,
                                                 .is_split = true});
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        things[i] = add(i);
        if (scene.mover_interval && i % scene.mover_interval == 0) {
            drl_set(world, things[i], drifter, .drift = world_thing_at(&scene, i).drift);
        }
    }
}

static drl_material make_material(uint32_t number) {
    uint8_t pixels[WORLD_TEXTURE_SIDE * WORLD_TEXTURE_SIDE * 4];
    world_paint_texture(number, pixels);
    drl_material_desc desc = drl_material_defaults();
    desc.color_map.texture = drl_texture_create(
        assets, &(drl_texture_desc){
                    .width = WORLD_TEXTURE_SIDE, .height = WORLD_TEXTURE_SIDE, .pixels = pixels});
    return drl_material_create(assets, &desc);
}

static void add_variety(void) {
    const uint32_t material_count = world_material_count(&scene);
    drl_static_mesh *looks = drl_allocate(world_mesh_count(&scene), sizeof(*looks));
    for (uint32_t i = 0; looks && i < world_mesh_count(&scene); i++) {
        vec3s positions[WORLD_CUBE_VERTICES];
        const drl_mesh_part part = world_mesh_at(i, positions);
        looks[i].mesh = drl_mesh_create(assets, &part, 1);
        looks[i].material =
            i < material_count ? make_material(i) : looks[i - material_count].material;
    }
    for (uint32_t i = 0; looks && i < scene.count; i++) {
        const world_thing thing = world_thing_at(&scene, i);
        things[i] = add_placed(&thing);
        drl_set(world, things[i], drl_static_mesh, .mesh = looks[thing.mesh].mesh,
                .material = looks[thing.mesh].material, .tint.r = thing.red);
    }
    drl_free(looks);
}

static void add_models(void) {
    for (uint32_t i = 0; i < scene.count && drl_error_code() == DRL_OK; i++) {
        const world_thing thing = world_thing_at(&scene, i);
        const char *path =
            scene.kind == WORLD_CROWD ? world_knight_path() : world_building_path(thing.red < 0.5f);
        things[i] = drl_model_spawn(world, assets, drl_model_load(assets, path));
        drl_set(world, things[i], drl_transform, .position = thing.position);
        drl_animation *animation =
            scene.kind == WORLD_CROWD ? drl_edit(world, things[i], drl_animation) : NULL;
        if (animation) {
            animation->clip = WORLD_KNIGHT_CLIP;
            animation->time = thing.red / 2;
        }
    }
}

static drl_result start(const frame_scene *wanted) {
    scene = *wanted;
    if (scene.is_on_opengl_3_3) {
        test_limit_opengl_to_33();
    }
    const uint32_t shrink = scene.kind == WORLD_CITY ? 2 : 1;
    app = drl_app_create(&(drl_app_desc){.size = {FRAME_WIDTH / shrink, FRAME_HEIGHT / shrink},
                                         .backend = scene.backend,
                                         .is_headless = true});
    if (!app) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the %s backend does not open", scene.backend);
    }
    world = drl_app_world(app);
    assets = drl_app_assets(app);
    things = drl_allocate(scene.count, sizeof(*things));
    next_thing = scene.count;
    DRL_TRY(things ? drl_pathway_force(drl_app_viewport(app), scene.pathway) : DRL_ERROR_MEMORY);
    return drl_world_set_threads(world, scene.has_two_threads ? 2 : 1);
}

static drl_result populate(void) {
    const bool has_models = scene.kind == WORLD_CROWD || scene.kind == WORLD_CITY;
    drl_error_clear();
    if (has_models) {
        add_models();
    } else if (scene.kind == WORLD_VARIETY) {
        add_variety();
    } else {
        add_field(scene.kind == WORLD_SPRITES ? add_sprite : add_cube);
    }
    camera = drl_create(world);
    drl_set(world, camera, drl_camera, .near_plane = WORLD_NEAR,
            .far_plane = world_view_at(&scene, 0).far_plane);
    demo_add_sun(world, FRAME_SUN,
                 DRL_MAKE(drl_directional_light,
                          .casts_shadows = has_models || scene.kind == WORLD_VARIETY));
    drl_add(world, drl_create(world), drl_ambient_light);
    return drl_error_code();
}

static void replace_some(void) {
    for (uint32_t i = 0; i < scene.count / 100; i++, next_thing++) {
        drl_entity *thing = &things[(uint64_t)(next_thing * 2654435761u) * scene.count >> 32];
        drl_destroy(world, *thing);
        *thing = add_cube(next_thing);
    }
}

static drl_result draw(uint32_t frame) {
    if (scene.kind == WORLD_CHURN) {
        replace_some();
    }
    for (uint32_t i = 0; scene.kind == WORLD_TINTS && i < scene.count; i++) {
        drl_edit(world, things[i], drl_static_mesh)->tint.g = (float)(frame % 16) / 15;
    }
    const world_view view = world_view_at(&scene, frame);
    drl_transform eye = DRL_MAKE(drl_transform, .position = view.eye);
    drl_transform_look_at(&eye, view.target, DRL_UP);
    drl_put(world, camera, drl_transform, &eye);
    step = world_step_of(frame);
    DRL_TRY(drl_world_advance(world, FRAME_STEP));
    DRL_TRY(drl_viewport_draw(drl_app_viewport(app)));
    const drl_frame_report report = drl_viewport_report(drl_app_viewport(app));
    return report.visible > 0
               ? DRL_OK
               : drl_fail(DRL_ERROR_CONFLICT, "nothing was drawn: %s", report.reason);
}

static drl_result read_picture(uint8_t *pixels) {
    drl_picture picture;
    DRL_TRY(drl_viewport_read(drl_app_viewport(app), &picture));
    memcpy(pixels, picture.pixels, (size_t)picture.size.width * picture.size.height * 4);
    return DRL_OK;
}

static uint64_t checksum(void) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        sum = world_checksum_add(sum, drl_affine_position(drl_world_matrix(world, things[i])));
    }
    return sum;
}

static uint32_t draw_calls(void) {
    return drl_viewport_report(drl_app_viewport(app)).draw_calls;
}

const frame_contender world_drawlane = {.open = start,
                                        .populate = populate,
                                        .draw = draw,
                                        .read = read_picture,
                                        .checksum = checksum,
                                        .draw_calls = draw_calls};
