// One long draw with no instances: each six vertices find their slot in drl_buffer1.
#pragma stages vertex fragment

#include "sprite_stages.glsl"

DRL_DRAW_BLOCK {
    uint first_texel;
};

#ifdef DRL_VERTEX
void main() {
    uint sprite = uint(DRL_VERTEX_INDEX) / 6u;
    uint slot = texelFetch(drl_buffer1, int(first_texel + sprite / 4u))[sprite % 4u];
    place_corner(slot, drl_quad_corner(uint(DRL_VERTEX_INDEX) % 6u));
}
#endif
