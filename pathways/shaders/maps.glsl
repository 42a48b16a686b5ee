// A material's maps, for the fragment stage of material.glsl.

vec3 drl_safe_normalize(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

vec2 drl_map_uv(uint role) {
    if (!DRL_HAS_MAP_TRANSFORMS) {
        return drl_surface_uv;
    }
    mat2x4 placement = drl_map_transforms[role];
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

vec3 drl_mapped_normal(vec3 normal) {
    vec2 uv = drl_map_uv(DRL_NORMAL_MAP);
    vec3 tangent_normal = 2.0 * texture(drl_texture4, uv).xyz - 1.0;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = normal * side;
    vec4 tangent = drl_surface_tangent(front, uv);
    vec3 right = drl_safe_normalize(tangent.xyz - front * dot(front, tangent.xyz));
    vec3 top = cross(front, right) * (tangent.w < 0.0 ? -1.0 : 1.0);
    return side * drl_safe_normalize((right * tangent_normal.x + top * tangent_normal.y) * drl_normal_strength + front * tangent_normal.z);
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
        surface.normal = drl_mapped_normal(surface.normal);
    }
    if (DRL_HAS_MAP(DRL_OCCLUSION_MAP)) {
        float unoccluded = texture(drl_texture5, drl_map_uv(DRL_OCCLUSION_MAP)).r;
        surface.occlusion = mix(1.0, unoccluded, drl_occlusion_strength);
    }
}
