// Draws meshes of many materials at once. Each instance finds its material in a table, and its maps
// in layers of texture arrays.
#pragma stages vertex fragment
#pragma textures arrays
#include "material.glsl"

#ifdef DRL_FRAGMENT
void drl_shade(inout drl_surface surface) {
}
#endif
