/* Text as one distance-field quad for each glyph. */
#include "pathways/portable/portable.h"

#include <drawlane/text.h>

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    size_t glyph_count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        glyph_count +=
            ((const drl_text_parameters *)drl_proxy_parameters(context->proxies, batch->slots[i]))
                ->glyph_count;
    }
    drl_builder builder;
    DRL_TRY(drl_builder_open(&builder, emitter, 4 * glyph_count, 6 * glyph_count));
    drl_builder_follow_eye(&builder, emitter);
    drl_triangles triangles = drl_triangles_like(&batch->look);
    triangles.is_distance_field = true;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        const drl_text_parameters *text = drl_proxy_parameters(context->proxies, slot);
        const drl_glyph *glyphs = drl_proxy_data(context->proxies, slot);
        drl_affine plane = drl_facing_placement((drl_facing)batch->look.variant,
                                                drl_proxy_placement(context->proxies, slot), 0,
                                                drl_emitter_uniforms(emitter));
        plane = drl_affine_relative_to(&plane, builder.origin);
        for (const drl_glyph *glyph = glyphs; glyph < glyphs + text->glyph_count; glyph++) {
            if (!glyph->atlas.generation) {
                continue;
            }
            if (glyph->atlas.index != triangles.texture.texture.index) {
                DRL_TRY(drl_builder_flush(&builder, emitter, &triangles));
                triangles.texture.texture = glyph->atlas;
            }
            drl_builder_add_quad(&builder, &plane, glyph->edges, glyph->uvs, text->color);
        }
    }
    return drl_builder_flush(&builder, emitter, &triangles);
}

const drl_pathway_desc drl_portable_text = {.emit = emit};
