#pragma stages vertex fragment

#include "sprite_stages.glsl"

#ifdef DRL_VERTEX
void main() {
    place_corner(drl_item, drl_quad_corner(uint(DRL_VERTEX_INDEX)));
}
#endif
