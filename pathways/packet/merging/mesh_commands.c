#include "pathways/packet/merging/mesh_commands.h"

#include "pathways/packet/pathway_state.h"

static_assert(sizeof(drl_mesh_command) == 2 * sizeof(drl_texel) &&
                  sizeof(drl_cull_data) == 3 * sizeof(drl_texel),
              "as in mesh_commands.glsl");
static_assert((int)DRL_COMMAND_LANES == (int)DRL_CELL_SIZE, "a command takes a cell's candidates");

enum {
    MOST_COMMANDS_IN_PACKET = 65535
};

void drl_mesh_commands_begin_frame(drl_mesh_commands *list, uint32_t cpu_slot_capacity) {
    list->commands.count = 0;
    list->cull_data.count = 0;
    list->slots.count = 0;
    list->cpu_slot_capacity = cpu_slot_capacity;
    list->instance_count = cpu_slot_capacity;
    list->command_count = 0;
}

bool drl_mesh_commands_have_room(const drl_mesh_commands *list, const drl_device *device,
                                 const drl_batch *batch, uint32_t texel_count) {
    const size_t instances = (size_t)list->instance_count + (batch->candidates ? batch->count : 0);
    const size_t commands =
        (size_t)list->command_count + batch->candidate_count + batch->count / DRL_COMMAND_LANES + 1;
    const size_t slot_bytes = 2 * instances * sizeof(uint32_t);
    const size_t table_bytes =
        (instances + 3) * sizeof(uint32_t) +
        ((size_t)texel_count + DRL_MOST_TEXELS_OF_MATERIAL) * sizeof(drl_texel);
    const size_t command_bytes = commands * sizeof(drl_mesh_command) +
                                 ((size_t)list->cull_data.count + 1) * sizeof(drl_cull_data);
    const size_t limit = device->max_buffer_size;
    return slot_bytes <= limit && table_bytes <= limit && command_bytes <= limit;
}

static bool list_on_cpu(drl_mesh_commands *list, const drl_batch *batch, uint32_t row) {
    /* Reserve twice the need, so that a turning camera seldom allocates. */
    const size_t room = 2 * (size_t)list->cpu_slot_capacity;
    if (list->cpu_slot_capacity > list->rows.capacity &&
        !(DRL_ARRAY_RESERVE(&list->slots, room) && DRL_ARRAY_RESERVE(&list->rows, room))) {
        return false;
    }
    uint32_t *slots = list->slots.items + list->slots.count;
    uint32_t *rows = list->rows.items + list->slots.count;
    const uint32_t *items = batch->items;
    const uint32_t count = batch->count;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = items[i];
        rows[i] = row;
    }
    list->slots.count += count;
    return true;
}

bool drl_mesh_commands_add_instances(drl_mesh_commands *list, const drl_batch *batch, uint32_t row,
                                     const drl_cull_data *shape, drl_command_source *source) {
    source->count = 1;
    source->shape = list->cull_data.count;
    if (shape) {
        if (!DRL_ARRAY_RESERVE(&list->cull_data, list->cull_data.count + 1)) {
            return false;
        }
        list->cull_data.items[list->cull_data.count++] = *shape;
        source->count = batch->candidates
                            ? batch->candidate_count
                            : (batch->count + DRL_COMMAND_LANES - 1) / DRL_COMMAND_LANES;
    }
    list->command_count += source->count;
    source->draw.first_item = batch->candidates ? list->instance_count : list->slots.count;
    if (batch->candidates) {
        list->instance_count += batch->count;
        return true;
    }
    return list_on_cpu(list, batch, row);
}

void drl_mesh_commands_write(const drl_batch *batch, const drl_command_source *source,
                             drl_mesh_command *commands) {
    drl_mesh_command next = {source->draw, .first_entry = DRL_NO_ENTRY, .shape = source->shape};
    uint32_t rest = source->draw.instance_count;
    for (uint32_t i = 0; i < source->count; i++) {
        next.listed_count = i + 1 < source->count ? DRL_COMMAND_LANES : rest;
        if (source->has_candidates) {
            next.first_entry = batch->candidates[i].first;
            next.listed_count = batch->candidates[i].count;
        }
        if (source->has_no_indices) {
            next.draw.base_vertex = (int32_t)next.draw.first_item;
        }
        next.draw.instance_count = next.listed_count;
        commands[i] = next;
        next.draw.first_item += next.listed_count;
        rest -= next.listed_count;
    }
}

static drl_result write_buffer(drl_device *device, const drl_growing_buffer *buffer, size_t offset,
                               const void *bytes, size_t size) {
    return device->packets->buffer_write(device, (drl_slice){buffer->buffer, offset}, bytes, size);
}

static drl_result grow_instance_ids(drl_device *device, drl_growing_buffer *buffer, size_t size) {
    DRL_TRY(drl_buffer_reserve(device, buffer, size));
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

static drl_result write_texels(const drl_mesh_commands *list, drl_device *device,
                               const drl_material_table *table, drl_range texels) {
    return write_buffer(device, &list->table_buffer,
                        ((size_t)list->first_table_texel + texels.first) * sizeof(drl_texel),
                        table->texels.items + texels.first, texels.count * sizeof(drl_texel));
}

static drl_result upload_table(drl_mesh_commands *list, drl_device *device,
                               drl_material_table *table) {
    drl_growing_buffer *buffer = &list->table_buffer;
    const size_t table_size = table->texels.count * sizeof(drl_texel);
    const uint32_t needed = (list->instance_count + 3) / 4;
    if (needed > list->first_table_texel ||
        list->first_table_texel * sizeof(drl_texel) + table_size > buffer->size) {
        const bool has_room =
            2 * (size_t)needed * sizeof(drl_texel) + table_size <= device->max_buffer_size;
        list->first_table_texel = has_room ? 2 * needed : needed;
        table->uploaded_count = 0;
    }
    const size_t start = list->first_table_texel * sizeof(drl_texel);
    DRL_TRY(drl_buffer_reserve(device, buffer, start + table_size));
    DRL_TRY(
        write_buffer(device, buffer, 0, list->rows.items, list->slots.count * sizeof(uint32_t)));
    for (uint32_t i = 0; table->uploaded_count > 0 && i < table->rewritten.count; i++) {
        DRL_TRY(write_texels(list, device, table, table->rewritten.items[i]));
    }
    DRL_TRY(write_texels(
        list, device, table,
        (drl_range){table->uploaded_count, table->texels.count - table->uploaded_count}));
    table->rewritten.count = 0;
    table->uploaded_count = table->texels.count;
    return start > list->instance_id_buffer.size
               ? grow_instance_ids(device, &list->instance_id_buffer, start)
               : DRL_OK;
}

drl_result drl_mesh_commands_upload(drl_mesh_commands *list, drl_device *device,
                                    drl_material_table *table, bool has_occluders) {
    if (list->commands.count == 0) {
        return DRL_OK;
    }
    const size_t command_size = list->commands.count * sizeof(drl_mesh_command);
    const size_t shape_size = list->cull_data.count * sizeof(drl_cull_data);
    const size_t slot_size = (has_occluders ? 2 : 1) * sizeof(uint32_t) * list->instance_count;
    if (device->capabilities & DRL_CAN_DRAW_INDIRECT) {
        drl_growing_buffer *buffer = &list->command_buffer;
        DRL_TRY(drl_buffer_reserve(device, buffer, command_size + shape_size));
        DRL_TRY(write_buffer(device, buffer, 0, list->commands.items, command_size));
        DRL_TRY(write_buffer(device, buffer, command_size, list->cull_data.items, shape_size));
    }
    DRL_TRY(drl_buffer_reserve(device, &list->slot_buffer, slot_size));
    DRL_TRY(write_buffer(device, &list->slot_buffer, 0, list->slots.items,
                         list->slots.count * sizeof(uint32_t)));
    return table->texels.count > 0 ? upload_table(list, device, table) : DRL_OK;
}

drl_result drl_mesh_commands_submit(const drl_pathway_context *context,
                                    const drl_mesh_commands *list, drl_range commands,
                                    drl_packet *packet) {
    packet->indirect_stride = sizeof(drl_mesh_command);
    if (!(context->device->capabilities & DRL_CAN_DRAW_INDIRECT)) {
        packet->commands = &list->commands.items[commands.first].draw;
        packet->draw_count = commands.count;
        return drl_submit(context, packet);
    }
    for (uint32_t done = 0; done < commands.count; done += MOST_COMMANDS_IN_PACKET) {
        const uint32_t rest = commands.count - done;
        packet->draw_count = rest < MOST_COMMANDS_IN_PACKET ? rest : MOST_COMMANDS_IN_PACKET;
        packet->indirect = (drl_slice){list->command_buffer.buffer,
                                       (commands.first + done) * sizeof(drl_mesh_command)};
        DRL_TRY(drl_submit(context, packet));
    }
    return DRL_OK;
}

drl_result drl_mesh_commands_dispatch(drl_device *device, drl_range commands,
                                      const drl_packet *packet, uint32_t *first_command) {
    for (uint32_t done = 0; done < commands.count; done += DRL_MAX_GROUP_COUNT) {
        const uint32_t rest = commands.count - done;
        *first_command = commands.first + done;
        DRL_TRY(device->packets->dispatch(device, packet,
                                          rest < DRL_MAX_GROUP_COUNT ? rest : DRL_MAX_GROUP_COUNT));
    }
    return DRL_OK;
}

void drl_mesh_commands_free(drl_device *device, drl_mesh_commands *list) {
    DRL_ARRAY_FREE(&list->commands);
    DRL_ARRAY_FREE(&list->cull_data);
    DRL_ARRAY_FREE(&list->slots);
    DRL_ARRAY_FREE(&list->rows);
    drl_buffer_drop(device, &list->command_buffer);
    drl_buffer_drop(device, &list->slot_buffer);
    drl_buffer_drop(device, &list->table_buffer);
    drl_buffer_drop(device, &list->instance_id_buffer);
}
