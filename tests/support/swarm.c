#include "tests/support/swarm.h"

static vec3s any_point(test_swarm *swarm, float reach) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] =
            test_random_between(&swarm->lots, -reach, reach) / (axis == 1 ? 8.0f : 1.0f);
    }
    return point;
}

static bool is_one_in(test_swarm *swarm, uint32_t count) {
    return test_random_below(&swarm->lots, count) == 0;
}

static void place(test_swarm *swarm, drl_entity entity) {
    const bool is_child = !drl_entity_is_none(drl_parent(swarm->world, entity));
    drl_transform transform =
        DRL_MAKE(drl_transform, .position = any_point(swarm, is_child ? 3 : swarm->reach));
    transform.rotation =
        drl_rotation_about(any_point(swarm, 1), test_random_between(&swarm->lots, 0, 6));
    transform.scale.x = is_one_in(swarm, 8) ? -1.0f : 1.0f;
    transform.scale.y = is_one_in(swarm, 300) ? 6.0f : 1.0f;
    transform.position.z = is_one_in(swarm, 500) ? NAN : transform.position.z;
    drl_put(swarm->world, entity, drl_transform, &transform);
}

static void make(test_swarm *swarm, uint32_t number) {
    swarm->members[number] = drl_create(swarm->world);
    place(swarm, swarm->members[number]);
    swarm->dress(swarm, number);
}

void test_swarm_fill(test_swarm *swarm) {
    for (uint32_t number = 0; number < swarm->count; number++) {
        make(swarm, number);
    }
}

static void change(test_swarm *swarm, uint32_t number) {
    drl_world *world = swarm->world;
    const drl_entity entity = swarm->members[number];
    const drl_entity other = swarm->members[test_random_below(&swarm->lots, number + 1) / 2];
    const uint32_t lot = test_random_below(&swarm->lots, 20);
    if (!drl_is_alive(world, entity)) {
        make(swarm, number);
    } else if (lot < 3) {
        drl_destroy(world, entity);
    } else if (lot < 5) {
        swarm->dress(swarm, number);
    } else if (lot == 5) {
        drl_set_active(world, entity, !drl_is_switched_on(world, entity));
    } else if (lot == 6 && number > 0 && drl_is_alive(world, other)) {
        drl_set_parent(world, entity, other);
        place(swarm, entity);
    } else if (lot == 7 && is_one_in(swarm, 10)) {
        drl_remove(world, entity, drl_transform);
    } else {
        place(swarm, entity);
    }
}

static void aim(test_swarm *swarm) {
    drl_transform eye = DRL_MAKE(drl_transform, .position = any_point(swarm, swarm->reach));
    eye.position.y = 2 * eye.position.y + swarm->reach / 4;
    drl_transform_look_at(&eye, any_point(swarm, swarm->reach / 2), DRL_UP);
    drl_put(swarm->world, swarm->camera, drl_transform, &eye);
    drl_set(swarm->world, swarm->camera, drl_camera, .height = swarm->reach / 2,
            .projection = is_one_in(swarm, 4) ? DRL_ORTHOGRAPHIC : DRL_PERSPECTIVE,
            .field_of_view = test_random_between(&swarm->lots, 0.3f, 2),
            .far_plane = test_random_between(&swarm->lots, 1, 3) * swarm->reach);
}

void test_swarm_stir(test_swarm *swarm, uint32_t frame) {
    const uint32_t mood = frame / 40 % 3;
    for (uint32_t i = 0; mood == 0 && i < swarm->count / 200; i++) {
        change(swarm, test_random_below(&swarm->lots, swarm->count));
    }
    for (uint32_t number = 0; mood == 1 && frame % 10 == 0 && number < swarm->count; number++) {
        if (frame % 20 == 0) {
            change(swarm, number);
        } else if (drl_is_alive(swarm->world, swarm->members[number])) {
            place(swarm, swarm->members[number]);
        }
    }
    aim(swarm);
}
