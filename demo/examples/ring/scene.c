#include "demo/examples/ring/ring.h"

void ring_scene_add(drl_world *world, drl_material material) {
    static const uint32_t colors[] = {0xFF0000, 0x00FF00, 0x0000FF};
    for (int i = 0; i < 3; i++) {
        const drl_entity entity = drl_create(world);
        drl_set(world, entity, ring, .tint = drl_srgb(colors[i]), .inner_radius = 0.5f,
                .outer_radius = 0.9f, .material = material);
        drl_set(world, entity, drl_transform, .position = drl_vec3(2 * (float)(i - 1), 0, -5));
    }
    drl_set(world, drl_create(world), drl_camera, .projection = DRL_ORTHOGRAPHIC, .height = 4);
}
