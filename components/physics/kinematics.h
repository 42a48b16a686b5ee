/* A kinematic body that is moved by its transform travels to the new pose, so that it pushes and
 * carries other bodies. A move made in a fixed step takes that step. One made in the frame, as by a
 * clip, takes as long as the frames since the last one did, so that the speed is the same at any
 * frame rate. */
#ifndef DRL_PHYSICS_KINEMATICS_H
#define DRL_PHYSICS_KINEMATICS_H

#include "components/physics/state.h"

/* Call it before the first step of a frame. A move since the last such call has taken one of two
 * durations: that of the frames before this one, as in an update, or that of the frames up to its
 * end, as in a loop that moves and then advances. Each body takes the one that gives it the more
 * even speed. */
void drl_kinematics_sample(drl_physics *physics, const double durations[2]);

/* Puts a loaded body back at the pose that it had reached, `seconds` behind its transform. */
void drl_kinematic_resume(drl_mover *mover, const drl_dpose *pose, double seconds);

/* Sets the mover's `motion` for a step, and puts its shapes where that step begins. */
void drl_kinematic_begin_step(drl_physics *physics, drl_mover *mover, double seconds);

/* The motion that the program has given the body through its velocities. */
drl_motion drl_kinematic_own_motion(const drl_mover *mover);

/* Call it once `placed` is up to date. Puts the shapes there, for queries, and sets `may_sleep`. */
void drl_kinematic_end_step(drl_physics *physics, drl_mover *mover);

#endif
