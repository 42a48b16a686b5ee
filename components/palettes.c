#include "components/palettes.h"

#include "components/skinning.h"
#include "core/base/array.h"
#include "core/ecs/pool_rows.h"
#include "core/ecs/reader.h"
#include "core/ecs/threads.h"
#include "core/ecs/types.h"
#include "core/ecs/values.h"
#include "core/math/affine.h"
#include "core/math/eye_space.h"
#include "core/transform/matrices.h"

enum {
    /* With fewer than two jobs of this size, waking a worker costs more than it saves. */
    PALETTES_IN_JOB = 128
};

typedef struct palette {
    const drl_joint *joints;     /* these two hold only during an update */
    const drl_affine *placement; /* of its meshes */
    drl_range matrices;
    bool is_finite;
    bool mirrors;
    bool has_changed;
} palette;

/* A private singleton component. */
typedef struct drl_palettes {
    drl_reader *edits; /* to skeletal meshes, made outside this system */
    uint64_t last_skin;
    DRL_ARRAY(palette) palettes;
    DRL_ARRAY(drl_affine) matrices;
    const drl_world *world;
    const drl_pool *world_matrices;
} drl_palettes;

static void free_palettes(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    drl_palettes *self = value;
    DRL_ARRAY_FREE(&self->palettes);
    DRL_ARRAY_FREE(&self->matrices);
}

DRL_COMPONENT_DEFINE(drl_palettes, .destroy = free_palettes, .is_private = true);

static const drl_affine identity = DRL_AFFINE_IDENTITY;

drl_palette_view drl_palette_of(const drl_pose *pose) {
    if (!pose || !pose->palettes || pose->palette >= pose->palettes->palettes.count) {
        return (drl_palette_view){.is_finite = true};
    }
    const palette *own = &pose->palettes->palettes.items[pose->palette];
    const uint32_t count =
        own->matrices.count < pose->joint_count ? own->matrices.count : pose->joint_count;
    const drl_affine *matrices =
        count ? &pose->palettes->matrices.items[own->matrices.first] : NULL;
    return (drl_palette_view){matrices, count, pose->palette + 1, own->is_finite, own->mirrors};
}

/* NULL when memory runs out. */
static drl_palettes *find_palettes(drl_world *world, drl_type *mesh_type) {
    drl_pool *pool = drl_pool_ensure(world, DRL_TYPE(drl_palettes));
    if (!pool || (pool->count == 0 && drl_put_now(world, DRL_SINGLETONS, pool, NULL) != DRL_OK)) {
        return NULL;
    }
    drl_palettes *self = drl_pool_value(pool, 0);
    self->edits = self->edits ? self->edits : drl_lossy_reader_create(world, mesh_type);
    self->world = world;
    self->world_matrices = drl_pool_find(world, DRL_TYPE(drl_matrix));
    return self->edits ? self : NULL;
}

static void forget_edited_skins(drl_reader *edits) {
    drl_changes changes = drl_reader_look(edits);
    while (drl_changes_next(&changes)) {
        const drl_skeletal_mesh *meshes = changes.values;
        for (uint32_t i = 0; i < changes.count; i++) {
            if (meshes[i].pose) {
                meshes[i].pose->skin = 0;
            }
        }
    }
}

static uint32_t joint_count_of(const drl_skeletal_mesh *mesh) {
    return mesh->joint_count < mesh->pose->joint_count ? mesh->joint_count
                                                       : mesh->pose->joint_count;
}

/* `previous` is the mesh before it in the pool, or NULL. */
static void identify_skin(drl_palettes *self, const drl_skeletal_mesh *mesh,
                          const drl_skeletal_mesh *previous) {
    const uint32_t count = joint_count_of(mesh);
    const bool is_same =
        previous && count > 0 && joint_count_of(previous) == count &&
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
        memcmp(previous->joints, mesh->joints, count * sizeof(drl_joint)) == 0;
    mesh->pose->skin = is_same ? previous->pose->skin : ++self->last_skin;
}

/* Makes `palettes[index]` one for this mesh, at `first_matrix`. */
static bool start_palette(drl_palettes *self, uint32_t index, const drl_skeletal_mesh *mesh,
                          const drl_affine *placement, uint32_t first_matrix) {
    const drl_range matrices = {first_matrix, joint_count_of(mesh)};
    if (!DRL_ARRAY_EXTEND(&self->palettes, index + 1) ||
        !DRL_ARRAY_EXTEND(&self->matrices, (size_t)matrices.first + matrices.count)) {
        return false;
    }
    palette *own = &self->palettes.items[index];
    const bool has_moved =
        own->matrices.first != matrices.first || own->matrices.count != matrices.count;
    *own = (palette){mesh->joints, placement, matrices, .has_changed = has_moved};
    return true;
}

/* Gives each active mesh its palette. False when memory runs out. */
static bool assign_palettes(drl_palettes *self, const drl_pool *pool) {
    const drl_skeletal_mesh *previous = NULL;
    uint32_t count = 0;
    uint32_t matrix_count = 0;
    for (uint32_t row = 0; row < drl_pool_active_count(pool); row++) {
        const drl_skeletal_mesh *mesh = drl_pool_value(pool, row);
        drl_pose *pose = mesh->pose;
        if (!pose) {
            continue;
        }
        if (!pose->skin) {
            identify_skin(self, mesh, previous);
        }
        const uint32_t matrix_row = drl_pool_row(self->world_matrices, pool->indices[row]);
        const drl_affine *placement =
            matrix_row == DRL_NO_ROW ? &identity : drl_pool_value(self->world_matrices, matrix_row);
        if (!previous || previous->pose->skin != pose->skin ||
            !drl_affine_equal(self->palettes.items[count - 1].placement, placement)) {
            if (!start_palette(self, count++, mesh, placement, matrix_count)) {
                return false;
            }
            matrix_count += joint_count_of(mesh);
        }
        if (pose->palettes != self || pose->palette != count - 1) {
            drl_readers_mark(pool, row, 1, NULL);
        }
        pose->palettes = self;
        pose->palette = count - 1;
        pose->is_out_of_memory = false;
        previous = mesh;
    }
    self->palettes.count = count;
    return true;
}

static void compose_palette(const drl_palettes *self, palette *own) {
    /* Measured from the mesh, so that a pose stays exact far from the world's origin. */
    const vec3s origin = drl_affine_position(own->placement);
    drl_affine world_to_mesh = drl_affine_relative_to(own->placement, origin);
    const bool has_volume = drl_affine_invert(&world_to_mesh, &world_to_mesh);
    const drl_affine *world_matrices = drl_pool_value(self->world_matrices, 0);
    float sums[4] = {0};
    bool has_changed = own->has_changed;
    for (uint32_t i = 0; i < own->matrices.count; i++) {
        const drl_joint *joint = &own->joints[i];
        const uint32_t row = drl_row_of(&self->world->store, self->world_matrices, joint->entity);
        drl_affine posed = identity;
        if (row != DRL_NO_ROW && has_volume) {
            posed = drl_affine_relative_to(&world_matrices[row], origin);
            posed = drl_affine_multiply(&world_to_mesh, &posed);
            posed = drl_affine_multiply(&posed, &joint->inverse_bind);
        }
        drl_affine *kept = &self->matrices.items[own->matrices.first + i];
        has_changed = has_changed || !drl_affine_equal(&posed, kept);
        *kept = posed;
        own->mirrors |= drl_joint_mirrors(&posed);
        for (int column = 0; column < 4; column++) {
            sums[column] += posed.rows[0][column] + posed.rows[1][column] + posed.rows[2][column];
        }
    }
    own->has_changed = has_changed;
    own->is_finite = isfinite(sums[0] + sums[1] + sums[2] + sums[3]);
}

static void compose_palettes(uint32_t first, uint32_t end, void *user) {
    const drl_palettes *self = user;
    for (uint32_t i = first; i < end; i++) {
        compose_palette(self, &self->palettes.items[i]);
    }
}

static void mark_changed_poses(const drl_palettes *self, const drl_pool *pool) {
    for (uint32_t row = 0; row < drl_pool_active_count(pool); row++) {
        const drl_pose *pose = ((const drl_skeletal_mesh *)drl_pool_value(pool, row))->pose;
        if (pose && self->palettes.items[pose->palette].has_changed) {
            drl_readers_mark(pool, row, 1, NULL);
        }
    }
}

/* The frame then fails when it describes the meshes. */
static void mark_out_of_memory(const drl_pool *pool) {
    for (uint32_t row = 0; row < drl_pool_active_count(pool); row++) {
        drl_pose *pose = ((const drl_skeletal_mesh *)drl_pool_value(pool, row))->pose;
        if (pose) {
            pose->palettes = NULL;
            pose->is_out_of_memory = true;
        }
    }
    drl_readers_mark(pool, 0, drl_pool_active_count(pool), NULL);
}

void drl_palettes_update(drl_world *world, drl_type *mesh_type) {
    const drl_pool *pool = drl_pool_find(world, mesh_type);
    if (!pool || drl_pool_active_count(pool) == 0) {
        return;
    }
    drl_palettes *self = find_palettes(world, mesh_type);
    if (self) {
        forget_edited_skins(self->edits);
    }
    if (!self || !assign_palettes(self, pool)) {
        mark_out_of_memory(pool);
        return;
    }
    const uint32_t count = self->palettes.count;
    drl_jobs_parallel_for(drl_world_jobs_for(world, count, PALETTES_IN_JOB), 0, count,
                          PALETTES_IN_JOB, compose_palettes, self);
    mark_changed_poses(self, pool);
    drl_reader_skip_changes(self->edits);
}
