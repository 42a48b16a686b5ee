/* Changes the velocities of movers to suit their contacts. All calls need ODE's lock. */
#ifndef DRL_PHYSICS_SOLVER_H
#define DRL_PHYSICS_SOLVER_H

#include "components/physics/geoms.h"

typedef struct drl_contact {
    drl_mover *movers[2]; /* NULL for what is static; at least one is dynamic */
    drl_contact_point point;
    double friction;
    double least_parting; /* the speed along the normal that they must have afterwards */
    double slack;         /* the depth that is left alone */
    bool is_hidden;
} drl_contact;

/* A contact of a sphere or a capsule with a box or a mesh. */
typedef struct drl_rolling {
    uint32_t contact;
    uint32_t shape; /* the round one */
    int side;       /* which of the two that is */
    double radius;
    double depth;
} drl_rolling;

typedef struct drl_solver_slot {
    dBodyID body;
    drl_mover *mover; /* that has it, during a solve */
} drl_solver_slot;

typedef struct drl_solver {
    dWorldID world;
    dJointGroupID joints;
    DRL_ARRAY(drl_solver_slot) slots;
    DRL_ARRAY(drl_contact) contacts;
    DRL_ARRAY(drl_rolling) rollings;
} drl_solver;

void drl_solver_create(drl_solver *solver);
void drl_solver_destroy(drl_solver *solver);

/* Drops the contacts of rollings that are with seams in a flat surface. */
void drl_seams_smooth(drl_solver *solver);

drl_result drl_solver_run(drl_solver *solver, double seconds);

/* Of the first mover against the second, at the contact. */
static inline drl_dvec drl_contact_velocity(const drl_contact *contact) {
    return drl_dvec_sub(drl_mover_velocity_at(contact->movers[0], contact->point.position),
                        drl_mover_velocity_at(contact->movers[1], contact->point.position));
}

#endif
