/* Lines and points, widened in the vertex stage. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"
#include "pathways/packet/strip_joins.h"
#include "pathways/packet/sub_batches.h"

#include <shaders/strokes.h>

typedef struct stroke_uniforms {
    uint32_t first_texel;
    float cap;
} stroke_uniforms;

static drl_result start(const drl_pathway_context *context) {
    return drl_pathway_state_start(context, &strokes_code);
}

static uint32_t corners_per_segment(const drl_pathway_context *context, const drl_batch *batch) {
    return drl_batch_has_joins(context, batch) ? DRL_JOINED_SEGMENT_CORNERS
                                               : DRL_PLAIN_SEGMENT_CORNERS;
}

/* The texel that has the position beyond a segment's end, or 0. */
static uint32_t neighbor_texel(const drl_mesh_part *part, uint32_t segment, uint32_t end) {
    const uint32_t corner = drl_strip_neighbor(part, segment, end);
    if (corner == DRL_NO_CORNER) {
        return 0;
    }
    return corner == 0 ? 1 : 4 * corner - 1;
}

/* stroke_corners.glsl has the layout. */
static drl_result gather_segments(const drl_pathway_context *context, const drl_batch *batch) {
    const uint32_t count = drl_segment_count(batch);
    const uint32_t corners = corners_per_segment(context, batch);
    drl_texel *texels = drl_frame_data_append(context->state, 1 + (size_t)count * 4);
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    *texels++ = (drl_texel){.words = {corners}};
    for (uint32_t end = 0; end < 2 * count; end++, texels += 2) {
        const uint32_t vertex = drl_segment_vertex(batch, end / 2, end % 2);
        const vec3s position = batch->geometry->positions[vertex];
        const drl_color color = drl_vertex_color(batch->geometry, vertex);
        texels[0] = (drl_texel){{position.x, position.y, position.z, 0}};
        texels[1] = (drl_texel){{color.r, color.g, color.b, color.a}};
        if (corners == DRL_JOINED_SEGMENT_CORNERS) {
            texels[0].words[3] = neighbor_texel(batch->geometry, end / 2, end % 2);
        }
    }
    return DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    return drl_sub_batches_prepare(context, gather_segments);
}

static drl_result draw_sub_batch(const drl_pathway_context *context, const drl_pass *pass,
                                 const drl_batch *batch, drl_buffer data, uint32_t first_texel) {
    const stroke_uniforms uniforms = {first_texel, drl_segment_cap(&batch->look)};
    drl_material_uniforms material_uniforms;
    drl_packet packet;
    if (batch->look.material.generation) {
        DRL_TRY(drl_material_packet(context, pass, batch, DRL_VERTICES_OF_STROKES,
                                    &material_uniforms, &packet));
        material_uniforms.first_texel = first_texel;
        material_uniforms.stroke_cap = uniforms.cap;
    } else {
        DRL_TRY(drl_pathway_state_packet(context, pass, batch, &packet));
        packet.variant &= ~(uint32_t)DRL_LIGHTING_VARIANTS;
        packet.uniforms = &uniforms;
        packet.uniform_size = sizeof(uniforms);
    }
    packet.buffers[1] = data;
    packet.range.count = corners_per_segment(context, batch) * drl_segment_count(batch);
    return drl_submit(context, &packet);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_sub_batches_draw(context, pass, batch, draw_sub_batch);
}

const drl_pathway_desc drl_expanded_strokes = {
    DRL_PACKET_PATHWAY_DEFAULTS,
    .priority = DRL_PRIORITY_NATIVE,
    .start = start,
    .prepare = prepare,
    .draw = draw,
    .takes_materials = true,
};
