// The metallic-roughness model of the glTF specification, under the pass's lights.
#include "pass.glsl"

const float DRL_PI = 3.14159265;

float drl_sunlight(vec3 position, vec3 normal) {
    // Looking up a point off the surface keeps it from shadowing itself.
    vec3 lifted = position + (normal * 1.5 + drl_light_directions[0].xyz) * drl_shadow_texel;
    vec3 place = (drl_shadow_matrix * vec4(lifted, 1.0)).xyz;
    vec2 step = 0.5 / vec2(textureSize(drl_pass_depth, 0).xy);
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 uv = place.xy + step * vec2((i & 1) * 2 - 1, (i & 2) - 1);
        lit += 0.25 * texture(drl_pass_depth, vec4(uv, 0.0, min(place.z, 1.0)));
    }
    float ahead = dot(drl_column(drl_eye, 3) - position, drl_column(drl_eye, 2));
    return mix(lit, 1.0, smoothstep(0.85, 1.0, ahead / drl_shadow_distance));
}

vec3 drl_reflected(vec3 color, float metallic, float roughness, vec3 normal, vec3 view, vec3 light) {
    vec3 halfway = normalize(view + light);
    float to_light = max(dot(normal, light), 0.0);
    float to_view = max(dot(normal, view), 1e-4);
    float to_halfway = max(dot(normal, halfway), 0.0);
    float alpha = max(roughness * roughness, 0.003);
    float alpha2 = alpha * alpha;

    float spread = to_halfway * to_halfway * (alpha2 - 1.0) + 1.0;
    float distribution = alpha2 / (DRL_PI * spread * spread);
    float visibility = 0.5 / (to_light * sqrt(to_view * to_view * (1.0 - alpha2) + alpha2) +
                              to_view * sqrt(to_light * to_light * (1.0 - alpha2) + alpha2));
    float grazing = pow(1.0 - clamp(dot(view, halfway), 0.0, 1.0), 5.0);
    vec3 fresnel = mix(mix(vec3(0.04), color, metallic), vec3(1.0), grazing);
    vec3 diffuse = color * (1.0 - metallic) * (1.0 - mix(0.04, 1.0, grazing)) / DRL_PI;
    return (diffuse + fresnel * distribution * visibility) * to_light;
}

vec3 drl_ambient(vec3 direction) {
    return mix(drl_ground_color.rgb, drl_sky_color.rgb, 0.5 + 0.5 * direction.y);
}

vec3 drl_lit(vec3 color, float metallic, float roughness, vec3 position, vec3 normal) {
    vec3 view = normalize(drl_to_eye(position));
    vec3 mirrored = mix(reflect(-view, normal), normal, roughness * roughness);
    vec3 sum = color * mix(drl_ambient(normal), drl_ambient(mirrored), metallic);
    for (uint i = 0u; i < drl_light_count; i++) {
        vec3 light = drl_light_colors[i].rgb;
        if (DRL_HAS_SHADOW_MAP && i == 0u) {
            light *= drl_sunlight(position, normal);
        }
        sum += light * drl_reflected(color, metallic, roughness, normal, view,
                                     drl_light_directions[i].xyz);
    }
    return sum;
}
