/* Skins and morphs meshes on the CPU, and emits them as dynamic meshes with the same materials. */
#include "pathways/portable/portable.h"

#include "components/skinning.h"
#include "core/math/affine.h"

#include <cglm/struct.h>

/* A stream that the part lacks is NULL. */
typedef struct posed_streams {
    vec3s *positions;
    vec3s *normals;
    float *tangents;
} posed_streams;

/* `offsets` is one of the part's arrays of morph targets, and may be NULL. */
static vec3s morphed(vec3s direction, const vec3s *offsets, const drl_mesh_part *part,
                     const drl_pose_data *pose, size_t vertex) {
    for (size_t i = 0; offsets && i < part->morph_count && i < pose->morph_count; i++) {
        direction = glms_vec3_muladds(offsets[i * part->vertex_count + vertex],
                                      drl_pose_weights(pose)[i], direction);
    }
    return direction;
}

static void transform_tangent(const drl_affine *skin, vec3s tangent, float handedness,
                              float transformed[4]) {
    for (int i = 0; i < 3; i++) {
        const float *row = skin->rows[i];
        transformed[i] = row[0] * tangent.x + row[1] * tangent.y + row[2] * tangent.z;
    }
    transformed[3] = drl_affine_determinant(skin) < 0 ? -handedness : handedness;
}

static void pose_vertex(const drl_mesh_part *part, const drl_pose_data *pose, size_t vertex,
                        const posed_streams *posed) {
    const drl_affine skin = drl_skin_of(pose, part, vertex);
    posed->positions[vertex] = drl_affine_point(&skin, drl_morphed_position(pose, part, vertex));
    if (posed->normals) {
        const vec3s normal =
            morphed(part->normals[vertex], part->morph_normals, part, pose, vertex);
        posed->normals[vertex] = drl_transform_normal(&skin, normal);
    }
    if (posed->tangents) {
        const float *rest = &part->tangents[vertex * 4];
        const vec3s tangent =
            morphed(drl_vec3(rest[0], rest[1], rest[2]), part->morph_tangents, part, pose, vertex);
        transform_tangent(&skin, tangent, rest[3], &posed->tangents[vertex * 4]);
    }
}

/* Returns the part's corners, with the triangles that their joints mirror turned round, or NULL. */
static const uint32_t *rewind_triangles(drl_emitter *emitter, const drl_mesh_part *part,
                                        const drl_pose_data *pose) {
    const uint32_t count = drl_corner_count(part);
    uint32_t *indices = drl_emitter_new(emitter, uint32_t, count);
    for (uint32_t i = 0; indices && i < count; i++) {
        const uint32_t first = i - i % 3;
        const drl_affine skin = drl_skin_of(pose, part, drl_corner_vertex(part, first));
        const bool is_reversed = first + 2 < count && drl_joint_mirrors(&skin);
        indices[i] = drl_corner_vertex(part, is_reversed ? first + 2 - i % 3 : i);
    }
    return indices;
}

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    const drl_mesh_part *part = batch->geometry;
    const size_t count = part->vertex_count;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t slot = batch->slots[i];
        const posed_streams streams = {
            .positions = drl_emitter_new(emitter, vec3s, count),
            .normals = part->normals ? drl_emitter_new(emitter, vec3s, count) : NULL,
            .tangents = part->tangents ? drl_emitter_new(emitter, float, 4 * count) : NULL,
        };
        if (!streams.positions || (part->normals && !streams.normals) ||
            (part->tangents && !streams.tangents)) {
            return DRL_ERROR_MEMORY;
        }
        for (size_t vertex = 0; vertex < count; vertex++) {
            pose_vertex(part, drl_proxy_data(context->proxies, slot), vertex, &streams);
        }
        drl_mesh_part posed = {
            .vertex_count = part->vertex_count,
            .positions = streams.positions,
            .normals = streams.normals,
            .uvs = part->uvs,
            .second_uvs = part->second_uvs,
            .colors = part->colors,
            .tangents = streams.tangents,
            .index_count = part->index_count,
            .indices = part->indices,
            .topology = part->topology,
        };
        if (batch->look.variant & DRL_POSE_MIRRORS && part->topology == DRL_TRIANGLES) {
            posed.index_count = drl_corner_count(part);
            posed.indices = rewind_triangles(emitter, part, drl_proxy_data(context->proxies, slot));
            DRL_TRY(posed.indices ? DRL_OK : DRL_ERROR_MEMORY);
        }
        const drl_mesh_parameters *parameters = drl_proxy_parameters(context->proxies, slot);
        const drl_dynamic_mesh mesh =
            DRL_MAKE(drl_dynamic_mesh, .material = batch->look.material, .tint = parameters->tint);
        DRL_TRY(drl_draw_as(emitter, drl_proxy_placement(context->proxies, slot), &posed,
                            drl_dynamic_mesh, &mesh));
    }
    return DRL_OK;
}

const drl_pathway_desc drl_portable_skeletal_meshes = {.emit = emit, .splits_alpha = true};
