#include "pathways/packet/merging/merged_draws.h"

#include "core/math/frustum.h"
#include "pathways/packet/material_packet.h"

#include <shaders/merged_mesh.h>

/* drl_mesh_packet, with the slot buffer in place of the batch's items. */
static drl_result start_packet(const drl_pathway_context *context, const drl_merger *merger,
                               const drl_pass *pass, drl_batch batch,
                               drl_material_uniforms *uniforms, drl_packet *packet) {
    batch.items = NULL;
    DRL_TRY(drl_mesh_packet(context, pass, &batch, uniforms, packet));
    packet->items.buffer = merger->list.slot_buffer.buffer;
    return DRL_OK;
}

static drl_result draw_group(const drl_pathway_context *context, drl_merger *merger,
                             const drl_pass *pass, const drl_merged_draw *draw) {
    const drl_mesh_commands *list = &merger->list;
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(start_packet(context, merger, pass, context->batches[draw->state_batch], &uniforms,
                         &packet));
    drl_geometry_pool_bind(&merger->geometry, merger->groups.items[draw->group].geometry_page,
                           &packet);
    if (drl_merger_flags_of(merger, draw->group) & DRL_CLASS_READS_TABLE) {
        DRL_TRY(drl_programs_get(context->device, &merger->programs, &merged_mesh_code,
                                 &packet.program));
        packet.items.buffer = list->instance_id_buffer.buffer;
        packet.buffers[1] = list->slot_buffer.buffer;
        packet.buffers[2] = list->table_buffer.buffer;
        uniforms.first_texel = list->first_table_texel;
    }
    return drl_mesh_commands_submit(context, list, draw->commands, &packet);
}

static drl_result draw_groups(const drl_pathway_context *context, drl_merger *merger,
                              const drl_pass *pass, uint32_t draw_at_batch, bool draws_last) {
    for (; merger->next_draw < merger->draws.count; merger->next_draw++) {
        const drl_merged_draw *draw = &merger->draws.items[merger->next_draw];
        if (draw->draw_at_batch != draw_at_batch || draw->draws_last != draws_last) {
            break;
        }
        DRL_TRY(draw_group(context, merger, pass, draw));
    }
    return DRL_OK;
}

/* Returns how many slots it has listed. */
static uint32_t cull_on_cpu(const drl_proxies *proxies, const drl_batch *batch, uint32_t *slots) {
    drl_frustum frustum;
    memcpy(frustum.planes, batch->planes, sizeof(frustum.planes));
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->candidate_count; i++) {
        const drl_range range = batch->candidates[i];
        const drl_cell *cell = &proxies->cells[range.first / DRL_CELL_SIZE];
        for (uint32_t entry = range.first; entry < range.first + range.count; entry++) {
            const drl_sphere bounds = drl_sphere_at(cell->spheres, entry % DRL_CELL_SIZE);
            if (drl_frustum_touches(&frustum, &bounds) && drl_is_level_for(batch, bounds)) {
                slots[count++] = cell->slots[entry % DRL_CELL_SIZE];
            }
        }
    }
    return count;
}

/* For candidates that the commands have no room for, or that must keep their order. */
static drl_result draw_candidates_directly(const drl_pathway_context *context, const drl_pass *pass,
                                           drl_batch batch) {
    uint32_t *slots = drl_allocate(batch.count, sizeof(*slots));
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    batch.count = cull_on_cpu(context->proxies, &batch, slots);
    batch.items = slots;
    const drl_result result = drl_draw_mesh(context, pass, &batch);
    drl_free(slots);
    return result;
}

static drl_result draw_alone(const drl_pathway_context *context, const drl_merger *merger,
                             const drl_pass *pass, const drl_batch *batch) {
    const drl_batch_plan *plan = &merger->plans.items[batch - context->batches];
    if (plan->source.count == 0) {
        return batch->candidates ? draw_candidates_directly(context, pass, *batch)
                                 : drl_draw_mesh(context, pass, batch);
    }
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(start_packet(context, merger, pass, *batch, &uniforms, &packet));
    return drl_mesh_commands_submit(context, &merger->list,
                                    (drl_range){plan->first_command, plan->source.count}, &packet);
}

drl_result drl_merger_draw(const drl_pathway_context *context, drl_merger *merger,
                           const drl_pass *pass, const drl_batch *batch) {
    const uint32_t index = (uint32_t)(batch - context->batches);
    DRL_TRY(draw_groups(context, merger, pass, index, false));
    DRL_TRY(merger->plans.items[index].group ? DRL_OK : draw_alone(context, merger, pass, batch));
    return draw_groups(context, merger, pass, index, true);
}

/* Draws nothing if the material may have holes. `geometry_page` is 0 for a batch with no group. */
static drl_result draw_occluder(const drl_pathway_context *context, const drl_merger *merger,
                                const drl_pass *pass, const drl_batch *batch,
                                uint32_t geometry_page, drl_range commands) {
    if (!drl_is_plain_depth(drl_material_find(context->assets, batch->look.material))) {
        return DRL_OK;
    }
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(start_packet(context, merger, pass, *batch, &uniforms, &packet));
    if (geometry_page) {
        drl_geometry_pool_bind(&merger->geometry, geometry_page, &packet);
    }
    packet.items.offset = merger->list.instance_count * sizeof(uint32_t);
    return drl_mesh_commands_submit(context, &merger->list, commands, &packet);
}

drl_result drl_merger_draw_occluders(const drl_pathway_context *context, const drl_merger *merger,
                                     const drl_pass *pass, const drl_pass_batches *opaque) {
    for (uint32_t i = 0; i < opaque->draws.count; i++) {
        const drl_merged_draw *draw = &merger->draws.items[opaque->draws.first + i];
        DRL_TRY(draw_occluder(context, merger, pass, &context->batches[draw->state_batch],
                              merger->groups.items[draw->group].geometry_page, draw->commands));
    }
    for (uint32_t i = opaque->batches.first; i < opaque->batches.first + opaque->batches.count;
         i++) {
        const drl_batch_plan *plan = &merger->plans.items[i];
        if (!plan->group && plan->source.count > 0) {
            DRL_TRY(draw_occluder(context, merger, pass, &context->batches[i], 0,
                                  (drl_range){plan->first_command, plan->source.count}));
        }
    }
    return DRL_OK;
}
