#pragma stages vertex fragment

#define DRL_DISPLACES
#include "material.glsl"

#ifdef DRL_VERTEX
void drl_displace(inout drl_vertex vertex) {
    vertex.position.y += drl_parameters[3].x;
}
#else
void drl_shade(inout drl_surface surface) {
    surface.color.rgb = drl_parameters[0].rgb * texture(drl_custom_map, surface.uv).rgb;
}
#endif
