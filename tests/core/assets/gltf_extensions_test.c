/* The extensions that a file lists, and those that give a texture another image. */
#include "tests/core/assets/fixture.h"

#include "tests/support/gltf.h"

ASSET_SUITE(gltf_extensions);

/* Image 0 is a PNG of 2 by 2. Returns the colour map's texture. */
static const drl_texture_data *load(const char *members, const char *texture) {
    test_gltf_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    test_write_png("fallback.png", 2, 0xFF0000);
    const test_path path = test_gltf_write(
        "model.gltf",
        "%s, 'nodes': [{'mesh': 0}], 'textures': [{%s}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
        "'images': [{'uri': 'fallback.png'}, {'uri': 'other.bin'}]",
        members, texture);
    const drl_model_data *model = drl_model_get(test_store, drl_model_load(test_store, path.text));
    if (!model) {
        return NULL;
    }
    const drl_material material = drl_mesh_get(test_store, model->nodes[0].mesh)->parts->material;
    return drl_texture_get(test_store, drl_material_get(test_store, material)->color_map.texture);
}

#define USES_BASIS "'extensionsUsed': ['KHR_texture_basisu']"
#define BASIS "'extensions': {'KHR_texture_basisu': {'source': 1}}"

Test(gltf_extensions, a_basis_texture_uses_its_fallback_without_a_warning) {
    test_log_capture();
    cr_assert_eq(load(USES_BASIS, "'source': 0, " BASIS)->levels[0].width, 2);
    cr_assert_eq(test_log_count(""), 0);
}

Test(gltf_extensions, a_basis_texture_with_no_fallback_is_refused_by_name) {
    cr_assert_null(load(USES_BASIS, BASIS));
    assert_failure(DRL_ERROR_UNSUPPORTED,
                   "textures[0]: its image needs the extension KHR_texture_basisu");
}

Test(gltf_extensions, only_what_may_change_the_picture_is_warned_of) {
    test_log_capture();
    cr_assert_not_null(
        load("'extensionsUsed': ['KHR_xmp_json_ld', 'EXT_lights_image_based']", "'source': 0"));
    cr_assert_eq(test_log_count(""), 1);
    cr_assert_eq(test_log_count("EXT_lights_image_based is not supported"), 1);
}
