/* The table of physics scenes, with their targets. Each figure comes from a run of one engine's
 * program, which is built from physics/ into a folder beside this program. */
#include "tests/bench/bench.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    USUAL_ROUNDS = 5
};

typedef enum engine {
    DRAWLANE,
    BULLET,
    BOX3D,
    ENGINE_COUNT
} engine;

static const struct {
    const char *name;
    const char *remedy; /* for its absence */
} engines[ENGINE_COUNT] = {
    {"drawlane", "this build has no drawlane-physics"},
    {"bullet", "install it in single precision for pkg-config"},
    {"box3d", "give make BOX3D_PREFIX"},
};

/* A scene has one of the two targets. */
typedef struct workload {
    const char *name;
    uint32_t size;
    const char *unit;
    double most_of_bullet; /* for a time: the most that Drawlane may take, as a share of Bullet's */
    double least_share;    /* for a height, which is the same in every round */
} workload;

static const workload workloads[] = {
    {"pile", 1000, "ms", .most_of_bullet = 1.5},
    {"resting", 1000, "ms", .most_of_bullet = 0.25},
    {"rays", 6400, "us", .most_of_bullet = 1.2},
    {"stack", 20, "share", .least_share = 0.99},
};

typedef struct table {
    const bench_options *options;
    char programs[ENGINE_COUNT][PATH_MAX]; /* empty for an engine that does not take part */
} table;

/* Writes the path of the engine's program. False if that program was not built. */
static bool find_program(engine wanted, char path[PATH_MAX]) {
    char own[PATH_MAX];
    if (!realpath("/proc/self/exe", own)) {
        return false;
    }
    const int length = snprintf(path, PATH_MAX, "%s-physics/%s", own, engines[wanted].name);
    return length < PATH_MAX && access(path, X_OK) == 0;
}

static bool read_figure(int descriptor, double *figure) {
    /* The program prints one short line, which a pipe delivers whole. */
    char line[64] = {0};
    if (read(descriptor, line, sizeof(line) - 1) <= 0) {
        return false;
    }
    char *end = NULL;
    *figure = strtod(line, &end);
    return end != line;
}

static bool run_program(const char *path, const workload *row, double *figure) {
    char size[16];
    snprintf(size, sizeof(size), "%u", row->size);
    int ends[2];
    if (pipe(ends) != 0) {
        perror("pipe");
        return false;
    }
    const pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(path, path, row->name, size, (char *)NULL);
        perror(path);
        _exit(1);
    }
    close(ends[1]);
    const bool has_figure = read_figure(ends[0], figure);
    close(ends[0]);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0 && has_figure;
}

/* The engines take turns, so that a busy spell of the machine slows them all. */
static bool measure(const table *state, const workload *row, bench_trial trials[ENGINE_COUNT]) {
    const uint32_t timed_rounds = state->options->rounds ? state->options->rounds : USUAL_ROUNDS;
    const uint32_t rounds = row->least_share > 0 ? 1 : timed_rounds;
    for (uint32_t round = 0; round < rounds; round++) {
        for (engine i = 0; i < ENGINE_COUNT; i++) {
            if (!state->programs[i][0]) {
                continue;
            }
            double figure = 0;
            if (!run_program(state->programs[i], row, &figure)) {
                fprintf(stderr, "%s: %s failed\n", row->name, engines[i].name);
                return false;
            }
            bench_record(&trials[i], figure);
        }
    }
    return true;
}

static void print_tsv_rows(const workload *row, const bench_trial trials[ENGINE_COUNT]) {
    for (engine i = 0; i < ENGINE_COUNT; i++) {
        if (trials[i].best > 0) {
            printf("%s\t%u\t%s\t%.5f\t%s\n", row->name, row->size, engines[i].name, trials[i].best,
                   row->unit);
        }
    }
}

static void print_table_row(const workload *row, const bench_trial trials[ENGINE_COUNT]) {
    printf("%-20s %8u %-6s", row->name, row->size, row->unit);
    for (engine i = 0; i < ENGINE_COUNT; i++) {
        if (trials[i].best > 0) {
            printf(" %9.4f", trials[i].best);
        } else {
            printf(" %9s", "-");
        }
    }
    const double own = trials[DRAWLANE].best;
    const double bullet = trials[BULLET].best;
    if (own > 0 && row->least_share > 0) {
        printf("  (at least %.2f: %s)", row->least_share,
               own >= row->least_share ? "met" : "missed");
    } else if (own > 0 && bullet > 0) {
        printf("  %.2f x bullet", own / bullet);
        bench_print_verdict(own / bullet, row->most_of_bullet);
    }
    printf("\n");
}

static bool run_row(const table *state, workload row) {
    if (state->options->size) {
        row.size = state->options->size;
    }
    bench_trial trials[ENGINE_COUNT] = {0};
    if (!measure(state, &row, trials)) {
        return false;
    }
    if (state->options->is_tsv) {
        print_tsv_rows(&row, trials);
    } else {
        print_table_row(&row, trials);
    }
    fflush(stdout);
    return true;
}

static bool is_chosen(const char *choice, const char *name) {
    return !choice || strcmp(choice, name) == 0;
}

/* Returns how many engines take part. */
static uint32_t choose_engines(table *state) {
    uint32_t count = 0;
    for (engine i = 0; i < ENGINE_COUNT; i++) {
        const bool is_built = find_program(i, state->programs[i]);
        if (!is_built) {
            fprintf(stderr, "%s is absent: %s\n", engines[i].name, engines[i].remedy);
        }
        if (is_built && is_chosen(state->options->contender, engines[i].name)) {
            count++;
        } else {
            state->programs[i][0] = '\0';
        }
    }
    return count;
}

bool bench_physics(const bench_options *options) {
    table state = {.options = options};
    if (!find_program(DRAWLANE, state.programs[DRAWLANE])) {
        fprintf(stderr, "physics is skipped: %s\n", engines[DRAWLANE].remedy);
        return true;
    }
    if (choose_engines(&state) == 0) {
        fprintf(stderr, "physics has no contender called %s\n", options->contender);
        return false;
    }
    if (!options->is_tsv) {
        printf("\n%-20s %8s %-6s %9s %9s %9s  ratio (target)\n", "workload", "size", "unit",
               engines[DRAWLANE].name, engines[BULLET].name, engines[BOX3D].name);
    }
    bool has_rows = false;
    bool is_sound = true;
    for (size_t i = 0; i < DRL_COUNT_OF(workloads); i++) {
        if (is_chosen(options->only, workloads[i].name)) {
            has_rows = true;
            is_sound = run_row(&state, workloads[i]) && is_sound;
        }
    }
    if (!has_rows) {
        fprintf(stderr, "physics has no workload called %s\n", options->only);
    }
    return has_rows && is_sound;
}
