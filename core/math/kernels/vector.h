/* The kernels of scalar.c, for any width. The file that includes this defines LANES, the type
 * `lanes` of that many floats, KERNEL for each function, and these:
 *
 *     load_across    the four floats at each lane's address, as four vectors
 *     store_across   the reverse
 *     load, store, spread, larger, root, magnitude
 *     bits_at_least  a bit for each lane in which the first is at least the second */

/* Prefetches. Large updates usually read their arrays in order, and wait for memory longer than
 * they compute. */
KERNEL void fetch_ahead(const void *first, const void *last, size_t element_size) {
    const size_t distance = 2048;
    const size_t line = 64;
    if ((const char *)last - (const char *)first == (ptrdiff_t)((LANES - 1) * element_size)) {
        for (size_t offset = 0; offset < LANES * element_size; offset += line) {
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the array. */
            __builtin_prefetch((const void *)((uintptr_t)first + distance + offset));
        }
    }
}

KERNEL uint64_t first_bits(uint64_t bits, uint32_t count) {
    return count < 64 ? bits & ((UINT64_C(1) << count) - 1) : bits;
}

typedef struct matrix_lanes {
    lanes m[3][4];
} matrix_lanes;

/* Stores the matrices, and also returns them. */
KERNEL matrix_lanes compose_lanes(const float *const from[LANES], float *const to[LANES]) {
    fetch_ahead(from[0], from[LANES - 1], sizeof(drl_transform));
    fetch_ahead(to[0], to[LANES - 1], sizeof(drl_affine));
    lanes position[4];
    lanes q[4];
    lanes scale[4]; /* x, y and z are in elements 1 to 3 */
    load_across(from, 0, position);
    load_across(from, 3, q);
    load_across(from, 6, scale);
    const lanes xx = 2 * q[0] * q[0];
    const lanes yy = 2 * q[1] * q[1];
    const lanes zz = 2 * q[2] * q[2];
    const lanes xy = 2 * q[0] * q[1];
    const lanes xz = 2 * q[0] * q[2];
    const lanes yz = 2 * q[1] * q[2];
    const lanes wx = 2 * q[0] * q[3];
    const lanes wy = 2 * q[1] * q[3];
    const lanes wz = 2 * q[2] * q[3];
    const matrix_lanes matrix = {{
        {(1 - yy - zz) * scale[1], (xy - wz) * scale[2], (xz + wy) * scale[3], position[0]},
        {(xy + wz) * scale[1], (1 - xx - zz) * scale[2], (yz - wx) * scale[3], position[1]},
        {(xz - wy) * scale[1], (yz + wx) * scale[2], (1 - xx - yy) * scale[3], position[2]},
    }};
    for (size_t row = 0; row < 3; row++) {
        store_across(to, 4 * row, matrix.m[row]);
    }
    return matrix;
}

KERNEL void compose(const drl_transform *const *transforms, drl_affine *const *matrices,
                    uint32_t count) {
    uint32_t first = 0;
    for (; first + LANES <= count; first += LANES) {
        const float *from[LANES];
        float *to[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            from[lane] = (const float *)transforms[first + lane];
            to[lane] = (float *)matrices[first + lane];
        }
        compose_lanes(from, to);
    }
    drl_scalar_kernels.compose(transforms + first, matrices + first, count - first);
}

KERNEL lanes dot_of_axes(const matrix_lanes *affine, int first, int second) {
    const lanes(*m)[4] = affine->m;
    return m[0][first] * m[0][second] + m[1][first] * m[1][second] + m[2][first] * m[2][second];
}

KERNEL lanes greatest_stretch(const matrix_lanes *placement) {
    const lanes xy = magnitude(dot_of_axes(placement, 0, 1));
    const lanes xz = magnitude(dot_of_axes(placement, 0, 2));
    const lanes yz = magnitude(dot_of_axes(placement, 1, 2));
    const lanes along_x = dot_of_axes(placement, 0, 0) + xy + xz;
    const lanes along_y = dot_of_axes(placement, 1, 1) + xy + yz;
    const lanes along_z = dot_of_axes(placement, 2, 2) + xz + yz;
    return root(larger(along_x, larger(along_y, along_z)));
}

KERNEL lanes determinant(const matrix_lanes *affine) {
    const lanes(*m)[4] = affine->m;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
           m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

/* Fills the spheres of `placed` from `first` on. Returns a bit for each whose matrix mirrors. */
KERNEL uint64_t place_lanes(const matrix_lanes *placement, const float *const own[LANES],
                            drl_sphere_batch placed, uint32_t first) {
    lanes sphere[4];
    lanes results[4];
    load_across(own, 0, sphere);
    for (size_t row = 0; row < 3; row++) {
        const lanes *m = placement->m[row];
        results[row] = m[0] * sphere[0] + m[1] * sphere[1] + m[2] * sphere[2] + m[3];
    }
    results[3] = sphere[3] * greatest_stretch(placement);
    /* Adds zero if the sum is finite, and NaN otherwise. */
    results[3] += 0 * (results[0] + results[1] + results[2] + results[3]);
    for (int i = 0; i < 4; i++) {
        store(&placed[i][first], results[i]);
    }
    return bits_at_least(spread(-FLT_TRUE_MIN), determinant(placement)) << first;
}

KERNEL uint64_t place(const drl_sphere_transforms *batch, drl_sphere_batch placed) {
    uint64_t mirrors = 0;
    for (uint32_t first = 0; first < batch->count; first += LANES) {
        const float *matrices[LANES];
        const float *own[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            /* Lanes past the end of the batch repeat its last element. */
            const uint32_t i = first + lane < batch->count ? first + lane : batch->count - 1;
            matrices[lane] = (const float *)batch->placements[i];
            own[lane] = batch->spheres[i];
        }
        fetch_ahead(matrices[0], matrices[LANES - 1], sizeof(drl_affine));
        matrix_lanes placement;
        for (size_t row = 0; row < 3; row++) {
            load_across(matrices, 4 * row, placement.m[row]);
        }
        mirrors |= place_lanes(&placement, own, placed, first);
    }
    return first_bits(mirrors, batch->count);
}

KERNEL uint64_t compose_and_place(const drl_transform *const *transforms, drl_affine *matrices,
                                  const float *const *spheres, drl_sphere_batch placed) {
    uint64_t mirrors = 0;
    for (uint32_t first = 0; first < DRL_KERNEL_BATCH; first += LANES) {
        const float *from[LANES];
        float *to[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            from[lane] = (const float *)transforms[first + lane];
            to[lane] = (float *)&matrices[first + lane];
        }
        const matrix_lanes placement = compose_lanes(from, to);
        mirrors |= place_lanes(&placement, spheres + first, placed, first);
    }
    return mirrors;
}

KERNEL uint64_t touches_plane(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t first,
                              const float plane[4]) {
    const lanes distance = plane[0] * load(&spheres[0][first]) +
                           plane[1] * load(&spheres[1][first]) +
                           plane[2] * load(&spheres[2][first]) + plane[3];
    return bits_at_least(distance, -load(&spheres[3][first]));
}

KERNEL uint64_t cull(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t count,
                     const drl_frustum *frustum) {
    uint64_t touching = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        uint64_t touches = UINT64_MAX;
        for (int side = 0; side < DRL_FRUSTUM_PLANES; side++) {
            touches &= touches_plane(spheres, first, frustum->planes[side]);
        }
        touching |= touches << first;
    }
    return first_bits(touching, count);
}

KERNEL uint64_t cull_by_plane(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t count,
                              const float plane[4]) {
    uint64_t touching = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        touching |= touches_plane(spheres, first, plane) << first;
    }
    return first_bits(touching, count);
}
