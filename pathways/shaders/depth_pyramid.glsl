// One level of a depth pyramid: each texel gets the farthest of the depths that it covers.
#pragma stages vertex fragment

#include "full_screen.glsl"

DRL_INPUT(0, sampler2D);

DRL_DRAW_BLOCK {
    int reduction; // how many texels of the input lie along one texel of this level
};

#ifdef DRL_FRAGMENT
void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * reduction;
    ivec2 last = textureSize(drl_input0, 0) - 1;
    float farthest = 1.0;
    for (int i = 0; i < reduction * reduction; i++) {
        ivec2 texel = min(first + ivec2(i % reduction, i / reduction), last);
        farthest = min(farthest, texelFetch(drl_input0, texel, 0).r);
    }
    drl_output = vec4(farthest);
}
#endif
