/* The kernels of vector.h, eight lanes wide. */
#include "core/math/kernels/kernels.h"

#ifdef __x86_64__

#include <float.h>
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx2"), always_inline))

enum {
    LANES = 8
};

typedef __m256 lanes;

/* Transposes each 128-bit half separately. */
KERNEL void transpose(const lanes from[4], lanes to[4]) {
    const lanes upper_left = _mm256_unpacklo_ps(from[0], from[1]);
    const lanes upper_right = _mm256_unpackhi_ps(from[0], from[1]);
    const lanes lower_left = _mm256_unpacklo_ps(from[2], from[3]);
    const lanes lower_right = _mm256_unpackhi_ps(from[2], from[3]);
    to[0] = _mm256_shuffle_ps(upper_left, lower_left, _MM_SHUFFLE(1, 0, 1, 0));
    to[1] = _mm256_shuffle_ps(upper_left, lower_left, _MM_SHUFFLE(3, 2, 3, 2));
    to[2] = _mm256_shuffle_ps(upper_right, lower_right, _MM_SHUFFLE(1, 0, 1, 0));
    to[3] = _mm256_shuffle_ps(upper_right, lower_right, _MM_SHUFFLE(3, 2, 3, 2));
}

KERNEL void load_across(const float *const from[LANES], size_t offset, lanes values[4]) {
    lanes pairs[4];
    for (int lane = 0; lane < 4; lane++) {
        pairs[lane] = _mm256_loadu2_m128(from[lane + 4] + offset, from[lane] + offset);
    }
    transpose(pairs, values);
}

KERNEL void store_across(float *const to[LANES], size_t offset, const lanes values[4]) {
    lanes pairs[4];
    transpose(values, pairs);
    for (int lane = 0; lane < 4; lane++) {
        _mm256_storeu2_m128(to[lane + 4] + offset, to[lane] + offset, pairs[lane]);
    }
}

KERNEL lanes load(const float *values) {
    return _mm256_loadu_ps(values);
}

KERNEL void store(float *values, lanes value) {
    _mm256_storeu_ps(values, value);
}

KERNEL lanes spread(float value) {
    return _mm256_set1_ps(value);
}

KERNEL lanes larger(lanes first, lanes second) {
    return _mm256_max_ps(first, second);
}

KERNEL lanes root(lanes value) {
    return _mm256_sqrt_ps(value);
}

KERNEL lanes magnitude(lanes value) {
    return _mm256_andnot_ps(spread(-0.0f), value);
}

KERNEL uint64_t bits_at_least(lanes first, lanes second) {
    return (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(first, second, _CMP_GE_OQ));
}

#include "core/math/kernels/vector.h"

const drl_kernels drl_avx2_kernels = {"AVX2", compose,      place, compose_and_place,
                                      cull,   cull_by_plane};

#endif
