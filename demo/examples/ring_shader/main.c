/* The same rings, with a shader of their own that is written once for both backends. */
#include "demo/examples/ring/ring.h"

#include <shaders/stripes.h>

int main(int argc, char **argv) {
    drl_app *app = drl_app_create(&(drl_app_desc){.title = "Stripes", .argc = argc, .argv = argv});
    if (!app) {
        return 1;
    }
    drl_material_desc striped = drl_material_defaults();
    striped.is_unlit = true;
    striped.blend = DRL_BLEND_CUTOUT;
    striped.shader = &stripes_code;
    striped.parameters[0][0] = 2;
    striped.parameters[0][1] = 0.5f;
    ring_kind_add(drl_app_viewport(app));
    ring_scene_add(drl_app_world(app), drl_material_create(drl_app_assets(app), &striped));
    return drl_app_run(app);
}
