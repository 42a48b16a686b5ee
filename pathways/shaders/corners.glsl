// The corners of the quads that sprites, particles, lines and points are drawn with. Each kind's own
// program calls these, and so does material.glsl.
#include "facing.glsl"
#include "stroke_corners.glsl"

struct drl_corner {
    vec3 from_eye; // an offset in the world, or pixels on the screen
    vec2 uv;
    vec4 color;
};

// `corner` runs from (0, 0) at the top left to (1, 1). The parameters are a drl_sprite_parameters.
// `uv_limits` gets the least and the greatest UV that keep a region's neighbours from showing.
drl_corner drl_sprite_corner(uint slot, uint facing, vec2 corner, out vec4 uv_limits) {
    vec4 edges = drl_item_parameter(slot, 4u, 0u);
    vec4 uvs = drl_item_parameter(slot, 4u, 1u);
    vec3 roll_and_margin = drl_item_parameter(slot, 4u, 3u).yzw;
    uv_limits = vec4(min(uvs.xy, uvs.zw) + roll_and_margin.yz, max(uvs.xy, uvs.zw) - roll_and_margin.yz);
    mat3 plane = drl_facing_plane(facing, drl_item_placement(slot), roll_and_margin.x);
    return drl_corner(plane * vec3(mix(edges.xy, edges.zw, corner), 1.0), mix(uvs.xy, uvs.zw, corner),
                      drl_item_parameter(slot, 4u, 2u));
}

// Each particle has six vertices, and two texels of drl_buffer1: position and size, then colour.
drl_corner drl_particle_corner(uint first_texel, uint vertex, mat3x4 placement) {
    uint texel = first_texel + 2u * (vertex / 6u);
    vec4 particle = drl_fetch(drl_buffer1, texel);
    vec2 uv = drl_quad_corner(vertex % 6u);
    vec3 offset = drl_column(drl_eye, 0) * (uv.x - 0.5) + drl_column(drl_eye, 1) * (0.5 - uv.y);
    return drl_corner(vec4(particle.xyz, 1.0) * drl_placement_from_eye(placement) + offset * particle.w, uv,
                      drl_fetch(drl_buffer1, texel + 1u));
}

// A stroke's corner as a point in the world. All corners of a hidden segment coincide.
drl_corner drl_stroke_in_world(drl_stroke_corner stroke) {
    vec3 right = drl_column(drl_eye, 0);
    vec3 up = drl_column(drl_eye, 1);
    vec2 clip_per_unit = vec2((drl_offset_to_clip * vec4(right, 0.0)).x,
                              (drl_offset_to_clip * vec4(up, 0.0)).y);
    vec2 offset = stroke.clip_offset / clip_per_unit;
    vec3 position = stroke.end + right * offset.x + up * offset.y;
    return drl_corner(stroke.is_hidden ? vec3(0.0) : position, vec2(0.0), stroke.color);
}
