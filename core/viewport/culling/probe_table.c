#include "core/viewport/culling/probe_table.h"

#include "core/math/frustum.h"
#include "core/transform/rigid.h"

#include <drawlane/transform.h>

#include <cglm/struct.h>

static float volume_of(const drl_frame_probe *probe) {
    const vec3s half = probe->texels.half_size;
    return half.x * half.y * half.z;
}

drl_sphere drl_probe_table_add(drl_probe_table *table, uint32_t index, const drl_light *light,
                               const drl_affine *placement) {
    const vec3s scale = drl_transform_from_affine(placement).scale;
    const drl_affine rigid = drl_affine_without_scale(placement);
    const vec3s half_size =
        glms_vec3_scale(glms_vec3_abs(glms_vec3_mul(light->probe.size, scale)), 0.5f);
    /* Shaders divide by it. */
    const float blend_distance = fmaxf(light->probe.blend_distance, 0.001f);
    const drl_frame_probe probe = {
        .texels = {.to_box = drl_offset_to_local(&rigid),
                   .half_size = half_size,
                   .blend_distance = blend_distance,
                   .capture_point = glms_vec3_mul(light->probe.capture_offset, scale),
                   .layer = -1},
        .bounds = {drl_affine_position(placement), glms_vec3_norm(half_size) + 2 * blend_distance},
        .light = index,
    };
    uint32_t position = table->count++;
    for (; position > 0 && volume_of(&probe) < volume_of(&table->probes[position - 1]);
         position--) {
        table->probes[position] = table->probes[position - 1];
    }
    table->probes[position] = probe;
    return probe.bounds;
}

void drl_probe_table_set_layer(drl_probe_table *table, uint32_t index, uint32_t layer) {
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->probes[i].light == index) {
            table->probes[i].texels.layer = (float)layer;
        }
    }
}

uint32_t drl_probe_table_write(const drl_probe_table *table, const drl_view_setup *setup,
                               drl_probe_texels *texels) {
    uint32_t count = 0;
    for (const drl_frame_probe *probe = table->probes; probe < table->probes + table->count;
         probe++) {
        if (probe->texels.layer >= 0 && drl_frustum_touches(&setup->frustum, &probe->bounds)) {
            const vec3s eye = glms_vec3_sub(drl_affine_position(&setup->eye), probe->bounds.center);
            texels[count] = probe->texels;
            texels[count++].to_box = drl_affine_shift_origin(&probe->texels.to_box, eye);
        }
    }
    return count;
}
