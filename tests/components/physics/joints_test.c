/* Joints, with their limits, motors and breaking. */
#include "tests/components/physics/fixture.h"

YARD_SUITE(physics_joints);

static const double g = 9.81;

static drl_physics_joint *joint_of(drl_entity entity) {
    return drl_edit(yard.world, entity, drl_physics_joint);
}

static float position_in(drl_entity entity) {
    return drl_get(yard.world, entity, drl_physics_joint)->position;
}

static double distance_from(drl_entity entity, float x, float y, float z) {
    return glms_vec3_distance(position_of(entity), drl_vec3(x, y, z));
}

/* A door of 20 kg from x = 0 to 1, hinged to the world at x = 0. */
static drl_entity door(void) {
    const drl_entity leaf = yard_drop(DRL_COLLIDER_BOX, 0.5f, 1, 0);
    collider_of(leaf)->size = drl_vec3(1, 2, 0.1f);
    body_of(leaf)->mass = 20;
    drl_set(yard.world, leaf, drl_physics_joint, .type = DRL_JOINT_HINGE, .anchor.x = -0.5f);
    return leaf;
}

Test(physics_joints, a_hinge_turns_about_its_axis_alone_and_stops_at_its_limits) {
    const drl_entity leaf = door();
    joint_of(leaf)->lower = -0.5f;
    joint_of(leaf)->upper = 4;
    yard_run(60);
    assert_vector(position_of(leaf), 0.5, 1, 0, 1e-3);
    for (int sign = 1; sign >= -1; sign -= 2) {
        body_of(leaf)->angular_velocity = drl_vec3(3, (float)(16 * sign), 0);
        for (int i = 0; i < 120; i++) {
            yard_run(1);
            cr_assert(position_in(leaf) > -0.51f && position_in(leaf) < 4.01f, "%g",
                      position_in(leaf));
            assert_about(distance_from(leaf, 0, 1, 0), 0.5, 0.01);
        }
        const double angle = sign > 0 ? 4 : -0.5;
        assert_about(position_in(leaf), angle, 0.03);
        assert_vector(position_of(leaf), 0.5 * cos(angle), 1, -0.5 * sin(angle), 0.02);
    }
}

Test(physics_joints, a_motor_reaches_its_speed_as_fast_as_its_force_allows) {
    const drl_entity leaf = door();
    const double inertia = 20 * (1 / 3.0 + 0.01 / 12);
    joint_of(leaf)->motor_speed = 2;
    joint_of(leaf)->motor_force = (float)inertia;
    yard_run(60);
    assert_about(body_of(leaf)->angular_velocity.y, 1, 0.01);
    yard_run(120);
    assert_about(body_of(leaf)->angular_velocity.y, 2, 1e-3);
    joint_of(leaf)->motor_speed = 0;
    yard_run(60);
    assert_about(body_of(leaf)->angular_velocity.y, 1, 0.04);
    yard_run(120);
    assert_vector(body_of(leaf)->angular_velocity, 0, 0, 0, 0);
}

Test(physics_joints, a_slider_follows_its_axis_and_its_motor_lifts_only_what_it_can) {
    const drl_entity car = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
    drl_set(yard.world, car, drl_physics_joint, .type = DRL_JOINT_SLIDER, .axis = drl_vec3(4, 3, 0),
            .lower = -5, .upper = 1);
    body_of(car)->angular_velocity = drl_vec3(1, 2, 3);
    yard_run(60);
    assert_about(position_in(car), -0.6 * g / 2 * (1 + 1.0 / 60), 1e-3);
    joint_of(car)->motor_speed = 2;
    joint_of(car)->motor_force = 0.59f * (float)g;
    yard_run(120);
    assert_vector(position_of(car), -4, -3, 0, 1e-3);
    joint_of(car)->motor_force = 100;
    yard_run(240);
    assert_vector(position_of(car), 0.8, 0.6, 0, 1e-3);
    assert_about(transform_of(car)->rotation.w, 1, 1e-6);
}

Test(physics_joints, a_rod_swings_with_the_period_of_a_pendulum) {
    const drl_entity bob = yard_drop(DRL_COLLIDER_SPHERE, 4 * sinf(0.1f), -4 * cosf(0.1f), 0);
    drl_set(yard.world, bob, drl_physics_joint, .type = DRL_JOINT_DISTANCE);
    yard_run((uint32_t)lround(60 * 2.25 * 2 * M_PI * sqrt(4 / g)));
    assert_vector(position_of(bob), 0, -4, 0, 0.01);
    assert_about(velocity_of(bob).x, -0.4 * sqrt(g / 4), 0.02);
    assert_about(joint_of(bob)->upper, 4, 1e-5);
}

Test(physics_joints, a_rope_is_slack_until_it_is_taut) {
    const drl_entity bob = yard_drop(DRL_COLLIDER_SPHERE, 1, 9, 0);
    drl_set(yard.world, bob, drl_physics_joint, .type = DRL_JOINT_DISTANCE,
            .other_anchor = drl_vec3(1, 10, 0), .upper = 5);
    yard_run(30);
    assert_about(velocity_of(bob).y, -g / 2, 1e-4);
    for (int i = 0; i < 90; i++) {
        yard_run(1);
        cr_assert_gt(position_of(bob).y, 4.999f);
    }
    assert_about(position_in(bob), 5, 1e-3);
}

Test(physics_joints, a_ball_joint_keeps_to_its_cone_and_its_twist) {
    yard_remove_gravity();
    const drl_entity limb = yard_drop(DRL_COLLIDER_CAPSULE, 0, -1, 0);
    drl_set(yard.world, limb, drl_physics_joint, .type = DRL_JOINT_BALL, .anchor.y = 1,
            .swing = 0.5f, .lower = -0.2f, .upper = 0.2f);
    body_of(limb)->velocity = drl_vec3(2, 0, 1);
    body_of(limb)->angular_velocity.y = 4;
    float widest = 0;
    float most_twist = 0;
    for (int i = 0; i < 120; i++) {
        yard_run(1);
        widest = fmaxf(widest, acosf(-position_of(limb).y));
        most_twist = fmaxf(most_twist, fabsf(position_in(limb)));
        assert_about(distance_from(limb, 0, 0, 0), 1, 0.005);
    }
    assert_about(widest, 0.5, 0.01);
    assert_about(most_twist, 0.2, 0.01);
}

Test(physics_joints, a_chain_holds_a_heavy_weight_and_then_sleeps) {
    drl_entity last = DRL_NO_ENTITY;
    for (int i = 0; i < 20; i++) {
        const drl_entity link = yard_drop(DRL_COLLIDER_SPHERE, 0, -0.25f - 0.5f * (float)i, 0);
        body_of(link)->mass = i == 19 ? 30 : 1;
        drl_set(yard.world, link, drl_physics_joint, .type = DRL_JOINT_BALL, .other = last,
                .anchor.y = 0.25f);
        collider_of(link)->radius = 0.3f;
        last = link;
    }
    yard_run(600);
    assert_vector(position_of(last), 0, -9.75, 0, 0.02);
    assert_vector(velocity_of(last), 0, 0, 0, 0);
    cr_assert_eq(yard.event_count, 0, "joined bodies do not collide");
    body_of(last)->velocity.x = 5;
    for (int i = 0; i < 600; i++) {
        yard_run(1);
        cr_assert_lt(distance_from(last, 0, 0, 0), 9.85);
        cr_assert_lt(position_of(last).y, -9.75 + 25 / (2 * g), "it gains no energy");
    }
}

Test(physics_joints, a_fixed_pair_keeps_its_momentum_and_follows_a_kinematic_body) {
    yard_remove_gravity();
    const drl_entity first = yard_drop(DRL_COLLIDER_BOX, 0, 0, 0);
    const drl_entity second = yard_drop(DRL_COLLIDER_BOX, 2, 0, 0);
    drl_set(yard.world, drl_attach(yard.world, second, "weld"), drl_physics_joint, .other = first);
    assert_ok(drl_body_apply_impulse(yard.world, first, drl_vec3(0, 0, 2)));
    yard_run(60);
    assert_about(velocity_of(first).z + velocity_of(second).z, 2, 1e-4);
    assert_about(body_of(second)->angular_velocity.y, 2 / (2 + 1 / 3.0), 0.01);
    assert_about(glms_vec3_distance(position_of(first), position_of(second)), 2, 0.005);

    drl_set(yard.world, first, drl_body, .type = DRL_BODY_KINEMATIC);
    yard_run(120);
    const float height = position_of(second).y;
    body_of(first)->velocity.y = 0.01f;
    yard_run(600);
    assert_about(position_of(second).y, height + 0.1, 1e-3);
}

static void count_break(const drl_event *event, void *user) {
    drl_entity *broken = user;
    cr_assert(drl_entity_is_none(*broken));
    *broken = drl_event_read(event, drl_physics_joint_broke)->entity;
}

Test(physics_joints, a_joint_breaks_once_above_its_force_or_torque_and_can_be_mended) {
    drl_entity broken = DRL_NO_ENTITY;
    drl_listener_add(yard.world, &(drl_listener_desc){.type = DRL_TYPE(drl_physics_joint_broke),
                                                      .call = count_break,
                                                      .user = &broken});
    for (int by_torque = 0; by_torque < 2; by_torque++) {
        const drl_entity sign = yard_drop(DRL_COLLIDER_BOX, 0, 0, (float)(5 * by_torque));
        drl_set(yard.world, sign, drl_physics_joint, .anchor.x = -2,
                .break_force = by_torque ? 0 : 11, .break_torque = by_torque ? 22 : 0);
        broken = DRL_NO_ENTITY;
        yard_run(60);
        cr_assert(drl_entity_is_none(broken));
        body_of(sign)->mass = 1.2f;
        yard_run(30);
        assert_entity(broken, sign);
        cr_assert(joint_of(sign)->is_broken);
        const float height = position_of(sign).y;
        cr_assert_lt(height, -1);
        drl_set(yard.world, sign, drl_body, .mass = 1);
        joint_of(sign)->is_broken = false;
        yard_run(30);
        assert_about(position_of(sign).y, height, 0.005);
    }
}

Test(physics_joints, a_sleeping_body_falls_when_its_joint_or_its_other_goes) {
    drl_entity lamps[4];
    drl_entity hooks[4];
    for (int i = 0; i < 4; i++) {
        hooks[i] = drl_create_with(yard.world, DRL_VALUE_DEFAULT(drl_transform));
        lamps[i] = yard_drop(DRL_COLLIDER_BOX, (float)(3 * i), 0, 0);
        drl_set(yard.world, lamps[i], drl_physics_joint, .other = hooks[i]);
    }
    yard_run(60);
    drl_destroy(yard.world, hooks[0]);
    drl_remove(yard.world, lamps[1], drl_physics_joint);
    drl_set_active(yard.world, hooks[2], false);
    transform_of(hooks[3])->position.y = 1;
    yard_run(60);
    for (int i = 0; i < 4; i++) {
        assert_about(position_of(lamps[i]).y, i < 3 ? -g / 2 : 1, 0.1);
    }
    cr_assert_eq(test_log_count(""), 0);
}

Test(physics_joints, a_copy_or_a_moved_door_takes_its_hinge_and_its_angle_along) {
    const drl_entity leaf = door();
    *joint_of(leaf) = DRL_MAKE(drl_physics_joint, .type = DRL_JOINT_HINGE, .anchor.x = -0.5f,
                               .upper = 1, .motor_speed = 2, .motor_force = 500);
    yard_run(60);
    joint_of(leaf)->motor_speed = -2;
    const drl_entity copy = drl_clone(yard.world, leaf);
    transform_of(copy)->position.z += 5;
    transform_of(leaf)->position.y += 3;
    yard_run(60);
    assert_vector(position_of(copy), 0.5, 1, 5, 2e-3);
    assert_vector(position_of(leaf), 0.5, 4, 0, 2e-3);
}

Test(physics_joints, a_faulty_joint_is_left_out_and_reported_once) {
    const drl_entity leaf = door();
    joint_of(leaf)->axis.y = 0;
    yard_run(30);
    cr_assert_lt(position_of(leaf).y, 0);
    cr_assert_eq(test_log_count("axis is zero"), 1);
    cr_assert_eq(test_log_count(""), 1);
}

Test(physics_joints, a_bridge_of_hinged_planks_settles) {
    drl_entity planks[20];
    for (int i = 0; i < 20; i++) {
        planks[i] = yard_drop(DRL_COLLIDER_BOX, 0.5f + (float)i, 0, 0);
        collider_of(planks[i])->size = drl_vec3(0.9f, 0.1f, 2);
        drl_set(yard.world, planks[i], drl_physics_joint, .type = DRL_JOINT_HINGE,
                .other = i ? planks[i - 1] : DRL_NO_ENTITY, .anchor.x = -0.5f,
                .axis = drl_vec3(0, 0, 1));
    }
    drl_set(yard.world, drl_attach(yard.world, planks[19], "end"), drl_physics_joint,
            .type = DRL_JOINT_HINGE, .anchor.x = 0.5f, .axis = drl_vec3(0, 0, 1));
    yard_run(900);
    assert_vector(position_of(planks[10]), 10.5, -0.15, 0, 0.15);
    assert_vector(velocity_of(planks[10]), 0, 0, 0, 0);
}

Test(physics_joints, a_hinge_counts_whole_turns_and_a_door_can_be_shut_by_its_transform) {
    const drl_entity leaf = door();
    joint_of(leaf)->upper = 7;
    joint_of(leaf)->motor_speed = 4;
    joint_of(leaf)->motor_force = 500;
    yard_run(180);
    assert_about(position_in(leaf), 7, 1e-3);
    joint_of(leaf)->motor_force = 0;
    *transform_of(leaf) = DRL_MAKE(drl_transform, .position = drl_vec3(0.5f, 1, 0));
    yard_run(2);
    assert_about(position_in(leaf), 2 * M_PI, 1e-3);
}
