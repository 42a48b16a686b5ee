#include "tests/support/twin.h"

drl_viewport *twin_create(const char *pathway) {
    drl_viewport *twin = drl_viewport_create(&(drl_viewport_desc){
        .world = stage.world,
        .assets = stage.assets,
        .backends = (const drl_backend *[]){drl_vulkan_backend(), drl_opengl_backend()},
        .backend_count = 2,
        .backend = drl_viewport_device(stage.viewport)->backend->name,
        .size = drl_viewport_size(stage.viewport),
    });
    cr_assert_not_null(twin, "%s", drl_error_message());
    assert_ok(drl_builtins_add(twin));
    assert_ok(drl_pathway_force(twin, pathway));
    return twin;
}

int twin_count_differences(drl_viewport *twin) {
    drl_picture picture;
    assert_ok(drl_viewport_draw(twin));
    assert_ok(drl_viewport_read(twin, &picture));
    int count = 0;
    for (size_t i = 0; i < (size_t)picture.size.width * picture.size.height; i++) {
        count += memcmp(picture.pixels + 4 * i, stage.picture.pixels + 4 * i, 4) != 0;
    }
    return count;
}
