#include "demo/demo.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct scene {
    const char *name;
    demo_scene *build;
    const char *summary;
} scene;

static const scene scenes[] = {
    {"showcase", demo_showcase, "every kind at once"},
    {"cubes", demo_cubes, "a field of still, lit cubes under a moving camera; --count of them"},
    {"sprites", demo_sprites, "moving, blended sprites on the screen; --count of them"},
    {"crowd", demo_crowd, "skinned runners, each at its own time; --count of them"},
    {"particles", demo_particles, "jets of glowing particles; --count alive at once"},
    {"marching", demo_marching,
     "a marching-cubes surface, rebuilt each frame; --count cells a side"},
    {"rooms", demo_rooms, "rooms joined by doors that open and close; --count rooms"},
};

typedef struct optional_point {
    bool is_given;
    vec3s point;
} optional_point;

typedef struct request {
    demo_stage stage; /* first, so that it leads back to the request */
    const scene *scene;
    optional_point eye;
    optional_point target;
    float near_plane; /* 0 if not given, as is the next */
    float far_plane;
} request;

static drl_result read_floats(const char *text, float *values, int count) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = strtof(text, &end);
        if (end == text || !isfinite(values[i]) || *end != (i + 1 < count ? ',' : '\0')) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            count > 1 ? "it must be like 1,2.5,-3" : "it must be a number");
        }
        text = end + 1;
    }
    return DRL_OK;
}

static drl_result read_whole(const char *text, long least, long most, long *value) {
    char *end = NULL;
    *value = strtol(text, &end, 10);
    if (end == text || *end || *value < least || *value > most) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it must be a whole number from %ld to %ld", least,
                        most);
    }
    return DRL_OK;
}

static drl_result read_distance(const char *text, float *distance) {
    const bool is_good = read_floats(text, distance, 1) == DRL_OK && *distance > 0;
    return is_good ? DRL_OK : drl_fail(DRL_ERROR_ARGUMENT, "it must be a number above 0");
}

static drl_result read_point(const char *text, optional_point *optional) {
    optional->is_given = true;
    return read_floats(text, optional->point.raw, 3);
}

static drl_result take_scene(const char *value, void *user) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(scenes); i++) {
        if (strcmp(value, scenes[i].name) == 0) {
            ((request *)user)->scene = &scenes[i];
            return DRL_OK;
        }
    }
    return drl_fail(DRL_ERROR_NOT_FOUND, "there is no such scene; --list-scenes names them");
}

static drl_result take_count(const char *value, void *user) {
    long count = 0;
    const drl_result result = read_whole(value, 1, 10000000, &count);
    ((request *)user)->stage.count = (uint32_t)count;
    return result;
}

static drl_result take_model(const char *value, void *user) {
    ((request *)user)->stage.model = value;
    return DRL_OK;
}

static drl_result take_load(const char *value, void *user) {
    ((request *)user)->stage.load_path = value;
    return DRL_OK;
}

static drl_result take_save(const char *value, void *user) {
    ((request *)user)->stage.save_path = value;
    return DRL_OK;
}

static drl_result take_reference(const char *value, void *user) {
    const bool is_lit = strcmp(value, "lit") == 0;
    ((request *)user)->stage.reference = is_lit ? DEMO_REFERENCE_LIT : DEMO_REFERENCE_UNLIT;
    return is_lit || strcmp(value, "unlit") == 0
               ? DRL_OK
               : drl_fail(DRL_ERROR_ARGUMENT, "it must be unlit or lit");
}

static drl_result take_animation(const char *value, void *user) {
    demo_stage *stage = &((request *)user)->stage;
    long clip = 0;
    const drl_result result = read_whole(value, -1, INT32_MAX, &clip);
    stage->holds_clip = true;
    stage->clip = clip < 0 ? DRL_NO_CLIP : (uint32_t)clip;
    return result;
}

static drl_result take_time(const char *value, void *user) {
    return read_floats(value, &((request *)user)->stage.clip_time, 1);
}

static drl_result take_quality(const char *value, void *user) {
    const bool is_high = strcmp(value, "high") == 0;
    ((request *)user)->stage.quality = is_high ? DEMO_QUALITY_HIGH : DEMO_QUALITY_LOW;
    return is_high || strcmp(value, "low") == 0
               ? DRL_OK
               : drl_fail(DRL_ERROR_ARGUMENT, "it must be low or high");
}

static drl_result take_eye(const char *value, void *user) {
    return read_point(value, &((request *)user)->eye);
}

static drl_result take_target(const char *value, void *user) {
    return read_point(value, &((request *)user)->target);
}

static drl_result take_near(const char *value, void *user) {
    return read_distance(value, &((request *)user)->near_plane);
}

static drl_result take_far(const char *value, void *user) {
    return read_distance(value, &((request *)user)->far_plane);
}

static const drl_flag flags[] = {
    {"--scene", "NAME", "the scene to show; showcase by default", take_scene},
    {"--list-scenes", NULL, "names the scenes", NULL},
    {"--count", "N", "the size of the scene", take_count},
    {"--quality", "low|high", "high has MSAA and finer shadows; by default, only on hardware",
     take_quality},
    {"--model", "FILE", "shows a .gltf, .glb or .obj file", take_model},
    {"--reference", "unlit|lit", "with --model: plain settings, to compare with other renderers",
     take_reference},
    {"--animation", "INDEX", "with --model: the clip to hold; -1 is the rest pose", take_animation},
    {"--time", "SECONDS", "where to hold that clip", take_time},
    {"--save", "FILE", "saves the world after the last frame", take_save},
    {"--load", "FILE", "shows a saved world as it was saved", take_load},
    {"--eye", "X,Y,Z", "where the camera is", take_eye},
    {"--target", "X,Y,Z", "what it looks at", take_target},
    {"--near", "N", "its near plane", take_near},
    {"--far", "F", "its far plane", take_far},
    {0},
};

static const char *conflict_in(const request *wanted) {
    if (wanted->stage.model && (wanted->scene || wanted->stage.count)) {
        return "--model cannot go with --scene or --count";
    }
    if (wanted->stage.load_path && (wanted->scene || wanted->stage.count || wanted->stage.model)) {
        return "--load cannot go with --scene, --count or --model";
    }
    if (!wanted->stage.model && (wanted->stage.reference || wanted->stage.clip != DRL_NO_CLIP)) {
        return "--reference and --animation need --model";
    }
    return wanted->far_plane > 0 && wanted->far_plane <= wanted->near_plane
               ? "--far must be beyond --near"
               : NULL;
}

static void adjust_camera(demo_stage *stage) {
    const request *wanted = (const request *)stage;
    drl_world *world = wanted->stage.world;
    const drl_entity entity = wanted->stage.camera;
    drl_camera *camera = drl_edit(world, entity, drl_camera);
    orbit *path = drl_edit(world, entity, orbit);
    if (camera) {
        camera->near_plane = wanted->near_plane > 0 ? wanted->near_plane : camera->near_plane;
        camera->far_plane = wanted->far_plane > 0 ? wanted->far_plane : camera->far_plane;
    }
    if (path && (wanted->eye.is_given || wanted->target.is_given)) {
        path->turn_rate = 0;
        demo_aim(world, entity,
                 wanted->eye.is_given ? wanted->eye.point
                                      : drl_get(world, entity, drl_transform)->position,
                 wanted->target.is_given ? wanted->target.point : path->target);
    }
}

static drl_result build(request *wanted) {
    demo_stage *stage = &wanted->stage;
    stage->world = drl_app_world(stage->app);
    stage->assets = drl_app_assets(stage->app);
    drl_error_clear();
    demo_scene *build_scene = stage->load_path ? demo_load
                              : stage->model   ? demo_model
                                             : (wanted->scene ? wanted->scene : &scenes[0])->build;
    if (build_scene(stage) != DRL_OK) {
        return drl_error_code();
    }
    adjust_camera(stage);
    demo_add_overlay(stage, stage->reference == DEMO_NO_REFERENCE);
    return drl_error_code();
}

static drl_result finish(drl_app *app, void *user) {
    (void)app;
    const request *wanted = user;
    return wanted->stage.save_path ? demo_save(&wanted->stage) : DRL_OK;
}

static int end_early(drl_app *app, const char *message, int status) {
    drl_log(DRL_LOG_ERROR, "%s", message);
    drl_app_destroy(app);
    return status;
}

static bool has_argument(int argc, char **argv, const char *wanted) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], wanted) == 0) {
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv) {
    /* Before the app, as it needs no backend. */
    if (has_argument(argc, argv, "--list-scenes")) {
        for (uint32_t i = 0; i < DRL_COUNT_OF(scenes); i++) {
            printf("%s\t%s\n", scenes[i].name, scenes[i].summary);
        }
        return 0;
    }
    /* Beside the program, which keeps `make run` within the build folder. */
    char picture[4096];
    snprintf(picture, sizeof(picture), "%s.png", argv[0]);
    request wanted = {.stage = {.clip = DRL_NO_CLIP, .adjust_camera = adjust_camera}};
    drl_app *app = drl_app_create(&(drl_app_desc){.title = "Drawlane",
                                                  .fallback_screenshot = picture,
                                                  .argc = argc,
                                                  .argv = argv,
                                                  .flags = flags,
                                                  .finish = finish,
                                                  .user = &wanted});
    if (!app || drl_app_is_done(app)) {
        return drl_app_run(app);
    }
    wanted.stage.app = app;
    /* A run of so many frames must show the model in them. */
    wanted.stage.loads_in_background =
        !drl_app_is_headless(app) && !has_argument(argc, argv, "--frames");
    if (conflict_in(&wanted)) {
        return end_early(app, conflict_in(&wanted), 2);
    }
    const int status =
        build(&wanted) == DRL_OK ? drl_app_run(app) : end_early(app, drl_error_message(), 1);
    return wanted.stage.has_failed ? 1 : status;
}
