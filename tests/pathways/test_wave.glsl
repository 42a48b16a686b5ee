// Lifts vertices a little. With a first parameter, those beyond that X turn red.
#pragma stages vertex fragment
#define DRL_DISPLACES
#include "material.glsl"

#ifdef DRL_VERTEX
void drl_displace(inout drl_vertex vertex) {
    vertex.position.y += 1.0 / 64.0;
    if (drl_parameters[0].x != 0.0 && vertex.position.x > drl_parameters[0].x) {
        vertex.color = vec4(1.0, 0.0, 0.0, 1.0);
    }
}
#else
void drl_shade(inout drl_surface surface) {
}
#endif
