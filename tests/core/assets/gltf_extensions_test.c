/* The extensions that a file lists, and those that give a texture another image. */
#include "tests/core/assets/fixture.h"

#include "tests/support/gltf.h"
#include "tests/support/texture_files.h"

ASSET_SUITE(gltf_extensions);

/* Image 0 is a PNG of 2 by 2, and image 1 is "other.bin". Returns the colour map's texture. */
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

#define USES_DDS                                                                                   \
    "'extensionsUsed': ['MSFT_texture_dds'], 'extensionsRequired': ['MSFT_texture_dds']"
#define DDS "'extensions': {'MSFT_texture_dds': {'source': 1}}"
#define ONE_BLOCK TEST_BYTES(0, 0xF8, 0, 0, 0, 0, 0, 0)

static void write_dds(const char *four_cc, size_t missing) {
    const drl_blob file = test_dds(
        &(test_dds_desc){.width = 4, .height = 4, .four_cc = four_cc, .pixels = ONE_BLOCK});
    test_write_file("other.bin", file.data, file.size - missing);
}

Test(gltf_extensions, a_dds_image_comes_before_its_fallback_and_stays_compressed) {
    write_dds("DXT1", 0);
    const drl_texture_data *texture = load(USES_DDS, "'source': 0, " DDS);
    cr_assert_not_null(texture, "%s", drl_error_message());
    cr_assert_eq(texture->format, DRL_FORMAT_BC1_SRGB);
}

Test(gltf_extensions, only_an_unread_kind_of_dds_gives_way_to_its_fallback) {
    write_dds("DXT1", 1);
    cr_assert_null(load(USES_DDS, "'source': 0, " DDS));
    assert_failure(DRL_ERROR_FORMAT, "images[1]");
    write_dds("UYVY", 0);
    cr_assert_null(load(USES_DDS, DDS));
    assert_failure(DRL_ERROR_UNSUPPORTED, "FourCC is UYVY");
    drl_error_clear();
    cr_assert_eq(load(USES_DDS, "'source': 0, " DDS)->levels[0].width, 2);
    cr_assert_eq(drl_error_code(), DRL_OK);
}

Test(gltf_extensions, an_image_may_be_a_ktx2_file) {
    const uint32_t bc1_rgba_srgb = 134;
    const drl_blob file = test_ktx2(
        &(test_ktx2_desc){.width = 4, .height = 4, .format = bc1_rgba_srgb, .levels = {ONE_BLOCK}});
    test_write_file("other.bin", file.data, file.size);
    cr_assert_eq(load("'extensionsUsed': []", "'source': 1")->format, DRL_FORMAT_BC1_SRGB);
}

Test(gltf_extensions, only_what_may_change_the_picture_is_warned_of) {
    test_log_capture();
    cr_assert_not_null(
        load("'extensionsUsed': ['KHR_xmp_json_ld', 'EXT_lights_image_based']", "'source': 0"));
    cr_assert_eq(test_log_count(""), 1);
    cr_assert_eq(test_log_count("EXT_lights_image_based is not supported"), 1);
}
