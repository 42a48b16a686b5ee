#include "core/device/frames.h"

#include "core/base/saved_error.h"
#include "core/base/try.h"
#include "core/device/formats.h"
#include "core/device/layer.h"

static void drop_freed_assets(drl_device_layer *layer) {
    drl_resident_textures_sweep(&layer->textures, layer->swept_revision);
    drl_resident_meshes_sweep(&layer->meshes, layer->swept_revision);
    layer->swept_revision = drl_assets_revision(layer->assets);
}

static drl_result prepare_frame(drl_device_layer *layer, const drl_image_request *images,
                                uint32_t image_count) {
    layer->objects.frame++;
    layer->phase = DRL_BEFORE_PASSES;
    layer->output = NULL;
    drl_objects_collect(&layer->objects, false);
    drl_streams_restart(&layer->streams);
    drop_freed_assets(layer);
    DRL_TRY(drl_image_pool_assign(&layer->images, &layer->textures, images, image_count));
    layer->output = layer->images.targets.items[DRL_OUTPUT_TARGET];
    return DRL_OK;
}

drl_result drl_device_begin_frame(drl_device *device, const drl_frame *frame,
                                  const drl_image_request *images) {
    DRL_TRY(device->backend->begin_frame(device, frame));
    if (!device->layer || prepare_frame(device->layer, images, frame->target_count) == DRL_OK) {
        return DRL_OK;
    }
    /* End the frame anyway, to submit the uploads of the objects that were already created. */
    drl_saved_error cause;
    drl_error_save(&cause);
    drl_device_end_frame(device);
    return drl_error_restore(&cause);
}

drl_result drl_device_end_frame(drl_device *device) {
    if (device->layer) {
        device->layer->phase = DRL_BETWEEN_FRAMES;
    }
    return device->backend->end_frame(device);
}

static drl_gpu_input clamped_input(drl_gpu_image *image, drl_range levels) {
    const bool is_filterable = drl_format_is_filterable(image->format);
    const drl_filter filter = is_filterable ? DRL_FILTER_LINEAR : DRL_FILTER_NEAREST;
    const drl_mip_filter between_levels = is_filterable ? DRL_MIP_LINEAR : DRL_MIP_NEAREST;
    const drl_sampler sampler = {
        filter,         filter,         levels.count > 1 ? between_levels : DRL_MIP_NONE,
        DRL_WRAP_CLAMP, DRL_WRAP_CLAMP, DRL_ALPHA_STRAIGHT};
    return (drl_gpu_input){.texture = {.image = image, .sampler = sampler}, .levels = levels};
}

static drl_gpu_image *placeholder_for(const drl_placeholders *placeholders, uint32_t input) {
    if (drl_gpu_input_compares(input)) {
        return placeholders->far_depth;
    }
    return placeholders->white[input == DRL_GPU_PASS_PROBES ? DRL_IMAGE_ARRAY : DRL_IMAGE_2D];
}

/* Gives each input its sampler, and a placeholder if the pass names no image for it. */
static drl_result complete_inputs(drl_device_layer *layer, drl_current_pass *current) {
    drl_gpu_input *inputs = current->gpu.inputs;
    drl_gpu_image *sky = NULL;
    DRL_TRY(drl_resident_texture_get(&layer->textures, current->pass.texture_input, false, &sky));
    inputs[DRL_GPU_PASS_TEXTURE] =
        (drl_gpu_input){.texture.image = sky, .levels = {0, sky ? sky->levels : 0}};
    for (uint32_t i = 0; i < DRL_GPU_INPUT_COUNT; i++) {
        if (inputs[i].texture.image) {
            inputs[i] = clamped_input(inputs[i].texture.image, inputs[i].levels);
            inputs[i].is_given = true;
            if (i >= DRL_GPU_FIRST_INPUT) {
                current->given_inputs |= 1u << (i - DRL_GPU_FIRST_INPUT);
            }
        } else {
            inputs[i] = clamped_input(placeholder_for(&layer->placeholders, i), (drl_range){0, 1});
        }
    }
    inputs[DRL_GPU_PASS_TEXTURE].texture.sampler = (drl_sampler){.wrap_v = DRL_WRAP_CLAMP};
    return DRL_OK;
}

drl_result drl_device_begin_pass(drl_device *device, const drl_pass *pass,
                                 const drl_gpu_pass *images) {
    drl_device_layer *layer = device->layer;
    if (!layer) {
        return device->backend->begin_pass(device, pass);
    }
    drl_current_pass *current = &layer->current;
    *current = (drl_current_pass){.pass = *pass, .gpu = *images};
    current->pass.gpu = &current->gpu;
    drl_gpu_buffer *buffer = drl_handles_buffer(&layer->handles, pass->buffer_input);
    current->gpu.buffer = buffer ? buffer : layer->placeholders.zeros;
    DRL_TRY(complete_inputs(layer, current));
    DRL_TRY(drl_streams_write(&layer->streams, pass->uniforms, pass->uniform_size,
                              &current->gpu.uniforms, NULL));
    DRL_TRY(device->backend->begin_pass(device, &current->pass));
    layer->phase = DRL_IN_PASS;
    return DRL_OK;
}

void drl_device_end_pass(drl_device *device) {
    device->backend->end_pass(device);
    if (device->layer) {
        device->layer->phase = DRL_AFTER_PASS;
    }
}

drl_gpu_image *drl_device_target(const drl_device *device, drl_target_id target) {
    return device->layer ? device->layer->images.targets.items[target] : NULL;
}

void drl_device_copy_image(drl_device *device, drl_gpu_target source, drl_pixel_rect rect,
                           drl_gpu_image *destination) {
    device->layer->objects.api.copy_image(device, source, rect, destination);
}

void drl_device_downsample(drl_device *device, drl_gpu_target source, drl_pixel_rect from,
                           drl_pixel_rect to) {
    device->layer->objects.api.downsample(device, source, from, to);
}

drl_read_backs *drl_device_read_backs(const drl_device *device) {
    return device->layer ? &device->layer->read_backs : NULL;
}

drl_gpu_image *drl_gpu_output(const drl_device *device) {
    return device->layer->output;
}

const drl_pass *drl_gpu_current_pass(const drl_device *device) {
    return device->layer->phase == DRL_IN_PASS ? &device->layer->current.pass : NULL;
}
