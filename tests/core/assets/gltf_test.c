#include "tests/core/assets/fixture.h"

#include <stdio.h>

ASSET_SUITE(gltf);

/* Four corners of a square, each followed by four bytes of colour; then indices. */
static const struct __attribute__((packed)) {
    struct {
        float position[3];
        uint8_t color[4];
    } vertices[4];
    uint16_t indices[4];
} binary = {
    {{{0, 0, 0}, {255, 0, 0, 255}},
     {{1, 0, 0}, {0, 51, 0, 255}},
     {{0, 1, 0}, {0}},
     {{1, 1, 0}, {0}}},
    {0, 1, 2, 3},
};

static const char sound[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],\n"
    " \"nodes\": [{\"name\": \"root\", \"children\": [1], \"translation\": [10, 0, 0]},\n"
    "   {\"name\": \"leaf\", \"mesh\": 0, \"matrix\": [-2,0,0,0, 0,2,0,0, 0,0,2,0, 0,5,0,1]}],\n"
    " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"COLOR_0\": 1},\n"
    "   \"indices\": 2, \"mode\": 5, \"material\": 0}]}],\n"
    " \"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [1, 0.5, 0, 1]},\n"
    "   \"alphaMode\": \"MASK\", \"doubleSided\": true}],\n"
    " \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 4, \"type\": "
    "\"VEC3\"},\n"
    "   {\"bufferView\": 0, \"byteOffset\": 12, \"componentType\": 5121, \"normalized\": true,\n"
    "    \"type\": \"VEC4\", \"count\": 4},\n"
    "   {\"bufferView\": 1, \"componentType\": 5123, \"type\": \"SCALAR\", \"count\": 4}],\n"
    " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 64, \"byteStride\": 16},\n"
    "   {\"buffer\": 0, \"byteOffset\": 64, \"byteLength\": 8}],\n"
    " \"buffers\": [{\"uri\": \"my%20data.bin\", \"byteLength\": 72}]}\n";

static const char *changed(const char *old, const char *new) {
    static char text[4096];
    const char *place = strstr(sound, old);
    cr_assert_not_null(place, "%s", old);
    snprintf(text, sizeof(text), "%.*s%s%s", (int)(place - sound), sound, new, place + strlen(old));
    return text;
}

static const drl_model_data *load_bytes(const void *bytes, size_t size) {
    test_write_file("my data.bin", &binary, sizeof(binary));
    return drl_model_get(test_store, drl_model_load_memory(test_store, bytes, size,
                                                           test_scratch_path("model.gltf").text));
}

static const drl_model_data *load(const char *text) {
    return load_bytes(text, strlen(text));
}

static const drl_mesh_part *part_of(const drl_model_data *model) {
    cr_assert_not_null(model, "%s", drl_error_message());
    return drl_mesh_get(test_store, model->nodes[1].mesh)->parts;
}

static void assert_sound(const drl_model_data *model) {
    const drl_mesh_part *part = part_of(model);
    cr_assert(model->node_count == 2 && model->nodes[1].parent == 0);
    cr_assert_str_eq(model->nodes[1].name, "leaf");
    assert_floats(model->nodes[1].scale.raw, -2, 2, 2);
    assert_floats(&model->bounds, 8, 5, 0, 10, 7, 0);
    assert_floats(part->colors, 1, 0, 0, 1, 0, 0.2f, 0, 1);
    assert_array(uint32_t, part->indices, 0, 1, 2, 1, 3, 2);
    const drl_material_desc *material = drl_material_get(test_store, part->material);
    assert_floats(&material->color, 1, 0.5f, 0, 1);
    cr_assert(material->blend == DRL_BLEND_CUTOUT && material->is_double_sided &&
              material->metallic == 1);
}

static size_t make_glb(uint8_t *file) {
    const char *json = changed("\"uri\": \"my%20data.bin\", ", "");
    const uint32_t length = ((uint32_t)strlen(json) + 3) / 4 * 4;
    const uint32_t start[] = {0x46546C67, 2, 28 + length + sizeof(binary), length, 0x4E4F534A};
    const uint32_t chunk[] = {sizeof(binary), 0x004E4942};
    memcpy(file, start, sizeof(start));
    snprintf((char *)file + 20, length + 1, "%-*s", (int)length, json);
    memcpy(file + 20 + length, chunk, sizeof(chunk));
    memcpy(file + 28 + length, &binary, sizeof(binary));
    return start[2];
}

Test(gltf, external_binary_and_embedded_data_read_alike) {
    uint8_t glb[4096];
    assert_sound(load(sound));
    assert_sound(load_bytes(glb, make_glb(glb)));
    assert_sound(load(changed("my%20data.bin",
                              "data:application/octet-stream;base64,"
                              "AAAAAAAAAAAAAAAA/wAA/wAAgD8AAAAAAAAAAAAzAP8AAAAAAACAPwAAAAAAAAAA"
                              "AACAPwAAgD8AAAAAAAAAAAAAAQACAAMA")));
}

Test(gltf, it_reads_the_same_however_it_was_saved) {
    assert_sound(load(changed("{", "\xEF\xBB\xBF\r\n\t{")));
    assert_sound(load(changed("my%20data.bin", ".\\\\my data.bin")));
    assert_sound(
        load(changed("\"mode\": 5", "\"mode\": 5.0, \"extras\": 123456789012345678901234567890")));
    assert_sound(load(changed("\"scene\": 0, \"scenes\": [{\"nodes\": [0]}],", "")));
    assert_sound(load(changed("leaf", "leaf\\u0000\\u0000")));
    uint8_t wide[2 * sizeof(sound)] = {0xFF, 0xFE};
    for (size_t i = 0; sound[i]; i++) {
        wide[2 + 2 * i] = (uint8_t)sound[i];
    }
    assert_sound(load_bytes(wide, sizeof(wide)));
}

Test(gltf, each_extension_that_is_not_read_gives_a_warning) {
    assert_sound(load(changed("\"scene\": 0", "\"extensionsUsed\": [\"KHR_materials_fuzz\","
                                              " \"KHR_materials_unlit\", \"EXT_other\"]")));
    cr_assert_eq(test_log_count("model.gltf: the extension KHR_materials_fuzz is not"), 1);
    cr_assert(test_log_count("EXT_other") == 1 && test_log_count("") == 2);
}

Test(gltf, loops_fans_and_sparse_values_are_written_out) {
    assert_array(uint32_t, part_of(load(changed("\"mode\": 5", "\"mode\": 2")))->indices, 0, 1, 1,
                 2, 2, 3, 3, 0);
    assert_array(uint32_t, part_of(load(changed("\"mode\": 5", "\"mode\": 6")))->indices, 1, 2, 0,
                 2, 3, 0);
    const char *sparse =
        "\"VEC3\", \"sparse\": {\"count\": 1, \"values\": {\"bufferView\": 0, \"byteOffset\": 48},"
        " \"indices\": {\"bufferView\": 1, \"byteOffset\": 2, \"componentType\": 5123}}";
    assert_floats(part_of(load(changed("\"VEC3\"", sparse)))->positions, 0, 0, 0, 1, 1, 0, 0, 1, 0);
}

Test(gltf, each_fault_is_named_with_its_place_and_leaves_nothing) {
    static const char *const faults[][3] = {
        {"\"count\": 4, \"type\": \"VEC3\"", "\"count\": 5, \"type\": \"VEC3\"",
         "accessors[0]: 5 elements"},
        {"\"count\": 4, \"type\": \"VEC3\"", "\"count\": 4294967294, \"type\": \"VEC3\"",
         "pass the end"},
        {"\"count\": 4, \"type\": \"VEC3\"", "\"count\": -1, \"type\": \"VEC3\"",
         "count must be a whole"},
        {"\"VEC4\", \"count\": 4", "\"VEC4\", \"count\": 3", "COLOR_0 has 3 elements"},
        {"\"VEC3\"", "\"VEC2\"", "POSITION needs 3 numbers"},
        {"\"byteOffset\": 64", "\"byteOffset\": 4294967290", "bufferViews[1]: 8 bytes"},
        {"\"byteOffset\": 64", "\"byteOffset\": 16", "an index of 16256"},
        {"\"byteStride\": 16", "\"byteStride\": 4", "overlap"},
        {"\"byteLength\": 72", "\"byteLength\": 73", "my%20data.bin is cut short"},
        {"5123", "5122", "must be unsigned"},
        {"\"mesh\": 0", "\"mesh\": 1", "nodes[1]: there is no meshes[1]"},
        {"\"material\": 0", "\"material\": \"red\"", "primitives[0]: material must be"},
        {"\"mesh\": 0", "\"children\": [0]", "its own ancestor"},
        {"[10, 0, 0]", "[10, 0]", "translation must be 3 finite numbers"},
        {"MASK", "FROSTED", "materials[0]: alphaMode"},
        {"\"2.0\"", "\"1.0\"", "needs glTF 1.0"},
        {"\"scene\": 0", "\"extensionsRequired\": [\"KHR_texture_basisu\"]", "KHR_texture_basisu"},
        {"my%20data.bin", "absent.bin", "absent.bin: there is no such file"},
        {"my%20data.bin", "my%20data.bin\\u0000.txt", "uri has a zero character"},
        {"my%20data.bin", "/my data.bin", "neither data nor a relative path"},
        {"my%20data.bin", "scheme:my data.bin", "neither data nor a relative path"},
        {"my%20data.bin", "data:;base64,@@@@", "not base64"},
        {"\"scene\": 0,", "\"scene\": 0", "line 1, column"},
    };
    for (size_t i = 0; i < DRL_COUNT_OF(faults); i++) {
        cr_assert_null(load(changed(faults[i][0], faults[i][1])), "%s", faults[i][1]);
        assert_failure(drl_error_code(), "model.gltf: ");
        assert_failure(drl_error_code(), faults[i][2]);
        cr_assert_eq(test_store_count(), 0);
    }
}

Test(gltf, a_file_cut_anywhere_is_refused) {
    uint8_t glb[4096];
    const size_t size = make_glb(glb);
    for (size_t kept = 4; kept < size; kept += 7) {
        cr_assert_null(load_bytes(glb, kept));
        assert_failure(DRL_ERROR_FORMAT, "cut short");
    }
    for (size_t kept = 1; kept < sizeof(sound) - 2; kept++) {
        cr_assert_null(load_bytes(sound, kept));
        assert_failure(DRL_ERROR_FORMAT, "cut short");
    }
}

Test(gltf, releasing_a_model_frees_its_parts_and_a_lack_of_memory_leaks_none) {
    assert_sound(load(sound));
    test_write_file("model.gltf", sound, strlen(sound));
    const uint32_t count = test_store_count();
    long successes = 0;
    do {
        test_allocator_fail_after(successes++);
        const drl_model model = drl_model_load(test_store, test_scratch_path("model.gltf").text);
        cr_assert(model.generation || drl_error_code() == DRL_ERROR_MEMORY, "%s",
                  drl_error_message());
        assert_ok(drl_model_release(test_store, model));
        cr_assert_eq(test_store_count(), count);
    } while (test_allocator_has_failed());
    cr_assert_gt(successes, 10);
}
