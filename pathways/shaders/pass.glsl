// What every pass of a viewport gives its shaders (drl_pass_uniforms), and proxies' records.
#ifndef DRL_PASS_GLSL
#define DRL_PASS_GLSL

DRL_PASS_BLOCK {
    mat4 drl_view_projection;
    mat3x4 drl_eye; // a drl_affine: `vec4(point, 1.0) * drl_eye` applies it
    vec2 drl_size;
    uint drl_is_orthographic;
    uint drl_light_count;
    vec4 drl_light_directions[4];
    vec4 drl_light_colors[4];
    vec4 drl_sky_color;
    vec4 drl_ground_color;
    mat4 drl_shadow_matrix;
    float drl_shadow_texel;
    float drl_shadow_distance;
    float drl_time;
};

// The low bits of DRL_VARIANT, as drl_packet_for sets them.
#define DRL_BLEND (DRL_VARIANT & 3u)
#define DRL_CUTS_OUT (DRL_BLEND == 1u)
#define DRL_DEPTH_ONLY ((DRL_VARIANT & 4u) != 0u)
#define DRL_HAS_SHADOW_MAP ((DRL_VARIANT & 8u) != 0u)
#define DRL_HAS_TEXTURE ((DRL_VARIANT & 16u) != 0u)

vec4 drl_fetch(usamplerBuffer source, uint texel) {
    return uintBitsToFloat(texelFetch(source, int(texel)));
}

mat3x4 drl_fetch_affine(usamplerBuffer source, uint texel) {
    return mat3x4(drl_fetch(source, texel), drl_fetch(source, texel + 1u),
                  drl_fetch(source, texel + 2u));
}

vec3 drl_column(mat3x4 affine, int column) {
    return vec3(affine[0][column], affine[1][column], affine[2][column]);
}

// Not of length 1.
vec3 drl_to_eye(vec3 point) {
    return drl_is_orthographic != 0u ? drl_column(drl_eye, 2) : drl_column(drl_eye, 3) - point;
}

// Corner 0 to 5 of two triangles that cover a square from (0, 0) to (1, 1).
vec2 drl_quad_corner(uint corner) {
    return vec2((0x32u >> corner) & 1u, (0x2Cu >> corner) & 1u);
}

#ifdef DRL_FRAGMENT
layout(location = 0) out vec4 drl_output;

// Takes a colour that is not premultiplied, and gives it the variant's blend.
void drl_write_color(vec4 color, float cutoff) {
    if (DRL_CUTS_OUT && color.a < cutoff) {
        discard;
    }
    float alpha = DRL_BLEND < 2u ? 1.0 : clamp(color.a, 0.0, 1.0);
    drl_output = vec4(max(color.rgb, 0.0) * alpha, DRL_BLEND == 3u ? 0.0 : alpha);
}
#endif

#endif
