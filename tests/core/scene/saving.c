#include "tests/core/scene/saving.h"

#include "core/assets/store/store.h"

#include <stdio.h>
#include <stdlib.h>

test_side saved;
test_side loaded;

DRL_COMPONENT_DEFINE(buddy,
                     .fields = DRL_FIELDS(DRL_FIELD(buddy, other), DRL_FIELD(buddy, number)));

static const drl_field holder_fields[] = {
    DRL_FIELD_AS(holder, texture, DRL_AS_HANDLE("texture")),
    DRL_FIELD_AS(holder, material, DRL_AS_HANDLE("material")),
    DRL_FIELD_AS(holder, mesh, DRL_AS_HANDLE("mesh")),
    DRL_FIELD_AS(holder, model, DRL_AS_HANDLE("model")),
    DRL_FIELD_AS(holder, font, DRL_AS_HANDLE("font")),
    DRL_FIELD_AS(holder, clip, DRL_AS_HANDLE("sound_clip")),
    {0},
};

DRL_COMPONENT_DEFINE(holder, .fields = holder_fields);

static char *texts[2];

static test_side open_side(void) {
    drl_type *const types[] = {DRL_TYPE(buddy),           DRL_TYPE(holder),
                               DRL_TYPE(drl_text),        DRL_TYPE(drl_static_mesh),
                               DRL_TYPE(drl_particles),   DRL_TYPE(drl_skeletal_mesh),
                               DRL_TYPE(drl_animation),   DRL_TYPE(drl_animation_layer),
                               DRL_TYPE(drl_root_motion), DRL_TYPE(drl_look_at),
                               DRL_TYPE(drl_two_bone_ik)};
    const test_side side = {drl_world_create(), drl_assets_create()};
    for (uint32_t i = 0; i < DRL_COUNT_OF(types); i++) {
        test_require(drl_type_register(side.world, types[i]) == DRL_OK, "a type is registered");
    }
    return side;
}

void test_sides_open(void) {
    test_allocator_install();
    test_log_capture();
    saved = open_side();
    loaded = open_side();
}

void test_sides_close(void) {
    drl_world_destroy(saved.world);
    drl_world_destroy(loaded.world);
    drl_assets_destroy(saved.assets);
    drl_assets_destroy(loaded.assets);
    for (uint32_t i = 0; i < DRL_COUNT_OF(texts); i++) {
        free(texts[i]);
        texts[i] = NULL;
    }
    test_require(test_allocator_live_blocks() == 0, "no memory is left");
}

drl_entity test_named(drl_world *world, const char *name, drl_entity parent) {
    const drl_entity entity = drl_create(world);
    assert_ok(drl_set_name(world, entity, name));
    assert_ok(drl_set_parent(world, entity, parent));
    return entity;
}

uint32_t test_save(test_side side, drl_entity root, const char *name) {
    uint32_t losses = UINT32_MAX;
    const drl_scene_save_desc options = {.loss_count = &losses};
    const test_path path = test_scratch_path(name);
    assert_ok(drl_entity_is_none(root)
                  ? drl_scene_save(side.world, side.assets, path.text, &options)
                  : drl_scene_save_tree(side.world, side.assets, root, path.text, &options));
    return losses;
}

const drl_scene_data *test_load(test_side side, const char *name,
                                const drl_scene_load_desc *options) {
    const drl_scene_data *data =
        drl_scene_get(side.assets, drl_scene_load(side.world, side.assets,
                                                  test_scratch_path(name).text, options));
    cr_assert_not_null(data, "%s", drl_error_message());
    return data;
}

static const char *with_double_quotes(const char *text) {
    static char changed[8192];
    cr_assert(snprintf(changed, sizeof(changed), "%s", text) < (int)sizeof(changed));
    for (char *quote = strchr(changed, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return changed;
}

test_path test_write_json(const char *text) {
    return test_write_file("scene.json", with_double_quotes(text), strlen(text));
}

test_path test_write_scene(const char *members) {
    char text[8192];
    snprintf(text, sizeof(text), "{'format': 'drawlane-scene', 'version': 1, %s}", members);
    return test_write_json(text);
}

const char *test_file_text(const char *name) {
    FILE *file = fopen(test_scratch_path(name).text, "rb");
    cr_assert(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", name);
    const size_t size = (size_t)ftell(file);
    free(texts[1]);
    texts[1] = texts[0];
    texts[0] = calloc(size + 1, 1);
    cr_assert(fseek(file, 0, SEEK_SET) == 0 && fread(texts[0], 1, size, file) == size);
    fclose(file);
    return texts[0];
}

bool test_file_has(const char *name, const char *text) {
    return strstr(test_file_text(name), with_double_quotes(text)) != NULL;
}

void assert_same_files(const char *first, const char *second) {
    cr_assert(strcmp(test_file_text(first), test_file_text(second)) == 0, "%s differs from %s",
              test_scratch_path(first).text, second);
}

void assert_same_contents(const char *first, const char *second) {
    const char *start = "\n  \"entities\": [";
    cr_assert_str_eq(strstr(test_file_text(first), start), strstr(test_file_text(second), start));
}

void test_round_trip(const drl_scene_load_desc *options) {
    cr_assert_eq(test_save(saved, DRL_NO_ENTITY, "first.json"), 0, "%s", test_log_last());
    cr_assert_eq(test_load(loaded, "first.json", options)->unknown_count, 0, "%s", test_log_last());
    cr_assert_eq(test_save(loaded, DRL_NO_ENTITY, "second.json"), 0, "%s", test_log_last());
    assert_same_files("first.json", "second.json");
}

uint32_t test_asset_count(const drl_assets *assets) {
    uint32_t count = 0;
    for (int kind = 0; kind < DRL_ASSET_KIND_COUNT; kind++) {
        count += assets->tables[kind].slots.live_count;
    }
    return count;
}
