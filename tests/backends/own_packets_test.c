/* A backend that fills in drl_packet_api itself, and so has no device layer. */
#include "tests/support/features.h"

#include <stdio.h>

static char described[1024]; /* each pass of the last frame, with its targets */
static uint32_t submit_count;

static drl_result program_create(drl_device *device, const drl_program_code *code,
                                 drl_program *program) {
    (void)device;
    (void)code;
    *program = (drl_program){1, 1};
    return DRL_OK;
}

static void program_release(drl_device *device, drl_program program) {
    (void)device;
    (void)program;
}

static drl_result buffer_create(drl_device *device, size_t size, drl_buffer *buffer) {
    (void)device;
    (void)size;
    *buffer = (drl_buffer){1, 1};
    return DRL_OK;
}

static void buffer_release(drl_device *device, drl_buffer buffer) {
    (void)device;
    (void)buffer;
}

static drl_result buffer_write(drl_device *device, drl_slice destination, const void *bytes,
                               size_t size) {
    (void)device;
    (void)destination;
    (void)bytes;
    (void)size;
    return DRL_OK;
}

static drl_result stream(drl_device *device, const void *bytes, size_t size, drl_slice *slice) {
    (void)bytes;
    slice->offset = 0;
    return buffer_create(device, size, &slice->buffer);
}

static drl_result submit(drl_device *device, const drl_packet *packet) {
    (void)device;
    (void)packet;
    submit_count++;
    return DRL_OK;
}

static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    (void)desc;
    (void)user;
    static const drl_packet_api packets = {.program_create = program_create,
                                           .program_release = program_release,
                                           .buffer_create = buffer_create,
                                           .buffer_release = buffer_release,
                                           .buffer_write = buffer_write,
                                           .stream = stream,
                                           .submit = submit};
    *device = drl_allocate(1, sizeof(**device));
    **device = (drl_device){.capabilities = DRL_CAN_RUN_PACKETS,
                            .max_texture_size = 4096,
                            .max_buffer_size = 1 << 20,
                            .packets = &packets};
    return DRL_OK;
}

static drl_result begin_pass(drl_device *device, const drl_pass *pass) {
    (void)device;
    const size_t length = strlen(described);
    snprintf(described + length, sizeof(described) - length, "%s(%d %d < %d %d > %d) ", pass->name,
             (int)pass->color, (int)pass->depth, (int)pass->color_input, (int)pass->depth_input,
             (int)pass->resolve);
    return DRL_OK;
}

static void open_stage(void) {
    drl_backend backend = *drl_null_backend();
    backend.name = "own";
    backend.open = open_device;
    backend.begin_pass = begin_pass;
    stage_open_on(&backend);
}

TestSuite(own_packets, .init = open_stage, .fini = stage_close);

Test(own_packets, the_built_in_passes_need_only_the_members_of_a_plain_pass) {
    stage_add_chalk(glms_vec3_zero(), glms_vec3_one());
    drl_set(stage.world, stage_add(0, 0, 0), drl_directional_light, .casts_shadows = true,
            .shadow_cascades = 1);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    stage_draw();
    cr_assert_str_eq(described, "shadow(-1 1 < -1 -1 > -1) opaque(2 3 < -1 1 > 4) "
                                "tone_mapping(0 -1 < 4 -1 > -1) ");
    cr_assert_eq(submit_count, 3);
}

Test(own_packets, glass_and_the_effects_that_need_more_do_not_fail_the_frame) {
    drl_material_desc glass = chalk();
    glass.transmission = 1;
    drl_edit(stage.world, stage_add_chalk(glms_vec3_zero(), glms_vec3_one()), drl_static_mesh)
        ->material = drl_material_create(stage.assets, &glass);
    stage_add_chalk(drl_vec3(0, 0, -2), glms_vec3_one());
    drl_set(stage.world, stage_add(0, 0, 2), drl_point_light, .range = 5);
    drl_camera *camera = drl_edit(stage.world, stage.camera, drl_camera);
    camera->bloom = true;
    camera->ambient_occlusion = true;
    stage_draw();
    cr_assert_str_eq(described, "opaque(0 1 < -1 -1 > -1) transparent(0 1 < -1 -1 > -1) ");
    cr_assert_eq(submit_count, 2);
}

static void read_depth(drl_graph *graph) {
    test_pass_present(graph, drl_graph_find(graph, "depth"));
}

Test(own_packets, a_pass_that_needs_more_is_refused_by_its_name) {
    test_feature_set(DRL_AFTER_OPAQUE, read_depth);
    drl_viewport_draw(stage.viewport);
    assert_failure(DRL_ERROR_UNSUPPORTED,
                   "feature test: pass show: its images need a backend that uses gpu.h");
}
