/* Runs the rows of a table of frames, holds the contenders to one picture, and prints the figures.
 */
#include "tests/bench/frame/workloads.h"

#include <drawlane/viewport.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[FRAME_COLUMN_COUNT] = {"drawlane", "floor", "osg", "raylib"};

/* What Drawlane's own backends are held to. */
static const float most_difference = 0.005f;

typedef struct table {
    const bench_options *options;
    const frame_suite *suite;
    bool has_display;
    double figures[FRAME_MOST_WORKLOADS][FRAME_COLUMN_COUNT]; /* 0 where there is none */
    frame_result reference;
    frame_result latest;
} table;

static const frame_contender *contender_for(const table *state, const frame_workload *workload,
                                            frame_column column) {
    const char *only = state->options->contender;
    const bool takes_part = (column == FRAME_DRAWLANE || workload->rivals >> column & 1) &&
                            (column != FRAME_RAYLIB || state->has_display);
    return takes_part && (!only || strcmp(only, names[column]) == 0)
               ? state->suite->contender_for(&workload->scene, column)
               : NULL;
}

static bool run_trial(table *state, const frame_workload *workload, frame_column column,
                      frame_measure measure) {
    if (!frame_run_trial(contender_for(state, workload, column), workload->scene, measure,
                         state->options->frames, &state->latest)) {
        fprintf(stderr, "%s: %s failed\n", workload->name, names[column]);
        return false;
    }
    if (column == FRAME_DRAWLANE) {
        state->reference = state->latest;
    }
    return true;
}

static drl_picture opaque_picture(frame_result *result) {
    for (size_t i = 3; i < sizeof(result->pixels); i += 4) {
        result->pixels[i] = UINT8_MAX;
    }
    return (drl_picture){{FRAME_WIDTH, FRAME_HEIGHT}, result->pixels};
}

static bool check_pictures(table *state, const frame_workload *workload) {
    for (frame_column column = 0; column < FRAME_COLUMN_COUNT; column++) {
        const frame_contender *contender = contender_for(state, workload, column);
        if (!contender || !contender->read) {
            continue;
        }
        if (!run_trial(state, workload, column, FRAME_PICTURE)) {
            return false;
        }
        const float difference = drl_picture_difference(opaque_picture(&state->reference),
                                                        opaque_picture(&state->latest));
        if (difference > most_difference) {
            fprintf(stderr, "%s: %s and drawlane disagree on %.2f%% of the picture\n",
                    workload->name, names[column], 100.0 * difference);
            return false;
        }
    }
    return true;
}

static bool measure_row(table *state, uint32_t row) {
    const frame_workload *workload = &state->suite->workloads[row];
    const bool is_alone = state->options->contender != NULL;
    const bool is_timed =
        workload->measure == FRAME_CPU_TIME || workload->measure == FRAME_MEDIAN_TIME ||
        workload->measure == FRAME_WORST_TIME || workload->measure == FRAME_WHOLE_TIME ||
        workload->measure == FRAME_LOAD_TIME;
    if (!is_alone && workload->rivals && state->suite->compares_pictures &&
        !check_pictures(state, workload)) {
        return false;
    }
    const uint32_t rounds = !is_timed ? 1 : state->options->rounds ? state->options->rounds : 3;
    for (uint32_t turn = 0; turn < rounds * FRAME_COLUMN_COUNT; turn++) {
        const frame_column column = turn % FRAME_COLUMN_COUNT;
        if (!contender_for(state, workload, column)) {
            continue;
        }
        if (!run_trial(state, workload, column, workload->measure)) {
            return false;
        }
        if (!is_alone && state->latest.checksum != state->reference.checksum) {
            fprintf(stderr, "%s: %s and drawlane disagree on the result\n", workload->name,
                    names[column]);
            return false;
        }
        double *best = &state->figures[row][column];
        *best = *best > 0 && *best < state->latest.value ? *best : state->latest.value;
    }
    return true;
}

static void print_target(const table *state, uint32_t row, const frame_target *target) {
    const double own = state->figures[row][FRAME_DRAWLANE];
    double rival = target->is_absolute ? 1 : state->figures[row][target->rival];
    for (uint32_t other = 0; target->workload && other < row; other++) {
        if (strcmp(state->suite->workloads[other].name, target->workload) == 0 &&
            state->suite->workloads[other].scene.count == target->size) {
            rival = state->figures[other][target->rival];
        }
    }
    if (target->most == 0 || own == 0 || rival == 0) {
        return;
    }
    if (target->is_absolute) {
        printf("  (%.0f: %s)", target->most, own <= target->most ? "met" : "missed");
        return;
    }
    if (target->workload) {
        printf("  %.2f x %s%s at %u", own / rival,
               target->rival == FRAME_FLOOR ? "the floor of " : "", target->workload, target->size);
    } else {
        printf("  %.2f x %s", own / rival, names[target->rival]);
    }
    bench_print_verdict(own / rival, target->most);
}

static void print_row(const table *state, uint32_t row) {
    const frame_workload *workload = &state->suite->workloads[row];
    const char *unit = workload->measure == FRAME_DRAW_CALLS       ? "calls"
                       : workload->measure == FRAME_LOAD_PEAK      ? "MB"
                       : workload->measure == FRAME_BYTES_FOR_EACH ? "bytes"
                                                                   : "ms";
    const double *figures = state->figures[row];
    if (state->options->is_tsv) {
        for (frame_column column = 0; column < FRAME_COLUMN_COUNT; column++) {
            if (figures[column] > 0) {
                printf("%s\t%u\t%s\t%.4f\t%s\n", workload->name, workload->scene.count,
                       names[column], figures[column], unit);
            }
        }
        return;
    }
    printf("%-22s %8u %-6s", workload->name, workload->scene.count, unit);
    for (frame_column column = 0; column < FRAME_COLUMN_COUNT; column++) {
        if (figures[column] > 0) {
            printf(" %9.3f", figures[column]);
        } else {
            printf(" %9s", "-");
        }
    }
    for (uint32_t i = 0; i < DRL_COUNT_OF(workload->targets); i++) {
        print_target(state, row, &workload->targets[i]);
    }
    printf("\n");
}

/* `--only` takes names with commas between them. */
static bool is_wanted(const bench_options *options, const frame_workload *workload) {
    bool is_named = !options->only;
    for (const char *name = options->only; name;) {
        const size_t length = strcspn(name, ",");
        is_named |= length == strlen(workload->name) && memcmp(name, workload->name, length) == 0;
        name = name[length] ? name + length + 1 : NULL;
    }
    return is_named && (!options->size || options->size == workload->scene.count);
}

static void print_heading(const table *state) {
    if (!&frame_osg) {
        fputs("osg is absent: install OpenSceneGraph for pkg-config\n", stderr);
    }
    if (!&frame_raylib) {
        fputs("raylib is absent: install it for pkg-config, or give make RAYLIB_PREFIX\n", stderr);
    } else if (!state->has_display) {
        fputs("raylib is absent, as it needs a display: run under xvfb-run\n", stderr);
    }
    if (!state->options->is_tsv) {
        printf("\n%-22s %8s %-6s %9s %9s %9s %9s  ratio (target)\n", "workload", "size", "unit",
               names[0], names[1], names[2], names[3]);
    }
}

bool frame_run_suite(const bench_options *options, const frame_suite *suite) {
    static table state;
    memset(state.figures, 0, sizeof(state.figures));
    state.options = options;
    state.suite = suite;
    const char *display = getenv("DISPLAY");
    state.has_display = display && *display;
    print_heading(&state);
    bool is_sound = true;
    bool has_work = false;
    for (uint32_t row = 0; row < suite->count && row < FRAME_MOST_WORKLOADS; row++) {
        bool has_contender = false;
        for (frame_column column = 0; column < FRAME_COLUMN_COUNT; column++) {
            has_contender |= contender_for(&state, &suite->workloads[row], column) != NULL;
        }
        if (!has_contender || !is_wanted(options, &suite->workloads[row])) {
            continue;
        }
        has_work = true;
        if (measure_row(&state, row)) {
            print_row(&state, row);
        } else {
            is_sound = false;
        }
    }
    if (!has_work) {
        fputs("no row has that workload, size and contender\n", stderr);
    }
    return is_sound && has_work;
}
