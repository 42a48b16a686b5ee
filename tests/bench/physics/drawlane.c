/* Drawlane through its public API. A step is a whole advance of a headless app's world. */
#include "tests/bench/physics/engine.h"

#include <drawlane/drawlane.h>
#include <drawlane/physics.h>

#include <stdio.h>

static drl_app *app;
static drl_world *world;
static drl_entity last_box;

bool engine_start(void) {
    app = drl_app_create(&(drl_app_desc){.backend = "null", .is_headless = true});
    world = app ? drl_app_world(app) : NULL;
    if (!world || drl_world_set_threads(world, 1) != DRL_OK ||
        drl_physics_start(world, NULL, NULL) != DRL_OK) {
        fprintf(stderr, "%s\n", drl_error_message());
        return false;
    }
    return true;
}

void engine_add_box(float x, float y, float z, float width, bool is_dynamic) {
    last_box = drl_create(world);
    drl_set(world, last_box, drl_transform, .position = drl_vec3(x, y, z));
    drl_set(world, last_box, drl_collider, .shape = DRL_COLLIDER_BOX,
            .size = drl_vec3(width, 1, width));
    if (is_dynamic) {
        drl_add(world, last_box, drl_body);
    }
}

void engine_step(void) {
    drl_world_advance(world, ENGINE_STEP_SECONDS);
}

float engine_last_box_height(void) {
    return drl_get(world, last_box, drl_transform)->position.y;
}

bool engine_cast_down(float x, float y, float z, float distance) {
    const drl_ray ray = {drl_vec3(x, y, z), drl_vec3(0, -1, 0)};
    return drl_ray_cast(world, ray, distance, NULL, NULL);
}
