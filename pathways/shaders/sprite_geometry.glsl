// A point for each sprite, which the geometry stage widens.
#pragma stages vertex geometry fragment

#define HAS_GEOMETRY_STAGE
#include "sprite_stages.glsl"

#ifdef DRL_VERTEX
DRL_FLAT_VARYING(0) uint slot;

void main() {
    slot = drl_item;
}
#endif

#ifdef DRL_GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
DRL_LOCATION(0) flat in uint slot[];

void main() {
    for (int i = 0; i < 4; i++) {
        place_corner(slot[0], vec2(i & 1, i >> 1));
        EmitVertex();
    }
}
#endif
