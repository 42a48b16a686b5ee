#include "core/assets/material/ranges.h"

#include <float.h>
#include <math.h>
#include <stddef.h>

typedef struct range {
    float least;
    float most;
    const char *words;
} range;

static const range finite_number = {-FLT_MAX, FLT_MAX, "finite"};
static const range not_negative = {0, FLT_MAX, "finite and not negative"};
static const range fraction = {0, 1, "from 0 to 1"};

typedef struct number {
    const char *name;
    size_t offset;
    size_t count; /* of floats */
    const range *range;
} number;

#define NUMBER(member, count, range)                                                               \
    { #member, offsetof(drl_material_desc, member), count, &(range) }

static const number numbers[] = {
    NUMBER(color, 4, finite_number),
    NUMBER(metallic, 1, fraction),
    NUMBER(roughness, 1, fraction),
    NUMBER(emission, 3, finite_number),
    NUMBER(cutoff, 1, finite_number),
    NUMBER(normal_strength, 1, finite_number),
    NUMBER(occlusion_strength, 1, finite_number),
    NUMBER(bounds_margin, 1, not_negative),
    NUMBER(ior, 1, not_negative),
    NUMBER(specular, 1, fraction),
    NUMBER(specular_color, 3, not_negative),
    NUMBER(clearcoat, 1, fraction),
    NUMBER(clearcoat_roughness, 1, fraction),
    NUMBER(clearcoat_normal_strength, 1, finite_number),
    NUMBER(sheen_color, 3, fraction),
    NUMBER(sheen_roughness, 1, fraction),
    NUMBER(transmission, 1, fraction),
    NUMBER(thickness, 1, not_negative),
    NUMBER(attenuation_color, 3, fraction),
    NUMBER(attenuation_distance, 1, not_negative),
    NUMBER(dispersion, 1, not_negative),
    NUMBER(iridescence, 1, fraction),
    NUMBER(iridescence_ior, 1, not_negative),
    NUMBER(iridescence_thickness, 1, not_negative),
    NUMBER(iridescence_thickness_min, 1, not_negative),
    NUMBER(anisotropy, 1, fraction),
    NUMBER(anisotropy_rotation, 1, finite_number),
};

drl_material_number drl_material_number_at(uint32_t index) {
    if (index >= DRL_COUNT_OF(numbers)) {
        return (drl_material_number){0};
    }
    const number *member = &numbers[index];
    return (drl_material_number){member->name, (uint32_t)member->offset, (uint32_t)member->count};
}

drl_result drl_material_check_ranges(const drl_material_desc *desc) {
    for (const number *member = numbers; member < numbers + DRL_COUNT_OF(numbers); member++) {
        const float *values = (const float *)((const char *)desc + member->offset);
        for (size_t i = 0; i < member->count; i++) {
            if (!(values[i] >= member->range->least && values[i] <= member->range->most)) {
                return drl_fail(DRL_ERROR_ARGUMENT, "a material's %s (%g) must be %s", member->name,
                                (double)values[i], member->range->words);
            }
        }
    }
    return DRL_OK;
}

void drl_material_clamp(drl_material_desc *desc) {
    for (const number *member = numbers; member < numbers + DRL_COUNT_OF(numbers); member++) {
        float *values = (float *)((char *)desc + member->offset);
        for (size_t i = 0; i < member->count; i++) {
            values[i] = fminf(fmaxf(values[i], member->range->least), member->range->most);
        }
    }
}
