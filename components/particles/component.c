/* The drl_particles component, its system and its kind. */
#include "components/components.h"
#include "components/coverage.h"
#include "components/particles/emission.h"
#include "components/particles/motion.h"
#include "core/ecs/adoption.h"
#include "core/ecs/listeners.h"
#include "core/ecs/loop.h"
#include "core/ecs/system.h"
#include "core/transform/placement.h"

#include <drawlane/log.h>
#include <drawlane/memory.h>

#include <math.h>

static drl_result copy_history(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_particle_history *history = &((drl_particles *)value)->history;
    const drl_particle_run *runs = history->runs;
    history->run_count = runs ? history->run_count : 0;
    history->run_capacity = history->run_count;
    history->runs = history->run_count ? drl_allocate(history->run_count, sizeof(*runs)) : NULL;
    /* A clone must not draw a trail from the original's last position. An emitter from a file keeps
     * its last position. */
    history->has_last_place = history->has_last_place && !history->is_in_use;
    history->is_in_use = true;
    if (runs && history->runs) {
        memcpy(history->runs, runs, history->run_count * sizeof(*runs));
    }
    return history->runs || history->run_count == 0 ? DRL_OK : DRL_ERROR_MEMORY;
}

static bool holds_history(void *runs, const void *value) {
    return ((const drl_particles *)value)->history.runs == runs;
}

static void bind_history(void *runs, void *value) {
    drl_particle_history *history = &((drl_particles *)value)->history;
    if (history->runs != runs) {
        *history = (drl_particle_history){.runs = runs};
    }
}

static drl_block_layout layout = {
    .offset = offsetof(drl_particles, history.runs), .holds = holds_history, .bind = bind_history};

/* An emitter that is new or reactivated has not travelled here from its last place. The system's
 * `user` is the query of those emitters. */
static void forget_old_places(drl_span *unused, const drl_tick *tick) {
    (void)unused;
    /* The end of the frame would do this, but too late for the first particles. */
    if (drl_emit_untyped(tick->world, DRL_TYPE(drl_spawns_placed), NULL) != DRL_OK) {
        drl_log_failure();
    }
    for (drl_span span = drl_query_begin(tick->user); drl_span_next(&span);) {
        const drl_particles *emitters = drl_read(&span, drl_particles);
        for (uint32_t i = 0; emitters && i < span.count; i++) {
            if (emitters[i].history.has_last_place) {
                drl_write_at(&span, drl_particles, i)->history.has_last_place = false;
            }
        }
    }
}

/* Empties that query, as the emitters of a resumed world go on from where they were. */
static void keep_old_places(const drl_event *event, void *user) {
    (void)event;
    drl_span span = drl_query_begin(user);
    while (drl_span_next(&span)) {
    }
}

static drl_result advance(drl_particles *emitter, drl_entity entity, const drl_tick *tick) {
    drl_drawn_place place;
    DRL_TRY(drl_drawn_place_compute(tick->world, entity, &place));
    const uint32_t ancestry = emitter->history.ancestry;
    emitter->has_teleported |= place.has_teleported || (ancestry && ancestry != place.ancestry);
    emitter->history.ancestry = place.ancestry;
    return drl_particles_advance(emitter, &place.matrix, tick->dt);
}

static void emit(drl_span *span, const drl_tick *tick) {
    const drl_particles *emitters = drl_read(span, drl_particles);
    for (uint32_t i = 0; emitters && i < span->count; i++) {
        const drl_entity entity = drl_span_entity(span, i);
        const drl_particles *emitter = &emitters[i];
        const drl_particle_history *history = &emitter->history;
        const bool is_running = emitter->rate > 0 || history->run_count > 0;
        if (history->is_orphan && !is_running) {
            drl_destroy(tick->world, entity);
        }
        /* A stopped emitter advances once more, to forget its last place. */
        const bool is_due =
            ((is_running || history->has_last_place) && tick->dt > 0) || emitter->burst > 0;
        if (is_due && !drl_particles_fault(emitter) &&
            advance(drl_write_at(span, drl_particles, i), entity, tick) != DRL_OK) {
            drl_log(DRL_LOG_ERROR, "entity %u emits no particles: %s", entity.index,
                    drl_error_message());
        }
        drl_ownership_refresh(tick->world, entity, DRL_TYPE(drl_particles));
    }
}

static void leave_orphan(const drl_event *event, void *user) {
    (void)user;
    const drl_particles *emitter = drl_event_read(event, drl_particles);
    drl_affine place;
    if (!emitter->outlives_entity || emitter->history.run_count == 0 ||
        !drl_is_active(event->world, event->entity) ||
        drl_drawn_matrix_compute(event->world, event->entity, &place) != DRL_OK) {
        return;
    }
    drl_particles orphan = *emitter;
    orphan.rate = 0;
    orphan.burst = 0;
    orphan.outlives_entity = false;
    orphan.history.is_orphan = true;
    const drl_transform transform = drl_transform_from_affine(&place);
    if (drl_entity_is_none(drl_create_with(event->world, DRL_VALUE(drl_transform, &transform),
                                           DRL_VALUE(drl_particles, &orphan)))) {
        drl_log(DRL_LOG_ERROR, "particles end with their emitter: %s", drl_error_message());
    }
}

static drl_result set_up(drl_world *world, void *user) {
    (void)user;
    drl_query *added =
        drl_query_create(world, &(drl_query_desc){.writes = DRL_TYPES(drl_particles),
                                                  .added = DRL_TYPES(drl_particles)});
    const drl_system_desc arrivals = {.name = "new emitters",
                                      .phase = DRL_PHASE_LATE_UPDATE,
                                      .run = forget_old_places,
                                      .user = added};
    const drl_system_desc emission = {.name = "particles",
                                      .phase = DRL_PHASE_LATE_UPDATE,
                                      .writes = DRL_TYPES(drl_particles),
                                      .also_reads = DRL_TYPES(drl_transform),
                                      .run = emit};
    const drl_listener_desc listeners[] = {
        {.type = DRL_TYPE(drl_particles), .on = DRL_ON_REMOVED, .call = leave_orphan},
        {.type = DRL_TYPE(drl_world_resumed), .call = keep_old_places, .user = added},
    };
    const drl_system first = added ? drl_system_add(world, &arrivals) : (drl_system){0};
    const drl_system second = first.id ? drl_system_add(world, &emission) : (drl_system){0};
    if (second.id && drl_listeners_add_all(world, listeners, DRL_COUNT_OF(listeners)) == DRL_OK) {
        drl_system_set_moves_nothing(world, first);
        drl_system_set_moves_nothing(world, second);
        return DRL_OK;
    }
    if (second.id) {
        drl_system_remove(world, second);
    }
    if (first.id) {
        drl_system_remove(world, first);
    }
    drl_query_destroy(added);
    return drl_error_code();
}

static const drl_enumerator shapes[] = {{"sphere", DRL_PARTICLES_IN_SPHERE},
                                        {"box", DRL_PARTICLES_IN_BOX},
                                        {"disc", DRL_PARTICLES_IN_DISC},
                                        {0}};

static const drl_field run_fields[] = {
    DRL_FIELD(drl_particle_run, first_number),
    DRL_FIELD(drl_particle_run, count),
    DRL_FIELD(drl_particle_run, first_age),
    DRL_FIELD(drl_particle_run, interval),
    DRL_FIELD_AS(drl_particle_run, first_place, DRL_AS_STRUCT(drl_affine_fields)),
    DRL_FIELD_AS(drl_particle_run, last_place, DRL_AS_STRUCT(drl_affine_fields)),
    {0},
};

static const drl_field history_fields[] = {
    DRL_FIELD_LIST(drl_particle_history, runs, run_count, DRL_AS_STRUCT(run_fields)),
    DRL_FIELD_UNSAVED(drl_particle_history, run_capacity),
    DRL_FIELD(drl_particle_history, next_number),
    DRL_FIELD(drl_particle_history, owed),
    DRL_FIELD_AS(drl_particle_history, last_place, DRL_AS_STRUCT(drl_affine_fields)),
    DRL_FIELD(drl_particle_history, has_last_place),
    DRL_FIELD_UNSAVED(drl_particle_history, is_in_use),
    DRL_FIELD(drl_particle_history, is_orphan),
    DRL_FIELD_UNSAVED(drl_particle_history, ancestry),
    {0},
};

static const drl_field fields[] = {
    DRL_FIELD(drl_particles, rate),
    DRL_FIELD(drl_particles, burst),
    DRL_FIELD(drl_particles, seed),
    DRL_FIELD(drl_particles, lifetime),
    DRL_FIELD(drl_particles, lifetime_variation),
    DRL_FIELD_AS(drl_particles, shape, DRL_AS_ENUM(shapes)),
    DRL_FIELD_AS(drl_particles, extent, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_particles, velocity, DRL_AS_VECTOR),
    DRL_FIELD(drl_particles, spread),
    DRL_FIELD_AS(drl_particles, acceleration, DRL_AS_VECTOR),
    DRL_FIELD(drl_particles, drag),
    DRL_FIELD(drl_particles, start_size),
    DRL_FIELD(drl_particles, end_size),
    DRL_FIELD_AS(drl_particles, start_color, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_particles, end_color, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_particles, texture, DRL_AS_HANDLE("texture")),
    DRL_BLEND_FIELD(drl_particles),
    DRL_FIELD(drl_particles, is_in_world),
    DRL_FIELD(drl_particles, has_teleported),
    DRL_FIELD(drl_particles, outlives_entity),
    DRL_VISIBILITY_FIELD(drl_particles),
    DRL_MATERIAL_FIELD(drl_particles),
    DRL_FIELD_AS(drl_particles, history, DRL_AS_STRUCT(history_fields)),
    {0},
};

DRL_COMPONENT_DEFINE(drl_particles, .required = DRL_TYPES(drl_transform), .copy = copy_history,
                     .destroy = drl_block_destroy, .user = &layout, .setup = set_up,
                     .fields = fields);

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_particles *emitter = component;
    const drl_particle_history *history = &emitter->history;
    drl_particles *copy =
        drl_proxy_reserve(proxy, sizeof(*copy) + history->run_capacity * sizeof(drl_particle_run));
    if (!copy) {
        return;
    }
    *copy = *emitter;
    copy->history.runs = (drl_particle_run *)(copy + 1);
    for (uint32_t i = 0; i < history->run_count; i++) {
        copy->history.runs[i] = history->runs[i];
    }
    proxy->look.texture = (drl_sampled_texture){
        emitter->texture, {.wrap_u = DRL_WRAP_CLAMP, .wrap_v = DRL_WRAP_CLAMP}};
    proxy->look.material = emitter->material;
    proxy->look.blend = emitter->blend;
    proxy->visibility = emitter->visibility;
    proxy->fault = drl_particles_fault(emitter);
    proxy->bounds = drl_particles_bounds(emitter);
    proxy->bounds_are_in_world = emitter->is_in_world && history->run_count > 0;
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    const drl_particles *emitter = sighting->data;
    const drl_particle_history *history = &emitter->history;
    if (history->run_count == 0) {
        return "none of its particles is alive";
    }
    drl_coverage coverage = {.sighting = sighting};
    drl_affine plane = sighting->view->eye;
    for (const drl_particle_run *run = history->runs; run < history->runs + history->run_count;
         run++) {
        for (uint32_t i = 0; i < run->count && !drl_coverage_is_settled(&coverage); i++) {
            const drl_particle particle = drl_particle_at(emitter, run, i);
            const vec3s center = emitter->is_in_world
                                     ? particle.position
                                     : drl_affine_point(&sighting->placement, particle.position);
            for (int row = 0; row < 3; row++) {
                plane.rows[row][3] = center.raw[row];
            }
            const float half = particle.size / 2;
            drl_coverage_add_quad(&coverage, &plane, (const float[]){-half, half, half, -half});
        }
    }
    const char *reason = drl_coverage_reason(&coverage);
    const drl_color start = emitter->start_color;
    const drl_color end = emitter->end_color;
    const drl_color strongest = {fmaxf(start.r, end.r), fmaxf(start.g, end.g),
                                 fmaxf(start.b, end.b), fmaxf(start.a, end.a)};
    return reason ? reason : drl_explain_color(sighting, strongest, 0.5f);
}

drl_result drl_particles_register(drl_viewport *viewport) {
    return drl_kind_added(
        drl_kind_add(viewport, &(drl_kind_desc){.name = "particles",
                                                .component = DRL_TYPE(drl_particles),
                                                .describe = describe,
                                                .explain = explain}));
}
