// Blurs a captured cube by a roughness, into one level of a light probe's octahedral map. As for the
// sky, the lobe is GGX with the view along the normal, which at a roughness of 1 is the diffuse lobe.
#pragma stages vertex fragment

#include "full_screen.glsl"
#include "octahedral.glsl"

DRL_INPUT(0, samplerCube);

DRL_DRAW_BLOCK {
    float roughness;
};

#ifdef DRL_FRAGMENT
void main() {
    const float GOLDEN_ANGLE = 2.39996323;
    vec3 normal = drl_octahedral_direction(drl_screen_place(), drl_size.x);
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 frame = mat3(across, cross(normal, across), normal);

    // The rougher levels are smaller, so they can afford more samples.
    float count = 1.0 + 512.0 * roughness * roughness;
    float alpha2 = max(roughness * roughness * roughness * roughness, 1e-8);
    float face_size = float(textureSize(drl_input0, 0).x);
    float texel_solid_angle = 4.0 * DRL_PI / (6.0 * face_size * face_size);
    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < count; i++) {
        // Halfway vectors lie on a spiral, as dense as the GGX distribution.
        float share = (i + 0.5) / count;
        float sine2 = alpha2 * share / (1.0 - share + alpha2 * share);
        float cosine2 = 1.0 - sine2;
        vec2 sideways = 2.0 * sqrt(sine2 * cosine2) * vec2(cos(i * GOLDEN_ANGLE), sin(i * GOLDEN_ANGLE));
        vec3 light = vec3(sideways, cosine2 - sine2);
        // Each sample reads the level whose texels are as large as the solid angle that it stands for.
        float spread = alpha2 * cosine2 + sine2;
        float solid_angle = 4.0 * DRL_PI * spread * spread / (alpha2 * count);
        float level = 0.5 * log2(max(solid_angle / texel_solid_angle, 1.0));
        sum += vec4(textureLod(drl_input0, frame * light, level).rgb, 1.0) * max(light.z, 0.0);
    }
    drl_output = vec4(sum.rgb / sum.a, 1.0);
}
#endif
