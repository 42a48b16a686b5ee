#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: drawlane-bench [store] [--tsv] [--only WORKLOAD] [--size 100..1000000]\n"
    "       drawlane-bench frame|worlds [--tsv] [--only WORKLOAD,...] [--size 100..1000000]\n"
    "                            [--contender NAME] [--rounds N] [--frames N]\n"
    "       drawlane-bench physics [--tsv] [--only WORKLOAD] [--size 100..1000000]\n"
    "                            [--contender NAME] [--rounds N]\n"
    "       drawlane-bench scene [--tsv] [--only WORKLOAD] [--size 100..1000000] [--rounds N]\n"
    "With no workload and none of the words, all tables are run.\n";

typedef struct request {
    bool wants_store;
    bool wants_frame;
    bool wants_worlds;
    bool wants_physics;
    bool wants_scene;
    bench_options options;
} request;

static bool parse_number(const char *text, uint32_t least, uint32_t *number) {
    char *end = NULL;
    const unsigned long value = strtoul(text, &end, 10);
    *number = (uint32_t)value;
    return !*end && value >= least && value <= 1000000;
}

static bool parse_value(const char *flag, const char *value, bench_options *options) {
    if (strcmp(flag, "--only") == 0) {
        options->only = value;
        return true;
    }
    if (strcmp(flag, "--contender") == 0) {
        options->contender = value;
        return true;
    }
    return (strcmp(flag, "--size") == 0 && parse_number(value, 100, &options->size)) ||
           (strcmp(flag, "--rounds") == 0 && parse_number(value, 1, &options->rounds)) ||
           (strcmp(flag, "--frames") == 0 && parse_number(value, 1, &options->frames));
}

static bool parse_request(int argc, char **argv, request *wanted) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--tsv") == 0) {
            wanted->options.is_tsv = true;
        } else if (strcmp(argv[i], "store") == 0) {
            wanted->wants_store = true;
        } else if (strcmp(argv[i], "frame") == 0) {
            wanted->wants_frame = true;
        } else if (strcmp(argv[i], "worlds") == 0) {
            wanted->wants_worlds = true;
        } else if (strcmp(argv[i], "physics") == 0) {
            wanted->wants_physics = true;
        } else if (strcmp(argv[i], "scene") == 0) {
            wanted->wants_scene = true;
        } else if (i + 1 < argc && parse_value(argv[i], argv[i + 1], &wanted->options)) {
            i++;
        } else {
            return false;
        }
    }
    if (!wanted->wants_store && !wanted->wants_frame && !wanted->wants_worlds &&
        !wanted->wants_physics && !wanted->wants_scene) {
        wanted->wants_store = true;
        wanted->wants_frame = !wanted->options.only;
        wanted->wants_worlds = !wanted->options.only;
        wanted->wants_physics = !wanted->options.only;
        wanted->wants_scene = !wanted->options.only;
    }
    return true;
}

int main(int argc, char **argv) {
    request wanted = {0};
    if (!parse_request(argc, argv, &wanted)) {
        fputs(usage, stderr);
        return 2;
    }
    /* The frames first, as their children would inherit the heap that the store leaves. */
    const bool is_frame_sound = !wanted.wants_frame || bench_frame(&wanted.options);
    const bool are_worlds_sound = !wanted.wants_worlds || bench_worlds(&wanted.options);
    const bool is_physics_sound = !wanted.wants_physics || bench_physics(&wanted.options);
    const bool is_store_sound = !wanted.wants_store || bench_store(&wanted.options);
    const bool is_scene_sound = !wanted.wants_scene || bench_scene_files(&wanted.options);
    const bool is_sound =
        is_frame_sound && are_worlds_sound && is_physics_sound && is_store_sound && is_scene_sound;
    return is_sound ? 0 : 1;
}
