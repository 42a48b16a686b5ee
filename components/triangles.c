#include <drawlane/triangles.h>

#include "components/components.h"
#include "components/coverage.h"

static const drl_field fields[] = {
    DRL_MESH_FIELDS(drl_triangles),
    DRL_FIELD_AS(drl_triangles, texture, DRL_AS_STRUCT(drl_sampled_texture_fields)),
    DRL_BLEND_FIELD(drl_triangles),
    DRL_FIELD(drl_triangles, cutoff),
    DRL_FIELD(drl_triangles, is_double_sided),
    DRL_FIELD(drl_triangles, is_distance_field),
    DRL_FIELD(drl_triangles, is_on_screen),
    DRL_FIELD(drl_triangles, order),
    DRL_FIELD(drl_triangles, displaces_in_world),
    {0},
};

DRL_COMPONENT_DEFINE(drl_triangles, .required = DRL_TYPES(drl_transform), .fields = fields);

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_triangles *triangles = component;
    proxy->look = (drl_look){
        .mesh = triangles->mesh,
        .material = triangles->material,
        .texture = triangles->texture,
        .blend = triangles->blend,
        .ignores_materials = true,
        .variant = (triangles->is_double_sided ? DRL_TRIANGLES_DOUBLE_SIDED : 0) |
                   (triangles->is_distance_field ? DRL_TRIANGLES_DISTANCE_FIELD : 0) |
                   (triangles->displaces_in_world ? DRL_TRIANGLES_DISPLACES_IN_WORLD : 0),
        .is_on_screen = triangles->is_on_screen,
    };
    proxy->visibility = triangles->visibility;
    proxy->order = triangles->order;
    *(drl_triangles_parameters *)proxy->parameters =
        (drl_triangles_parameters){triangles->tint, triangles->cutoff};
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    if (sighting->geometry->topology != DRL_TRIANGLES) {
        return "its mesh has lines or points, and no triangles";
    }
    const drl_triangles_parameters *parameters = sighting->parameters;
    const uint32_t variant = sighting->look.variant;
    drl_coverage coverage = {sighting, .culls_back_faces = !(variant & DRL_TRIANGLES_DOUBLE_SIDED)};
    drl_coverage_add_part(&coverage, drl_vertex_at_rest, 3, 3, 0);
    const char *reason = drl_coverage_reason(&coverage);
    return reason || (variant & DRL_TRIANGLES_DISTANCE_FIELD)
               ? reason
               : drl_explain_color(sighting, parameters->tint, parameters->cutoff);
}

drl_result drl_triangles_register(drl_viewport *viewport) {
    return drl_kind_added(
        drl_kind_add(viewport, &(drl_kind_desc){.name = "triangles",
                                                .component = DRL_TYPE(drl_triangles),
                                                .parameter_size = sizeof(drl_triangles_parameters),
                                                .draws_meshes = true,
                                                .describe = describe,
                                                .explain = explain,
                                                .has_tint = true}));
}
