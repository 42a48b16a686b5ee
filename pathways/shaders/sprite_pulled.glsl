// One long draw with no instances: each group of four vertices reads its sprite's item from drl_buffer1.
#pragma stages vertex fragment

#include "sprite_stages.glsl"

#ifdef DRL_VERTEX
void main() {
    uint sprite = uint(DRL_VERTEX_INDEX) / 4u;
    uint item = drl_read(drl_buffer1, first_texel + sprite / 4u)[sprite % 4u];
    place_corner(item, vec2(DRL_VERTEX_INDEX & 1, (DRL_VERTEX_INDEX >> 1) & 1));
}
#endif
