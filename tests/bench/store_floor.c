/* Plain arrays: what the work costs with no store at all. */
#include "tests/bench/store.h"

#include <drawlane/memory.h>

#include <stdlib.h>

typedef struct run {
    const store_scenario *scenario;
    bench_trial *trial;
    position *positions;
    velocity *velocities;
    uint32_t count;
} run;

static void *need(void *block) {
    if (!block) {
        abort();
    }
    return block;
}

static void create(run *self) {
    self->count = self->scenario->count;
    self->positions = need(malloc(self->count * sizeof(position)));
    self->velocities = need(malloc(self->count * sizeof(velocity)));
    memcpy(self->positions, self->scenario->positions, self->count * sizeof(position));
    memcpy(self->velocities, self->scenario->velocities, self->count * sizeof(velocity));
}

__attribute__((noinline)) static void move(position *positions, const velocity *velocities,
                                           const drag *drags, uint32_t count, float dt) {
    for (uint32_t i = 0; !drags && i < count; i++) {
        store_step(&positions[i], &velocities[i], dt);
    }
    for (uint32_t i = 0; drags && i < count; i++) {
        store_step(&positions[i], &velocities[i], dt * drags[i].factor);
    }
}

static void iterate(run *self, bool excludes) {
    const store_scenario *scenario = self->scenario;
    drag *drags = need(drl_allocate(self->count, sizeof(drag)));
    uint32_t movers = 0;
    uint32_t others = self->count;
    for (uint32_t i = 0; i < self->count; i++) {
        const bool moves = store_moves(scenario, i) && !(excludes && store_is_frozen(scenario, i));
        const uint32_t row = moves ? movers++ : --others;
        self->positions[row] = scenario->positions[i];
        self->velocities[row] = scenario->velocities[i];
        drags[row].factor = 2;
    }
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(self->trial);
        move(self->positions, self->velocities, excludes ? drags : NULL, movers, scenario->dt);
        bench_stop(self->trial, movers);
    }
    drl_free(drags);
}

static void get(const run *self) {
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        uint64_t sum = 0;
        bench_start(self->trial);
        for (uint32_t i = 0; i < self->count; i++) {
            sum += store_digest(self->positions[self->scenario->shuffled[i]].x);
        }
        bench_stop(self->trial, self->count);
        self->trial->checksum += sum;
    }
}

typedef struct tree {
    drl_transform *transforms;
    drl_affine *matrices;
    uint32_t *parents;
    unsigned char *dirty;
} tree;

DRL_INLINE void update_node(const tree *nodes, uint32_t i) {
    const drl_affine local = drl_affine_compose(&nodes->transforms[i]);
    nodes->matrices[i] =
        i ? drl_affine_multiply(&nodes->matrices[nodes->parents[i]], &local) : local;
}

static void update_all(tree nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        update_node(&nodes, i);
    }
}

static void update_dirty(tree nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (nodes.dirty[i] | nodes.dirty[nodes.parents[i]]) {
            nodes.dirty[i] = 1;
            update_node(&nodes, i);
        }
    }
    memset(nodes.dirty, 0, count);
}

static void update_hierarchy(const store_scenario *scenario, bench_trial *trial, bool moves_all) {
    const uint32_t count = scenario->count;
    const tree nodes = {need(drl_allocate(count, sizeof(drl_transform))),
                        need(drl_allocate(count, sizeof(drl_affine))),
                        need(drl_allocate(count, sizeof(uint32_t))), need(drl_allocate(count, 1))};
    for (uint32_t i = 0; i < count; i++) {
        nodes.transforms[i] = store_transform(scenario, i);
        nodes.parents[i] = i ? store_parent(i) : 0;
    }
    update_all(nodes, count);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(trial);
        nodes.transforms[0].position.x += (float)moves_all;
        for (uint32_t i = 0; !moves_all && i < count / 100; i++) {
            nodes.transforms[store_dirty(scenario, i)].position.x += 1;
            nodes.dirty[store_dirty(scenario, i)] = 1;
        }
        (moves_all ? update_all : update_dirty)(nodes, count);
        bench_stop(trial, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        trial->checksum += store_digest(nodes.matrices[i].rows[0][3]);
    }
    drl_free(nodes.transforms);
    drl_free(nodes.matrices);
    drl_free(nodes.parents);
    drl_free(nodes.dirty);
}

void store_floor(store_workload workload, const store_scenario *scenario, bench_trial *trial) {
    if (workload == STORE_HIERARCHY || workload == STORE_HIERARCHY_1PCT) {
        update_hierarchy(scenario, trial, workload == STORE_HIERARCHY);
        return;
    }
    run self = {.scenario = scenario, .trial = trial};
    const double heap = bench_heap_bytes();
    bench_start(trial);
    create(&self);
    if (workload == STORE_CREATE || workload == STORE_CREATE_BULK) {
        bench_stop(trial, self.count);
    } else if (workload == STORE_MEMORY) {
        bench_record(trial, (bench_heap_bytes() - heap) / self.count);
    } else if (workload == STORE_ITERATE_GROUP || workload == STORE_ITERATE_EXCLUDE) {
        iterate(&self, workload == STORE_ITERATE_EXCLUDE);
    } else if (workload == STORE_GET) {
        get(&self);
    } else if (workload == STORE_TWO_THREADS) {
        bench_start(trial);
        for (uint32_t i = 0; i < self.count; i++) {
            store_compute(&self.positions[i]);
        }
        bench_stop(trial, self.count);
    }
    for (uint32_t i = 0; i < self.count; i++) {
        trial->checksum += store_digest(self.positions[i].x);
    }
    free(self.positions);
    free(self.velocities);
}
