// For compute shaders that thin out indirect commands: a group for each command, and a lane for each
// of its instances. The structs are those of pathways/packet/merging/mesh_commands.h.
#include "pass.glsl"

const uint LANES = 64u;
const uint NONE = 0xFFFFFFFFu;
layout(local_size_x = 64) in;

struct mesh_command {
    uint corner_count;
    uint instance_count;
    uint first_index;
    uint base_vertex;
    uint first_item;
    uint listed_count;
    uint first_entry;
    uint shape;
};

struct command_shape {
    vec3 box_min;
    float min_size;
    vec3 box_max;
    float max_size;
    uint row;
    bool may_be_hidden;
};

DRL_STORAGE(1) buffer slot_block {
    uint slots[];
};

DRL_STORAGE(2) buffer command_block {
    mesh_command commands[];
};

// The shapes follow the commands in their buffer.
command_shape read_shape(uint first_texel, uint number) {
    uint texel = first_texel + 3u * number;
    vec4 low = drl_fetch(drl_buffer2, texel);
    vec4 high = drl_fetch(drl_buffer2, texel + 1u);
    uvec4 rest = drl_read(drl_buffer2, texel + 2u);
    return command_shape(low.xyz, low.w, high.xyz, high.w, rest.x, rest.y != 0u);
}

shared uint kept_lanes[2];

// Every lane calls this once. It gives the number of earlier lanes that keep their instance, and the
// number of all that do. The last instance drawn wins a tie in depth, so the instances must keep their
// order: one that depended on timing would flicker.
uvec2 count_kept(bool is_kept) {
    uint lane = gl_LocalInvocationIndex;
    uint bit = 1u << lane % 32u;
    if (lane < 2u) {
        kept_lanes[lane] = 0u;
    }
    barrier();
    if (is_kept) {
        atomicOr(kept_lanes[lane / 32u], bit);
    }
    barrier();
    int in_first_half = bitCount(kept_lanes[0]);
    int earlier = bitCount(kept_lanes[lane / 32u] & (bit - 1u)) + (lane < 32u ? 0 : in_first_half);
    return uvec2(earlier, in_first_half + bitCount(kept_lanes[1]));
}
