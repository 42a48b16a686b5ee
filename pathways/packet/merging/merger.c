#include "pathways/packet/merging/merger.h"

#include "pathways/packet/material_packet.h"

#include <shaders/merged_mesh.h>

enum {
    /* With fewer batches in a pass, the draw calls cost less than one more shader to compile. Once
     * merging has begun it goes on, so that no asset is uploaded in both forms again and again. */
    FEWEST_BATCHES = 64,
    MOST_COMMANDS = 65535, /* in one packet */
};

/* Returns the end of the batches from `first` on that may be drawn in any order. */
static uint32_t end_of_unordered(const drl_pathway_context *context, uint32_t first) {
    const drl_batch *batches = context->batches;
    uint32_t end = first;
    while (end < context->batch_count && batches[end].is_unordered &&
           batches[end].pass == batches[first].pass) {
        end++;
    }
    return end;
}

/* Returns the group's index plus 1, or 0 when memory runs out. */
static uint32_t find_group(drl_merger *merger, drl_draw_group wanted) {
    if (!DRL_ARRAY_EXTEND(&merger->first_groups, wanted.class_number + 1)) {
        return 0;
    }
    uint32_t *first = &merger->first_groups.items[wanted.class_number];
    for (uint32_t number = *first; number;
         number = merger->groups.items[number - 1].next_of_class) {
        const drl_draw_group *group = &merger->groups.items[number - 1];
        if (group->geometry_page == wanted.geometry_page &&
            group->record_page == wanted.record_page && group->is_mirrored == wanted.is_mirrored) {
            return number;
        }
    }
    drl_draw_group *added = DRL_ARRAY_PUSH(&merger->groups);
    if (!added) {
        return 0;
    }
    *added = wanted;
    added->next_of_class = *first;
    *first = merger->groups.count;
    return *first;
}

static uint32_t flags_of(const drl_merger *merger, uint32_t group) {
    return merger->materials.classes.items[merger->groups.items[group].class_number - 1].flags;
}

static bool count_command(drl_merger *merger, uint32_t group_index, uint32_t batch) {
    drl_draw_group *group = &merger->groups.items[group_index];
    if (!group->draw) {
        drl_merged_draw *draw = DRL_ARRAY_PUSH(&merger->draws);
        if (!draw) {
            return false;
        }
        *draw = (drl_merged_draw){.group = group_index,
                                  .is_late = flags_of(merger, group_index) & DRL_CLASS_CUTS_OUT,
                                  .example = batch};
        group->draw = merger->draws.count;
    }
    merger->draws.items[group->draw - 1].commands.count++;
    return true;
}

static bool add_instances(drl_merger *merger, const drl_batch *batch, uint32_t row) {
    const uint32_t first = merger->slots.count;
    /* Reserve twice the need, so that a turning camera seldom allocates. */
    const size_t room = 2 * ((size_t)first + batch->count);
    if (first + batch->count > merger->rows.capacity &&
        !(DRL_ARRAY_RESERVE(&merger->slots, room) && DRL_ARRAY_RESERVE(&merger->rows, room))) {
        return false;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        merger->slots.items[first + i] = batch->items[i];
        merger->rows.items[first + i] = row;
    }
    merger->slots.count += batch->count;
    return true;
}

/* Whether the table's buffer can take the batch, with a new row. */
static bool has_room_for(const drl_pathway_context *context, const drl_merger *merger,
                         const drl_batch *batch) {
    const size_t words = (size_t)merger->slots.count + batch->count + 3;
    const size_t rows = (size_t)merger->materials.rows.count + 1;
    return words * sizeof(uint32_t) + rows * sizeof(drl_material_row) <=
           context->device->max_buffer_size;
}

static drl_result add_batch(const drl_pathway_context *context, drl_merger *merger,
                            uint32_t index) {
    const drl_batch *batch = &context->batches[index];
    if (!batch->items || batch->split != DRL_SPLIT_NONE || !has_room_for(context, merger, batch)) {
        return DRL_OK;
    }
    const drl_pooled_part *part = drl_geometry_pool_find(&merger->geometry, batch);
    drl_classified material = {0};
    DRL_TRY(drl_material_table_get(context, &merger->materials, batch->look.material,
                                   batch->pass->type == DRL_PASS_DEPTH, &material));
    if (material.class_number && !part) {
        DRL_TRY(drl_geometry_pool_upload(context, &merger->geometry, batch, &part));
    }
    if (!material.class_number || !part) {
        return DRL_OK;
    }
    const uint32_t first_item = merger->slots.count;
    const uint32_t group =
        find_group(merger, (drl_draw_group){.class_number = material.class_number,
                                            .geometry_page = part->page,
                                            .record_page = batch->page,
                                            .is_mirrored = batch->is_mirrored});
    if (!group || !count_command(merger, group - 1, index) ||
        !add_instances(merger, batch, material.row)) {
        return DRL_ERROR_MEMORY;
    }
    merger->pending.items[index] = (drl_pending_command){
        group,
        {part->index_count, batch->count, part->first_index, (int32_t)part->base_vertex,
         first_item},
    };
    return DRL_OK;
}

static int compare_draws(const void *first, const void *second) {
    const drl_merged_draw *left = first;
    const drl_merged_draw *right = second;
    if (left->is_late != right->is_late) {
        return left->is_late ? 1 : -1;
    }
    return (left->group > right->group) - (left->group < right->group);
}

/* Sorts the draws from `first_draw` on, and copies their batches' commands into place. */
static void sort_commands(drl_merger *merger, drl_range batches, uint32_t first_draw) {
    drl_merged_draw *draws = merger->draws.items;
    qsort(draws + first_draw, merger->draws.count - first_draw, sizeof(*draws), compare_draws);
    for (uint32_t i = first_draw; i < merger->draws.count; i++) {
        const uint32_t count = draws[i].commands.count;
        draws[i].commands = (drl_range){merger->commands.count, 0};
        draws[i].trigger = batches.first + (draws[i].is_late ? batches.count - 1 : 0);
        merger->commands.count += count;
        merger->groups.items[draws[i].group].draw = i + 1;
    }
    for (uint32_t i = batches.first; i < batches.first + batches.count; i++) {
        const drl_pending_command *pending = &merger->pending.items[i];
        if (pending->group) {
            drl_range *range = &draws[merger->groups.items[pending->group - 1].draw - 1].commands;
            merger->commands.items[range->first + range->count++] = pending->command;
        }
    }
}

static drl_result merge(const drl_pathway_context *context, drl_merger *merger, drl_range batches) {
    const uint32_t first_draw = merger->draws.count;
    drl_result result = DRL_OK;
    for (uint32_t i = 0; result == DRL_OK && i < batches.count; i++) {
        result = add_batch(context, merger, batches.first + i);
    }
    if (result == DRL_OK && merger->draws.count > first_draw) {
        sort_commands(merger, batches, first_draw);
    }
    for (uint32_t i = first_draw; i < merger->draws.count; i++) {
        merger->groups.items[merger->draws.items[i].group].draw = 0;
    }
    return result;
}

/* Where the table starts in its buffer, in texels. */
static uint32_t first_table_texel(const drl_merger *merger) {
    return (merger->slots.count + 3) / 4;
}

static drl_result write_buffer(drl_device *device, const drl_growing_buffer *buffer, size_t offset,
                               const void *bytes, size_t size) {
    return device->packets->buffer_write(device, (drl_slice){buffer->buffer, offset}, bytes, size);
}

/* OpenGL 4.3 does not tell a shader its command's first instance. A stream that counts does. */
static drl_result grow_counting_buffer(drl_device *device, drl_merger *merger) {
    drl_growing_buffer *buffer = &merger->counting_buffer;
    DRL_TRY(drl_buffer_reserve(device, buffer, merger->slots.count * sizeof(uint32_t)));
    const uint32_t count = (uint32_t)(buffer->size / sizeof(uint32_t));
    uint32_t *numbers = drl_allocate(count, sizeof(*numbers));
    for (uint32_t i = 0; numbers && i < count; i++) {
        numbers[i] = i;
    }
    const drl_result result =
        numbers ? write_buffer(device, buffer, 0, numbers, buffer->size) : DRL_ERROR_MEMORY;
    if (result != DRL_OK) {
        drl_buffer_drop(device, buffer);
    }
    drl_free(numbers);
    return result;
}

static drl_result upload(drl_device *device, drl_merger *merger) {
    const size_t list_size = merger->slots.count * sizeof(uint32_t);
    const size_t table_start = first_table_texel(merger) * sizeof(drl_texel);
    const size_t table_size = merger->materials.rows.count * sizeof(drl_material_row);
    DRL_TRY(drl_buffer_reserve(device, &merger->slot_buffer, list_size));
    DRL_TRY(drl_buffer_reserve(device, &merger->table_buffer, table_start + table_size));
    DRL_TRY(write_buffer(device, &merger->slot_buffer, 0, merger->slots.items, list_size));
    DRL_TRY(write_buffer(device, &merger->table_buffer, 0, merger->rows.items, list_size));
    DRL_TRY(write_buffer(device, &merger->table_buffer, table_start, merger->materials.rows.items,
                         table_size));
    return list_size > merger->counting_buffer.size ? grow_counting_buffer(device, merger) : DRL_OK;
}

static bool has_enough_batches(const drl_pathway_context *context) {
    for (uint32_t first = 0, end = 0;
         first<context->batch_count; first = end> first ? end : first + 1) {
        end = end_of_unordered(context, first);
        if (end - first >= FEWEST_BATCHES) {
            return true;
        }
    }
    return false;
}

drl_result drl_merger_prepare(const drl_pathway_context *context, drl_merger *merger) {
    merger->is_on = merger->is_on || has_enough_batches(context);
    if (!merger->is_on) {
        return DRL_OK;
    }
    merger->pending.count = 0;
    merger->commands.count = 0;
    merger->draws.count = 0;
    merger->next_draw = 0;
    merger->slots.count = 0;
    drl_geometry_pool_follow(context, &merger->geometry);
    drl_material_table_begin_frame(&merger->materials);
    if (!DRL_ARRAY_EXTEND(&merger->pending, context->batch_count) ||
        !DRL_ARRAY_RESERVE(&merger->commands, context->batch_count)) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t first = 0, end = 0;
         first<context->batch_count; first = end> first ? end : first + 1) {
        end = end_of_unordered(context, first);
        DRL_TRY(merge(context, merger, (drl_range){first, end - first}));
    }
    return merger->slots.count > 0 ? upload(context->device, merger) : DRL_OK;
}

static drl_result submit_commands(const drl_pathway_context *context, const drl_merger *merger,
                                  drl_range commands, drl_packet *packet) {
    for (uint32_t done = 0; done < commands.count; done += MOST_COMMANDS) {
        const uint32_t rest = commands.count - done;
        packet->draw_count = rest < MOST_COMMANDS ? rest : MOST_COMMANDS;
        DRL_TRY(context->device->packets->stream(
            context->device, merger->commands.items + commands.first + done,
            packet->draw_count * sizeof(drl_indexed_command), &packet->indirect));
        DRL_TRY(drl_submit(context, packet));
    }
    return DRL_OK;
}

static drl_result draw_group(const drl_pathway_context *context, drl_merger *merger,
                             const drl_pass *pass, const drl_merged_draw *draw) {
    drl_batch example = context->batches[draw->example];
    example.items = NULL;
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, &example, &uniforms, &packet));
    drl_geometry_pool_bind(&merger->geometry, merger->groups.items[draw->group].geometry_page,
                           &packet);
    packet.items.buffer = merger->slot_buffer.buffer;
    if (flags_of(merger, draw->group) & DRL_CLASS_READS_TABLE) {
        DRL_TRY(drl_programs_get(context->device, &merger->programs, &merged_mesh_code,
                                 &packet.program));
        packet.items.buffer = merger->counting_buffer.buffer;
        packet.buffers[1] = merger->slot_buffer.buffer;
        packet.buffers[2] = merger->table_buffer.buffer;
        uniforms.first_texel = first_table_texel(merger);
    }
    return submit_commands(context, merger, draw->commands, &packet);
}

static drl_result draw_groups(const drl_pathway_context *context, drl_merger *merger,
                              const drl_pass *pass, uint32_t trigger, bool is_late) {
    for (; merger->next_draw < merger->draws.count; merger->next_draw++) {
        const drl_merged_draw *draw = &merger->draws.items[merger->next_draw];
        if (draw->trigger != trigger || draw->is_late != is_late) {
            break;
        }
        DRL_TRY(draw_group(context, merger, pass, draw));
    }
    return DRL_OK;
}

drl_result drl_merger_draw(const drl_pathway_context *context, drl_merger *merger,
                           const drl_pass *pass, const drl_batch *batch,
                           drl_draw_function *draw_alone) {
    if (!merger->is_on) {
        return draw_alone(context, pass, batch);
    }
    const uint32_t index = (uint32_t)(batch - context->batches);
    DRL_TRY(draw_groups(context, merger, pass, index, false));
    DRL_TRY(merger->pending.items[index].group ? DRL_OK : draw_alone(context, pass, batch));
    return draw_groups(context, merger, pass, index, true);
}

void drl_merger_free(drl_device *device, drl_merger *merger) {
    drl_geometry_pool_free(device, &merger->geometry);
    drl_material_table_free(&merger->materials);
    drl_programs_drop(device, &merger->programs);
    DRL_ARRAY_FREE(&merger->groups);
    DRL_ARRAY_FREE(&merger->first_groups);
    DRL_ARRAY_FREE(&merger->pending);
    DRL_ARRAY_FREE(&merger->commands);
    DRL_ARRAY_FREE(&merger->draws);
    DRL_ARRAY_FREE(&merger->slots);
    DRL_ARRAY_FREE(&merger->rows);
    drl_buffer_drop(device, &merger->slot_buffer);
    drl_buffer_drop(device, &merger->table_buffer);
    drl_buffer_drop(device, &merger->counting_buffer);
}
