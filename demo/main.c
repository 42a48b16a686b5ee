#include "demo/flags.h"
#include "demo/overlay.h"

#include <stdio.h>

static void turn_on_effects(const demo_effects *effects, drl_camera *camera) {
    if (effects->tone_mapper != DRL_TONE_MAPPER_DEFAULT) {
        camera->tone_mapper = effects->tone_mapper;
    }
    camera->bloom = camera->bloom || effects->bloom;
    camera->ambient_occlusion = camera->ambient_occlusion || effects->ambient_occlusion;
    camera->fxaa = camera->fxaa || effects->fxaa;
}

static void adjust_camera(demo_stage *stage) {
    const demo_options *options = (const demo_options *)stage;
    drl_world *world = options->stage.world;
    const drl_entity entity = options->stage.camera;
    drl_camera *camera = drl_edit(world, entity, drl_camera);
    orbit *path = drl_edit(world, entity, orbit);
    if (camera) {
        camera->near_plane = options->near_plane > 0 ? options->near_plane : camera->near_plane;
        camera->far_plane = options->far_plane > 0 ? options->far_plane : camera->far_plane;
        turn_on_effects(&options->effects, camera);
    }
    if (path && (options->eye.is_given || options->target.is_given)) {
        path->turn_rate = 0;
        demo_aim(world, entity,
                 options->eye.is_given ? options->eye.point
                                       : drl_get(world, entity, drl_transform)->position,
                 options->target.is_given ? options->target.point : path->target);
    }
}

static drl_result build(demo_options *options, demo_overlay *overlay) {
    demo_stage *stage = &options->stage;
    stage->world = drl_app_world(stage->app);
    stage->assets = drl_app_assets(stage->app);
    drl_error_clear();
    demo_scene *build_scene = stage->load_path ? demo_load
                              : stage->model
                                  ? demo_model
                                  : (options->scene ? options->scene : demo_scenes)->build;
    if (!build_scene) {
        return drl_fail(
            DRL_ERROR_UNSUPPORTED,
            "the game was left out of this build: it needs libbullet-dev and libopenal-dev");
    }
    if (build_scene(stage) != DRL_OK) {
        return drl_error_code();
    }
    if (!drl_entity_is_none(stage->camera)) {
        adjust_camera(stage);
    }
    demo_add_overlay(stage, overlay);
    if (options->expects_still) {
        demo_still_check_start(&options->still_check, stage);
    }
    return drl_error_code();
}

static drl_result finish(drl_app *app, void *user) {
    demo_options *options = user;
    const drl_viewport *viewport = drl_app_viewport(app);
    const drl_size size = drl_mouse_area(drl_app_input(app));
    snprintf(options->last_backend, sizeof(options->last_backend), "--backend=%s",
             drl_viewport_device(viewport)->backend->name);
    snprintf(options->last_size, sizeof(options->last_size), "--size=%ux%u", size.width,
             size.height);
    if (options->expects_still && demo_still_check_finish(&options->still_check) != DRL_OK) {
        return drl_error_code();
    }
    return options->stage.save_path ? demo_save(&options->stage) : DRL_OK;
}

static int end_early(drl_app *app, const char *message, int status) {
    drl_log(DRL_LOG_ERROR, "%s", message);
    drl_app_destroy(app);
    return status;
}

static bool has_argument(int argc, char **argv, const char *argument) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], argument) == 0) {
            return true;
        }
    }
    return false;
}

/* `chosen`, if not NULL, replaces the scene, model or file that the flags name. */
static int run_scene(int argc, char **argv, const demo_scene_entry *chosen, demo_options *options) {
    /* Save the fallback screenshot beside the program, so that `make run` writes only to the build
     * folder. */
    char picture[4096];
    snprintf(picture, sizeof(picture), "%s.png", argv[0]);
    const demo_options blank = {.stage = {.clip = DRL_NO_CLIP, .adjust_camera = adjust_camera}};
    *options = blank;
    drl_app *app = drl_app_create(&(drl_app_desc){.title = "Drawlane",
                                                  .fallback_screenshot = picture,
                                                  .argc = argc,
                                                  .argv = argv,
                                                  .flags = demo_flags,
                                                  .finish = finish,
                                                  .user = options});
    if (!app || drl_app_is_done(app)) {
        return drl_app_run(app);
    }
    if (chosen) {
        const demo_options given = *options;
        *options = blank;
        options->scene = chosen;
        options->stage.quality = given.stage.quality;
        options->effects = given.effects;
    }
    options->stage.app = app;
    /* With --frames or a recording, the model must appear in the same frame in every run. */
    options->stage.loads_in_background = !drl_app_is_headless(app) &&
                                         !drl_app_uses_recording(app) &&
                                         !has_argument(argc, argv, "--frames");
    if (demo_flags_conflict(options)) {
        return end_early(app, demo_flags_conflict(options), 2);
    }
    demo_overlay overlay = {.inspector.is_shown = chosen != NULL};
    const int status = build(options, &overlay) == DRL_OK ? drl_app_run(app)
                                                          : end_early(app, drl_error_message(), 1);
    demo_still_check_free(&options->still_check);
    return options->stage.has_failed ? 1 : status;
}

/* Runs the next scene in a new app, since scenes leave systems and effects behind. Keeps all flags
 * except --pathway, whose pathway may belong to a backend that is no longer in use. */
static int run_next_scene(int argc, char **argv, demo_options *options) {
    demo_options last = *options;
    char **arguments = drl_allocate((size_t)argc + 2, sizeof(*arguments));
    if (!arguments) {
        return end_early(NULL, drl_error_message(), 1);
    }
    int count = 0;
    for (int i = 0; i < argc; i++) {
        if (strncmp(argv[i], "--pathway", strlen("--pathway")) == 0) {
            i += strchr(argv[i], '=') == NULL;
        } else {
            arguments[count++] = argv[i];
        }
    }
    arguments[count++] = last.last_backend;
    arguments[count++] = last.last_size;
    const int status = run_scene(count, arguments, last.stage.next_scene, options);
    drl_free(arguments);
    return status;
}

int main(int argc, char **argv) {
    /* List the scenes before making an app, as the list needs no backend. */
    if (has_argument(argc, argv, "--list-scenes")) {
        for (const demo_scene_entry *scene = demo_scenes; scene->name; scene++) {
            if (scene->build) {
                printf("%s\t%s\n", scene->name, scene->summary);
            }
        }
        return 0;
    }
    demo_options options;
    int status = run_scene(argc, argv, NULL, &options);
    while (status == 0 && options.stage.next_scene) {
        status = run_next_scene(argc, argv, &options);
    }
    return status;
}
