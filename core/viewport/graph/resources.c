#include "core/viewport/graph/resources.h"

#include "core/device/formats.h"

#include <string.h>

void drl_image_mark_all_written(drl_image_node *image) {
    drl_image_mark_written(image, (drl_range){0, image->desc.levels},
                           (drl_range){0, image->desc.layers});
}

static drl_history_entry *claim(const drl_resource_scope *scope, drl_history_type type,
                                const char *name) {
    return drl_history_claim(scope->history,
                             (drl_history_key){type, scope->feature, scope->camera, name});
}

static bool keep(const drl_resource_scope *scope, drl_image_node *image) {
    drl_history_entry *entry = claim(scope, DRL_HISTORY_IMAGE, image->desc.name);
    if (!entry) {
        return false;
    }
    /* Allow storage from the start, since making the image again for a later compute pass would
     * lose its pixels. */
    image->is_storage = (scope->device->capabilities & DRL_CAN_COMPUTE) &&
                        drl_format_can_be_storage(image->desc.format) &&
                        !image->desc.is_multisampled;
    const drl_gpu_image wanted = drl_image_for_device(image);
    drl_history_keep_image(scope->history, entry, &wanted);
    image->keep_id = entry->image.keep_id;
    image->is_new = !entry->has_contents;
    drl_image_mark_all_written(image);
    return true;
}

drl_image_node *drl_declare_image(drl_frame_graph *graph, const drl_resource_scope *scope,
                                  const drl_image_desc *desc) {
    drl_image_node described = {0};
    if (drl_image_describe(&described, desc, scope->device, scope->area) != DRL_OK) {
        return NULL;
    }
    if (desc->is_kept && !scope->device->layer) {
        drl_fail(DRL_ERROR_UNSUPPORTED, "the backend cannot keep images, as it does not use gpu.h");
        return NULL;
    }
    drl_image_node *image = drl_frame_graph_add_image(graph, &described);
    return image && (!desc->is_kept || keep(scope, image)) ? image : NULL;
}

drl_image_node *drl_declare_texture(drl_frame_graph *graph, const drl_assets *assets,
                                    drl_texture texture) {
    const drl_texture_data *data = drl_texture_get(assets, texture);
    if (!data) {
        drl_fail(DRL_ERROR_STALE, "it is none, or has been released");
        return NULL;
    }
    if (drl_format_is_compressed(data->format)) {
        drl_fail(DRL_ERROR_ARGUMENT, "it is compressed, so a pass can have it only in `textures`");
        return NULL;
    }
    const char *path = drl_texture_path(assets, texture);
    const drl_texture_level *first = &data->levels[0];
    drl_image_node *image =
        drl_frame_graph_add_image(graph, &(drl_image_node){
                                             .desc = {.name = path ? path : "a texture",
                                                      .format = data->format,
                                                      .width = first->width,
                                                      .height = first->height,
                                                      .type = data->type,
                                                      .layers = data->layers,
                                                      .levels = data->level_count},
                                             .rect = {0, 0, first->width, first->height},
                                             .texture = texture,
                                         });
    if (image) {
        drl_image_mark_all_written(image);
    }
    return image;
}

drl_buffer_node *drl_declare_buffer(drl_frame_graph *graph, const drl_resource_scope *scope,
                                    const drl_graph_buffer_desc *desc) {
    if (desc->size == 0 || desc->size > scope->device->max_buffer_size || !scope->device->packets) {
        drl_fail(DRL_ERROR_ARGUMENT, "its size is %zu, and this device allows from 1 to %zu bytes",
                 desc->size, scope->device->packets ? scope->device->max_buffer_size : 0);
        return NULL;
    }
    drl_history_entry *storage = claim(scope, DRL_HISTORY_BUFFER, desc->name);
    if (!storage) {
        return NULL;
    }
    storage->has_contents = storage->has_contents && desc->is_kept &&
                            storage->buffer_size == desc->size && storage->buffer.size > 0;
    storage->buffer_size = desc->size;
    drl_buffer_node buffer = {.name = desc->name,
                              .size = desc->size,
                              .storage = storage,
                              .is_kept = desc->is_kept,
                              .is_written = desc->is_kept || desc->bytes};
    if (desc->bytes && !storage->has_contents) {
        buffer.bytes = drl_frame_graph_copy(graph, desc->bytes, desc->size);
        if (!buffer.bytes) {
            return NULL;
        }
    }
    return drl_frame_graph_add_buffer(graph, &buffer);
}

drl_result drl_resource_names_add(drl_resource_names *names, const char *name, uint32_t id,
                                  bool is_buffer) {
    drl_resource_name *added = DRL_ARRAY_PUSH(names);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = (drl_resource_name){name, id, is_buffer};
    return DRL_OK;
}

uint32_t drl_resource_names_find(const drl_resource_names *names, const char *name,
                                 bool is_buffer) {
    for (uint32_t i = names->count; name && i-- > 0;) {
        const drl_resource_name *entry = &names->items[i];
        if (entry->is_buffer == is_buffer && strcmp(entry->name, name) == 0) {
            return entry->id;
        }
    }
    return 0;
}
