// Poses one mesh part for several instances, for all passes to read: see
// pathways/packet/skinning/preskinning.h. X runs over the vertices, and Y over the instances.
#pragma stages compute

#include "skinning.glsl"

layout(local_size_x = 64) in;

DRL_DRAW_BLOCK {
    uint first_entry;
    uint vertex_start;
    uint morph_start;
    uint morph_count;
    uint vertex_count;
};

DRL_STORAGE(1) writeonly buffer posed_block {
    vec4 posed_texels[];
};

void main() {
    uvec4 entry = drl_read(drl_buffer1, first_entry + gl_WorkGroupID.y);
    uint index = gl_GlobalInvocationID.x;
    if (entry.w == 0u || index >= vertex_count) {
        return;
    }
    uint rest = vertex_start + 5u * index;
    drl_posed_vertex vertex = drl_posed_vertex(drl_fetch(drl_buffer2, rest).xyz, drl_fetch(drl_buffer2, rest + 1u).xyz,
                                               drl_fetch(drl_buffer2, rest + 2u));
    drl_morph(vertex, index, entry.x, drl_morphs(morph_start, morph_count, vertex_count, entry.y != 0u));
    drl_skin(vertex, entry.x, drl_fetch(drl_buffer2, rest + 3u), drl_fetch(drl_buffer2, rest + 4u));
    uint texel = entry.z + 3u * index;
    posed_texels[texel] = vec4(vertex.position, 1.0);
    posed_texels[texel + 1u] = vec4(vertex.normal, 0.0);
    posed_texels[texel + 2u] = vertex.tangent;
}
