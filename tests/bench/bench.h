/* What all benchmarks share: timing, and the report. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <drawlane/api.h>

DRL_BEGIN_API

typedef enum bench_contender {
    BENCH_DRAWLANE,
    BENCH_FLOOR,
    BENCH_ENTT,
    BENCH_FLECS,
    BENCH_CONTENDER_COUNT,
} bench_contender;

/* One contender's showing in one workload. */
typedef struct bench_trial {
    double best; /* the least value so far, or 0 if there is none */
    double started;
    uint64_t checksum;
} bench_trial;

void bench_start(bench_trial *trial);

/* Records nanoseconds for each of `count` things. */
void bench_stop(bench_trial *trial, uint32_t count);

void bench_record(bench_trial *trial, double value);

/* Bytes that malloc has given out. */
double bench_heap_bytes(void);

/* A warm heap keeps its pages between trials. A cold one gives them back to the system. */
void bench_prepare_heap(bool is_warm);

typedef struct bench_row {
    const char *workload;
    uint32_t size;
    const char *unit;
    bench_trial trials[BENCH_CONTENDER_COUNT];
    bench_contender rival;
    double target; /* the most that Drawlane may take, as a share of the rival; 0 for none */
} bench_row;

typedef struct bench_options {
    bool is_tsv;
    const char *only; /* one workload, or NULL for all */
    uint32_t size;    /* 0 for the usual ones */

    /* For the frame and the worlds. Physics takes the first two, and scene files take `rounds`. */
    const char *contender; /* the only one, for a profile; NULL for all */
    uint32_t rounds;       /* these two are 0 for the usual numbers */
    uint32_t frames;
} bench_options;

void bench_print_heading(const bench_options *options);

/* False, with a message, if the contenders' checksums differ. */
bool bench_print_row(const bench_options *options, const bench_row *row);

/* Prints the target, and whether the ratio meets it. */
void bench_print_verdict(double ratio, double target);

bool bench_store(const bench_options *options);
bool bench_frame(const bench_options *options);
bool bench_worlds(const bench_options *options);
bool bench_physics(const bench_options *options);
bool bench_scene_files(const bench_options *options);

DRL_END_API

#endif
