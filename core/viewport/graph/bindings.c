#include "core/viewport/graph/bindings.h"

#include "core/base/try.h"
#include "core/device/formats.h"
#include "core/device/program_code.h"
#include "core/viewport/graph/transfers.h"

/* The result of a failed search counts as given, so that binding it reports the name. */
static bool is_given(drl_image handle) {
    return handle.id || handle.unknown_name;
}

static drl_result bind(const drl_frame_graph *graph, drl_image handle, const char *what,
                       drl_image_use *use) {
    drl_image_node *image = drl_frame_graph_image(graph, handle, what);
    *use = drl_image_use_of(image, handle);
    return image ? DRL_OK : drl_error_code();
}

static drl_result bind_targets(const drl_frame_graph *graph, const drl_graph_pass_desc *desc,
                               drl_operation *operation) {
    for (uint32_t role = DRL_FIRST_COLOR; role <= DRL_DEPTH_TARGET; role++) {
        const bool is_depth = role == DRL_DEPTH_TARGET;
        const drl_image handle = is_depth ? desc->depth : desc->colors[role];
        drl_image_use *use = &operation->images[role];
        if (!is_given(handle)) {
            continue;
        }
        if (!is_depth && role > 0 && !desc->colors[role - 1].id) {
            return drl_fail(DRL_ERROR_ARGUMENT, "it has colors[%u], and colors[%u] is none", role,
                            role - 1);
        }
        DRL_TRY(bind(graph, handle, is_depth ? "its depth" : "one of its colors", use));
        const drl_image_desc *image = &use->image->desc;
        if (drl_format_is_depth(image->format) != is_depth) {
            return drl_fail(DRL_ERROR_ARGUMENT, "image %s is %s, so it cannot be its %s target",
                            image->name, drl_format_name(image->format),
                            is_depth ? "depth" : "colour");
        }
        use->clears =
            desc->clears || !drl_image_is_written(use->image, use->levels.first, use->layer);
    }
    return DRL_OK;
}

/* The first colour target, or else the depth target. Its image is NULL in a compute pass. */
static const drl_image_use *main_target(const drl_operation *operation) {
    const bool has_color = operation->images[DRL_FIRST_COLOR].image;
    return &operation->images[has_color ? DRL_FIRST_COLOR : DRL_DEPTH_TARGET];
}

static drl_result check_target(const drl_operation *operation, uint32_t role) {
    const drl_image_use *first = main_target(operation);
    const drl_image_use *use = &operation->images[role];
    const drl_size first_size = drl_image_level_size(first->image, first->levels.first);
    const drl_size size = drl_image_level_size(use->image, use->levels.first);
    const drl_image_desc *first_desc = &first->image->desc;
    const drl_image_desc *desc = &use->image->desc;
    if (size.width != first_size.width || size.height != first_size.height) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "its targets differ: %s is %u by %u, and %s is %u by %u", first_desc->name,
                        first_size.width, first_size.height, desc->name, size.width, size.height);
    }
    const bool can_be_resolved = role == DRL_DEPTH_TARGET && desc->is_multisampled;
    if (desc->is_multisampled != first_desc->is_multisampled && !can_be_resolved) {
        return drl_fail(DRL_ERROR_ARGUMENT, "only one of its targets %s and %s is multisampled",
                        first_desc->name, desc->name);
    }
    for (const drl_image_use *other = operation->images; other < use; other++) {
        if (other->image == use->image && other->layer == use->layer) {
            return drl_fail(DRL_ERROR_ARGUMENT, "image %s is two of its targets", desc->name);
        }
    }
    return DRL_OK;
}

static drl_result fit_to_targets(drl_pixel_rect given, drl_operation *operation) {
    const drl_image_use *first = main_target(operation);
    if (!first->image) {
        return DRL_OK;
    }
    for (uint32_t role = DRL_FIRST_COLOR; role <= DRL_DEPTH_TARGET; role++) {
        DRL_TRY(operation->images[role].image ? check_target(operation, role) : DRL_OK);
    }
    const uint32_t level = first->levels.first;
    operation->rect = drl_rect_is_none(given) ? drl_image_level_rect(first->image, level) : given;
    return drl_image_check_rect(first->image, level, operation->rect);
}

static drl_result bind_storage_image(const drl_frame_graph *graph, drl_image handle,
                                     drl_image_use *use) {
    DRL_TRY(bind(graph, handle, "one of its storage_images", use));
    const drl_image_desc *desc = &use->image->desc;
    if (!drl_format_can_be_storage(desc->format) || desc->is_multisampled) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "image %s cannot be a storage image, which is RGBA8, RGBA16F, R32F or "
                        "R32UI, and not multisampled",
                        desc->name);
    }
    return DRL_OK;
}

/* A read that names no level gets all the levels that have been written. */
static drl_result bind_read(const drl_frame_graph *graph, drl_image handle, drl_image_use *use) {
    DRL_TRY(bind(graph, handle, "one of its reads", use));
    const uint32_t count = drl_image_written_level_count(use->image, use->levels.first);
    if (count == 0) {
        return drl_fail_unwritten_image(use->image, use->levels.first);
    }
    use->levels.count = handle.level_plus_one ? 1 : count;
    return DRL_OK;
}

static drl_result keep_samples(const drl_device *device, const drl_operation *operation,
                               drl_image_use *read) {
    const drl_image_desc *desc = &read->image->desc;
    if (!(device->capabilities & DRL_CAN_READ_SAMPLES)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the device has no multisampled textures: put "
                                               "DRL_CAN_READ_SAMPLES in the feature's `needs`");
    }
    bool is_drawn_into = false;
    for (uint32_t role = DRL_FIRST_COLOR; role <= DRL_DEPTH_TARGET; role++) {
        is_drawn_into = is_drawn_into || operation->images[role].image == read->image;
    }
    if (!desc->is_multisampled || is_drawn_into) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it reads the samples of image %s, which must be a multisampled "
                        "image that it does not draw into",
                        desc->name);
    }
    read->is_unresolved = true;
    return DRL_OK;
}

static drl_result bind_peeled_depth(const drl_frame_graph *graph, drl_image handle,
                                    drl_operation *operation) {
    drl_image_use *use = &operation->images[DRL_PEELED_DEPTH];
    DRL_TRY(bind_read(graph, handle, use));
    const drl_image_use *target = &operation->images[DRL_FIRST_COLOR];
    const drl_size size = drl_image_level_size(use->image, use->levels.first);
    const drl_size wanted =
        target->image ? drl_image_level_size(target->image, target->levels.first) : (drl_size){0};
    if (!drl_format_is_depth(use->image->desc.format) || use->image->desc.type != DRL_IMAGE_2D ||
        size.width != wanted.width || size.height != wanted.height) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it draws behind image %s, which must be a DRL_IMAGE_2D of depths, as "
                        "large as its colors[0]",
                        use->image->desc.name);
    }
    return DRL_OK;
}

static drl_result bind_buffer(const drl_frame_graph *graph, drl_graph_buffer handle, bool writes,
                              drl_buffer_access *access) {
    if (!handle.id && !handle.unknown_name && !writes) {
        return DRL_OK;
    }
    drl_buffer_node *buffer = drl_frame_graph_buffer(graph, handle, "one of its buffers");
    if (!buffer) {
        return drl_error_code();
    }
    *access = (drl_buffer_access){buffer, writes};
    return writes || buffer->is_written ? DRL_OK : drl_fail_unwritten_buffer(buffer);
}

static drl_result check_compute(const drl_device *device, const drl_graph_pass_desc *desc,
                                bool computes) {
    bool writes_storage = false;
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        writes_storage = writes_storage || desc->storage_images[i].id;
    }
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        writes_storage = writes_storage || desc->writes_buffers[i];
    }
    if (!computes && writes_storage) {
        return drl_fail(
            DRL_ERROR_ARGUMENT,
            "it has a target, and only a compute pass writes storage images or buffers");
    }
    const bool has_compute_code = desc->code ? !drl_code_draws(desc->code) : desc->run != NULL;
    if (computes && (desc->draws.id || !has_compute_code)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it has no target: its colors[0] and its depth are both none");
    }
    if (!computes && desc->code && !drl_code_draws(desc->code)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it has a target, and its code has no vertex stage");
    }
    if (computes && !(device->capabilities & DRL_CAN_COMPUTE)) {
        return drl_fail(DRL_ERROR_UNSUPPORTED, "the device has no compute shaders: put "
                                               "DRL_CAN_COMPUTE in the feature's `needs`");
    }
    return DRL_OK;
}

drl_result drl_bind_resources(const drl_frame_graph *graph, const drl_device *device,
                              const drl_graph_pass_desc *desc, drl_operation *operation) {
    drl_image_use *images = operation->images;
    DRL_TRY(bind_targets(graph, desc, operation));
    DRL_TRY(fit_to_targets(desc->rect, operation));
    DRL_TRY(check_compute(device, desc, !main_target(operation)->image));
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        if (is_given(desc->storage_images[i])) {
            DRL_TRY(
                bind_storage_image(graph, desc->storage_images[i], &images[DRL_FIRST_STORAGE + i]));
        }
    }
    for (uint32_t i = 0; i < DRL_PASS_INPUTS; i++) {
        drl_image_use *read = &images[DRL_FIRST_READ + i];
        DRL_TRY(is_given(desc->reads[i]) ? bind_read(graph, desc->reads[i], read) : DRL_OK);
        if (read->image && desc->code && desc->code->layout.inputs[i].type == DRL_IMAGE_SAMPLES) {
            DRL_TRY(keep_samples(device, operation, read));
        }
    }
    DRL_TRY(is_given(desc->behind) ? bind_peeled_depth(graph, desc->behind, operation) : DRL_OK);
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        DRL_TRY(
            bind_buffer(graph, desc->buffers[i], desc->writes_buffers[i], &operation->buffers[i]));
    }
    return bind_buffer(graph, desc->indirect, false, &operation->buffers[DRL_INDIRECT_BUFFER]);
}

bool drl_operation_clears(const drl_operation *operation) {
    bool clears = false;
    for (uint32_t role = DRL_FIRST_COLOR; role <= DRL_DEPTH_TARGET; role++) {
        clears = clears || operation->images[role].clears;
    }
    return clears;
}

/* If the first pass into an image covers only part of it, the whole image is cleared first. */
static drl_result clear_around(drl_frame_graph *graph, const drl_operation *operation,
                               const drl_image_use *target) {
    const uint32_t level = target->levels.first;
    if (drl_image_is_written(target->image, level, target->layer) ||
        drl_pixel_rects_are_equal(operation->rect, drl_image_level_rect(target->image, level))) {
        return DRL_OK;
    }
    return drl_add_clear(graph, operation->feature, *target);
}

static bool are_same_pixels(const drl_image_node *first, const drl_image_node *second) {
    return first == second || (first->is_picture && second->is_picture) ||
           (first->texture.generation && first->texture.index == second->texture.index &&
            first->texture.generation == second->texture.generation);
}

/* A storage image counts with all its levels, as APIs track its layout as a whole. */
static bool is_also_written(const drl_operation *operation, const drl_image_use *read) {
    for (uint32_t role = 0; role < DRL_FIRST_READ; role++) {
        const drl_image_use *write = &operation->images[role];
        if (write->image && are_same_pixels(write->image, read->image) &&
            (role >= DRL_FIRST_STORAGE ||
             write->levels.first - read->levels.first < read->levels.count)) {
            return true;
        }
    }
    return false;
}

/* In OpenGL, the levels that shaders see belong to the texture, and not to each use of it. */
static bool is_read_at_other_levels(const drl_operation *operation, const drl_image_use *read) {
    for (const drl_image_use *other = &operation->images[DRL_FIRST_READ]; other < read; other++) {
        if (other->image && are_same_pixels(other->image, read->image) &&
            (other->levels.first != read->levels.first ||
             other->levels.count != read->levels.count)) {
            return true;
        }
    }
    return false;
}

drl_result drl_prepare_resources(drl_frame_graph *graph, drl_operation *operation) {
    drl_image_use *images = operation->images;
    for (uint32_t role = DRL_FIRST_COLOR; role <= DRL_DEPTH_TARGET; role++) {
        DRL_TRY(images[role].image ? clear_around(graph, operation, &images[role]) : DRL_OK);
    }
    drl_image_use *depth = &images[DRL_DEPTH_TARGET];
    if (depth->image && depth->image->desc.is_multisampled &&
        !main_target(operation)->image->desc.is_multisampled) {
        DRL_TRY(drl_image_is_written(depth->image, 0, 0)
                    ? DRL_OK
                    : drl_add_clear(graph, operation->feature, *depth));
        DRL_TRY(drl_use_resolved(graph, operation->feature, depth));
    }
    for (uint32_t role = DRL_FIRST_STORAGE; role < DRL_FIRST_READ; role++) {
        if (images[role].image) {
            images[role].image->is_storage = true;
        }
    }
    for (uint32_t role = DRL_FIRST_READ; role < DRL_IMAGE_ROLE_COUNT; role++) {
        if (!images[role].image || images[role].is_unresolved) {
            continue;
        }
        DRL_TRY(drl_use_resolved(graph, operation->feature, &images[role]));
        if (is_also_written(operation, &images[role]) ||
            is_read_at_other_levels(operation, &images[role])) {
            DRL_TRY(drl_use_copy(graph, operation->feature, &images[role]));
        }
    }
    return DRL_OK;
}
