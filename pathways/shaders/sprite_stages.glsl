// The code shared by the programs for sprites with no material. They differ only in how a vertex
// finds its sprite.
#include "corners.glsl"

#define FACING ((DRL_VARIANT >> 8) & 3u)
#define TEXTURE_COUNT ((DRL_VARIANT >> 10) & 7u) // 0 if the batch does not mix textures

#if !(defined(DRL_VERTEX) && defined(HAS_GEOMETRY_STAGE))
DRL_VARYING(0) vec2 uv;
DRL_FLAT_VARYING(1) vec4 uv_limits;
DRL_FLAT_VARYING(2) vec4 tint;
DRL_FLAT_VARYING(3) vec2 cutoff_and_texture;

#ifdef DRL_FRAGMENT
// Samples this sprite's own texture among the batch's. Neither API promises dynamic indexing of
// samplers, so this branches, and takes the derivatives first.
vec4 mixed_texel(vec2 place) {
    vec2 across = dFdx(place);
    vec2 down = dFdy(place);
    uint number = uint(cutoff_and_texture.y);
    if (number == 0u) {
        return textureGrad(drl_texture0, place, across, down);
    } else if (TEXTURE_COUNT == 2u || number == 1u) {
        return textureGrad(drl_texture1, place, across, down);
    } else if (TEXTURE_COUNT == 3u || number == 2u) {
        return textureGrad(drl_texture2, place, across, down);
    } else if (TEXTURE_COUNT == 4u || number == 3u) {
        return textureGrad(drl_texture3, place, across, down);
    } else if (TEXTURE_COUNT == 5u || number == 4u) {
        return textureGrad(drl_texture4, place, across, down);
    }
    return textureGrad(drl_texture5, place, across, down);
}

void main() {
    vec4 color = tint;
    vec2 place = clamp(uv, uv_limits.xy, uv_limits.zw);
    if (TEXTURE_COUNT > 1u) {
        color *= mixed_texel(place);
    } else if (DRL_HAS_TEXTURE) {
        color *= texture(drl_texture0, place);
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
