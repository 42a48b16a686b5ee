#include "tests/bench/store.h"

#include <entt/entity/registry.hpp>

#include <vector>

namespace {

struct frozen {};

struct node {
    entt::entity parent;
    bool is_dirty;
};

/* Storages are looked up once, outside the loops, as EnTT's manual advises for hot code. */
class run {
  public:
    run(const store_scenario *scenario, bench_trial *trial)
        : scenario(scenario), trial(trial), count(scenario->count), entities(count) {
    }

    void create_each() {
        auto &positions = registry.storage<position>();
        auto &velocities = registry.storage<velocity>();
        for (uint32_t i = 0; i < count; i++) {
            entities[i] = registry.create();
            positions.emplace(entities[i], scenario->positions[i]);
            velocities.emplace(entities[i], scenario->velocities[i]);
        }
    }

    void create_all() {
        registry.storage<entt::entity>().reserve(count);
        registry.storage<position>().reserve(count);
        registry.storage<velocity>().reserve(count);
        registry.create(entities.begin(), entities.end());
        registry.insert<position>(entities.begin(), entities.end(), scenario->positions);
        registry.insert<velocity>(entities.begin(), entities.end(), scenario->velocities);
    }

    void destroy(bool has_extras) {
        create_each();
        for (uint32_t i = 0; has_extras && i < 2 * count; i++) {
            registry.storage<drag>(store_extra(scenario, i / 2, i % 2)).emplace(entities[i / 2]);
        }
        bench_start(trial);
        for (uint32_t i = 0; i < count; i++) {
            registry.destroy(entities[scenario->shuffled[i]]);
        }
        bench_stop(trial, count);
    }

    template <typename Range> void iterate(Range range, bool churns) {
        churn();
        const float dt = scenario->dt;
        for (int pass = 0; pass < STORE_PASSES; pass++) {
            if (churns) {
                const entt::entity passing = registry.create();
                registry.emplace<velocity>(passing);
                registry.destroy(passing);
            }
            bench_start(trial);
            range().each(
                [dt](position &place, const velocity &speed) { store_step(&place, &speed, dt); });
            bench_stop(trial, store_mover_count(scenario, false));
        }
    }

    void iterate_excluding() {
        const auto group =
            registry.group<position, velocity, drag>(entt::get<>, entt::exclude<frozen>);
        churn();
        const float dt = scenario->dt;
        for (int pass = 0; pass < STORE_PASSES; pass++) {
            bench_start(trial);
            group.each([dt](position &place, const velocity &speed, const drag &slowing) {
                store_step(&place, &speed, dt * slowing.factor);
            });
            bench_stop(trial, store_mover_count(scenario, true));
        }
    }

    void get() {
        create_each();
        const auto &positions = registry.storage<position>();
        for (int pass = 0; pass < STORE_PASSES; pass++) {
            uint64_t sum = 0;
            bench_start(trial);
            for (uint32_t i = 0; i < count; i++) {
                const entt::entity entity = entities[scenario->shuffled[i]];
                sum += positions.contains(entity) ? store_digest(positions.get(entity).x) : 0;
            }
            bench_stop(trial, count);
            trial->checksum += sum;
        }
    }

    void add_and_remove() {
        create_each();
        auto &drags = registry.storage<drag>();
        for (int pass = 0; pass < STORE_PASSES; pass++) {
            bench_start(trial);
            for (const entt::entity entity : entities) {
                drags.emplace(entity, 1.0f);
            }
            trial->checksum += drags.contains(entities[count / 2]);
            for (const entt::entity entity : entities) {
                drags.erase(entity);
            }
            bench_stop(trial, count);
        }
    }

    void update_hierarchy(bool moves_all) {
        auto &nodes = registry.storage<node>();
        auto &transforms = registry.storage<drl_transform>();
        auto &matrices = registry.storage<drl_affine>();
        registry.create(entities.begin(), entities.end());
        /* Last first, as EnTT iterates from the back. */
        for (uint32_t i = count; i-- > 0;) {
            nodes.emplace(entities[i], i ? entities[store_parent(i)] : entt::null, true);
            transforms.emplace(entities[i], store_transform(scenario, i));
            matrices.emplace(entities[i]);
        }
        update_matrices(true);
        for (int pass = 0; pass < STORE_PASSES; pass++) {
            bench_start(trial);
            transforms.get(entities[0]).position.x += static_cast<float>(moves_all);
            for (uint32_t i = 0; !moves_all && i < count / 100; i++) {
                transforms.get(entities[store_dirty(scenario, i)]).position.x += 1;
                nodes.get(entities[store_dirty(scenario, i)]).is_dirty = true;
            }
            update_matrices(moves_all);
            bench_stop(trial, count);
        }
        for (const drl_affine &matrix : matrices) {
            trial->checksum += store_digest(matrix.rows[0][3]);
        }
    }

    entt::registry registry;

  private:
    void churn() {
        create_each();
        registry.insert<drag>(entities.begin(), entities.end(), drag{2});
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t entity = scenario->shuffled[i];
            if (!store_moves(scenario, entity)) {
                registry.erase<velocity>(entities[entity]);
            } else if (store_is_frozen(scenario, entity)) {
                registry.emplace<frozen>(entities[entity]);
            }
        }
    }

    void update_matrices(bool updates_all) {
        auto &nodes = registry.storage<node>();
        auto &matrices = registry.storage<drl_affine>();
        auto transform = registry.storage<drl_transform>().begin();
        auto matrix = matrices.begin();
        for (auto own = nodes.begin(); own != nodes.end(); ++own, ++transform, ++matrix) {
            const bool is_root = own->parent == entt::null;
            if (!updates_all && !is_root) {
                own->is_dirty |= nodes.get(own->parent).is_dirty;
            }
            if (updates_all || own->is_dirty) {
                const drl_affine local = drl_affine_compose(&*transform);
                *matrix = is_root ? local : drl_affine_multiply(&matrices.get(own->parent), &local);
            }
        }
        if (!updates_all || nodes.begin()->is_dirty) {
            for (node &own : nodes) {
                own.is_dirty = false;
            }
        }
    }

    const store_scenario *scenario;
    bench_trial *trial;
    uint32_t count;
    std::vector<entt::entity> entities;
};

} // namespace

void store_entt(store_workload workload, const store_scenario *scenario, bench_trial *trial) {
    run self(scenario, trial);
    const double heap = bench_heap_bytes();
    switch (workload) {
    case STORE_CREATE:
    case STORE_CREATE_BULK:
        bench_start(trial);
        workload == STORE_CREATE ? self.create_each() : self.create_all();
        bench_stop(trial, scenario->count);
        break;
    case STORE_DESTROY:
    case STORE_DESTROY_64_TYPES:
        self.destroy(workload == STORE_DESTROY_64_TYPES);
        break;
    case STORE_ITERATE_GROUP:
        self.iterate([group = self.registry.group<position, velocity>()] { return group; }, false);
        break;
    case STORE_ITERATE_VIEW:
    case STORE_ITERATE_VIEW_CHURN:
        self.iterate([&self] { return self.registry.view<position, const velocity>(); },
                     workload == STORE_ITERATE_VIEW_CHURN);
        break;
    case STORE_ITERATE_EXCLUDE:
        self.iterate_excluding();
        break;
    case STORE_GET:
        self.get();
        break;
    case STORE_ADD_REMOVE:
        self.add_and_remove();
        break;
    case STORE_HIERARCHY:
    case STORE_HIERARCHY_1PCT:
        self.update_hierarchy(workload == STORE_HIERARCHY);
        break;
    case STORE_MEMORY:
        self.create_each();
        bench_record(trial, (bench_heap_bytes() - heap) / scenario->count);
        break;
    default:
        break;
    }
    for (const position &place : self.registry.storage<position>()) {
        trial->checksum += store_digest(place.x);
    }
}
