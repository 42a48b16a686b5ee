#include "tests/faults/rig.h"

static rig_options chosen;
static const drl_window *window;
static uint8_t kept_pixels[4 * STAGE_SIZE * STAGE_SIZE];
static const drl_size size = {STAGE_SIZE, STAGE_SIZE};

void rig_prepare(rig_options options) {
    chosen = options;
    test_drivers_install();
    stage_prepare();
    window = options.has_window ? test_display_open(size) : NULL;
}

bool rig_try(const char *backend) {
    const drl_backend *const backends[] = {drl_vulkan_backend(), drl_opengl_backend(),
                                           drl_null_backend()};
    stage.viewport = drl_viewport_create(&(drl_viewport_desc){
        .world = stage.world,
        .assets = stage.assets,
        .backends = backends,
        .backend_count = DRL_COUNT_OF(backends),
        .backend = backend,
        .window = window,
        .size = size,
        .no_vsync = true,
        .on_validation_error = chosen.validates ? stage_note_validation_error : NULL,
    });
    return stage.viewport != NULL;
}

void rig_open(const char *backend, rig_options options) {
    test_allocator_install();
    rig_prepare(options);
    cr_assert(rig_try(backend), "%s", drl_error_message());
    assert_ok(drl_builtins_add(stage.viewport));
}

void rig_stop(void) {
    drl_viewport_destroy(stage.viewport);
    stage.viewport = NULL;
    test_require(test_vulkan.object_count == 0, "no Vulkan object is left");
    test_require(test_opengl.object_count == 0, "no OpenGL object is left");
    test_require(!test_window_is_open(), "no window is left");
}

void rig_close(void) {
    rig_stop();
    test_display_close();
    stage_close();
}

const char *rig_backend(void) {
    const drl_device *device = drl_viewport_device(stage.viewport);
    return device ? device->backend->name : "none";
}

drl_result rig_draw(void) {
    test_window_show();
    return drl_viewport_draw(stage.viewport);
}

void rig_keep_picture(void) {
    assert_ok(drl_viewport_read(stage.viewport, &stage.picture));
    memcpy(kept_pixels, stage.picture.pixels, sizeof(kept_pixels));
}

void rig_assert_same_picture(const char *after) {
    assert_ok(drl_viewport_read(stage.viewport, &stage.picture));
    const float difference =
        drl_picture_difference((drl_picture){size, kept_pixels}, stage.picture);
    cr_assert_leq(difference, 0.005f, "after %s, %g of the picture differs", after, difference);
}
