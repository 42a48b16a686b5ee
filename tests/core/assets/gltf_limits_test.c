#include "tests/support/peak.h"

#include <drawlane/drawlane.h>

#include <jansson.h>
#include <stdio.h>
#include <time.h>

PEAK_SUITE(gltf_limits);

/* The reader stops at 32 MiB, and its arenas grow by doubling. */
#define WHOLE_ALLOWANCE (100 * TEST_MIB)

#define START "{'asset': {'version': '2.0'}, "
#define ONE_NODE "'nodes': [{'mesh': 0}], "
#define ONE_PART "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], "
#define ZEROS(type, count) "{'componentType': 5126, 'type': '" type "', 'count': " #count "}"
#define SIXTEEN_BYTES                                                                              \
    "'buffers': [{'uri': 'data:;base64,AAAAAAAAAAAAAAAAAAAAAA==', 'byteLength': 16}],"             \
    "'bufferViews': [{'buffer': 0, 'byteLength': 16}], "

static drl_model load_text(const char *start, const char *repeated, uint32_t count,
                           const char *end) {
    test_text_add(START, 1);
    test_text_add(start, 1);
    test_text_add(repeated, count);
    test_text_add(end, 1);
    const test_path path = test_text_write("model.gltf");
    const drl_model model = drl_model_load(peak_store, path.text);
    cr_assert_eq(remove(path.text), 0);
    return model;
}

static void assert_refused(drl_model model, drl_result code, const char *cause, size_t most) {
    cr_assert_eq(model.generation, 0);
    assert_failure(code, cause);
    assert_peak_below(most);
}

static void assert_free_refusal(const char *members, drl_result code, const char *cause) {
    assert_refused(load_text(members, "", 0, "}"), code, cause, 256 * TEST_KIB);
}

static void assert_allowance_ends(drl_model model) {
    assert_refused(model, DRL_ERROR_LIMIT, "it unpacks to more than", WHOLE_ALLOWANCE);
}

Test(gltf_limits, a_claim_of_gigabytes_of_zeros_costs_nothing) {
    static const char *const claims[] = {
        ONE_NODE ONE_PART "'accessors': [" ZEROS("VEC3", 4000000000) "]",
        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
                 "'accessors': [" ZEROS(
                     "VEC3", 3) ","
                                "{'componentType': 5125, 'type': 'SCALAR', 'count': 4000000000}]",
        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
                 "'accessors': [" ZEROS(
                     "VEC3", 4000000000) ","
                                         "{'componentType': 5125, 'type': 'SCALAR', 'count': 3}]",
        ONE_PART "'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing':"
                 "{'attributes': {'SCALE': 1}}}}],"
                 "'accessors': [" ZEROS("VEC3", 3) "," ZEROS("VEC3", 4000000000) "]",
        "'nodes': [{}], 'accessors': [" ZEROS(
            "SCALAR",
            4000000000) "],"
                        "'animations': [{'samplers': [{'input': 0, 'output': 0}],"
                        "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]",
        ONE_NODE ONE_PART SIXTEEN_BYTES
        "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 4000000000,"
        "'sparse': {'count': 1, 'values': {'bufferView': 0},"
        "'indices': {'bufferView': 0, 'componentType': 5121}}}]",
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(claims); i++) {
        assert_free_refusal(claims[i], DRL_ERROR_LIMIT, "it unpacks to more than");
    }
}

Test(gltf_limits, a_length_is_held_against_the_bytes_that_are_there) {
    assert_free_refusal(ONE_NODE ONE_PART SIXTEEN_BYTES
                        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3',"
                        "'count': 4000000000}]",
                        DRL_ERROR_FORMAT, "pass the end of bufferViews[0]");
    assert_free_refusal(ONE_NODE ONE_PART SIXTEEN_BYTES
                        "'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3,"
                        "'sparse': {'count': 4000000000, 'values': {'bufferView': 0},"
                        "'indices': {'bufferView': 0, 'componentType': 5121}}}]",
                        DRL_ERROR_FORMAT, "pass the end of bufferViews[0]");
    assert_free_refusal(
        ONE_NODE ONE_PART
        "'buffers': [{'uri': 'data:,', 'byteLength': 4000000000}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 4000000000}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}]",
        DRL_ERROR_FORMAT, "it has 0 bytes of 4000000000");
    assert_free_refusal("'nodes': [{'mesh': 4000000000}]", DRL_ERROR_FORMAT,
                        "there is no meshes[4000000000]");
    const char glb[] = "glTF\2\0\0\0\xF0\xFF\xFF\xFF";
    assert_refused(drl_model_load_memory(peak_store, glb, sizeof(glb), NULL), DRL_ERROR_FORMAT,
                   "cut short", TEST_KIB);
}

Test(gltf_limits, one_accessor_cannot_be_unpacked_over_and_over) {
    assert_allowance_ends(
        load_text(ONE_NODE "'accessors': [" ZEROS("VEC3", 300000) "],"
                                                                  "'meshes': [{'primitives': [",
                  "{'attributes': {'POSITION': 0}},", 300, "{}]}]}"));
    assert_allowance_ends(load_text(
        "'nodes': [{}], 'accessors': [" ZEROS("SCALAR", 300000) "," ZEROS(
            "VEC3",
            300000) "],"
                    "'animations': [{'samplers': [{'input': 0, 'output': 1}], 'channels': [",
        "{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}},", 300,
        "{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]}"));
}

Test(gltf_limits, morph_targets_are_paid_for_before_they_are_made) {
    const drl_model model = load_text(
        ONE_NODE "'accessors': [" ZEROS(
            "VEC3",
            30000) "],"
                   "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [",
        "{},", 10000, "{}]}]}]}");
    assert_refused(model, DRL_ERROR_LIMIT, "it unpacks to more than", 8 * TEST_MIB);
}

Test(gltf_limits, instances_are_paid_for_as_the_entities_that_they_become) {
    assert_allowance_ends(load_text(
        ONE_PART "'accessors': [" ZEROS("VEC3", 3) "," ZEROS("VEC3", 100000) "], 'nodes': [",
        "{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 1}}}},",
        100, "{}]}"));
}

Test(gltf_limits, a_mesh_that_many_nodes_show_is_kept_once) {
    const drl_model model =
        load_text(ONE_PART "'accessors': [" ZEROS("VEC3", 300000) "], 'nodes': [", "{'mesh': 0},",
                  1000, "{}]}");
    cr_assert(model.generation, "%s", drl_error_message());
    assert_peak_below(20 * TEST_MIB);
}

Test(gltf_limits, a_skin_has_at_most_4096_joints) {
    const drl_model model = load_text(
        "'nodes': [{'mesh': 0, 'skin': 0}], 'accessors': [" ZEROS("VEC3", 3) "," ZEROS(
            "VEC4", 3) "], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1,"
                       "'WEIGHTS_0': 1}}]}], 'skins': [{'joints': [",
        "0,", 4096, "0]}]}");
    assert_refused(model, DRL_ERROR_LIMIT, "4097 joints, past the limit of 4096", TEST_MIB);
}

static drl_model load_nested(uint32_t levels) {
    test_text_add(START "'name': '[[\\'[[\\\\', 'extras': ", 1);
    test_text_add("[", levels - 1);
    test_text_add("]", levels - 1);
    test_text_add("}", 1);
    return drl_model_load(peak_store, test_text_write("nested.gltf").text);
}

Test(gltf_limits, json_has_at_most_128_levels) {
    assert_refused(load_nested(129), DRL_ERROR_LIMIT, "limit of 128 levels", 4 * TEST_KIB);
    cr_assert(load_nested(128).generation, "%s", drl_error_message());
}

Test(gltf_limits, too_many_values_cost_only_their_text) {
    const drl_model model =
        load_text("'extras': [", "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,", 1 << 21, "0]}");
    assert_refused(model, DRL_ERROR_LIMIT, "values, past the limit of 33554432", 65 * TEST_MIB);
}

Test(gltf_limits, a_tree_of_nodes_may_have_any_depth) {
    enum {
        DEPTH = 100000
    };
    /* Node 0 is the leaf, and each later one is the parent of the one before. */
    const drl_model model =
        load_text("'nodes': [{}", ",{'translation': [0, 1, 0], 'children': [%u]}", DEPTH, "]}");
    drl_world *world = drl_world_create();
    cr_assert(drl_model_spawn(world, peak_store, model).generation, "%s", drl_error_message());
    assert_ok(drl_world_advance(world, 0.01));
    cr_assert_eq(drl_entity_count(world), DEPTH + 2);
    drl_world_destroy(world);
    assert_peak_below((size_t)DEPTH * 2 * TEST_KIB);
}

Test(gltf_limits, a_data_uri_is_gone_through_once_however_often_it_is_used) {
    enum {
        USES = 20000
    };
    const char *sixteen_bytes = "AAAAAAAAAAAAAAAA";
    test_text_add(START ONE_NODE "'bufferViews': [{'buffer': 0, 'byteLength': 12}], 'accessors': "
                                 "[{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', "
                                 "'count': 1}], 'buffers': [{'byteLength': 12, 'uri': 'data:,",
                  1);
    test_text_add(sixteen_bytes, 1 << 18);
    test_text_add("'}], 'textures': [{'source': 0}], 'images': [{'uri': 'data:,P5 1 1 255 ", 1);
    test_text_add(sixteen_bytes, 1 << 18);
    test_text_add("'}], 'materials': [", 1);
    test_text_add("{'emissiveTexture': {'index': 0}, 'normalTexture': {'index': 0}},", USES);
    test_text_add("{}], 'meshes': [{'primitives': [", 1);
    test_text_add("{'mode': 0, 'attributes': {'POSITION': 0}, 'material': %u},", USES);
    test_text_add("{'attributes': {}}]}]}", 1);
    const test_path path = test_text_write("model.gltf");

    /* Against the time to parse the same text, so that the machine's speed plays no part. */
    const clock_t start = clock();
    json_decref(json_load_file(path.text, 0, NULL));
    const clock_t parsed = clock();
    cr_assert(drl_model_load(peak_store, path.text).generation, "%s", drl_error_message());
    cr_assert_lt(clock() - parsed, 10 * (parsed - start));
}
