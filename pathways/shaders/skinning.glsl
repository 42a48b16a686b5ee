// Poses a vertex: applies its morph targets, and then its joints. drl_buffer1 has the poses, and drl_buffer2
// is the mesh's buffer of pathways/packet/skinning/skin_buffers.h.
#include "pass.glsl"

// Keeps the normal perpendicular to its surface under any scale, shear or mirror.
vec3 drl_transform_normal(vec3 normal, mat3x4 affine) {
    vec3 x = drl_column(affine, 0);
    vec3 y = drl_column(affine, 1);
    vec3 z = drl_column(affine, 2);
    vec3 transformed = normal.x * cross(y, z) + normal.y * cross(z, x) + normal.z * cross(x, y);
    transformed /= max(max(abs(transformed.x), abs(transformed.y)), max(abs(transformed.z), 1e-30));
    return transformed * inversesqrt(max(dot(transformed, transformed), 1e-30)) *
           (dot(cross(x, y), z) < 0.0 ? -1.0 : 1.0);
}

vec4 drl_transform_tangent(vec4 tangent, mat3x4 affine) {
    bool mirrors = dot(cross(affine[0].xyz, affine[1].xyz), affine[2].xyz) < 0.0;
    return vec4(vec4(tangent.xyz, 0.0) * affine, mirrors ? -tangent.w : tangent.w);
}

struct drl_posed_vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
};

// Where a part's morph targets are in drl_buffer2.
struct drl_morphs {
    uint start;
    uint count;
    uint vertex_count;
    bool has_tangents;
};

void drl_morph(inout drl_posed_vertex vertex, uint index, uint pose, drl_morphs morphs) {
    uvec2 counts = drl_read(drl_buffer1, pose).xy; // of joints and of morph weights
    for (uint i = 0u; i < min(counts.y, morphs.count); i++) {
        float weight = drl_fetch(drl_buffer1, pose + 1u + 3u * counts.x + i / 4u)[i % 4u];
        uint texel = morphs.start + 2u * (i * morphs.vertex_count + index);
        vertex.position += weight * drl_fetch(drl_buffer2, texel).xyz;
        vertex.normal += weight * drl_fetch(drl_buffer2, texel + 1u).xyz;
        if (morphs.has_tangents) {
            texel = morphs.start + (2u * morphs.count + i) * morphs.vertex_count + index;
            vertex.tangent.xyz += weight * drl_fetch(drl_buffer2, texel).xyz;
        }
    }
}

// Returns whether the joints mirror the vertex.
bool drl_skin(inout drl_posed_vertex vertex, uint pose, vec4 joints, vec4 weights) {
    uint joint_count = drl_read(drl_buffer1, pose).x;
    float total = dot(weights, vec4(1.0));
    if (total > 0.0) {
        mat3x4 skin = mat3x4(0.0);
        for (int i = 0; i < 4; i++) {
            uint joint = uint(joints[i]);
            skin += weights[i] / total *
                    (joint < joint_count ? drl_fetch_affine(drl_buffer1, pose + 1u + 3u * joint) : mat3x4(1.0));
        }
        vertex.position = vec4(vertex.position, 1.0) * skin;
        vertex.normal = drl_transform_normal(vertex.normal, skin);
        vertex.tangent = drl_transform_tangent(vertex.tangent, skin);
        return determinant(mat3(skin)) < -1e-6; // as in drl_joint_mirrors
    }
    return false;
}
