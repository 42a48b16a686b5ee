#include "demo/demo.h"

static void make_unlit(drl_assets *assets, const drl_model_data *model) {
    for (uint32_t node = 0; node < model->node_count; node++) {
        const drl_mesh_data *mesh = drl_mesh_get(assets, model->nodes[node].mesh);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            drl_material_desc desc = *drl_material_get(assets, mesh->parts[part].material);
            desc.unlit = true;
            drl_material_set(assets, mesh->parts[part].material, &desc);
        }
    }
}

drl_result demo_model(demo_stage *stage) {
    drl_world *world = stage->world;
    const drl_model handle = drl_model_load(stage->assets, stage->model);
    const drl_model_data *model = drl_model_get(stage->assets, handle);
    if (!model) {
        return drl_error_code();
    }
    drl_model_spawn(world, stage->assets, handle);
    const bool is_plain = stage->reference != DEMO_NO_REFERENCE;
    const vec3s center = glms_vec3_center(model->bounds.min, model->bounds.max);
    const float extent = glms_vec3_distance(model->bounds.min, model->bounds.max);
    const float radius = extent > 0 ? extent / 2 : 1;
    const vec3s eye = glms_vec3_muladds(drl_vec3(0.42f, 0.3f, 0.86f), 2.8f * radius, center);
    drl_set(world, demo_add_camera(stage, eye, center, 0), drl_camera, .near_plane = radius / 50,
            .far_plane = radius * 100, .background = drl_srgb(0x404040), .tone_mapping = !is_plain);
    demo_add_sun(
        world, drl_vec3(1, 2, 1.5f),
        DRL_MAKE(drl_directional_light, .casts_shadows = !is_plain, .shadow_distance = 5 * radius));
    if (!is_plain) {
        drl_set(world, drl_create(world), drl_ambient_light, .ground = drl_srgb(0x909090),
                .intensity = 0.45f);
    }
    if (stage->reference == DEMO_REFERENCE_UNLIT) {
        make_unlit(stage->assets, model);
    }
    return drl_error_code();
}
