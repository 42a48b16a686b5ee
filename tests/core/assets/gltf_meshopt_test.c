#include "tests/core/assets/fixture.h"

#include "tests/support/gltf.h"

#include <math.h>
#include <meshoptimizer.h>

ASSET_SUITE(gltf_meshopt);

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 2};
static uint8_t packed[1024];
static size_t packed_size;

#define EXT "EXT_meshopt_compression"
#define KHR "KHR_meshopt_compression"
#define ATTRIBUTES "'mode': 'ATTRIBUTES', 'count': 4, "
#define POSITIONS "'componentType': 5126, 'type': 'VEC3', 'count': 4"
#define AS_POSITIONS "'mode': 0, 'attributes': {'POSITION': 1}"
#define AS(name) "'mode': 0, 'attributes': {'POSITION': 0, 'NORMAL': 0, '" name "': 1}"

typedef struct sample {
    const char *extension;
    const char *stream;
    uint32_t length;
    const char *accessor;
    const char *primitive;
    bool has_fallback;
} sample;

static void pack_vertices(const void *elements, size_t stride) {
    packed_size = meshopt_encodeVertexBuffer(packed, sizeof(packed), elements, 4, stride);
}

/* Accessor 0 has the plain corners, and accessor 1 the packed data. */
static test_path write_sample(sample given) {
    test_write_file("plain.bin", corners, sizeof(corners));
    test_write_file("packed.bin", packed, packed_size);
    return test_gltf_write(
        "model.gltf",
        "'extensionsUsed': ['%s'], 'extensionsRequired': ['%s'], 'nodes': [{'mesh': 0}],"
        "'meshes': [{'primitives': [{%s}]}],"
        "'accessors': [{'bufferView': 0, " POSITIONS "}, {'bufferView': 1, %s}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 48}, {'buffer': %d, 'byteLength': %u,"
        "'extensions': {'%s': {'buffer': 1, 'byteLength': %zu, %s}}}],"
        "'buffers': [{'uri': 'plain.bin', 'byteLength': 48},"
        "{'uri': 'packed.bin', 'byteLength': %zu},"
        "{'byteLength': %u, 'extensions': {'%s': {'fallback': true}}}]",
        given.extension, given.extension, given.primitive, given.accessor,
        given.has_fallback ? 0 : 2, given.length, given.extension, packed_size, given.stream,
        packed_size, given.length, given.extension);
}

static const drl_mesh_part *load(sample given) {
    const drl_model_data *model =
        drl_model_get(test_store, drl_model_load(test_store, write_sample(given).text));
    return model ? drl_mesh_get(test_store, model->nodes[0].mesh)->parts : NULL;
}

static const drl_mesh_part *must_load(sample given) {
    const drl_mesh_part *part = load(given);
    cr_assert_not_null(part, "%s", drl_error_message());
    return part;
}

static void assert_close(const float *actual, const float *expected, size_t count, float margin) {
    for (size_t i = 0; i < count; i++) {
        cr_assert_float_eq(actual[i], expected[i], margin, "%zu is %g", i, (double)actual[i]);
    }
}

Test(gltf_meshopt, attributes_unpack_under_both_names) {
    test_log_capture();
    pack_vertices(corners, 12);
    for (int i = 0; i < 2; i++) {
        const sample given = {
            i ? KHR : EXT, ATTRIBUTES "'byteStride': 12", 48, POSITIONS, AS_POSITIONS, false};
        const drl_model model = drl_model_load(test_store, write_sample(given).text);
        const drl_model_data *data = drl_model_get(test_store, model);
        cr_assert_not_null(data, "%s", drl_error_message());
        cr_assert_arr_eq(drl_mesh_get(test_store, data->nodes[0].mesh)->parts->positions, corners,
                         sizeof(corners));
        assert_ok(drl_model_release(test_store, model));
    }
    cr_assert_eq(test_log_count(""), 0);
}

Test(gltf_meshopt, triangles_unpack) {
    const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    packed_size = meshopt_encodeIndexBuffer(packed, sizeof(packed), indices, 6);
    const drl_mesh_part *part =
        must_load((sample){EXT, "'mode': 'TRIANGLES', 'count': 6, 'byteStride': 2", 12,
                           "'componentType': 5123, 'type': 'SCALAR', 'count': 6",
                           "'attributes': {'POSITION': 0}, 'indices': 1", false});
    cr_assert_arr_eq(part->indices, indices, sizeof(indices));
}

Test(gltf_meshopt, an_index_sequence_unpacks) {
    const uint32_t indices[] = {3, 0, 2, 1};
    packed_size = meshopt_encodeIndexSequence(packed, sizeof(packed), indices, 4);
    const drl_mesh_part *part =
        must_load((sample){EXT, "'mode': 'INDICES', 'count': 4, 'byteStride': 4", 16,
                           "'componentType': 5125, 'type': 'SCALAR', 'count': 4",
                           "'mode': 1, 'attributes': {'POSITION': 0}, 'indices': 1", false});
    cr_assert_arr_eq(part->indices, indices, sizeof(indices));
}

#define SHORTS "'componentType': 5122, 'normalized': true, 'type': 'VEC4', 'count': 4"

Test(gltf_meshopt, the_octahedral_filter) {
    const float tangents[] = {1, 0, 0, 1, 0, -1, 0, -1, 0.6f, 0, -0.8f, 1, 0, 0.8f, 0.6f, 1};
    int16_t filtered[16];
    meshopt_encodeFilterOct(filtered, 4, 8, 16, tangents);
    pack_vertices(filtered, 8);
    const sample given = {
        EXT,  ATTRIBUTES "'byteStride': 8, 'filter': 'OCTAHEDRAL'", 32, SHORTS, AS("TANGENT"),
        false};
    assert_close(must_load(given)->tangents, tangents, 16, 1e-3f);
}

Test(gltf_meshopt, the_quaternion_filter) {
    const float turns[] = {0, 0, 0, 1, 0.8f, 0, 0, -0.6f, 0, 0.8f, 0.6f, 0, 0, -0.6f, 0.8f, 0};
    int16_t filtered[16];
    meshopt_encodeFilterQuat(filtered, 4, 8, 16, turns);
    pack_vertices(filtered, 8);
    const sample given = {
        EXT,  ATTRIBUTES "'byteStride': 8, 'filter': 'QUATERNION'", 32, SHORTS, AS("TANGENT"),
        false};
    assert_close(must_load(given)->tangents, turns, 16, 1e-3f);
}

Test(gltf_meshopt, the_exponential_filter) {
    uint32_t filtered[12];
    /* Each is a mantissa of 4 times the corner, with an exponent of -2. */
    for (size_t i = 0; i < 12; i++) {
        filtered[i] = UINT32_C(0xFE000000) | (uint32_t)(4 * corners[i]);
    }
    pack_vertices(filtered, 12);
    const sample given = {EXT,          ATTRIBUTES "'byteStride': 12, 'filter': 'EXPONENTIAL'",
                          48,           POSITIONS,
                          AS_POSITIONS, false};
    cr_assert_arr_eq(must_load(given)->positions, corners, sizeof(corners));
}

Test(gltf_meshopt, the_color_filter_in_bytes) {
    /* The last colour has channels of 4 bits. */
    const int8_t filtered[] = {100, 50, -20, -1, 100, -50, 20, -128, 0, 0, 0, -64, 7, 3, -2, 13};
    pack_vertices(filtered, 4);
    const sample given = {KHR,
                          ATTRIBUTES "'byteStride': 4, 'filter': 'COLOR'",
                          16,
                          "'componentType': 5121, 'normalized': true, 'type': 'VEC4', 'count': 4",
                          AS("COLOR_0"),
                          false};
    const float expected[] = {170, 80, 70, 255, 30, 120, 130, 0, 0, 0, 0, 128, 204, 85, 102, 187};
    const float *colors = &must_load(given)->colors->r;
    for (size_t i = 0; i < 16; i++) {
        cr_assert_eq(roundf(colors[i] * 255), expected[i], "%zu", i);
    }
}

Test(gltf_meshopt, the_color_filter_in_shorts) {
    const int16_t filtered[16] = {500, 300, -100, 1023, [7] = 512, [11] = 512, [15] = 512};
    pack_vertices(filtered, 8);
    const sample given = {KHR,
                          ATTRIBUTES "'byteStride': 8, 'filter': 'COLOR'",
                          32,
                          "'componentType': 5123, 'normalized': true, 'type': 'VEC4', 'count': 4",
                          AS("COLOR_0"),
                          false};
    assert_floats(must_load(given)->colors, 900 / 1023.0f, 400 / 1023.0f, 300 / 1023.0f, 1, 0, 0, 0,
                  0);
}

#if MESHOPTIMIZER_VERSION < 230
Test(gltf_meshopt, a_stream_that_is_too_new_uses_its_fallback_or_is_refused_by_name) {
    pack_vertices((const float[12]){0}, 12);
    packed[0] = 0xA1;
    sample given = {KHR, ATTRIBUTES "'byteStride': 12", 48, POSITIONS, AS_POSITIONS, false};
    cr_assert_null(load(given));
    assert_failure(DRL_ERROR_UNSUPPORTED, KHR ": its vertex data is of version 1");
    drl_error_clear();
    given.has_fallback = true;
    cr_assert_arr_eq(must_load(given)->positions, corners, sizeof(corners));
    cr_assert_eq(drl_error_code(), DRL_OK);
}
#endif

Test(gltf_meshopt, a_bad_description_is_refused) {
    static const char *const faults[][2] = {
        {"'count': 4, 'byteStride': 12", "mode is missing"},
        {"'mode': 'ZIP', 'count': 4, 'byteStride': 12", "mode cannot be \"ZIP\""},
        {"'mode': 'ATTRIBUTES', 'byteStride': 12", "count is missing"},
        {ATTRIBUTES "'byteStride': 12, 'filter': 'BLUR'", "filter cannot be \"BLUR\""},
        {ATTRIBUTES "'byteStride': 0", "cannot have a byteStride of 0"},
        {ATTRIBUTES "'byteStride': 6", "cannot have a byteStride of 6"},
        {ATTRIBUTES "'byteStride': 260", "cannot have a byteStride of 260"},
        {ATTRIBUTES "'byteStride': 12, 'filter': 'OCTAHEDRAL'", "OCTAHEDRAL cannot have"},
        {ATTRIBUTES "'byteStride': 4, 'filter': 'QUATERNION'", "QUATERNION cannot have"},
        {ATTRIBUTES "'byteStride': 12, 'filter': 'COLOR'", "COLOR cannot have"},
        {ATTRIBUTES "'byteStride': 16", "do not fit a view of 48"},
        {ATTRIBUTES "'byteStride': 12, 'byteOffset': 4", "pass the end of a buffer"},
        {"'mode': 'INDICES', 'count': 4, 'byteStride': 12", "INDICES with filter NONE cannot"},
        {"'mode': 'INDICES', 'count': 4, 'byteStride': 4, 'filter': 'EXPONENTIAL'", "cannot have"},
        {"'mode': 'TRIANGLES', 'count': 4, 'byteStride': 4", "not whole triangles"},
        {"'mode': 'TRIANGLES', 'count': 12, 'byteStride': 4", "damaged or cut short"},
    };
    pack_vertices(corners, 12);
    for (size_t i = 0; i < DRL_COUNT_OF(faults); i++) {
        cr_assert_null(load((sample){EXT, faults[i][0], 48, POSITIONS, AS_POSITIONS, true}));
        assert_failure(DRL_ERROR_FORMAT, "bufferViews[1]: " EXT ": ");
        assert_failure(DRL_ERROR_FORMAT, faults[i][1]);
    }
    cr_assert_eq(test_store_count(), 0);
}

Test(gltf_meshopt, a_stream_cut_anywhere_is_refused) {
    pack_vertices(corners, 12);
    while (--packed_size > 0) {
        cr_assert_null(
            load((sample){EXT, ATTRIBUTES "'byteStride': 12", 48, POSITIONS, AS_POSITIONS, false}));
        assert_failure(DRL_ERROR_FORMAT, "damaged or cut short");
    }
}

Test(gltf_meshopt, a_claim_of_gigabytes_is_refused) {
    pack_vertices(corners, 12);
    cr_assert_null(load((sample){EXT, "'mode': 'ATTRIBUTES', 'count': 300000000, 'byteStride': 12",
                                 3600000000, POSITIONS, AS_POSITIONS, false}));
    assert_failure(DRL_ERROR_LIMIT, "it unpacks to more than");
}
