/* A snapshot is the world's bodies and colliders, checked and placed in the world. Each step and
 * each query takes a new one, so no edit can be missed, and nothing but the components decides how
 * bodies move. */
#ifndef DRL_PHYSICS_SNAPSHOT_H
#define DRL_PHYSICS_SNAPSHOT_H

#include "components/physics/meshes.h"

/* Within these limits, no sum in ODE overflows and no shape collapses. */
#define DRL_MAX_COORDINATE 1e6
#define DRL_MAX_SPEED 1e4
#define DRL_MAX_GRAVITY 1e6
#define DRL_MIN_HALF_SIZE 1e-4
#define DRL_MAX_HALF_SIZE 1e5

#define DRL_NO_MOVER UINT32_MAX

typedef struct drl_placement {
    drl_affine matrix;
    drl_pose pose;
    drl_dvec scale; /* x is negative for a mirror */
} drl_placement;

/* A dynamic or kinematic body. */
typedef struct drl_mover {
    drl_entity entity;
    drl_body body;
    drl_placement start; /* of its entity */
    drl_dvec center;     /* of its mass, at the start; a kinematic body's origin */
    drl_pose pose;       /* of that centre */
    drl_dvec velocity;
    drl_dvec spin;
    drl_dvec inertia[3]; /* about the centre, along its own axes */
    double reach;        /* from the centre to its farthest point */
    bool is_supported;   /* it has had a solid contact in this step */
    bool is_carried;     /* one with a kinematic body that moves */
    uint32_t slot;       /* the solver's */
} drl_mover;

/* A collider. */
typedef struct drl_shape {
    drl_entity entity;
    drl_entity owner; /* what events and queries call it */
    uint32_t mover;
    drl_collider collider;
    drl_pose pose;
    drl_pose pose_in_mover;
    /* The box around it, along its own axes. Only a mesh's is off centre. */
    drl_dvec half_size;
    drl_dvec middle;
    drl_mesh_geoms geoms;
} drl_shape;

typedef struct drl_fault {
    drl_entity entity;
    const char *reason;
} drl_fault;

typedef struct drl_snapshot {
    DRL_ARRAY(drl_mover) movers; /* by entity index */
    DRL_ARRAY(drl_shape) shapes;
    DRL_ARRAY(drl_fault) faults; /* what was left out */
    DRL_ARRAY(uint32_t) order;
} drl_snapshot;

/* Both need ODE's lock. The second takes one active body alone, with its colliders. */
drl_result drl_snapshot_take(drl_snapshot *snapshot, const drl_world *world,
                             drl_mesh_cache *meshes);
drl_result drl_snapshot_take_body(drl_snapshot *snapshot, const drl_world *world,
                                  drl_mesh_cache *meshes, drl_entity entity);

void drl_snapshot_free(drl_snapshot *snapshot);

/* These give the reason why something cannot be simulated, or NULL. */
const char *drl_placement_read(const drl_world *world, drl_entity entity, drl_placement *placement);
const char *drl_body_fault(const drl_body *body);

/* Fills in the pose and, but for a mesh, the size of a shape whose collider is set. */
const char *drl_shape_place(drl_shape *shape, const drl_placement *placement);

/* Finds the mover's centre, inertia and reach from its shapes, and ties them to it. */
void drl_mover_assemble(drl_mover *mover, drl_shape *shapes, uint32_t count);

/* Its inertia along the world's axes. */
void drl_mover_inertia(const drl_mover *mover, drl_dvec inertia[3]);

static inline bool drl_shape_is_round(const drl_shape *shape) {
    return shape->collider.shape == DRL_COLLIDER_SPHERE ||
           shape->collider.shape == DRL_COLLIDER_CAPSULE;
}

static inline bool drl_mover_is_dynamic(const drl_mover *mover) {
    return mover && mover->body.type == DRL_BODY_DYNAMIC;
}

/* Of the mover at a point of the world. NULL stands for what is static. */
static inline drl_dvec drl_mover_velocity_at(const drl_mover *mover, drl_dvec point) {
    if (!mover) {
        return drl_dvec_all(0);
    }
    const drl_dvec arm = drl_dvec_sub(point, mover->pose.position);
    return drl_dvec_add(mover->velocity, drl_dvec_cross(mover->spin, arm));
}

static inline drl_mover *drl_mover_of(const drl_snapshot *snapshot, const drl_shape *shape) {
    return shape->mover == DRL_NO_MOVER ? NULL : &snapshot->movers.items[shape->mover];
}

#endif
