/* A build without libdraco runs the tests of the fallback and of the refusal. */
#include "tests/core/assets/fixture.h"

#include "core/assets/formats/draco/decoder.h"
#include "tests/support/gltf.h"

ASSET_SUITE(gltf_draco);

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 2};
static const uint8_t colors[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 51, 51, 51};

/* A mesh in Draco's sequential coding, with nothing compressed. */
/* clang-format off */
static const uint8_t header[] = {
    'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, /* version 2.2; a mesh; sequential; no flags */
    2, 4, 1, 0, 1, 2, 2, 1, 3,                 /* 2 triangles; 4 vertices; plain indices */
    1, 2,                                      /* one decoder, of two attributes */
    0, 9, 3, 0, 7,                             /* positions of 3 floats, with the id 7 */
    2, 2, 3, 0, 5,                             /* colours of 3 bytes, with the id 5 */
    0, 0,                                      /* both are stored as they are */
};
/* clang-format on */

enum {
    VERSION_AT = 5,
    TYPE_AT = 7,
    METHOD_AT = 8,
    COUNTS_AT = 11,
    INDICES_AT = 14,
};

static uint8_t packed[sizeof(header) + sizeof(corners) + sizeof(colors)];
static size_t packed_size;

#define IDS "'bufferView': 0, 'attributes': {'POSITION': 7, 'COLOR_0': 5}"
#define PACKED "'attributes': {'POSITION': 0, 'COLOR_0': 1}"

static void pack(void) {
    memcpy(packed, header, sizeof(header));
    memcpy(packed + sizeof(header), corners, sizeof(corners));
    memcpy(packed + sizeof(header) + sizeof(corners), colors, sizeof(colors));
    packed_size = sizeof(packed);
}

static void need_draco(void) {
    if (!drl_draco_is_available()) {
        cr_skip_test("this build has no libdraco");
    }
    pack();
}

/* Accessors 0 and 1 have no data, and a count from before the compression. Accessors 2 and 3 have
 * four and three plain vectors. */
static const drl_mesh_part *load(const char *primitive, const char *extension) {
    const float plain[] = {9, 0, 0, 0, 9, 0, 0, 0, 9, 9, 9, 9};
    test_write_file("plain.bin", plain, sizeof(plain));
    test_write_file("packed.bin", packed, packed_size);
    const test_path path = test_gltf_write(
        "model.gltf",
        "'extensionsRequired': ['KHR_draco_mesh_compression'], 'nodes': [{'mesh': 0}],"
        "'meshes': [{'primitives': [{%s, 'extensions': {'KHR_draco_mesh_compression': {%s}}}]}],"
        "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 6},"
        "{'componentType': 5121, 'normalized': true, 'type': 'VEC3', 'count': 6},"
        "{'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
        "{'bufferView': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 3}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': %zu}, {'buffer': 1, 'byteLength': 48}],"
        "'buffers': [{'uri': 'packed.bin', 'byteLength': %zu},"
        "{'uri': 'plain.bin', 'byteLength': 48}]",
        primitive, extension, packed_size, packed_size);
    const drl_model_data *model = drl_model_get(test_store, drl_model_load(test_store, path.text));
    return model ? drl_mesh_get(test_store, model->nodes[0].mesh)->parts : NULL;
}

Test(gltf_draco, packed_and_plain_attributes_and_morph_targets_join) {
    need_draco();
    const drl_mesh_part *part = load("'mode': 5, 'targets': [{'POSITION': 2}],"
                                     "'attributes': {'POSITION': 0, 'COLOR_0': 1, 'NORMAL': 2}",
                                     IDS);
    cr_assert_not_null(part, "%s", drl_error_message());
    cr_assert_eq(part->vertex_count, 4);
    cr_assert_eq(part->index_count, 6);
    assert_array(uint32_t, part->indices, 0, 1, 2, 2, 1, 3);
    cr_assert_arr_eq(part->positions, corners, sizeof(corners));
    assert_floats(part->colors, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0.2f, 0.2f, 0.2f, 1);
    assert_floats(part->normals, 9, 0, 0, 0, 9, 0);
    assert_floats(part->morph_positions, 9, 0, 0, 0, 9, 0);
}

Test(gltf_draco, the_fallback_is_read_only_without_libdraco) {
    pack();
    const drl_mesh_part *part = load("'attributes': {'POSITION': 3}", IDS);
    cr_assert_not_null(part, "%s", drl_error_message());
    cr_assert_eq(part->positions[0].x, drl_draco_is_available() ? 0 : 9);
}

Test(gltf_draco, with_no_fallback_a_build_without_libdraco_names_the_package) {
    pack();
    cr_assert_eq(load(PACKED, IDS) != NULL, drl_draco_is_available());
    if (!drl_draco_is_available()) {
        assert_failure(DRL_ERROR_UNSUPPORTED, "install libdraco-dev");
    }
}

Test(gltf_draco, a_bad_description_is_refused) {
    static const char *const faults[][3] = {
        {PACKED, "'attributes': {}", "bufferView is missing"},
        {PACKED, "'bufferView': 0", "compression: attributes is missing"},
        {PACKED, "'bufferView': 2, 'attributes': {}", "there is no bufferViews[2]"},
        {PACKED, "'bufferView': 1, 'attributes': {}", "does not start with a Draco header"},
        {PACKED, "'bufferView': 0, 'attributes': {'POSITION': 0}", "no attribute 0, for POSITION"},
        {"'attributes': {'POSITION': 0, 'NORMAL': 3}", IDS, "NORMAL has 3 elements"},
        {"'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}",
         "'bufferView': 0, 'attributes': {'POSITION': 7, 'TEXCOORD_0': 5}",
         "TEXCOORD_0 needs 2 numbers"},
    };
    need_draco();
    for (size_t i = 0; i < DRL_COUNT_OF(faults); i++) {
        cr_assert_null(load(faults[i][0], faults[i][1]));
        assert_failure(DRL_ERROR_FORMAT, faults[i][2]);
    }
    cr_assert_eq(test_store_count(), 0);
}

Test(gltf_draco, a_stream_cut_anywhere_is_refused) {
    need_draco();
    while (--packed_size > 0) {
        cr_assert_null(load(PACKED, IDS), "%zu bytes", packed_size);
        assert_failure(DRL_ERROR_FORMAT, "KHR_draco_mesh_compression: its data");
    }
}

Test(gltf_draco, other_streams_are_refused_by_what_they_are) {
    need_draco();
    packed[TYPE_AT] = 0;
    cr_assert_null(load(PACKED, IDS));
    assert_failure(DRL_ERROR_UNSUPPORTED, "a Draco 2.2 point cloud");
    pack();
    packed[VERSION_AT] = 3;
    cr_assert_null(load(PACKED, IDS));
    assert_failure(DRL_ERROR_UNSUPPORTED, "a Draco 3.2 mesh");
    pack();
    packed[INDICES_AT] = 4;
    cr_assert_null(load(PACKED, IDS));
    cr_assert_eq(drl_error_code(), DRL_ERROR_FORMAT);
}

Test(gltf_draco, a_claim_of_millions_is_refused_before_decoding) {
    need_draco();
    const uint8_t claim[] = {0xFF, 0xFF, 0xFF, 0x7F};
    for (uint8_t method = 0; method < 2; method++) {
        for (size_t count = 0; count < 2; count++) {
            pack();
            packed[METHOD_AT] = method;
            /* Edgebreaker has one more byte before its two counts. */
            memcpy(packed + COUNTS_AT + method + count, claim, sizeof(claim));
            cr_assert_null(load(PACKED, IDS));
            assert_failure(DRL_ERROR_LIMIT, "it unpacks to more than");
        }
    }
}
