/* Sprites as points, which a geometry shader turns into quads. */
#include "pathways/opengl/pathways.h"

#include "pathways/packet/registration.h"
#include "pathways/packet/sprites.h"

#include <shaders/sprite_geometry.h>

static drl_result start(const drl_pathway_context *context) {
    return drl_pathway_state_start(context, &sprite_geometry_code);
}

static drl_result submit_points(const drl_pathway_context *context, drl_packet *packet) {
    packet->state.topology = DRL_POINTS;
    packet->range.count = 1;
    return drl_submit(context, packet);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    return drl_draw_sprites(context, pass, batch, submit_points);
}

static const drl_pathway_desc geometry_sprites = {
    .needs = DRL_CAN_RUN_PACKETS | DRL_CAN_RUN_GEOMETRY_SHADERS,
    /* Below instancing, as geometry shaders are slow on most drivers. */
    .priority = DRL_PRIORITY_NATIVE - 1,
    .mixes_textures = true,
    .takes_materials = true,
    .state_size = sizeof(drl_pathway_state),
    .start = start,
    .stop = drl_pathway_state_stop,
    .prepare = drl_pathway_state_prepare,
    .draw = draw,
    .preload = drl_preload_sprites,
};

drl_result drl_opengl_pathways_add(drl_viewport *viewport) {
    const drl_pathway_entry entry = {"sprite", "sprite.opengl.geometry", &geometry_sprites};
    return drl_pathways_add(viewport, "opengl", &entry, 1);
}
