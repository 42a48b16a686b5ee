// Changes both the base of a material and one of its layers.
#pragma stages vertex fragment

#include "material.glsl"

#ifdef DRL_FRAGMENT
void drl_shade(inout drl_surface surface) {
    surface.color.rgb = texture(drl_custom_map, surface.uv).rgb;
    drl_extensions.clearcoat_roughness = drl_parameters[0].x;
}
#endif
