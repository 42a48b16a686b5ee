#include "tests/bench/bench.h"

#include <stdio.h>

static const char *const names[BENCH_CONTENDER_COUNT] = {"drawlane", "floor", "entt", "flecs"};

/* Machines are noisy. */
static const double tie = 1.15;

void bench_print_heading(const bench_options *options) {
    if (options->is_tsv) {
        return;
    }
    printf("\n%-20s %8s %-6s", "workload", "size", "unit");
    for (int i = 0; i < BENCH_CONTENDER_COUNT; i++) {
        printf(" %9s", names[i]);
    }
    printf("  ratio (target)\n");
}

void bench_print_verdict(double ratio, double target) {
    const double share = ratio / target;
    printf(" (%.2f: %s)", target, share <= 1 ? "met" : share <= tie ? "tie" : "missed");
}

static void print_table_row(const bench_row *row) {
    printf("%-20s %8u %-6s", row->workload, row->size, row->unit);
    for (int i = 0; i < BENCH_CONTENDER_COUNT; i++) {
        if (row->trials[i].best > 0) {
            printf(" %9.2f", row->trials[i].best);
        } else {
            printf(" %9s", "-");
        }
    }
    const double own = row->trials[BENCH_DRAWLANE].best;
    const double rival = row->trials[row->rival].best;
    if (row->rival != BENCH_DRAWLANE && rival > 0) {
        printf("  %.2f x %s", own / rival, names[row->rival]);
    }
    if (row->target > 0 && rival > 0) {
        bench_print_verdict(own / rival, row->target);
    }
    const double flecs = row->trials[BENCH_FLECS].best;
    printf("%s\n", flecs > 0 && own > flecs * tie ? ", behind flecs" : "");
}

bool bench_print_row(const bench_options *options, const bench_row *row) {
    bool do_all_agree = true;
    for (int i = 0; i < BENCH_CONTENDER_COUNT; i++) {
        const bench_trial *trial = &row->trials[i];
        if (trial->best > 0 && options->is_tsv) {
            printf("%s\t%u\t%s\t%.3f\t%s\n", row->workload, row->size, names[i], trial->best,
                   row->unit);
        }
        if (trial->best > 0 && trial->checksum != row->trials[BENCH_DRAWLANE].checksum) {
            fprintf(stderr, "%s: %s and drawlane disagree on the result\n", row->workload,
                    names[i]);
            do_all_agree = false;
        }
    }
    if (!options->is_tsv) {
        print_table_row(row);
    }
    fflush(stdout);
    return do_all_agree;
}
