// Fills the pixels of a light probe's capture that show no surface, with the light of the sky and of
// the ambient lights. That leaves out the sun's disc, as the sun lights surfaces directly.
#pragma stages vertex fragment

#include "full_screen.glsl"

DRL_INPUT(0, sampler2D); // the capture's depth

#ifdef DRL_FRAGMENT
#include "sky_light.glsl"

void main() {
    if (texelFetch(drl_input0, ivec2(gl_FragCoord.xy), 0).r > 0.0) {
        discard;
    }
    vec3 direction = normalize(drl_pixel_offset() - drl_column(drl_eye, 2));
    // The ambient colours are irradiance. Cosine convolution scales a linear gradient by 2/3, so undo that.
    vec3 ambient = max(mix(drl_ambient[1].rgb, drl_ambient[0].rgb, 0.5 + 0.75 * direction.y), 0.0);
    drl_output = vec4(ambient + (DRL_HAS_SKY ? drl_sky_specular(direction, 0.0) : vec3(0.0)), 1.0);
}
#endif
