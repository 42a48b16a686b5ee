// Specular lobes without their Fresnel terms, and how much light each reflects in all.
// Directions are of length 1, and point away from the surface.
#include "pass.glsl"

// The (1 - cosine)^5 term of Schlick's Fresnel approximation.
float drl_schlick(float cosine) {
    float rest = 1.0 - clamp(cosine, 0.0, 1.0);
    return rest * (rest * rest) * (rest * rest);
}

float drl_view_cosine(vec3 normal, vec3 view) {
    return clamp(dot(normal, view), 1e-4, 1.0);
}

// The lower limit gives a mirror a highlight that is wide enough to see.
float drl_ggx_alpha(float roughness) {
    return max(roughness * roughness, 0.003);
}

// The GGX distribution times Smith's height-correlated visibility.
float drl_ggx(vec3 normal, vec3 view, vec3 light, vec3 halfway, float roughness) {
    float to_light = max(dot(normal, light), 0.0);
    float to_view = drl_view_cosine(normal, view);
    float to_halfway = clamp(dot(normal, halfway), 0.0, 1.0);
    float alpha = drl_ggx_alpha(roughness);
    float alpha2 = alpha * alpha;
    float spread = to_halfway * to_halfway * (alpha2 - 1.0) + 1.0;
    float distribution = alpha2 / (DRL_PI * spread * spread);
    float visibility = 0.5 / (to_light * sqrt(to_view * to_view * (1.0 - alpha2) + alpha2) +
                              to_view * sqrt(to_light * to_light * (1.0 - alpha2) + alpha2));
    return distribution * visibility;
}

// The same, made rougher along the first axis of `frame`, whose third axis is the normal.
float drl_anisotropic_ggx(mat3 frame, vec3 view, vec3 light, vec3 halfway, float roughness,
                          float anisotropy) {
    float alpha = drl_ggx_alpha(roughness);
    vec3 stretch = vec3(mix(alpha, 1.0, anisotropy * anisotropy), alpha, 1.0);
    vec3 to_view = vec3((view * frame).xy, drl_view_cosine(frame[2], view));
    vec3 to_light = light * frame;
    vec3 slope = halfway * frame / stretch;
    float spread = max(dot(slope, slope), 1.0);
    float distribution = 1.0 / (DRL_PI * stretch.x * stretch.y * spread * spread);
    float visibility = 0.5 / max(max(to_light.z, 0.0) * length(to_view * stretch) +
                                 to_view.z * length(to_light * stretch), 1e-9);
    return distribution * visibility;
}

// Below this, the lobe of the fibres is too thin to see.
float drl_sheen_roughness(float roughness) {
    return clamp(roughness, 0.07, 1.0);
}

// The "Charlie" distribution of fibres times Ashikhmin's visibility, as in KHR_materials_sheen.
float drl_sheen(float to_view, float to_light, float to_halfway, float roughness) {
    float sharpness = 1.0 / (drl_sheen_roughness(roughness) * drl_sheen_roughness(roughness));
    float sine_squared = max(1.0 - to_halfway * to_halfway, 1e-6);
    float distribution = (2.0 + sharpness) * pow(sine_squared, 0.5 * sharpness) / (2.0 * DRL_PI);
    return distribution / (4.0 * (to_light + to_view - to_light * to_view));
}

// The two functions below are least-squares fits to the integrals of the lobes above, so that they
// need no lookup texture. Column j of a matrix has the coefficients of y^j, for each power of x.
float drl_bicubic(mat4 coefficients, float x, float y) {
    return dot(vec4(1.0, x, x * x, x * x * x), coefficients * vec4(1.0, y, y * y, y * y * y));
}

// The split-sum terms: under an even light, one bounce reflects x times the head-on reflectance plus y
// times the grazing one. Their sum is within 0.015 of the integral, and y within 0.006.
vec2 drl_ggx_albedo(float to_view, float roughness) {
    const mat4 LOSS = mat4(0.0656, 1.3065, -0.7881, -0.6802,
                           0.8918, -6.5301, 12.9106, -8.6389,
                           3.2876, -0.9234, 6.732, 0.5584,
                           -0.7459, -1.6597, -2.3524, 1.3181);
    // Rough facets face the eye more than the surface does, which weakens the Fresnel term.
    const mat4 TILT = mat4(0.3414, -0.5899, 0.5064, -0.2961,
                           1.1177, 2.4398, 6.5727, -5.9302,
                           -1.6492, -4.2406, -6.279, -9.5008,
                           0.6498, 2.2712, -1.0451, 10.6988);
    float bounded = clamp(roughness, 0.0, 1.0);
    float alpha = bounded * bounded;
    float openness = to_view / (to_view + alpha);
    float total = min(1.0 - openness * (1.0 - openness) * drl_bicubic(LOSS, openness, alpha), 1.0);
    float grazing = drl_schlick(to_view + bounded * (1.0 - openness) * drl_bicubic(TILT, openness, bounded));
    return total * vec2(1.0 - grazing, grazing);
}

// What white sheen reflects under an even light, within 0.02.
float drl_sheen_albedo(float cosine, float roughness) {
    const mat4 LOGARITHM = mat4(-1.0192, -0.5433, 0.7439, -0.1471,
                                0.6133, -1.8542, 1.1976, -0.9306,
                                -0.038, 0.0137, 0.4912, -0.4318,
                                0.0016, -0.0472, -0.0318, -0.1399);
    return exp(min(drl_bicubic(LOGARITHM, cosine, 1.0 / (drl_sheen_roughness(roughness) + 0.1)), 0.0));
}

// What a specular lobe reflects under an even light.
struct drl_bounces {
    vec3 first;
    vec3 scattered; // after bouncing between facets, which scatters it as widely as diffuse light
};

// `albedo` is from drl_ggx_albedo. The later bounces are Fdez-Aguera's geometric series.
drl_bounces drl_bounces_of(vec2 albedo, vec3 f0, float grazing) {
    vec3 first = f0 * albedo.x + grazing * albedo.y;
    vec3 again = (1.0 - albedo.x - albedo.y) * min(mix(f0, vec3(grazing), 1.0 / 21.0), 1.0);
    return drl_bounces(first, first * again / (1.0 - again));
}
