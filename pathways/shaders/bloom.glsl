// Exchanges a share of each pixel's light for the blurred light. Alpha stays as it is, so over
// another picture the glow is added light.
#pragma stages vertex fragment

#include "bloom_common.glsl"
#include "full_screen.glsl"

#ifdef DRL_FRAGMENT
DRL_INPUT(1, sampler2D);

void main() {
    vec4 scene = drl_finite_light(drl_picture_here());
    drl_output = vec4(scene.rgb + share * (enlarged(drl_input1) - blooming_part(scene.rgb)), scene.a);
}
#endif
