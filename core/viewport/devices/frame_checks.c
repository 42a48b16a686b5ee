/* The order of frames and passes, and their targets. */
#include "core/viewport/devices/slots.h"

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
        if (drl_is_same_texture(frame->targets[other].texture, target->texture)) {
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
    if (target->is_multisampled &&
        (id == DRL_OUTPUT_TARGET || target->layers > 1 || target->texture.generation)) {
        return drl_fail(
            DRL_ERROR_ARGUMENT,
            "target %u is multisampled, so cannot be the output, or have layers or a texture", id);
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
    drl_streams_expire(checks);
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

static bool is_multisampled(const drl_frame *frame, drl_target_id id) {
    return id != DRL_NO_TARGET && frame->targets[id].is_multisampled;
}

static const char *fault_in_samples(const drl_frame *frame, const drl_pass *pass) {
    if (is_multisampled(frame, pass->color_input) || is_multisampled(frame, pass->depth_input)) {
        return "it reads a multisampled target";
    }
    if (pass->color != DRL_NO_TARGET && pass->depth != DRL_NO_TARGET &&
        is_multisampled(frame, pass->color) != is_multisampled(frame, pass->depth)) {
        return "only one of its colour and depth targets is multisampled";
    }
    const drl_target_id resolve = drl_pass_resolve(frame, pass);
    if (resolve == DRL_NO_TARGET) {
        return NULL;
    }
    drl_target plain = frame->targets[pass->color];
    plain.is_multisampled = false;
    const bool fits = resolve < frame->target_count && resolve != pass->color_input &&
                      !frame->targets[resolve].texture.generation &&
                      drl_targets_are_alike(&frame->targets[resolve], &plain);
    return fits ? NULL
                : "its resolve target must be like its colour target, with one sample and no "
                  "texture, and not be read by it";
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
    if (drl_is_same_texture(pass->texture_input, target->texture)) {
        return "its texture_input is what it draws into";
    }
    return fault_in_samples(frame, pass);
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
    if (pass->buffer_input.generation &&
        drl_check_whole_buffer(checks, pass->buffer_input, "its buffer_input") != DRL_OK) {
        return drl_fail(drl_error_code(), "pass %s: %s", name, drl_error_message());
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
