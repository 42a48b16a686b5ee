#include "demo/examples/svg_backend/svg.h"

/* All of it in clip space, where it varies evenly across a triangle. */
typedef struct corner {
    vec4s clip;
    vec4s color;
    vec2s uv;
} corner;

typedef struct painter {
    svg_device *svg;
    const drl_pass *pass;
    const drl_batch *batch;
    const drl_texture_data *texture;
    const drl_triangles_parameters *parameters;
} painter;

static vec4s to_clip(const drl_pass *pass, const drl_affine *placement, vec3s point) {
    mat4s matrix;
    memcpy(matrix.raw, ((const drl_pass_uniforms *)pass->uniforms)->view_projection,
           sizeof(matrix));
    return glms_mat4_mulv(matrix, glms_vec4(drl_affine_point(placement, point), 1));
}

static vec2s to_pixel(const drl_pass *pass, vec4s clip) {
    return (vec2s){{(float)pass->rect.x + (1 + clip.x / clip.w) / 2 * (float)pass->rect.width,
                    (float)pass->rect.y + (1 - clip.y / clip.w) / 2 * (float)pass->rect.height}};
}

static float depth_of(const drl_pass *pass, vec4s clip) {
    return pass->type == DRL_PASS_OVERLAY ? -INFINITY : clip.z;
}

static corner mix(corner from, corner to, float share) {
    return (corner){glms_vec4_lerp(from.clip, to.clip, share),
                    glms_vec4_lerp(from.color, to.color, share),
                    glms_vec2_lerp(from.uv, to.uv, share)};
}

static drl_color color_at(const painter *brush, corner point) {
    if (brush->texture && !(brush->batch->look.variant & DRL_TRIANGLES_DISTANCE_FIELD)) {
        const drl_texture_level *image = &brush->texture->levels[0];
        const uint32_t x =
            (uint32_t)((point.uv.x - floorf(point.uv.x)) * (float)image->width) % image->width;
        const uint32_t y =
            (uint32_t)((point.uv.y - floorf(point.uv.y)) * (float)image->height) % image->height;
        const drl_color texel = drl_texture_texel(brush->texture, 0, x, y);
        point.color = glms_vec4_mul(point.color, (vec4s){{texel.r, texel.g, texel.b, texel.a}});
    }
    const drl_color tint = brush->parameters->tint;
    const drl_blend blend = brush->batch->look.blend;
    const float given = point.color.w * tint.a;
    /* SVG blends in sRGB, where light that is added to the dark counts for more. */
    const float alpha = blend == DRL_BLEND_ADDITIVE ? powf(glm_clamp_zo(given), 0.7f) : given;
    return (drl_color){point.color.x * tint.r, point.color.y * tint.g, point.color.z * tint.b,
                       blend == DRL_BLEND_OPAQUE   ? 1
                       : blend == DRL_BLEND_CUTOUT ? (float)(alpha >= brush->parameters->cutoff)
                                                   : alpha};
}

static bool is_out_of_view(const corner points[3]) {
    for (int side = 0; side < 6; side++) {
        int outside = 0;
        for (int i = 0; i < 3; i++) {
            outside += points[i].clip.raw[side / 2] * (side % 2 ? -1.0f : 1.0f) > points[i].clip.w;
        }
        if (outside == 3) {
            return true;
        }
    }
    return false;
}

/* SVG fills a polygon with one colour, so large triangles are halved. That also sorts them better,
 * and trims them to the near plane. */
static drl_result paint(const painter *brush, const corner points[3], int halvings_left) {
    if (is_out_of_view(points)) {
        return DRL_OK;
    }
    const bool is_ahead = points[0].clip.w > 0 && points[1].clip.w > 0 && points[2].clip.w > 0;
    vec2s pixels[3];
    float lengths[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) {
        const vec4s next = points[(i + 1) % 3].clip;
        pixels[i] = to_pixel(brush->pass, points[i].clip);
        lengths[i] = is_ahead ? glms_vec2_distance(pixels[i], to_pixel(brush->pass, next))
                              : glms_vec4_distance(points[i].clip, next);
        longest = lengths[i] > lengths[longest] ? i : longest;
    }
    const float area =
        glms_vec2_cross(glms_vec2_sub(pixels[1], pixels[0]), glms_vec2_sub(pixels[2], pixels[0]));
    if (is_ahead && !(brush->batch->look.variant & DRL_TRIANGLES_DOUBLE_SIDED) &&
        (area > 0) != brush->batch->is_mirrored) {
        return DRL_OK;
    }
    if (halvings_left > 0 && (!is_ahead || lengths[longest] > (brush->texture ? 7.0f : 24.0f))) {
        const corner middle = mix(points[longest], points[(longest + 1) % 3], 0.5f);
        const corner apex = points[(longest + 2) % 3];
        return paint(brush, (corner[]){points[longest], middle, apex}, halvings_left - 1) == DRL_OK
                   ? paint(brush, (corner[]){middle, points[(longest + 1) % 3], apex},
                           halvings_left - 1)
                   : DRL_ERROR_MEMORY;
    }
    const corner center = mix(mix(points[0], points[1], 0.5f), points[2], 1.0f / 3);
    const drl_color color = color_at(brush, center);
    if (!is_ahead || color.a < 0.02f) {
        return DRL_OK;
    }
    fputs("<polygon points=\"", brush->svg->markup);
    for (int i = 0; i < 3; i++) {
        fprintf(brush->svg->markup, "%.2f,%.2f%s", (double)pixels[i].x, (double)pixels[i].y,
                i < 2 ? " " : "\"");
    }
    svg_write_fill(brush->svg, color);
    fputs("/>\n", brush->svg->markup);
    return svg_end_element(brush->svg, depth_of(brush->pass, center.clip));
}

static drl_result draw_triangles(const drl_pathway_context *context, const drl_pass *pass,
                                 const drl_batch *batch) {
    const drl_mesh_part *part = batch->geometry;
    const uint32_t count = part->index_count ? part->index_count : part->vertex_count;
    const bool is_shown = pass->color == DRL_OUTPUT_TARGET && part->topology == DRL_TRIANGLES;
    painter brush = {(svg_device *)context->device, pass, batch,
                     drl_texture_get(context->assets, batch->look.texture.texture), NULL};
    drl_result result = DRL_OK;
    for (uint32_t i = 0; is_shown && i < batch->count; i++) {
        const drl_affine *placement = drl_proxy_placement(context->proxies, batch->slots[i]);
        brush.parameters = drl_proxy_parameters(context->proxies, batch->slots[i]);
        corner points[3];
        for (uint32_t next = 0; next < count && result == DRL_OK; next++) {
            const uint32_t vertex = part->index_count ? part->indices[next] : next;
            const drl_color color = part->colors ? part->colors[vertex] : (drl_color){1, 1, 1, 1};
            points[next % 3] = (corner){to_clip(pass, placement, part->positions[vertex]),
                                        {{color.r, color.g, color.b, color.a}},
                                        part->uvs ? part->uvs[vertex] : glms_vec2_zero()};
            result = next % 3 == 2 ? paint(&brush, points, 18) : DRL_OK;
        }
    }
    return result;
}

/* XML has no way to write control characters, and has other uses for three of the rest. */
static void write_character(FILE *markup, uint32_t codepoint) {
    const bool is_allowed = codepoint >= ' ' && (codepoint < 0xFFFE || codepoint > 0xFFFF);
    const bool is_plain = codepoint >= ' ' && codepoint <= '~' && !strchr("<>&", (int)codepoint);
    fprintf(markup, is_plain ? "%c" : "&#%u;", is_allowed ? codepoint : 0xFFFD);
}

static drl_result draw_text(const drl_pathway_context *context, const drl_pass *pass,
                            const drl_batch *batch) {
    svg_device *svg = (svg_device *)context->device;
    drl_result result = DRL_OK;
    for (uint32_t i = 0; pass->color == DRL_OUTPUT_TARGET && i < batch->count; i++) {
        const drl_text_parameters *text = drl_proxy_parameters(context->proxies, batch->slots[i]);
        const drl_glyph *glyphs = drl_proxy_data(context->proxies, batch->slots[i]);
        const drl_affine plane = drl_facing_placement(
            (drl_facing)batch->look.variant, drl_proxy_placement(context->proxies, batch->slots[i]),
            0, pass->uniforms);
        for (uint32_t next = 0; next < text->glyph_count && result == DRL_OK;) {
            const vec2s pen = glyphs[next].pen;
            const vec4s clip = to_clip(pass, &plane, drl_vec3(pen.x, pen.y, 0));
            const vec2s at = to_pixel(pass, clip);
            const vec2s right = glms_vec2_sub(
                to_pixel(pass, to_clip(pass, &plane, drl_vec3(pen.x + text->size, pen.y, 0))), at);
            const vec2s down = glms_vec2_sub(
                to_pixel(pass, to_clip(pass, &plane, drl_vec3(pen.x, pen.y - text->size, 0))), at);
            fprintf(svg->markup,
                    "<text xml:space=\"preserve\" font-size=\"100\" transform=\"matrix(%g %g %g %g "
                    "%g %g)\"",
                    (double)right.x / 100, (double)right.y / 100, (double)down.x / 100,
                    (double)down.y / 100, (double)at.x, (double)at.y);
            svg_write_fill(svg, clip.w > 0 ? text->color : (drl_color){0});
            fputc('>', svg->markup);
            do {
                write_character(svg->markup, glyphs[next++].codepoint);
            } while (next < text->glyph_count && glyphs[next].pen.y == pen.y);
            fputs("</text>\n", svg->markup);
            result = svg_end_element(svg, depth_of(pass, clip));
        }
    }
    return result;
}

drl_result svg_pathways_add(drl_viewport *viewport) {
    drl_pathway_desc desc = {.name = "triangles.svg",
                             .kind = drl_kind_find(viewport, "triangles"),
                             .backend = "svg",
                             .priority = DRL_PRIORITY_NATIVE,
                             .draw = draw_triangles};
    if (drl_pathway_add(viewport, &desc) != DRL_OK) {
        return drl_error_code();
    }
    desc.name = "text.svg";
    desc.kind = drl_kind_find(viewport, "text");
    desc.draw = draw_text;
    return drl_pathway_add(viewport, &desc);
}
