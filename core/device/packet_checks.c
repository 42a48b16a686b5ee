#include "core/device/packet_checks.h"

#include "core/assets/texture/sampler.h"
#include "core/base/try.h"
#include "core/device/formats.h"
#include "core/device/layout_checks.h"
#include "core/device/program_code.h"

#include <inttypes.h>
#include <math.h>

enum {
    MAX_STRIDE = 2048 /* the least limit that any API guarantees */
};

drl_gpu_buffer *drl_find_buffer(const drl_device_layer *layer, drl_buffer buffer, size_t *size) {
    if (!drl_is_stream_handle(buffer)) {
        drl_gpu_buffer *found = drl_handles_buffer(&layer->handles, buffer);
        *size = found ? found->size : 0;
        return found;
    }
    const drl_stream_block *block =
        layer->phase == DRL_BETWEEN_FRAMES ? NULL : drl_streams_find(&layer->streams, buffer);
    *size = block ? block->used : 0;
    return block ? block->buffer : NULL;
}

drl_result drl_check_whole_buffer(const drl_device_layer *layer, drl_buffer buffer,
                                  const char *what) {
    if (drl_is_stream_handle(buffer)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "%s is streamed, so serves only for vertices, indices, items or commands",
                        what);
    }
    if (!drl_handles_buffer(&layer->handles, buffer)) {
        return drl_fail(DRL_ERROR_STALE, "%s is gone, or never was", what);
    }
    return DRL_OK;
}

drl_result drl_check_slice(const drl_device_layer *layer, drl_slice slice, uint64_t size,
                           const char *what) {
    size_t available = 0;
    if (!drl_find_buffer(layer, slice.buffer, &available)) {
        return drl_fail(DRL_ERROR_STALE, "%s: the buffer is gone, or is of an earlier frame", what);
    }
    if (slice.offset > available || size > available - slice.offset) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "%s: %" PRIu64 " bytes at offset %zu pass the end of a buffer of %zu", what,
                        size, slice.offset, available);
    }
    return DRL_OK;
}

/* Checks that a slice, if it is set, holds `count` elements of `size` bytes, `stride` bytes
 * apart. */
static drl_result check_array(const drl_device_layer *layer, drl_slice slice, uint64_t count,
                              uint32_t size, uint32_t stride, const char *what) {
    const uint32_t alignment = size < 4 ? size : 4;
    if (!slice.buffer.generation) {
        return DRL_OK;
    }
    if (slice.offset % alignment != 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "%s: offset %zu is not a multiple of %u", what,
                        slice.offset, alignment);
    }
    if (stride % alignment != 0 || stride < size || stride > MAX_STRIDE) {
        return drl_fail(DRL_ERROR_ARGUMENT, "%s: stride %u is not a multiple of 4 from %u to %d",
                        what, stride, size, MAX_STRIDE);
    }
    return drl_check_slice(layer, slice, count ? (count - 1) * stride + size : 0, what);
}

static drl_result check_streams(const drl_device_layer *layer, const drl_packet *packet,
                                uint64_t end) {
    const uint32_t index_size = packet->has_short_indices ? sizeof(uint16_t) : sizeof(uint32_t);
    const uint64_t vertex_count = packet->indices.buffer.generation ? packet->vertex_count : end;
    DRL_TRY(check_array(layer, packet->indices, end, index_size, index_size, "indices"));
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        if (!packet->streams[stream].buffer.generation) {
            continue;
        }
        const char *name = drl_stream_format_of(stream)->name;
        if ((unsigned)packet->layouts[stream].format > DRL_VERTEX_SNORM16X4) {
            return drl_fail(DRL_ERROR_ARGUMENT, "%s: the format is not a drl_vertex_format", name);
        }
        const drl_vertex_layout layout =
            drl_vertex_layout_complete(packet->layouts[stream], stream);
        DRL_TRY(check_array(layer, packet->streams[stream], vertex_count,
                            drl_vertex_format_size(layout.format), layout.stride, name));
    }
    return DRL_OK;
}

static drl_result check_mesh(const drl_assets *assets, const drl_packet *packet, uint64_t end) {
    const drl_mesh_data *mesh = drl_mesh_get(assets, packet->mesh);
    if (!mesh) {
        return drl_fail(DRL_ERROR_STALE, "its mesh is gone");
    }
    if (packet->part >= mesh->part_count) {
        return drl_fail(DRL_ERROR_ARGUMENT, "part %u is past the mesh's %u", packet->part,
                        mesh->part_count);
    }
    const drl_mesh_part *part = &mesh->parts[packet->part];
    const uint32_t count = part->index_count ? part->index_count : part->vertex_count;
    if (end > count) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its range ends at %" PRIu64 ", past the part's %u %s",
                        end, count, part->index_count ? "indices" : "vertices");
    }
    return DRL_OK;
}

bool drl_packet_has_indices(const drl_assets *assets, const drl_packet *packet) {
    if (packet->mesh.generation) {
        return drl_mesh_get(assets, packet->mesh)->parts[packet->part].index_count > 0;
    }
    return packet->indices.buffer.generation != 0;
}

static uint32_t command_size(bool has_indices) {
    return has_indices ? sizeof(drl_indexed_command) : sizeof(drl_vertex_command);
}

uint32_t drl_packet_command_stride(const drl_packet *packet, bool has_indices) {
    return packet->indirect_stride ? packet->indirect_stride : command_size(has_indices);
}

static drl_result check_commands(const drl_device_layer *layer, const drl_packet *packet) {
    const uint32_t max_commands = 65535; /* the least limit that any API guarantees */
    if (!(layer->objects.device->capabilities & DRL_CAN_DRAW_INDIRECT)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the device has no indirect draws");
    }
    if (packet->draw_count > max_commands) {
        return drl_fail(DRL_ERROR_LIMIT, "it has %u commands, and the limit is %u",
                        packet->draw_count, max_commands);
    }
    if (!packet->mesh.generation && packet->indices.offset != 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "an indirect draw's indices start at offset 0: use `first_index`");
    }
    const bool has_indices = drl_packet_has_indices(layer->assets, packet);
    return check_array(layer, packet->indirect, packet->draw_count, command_size(has_indices),
                       drl_packet_command_stride(packet, has_indices), "indirect commands");
}

static drl_result check_listed_commands(const drl_device_layer *layer, const drl_packet *packet) {
    const uint32_t stride = drl_packet_command_stride(packet, true);
    if (packet->mesh.generation || !packet->indices.buffer.generation ||
        packet->indirect.buffer.generation || stride % sizeof(uint32_t) != 0) {
        return drl_fail(
            DRL_ERROR_ARGUMENT,
            "its `commands` need `indices`, no mesh, no `indirect`, and a stride that is "
            "a multiple of 4");
    }
    uint64_t item_count = 0;
    uint64_t index_count = 0;
    for (uint32_t i = 0; i < packet->draw_count; i++) {
        const drl_indexed_command *command = drl_packet_command(packet, i);
        const uint64_t items_end = (uint64_t)command->first_item + command->instance_count;
        const uint64_t indices_end = (uint64_t)command->first_index + command->index_count;
        item_count = items_end > item_count ? items_end : item_count;
        index_count = indices_end > index_count ? indices_end : index_count;
    }
    if (item_count > INT32_MAX || index_count > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "the range or the items of a command pass %d", INT32_MAX);
    }
    DRL_TRY(check_streams(layer, packet, index_count));
    return check_array(layer, packet->items, item_count, sizeof(uint32_t), sizeof(uint32_t),
                       "items");
}

static drl_result check_geometry(const drl_device_layer *layer, const drl_packet *packet) {
    if (packet->commands) {
        return check_listed_commands(layer, packet);
    }
    const bool is_indirect = packet->indirect.buffer.generation;
    const uint64_t end = is_indirect ? 0 : (uint64_t)packet->range.first + packet->range.count;
    const uint32_t instance_count = is_indirect ? 0 : packet->instance_count;
    if (end > INT32_MAX || instance_count > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "its range or instance count passes %d", INT32_MAX);
    }
    DRL_TRY(packet->mesh.generation ? check_mesh(layer->assets, packet, end)
                                    : check_streams(layer, packet, end));
    DRL_TRY(check_array(layer, packet->items, instance_count, sizeof(uint32_t), sizeof(uint32_t),
                        "items"));
    return is_indirect ? check_commands(layer, packet) : DRL_OK;
}

static bool is_known_state(const drl_draw_state *state) {
    const drl_stencil *stencil = &state->stencil;
    return (unsigned)state->topology <= DRL_POINTS && (unsigned)state->cull <= DRL_CULL_FRONT &&
           (unsigned)state->depth <= DRL_DEPTH_IGNORE &&
           (unsigned)state->blend_mode <= DRL_BLEND_MODE_MAX &&
           (unsigned)state->depth_compare <= DRL_COMPARE_ALWAYS &&
           (unsigned)stencil->compare <= DRL_COMPARE_ALWAYS &&
           (unsigned)stencil->on_pass <= DRL_STENCIL_INVERT &&
           (unsigned)stencil->on_fail <= DRL_STENCIL_INVERT &&
           (unsigned)stencil->on_depth_fail <= DRL_STENCIL_INVERT &&
           isfinite(state->depth_bias + state->depth_slope_bias);
}

static drl_result check_state(const drl_gpu_pass *pass, const drl_draw_state *state) {
    if (!is_known_state(state)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "its state has an unknown enumerator, or a bias that is not finite");
    }
    const drl_gpu_image *depth = pass->depth.image;
    if (drl_stencil_is_on(&state->stencil) &&
        (!depth || depth->format != DRL_FORMAT_DEPTH_STENCIL)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it uses stencil, which needs a depth image of DRL_FORMAT_DEPTH_STENCIL");
    }
    for (uint32_t i = 0; state->blends && i < pass->color_count; i++) {
        const drl_format format = pass->colors[i].image->format;
        if (!drl_format_is_filterable(format)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "it blends, and colour target %u is %s", i,
                            drl_format_name(format));
        }
    }
    return DRL_OK;
}

static drl_result check_textures(const drl_assets *assets, const drl_packet *packet) {
    for (uint32_t slot = 0; slot < DRL_GPU_TEXTURE_COUNT; slot++) {
        const drl_sampled_texture *given = drl_packet_texture(packet, slot);
        if (!given->texture.generation) {
            continue;
        }
        if (!drl_sampler_is_known(given->sampler)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "texture %u has an unknown filter or wrap", slot);
        }
        const drl_texture_data *data = drl_texture_get(assets, given->texture);
        const drl_image_type wanted = drl_texture_slot_type(slot);
        if (data && data->type != wanted) {
            return drl_fail(DRL_ERROR_ARGUMENT, "it has %s where %s belongs",
                            drl_image_type_name(data->type), drl_image_type_name(wanted));
        }
    }
    return DRL_OK;
}

static drl_result check_shader_inputs(const drl_device_layer *layer, const drl_packet *packet) {
    if (packet->uniform_size > DRL_MAX_UNIFORM_SIZE ||
        (packet->uniform_size && !packet->uniforms)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "its %u bytes of uniforms are missing, or more than the limit of %d",
                        packet->uniform_size, DRL_MAX_UNIFORM_SIZE);
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        if (packet->buffers[i].generation) {
            DRL_TRY(drl_check_whole_buffer(layer, packet->buffers[i], "one of its buffers"));
        }
    }
    return check_textures(layer->assets, packet);
}

static drl_result check_contents(const drl_device_layer *layer, const drl_packet *packet,
                                 const drl_program_code *code, bool computes) {
    const drl_current_pass *current = &layer->current;
    if (drl_code_has_stage(code, DRL_STAGE_COMPUTE) != computes) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the program has no %s stage",
                        computes ? "compute" : "vertex");
    }
    DRL_TRY(check_shader_inputs(layer, packet));
    DRL_TRY(drl_check_image_slots(&code->layout, &current->pass, current->given_inputs));
    if (computes) {
        const uint32_t size = 3 * sizeof(uint32_t);
        return check_array(layer, packet->indirect, 1, size, size, "indirect group counts");
    }
    DRL_TRY(check_state(&current->gpu, &packet->state));
    DRL_TRY(packet->state.no_color ? DRL_OK : drl_check_outputs(&code->layout, &current->gpu));
    return check_geometry(layer, packet);
}

drl_result drl_check_packet(const drl_device_layer *layer, const drl_packet *packet,
                            bool computes) {
    const drl_pass *pass = &layer->current.pass;
    if (layer->phase != DRL_IN_PASS || (pass->type == DRL_PASS_COMPUTE) != computes) {
        return drl_fail(DRL_ERROR_CONFLICT, "a packet is %s",
                        computes ? "dispatched only in a compute pass"
                                 : "submitted only in a pass that has a target");
    }
    const drl_program_entry *entry = drl_handles_program(&layer->handles, packet->program);
    if (!entry) {
        return drl_fail(DRL_ERROR_STALE, "pass %s: a packet's program is gone, or never was",
                        pass->name);
    }
    const drl_program_code *code = entry->program->code;
    const drl_result result = check_contents(layer, packet, code, computes);
    if (result != DRL_OK) {
        drl_fail(result, "pass %s: a packet of program %s: %s", pass->name, code->name,
                 drl_error_message());
    }
    return result;
}
