#include "core/assets/formats/gltf/keys.h"

#include "core/assets/formats/gltf/accessors.h"
#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/material_members.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/model/model_check.h"
#include "core/assets/model/track.h"

#include <math.h>

static drl_result read_curve(const drl_json_value *sampler, drl_curve *curve) {
    static const char *const names[] = {[DRL_CURVE_LINEAR] = "LINEAR",
                                        [DRL_CURVE_STEP] = "STEP",
                                        [DRL_CURVE_CUBIC] = "CUBICSPLINE"};
    uint32_t index = DRL_CURVE_LINEAR;
    DRL_TRY(drl_gltf_choice(sampler, "interpolation", names, DRL_COUNT_OF(names), &index));
    *curve = (drl_curve)index;
    return DRL_OK;
}

static float converted(float value, drl_gltf_conversion conversion, bool is_slope) {
    switch (conversion) {
    case DRL_GLTF_BOOLEAN:
        return !is_slope && value != 0 ? 1 : 0;
    case DRL_GLTF_HALF_HEIGHT:
        return 2 * (is_slope ? value : fabsf(value));
    case DRL_GLTF_GLOSSINESS:
        return is_slope ? -value : 1 - value;
    case DRL_GLTF_IOR:
        return !is_slope && value == 0 ? DRL_GLTF_INFINITE_IOR : value;
    default:
        return value;
    }
}

/* A material keeps only the product of its emissive factor and strength. A clip that drives both
 * gets two tracks, which multiply. Otherwise the one that is at rest is multiplied in here. */
static drl_result convert_emission(drl_gltf *gltf, const drl_gltf_target *target, bool has_partner,
                                   drl_gltf_values *values) {
    const drl_json_value *material = NULL;
    float factor[3] = {0, 0, 0};
    float strength = 1;
    DRL_TRY(drl_gltf_element(gltf, "materials", target->owner_index, &material));
    DRL_TRY(drl_gltf_floats(material, "emissiveFactor", factor, 3));
    DRL_TRY(drl_gltf_floats(drl_gltf_extension(material, "KHR_materials_emissive_strength"),
                            "emissiveStrength", &strength, 1));
    DRL_TRY(drl_gltf_charge(gltf, values->count, 3 * sizeof(float)));
    float *colors = DRL_ARENA_NEW(&gltf->model_arena, float, 3 * (size_t)values->count);
    const bool is_strength = target->conversion == DRL_GLTF_EMISSIVE_STRENGTH;
    for (size_t i = 0; colors && i < 3 * (size_t)values->count; i++) {
        const float other = is_strength ? factor[i % 3] : strength;
        colors[i] = values->numbers[is_strength ? i / 3 : i] * (has_partner ? 1 : other);
    }
    *values = (drl_gltf_values){values->count, 3, colors};
    return colors ? DRL_OK : DRL_ERROR_MEMORY;
}

drl_result drl_gltf_keys(drl_gltf *gltf, const drl_json_value *sampler, const drl_model_data *model,
                         const drl_gltf_target *target, bool has_partner, drl_track *track) {
    const bool is_strength = target->conversion == DRL_GLTF_EMISSIVE_STRENGTH;
    const uint32_t width =
        track->property == DRL_TRACK_MORPH || is_strength ? 1 : drl_track_width(track, model);
    drl_gltf_values times = {0};
    drl_gltf_values values = {0};
    DRL_TRY(read_curve(sampler, &track->curve));
    DRL_TRY(drl_gltf_accessor_in(gltf, sampler, "input", 1, &gltf->model_arena, &times));
    DRL_TRY(drl_gltf_accessor_in(gltf, sampler, "output", width, &gltf->model_arena, &values));
    if (!times.numbers || !values.numbers) {
        return drl_fail(DRL_ERROR_FORMAT, "%s is missing", times.numbers ? "output" : "input");
    }
    if (is_strength || target->conversion == DRL_GLTF_EMISSIVE_FACTOR) {
        DRL_TRY(convert_emission(gltf, target, has_partner, &values));
    } else if (target->conversion != DRL_GLTF_AS_IS) {
        for (size_t i = 0; i < values.count; i++) {
            const bool is_slope = track->curve == DRL_CURVE_CUBIC && i % 3 != 1;
            values.numbers[i] = converted(values.numbers[i], target->conversion, is_slope);
        }
    }
    track->key_count = times.count;
    track->times = times.numbers;
    track->values = values.numbers;
    const size_t needed = drl_track_float_count(track, model) / values.width;
    if (values.count != needed) {
        return drl_fail(DRL_ERROR_FORMAT, "output has %u elements, and its %u keys need %zu",
                        values.count, times.count, needed);
    }
    return drl_track_check(track, model) == DRL_OK
               ? DRL_OK
               : drl_fail(DRL_ERROR_FORMAT, "%s", drl_error_message());
}
