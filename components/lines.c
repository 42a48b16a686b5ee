#include <drawlane/lines.h>

#include "components/components.h"
#include "components/coverage.h"

static const drl_field line_fields[] = {
    DRL_MESH_FIELDS(drl_lines),
    DRL_FIELD(drl_lines, width),
    DRL_FIELD(drl_lines, is_strip),
    DRL_BLEND_FIELD(drl_lines),
    DRL_FIELD(drl_lines, is_on_screen),
    DRL_FIELD(drl_lines, order),
    {0},
};

static const drl_field point_fields[] = {
    DRL_MESH_FIELDS(drl_points),         DRL_FIELD(drl_points, size),  DRL_BLEND_FIELD(drl_points),
    DRL_FIELD(drl_points, is_on_screen), DRL_FIELD(drl_points, order), {0},
};

DRL_COMPONENT_DEFINE(drl_lines, .required = DRL_TYPES(drl_transform), .fields = line_fields);
DRL_COMPONENT_DEFINE(drl_points, .required = DRL_TYPES(drl_transform), .fields = point_fields);

static void describe_lines(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_lines *lines = component;
    proxy->look = (drl_look){
        .mesh = lines->mesh,
        .material = lines->material,
        .blend = lines->blend,
        .ignores_materials = true,
        .variant = lines->is_strip ? DRL_STROKE_STRIP : DRL_STROKE_PAIRS,
        .is_on_screen = lines->is_on_screen,
    };
    proxy->visibility = lines->visibility;
    proxy->order = lines->order;
    proxy->fault = lines->width >= 0 && lines->width <= DRL_TEXTURE_MAX_SIZE
                       ? NULL
                       : "its width or size is not from 0 to 16384 pixels";
    proxy->pixel_margin = proxy->fault ? 0 : lines->width; /* half of it, and a mitre */
    *(drl_stroke_parameters *)proxy->parameters =
        (drl_stroke_parameters){lines->tint, lines->width};
}

static void describe_points(const void *component, drl_proxy *proxy, void *user) {
    const drl_points *points = component;
    const drl_lines as_lines = {points->mesh,  points->tint,       points->size,
                                false,         points->blend,      points->is_on_screen,
                                points->order, points->visibility, points->material};
    describe_lines(&as_lines, proxy, user);
    proxy->look.variant = DRL_STROKE_POINTS;
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    const drl_stroke_parameters *stroke = sighting->parameters;
    const drl_stroke_style style = sighting->look.variant;
    drl_coverage coverage = {.sighting = sighting};
    drl_coverage_add_part(&coverage, drl_vertex_at_rest, style == DRL_STROKE_POINTS ? 1 : 2,
                          style == DRL_STROKE_PAIRS ? 2 : 1, stroke->width);
    const char *reason = drl_coverage_reason(&coverage);
    return reason ? reason : drl_explain_color(sighting, stroke->tint, 0.5f);
}

drl_result drl_lines_register(drl_viewport *viewport) {
    drl_kind_desc desc = {
        .name = "lines",
        .component = DRL_TYPE(drl_lines),
        .parameter_size = sizeof(drl_stroke_parameters),
        .draws_meshes = true,
        .describe = describe_lines,
        .explain = explain,
    };
    DRL_TRY(drl_kind_added(drl_kind_add(viewport, &desc)));
    desc.name = "points";
    desc.component = DRL_TYPE(drl_points);
    desc.describe = describe_points;
    return drl_kind_added(drl_kind_add(viewport, &desc));
}
