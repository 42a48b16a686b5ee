#include "tests/support/random.h"
#include "tests/support/stage.h"

NULL_STAGE_SUITE(registration);

static drl_entity add_cube(float x, float y, float z) {
    const drl_entity entity = stage_add(x, y, z);
    drl_set(stage.world, entity, drl_static_mesh, .mesh = drl_mesh_cube(stage.assets));
    return entity;
}

static void assert_why(drl_entity entity, const char *text) {
    stage_draw();
    const char *reason = drl_viewport_why_not_drawn(stage.viewport, entity);
    cr_assert(text ? reason && strstr(reason, text) : !reason, "%s",
              reason ? reason : "it was drawn");
}

Test(registration, only_what_changes_is_touched) {
    drl_entity cubes[1000];
    for (int i = 0; i < 1000; i++) {
        cubes[i] = add_cube((float)i, 0, 0);
    }
    drl_set(stage.world, stage_add(0, 0, 0), drl_text, .text = "still");
    drl_add(stage.world, stage_add(0, 0, 0), drl_sprite);
    cr_assert_eq(stage_draw().proxies_updated, 1002);

    const uint64_t allocations = drl_allocation_count();
    const drl_frame_report steady = stage_draw();
    cr_assert(steady.proxies == 1002 && steady.proxies_updated == 0 && steady.visible == 7);
    cr_assert_eq(steady.draw_calls, 3);
    cr_assert_eq(drl_allocation_count(), allocations);

    drl_edit(stage.world, cubes[500], drl_transform)->position.x = 0;
    drl_edit(stage.world, cubes[500], drl_static_mesh)->tint.r = 0;
    drl_edit(stage.world, cubes[7], drl_static_mesh)->tint.r = 0;
    drl_destroy(stage.world, cubes[0]);
    drl_set_active(stage.world, cubes[1], false);
    drl_remove(stage.world, cubes[2], drl_static_mesh);
    const drl_frame_report changed = stage_draw();
    cr_assert(changed.proxies == 999 && changed.proxies_updated == 2 && changed.visible == 5);
}

Test(registration, a_missing_mesh_or_material_is_skipped_and_reported_once) {
    drl_add(stage.world, stage_add(0, 0, 0), drl_static_mesh);
    const drl_entity painted = add_cube(0, 0, 0);
    const drl_material paint = stage_unlit(RED, 1);
    drl_edit(stage.world, painted, drl_static_mesh)->material = paint;
    drl_set_name(stage.world, painted, "crate");
    cr_assert_eq(stage_draw().visible, 1);
    drl_material_release(stage.assets, paint);
    for (int frame = 0; frame < 3; frame++) {
        drl_edit(stage.world, painted, drl_static_mesh)->tint.r = (float)frame;
        cr_assert_eq(stage_draw().visible, 0);
    }
    cr_assert_eq(test_log_count("it has no mesh"), 1);
    cr_assert_eq(test_log_count("(crate) is not drawn, as its material has been released"), 1);
    cr_assert_eq(test_log_count(""), 2);
}

Test(registration, removing_any_component_leaves_the_program_running) {
    const drl_entity cube = add_cube(100, 0, 0);
    assert_why(cube, "outside the view");
    drl_remove(stage.world, cube, drl_transform);
    assert_why(cube, NULL);
    for (drl_type *type = drl_type_after(stage.world, NULL); type;
         type = drl_type_after(stage.world, type)) {
        cr_assert_not_null(type->fields, "%s describes no fields", drl_type_name(type));
        cr_assert_not_null(drl_add_untyped(stage.world, cube, type));
    }
    for (drl_type *type = drl_type_after(stage.world, NULL); type;
         type = drl_type_after(stage.world, type)) {
        assert_ok(drl_world_advance(stage.world, 0.02));
        stage_draw();
        assert_ok(drl_remove_untyped(stage.world, cube, type));
    }
    assert_why(cube, "no drawable component");
}

Test(registration, each_reason_for_not_drawing_is_told) {
    const drl_entity cube = add_cube(0, 0, 0);
    cr_assert_not_null(strstr(drl_viewport_why_not_drawn(stage.viewport, cube), "no frame"));
    assert_why(cube, NULL);
    drl_edit(stage.world, cube, drl_transform)->position.x = NAN;
    assert_why(cube, "not finite");
    drl_edit(stage.world, cube, drl_transform)->position.x = 0;
    drl_edit(stage.world, cube, drl_static_mesh)->visibility.layers = 0;
    assert_why(cube, "layers");
    drl_edit(stage.world, cube, drl_static_mesh)->visibility.is_hidden = true;
    assert_why(cube, "static_mesh: it is hidden");
    drl_set_active(stage.world, cube, false);
    assert_why(cube, "switched off");
    drl_destroy(stage.world, cube);
    assert_why(cube, "does not exist");
}

Test(registration, culling_keeps_all_that_has_a_corner_in_view) {
    test_random generator = {5};
    const drl_entity parent = drl_create(stage.world);
    drl_set(stage.world, parent, drl_transform, .scale = {{3, 0.5f, 1}});
    drl_set(stage.world, stage.camera, drl_camera, .far_plane = 30);
    drl_entity cubes[2000];
    for (size_t i = 0; i < DRL_COUNT_OF(cubes); i++) {
        cubes[i] = add_cube(test_random_between(&generator, -8, 8),
                            test_random_between(&generator, -30, 30),
                            test_random_between(&generator, -25, 15));
        drl_transform *transform = drl_edit(stage.world, cubes[i], drl_transform);
        transform->rotation = drl_rotation_about(transform->position, (float)i);
        transform->scale.x = test_random_between(&generator, -4, 4);
        drl_set_parent(stage.world, cubes[i], parent);
    }
    cr_assert_lt(stage_draw().visible, 1000);
    int seen_count = 0;
    for (size_t i = 0; i < DRL_COUNT_OF(cubes); i++) {
        bool is_seen = false;
        for (int corner = 0; corner < 8; corner++) {
            const vec3s local = drl_vec3(corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                                         corner & 4 ? 0.5f : -0.5f);
            const vec3s point = drl_affine_point(drl_world_matrix(stage.world, cubes[i]), local);
            const float ahead = 10 - point.z;
            is_seen |= ahead > 0.1f && ahead < 30 &&
                       fmaxf(fabsf(point.x), fabsf(point.y)) < ahead * tanf(GLM_PIf / 8);
        }
        seen_count += is_seen;
        cr_assert(!is_seen || !drl_viewport_why_not_drawn(stage.viewport, cubes[i]), "cube %zu", i);
    }
    cr_assert_gt(seen_count, 100);
    cr_assert_geq(drl_viewport_report(stage.viewport).visible, (uint32_t)seen_count);
}

Test(registration, rooms_are_seen_only_through_open_portals) {
    drl_set(stage.world, stage.camera, drl_camera, .order = 0);
    drl_entity doors[2];
    for (int i = 0; i < 3; i++) {
        drl_set(stage.world, stage_add(0, 0, 6 - 10 * (float)i), drl_room, .size = {{20, 20, 10}});
    }
    for (int i = 0; i < 2; i++) {
        doors[i] = stage_add(0, 0, 1 - 10 * (float)i);
        drl_set(stage.world, doors[i], drl_portal, .size = {{2, 2}});
    }
    const drl_entity here = add_cube(2, 0, 3);
    const drl_entity ahead = add_cube(0, 0, -4);
    const drl_entity aside = add_cube(4, 0, -4);
    const drl_entity beyond = add_cube(0, 0, -14);
    const drl_entity outdoors = add_cube(0, 0, -40);
    cr_assert_eq(stage_draw().visible, 3);
    assert_why(aside, "room");
    assert_why(outdoors, "room");
    assert_why(beyond, NULL);
    drl_edit(stage.world, doors[1], drl_transform)->position.x = 6;
    assert_why(beyond, "room");
    assert_why(ahead, NULL);
    drl_edit(stage.world, doors[0], drl_portal)->is_open = false;
    cr_assert_eq(stage_draw().visible, 1);
    assert_why(here, NULL);

    drl_edit(stage.world, stage.camera, drl_transform)->position.z = 30;
    assert_why(outdoors, NULL);
    assert_why(here, "room");
    drl_set(stage.world, stage_add(0, 0, 11), drl_portal, .size = {{6, 6}});
    assert_why(here, NULL);
}

static void add_one_of_each(void) {
    const drl_mesh cube = drl_mesh_cube(stage.assets);
    drl_set(stage.world, drl_create(stage.world), drl_static_mesh, .mesh = cube);
    drl_set(stage.world, drl_create(stage.world), drl_skeletal_mesh, .mesh = cube);
    drl_set(stage.world, drl_create(stage.world), drl_lines, .mesh = cube);
    drl_set(stage.world, drl_create(stage.world), drl_sprite, .facing = DRL_FACING_SCREEN);
    drl_set(stage.world, drl_create(stage.world), drl_particles, .burst = 3);
    drl_set(stage.world, drl_create(stage.world), drl_directional_light, .casts_shadows = true);
    drl_world_advance(stage.world, 0);
}

Test(registration, a_frame_that_runs_out_of_memory_loses_nothing) {
    long successes = 0;
    for (bool has_failed = true; has_failed; successes++) {
        stage_close();
        stage_open_null();
        add_one_of_each();
        test_allocator_fail_after(successes);
        const drl_result result = drl_viewport_draw(stage.viewport);
        has_failed = test_allocator_has_failed();
        test_allocator_fail_after(-1);
        cr_assert(result == DRL_OK || result == DRL_ERROR_MEMORY, "%s", drl_error_message());
        cr_assert_eq(stage_draw().visible, 5, "after %ld allocations: %s", successes,
                     test_log_last());
    }
    cr_assert_gt(successes, 100);
}
