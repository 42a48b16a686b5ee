#include "core/viewport/graph/execute.h"

#include "core/base/try.h"
#include "core/device/frames.h"
#include "core/viewport/draw_list/pathway_calls.h"
#include "core/viewport/draw_list/preload.h"

/* The state of one call of drl_frame_execute. */
typedef struct execution {
    const drl_execute_input *input;
    const drl_compiled_frame *frame;
    drl_device *device;
    uint32_t pass_count;
} execution;

static drl_result fill_buffer(drl_device *device, const drl_buffer_node *buffer) {
    static const unsigned char zeros[4096];
    drl_growing_buffer *storage = &buffer->storage->buffer;
    DRL_TRY(drl_buffer_reserve(device, storage, buffer->size));
    if (buffer->bytes) {
        return device->packets->buffer_write(device, (drl_slice){storage->buffer, 0}, buffer->bytes,
                                             buffer->size);
    }
    const size_t zeroed_size = buffer->is_kept && !buffer->storage->has_contents ? buffer->size : 0;
    for (size_t offset = 0; offset < zeroed_size; offset += sizeof(zeros)) {
        const size_t rest = zeroed_size - offset;
        DRL_TRY(device->packets->buffer_write(device, (drl_slice){storage->buffer, offset}, zeros,
                                              rest < sizeof(zeros) ? rest : sizeof(zeros)));
    }
    return DRL_OK;
}

static drl_result upload(const drl_execute_input *input, drl_compiled_frame *frame) {
    const uint64_t uploaded_before = input->device->counters.asset_bytes_uploaded;
    DRL_TRY(drl_lights_upload(input->lights, input->device));
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        frame->passes.items[i].buffer_input = input->lights->buffer.buffer;
    }
    for (uint32_t i = 0; i < input->graph->buffers.count; i++) {
        const drl_buffer_node *buffer = input->graph->buffers.items[i];
        DRL_TRY(buffer->is_needed ? fill_buffer(input->device, buffer) : DRL_OK);
    }
    if (input->is_blacked_out) {
        return DRL_OK;
    }
    const bool preloads =
        input->upload_budget > 0 && input->device->capabilities & DRL_CAN_RUN_ANY_PASS;
    DRL_TRY(drl_pathways_prepare(input->scene, preloads));
    return preloads ? drl_preload_looks(input->scene, input->device, uploaded_before,
                                        input->upload_budget)
                    : DRL_OK;
}

static drl_gpu_image *image_of(const execution *run, const drl_image_use *use) {
    return use->image
               ? drl_device_target(run->device, drl_target_of(&run->frame->targets, use->image))
               : NULL;
}

static drl_gpu_target target_of(const execution *run, const drl_image_use *use) {
    return (drl_gpu_target){.image = image_of(run, use),
                            .level = use->levels.first,
                            .layer = use->layer,
                            .clears = use->clears,
                            .clear_color =
                                use->image ? use->image->desc.clear_color : (drl_color){0}};
}

static drl_gpu_input input_of(const execution *run, const drl_image_use *use) {
    return (drl_gpu_input){.texture.image = image_of(run, use), .levels = use->levels};
}

static drl_gpu_pass images_of(const execution *run, const drl_image_use *uses) {
    drl_gpu_pass images = {
        .depth = target_of(run, &uses[DRL_DEPTH_TARGET]),
        .color_resolve = image_of(run, &uses[DRL_COLOR_RESOLVE]),
        .depth_resolve = image_of(run, &uses[DRL_DEPTH_RESOLVE]),
    };
    static const uint32_t lighting_inputs[DRL_LIGHTING_IMAGE_COUNT] = {
        DRL_GPU_PASS_DEPTH, DRL_GPU_PASS_LOCAL_SHADOWS, DRL_GPU_PASS_PROBES, DRL_GPU_PASS_OCCLUSION,
        DRL_GPU_PASS_BACKGROUND};
    for (uint32_t i = 0; i < DRL_LIGHTING_IMAGE_COUNT; i++) {
        images.inputs[lighting_inputs[i]] = input_of(run, &uses[DRL_FIRST_LIGHTING + i]);
    }
    for (uint32_t i = 0; i < DRL_PASS_COLOR_TARGETS && uses[DRL_FIRST_COLOR + i].image; i++) {
        images.colors[images.color_count++] = target_of(run, &uses[DRL_FIRST_COLOR + i]);
    }
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        images.storage_images[i] = target_of(run, &uses[DRL_FIRST_STORAGE + i]);
    }
    for (uint32_t i = 0; i < DRL_PASS_INPUTS; i++) {
        images.inputs[DRL_GPU_FIRST_INPUT + i] = input_of(run, &uses[DRL_FIRST_READ + i]);
    }
    /* drl_pass_color is a sampler2D, so it gets reads[0] only if that is a 2D image of floats. */
    const drl_image_node *first = uses[DRL_FIRST_READ].image;
    if (first && first->desc.type == DRL_IMAGE_2D && !first->desc.is_multisampled &&
        first->desc.format != DRL_FORMAT_R32UI) {
        images.inputs[DRL_GPU_PASS_COLOR] = images.inputs[DRL_GPU_FIRST_INPUT];
    }
    return images;
}

static drl_buffer buffer_of(const drl_buffer_access *access) {
    return access->buffer ? access->buffer->storage->buffer.buffer : (drl_buffer){0};
}

static drl_result send_packet(drl_device *device, const drl_operation *operation,
                              const drl_pass *pass) {
    const drl_pass_work *work = &operation->pass;
    drl_packet packet = *work->packet;
    for (uint32_t i = 0; i < DRL_PACKET_BUFFERS; i++) {
        packet.buffers[i] = buffer_of(&operation->buffers[i]);
    }
    packet.indirect.buffer = buffer_of(&operation->buffers[DRL_INDIRECT_BUFFER]);
    if (work->run) {
        return work->run(&(drl_pass_context){device, pass, &packet}, work->user);
    }
    return pass->type == DRL_PASS_COMPUTE
               ? device->packets->dispatch(device, &packet, work->group_count)
               : device->packets->submit(device, &packet);
}

/* With a device layer, this is the layer's copy, which has the `gpu` member. */
static const drl_pass *begun_pass(const drl_device *device, const drl_pass *pass) {
    return device->layer ? drl_gpu_current_pass(device) : pass;
}

static drl_result draw(const execution *run, const drl_graph_command *command,
                       const drl_pass *pass) {
    const drl_operation *operation = command->operation;
    for (uint32_t i = 0; i < command->steps.count; i++) {
        const drl_step *step = &run->frame->steps.items[command->steps.first + i];
        DRL_TRY(drl_blame_feature(operation, drl_step_draw(step, pass)));
    }
    if (!operation->pass.packet) {
        return DRL_OK;
    }
    return drl_blame_feature(operation, send_packet(run->device, operation, pass));
}

/* `command` is NULL for the pass in which pathways compute. */
static drl_result run_pass(const execution *run, const drl_graph_command *command,
                           const drl_pass *pass) {
    const drl_gpu_pass images =
        command ? images_of(run, command->operation->images) : (drl_gpu_pass){0};
    DRL_TRY(drl_device_begin_pass(run->device, pass, &images));
    const drl_result result = command ? draw(run, command, begun_pass(run->device, pass))
                                      : drl_pathways_compute(run->input->scene);
    drl_device_end_pass(run->device);
    DRL_TRY(result);
    drl_frame_timer_end_pass(run->input->timer, run->device, pass->name, run->pass_count);
    return DRL_OK;
}

static void copy_levels(const execution *run, const drl_operation *operation) {
    const drl_image_use *source = &operation->images[DRL_FIRST_READ];
    drl_gpu_image *destination = image_of(run, &operation->images[DRL_FIRST_COLOR]);
    drl_gpu_target from = target_of(run, source);
    for (; from.level < source->levels.first + source->levels.count; from.level++) {
        const drl_pixel_rect rect = drl_image_level_rect(source->image, from.level);
        for (from.layer = 0; from.layer < source->image->desc.layers; from.layer++) {
            drl_device_copy_image(run->device, from, rect, destination);
        }
    }
}

/* From the image's own rectangle alone, as the rest may hold another camera's pixels. */
static void make_mipmaps(const execution *run, const drl_image_use *use) {
    drl_gpu_target source = target_of(run, use);
    for (; source.level + 1 < use->levels.count; source.level++) {
        const drl_pixel_rect from = drl_image_level_rect(use->image, source.level);
        const drl_pixel_rect to = drl_image_level_rect(use->image, source.level + 1);
        for (source.layer = 0; source.layer < use->image->desc.layers; source.layer++) {
            drl_device_downsample(run->device, source, from, to);
        }
    }
}

static drl_result read_back(const execution *run, const drl_operation *operation) {
    drl_read_backs *queue = drl_device_read_backs(run->device);
    const drl_buffer_access *access = &operation->buffers[0];
    if (access->buffer) {
        const drl_gpu_slice source = {drl_gpu_buffer_of(run->device, buffer_of(access)), 0};
        return drl_read_backs_add_buffer(queue, source, access->buffer->size, operation->receiver);
    }
    return drl_read_backs_add_image(queue, target_of(run, &operation->images[DRL_FIRST_READ]),
                                    operation->rect, operation->receiver);
}

static drl_result run_commands(const execution *run, bool pathways_compute) {
    const drl_pass *pass = run->frame->passes.items;
    DRL_TRY(pathways_compute ? run_pass(run, NULL, pass) : DRL_OK);
    for (uint32_t i = 0; i < run->frame->commands.count; i++) {
        const drl_graph_command *command = &run->frame->commands.items[i];
        const drl_operation *operation = command->operation;
        switch (operation->type) {
        case DRL_OPERATION_PASS:
            pass++;
            DRL_TRY(run_pass(run, command, pass));
            break;
        case DRL_OPERATION_COPY:
            copy_levels(run, operation);
            break;
        case DRL_OPERATION_MIPMAPS:
            make_mipmaps(run, &operation->images[DRL_FIRST_COLOR]);
            break;
        case DRL_OPERATION_READ_BACK:
            DRL_TRY(read_back(run, operation));
            break;
        }
    }
    return DRL_OK;
}

drl_result drl_frame_execute(drl_compiled_frame *frame, const drl_execute_input *input,
                             uint32_t *pass_count) {
    drl_device *device = input->device;
    drl_frame_timer *timer = input->timer;
    const bool pathways_compute = !input->is_blacked_out && drl_pathways_plan_compute(input->scene);
    const uint32_t first_pass = pathways_compute ? 0 : 1;
    *pass_count = frame->passes.count - first_pass;
    const drl_frame given = {frame->targets.targets.items, frame->targets.targets.count,
                             frame->passes.items + first_pass, *pass_count, timer->times_device};
    const double waited = device->counters.wait_seconds;
    DRL_TRY(drl_device_begin_frame(device, &given, frame->targets.requests.items));
    timer->times.drawing = drl_frame_timer_lap(timer);
    drl_result result = upload(input, frame);
    timer->times.uploading = drl_frame_timer_lap(timer);
    if (result == DRL_OK) {
        result = run_commands(&(execution){input, frame, device, *pass_count}, pathways_compute);
    }
    const drl_result ended = drl_device_end_frame(device);
    timer->times.drawing +=
        drl_frame_timer_lap(timer) - (float)(device->counters.wait_seconds - waited);
    return ended != DRL_OK ? ended : result;
}
