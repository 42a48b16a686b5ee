// A material's maps, for the fragment stage of material.glsl.

vec3 drl_safe_normalize(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

vec2 drl_map_uv(uint lookup) {
    if (!DRL_HAS_MAP_TRANSFORMS) {
        return drl_surface_uv;
    }
    mat2x4 placement = drl_map_transform(lookup);
    return vec4(placement[0].w > 0.0 ? drl_surface_second_uv : drl_surface_uv, 1.0, 0.0) * placement;
}

// The tangent, which points along +U, with glTF's handedness in w. If the mesh has no tangents, it
// comes from screen-space derivatives.
vec4 drl_surface_tangent(vec3 front, vec2 uv) {
    if (DRL_HAS_TANGENTS) {
        return drl_world_tangent;
    }
    vec3 across = dFdx(drl_from_eye);
    vec3 down = dFdy(drl_from_eye);
    vec2 uv_across = dFdx(uv);
    vec2 uv_down = dFdy(uv);
    float uv_winding = sign(uv_across.x * uv_down.y - uv_down.x * uv_across.y);
    return vec4(drl_safe_normalize(across * uv_down.y - down * uv_across.y) * uv_winding,
                dot(cross(across, down), front) * uv_winding < 0.0 ? 1.0 : -1.0);
}

// The axes of a normal map: to the image's right, to its top, and `normal`. A back face has all
// three of the front's, reversed.
mat3 drl_tangent_frame(vec3 normal, vec2 uv) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = normal * side;
    vec4 tangent = drl_surface_tangent(front, uv);
    vec3 right = drl_safe_normalize(tangent.xyz - front * dot(front, tangent.xyz));
    return side * mat3(right, cross(front, right) * (tangent.w < 0.0 ? -1.0 : 1.0), front);
}

vec3 drl_mapped_normal(mat3 frame, vec4 texel, float strength) {
    return drl_safe_normalize(frame * ((2.0 * texel.xyz - 1.0) * vec3(strength, strength, 1.0)));
}

void drl_apply_maps(inout drl_surface surface) {
    if (DRL_HAS_MAP(DRL_COLOR_MAP)) {
        surface.color *= texture(drl_texture0, drl_map_uv(DRL_COLOR_MAP));
    }
    if (DRL_HAS_MAP(DRL_EMISSION_MAP)) {
        surface.emission *= texture(drl_texture2, drl_map_uv(DRL_EMISSION_MAP)).rgb;
    }
    if (DRL_HAS_MAP(DRL_METALLIC_ROUGHNESS_MAP)) {
        vec4 texel = texture(drl_texture3, drl_map_uv(DRL_METALLIC_ROUGHNESS_MAP));
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    if (DRL_HAS_MAP(DRL_NORMAL_MAP)) {
        vec2 uv = drl_map_uv(DRL_NORMAL_MAP);
        surface.normal = drl_mapped_normal(drl_tangent_frame(surface.normal, uv), texture(drl_texture4, uv), drl_normal_strength);
    }
    if (DRL_HAS_MAP(DRL_OCCLUSION_MAP)) {
        vec2 uv = drl_map_uv(DRL_OCCLUSION_MAP);
        float unoccluded = DRL_SHARES_OCCLUSION ? texture(drl_texture3, uv).r : texture(drl_texture5, uv).r;
        surface.occlusion = mix(1.0, unoccluded, drl_occlusion_strength);
    }
}
