
#include "core/assets/formats/gltf/vertices.h"

#include "core/assets/formats/gltf/accessors.h"
#include "core/assets/formats/gltf/budget.h"
#include "core/assets/formats/gltf/members.h"
#include "core/assets/mesh/mesh_part.h"

#include <math.h>
#include <stdio.h>

enum {
    INFLUENCES = 4, /* joints for each vertex */
    NAME_SIZE = 32,
};

static drl_result read_stream(drl_gltf *gltf, const drl_json_value *attributes, const char *name,
                              drl_stream stream, drl_mesh_part *part) {
    const uint32_t width = drl_stream_format_of(stream)->width;
    drl_gltf_values values = {0};
    DRL_TRY(drl_gltf_attribute(gltf, attributes, name, width, NULL, &values));
    drl_part_set_stream(part, stream, values.numbers);
    return DRL_OK;
}

/* Exporters write zeros or NaN for normals and tangents that they could not compute. Such a stream
 * is dropped, since the part is lit better without it. */
static drl_result read_directions(drl_gltf *gltf, const drl_json_value *attributes,
                                  const char *name, drl_stream stream, drl_mesh_part *part) {
    DRL_TRY(read_stream(gltf, attributes, name, stream, part));
    const float *numbers = drl_mesh_stream(part, stream);
    const size_t width = drl_stream_format_of(stream)->width;
    bool is_finite = true;
    bool has_direction = false;
    for (size_t i = 0; numbers && i < part->vertex_count; i++, numbers += width) {
        for (size_t axis = 0; axis < width; axis++) {
            is_finite = is_finite && isfinite(numbers[axis]);
        }
        has_direction = has_direction || numbers[0] != 0 || numbers[1] != 0 || numbers[2] != 0;
    }
    if (!is_finite || !has_direction) {
        drl_part_set_stream(part, stream, NULL);
    }
    return DRL_OK;
}

static drl_result read_uvs(drl_gltf *gltf, const drl_json_value *attributes, uint32_t set,
                           drl_stream stream, drl_mesh_part *part) {
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "TEXCOORD_%u", set);
    return read_stream(gltf, attributes, name, stream, part);
}

static drl_result read_colors(drl_gltf *gltf, const drl_json_value *attributes,
                              drl_mesh_part *part) {
    drl_gltf_values values = {0};
    DRL_TRY(drl_gltf_attribute(gltf, attributes, "COLOR_0", 0, NULL, &values));
    if (!values.numbers || values.width == 4) {
        drl_part_set_stream(part, DRL_STREAM_COLOR, values.numbers);
        return DRL_OK;
    }
    if (values.width != 3) {
        return drl_fail(DRL_ERROR_FORMAT,
                        "COLOR_0 needs 3 or 4 numbers in each element, and has %u", values.width);
    }
    drl_color *colors = DRL_ARENA_NEW(&gltf->scratch, drl_color, values.count);
    for (size_t i = 0; colors && i < values.count; i++) {
        const float *rgb = values.numbers + 3 * i;
        colors[i] = (drl_color){rgb[0], rgb[1], rgb[2], 1};
    }
    part->colors = colors;
    return colors ? DRL_OK : DRL_ERROR_MEMORY;
}

/* Replaces the vertex's weakest joint influence, if the new influence is stronger. */
static void keep_stronger(float *joints, float *weights, float joint, float weight) {
    size_t weakest = 0;
    for (size_t i = 1; i < INFLUENCES; i++) {
        weakest = weights[i] < weights[weakest] ? i : weakest;
    }
    if (weight > weights[weakest]) {
        joints[weakest] = joint;
        weights[weakest] = weight;
    }
}

/* `joints` and `weights` get NULL numbers if the primitive has no such set. */
static drl_result read_influence_set(drl_gltf *gltf, const drl_json_value *attributes, uint32_t set,
                                     drl_gltf_values *joints, drl_gltf_values *weights) {
    char name[NAME_SIZE];
    snprintf(name, sizeof(name), "JOINTS_%u", set);
    DRL_TRY(drl_gltf_attribute(gltf, attributes, name, INFLUENCES, NULL, joints));
    snprintf(name, sizeof(name), "WEIGHTS_%u", set);
    DRL_TRY(drl_gltf_attribute(gltf, attributes, name, INFLUENCES, NULL, weights));
    if (!joints->numbers != !weights->numbers) {
        return drl_fail(DRL_ERROR_FORMAT, "it needs both JOINTS_%u and WEIGHTS_%u, or neither", set,
                        set);
    }
    return DRL_OK;
}

static drl_result read_influences(drl_gltf *gltf, const drl_json_value *attributes,
                                  drl_mesh_part *part) {
    const size_t count = (size_t)part->vertex_count * INFLUENCES;
    drl_gltf_values joints = {0};
    drl_gltf_values weights = {0};
    DRL_TRY(read_influence_set(gltf, attributes, 0, &joints, &weights));
    if (!joints.numbers || !weights.numbers) {
        return DRL_OK;
    }
    /* Exporters leave arbitrary indices in joints that have no weight, and round some weights below
     * 0. */
    for (size_t i = 0; i < count; i++) {
        if (weights.numbers[i] <= 0) {
            joints.numbers[i] = 0;
            weights.numbers[i] = 0;
        }
    }
    part->joints = joints.numbers;
    part->weights = weights.numbers;
    for (uint32_t set = 1;; set++) {
        drl_gltf_values more_joints = {0};
        drl_gltf_values more_weights = {0};
        DRL_TRY(read_influence_set(gltf, attributes, set, &more_joints, &more_weights));
        if (!more_joints.numbers || !more_weights.numbers) {
            return DRL_OK;
        }
        for (size_t i = 0; i < count; i++) {
            const size_t first = i - i % INFLUENCES;
            keep_stronger(joints.numbers + first, weights.numbers + first, more_joints.numbers[i],
                          more_weights.numbers[i]);
        }
    }
}

/* NULL on failure. */
static vec3s *zero_offsets(drl_gltf *gltf, const drl_mesh_part *part) {
    const size_t count = (size_t)part->morph_count * part->vertex_count;
    vec3s *offsets = drl_gltf_charge(gltf, count, sizeof(vec3s)) == DRL_OK
                         ? DRL_ARENA_NEW(&gltf->scratch, vec3s, count)
                         : NULL;
    return offsets ? memset(offsets, 0, count * sizeof(vec3s)) : NULL;
}

/* Allocates `*offsets` at the first morph target that has the attribute `name`. Targets without the
 * attribute keep zero offsets. */
static drl_result read_offsets(drl_gltf *gltf, const drl_json_value *targets, const char *name,
                               const drl_mesh_part *part, vec3s **offsets) {
    for (uint32_t i = 0; i < part->morph_count; i++) {
        const drl_json_value *target = drl_json_element(targets, i);
        const drl_json_value *member = drl_json_member(target, name);
        if (!member || drl_json_is(member, DRL_JSON_NULL)) {
            continue;
        }
        *offsets = *offsets ? *offsets : zero_offsets(gltf, part);
        if (!*offsets) {
            return drl_error_code();
        }
        vec3s *output = *offsets + (size_t)i * part->vertex_count;
        drl_gltf_values values = {0};
        DRL_TRY(drl_gltf_within(drl_gltf_attribute(gltf, target, name, 3, output, &values),
                                "targets", i));
    }
    return DRL_OK;
}

static drl_result read_targets(drl_gltf *gltf, const drl_json_value *primitive,
                               drl_mesh_part *part) {
    const drl_json_value *targets = NULL;
    DRL_TRY(drl_gltf_member(primitive, "targets", DRL_JSON_ARRAY, &targets));
    part->morph_count = (uint32_t)drl_json_length(targets);
    if (part->morph_count == 0) {
        return DRL_OK;
    }
    vec3s *positions = zero_offsets(gltf, part);
    vec3s *normals = NULL;
    vec3s *tangents = NULL;
    if (!positions) {
        return drl_error_code();
    }
    DRL_TRY(read_offsets(gltf, targets, "POSITION", part, &positions));
    if (part->normals) {
        DRL_TRY(read_offsets(gltf, targets, "NORMAL", part, &normals));
    }
    if (part->tangents) {
        DRL_TRY(read_offsets(gltf, targets, "TANGENT", part, &tangents));
    }
    part->morph_positions = positions;
    part->morph_normals = normals;
    part->morph_tangents = tangents;
    return DRL_OK;
}

drl_result drl_gltf_vertices(drl_gltf *gltf, const drl_json_value *primitive,
                             const drl_gltf_material *material, drl_mesh_part *part) {
    const drl_json_value *attributes = drl_json_member(primitive, "attributes");
    part->vertex_count = gltf->subset.count;
    DRL_TRY(read_stream(gltf, attributes, "POSITION", DRL_STREAM_POSITION, part));
    DRL_TRY(read_directions(gltf, attributes, "NORMAL", DRL_STREAM_NORMAL, part));
    /* Tangents are useless without their normals. */
    if (part->normals) {
        DRL_TRY(read_directions(gltf, attributes, "TANGENT", DRL_STREAM_TANGENT, part));
    }
    DRL_TRY(read_uvs(gltf, attributes, material->uv_sets[0], DRL_STREAM_UV, part));
    DRL_TRY(read_uvs(gltf, attributes, material->uv_sets[1], DRL_STREAM_SECOND_UV, part));
    DRL_TRY(read_colors(gltf, attributes, part));
    DRL_TRY(read_influences(gltf, attributes, part));
    return read_targets(gltf, primitive, part);
}
