// The Fresnel term of a surface under a thin film, by Belcour and Barla's model, as in
// KHR_materials_iridescence.
// It needs microfacets.glsl.

// The colour of the interference of two waves whose paths differ by `path` nanometres. The eye's
// sensitivities are four Gaussians over the wave number, two of them for X, so that their Fourier
// transform has a closed form.
vec3 drl_interference(float path, vec3 shift) {
    const vec4 AREAS = vec4(0.84659, 1.00022, 1.00112, 0.15387);
    const vec4 CENTERS = vec4(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
    const vec4 VARIANCES = vec4(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
    const mat3 XYZ_TO_RGB = mat3(3.2404542, -0.9692660, 0.0556434,
                                 -1.5371385, 1.8760108, -0.2040259,
                                 -0.4985314, 0.0415560, 1.0572252);
    float phase = 2.0 * DRL_PI * path;
    vec4 waves = AREAS * cos(CENTERS * phase + shift.xyzx) * exp(-VARIANCES * phase * phase);
    return XYZ_TO_RGB * vec3(waves.x + waves.w, waves.yz);
}

vec3 drl_reflectance_between(vec3 first_ior, float second_ior, float cosine) {
    vec3 amplitude = (first_ior - second_ior) / (first_ior + second_ior);
    return mix(amplitude * amplitude, vec3(1.0), drl_schlick(cosine));
}

// `base` is the head-on reflectance of the bare surface, and `thickness` is in nanometres.
vec3 drl_thin_film(vec3 base, float ior, float thickness, float cosine) {
    float inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
    vec3 amplitude = sqrt(clamp(base, 0.0, 0.9999));
    vec3 base_ior = (1.0 + amplitude) / (1.0 - amplitude);
    float top = inner_cosine > 0.0 ? drl_reflectance_between(vec3(1.0), ior, cosine).x : 1.0;
    vec3 bottom = drl_reflectance_between(base_ior, ior, inner_cosine);

    // A wave turns by half a cycle where it reflects off a thinner medium.
    vec3 shift = DRL_PI * (vec3(lessThan(base_ior, vec3(ior))) + (ior < 1.0 ? 0.0 : 1.0));
    float path = 2.0 * ior * thickness * inner_cosine;
    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 from_below = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
    vec3 waves = sqrt(round_trip) * drl_interference(path, shift) +
                 round_trip * drl_interference(2.0 * path, 2.0 * shift);
    return clamp(top + from_below + 2.0 * (from_below - (1.0 - top)) * waves, 0.0, 1.0);
}
