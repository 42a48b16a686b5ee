#include "core/assets/mesh/levels.h"

#include "core/assets/mesh/corners.h"
#include "core/assets/mesh/level_error.h"
#include "core/assets/mesh/mesh_part.h"
#include "core/assets/store/store.h"
#include "core/base/try.h"
#include "core/math/frustum.h"

#include <meshoptimizer.h>

enum {
    FEWEST_CORNERS = 3 * 24, /* a level with fewer costs as much to draw as one with this many */
    MORPH_STREAMS = 3,
};

static const float default_error = 0.001f;
/* As shares of the mesh's diameter. A level with more error in its shape would show for a few
 * pixels only. */
static const float least_error = 1e-6f;
static const float most_error = 0.1f;

/* One part that is being simplified. */
typedef struct simplifier {
    drl_mesh_levels *levels;
    uint32_t source; /* its index */
    drl_mesh_part part;
    uint32_t corner_count;
    uint32_t *simplified; /* room for as many indices */
    uint32_t *remap;      /* room for a number for each vertex */
} simplifier;

/* Lists the indices in `simplified`, with equal vertices welded. Edges collapse only between
 * triangles that share their vertices, which exporters often repeat. Vertices that morph may part
 * later, so those are left alone. */
static void weld(const simplifier *self) {
    const drl_mesh_part *part = &self->part;
    struct meshopt_Stream streams[DRL_STREAM_COUNT];
    size_t stream_count = 0;
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const size_t size = drl_stream_format_of(stream)->width * sizeof(float);
        if (drl_mesh_stream(part, stream)) {
            streams[stream_count++] =
                (struct meshopt_Stream){drl_mesh_stream(part, stream), size, size};
        }
    }
    for (uint32_t i = 0; i < self->corner_count; i++) {
        self->simplified[i] = drl_corner_vertex(part, i);
    }
    if (part->morph_count == 0) {
        meshopt_generateShadowIndexBufferMulti(self->simplified, self->simplified,
                                               self->corner_count, part->vertex_count, streams,
                                               stream_count);
    }
}

/* Copies the vertices that `remap` keeps, for each of `set_count` arrays that follow one another.
 * NULL when memory runs out. */
static float *keep_vertices(const simplifier *self, const float *values, size_t width,
                            size_t set_count, size_t kept_count) {
    const size_t vertex_count = self->part.vertex_count;
    float *kept = DRL_ARENA_NEW(&self->levels->memory, float, set_count *kept_count *width);
    for (size_t set = 0; kept && set < set_count; set++) {
        meshopt_remapVertexBuffer(kept + set * kept_count * width,
                                  values + set * vertex_count * width, vertex_count,
                                  width * sizeof(float), self->remap);
    }
    return kept;
}

/* Makes a part of the first `corner_count` simplified indices, with only the vertices that they
 * use. */
static drl_result make_level(const simplifier *self, uint32_t corner_count, drl_mesh_part *level) {
    const drl_mesh_part *part = &self->part;
    uint32_t *indices = DRL_ARENA_NEW(&self->levels->memory, uint32_t, corner_count);
    if (!indices) {
        return DRL_ERROR_MEMORY;
    }
    meshopt_optimizeVertexCache(indices, self->simplified, corner_count, part->vertex_count);
    *level = *part;
    level->vertex_count = (uint32_t)meshopt_optimizeVertexFetchRemap(
        self->remap, indices, corner_count, part->vertex_count);
    meshopt_remapIndexBuffer(indices, indices, corner_count, self->remap);
    level->indices = indices;
    level->index_count = corner_count;
    for (drl_stream stream = 0; stream < DRL_STREAM_COUNT; stream++) {
        const float *values = drl_mesh_stream(part, stream);
        if (values) {
            values = keep_vertices(self, values, drl_stream_format_of(stream)->width, 1,
                                   level->vertex_count);
            DRL_TRY(values ? DRL_OK : DRL_ERROR_MEMORY);
            drl_part_set_stream(level, stream, values);
        }
    }
    const vec3s **morphs[MORPH_STREAMS] = {&level->morph_positions, &level->morph_normals,
                                           &level->morph_tangents};
    for (uint32_t i = 0; part->morph_count > 0 && i < MORPH_STREAMS; i++) {
        if (*morphs[i]) {
            *morphs[i] = (const vec3s *)keep_vertices(self, (*morphs[i])->raw, 3, part->morph_count,
                                                      level->vertex_count);
            DRL_TRY(*morphs[i] ? DRL_OK : DRL_ERROR_MEMORY);
        }
    }
    return DRL_OK;
}

static bool add_part(drl_mesh_levels *levels, const drl_mesh_part *part, uint32_t source) {
    if (!DRL_ARRAY_RESERVE(&levels->parts, levels->parts.count + 1) ||
        !DRL_ARRAY_RESERVE(&levels->sources, levels->sources.count + 1)) {
        return false;
    }
    levels->parts.items[levels->parts.count++] = *part;
    levels->sources.items[levels->sources.count++] = source;
    return true;
}

static drl_result add_levels(const simplifier *self, const drl_mesh_data *mesh, float max_error) {
    const drl_mesh_part *part = &self->part;
    const float *positions = part->positions->raw;
    const float diameter = 2 * drl_sphere_around(mesh->bounds).radius;
    /* meshoptimizer measures errors by the part's own size. */
    const float error_scale =
        meshopt_simplifyScale(positions, part->vertex_count, sizeof(vec3s)) / diameter;
    /* Open edges may meet those of another part, and must stay where they are. */
    const unsigned options = mesh->part_count > 1 ? meshopt_SimplifyLockBorder : 0;
    uint32_t finer = self->source;
    float finer_error = least_error;
    for (uint32_t last_count = self->corner_count;
         error_scale > 0 && last_count >= 2 * FEWEST_CORNERS;) {
        float error = 0;
        const uint32_t count = (uint32_t)meshopt_simplify(
            self->simplified, part->indices, self->corner_count, positions, part->vertex_count,
            sizeof(vec3s), last_count / 2, most_error / error_scale, options, &error);
        if (count == 0 || count > last_count - last_count / 4) {
            break;
        }
        float other_error = 0;
        DRL_TRY(drl_level_error(part, self->simplified, count, &other_error));
        error = fmaxf(error * error_scale, other_error / diameter);
        drl_mesh_part level;
        DRL_TRY(make_level(self, count, &level));
        /* Errors must rise from level to level, so that each has a range of sizes. */
        finer_error = fmaxf(error, 1.1f * finer_error);
        level.max_size = max_error / finer_error;
        self->levels->parts.items[finer].min_size = level.max_size;
        finer = self->levels->parts.count;
        DRL_TRY(add_part(self->levels, &level, self->source) ? DRL_OK : DRL_ERROR_MEMORY);
        last_count = count;
    }
    return DRL_OK;
}

static drl_result simplify_part(drl_mesh_levels *levels, const drl_mesh_data *mesh, uint32_t index,
                                float max_error) {
    simplifier self = {.levels = levels, .source = index, .part = mesh->parts[index]};
    self.corner_count = drl_corner_count(&self.part) / 3 * 3;
    if (self.part.topology != DRL_TRIANGLES || self.part.min_size > 0 || self.part.max_size > 0 ||
        self.corner_count < 2 * FEWEST_CORNERS) {
        return DRL_OK;
    }
    self.simplified =
        drl_allocate((size_t)self.corner_count + self.part.vertex_count, sizeof(uint32_t));
    if (!self.simplified) {
        return DRL_ERROR_MEMORY;
    }
    self.remap = self.simplified + self.corner_count;
    weld(&self);
    /* The unused copies of welded vertices must go, or meshoptimizer takes them for seams. */
    drl_mesh_part welded;
    drl_result result = make_level(&self, self.corner_count, &welded);
    if (result == DRL_OK) {
        self.part = welded;
        result = add_levels(&self, mesh, max_error);
    }
    drl_free(self.simplified);
    return result;
}

drl_result drl_mesh_levels_make(drl_mesh_levels *levels, const drl_mesh_data *mesh,
                                float max_error) {
    if (!(max_error >= 0 && max_error <= 1)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "cannot generate levels with a max_error of %g: it is a share of the "
                        "view's height, from 0 to 1",
                        (double)max_error);
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        DRL_TRY(add_part(levels, &mesh->parts[i], i) ? DRL_OK : DRL_ERROR_MEMORY);
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        DRL_TRY(simplify_part(levels, mesh, i, max_error > 0 ? max_error : default_error));
    }
    return DRL_OK;
}

void drl_mesh_levels_free(drl_mesh_levels *levels) {
    DRL_ARRAY_FREE(&levels->parts);
    DRL_ARRAY_FREE(&levels->sources);
    drl_arena_free(&levels->memory);
}

drl_result drl_mesh_generate_levels(drl_assets *assets, drl_mesh mesh, float max_error) {
    if (!drl_asset_require(assets, DRL_ASSET_ID(DRL_ASSET_MESH, mesh))) {
        return drl_error_code();
    }
    const drl_mesh_data *data = drl_mesh_get(assets, mesh);
    drl_mesh_levels levels = {0};
    drl_result result = drl_mesh_levels_make(&levels, data, max_error);
    if (result == DRL_OK && levels.parts.count > data->part_count) {
        result = drl_mesh_replace(assets, mesh, levels.parts.items, levels.parts.count);
    }
    drl_mesh_levels_free(&levels);
    return result;
}
