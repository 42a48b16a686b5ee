#include "core/viewport/culling/probe_table.h"

#include "core/math/frustum.h"
#include "core/transform/rigid.h"

#include <drawlane/transform.h>

#include <cglm/struct.h>

static float volume_of(const drl_frame_probe *probe) {
    const vec3s half = probe->texels.half_size;
    return half.x * half.y * half.z;
}

static vec3s axis_of(const drl_frame_probe *probe, int axis) {
    const float *row = probe->texels.to_box.rows[axis];
    return drl_vec3(row[0], row[1], row[2]);
}

/* The widest gap between two boxes along the axes of the first. It is negative if there is none. */
static float gap_along_axes(const drl_frame_probe *first, const drl_frame_probe *second) {
    const vec3s offset = glms_vec3_sub(second->bounds.center, first->bounds.center);
    float widest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        const vec3s axis = axis_of(first, i);
        float gap = fabsf(glms_vec3_dot(axis, offset)) - first->texels.half_size.raw[i];
        for (int j = 0; j < 3; j++) {
            gap -= second->texels.half_size.raw[j] * fabsf(glms_vec3_dot(axis, axis_of(second, j)));
        }
        widest = fmaxf(widest, gap);
    }
    return widest;
}

/* A gap between two boxes is taken for a wall, so each probe's light must fade out within it. */
static void stop_blending_at_wall(drl_frame_probe *first, drl_frame_probe *second) {
    const float thinnest_wall = 0.01f;
    const float reach = first->bounds.radius + second->bounds.radius;
    if (glms_vec3_distance2(first->bounds.center, second->bounds.center) > reach * reach) {
        return;
    }
    const float gap = fmaxf(gap_along_axes(first, second), gap_along_axes(second, first));
    if (gap >= thinnest_wall) {
        first->texels.blend_distance = fminf(first->texels.blend_distance, gap);
        second->texels.blend_distance = fminf(second->texels.blend_distance, gap);
    }
}

drl_sphere drl_probe_table_add(drl_probe_table *table, uint32_t index, const drl_light *light,
                               const drl_affine *placement) {
    const vec3s scale = drl_transform_from_affine(placement).scale;
    const drl_affine rigid = drl_affine_without_scale(placement);
    const vec3s half_size =
        glms_vec3_scale(glms_vec3_abs(glms_vec3_mul(light->probe.size, scale)), 0.5f);
    /* Shaders divide by it. */
    const float blend_distance = fmaxf(light->probe.blend_distance, 0.001f);
    drl_frame_probe probe = {
        .texels = {.to_box = drl_offset_to_local(&rigid),
                   .half_size = half_size,
                   .blend_distance = blend_distance,
                   .capture_point = glms_vec3_mul(light->probe.capture_offset, scale),
                   .layer = -1},
        .bounds = {drl_affine_position(placement), glms_vec3_norm(half_size) + 2 * blend_distance},
        .light = index,
    };
    for (uint32_t i = 0; i < table->count; i++) {
        stop_blending_at_wall(&probe, &table->probes[i]);
    }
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
