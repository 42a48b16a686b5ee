// Cuts level stripes out of a surface. Parameter 0 has their number in a unit, and their speed.
#pragma stages vertex fragment

#include "material.glsl"

#ifdef DRL_FRAGMENT
void drl_shade(inout drl_surface surface) {
    float stripe = surface.position.y * drl_parameters[0].x + drl_time * drl_parameters[0].y;
    surface.color.a = step(fract(stripe), 0.5);
}
#endif
