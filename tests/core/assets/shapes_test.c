#include "tests/core/assets/fixture.h"

#include <cglm/struct.h>

ASSET_SUITE(assets_shapes);

/* Checks each triangle's winding and mapping, and returns the area of them all. */
static float check_surface(drl_mesh mesh) {
    const drl_mesh_part *part = drl_mesh_get(test_store, mesh)->parts;
    float area = 0;
    for (uint32_t i = 0; i < part->index_count; i += 3) {
        const uint32_t *corner = &part->indices[i];
        const vec3s first = glms_vec3_sub(part->positions[corner[1]], part->positions[corner[0]]);
        const vec3s second = glms_vec3_sub(part->positions[corner[2]], part->positions[corner[0]]);
        const vec3s face = glms_vec3_cross(first, second);
        area += glms_vec3_norm(face) / 2;
        for (int j = 0; j < 3; j++) {
            cr_assert_float_eq(glms_vec3_norm(part->normals[corner[j]]), 1, 1e-5);
            cr_assert_gt(glms_vec3_dot(glms_vec3_normalize(face), part->normals[corner[j]]), 0.98f);
        }
        cr_assert_geq(glms_vec3_dot(face, part->positions[corner[0]]), 0, "faces inwards");

        /* With v running down, an unmirrored triangle turns the other way in the texture. */
        const vec2s first_uv = glms_vec2_sub(part->uvs[corner[1]], part->uvs[corner[0]]);
        const vec2s second_uv = glms_vec2_sub(part->uvs[corner[2]], part->uvs[corner[0]]);
        cr_assert_lt(glms_vec2_cross(first_uv, second_uv), 0, "mirrored");
    }
    return area;
}

Test(assets_shapes, the_cube_is_closed_with_upright_sides) {
    const drl_mesh cube = drl_mesh_cube(test_store);
    cr_assert_float_eq(check_surface(cube), 6, 1e-5);
    const drl_mesh_data *data = drl_mesh_get(test_store, cube);
    assert_floats(&data->bounds, -0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f);
    for (uint32_t i = 0; i < data->parts->vertex_count; i++) {
        if (data->parts->normals[i].y == 0) {
            cr_assert_eq(data->parts->uvs[i].y, 0.5f - data->parts->positions[i].y);
        }
    }
}

Test(assets_shapes, the_sphere_is_upright_and_faces_the_default_camera) {
    const drl_mesh sphere = drl_mesh_sphere(test_store);
    cr_assert_float_eq(check_surface(sphere), GLM_PIf, 0.03);
    const drl_mesh_data *data = drl_mesh_get(test_store, sphere);
    assert_floats(&data->bounds, -0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f);
    assert_floats(data->parts->positions, 0, 0.5f, 0);
    cr_assert_eq(data->parts->uvs[0].y, 0);
    const uint32_t middle = data->parts->vertex_count / 2;
    assert_floats(&data->parts->uvs[middle], 0.5f, 0.5f);
    assert_floats(&data->parts->positions[middle], 0, 0, 0.5f);
}

Test(assets_shapes, the_plane_faces_up_with_its_top_edge_ahead) {
    const drl_mesh plane = drl_mesh_plane(test_store);
    cr_assert_float_eq(check_surface(plane), 1, 1e-5);
    const drl_mesh_part *part = drl_mesh_get(test_store, plane)->parts;
    assert_floats(part->normals, 0, 1, 0);
    assert_floats(part->uvs, 0, 0);
    assert_floats(part->positions, -0.5f, 0, -0.5f);
}

Test(assets_shapes, a_built_in_mesh_is_shared_and_cannot_be_freed_or_changed) {
    const drl_mesh cube = drl_mesh_cube(test_store);
    cr_assert_eq(drl_mesh_release(test_store, cube), DRL_OK);
    cr_assert_eq(drl_mesh_replace(test_store, cube, NULL, 0), DRL_ERROR_CONFLICT);
    const drl_mesh again = drl_mesh_cube(test_store);
    cr_assert_arr_eq(&again, &cube, sizeof(cube));
    cr_assert_eq(drl_mesh_get(test_store, cube)->parts->index_count, 36);
}
