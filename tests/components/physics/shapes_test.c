/* Cylinders, hulls, height fields and whole models, and the seams between colliders. */
#include "tests/components/physics/fixture.h"

#include "tests/support/random.h"

#include <drawlane/meshes.h>
#include <drawlane/model.h>

YARD_SUITE(physics_shapes);

static drl_ray_hit look_down(float x, float z) {
    drl_ray_hit hit;
    drl_ray_cast(yard.world, (drl_ray){drl_vec3(x, 50, z), drl_vec3(0, -1, 0)}, INFINITY, NULL,
                 &hit);
    return hit;
}

static drl_entity terrain(const float *heights, uint32_t columns, uint32_t rows, vec3s size) {
    const drl_entity land = yard_place(DRL_COLLIDER_HEIGHT_FIELD, 0, 0, 0);
    collider_of(land)->size = size;
    assert_ok(drl_set(yard.world, land, drl_height_field, .heights = heights,
                      .height_count = columns * rows, .column_count = columns));
    return land;
}

Test(physics_shapes, every_shape_lands_on_every_floor_from_any_angle_and_lies_still) {
    static const float flat[21 * 21];
    test_random random = {3};
    for (int kind = DRL_COLLIDER_BOX; kind <= DRL_COLLIDER_HEIGHT_FIELD; kind++) {
        if (kind == DRL_COLLIDER_CAPSULE) {
            continue;
        }
        const bool is_grid = kind == DRL_COLLIDER_HEIGHT_FIELD;
        const drl_entity floor = is_grid ? terrain(flat, 21, 21, drl_vec3(1, 1, 1))
                                         : yard_place((drl_collider_shape)kind, 0, -0.5f, 0);
        collider_of(floor)->height = 1;
        transform_of(floor)->scale = drl_vec3(60, 1, 60);
        drl_entity things[18];
        for (int i = 0; i < 18; i++) {
            const int row = i / 6;
            things[i] = yard_drop((drl_collider_shape)(i % 6), (float)(5 * (i % 6) - 12), 2,
                                  (float)(5 * row - 5));
            collider_of(things[i])->height = 1.6f;
            body_of(things[i])->angular_damping = 2;
            drl_transform_rotate(transform_of(things[i]),
                                 drl_vec3(test_random_between(&random, -1, 1), 0.3f,
                                          test_random_between(&random, -1, 1)),
                                 test_random_between(&random, 0, 3));
        }
        yard_run(600);
        for (int i = 0; i < 18; i++) {
            const float height = position_of(things[i]).y;
            const bool is_on_its_end = i % 6 == DRL_COLLIDER_CYLINDER && height > 0.6f;
            cr_assert(fabsf(height - (is_on_its_end ? 0.8f : 0.5f)) < 0.004f,
                      "thing %d on floor %d is at %g", i, kind, height);
            cr_assert_eq(glms_vec3_norm(velocity_of(things[i])), 0, "thing %d on floor %d", i,
                         kind);
            drl_destroy(yard.world, things[i]);
        }
        drl_destroy(yard.world, floor);
    }
}

Test(physics_shapes, a_cylinder_rolls_on_at_two_thirds) {
    yard_floor();
    const drl_entity drum = yard_drop(DRL_COLLIDER_CYLINDER, 0, 0.5f, 0);
    transform_of(drum)->rotation = drl_rotation_about(DRL_RIGHT, M_PI_2);
    body_of(drum)->velocity.x = 6;
    yard_run(180);
    assert_vector(velocity_of(drum), 4, 0, 0, 0.02);
}

Test(physics_shapes, a_hull_wraps_its_mesh_and_has_the_inertia_of_a_solid) {
    const vec3s corners[] = {{{0, 0, 0}}, {{4, 0, 0}}, {{0, 4, 0}},
                             {{0, 0, 4}}, {{1, 1, 1}}, {{1, 0.5f, 1}}};
    const drl_entity wedge = yard_drop(DRL_COLLIDER_HULL, 0, 0, 0);
    collider_of(wedge)->mesh =
        drl_mesh_create(yard.assets, &(drl_mesh_part){.vertex_count = 6, .positions = corners}, 1);
    transform_of(wedge)->scale.x = -1;
    assert_about(look_down(-1, 1).point.y, 2, 2e-3);
    assert_vector(look_down(-1, 1).normal, -sqrt(1 / 3.0), sqrt(1 / 3.0), sqrt(1 / 3.0), 1e-3);
    cr_assert(drl_entity_is_none(look_down(-2.1f, 2.1f).entity));
    assert_ok(drl_body_apply_impulse_at(yard.world, wedge, DRL_UP, drl_vec3(-1, 0, 1)));
    assert_vector(body_of(wedge)->angular_velocity, 0, 0, 0, 1e-3);
    /* About its axis of symmetry, this tetrahedron has a moment of 1.6. */
    assert_ok(drl_body_apply_torque(yard.world, wedge, drl_vec3(-96, 96, 96)));
    yard_run(1);
    assert_vector(body_of(wedge)->angular_velocity, -1, 1, 1, 2e-3);

    collider_of(wedge)->mesh = drl_mesh_sphere(yard.assets);
    assert_about(look_down(0.3f, 0).point.y, 0.4, 0.02);
    collider_of(wedge)->mesh = drl_mesh_plane(yard.assets);
    yard_run(1);
    cr_assert_eq(test_log_count("hull is flat"), 1);
}

Test(physics_shapes, a_height_field_has_its_layout_keeps_a_copy_and_follows_edits) {
    float heights[] = {0, 1, 2, 3, 4, 5};
    const drl_entity land = terrain(heights, 3, 2, drl_vec3(8, 2, 2));
    heights[5] = 9;
    assert_about(look_down(-4, -1).point.y, 0, 1e-5);
    assert_about(look_down(2, -1).point.y, 3, 1e-5);
    assert_about(look_down(4, 1).point.y, 10, 1e-5);
    cr_assert_gt(look_down(1, 0).normal.y, 0);
    cr_assert(drl_entity_is_none(look_down(4.1f, 0).entity));
    drl_edit(yard.world, land, drl_height_field)->heights = heights;
    yard_run(1);
    heights[5] = 0;
    assert_about(look_down(4, 1).point.y, 18, 1e-5);
    drl_edit(yard.world, land, drl_height_field)->column_count = 4;
    yard_run(1);
    cr_assert_eq(test_log_count("whole rows"), 1);
}

Test(physics_shapes, a_long_ray_meets_the_first_hill_of_a_large_field) {
    static float heights[300 * 300];
    heights[150 * 300 + 200] = 4;
    heights[150 * 300 + 280] = 9;
    terrain(heights, 300, 300, drl_vec3(299, 1, 299));
    drl_ray_hit hit;
    cr_assert(drl_ray_cast(yard.world, (drl_ray){drl_vec3(-900, 2, 0.5f), DRL_RIGHT}, INFINITY,
                           NULL, &hit));
    assert_vector(hit.point, 50, 2, 0.5, 1e-4);
    cr_assert(drl_ray_cast(yard.world, (drl_ray){drl_vec3(900, 6, 0.5f), drl_vec3(-1, 0, 0)},
                           INFINITY, NULL, &hit));
    assert_about(hit.point.x, 130.5 + 1 / 3.0, 1e-4);
}

static drl_entity spawn_table(float x, float y) {
    drl_model_node nodes[] = {drl_model_node_at("top", DRL_NO_NODE, drl_vec3(0, 1, 0)),
                              drl_model_node_at("left", DRL_NO_NODE, drl_vec3(-1, 0, 0)),
                              drl_model_node_at("right", DRL_NO_NODE, drl_vec3(1, 0, 0))};
    nodes[0].scale.x = 3;
    for (int i = 0; i < 3; i++) {
        nodes[i].mesh = drl_mesh_cube(yard.assets);
    }
    const drl_entity root = drl_model_spawn(
        yard.world, yard.assets,
        drl_model_create(yard.assets, &(drl_model_data){.nodes = nodes, .node_count = 3}));
    drl_set(yard.world, root, drl_transform, .position = drl_vec3(x, y, 0));
    return root;
}

Test(physics_shapes, one_call_gives_a_whole_model_its_colliders) {
    yard_floor();
    drl_defer_begin(yard.world);
    const drl_entity fixed = spawn_table(0, 0.5f);
    const drl_entity loose = spawn_table(0, 4);
    const drl_entity boxed = spawn_table(9, 4);
    drl_add(yard.world, loose, drl_body);
    drl_add(yard.world, boxed, drl_body);
    assert_ok(drl_add_colliders(yard.world, fixed, NULL));
    assert_ok(drl_add_colliders(yard.world, loose, NULL));
    assert_ok(drl_defer_end(yard.world));
    drl_collider wanted = DRL_MAKE(drl_collider, .friction = 2);
    cr_assert_eq(drl_add_colliders(yard.world, boxed, &wanted), DRL_ERROR_ARGUMENT);
    wanted.shape = DRL_COLLIDER_BOX;
    assert_ok(drl_add_colliders(yard.world, boxed, &wanted));
    yard_run(180);
    assert_vector(position_of(loose), 0, 2.5, 0, 0.01);
    assert_vector(position_of(boxed), 9, 0.5, 0, 0.01);
    cr_assert_eq(collider_of(drl_find_under(yard.world, fixed, "top"))->shape, DRL_COLLIDER_MESH);
    cr_assert_eq(collider_of(drl_find_under(yard.world, loose, "top"))->shape, DRL_COLLIDER_HULL);
    cr_assert_eq(collider_of(drl_find_under(yard.world, boxed, "top"))->friction, 2);
    cr_assert_eq(
        drl_overlap_sphere(yard.world, (drl_sphere){drl_vec3(0, 2.5f, 0), 0.4f}, NULL, NULL, 0), 0);
}

/* Slides one shape over a floor of tiles, which are static, kinematic or parts of one body. */
static void slide_over_tiles(drl_collider_shape shape, drl_collider_shape tile_shape, int mount,
                             float speed) {
    const drl_entity floor = drl_create(yard.world);
    const vec3s drift = mount ? drl_vec3(-1, 0.5f, 0) : drl_vec3(0, 0, 0);
    drl_set(yard.world, floor, drl_body, .type = mount == 2 ? DRL_BODY_KINEMATIC : DRL_BODY_STATIC,
            .velocity = drift);
    for (int i = 0; i < 14 * 6; i++) {
        const int row = i / 14;
        const drl_entity tile =
            yard_place(tile_shape, (float)(i % 14 - 1), -0.5f, (float)(row - 1));
        drl_set_parent(yard.world, tile, floor);
        if (mount == 1) {
            drl_set(yard.world, tile, drl_body, .type = DRL_BODY_KINEMATIC, .velocity = drift);
        }
    }
    const drl_entity slider =
        yard_drop(shape, 0, shape == DRL_COLLIDER_CAPSULE ? 0.998f : 0.498f, 0);
    collider_of(slider)->height = shape == DRL_COLLIDER_CAPSULE ? 2 : 1;
    collider_of(slider)->friction = 0;
    const vec3s velocity = glms_vec3_add(drift, drl_vec3(speed, 0, speed / 4));
    drl_set(yard.world, slider, drl_body, .velocity = velocity,
            .locks_rotation = shape == DRL_COLLIDER_CAPSULE);
    for (int step = 0; step < (int)(600 / speed); step++) {
        yard_run(1);
        const vec3s found = velocity_of(slider);
        cr_assert(glms_vec3_distance(found, velocity) < 0.05f,
                  "shape %d on tiles %d, mount %d, speed %g: %g, %g, %g in step %d", shape,
                  tile_shape, mount, speed, found.x, found.y, found.z, step);
    }
    drl_destroy(yard.world, slider);
    drl_destroy(yard.world, floor);
}

Test(physics_shapes, nothing_catches_on_the_seams_of_static_or_moving_tiles) {
    const drl_collider_shape tiles[] = {DRL_COLLIDER_BOX, DRL_COLLIDER_MESH, DRL_COLLIDER_HULL};
    const float speeds[] = {2.3f, 11, 47};
    for (int i = 0; i < 6 * 27; i++) {
        slide_over_tiles((drl_collider_shape)(i / 27), tiles[i % 3], i / 3 % 3, speeds[i / 9 % 3]);
    }
}

Test(physics_shapes, a_box_slides_onto_a_ramp_and_stops_at_a_real_kerb) {
    yard_floor();
    const drl_entity ramp = yard_place(DRL_COLLIDER_MESH, 3 + 5 * cosf(0.15f), 5 * sinf(0.15f), 0);
    collider_of(ramp)->mesh = drl_mesh_plane(yard.assets);
    transform_of(ramp)->scale = drl_vec3(10, 1, 4);
    transform_of(ramp)->rotation = drl_rotation_about(drl_vec3(0, 0, 1), 0.15f);
    yard_place(DRL_COLLIDER_BOX, 3.5f, -0.47f, 9);
    for (int i = 0; i < 10; i++) {
        const drl_entity box = yard_drop(DRL_COLLIDER_BOX, 0.004f * (float)i, 0.498f, 0);
        collider_of(box)->friction = 0;
        body_of(box)->velocity.x = 4;
        yard_run(60);
        assert_about(velocity_of(box).x, 3.55, 0.2);
        *transform_of(box) = DRL_MAKE(drl_transform, .position = drl_vec3(2, 0.498f, 9));
        drl_set(yard.world, box, drl_body, .velocity.x = 1, .locks_rotation = true);
        yard_run(60);
        assert_about(position_of(box).x, 2.5, 0.004);
        drl_destroy(yard.world, box);
    }
}
