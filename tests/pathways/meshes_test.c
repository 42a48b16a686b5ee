#include "tests/support/stage.h"

#include <shaders/test_material.h>

STAGE_SUITE(meshes);

static const vec3s square[] = {{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}};
static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};

static drl_mesh_part square_part(drl_material material) {
    return (drl_mesh_part){.vertex_count = 4,
                           .positions = square,
                           .index_count = 6,
                           .indices = square_indices,
                           .material = material};
}

/* A textured square, and a triangle of vertex colours with no indices on its right. */
static drl_mesh make_compound(void) {
    drl_material_desc textured = *drl_material_get(stage.assets, stage_unlit(WHITE, 1));
    textured.color_map.texture = stage_texture(1, 2, (const uint32_t[]){0xFFFFFFFF, 0xFF0000FF});
    textured.color_map.sampler.magnify = DRL_FILTER_NEAREST;
    drl_mesh_part parts[] = {
        square_part(drl_material_create(stage.assets, &textured)),
        {.vertex_count = 3,
         .positions = (const vec3s[]){{{1, -1, 0}}, {{2, -1, 0}}, {{1, 1, 0}}},
         .colors = (const drl_color[]){{0, 1, 0, 1}, {0, 1, 0, 1}, {0, 1, 0, 1}},
         .material = stage_unlit(WHITE, 1)},
    };
    parts[0].uvs = (const vec2s[]){{{0, 1}}, {{1, 1}}, {{1, 0}}, {{0, 0}}};
    return drl_mesh_create(stage.assets, parts, 2);
}

static void check_compounds(void) {
    assert_shown(-2, 2.5f, WHITE);
    assert_shown(-2, 1.5f, BLUE);
    assert_shown(-0.8f, 1.5f, GREEN);
    assert_shown(2, 2.5f, RED);        /* tinted */
    assert_shown(-3.2f, -2.5f, GREEN); /* mirrored */
    assert_shown(2, -2, BLACK);        /* seen from behind */
}

static void add_compounds(drl_type *type) {
    const drl_mesh mesh = make_compound();
    for (int i = 0; i < 4; i++) {
        const drl_entity entity = stage_add(i % 2 ? 2 : -2, i / 2 ? -2 : 2, 0);
        const drl_static_mesh value =
            DRL_MAKE(drl_static_mesh, .mesh = mesh, .tint = drl_srgb(i == 1 ? RED : WHITE));
        drl_put_untyped(stage.world, entity, type, &value);
        drl_transform *transform = drl_edit(stage.world, entity, drl_transform);
        transform->scale.x = i == 2 ? -1 : 1;
        transform->rotation = drl_rotation_about(DRL_UP, i == 3 ? GLM_PIf : 0);
    }
}

Test(meshes, every_static_pathway_draws_parts_tints_and_mirrors_alike) {
    add_compounds(DRL_TYPE(drl_static_mesh));
    cr_assert_eq(stage_each_way("static_mesh", check_compounds), 8);
}

Test(meshes, every_dynamic_pathway_does_too) {
    add_compounds(DRL_TYPE(drl_dynamic_mesh));
    cr_assert_eq(stage_each_way("dynamic_mesh", check_compounds), 4);
}

static drl_mesh changing;

static void check_rewrites(void) {
    const drl_mesh_part small = square_part(stage_unlit(RED, 1));
    vec3s many[300];
    for (int i = 0; i < 300; i++) {
        many[i] = glms_vec3_scale(square[square_indices[i % 6]], 3);
    }
    const drl_mesh_part large = {
        .vertex_count = 300, .positions = many, .material = stage_unlit(GREEN, 1)};
    const uint64_t idle_waits = drl_viewport_device(stage.viewport)->counters.idle_waits;
    for (int frame = 0; frame < 6; frame++) {
        assert_ok(drl_mesh_replace(stage.assets, changing, frame % 2 ? &large : &small, 1));
        assert_ok(drl_viewport_draw(stage.viewport));
        cr_assert_eq(drl_viewport_report(stage.viewport).asset_bytes_uploaded, 0, "it is streamed");
    }
    cr_assert_eq(drl_viewport_device(stage.viewport)->counters.idle_waits, idle_waits);
    stage_draw();
    assert_shown(2.5f, 2.5f, GREEN);

    assert_ok(drl_mesh_replace(stage.assets, changing, &small, 1));
    assert_ok(
        drl_mesh_write(stage.assets, changing, 0, 2, 0,
                       &(drl_mesh_part){.vertex_count = 1, .positions = &(vec3s){{3, 3, 0}}}));
    for (int frame = 0; frame < 3; frame++) {
        stage_draw();
        assert_shown(2, 2, RED);
        assert_shown(-2, -2, BLACK);
    }
    cr_assert_eq(drl_viewport_report(stage.viewport).asset_bytes_uploaded, 0,
                 "it has come to rest");
}

Test(meshes, a_dynamic_mesh_grows_shrinks_and_is_rewritten_with_no_wait) {
    const drl_mesh_part part = square_part(stage_unlit(BLUE, 1));
    changing = drl_mesh_create(stage.assets, &part, 1);
    drl_set(stage.world, stage_add(0, 0, 0), drl_dynamic_mesh, .mesh = changing);
    stage_each_way("dynamic_mesh", check_rewrites);
}

static void check_partial_upload(void) {
    static float x = 1;
    x += 1;
    drl_mesh_write(stage.assets, changing, 0, 1, 0,
                   &(drl_mesh_part){.vertex_count = 1, .positions = &(vec3s){{x, -1, 0}}});
    cr_assert_eq(stage_draw().asset_bytes_uploaded, sizeof(vec3s));
    assert_shown(x - 0.4f, -0.9f, BLUE);
    drl_mesh_write(stage.assets, changing, 0, 1, 0,
                   &(drl_mesh_part){.vertex_count = 1, .positions = &square[1]});
    stage_draw();
}

Test(meshes, a_static_mesh_uploads_only_what_is_written) {
    const drl_mesh_part part = square_part(stage_unlit(BLUE, 1));
    changing = drl_mesh_create(stage.assets, &part, 1);
    drl_set(stage.world, stage_add(0, 0, 0), drl_static_mesh, .mesh = changing);
    stage_each_way(NULL, check_partial_upload);
}

/* A square far off the screen, whose lower edge follows one joint and whose upper edge another. Its
 * morph target widens it to the right. */
static drl_entity add_rig(drl_material material) {
    const drl_entity owner = stage_add(-20, 0, 0);
    drl_mesh_part part = square_part(material);
    part.joints = (const float[]){0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0};
    part.weights = (const float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 0};
    part.morph_count = 1;
    part.morph_positions = (const vec3s[]){{{0, 0, 0}}, {{2, 0, 0}}, {{2, 0, 0}}, {{0, 0, 0}}};
    const drl_entity hip = drl_attach(stage.world, owner, "hip");
    /* A node that is no joint lies between the two. */
    const drl_entity spine = drl_attach(stage.world, hip, "spine");
    const drl_entity neck = drl_attach(stage.world, spine, "neck");
    drl_set(stage.world, hip, drl_transform, .position.y = -1);
    drl_set(stage.world, spine, drl_transform, .position.y = 1.5f);
    drl_set(stage.world, neck, drl_transform, .position.y = 0.5f);
    drl_joint joints[2];
    assert_ok(drl_joint_bind(stage.world, owner, hip, &joints[0]));
    assert_ok(drl_joint_bind(stage.world, owner, neck, &joints[1]));
    assert_ok(drl_set(stage.world, owner, drl_skeletal_mesh,
                      .mesh = drl_mesh_create(stage.assets, &part, 1), .joints = joints,
                      .joint_count = 2, .morph_weights = (float[]){0}, .morph_count = 1));
    return owner;
}

static drl_transform *joint_of(drl_entity rig, const char *path) {
    return drl_edit(stage.world, drl_find_path(stage.world, rig, path), drl_transform);
}

static void check_poses(void) {
    assert_shown(-2.9f, 0.9f, RED); /* at rest, but carried into view */
    assert_shown(-2, 1.1f, BLACK);
    assert_shown(-0.9f, 0, BLACK);
    assert_shown(1, 2.9f, RED); /* the clone: stretched and morphed */
    assert_shown(2.9f, 0, RED);
    assert_shown(3.1f, 0, BLACK);
    assert_shown(1, 3.3f, GREEN); /* attached to its neck */
}

Test(meshes, every_skeletal_pathway_follows_joints_and_morphs_alike) {
    const drl_entity rig = add_rig(stage_unlit(RED, 1));
    cr_assert_eq(stage_draw().visible, 0);
    const drl_entity clone = drl_clone(stage.world, rig);
    joint_of(rig, "hip")->position.x = 18;
    joint_of(clone, "hip")->position.x = 21;
    joint_of(clone, "hip/spine/neck")->position.y = 2.5f;
    drl_edit(stage.world, clone, drl_skeletal_mesh)->morph_weights[0] = 0.5f;
    drl_set(stage.world,
            drl_attach(stage.world, drl_find_path(stage.world, clone, "hip/spine/neck"), "hat"),
            drl_sprite, .pivot.y = 1, .tint = drl_srgb(GREEN));
    cr_assert_eq(stage_draw().draw_calls, 2, "both characters share one, and the hat has one");
    cr_assert_eq(stage_draw().proxies_updated, 0);
    cr_assert_eq(stage_each_way("skeletal_mesh", check_poses), 6);
}

static void check_own_shader(void) {
    assert_shown(-2, 2.5f, 0x00BC00);
    assert_shown(-2, 0, BLACK);
    assert_shown(2, 2.5f, 0x00BC00);
}

Test(meshes, a_material_brings_its_own_shader_to_static_and_skeletal_meshes) {
    drl_material_desc desc = *drl_material_get(stage.assets, stage_unlit(RED, 1));
    desc.shader = &test_material_code;
    desc.parameters[0][1] = 0.5f;
    desc.parameters[3][0] = 2;
    desc.custom_map.texture = stage_texture(1, 1, (const uint32_t[]){0xFF00FF00});
    const drl_mesh_part part = square_part(drl_material_create(stage.assets, &desc));
    drl_set(stage.world, stage_add(-2, 0, 0), drl_static_mesh,
            .mesh = drl_mesh_create(stage.assets, &part, 1));
    joint_of(add_rig(part.material), "hip")->position.x = 22;
    stage_each_way("skeletal_mesh", check_own_shader);

    stage_each_way("static_mesh", check_own_shader);
}

static void check_triangles(void) {
    assert_shown(0, 0.5f, 0xBC0000);
    assert_shown(1.2f, -0.5f, BLACK);
    assert_pixel(12, 12, BLUE);
}

Test(meshes, plain_triangles_ignore_materials_and_light) {
    const drl_mesh_part part = square_part(stage_unlit(GREEN, 1));
    const drl_mesh mesh = drl_mesh_create(stage.assets, &part, 1);
    drl_set(stage.world, stage_add(0, 0, 0), drl_triangles, .mesh = mesh, .tint = {1, 0, 0, 0.5f},
            .blend = DRL_BLEND_ALPHA);
    const drl_entity badge = stage_add(10, 10, 0);
    drl_edit(stage.world, badge, drl_transform)->scale = drl_vec3(5, 5, 1);
    drl_set(stage.world, badge, drl_triangles, .mesh = mesh, .tint = drl_srgb(BLUE),
            .is_on_screen = true);
    cr_assert_eq(stage_each_way("triangles", check_triangles), 2);
}
