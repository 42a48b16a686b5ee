// Particles with no material, from the buffer that particle_motion.glsl has filled.
#pragma stages vertex fragment

#include "corners.glsl"
#include "sampling.glsl"

DRL_DRAW_BLOCK {
    mat3x4 placement;
    drl_sampling sampling;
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
    vec4 texel = vec4(1.0);
    if (DRL_HAS_TEXTURE) {
        texel = drl_sample_color(drl_texture0, 0u, sampling, drl_footprint_at(uv, uv), DRL_CUTS_OUT);
    }
    drl_write_color(color * texel, 0.5);
}
#endif
