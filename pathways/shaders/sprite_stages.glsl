// The code shared by the programs for sprites with no material. They differ only in how a vertex
// finds its sprite.
#include "corners.glsl"

#define FACING ((DRL_VARIANT >> 8) & 3u)
#define TEXTURE_COUNT ((DRL_VARIANT >> 10) & 7u) // 0 if the batch does not mix textures

#define DRL_SAMPLES_IN_BRANCHES (TEXTURE_COUNT > 1u)
#include "sampling.glsl"

// A drl_sprite_uniforms.
DRL_DRAW_BLOCK {
    drl_sampling sampling;
    uint first_texel;
};

#if !(defined(DRL_VERTEX) && defined(HAS_GEOMETRY_STAGE))
DRL_VARYING(0) vec2 uv;
DRL_FLAT_VARYING(1) vec4 uv_limits;
DRL_FLAT_VARYING(2) vec4 tint;
DRL_FLAT_VARYING(3) vec2 cutoff_and_texture;

#ifdef DRL_FRAGMENT
// Samples this sprite's own texture among the batch's. Neither API promises dynamic indexing of
// samplers, so this branches.
vec4 own_texel(drl_footprint at) {
    uint number = uint(cutoff_and_texture.y);
    if (TEXTURE_COUNT < 2u || number == 0u) {
        return drl_sample_color(drl_texture0, 0u, sampling, at, DRL_CUTS_OUT);
    } else if (TEXTURE_COUNT == 2u || number == 1u) {
        return drl_sample_color(drl_texture1, 1u, sampling, at, DRL_CUTS_OUT);
    } else if (TEXTURE_COUNT == 3u || number == 2u) {
        return drl_sample_color(drl_texture2, 2u, sampling, at, DRL_CUTS_OUT);
    } else if (TEXTURE_COUNT == 4u || number == 3u) {
        return drl_sample_color(drl_texture3, 3u, sampling, at, DRL_CUTS_OUT);
    } else if (TEXTURE_COUNT == 5u || number == 4u) {
        return drl_sample_color(drl_texture4, 4u, sampling, at, DRL_CUTS_OUT);
    }
    return drl_sample_color(drl_texture5, 5u, sampling, at, DRL_CUTS_OUT);
}

void main() {
    vec4 color = tint;
    if (DRL_HAS_TEXTURE || TEXTURE_COUNT > 1u) {
        color *= own_texel(drl_footprint_at(clamp(uv, uv_limits.xy, uv_limits.zw), uv));
    }
    drl_write_color(color, cutoff_and_texture.x);
}
#else
// `corner` runs from the top left. The parameters are a drl_sprite_parameters.
void place_corner(uint item, vec2 corner) {
    const uint TEXTURE_SHIFT = 29u;
    uint slot = item & ((1u << TEXTURE_SHIFT) - 1u);
    drl_corner placed = drl_sprite_corner(slot, FACING, corner, uv_limits);
    uv = placed.uv;
    tint = placed.color;
    cutoff_and_texture = vec2(drl_item_parameter(slot, 4u, 3u).x, item >> TEXTURE_SHIFT);
    drl_set_position_from_eye(placed.from_eye);
}
#endif
#endif
