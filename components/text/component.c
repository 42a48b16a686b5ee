#include "components/components.h"
#include "components/coverage.h"
#include "components/text/layout.h"
#include "core/assets/font/font.h"
#include "core/base/text.h"
#include "core/ecs/adoption.h"

#include <math.h>

static drl_result copy_string(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_text *text = value;
    text->copy = drl_text_copy(text->text ? text->text : "");
    text->text = text->copy;
    return text->copy ? DRL_OK : DRL_ERROR_MEMORY;
}

static bool holds_string(void *copy, const void *value) {
    const char *string = ((const drl_text *)value)->text;
    return string == copy || (string && copy && strcmp(string, copy) == 0);
}

static void bind_string(void *copy, void *value) {
    drl_text *text = value;
    text->copy = copy;
    text->text = copy;
}

static drl_block_layout layout = {
    .offset = offsetof(drl_text, copy), .holds = holds_string, .bind = bind_string};

static const drl_enumerator alignments[] = {
    {"left", DRL_ALIGN_LEFT}, {"center", DRL_ALIGN_CENTER}, {"right", DRL_ALIGN_RIGHT}, {0}};

static const drl_field fields[] = {
    DRL_FIELD(drl_text, text),
    DRL_FIELD_AS(drl_text, font, DRL_AS_HANDLE("font")),
    DRL_FIELD(drl_text, size),
    DRL_FIELD_AS(drl_text, color, DRL_AS_COLOR),
    DRL_FIELD(drl_text, wrap_width),
    DRL_FIELD_AS(drl_text, align, DRL_AS_ENUM(alignments)),
    DRL_FIELD_AS(drl_text, pivot, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_text, facing, DRL_AS_ENUM(drl_facing_names)),
    DRL_FIELD(drl_text, order),
    DRL_VISIBILITY_FIELD(drl_text),
    DRL_MATERIAL_FIELD(drl_text),
    DRL_FIELD_UNSAVED(drl_text, copy),
    {0},
};

DRL_COMPONENT_DEFINE(drl_text, .required = DRL_TYPES(drl_transform), .copy = copy_string,
                     .destroy = drl_block_destroy, .user = &layout, .fields = fields);

drl_result drl_set_text(drl_world *world, drl_entity entity, const char *text) {
    /* Defer changes: `text` may lie in a pool that adding the component reallocates. */
    drl_defer_begin(world);
    const drl_text *old = drl_add(world, entity, drl_text);
    drl_result result = old ? DRL_OK : drl_error_code();
    if (old) {
        drl_text label = *old;
        label.text = text;
        if (old->text != old->copy || !holds_string(old->copy, &label)) {
            result = drl_put(world, entity, drl_text, &label);
        }
    }
    return drl_first_failure(result, drl_defer_end(world));
}

drl_result drl_text_measure(drl_assets *assets, const drl_text *text, vec2s *size) {
    const drl_font_asset *font = drl_font_find(assets, text->font);
    uint32_t count = 0;
    *size = font ? drl_text_lay_out(font->truetype, text, NULL, &count) : (vec2s){{0, 0}};
    return font ? DRL_OK : drl_error_code();
}

static bool add_glyph_image(drl_proxy *proxy, drl_font_asset *font, float size, drl_glyph *glyph) {
    const drl_glyph_image *image =
        drl_font_image(proxy->assets, font, drl_truetype_glyph(font->truetype, glyph->codepoint));
    if (!image) {
        return false;
    }
    glyph->atlas = image->atlas;
    for (int i = 0; i < 4; i++) {
        glyph->edges[i] = glyph->pen.raw[i % 2] + image->edges[i] * size;
        glyph->uvs[i] = image->uvs[i];
    }
    const float *edges = glyph->edges;
    proxy->bounds.radius =
        fmaxf(proxy->bounds.radius, hypotf(fmaxf(fabsf(edges[0]), fabsf(edges[2])),
                                           fmaxf(fabsf(edges[1]), fabsf(edges[3]))));
    /* Name the atlas in the look, so that the viewport reports and skips the text if its font is
     * released. */
    if (image->atlas.generation) {
        proxy->look.texture.texture = image->atlas;
    }
    return true;
}

static const char *fault_in(const drl_text *text, const drl_font_asset *font) {
    if (!font) {
        return text->font.generation ? "its font has been released"
                                     : "the default font could not be opened";
    }
    if ((uint32_t)text->facing > DRL_FACING_SCREEN || (uint32_t)text->align > DRL_ALIGN_RIGHT) {
        return "its facing or its alignment is unknown";
    }
    return isfinite(text->size + text->pivot.x + text->pivot.y) ? NULL
                                                                : "its size or pivot is not finite";
}

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_text *text = component;
    drl_text_parameters *parameters = proxy->parameters;
    drl_font_asset *font = drl_font_find(proxy->assets, text->font);
    *parameters = (drl_text_parameters){.color = text->color, .size = text->size};
    proxy->look = (drl_look){.material = text->material,
                             .blend = DRL_BLEND_ALPHA,
                             .variant = text->facing,
                             .is_on_screen = text->facing == DRL_FACING_SCREEN};
    proxy->visibility = text->visibility;
    proxy->order = text->order;
    proxy->fault = fault_in(text, font);
    drl_glyph *glyphs =
        drl_proxy_reserve(proxy, (text->text ? strlen(text->text) : 0) * sizeof(drl_glyph));
    if (proxy->fault || !glyphs) {
        return;
    }
    drl_text_lay_out(font->truetype, text, glyphs, &parameters->glyph_count);
    for (uint32_t i = 0; i < parameters->glyph_count && !proxy->fault; i++) {
        proxy->fault = add_glyph_image(proxy, font, text->size, &glyphs[i])
                           ? NULL
                           : "one of its glyphs could not be made";
    }
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    const drl_text_parameters *text = sighting->parameters;
    const drl_glyph *glyphs = sighting->data;
    const drl_affine plane = drl_facing_placement((drl_facing)sighting->look.variant,
                                                  &sighting->placement, 0, sighting->view);
    drl_coverage coverage = {.sighting = sighting};
    for (uint32_t i = 0; i < text->glyph_count; i++) {
        if (glyphs[i].atlas.generation) {
            drl_coverage_add_quad(&coverage, &plane, glyphs[i].edges);
        }
    }
    const char *reason = drl_coverage_reason(&coverage);
    return reason ? reason : drl_explain_color(sighting, text->color, 0);
}

drl_result drl_text_register(drl_viewport *viewport) {
    return drl_kind_added(
        drl_kind_add(viewport, &(drl_kind_desc){.name = "text",
                                                .component = DRL_TYPE(drl_text),
                                                .parameter_size = sizeof(drl_text_parameters),
                                                .describe = describe,
                                                .explain = explain}));
}
