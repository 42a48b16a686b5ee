/* Particles worked out by a compute shader. The CPU sends only each emitter's runs. */
#include "pathways/common/drawer.h"
#include "pathways/common/pathways.h"

#include "core/scene/affine.h"

#include <drawlane/particles.h>

#include <shaders/particle_motion.h>
#include <shaders/particle_quads.h>

enum {
    GROUP_SIZE = 64,
    RUN_TEXELS = 8,
    PARTICLE_TEXELS = 2,
};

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

typedef struct quad_uniforms {
    drl_affine placement;
    uint32_t first_particle;
} quad_uniforms;

typedef struct computer {
    drl_drawer drawer; /* a slot's `start` is its place among the jobs */
    drl_program motion;
    DRL_ARRAY(motion_uniforms) jobs;
    uint32_t particle_count;
    drl_growing_buffer particles;
} computer;

static drl_result start(const drl_pathway_context *context) {
    computer *self = context->state;
    DRL_TRY(drl_drawer_start(context, &particle_quads_code));
    return drl_drawer_program(context, &particle_motion_code, &self->motion);
}

static void stop(const drl_pathway_context *context) {
    computer *self = context->state;
    DRL_ARRAY_FREE(&self->jobs);
    drl_buffer_drop(context->device, &self->particles);
    drl_drawer_stop(context);
}

static drl_result add_job(computer *self, const drl_particles *emitter) {
    const drl_particle_history *history = &emitter->history;
    const uint32_t first_run = self->drawer.data.count;
    drl_texel *texels = drl_drawer_append(&self->drawer, (size_t)history->run_count * RUN_TEXELS);
    motion_uniforms *job = texels ? DRL_ARRAY_PUSH(&self->jobs) : NULL;
    if (!job) {
        return DRL_ERROR_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < history->run_count; i++, texels += RUN_TEXELS) {
        const drl_particle_run *run = &history->runs[i];
        texels[0] = (drl_texel){.words = {count, run->first_number, run->count}};
        texels[1] = (drl_texel){{(float)run->first_age, (float)run->interval}};
        memcpy(&texels[2], &run->first_place, sizeof(drl_affine));
        memcpy(&texels[5], &run->last_place, sizeof(drl_affine));
        count += run->count;
    }
    *job = (motion_uniforms){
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
    if (__builtin_add_overflow(self->particle_count, count, &self->particle_count)) {
        return drl_fail(DRL_ERROR_LIMIT, "there are more particles in view than can be counted");
    }
    return DRL_OK;
}

static drl_result gather(const drl_pathway_context *context, const drl_batch *batch) {
    computer *self = context->state;
    for (uint32_t i = 0; i < batch->count; i++) {
        drl_placed *placed = drl_drawer_slot(&self->drawer, batch->slots[i]);
        if (!placed) {
            return DRL_ERROR_MEMORY;
        }
        if (placed->frame != self->drawer.frame) {
            *placed = (drl_placed){self->drawer.frame, self->jobs.count};
            DRL_TRY(add_job(self, drl_proxy_data(context->proxies, batch->slots[i])));
        }
    }
    return DRL_OK;
}

static drl_result prepare(const drl_pathway_context *context) {
    computer *self = context->state;
    self->jobs.count = 0;
    self->particle_count = 0;
    DRL_TRY(drl_drawer_prepare_with(context, gather));
    return drl_buffer_reserve(context->device, &self->particles,
                              (size_t)self->particle_count * PARTICLE_TEXELS * sizeof(drl_texel));
}

static drl_result compute(const drl_pathway_context *context) {
    const computer *self = context->state;
    drl_packet packet = {
        .program = self->motion,
        .buffers = {[1] = self->drawer.data_buffer.buffer, [2] = self->particles.buffer},
        .uniform_size = sizeof(motion_uniforms),
    };
    for (uint32_t i = 0; i < self->jobs.count; i++) {
        const uint32_t groups = (self->jobs.items[i].particle_count + GROUP_SIZE - 1) / GROUP_SIZE;
        packet.uniforms = &self->jobs.items[i];
        if (groups > 0) {
            DRL_TRY(context->device->packets->dispatch(context->device, &packet, groups));
        }
    }
    return DRL_OK;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    const computer *self = context->state;
    drl_packet packet = drl_packet_start(pass, &batch->look);
    packet.program = self->drawer.programs.items[0].program;
    packet.variant &= ~(uint32_t)DRL_VARIANTS_OF_LIGHT;
    packet.buffers[2] = self->particles.buffer;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        const drl_particles *emitter = drl_proxy_data(context->proxies, slot);
        const motion_uniforms *job = &self->jobs.items[self->drawer.slot_starts.items[slot].start];
        quad_uniforms uniforms = {DRL_AFFINE_IDENTITY, job->first_particle};
        if (!emitter->in_world) {
            uniforms.placement = *drl_proxy_placement(context->proxies, slot);
        }
        packet.range.count = 6 * job->particle_count;
        packet.uniforms = &uniforms;
        packet.uniform_size = sizeof(uniforms);
        DRL_TRY(drl_submit(context, &packet));
    }
    return DRL_OK;
}

const drl_pathway_desc drl_computed_particles = {
    .needs = DRL_CAN_RUN_PACKETS | DRL_CAN_COMPUTE,
    .priority = DRL_PRIORITY_SPECIALISED,
    .state_size = sizeof(computer),
    .start = start,
    .stop = stop,
    .prepare = prepare,
    .compute = compute,
    .draw = draw,
};
