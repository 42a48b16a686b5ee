// What all sprite programs share. They differ in how a corner finds its sprite.
#include "facing.glsl"

#define FACING ((DRL_VARIANT >> 8) & 3u)

#if !(defined(DRL_VERTEX) && defined(HAS_GEOMETRY_STAGE))
DRL_VARYING(0) vec2 uv;
DRL_FLAT_VARYING(1) vec4 uv_limits;
DRL_FLAT_VARYING(2) vec4 tint;
DRL_FLAT_VARYING(3) float cutoff;

#ifdef DRL_FRAGMENT
void main() {
    vec4 color = tint;
    if (DRL_HAS_TEXTURE) {
        color *= texture(drl_texture0, clamp(uv, uv_limits.xy, uv_limits.zw));
    }
    drl_write_color(color, cutoff);
}
#else
// `corner` runs from the top left. The record is a drl_affine and a drl_sprite_parameters.
void place_corner(uint slot, vec2 corner) {
    uint record = slot * 7u;
    vec4 edges = drl_fetch(drl_buffer0, record + 3u);
    vec4 uvs = drl_fetch(drl_buffer0, record + 4u);
    vec4 rest = drl_fetch(drl_buffer0, record + 6u);
    uv = mix(uvs.xy, uvs.zw, corner);
    uv_limits = vec4(min(uvs.xy, uvs.zw) + rest.zw, max(uvs.xy, uvs.zw) - rest.zw);
    tint = drl_fetch(drl_buffer0, record + 5u);
    cutoff = rest.x;
    mat3 plane = drl_facing_plane(FACING, drl_fetch_affine(drl_buffer0, record), rest.y);
    drl_set_position(drl_view_projection * vec4(plane * vec3(mix(edges.xy, edges.zw, corner), 1.0), 1.0));
}
#endif
#endif
