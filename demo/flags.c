#include "demo/flags.h"

#include <stdlib.h>

static drl_result read_floats(const char *text, float *values, int count) {
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = strtof(text, &end);
        if (end == text || !isfinite(values[i]) || *end != (i + 1 < count ? ',' : '\0')) {
            return drl_fail(DRL_ERROR_ARGUMENT,
                            count > 1 ? "it must be like 1,2.5,-3" : "it must be a number");
        }
        text = end + 1;
    }
    return DRL_OK;
}

static drl_result read_integer(const char *text, long least, long most, long *value) {
    char *end = NULL;
    *value = strtol(text, &end, 10);
    if (end == text || *end || *value < least || *value > most) {
        return drl_fail(DRL_ERROR_ARGUMENT, "it must be a whole number from %ld to %ld", least,
                        most);
    }
    return DRL_OK;
}

static drl_result read_distance(const char *text, float *distance) {
    const bool is_good = read_floats(text, distance, 1) == DRL_OK && *distance > 0;
    return is_good ? DRL_OK : drl_fail(DRL_ERROR_ARGUMENT, "it must be a number above 0");
}

static drl_result read_point(const char *text, optional_point *optional) {
    optional->is_given = true;
    return read_floats(text, optional->point.raw, 3);
}

static drl_result take_scene(const char *value, void *user) {
    for (const demo_scene_entry *scene = demo_scenes; scene->name; scene++) {
        if (strcmp(value, scene->name) == 0) {
            ((demo_options *)user)->scene = scene;
            return DRL_OK;
        }
    }
    return drl_fail(DRL_ERROR_NOT_FOUND, "there is no such scene; --list-scenes names them");
}

static drl_result take_count(const char *value, void *user) {
    long count = 0;
    const drl_result result = read_integer(value, 1, 10000000, &count);
    ((demo_options *)user)->stage.count = (uint32_t)count;
    return result;
}

static drl_result take_model(const char *value, void *user) {
    ((demo_options *)user)->stage.model = value;
    return DRL_OK;
}

static drl_result take_variant(const char *value, void *user) {
    ((demo_options *)user)->stage.variant = value;
    return DRL_OK;
}

static drl_result take_load(const char *value, void *user) {
    ((demo_options *)user)->stage.load_path = value;
    return DRL_OK;
}

static drl_result take_save(const char *value, void *user) {
    ((demo_options *)user)->stage.save_path = value;
    return DRL_OK;
}

static drl_result take_sky(const char *value, void *user) {
    ((demo_options *)user)->stage.sky = value;
    return DRL_OK;
}

static drl_result take_reference(const char *value, void *user) {
    static const char *const names[] = {[DEMO_REFERENCE_UNLIT] = "unlit",
                                        [DEMO_REFERENCE_LIT] = "lit",
                                        [DEMO_REFERENCE_SKY] = "sky"};
    for (demo_reference each = DEMO_REFERENCE_UNLIT; each < DRL_COUNT_OF(names); each++) {
        if (strcmp(value, names[each]) == 0) {
            ((demo_options *)user)->stage.reference = each;
            return DRL_OK;
        }
    }
    return drl_fail(DRL_ERROR_ARGUMENT, "it must be unlit, lit or sky");
}

static drl_result take_animation(const char *value, void *user) {
    demo_stage *stage = &((demo_options *)user)->stage;
    long clip = 0;
    const drl_result result = read_integer(value, -1, INT32_MAX, &clip);
    stage->holds_clip = true;
    stage->clip = clip < 0 ? DRL_NO_CLIP : (uint32_t)clip;
    return result;
}

static drl_result take_time(const char *value, void *user) {
    return read_floats(value, &((demo_options *)user)->stage.clip_time, 1);
}

static drl_result take_quality(const char *value, void *user) {
    const bool is_high = strcmp(value, "high") == 0;
    ((demo_options *)user)->stage.quality = is_high ? DEMO_QUALITY_HIGH : DEMO_QUALITY_LOW;
    return is_high || strcmp(value, "low") == 0
               ? DRL_OK
               : drl_fail(DRL_ERROR_ARGUMENT, "it must be low or high");
}

static drl_result take_eye(const char *value, void *user) {
    return read_point(value, &((demo_options *)user)->eye);
}

static drl_result take_target(const char *value, void *user) {
    return read_point(value, &((demo_options *)user)->target);
}

static drl_result take_near(const char *value, void *user) {
    return read_distance(value, &((demo_options *)user)->near_plane);
}

static drl_result take_far(const char *value, void *user) {
    return read_distance(value, &((demo_options *)user)->far_plane);
}

static drl_result take_tone_mapper(const char *value, void *user) {
    static const char *const names[] = {[DRL_TONE_MAPPER_PBR_NEUTRAL] = "neutral",
                                        [DRL_TONE_MAPPER_AGX] = "agx",
                                        [DRL_TONE_MAPPER_ACES] = "aces"};
    for (drl_tone_mapper each = DRL_TONE_MAPPER_PBR_NEUTRAL; each < DRL_COUNT_OF(names); each++) {
        if (strcmp(value, names[each]) == 0) {
            ((demo_options *)user)->effects.tone_mapper = each;
            return DRL_OK;
        }
    }
    return drl_fail(DRL_ERROR_ARGUMENT, "it must be neutral, agx or aces");
}

static drl_result take_bloom(const char *value, void *user) {
    (void)value;
    ((demo_options *)user)->effects.bloom = true;
    return DRL_OK;
}

static drl_result take_ambient_occlusion(const char *value, void *user) {
    (void)value;
    ((demo_options *)user)->effects.ambient_occlusion = true;
    return DRL_OK;
}

static drl_result take_fxaa(const char *value, void *user) {
    (void)value;
    ((demo_options *)user)->effects.fxaa = true;
    return DRL_OK;
}

static drl_result take_expect_still(const char *value, void *user) {
    (void)value;
    ((demo_options *)user)->expects_still = true;
    return DRL_OK;
}

const drl_flag demo_flags[] = {
    {"--scene", "NAME", "the scene to show; showcase by default", take_scene},
    {"--list-scenes", NULL, "names the scenes", NULL},
    {"--count", "N", "the size of the scene", take_count},
    {"--quality", "low|high", "high has MSAA and finer shadows; by default, only on hardware",
     take_quality},
    {"--model", "FILE", "shows a .gltf, .glb or .obj file", take_model},
    {"--reference", "unlit|lit|sky",
     "with --model: plain settings, to compare with other renderers", take_reference},
    {"--sky", "FILE", "with --model: a panorama, such as an .hdr file, that lights it", take_sky},
    {"--variant", "NAME", "with --model: the material variant to show", take_variant},
    {"--animation", "INDEX", "with --model: the clip to hold; -1 is the rest pose", take_animation},
    {"--time", "SECONDS", "where to hold that clip", take_time},
    {"--save", "FILE", "saves the world after the last frame", take_save},
    {"--load", "FILE", "shows a saved world as it was saved", take_load},
    {"--eye", "X,Y,Z", "where the camera is", take_eye},
    {"--target", "X,Y,Z", "what it looks at", take_target},
    {"--near", "N", "its near plane", take_near},
    {"--far", "F", "its far plane", take_far},
    {"--tone-mapper", "neutral|agx|aces", "its tone mapper", take_tone_mapper},
    {"--bloom", NULL, "makes bright things glow", take_bloom},
    {"--ambient-occlusion", NULL, "darkens indirect light in creases", take_ambient_occlusion},
    {"--fxaa", NULL, "smooths edges in the finished picture", take_fxaa},
    {"--expect-still", NULL, "fails if any frame differs from the first", take_expect_still},
    {0},
};

const char *demo_flags_conflict(const demo_options *options) {
    if (options->stage.model && (options->scene || options->stage.count)) {
        return "--model cannot go with --scene or --count";
    }
    if (options->stage.load_path &&
        (options->scene || options->stage.count || options->stage.model)) {
        return "--load cannot go with --scene, --count or --model";
    }
    if (!options->stage.model && (options->stage.reference || options->stage.clip != DRL_NO_CLIP)) {
        return "--reference and --animation need --model";
    }
    if (options->stage.variant && !options->stage.model) {
        return "--variant needs --model";
    }
    if (options->stage.reference == DEMO_REFERENCE_SKY && !options->stage.sky) {
        return "--reference sky needs --sky";
    }
    const bool has_sky = options->stage.reference == DEMO_NO_REFERENCE ||
                         options->stage.reference == DEMO_REFERENCE_SKY;
    if (options->stage.sky && (!options->stage.model || !has_sky)) {
        return "--sky needs --model, and cannot go with --reference unlit or lit";
    }
    return options->far_plane > 0 && options->far_plane <= options->near_plane
               ? "--far must be beyond --near"
               : NULL;
}
