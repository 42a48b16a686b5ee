/* A new kind, drawn on every backend with no call to any GPU. */
#include "demo/examples/ring/ring.h"

int main(int argc, char **argv) {
    drl_app *app = drl_app_create(&(drl_app_desc){.title = "Rings", .argc = argc, .argv = argv});
    if (!app) {
        return 1;
    }
    drl_material_desc unlit = drl_material_defaults();
    unlit.is_unlit = true;
    ring_kind_add(drl_app_viewport(app));
    ring_scene_add(drl_app_world(app), drl_material_create(drl_app_assets(app), &unlit));
    return drl_app_run(app);
}
