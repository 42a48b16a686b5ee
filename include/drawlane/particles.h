/* Particles: squares that face the camera. Each one's whole life follows from the emitter's seed
 * and its own number, so a run is repeatable, and the CPU keeps nothing for each particle. A change
 * to these members therefore also changes the particles that are already out. */
#ifndef DRAWLANE_PARTICLES_H
#define DRAWLANE_PARTICLES_H

#include <drawlane/material.h>
#include <drawlane/transform.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

typedef enum drl_particle_shape {
    DRL_PARTICLES_IN_SPHERE, /* of no extent, a point */
    DRL_PARTICLES_IN_BOX,
    DRL_PARTICLES_IN_DISC, /* in the XZ plane */
} drl_particle_shape;

enum {
    DRL_MAX_PARTICLES = 1 << 21 /* alive in one emitter; no more are born until some die */
};

/* Particles that were born at even intervals, along a straight move of the emitter. */
typedef struct drl_particle_run {
    uint32_t first_number;
    uint32_t count;
    double first_age; /* seconds */
    double interval;
    drl_affine first_place;
    drl_affine last_place;
} drl_particle_run;

/* What an emitter remembers. The library fills it in. */
typedef struct drl_particle_history {
    drl_particle_run *runs; /* oldest first */
    uint32_t run_count;

    /* Private. */
    uint32_t run_capacity;
    uint32_t next_number;
    double owed; /* the fraction of a particle that the rate has built up */
    drl_affine last_place;
    bool has_last_place;
    bool is_orphan;    /* its entity ends with the last particle */
    bool is_in_use;    /* false only in a value that has just been read from a file */
    uint32_t ancestry; /* a hash of its entity's ancestors at `last_place`, or 0 if unknown */
} drl_particle_history;

/* Emits in the late update phase. */
typedef struct drl_particles {
    float rate;     /* a second */
    uint32_t burst; /* this many more in the next frame, which sets it back to 0 */
    uint32_t seed;
    float lifetime;           /* 1 second */
    float lifetime_variation; /* from 0 to 1: the share by which a life may be shorter */

    /* In the emitter's space. */
    drl_particle_shape shape;
    vec3s extent; /* from the centre, along each axis */
    vec3s velocity;
    float spread; /* the most speed that is added in a random direction */

    vec3s acceleration; /* in the world or the emitter's space, as the particles are */
    float drag;         /* each second, speed falls by a factor of e to this power */

    float start_size; /* 0.1 in the world, as is the next */
    float end_size;
    drl_color start_color;
    drl_color end_color;
    drl_texture texture; /* none is white */
    drl_blend blend;     /* DRL_BLEND_ALPHA */

    bool is_in_world;    /* true: they stay behind when the emitter moves */
    bool has_teleported; /* set it with a jump, which then leaves no trail */
    bool outlives_entity;
    drl_visibility visibility;
    drl_particle_history history;
    drl_material material; /* optional, as for sprites */
} drl_particles;

#define DRL_DEFAULTS_drl_particles                                                                 \
    DRL_DEFAULTS(.lifetime = 1, .start_size = 0.1f, .end_size = 0.1f,                              \
                 DRL_WHITE_DEFAULTS(start_color), DRL_WHITE_DEFAULTS(end_color),                   \
                 .blend = DRL_BLEND_ALPHA, .is_in_world = true, DRL_VISIBILITY_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_particles);

/* How many have been born and are not yet older than `lifetime`. */
uint32_t drl_particles_count(const drl_particles *emitter);

typedef struct drl_particle {
    vec3s position; /* in the world if the emitter's are */
    float size;     /* 0 once it is dead */
    drl_color color;
} drl_particle;

/* Particle `i` of a run, as it is now. For pathways, the data of a proxy of the kind "particles" is
 * a drl_particles. */
drl_particle drl_particle_at(const drl_particles *emitter, const drl_particle_run *run, uint32_t i);

DRL_END_API

#endif
