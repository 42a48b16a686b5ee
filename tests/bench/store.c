#include "tests/bench/store.h"

#include "tests/support/random.h"

#include <drawlane/memory.h>

#include <stdio.h>

static const bench_row rows[STORE_WORKLOAD_COUNT] = {
    {"create", .rival = BENCH_ENTT, .target = 0.65},
    {"create-bulk", .rival = BENCH_ENTT, .target = 0.2},
    {"destroy", .rival = BENCH_ENTT, .target = 0.45},
    {"destroy-64-types", .rival = BENCH_FLECS, .target = 1},
    {"iterate-group", .rival = BENCH_FLOOR, .target = 1.1},
    {"iterate-view", .rival = BENCH_ENTT, .target = 0.6},
    {"iterate-view-churn", .rival = BENCH_ENTT, .target = 0.7},
    {"iterate-exclude", .rival = BENCH_FLOOR, .target = 1.1},
    {"get", .rival = BENCH_ENTT, .target = 1},
    {"add-remove", .rival = BENCH_ENTT, .target = 0.5},
    {"hierarchy", .rival = BENCH_FLOOR, .target = 1.25},
    {"hierarchy-1pct", .rival = BENCH_FLOOR, .target = 1.5},
    {"memory", .unit = "bytes"},
    {"two-threads", .rival = BENCH_FLOOR, .target = 1 / 1.7},
};

static bool run_workload(const bench_options *options, store_workload workload,
                         const store_scenario *scenario) {
    store_contender *const contenders[BENCH_CONTENDER_COUNT] = {store_drawlane, store_floor,
                                                                store_entt, store_flecs};
    bench_row row = rows[workload];
    row.size = scenario->count;
    row.unit = row.unit ? row.unit : "ns";
    const int rounds = scenario->count > 200000 ? 3 : 9;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < BENCH_CONTENDER_COUNT; i++) {
            if (contenders[i]) {
                bench_prepare_heap(workload != STORE_CREATE && workload != STORE_MEMORY);
                row.trials[i].checksum = 0;
                contenders[i](workload, scenario, &row.trials[i]);
            }
        }
    }
    return bench_print_row(options, &row);
}

static bool is_wanted(const bench_options *options, store_workload workload) {
    return !options->only || strcmp(options->only, rows[workload].workload) == 0;
}

static bool run_size(const bench_options *options, uint32_t count) {
    position *positions = drl_allocate(count, sizeof(*positions));
    velocity *velocities = drl_allocate(count, sizeof(*velocities));
    uint32_t *shuffled = drl_allocate(count, sizeof(*shuffled));
    bool is_sound = positions && velocities && shuffled;
    test_random generator = {1};
    for (uint32_t i = 0; is_sound && i < count; i++) {
        positions[i] = (position){(float)(i % 1000), 1, 2};
        velocities[i] = (velocity){(float)(i % 7), 2, 4};
        const uint32_t other = test_random_below(&generator, i + 1);
        shuffled[i] = shuffled[other];
        shuffled[other] = i;
    }
    const store_scenario scenario = {count, positions, velocities, shuffled, 0.5f};
    bench_print_heading(options);
    for (store_workload workload = 0; is_sound && workload < STORE_WORKLOAD_COUNT; workload++) {
        is_sound = !is_wanted(options, workload) || run_workload(options, workload, &scenario);
    }
    drl_free(positions);
    drl_free(velocities);
    drl_free(shuffled);
    return is_sound;
}

bool bench_store(const bench_options *options) {
    bool has_work = false;
    for (store_workload workload = 0; workload < STORE_WORKLOAD_COUNT; workload++) {
        has_work = has_work || is_wanted(options, workload);
    }
    if (!has_work) {
        fprintf(stderr, "there is no workload named %s\n", options->only);
        return false;
    }
    if (!store_entt) {
        fputs("entt is absent: install it for pkg-config, or give make ENTT_PREFIX\n", stderr);
    }
    if (!store_flecs) {
        fputs("flecs is absent: install it for pkg-config, or give make FLECS_PREFIX\n", stderr);
    }
    if (options->size) {
        return run_size(options, options->size);
    }
    return run_size(options, 100000) && run_size(options, 1000000);
}
