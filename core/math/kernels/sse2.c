/* The kernels of vector.h, four lanes wide. */
#include "core/math/kernels/kernels.h"

#ifdef __x86_64__

#include <float.h>
#include <immintrin.h>

#define KERNEL static inline __attribute__((always_inline))

enum {
    LANES = 4
};

typedef __m128 lanes;

KERNEL void load_across(const float *const from[LANES], size_t offset, lanes values[4]) {
    for (int lane = 0; lane < LANES; lane++) {
        values[lane] = _mm_loadu_ps(from[lane] + offset);
    }
    _MM_TRANSPOSE4_PS(values[0], values[1], values[2], values[3]);
}

KERNEL void store_across(float *const to[LANES], size_t offset, const lanes values[4]) {
    lanes turned[4] = {values[0], values[1], values[2], values[3]};
    _MM_TRANSPOSE4_PS(turned[0], turned[1], turned[2], turned[3]);
    for (int lane = 0; lane < LANES; lane++) {
        _mm_storeu_ps(to[lane] + offset, turned[lane]);
    }
}

KERNEL lanes load(const float *values) {
    return _mm_loadu_ps(values);
}

KERNEL void store(float *values, lanes value) {
    _mm_storeu_ps(values, value);
}

KERNEL lanes spread(float value) {
    return _mm_set1_ps(value);
}

KERNEL lanes larger(lanes first, lanes second) {
    return _mm_max_ps(first, second);
}

KERNEL lanes root(lanes value) {
    return _mm_sqrt_ps(value);
}

KERNEL lanes magnitude(lanes value) {
    return _mm_andnot_ps(spread(-0.0f), value);
}

KERNEL uint64_t bits_at_least(lanes first, lanes second) {
    return (uint64_t)_mm_movemask_ps(_mm_cmpge_ps(first, second));
}

#include "core/math/kernels/vector.h"

const drl_kernels drl_sse2_kernels = {"SSE2", compose,      place, compose_and_place,
                                      cull,   cull_by_plane};

#endif
