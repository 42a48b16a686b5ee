// The first phase of occlusion culling: lists the instances that were visible in the last frame, to be
// drawn as occluders.
#pragma stages compute

#include "occlusion_common.glsl"

void main() {
    uint number = first_command + gl_WorkGroupID.x;
    mesh_command command = commands[number];
    uint slot = 0u;
    bool is_kept = false;
    if (gl_LocalInvocationIndex < command.listed_count) {
        slot = slots[command.first_item + gl_LocalInvocationIndex];
        is_kept = imageLoad(drl_image0, texel_of_slot(slot)).x == frame - 1u;
    }
    uvec2 kept = count_kept(is_kept);
    if (is_kept) {
        slots[first_occluder + command.first_item + kept.x] = slot;
    }
    if (gl_LocalInvocationIndex == 0u) {
        commands[number].instance_count = kept.y;
    }
}
