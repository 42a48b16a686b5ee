#include "tests/components/physics/fixture.h"

#include "tests/support/allocator.h"

test_yard yard;

static void keep_event(const drl_event *event, void *user) {
    (void)user;
    if (yard.event_count < DRL_COUNT_OF(yard.events)) {
        yard.events[yard.event_count++] = *drl_event_read(event, drl_collision);
    }
}

void yard_begin(void) {
    test_allocator_install();
    test_log_capture();
    yard = (test_yard){.world = drl_world_create(), .assets = drl_assets_create()};
    assert_ok(drl_physics_start(yard.world, yard.assets, NULL));
    drl_listener_add(yard.world,
                     &(drl_listener_desc){.type = DRL_TYPE(drl_collision), .call = keep_event});
}

void yard_end(void) {
    drl_world_destroy(yard.world);
    drl_assets_destroy(yard.assets);
    test_require(test_allocator_live_blocks() == 0, "all memory is freed");
}

void yard_run(uint32_t steps) {
    for (uint32_t i = 0; i < steps; i++) {
        assert_ok(drl_world_advance(yard.world, 1.0 / 60));
    }
}

void yard_remove_gravity(void) {
    assert_ok(drl_physics_set_gravity(yard.world, drl_vec3(0, 0, 0)));
}

drl_entity yard_place(drl_collider_shape shape, float x, float y, float z) {
    const drl_entity entity = drl_create(yard.world);
    assert_ok(drl_set(yard.world, entity, drl_collider, .shape = shape,
                      .mesh = drl_mesh_cube(yard.assets)));
    transform_of(entity)->position = drl_vec3(x, y, z);
    return entity;
}

drl_entity yard_drop(drl_collider_shape shape, float x, float y, float z) {
    const drl_entity entity = yard_place(shape, x, y, z);
    assert_ok(drl_set(yard.world, entity, drl_body, .angular_damping = 0));
    return entity;
}

drl_entity yard_floor(void) {
    const drl_entity floor = yard_place(DRL_COLLIDER_BOX, 0, -0.5f, 0);
    collider_of(floor)->size = drl_vec3(200, 1, 200);
    return floor;
}

uint32_t yard_count(drl_collision_stage stage, drl_entity first, drl_entity second) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < yard.event_count; i++) {
        const drl_collision *event = &yard.events[i];
        const bool is_pair =
            (drl_entity_equal(event->entity, first) && drl_entity_equal(event->other, second)) ||
            (drl_entity_equal(event->entity, second) && drl_entity_equal(event->other, first));
        count += is_pair && event->stage == stage;
    }
    return count;
}

vec3s position_of(drl_entity entity) {
    drl_affine matrix;
    assert_ok(drl_world_matrix_compute(yard.world, entity, &matrix));
    return drl_affine_position(&matrix);
}

vec3s velocity_of(drl_entity entity) {
    return drl_get(yard.world, entity, drl_body)->velocity;
}

drl_transform *transform_of(drl_entity entity) {
    return drl_edit(yard.world, entity, drl_transform);
}

drl_body *body_of(drl_entity entity) {
    return drl_edit(yard.world, entity, drl_body);
}

drl_collider *collider_of(drl_entity entity) {
    return drl_edit(yard.world, entity, drl_collider);
}
