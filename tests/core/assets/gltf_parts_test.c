/* What a glTF file holds beyond plain geometry. */
#include "tests/core/assets/fixture.h"

#include "core/assets/formats/gltf/accessors.h"
#include "core/assets/formats/gltf/buffers.h"
#include "core/assets/formats/gltf/reader.h"
#include "core/base/text.h"
#include "tests/support/gltf.h"

#include <math.h>

ASSET_SUITE(gltf_parts);

#define ONE_NODE "'nodes': [{'mesh': 0}], "
#define BYTES "'componentType': 5121, 'type': 'VEC4', 'count': 3"

/* Accessor 0. */
static void add_triangle(void) {
    test_gltf_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

static const drl_model_data *load(test_path path) {
    const drl_model_data *model = drl_model_get(test_store, drl_model_load(test_store, path.text));
    cr_assert_not_null(model, "%s", drl_error_message());
    return model;
}

static const drl_mesh_part *first_part(const drl_model_data *model) {
    return drl_mesh_get(test_store, model->nodes[0].mesh)->parts;
}

Test(gltf_parts, matrix_columns_start_at_multiples_of_four_bytes) {
    test_gltf_values("'componentType': 5121, 'type': 'MAT2', 'count': 2", uint8_t, 1, 2, 0, 0, 3, 4,
                     0, 0, 5, 6, 0, 0, 7, 8);
    test_gltf_values("'componentType': 5122, 'type': 'MAT3', 'count': 1", int16_t, 1, 2, 3, 0, 4, 5,
                     6, 0, 7, 8, -9, 0);
    const test_path path = test_gltf_write("model.gltf", "'nodes': []");
    drl_gltf gltf = {.path = path.text};
    drl_blob text = {0};
    assert_ok(drl_file_read(path.text, &text));
    assert_ok(drl_json_parse(drl_blob_bytes(text), &gltf.json_arena, &gltf.root));
    drl_free(text.data);
    drl_gltf_values values;
    assert_ok(drl_gltf_accessor(&gltf, 0, &gltf.scratch, &values));
    assert_floats(values.numbers, 1, 2, 3, 4, 5, 6, 7, 8);
    assert_ok(drl_gltf_accessor(&gltf, 1, &gltf.scratch, &values));
    assert_floats(values.numbers, 1, 2, 3, 4, 5, 6, 7, 8, -9);
    drl_gltf_buffers_free(&gltf);
    drl_arena_free(&gltf.scratch);
    drl_arena_free(&gltf.json_arena);
}

Test(gltf_parts, five_maps_keep_their_sets_transforms_and_encodings) {
    add_triangle();
    test_gltf_floats("VEC2", 0, 0, 1, 0, 0, 1);
    test_gltf_floats("VEC2", 5, 5, 6, 5, 5, 6);
    test_gltf_floats("VEC4", 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1);
    test_write_png("grey.png", 2, 0x808080);
    const drl_mesh_part *part = first_part(load(test_gltf_write(
        "model.gltf", ONE_NODE
        "'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 0, 'NORMAL': 0,"
        " 'TEXCOORD_0': 1, 'TEXCOORD_3': 2, 'TANGENT': 3}}]}],"
        "'images': [{'uri': 'grey.png'}], 'textures': [{'source': 0}],"
        "'materials': [{'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0},"
        " 'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
        "  {'texCoord': 3, 'scale': [2, 3], 'rotation': 0.5, 'offset': [4, 5]}}}},"
        " 'normalTexture': {'index': 0, 'scale': 0.25}, 'emissiveTexture': {'index': 0},"
        " 'occlusionTexture': {'index': 0, 'texCoord': 3, 'strength': 0.75},"
        " 'emissiveFactor': [1, 0.5, 0], 'extensions':"
        " {'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}]")));
    const drl_material_desc *material = drl_material_get(test_store, part->material);
    assert_floats(part->uvs, 0, 0, 1, 0, 0, 1);
    assert_floats(part->second_uvs, 5, 5, 6, 5, 5, 6);
    assert_floats(part->tangents, 1, 0, 0, -1);
    assert_floats(&material->color_map.scale, 2, 3, 0.5f, 4, 5);
    assert_floats(&material->normal_strength, 0.25f, 0.75f);
    assert_floats(&material->emission, 4, 2, 0);
    const drl_map maps[] = {material->color_map, material->emission_map, material->normal_map,
                            material->metallic_roughness_map, material->occlusion_map};
    for (size_t i = 0; i < DRL_COUNT_OF(maps); i++) {
        cr_assert_eq(drl_texture_get(test_store, maps[i].texture)->format,
                     i < 2 ? DRL_FORMAT_SRGBA8 : DRL_FORMAT_RGBA8);
        cr_assert_eq(maps[i].uses_second_uvs, i == 0 || i == 4);
    }
    cr_assert_eq(test_store_count(), 5, "a model, a mesh, a material, and the image in both ways");
}

Test(gltf_parts, a_vertex_keeps_its_four_strongest_joints) {
    add_triangle();
    test_gltf_values(BYTES, uint8_t, 0, 1, 2, 3, 1, 200, 200, 200, 1, 0, 0, 0);
    test_gltf_values(BYTES ", 'normalized': true", uint8_t, 51, 1, 51, 2, 255, 0, 0, 0, 255, 0, 0,
                     0);
    test_gltf_values(BYTES, uint8_t, 4, 5, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    test_gltf_floats("VEC4", 0.3f, 0.25f, 0.001f, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    const drl_mesh_part *part = first_part(load(test_gltf_write(
        "model.gltf", "'nodes': [{'mesh': 0, 'skin': 0}, {}, {}, {}, {}, {}, {}],"
                      "'skins': [{'joints': [1, 2, 3, 4, 5, 6]}], 'meshes': [{'primitives':"
                      " [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2,"
                      " 'JOINTS_1': 3, 'WEIGHTS_1': 4}}]}]")));
    assert_floats(part->joints, 0, 4, 2, 5, 1, 0, 0, 0);
    assert_floats(part->weights, 0.2f, 0.3f, 0.2f, 0.25f, 1, 0, 0, 0);
}

Test(gltf_parts, morph_targets_may_be_sparse_or_lack_positions_and_count_in_the_bounds) {
    add_triangle();
    test_gltf_values("'componentType': 5121, 'type': 'SCALAR', 'count': 1", uint8_t, 2);
    test_gltf_floats("VEC3", 0, 8, 0);
    /* The extra accessor after this one has no view. */
    test_gltf_values("'componentType': 5121, 'type': 'SCALAR', 'count': 1},"
                     "{'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1,"
                     " 'indices': {'bufferView': 1, 'componentType': 5121},"
                     " 'values': {'bufferView': 2}}",
                     uint8_t, 0);
    const drl_model_data *model = load(test_gltf_write(
        "model.gltf",
        "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0, -0.5], 'translation': [0, 0, 2]}],"
        "'meshes': [{'weights': [1, 0.25], 'primitives': [{'attributes': {'POSITION': 0,"
        " 'NORMAL': 0}, 'targets': [{'NORMAL': 0}, {'POSITION': 4}]}]}]"));
    assert_floats(first_part(model)->morph_positions, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                  0, 8, 0);
    assert_floats(first_part(model)->morph_normals, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    assert_floats(model->nodes[0].morph_weights, 1, 0.25f);
    assert_floats(&model->bounds, 0, -3, 0, 1, 3, 2);
}

Test(gltf_parts, offsets_of_tangents_are_kept_only_with_tangents) {
    add_triangle();
    test_gltf_floats("VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    const drl_mesh_part *parts = first_part(load(test_gltf_write(
        "model.gltf", ONE_NODE
        "'meshes': [{'primitives': ["
        "{'attributes': {'POSITION': 0, 'NORMAL': 0, 'TANGENT': 1}, 'targets': [{}, {'TANGENT': "
        "0}]},"
        "{'attributes': {'POSITION': 0, 'NORMAL': 0, 'TANGENT': 1}, 'targets': [{'NORMAL': 0}]},"
        "{'attributes': {'POSITION': 0, 'NORMAL': 0}, 'targets': [{'TANGENT': 0}]}]}]")));
    assert_floats(parts[0].morph_tangents, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    cr_assert(!parts[1].morph_tangents && !parts[2].morph_tangents);
}

/* Uses every part of the reader. The test puts `fault` in place of `sound`. */
static test_path write_whole(const char *sound, const char *fault) {
    static const char whole[] =
        "'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{'mesh': 0, 'skin': 0},"
        " {'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        " {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes':"
        "  {'TRANSLATION': 0, 'SCALE': 0}}}}],"
        "'meshes': [{'weights': [1], 'primitives': [{'material': 0, 'targets': [{'POSITION': 0}],"
        " 'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 1}}]}],"
        "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 3}],"
        "'materials': [{'normalTexture': {'index': 0}}], 'textures': [{'source': 0}],"
        "'images': [{'uri': 'grey.png'}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}],"
        "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot'}]}},"
        "'animations': [{'samplers': [{'input': 2, 'output': 0}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'scale'}}]}]";
    const char *place = strstr(whole, sound);
    cr_assert_not_null(place, "%s", sound);
    return test_gltf_write("whole.gltf", "%.*s%s%s", (int)(place - whole), whole, fault,
                           place + strlen(sound));
}

static void add_data_of_whole(void) {
    add_triangle();
    test_gltf_values(BYTES, uint8_t, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    test_gltf_floats("SCALAR", 0, 1, 2);
    test_gltf_floats("MAT4", [0] = 1, [5] = 1, [10] = 1, [15] = 1, 1, [21] = 1, [26] = 1, [31] = 1);
    test_gltf_floats("SCALAR", 0, 2, 1);
    test_gltf_floats("VEC3", 1, 1, 1);
    test_write_png("grey.png", 2, 0x808080);
}

Test(gltf_parts, each_fault_is_named_with_its_place_and_leaves_nothing) {
    static const char *const faults[][3] = {
        {"[0, 1, 2]", "[0, 7]", "scenes[0]: there is no nodes[7]"},
        {"'scenes'", "'scene': 1, 'scenes'", "there is no scenes[1]"},
        {"'camera': 0", "'children': [2, 2]", "nodes[1]: nodes[2] has two parents"},
        {"'skin': 0", "'skin': 1", "nodes[0]: there is no skins[1]"},
        {"[1, 2], 'inv", "[1, 9], 'inv", "skins[0]: there is no nodes[9]"},
        {"[1, 2], 'inv", "[1], 'inv", "names joint 1, and skins[0] has only 1"},
        {"[1, 2], 'inv", "[1, 2, 0], 'inv", "only 2 inverseBindMatrices"},
        {"Matrices': 3", "Matrices': 0", "inverseBindMatrices needs 16 numbers"},
        {", 'WEIGHTS_0': 1", "", "primitives[0]: it needs both JOINTS_0 and WEIGHTS_0"},
        {"[{'POSITION': 0}]", "[{'POSITION': 5}]", "targets[0]: POSITION has 1 elements"},
        {"'weights': [1]", "'weights': ['1']", "weights[0] must be a finite number"},
        {"'SCALE': 0", "'SCALE': 5", "instancing: SCALE has 1 elements, for 3 instances"},
        {"'yfov': 1, ", "", "cameras[0]: perspective: yfov is missing"},
        {"'spot'", "'area'", "lights[0]: type cannot be \"area\""},
        {"'light': 0", "'light': 1", "there is no lights[1]"},
        {"grey.png", "data.bin", "materials[0]: normalTexture: textures[0]: images[0]: "},
        {"grey.png", "file:grey.png", "neither data nor a relative path"},
        {"'input': 2", "'input': 4", "animations[0]: channels[0]: samplers[0]: the time of key 2"},
        {"'input': 2, ", "", "input is missing"},
        {"'output': 0", "'output': 5", "output has 1 elements, and its 3 keys need 3"},
        {"'output': 0", "'output': 0, 'interpolation': 'CUBICSPLINE'", "its 3 keys need 9"},
        {"'output': 0", "'output': 0, 'interpolation': 'SMOOTH'", "cannot be \"SMOOTH\""},
        {"'scale'", "'rotation'", "output needs 4 numbers"},
        {"'sampler': 0", "'sampler': 1", "there is no samplers[1]"},
        {"'node': 1", "'node': 3", "channels[0]: there is no nodes[3]"},
    };
    add_data_of_whole();
    for (size_t i = 0; i < DRL_COUNT_OF(faults); i++) {
        const test_path path = write_whole(faults[i][0], faults[i][1]);
        cr_assert_eq(drl_model_load(test_store, path.text).generation, 0, "%s", faults[i][1]);
        assert_failure(drl_error_code(), "whole.gltf: ");
        assert_failure(drl_error_code(), faults[i][2]);
        cr_assert_eq(test_store_count(), 0);
    }
}

Test(gltf_parts, any_allocation_may_fail) {
    add_data_of_whole();
    const test_path path = write_whole("", "");
    drl_model model = {0};
    long successes = 0;
    do {
        assert_ok(drl_model_release(test_store, model));
        cr_assert_eq(test_store_count(), 0);
        test_allocator_fail_after(successes++);
        model = drl_model_load(test_store, path.text);
        cr_assert(model.generation || drl_error_code() == DRL_ERROR_MEMORY, "%s",
                  drl_error_message());
    } while (test_allocator_has_failed());
    cr_assert(model.generation && successes > 20);
}

Test(gltf_parts, a_few_bytes_cannot_ask_for_much_memory) {
    test_gltf_values(BYTES "}, {'componentType': 5126, 'type': 'VEC3', 'count': 4000000000},"
                           "{'componentType': 5126, 'type': 'VEC3', 'count': 300000},"
                           "{'componentType': 5126, 'type': 'VEC3', 'count': 3",
                     uint8_t, 0);
    char targets[4096] = "{}";
    char parts[4096] = "";
    for (int i = 0; i < 100; i++) {
        drl_text_append(targets, sizeof(targets), ", {}");
        drl_text_append(parts, sizeof(parts), "%s{'attributes': {'POSITION': 2}}", i ? ", " : "");
    }
    const test_path paths[] = {
        test_gltf_write("long.gltf",
                        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 1}}]}]"),
        test_gltf_write("parts.gltf", ONE_NODE "'meshes': [{'primitives': [%s]}]", parts),
        test_gltf_write("targets.gltf",
                        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 2},"
                                 " 'targets': [%s]}]}]",
                        targets),
        test_gltf_write("instances.gltf",
                        "'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing':"
                        " {'attributes': {'SCALE': 2}}}}],"
                        "'meshes': [{'primitives': [{'attributes': {'POSITION': 3}}]}]"),
    };
    for (size_t i = 0; i < DRL_COUNT_OF(paths); i++) {
        cr_assert_eq(drl_model_load(test_store, paths[i].text).generation, 0, "%s", paths[i].text);
        assert_failure(DRL_ERROR_LIMIT, "it unpacks to more than");
    }
}

#define INDICES "'componentType': 5121, 'type': 'SCALAR', 'count': 3"

Test(gltf_parts, an_indexed_part_keeps_only_the_vertices_that_it_uses) {
    test_gltf_floats("VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
    test_gltf_values(INDICES, uint8_t, 4, 1, 3);
    test_gltf_floats("VEC3", 0, 7, 0, 0, 8, 0, 0, 9, 0);
    test_gltf_values(INDICES "}, {'componentType': 5126, 'type': 'VEC3', 'count': 5, 'sparse':"
                             " {'count': 3, 'indices': {'bufferView': 3, 'componentType': 5121},"
                             " 'values': {'bufferView': 2}}",
                     uint8_t, 0, 2, 3);
    const drl_mesh_part *parts = first_part(load(test_gltf_write(
        "model.gltf", ONE_NODE
        "'meshes': [{'primitives': [{'indices': 1, 'targets': [{'POSITION': 4}],"
        " 'attributes': {'POSITION': 0, 'COLOR_0': 0}},"
        " {'indices': 3, 'targets': [{'POSITION': 4}], 'attributes': {'POSITION': 0}}]}]")));
    cr_assert(parts[0].vertex_count == 3 && parts[1].vertex_count == 3);
    assert_array(uint32_t, parts[0].indices, 0, 1, 2);
    assert_floats(parts[0].positions, 4, 0, 0, 1, 0, 0, 3, 0, 0);
    assert_floats(parts[0].colors, 4, 0, 0, 1, 1, 0, 0, 1, 3, 0, 0, 1);
    assert_floats(parts[0].morph_positions, 0, 0, 0, 0, 0, 0, 0, 9, 0);
    assert_floats(parts[1].positions, 0, 0, 0, 2, 0, 0, 3, 0, 0);
    assert_floats(parts[1].morph_positions, 0, 7, 0, 0, 8, 0, 0, 9, 0);
}

Test(gltf_parts, only_what_is_kept_counts_against_the_size_limit) {
    test_gltf_values(INDICES "}, {'componentType': 5126, 'type': 'VEC3', 'count': 300000", uint8_t,
                     0, 1, 2);
    char parts[8192] = "";
    for (int i = 0; i < 100; i++) {
        drl_text_append(parts, sizeof(parts), "%s{'indices': 0, 'attributes': {'POSITION': 1}}",
                        i ? ", " : "");
    }
    const drl_model_data *model =
        load(test_gltf_write("parts.gltf", ONE_NODE "'meshes': [{'primitives': [%s]}]", parts));
    cr_assert_eq(first_part(model)[99].vertex_count, 3);

    /* Five targets of 3.6 MB fit in the limit once, and not twice. */
    model = load(test_gltf_write(
        "targets.gltf",
        ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 1},"
                 " 'targets': [{'POSITION': 1}, {'POSITION': 1}, {'POSITION': 1}, {'POSITION': 1},"
                 " {'POSITION': 1}]}]}]"));
    cr_assert_eq(first_part(model)->morph_count, 5);
}

Test(gltf_parts, normals_and_tangents_that_point_nowhere_are_dropped) {
    add_triangle();
    test_gltf_floats("VEC3", [8] = 0);
    test_gltf_floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, INFINITY);
    test_gltf_floats("VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    test_gltf_floats("VEC4", 1, 0, 0, 1, NAN, 0, 0, 1, 1, 0, 0, 1);
    test_gltf_floats("VEC4", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    static const struct {
        int normals, tangents;
        bool keeps_normals, keeps_tangents;
    } cases[] = {{0, 3, true, true},
                 {1, 3, false, false},
                 {2, 3, false, false},
                 {0, 4, true, false},
                 {0, 5, true, false}};
    for (size_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        const char name[] = {(char)('a' + i), '\0'};
        const drl_mesh_part *part = first_part(load(
            test_gltf_write(name,
                            ONE_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0,"
                                     " 'NORMAL': %d, 'TANGENT': %d}}]}]",
                            cases[i].normals, cases[i].tangents)));
        cr_assert_eq(part->normals != NULL, cases[i].keeps_normals, "case %zu", i);
        cr_assert_eq(part->tangents != NULL, cases[i].keeps_tangents, "case %zu", i);
    }
}
