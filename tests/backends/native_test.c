/* The calls for raw Vulkan and OpenGL that no built-in pathway makes. */
#include <drawlane/opengl.h>
#include <drawlane/vulkan.h>

#include "tests/support/stage.h"

STAGE_SUITE(native);

DRL_TAG_DEFINE(meddler, .required = DRL_TYPES(drl_transform));

static int meddlings;

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)component;
    (void)user;
    proxy->look = (drl_look){.blend = DRL_BLEND_ALPHA, .is_on_screen = true};
    proxy->bounds.radius = 1;
    proxy->order = 1;
}

static drl_result meddle(const drl_pathway_context *context, const drl_pass *pass,
                         const drl_batch *batch) {
    (void)pass;
    (void)batch;
    meddlings++;
    const drl_vulkan *vulkan = drl_vulkan_get(context->device);
    if (vulkan) {
        vulkan->api->vkCmdSetScissor(vulkan->commands, 0, 1, &(VkRect2D){.extent = {1, 1}});
        return drl_vulkan_forget_bindings(context->device);
    }
    const drl_opengl *opengl = drl_opengl_get(context->device);
    opengl->api.UseProgram(0);
    opengl->api.Viewport(0, 0, 1, 1);
    opengl->api.ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    opengl->api.BlendEquation(GL_FUNC_REVERSE_SUBTRACT);
    opengl->api.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    opengl->api.Enable(GL_RASTERIZER_DISCARD);
    GLuint buffer = 0;
    opengl->api.GenBuffers(1, &buffer);
    opengl->api.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    return drl_opengl_forget_bindings(context->device);
}

static void check_sprites(void) {
    assert_pixel(20, 20, RED);
    assert_pixel(60, 20, GREEN);
}

Test(native, packets_draw_again_after_raw_calls_are_forgotten) {
    const drl_kind kind = drl_kind_add(
        stage.viewport, &(drl_kind_desc){.component = DRL_TYPE(meddler), .describe = describe});
    assert_ok(drl_pathway_add(
        stage.viewport, &(drl_pathway_desc){.name = "meddler", .kind = kind, .draw = meddle}));
    drl_add_tag(stage.world, stage_add(5, 5, 0), meddler);
    for (int i = 0; i < 2; i++) {
        drl_set(stage.world, stage_add(20 + 40 * (float)i, 20, 0), drl_sprite, .size = {{10, 10}},
                .facing = DRL_FACING_SCREEN, .order = 2 * i, .tint = drl_srgb(i ? GREEN : RED));
    }
    const int way_count = stage_each_way(NULL, check_sprites);
    cr_assert_geq(meddlings, way_count);
}

static drl_device *device_of_frame;

static drl_result note_device(const drl_pathway_context *context) {
    device_of_frame = context->device;
    return DRL_OK;
}

static drl_device *device_of(const char *backend) {
    assert_ok(drl_viewport_switch_backend(stage.viewport, backend));
    const drl_kind kind = drl_kind_add(
        stage.viewport, &(drl_kind_desc){.component = DRL_TYPE(meddler), .describe = describe});
    const drl_pathway_desc desc = {
        .name = "meddler", .kind = kind, .start = note_device, .draw = meddle};
    assert_ok(drl_pathway_add(stage.viewport, &desc));
    stage_draw();
    cr_assert_not_null(device_of_frame);
    return device_of_frame;
}

static void count_release(const drl_vulkan *vulkan, void *user) {
    cr_assert_not_null(vulkan->device);
    ++*(int *)user;
}

Test(native, a_vulkan_release_comes_once_after_the_frames_in_flight) {
    static int releases;
    drl_device *device = device_of("vulkan");
    assert_ok(drl_vulkan_release_later(device, count_release, &releases));
    cr_assert_eq(releases, 0);
    for (int i = 0; i < 4; i++) {
        stage_draw();
    }
    cr_assert_eq(releases, 1);
    drl_error_clear();
    cr_assert_null(drl_opengl_get(device));
    cr_assert_eq(drl_error_code(), DRL_OK);
    cr_assert_eq(drl_opengl_forget_bindings(device), DRL_ERROR_ARGUMENT);
}

Test(native, an_opengl_buffer_has_a_name_until_it_is_released) {
    drl_device *device = device_of("opengl");
    drl_buffer buffer;
    assert_ok(device->packets->buffer_create(device, 16, &buffer));
    cr_assert(drl_opengl_get(device)->api.IsBuffer(drl_opengl_buffer(device, buffer)));
    device->packets->buffer_release(device, buffer);
    cr_assert_eq(drl_opengl_buffer(device, buffer), 0);
}
