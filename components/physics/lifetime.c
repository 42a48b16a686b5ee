#include "components/physics/lifetime.h"

#include "components/clearance.h"
#include "components/physics/awake.h"
#include "components/physics/broad_phase.h"
#include "components/physics/casts.h"
#include "components/physics/components.h"
#include "components/physics/debug_lines.h"
#include "components/physics/islands.h"
#include "components/physics/step.h"
#include "components/physics/sync.h"
#include "components/physics/watch.h"
#include "core/assets/store/store.h"
#include "core/ecs/listeners.h"
#include "core/ecs/loop.h"
#include "core/ecs/task.h"
#include "core/ecs/type_info.h"

typedef struct drl_physics_link {
    drl_physics *physics;
} drl_physics_link;

DRL_COMPONENT_DECLARE(drl_physics_link);

static void destroy(drl_physics *physics) {
    const drl_assets *assets = physics->geometries.assets;
    drl_physics_destroy_records(physics);
    drl_watch_free(&physics->watch);
    drl_geometry_cache_free(&physics->geometries);
    drl_box_tree_destroy(physics->tree);
    drl_solver_destroy(physics->solver);
    drl_touches_free(&physics->touches);
    drl_pairs_free(physics);
    drl_island_free(&physics->island);
    DRL_ARRAY_FREE(&physics->awake);
    DRL_ARRAY_FREE(&physics->joints);
    DRL_ARRAY_FREE(&physics->loaded_starts);
    DRL_ARRAY_FREE(&physics->patches);
    DRL_ARRAY_FREE(&physics->mover_patches);
    DRL_ARRAY_FREE(&physics->solid_contacts);
    DRL_ARRAY_FREE(&physics->solved_joints);
    DRL_ARRAY_FREE(&physics->broken);
    DRL_ARRAY_FREE(&physics->island_rests);
    DRL_ARRAY_FREE(&physics->characters);
    drl_free(physics);
    drl_assets_end_hold(assets);
}

static drl_physics *create(drl_world *world, const drl_assets *assets,
                           const drl_physics_desc *desc) {
    drl_physics *physics = drl_allocate(1, sizeof(*physics));
    if (!physics) {
        return NULL;
    }
    physics->world = world;
    physics->gravity = drl_dvec_from(drl_vec3(0, -9.81f, 0));
    physics->min_substeps = desc->substeps ? desc->substeps : 1;
    physics->geometries.assets = assets;
    physics->tree = drl_box_tree_create();
    physics->solver = drl_solver_create();
    drl_assets_hold(assets);
    if (drl_watch_init(&physics->watch, world) != DRL_OK) {
        destroy(physics);
        return NULL;
    }
    return physics;
}

static void destroy_link(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    const drl_physics_link *link = value;
    if (link->physics) {
        destroy(link->physics);
    }
}

/* Reads the pool directly, as no system can declare access to a private type. */
drl_physics *drl_physics_find(const drl_world *world) {
    const drl_pool *pool = drl_pool_find(world, DRL_TYPE(drl_physics_link));
    const drl_physics_link *link = pool && pool->count > 0 ? drl_pool_value(pool, 0) : NULL;
    return link ? link->physics : NULL;
}

static void on_step_began(const drl_event *event, void *user) {
    (void)user;
    drl_physics *physics = drl_physics_find(event->world);
    if (physics) {
        drl_physics_prepare_step(physics);
    }
}

static void on_simulation(const drl_event *event, void *user) {
    (void)user;
    const drl_step_simulation *step = drl_event_read(event, drl_step_simulation);
    drl_physics *physics = drl_physics_find(event->world);
    const drl_result result = physics ? drl_physics_step(physics, step->seconds) : DRL_OK;
    if (result != DRL_OK) {
        *step->result = drl_fail(result, "physics could not step: %s", drl_error_message());
    }
}

static void on_frame_ended(const drl_event *event, void *user) {
    (void)user;
    drl_physics *physics = drl_physics_find(event->world);
    if (physics && physics->debug && drl_physics_sync(physics, true) == DRL_OK) {
        drl_physics_draw_lines(physics);
    }
}

static void on_clearance_query(const drl_event *event, void *user) {
    (void)user;
    drl_physics *physics = drl_physics_find(event->world);
    if (physics && drl_physics_sync(physics, true) == DRL_OK) {
        drl_physics_find_clearance(physics, drl_event_read(event, drl_clearance_query));
    }
}

static drl_result add_step_listeners(drl_world *world, void *user) {
    (void)user;
    const drl_listener_desc descs[] = {
        {.type = DRL_TYPE(drl_step_began), .call = on_step_began},
        {.type = DRL_TYPE(drl_step_simulation), .call = on_simulation},
        {.type = DRL_TYPE(drl_poses_finished), .call = on_frame_ended},
        {.type = DRL_TYPE(drl_clearance_query), .call = on_clearance_query},
    };
    return drl_listeners_add_all(world, descs, DRL_COUNT_OF(descs));
}

DRL_COMPONENT_DEFINE(drl_physics_link, .is_private = true, .setup = add_step_listeners,
                     .destroy = destroy_link, .required = DRL_TYPES(drl_physics_started));

drl_physics *drl_physics_require(const drl_world *world, const char *action) {
    drl_physics *physics = drl_physics_find(world);
    if (!physics) {
        drl_fail(DRL_ERROR_CONFLICT, "cannot %s before drl_physics_start", action);
    }
    return physics;
}

/* A system that declares colliders may make queries. Once its stage runs, it is too late to read
 * what other systems, or other parts of a split one, may be writing. */
static void prepare_system(drl_world *world, const drl_system_desc *system) {
    const drl_types *const lists[] = {&system->reads, &system->writes, &system->also_reads,
                                      &system->also_writes};
    bool may_query = false;
    for (size_t i = 0; i < DRL_COUNT_OF(lists); i++) {
        may_query |= drl_types_contain(lists[i], DRL_TYPE(drl_collider));
    }
    drl_physics *physics = may_query ? drl_physics_find(world) : NULL;
    if (physics) {
        drl_physics_sync(physics, true);
    }
}

drl_physics *drl_physics_for_query(const drl_world *world, const char *action) {
    const bool is_allowed = drl_task_may_access(world, DRL_TYPE(drl_transform), DRL_READ) &&
                            drl_task_may_access(world, DRL_TYPE(drl_body), DRL_READ) &&
                            drl_task_may_access(world, DRL_TYPE(drl_collider), DRL_READ);
    drl_physics *physics = is_allowed ? drl_physics_require(world, action) : NULL;
    if (!physics) {
        return NULL;
    }
    const drl_task *task = world->is_in_stage ? drl_task_of(world) : NULL;
    drl_mutex_lock(&physics->watch.lock);
    if (!task || !task->system->desc.is_split) {
        drl_physics_sync(physics, true);
    }
    const bool is_current = !physics->watch.has_lost_changes;
    drl_mutex_unlock(&physics->watch.lock);
    if (!is_current) {
        drl_fail(DRL_ERROR_MEMORY, "cannot %s: out of memory", action);
    }
    return is_current ? physics : NULL;
}

void drl_physics_change_gravity(drl_physics *physics, vec3s gravity) {
    if (drl_vectors_equal(gravity, drl_dvec_round(physics->gravity))) {
        return;
    }
    physics->gravity = drl_dvec_from(gravity);
    for (uint32_t index = 1; index < physics->watch.records.count; index++) {
        drl_mover_wake(physics, physics->watch.records.items[index].mover);
    }
}

drl_result drl_gravity_check(vec3s gravity) {
    if (!drl_dvec_is_within(drl_dvec_from(gravity), DRL_MAX_GRAVITY)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "gravity cannot be %g, %g, %g: it must be within 1e6",
                        (double)gravity.x, (double)gravity.y, (double)gravity.z);
    }
    return DRL_OK;
}

drl_result drl_physics_attach(drl_world *world, const drl_assets *assets,
                              const drl_physics_desc *desc) {
    /* Set the link's pointer last, so that after a failure only this function frees the state. */
    drl_physics_link *link = drl_add(world, DRL_SINGLETONS, drl_physics_link);
    drl_physics *physics = link ? create(world, assets, desc) : NULL;
    if (!physics) {
        return drl_error_code();
    }
    world->schedule.prepare_system = prepare_system;
    link->physics = physics;
    return DRL_OK;
}
