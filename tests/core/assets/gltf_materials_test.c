/* The KHR_materials extensions, and the ranges of a material's numbers. */
#include "tests/core/assets/fixture.h"

#include "core/assets/material/maps.h"
#include "tests/support/gltf.h"

ASSET_SUITE(gltf_materials);

/* Texture 0 is an image, and `members` are those of the material. NULL on failure. */
static const drl_material_desc *load(const char *members) {
    test_gltf_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    test_gltf_floats("VEC2", 0, 0, 1, 0, 0, 1);
    test_write_png("grey.png", 2, 0x808080);
    const test_path path = test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'material': 0, 'attributes':"
        " {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 1}}]}],"
        "'extensionsRequired': ['KHR_materials_sheen', 'KHR_materials_pbrSpecularGlossiness'],"
        "'images': [{'uri': 'grey.png'}], 'textures': [{'source': 0}], 'materials': [{%s}]",
        members);
    const drl_model_data *model = drl_model_get(test_store, drl_model_load(test_store, path.text));
    return model ? drl_material_get(test_store,
                                    drl_mesh_get(test_store, model->nodes[0].mesh)->parts->material)
                 : NULL;
}

#define MAP(key, role)                                                                             \
    "'" key "Texture': {'index': 0, 'texCoord': 1, 'scale': 3, 'extensions':"                      \
    " {'KHR_texture_transform': {'rotation': " #role "}}}"

Test(gltf_materials, every_factor_and_map_reaches_its_member) {
    const drl_material_desc *desc = load(
        "'extensions': {'KHR_materials_ior': {'ior': 1.7},"
        "'KHR_materials_specular': {'specularFactor': 0.1, 'specularColorFactor': [2, 3, "
        "4]," MAP("specular", 8) "," MAP(
            "specularColor",
            9) "},"
               "'KHR_materials_clearcoat': {'clearcoatFactor': 0.2, "
               "'clearcoatRoughnessFactor': 0.3," MAP("clearcoat", 10) "," MAP(
                   "clearcoatRoughness",
                   11) "," MAP("clearcoatNormal",
                               12) "},"
                                   "'KHR_materials_sheen': {'sheenColorFactor': [0.4, 0.5, "
                                   "0.6], 'sheenRoughnessFactor': 0.7," MAP("sheenColor", 13) "," MAP(
                                       "sheenRoughness",
                                       14) "},"
                                           "'KHR_materials_transmission': "
                                           "{'transmissionFactor': 0.8," MAP(
                                               "transmission",
                                               15) "},"
                                                   "'KHR_materials_volume': "
                                                   "{'thicknessFactor': 5, "
                                                   "'attenuationDistance': 6,"
                                                   " 'attenuationColor': [0.3, 0.2, 0.1]," MAP(
                                                       "thickness",
                                                       16) "},"
                                                           "'KHR_materials_dispersion': "
                                                           "{'dispersion': 7},"
                                                           "'KHR_materials_iridescence': "
                                                           "{'iridescenceFactor': 0.9, "
                                                           "'iridescenceIor': 1.8,"
                                                           " 'iridescenceThicknessMinimum': "
                                                           "50, 'iridescenceThicknessMaximum': "
                                                           "60," MAP("iridescence", 17) "," MAP(
                                                               "iridescenceThickness",
                                                               18) "},"
                                                                   "'KHR_materials_anisotropy':"
                                                                   " {'anisotropyStrength': "
                                                                   "0.25, "
                                                                   "'anisotropyRotation': "
                                                                   "-2," MAP("anisotropy",
                                                                             19) "}}");
    cr_assert_not_null(desc, "%s", drl_error_message());
    assert_floats(&desc->ior, 1.7f);
    assert_floats(&desc->specular, 0.1f, 2, 3, 4);
    assert_floats(&desc->clearcoat, 0.2f, 0.3f, 3);
    assert_floats(&desc->sheen_color, 0.4f, 0.5f, 0.6f, 1, 0.7f);
    assert_floats(&desc->transmission, 0.8f);
    assert_floats(&desc->thickness, 5);
    assert_floats(&desc->attenuation_color, 0.3f, 0.2f, 0.1f, 1, 6, 7);
    assert_floats(&desc->iridescence, 0.9f, 1.8f, 60, 50);
    assert_floats(&desc->anisotropy, 0.25f, -2);
    for (drl_map_role role = DRL_CORE_MAP_COUNT; role < DRL_MAP_COUNT; role++) {
        const drl_map *map = drl_map_of(desc, role);
        cr_assert(map->uses_second_uvs && map->rotation == (float)role, "%s", drl_map_name(role));
    }
    cr_assert_eq(drl_texture_get(test_store, desc->sheen_color_map.texture)->format,
                 DRL_FORMAT_SRGBA8);
    cr_assert_eq(drl_texture_get(test_store, desc->clearcoat_map.texture)->format,
                 DRL_FORMAT_RGBA8);
}

Test(gltf_materials, specular_glossiness_replaces_its_fallback) {
    const drl_material_desc *desc =
        load("'pbrMetallicRoughness': {'metallicFactor': 1, 'baseColorFactor': [1, 0, 0, 1],"
             " 'metallicRoughnessTexture': {'index': 0}}, 'extensions':"
             " {'KHR_materials_pbrSpecularGlossiness': {'specularFactor': [0.1, 0.2, 0.3],"
             " 'glossinessFactor': 0.75," MAP("specularGlossiness", 1) "," MAP("diffuse", 2) "}}");
    cr_assert(desc->is_specular_glossiness && !desc->metallic_roughness_map.texture.generation);
    assert_floats(&desc->color, 1, 1, 1, 1, 0, 0.25f);
    assert_floats(&desc->specular_color, 0.1f, 0.2f, 0.3f);
    cr_assert(desc->specular_color_map.rotation == 1 && desc->color_map.rotation == 2);
}

Test(gltf_materials, numbers_out_of_range_are_clamped_and_an_ior_of_zero_is_infinite) {
    const drl_material_desc *desc =
        load("'extensions': {'KHR_materials_ior': {'ior': 0}, 'KHR_materials_clearcoat':"
             " {'clearcoatFactor': 1.5, 'clearcoatRoughnessFactor': -1}}");
    assert_floats(&desc->clearcoat, 1, 0);
    cr_assert_gt(desc->ior, 1000);
}

Test(gltf_materials, a_member_of_the_wrong_type_is_named) {
    cr_assert_null(load("'extensions': {'KHR_materials_sheen': {'sheenColorFactor': 1}}"));
    assert_failure(DRL_ERROR_FORMAT, "materials[0]: sheenColorFactor must be 3 finite numbers");
}

Test(gltf_materials, a_program_s_number_out_of_range_is_named) {
    drl_material_desc desc = drl_material_defaults();
    desc.transmission = 2;
    cr_assert_eq(drl_material_create(test_store, &desc).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "transmission (2) must be from 0 to 1");
    desc.transmission = 1;
    desc.thickness = NAN;
    cr_assert_eq(drl_material_create(test_store, &desc).generation, 0);
    assert_failure(DRL_ERROR_ARGUMENT, "thickness (nan) must be finite and not negative");
}
