// Draws what particle_motion.glsl has put in drl_buffer2.
#pragma stages vertex fragment

#include "pass.glsl"

DRL_DRAW_BLOCK {
    mat3x4 placement;
    uint first_particle;
};

DRL_VARYING(0) vec2 uv;
DRL_FLAT_VARYING(1) vec4 color;

#ifdef DRL_VERTEX
void main() {
    uint texel = 2u * (first_particle + uint(DRL_VERTEX_INDEX) / 6u);
    vec4 particle = drl_fetch(drl_buffer2, texel);
    uv = drl_quad_corner(uint(DRL_VERTEX_INDEX) % 6u);
    color = drl_fetch(drl_buffer2, texel + 1u);
    vec3 offset = drl_column(drl_eye, 0) * (uv.x - 0.5) + drl_column(drl_eye, 1) * (0.5 - uv.y);
    vec3 position = vec4(particle.xyz, 1.0) * placement + offset * particle.w;
    drl_set_position(drl_view_projection * vec4(position, 1.0));
}
#else
void main() {
    drl_write_color(DRL_HAS_TEXTURE ? color * texture(drl_texture0, uv) : color, 0.5);
}
#endif
