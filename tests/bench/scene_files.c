/* Saving and loading a world of named, drawn entities in trees of eight. Figures are for each
 * entity, so they stay level from size to size if the cost is linear. */
#include "tests/bench/bench.h"

#include "tests/support/random.h"

#include <drawlane/drawlane.h>
#include <drawlane/scene.h>

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum workload {
    SAVE,
    LOAD,
    SAVE_MEMORY,
    LOAD_MEMORY,
    WORKLOAD_COUNT,
} workload;

static const char *const names[WORKLOAD_COUNT] = {"file-save", "file-load", "file-save-memory",
                                                  "file-load-memory"};

typedef struct heap {
    double now;
    double peak;
} heap;

static void release_counted(void *block, void *user) {
    ((heap *)user)->now -= (double)malloc_usable_size(block);
    free(block);
}

static void *resize_counted(void *block, size_t kept, size_t size, size_t alignment, void *user) {
    heap *counts = user;
    void *moved = NULL;
    if (posix_memalign(&moved, alignment < sizeof(void *) ? sizeof(void *) : alignment, size)) {
        return NULL;
    }
    counts->now += (double)malloc_usable_size(moved);
    counts->peak = counts->now > counts->peak ? counts->now : counts->peak;
    if (block) {
        memcpy(moved, block, kept);
        release_counted(block, user);
    }
    return moved;
}

static void populate(drl_world *world, drl_assets *assets, uint32_t count) {
    test_random random = {1};
    const drl_material material = drl_material_from_color(assets, drl_srgb(0xC08040));
    drl_entity root = DRL_NO_ENTITY;
    for (uint32_t i = 0; i < count; i++) {
        const drl_entity entity = drl_create(world);
        char name[32];
        snprintf(name, sizeof(name), "crate %u", i);
        drl_set_name(world, entity, name);
        drl_set(world, entity, drl_transform, .position.x = test_random_between(&random, -99, 99),
                .position.z = test_random_between(&random, -99, 99),
                .rotation = drl_rotation_about(DRL_UP, test_random_between(&random, 0, 6)));
        drl_set(world, entity, drl_static_mesh, .mesh = drl_mesh_cube(assets),
                .material = material);
        drl_set_parent(world, entity, i % 8 ? root : DRL_NO_ENTITY);
        root = i % 8 ? root : entity;
    }
}

/* Memory is the peak above what there was before, so a load's includes the world that it makes. */
static bool run_round(const char *path, uint32_t count, bench_row *rows) {
    heap counts = {0};
    drl_allocator_set(&(drl_allocator){resize_counted, release_counted, &counts});
    drl_assets *assets = drl_assets_create();
    drl_world *first = drl_world_create();
    drl_world *second = drl_world_create();
    populate(first, assets, count);
    drl_type_register(second, DRL_TYPE(drl_static_mesh));

    double before = counts.peak = counts.now;
    bench_start(&rows[SAVE].trials[BENCH_DRAWLANE]);
    bool is_sound = drl_scene_save(first, assets, path, NULL) == DRL_OK;
    bench_stop(&rows[SAVE].trials[BENCH_DRAWLANE], count);
    bench_record(&rows[SAVE_MEMORY].trials[BENCH_DRAWLANE], (counts.peak - before) / count);

    before = counts.peak = counts.now;
    bench_start(&rows[LOAD].trials[BENCH_DRAWLANE]);
    is_sound = is_sound && drl_scene_load(second, assets, path, NULL).generation;
    bench_stop(&rows[LOAD].trials[BENCH_DRAWLANE], count);
    bench_record(&rows[LOAD_MEMORY].trials[BENCH_DRAWLANE], (counts.peak - before) / count);

    is_sound = is_sound && drl_entity_count(second) == count;
    if (!is_sound) {
        fprintf(stderr, "the world did not come back: %s\n", drl_error_message());
    }
    drl_world_destroy(first);
    drl_world_destroy(second);
    drl_assets_destroy(assets);
    drl_allocator_set(NULL);
    return is_sound;
}

static bool run_size(const bench_options *options, const char *path, uint32_t count) {
    bench_row rows[WORKLOAD_COUNT];
    for (workload i = 0; i < WORKLOAD_COUNT; i++) {
        rows[i] = (bench_row){names[i], count, .unit = i < SAVE_MEMORY ? "ns" : "bytes"};
    }
    for (uint32_t round = 0; round < (options->rounds ? options->rounds : 3); round++) {
        if (!run_round(path, count, rows)) {
            return false;
        }
    }
    for (workload i = 0; i < WORKLOAD_COUNT; i++) {
        if (!options->only || strcmp(options->only, names[i]) == 0) {
            bench_print_row(options, &rows[i]);
        }
    }
    return true;
}

bool bench_scene_files(const bench_options *options) {
    bool has_work = !options->only;
    for (workload i = 0; i < WORKLOAD_COUNT; i++) {
        has_work = has_work || strcmp(options->only, names[i]) == 0;
    }
    if (!has_work) {
        fprintf(stderr, "there is no workload named %s\n", options->only);
        return false;
    }
    const char *folder = getenv("TMPDIR");
    char path[4096];
    snprintf(path, sizeof(path), "%s/drawlane-bench-XXXXXX", folder ? folder : "/tmp");
    const int file = mkstemp(path);
    if (file < 0) {
        perror(path);
        return false;
    }
    close(file);
    bench_print_heading(options);
    const bool is_sound = options->size
                              ? run_size(options, path, options->size)
                              : run_size(options, path, 10000) && run_size(options, path, 100000) &&
                                    run_size(options, path, 1000000);
    unlink(path);
    return is_sound;
}
