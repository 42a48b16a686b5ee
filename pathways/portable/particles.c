/* Particles as camera-facing quads, positioned on the CPU. */
#include "pathways/portable/portable.h"

#include <drawlane/particles.h>

static void add_particles(drl_builder *builder, const drl_particles *source,
                          const drl_affine *placement, drl_affine plane) {
    const float uvs[] = {0, 0, 1, 1};
    const vec3s origin = builder->origin;
    const drl_affine nearby = drl_affine_relative_to(placement, origin);
    for (uint32_t r = 0; r < source->history.run_count; r++) {
        drl_particle_run run = source->history.runs[r];
        if (source->is_in_world) {
            run.first_place = drl_affine_relative_to(&run.first_place, origin);
            run.last_place = drl_affine_relative_to(&run.last_place, origin);
        }
        for (uint32_t i = 0; i < run.count; i++) {
            const drl_particle particle = drl_particle_at(source, &run, i);
            const vec3s center = source->is_in_world ? particle.position
                                                     : drl_affine_point(&nearby, particle.position);
            const float half = particle.size / 2;
            for (int axis = 0; axis < 3; axis++) {
                plane.rows[axis][3] = center.raw[axis];
            }
            if (half != 0) {
                drl_builder_add_quad(builder, &plane, (const float[]){-half, half, half, -half},
                                     uvs, particle.color);
            }
        }
    }
}

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    const drl_triangles triangles = drl_triangles_like(&batch->look);
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_particles *source = drl_proxy_data(context->proxies, batch->slots[i]);
        const size_t count = drl_particles_count(source);
        drl_builder builder;
        DRL_TRY(drl_builder_open(&builder, emitter, 4 * count, 6 * count));
        drl_builder_follow_eye(&builder, emitter);
        add_particles(&builder, source, drl_proxy_placement(context->proxies, batch->slots[i]),
                      drl_emitter_uniforms(emitter)->eye);
        DRL_TRY(drl_builder_flush(&builder, emitter, &triangles));
    }
    return DRL_OK;
}

const drl_pathway_desc drl_portable_particles = {.emit = emit};
