#pragma stages vertex fragment

#include "pass.glsl"

#define IS_DISTANCE_FIELD ((DRL_VARIANT & 256u) != 0u)

DRL_VARYING(0) vec2 uv;
DRL_VARYING(1) vec4 color;
DRL_FLAT_VARYING(2) float cutoff;

#ifdef DRL_VERTEX
void main() {
    uv = drl_uv;
    color = drl_color * drl_item_parameter(drl_item, 2u, 0u);
    cutoff = drl_item_parameter(drl_item, 2u, 1u).x;
    vec3 position = vec4(drl_position, 1.0) * drl_item_placement(drl_item);
    drl_set_position(drl_view_projection * vec4(position, 1.0));
}
#else
void main() {
    vec4 texel = DRL_HAS_TEXTURE ? texture(drl_texture0, uv) : vec4(1.0);
    if (IS_DISTANCE_FIELD) {
        // Four looks within the pixel keep small text whole.
        vec2 across = dFdx(uv);
        vec2 down = dFdy(uv);
        float texels = length(vec4(across, down) * vec2(textureSize(drl_texture0, 0)).xyxy);
        float blur = max(0.5 * length(vec2(dFdx(texel.r), dFdy(texel.r))), 0.02 * texels);
        float covered = 0.0;
        for (int i = 0; i < 4; i++) {
            vec2 offset = 0.25 * (float((i & 1) * 2 - 1) * across + float((i & 2) - 1) * down);
            float distance = texture(drl_texture0, uv + offset).r - 0.5;
            covered += 0.25 * clamp(distance / max(blur, 1e-5) + 0.5, 0.0, 1.0);
        }
        texel = vec4(1.0, 1.0, 1.0, covered);
    }
    drl_write_color(color * texel, cutoff);
}
#endif
