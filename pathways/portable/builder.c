#include "pathways/portable/portable.h"

#include "core/math/affine.h"

#include <cglm/struct.h>

drl_result drl_builder_open(drl_builder *builder, drl_emitter *emitter, size_t vertex_count,
                            size_t index_count) {
    *builder = (drl_builder){0};
    if (vertex_count > INT32_MAX || index_count > INT32_MAX) {
        drl_fail(DRL_ERROR_LIMIT, "%zu vertices are too many to draw as plain triangles",
                 vertex_count);
        return DRL_ERROR_LIMIT;
    }
    builder->positions = drl_emitter_new(emitter, vec3s, vertex_count);
    builder->uvs = drl_emitter_new(emitter, vec2s, vertex_count);
    builder->colors = drl_emitter_new(emitter, drl_color, vertex_count);
    builder->indices = drl_emitter_new(emitter, uint32_t, index_count);
    return builder->positions && builder->uvs && builder->colors && builder->indices
               ? DRL_OK
               : DRL_ERROR_MEMORY;
}

void drl_builder_follow_eye(drl_builder *builder, const drl_emitter *emitter) {
    builder->origin = drl_nearby_origin(drl_affine_position(&drl_emitter_uniforms(emitter)->eye));
}

void drl_builder_index_grid(drl_builder *builder, uint32_t side) {
    const uint32_t first = builder->vertex_count - side * side;
    for (uint32_t i = first; i < builder->vertex_count; i++) {
        if (!glms_vec3_isvalid(builder->positions[i])) {
            builder->vertex_count = first;
            return;
        }
    }
    const uint32_t corners[] = {0, side, 1, 1, side, side + 1};
    for (uint32_t row = 0; row + 1 < side; row++) {
        for (uint32_t column = 0; column + 1 < side; column++) {
            for (uint32_t i = 0; i < DRL_COUNT_OF(corners); i++) {
                builder->indices[builder->index_count++] = first + row * side + column + corners[i];
            }
        }
    }
}

void drl_builder_add_quad(drl_builder *builder, const drl_affine *plane, const float edges[4],
                          const float uvs[4], drl_color color) {
    for (int y = 1; y < 4; y += 2) {
        for (int x = 0; x < 4; x += 2) {
            drl_builder_add(builder, drl_affine_point(plane, drl_vec3(edges[x], edges[y], 0)),
                            (vec2s){{uvs[x], uvs[y]}}, color);
        }
    }
    drl_builder_index_grid(builder, 2);
}

drl_triangles drl_triangles_like(const drl_look *look) {
    return DRL_MAKE(drl_triangles, .texture = look->texture, .blend = look->blend,
                    .material = look->material, .displaces_in_world = true);
}

drl_result drl_builder_flush(drl_builder *builder, drl_emitter *emitter,
                             const drl_triangles *triangles) {
    const drl_mesh_part part = {
        .vertex_count = builder->vertex_count,
        .positions = builder->positions,
        .uvs = builder->uvs,
        .colors = builder->colors,
        .index_count = builder->index_count,
        .indices = builder->indices,
    };
    const vec3s origin = builder->origin;
    const drl_affine placement = drl_affine_translation(origin);
    *builder = (drl_builder){
        .origin = origin,
        .positions = builder->positions + part.vertex_count,
        .uvs = builder->uvs + part.vertex_count,
        .colors = builder->colors + part.vertex_count,
        .indices = builder->indices + part.index_count,
    };
    return part.index_count ? drl_draw_as(emitter, &placement, &part, drl_triangles, triangles)
                            : DRL_OK;
}

vec3s drl_transform_normal(const drl_affine *placement, vec3s normal) {
    vec3s transformed = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        const vec3s face = glms_vec3_cross(drl_affine_column(placement, (axis + 1) % 3),
                                           drl_affine_column(placement, (axis + 2) % 3));
        transformed = glms_vec3_muladds(face, normal.raw[axis], transformed);
    }
    const float length = hypotf(hypotf(transformed.x, transformed.y), transformed.z);
    return length > 0
               ? glms_vec3_divs(transformed, copysignf(length, drl_affine_determinant(placement)))
               : transformed;
}
