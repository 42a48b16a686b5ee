#include "core/device/texture_arrays.h"

#include "core/base/bits.h"
#include "core/device/formats.h"

/* In bytes of the first level. */
enum {
    SMALLEST_ARRAY = 64 << 10,
    DOUBLES_BELOW = 4 << 20,
    LARGEST_ARRAY = 192 << 20,
};

/* A size's first array is small, as many sizes have only one texture. Each later one doubles the
 * layers of that size while they are few, and then adds half, so that little memory lies idle. */
static uint32_t choose_layer_count(const drl_gpu_image *desc, uint32_t count_so_far) {
    const size_t size = drl_texture_layer_size(desc->format, desc->width, desc->height);
    size_t count = count_so_far * size < DOUBLES_BELOW ? count_so_far : count_so_far / 2;
    count = count > SMALLEST_ARRAY / size ? count : SMALLEST_ARRAY / size;
    count = count < LARGEST_ARRAY / size ? count : LARGEST_ARRAY / size;
    count = count < DRL_MAX_TEXTURE_LAYERS ? count : DRL_MAX_TEXTURE_LAYERS;
    return count > 0 ? (uint32_t)count : 1;
}

static drl_texture_layer take_from(drl_texture_arrays *arrays, uint32_t index) {
    drl_texture_array *array = &arrays->items[index];
    const uint32_t layer = drl_bits_find(array->taken, 0, array->image->layers, false);
    drl_bits_add(array->taken, layer);
    array->taken_count++;
    return (drl_texture_layer){index + 1, layer};
}

drl_result drl_texture_arrays_take(drl_texture_arrays *arrays, drl_objects *objects,
                                   const drl_gpu_image *desc, drl_texture_layer *layer) {
    uint32_t unused = arrays->count;
    uint32_t count_so_far = 0;
    for (uint32_t i = 0; i < arrays->count; i++) {
        const drl_texture_array *array = &arrays->items[i];
        if (!array->image) {
            unused = i;
        } else if (drl_layers_are_alike(array->image, desc)) {
            if (array->taken_count < array->image->layers) {
                *layer = take_from(arrays, i);
                return DRL_OK;
            }
            count_so_far += array->taken_count;
        }
    }
    if (!DRL_ARRAY_EXTEND(arrays, unused + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_gpu_image whole = *desc;
    whole.name = "an array of textures";
    whole.type = DRL_IMAGE_ARRAY;
    whole.layers = choose_layer_count(desc, count_so_far);
    arrays->items[unused].image = drl_image_object_create(objects, &whole);
    if (!arrays->items[unused].image) {
        return drl_error_code();
    }
    *layer = take_from(arrays, unused);
    return DRL_OK;
}

void drl_texture_arrays_give(drl_texture_arrays *arrays, drl_objects *objects,
                             drl_texture_layer layer) {
    drl_texture_array *array = &arrays->items[layer.array - 1];
    drl_bits_assign(array->taken, layer.layer, false);
    if (--array->taken_count == 0) {
        drl_image_object_retire(objects, array->image);
        array->image = NULL;
    }
}
