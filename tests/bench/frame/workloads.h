/* A table of frames: its rows, with their targets. */
#ifndef TESTS_BENCH_FRAME_WORKLOADS_H
#define TESTS_BENCH_FRAME_WORKLOADS_H

#include "tests/bench/bench.h"
#include "tests/bench/frame/frame.h"

typedef enum frame_column {
    FRAME_DRAWLANE,
    FRAME_FLOOR,
    FRAME_OSG,
    FRAME_RAYLIB,
    FRAME_COLUMN_COUNT,
} frame_column;

/* The most that Drawlane may take, as a multiple of another figure. */
typedef struct frame_target {
    double most; /* 0 for no target */
    frame_column rival;
    const char *workload; /* the rival's earlier row, with its size; NULL for the same row */
    uint32_t size;
    bool is_absolute; /* `most` is in the row's own unit */
} frame_target;

typedef struct frame_workload {
    const char *name;
    frame_scene scene;
    frame_measure measure;
    uint32_t rivals; /* a bit for each column */
    frame_target targets[2];
} frame_workload;

enum {
    FRAME_MOST_WORKLOADS = 32
};

typedef struct frame_suite {
    const frame_workload *workloads;
    uint32_t count;
    const frame_contender *(*contender_for)(const frame_scene *scene,
                                            frame_column column); /* may give NULL */
    bool compares_pictures;                                       /* as well as checksums */
} frame_suite;

/* Measures and prints the rows. False if a trial failed, or contenders disagree. */
bool frame_run_suite(const bench_options *options, const frame_suite *suite);

#endif
