/* Particles whose positions a compute shader calculates. The CPU uploads only each emitter's
 * drl_particle_run list. */
#include "pathways/packet/catalog.h"
#include "pathways/packet/material_packet.h"

#include "core/math/eye_space.h"

#include <drawlane/particles.h>

#include <shaders/particle_motion.h>
#include <shaders/particle_quads.h>

enum {
    GROUP_SIZE = 64,
    RUN_TEXELS = 8,
    PARTICLE_TEXELS = 2,
};

/* The DRL_DRAW_BLOCK of particle_motion.glsl. */
typedef struct motion_uniforms {
    drl_color start_color;
    drl_color end_color;
    vec3s extent;
    float lifetime;
    vec3s velocity;
    float spread;
    vec3s acceleration;
    float drag;
    float sizes[2];
    float lifetime_variation;
    uint32_t shape;
    uint32_t seed;
    uint32_t first_run;
    uint32_t run_count;
    uint32_t first_particle;
    uint32_t particle_count;
} motion_uniforms;

/* The DRL_DRAW_BLOCK of particle_quads.glsl. */
typedef struct quad_uniforms {
    drl_affine placement;
    drl_sampling sampling;
    uint32_t first_particle;
} quad_uniforms;

/* One dispatch, for one emitter. */
typedef struct motion_job {
    motion_uniforms uniforms;
    uint32_t run_page;
    uint32_t particle_page;
} motion_job;

typedef struct particle_state {
    drl_pathway_state base; /* its `slot_starts` hold each emitter's index in `jobs` */
    drl_program motion;
    DRL_ARRAY(motion_job) jobs;
    drl_pages pages; /* the compute shader's output; no emitter spans two pages */
    uint32_t page;
    uint32_t particle_count; /* so far, in the page that is being filled */
} particle_state;

static drl_result start(const drl_pathway_context *context) {
    particle_state *self = context->state;
    DRL_TRY(drl_pathway_state_start(context, &particle_quads_code));
    return context->device->packets->program_create(context->device, &particle_motion_code,
                                                    &self->motion);
}

static void stop(const drl_pathway_context *context) {
    particle_state *self = context->state;
    DRL_ARRAY_FREE(&self->jobs);
    drl_pages_drop(context->device, &self->pages);
    context->device->packets->program_release(context->device, self->motion);
    drl_pathway_state_stop(context);
}

static size_t size_of_particles(size_t count) {
    return count * PARTICLE_TEXELS * sizeof(drl_texel);
}

static drl_result close_page(drl_device *device, particle_state *self) {
    const size_t size = size_of_particles(self->particle_count);
    self->particle_count = 0;
    return drl_pages_reserve(device, &self->pages, self->page++, size);
}

static drl_result make_room(const drl_pathway_context *context, const drl_particles *emitter) {
    particle_state *self = context->state;
    if (!drl_frame_data_has_room(context, (size_t)emitter->history.run_count * RUN_TEXELS)) {
        DRL_TRY(drl_frame_data_upload(context));
    }
    const size_t count = (size_t)self->particle_count + drl_particles_count(emitter);
    const bool fits = size_of_particles(count) <= context->device->max_buffer_size;
    return fits ? DRL_OK : close_page(context->device, self);
}

/* Particles that live in the world are calculated as offsets from the emitter's `position`, so that
 * they stay exact far from the origin. */
static drl_result add_job(particle_state *self, const drl_particles *emitter, vec3s position) {
    const vec3s origin = emitter->is_in_world ? position : (vec3s){0};
    const drl_particle_history *history = &emitter->history;
    const uint32_t first_run = self->base.data.count;
    drl_texel *texels = drl_frame_data_append(&self->base, (size_t)history->run_count * RUN_TEXELS);
    motion_job *job = texels ? DRL_ARRAY_PUSH(&self->jobs) : NULL;
    if (!job) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < history->run_count; i++, texels += RUN_TEXELS) {
        const drl_particle_run *run = &history->runs[i];
        texels[0] = (drl_texel){.words = {count, run->first_number, run->count}};
        texels[1] = (drl_texel){{(float)run->first_age, (float)run->interval}};
        const drl_affine places[] = {drl_affine_relative_to(&run->first_place, origin),
                                     drl_affine_relative_to(&run->last_place, origin)};
        memcpy(&texels[2], places, sizeof(places));
        count += run->count;
    }
    job->run_page = self->base.data_page;
    job->particle_page = self->page;
    job->uniforms = (motion_uniforms){
        .start_color = emitter->start_color,
        .end_color = emitter->end_color,
        .extent = emitter->extent,
        .lifetime = emitter->lifetime,
        .velocity = emitter->velocity,
        .spread = emitter->spread,
        .acceleration = emitter->acceleration,
        .drag = emitter->drag,
        .sizes = {emitter->start_size, emitter->end_size},
        .lifetime_variation = emitter->lifetime_variation,
        .shape = emitter->shape,
        .seed = emitter->seed,
        .first_run = first_run,
        .run_count = history->run_count,
        .first_particle = self->particle_count,
        .particle_count = count,
    };
    self->particle_count += count;
    return DRL_OK;
}

static drl_result gather(const drl_pathway_context *context, const drl_batch *batch) {
    particle_state *self = context->state;
    for (uint32_t i = 0; i < batch->count; i++) {
        drl_slot_start *slot_start = drl_frame_data_slot(&self->base, batch->slots[i]);
        if (!slot_start) {
            return DRL_ERROR_MEMORY;
        }
        if (slot_start->epoch != self->base.epoch) {
            *slot_start = (drl_slot_start){self->base.epoch, self->jobs.count};
            const drl_particles *emitter = drl_proxy_data(context->proxies, batch->slots[i]);
            DRL_TRY(make_room(context, emitter));
            DRL_TRY(add_job(
                self, emitter,
                drl_affine_position(drl_proxy_placement(context->proxies, batch->slots[i]))));
        }
    }
    return DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    particle_state *self = context->state;
    self->jobs.count = 0;
    self->particle_count = 0;
    self->page = 0;
    DRL_TRY(drl_pathway_state_prepare(context));
    for (uint32_t i = 0; i < context->batch_count; i++) {
        DRL_TRY(gather(context, &context->batches[i]));
    }
    DRL_TRY(drl_frame_data_upload(context));
    return close_page(context->device, self);
}

/* A particle is a function of its age, so there is no simulation to keep up out of view. */
static bool needs_compute(const drl_pathway_context *context) {
    return context->batch_count > 0;
}

static drl_result compute(const drl_pathway_context *context) {
    const particle_state *self = context->state;
    for (uint32_t i = 0; i < self->jobs.count; i++) {
        const motion_job *job = &self->jobs.items[i];
        const drl_packet packet = {
            .program = self->motion,
            .buffers = {[1] = drl_frame_data_buffer(&self->base, job->run_page),
                        [2] = self->pages.items[job->particle_page].buffer},
            .uniforms = &job->uniforms,
            .uniform_size = sizeof(job->uniforms),
        };
        const uint32_t groups = (job->uniforms.particle_count + GROUP_SIZE - 1) / GROUP_SIZE;
        if (groups > 0) {
            DRL_TRY(context->device->packets->dispatch(context->device, &packet, groups));
        }
    }
    return DRL_OK;
}

static const motion_job *job_of(const particle_state *self, uint32_t slot) {
    return &self->jobs.items[self->base.slot_starts.items[slot].start];
}

static drl_result submit_job(const drl_pathway_context *context, const motion_job *job,
                             drl_packet *packet) {
    const particle_state *self = context->state;
    packet->buffers[1] = self->pages.items[job->particle_page].buffer;
    packet->range.count = 6 * job->uniforms.particle_count;
    return drl_submit(context, packet);
}

static drl_result draw_with_material(const drl_pathway_context *context, const drl_pass *pass,
                                     const drl_batch *batch) {
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(
        drl_material_packet(context, pass, batch, DRL_VERTICES_OF_PARTICLES, &uniforms, &packet));
    packet.instance_count = 1;
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_particles *emitter = drl_proxy_data(context->proxies, batch->slots[i]);
        const motion_job *job = job_of(context->state, batch->slots[i]);
        uniforms.first_texel = PARTICLE_TEXELS * job->uniforms.first_particle;
        uniforms.is_in_world = emitter->is_in_world;
        DRL_TRY(submit_job(context, job, &packet));
        packet.items.offset += sizeof(*batch->items);
    }
    return DRL_OK;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    if (batch->look.material.generation) {
        return draw_with_material(context, pass, batch);
    }
    const particle_state *self = context->state;
    drl_packet packet = drl_packet_start(pass, &batch->look);
    packet.program = self->base.program;
    packet.variant &= ~(uint32_t)DRL_LIGHTING_VARIANTS;
    const drl_sampling sampling =
        drl_packet_sampling(context, pass, batch->look.blend != DRL_BLEND_OPAQUE, &packet);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        const drl_particles *emitter = drl_proxy_data(context->proxies, slot);
        const motion_job *job = job_of(self, slot);
        quad_uniforms uniforms = {*drl_proxy_placement(context->proxies, slot), sampling,
                                  job->uniforms.first_particle};
        if (emitter->is_in_world) {
            uniforms.placement = drl_affine_translation(drl_affine_position(&uniforms.placement));
        }
        packet.uniforms = &uniforms;
        packet.uniform_size = sizeof(uniforms);
        DRL_TRY(submit_job(context, job, &packet));
    }
    return DRL_OK;
}

const drl_pathway_desc drl_computed_particles = {
    .needs = DRL_CAN_RUN_PACKETS | DRL_CAN_COMPUTE,
    .priority = DRL_PRIORITY_SPECIALIZED,
    .takes_materials = true,
    .state_size = sizeof(particle_state),
    .start = start,
    .stop = stop,
    .prepare = prepare,
    .needs_compute = needs_compute,
    .compute = compute,
    .draw = draw,
};
