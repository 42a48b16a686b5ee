#include "core/math/kernels/kernels.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

#include <cglm/struct.h>

static test_random lots = {11};

/* Mostly ordinary, with some of each sort that could part the versions. */
static float any_number(void) {
    static const float odd[] = {0, -0.0f, 1e-30f, 1e30f, -3e38f, INFINITY, NAN};
    const uint32_t lot = test_random_below(&lots, 400);
    return lot < DRL_COUNT_OF(odd) ? odd[lot] : test_random_between(&lots, -3, 3);
}

static void fill(float *values, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++) {
        values[i] = any_number();
    }
}

static void assert_same(const float *first, const float *second, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        cr_assert(first[i] == second[i] || (isnan(first[i]) && isnan(second[i])),
                  "%s gives %g, not %g", name, first[i], second[i]);
    }
}

static void compare_composing(const drl_kernels *kernels, uint32_t count) {
    drl_transform transforms[DRL_KERNEL_BATCH];
    drl_affine matrices[2][DRL_KERNEL_BATCH] = {0};
    const drl_transform *from[DRL_KERNEL_BATCH];
    drl_affine *to[2][DRL_KERNEL_BATCH];
    fill((float *)transforms, sizeof(transforms));
    for (uint32_t i = 0; i < count; i++) {
        from[i] = &transforms[count % 2 ? i : test_random_below(&lots, DRL_KERNEL_BATCH)];
        to[0][i] = &matrices[0][i];
        to[1][i] = &matrices[1][i];
    }
    kernels->compose(from, to[0], count);
    drl_scalar_kernels.compose(from, to[1], count);
    assert_same((const float *)matrices[0], (const float *)matrices[1],
                (size_t)12 * DRL_KERNEL_BATCH, kernels->name);
}

static void compare_placing(const drl_kernels *kernels, uint32_t count) {
    drl_affine placements[DRL_KERNEL_BATCH];
    float spheres[DRL_KERNEL_BATCH][4];
    drl_sphere_transforms batch = {.count = count};
    fill((float *)placements, sizeof(placements));
    fill((float *)spheres, sizeof(spheres));
    for (uint32_t i = 0; i < count; i++) {
        batch.placements[i] = &placements[i];
        batch.spheres[i] = spheres[i];
    }
    drl_sphere_batch placed[2];
    cr_assert_eq(kernels->place(&batch, placed[0]), drl_scalar_kernels.place(&batch, placed[1]));
    for (int part = 0; part < 4; part++) {
        assert_same(placed[0][part], placed[1][part], count, kernels->name);
    }
}

static void compare_with_two_steps(const drl_kernels *kernels) {
    drl_transform transforms[DRL_KERNEL_BATCH];
    float spheres[DRL_KERNEL_BATCH][4];
    drl_affine matrices[2][DRL_KERNEL_BATCH];
    const drl_transform *from[DRL_KERNEL_BATCH];
    drl_affine *to[DRL_KERNEL_BATCH];
    drl_sphere_transforms batch = {.count = DRL_KERNEL_BATCH};
    fill((float *)transforms, sizeof(transforms));
    fill((float *)spheres, sizeof(spheres));
    for (uint32_t i = 0; i < DRL_KERNEL_BATCH; i++) {
        from[i] = &transforms[i];
        to[i] = &matrices[1][i];
        batch.placements[i] = to[i];
        batch.spheres[i] = spheres[i];
    }
    drl_sphere_batch placed[2];
    drl_scalar_kernels.compose(from, to, DRL_KERNEL_BATCH);
    cr_assert_eq(kernels->compose_and_place(from, matrices[0], batch.spheres, placed[0]),
                 drl_scalar_kernels.place(&batch, placed[1]));
    assert_same((const float *)matrices[0], (const float *)matrices[1],
                (size_t)12 * DRL_KERNEL_BATCH, kernels->name);
    assert_same((const float *)placed[0], (const float *)placed[1], (size_t)4 * DRL_KERNEL_BATCH,
                kernels->name);
}

/* Returns which touch. */
static uint64_t compare_culling(const drl_kernels *kernels, uint32_t count) {
    drl_sphere_batch batch;
    drl_frustum frustum;
    fill((float *)batch, sizeof(batch));
    for (int side = 0; side < DRL_FRUSTUM_PLANES; side++) {
        for (int i = 0; i < 4; i++) {
            frustum.planes[side][i] = test_random_between(&lots, -1, 1) + (i == 3 ? 3.0f : 0);
        }
    }
    const float(*spheres)[DRL_KERNEL_BATCH] = (const float(*)[DRL_KERNEL_BATCH])batch;
    const uint64_t touching = kernels->cull(spheres, count, &frustum);
    cr_assert_eq(touching, drl_scalar_kernels.cull(spheres, count, &frustum), "%s", kernels->name);
    cr_assert_eq(kernels->cull_by_plane(spheres, count, frustum.planes[0]),
                 drl_scalar_kernels.cull_by_plane(spheres, count, frustum.planes[0]), "%s",
                 kernels->name);
    return touching;
}

Test(kernels, every_version_agrees_with_the_scalar_one_at_every_count) {
    uint32_t versions = 0;
    for (const drl_kernels *kernels = drl_kernels_at(0); kernels;
         kernels = drl_kernels_at(++versions)) {
        uint64_t ever = 0;
        for (uint32_t round = 0; round < 20 * DRL_KERNEL_BATCH; round++) {
            const uint32_t count = round % DRL_KERNEL_BATCH + 1;
            compare_composing(kernels, count);
            compare_placing(kernels, count);
            compare_with_two_steps(kernels);
            ever |= compare_culling(kernels, count);
        }
        cr_assert_eq(ever, UINT64_MAX);
    }
    cr_assert_eq(drl_kernels_at(versions - 1), &drl_scalar_kernels);
}

Test(kernels, a_placed_sphere_holds_its_points_under_shear) {
    for (int round = 0; round < 2000; round++) {
        drl_affine placement;
        for (int i = 0; i < 12; i++) {
            placement.rows[i / 4][i % 4] = test_random_between(&lots, -2, 2);
        }
        const vec3s way =
            drl_vec3(test_random_between(&lots, -1, 1), test_random_between(&lots, -1, 1), 0.3f);
        const vec3s point = glms_vec3_muladds(glms_vec3_normalize(way), 2, drl_vec3(1, 0, 5));
        float placed[4];
        drl_transform_sphere(&placement, (const float[]){1, 0, 5, 2}, placed);
        cr_assert_leq(glms_vec3_distance(drl_affine_point(&placement, point),
                                         drl_vec3(placed[0], placed[1], placed[2])),
                      placed[3] * 1.0001f);
    }
}
