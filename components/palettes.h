/* Palettes: the skinning matrices of skeletal meshes, worked out after each update of the world
 * matrices.
 *
 * A character is often several meshes with the same joints and the same placement. Neighbours in
 * their pool that are alike in this way share one palette. */
#ifndef DRL_COMPONENTS_PALETTES_H
#define DRL_COMPONENTS_PALETTES_H

#include <drawlane/skeletal_mesh.h>

/* One allocation: this header, and then the component's copies of its joint list and its morph
 * weights. */
typedef struct drl_pose {
    uint32_t joint_count;
    uint32_t morph_count;
    uint64_t skin; /* equal for meshes that have equal joint lists; 0 after an edit */
    const struct drl_palettes *palettes; /* NULL until the first update */
    uint32_t palette;                    /* an index into those */
    bool is_out_of_memory;               /* in the last update */
} drl_pose;

typedef struct drl_palette_view {
    const drl_affine *matrices;
    uint32_t count; /* the mesh's other joints are at rest */
    uint32_t id;    /* as `palette_id` in drl_pose_data */
    bool is_finite;
    bool mirrors; /* some matrix does */
} drl_palette_view;

drl_palette_view drl_palette_of(const drl_pose *pose);

/* Updates all palettes, and marks the meshes whose poses have changed. `mesh_type` is that of
 * drl_skeletal_mesh, whose file depends on this one. */
void drl_palettes_update(drl_world *world, drl_type *mesh_type);

#endif
