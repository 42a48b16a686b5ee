// Copies the colours of the pass's reads[0] and the depths of its reads[1], which have the targets' size.
#pragma stages vertex fragment

#include "full_screen.glsl"

#ifdef DRL_FRAGMENT
DRL_INPUT(1, sampler2D);

void main() {
    drl_output = drl_picture_here();
    gl_FragDepth = texelFetch(drl_input1, ivec2(gl_FragCoord.xy), 0).r;
}
#endif
