/* The main file of each engine's program. It runs one scene, checks that the scene behaved, and
 * prints one figure. */
#include "tests/bench/physics/engine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double cpu_milliseconds(void) {
    return (double)clock() * 1e3 / CLOCKS_PER_SEC;
}

/* Returns the mean milliseconds for a step. */
static double run_steps(int count) {
    const double start = cpu_milliseconds();
    for (int i = 0; i < count; i++) {
        engine_step();
    }
    return (cpu_milliseconds() - start) / count;
}

/* The side of the smallest square grid that holds `count` things. */
static int grid_side(int count) {
    return (int)ceil(sqrt(count));
}

static void add_ground(void) {
    engine_add_box(0, -0.5f, 0, 1000, false);
}

/* Milliseconds for a step, while layers of 100 boxes fall on each other. */
static bool run_pile(int count, double *figure) {
    add_ground();
    for (int i = 0; i < count; i++) {
        const int column = i % 10;
        const int row = i / 10 % 10;
        const int layer = i / 100;
        engine_add_box(1.3f * (float)column + 0.4f * (float)(layer % 2), 1 + 1.5f * (float)layer,
                       1.3f * (float)row + 0.3f * (float)(layer % 3), 1, true);
    }
    const float first_height = engine_last_box_height();
    *figure = run_steps(240);
    /* Piles are chaotic, so engines agree only that the last box falls and stays above ground. */
    const float height = engine_last_box_height();
    return height > 0.4f && height < first_height - 0.4f;
}

/* Milliseconds for a step, once separate boxes on the ground have had time to fall asleep. */
static bool run_resting(int count, double *figure) {
    const int side = grid_side(count);
    add_ground();
    for (int i = 0; i < count; i++) {
        const int row = i / side;
        engine_add_box((float)(2 * (i % side)), 0.5f, (float)(2 * row), 1, true);
    }
    run_steps(200);
    *figure = run_steps(100);
    return fabsf(engine_last_box_height() - 0.5f) < 0.05f;
}

/* Microseconds for a ray onto a floor of static tiles. Every ray must hit. */
static bool run_rays(int count, double *figure) {
    const int side = grid_side(count);
    for (int i = 0; i < count; i++) {
        const int row = i / side;
        engine_add_box((float)(i % side), 0, (float)row, 1, false);
    }
    run_steps(2);
    int hits = 0;
    int rays = 0;
    const double start = cpu_milliseconds();
    while (cpu_milliseconds() - start < 300) {
        for (int i = 0; i < 100; i++, rays++) {
            const float x = (float)(rays * 7 % (side - 1)) + 0.2f;
            const float z = (float)(rays * 13 % (side - 1)) + 0.2f;
            hits += engine_cast_down(x, 5, z, 10);
        }
    }
    *figure = (cpu_milliseconds() - start) * 1e3 / rays;
    return hits == rays;
}

/* The top box's height after ten seconds, as a share of its first height. */
static bool run_stack(int count, double *figure) {
    add_ground();
    for (int i = 0; i < count; i++) {
        engine_add_box(0.01f * (float)(i % 3), (float)i + 0.5f, 0.01f * (float)(i % 2), 1, true);
    }
    const double first_height = engine_last_box_height();
    run_steps(600);
    *figure = engine_last_box_height() / first_height;
    return *figure > 0;
}

static const struct {
    const char *name;
    bool (*run)(int count, double *figure); /* false if the scene ends in a wrong state */
} scenes[] = {
    {"pile", run_pile},
    {"resting", run_resting},
    {"rays", run_rays},
    {"stack", run_stack},
};

static int run_scene(size_t index, int count) {
    if (!engine_start()) {
        return 1;
    }
    double figure = 0;
    if (!scenes[index].run(count, &figure)) {
        fprintf(stderr, "%s ended in a wrong state\n", scenes[index].name);
        return 1;
    }
    printf("%.9g\n", figure);
    return 0;
}

int main(int argc, char **argv) {
    const long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    const bool is_count_valid = count >= 2 && count <= 1000000;
    for (size_t i = 0; is_count_valid && i < DRL_COUNT_OF(scenes); i++) {
        if (strcmp(argv[1], scenes[i].name) == 0) {
            return run_scene(i, (int)count);
        }
    }
    fprintf(stderr, "usage: %s pile|resting|rays|stack 2..1000000\n", argv[0]);
    return 2;
}
