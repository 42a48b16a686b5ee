/* A file of each released version must open for ever. Never save these files again. */
#include "tests/core/scene/saving.h"
#include "tests/support/stage.h"

NULL_STAGE_SUITE(saved_sample);

#define named(name, T) drl_get(stage.world, drl_find(stage.world, name), T)

static void assert_assets(void) {
    const drl_assets *assets = stage.assets;
    const drl_material_desc *material =
        drl_material_get(assets, named("café", drl_static_mesh)->material);
    const drl_texture_data *packed = drl_texture_get(assets, material->color_map.texture);
    cr_assert(material->roughness == 0.3f && packed->format == DRL_FORMAT_R8);
    cr_assert(packed->level_count == 5 && packed->levels[0].pixels[528] == 16);
    const drl_texture file = named("off", drl_triangles)->texture.texture;
    assert_array(uint8_t, drl_texture_get(assets, file)->levels[0].pixels, '0', '@', 'P', 255);
    const drl_mesh_data *mesh = drl_mesh_get(assets, named("off", drl_lines)->mesh);
    cr_assert(mesh->parts[0].index_count == 3 && mesh->parts[0].weights[8] == 1);
    const holder *bell = named("bell", holder);
    cr_assert_eq(drl_model_get(assets, bell->model)->nodes[0].mesh.index,
                 named("mould", drl_dynamic_mesh)->mesh.index);
    assert_floats(drl_sound_clip_get(assets, bell->clip)->samples, 0, 0.5f, -0.5f);
}

Test(saved_sample, version_1_opens) {
    drl_world *world = stage.world;
    assert_ok(drl_type_register(world, DRL_TYPE(holder)));
    const drl_scene_data *scene = drl_scene_get(
        stage.assets, drl_scene_load(world, stage.assets, "tests/data/scene_v1/scene.json", NULL));
    cr_assert_not_null(scene, "%s", drl_error_message());
    cr_assert(scene->root_count == 6 && scene->unknown_count == 0, "%s", test_log_last());

    cr_assert_eq(drl_get(world, DRL_SINGLETONS, drl_ambient_light)->intensity, 0.25f);
    cr_assert_eq(named("eye", drl_camera)->projection, DRL_ORTHOGRAPHIC);
    assert_array(float, &named("café", drl_transform)->position, 0.1f, -0.0f, 1e-40f);
    cr_assert_str_eq(named("café", drl_text)->text, "caf\xE9");
    cr_assert(isinf(named("off", drl_portal)->size.x) && isnan(named("off", drl_portal)->size.y));
    assert_entity(drl_first_child(world, drl_find(world, "café")), drl_find(world, "off"));
    cr_assert(!drl_is_switched_on(world, drl_find(world, "off")));
    cr_assert(drl_is_prefab(world, drl_find(world, "mould")));
    cr_assert_eq(drl_particles_count(named("coin", drl_particles)), 2);
    assert_entity(named("reed", drl_skeletal_mesh)->joints[0].entity, drl_find(world, "tip"));
    assert_assets();

    assert_ok(drl_world_advance(world, 0.25));
    assert_floats(&named("tip", drl_transform)->position, 0, 1.5f, 0);
    cr_assert_eq(named("coin", drl_flipbook)->frame_count, 2);
}
