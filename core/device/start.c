/* Starts and stops the device layer, and implements the small helpers of drawlane/gpu.h. */
#include "core/base/extension_table.h"
#include "core/base/try.h"
#include "core/device/layer.h"
#include "core/device/packets.h"

static bool is_complete(const drl_gpu_api *api) {
    const bool has_sizes = api->buffer_size >= sizeof(drl_gpu_buffer) &&
                           api->image_size >= sizeof(drl_gpu_image) &&
                           api->program_size >= sizeof(drl_gpu_program);
    const bool has_objects = api->buffer_create && api->buffer_destroy && api->image_create &&
                             api->image_destroy && api->program_create && api->program_destroy;
    const bool has_transfers = api->buffer_write && api->image_write && api->buffer_read &&
                               api->copy_image && api->downsample && api->read_image &&
                               api->read_buffer;
    return has_sizes && has_objects && has_transfers && api->draw && api->dispatch;
}

drl_result drl_gpu_start(drl_device *device, const drl_device_desc *desc, const drl_gpu_api *api,
                         size_t uniform_alignment) {
    drl_gpu_api own;
    DRL_TABLE_COPY(&own, api);
    if (!is_complete(&own)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a drl_gpu_api needs all its sizes and functions");
    }
    drl_device_layer *layer = drl_allocate(1, sizeof(*layer));
    if (!layer) {
        return DRL_ERROR_MEMORY;
    }
    drl_objects *objects = &layer->objects;
    *layer = (drl_device_layer){
        .given_api = api,
        .assets = desc->assets,
        .objects = {.device = device, .api = own},
        .handles = {.objects = objects},
        .textures = {.objects = objects, .assets = desc->assets},
        .meshes = {.objects = objects, .assets = desc->assets},
        .images = {.objects = objects},
        .read_backs = {.objects = objects},
    };
    device->layer = layer;
    device->packets = &drl_layer_packet_api;
    device->capabilities |= DRL_CAN_RUN_PACKETS | DRL_CAN_RUN_ANY_PASS;
    DRL_TRY(drl_streams_open(&layer->streams, objects, uniform_alignment));
    return drl_placeholders_create(&layer->placeholders, objects);
}

void drl_gpu_stop(drl_device *device) {
    drl_device_layer *layer = device->layer;
    if (!layer) {
        return;
    }
    drl_read_backs_free(&layer->read_backs);
    drl_placeholders_free(&layer->placeholders, &layer->objects);
    drl_image_pool_free(&layer->images);
    drl_resident_meshes_free(&layer->meshes);
    drl_resident_textures_free(&layer->textures);
    drl_streams_close(&layer->streams);
    drl_handles_free(&layer->handles);
    drl_objects_collect(&layer->objects, true);
    drl_free(layer);
    device->layer = NULL;
    device->packets = NULL;
}

bool drl_gpu_is_started_with(const drl_device *device, const drl_gpu_api *api) {
    return device->layer && device->layer->given_api == api;
}

drl_result drl_gpu_stage(drl_device *device, const void *bytes, size_t size, drl_gpu_slice *slice) {
    return drl_streams_write(&device->layer->streams, bytes, size, slice, NULL);
}

drl_result drl_gpu_release_later(drl_device *device, drl_gpu_release *release, void *user) {
    return drl_objects_call_later(&device->layer->objects, release, user);
}
