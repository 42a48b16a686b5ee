// A material's maps, for the fragment stage of material.glsl.

vec3 drl_safe_normalize(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// The first UVs, kept within the triangle and within a sprite's region.
vec2 drl_clamped_uv() {
    if (DRL_VERTEX_SOURCE >= DRL_VERTICES_OF_SPRITES) {
        return clamp(drl_surface_uv, drl_sprite_uv_limits.xy, drl_sprite_uv_limits.zw);
    }
    return drl_centroid_uvs.xy;
}

vec2 drl_placed_uv(uint lookup, vec2 first_uv) {
    if (!DRL_HAS_MAP_TRANSFORMS) {
        return first_uv;
    }
    mat2x4 placement = drl_map_transform(lookup);
    return vec4(mix(first_uv, drl_centroid_uvs.zw, bvec2(placement[0].w > 0.0)), 1.0, 0.0) * placement;
}

// At the pixel's centre, for derivatives.
vec2 drl_map_uv(uint lookup) {
    return drl_placed_uv(lookup, drl_surface_uv);
}

drl_footprint drl_map_footprint(uint lookup) {
    drl_footprint at = drl_footprint_at(drl_placed_uv(lookup, drl_clamped_uv()), drl_map_uv(lookup));
#ifdef DRL_TEXTURE_ARRAYS
    at.layer = drl_map_layer(lookup);
#endif
    return at;
}

// `slot` is the number of the packet's texture that `image` is.
vec4 drl_map_texel(DRL_TEXTURE image, uint slot, uint lookup) {
    return drl_sample(image, slot, drl_map_sampling, drl_map_footprint(lookup));
}

vec4 drl_color_texel(bool cuts_out) {
    return drl_sample_color(drl_texture0, 0u, drl_map_sampling, drl_map_footprint(DRL_COLOR_MAP), cuts_out);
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

// A map of two channels, such as BC5, reads a blue of 0. No true normal has that, as it points inwards.
vec3 drl_mapped_normal(mat3 frame, vec4 texel, float strength) {
    vec3 normal = 2.0 * texel.xyz - 1.0;
    normal.z = texel.b > 0.0 ? normal.z : sqrt(max(1.0 - dot(normal.xy, normal.xy), 0.0));
    return drl_safe_normalize(frame * (normal * vec3(strength, strength, 1.0)));
}

void drl_apply_maps(inout drl_surface surface) {
    if (DRL_HAS_MAP(DRL_COLOR_MAP)) {
        surface.color *= drl_color_texel(DRL_CUTS_OUT);
    }
    if (DRL_HAS_MAP(DRL_EMISSION_MAP)) {
        surface.emission *= drl_map_texel(drl_texture2, 2u, DRL_EMISSION_MAP).rgb;
    }
    if (DRL_HAS_MAP(DRL_METALLIC_ROUGHNESS_MAP)) {
        vec4 texel = drl_map_texel(drl_texture3, 3u, DRL_METALLIC_ROUGHNESS_MAP);
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    if (DRL_HAS_MAP(DRL_NORMAL_MAP)) {
        mat3 frame = drl_tangent_frame(surface.normal, drl_map_uv(DRL_NORMAL_MAP));
        vec4 texel = drl_map_texel(drl_texture4, 4u, DRL_NORMAL_MAP);
        surface.normal = drl_mapped_normal(frame, texel, drl_normal_strength);
    }
    if (DRL_HAS_MAP(DRL_OCCLUSION_MAP)) {
        vec4 texel = DRL_SHARES_OCCLUSION ? drl_map_texel(drl_texture3, 3u, DRL_OCCLUSION_MAP)
                                          : drl_map_texel(drl_texture5, 5u, DRL_OCCLUSION_MAP);
        surface.occlusion = mix(1.0, texel.r, drl_occlusion_strength);
    }
}
