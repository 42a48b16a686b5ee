/* Palettes that meshes share, and meshes that are skinned once for several passes. */
#include "tests/support/features.h"
#include "tests/support/twin.h"

STAGE_SUITE(crowds);

static const float first_joint[4 * 4] = {0};
static const float full_weights[4 * 4] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
static const vec3s squeeze[4] = {{{0.5f, 0, 0}}, {{0, 0, 0}}, {{0.5f, 0, 0}}, {{0, 0, 0}}};

/* A square of one unit at that height, which joint 0 moves. */
static drl_mesh make_limb(float y, drl_material material, uint32_t morph_count) {
    const vec3s corners[] = {{{-0.5f, y - 0.5f, 0}},
                             {{0.5f, y - 0.5f, 0}},
                             {{-0.5f, y + 0.5f, 0}},
                             {{0.5f, y + 0.5f, 0}}};
    const drl_mesh_part part = {
        .vertex_count = 4,
        .positions = corners,
        .normals = (const vec3s[]){{{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}},
        .index_count = 6,
        .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3},
        .joints = first_joint,
        .weights = full_weights,
        .morph_count = morph_count,
        .morph_positions = morph_count ? squeeze : NULL,
        .material = material};
    return drl_mesh_create(stage.assets, &part, 1);
}

static drl_entity add_limb(drl_mesh mesh, drl_entity joint) {
    const drl_entity limb = stage_add(0, 0, 0);
    drl_joint bound;
    assert_ok(drl_joint_bind(stage.world, limb, joint, &bound));
    drl_set(stage.world, limb, drl_skeletal_mesh, .mesh = mesh, .joints = &bound, .joint_count = 1);
    return limb;
}

static void assert_limbs_at(float top, float middle, float bottom) {
    stage_draw();
    assert_shown(top, 2, RED);
    assert_shown(middle, 0, GREEN);
    assert_shown(bottom, -2, BLUE);
    cr_assert_eq(stage_covered(), 3 * 16 * 16);
}

Test(crowds, meshes_of_one_skin_go_their_own_ways_when_they_are_changed) {
    const drl_entity joint = stage_add(0, 0, 0);
    const drl_entity other = stage_add(0, 0, 0);
    const drl_entity top = add_limb(make_limb(2, stage_unlit(RED, 1), 0), joint);
    const drl_entity middle = add_limb(make_limb(0, stage_unlit(GREEN, 1), 0), joint);
    const drl_entity bottom = add_limb(make_limb(-2, stage_unlit(BLUE, 1), 0), joint);
    drl_edit(stage.world, joint, drl_transform)->position.x = 2;
    assert_limbs_at(2, 2, 2);

    drl_edit(stage.world, other, drl_transform)->position.x = -2;
    drl_edit(stage.world, top, drl_skeletal_mesh)->joints[0].entity = other;
    assert_limbs_at(-2, 2, 2);

    /* The joints alone place a skinned mesh, wherever its entity is. */
    drl_edit(stage.world, bottom, drl_transform)->position.x = 1;
    drl_edit(stage.world, joint, drl_transform)->position.x = 3;
    assert_limbs_at(-2, 3, 3);

    assert_ok(drl_set_active(stage.world, top, false));
    stage_draw();
    assert_ok(drl_set_active(stage.world, top, true));
    assert_ok(drl_destroy(stage.world, middle));
    add_limb(make_limb(0, stage_unlit(GREEN, 1), 0), other);
    assert_limbs_at(-2, 0, 3);
    cr_assert_eq(stage_draw().proxies_updated, 0);
}

static void assert_skinned_once(const char *backend, const char *once, const char *each_pass) {
    assert_ok(drl_viewport_switch_backend(stage.viewport, backend));
    assert_ok(drl_pathway_force(stage.viewport, once));
    const drl_material_desc paint = chalk();
    const drl_mesh mesh = make_limb(0, drl_material_create(stage.assets, &paint), 1);
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        const drl_entity joint = stage_add(0, 0, 0);
        drl_skeletal_mesh *limb = drl_edit(stage.world, add_limb(mesh, joint), drl_skeletal_mesh);
        float weight = (float)i / 8;
        limb->morph_weights = &weight;
        limb->morph_count = 1;
        limb->visibility.casts_shadow = i != 4;
        drl_set(stage.world, joint, drl_transform,
                .position = drl_vec3(2 * (float)(i % 3 - 1), 2 * (float)(row - 1), 1),
                .rotation = drl_rotation_about(DRL_UP, 0.1f * (float)i));
        assert_ok(drl_transforms_update(stage.world));
    }
    stage_add_chalk(drl_vec3(0, 0, -0.5f), drl_vec3(8, 8, 1));
    stage_add_sun(drl_vec3(1, 1, 2),
                  DRL_MAKE(drl_directional_light, .casts_shadows = true, .shadow_map_size = 256));
    drl_viewport *twin = twin_create(each_pass);
    stage_draw();
    cr_assert_not_null(strstr(test_pass_names(), "compute "));
    cr_assert_eq(pixel_of(stage.picture, 92, 38), BLACK, "a shadow");
    cr_assert_eq(twin_count_differences(twin), 0);
    drl_viewport_destroy(twin);
}

Test(crowds, skinning_once_gives_the_picture_of_skinning_in_each_pass_on_vulkan) {
    assert_skinned_once("vulkan", "skeletal_mesh.vulkan.compute", "skeletal_mesh.vulkan.skinned");
}

Test(crowds, skinning_once_gives_the_picture_of_skinning_in_each_pass_on_opengl) {
    assert_skinned_once("opengl", "skeletal_mesh.opengl.compute", "skeletal_mesh.opengl.skinned");
}
