/* The SIMD kernels: loops that run for every moving or visible object, in a version for each
 * instruction set. All versions do the same operations in the same order, so their results are
 * bit-identical. */
#ifndef DRL_MATH_KERNELS_KERNELS_H
#define DRL_MATH_KERNELS_KERNELS_H

#include <drawlane/math.h>

enum {
    DRL_KERNEL_BATCH = 64, /* the maximum number of elements in one call */
    DRL_FRUSTUM_PLANES = 6,
};

/* Spheres as four arrays: X, Y, Z and radius. A sphere with a NaN radius is outside
 * every frustum. */
typedef float drl_sphere_batch[4][DRL_KERNEL_BATCH];

/* Planes as (normal, distance), with unit normals that point inwards. */
typedef struct drl_frustum {
    float planes[DRL_FRUSTUM_PLANES][4];
} drl_frustum;

typedef struct drl_sphere_transforms {
    uint32_t count;
    const drl_affine *placements[DRL_KERNEL_BATCH];
    const float *spheres[DRL_KERNEL_BATCH]; /* four floats each */
} drl_sphere_transforms;

typedef struct drl_kernels {
    const char *name;
    void (*compose)(const drl_transform *const *transforms, drl_affine *const *matrices,
                    uint32_t count);
    /* Transforms bounding spheres. Each result encloses its sphere under any scale or shear.
     * Returns a bit for each matrix that mirrors. */
    uint64_t (*place)(const drl_sphere_transforms *batch, drl_sphere_batch placed);
    /* `compose` and then `place` for a whole batch, with each matrix still in registers between the
     * two. The matrices are consecutive. */
    uint64_t (*compose_and_place)(const drl_transform *const *transforms, drl_affine *matrices,
                                  const float *const *spheres, drl_sphere_batch placed);
    /* Returns a bit for each sphere that intersects the frustum. May read past `count`. */
    uint64_t (*cull)(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t count,
                     const drl_frustum *frustum);
    /* The same for one plane: a bit for each sphere that is not wholly behind it. */
    uint64_t (*cull_by_plane)(const float (*spheres)[DRL_KERNEL_BATCH], uint32_t count,
                              const float plane[4]);
} drl_kernels;

/* Lists the kernel sets that this processor supports, fastest first and scalar last. Returns NULL
 * past the end. */
const drl_kernels *drl_kernels_at(uint32_t index);

/* Transforms one sphere, with the same result as `place`. */
void drl_transform_sphere(const drl_affine *placement, const float sphere[4], float placed[4]);

extern const drl_kernels drl_scalar_kernels;
extern const drl_kernels drl_sse2_kernels;
extern const drl_kernels drl_avx2_kernels;

#endif
