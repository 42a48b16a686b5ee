// Tone maps each sample of a multisampled scene, and then averages them. In the other order, one very
// bright sample would fill its whole pixel, and the edge would be as jagged as without MSAA.
#pragma stages vertex fragment

#include "tone_curves.glsl"

DRL_INPUT(1, sampler2DMS);

#ifdef DRL_FRAGMENT
const int SAMPLE_COUNT = 4;

mat4 samples_at(ivec2 pixel) {
    mat4 samples;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        samples[i] = drl_finite_light(texelFetch(drl_input1, pixel, i));
    }
    return samples;
}

vec3 mean_of(mat4 samples) {
    return (samples * vec4(1.0 / float(SAMPLE_COUNT))).rgb;
}

// The light that earlier effects have added to the darkest pixel around this one. A bright pixel loses
// more to bloom than it gains, so its own change does not tell how much glow lies over its dark samples.
vec3 glow_nearby() {
    vec3 darkest = vec3(65504.0);
    vec2 found = gl_FragCoord.xy;
    for (int i = 0; i < 9; i++) {
        vec2 pixel = clamp(gl_FragCoord.xy + vec2(i % 3 - 1, i / 3 - 1), drl_origin + 0.5, drl_origin + drl_size - 0.5);
        vec3 light = drl_finite_light(drl_picture_at((pixel - drl_origin) / drl_size)).rgb;
        if (drl_brightest_channel(light) < drl_brightest_channel(darkest)) {
            darkest = light;
            found = pixel;
        }
    }
    return max(darkest - mean_of(samples_at(ivec2(found))), 0.0);
}

void main() {
    vec4 picture = drl_finite_light(drl_picture_here());
    mat4 samples = samples_at(ivec2(gl_FragCoord.xy));
    vec3 mean = mean_of(samples);

    // Earlier effects have seen only the mean. A small change, such as bloom's, is passed on to each
    // sample. After a large one, such as a distortion, the samples no longer show this pixel's edge.
    bool is_edge = samples != mat4(samples[0], samples[0], samples[0], samples[0]);
    if (!is_edge || drl_brightest_channel(abs(picture.rgb - mean)) > 0.2 * drl_brightest_channel(mean)) {
        drl_output = vec4(tone_mapped(picture), picture.a);
        return;
    }
    vec3 added = clamp(picture.rgb - mean, min(glow_nearby(), picture.rgb), picture.rgb);
    vec3 kept = (picture.rgb - added) / max(mean, 1e-9);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        sum += min(tone_mapped(vec4(samples[i].rgb * kept + added, samples[i].a)), 1.0);
    }
    drl_output = vec4(sum / float(SAMPLE_COUNT), picture.a);
}
#endif
