// Lines and points. Each segment in drl_buffer1 is two ends, each a position and a colour, and
// becomes a rectangle on the screen. pathways/portable/strokes.c does the same.
#pragma stages vertex fragment

#include "pass.glsl"

DRL_DRAW_BLOCK {
    uint first_texel;
    float cap; // how far it passes its ends, in half widths
};

DRL_VARYING(0) vec4 color;

#ifdef DRL_VERTEX
void main() {
    uint segment = first_texel + uint(DRL_VERTEX_INDEX) / 6u * 4u;
    vec2 corner = drl_quad_corner(uint(DRL_VERTEX_INDEX) % 6u);
    mat3x4 placement = drl_item_placement(drl_item);
    vec4 start = drl_view_projection * vec4(drl_fetch(drl_buffer1, segment) * placement, 1.0);
    vec4 end = drl_view_projection * vec4(drl_fetch(drl_buffer1, segment + 2u) * placement, 1.0);

    // Cut just beyond the near plane, as what is behind the eye has no place on the screen.
    vec2 beyond = vec2(start.z + 0.999 * start.w, end.z + 0.999 * end.w);
    float crossing = beyond.x / (beyond.x - beyond.y);
    vec2 kept = vec2(beyond.x < 0.0 ? crossing : 0.0, beyond.y < 0.0 ? crossing : 1.0);
    vec4 from = mix(start, end, kept.x);
    vec4 to = mix(start, end, kept.y);

    vec2 along = (to.xy / to.w - from.xy / from.w) * drl_size;
    along = length(along) > 1e-3 ? normalize(along) : vec2(1.0, 0.0);
    vec2 side = 2.0 * corner - 1.0;
    vec2 offset = along * side.x * cap + vec2(-along.y, along.x) * side.y;
    vec4 clip = corner.x > 0.0 ? to : from;
    clip.xy += offset * drl_item_parameter(drl_item, 2u, 1u).x / drl_size * clip.w;

    color = drl_item_parameter(drl_item, 2u, 0u) *
            mix(drl_fetch(drl_buffer1, segment + 1u), drl_fetch(drl_buffer1, segment + 3u),
                corner.x > 0.0 ? kept.y : kept.x);
    drl_set_position(beyond.x < 0.0 && beyond.y < 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : clip);
}
#else
void main() {
    drl_write_color(color, 0.5);
}
#endif
