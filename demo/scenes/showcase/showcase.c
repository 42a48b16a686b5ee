/* A hall that opens on a court at sunset, with every kind in view. */
#include "demo/scenes/showcase/parts.h"

#include "demo/scenes/saved_types.h"

#include <shaders/vignette.h>

typedef struct spin {
    float speed;
} spin;

DRL_COMPONENT_DEFINE(spin, .required = DRL_TYPES(drl_transform),
                     .fields = DRL_FIELDS(DRL_FIELD(spin, speed)));

/* An effect belongs to the viewport, so this tag on the camera stands for it in a saved world. */
DRL_TAG_DEFINE(vignette);

const drl_types demo_showcase_types = DRL_TYPES(spin, vignette);

static void turn(drl_span *span, const drl_tick *tick) {
    drl_transform *transforms = drl_write(span, drl_transform);
    const spin *spins = drl_read(span, spin);
    for (uint32_t i = 0; transforms && spins && i < span->count; i++) {
        drl_transform_rotate(&transforms[i], DRL_UP, spins[i].speed * tick->dt);
    }
}

/* Each firefly is a point light. They keep to the lawn, which the hall's probe does not capture. */
static void add_fireflies(demo_stage *stage) {
    drl_world *world = stage->world;
    const drl_color color = drl_srgb(0xE8FF7A);
    const drl_static_mesh body = showcase_bulb(stage->assets, color, 12);
    for (uint32_t i = 0; i < (demo_is_high_quality(stage) ? 120 : 20); i++) {
        const drl_entity hub = demo_create_at(world,
                                              demo_around(0.2f + 0.6f * demo_random(4 * i),
                                                          15 + 6 * demo_random(4 * i + 1),
                                                          0.2f + 0.5f * demo_random(4 * i + 2)),
                                              glms_vec3_one());
        drl_set(world, hub, spin, .speed = 2 * demo_random(4 * i + 3) - 1);
        drl_set(world,
                showcase_place(world, hub, body, drl_vec3(0.6f, 0, 0), glms_vec3_fill(0.04f)),
                drl_point_light, .color = color, .intensity = 0.12f, .range = 1.1f,
                .casts_shadows = false);
    }
}

void demo_add_effects(const demo_stage *stage) {
    if (drl_has(stage->world, stage->camera, vignette)) {
        drl_effect_add(drl_app_viewport(stage->app), &(drl_effect_desc){.code = &vignette_code});
    }
}

drl_result demo_showcase(demo_stage *stage) {
    drl_world *world = stage->world;
    const bool is_high_quality = demo_is_high_quality(stage);
    const vec3s middle = drl_vec3(3, 0.25f, 12);
    const drl_entity hall = demo_create_at(world, middle, glms_vec3_one());
    showcase_add_furniture(stage, hall);
    showcase_add_hall(stage, hall);
    showcase_add_fountain(stage);
    showcase_add_plants(stage);
    showcase_add_court(stage);
    showcase_add_landscape(stage);
    add_fireflies(stage);
    drl_system_add(world, &(drl_system_desc){.name = "spin",
                                             .writes = DRL_TYPES(drl_transform),
                                             .reads = DRL_TYPES(spin),
                                             .run = turn});

    const drl_entity camera =
        demo_add_camera(stage, glms_vec3_add(middle, drl_vec3(2, 1.35f, 2.5f)),
                        glms_vec3_add(middle, drl_vec3(-0.12f, 1.24f, 0)), 0.02f);
    drl_set(world, camera, drl_camera, .field_of_view = 0.87f, .tone_mapper = DRL_TONE_MAPPER_ACES,
            .exposure = 1.9f, .msaa = is_high_quality, .bloom = is_high_quality,
            .bloom_intensity = 0.08f, .ambient_occlusion = is_high_quality);
    if (is_high_quality) {
        drl_add_tag(world, stage->camera, vignette);
    }
    demo_add_effects(stage);
    return drl_error_code();
}
