/* Types and helpers that all the demo's scenes use. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include <drawlane/drawlane.h>

#include <cglm/struct.h>

typedef enum demo_reference {
    DEMO_NO_REFERENCE,
    DEMO_REFERENCE_UNLIT,
    DEMO_REFERENCE_LIT,
    DEMO_REFERENCE_SKY,
} demo_reference;

typedef enum demo_quality {
    DEMO_QUALITY_OF_DEVICE, /* low on a software device */
    DEMO_QUALITY_LOW,
    DEMO_QUALITY_HIGH,
} demo_quality;

/* The settings that a scene is built with, and the camera that the scene makes. */
typedef struct demo_stage {
    drl_app *app;
    drl_world *world;
    drl_assets *assets;
    uint32_t count; /* 0 for the scene's usual size */
    const char *model;
    const char *sky; /* a panorama that lights the model */
    const char *variant;
    const char *load_path;
    const char *save_path;
    demo_reference reference;
    demo_quality quality;
    bool holds_clip; /* freeze `clip` at `clip_time`; otherwise a window plays the first clip */
    uint32_t clip;
    float clip_time;
    bool loads_in_background;
    bool has_failed; /* something failed after the scene was built */
    void (*adjust_camera)(struct demo_stage *stage); /* applies the flags for the camera */
    drl_entity camera;
    bool is_game; /* the scene handles Escape itself, and shows no caption */
    const struct demo_scene_entry *next_scene; /* the scene that the user chose in the inspector */
} demo_stage;

/* Builds a scene. It need not check each call: the caller clears the error code first, and the
 * scene returns the last one. */
typedef drl_result demo_scene(demo_stage *stage);

demo_scene demo_showcase;
demo_scene demo_cubes;
demo_scene demo_overlap;
demo_scene demo_sprites;
demo_scene demo_crowd;
demo_scene demo_particles;
demo_scene demo_marching;
demo_scene demo_rooms;
demo_scene demo_game;
demo_scene demo_model;
demo_scene demo_load;

typedef struct demo_scene_entry {
    const char *name;  /* NULL ends the list */
    demo_scene *build; /* NULL if the scene was left out of the build */
    const char *summary;
} demo_scene_entry;

extern const demo_scene_entry demo_scenes[];

/* Saves the world for --save, after the last frame. */
drl_result demo_save(const demo_stage *stage);

/* A camera that circles a point. The mouse and the keys move it. */
typedef struct orbit {
    vec3s target;
    float distance;
    float yaw;
    float pitch;
    float turn_rate; /* radians a second, until the user takes over */
} orbit;

DRL_COMPONENT_DECLARE(orbit);

/* Makes the stage's orbiting camera, and returns its entity. */
drl_entity demo_add_camera(demo_stage *stage, vec3s eye, vec3s target, float turn_rate);
void demo_aim(drl_world *world, drl_entity camera, vec3s eye, vec3s target);

bool demo_is_high_quality(const demo_stage *stage);

/* A sun that shines from `from` towards the origin. */
drl_entity demo_add_sun(drl_world *world, vec3s from, drl_directional_light light);

void demo_register_types(drl_world *world, const drl_types *types);

drl_entity demo_create_at(drl_world *world, vec3s position, vec3s scale);

/* Hashes `number` to a value in [0, 1), which is the same in every run. */
float demo_random(uint32_t number);

#endif
