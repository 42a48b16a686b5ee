// Particles with no material, from the buffer that particle_motion.glsl has filled.
#pragma stages vertex fragment

#include "corners.glsl"

DRL_DRAW_BLOCK {
    mat3x4 placement;
    uint first_particle;
};

DRL_VARYING(0) vec2 uv;
DRL_FLAT_VARYING(1) vec4 color;

#ifdef DRL_VERTEX
void main() {
    drl_corner corner = drl_particle_corner(2u * first_particle, uint(DRL_VERTEX_INDEX), placement);
    uv = corner.uv;
    color = corner.color;
    drl_set_position_from_eye(corner.from_eye);
}
#else
void main() {
    drl_write_color(DRL_HAS_TEXTURE ? color * texture(drl_texture0, uv) : color, 0.5);
}
#endif
