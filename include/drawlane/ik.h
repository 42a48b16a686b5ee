/* Inverse kinematics: joints that turn towards a goal. They apply as the late update ends, on top
 * of any clips, and parents before their children. They work on any entities that have transforms.
 * Move a goal with drl_edit: outside an animated model, drl_set makes the last turn permanent. */
#ifndef DRAWLANE_IK_H
#define DRAWLANE_IK_H

#include <drawlane/transform.h>

DRL_BEGIN_API

/* `point` is in the space of `entity` as it is drawn, or in the world if `entity` is none. */
typedef struct drl_goal {
    drl_entity entity;
    vec3s point;
} drl_goal;

/* Private: a joint's rotation before and after it was last turned, so that turns do not build up.
 */
typedef struct drl_turn_record {
    drl_rotation before;
    drl_rotation after;
} drl_turn_record;

/* Turns its entity, such as a head, towards a goal. */
typedef struct drl_look_at {
    drl_goal goal;
    vec3s forward; /* the joint's own axis to aim: +Z, as a glTF figure faces */
    /* 1.2: the largest turn, in radians. Past that angle the turn shrinks again, to zero for a goal
     * straight behind. Pi removes the limit. */
    float max_angle;
    float weight;           /* 1, of 0 to 1 */
    drl_turn_record record; /* private */
} drl_look_at;

#define DRL_DEFAULTS_drl_look_at DRL_DEFAULTS(.forward.z = 1, .max_angle = 1.2f, .weight = 1)
DRL_COMPONENT_DECLARE(drl_look_at);

/* Brings its entity, such as a hand or a foot, to a goal by turning its parent and its grandparent.
 * A limb that cannot reach points at the goal. */
typedef struct drl_two_bone_ik {
    drl_goal goal;
    /* With `has_pole`, the elbow or knee points towards this. Otherwise it bends as it already
     * does. */
    drl_goal pole;
    bool has_pole;
    bool keeps_rotation; /* the entity keeps its rotation in the world, as a foot stays flat */
    float weight;        /* 1, of 0 to 1 */

    /* Private. */
    drl_turn_record records[3];
    bool has_reported;
} drl_two_bone_ik;

#define DRL_DEFAULTS_drl_two_bone_ik DRL_DEFAULTS(.weight = 1)
DRL_COMPONENT_DECLARE(drl_two_bone_ik);

DRL_END_API

#endif
