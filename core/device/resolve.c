#include "core/device/resolve.h"

#include "core/assets/texture/sampler.h"
#include "core/base/try.h"
#include "core/device/formats.h"
#include "core/device/packet_checks.h"

#include <string.h>

static drl_gpu_slice slice_of(const drl_device_layer *layer, drl_slice slice) {
    size_t size = 0;
    if (!slice.buffer.generation) {
        return (drl_gpu_slice){0};
    }
    return (drl_gpu_slice){drl_find_buffer(layer, slice.buffer, &size), slice.offset};
}

static bool is_written_by(const drl_gpu_pass *pass, const drl_gpu_image *image) {
    bool is_written = false;
    for (uint32_t i = 0; i < pass->color_count; i++) {
        is_written = is_written || pass->colors[i].image == image;
    }
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        is_written = is_written || pass->storage_images[i].image == image;
    }
    return is_written;
}

/* The largest power of two that both the pass and the device allow, or 0 for none. */
static uint32_t anisotropy_of(const drl_device_layer *layer, const drl_gpu_texture *texture) {
    if (!texture->image || texture->image->levels == 1 ||
        !drl_sampler_is_trilinear(texture->sampler)) {
        return 0;
    }
    uint32_t samples = DRL_MAX_ANISOTROPY;
    while (samples > layer->current.pass.anisotropy ||
           samples > layer->objects.device->max_anisotropy) {
        samples /= 2;
    }
    return samples > 1 ? samples : 0;
}

static drl_result resolve_array(drl_device_layer *layer, const drl_sampled_texture *given,
                                drl_gpu_image **image) {
    drl_texture_copy copy;
    DRL_TRY(drl_resident_texture_layer(&layer->textures, given, &copy));
    *image = copy.image;
    if (!copy.image && drl_texture_get(layer->assets, given->texture)) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "pass %s: a packet's shader reads arrays, and texture %u is a target, "
                        "which is in none",
                        layer->current.pass.name, given->texture.index);
    }
    return DRL_OK;
}

static drl_result resolve_textures(drl_device_layer *layer, const drl_packet *packet,
                                   drl_gpu_packet *resolved) {
    const drl_program_code *code = resolved->program->code;
    const uint32_t read = code->layout.is_known ? code->layout.textures : UINT32_MAX;
    for (uint32_t slot = 0; slot < DRL_GPU_TEXTURE_COUNT; slot++) {
        const drl_sampled_texture *given = drl_packet_texture(packet, slot);
        drl_gpu_texture *texture = &resolved->textures[slot];
        const bool is_in_array = code->layout.reads_texture_arrays && slot < DRL_PACKET_TEXTURES;
        *texture = (drl_gpu_texture){0};
        if (given->texture.generation) {
            texture->sampler = given->sampler;
            DRL_TRY(is_in_array
                        ? resolve_array(layer, given, &texture->image)
                        : drl_resident_texture_sample(&layer->textures, given, &texture->image));
            texture->anisotropy = anisotropy_of(layer, texture);
        }
        if (!texture->image) {
            const drl_image_type type = is_in_array ? DRL_IMAGE_ARRAY : drl_texture_slot_type(slot);
            texture->image = read >> slot & 1 ? layer->placeholders.white[type] : NULL;
        } else if (texture->image->is_target &&
                   is_written_by(&layer->current.gpu, texture->image)) {
            return drl_fail(
                DRL_ERROR_CONFLICT,
                "pass %s: a packet of program %s: texture %u is what the pass draws into",
                layer->current.pass.name, code->name, slot);
        }
    }
    return DRL_OK;
}

static drl_gpu_attribute attribute_of(const drl_device_layer *layer, drl_stream stream,
                                      drl_gpu_slice source, drl_vertex_layout layout) {
    if (source.buffer) {
        return (drl_gpu_attribute){source, drl_vertex_layout_complete(layout, stream)};
    }
    const drl_gpu_slice absent = {layer->placeholders.absent_values, stream * sizeof(float[4])};
    const drl_vertex_format format =
        drl_vertex_layout_complete((drl_vertex_layout){0}, stream).format;
    return (drl_gpu_attribute){absent, {.format = format, .stride = 0}};
}

static drl_gpu_slice slice_in_mesh(const drl_resident_mesh *mesh, size_t offset) {
    return offset == DRL_ABSENT ? (drl_gpu_slice){0} : (drl_gpu_slice){mesh->buffer, offset};
}

static drl_result resolve_mesh(drl_device_layer *layer, const drl_packet *packet,
                               drl_gpu_packet *resolved) {
    const drl_resident_mesh *mesh = drl_resident_mesh_get(&layer->meshes, packet->mesh);
    if (!mesh) {
        return drl_error_code();
    }
    const drl_part_layout *part = &mesh->parts.items[packet->part];
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        resolved->attributes[stream] = attribute_of(
            layer, stream, slice_in_mesh(mesh, part->streams[stream]), (drl_vertex_layout){0});
    }
    resolved->indices = slice_in_mesh(mesh, part->indices);
    resolved->has_short_indices = false;
    if (resolved->indirect.buffer) {
        resolved->indices.offset = 0;
    }
    return DRL_OK;
}

static void resolve_streams(const drl_device_layer *layer, const drl_packet *packet,
                            drl_gpu_packet *resolved) {
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        resolved->attributes[stream] = attribute_of(
            layer, stream, slice_of(layer, packet->streams[stream]), packet->layouts[stream]);
    }
    resolved->indices = slice_of(layer, packet->indices);
    resolved->has_short_indices = packet->has_short_indices;
}

static uint32_t lesser(uint32_t first, uint32_t second) {
    return first < second ? first : second;
}

drl_pixel_rect drl_packet_scissor(const drl_pass *pass, const drl_packet *packet) {
    const drl_pixel_rect whole = pass->rect;
    const drl_pixel_rect given = packet->scissor;
    if ((given.x | given.y | given.width | given.height) == 0) {
        return whole;
    }
    const uint32_t x = lesser(given.x, whole.width);
    const uint32_t y = lesser(given.y, whole.height);
    return (drl_pixel_rect){whole.x + x, whole.y + y, lesser(given.width, whole.width - x),
                            lesser(given.height, whole.height - y)};
}

static bool are_same_stencils(const drl_stencil *first, const drl_stencil *second) {
    return first->compare == second->compare && first->on_pass == second->on_pass &&
           first->on_fail == second->on_fail && first->on_depth_fail == second->on_depth_fail &&
           first->reference == second->reference && first->ignored_bits == second->ignored_bits &&
           first->protected_bits == second->protected_bits;
}

static bool are_same_states(const drl_draw_state *first, const drl_draw_state *second) {
    return first->topology == second->topology && first->cull == second->cull &&
           first->depth == second->depth && first->blends == second->blends &&
           first->is_clockwise == second->is_clockwise && first->no_color == second->no_color &&
           first->blend_mode == second->blend_mode &&
           first->depth_compare == second->depth_compare &&
           first->depth_bias == second->depth_bias &&
           first->depth_slope_bias == second->depth_slope_bias &&
           are_same_stencils(&first->stencil, &second->stencil);
}

static void resolve_state(drl_current_pass *current, const drl_packet *packet,
                          drl_gpu_packet *resolved) {
    drl_draw_state *state = &resolved->state;
    *state = packet->state;
    resolved->uses_stencil = drl_stencil_is_on(&state->stencil);
    resolved->scissor = drl_packet_scissor(&current->pass, packet);
    if (!current->gpu.depth.image) {
        state->depth = DRL_DEPTH_IGNORE;
    }
    if (state->depth_compare == DRL_COMPARE_DEFAULT) {
        state->depth_compare = DRL_COMPARE_GREATER_OR_EQUAL;
    }
    /* A packet's bias is away from the eye, which is towards lower depths. */
    state->depth_bias = -state->depth_bias;
    state->depth_slope_bias = -state->depth_slope_bias;
    if (state->stencil.compare == DRL_COMPARE_DEFAULT) {
        state->stencil.compare = DRL_COMPARE_ALWAYS;
    }
    resolved->has_new_state = !current->has_state || !are_same_states(&current->state, state) ||
                              !drl_pixel_rects_are_equal(current->scissor, resolved->scissor);
    current->has_state = true;
    current->state = *state;
    current->scissor = resolved->scissor;
}

static drl_result resolve_draw(drl_device_layer *layer, const drl_packet *packet,
                               drl_gpu_packet *resolved) {
    if (packet->mesh.generation) {
        DRL_TRY(resolve_mesh(layer, packet, resolved));
    } else {
        resolve_streams(layer, packet, resolved);
    }
    resolved->has_items = packet->items.buffer.generation;
    resolved->items = resolved->has_items ? slice_of(layer, packet->items)
                                          : (drl_gpu_slice){layer->placeholders.zeros, 0};
    resolved->range = packet->range;
    resolved->instance_count = packet->instance_count;
    resolved->base_vertex = 0;
    resolved->draw_count = packet->draw_count;
    resolved->indirect_stride = drl_packet_command_stride(packet, resolved->indices.buffer != NULL);
    resolve_state(&layer->current, packet, resolved);
    return DRL_OK;
}

/* Pads with zeros up to the size of the shader's block, which would otherwise end in whatever bytes
 * the stream held before. */
static drl_result resolve_uniforms(drl_device_layer *layer, const drl_packet *packet,
                                   drl_gpu_packet *resolved) {
    const uint32_t size =
        lesser(resolved->program->code->layout.uniform_size, DRL_MAX_UNIFORM_SIZE);
    if (packet->uniform_size >= size || packet->has_short_uniforms) {
        return drl_streams_write(&layer->streams, packet->uniforms, packet->uniform_size,
                                 &resolved->uniforms, NULL);
    }
    unsigned char padded[DRL_MAX_UNIFORM_SIZE];
    memset(padded, 0, size);
    if (packet->uniforms) {
        memcpy(padded, packet->uniforms, packet->uniform_size);
    }
    return drl_streams_write(&layer->streams, padded, size, &resolved->uniforms, NULL);
}

drl_result drl_resolve_packet(drl_device_layer *layer, const drl_packet *packet,
                              drl_gpu_packet *resolved) {
    resolved->program = drl_handles_program(&layer->handles, packet->program)->program;
    resolved->variant = drl_packet_variant(packet);
    resolved->indirect = slice_of(layer, packet->indirect);
    resolved->groups[0] = 1;
    for (uint32_t i = 0; i < DRL_COUNT_OF(packet->more_groups); i++) {
        resolved->groups[i + 1] = packet->more_groups[i] ? packet->more_groups[i] : 1;
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        const drl_buffer buffer = packet->buffers[i];
        resolved->buffers[i] = buffer.generation ? drl_handles_buffer(&layer->handles, buffer)
                                                 : layer->placeholders.zeros;
    }
    DRL_TRY(resolve_textures(layer, packet, resolved));
    DRL_TRY(resolve_uniforms(layer, packet, resolved));
    if (layer->current.pass.type == DRL_PASS_COMPUTE) {
        return DRL_OK;
    }
    return resolve_draw(layer, packet, resolved);
}
