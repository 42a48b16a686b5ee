#include "core/device/layout_checks.h"

#include "core/base/try.h"
#include "core/device/formats.h"

static const char *numbers_of(bool is_integer) {
    return is_integer ? "integers" : "floats";
}

static drl_result check_input(const drl_image_slot *slot, uint32_t number,
                              const drl_gpu_image *image) {
    const bool reads_integers = slot->format == DRL_FORMAT_R32UI;
    const drl_image_type given = image->is_multisampled ? DRL_IMAGE_SAMPLES : image->type;
    if (slot->type != given || reads_integers != (image->format == DRL_FORMAT_R32UI)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it reads drl_input%u as %s of %s, and the pass gives %s of %s", number,
                        drl_image_type_name(slot->type), numbers_of(reads_integers),
                        drl_image_type_name(given), drl_format_name(image->format));
    }
    return DRL_OK;
}

static drl_result check_storage_image(const drl_image_slot *slot, uint32_t number,
                                      const drl_gpu_image *image) {
    if (!image) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it uses drl_image%u, and the pass has no storage_images[%u]", number,
                        number);
    }
    if (slot->type != image->type || slot->format != image->format) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it declares drl_image%u as another format or type than the pass's, which "
                        "is %s of %s",
                        number, drl_image_type_name(image->type), drl_format_name(image->format));
    }
    return DRL_OK;
}

drl_result drl_check_image_slots(const drl_program_layout *layout, const drl_pass *pass,
                                 uint32_t given_inputs) {
    for (uint32_t i = 0; i < DRL_PASS_INPUTS; i++) {
        if (!layout->inputs[i].is_used) {
            continue;
        }
        /* A material that reads the scene can still cast a shadow. It then reads white. */
        if (!(given_inputs >> i & 1) && pass->type != DRL_PASS_DEPTH) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            "it reads drl_input%u, and the pass has no reads[%u]", i, i);
        }
        DRL_TRY(check_input(&layout->inputs[i], i,
                            pass->gpu->inputs[DRL_GPU_FIRST_INPUT + i].texture.image));
    }
    for (uint32_t i = 0; i < DRL_PASS_STORAGE_IMAGES; i++) {
        if (layout->storage_images[i].is_used) {
            DRL_TRY(check_storage_image(&layout->storage_images[i], i,
                                        pass->gpu->storage_images[i].image));
        }
    }
    return DRL_OK;
}

drl_result drl_check_outputs(const drl_program_layout *layout, const drl_gpu_pass *pass) {
    const uint32_t outputs = layout->is_known ? layout->outputs : 1;
    for (uint32_t i = 0; i < pass->color_count; i++) {
        const drl_format format = pass->colors[i].image->format;
        const bool writes_integers = layout->integer_outputs >> i & 1;
        if (!(outputs >> i & 1)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "it writes nothing to colour target %u", i);
        }
        if (writes_integers != (format == DRL_FORMAT_R32UI)) {
            return drl_fail(DRL_ERROR_ARGUMENT, "it writes %s to colour target %u, which is %s",
                            numbers_of(writes_integers), i, drl_format_name(format));
        }
    }
    return DRL_OK;
}
