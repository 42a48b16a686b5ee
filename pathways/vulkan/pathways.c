/* Sprites by vertex pulling: one draw with no instances, as instances of four vertices leave most
 * of a GPU's lanes idle. */
#include "pathways/vulkan/pathways.h"
#include "pathways/packet/registration.h"
#include "pathways/packet/sprites.h"
#include "pathways/packet/sub_batches.h"

#include <shaders/sprite_pulled.h>

enum {
    CORNERS = DRL_COUNT_OF(drl_quad_indices)
};

typedef struct pulling_state {
    drl_pathway_state base;
    drl_growing_buffer indices; /* the indices of consecutive quads, filling the whole buffer */
    uint32_t longest_batch;
} pulling_state;

static drl_result start(const drl_pathway_context *context) {
    return drl_pathway_state_start(context, &sprite_pulled_code);
}

static void stop(const drl_pathway_context *context) {
    drl_buffer_drop(context->device, &((pulling_state *)context->state)->indices);
    drl_pathway_state_stop(context);
}

static drl_result gather_items(const drl_pathway_context *context, const drl_batch *batch) {
    pulling_state *self = context->state;
    if (batch->look.material.generation) {
        return DRL_OK; /* drawn as instances, which need no list of items in a buffer */
    }
    drl_texel *texels = drl_frame_data_append(&self->base, ((size_t)batch->count + 3) / 4);
    if (!texels) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(texels, batch->items, batch->count * sizeof(*batch->items));
    self->longest_batch = batch->count > self->longest_batch ? batch->count : self->longest_batch;
    return DRL_OK;
}

static drl_result grow_indices(drl_device *device, pulling_state *self) {
    DRL_TRY(
        drl_buffer_reserve(device, &self->indices, self->longest_batch * sizeof(drl_quad_indices)));
    const uint32_t count = (uint32_t)(self->indices.size / sizeof(uint32_t));
    uint32_t *indices = drl_allocate(count, sizeof(*indices));
    for (uint32_t i = 0; indices && i < count; i++) {
        indices[i] = i / CORNERS * 4 + drl_quad_indices[i % CORNERS];
    }
    const drl_result result =
        indices ? device->packets->buffer_write(device, (drl_slice){self->indices.buffer, 0},
                                                indices, self->indices.size)
                : DRL_ERROR_MEMORY;
    if (result != DRL_OK) {
        drl_buffer_drop(device, &self->indices);
    }
    drl_free(indices);
    return result;
}

static drl_result prepare(const drl_pathway_context *context) {
    pulling_state *self = context->state;
    self->longest_batch = 0;
    DRL_TRY(drl_sub_batches_prepare(context, gather_items));
    const bool has_enough = self->longest_batch * sizeof(drl_quad_indices) <= self->indices.size;
    return has_enough ? DRL_OK : grow_indices(context->device, self);
}

static drl_result draw_sub_batch(const drl_pathway_context *context, const drl_pass *pass,
                                 const drl_batch *batch, drl_buffer data, uint32_t first_texel) {
    const pulling_state *self = context->state;
    drl_packet packet = drl_packet_start(pass, &batch->look);
    drl_sprite_uniforms uniforms = {.first_texel = first_texel};
    drl_sprite_packet_finish(context, pass, batch, &uniforms, &packet);
    drl_records_bind(&self->base.records, batch->page, &packet);
    packet.program = self->base.program;
    packet.buffers[1] = data;
    packet.indices.buffer = self->indices.buffer;
    packet.vertex_count = 4 * batch->count;
    packet.range.count = CORNERS * batch->count;
    return drl_submit(context, &packet);
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    if (batch->look.material.generation) {
        return drl_draw_sprites_with_material(context, pass, batch);
    }
    return drl_sub_batches_draw(context, pass, batch, draw_sub_batch);
}

static const drl_pathway_desc pulled_sprites = {
    .needs = DRL_CAN_RUN_PACKETS,
    .priority = DRL_PRIORITY_SPECIALIZED,
    .mixes_textures = true,
    .takes_materials = true,
    .state_size = sizeof(pulling_state),
    .start = start,
    .stop = stop,
    .prepare = prepare,
    .draw = draw,
    .preload = drl_preload_sprites,
};

drl_result drl_vulkan_pathways_add(drl_viewport *viewport) {
    const drl_pathway_entry entry = {"sprite", "sprite.vulkan.pulled", &pulled_sprites};
    return drl_pathways_add(viewport, "vulkan", &entry, 1);
}
