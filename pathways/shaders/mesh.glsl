// A material with no shader of its own.
#pragma stages vertex fragment

#include "material.glsl"

#ifdef DRL_FRAGMENT
void drl_shade(inout drl_surface surface) {
}
#endif
