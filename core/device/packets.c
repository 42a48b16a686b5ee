#include "core/device/packets.h"

#include "core/base/try.h"
#include "core/device/packet_checks.h"
#include "core/device/program_code.h"
#include "core/device/resolve.h"

#include <drawlane/log.h>

static drl_result check_stages(const drl_device *device, const drl_program_code *code) {
    const bool computes = drl_code_has_stage(code, DRL_STAGE_COMPUTE);
    const bool has_vertex = drl_code_has_stage(code, DRL_STAGE_VERTEX);
    const bool has_geometry = drl_code_has_stage(code, DRL_STAGE_GEOMETRY);
    const bool draws = has_vertex || has_geometry || drl_code_has_stage(code, DRL_STAGE_FRAGMENT);
    if (computes ? draws : !has_vertex) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "program %s: needs a vertex stage, or a compute stage alone", code->name);
    }
    if (computes && !(device->capabilities & DRL_CAN_COMPUTE)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "program %s: the device has no compute shaders",
                        code->name);
    }
    if (has_geometry && !(device->capabilities & DRL_CAN_RUN_GEOMETRY_SHADERS)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "program %s: the device has no geometry shaders",
                        code->name);
    }
    return DRL_OK;
}

static drl_result program_create(drl_device *device, const drl_program_code *code,
                                 drl_program *program) {
    *program = (drl_program){0};
    if (!code || !code->name) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a program needs code with a name");
    }
    DRL_TRY(check_stages(device, code));
    return drl_handles_add_program(&device->layer->handles, code, program);
}

static void program_release(drl_device *device, drl_program program) {
    if (drl_handles_program(&device->layer->handles, program)) {
        drl_handles_remove_program(&device->layer->handles, program);
    } else if (program.generation) {
        drl_fail(DRL_ERROR_STALE, "cannot release a program that is gone");
    }
}

static drl_result buffer_create(drl_device *device, size_t size, drl_buffer *buffer) {
    *buffer = (drl_buffer){0};
    if (size == 0 || size % 16 != 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a buffer of %zu bytes: the size must be a multiple of 16, above 0", size);
    }
    if (size > device->max_buffer_size) {
        return drl_fail(DRL_ERROR_LIMIT, "a buffer of %zu bytes: the device's limit is %zu", size,
                        device->max_buffer_size);
    }
    return drl_handles_add_buffer(&device->layer->handles, size, buffer);
}

static void buffer_release(drl_device *device, drl_buffer buffer) {
    if (buffer.generation &&
        drl_check_whole_buffer(device->layer, buffer, "the buffer to release") == DRL_OK) {
        drl_handles_remove_buffer(&device->layer->handles, buffer);
    }
}

static drl_result buffer_write(drl_device *device, drl_slice destination, const void *bytes,
                               size_t size) {
    const drl_device_layer *layer = device->layer;
    if (layer->phase != DRL_BEFORE_PASSES) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "a buffer is written in a frame, before its first pass");
    }
    if (size && !bytes) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a buffer write of %zu bytes has none", size);
    }
    DRL_TRY(drl_check_whole_buffer(layer, destination.buffer, "the buffer to write"));
    DRL_TRY(drl_check_slice(layer, destination, size, "a buffer write"));
    const drl_gpu_slice slice = {drl_handles_buffer(&layer->handles, destination.buffer),
                                 destination.offset};
    return size ? layer->objects.api.buffer_write(device, slice, bytes, size) : DRL_OK;
}

static drl_result stream(drl_device *device, const void *bytes, size_t size, drl_slice *slice) {
    if (device->layer->phase == DRL_BETWEEN_FRAMES) {
        return drl_fail(DRL_ERROR_CONFLICT, "bytes are streamed only in a frame");
    }
    if (size && !bytes) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a stream of %zu bytes has none", size);
    }
    if (size > device->max_buffer_size) {
        return drl_fail(DRL_ERROR_LIMIT, "a stream of %zu bytes: the device's limit is %zu", size,
                        device->max_buffer_size);
    }
    drl_gpu_slice place;
    return drl_streams_write(&device->layer->streams, bytes, size, &place, slice);
}

static bool has_failed_to_compile(const drl_device_layer *layer, const drl_packet *packet) {
    const drl_program_entry *entry = drl_handles_program(&layer->handles, packet->program);
    for (uint32_t i = 0; i < entry->failed_variants.count; i++) {
        if (entry->failed_variants.items[i] == drl_packet_variant(packet)) {
            return true;
        }
    }
    return false;
}

/* Handles a failed draw or dispatch. A variant that does not compile is logged once and skipped
 * from then on, so that one bad shader does not stop the frame. */
static drl_result handle_failure(drl_device_layer *layer, const drl_packet *packet,
                                 drl_result result) {
    drl_program_entry *entry = drl_handles_program(&layer->handles, packet->program);
    layer->current.has_state = false;
    drl_fail(result, "program %s: %s", entry->program->code->name, drl_error_message());
    if (result != DRL_ERROR_FORMAT) {
        return result;
    }
    drl_log(DRL_LOG_WARNING, "a shader is left out: %s", drl_error_message());
    if (!DRL_ARRAY_RESERVE(&entry->failed_variants, entry->failed_variants.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    entry->failed_variants.items[entry->failed_variants.count++] = drl_packet_variant(packet);
    return DRL_OK;
}

static bool draws_nothing(const drl_pass *pass, const drl_packet *packet) {
    const drl_pixel_rect scissor = drl_packet_scissor(pass, packet);
    if (scissor.width == 0 || scissor.height == 0) {
        return true;
    }
    if (packet->indirect.buffer.generation || packet->commands) {
        return packet->draw_count == 0;
    }
    return packet->range.count == 0 || packet->instance_count == 0;
}

static drl_result draw(drl_device *device, const drl_gpu_packet *resolved) {
    DRL_TRY(device->layer->objects.api.draw(device, resolved));
    device->counters.draw_calls++;
    return DRL_OK;
}

static drl_result draw_commands(drl_device *device, const drl_packet *packet,
                                drl_gpu_packet *resolved) {
    const size_t items_start = resolved->items.offset;
    const size_t item_size = resolved->has_items ? sizeof(uint32_t) : 0;
    for (uint32_t i = 0; i < packet->draw_count; i++) {
        const drl_indexed_command *command = drl_packet_command(packet, i);
        resolved->range = (drl_range){command->first_index, command->index_count};
        resolved->instance_count = command->instance_count;
        resolved->base_vertex = command->base_vertex;
        resolved->items.offset = items_start + command->first_item * item_size;
        DRL_TRY(draw(device, resolved));
        resolved->has_new_state = false;
    }
    return DRL_OK;
}

static drl_result submit(drl_device *device, const drl_packet *packet) {
    drl_device_layer *layer = device->layer;
    DRL_TRY(drl_check_packet(layer, packet, false));
    if (draws_nothing(&layer->current.pass, packet) || has_failed_to_compile(layer, packet)) {
        return DRL_OK;
    }
    drl_gpu_packet resolved;
    DRL_TRY(drl_resolve_packet(layer, packet, &resolved));
    const drl_result result =
        packet->commands ? draw_commands(device, packet, &resolved) : draw(device, &resolved);
    return result == DRL_OK ? DRL_OK : handle_failure(layer, packet, result);
}

static drl_result dispatch(drl_device *device, const drl_packet *packet, uint32_t group_count) {
    drl_device_layer *layer = device->layer;
    DRL_TRY(drl_check_packet(layer, packet, true));
    const uint32_t *more = packet->more_groups;
    if (group_count > DRL_MAX_GROUP_COUNT || more[0] > DRL_MAX_GROUP_COUNT ||
        more[1] > DRL_MAX_GROUP_COUNT) {
        return drl_fail(DRL_ERROR_LIMIT,
                        "pass %s: a dispatch of %u by %u by %u groups: the limit is %d for each",
                        layer->current.pass.name, group_count, more[0], more[1],
                        DRL_MAX_GROUP_COUNT);
    }
    const bool is_empty = group_count == 0 && !packet->indirect.buffer.generation;
    if (is_empty || has_failed_to_compile(layer, packet)) {
        return DRL_OK;
    }
    drl_gpu_packet resolved = {0};
    DRL_TRY(drl_resolve_packet(layer, packet, &resolved));
    resolved.groups[0] = group_count;
    const drl_result result = layer->objects.api.dispatch(device, &resolved);
    return result == DRL_OK ? DRL_OK : handle_failure(layer, packet, result);
}

drl_result drl_gpu_mesh_indices(drl_device *device, drl_mesh mesh, uint32_t part,
                                drl_gpu_slice *indices) {
    drl_device_layer *layer = device->layer;
    const drl_mesh_data *data = drl_mesh_get(layer->assets, mesh);
    *indices = (drl_gpu_slice){0};
    if (layer->phase == DRL_BETWEEN_FRAMES || !data || part >= data->part_count ||
        data->parts[part].index_count == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "indices are found only in a frame, for a part that exists and has some");
    }
    const drl_resident_mesh *copy = drl_resident_mesh_get(&layer->meshes, mesh);
    if (!copy) {
        return drl_error_code();
    }
    *indices = (drl_gpu_slice){copy->buffer, copy->parts.items[part].indices};
    return DRL_OK;
}

static drl_result mesh_first_index(drl_device *device, drl_mesh mesh, uint32_t part,
                                   uint32_t *first_index) {
    drl_gpu_slice indices;
    const drl_result result = drl_gpu_mesh_indices(device, mesh, part, &indices);
    *first_index = (uint32_t)(indices.offset / sizeof(uint32_t));
    return result;
}

static drl_result texture_layer(drl_device *device, const drl_sampled_texture *texture,
                                drl_texture_layer *layer) {
    *layer = (drl_texture_layer){0};
    if (device->layer->phase == DRL_BETWEEN_FRAMES) {
        return drl_fail(DRL_ERROR_CONFLICT, "a texture's layer is found only in a frame");
    }
    drl_texture_copy copy;
    DRL_TRY(drl_resident_texture_layer(&device->layer->textures, texture, &copy));
    *layer = copy.place;
    return DRL_OK;
}

static drl_result preload(drl_device *device, const drl_packet *packet) {
    drl_device_layer *layer = device->layer;
    if (layer->phase == DRL_BETWEEN_FRAMES) {
        return drl_fail(DRL_ERROR_CONFLICT, "assets are preloaded only in a frame");
    }
    if (drl_mesh_get(layer->assets, packet->mesh) &&
        !drl_resident_mesh_get(&layer->meshes, packet->mesh)) {
        return drl_error_code();
    }
    for (uint32_t slot = 0; slot < DRL_PACKET_TEXTURES; slot++) {
        drl_gpu_image *image = NULL;
        if (packet->textures[slot].texture.generation) {
            DRL_TRY(drl_resident_texture_sample(&layer->textures, &packet->textures[slot], &image));
        }
    }
    return DRL_OK;
}

const drl_packet_api drl_layer_packet_api = {
    .size = sizeof(drl_packet_api),
    .program_create = program_create,
    .program_release = program_release,
    .buffer_create = buffer_create,
    .buffer_release = buffer_release,
    .buffer_write = buffer_write,
    .stream = stream,
    .submit = submit,
    .dispatch = dispatch,
    .mesh_first_index = mesh_first_index,
    .texture_layer = texture_layer,
    .preload = preload,
};

drl_result drl_gpu_resolve(drl_device *device, const drl_packet *packet, drl_gpu_packet *resolved) {
    drl_device_layer *layer = device->layer;
    *resolved = (drl_gpu_packet){0};
    DRL_TRY(drl_check_packet(layer, packet, layer->current.pass.type == DRL_PASS_COMPUTE));
    /* A native pathway makes raw calls before and after this packet, so the cached state is
     * unreliable. */
    drl_gpu_forget_state(device);
    const drl_result result = drl_resolve_packet(layer, packet, resolved);
    drl_gpu_forget_state(device);
    return result;
}

void drl_gpu_forget_state(drl_device *device) {
    device->layer->current.has_state = false;
}

drl_gpu_buffer *drl_gpu_buffer_of(const drl_device *device, drl_buffer buffer) {
    size_t size = 0;
    drl_gpu_buffer *found = drl_find_buffer(device->layer, buffer, &size);
    if (!found) {
        drl_fail(DRL_ERROR_STALE, "the buffer is gone, or never was");
    }
    return found;
}
