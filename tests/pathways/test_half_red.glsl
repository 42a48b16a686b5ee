// Writes its own output: half-transparent red, premultiplied.
#pragma stages vertex fragment

#define DRL_OWN_OUTPUTS
#include "material.glsl"

#ifdef DRL_FRAGMENT
DRL_OUTPUT(0) vec4 color;

void main() {
    color = vec4(0.5, 0.0, 0.0, 0.5);
}
#endif
