#include "tests/bench/store.h"

#include <drawlane/ecs.h>
#include <drawlane/memory.h>

#include <stdio.h>

DRL_COMPONENT_DEFINE(position);
DRL_COMPONENT_DEFINE(velocity);
DRL_COMPONENT_DEFINE(drag);
DRL_TAG_DEFINE(frozen);

typedef struct run {
    const store_scenario *scenario;
    bench_trial *trial;
    drl_world *world;
    drl_entity *entities;
} run;

static void create_each(const run *self) {
    const store_scenario *scenario = self->scenario;
    for (uint32_t i = 0; i < scenario->count; i++) {
        const drl_entity entity = drl_create(self->world);
        drl_put(self->world, entity, position, &scenario->positions[i]);
        drl_put(self->world, entity, velocity, &scenario->velocities[i]);
        self->entities[i] = entity;
    }
}

static void create_all(const run *self) {
    const drl_value values[] = {DRL_VALUE_EACH(position, self->scenario->positions),
                                DRL_VALUE_EACH(velocity, self->scenario->velocities)};
    drl_create_many(self->world, self->scenario->count, values, 2, self->entities);
}

static void destroy(const run *self, bool has_extras) {
    static drl_type extras[STORE_EXTRA_TYPES];
    static char names[STORE_EXTRA_TYPES][16];
    const store_scenario *scenario = self->scenario;
    for (uint32_t i = 0; i < STORE_EXTRA_TYPES && !extras[i].name; i++) {
        snprintf(names[i], sizeof(names[i]), "extra %u", i);
        extras[i] = (drl_type){.name = names[i], .size = sizeof(drag), .alignment = _Alignof(drag)};
    }
    create_each(self);
    for (uint32_t i = 0; has_extras && i < 2 * scenario->count; i++) {
        drl_add_untyped(self->world, self->entities[i / 2],
                        &extras[store_extra(scenario, i / 2, i % 2)]);
    }
    bench_start(self->trial);
    for (uint32_t i = 0; i < scenario->count; i++) {
        drl_destroy(self->world, self->entities[scenario->shuffled[i]]);
    }
    bench_stop(self->trial, scenario->count);
}

static void move(drl_query *query, float dt) {
    for (drl_span span = drl_query_begin(query); drl_span_next(&span);) {
        position *positions = drl_write(&span, position);
        const velocity *velocities = drl_read(&span, velocity);
        for (uint32_t i = 0; i < span.count; i++) {
            store_step(&positions[i], &velocities[i], dt);
        }
    }
}

static void move_with_drag(drl_query *query, float dt) {
    for (drl_span span = drl_query_begin(query); drl_span_next(&span);) {
        position *positions = drl_write(&span, position);
        const velocity *velocities = drl_read(&span, velocity);
        const drag *drags = drl_read(&span, drag);
        for (uint32_t i = 0; i < span.count; i++) {
            store_step(&positions[i], &velocities[i], dt * drags[i].factor);
        }
    }
}

static void churn(const run *self) {
    const store_scenario *scenario = self->scenario;
    create_each(self);
    for (uint32_t i = 0; i < scenario->count; i++) {
        drl_set(self->world, self->entities[i], drag, .factor = 2);
    }
    for (uint32_t i = 0; i < scenario->count; i++) {
        const uint32_t entity = scenario->shuffled[i];
        if (!store_moves(scenario, entity)) {
            drl_remove(self->world, self->entities[entity], velocity);
        } else if (store_is_frozen(scenario, entity)) {
            drl_add_tag(self->world, self->entities[entity], frozen);
        }
    }
}

static void iterate(const run *self, store_workload workload) {
    const bool excludes = workload == STORE_ITERATE_EXCLUDE;
    drl_query_desc terms = {.writes = DRL_TYPES(position), .reads = DRL_TYPES(velocity)};
    if (excludes) {
        terms.reads.items[1] = DRL_TYPE(drag);
        terms.without.items[0] = DRL_TYPE(frozen);
        drl_group_add(self->world, &(drl_group_desc){.owns = DRL_TYPES(position, velocity, drag),
                                                     .without = DRL_TYPES(frozen)});
    } else if (workload == STORE_ITERATE_GROUP) {
        drl_group_add(self->world, &(drl_group_desc){.owns = DRL_TYPES(position, velocity)});
    }
    churn(self);
    drl_query *query = drl_query_create(self->world, &terms);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        if (workload == STORE_ITERATE_VIEW_CHURN) {
            drl_destroy(self->world, drl_create_with(self->world, DRL_VALUE_DEFAULT(velocity)));
        }
        bench_start(self->trial);
        (excludes ? move_with_drag : move)(query, self->scenario->dt);
        bench_stop(self->trial, store_mover_count(self->scenario, excludes));
    }
}

static uint64_t sum_positions(const drl_world *world, const drl_entity *entities,
                              const uint32_t *order, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const position *found = drl_get(world, entities[order[i]], position);
        sum += found ? store_digest(found->x) : 0;
    }
    return sum;
}

static void get(const run *self) {
    const store_scenario *scenario = self->scenario;
    create_each(self);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(self->trial);
        self->trial->checksum +=
            sum_positions(self->world, self->entities, scenario->shuffled, scenario->count);
        bench_stop(self->trial, scenario->count);
    }
}

static void add_and_remove(const run *self) {
    const uint32_t count = self->scenario->count;
    create_each(self);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(self->trial);
        for (uint32_t i = 0; i < count; i++) {
            drl_put(self->world, self->entities[i], drag, &(drag){1});
        }
        self->trial->checksum += drl_has(self->world, self->entities[count / 2], drag);
        for (uint32_t i = 0; i < count; i++) {
            drl_remove(self->world, self->entities[i], drag);
        }
        bench_stop(self->trial, count);
    }
}

static void update_hierarchy(const run *self, bool moves_all) {
    const store_scenario *scenario = self->scenario;
    drl_world *world = self->world;
    for (uint32_t i = 0; i < scenario->count; i++) {
        const drl_transform transform = store_transform(scenario, i);
        self->entities[i] = drl_create_with(world, DRL_VALUE(drl_transform, &transform));
        drl_set_parent(world, self->entities[i],
                       i ? self->entities[store_parent(i)] : DRL_NO_ENTITY);
    }
    drl_transforms_update(world);
    drl_query *all = drl_query_create(world, &(drl_query_desc){.writes = DRL_TYPES(drl_transform)});
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(self->trial);
        if (moves_all) {
            for (drl_span span = drl_query_begin(all); drl_span_next(&span);) {
                drl_write(&span, drl_transform)->position.x += 1;
            }
        }
        for (uint32_t i = 0; !moves_all && i < scenario->count / 100; i++) {
            drl_edit(world, self->entities[store_dirty(scenario, i)], drl_transform)->position.x +=
                1;
        }
        drl_transforms_update(world);
        bench_stop(self->trial, scenario->count);
    }
    for (uint32_t i = 0; i < scenario->count; i++) {
        self->trial->checksum +=
            store_digest(drl_world_matrix(world, self->entities[i])->rows[0][3]);
    }
}

static void compute(drl_span *span, const drl_tick *tick) {
    (void)tick;
    position *positions = drl_write(span, position);
    for (uint32_t i = 0; i < span->count; i++) {
        store_compute(&positions[i]);
    }
}

static void compute_on_two_threads(const run *self) {
    create_all(self);
    drl_world_set_threads(self->world, 2);
    drl_system_add(
        self->world,
        &(drl_system_desc){.writes = DRL_TYPES(position), .is_split = true, .run = compute});
    bench_start(self->trial);
    drl_world_advance(self->world, 0);
    bench_stop(self->trial, self->scenario->count);
}

static void run_workload(const run *self, store_workload workload) {
    const double heap = bench_heap_bytes();
    switch (workload) {
    case STORE_CREATE:
    case STORE_CREATE_BULK:
        bench_start(self->trial);
        (workload == STORE_CREATE ? create_each : create_all)(self);
        bench_stop(self->trial, self->scenario->count);
        break;
    case STORE_DESTROY:
    case STORE_DESTROY_64_TYPES:
        destroy(self, workload == STORE_DESTROY_64_TYPES);
        break;
    case STORE_GET:
        get(self);
        break;
    case STORE_ADD_REMOVE:
        add_and_remove(self);
        break;
    case STORE_HIERARCHY:
    case STORE_HIERARCHY_1PCT:
        update_hierarchy(self, workload == STORE_HIERARCHY);
        break;
    case STORE_MEMORY:
        create_each(self);
        bench_record(self->trial, (bench_heap_bytes() - heap) / self->scenario->count);
        break;
    case STORE_TWO_THREADS:
        compute_on_two_threads(self);
        break;
    default:
        iterate(self, workload);
        break;
    }
}

void store_drawlane(store_workload workload, const store_scenario *scenario, bench_trial *trial) {
    const run self = {scenario, trial, drl_world_create(),
                      drl_allocate(scenario->count, sizeof(drl_entity))};
    run_workload(&self, workload);
    drl_query *all = drl_query_create(self.world, &(drl_query_desc){.reads = DRL_TYPES(position)});
    for (drl_span span = drl_query_begin(all); drl_span_next(&span);) {
        for (uint32_t i = 0; i < span.count; i++) {
            trial->checksum += store_digest(drl_read(&span, position)[i].x);
        }
    }
    drl_free(self.entities);
    drl_world_destroy(self.world);
}
