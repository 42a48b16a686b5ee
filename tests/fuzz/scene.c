/* The input is a scene file. What loads must save, and what is saved must load and save the same.
 */
#include "core/scene/files/asset_codecs.h"
#include "tests/fuzz/folder.h"
#include "tests/fuzz/harness.h"

#include <drawlane/drawlane.h>
#include <drawlane/scene.h>
#include <drawlane/sound_clip.h>

/* The sorts of field that no built-in component has. */
typedef struct holder {
    drl_model model;
    drl_sound_clip clip;
    int8_t small;
    uint64_t large;
    double exact;
} holder;

static const drl_field holder_fields[] = {
    DRL_FIELD_AS(holder, model, DRL_AS_HANDLE("model")),
    DRL_FIELD_AS(holder, clip, DRL_AS_HANDLE("sound_clip")),
    DRL_FIELD(holder, small),
    DRL_FIELD(holder, large),
    DRL_FIELD(holder, exact),
    {0},
};

DRL_COMPONENT_DEFINE(holder, .fields = holder_fields);

typedef struct level {
    drl_world *world;
    drl_assets *assets;
    drl_scene scene;
} level;

static level load(const char *path) {
    drl_type *const types[] = {
        DRL_TYPE(holder),
        DRL_TYPE(drl_transform),
        DRL_TYPE(drl_interpolation),
        DRL_TYPE(drl_camera),
        DRL_TYPE(drl_directional_light),
        DRL_TYPE(drl_ambient_light),
        DRL_TYPE(drl_static_mesh),
        DRL_TYPE(drl_skeletal_mesh),
        DRL_TYPE(drl_animation),
        DRL_TYPE(drl_animation_layer),
        DRL_TYPE(drl_root_motion),
        DRL_TYPE(drl_look_at),
        DRL_TYPE(drl_two_bone_ik),
        DRL_TYPE(drl_follow_camera),
        DRL_TYPE(drl_sprite),
        DRL_TYPE(drl_flipbook),
        DRL_TYPE(drl_particles),
        DRL_TYPE(drl_text),
        DRL_TYPE(drl_triangles),
        DRL_TYPE(drl_timer),
        DRL_TYPE(drl_script),
    };
    level made = {.world = drl_world_create(), .assets = drl_assets_create()};
    fuzz_require(made.world && made.assets);
    for (uint32_t i = 0; i < DRL_COUNT_OF(types); i++) {
        fuzz_require(drl_type_register(made.world, types[i]) == DRL_OK);
    }
    made.scene = drl_scene_load(made.world, made.assets, path, NULL);
    return made;
}

static void destroy(level made) {
    drl_world_destroy(made.world);
    drl_assets_destroy(made.assets);
}

static drl_blob save(level made, const char *path) {
    drl_blob text = {0};
    fuzz_require(drl_scene_save(made.world, made.assets, path, NULL) == DRL_OK);
    fuzz_require(drl_file_read(path, &text) == DRL_OK);
    return text;
}

static void go_round(level first) {
    const fuzz_path path = fuzz_path_of("first.json");
    const drl_blob text = save(first, path.text);
    const level second = load(path.text);
    fuzz_require(second.scene.generation);
    const drl_blob again = save(second, fuzz_path_of("second.json").text);
    fuzz_require(again.size == text.size && memcmp(again.data, text.data, text.size) == 0);
    drl_free(again.data);
    drl_free(text.data);
    destroy(second);
}

static void run(drl_bytes input) {
    const level first = load(fuzz_write("input.json", input).text);
    if (first.scene.generation) {
        go_round(first);
        /* A file may ask for any number of steps in a frame. */
        drl_world_set_fixed_step(first.world, 1.0 / 60, 16);
        /* A frame may report a value that makes no sense, but it must end. */
        drl_world_advance(first.world, 0.04);
        drl_world_advance(first.world, 0.04);
    } else {
        fuzz_check_refusal();
        fuzz_require(drl_entity_count(first.world) == 0);
    }
    destroy(first);
}

/* Two stores are held at once, and each may have all the blank textures, with their mipmaps. */
const fuzz_target fuzz_this = {run, 3 * DRL_SCENE_MAX_BLANK_BYTES, 2048};
