// Tone maps each sample of a multisampled scene, and then averages them. In the other order, one very
// bright sample would fill its whole pixel, and the edge would be as jagged as without MSAA.
#pragma stages vertex fragment

#include "tone_curves.glsl"

DRL_INPUT(1, sampler2DMS);

#ifdef DRL_FRAGMENT
const int SAMPLE_COUNT = 4;

void main() {
    vec4 picture = drl_finite_light(drl_picture_here());
    mat4 samples;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        samples[i] = drl_finite_light(texelFetch(drl_input1, ivec2(gl_FragCoord.xy), i));
    }
    vec3 mean = (samples * vec4(1.0 / float(SAMPLE_COUNT))).rgb;

    // Earlier effects have seen only the mean. A small change, such as bloom's, is passed on to each
    // sample. After a large one, such as a distortion, the samples no longer show this pixel's edge.
    bool is_edge = samples != mat4(samples[0], samples[0], samples[0], samples[0]);
    if (!is_edge || drl_brightest_channel(abs(picture.rgb - mean)) > 0.2 * drl_brightest_channel(mean)) {
        drl_output = vec4(tone_mapped(picture), picture.a);
        return;
    }
    vec3 kept = min(picture.rgb / max(mean, 1e-9), 1.0);
    vec3 added = max(picture.rgb - mean, 0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        sum += min(tone_mapped(vec4(samples[i].rgb * kept + added, samples[i].a)), 1.0);
    }
    drl_output = vec4(sum / float(SAMPLE_COUNT), picture.a);
}
#endif
