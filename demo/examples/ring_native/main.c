/* The same rings again, with a native pathway for each backend, which takes over by its priority.
 * Try --list-pathways, and --pathway ring.portable. */
#include "demo/examples/ring_native/native.h"

int main(int argc, char **argv) {
    drl_app *app = drl_app_create(&(drl_app_desc){.title = "Native", .argc = argc, .argv = argv});
    if (!app) {
        return 1;
    }
    drl_viewport *viewport = drl_app_viewport(app);
    const drl_kind kind = ring_kind_add(viewport);
    ring_vulkan_add(viewport, kind);
    ring_opengl_add(viewport, kind);

    drl_material_desc unlit = drl_material_defaults();
    unlit.is_unlit = true;
    ring_scene_add(drl_app_world(app), drl_material_create(drl_app_assets(app), &unlit));
    return drl_app_run(app);
}
