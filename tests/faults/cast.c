#include "tests/faults/cast.h"

const char *const cast_kinds[CAST_KIND_COUNT] = {
    "sprite", "static_mesh", "dynamic_mesh", "skeletal_mesh", "particles",
    "lines",  "points",      "text",         "triangles",     "sky"};

cast_assets cast_assets_create(uint32_t rgb, uint32_t side) {
    static const vec3s corners[] = {
        {{-0.5f, -0.5f, 0}}, {{0.5f, -0.5f, 0}}, {{0.5f, 0.5f, 0}}, {{-0.5f, 0.5f, 0}}};
    static const vec3s offsets[DRL_COUNT_OF(corners)] = {{{-0.1f, 0, 0}}};
    static const uint32_t indices[] = {0, 2, 3, 0, 1, 2};
    uint32_t texels[256];
    for (size_t i = 0; i < DRL_COUNT_OF(texels); i++) {
        texels[i] = 0xFF000000 | rgb;
    }
    const drl_mesh_part square = {.vertex_count = DRL_COUNT_OF(corners),
                                  .positions = corners,
                                  .index_count = DRL_COUNT_OF(indices),
                                  .indices = indices,
                                  .morph_count = 1,
                                  .morph_positions = offsets};
    return (cast_assets){rgb, stage_texture(side, side, texels), stage_unlit(rgb, 1),
                         drl_mesh_create(stage.assets, &square, 1)};
}

void cast_assets_release(cast_assets assets) {
    assert_ok(drl_texture_release(stage.assets, assets.texture));
    assert_ok(drl_material_release(stage.assets, assets.material));
    assert_ok(drl_mesh_release(stage.assets, assets.mesh));
}

static drl_result give(drl_entity entity, const char *kind, cast_assets assets) {
    drl_world *world = stage.world;
    const drl_color color = drl_srgb(assets.rgb);
    float weight = 1;
    if (strcmp(kind, "sprite") == 0) {
        return drl_set(world, entity, drl_sprite, .texture = assets.texture);
    }
    if (strcmp(kind, "static_mesh") == 0) {
        return drl_set(world, entity, drl_static_mesh, .mesh = assets.mesh,
                       .material = assets.material);
    }
    if (strcmp(kind, "dynamic_mesh") == 0) {
        return drl_set(world, entity, drl_dynamic_mesh, .mesh = assets.mesh,
                       .material = assets.material);
    }
    if (strcmp(kind, "skeletal_mesh") == 0) {
        return drl_set(world, entity, drl_skeletal_mesh, .mesh = assets.mesh,
                       .material = assets.material, .morph_weights = &weight, .morph_count = 1);
    }
    if (strcmp(kind, "particles") == 0) {
        return drl_set(world, entity, drl_particles, .texture = assets.texture, .burst = 3,
                       .rate = 2, .lifetime = 10, .start_size = 1, .end_size = 1);
    }
    if (strcmp(kind, "lines") == 0) {
        return drl_set(world, entity, drl_lines, .mesh = assets.mesh, .tint = color, .width = 6);
    }
    if (strcmp(kind, "points") == 0) {
        return drl_set(world, entity, drl_points, .mesh = assets.mesh, .tint = color, .size = 20);
    }
    if (strcmp(kind, "text") == 0) {
        return drl_set(world, entity, drl_text, .text = "\u2588", .color = color,
                       .pivot = {{0.5f, 0.5f}});
    }
    if (strcmp(kind, "triangles") == 0) {
        return drl_set(world, entity, drl_triangles, .mesh = assets.mesh,
                       .texture = {assets.texture});
    }
    return drl_set(world, entity, drl_sky, .zenith = color, .horizon = color, .ground = color);
}

void cast_give(drl_entity entity, const char *kind, cast_assets assets) {
    assert_ok(give(entity, kind, assets));
}
