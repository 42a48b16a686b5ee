#include "pathways/packet/merging/merger.h"

#include "core/assets/mesh/corners.h"
#include "core/math/frustum.h"
#include "pathways/packet/material_packet.h"

enum {
    /* With fewer looks, and batches in a pass, the draw calls cost less than one more shader to
     * compile. Once merging has begun it goes on, so that no asset is uploaded in both forms again
     * and again. */
    FEWEST_BATCHES = 64,
    TRIANGLES_PER_TEST = 32, /* see `cullable_triangles` */
    PREFETCH_DISTANCE = 8,   /* in batches */
};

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

static bool count_commands(drl_merger *merger, const drl_batch_plan *plan, uint32_t batch) {
    drl_draw_group *group = &merger->groups.items[plan->group - 1];
    if (!group->draw) {
        drl_merged_draw *draw = DRL_ARRAY_PUSH(&merger->draws);
        if (!draw) {
            return false;
        }
        *draw = (drl_merged_draw){.group = plan->group - 1,
                                  .draws_last = drl_merger_flags_of(merger, plan->group - 1) &
                                                DRL_CLASS_CUTS_OUT,
                                  .state_batch = batch};
        group->draw = merger->draws.count;
    }
    merger->draws.items[group->draw - 1].commands.count += plan->source.count;
    return true;
}

/* Uploads the batch's geometry and maps, in their merged form. `*part` is NULL if the batch cannot
 * be merged. */
static drl_result find_merged_assets(const drl_pathway_context *context, drl_merger *merger,
                                     const drl_batch *batch, drl_classified *material,
                                     const drl_pooled_part **part) {
    const bool is_depth_pass = batch->pass->type == DRL_PASS_DEPTH;
    *part = NULL;
    DRL_TRY(drl_material_table_get(context, &merger->materials, batch->look.material, is_depth_pass,
                                   material));
    if (!material->class_number) {
        return DRL_OK;
    }
    *part = drl_geometry_pool_find(&merger->geometry, batch);
    return *part ? DRL_OK : drl_geometry_pool_upload(context, &merger->geometry, batch, part);
}

/* Sets the plan's `group` and its geometry, if the batch can be merged. */
static drl_result join_group(const drl_pathway_context *context, drl_merger *merger,
                             const drl_batch *batch, drl_batch_plan *plan, uint32_t *row) {
    drl_classified material = {0};
    const drl_pooled_part *part = NULL;
    DRL_TRY(find_merged_assets(context, merger, batch, &material, &part));
    if (!part) {
        return DRL_OK;
    }
    plan->group = find_group(merger, (drl_draw_group){.class_number = material.class_number,
                                                      .geometry_page = part->page,
                                                      .record_page = batch->page,
                                                      .is_mirrored = batch->is_mirrored});
    if (!plan->group) {
        return DRL_ERROR_MEMORY;
    }
    plan->source.draw = (drl_indexed_command){part->index_count, batch->count, part->first_index,
                                              (int32_t)part->base_vertex, 0};
    const bool reads_table = drl_merger_flags_of(merger, plan->group - 1) & DRL_CLASS_READS_TABLE;
    *row = reads_table ? material.row : DRL_NO_ROW_IN_TABLE;
    return DRL_OK;
}

/* Emitted geometry has no box, and a material's own shader may move vertices out of theirs. */
static bool may_be_hidden(const drl_pathway_context *context, const drl_batch *batch) {
    return batch->look.mesh.generation &&
           !drl_material_get(context->assets, batch->look.material)->shader;
}

static drl_cull_data shape_of(const drl_pathway_context *context, const drl_batch *batch,
                              uint32_t row) {
    const drl_box box = drl_mesh_get(context->assets, batch->look.mesh)->bounds;
    const drl_mesh_part *part = batch->geometry;
    return (drl_cull_data){.box_min = box.min,
                           .min_size = part->min_size,
                           .box_max = box.max,
                           .max_size = part->max_size,
                           .row = row,
                           .may_be_hidden = may_be_hidden(context, batch)};
}

/* For a batch that has commands and no group. */
static drl_result write_own_commands(const drl_pathway_context *context, drl_merger *merger,
                                     const drl_batch *batch, drl_batch_plan *plan) {
    drl_mesh_commands *list = &merger->list;
    plan->source.has_no_indices = batch->geometry->index_count == 0;
    if (!plan->source.has_no_indices) {
        DRL_TRY(context->device->packets->mesh_first_index(
            context->device, batch->look.mesh, batch->part, &plan->source.draw.first_index));
    }
    if (!DRL_ARRAY_RESERVE(&list->commands, list->command_count)) {
        return DRL_ERROR_MEMORY;
    }
    plan->first_command = list->commands.count;
    drl_mesh_commands_write(batch, &plan->source, list->commands.items + plan->first_command);
    list->commands.count += plan->source.count;
    return DRL_OK;
}

/* Each candidate is drawn at only one level of detail. The first of a cell stands for the rest. */
static uint32_t estimate_drawn(const drl_pathway_context *context, const drl_batch *batch) {
    if (!batch->candidates) {
        return batch->count;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->candidate_count; i++) {
        const drl_range range = batch->candidates[i];
        const drl_cell *cell = &context->proxies->cells[range.first / DRL_CELL_SIZE];
        const drl_sphere bounds = drl_sphere_at(cell->spheres, range.first % DRL_CELL_SIZE);
        count += drl_is_level_for(batch, bounds) ? range.count : 0;
    }
    return count;
}

static drl_result add_batch(const drl_pathway_context *context, drl_merger *merger,
                            drl_pass_batches *opaque, uint32_t index) {
    const drl_batch *batch = &context->batches[index];
    drl_batch_plan *plan = &merger->plans.items[index];
    if (batch->split != DRL_SPLIT_NONE ||
        !drl_mesh_commands_have_room(&merger->list, context->device, batch,
                                     merger->materials.texels.count)) {
        opaque->has_exempt_batches = true;
        return DRL_OK;
    }
    uint32_t row = DRL_NO_ROW_IN_TABLE;
    DRL_TRY(merger->is_on ? join_group(context, merger, batch, plan, &row) : DRL_OK);
    if (!plan->group) {
        plan->source.draw = (drl_indexed_command){.index_count = drl_corner_count(batch->geometry),
                                                  .instance_count = batch->count};
    }
    const uint32_t triangles = plan->source.draw.index_count / 3;
    if (triangles > TRIANGLES_PER_TEST && opaque->pass->camera_index &&
        !opaque->pass->draws_casters) {
        merger->cullable_triangles +=
            (uint64_t)(triangles - TRIANGLES_PER_TEST) * estimate_drawn(context, batch);
    }
    const bool is_tested = opaque->is_occlusion_culled && may_be_hidden(context, batch);
    opaque->has_exempt_batches |= !is_tested;
    const bool is_culled = (is_tested || batch->candidates) && plan->source.draw.index_count > 0;
    if (!plan->group && !is_culled) {
        return DRL_OK;
    }
    plan->source.has_candidates = batch->candidates != NULL;
    opaque->candidate_batch = batch->candidates ? batch : opaque->candidate_batch;
    const drl_cull_data shape = is_culled ? shape_of(context, batch, row) : (drl_cull_data){0};
    if (!drl_mesh_commands_add_instances(&merger->list, batch, row, is_culled ? &shape : NULL,
                                         &plan->source)) {
        return DRL_ERROR_MEMORY;
    }
    if (!plan->group) {
        return write_own_commands(context, merger, batch, plan);
    }
    return count_commands(merger, plan, index) ? DRL_OK : DRL_ERROR_MEMORY;
}

static int compare_draws(const void *first, const void *second) {
    const drl_merged_draw *left = first;
    const drl_merged_draw *right = second;
    if (left->draws_last != right->draws_last) {
        return left->draws_last ? 1 : -1;
    }
    return (left->group > right->group) - (left->group < right->group);
}

/* Sorts the pass's draws, and writes the commands of their batches. */
static drl_result write_merged_commands(const drl_pathway_context *context, drl_merger *merger,
                                        const drl_pass_batches *opaque) {
    drl_mesh_commands *list = &merger->list;
    drl_merged_draw *draws = merger->draws.items;
    const drl_range batches = opaque->batches;
    if (!DRL_ARRAY_RESERVE(&list->commands, list->command_count)) {
        return DRL_ERROR_MEMORY;
    }
    qsort(draws + opaque->draws.first, opaque->draws.count, sizeof(*draws), compare_draws);
    for (uint32_t i = opaque->draws.first; i < merger->draws.count; i++) {
        const uint32_t count = draws[i].commands.count;
        draws[i].commands = (drl_range){list->commands.count, 0};
        draws[i].draw_at_batch = batches.first + (draws[i].draws_last ? batches.count - 1 : 0);
        list->commands.count += count;
        merger->groups.items[draws[i].group].draw = i + 1;
    }
    for (uint32_t i = batches.first; i < batches.first + batches.count; i++) {
        const drl_batch_plan *plan = &merger->plans.items[i];
        if (plan->group) {
            drl_range *range = &draws[merger->groups.items[plan->group - 1].draw - 1].commands;
            drl_mesh_commands_write(&context->batches[i], &plan->source,
                                    list->commands.items + range->first + range->count);
            range->count += plan->source.count;
        }
    }
    return DRL_OK;
}

static drl_result merge(const drl_pathway_context *context, drl_merger *merger,
                        drl_pass_batches *opaque) {
    opaque->draws.first = merger->draws.count;
    opaque->commands.first = merger->list.commands.count;
    drl_result result = DRL_OK;
    for (uint32_t i = 0; result == DRL_OK && i < opaque->batches.count; i++) {
        if (i + PREFETCH_DISTANCE < opaque->batches.count) {
            drl_geometry_pool_prefetch(
                &merger->geometry,
                &context->batches[opaque->batches.first + i + PREFETCH_DISTANCE]);
        }
        result = add_batch(context, merger, opaque, opaque->batches.first + i);
    }
    opaque->draws.count = merger->draws.count - opaque->draws.first;
    if (result == DRL_OK && opaque->draws.count > 0) {
        result = write_merged_commands(context, merger, opaque);
    }
    opaque->commands.count = merger->list.commands.count - opaque->commands.first;
    for (uint32_t i = opaque->draws.first; i < merger->draws.count; i++) {
        merger->groups.items[merger->draws.items[i].group].draw = 0;
    }
    return result;
}

/* Also counts the instances that the passes' batches list. */
static drl_result find_passes(const drl_pathway_context *context, drl_merger *merger,
                              uint32_t *listed_count) {
    drl_pass_batches *opaque = NULL;
    merger->passes.count = 0;
    for (uint32_t i = 0; i < context->batch_count; i++) {
        const drl_batch *batch = &context->batches[i];
        if (!batch->is_unordered) {
            opaque = NULL;
            continue;
        }
        if (!opaque || opaque->pass != batch->pass) {
            opaque = DRL_ARRAY_PUSH(&merger->passes);
            if (!opaque) {
                return DRL_ERROR_MEMORY;
            }
            *opaque = (drl_pass_batches){.pass = batch->pass, .batches.first = i};
        }
        merger->is_on |= ++opaque->batches.count >= FEWEST_BATCHES;
        *listed_count += batch->candidates ? 0 : batch->count;
    }
    return DRL_OK;
}

drl_result drl_merger_prepare(const drl_pathway_context *context, drl_merger *merger,
                              bool culls_occluded) {
    const bool was_on = merger->is_on;
    uint32_t listed_count = 0;
    DRL_TRY(find_passes(context, merger, &listed_count));
    merger->is_on |= context->proxies->look_count >= FEWEST_BATCHES;
    merger->has_just_come_on = merger->is_on && !was_on;
    merger->plans.count = 0;
    merger->draws.count = 0;
    merger->next_draw = 0;
    merger->cullable_triangles = 0;
    drl_mesh_commands_begin_frame(&merger->list, listed_count);
    drl_geometry_pool_apply_asset_changes(context, &merger->geometry);
    drl_material_table_apply_asset_changes(context, &merger->materials);
    if (!DRL_ARRAY_EXTEND(&merger->plans, context->batch_count)) {
        return DRL_ERROR_MEMORY;
    }
    /* The shader that tests for occlusion reads one buffer of placements. */
    culls_occluded = culls_occluded && context->proxies->slot_count <= context->proxies->page_size;
    for (uint32_t i = 0; i < merger->passes.count; i++) {
        drl_pass_batches *opaque = &merger->passes.items[i];
        opaque->is_occlusion_culled = culls_occluded && opaque->pass->camera_index;
        DRL_TRY(merge(context, merger, opaque));
    }
    return drl_mesh_commands_upload(&merger->list, context->device, &merger->materials,
                                    culls_occluded);
}

drl_result drl_merger_preload(const drl_pathway_context *context, drl_merger *merger,
                              const drl_batch *batch) {
    drl_classified material = {0};
    const drl_pooled_part *part = NULL;
    if (merger->is_on) {
        DRL_TRY(find_merged_assets(context, merger, batch, &material, &part));
    }
    return part ? DRL_OK : drl_preload_mesh(context, batch);
}

void drl_merger_free(drl_device *device, drl_merger *merger) {
    drl_geometry_pool_free(device, &merger->geometry);
    drl_material_table_free(&merger->materials);
    drl_programs_drop(device, &merger->programs);
    drl_mesh_commands_free(device, &merger->list);
    DRL_ARRAY_FREE(&merger->groups);
    DRL_ARRAY_FREE(&merger->first_groups);
    DRL_ARRAY_FREE(&merger->plans);
    DRL_ARRAY_FREE(&merger->passes);
    DRL_ARRAY_FREE(&merger->draws);
}
