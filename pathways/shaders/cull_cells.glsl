// Each group takes a range of one cell's entries, and adds those in view to their batch's items.
#pragma stages compute

layout(local_size_x = 64) in;

DRL_DRAW_BLOCK {
    uint first_job;
};

struct cell {
    float spheres[4 * 64];
    uint slots[64];
};

DRL_STORAGE(0) readonly buffer cell_block {
    cell cells[];
};

// For each batch: two texels of command, whose second word counts the instances, and six planes.
DRL_STORAGE(1) buffer batch_block {
    uint batches[];
};

// Its batch's first texel, where that batch's items start, its first entry, and its count.
DRL_STORAGE(2) readonly buffer job_block {
    uvec4 jobs[];
};

DRL_STORAGE(3) writeonly buffer item_block {
    uint items[];
};

bool touches(uint batch, vec4 center, float radius) {
    // The device may round otherwise than the CPU, and must never drop what that would keep.
    float reach = radius + 1e-6 * dot(abs(center.xyz), vec3(1.0));
    bool is_inside = !isnan(radius);
    for (uint word = batch + 8u; word < batch + 32u; word += 4u) {
        vec4 plane = uintBitsToFloat(
            uvec4(batches[word], batches[word + 1u], batches[word + 2u], batches[word + 3u]));
        is_inside = is_inside && dot(plane, center) >= -reach;
    }
    return is_inside;
}

void main() {
    uvec4 job = jobs[first_job + gl_WorkGroupID.x];
    if (gl_LocalInvocationIndex >= job.w) {
        return;
    }
    uint number = job.z / 64u;
    uint lane = job.z % 64u + gl_LocalInvocationIndex;
    vec4 center = vec4(cells[number].spheres[lane], cells[number].spheres[64u + lane],
                       cells[number].spheres[128u + lane], 1.0);
    uint batch = 4u * job.x;
    if (touches(batch, center, cells[number].spheres[192u + lane])) {
        items[job.y + atomicAdd(batches[batch + 1u], 1u)] = cells[number].slots[lane];
    }
}
