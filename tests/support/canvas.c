#include "tests/support/canvas.h"

#include "core/assets/material/maps.h"

drl_entity stage_add_square(const drl_material_desc *material) {
    const drl_mesh_part part = stage_square(material);
    const drl_entity entity = stage_add(0, 0, 0);
    assert_ok(drl_set(stage.world, entity, drl_static_mesh,
                      .mesh = drl_mesh_create(stage.assets, &part, 1)));
    return entity;
}

static void check_and_destroy(drl_entity entity, const char *kind, void (*check)(void)) {
    stage_each_way(kind, check);
    drl_destroy(stage.world, entity);
}

static void show_as_particle(drl_texture texture, drl_blend blend, drl_material material,
                             void (*check)(void)) {
    const drl_entity entity = stage_add(0, 0, 0);
    drl_set(stage.world, entity, drl_particles, .burst = 1, .rate = 0, .lifetime = 100,
            .start_size = 4, .end_size = 4, .texture = texture, .blend = blend,
            .material = material);
    assert_ok(drl_world_advance(stage.world, 0.02));
    check_and_destroy(entity, "particles", check);
}

void stage_show_as_each_kind(drl_texture texture, drl_blend blend, float cutoff,
                             void (*check)(void)) {
    drl_material_desc desc = drl_material_defaults();
    desc.is_unlit = true;
    desc.blend = blend;
    desc.cutoff = cutoff;
    const drl_material materials[] = {{0}, drl_material_create(stage.assets, &desc)};
    desc.color_map.texture = texture;
    desc.color_map.sampler = (drl_sampler){.wrap_u = DRL_WRAP_CLAMP, .wrap_v = DRL_WRAP_CLAMP};
    const drl_entity square = stage_add_square(&desc);
    const drl_mesh mesh = drl_get(stage.world, square, drl_static_mesh)->mesh;
    check_and_destroy(square, "static_mesh", check);

    const drl_entity triangles = stage_add(0, 0, 0);
    drl_set(stage.world, triangles, drl_triangles, .mesh = mesh,
            .texture = drl_map_texture(&desc.color_map), .blend = blend, .cutoff = cutoff);
    check_and_destroy(triangles, "triangles", check);

    /* An opaque material would cut a sprite's shape out. */
    for (int i = 0; i < (blend == DRL_BLEND_OPAQUE ? 1 : 2); i++) {
        const drl_entity sprite = stage_add(0, 0, 0);
        drl_set(stage.world, sprite, drl_sprite, .texture = texture, .size = {{4, 4}},
                .blend = blend, .cutoff = cutoff, .material = materials[i]);
        check_and_destroy(sprite, "sprite", check);
        /* A particle has no cutoff of its own. */
        if (i > 0 || cutoff == 0.5f) {
            show_as_particle(texture, blend, materials[i], check);
        }
    }
}

drl_color stage_mean_of_square(void) {
    enum {
        FIRST = STAGE_SIZE / 4 + 2,
        SIDE = STAGE_SIZE / 2 - 4,
    };
    drl_color mean = {.a = 1};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const drl_color light =
            drl_srgb(pixel_of(stage.picture, FIRST + i % SIDE, FIRST + i / SIDE));
        mean.r += light.r / (SIDE * SIDE);
        mean.g += light.g / (SIDE * SIDE);
        mean.b += light.b / (SIDE * SIDE);
    }
    return mean;
}
