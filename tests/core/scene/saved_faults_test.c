/* Files that were edited or damaged, and saves and loads that fail. */
#include "tests/core/scene/saving.h"

#include "tests/support/programs.h"
#include "tests/support/random.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

SAVING_SUITE(saved_faults);

Test(saved_faults, a_file_edited_by_hand_loads_like_a_clean_one) {
    test_write_json("\xEF\xBB\xBF{'assets': [{'built_in': 'cube', 'id': 3, 'kind': 'mesh'}],\r\n"
                    "\t'entities': [{'components': {'drl_static_mesh': {'tint': [1, 0, 5E-1],\r\n"
                    "'mesh': {'$mesh': 3}}, 'buddy': {'other': {'$entity': 8}}}, 'parent': 8.0,\r\n"
                    "'name': '\\u00e9\\ud83d\\ude00\\/Ж'}, {'id': 8, 'components': {'buddy':\r\n"
                    "{'number': -2e3}}}], 'version': 1.0, 'format': 'drawlane-scene'}\r\n");
    const drl_scene_data *scene = test_load(loaded, "scene.json", NULL);
    cr_assert(scene->root_count == 1 && scene->unknown_count == 0);
    const drl_entity cube = drl_first_child(loaded.world, scene->roots[0]);
    cr_assert_str_eq(drl_name(loaded.world, cube), "é😀/Ж");
    assert_floats(&drl_get(loaded.world, cube, drl_static_mesh)->tint, 1, 0, 0.5f, 1);
    assert_floats(&drl_get(loaded.world, cube, drl_transform)->scale, 1, 1, 1);
    assert_entity(drl_get(loaded.world, cube, buddy)->other, scene->roots[0]);
    cr_assert_eq(drl_get(loaded.world, cube, buddy)->number, 7);
    cr_assert_eq(drl_get(loaded.world, scene->roots[0], buddy)->number, -2000);

    test_save(loaded, DRL_NO_ENTITY, "clean.json");
    assert_quiet_success(test_run("iconv -f UTF-8 -t UTF-16 clean.json >wide.json"));
    test_load(saved, "wide.json", NULL);
    test_save(saved, DRL_NO_ENTITY, "again.json");
    assert_same_files("clean.json", "again.json");
}

static void count_call(const drl_event *event, void *user) {
    (void)event;
    ++*(int *)user;
}

static int observer_calls;

static void populate(void) {
    const drl_entity old = test_named(loaded.world, "old", DRL_NO_ENTITY);
    drl_set(loaded.world, old, drl_static_mesh, .mesh = drl_mesh_cube(loaded.assets));
    drl_set(loaded.world, DRL_SINGLETONS, buddy, .other = old, .number = 1);
    drl_listener_desc observer = {
        .type = DRL_TYPE(buddy), .on = DRL_ON_ADDED, .call = count_call, .user = &observer_calls};
    drl_listener_add(loaded.world, &observer);
    observer.on = DRL_ON_REMOVED;
    drl_listener_add(loaded.world, &observer);
    observer_calls = 0;
    test_save(loaded, DRL_NO_ENTITY, "before.json");
}

static bool try_load(const char *path) {
    const drl_scene_load_desc options = {.parent = drl_find(loaded.world, "old")};
    return drl_scene_load(loaded.world, loaded.assets, path, &options).generation;
}

static void assert_unchanged(void) {
    cr_assert(drl_entity_count(loaded.world) == 1 && test_asset_count(loaded.assets) == 1);
    cr_assert(observer_calls == 0 && test_log_count("") == 0, "%s", test_log_last());
    test_save(loaded, DRL_NO_ENTITY, "after.json");
    assert_same_files("before.json", "after.json");
}

typedef struct lists {
    float *weights;
    uint8_t *flags;
    uint32_t count;
    char code[3];
} lists;

DRL_COMPONENT_DEFINE(lists,
                     .fields = DRL_FIELDS(DRL_FIELD_LIST(lists, weights, count, DRL_AS_FLOAT),
                                          DRL_FIELD_LIST(lists, flags, count, DRL_AS_UINT),
                                          DRL_FIELD(lists, code)));

#define ENTITY(members) "'entities': [{'id': 1, 'components': {'buddy': {}}},\n{" members "}]"
#define COMPONENT(text) ENTITY("'id': 2, 'components': {" text "}")
#define ASSET(members) "'assets': [{'kind': 'material', 'id': 1},\n{'id': 2, " members "}]"

static const struct {
    const char *members;
    const char *message;
} faults[] = {
    {ENTITY("'id': 1"), "line 2: entity 1 is also at line 1"},
    {ENTITY("'parent': 5"), "line 2: the file has no entity 5 to be the parent"},
    {ENTITY("'id': 2, 'parent': 2"), "line 2: entity 2 is its own ancestor"},
    {ENTITY("'id': 2, 'id': 3"), "line 2: \"id\" is given twice"},
    {ENTITY("'id': 2,"), "line 2, column 10: JSON allows no comma"},
    {ENTITY("'id': 2 'name': 'a'"), "line 2, column 10: a comma or } must come here"},
    {ENTITY("'id': 02"), "line 2, column 8: a value must come here"},
    {ENTITY("'name': 'caf\xE9'"), "line 2, column 10: this string is not UTF-8"},
    {ENTITY("'name': 'C:\\art'"), "a bad escape"},
    {ENTITY("'name': 'a\\u0000'"), "entity.name: a string cannot hold a zero byte"},
    {ENTITY("'components': []"), "line 2: \"components\" must be an object"},
    {"'entities': {}", "\"entities\" must be a list"},
    {"'entities': [], 'entities': []", "\"entities\" is given twice"},
    {COMPONENT("'buddy': {'number': 2147483648}"),
     "entity 2: line 2: buddy.number: it must be a whole number from -2147483648 to 2147483647"},
    {COMPONENT("'buddy': {'number': 1.5}"), "it must be a whole number"},
    {COMPONENT("'buddy': {'other': 1}"), "it must be null, or like {\"$entity\": 1}"},
    {COMPONENT("'buddy': {'other': {'$entity': 9}}"), "the file has no entity with the id 9"},
    {COMPONENT("'holder': {'mesh': {'$mesh': 9}}"), "the file has no mesh with the id 9"},
    {COMPONENT("'drl_transform': {'scale': [1, 2]}"),
     "drl_transform.scale: it must be a list of 3"},
    {COMPONENT("'drl_transform': {'scale': [1, 2, 1e39]}"),
     "scale[2]: it must be a number that a float"},
    {COMPONENT("'drl_text': {'align': 'middle'}"), "one of \"left\", \"center\", \"right\""},
    {COMPONENT("'drl_two_bone_ik': {'records': [{}, {}, {}, {}]}"), "there is room for 3"},
    {COMPONENT("'lists': {'weights': [1], 'flags': [1, 2]}"), "flags has 2 elements, and weights"},
    {COMPONENT("'lists': {'weights': [1]}"), "flags has 0 elements"},
    {COMPONENT("'lists': {'code': 'abc'}"), "it has 3 bytes, and there is room for 2"},
    {"'singletons': {'buddy': {'number': 5}, 'drl_text': {'size': true}}", "drl_text.size"},
    {ASSET("'kind': 'material', 'metallic': 2"), "material 2: line 2: a material's metallic (2)"},
    {ASSET("'kind': 'material', 'color_map': {'texture': {'$material': 1}}"), "{\"$texture\": 1}"},
    {ASSET("'kind': 'texture', 'width': 2, 'height': 1, 'pixels': [1]"), "2 x 1 take 8"},
    {ASSET("'kind': 'texture', 'pixels': {'$bytes': 'A*=='}"),
     "line 2: these bytes are not base64"},
    {ASSET("'kind': 'mesh', 'parts': [{'positions': [[0, 0, 0]], 'indices': [1]}]"), "index of 1"},
    {ASSET("'kind': 'mesh', 'parts': [{'uvs': [[0, 0]]}]"), "0 positions, and a uv stream of 1"},
    {ASSET("'kind': 'mesh', 'parts': [{'positions': {'$bytes': 'AAAA'}}]"), "multiple of 12"},
    {ASSET("'kind': 'mesh', 'parts': [{'positions': [[0, 0, 0]], 'morph_count': 9}]"), "9 morph"},
    {ASSET(
         "'kind': 'model', 'nodes': [{}], 'clips': [{'tracks': [{'times': [0], 'values': [1]}]}]"),
     "1 values do not suit 1 keys"},
    {ASSET("'kind': 'model', 'nodes': [{'joints': [0, 0], 'inverse_binds': [{}]}]"), "1 inverse"},
    {ASSET("'kind': 'sound_clip', 'channels': 2, 'samples': [0]"), "do not fill 2 channels"},
};

Test(saved_faults, a_fault_is_named_with_its_place_and_changes_nothing) {
    assert_ok(drl_type_register(loaded.world, DRL_TYPE(lists)));
    populate();
    for (uint32_t i = 0; i < DRL_COUNT_OF(faults); i++) {
        cr_assert(!try_load(test_write_scene(faults[i].members).text), "%s", faults[i].members);
        assert_failure(DRL_ERROR_FORMAT, "scene.json: ");
        assert_failure(DRL_ERROR_FORMAT, faults[i].message);
        assert_unchanged();
    }
    try_load(test_write_scene(ASSET("'kind': 'texture', 'file': 'lost.png'")).text);
    assert_failure(DRL_ERROR_NOT_FOUND, "/lost.png: there is no such file");
    try_load(test_write_json("{'asset': {'version': '2.0'}}").text);
    assert_failure(DRL_ERROR_FORMAT, "it is not a scene file");
    try_load(test_write_json("{'entities': [3], 'version': 2, 'format': 'drawlane-scene'}").text);
    assert_failure(DRL_ERROR_UNSUPPORTED, "it is of version 2, and needs a newer Drawlane");
    assert_unchanged();
}

Test(saved_faults, limits_refuse_before_memory_is_taken) {
    char deep[4096] = "'deep': ";
    memset(deep + strlen(deep), '[', 4000);
    populate();
    try_load(test_write_scene(deep).text);
    assert_failure(DRL_ERROR_LIMIT, "nested too deeply");
    try_load(test_write_scene(ASSET("'kind': 'texture', 'width': 16384, 'height': 16384")).text);
    assert_failure(DRL_ERROR_LIMIT, "no pixels pass the limit of 256 MiB");
    try_load(test_write_scene(ASSET("'kind': 'texture', 'width': 4000000000, 'height': 1")).text);
    assert_failure(DRL_ERROR_LIMIT, "past the limit of 16384");
    assert_unchanged();
}

static const char rich[] =
    "'note': {'$entity': 2},"
    "'singletons': {'buddy': {'number': 5}, 'drl_text': {'text': 'new'}, 'wind': 1},"
    "'entities': [{'id': 1, 'name': 'a', 'components': {'buddy': {'other': {'$entity': 2}},"
    "  'drl_particles': {'outlives_entity': true, 'history': {'runs': [{'count': 1}]}},"
    "  'drl_text': {'text': 'b', 'shadow': 1}}},"
    " {'id': 2, 'parent': 1, 'active': false, 'components': {'drl_animation': {'model': {'$model': "
    "1}},"
    "  'holder': {'mesh': {'$mesh': 2}, 'clip': {'$sound_clip': 1}}}}],"
    "'assets': [{'kind': 'texture', 'id': 1, 'width': 1, 'height': 1, 'pixels': {'$bytes': "
    "'AQIDBA=='}},"
    " {'kind': 'material', 'id': 1, 'shader': 'x', 'color_map': {'texture': {'$texture': 1}}},"
    " {'kind': 'mesh', 'id': 1, 'parts': [{'positions': [[0, 1, 2]], 'material': {'$material': "
    "1}}]},"
    " {'kind': 'mesh', 'id': 2, 'file': 'one.obj', 'node': 0},"
    " {'kind': 'model', 'id': 1, 'nodes': [{'mesh': {'$mesh': 1}, 'joints': [0]}],"
    "  'clips': [{'tracks': [{'node': 0, 'times': [0], 'values': [1, 2, 3]}]}]},"
    " {'kind': 'sound_clip', 'id': 1, 'samples': [0.5]}, {'kind': 'video', 'id': 1, 'a': 2}]";

static test_path write_rich_scene(void) {
    const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    test_write_file("one.obj", obj, strlen(obj));
    return test_write_scene(rich);
}

static void start_again(void) {
    test_sides_close();
    test_sides_open();
    populate();
}

Test(saved_faults, a_load_that_runs_out_of_memory_changes_nothing) {
    const test_path path = write_rich_scene();
    long successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        start_again();
        test_allocator_fail_after(successes);
        const bool is_loaded = try_load(path.text);
        has_failed = test_allocator_has_failed();
        test_allocator_fail_after(-1);
        if (is_loaded) {
            cr_assert_eq(drl_entity_count(loaded.world), 3);
            cr_assert_str_eq(drl_get(loaded.world, DRL_SINGLETONS, drl_text)->text, "new");
        } else {
            assert_failure(DRL_ERROR_MEMORY, "scene.json: ");
            assert_unchanged();
        }
    }
    cr_assert(successes > 50 && drl_entity_count(loaded.world) == 3);
}

static void assert_no_draft(void) {
    cr_assert_str_eq(test_run("ls | grep part")->output, "");
}

Test(saved_faults, a_save_that_runs_out_of_memory_leaves_the_old_file) {
    write_rich_scene();
    test_load(saved, "scene.json", NULL);
    test_save(saved, DRL_NO_ENTITY, "whole.json");
    long successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        const test_path path = test_write_file("out.json", "old", 3);
        test_allocator_fail_after(successes);
        const drl_result result = drl_scene_save(saved.world, saved.assets, path.text, NULL);
        has_failed = test_allocator_has_failed();
        test_allocator_fail_after(-1);
        cr_assert(result == DRL_OK || result == DRL_ERROR_MEMORY);
        cr_assert_str_eq(test_file_text("out.json"),
                         result == DRL_OK ? test_file_text("whole.json") : "old");
    }
    cr_assert_gt(successes, 10);
    assert_no_draft();
}

Test(saved_faults, damage_is_refused_or_gives_a_world_that_saves) {
    write_rich_scene();
    char text[4096];
    const size_t size = (size_t)snprintf(text, sizeof(text), "%s", test_file_text("scene.json"));
    populate();
    for (size_t length = 1; length < size; length++) {
        cr_assert(!try_load(test_write_file("cut.json", text, length).text));
        assert_failure(DRL_ERROR_FORMAT, "cut.json: line 1");
    }
    assert_unchanged();
    test_random random = {1};
    for (int i = 0; i < 1500; i++) {
        static const char letters[] = "0129-.e\"\\{}[],:$ a";
        char damaged[sizeof(text)];
        memcpy(damaged, text, size);
        damaged[test_random_below(&random, (uint32_t)size)] =
            letters[test_random_below(&random, sizeof(letters))];
        if (try_load(test_write_file("damaged.json", damaged, size).text)) {
            test_save(loaded, DRL_NO_ENTITY, "passed.json");
            test_load(saved, "passed.json", NULL);
            start_again();
        }
        cr_assert(drl_entity_count(loaded.world) == 1 && test_asset_count(loaded.assets) == 1);
    }
}

/* In a child that can write only 1,000 bytes. With `on_full` as SIG_DFL, that kills it. */
static int save_on_a_full_disk(const char *path, void (*on_full)(int)) {
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, on_full);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
        _exit((int)drl_scene_save(saved.world, saved.assets, path, NULL));
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return status;
}

Test(saved_faults, a_full_disk_or_a_kill_leaves_the_old_file_even_through_a_link) {
    for (int i = 0; i < 1000; i++) {
        drl_add(saved.world, drl_create(saved.world), drl_transform);
    }
    assert_quiet_success(test_run("rm -f *.json *.part; printf old >real.json; chmod 660 real.json;"
                                  "ln -s real.json link.json; ln -s new.json dangling.json"));
    const test_path link = test_scratch_path("link.json");
    int status = save_on_a_full_disk(link.text, SIG_IGN);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == DRL_ERROR_IO);
    assert_no_draft();
    status = save_on_a_full_disk(link.text, SIG_DFL);
    cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
    cr_assert_str_eq(test_file_text("real.json"), "old");

    test_save(saved, DRL_NO_ENTITY, "link.json");
    test_save(saved, DRL_NO_ENTITY, "dangling.json");
    assert_same_files("real.json", "new.json");
    cr_assert_str_eq(test_run("readlink link.json dangling.json; stat -c %%a real.json")->output,
                     "real.json\nnew.json\n660\n");
    drl_scene_save(saved.world, saved.assets, test_scratch_path("no/a.json").text, NULL);
    assert_failure(DRL_ERROR_IO, "no/a.json: cannot create the file: No such file");
}
