// The first level of a depth pyramid, from every sample of a multisampled depth image.
#pragma stages vertex fragment

#include "full_screen.glsl"

DRL_INPUT(0, sampler2DMS);

DRL_DRAW_BLOCK {
    int reduction; // as in depth_pyramid.glsl
};

#ifdef DRL_FRAGMENT
const int SAMPLE_COUNT = 4;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * reduction;
    ivec2 last = textureSize(drl_input0) - 1;
    float farthest = 1.0;
    for (int i = 0; i < reduction * reduction; i++) {
        ivec2 texel = min(first + ivec2(i % reduction, i / reduction), last);
        for (int number = 0; number < SAMPLE_COUNT; number++) {
            farthest = min(farthest, texelFetch(drl_input0, texel, number).r);
        }
    }
    drl_output = vec4(farthest);
}
#endif
