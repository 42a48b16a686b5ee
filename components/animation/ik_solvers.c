#include "components/animation/ik_solvers.h"

#include "core/math/decompose.h"
#include "core/math/rotations.h"

/* `turn` is a rotation vector in the space of the joint's parent. */
static void turn_joint(drl_transform *joint, vec3s turn) {
    if (glms_vec3_isvalid(turn)) {
        joint->rotation = drl_rotation_multiply(drl_rotation_from_vector(turn), joint->rotation);
    }
}

/* Takes an offset from a joint's own space into its parent's. */
static vec3s offset_in_parent(const drl_transform *joint, vec3s offset) {
    return drl_rotate(joint->rotation, glms_vec3_mul(offset, joint->scale));
}

/* Like drl_turn_between. For opposite directions it takes half a turn, about Y if it can. */
static vec3s turn_towards(vec3s from, vec3s to) {
    const vec3s turn = drl_turn_between(from, to);
    if (glms_vec3_norm2(turn) > 0 || !(glms_vec3_dot(from, to) < 0)) {
        return turn;
    }
    return glms_vec3_scale(drl_perpendicular(glms_vec3_normalize(from), DRL_UP), GLM_PIf);
}

void drl_solve_look_at(const drl_look_at *settings, vec3s goal, drl_transform *joint) {
    const vec3s turn = turn_towards(offset_in_parent(joint, settings->forward),
                                    glms_vec3_sub(goal, joint->position));
    const float angle = fminf(glms_vec3_norm(turn), GLM_PIf);
    const float most = fmaxf(settings->max_angle, 0);
    /* Straight behind, the shorter way changes sides. The turn is zero there, so nothing jumps. */
    const float allowed = angle <= most ? angle : most * (GLM_PIf - angle) / (GLM_PIf - most);
    if (angle > 0) {
        turn_joint(joint, glms_vec3_scale(turn, glm_clamp_zo(settings->weight) * allowed / angle));
    }
}

/* From the shoulder to the hand, in the shoulder's own space. */
static vec3s reach_of(const drl_transform limb[3]) {
    return glms_vec3_add(limb[1].position, offset_in_parent(&limb[1], limb[2].position));
}

/* Opens or closes the elbow until the hand is that far from the shoulder, by the law of cosines. */
static void bend_elbow(drl_transform limb[3], float distance) {
    const vec3s upper = glms_vec3_negate(limb[1].position);
    const vec3s lower = offset_in_parent(&limb[1], limb[2].position);
    const float lengths = glms_vec3_norm(upper) * glms_vec3_norm(lower);
    if (!(lengths > 0)) {
        return;
    }
    const float cosine =
        (glms_vec3_norm2(upper) + glms_vec3_norm2(lower) - distance * distance) / (2 * lengths);
    vec3s axis = glms_vec3_cross(upper, lower);
    const float angle = atan2f(glms_vec3_norm(axis), glms_vec3_dot(upper, lower));
    /* A straight limb has no plane of its own, so it bends about the elbow's X axis if it can. */
    const float straight = 1e-4f;
    axis = glms_vec3_norm(axis) > straight * lengths
               ? glms_vec3_normalize(axis)
               : drl_perpendicular(glms_vec3_normalize(upper),
                                   drl_rotate(limb[1].rotation, DRL_RIGHT));
    turn_joint(&limb[1], glms_vec3_scale(axis, acosf(glm_clamp(cosine, -1, 1)) - angle));
}

static vec3s across(vec3s vector, vec3s axis) {
    return glms_vec3_muladds(axis, -glms_vec3_dot(vector, axis), vector);
}

/* Swivels the limb about the line from its shoulder to its hand. */
static void point_elbow(drl_transform limb[3], vec3s pole, float weight) {
    const vec3s axis = glms_vec3_normalize(offset_in_parent(&limb[0], reach_of(limb)));
    const vec3s elbow = across(offset_in_parent(&limb[0], limb[1].position), axis);
    const vec3s wanted = across(glms_vec3_sub(pole, limb[0].position), axis);
    const float angle =
        atan2f(glms_vec3_dot(glms_vec3_cross(elbow, wanted), axis), glms_vec3_dot(elbow, wanted));
    /* The side that a straight limb bends to is only rounding. */
    const float straight = 1e-3f;
    if (glms_vec3_norm(elbow) >
        straight * glms_vec3_norm(offset_in_parent(&limb[0], limb[1].position))) {
        turn_joint(&limb[0], glms_vec3_scale(axis, angle * weight));
    }
}

void drl_solve_two_bones(const drl_two_bone_ik *settings, vec3s goal, const vec3s *pole,
                         drl_transform limb[3]) {
    const float weight = glm_clamp_zo(settings->weight);
    const drl_rotation forearm = drl_rotation_multiply(limb[0].rotation, limb[1].rotation);
    const vec3s wanted = glms_vec3_lerp(offset_in_parent(&limb[0], reach_of(limb)),
                                        glms_vec3_sub(goal, limb[0].position), weight);
    bend_elbow(limb, glms_vec3_norm(wanted) / (glms_vec3_hadd(glms_vec3_abs(limb[0].scale)) / 3));
    turn_joint(&limb[0], turn_towards(offset_in_parent(&limb[0], reach_of(limb)), wanted));
    if (pole) {
        point_elbow(limb, *pole, weight);
    }
    if (settings->keeps_rotation) {
        const drl_rotation turned = drl_rotation_multiply(limb[0].rotation, limb[1].rotation);
        limb[2].rotation = drl_rotation_multiply(
            drl_rotation_multiply(drl_rotation_inverse(turned), forearm), limb[2].rotation);
    }
}
