/* The kernels in plain C: the reference for the SIMD versions. */
#include "core/math/affine.h"
#include "core/math/kernels/kernels.h"

#include <math.h>

static void compose(const drl_transform *const *transforms, drl_affine *const *matrices,
                    uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *matrices[i] = drl_affine_compose(transforms[i]);
    }
}

static float larger(float first, float second) {
    return first > second ? first : second;
}

static float dot_of_axes(const drl_affine *affine, int first, int second) {
    const float(*m)[4] = affine->rows;
    return m[0][first] * m[0][second] + m[1][first] * m[1][second] + m[2][first] * m[2][second];
}

/* Returns an upper bound on how much the matrix stretches any direction. This is Gershgorin's bound
 * on the Gram matrix of the axes, which equals the longest axis when the axes are perpendicular. */
static float greatest_stretch(const drl_affine *placement) {
    const float xy = fabsf(dot_of_axes(placement, 0, 1));
    const float xz = fabsf(dot_of_axes(placement, 0, 2));
    const float yz = fabsf(dot_of_axes(placement, 1, 2));
    const float along_x = dot_of_axes(placement, 0, 0) + xy + xz;
    const float along_y = dot_of_axes(placement, 1, 1) + xy + yz;
    const float along_z = dot_of_axes(placement, 2, 2) + xz + yz;
    return sqrtf(larger(along_x, larger(along_y, along_z)));
}

void drl_transform_sphere(const drl_affine *placement, const float sphere[4], float placed[4]) {
    const vec3s center = drl_affine_point(placement, drl_vec3(sphere[0], sphere[1], sphere[2]));
    const float radius = sphere[3] * greatest_stretch(placement);
    memcpy(placed, center.raw, sizeof(center.raw));
    placed[3] = isfinite(center.x + center.y + center.z + radius) ? radius : NAN;
}

static uint64_t place(const drl_sphere_transforms *batch, drl_sphere_batch placed) {
    uint64_t mirrors = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        float sphere[4];
        drl_transform_sphere(batch->placements[i], batch->spheres[i], sphere);
        for (int part = 0; part < 4; part++) {
            placed[part][i] = sphere[part];
        }
        mirrors |= (uint64_t)(drl_affine_determinant(batch->placements[i]) < 0) << i;
    }
    return mirrors;
}

static uint64_t compose_and_place(const drl_transform *const *transforms, drl_affine *matrices,
                                  const float *const *spheres, drl_sphere_batch placed) {
    drl_sphere_transforms batch = {.count = DRL_KERNEL_BATCH};
    for (uint32_t i = 0; i < DRL_KERNEL_BATCH; i++) {
        matrices[i] = drl_affine_compose(transforms[i]);
        batch.placements[i] = &matrices[i];
        batch.spheres[i] = spheres[i];
    }
    return place(&batch, placed);
}

static uint64_t cull_by_plane(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t count,
                              const float plane[4]) {
    uint64_t touching = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float distance = plane[0] * spheres[0][i] + plane[1] * spheres[1][i] +
                               plane[2] * spheres[2][i] + plane[3];
        touching |= (uint64_t)(distance >= -spheres[3][i]) << i;
    }
    return touching;
}

static uint64_t cull(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t count,
                     const drl_frustum *frustum) {
    uint64_t touching = UINT64_MAX;
    for (int side = 0; side < DRL_FRUSTUM_PLANES; side++) {
        touching &= cull_by_plane(spheres, count, frustum->planes[side]);
    }
    return touching;
}

const drl_kernels drl_scalar_kernels = {"scalar",          compose, place,
                                        compose_and_place, cull,    cull_by_plane};
