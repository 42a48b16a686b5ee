#include "core/viewport/packet_checks.h"

#include <inttypes.h>

static drl_slot *add_slot(drl_slot_table *table, drl_slot_use use, uint32_t *index) {
    if (table->first_free) {
        *index = table->first_free - 1;
        table->first_free = table->slots.items[*index].next_free;
    } else {
        *index = table->slots.count;
        if (!DRL_ARRAY_EXTEND(&table->slots, (size_t)*index + 1)) {
            return NULL;
        }
    }
    drl_slot *slot = &table->slots.items[*index];
    *slot = (drl_slot){.use = use, .generation = slot->generation + 1};
    return slot;
}

/* A slot whose generation would wrap is retired. */
static void remove_slot(drl_slot_table *table, uint32_t index) {
    drl_slot *slot = &table->slots.items[index];
    slot->use = DRL_SLOT_FREE;
    if (slot->generation != UINT32_MAX) {
        slot->next_free = table->first_free;
        table->first_free = index + 1;
    }
}

static const drl_slot *find_slot(const drl_slot_table *table, uint32_t index, uint32_t generation) {
    if (index >= table->slots.count) {
        return NULL;
    }
    const drl_slot *slot = &table->slots.items[index];
    return slot->use != DRL_SLOT_FREE && slot->generation == generation ? slot : NULL;
}

const drl_slot *drl_buffer_slot(const drl_packet_checks *checks, drl_buffer buffer) {
    return find_slot(&checks->buffers, buffer.index, buffer.generation);
}

void drl_packet_checks_free(drl_packet_checks *checks) {
    DRL_ARRAY_FREE(&checks->programs.slots);
    DRL_ARRAY_FREE(&checks->buffers.slots);
}

drl_result drl_check_program_create(drl_packet_checks *checks, const drl_program_code *code,
                                    drl_program *program) {
    *program = (drl_program){0};
    if (!code || !code->name) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a program needs code with a name");
    }
    bool has[DRL_STAGE_COUNT];
    for (uint32_t stage = 0; stage < DRL_STAGE_COUNT; stage++) {
        has[stage] = code->stages[stage].glsl || code->stages[stage].spirv;
    }
    const bool draws = has[DRL_STAGE_VERTEX] || has[DRL_STAGE_GEOMETRY] || has[DRL_STAGE_FRAGMENT];
    if (has[DRL_STAGE_COMPUTE] ? draws : !has[DRL_STAGE_VERTEX]) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "program %s: needs a vertex stage, or a compute stage alone", code->name);
    }
    const drl_capabilities can = checks->device->capabilities;
    if (has[DRL_STAGE_COMPUTE] && !(can & DRL_CAN_COMPUTE)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "program %s: the device has no compute shaders",
                        code->name);
    }
    if (has[DRL_STAGE_GEOMETRY] && !(can & DRL_CAN_RUN_GEOMETRY_SHADERS)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "program %s: the device has no geometry shaders",
                        code->name);
    }
    uint32_t index = 0;
    drl_slot *slot = add_slot(&checks->programs, DRL_SLOT_PROGRAM, &index);
    if (!slot) {
        return DRL_ERROR_MEMORY;
    }
    slot->code = code;
    *program = (drl_program){index, slot->generation};
    return DRL_OK;
}

bool drl_check_program_release(drl_packet_checks *checks, drl_program program) {
    if (find_slot(&checks->programs, program.index, program.generation)) {
        remove_slot(&checks->programs, program.index);
        return true;
    }
    if (program.generation) {
        drl_fail(DRL_ERROR_STALE, "cannot release a program that is gone");
    }
    return false;
}

drl_result drl_check_buffer_create(drl_packet_checks *checks, size_t size, drl_buffer *buffer) {
    *buffer = (drl_buffer){0};
    if (size == 0 || size % 16 != 0) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a buffer of %zu bytes: the size must be a multiple of 16, above 0", size);
    }
    if (size > checks->device->max_buffer_size) {
        return drl_fail(DRL_ERROR_LIMIT, "a buffer of %zu bytes: the device's limit is %zu", size,
                        checks->device->max_buffer_size);
    }
    uint32_t index = 0;
    drl_slot *slot = add_slot(&checks->buffers, DRL_SLOT_BUFFER, &index);
    if (!slot) {
        return DRL_ERROR_MEMORY;
    }
    slot->size = size;
    *buffer = (drl_buffer){index, slot->generation};
    return DRL_OK;
}

/* For the uses that streamed bytes cannot be put to. */
static drl_result check_whole_buffer(const drl_packet_checks *checks, drl_buffer buffer,
                                     const char *what) {
    const drl_slot *slot = drl_buffer_slot(checks, buffer);
    if (!slot) {
        return drl_fail(DRL_ERROR_STALE, "%s is gone, or never was", what);
    }
    if (slot->use == DRL_SLOT_STREAM) {
        return drl_fail(DRL_ERROR_ARGUMENT, "%s is streamed, so serves only as a stream or items",
                        what);
    }
    return DRL_OK;
}

bool drl_check_buffer_release(drl_packet_checks *checks, drl_buffer buffer) {
    if (!buffer.generation || check_whole_buffer(checks, buffer, "the buffer to release")) {
        return false;
    }
    remove_slot(&checks->buffers, buffer.index);
    return true;
}

static drl_result check_slice(const drl_packet_checks *checks, drl_slice slice, uint64_t size,
                              const char *what) {
    const drl_slot *slot = drl_buffer_slot(checks, slice.buffer);
    if (!slot) {
        return drl_fail(DRL_ERROR_STALE, "%s: the buffer is gone, or is of an earlier frame", what);
    }
    if (slice.offset > slot->size || size > slot->size - slice.offset) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "%s: %" PRIu64 " bytes at offset %zu pass the end of a buffer of %zu", what,
                        size, slice.offset, slot->size);
    }
    return DRL_OK;
}

drl_result drl_check_buffer_write(const drl_packet_checks *checks, drl_slice destination,
                                  const void *bytes, size_t size) {
    if (!checks->frame || checks->has_begun_a_pass) {
        return drl_fail(DRL_ERROR_CONFLICT,
                        "a buffer is written in a frame, before its first pass");
    }
    if (size && !bytes) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a buffer write of %zu bytes has none", size);
    }
    const drl_result result = check_whole_buffer(checks, destination.buffer, "the buffer to write");
    return result ? result : check_slice(checks, destination, size, "a buffer write");
}

drl_result drl_check_stream(const drl_packet_checks *checks, const void *bytes, size_t size) {
    if (!checks->frame) {
        return drl_fail(DRL_ERROR_CONFLICT, "bytes are streamed only in a frame");
    }
    if (size && !bytes) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a stream of %zu bytes has none", size);
    }
    if (size > checks->device->max_buffer_size) {
        return drl_fail(DRL_ERROR_LIMIT, "a stream of %zu bytes: the device's limit is %zu", size,
                        checks->device->max_buffer_size);
    }
    return DRL_OK;
}

drl_result drl_stream_block_add(drl_packet_checks *checks, uint32_t *index) {
    return add_slot(&checks->buffers, DRL_SLOT_STREAM, index) ? DRL_OK : DRL_ERROR_MEMORY;
}

void drl_stream_block_remove(drl_packet_checks *checks, uint32_t index) {
    remove_slot(&checks->buffers, index);
}

drl_slice drl_stream_block_slice(drl_packet_checks *checks, uint32_t index, size_t offset,
                                 size_t size) {
    drl_slot *slot = &checks->buffers.slots.items[index];
    if (slot->size < offset + size) {
        slot->size = offset + size;
    }
    return (drl_slice){.buffer = {index, slot->generation}, .offset = offset};
}

static void expire_streams(drl_packet_checks *checks) {
    for (uint32_t i = 0; i < checks->buffers.slots.count; i++) {
        drl_slot *slot = &checks->buffers.slots.items[i];
        if (slot->use == DRL_SLOT_STREAM) {
            slot->generation = slot->generation == UINT32_MAX ? 1 : slot->generation + 1;
            slot->size = 0;
        }
    }
}

static bool is_same_texture(drl_texture first, drl_texture second) {
    return first.generation && first.index == second.index && first.generation == second.generation;
}

static drl_result check_target_texture(const drl_packet_checks *checks, const drl_frame *frame,
                                       drl_target_id id) {
    const drl_target *target = &frame->targets[id];
    const drl_texture_data *texture = drl_texture_get(checks->assets, target->texture);
    if (!texture) {
        return drl_fail(DRL_ERROR_STALE, "target %u: its texture is gone", id);
    }
    if (target->format != DRL_FORMAT_SRGBA8 || texture->format != DRL_FORMAT_SRGBA8 ||
        texture->level_count != 1 || texture->levels[0].width != target->width ||
        texture->levels[0].height != target->height) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "target %u and its texture must be SRGBA8, of one size, with no mipmaps",
                        id);
    }
    for (drl_target_id other = 0; other < id; other++) {
        if (is_same_texture(frame->targets[other].texture, target->texture)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "targets %u and %u have one texture", other, id);
        }
    }
    return DRL_OK;
}

static drl_result check_target(const drl_packet_checks *checks, const drl_frame *frame,
                               drl_target_id id) {
    const uint32_t most_layers = 256; /* what both APIs promise */
    const drl_target *target = &frame->targets[id];
    const uint32_t limit = checks->device->max_texture_size;
    if (target->width == 0 || target->height == 0 || target->layers == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "target %u has no pixels: %u by %u, in %u layers", id,
                        target->width, target->height, target->layers);
    }
    if (target->width > limit || target->height > limit) {
        return drl_fail(DRL_ERROR_LIMIT, "target %u is %u by %u: the device's limit is %u", id,
                        target->width, target->height, limit);
    }
    const bool is_depth = target->format == DRL_FORMAT_DEPTH;
    if (!is_depth && target->format != DRL_FORMAT_SRGBA8 && target->format != DRL_FORMAT_RGBA16F) {
        return drl_fail(DRL_ERROR_ARGUMENT, "target %u must be SRGBA8, RGBA16F or DEPTH", id);
    }
    if (target->layers > (is_depth ? most_layers : 1)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "target %u has %u layers: colour may have 1, and depth %u", id,
                        target->layers, most_layers);
    }
    return target->texture.generation ? check_target_texture(checks, frame, id) : DRL_OK;
}

drl_result drl_check_begin_frame(drl_packet_checks *checks, const drl_frame *frame) {
    if (checks->frame) {
        return drl_fail(DRL_ERROR_CONFLICT, "a frame began before the last one ended");
    }
    if (!frame || !frame->targets || frame->target_count == 0 ||
        frame->targets[0].format != DRL_FORMAT_SRGBA8 || frame->targets[0].texture.generation) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "a frame needs target 0, its output: SRGBA8, with no texture");
    }
    for (drl_target_id id = 0; id < frame->target_count; id++) {
        const drl_result result = check_target(checks, frame, id);
        if (result) {
            return result;
        }
    }
    checks->frame = frame;
    checks->has_begun_a_pass = false;
    checks->has_output = false;
    return DRL_OK;
}

void drl_check_cancel_frame(drl_packet_checks *checks) {
    checks->frame = NULL;
    expire_streams(checks);
}

drl_result drl_check_end_frame(drl_packet_checks *checks) {
    if (!checks->frame || checks->in_pass) {
        return drl_fail(DRL_ERROR_CONFLICT, "a frame ended %s",
                        checks->frame ? "inside a pass" : "that had not begun");
    }
    drl_check_cancel_frame(checks);
    checks->has_output = true;
    return DRL_OK;
}

drl_result drl_check_read_pixels(const drl_packet_checks *checks, const uint8_t *pixels) {
    if (!checks->has_output) {
        return drl_fail(DRL_ERROR_CONFLICT, "pixels are read between frames, once one has ended");
    }
    return pixels ? DRL_OK : drl_fail(DRL_ERROR_ARGUMENT, "there is nowhere to read pixels to");
}

static bool is_none_or_fits(const drl_frame *frame, drl_target_id id, bool as_depth) {
    return id == DRL_NO_TARGET || (id < frame->target_count &&
                                   (frame->targets[id].format == DRL_FORMAT_DEPTH) == as_depth);
}

/* What is wrong with a pass, or NULL. */
static const char *fault_in_pass(const drl_frame *frame, const drl_pass *pass) {
    const bool has_color = pass->color != DRL_NO_TARGET;
    const bool has_depth = pass->depth != DRL_NO_TARGET;
    if (!is_none_or_fits(frame, pass->color, false) ||
        !is_none_or_fits(frame, pass->color_input, false)) {
        return "its color or color_input is not a colour target of the frame";
    }
    if (!is_none_or_fits(frame, pass->depth, true) ||
        !is_none_or_fits(frame, pass->depth_input, true)) {
        return "its depth or depth_input is not a depth target of the frame";
    }
    if ((has_color && pass->color == pass->color_input) ||
        (has_depth && pass->depth == pass->depth_input)) {
        return "it reads a target that it draws into";
    }
    if (pass->uniform_size > DRL_MAX_UNIFORM_SIZE || (pass->uniform_size && !pass->uniforms)) {
        return "its uniforms are missing, or larger than DRL_MAX_UNIFORM_SIZE";
    }
    if (pass->type == DRL_PASS_COMPUTE) {
        return has_color || has_depth ? "a compute pass has no targets" : NULL;
    }
    if (!has_color && !has_depth) {
        return "it has no target";
    }
    if (pass->type == DRL_PASS_DEPTH && has_color) {
        return "a depth pass has no colour target";
    }
    const drl_target *target = &frame->targets[has_color ? pass->color : pass->depth];
    const drl_target *depth = has_depth ? &frame->targets[pass->depth] : NULL;
    if (depth && (depth->width != target->width || depth->height != target->height)) {
        return "its colour and depth targets differ in size";
    }
    if (depth && pass->depth_layer >= depth->layers) {
        return "its depth_layer is past the target's layers";
    }
    const drl_pixel_rect rect = pass->rect;
    if (rect.width == 0 || rect.height == 0 || (uint64_t)rect.x + rect.width > target->width ||
        (uint64_t)rect.y + rect.height > target->height) {
        return "its rect is empty, or leaves the target";
    }
    return NULL;
}

drl_result drl_check_begin_pass(drl_packet_checks *checks, const drl_pass *pass) {
    const char *name = pass->name ? pass->name : "unnamed";
    if (!checks->frame || checks->in_pass) {
        return drl_fail(DRL_ERROR_CONFLICT, "pass %s: it began %s", name,
                        checks->frame ? "inside another" : "outside a frame");
    }
    const char *fault = fault_in_pass(checks->frame, pass);
    if (fault) {
        return drl_fail(DRL_ERROR_ARGUMENT, "pass %s: %s", name, fault);
    }
    checks->pass = *pass;
    checks->pass.name = name;
    checks->in_pass = true;
    checks->has_begun_a_pass = true;
    return DRL_OK;
}

bool drl_check_end_pass(drl_packet_checks *checks) {
    const bool was_in_pass = checks->in_pass;
    checks->in_pass = false;
    return was_in_pass;
}

static drl_result check_attribute(const drl_packet_checks *checks, drl_slice slice,
                                  uint64_t word_count, const char *what) {
    if (!slice.buffer.generation) {
        return DRL_OK;
    }
    if (slice.offset % sizeof(uint32_t) != 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "%s: offset %zu is not a multiple of 4", what,
                        slice.offset);
    }
    return check_slice(checks, slice, word_count * sizeof(uint32_t), what);
}

static drl_result check_vertices(const drl_packet_checks *checks, const drl_packet *packet) {
    const uint64_t end = (uint64_t)packet->range.first + packet->range.count;
    if (end > INT32_MAX || packet->instance_count > INT32_MAX) {
        return drl_fail(DRL_ERROR_LIMIT, "its range or instance count passes %d", INT32_MAX);
    }
    if (!packet->mesh.generation) {
        drl_result result = DRL_OK;
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT && !result; stream++) {
            const drl_stream_format *format = drl_stream_format_of(stream);
            result =
                check_attribute(checks, packet->streams[stream], end * format->width, format->name);
        }
        return result;
    }
    const drl_mesh_data *mesh = drl_mesh_get(checks->assets, packet->mesh);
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

static drl_result check_textures(const drl_packet_checks *checks, const drl_packet *packet) {
    const drl_target_id color = checks->pass.color;
    for (uint32_t i = 0; i < DRL_PACKET_TEXTURES; i++) {
        const drl_sampler *sampler = &packet->textures[i].sampler;
        if (sampler->magnify > DRL_FILTER_NEAREST || sampler->minify > DRL_FILTER_NEAREST ||
            sampler->mip > DRL_MIP_NONE || sampler->wrap_u > DRL_WRAP_MIRROR ||
            sampler->wrap_v > DRL_WRAP_MIRROR) {
            return drl_fail(DRL_ERROR_ARGUMENT, "texture %u has an unknown filter or wrap", i);
        }
        if (color != DRL_NO_TARGET &&
            is_same_texture(packet->textures[i].texture, checks->frame->targets[color].texture)) {
            return drl_fail(DRL_ERROR_CONFLICT, "texture %u is what the pass draws into", i);
        }
    }
    return DRL_OK;
}

static drl_result check_draw(const drl_packet_checks *checks, const drl_packet *packet) {
    const drl_draw_state *state = &packet->state;
    if (state->topology > DRL_POINTS || state->cull > DRL_CULL_BACK ||
        state->depth > DRL_DEPTH_IGNORE) {
        return drl_fail(DRL_ERROR_ARGUMENT, "its topology, cull or depth mode is unknown");
    }
    drl_result result = check_vertices(checks, packet);
    if (!result) {
        result = check_attribute(checks, packet->items, packet->instance_count, "items");
    }
    return result ? result : check_textures(checks, packet);
}

static drl_result check_shader_inputs(const drl_packet_checks *checks, const drl_packet *packet) {
    if (packet->uniform_size > DRL_MAX_UNIFORM_SIZE ||
        (packet->uniform_size && !packet->uniforms)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "its %u bytes of uniforms are missing, or more than the limit of %d",
                        packet->uniform_size, DRL_MAX_UNIFORM_SIZE);
    }
    drl_result result = DRL_OK;
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS && !result; i++) {
        if (packet->buffers[i].generation) {
            result = check_whole_buffer(checks, packet->buffers[i], "one of its buffers");
        }
    }
    return result;
}

static drl_result check_packet(const drl_packet_checks *checks, const drl_packet *packet,
                               bool computes) {
    if (!checks->in_pass || (checks->pass.type == DRL_PASS_COMPUTE) != computes) {
        return drl_fail(DRL_ERROR_CONFLICT, "a packet is %s",
                        computes ? "dispatched only in a compute pass"
                                 : "submitted only in a pass that has a target");
    }
    const drl_slot *program =
        find_slot(&checks->programs, packet->program.index, packet->program.generation);
    if (!program) {
        return drl_fail(DRL_ERROR_STALE, "pass %s: a packet's program is gone, or never was",
                        checks->pass.name);
    }
    const drl_stage_code *compute = &program->code->stages[DRL_STAGE_COMPUTE];
    drl_result result = check_shader_inputs(checks, packet);
    if (!result && (compute->glsl || compute->spirv) != computes) {
        result = drl_fail(DRL_ERROR_ARGUMENT, "the program has no %s stage",
                          computes ? "compute" : "vertex");
    }
    if (!result && !computes) {
        result = check_draw(checks, packet);
    }
    if (result) {
        drl_fail(result, "pass %s: a packet of program %s: %s", checks->pass.name,
                 program->code->name, drl_error_message());
    }
    return result;
}

drl_result drl_check_submit(const drl_packet_checks *checks, const drl_packet *packet) {
    return check_packet(checks, packet, false);
}

drl_result drl_check_dispatch(const drl_packet_checks *checks, const drl_packet *packet,
                              uint32_t group_count) {
    if (group_count > DRL_MAX_GROUP_COUNT) {
        return drl_fail(DRL_ERROR_LIMIT, "a dispatch of %u groups: the limit is %d", group_count,
                        DRL_MAX_GROUP_COUNT);
    }
    return check_packet(checks, packet, true);
}
