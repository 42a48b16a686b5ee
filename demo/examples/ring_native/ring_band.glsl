// Makes each ring's vertices from nothing but its record: a drl_affine, then a `ring`.
#pragma stages vertex fragment

#include "pass.glsl"

DRL_DRAW_BLOCK {
    uint steps;
    uint record_texels;
};

DRL_FLAT_VARYING(0) vec4 tint;

#ifdef DRL_VERTEX
void main() {
    uint record = drl_item * record_texels;
    vec2 radii = drl_fetch(drl_buffer0, record + 4u).xy;
    vec2 corner = drl_quad_corner(uint(DRL_VERTEX_INDEX) % 6u);
    float angle = 6.2831853 * (float(DRL_VERTEX_INDEX / 6) + corner.y) / float(steps);
    vec2 point = mix(radii.x, radii.y, corner.x) * vec2(cos(angle), sin(angle));
    vec3 position = vec4(point, 0.0, 1.0) * drl_fetch_affine(drl_buffer0, record);
    tint = drl_fetch(drl_buffer0, record + 3u);
    drl_set_position(drl_view_projection * vec4(position, 1.0));
}
#else
void main() {
    drl_write_color(tint, 0.5);
}
#endif
