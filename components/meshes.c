#include <drawlane/meshes.h>

#include "components/components.h"
#include "components/coverage.h"

#include <string.h>

static const drl_field fields[] = {
    DRL_MESH_FIELDS(drl_static_mesh),
    {0},
};

DRL_COMPONENT_DEFINE(drl_static_mesh, .required = DRL_TYPES(drl_transform), .fields = fields);
DRL_COMPONENT_DEFINE(drl_dynamic_mesh, .required = DRL_TYPES(drl_transform), .fields = fields);

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_static_mesh *mesh = component;
    proxy->look.mesh = mesh->mesh;
    proxy->look.material = mesh->material;
    proxy->visibility = mesh->visibility;
    ((drl_mesh_parameters *)proxy->parameters)->tint = mesh->tint;
}

static bool update_parameters(const void *component, const drl_look *look,
                              drl_visibility visibility, void *parameters, void *user) {
    (void)user;
    const drl_static_mesh *mesh = component;
    ((drl_mesh_parameters *)parameters)->tint = mesh->tint;
    return memcmp(&mesh->mesh, &look->mesh, sizeof(look->mesh)) == 0 &&
           memcmp(&mesh->material, &look->material, sizeof(look->material)) == 0 &&
           mesh->visibility.layers == visibility.layers &&
           mesh->visibility.is_hidden == visibility.is_hidden &&
           mesh->visibility.casts_shadow == visibility.casts_shadow;
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    return drl_explain_mesh(sighting, drl_vertex_at_rest, false);
}

drl_result drl_meshes_register(drl_viewport *viewport) {
    drl_kind_desc desc = {
        .name = "static_mesh",
        .component = DRL_TYPE(drl_static_mesh),
        .parameter_size = sizeof(drl_mesh_parameters),
        .draws_meshes = true,
        .describe = describe,
        .explain = explain,
        .has_tint = true,
        .update_parameters = update_parameters,
    };
    DRL_TRY(drl_kind_added(drl_kind_add(viewport, &desc)));
    desc.name = "dynamic_mesh";
    desc.component = DRL_TYPE(drl_dynamic_mesh);
    return drl_kind_added(drl_kind_add(viewport, &desc));
}
