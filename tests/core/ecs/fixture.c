#include "tests/core/ecs/fixture.h"

#include <drawlane/memory.h>

drl_world *world;
hook_counts resource_hooks;

static drl_result acquire(resource *made, int *counter) {
    made->block = drl_allocate(1, sizeof(*made->block));
    *counter += made->block != NULL;
    return made->block ? DRL_OK : DRL_ERROR_MEMORY;
}

static drl_result init_resource(drl_world *owner, drl_entity entity, void *value, void *user) {
    cr_assert_eq(drl_component_state_of(owner, entity, DRL_TYPE(resource)),
                 DRL_COMPONENT_INITIALIZING);
    return acquire(value, &((hook_counts *)user)->inits);
}

static drl_result copy_resource(drl_world *owner, drl_entity entity, void *value, void *user) {
    cr_assert_eq(drl_component_state_of(owner, entity, DRL_TYPE(resource)),
                 DRL_COMPONENT_INITIALIZING);
    return acquire(value, &((hook_counts *)user)->copies);
}

static void destroy_resource(drl_world *owner, drl_entity entity, void *value, void *user) {
    cr_assert_eq(drl_component_state_of(owner, entity, DRL_TYPE(resource)),
                 DRL_COMPONENT_DESTROYING);
    drl_free(((resource *)value)->block);
    ((hook_counts *)user)->destroys++;
}

DRL_COMPONENT_DEFINE(score, .fields = DRL_FIELDS(DRL_FIELD(score, points)));
DRL_COMPONENT_DEFINE(health);
DRL_COMPONENT_DEFINE(resource, .init = init_resource, .copy = copy_resource,
                     .destroy = destroy_resource, .user = &resource_hooks);
DRL_TAG_DEFINE(frozen);

void open_world(void) {
    test_allocator_install();
    test_log_capture();
    world = drl_world_create();
    cr_assert_not_null(world);
}

void close_world(void) {
    drl_world_destroy(world);
    world = NULL;
    test_require(resource_hooks.inits + resource_hooks.copies == resource_hooks.destroys,
                 "every value is destroyed once");
    test_require(test_allocator_live_blocks() == 0, "no memory is left");
}

drl_entity create_scored(int32_t points) {
    const drl_entity entity = drl_create(world);
    assert_ok(drl_set(world, entity, score, .points = points));
    return entity;
}

uint32_t count_matches(drl_query *query) {
    uint32_t count = 0;
    for (drl_span span = drl_query_begin(query); drl_span_next(&span);) {
        count += span.count;
    }
    return count;
}

uint32_t count_spans(drl_query *query) {
    uint32_t count = 0;
    for (drl_span span = drl_query_begin(query); drl_span_next(&span);) {
        count++;
    }
    return count;
}
