/* The demo's own command-line flags. */
#ifndef DEMO_FLAGS_H
#define DEMO_FLAGS_H

#include "demo/still.h"

typedef struct optional_point {
    bool is_given;
    vec3s point;
} optional_point;

/* The camera effects that flags add to a scene's own. */
typedef struct demo_effects {
    drl_tone_mapper tone_mapper;
    bool bloom;
    bool ambient_occlusion;
    bool fxaa;
} demo_effects;

typedef struct demo_options {
    demo_stage stage; /* must be first: adjust_camera casts a stage to its options */
    const demo_scene_entry *scene;
    optional_point eye;
    optional_point target;
    float near_plane; /* this and `far_plane` are 0 if not given */
    float far_plane;
    demo_effects effects;
    bool expects_still;
    demo_still_check still_check;
    char last_backend[32]; /* this and `last_size`: flags that carry over to the next scene */
    char last_size[32];
} demo_options;

/* The flags' user pointer must be a demo_options. */
extern const drl_flag demo_flags[];

/* Returns why the flags cannot be combined, or NULL if they can. */
const char *demo_flags_conflict(const demo_options *options);

#endif
