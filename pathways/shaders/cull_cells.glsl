// Lists each command's candidates that are in the frustum, and at the size for its level of detail.
#pragma stages compute

#include "mesh_commands.glsl"

DRL_DRAW_BLOCK {
    vec4 planes[6];
    vec3 eye;
    float half_height;
    uint is_orthographic;
    uint first_shape_texel;
    uint first_command;
};

struct cell {
    float spheres[4u * LANES];
    uint slots[LANES];
};

DRL_STORAGE(0) readonly buffer cell_block {
    cell cells[];
};

DRL_STORAGE(3) writeonly buffer row_block {
    uint rows[];
};

bool is_in_frustum(vec4 sphere) {
    // The GPU may round differently from the CPU. The slack keeps every sphere that the CPU would keep.
    float reach = sphere.w + 1e-6 * dot(abs(sphere.xyz), vec3(1.0));
    bool is_inside = !isnan(sphere.w);
    for (int i = 0; i < 6; i++) {
        is_inside = is_inside && dot(planes[i], vec4(sphere.xyz, 1.0)) >= -reach;
    }
    return is_inside;
}

// The size is that of drl_detail_size.
bool suits_level(vec4 sphere, command_shape shape) {
    float from_eye = mix(distance(sphere.xyz, eye), 1.0, is_orthographic != 0u);
    float size = sphere.w / max(from_eye * half_height, 1e-30);
    return size >= shape.min_size && (shape.max_size == 0.0 || size < shape.max_size);
}

void main() {
    uint number = first_command + gl_WorkGroupID.x;
    mesh_command command = commands[number];
    bool has_candidates = command.first_entry != NONE;
    bool is_kept = false;
    uint slot = 0u;
    uint row = NONE;
    if (has_candidates && gl_LocalInvocationIndex < command.listed_count) {
        command_shape shape = read_shape(first_shape_texel, command.shape);
        uint index = command.first_entry / LANES;
        uint lane = command.first_entry % LANES + gl_LocalInvocationIndex;
        vec4 sphere = vec4(cells[index].spheres[lane], cells[index].spheres[LANES + lane],
                           cells[index].spheres[2u * LANES + lane], cells[index].spheres[3u * LANES + lane]);
        is_kept = is_in_frustum(sphere) && suits_level(sphere, shape);
        slot = cells[index].slots[lane];
        row = shape.row;
    }
    uvec2 kept = count_kept(is_kept);
    if (is_kept) {
        slots[command.first_item + kept.x] = slot;
    }
    if (is_kept && row != NONE) {
        rows[command.first_item + kept.x] = row;
    }
    if (has_candidates && gl_LocalInvocationIndex == 0u) {
        commands[number].listed_count = kept.y;
        commands[number].instance_count = kept.y;
    }
}
