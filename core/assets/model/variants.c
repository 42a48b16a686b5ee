#include "core/assets/model/variants.h"

#include <stdlib.h>
#include <string.h>

static int compare_parts(const void *first, const void *second) {
    const drl_variant_part *left = first;
    const drl_variant_part *right = second;
    if (left->variant != right->variant) {
        return left->variant < right->variant ? -1 : 1;
    }
    if (left->mesh.index != right->mesh.index) {
        return left->mesh.index < right->mesh.index ? -1 : 1;
    }
    return (left->part > right->part) - (left->part < right->part);
}

void drl_variant_parts_sort(drl_variant_part *parts, uint32_t count) {
    if (parts) {
        qsort(parts, count, sizeof(*parts), compare_parts);
    }
}

uint32_t drl_variant_named(const drl_model_data *model, const char *name) {
    for (uint32_t i = 0; i < model->variant_count; i++) {
        if (strcmp(model->variants[i], name) == 0) {
            return i;
        }
    }
    return DRL_NO_VARIANT;
}

drl_material drl_variant_material(const drl_model_data *model, uint32_t variant, drl_mesh mesh,
                                  uint32_t part) {
    const drl_variant_part key = {.variant = variant, .mesh = mesh, .part = part};
    const drl_variant_part *found =
        model->variant_part_count > 0
            ? bsearch(&key, model->variant_parts, model->variant_part_count, sizeof(key),
                      compare_parts)
            : NULL;
    return found ? model->materials[found->material] : (drl_material){0};
}
