// Tone maps each pixel.
#pragma stages vertex fragment

#include "tone_curves.glsl"

#ifdef DRL_FRAGMENT
void main() {
    vec4 scene = drl_finite_light(drl_picture_here());
    drl_output = vec4(tone_mapped(scene), scene.a);
}
#endif
