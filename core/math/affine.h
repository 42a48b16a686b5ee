/* The arithmetic of world matrices, inline for the loops that use it. */
#ifndef DRL_MATH_AFFINE_H
#define DRL_MATH_AFFINE_H

#include <drawlane/math.h>

#include <string.h>

#define DRL_AFFINE_IDENTITY                                                                        \
    {                                                                                              \
        {                                                                                          \
            {1, 0, 0, 0}, {0, 1, 0, 0}, {                                                          \
                0, 0, 1, 0                                                                         \
            }                                                                                      \
        }                                                                                          \
    }

static inline drl_affine drl_affine_compose(const drl_transform *transform) {
    const drl_rotation q = transform->rotation;
    const vec3s scale = transform->scale;
    const vec3s position = transform->position;
    const float xx = 2 * q.x * q.x;
    const float yy = 2 * q.y * q.y;
    const float zz = 2 * q.z * q.z;
    const float xy = 2 * q.x * q.y;
    const float xz = 2 * q.x * q.z;
    const float yz = 2 * q.y * q.z;
    const float wx = 2 * q.x * q.w;
    const float wy = 2 * q.y * q.w;
    const float wz = 2 * q.z * q.w;
    return (drl_affine){{
        {(1 - yy - zz) * scale.x, (xy - wz) * scale.y, (xz + wy) * scale.z, position.x},
        {(xy + wz) * scale.x, (1 - xx - zz) * scale.y, (yz - wx) * scale.z, position.y},
        {(xz - wy) * scale.x, (yz + wx) * scale.y, (1 - xx - yy) * scale.z, position.z},
    }};
}

static inline drl_affine drl_affine_multiply(const drl_affine *outer, const drl_affine *inner) {
    /* A whole row at a time, which compilers do not always find by themselves. */
    typedef float row_vector __attribute__((vector_size(4 * sizeof(float))));
    const row_vector last_row = {0, 0, 0, 1};
    row_vector rows[3];
    memcpy(rows, inner->rows, sizeof(rows));
    drl_affine product;
    for (int row = 0; row < 3; row++) {
        const float *factors = outer->rows[row];
        const row_vector sum = factors[0] * rows[0] + factors[1] * rows[1] + factors[2] * rows[2] +
                               factors[3] * last_row;
        memcpy(product.rows[row], &sum, sizeof(sum));
    }
    return product;
}

/* Transforms a direction or an offset, which the matrix's position does not affect. */
static inline vec3s drl_affine_vector(const drl_affine *affine, vec3s vector) {
    vec3s moved;
    for (int i = 0; i < 3; i++) {
        const float *row = affine->rows[i];
        moved.raw[i] = row[0] * vector.x + row[1] * vector.y + row[2] * vector.z;
    }
    return moved;
}

/* Compares bit for bit, so that a matrix with a NaN still equals itself. */
static inline bool drl_affine_equal(const drl_affine *first, const drl_affine *second) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(first, second, sizeof(*first)) == 0;
}

/* Likewise. */
static inline bool drl_transforms_are_identical(const drl_transform *first,
                                                const drl_transform *second) {
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(first, second, sizeof(*first)) == 0;
}

/* Negative if the matrix mirrors. */
static inline float drl_affine_determinant(const drl_affine *affine) {
    const float(*m)[4] = affine->rows;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
           m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

/* Returns false if the matrix is singular. */
bool drl_affine_invert(const drl_affine *affine, drl_affine *inverse);

#endif
