/* drl_viewport_why_not_drawn, held against the picture. */
#include "tests/support/gltf.h"
#include "tests/support/random.h"
#include "tests/support/stage.h"

STAGE_SUITE(explain);

/* With no `text`, the entity must be drawn. It must be the only drawable in view. */
static void assert_why(drl_entity entity, const char *text) {
    stage_draw();
    const char *reason = drl_viewport_why_not_drawn(stage.viewport, entity);
    cr_assert(text ? reason && strstr(reason, text) : !reason, "wanted %s, got %s",
              text ? text : "none", reason ? reason : "none");
    cr_assert_eq(stage_covered() == 0, text != NULL, "%s", text ? text : "it is missing");
}

static drl_transform *transform_of(drl_entity entity) {
    return drl_edit(stage.world, entity, drl_transform);
}

static drl_entity add_mesh(drl_mesh mesh) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_static_mesh, .mesh = mesh, .material = stage_unlit(WHITE, 1));
    return entity;
}

Test(explain, it_goes_by_the_triangles_and_not_by_the_bounds) {
    drl_set(stage.world, stage.camera, drl_camera, .near_plane = 2, .far_plane = 20);
    const drl_entity wall = add_mesh(drl_mesh_cube(stage.assets));
    const struct {
        vec3s position;
        vec3s scale;
        const char *reason;
    } cases[] = {
        {{{0, 0, 0}}, {{-1, 1, 1}}, NULL},
        {{{0, 0, 0}}, {{1, 1, 0}}, NULL},
        {{{0, 0, 12}}, {{40, 3, 0.1f}}, "outside the view"},
        {{{0, 0, 30}}, {{1, 1, 1}}, "behind the camera"},
        {{{0, 0, 9}}, {{40, 3, 0.1f}}, "near plane"},
        {{{0, 0, -11}}, {{40, 3, 0.1f}}, "far plane"},
        {{{0, 0, -50}}, {{1, 1, 1}}, "far plane"},
        {{{0, 0, 10}}, {{9, 9, 9}}, "back faces"},
        {{{0, 0, 0}}, {{0, 0, 0}}, "scale"},
        {{{0, 0, 0}}, {{0, 1, 1}}, "edge-on"},
        {{{0, 0, 0}}, {{0.01f, 0.01f, 0.01f}}, "too small"},
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(cases); i++) {
        transform_of(wall)->position = cases[i].position;
        transform_of(wall)->scale = cases[i].scale;
        assert_why(wall, cases[i].reason);
    }
}

Test(explain, it_agrees_with_the_picture_for_planes_placed_at_random) {
    drl_set(stage.world, stage.camera, drl_camera, .near_plane = 4, .far_plane = 14);
    const drl_entity plane = add_mesh(drl_mesh_plane(stage.assets));
    test_random generator = {3};
    int seen_count = 0;
    int disputed_count = 0;
    for (int i = 0; i < 150; i++) {
        drl_transform *transform = transform_of(plane);
        for (int axis = 0; axis < 3; axis++) {
            transform->position.raw[axis] = test_random_between(&generator, -7, 7);
            transform->scale.raw[axis] = test_random_between(&generator, -9, 9);
        }
        transform->rotation = drl_rotation_about(transform->position, (float)i);
        stage_draw();
        const bool is_seen = stage_covered() > 0;
        const char *reason = drl_viewport_why_not_drawn(stage.viewport, plane);
        cr_assert(!is_seen || !reason, "plane %d is seen, but %s", i, reason);
        seen_count += is_seen;
        disputed_count += !is_seen && !reason;
    }
    cr_assert(seen_count > 20 && seen_count < 100, "%d", seen_count);
    cr_assert_leq(disputed_count, 2, "only a sliver may be in view and miss every pixel");
}

Test(explain, each_source_of_alpha_is_blamed) {
    const drl_entity sprite = stage_add(0, 0, 0);
    const drl_texture clear = stage_texture(2, 1, (const uint32_t[]){0x00FFFFFF, 0x00FFFFFF});
    drl_set(stage.world, sprite, drl_sprite, .tint.a = 0);
    assert_why(sprite, "colour's alpha is 0");
    drl_set(stage.world, sprite, drl_sprite, .tint.a = 0, .blend = DRL_BLEND_OPAQUE);
    assert_why(sprite, NULL);
    drl_set(stage.world, sprite, drl_sprite, .tint.a = 0.4f, .blend = DRL_BLEND_CUTOUT);
    assert_why(sprite, "below its cutoff");
    drl_set(stage.world, sprite, drl_sprite, .texture = clear);
    assert_why(sprite, "texture's alpha is 0");
    drl_set(stage.world, sprite, drl_sprite, .material = stage_unlit(WHITE, 0));
    assert_why(sprite, "colour's alpha is 0");
}

Test(explain, black_adds_no_light) {
    const drl_entity sprite = stage_add(0, 0, 0);
    drl_set(stage.world, sprite, drl_sprite, .blend = DRL_BLEND_ADDITIVE, .tint = {0, 0, 0, 1});
    assert_why(sprite, "additive and black");
    drl_edit(stage.world, sprite, drl_sprite)->tint.g = 1;
    assert_why(sprite, NULL);
    drl_destroy(stage.world, sprite);

    drl_material_desc glow = drl_material_defaults();
    glow.blend = DRL_BLEND_ADDITIVE;
    glow.color = (drl_color){0, 0, 0, 1};
    glow.emission = (drl_color){1, 0, 0, 1};
    const drl_material material = drl_material_create(stage.assets, &glow);
    const drl_entity cube = add_mesh(drl_mesh_cube(stage.assets));
    drl_edit(stage.world, cube, drl_static_mesh)->material = material;
    assert_why(cube, NULL);
    glow.is_unlit = true;
    assert_ok(drl_material_set(stage.assets, material, &glow));
    assert_why(cube, "additive and black");
}

Test(explain, each_kind_knows_when_it_is_empty) {
    const drl_mesh cube = drl_mesh_cube(stage.assets);
    const drl_entity entities[] = {stage_add(0, 0, 0), stage_add(0, 0, 0), stage_add(0, 0, 0),
                                   stage_add(0, 0, 0), stage_add(0, 0, 0)};
    drl_set(stage.world, entities[0], drl_sprite, .size = {{0, 1}});
    drl_set(stage.world, entities[1], drl_text, .text = "  ");
    drl_set(stage.world, entities[2], drl_lines, .mesh = cube, .width = 0);
    drl_add(stage.world, entities[3], drl_particles);
    drl_set(stage.world, entities[4], drl_skeletal_mesh, .mesh = cube,
            .material = stage_unlit(WHITE, 1));
    transform_of(entities[4])->scale = drl_vec3(0, 0, 0);
    const char *const reasons[] = {"size is zero", "empty", "size is zero", "particles is alive",
                                   "scale"};
    for (uint32_t i = 0; i < DRL_COUNT_OF(entities); i++) {
        assert_why(entities[i], reasons[i]);
    }
    drl_edit(stage.world, entities[0], drl_sprite)->size.x = 1;
    drl_set_text(stage.world, entities[1], " x");
    drl_edit(stage.world, entities[2], drl_lines)->width = 1;
    drl_edit(stage.world, entities[3], drl_particles)->burst = 1;
    transform_of(entities[4])->scale = drl_vec3(1, 1, 1);
    assert_ok(drl_world_advance(stage.world, 0));
    for (uint32_t i = 0; i < DRL_COUNT_OF(entities); i++) {
        assert_why(entities[i], NULL);
    }
}

Test(explain, cameras_are_blamed_for_their_faults) {
    const drl_entity sprite = stage_add(0, 0, 0);
    const drl_entity second = stage_add(0, 0, 10);
    const drl_texture target = drl_texture_create(
        stage.assets, &(drl_texture_desc){.width = 8, .height = 8, .no_mipmaps = true});
    drl_set(stage.world, sprite, drl_sprite, .visibility.layers = DRL_LAYER(1));
    drl_edit(stage.world, stage.camera, drl_camera)->layers = DRL_LAYER(0);
    drl_set(stage.world, second, drl_camera, .near_plane = 0);
    assert_why(sprite, "near plane is not above 0");
    drl_set(stage.world, second, drl_camera, .order = -1);
    assert_why(sprite, "paints its background over");
    drl_edit(stage.world, stage.camera, drl_camera)->keeps_background = true;
    assert_why(sprite, NULL);
    drl_edit(stage.world, stage.camera, drl_camera)->keeps_background = false;
    drl_set(stage.world, second, drl_camera, .target = target);
    drl_edit(stage.world, sprite, drl_sprite)->texture = target;
    assert_why(sprite, "its camera draws into");
}

static drl_model load_triangle(const char *name, const char *node, const char *material) {
    test_gltf_floats("VEC3", 0, 0, 0, 2, 0, 0, 0, 2, 0);
    const test_path path =
        test_gltf_write(name,
                        "'nodes':[{'name':'sail',%s}],'materials':[{'emissiveFactor':[1,1,1],%s}],"
                        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}]",
                        node, material);
    const drl_model model = drl_model_load(stage.assets, path.text);
    cr_assert_neq(model.generation, 0, "%s", drl_error_message());
    return model;
}

Test(explain, a_root_answers_for_its_descendants) {
    const drl_entity root = drl_model_spawn(
        stage.world, stage.assets, load_triangle("sail.gltf", "'mesh':0", "'alphaMode':'BLEND'"));
    assert_why(root, NULL);
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
    drl_transform_rotate(transform_of(root), DRL_UP, 3);
    assert_why(root, "(sail), static_mesh: only its back faces");
    drl_set_active(stage.world, drl_first_child(stage.world, root), false);
    assert_why(root, "switched off");
}

Test(explain, a_model_file_warns_of_what_cannot_be_seen) {
    load_triangle("clear.gltf", "'mesh':0",
                  "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0]}");
    cr_assert_eq(test_log_count("clear.gltf: node 0 (\"sail\") has a part that is invisible, as it "
                                "is fully transparent"),
                 1, "%s", test_log_last());
    load_triangle("cut.gltf", "'mesh':0", "'alphaMode':'MASK','alphaCutoff':1.5");
    cr_assert_eq(test_log_count("below its cutoff"), 1);
    load_triangle("tiny.gltf", "'mesh':0,'scale':[0,0,0]", "'alphaMode':'OPAQUE'");
    cr_assert_eq(test_log_count("its scale is 0"), 1);
    load_triangle("bare.gltf", "'scale':[1,1,1]", "'alphaMode':'OPAQUE'");
    cr_assert_eq(test_log_count("bare.gltf: it shows nothing"), 1);

    const char library[] = "newmtl paint\nd 0\n";
    const char mesh[] = "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    test_write_file("a.mtl", library, strlen(library));
    drl_model_load(stage.assets, test_write_file("a.obj", mesh, strlen(mesh)).text);
    cr_assert_eq(test_log_count("fully transparent"), 2);
    cr_assert_eq(test_log_count(""), 5);
}

Test(explain, a_transform_that_is_not_finite_is_reported_once) {
    const drl_entity cube = add_mesh(drl_mesh_cube(stage.assets));
    for (int frame = 0; frame < 3; frame++) {
        transform_of(cube)->position.y = NAN;
        assert_why(cube, "not finite");
    }
    cr_assert_eq(test_log_count("is not drawn, as its transform or its size is not finite"), 1);
}

Test(explain, a_shader_that_does_not_compile_is_blamed) {
    static const drl_program_code broken = {
        .name = "broken",
        .stages = {[DRL_STAGE_VERTEX] = {.glsl = "?"}, [DRL_STAGE_FRAGMENT] = {.glsl = "?"}}};
    drl_material_desc desc = drl_material_defaults();
    desc.shader = &broken;
    const drl_entity sprite = stage_add(0, 0, 0);
    drl_set(stage.world, sprite, drl_sprite, .material = drl_material_create(stage.assets, &desc));
    assert_why(sprite, "shader cannot be compiled");
}

typedef struct horizon {
    float unused;
} horizon;

DRL_COMPONENT_DEFINE(horizon, .required = DRL_TYPES(drl_transform));

static void describe_horizon(const void *component, drl_proxy *proxy, void *user) {
    (void)component;
    (void)user;
    proxy->bounds.radius = INFINITY;
}

static drl_result emit_horizon(const drl_pathway_context *context, const drl_batch *batch,
                               drl_emitter *emitter) {
    (void)context;
    (void)batch;
    const drl_sprite sprite = DRL_MAKE(drl_sprite, .tint.a = 1);
    return drl_draw_as(emitter, NULL, NULL, drl_sprite, &sprite);
}

Test(explain, an_infinite_radius_is_never_culled) {
    const drl_kind kind =
        drl_kind_add(stage.viewport, &(drl_kind_desc){.component = DRL_TYPE(horizon),
                                                      .describe = describe_horizon});
    assert_ok(drl_pathway_add(
        stage.viewport,
        &(drl_pathway_desc){.name = "horizon", .kind = kind, .emit = emit_horizon}));
    drl_entity last = DRL_NO_ENTITY;
    for (int i = 0; i < 600; i++) {
        last = stage_add(1000 + (float)i, 0, 50);
        drl_add(stage.world, last, horizon);
    }
    assert_why(last, NULL);
    cr_assert_eq(stage_draw().visible, 600);
}
