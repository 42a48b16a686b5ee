/* The rows of the frame table, with their targets. */
#include "tests/bench/frame/workloads.h"

enum {
    FLOOR = 1 << FRAME_FLOOR,
    RAYLIB = 1 << FRAME_RAYLIB,
    ALL = FLOOR | RAYLIB | 1 << FRAME_OSG,
};

#define SCENE(what, how_many, on)                                                                  \
    { .kind = FRAME_##what, .count = (how_many), .backend = (on) }
#define MOVING(interval)                                                                           \
    { FRAME_CUBES, 100000, (interval), .backend = "opengl" }
#define LIGHTS(interval, is_plain)                                                                 \
    { FRAME_LIGHTS, 4000, (interval), "opengl", .has_no_shadows = (is_plain) }
#define OF(who, times)                                                                             \
    { .most = (times), .rival = FRAME_##who }
#define OF_OWN(name, at, times)                                                                    \
    { .most = (times), .workload = (name), .size = (at) }

/* Memory is measured on the null backend, as a software device keeps its buffers on the heap. */
static const frame_workload workloads[] = {
    {"cubes-cpu",
     SCENE(CUBES, 100000, "opengl"),
     FRAME_CPU_TIME,
     ALL,
     {OF(FLOOR, 1), OF(OSG, 0.05)}},
    {"cubes-cpu",
     SCENE(CUBES, 1000000, "opengl"),
     FRAME_CPU_TIME,
     ALL,
     {OF_OWN("cubes-cpu", 100000, 1.5)}},
    {"cubes-moving-cpu", MOVING(1), FRAME_CPU_TIME, ALL, {OF(OSG, 0.2), OF(RAYLIB, 2)}},
    {"cubes-moving-cpu-1pct", MOVING(100), FRAME_CPU_TIME, ALL, {OF_OWN("cubes-cpu", 100000, 2)}},
    {"sprites-cpu",
     SCENE(SPRITES, 100000, "opengl"),
     FRAME_CPU_TIME,
     FLOOR | RAYLIB,
     {OF(RAYLIB, 1.0 / 3)}},
    {"cubes-frame", SCENE(CUBES, 100000, "opengl"), FRAME_WHOLE_TIME, ALL, {OF(FLOOR, 1.15)}},
    {"cubes-frame-vulkan",
     SCENE(CUBES, 100000, "vulkan"),
     FRAME_WHOLE_TIME,
     FLOOR,
     {OF(FLOOR, 1.15)}},
    {"sprites-frame",
     SCENE(SPRITES, 100000, "opengl"),
     FRAME_WHOLE_TIME,
     FLOOR | RAYLIB,
     {OF(FLOOR, 1.15)}},
    {"sprites-frame-vulkan",
     SCENE(SPRITES, 100000, "vulkan"),
     FRAME_WHOLE_TIME,
     FLOOR,
     {OF(FLOOR, 1.3)}},
    {"crowd-cpu", SCENE(CROWD, 1000, "opengl"), .measure = FRAME_CPU_TIME},
    {"crowd-draw-calls", SCENE(CROWD, 1, "opengl"), .measure = FRAME_DRAW_CALLS},
    {"crowd-draw-calls",
     SCENE(CROWD, 1000, "opengl"),
     FRAME_DRAW_CALLS,
     0,
     {OF_OWN("crowd-draw-calls", 1, 1)}},
    {"particles-cpu", SCENE(PARTICLES, 10000, "opengl"), .measure = FRAME_CPU_TIME},
    {"particles-cpu",
     SCENE(PARTICLES, 100000, "opengl"),
     FRAME_CPU_TIME,
     0,
     {OF_OWN("particles-cpu", 10000, 1)}},
    {"particles-cpu",
     SCENE(PARTICLES, 1000000, "opengl"),
     FRAME_CPU_TIME,
     0,
     {OF_OWN("particles-cpu", 10000, 1)}},
    {"marching-cpu", SCENE(MARCHING, 64, "opengl"), FRAME_CPU_TIME, FLOOR, {OF(FLOOR, 2)}},
    {"lights-cpu-plain", LIGHTS(0, true), .measure = FRAME_CPU_TIME},
    {"lights-cpu", LIGHTS(0, false), FRAME_CPU_TIME, 0, {OF_OWN("lights-cpu-plain", 4000, 1.15)}},
    {"lights-moving-cpu-plain", LIGHTS(1, true), .measure = FRAME_CPU_TIME},
    {"lights-moving-cpu",
     LIGHTS(1, false),
     FRAME_CPU_TIME,
     0,
     {OF_OWN("lights-moving-cpu-plain", 4000, 1.15)}},
    {"lights-frame-plain", LIGHTS(0, true), .measure = FRAME_WHOLE_TIME},
    {"lights-frame",
     LIGHTS(0, false),
     FRAME_WHOLE_TIME,
     0,
     {OF_OWN("lights-frame-plain", 4000, 1.15)}},
    {"scene-memory", SCENE(CUBES, 100000, "null"), .measure = FRAME_BYTES_FOR_EACH},
    {"scene-memory",
     SCENE(CUBES, 1000000, "null"),
     FRAME_BYTES_FOR_EACH,
     0,
     {{256, .is_absolute = true}, OF_OWN("scene-memory", 100000, 1)}},
    {"scene-load", SCENE(CUBES, 100000, "opengl"), .measure = FRAME_LOAD_TIME},
    {"scene-load",
     SCENE(CUBES, 1000000, "opengl"),
     FRAME_LOAD_TIME,
     0,
     {OF_OWN("scene-load", 100000, 10)}},
    {"scene-load-memory", SCENE(CUBES, 100000, "null"), .measure = FRAME_LOAD_PEAK},
    {"scene-load-memory",
     SCENE(CUBES, 1000000, "null"),
     FRAME_LOAD_PEAK,
     0,
     {OF_OWN("scene-load-memory", 100000, 10)}},
};

static const frame_contender *contender_for(const frame_scene *scene, frame_column column) {
    const frame_contender *const contenders[] = {
        &frame_drawlane, scene->kind == FRAME_MARCHING ? &frame_memcpy : &frame_floor, &frame_osg,
        &frame_raylib};
    return contenders[column];
}

bool bench_frame(const bench_options *options) {
    return frame_run_suite(options, &(frame_suite){workloads, DRL_COUNT_OF(workloads),
                                                   contender_for, .compares_pictures = true});
}
