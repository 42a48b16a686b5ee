/* The backend that checks and counts, and draws nothing. */
#include "core/viewport/devices/checks.h"

#include <drawlane/backends.h>

typedef struct null_device {
    drl_device device;
    drl_packet_checks checks;
    uint32_t stream_block;
} null_device;

static drl_packet_checks *checks_of(drl_device *device) {
    return &((null_device *)device)->checks;
}

static drl_result program_create(drl_device *device, const drl_program_code *code,
                                 drl_program *program) {
    return drl_check_program_create(checks_of(device), code, program);
}

static void program_release(drl_device *device, drl_program program) {
    drl_check_program_release(checks_of(device), program);
}

static drl_result buffer_create(drl_device *device, size_t size, drl_buffer *buffer) {
    return drl_check_buffer_create(checks_of(device), size, buffer);
}

static void buffer_release(drl_device *device, drl_buffer buffer) {
    drl_check_buffer_release(checks_of(device), buffer);
}

static drl_result buffer_write(drl_device *device, drl_slice destination, const void *bytes,
                               size_t size) {
    return drl_check_buffer_write(checks_of(device), destination, bytes, size);
}

static drl_result stream(drl_device *device, const void *bytes, size_t size, drl_slice *slice) {
    null_device *null = (null_device *)device;
    const drl_result result = drl_check_stream(&null->checks, bytes, size);
    if (result) {
        return result;
    }
    const size_t filled = null->checks.buffers.slots.items[null->stream_block].size;
    const size_t offset = (filled + 15) / 16 * 16;
    *slice = drl_stream_block_slice(&null->checks, null->stream_block, offset, size);
    return DRL_OK;
}

static drl_result submit(drl_device *device, const drl_packet *packet) {
    const drl_result result = drl_check_submit(checks_of(device), packet);
    if (!result && !drl_packet_is_empty(packet)) {
        device->counters.draw_calls++;
    }
    return result;
}

static drl_result dispatch(drl_device *device, const drl_packet *packet, uint32_t group_count) {
    return drl_check_dispatch(checks_of(device), packet, group_count);
}

static const drl_packet_api packet_api = {
    .size = sizeof(drl_packet_api),
    .program_create = program_create,
    .program_release = program_release,
    .buffer_create = buffer_create,
    .buffer_release = buffer_release,
    .buffer_write = buffer_write,
    .stream = stream,
    .submit = submit,
    .dispatch = dispatch,
};

static void close_device(drl_device *device) {
    drl_packet_checks_free(checks_of(device));
    drl_free(device);
}

static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    (void)user;
    null_device *null = drl_allocate(1, sizeof(*null));
    if (!null) {
        return DRL_ERROR_MEMORY;
    }
    null->device = (drl_device){
        .backend = drl_null_backend(),
        .name = "no device",
        .is_software = true,
        .capabilities = DRL_CAN_RUN_PACKETS | DRL_CAN_COMPUTE | DRL_CAN_RUN_GEOMETRY_SHADERS,
        .max_texture_size = DRL_TEXTURE_MAX_SIZE,
        .max_buffer_size = (size_t)1 << 30,
        .packets = &packet_api,
    };
    null->checks = (drl_packet_checks){.device = &null->device, .assets = desc->assets};
    const drl_result result = drl_stream_block_add(&null->checks, &null->stream_block);
    if (result) {
        close_device(&null->device);
        return result;
    }
    *device = &null->device;
    return DRL_OK;
}

static drl_result begin_frame(drl_device *device, const drl_frame *frame) {
    return drl_check_begin_frame(checks_of(device), frame);
}

static drl_result begin_pass(drl_device *device, const drl_pass *pass) {
    return drl_check_begin_pass(checks_of(device), pass);
}

static void end_pass(drl_device *device) {
    drl_check_end_pass(checks_of(device));
}

static drl_result end_frame(drl_device *device) {
    return drl_check_end_frame(checks_of(device));
}

const drl_backend *drl_null_backend(void) {
    static const drl_backend backend = {
        .size = sizeof(drl_backend),
        .name = "null",
        .is_only_by_name = true,
        .open = open_device,
        .close = close_device,
        .begin_frame = begin_frame,
        .begin_pass = begin_pass,
        .end_pass = end_pass,
        .end_frame = end_frame,
    };
    return &backend;
}
