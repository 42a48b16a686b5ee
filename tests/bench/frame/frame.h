/* The frame benchmark. Each trial has a process of its own, as drivers read their settings once, so
 * a contender keeps its state in its file and frees nothing. */
#ifndef TESTS_BENCH_FRAME_FRAME_H
#define TESTS_BENCH_FRAME_FRAME_H

#include "tests/bench/frame/scenes.h"

DRL_BEGIN_API

typedef struct frame_contender {
    /* Fails through drl_fail. */
    drl_result (*open)(const frame_scene *scene);
    /* Optional: fills the scene in, where that is measured apart from opening. */
    drl_result (*populate)(void);
    /* Optional: work that is not timed. */
    drl_result (*prepare)(uint32_t frame);
    /* Moves what moves, and draws. */
    drl_result (*draw)(uint32_t frame);
    /* Waits for the last frame. Gives sRGB rows from the top. */
    drl_result (*read)(uint8_t *pixels);
    /* Optional: of the geometry that it was last handed, where there is no picture to agree on. */
    uint64_t (*checksum)(void);
    /* Optional: in the last frame. */
    uint32_t (*draw_calls)(void);
} frame_contender;

extern const frame_contender frame_drawlane;
extern const frame_contender frame_floor;
extern const frame_contender frame_memcpy;

/* At NULL unless their peers are installed. */
extern const frame_contender frame_osg __attribute__((weak));
extern const frame_contender frame_raylib __attribute__((weak));

typedef enum frame_measure {
    FRAME_CPU_TIME,    /* with the rasteriser off */
    FRAME_MEDIAN_TIME, /* likewise, once movers and still things have been told apart */
    FRAME_WORST_TIME,  /* likewise, of all frames after the third */
    FRAME_WHOLE_TIME,
    FRAME_DRAW_CALLS,
    FRAME_LOAD_TIME, /* from the first entity to the end of the first frame */
    FRAME_LOAD_PEAK, /* the process's growth by then */
    FRAME_BYTES_FOR_EACH,
    FRAME_PICTURE, /* no figure, but the picture after a few frames */
} frame_measure;

typedef struct frame_result {
    double value;
    uint64_t checksum;
    uint8_t pixels[FRAME_WIDTH * FRAME_HEIGHT * 4];
} frame_result;

/* Runs a trial in a child. `frames` is 0 for the usual number. False, with a message, on failure.
 */
bool frame_run_trial(const frame_contender *contender, frame_scene scene, frame_measure measure,
                     uint32_t frames, frame_result *result);

DRL_END_API

#endif
