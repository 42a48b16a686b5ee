/* The geometry of ik.h. Goals are in the space of the first joint's parent. */
#ifndef DRL_COMPONENTS_ANIMATION_IK_SOLVERS_H
#define DRL_COMPONENTS_ANIMATION_IK_SOLVERS_H

#include <drawlane/ik.h>

void drl_solve_look_at(const drl_look_at *settings, vec3s goal, drl_transform *joint);

/* `limb` is the shoulder, the elbow and the hand, or their like. `pole` may be NULL. */
void drl_solve_two_bones(const drl_two_bone_ik *settings, vec3s goal, const vec3s *pole,
                         drl_transform limb[3]);

#endif
