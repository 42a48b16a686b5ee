#include "tests/core/scene/saving.h"

#include "core/assets/store/file.h"
#include "tests/core/assets/sound_files.h"
#include "tests/support/gltf.h"
#include "tests/support/programs.h"
#include "tests/support/random.h"

#include <stdio.h>

SAVING_SUITE(saved_assets);

static void hold(holder value) {
    drl_put(saved.world, test_named(saved.world, "holder", DRL_NO_ENTITY), holder, &value);
}

static holder held(test_side side) {
    return *drl_get(side.world, drl_find(side.world, "holder"), holder);
}

static void assert_same_textures(drl_texture first, drl_texture second) {
    const drl_texture_data *one = drl_texture_get(saved.assets, first);
    const drl_texture_data *other = drl_texture_get(loaded.assets, second);
    cr_assert(one->is_premultiplied == other->is_premultiplied && one->layers == other->layers);
    cr_assert(one->format == other->format && one->level_count == other->level_count);
    for (uint32_t i = 0; i < one->level_count; i++) {
        const drl_texture_level *level = &one->levels[i];
        cr_assert(level->width == other->levels[i].width &&
                  level->height == other->levels[i].height);
        cr_assert_arr_eq(level->pixels, other->levels[i].pixels,
                         drl_texture_layer_size(one->format, level->width, level->height) *
                             one->layers);
    }
}

Test(saved_assets, textures_keep_their_pixels_in_every_format) {
    uint8_t pixels[19 * 11 * 8];
    test_random random = {1};
    for (size_t i = 0; i < sizeof(pixels); i++) {
        pixels[i] = (uint8_t)test_random_below(&random, 0x7C);
    }
    drl_texture textures[16];
    for (uint32_t i = 0; i < DRL_COUNT_OF(textures); i++) {
        const drl_texture_desc desc = {.width = 19,
                                       .height = 11 - i / 2,
                                       .format = i % 4,
                                       .pixels = i & 4 ? NULL : pixels,
                                       .no_mipmaps = i & 8};
        textures[i] = drl_texture_create(saved.assets, &desc);
        hold((holder){.texture = textures[i]});
    }
    drl_texture_create(saved.assets, &(drl_texture_desc){.width = 1, .height = 1});
    test_round_trip(NULL);
    cr_assert_eq(test_asset_count(loaded.assets), 17, "the scene, and none that is not used");
    for (uint32_t i = 0; i < DRL_COUNT_OF(textures); i++) {
        const drl_entity entity = drl_entity_at(loaded.world, i + 1);
        assert_same_textures(textures[i], drl_get(loaded.world, entity, holder)->texture);
    }
}

Test(saved_assets, compressed_textures_and_given_mipmaps_are_kept) {
    uint8_t pixels[1024];
    test_random random = {2};
    for (size_t i = 0; i < sizeof(pixels); i++) {
        pixels[i] = (uint8_t)test_random_below(&random, 256);
    }
    drl_texture textures[1 + DRL_FORMAT_BC7_SRGB - DRL_FORMAT_BC1 + 1];
    for (uint32_t i = 0; i < DRL_COUNT_OF(textures); i++) {
        const drl_texture_desc desc = {.width = 9,
                                       .height = 5,
                                       .format = i ? DRL_FORMAT_BC1 + i - 1 : DRL_FORMAT_SRGBA8,
                                       .pixels = pixels,
                                       .type = DRL_IMAGE_ARRAY,
                                       .layers = 2,
                                       .level_count = 3 - i % 4,
                                       .is_premultiplied = i % 2};
        textures[i] = drl_texture_create(saved.assets, &desc);
        hold((holder){.texture = textures[i]});
    }
    test_round_trip(NULL);
    for (uint32_t i = 0; i < DRL_COUNT_OF(textures); i++) {
        const drl_entity entity = drl_entity_at(loaded.world, i + 1);
        assert_same_textures(textures[i], drl_get(loaded.world, entity, holder)->texture);
    }
}

Test(saved_assets, a_material_names_its_shader) {
    static const drl_program_code stripes = {.name = "stripes"};
    static const drl_program_code dots = {.name = "dots"};
    drl_material_desc desc = drl_material_defaults();
    desc.shader = &stripes;
    desc.parameters[3][2] = 0.1f;
    desc.blend = DRL_BLEND_CUTOUT;
    desc.custom_map.sampler.wrap_v = DRL_WRAP_MIRROR;
    desc.custom_map.texture =
        drl_texture_create(saved.assets, &(drl_texture_desc){.width = 2, .height = 3});
    hold((holder){.material = drl_material_create(saved.assets, &desc)});
    test_round_trip(&(drl_scene_load_desc){
        .shaders = (const drl_program_code *const[]){&dots, &stripes}, .shader_count = 2});
    const drl_material_desc *back = drl_material_get(loaded.assets, held(loaded).material);
    cr_assert(back->shader == &stripes && back->parameters[3][2] == 0.1f &&
              back->blend == DRL_BLEND_CUTOUT &&
              back->custom_map.sampler.wrap_v == DRL_WRAP_MIRROR);
    assert_same_textures(desc.custom_map.texture, back->custom_map.texture);

    const test_side stranger = {drl_world_create(), drl_assets_create()};
    drl_type_register(stranger.world, DRL_TYPE(holder));
    cr_assert_eq(test_load(stranger, "first.json", NULL)->unknown_count, 1);
    cr_assert_eq(test_log_count("material.shader is not known"), 1);
    cr_assert_null(drl_material_get(stranger.assets, held(stranger).material)->shader);
    test_save(stranger, DRL_NO_ENTITY, "third.json");
    assert_same_files("first.json", "third.json");
    drl_world_destroy(stranger.world);
    drl_assets_destroy(stranger.assets);
}

Test(saved_assets, meshes_keep_every_stream) {
    static float values[1000];
    static const float joints[4 * 50] = {[7] = 3};
    for (uint32_t i = 0; i < DRL_COUNT_OF(values); i++) {
        values[i] = (float)i / 7;
    }
    drl_mesh_part parts[3] = {{.vertex_count = 50,
                               .positions = (const vec3s *)values,
                               .normals = (const vec3s *)(values + 1),
                               .uvs = (const vec2s *)(values + 2),
                               .second_uvs = (const vec2s *)(values + 3),
                               .colors = (const drl_color *)(values + 4),
                               .tangents = values + 5,
                               .joints = joints,
                               .weights = values + 6,
                               .morph_count = 2,
                               .morph_positions = (const vec3s *)(values + 7),
                               .morph_normals = (const vec3s *)(values + 8),
                               .morph_tangents = (const vec3s *)(values + 9),
                               .index_count = 2,
                               .indices = (const uint32_t[]){49, 1},
                               .topology = DRL_LINES,
                               .min_size = 0.25f}};
    parts[1] = parts[0];
    parts[1].vertex_count = 2;
    parts[1].index_count = 0;
    hold((holder){.mesh = drl_mesh_create(saved.assets, parts, 3)});
    drl_set(saved.world, drl_find(saved.world, "holder"), drl_static_mesh,
            .mesh = drl_mesh_plane(saved.assets));
    test_round_trip(NULL);

    const drl_mesh_data *mesh = drl_mesh_get(loaded.assets, held(loaded).mesh);
    cr_assert(mesh->part_count == 3 && mesh->parts[2].vertex_count == 0);
    for (uint32_t i = 0; i < 2; i++) {
        const drl_mesh_part *part = &mesh->parts[i];
        const size_t size = parts[i].vertex_count * sizeof(float);
        cr_assert(part->vertex_count == parts[i].vertex_count && part->topology == DRL_LINES &&
                  part->index_count == parts[i].index_count && part->min_size == 0.25f);
        for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
            cr_assert_arr_eq(drl_mesh_stream(part, stream), drl_mesh_stream(&parts[i], stream),
                             size * drl_stream_format_of(stream)->width);
        }
        cr_assert_arr_eq(part->morph_positions, values + 7, 6 * size);
        cr_assert_arr_eq(part->morph_normals, values + 8, 6 * size);
        cr_assert_arr_eq(part->morph_tangents, values + 9, 6 * size);
    }
    cr_assert_eq(mesh->parts[0].indices[0], 49);
    cr_assert_eq(
        drl_get(loaded.world, drl_find(loaded.world, "holder"), drl_static_mesh)->mesh.index,
        drl_mesh_plane(loaded.assets).index);
}

static drl_model create_reed(void) {
    const vec3s positions[3] = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};
    const drl_mesh_part part = {.vertex_count = 3,
                                .positions = positions,
                                .joints = (const float[12]){[8] = 1},
                                .weights = (const float[12]){[0] = 1, [4] = 1, [8] = 1},
                                .morph_count = 1,
                                .morph_positions = positions};
    drl_model_node nodes[] = {drl_model_node_at("stem", DRL_NO_NODE, drl_vec3(0, 0, 0)),
                              drl_model_node_at("tip", 0, drl_vec3(0, 1, 0))};
    nodes[0].mesh = drl_mesh_create(saved.assets, &part, 1);
    nodes[0].joints = (const uint32_t[]){0, 1};
    nodes[0].joint_count = 2;
    nodes[0].morph_count = 1;
    nodes[1].camera = &(drl_model_camera){.field_of_view = 0.5f, .near_plane = 1, .far_plane = 9};
    const float times[] = {0, 2};
    const drl_track tracks[] = {
        {1, DRL_TRACK_POSITION, DRL_CURVE_LINEAR, 2, times, (const float[]){0, 1, 0, 4, 1, 0}, 0,
         0},
        {0, DRL_TRACK_MORPH, DRL_CURVE_LINEAR, 2, times, (const float[]){0, 1}, 0, 0}};
    const drl_clip clip = {.name = "sway", .tracks = tracks, .track_count = 2};
    return drl_model_create(
        saved.assets,
        &(drl_model_data){.nodes = nodes, .node_count = 2, .clips = &clip, .clip_count = 1});
}

Test(saved_assets, a_model_made_in_code_goes_on_playing) {
    const drl_entity root = drl_model_spawn(saved.world, saved.assets, create_reed());
    assert_ok(drl_type_register(loaded.world, DRL_TYPE(drl_camera)));
    assert_ok(drl_animation_play(saved.world, root, "sway", NULL));
    drl_world_advance(saved.world, 0.25);
    test_round_trip(NULL);

    drl_world *world = loaded.world;
    const drl_entity stem = drl_find(world, "stem");
    const drl_entity tip = drl_find(world, "tip");
    assert_floats(&drl_get(world, tip, drl_transform)->position, 0.5f, 1, 0);
    assert_ok(drl_world_advance(world, 0.25));
    assert_floats(&drl_get(world, tip, drl_transform)->position, 1, 1, 0);
    const drl_skeletal_mesh *skin = drl_get(world, stem, drl_skeletal_mesh);
    assert_floats(skin->morph_weights, 0.25f);
    assert_entity(skin->joints[1].entity, tip);
    cr_assert_eq(skin->joints[1].inverse_bind.rows[1][3], -1);
    const drl_model model = drl_get(world, drl_parent(world, stem), drl_animation)->model;
    cr_assert_eq(drl_model_get(loaded.assets, model)->nodes[1].camera->far_plane, 9);
}

Test(saved_assets, fonts_and_sounds_from_memory_are_stored) {
    drl_blob font = {0};
    drl_blob ogg = {0};
    assert_ok(drl_file_read(DRL_DEFAULT_FONT_PATH, &font));
    assert_ok(drl_file_read(test_write_tune_ogg(11 * 48000, 1).text, &ogg));
    const float samples[] = {0.1f, -0.2f, 1e-40f, 1};
    hold((holder){
        .font = drl_font_load_memory(saved.assets, font.data, font.size),
        .clip = drl_sound_clip_create(saved.assets, &(drl_sound_clip_desc){samples, 2, 2, 8000})});
    drl_set(saved.world, DRL_SINGLETONS, holder,
            .clip = drl_sound_clip_load_memory(saved.assets, ogg.data, ogg.size));
    test_round_trip(NULL);

    vec2s sizes[2];
    drl_text text = DRL_MAKE(drl_text, .text = "Wide", .font = held(loaded).font);
    assert_ok(drl_text_measure(loaded.assets, &text, &sizes[0]));
    text.font = held(saved).font;
    assert_ok(drl_text_measure(saved.assets, &text, &sizes[1]));
    cr_assert(held(loaded).font.generation && sizes[0].x == sizes[1].x);
    const drl_sound_clip_data *clip = drl_sound_clip_get(loaded.assets, held(loaded).clip);
    cr_assert(clip->frame_count == 2 && clip->channels == 2 && clip->rate == 8000);
    cr_assert_arr_eq(clip->samples, samples, sizeof(samples));
    clip = drl_sound_clip_get(loaded.assets, drl_get(loaded.world, DRL_SINGLETONS, holder)->clip);
    cr_assert_eq(clip->encoded_size, ogg.size);
    cr_assert_arr_eq(clip->encoded, ogg.data, ogg.size);
    drl_free(font.data);
    drl_free(ogg.data);
}

Test(saved_assets, files_are_found_from_the_scene_wherever_it_moves) {
    test_write_png("wall.png", 2, 0x102030);
    test_write_tune_wav(100, 1);
    assert_quiet_success(test_run("rm -rf old new link.json; mkdir -p old/art old/artful && "
                                  "mv wall.png tune.wav old/art && cp %s old/artful/font.ttf",
                                  DRL_DEFAULT_FONT_PATH));
    hold((holder){
        .texture = drl_texture_load_as(saved.assets, test_scratch_path("old/art/wall.png").text,
                                       DRL_FORMAT_RGBA8),
        .font = drl_font_load(saved.assets, test_scratch_path("old/artful/font.ttf").text),
        .clip = drl_sound_clip_load(saved.assets, test_scratch_path("old/art/tune.wav").text)});
    cr_assert_eq(test_save(saved, DRL_NO_ENTITY, "old/artful/scene.json"), 0);
    cr_assert(test_file_has("old/artful/scene.json", "'file': '../art/wall.png'"));
    cr_assert(test_file_has("old/artful/scene.json", "'file': 'font.ttf'"));

    assert_quiet_success(test_run("mv old new && ln -s new/artful/scene.json link.json"));
    test_load(loaded, "link.json", NULL);
    assert_same_textures(held(saved).texture, held(loaded).texture);
    cr_assert(strstr(drl_texture_path(loaded.assets, held(loaded).texture), "/new/art/wall.png"));
    cr_assert(strstr(drl_font_path(loaded.assets, held(loaded).font), "/new/artful/font.ttf"));
    cr_assert(strstr(drl_sound_clip_path(loaded.assets, held(loaded).clip), "/new/art/tune.wav"));

    /* The first store's files are gone. */
    cr_assert_eq(test_save(saved, DRL_NO_ENTITY, "orphans.json"), 0);
    cr_assert(!test_file_has("orphans.json", "'file'") &&
              test_file_has("orphans.json", "'pixels'"));
}

/* Each of its two nodes has a mesh and a material; the hull's has an image within the file. */
static test_path write_ship(const char *nodes) {
    drl_blob png = {0};
    assert_ok(drl_file_read(test_write_png("paint.png", 2, 0x4080C0).text, &png));
    test_gltf_floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    test_gltf_accessor("'type': 'SCALAR', 'componentType': 5121, 'count': 1", png.data, png.size);
    drl_free(png.data);
    return test_gltf_write("ship.gltf",
                           "'nodes': [%s], 'meshes': [{'primitives': [{'material': 0, "
                           "'attributes': {'POSITION': 0}}]},"
                           " {'primitives': [{'material': 1, 'attributes': {'POSITION': 0}}]}],"
                           "'materials': [{}, {'emissiveTexture': {'index': 0}}],"
                           "'textures': [{'source': 0}], 'images': [{'bufferView': 1}]",
                           nodes);
}

static holder parts_of_hull(drl_assets *assets, drl_model model, uint32_t node) {
    holder parts = {.model = model, .mesh = drl_model_get(assets, model)->nodes[node].mesh};
    parts.material = drl_mesh_get(assets, parts.mesh)->parts[0].material;
    parts.texture = drl_material_get(assets, parts.material)->emission_map.texture;
    return parts;
}

static holder hold_ship(void) {
    const test_path path = write_ship("{'name': 'sail', 'mesh': 0}, {'name': 'hull', 'mesh': 1}");
    const drl_model model = drl_model_load(saved.assets, path.text);
    cr_assert(model.generation, "%s", drl_error_message());
    hold(parts_of_hull(saved.assets, model, 1));
    return held(saved);
}

static void assert_is_hull(holder parts, uint32_t node) {
    const holder wanted = parts_of_hull(loaded.assets, parts.model, node);
    cr_assert(wanted.texture.generation);
    cr_assert_arr_eq(&parts, &wanted, sizeof(parts));
}

Test(saved_assets, the_parts_of_a_model_are_named_by_their_place_in_its_file) {
    const holder parts = hold_ship();
    test_round_trip(NULL);
    cr_assert(!test_file_has("first.json", "positions") && !test_file_has("first.json", "pixels"));
    assert_is_hull(held(loaded), 1);

    const drl_entity again = test_load(saved, "first.json", NULL)->roots[0];
    cr_assert_arr_eq(drl_get(saved.world, again, holder), &parts, sizeof(parts), "shared");
    assert_ok(drl_model_reload(saved.assets, parts.model));
    test_save(saved, again, "reloaded.json");
    assert_same_contents("first.json", "reloaded.json");
}

Test(saved_assets, a_part_follows_its_node_through_a_new_export) {
    hold_ship();
    test_save(saved, DRL_NO_ENTITY, "scene.json");
    write_ship("{'name': 'flag', 'mesh': 0}");
    drl_scene_load(loaded.world, loaded.assets, test_scratch_path("scene.json").text, NULL);
    assert_failure(DRL_ERROR_NOT_FOUND, "ship.gltf no longer has it, at node 1 (\"hull\")");
    cr_assert_eq(test_asset_count(loaded.assets), 0);
    write_ship("{'name': 'hull', 'mesh': 1}, {'name': 'sail', 'mesh': 0}");
    test_load(loaded, "scene.json", NULL);
    assert_is_hull(held(loaded), 0);
}

Test(saved_assets, what_was_changed_after_loading_is_stored) {
    const holder parts = hold_ship();
    test_save(saved, DRL_NO_ENTITY, "before.json");
    drl_material_desc desc = *drl_material_get(saved.assets, parts.material);
    desc.roughness = 0.125f;
    desc.color_map = desc.emission_map;
    desc.emission_map.texture = (drl_texture){0};
    assert_ok(drl_material_set(saved.assets, parts.material, &desc));
    test_round_trip(NULL);
    cr_assert(!test_file_has("first.json", "pixels"), "the image is still the file's");
    const drl_material_desc *back = drl_material_get(
        loaded.assets, parts_of_hull(loaded.assets, held(loaded).model, 1).material);
    cr_assert_eq(back->roughness, 0.125f);
    assert_same_textures(parts.texture, back->color_map.texture);

    /* An earlier save gets the file as it is, and leaves the store's changed copy alone. */
    const drl_entity earlier = test_load(saved, "before.json", NULL)->roots[0];
    const drl_material fresh = drl_get(saved.world, earlier, holder)->material;
    cr_assert_eq(drl_material_get(saved.assets, fresh)->roughness, 1);
    cr_assert_eq(drl_material_get(saved.assets, parts.material)->roughness, 0.125f);
    cr_assert_eq(drl_model_load(saved.assets, test_scratch_path("ship.gltf").text).index,
                 parts.model.index);
    test_save(saved, earlier, "after.json");
    assert_same_contents("before.json", "after.json");
}

Test(saved_assets, an_image_that_was_painted_on_is_stored) {
    hold((holder){.texture = drl_texture_load(saved.assets, test_write_png("a.png", 1, 0).text)});
    test_save(saved, DRL_NO_ENTITY, "before.json");
    assert_ok(drl_texture_write(saved.assets, held(saved).texture, (drl_range){0, 1},
                                (const uint8_t[]){1, 2, 3, 4}));
    test_round_trip(NULL);
    assert_same_textures(held(saved).texture, held(loaded).texture);
    const drl_entity earlier = test_load(saved, "before.json", NULL)->roots[0];
    const drl_texture fresh = drl_get(saved.world, earlier, holder)->texture;
    assert_array(uint8_t, drl_texture_get(saved.assets, fresh)->levels[0].pixels, 0, 0, 0, 255);
}

Test(saved_assets, a_node_that_takes_the_place_of_a_lost_one_is_reported) {
    hold_ship();
    test_save(saved, DRL_NO_ENTITY, "scene.json");
    write_ship("{'name': 'sail', 'mesh': 0}, {'name': 'keel', 'mesh': 1}");
    test_log_capture();
    cr_assert_gt(test_load(loaded, "scene.json", NULL)->unknown_count, 0);
    cr_assert_eq(test_log_count("hull is gone, so \"keel\" in its place"), 1, "%s",
                 test_log_last());

    const test_path mistyped = test_write_scene(
        "'assets': [{'kind': 'mesh', 'id': 1, 'file': 'ship.gltf', 'node_name': 'kele'}]");
    cr_assert_not(drl_scene_load(loaded.world, loaded.assets, mistyped.text, NULL).generation);
    assert_failure(DRL_ERROR_NOT_FOUND, "kele");
}
