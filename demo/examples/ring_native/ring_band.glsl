// Makes each ring's vertices from nothing but its placement and its parameters, a `ring`.
#pragma stages vertex fragment

#include "pass.glsl"

DRL_DRAW_BLOCK {
    uint steps;
    uint parameter_texels;
};

DRL_FLAT_VARYING(0) vec4 tint;

#ifdef DRL_VERTEX
void main() {
    vec2 radii = drl_item_parameter(drl_item, parameter_texels, 1u).xy;
    vec2 corner = drl_quad_corner(uint(DRL_VERTEX_INDEX) % 6u);
    float angle = 6.2831853 * (float(DRL_VERTEX_INDEX / 6) + corner.y) / float(steps);
    vec2 point = mix(radii.x, radii.y, corner.x) * vec2(cos(angle), sin(angle));
    mat3x4 placement = drl_placement_from_eye(drl_item_placement(drl_item));
    tint = drl_item_parameter(drl_item, parameter_texels, 0u);
    drl_set_position_from_eye(vec4(point, 0.0, 1.0) * placement);
}
#else
void main() {
    drl_write_color(tint, 0.5);
}
#endif
