#include "tests/bench/store.h"

#include <drawlane/memory.h>

#include <flecs.h>

/* A node keeps its parent's address, which holds while the tree's structure stays the same. */
typedef struct node {
    const struct node *parent;
    const drl_affine *parent_matrix;
    uint32_t moved_in_pass;
} node;

typedef struct run {
    const store_scenario *scenario;
    bench_trial *trial;
    ecs_world_t *world;
    ecs_entity_t *entities;
    ecs_entity_t position;
    ecs_entity_t velocity;
    ecs_entity_t drag;
} run;

static ecs_entity_t add_type(ecs_world_t *world, ecs_size_t size, ecs_size_t alignment) {
    return ecs_component(world, {.type = {.size = size, .alignment = alignment}});
}

#define ADD_TYPE(world, T) add_type(world, ECS_SIZEOF(T), ECS_ALIGNOF(T))

static void create_each(const run *self) {
    const store_scenario *scenario = self->scenario;
    ecs_world_t *world = self->world;
    ecs_table_t *table =
        ecs_table_add_id(world, ecs_table_add_id(world, NULL, self->position), self->velocity);
    for (uint32_t i = 0; i < scenario->count; i++) {
        const ecs_entity_t entity = ecs_new_w_table(world, table);
        *(position *)ecs_get_mut_id(world, entity, self->position) = scenario->positions[i];
        *(velocity *)ecs_get_mut_id(world, entity, self->velocity) = scenario->velocities[i];
        self->entities[i] = entity;
    }
}

static void create_all(const run *self) {
    void *data[] = {(void *)self->scenario->positions, (void *)self->scenario->velocities};
    ecs_bulk_init(self->world, &(ecs_bulk_desc_t){.count = (int32_t)self->scenario->count,
                                                  .ids = {self->position, self->velocity},
                                                  .data = data});
}

static void destroy(const run *self, bool has_extras) {
    const store_scenario *scenario = self->scenario;
    ecs_entity_t extras[STORE_EXTRA_TYPES];
    for (uint32_t i = 0; i < STORE_EXTRA_TYPES; i++) {
        extras[i] = ADD_TYPE(self->world, drag);
    }
    create_each(self);
    for (uint32_t i = 0; has_extras && i < 2 * scenario->count; i++) {
        ecs_add_id(self->world, self->entities[i / 2], extras[store_extra(scenario, i / 2, i % 2)]);
    }
    bench_start(self->trial);
    for (uint32_t i = 0; i < scenario->count; i++) {
        ecs_delete(self->world, self->entities[scenario->shuffled[i]]);
    }
    bench_stop(self->trial, scenario->count);
}

static void move(const run *self, const ecs_query_t *query, bool has_drag) {
    const float dt = self->scenario->dt;
    for (ecs_iter_t it = ecs_query_iter(self->world, query); ecs_query_next(&it);) {
        position *positions = ecs_field(&it, position, 0);
        const velocity *velocities = ecs_field(&it, velocity, 1);
        const drag *drags = has_drag ? ecs_field(&it, drag, 2) : NULL;
        const int32_t count = it.count;
        for (int32_t i = 0; !has_drag && i < count; i++) {
            store_step(&positions[i], &velocities[i], dt);
        }
        for (int32_t i = 0; has_drag && i < count; i++) {
            store_step(&positions[i], &velocities[i], dt * drags[i].factor);
        }
    }
}

static void iterate(const run *self, bool excludes) {
    const store_scenario *scenario = self->scenario;
    const ecs_entity_t frozen = ecs_new_low_id(self->world);
    create_each(self);
    for (uint32_t i = 0; i < scenario->count; i++) {
        const uint32_t entity = scenario->shuffled[i];
        ecs_set_id(self->world, self->entities[entity], self->drag, sizeof(drag), &(drag){2});
        if (!store_moves(scenario, entity)) {
            ecs_remove_id(self->world, self->entities[entity], self->velocity);
        } else if (store_is_frozen(scenario, entity)) {
            ecs_add_id(self->world, self->entities[entity], frozen);
        }
    }
    ecs_query_desc_t desc = {.terms = {{.id = self->position}, {.id = self->velocity}},
                             .cache_kind = EcsQueryCacheAuto};
    if (excludes) {
        desc.terms[2] = (ecs_term_t){.id = self->drag};
        desc.terms[3] = (ecs_term_t){.id = frozen, .oper = EcsNot};
    }
    ecs_query_t *query = ecs_query_init(self->world, &desc);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(self->trial);
        move(self, query, excludes);
        bench_stop(self->trial, store_mover_count(scenario, excludes));
    }
    ecs_query_fini(query);
}

static void get(const run *self) {
    const store_scenario *scenario = self->scenario;
    create_each(self);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        uint64_t sum = 0;
        bench_start(self->trial);
        for (uint32_t i = 0; i < scenario->count; i++) {
            const ecs_entity_t entity = self->entities[scenario->shuffled[i]];
            const position *found = ecs_is_alive(self->world, entity)
                                        ? ecs_get_id(self->world, entity, self->position)
                                        : NULL;
            sum += found ? store_digest(found->x) : 0;
        }
        bench_stop(self->trial, scenario->count);
        self->trial->checksum += sum;
    }
}

static void add_and_remove(const run *self) {
    const uint32_t count = self->scenario->count;
    ecs_add_id(self->world, self->drag, EcsDontFragment);
    create_each(self);
    for (int pass = 0; pass < STORE_PASSES; pass++) {
        bench_start(self->trial);
        for (uint32_t i = 0; i < count; i++) {
            ecs_set_id(self->world, self->entities[i], self->drag, sizeof(drag), &(drag){1});
        }
        self->trial->checksum += ecs_has_id(self->world, self->entities[count / 2], self->drag);
        for (uint32_t i = 0; i < count; i++) {
            ecs_remove_id(self->world, self->entities[i], self->drag);
        }
        bench_stop(self->trial, count);
    }
}

static void update_matrices(ecs_world_t *world, const ecs_query_t *query, uint32_t pass,
                            bool updates_all) {
    for (ecs_iter_t it = ecs_query_iter(world, query); ecs_query_next(&it);) {
        const drl_transform *transforms = ecs_field(&it, drl_transform, 0);
        drl_affine *matrices = ecs_field(&it, drl_affine, 1);
        node *nodes = ecs_field(&it, node, 2);
        for (int32_t i = 0; i < it.count; i++) {
            if (!updates_all && nodes[i].parent && nodes[i].parent->moved_in_pass == pass) {
                nodes[i].moved_in_pass = pass;
            }
            if (updates_all || nodes[i].moved_in_pass == pass) {
                const drl_affine local = drl_affine_compose(&transforms[i]);
                matrices[i] =
                    nodes[i].parent ? drl_affine_multiply(nodes[i].parent_matrix, &local) : local;
            }
        }
    }
}

static void update_hierarchy(const run *self, bool moves_all) {
    const store_scenario *scenario = self->scenario;
    ecs_world_t *world = self->world;
    ecs_entity_t *entities = self->entities;
    const ecs_entity_t transform_id = ADD_TYPE(world, drl_transform);
    const ecs_entity_t matrix_id = ADD_TYPE(world, drl_affine);
    const ecs_entity_t node_id = ADD_TYPE(world, node);
    for (uint32_t i = 0; i < scenario->count; i++) {
        const drl_transform transform = store_transform(scenario, i);
        entities[i] = i ? ecs_new_w_parent(world, entities[store_parent(i)], NULL) : ecs_new(world);
        ecs_set_id(world, entities[i], transform_id, sizeof(transform), &transform);
        ecs_add_id(world, entities[i], matrix_id);
        ecs_set_id(world, entities[i], node_id, sizeof(node), &(node){0});
    }
    for (uint32_t i = 1; i < scenario->count; i++) {
        node *own = ecs_get_mut_id(world, entities[i], node_id);
        own->parent = ecs_get_id(world, entities[store_parent(i)], node_id);
        own->parent_matrix = ecs_get_id(world, entities[store_parent(i)], matrix_id);
    }
    ecs_query_t *query =
        ecs_query(world, {.terms = {{.id = transform_id}, {.id = matrix_id}, {.id = node_id}},
                          .group_by = EcsParentDepth,
                          .flags = EcsQueryGroupByOrdered});
    update_matrices(world, query, 0, true);
    for (uint32_t pass = 1; pass <= STORE_PASSES; pass++) {
        bench_start(self->trial);
        for (uint32_t i = 0; i < (moves_all ? 1 : scenario->count / 100); i++) {
            const ecs_entity_t entity = entities[moves_all ? 0 : store_dirty(scenario, i)];
            ((drl_transform *)ecs_get_mut_id(world, entity, transform_id))->position.x += 1;
            ((node *)ecs_get_mut_id(world, entity, node_id))->moved_in_pass = pass;
        }
        update_matrices(world, query, pass, moves_all);
        bench_stop(self->trial, scenario->count);
    }
    for (uint32_t i = 0; i < scenario->count; i++) {
        const drl_affine *matrix = ecs_get_id(world, entities[i], matrix_id);
        self->trial->checksum += store_digest(matrix->rows[0][3]);
    }
    ecs_query_fini(query);
}

static void run_workload(const run *self, store_workload workload) {
    const double heap = bench_heap_bytes();
    if (workload == STORE_CREATE || workload == STORE_CREATE_BULK) {
        bench_start(self->trial);
        (workload == STORE_CREATE ? create_each : create_all)(self);
        bench_stop(self->trial, self->scenario->count);
    } else if (workload == STORE_DESTROY || workload == STORE_DESTROY_64_TYPES) {
        destroy(self, workload == STORE_DESTROY_64_TYPES);
    } else if (workload == STORE_ITERATE_GROUP || workload == STORE_ITERATE_EXCLUDE) {
        iterate(self, workload == STORE_ITERATE_EXCLUDE);
    } else if (workload == STORE_GET) {
        get(self);
    } else if (workload == STORE_ADD_REMOVE) {
        add_and_remove(self);
    } else if (workload == STORE_HIERARCHY || workload == STORE_HIERARCHY_1PCT) {
        update_hierarchy(self, workload == STORE_HIERARCHY);
    } else if (workload == STORE_MEMORY) {
        create_each(self);
        bench_record(self->trial, (bench_heap_bytes() - heap) / self->scenario->count);
    }
}

void store_flecs(store_workload workload, const store_scenario *scenario, bench_trial *trial) {
    run self = {.scenario = scenario, .trial = trial, .world = ecs_mini()};
    self.entities = drl_allocate(scenario->count, sizeof(ecs_entity_t));
    self.position = ADD_TYPE(self.world, position);
    self.velocity = ADD_TYPE(self.world, velocity);
    self.drag = ADD_TYPE(self.world, drag);
    run_workload(&self, workload);
    for (ecs_iter_t it = ecs_each_id(self.world, self.position); ecs_each_next(&it);) {
        const position *positions = ecs_field(&it, position, 0);
        for (int32_t i = 0; i < it.count; i++) {
            trial->checksum += store_digest(positions[i].x);
        }
    }
    drl_free(self.entities);
    ecs_fini(self.world);
}
