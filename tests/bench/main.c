#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool parse_options(int argc, char **argv, bench_options *options) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--tsv") == 0) {
            options->is_tsv = true;
        } else if (strcmp(argv[i], "--only") == 0 && i + 1 < argc) {
            options->only = argv[++i];
        } else if (strcmp(argv[i], "--size") == 0 && i + 1 < argc) {
            char *end = NULL;
            const unsigned long size = strtoul(argv[++i], &end, 10);
            if (*end || size < 100 || size > 1000000) {
                return false;
            }
            options->size = (uint32_t)size;
        } else if (strcmp(argv[i], "store") != 0) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    bench_options options = {0};
    if (!parse_options(argc, argv, &options)) {
        fputs("usage: drawlane-bench [store] [--tsv] [--only WORKLOAD] [--size 100..1000000]\n",
              stderr);
        return 2;
    }
    return bench_store(&options) ? 0 : 1;
}
