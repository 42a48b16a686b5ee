/* Sprites as plain triangles. */
#include "pathways/portable/portable.h"

#include <drawlane/sprite.h>

#include <cglm/util.h>

/* Adds a sprite as a grid of 4 by 4 vertices. The border cells repeat the UVs of their inner edge,
 * which clamps sampling to the sprite's atlas region without a shader. */
static void add_with_margin(drl_builder *builder, const drl_affine *plane,
                            const drl_sprite_parameters *sprite) {
    float places[2][4];
    float uvs[2][4];
    for (int axis = 0; axis < 2; axis++) {
        const float inset = sprite->margin[axis] / fabsf(sprite->uvs[axis + 2] - sprite->uvs[axis]);
        const float stops[] = {0, inset, 1 - inset, 1};
        for (int i = 0; i < 4; i++) {
            places[axis][i] = glm_lerp(sprite->edges[axis], sprite->edges[axis + 2], stops[i]);
            uvs[axis][i] = glm_lerp(sprite->uvs[axis], sprite->uvs[axis + 2], stops[1 + i / 2]);
        }
    }
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            drl_builder_add(builder,
                            drl_affine_point(plane, drl_vec3(places[0][x], places[1][y], 0)),
                            (vec2s){{uvs[0][x], uvs[1][y]}}, sprite->tint);
        }
    }
    drl_builder_index_grid(builder, 4);
}

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    const bool has_margins = batch->look.texture.sampler.mip == DRL_MIP_NONE;
    drl_builder builder;
    DRL_TRY(drl_builder_open(&builder, emitter, (size_t)batch->count * (has_margins ? 16 : 4),
                             (size_t)batch->count * (has_margins ? 54 : 6)));
    drl_builder_follow_eye(&builder, emitter);
    drl_triangles triangles = drl_triangles_like(&batch->look);
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_sprite_parameters *sprite =
            drl_proxy_parameters(context->proxies, batch->slots[i]);
        if (triangles.blend == DRL_BLEND_CUTOUT && sprite->cutoff != triangles.cutoff) {
            DRL_TRY(drl_builder_flush(&builder, emitter, &triangles));
            triangles.cutoff = sprite->cutoff;
        }
        drl_affine plane = drl_facing_placement(
            (drl_facing)batch->look.variant, drl_proxy_placement(context->proxies, batch->slots[i]),
            sprite->roll, drl_emitter_uniforms(emitter));
        plane = drl_affine_relative_to(&plane, builder.origin);
        if (has_margins) {
            add_with_margin(&builder, &plane, sprite);
        } else {
            drl_builder_add_quad(&builder, &plane, sprite->edges, sprite->uvs, sprite->tint);
        }
    }
    return drl_builder_flush(&builder, emitter, &triangles);
}

const drl_pathway_desc drl_portable_sprites = {.emit = emit};
