// The kind "triangles", with no material. The parameters are a drl_triangles_parameters.
#pragma stages vertex fragment

#include "sampling.glsl"

#define IS_DISTANCE_FIELD ((DRL_VARIANT & 256u) != 0u)

DRL_DRAW_BLOCK {
    drl_sampling sampling;
};

DRL_CENTROID_VARYING(0) vec2 uv;
DRL_CENTROID_VARYING(1) vec4 color;
DRL_FLAT_VARYING(2) float cutoff;
DRL_VARYING(3) vec2 center_uv;

#ifdef DRL_VERTEX
void main() {
    uv = drl_uv;
    center_uv = drl_uv;
    color = drl_color * drl_item_parameter(drl_item, 2u, 0u);
    cutoff = drl_item_parameter(drl_item, 2u, 1u).x;
    drl_set_position_from_eye(vec4(drl_position, 1.0) * drl_placement_from_eye(drl_item_placement(drl_item)));
}
#else
#include "distance_field.glsl"

void main() {
    vec4 texel = vec4(1.0);
    if (IS_DISTANCE_FIELD) {
        texel.a = DRL_HAS_TEXTURE ? drl_distance_field_coverage(uv, center_uv) : 1.0;
    } else if (DRL_HAS_TEXTURE) {
        texel = drl_sample_color(drl_texture0, 0u, sampling, drl_footprint_at(uv, center_uv), DRL_CUTS_OUT);
    }
    drl_write_color(color * texel, cutoff);
}
#endif
