// Moves a mesh up by one unit each second.
#pragma stages vertex fragment
#define DRL_DISPLACES
#include "material.glsl"

#ifdef DRL_VERTEX
void drl_displace(inout drl_vertex vertex) {
    vertex.position.y += drl_time;
}
#else
void drl_shade(inout drl_surface surface) {
}
#endif
