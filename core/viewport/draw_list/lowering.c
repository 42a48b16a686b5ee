#include "core/viewport/draw_list/lowering.h"

#include "core/assets/mesh/mesh_part.h"
#include "core/base/try.h"
#include "core/math/affine.h"
#include "core/viewport/proxies/changes.h"

#include <drawlane/log.h>

#include <stdalign.h>

struct drl_emitter {
    const drl_batch_sink *sink;
    drl_kind_state *source;   /* the kind that is being lowered */
    const drl_emitter *outer; /* the emitter that emitted that kind, or NULL */
    drl_material material;    /* the draw list's, if no pathway has taken it yet */
    drl_alpha_split split;    /* of the batch that is being lowered */

    /* Neighbours that look alike wait here, to become one batch. */
    drl_kind_state *kind;
    drl_look look;
    const drl_mesh_part *geometry;
    bool is_mirrored;
    drl_range slots;
};

static drl_result add_batch(const drl_batch_sink *sink, drl_kind_state *kind, drl_batch batch,
                            const drl_emitter *outer);

static drl_result flush(drl_emitter *emitter) {
    drl_kind_state *kind = emitter->kind;
    const drl_range range = emitter->slots;
    if (!kind || range.count == 0) {
        return DRL_OK;
    }
    emitter->slots.count = 0;
    const drl_assets *assets = kind->context->assets;
    uint32_t *slots = drl_emitter_new(emitter, uint32_t, range.count);
    if (!slots) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < range.count; i++) {
        slots[i] = range.first + i;
    }
    const drl_mesh_data *mesh =
        kind->desc.draws_meshes ? drl_mesh_get(assets, emitter->look.mesh) : NULL;
    for (uint32_t part = 0; part < (mesh ? mesh->part_count : 1); part++) {
        drl_batch batch = {.kind = kind->handle,
                           .look = emitter->look,
                           .part = part,
                           .geometry = mesh ? &mesh->parts[part] : emitter->geometry,
                           .is_mirrored = emitter->is_mirrored,
                           .slots = slots,
                           .count = range.count,
                           .items = slots,
                           .split = emitter->split};
        const drl_look_part resolved = drl_look_part_of(assets, &emitter->look, batch.geometry);
        batch.look.material = resolved.material;
        batch.look.blend = resolved.blend;
        /* An emitted mesh with levels of detail is drawn at its finest. */
        if (!mesh || isinf(resolved.max_size)) {
            DRL_TRY(add_batch(emitter->sink, kind, batch, emitter));
        }
    }
    return DRL_OK;
}

static drl_result lower(drl_emitter *emitter, const drl_batch *batch) {
    const drl_pathway *pathway = emitter->source->pathway;
    drl_kind_publish(emitter->source);
    const drl_result result = drl_instances_emit(emitter->source, batch, emitter);
    if (result != DRL_OK) {
        return drl_fail(result, "pathway %s: %s", pathway->desc.name, drl_error_message());
    }
    return flush(emitter);
}

static void report_no_materials(const drl_batch_sink *sink, drl_kind_state *kind) {
    if (!kind->has_reported_no_materials) {
        kind->has_reported_no_materials = true;
        drl_log(DRL_LOG_WARNING,
                "pass %s leaves out each %s, as pathway %s cannot draw with the list's material",
                sink->pass->name, kind->desc.name, kind->pathway->desc.name);
    }
}

static drl_result add_batch(const drl_batch_sink *sink, drl_kind_state *kind, drl_batch batch,
                            const drl_emitter *outer) {
    drl_material material = outer ? outer->material : sink->material;
    if (!kind->pathway) {
        return DRL_OK;
    }
    const drl_pathway_desc *pathway = &kind->pathway->desc;
    if (material.generation && pathway->takes_materials) {
        batch.look.material = material;
        batch.look.blend = drl_material_get(sink->scene->context.assets, material)->blend;
        batch.is_unordered &= drl_blend_is_opaque(batch.look.blend);
        material = (drl_material){0};
    }
    const bool is_solid_caster = sink->pass->draws_casters && batch.split == DRL_SPLIT_SOLID;
    const bool writes_no_depth =
        !material.generation && !drl_blend_is_opaque(batch.look.blend) && !is_solid_caster;
    if ((sink->pass->type == DRL_PASS_DEPTH && writes_no_depth) ||
        drl_shows_own_target(sink, &batch.look)) {
        return DRL_OK;
    }
    if (!pathway->splits_alpha || batch.look.blend != DRL_BLEND_ALPHA) {
        if (batch.split == DRL_SPLIT_SOLID || batch.split == DRL_SPLIT_DEPTH) {
            return DRL_OK;
        }
        batch.split = DRL_SPLIT_NONE;
    }
    if (pathway->emit) {
        drl_emitter emitter = {.sink = sink,
                               .source = kind,
                               .outer = outer,
                               .material = material,
                               .split = batch.split};
        return lower(&emitter, &batch);
    }
    if (material.generation) {
        report_no_materials(sink, kind);
        return DRL_OK;
    }
    return drl_steps_add(sink, kind, &batch);
}

drl_result drl_add_batch(const drl_batch_sink *sink, drl_kind_state *kind, const drl_batch *batch) {
    return add_batch(sink, kind, *batch, NULL);
}

static drl_kind_state *find_kind(const drl_emitter *emitter, const drl_type *type) {
    const drl_render_scene *scene = emitter->sink->scene;
    for (const drl_emitter *link = emitter; link; link = link->outer) {
        if (link->source->desc.component == type) {
            drl_fail(DRL_ERROR_CONFLICT, "it lowers %s to itself", drl_type_name(type));
            return NULL;
        }
    }
    for (uint32_t i = 0; i < scene->kinds.count; i++) {
        if (scene->kinds.items[i]->desc.component == type) {
            return scene->kinds.items[i];
        }
    }
    drl_fail(DRL_ERROR_NOT_FOUND, "%s is not the component of any kind", drl_type_name(type));
    return NULL;
}

static drl_result keep_geometry(drl_emitter *emitter, const drl_mesh_part **geometry) {
    DRL_TRY(drl_part_check(*geometry));
    drl_mesh_part *kept = drl_emitter_new(emitter, drl_mesh_part, 1);
    unsigned char *arrays = drl_emitter_new(emitter, unsigned char, drl_part_size(*geometry));
    if (!kept || !arrays) {
        return DRL_ERROR_MEMORY;
    }
    *kept = drl_part_copy(*geometry, arrays);
    *geometry = kept;
    return DRL_OK;
}

static bool is_drawable(drl_kind_state *source, const drl_kind_state *kind, const drl_proxy *proxy,
                        bool has_geometry) {
    const char *fault = proxy->fault ? proxy->fault
                                     : drl_look_fault(proxy->assets, &proxy->look,
                                                      kind->desc.draws_meshes && !has_geometry);
    if (!fault && !kind->pathway) {
        fault = "none of that kind's pathways can run";
    }
    if (fault && !source->has_reported_emit_fault) {
        source->has_reported_emit_fault = true;
        drl_log(DRL_LOG_WARNING, "a %s that pathway %s emits is not drawn, as %s", kind->desc.name,
                source->pathway->desc.name, fault);
    }
    return !fault && !proxy->visibility.is_hidden;
}

drl_result drl_draw_as_untyped(drl_emitter *emitter, const drl_affine *placement,
                               const drl_mesh_part *geometry, const drl_type *type,
                               const void *component) {
    const bool is_same_kind = emitter->kind && emitter->kind->desc.component == type;
    drl_kind_state *kind = is_same_kind ? emitter->kind : find_kind(emitter, type);
    if (!kind) {
        return drl_error_code();
    }
    if (!component || (geometry && !kind->desc.draws_meshes)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "an emitted %s needs a component, and takes geometry only "
                        "if its kind draws meshes",
                        kind->desc.name);
    }
    /* Flush before taking a slot, as lowering the waiting batch may emit into this kind too. */
    if (!is_same_kind) {
        DRL_TRY(flush(emitter));
    }
    const uint32_t slot = kind->registry.owners.count + kind->emitted.count;
    if (!drl_registry_reserve_payloads(&kind->registry, slot + 1) ||
        !DRL_ARRAY_RESERVE(&kind->emitted, kind->emitted.count + 1)) {
        return DRL_ERROR_MEMORY;
    }
    drl_affine *record = &kind->emitted.items[kind->emitted.count];
    *record = placement ? *placement : drl_at_origin;
    drl_proxy proxy;
    DRL_TRY(drl_kind_describe(kind, slot, component, &proxy));
    if (!is_drawable(emitter->source, kind, &proxy, geometry != NULL)) {
        return DRL_OK;
    }
    if (geometry) {
        DRL_TRY(keep_geometry(emitter, &geometry));
        proxy.look.mesh = (drl_mesh){0};
    }
    kind->emitted.count++;
    const bool mirrored = drl_affine_determinant(record) < 0;
    if (geometry || emitter->geometry || mirrored != emitter->is_mirrored ||
        !drl_looks_are_alike(&proxy.look, &emitter->look)) {
        DRL_TRY(flush(emitter));
    }
    if (emitter->slots.count == 0) {
        emitter->kind = kind;
        emitter->look = proxy.look;
        emitter->geometry = geometry;
        emitter->is_mirrored = mirrored;
        emitter->slots.first = slot;
    }
    emitter->slots.count++;
    return DRL_OK;
}

void *drl_emitter_allocate(drl_emitter *emitter, size_t count, size_t element_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, element_size, &size)) {
        size = SIZE_MAX;
    }
    return drl_arena_allocate(emitter->sink->arena, size, alignof(max_align_t));
}

const drl_pass *drl_emitter_pass(const drl_emitter *emitter) {
    return emitter->sink->pass;
}
