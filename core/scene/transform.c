/* Single transforms, and their conversion to and from matrices. */
#include "core/scene/affine.h"

#include <cglm/struct.h>

static const drl_rotation no_rotation = {{0, 0, 0, 1}};

/* Through doubles, as the square of a very small or large float is not a float. */
static float length_of(vec3s vector) {
    const double x = (double)vector.x;
    const double y = (double)vector.y;
    const double z = (double)vector.z;
    return (float)sqrt(x * x + y * y + z * z);
}

static bool normalise(vec3s *vector) {
    const float length = length_of(*vector);
    if (!(length > 0) || !isfinite(length)) {
        return false;
    }
    *vector = glms_vec3_divs(*vector, length);
    return true;
}

drl_rotation drl_rotation_about(vec3s axis, float radians) {
    if (!normalise(&axis)) {
        return no_rotation;
    }
    return drl_rotation_from_versor(glms_quatv(radians, axis));
}

void drl_transform_rotate(drl_transform *transform, vec3s axis, float radians) {
    const versors turn = drl_rotation_to_versor(drl_rotation_about(axis, radians));
    const versors turned = glms_quat_mul(turn, drl_rotation_to_versor(transform->rotation));
    transform->rotation = drl_rotation_from_versor(glms_quat_normalize(turned));
}

static drl_rotation rotation_of_axes(vec3s x, vec3s y, vec3s z) {
    return drl_rotation_from_versor(glms_quat_normalize(glms_mat3_quat((mat3s){.col = {x, y, z}})));
}

/* A unit vector at right angles to the unit vector `axis`, as close to `wish` as can be. */
static vec3s perpendicular(vec3s axis, vec3s wish) {
    vec3s rest = glms_vec3_sub(wish, glms_vec3_scale(axis, glms_vec3_dot(wish, axis)));
    if (length_of(rest) < 1e-4f) {
        rest = glms_vec3_cross(axis, fabsf(axis.y) < 0.9f ? DRL_UP : DRL_RIGHT);
    }
    normalise(&rest);
    return rest;
}

void drl_transform_look_at(drl_transform *transform, vec3s target, vec3s up) {
    vec3s back = glms_vec3_sub(transform->position, target);
    if (!normalise(&back)) {
        return;
    }
    if (!normalise(&up)) {
        up = DRL_UP;
    }
    vec3s right = glms_vec3_cross(up, back);
    if (length_of(right) < 1e-6f || !normalise(&right)) {
        right = DRL_RIGHT;
    }
    right = perpendicular(back, right);
    transform->rotation = rotation_of_axes(right, glms_vec3_cross(back, right), back);
}

vec3s drl_transform_direction(const drl_transform *transform, vec3s direction) {
    return glms_quat_rotatev(drl_rotation_to_versor(transform->rotation), direction);
}

drl_affine drl_transform_to_affine(const drl_transform *transform) {
    return drl_affine_compose(transform);
}

drl_transform drl_transform_from_affine(const drl_affine *affine) {
    drl_transform transform = {.position = drl_affine_position(affine), .rotation = no_rotation};
    vec3s axes[3];
    int first = -1;
    for (int i = 2; i >= 0; i--) {
        axes[i] = drl_affine_column(affine, i);
        transform.scale.raw[i] = length_of(axes[i]);
        if (normalise(&axes[i])) {
            first = i;
        }
    }
    if (first < 0) {
        return transform;
    }
    if (glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0) {
        transform.scale.x = -transform.scale.x;
        axes[0] = glms_vec3_negate(axes[0]);
    }
    /* An axis that is scaled to nothing follows from the others. */
    const int second = (first + 1) % 3;
    const int third = (first + 2) % 3;
    if (transform.scale.raw[second] == 0) {
        axes[second] = glms_vec3_cross(axes[third], axes[first]);
    }
    axes[second] = perpendicular(axes[first], axes[second]);
    axes[third] = glms_vec3_cross(axes[first], axes[second]);
    transform.rotation = rotation_of_axes(axes[0], axes[1], axes[2]);
    return transform;
}

bool drl_affine_invert(const drl_affine *affine, drl_affine *inverse) {
    const float reciprocal = 1 / drl_affine_determinant(affine);
    if (!isfinite(reciprocal) || reciprocal == 0) {
        return false;
    }
    drl_affine result;
    for (int row = 0; row < 3; row++) {
        const vec3s normal = glms_vec3_cross(drl_affine_column(affine, (row + 1) % 3),
                                             drl_affine_column(affine, (row + 2) % 3));
        const vec3s scaled = glms_vec3_scale(normal, reciprocal);
        memcpy(result.rows[row], scaled.raw, sizeof(scaled.raw));
        result.rows[row][3] = -glms_vec3_dot(scaled, drl_affine_position(affine));
    }
    *inverse = result;
    return true;
}
