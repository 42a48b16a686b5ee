/* The demo's showcase, through portable pathways, on a backend that knows only flat polygons. */
#include "demo/examples/svg_backend/svg.h"

#include "demo/demo.h"

static drl_result take_output(const char *value, void *user) {
    *(const char **)user = value;
    return DRL_OK;
}

int main(int argc, char **argv) {
    static const drl_flag flags[] = {
        {"--output", "FILE", "where to write; showcase.svg by default", take_output}, {0}};
    const char *path = "showcase.svg";
    const drl_backend backend = svg_backend(&path);
    drl_app *app = drl_app_create(&(drl_app_desc){.backend = "svg",
                                                  .backends = (const drl_backend *[]){&backend},
                                                  .backend_count = 1,
                                                  .argc = argc,
                                                  .argv = argv,
                                                  .flags = flags,
                                                  .user = &path});
    if (!app) {
        return 1;
    }
    svg_pathways_add(drl_app_viewport(app));
    drl_world *world = drl_app_world(app);
    demo_stage stage = {
        .app = app, .world = world, .assets = drl_app_assets(app), .quality = DEMO_QUALITY_LOW};
    demo_showcase(&stage);
    /* Tone mapping and fog need shaders. */
    drl_camera *camera = drl_edit(world, stage.camera, drl_camera);
    if (camera) {
        camera->tone_mapper = DRL_TONE_MAPPER_DEFAULT;
        camera->exposure = 1;
    }
    drl_remove(world, drl_find(world, "air"), drl_fog);
    return drl_app_run(app);
}
