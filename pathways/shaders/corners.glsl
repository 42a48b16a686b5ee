// The corners of the quads that sprites, particles, lines and points are drawn with. Each kind's own
// program calls these, and so does material.glsl.
#include "facing.glsl"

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

// A corner of the screen-aligned rectangle around a line segment or a point.
struct drl_stroke_corner {
    bool is_behind_eye; // the whole segment is
    vec3 end;           // the segment's nearer end to this corner, as an offset from the eye
    vec4 end_clip;      // the same in clip space, with reversed depth
    vec2 clip_offset;   // from that end to the corner
    vec4 color;
};

// Each segment has six vertices, and four texels of drl_buffer1: a position and a colour for each
// end. The parameters are a drl_stroke_parameters. `cap` extends both ends, in half widths.
// pathways/portable/strokes.c does the same on the CPU.
drl_stroke_corner drl_widen_stroke(uint slot, uint first_texel, uint vertex, float cap) {
    uint segment = first_texel + vertex / 6u * 4u;
    vec2 corner = drl_quad_corner(vertex % 6u);
    mat3x4 placement = drl_placement_from_eye(drl_item_placement(slot));
    vec3 start_offset = drl_fetch(drl_buffer1, segment) * placement;
    vec3 end_offset = drl_fetch(drl_buffer1, segment + 2u) * placement;
    vec4 start = drl_offset_to_clip * vec4(start_offset, 1.0);
    vec4 end = drl_offset_to_clip * vec4(end_offset, 1.0);

    // Clip the segment just past the near plane, as a point behind the eye cannot be projected.
    vec2 beyond = vec2(0.9995 * start.w - start.z, 0.9995 * end.w - end.z);
    float crossing = beyond.x / (beyond.x - beyond.y);
    vec2 kept = vec2(beyond.x < 0.0 ? crossing : 0.0, beyond.y < 0.0 ? crossing : 1.0);
    vec4 from = mix(start, end, kept.x);
    vec4 to = mix(start, end, kept.y);

    vec2 along = (to.xy / to.w - from.xy / from.w) * drl_size;
    along = length(along) > 1e-3 ? normalize(along) : vec2(1.0, 0.0);
    vec2 side = 2.0 * corner - 1.0;
    vec2 offset = along * side.x * cap + vec2(-along.y, along.x) * side.y;
    vec4 clip = corner.x > 0.0 ? to : from;
    float fraction = corner.x > 0.0 ? kept.y : kept.x;
    vec4 color = mix(drl_fetch(drl_buffer1, segment + 1u), drl_fetch(drl_buffer1, segment + 3u), fraction);
    return drl_stroke_corner(beyond.x < 0.0 && beyond.y < 0.0, mix(start_offset, end_offset, fraction), clip,
                             offset * drl_item_parameter(slot, 2u, 1u).x / drl_size * clip.w,
                             drl_item_parameter(slot, 2u, 0u) * color);
}

// The same corner as a point in the world. All corners of a segment behind the eye coincide.
drl_corner drl_stroke_in_world(drl_stroke_corner stroke) {
    vec3 right = drl_column(drl_eye, 0);
    vec3 up = drl_column(drl_eye, 1);
    vec2 clip_per_unit = vec2((drl_offset_to_clip * vec4(right, 0.0)).x, (drl_offset_to_clip * vec4(up, 0.0)).y);
    vec2 offset = stroke.clip_offset / clip_per_unit;
    vec3 position = stroke.end + right * offset.x + up * offset.y;
    return drl_corner(stroke.is_behind_eye ? vec3(0.0) : position, vec2(0.0), stroke.color);
}
