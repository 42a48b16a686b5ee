/* The rows of the frame table, with their targets. */
#ifndef TESTS_BENCH_FRAME_WORKLOADS_H
#define TESTS_BENCH_FRAME_WORKLOADS_H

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
    const char *workload; /* of an earlier row, with its size; NULL for the same row */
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
    FRAME_WORKLOAD_COUNT = 28
};

extern const frame_workload frame_workloads[FRAME_WORKLOAD_COUNT];

#endif
