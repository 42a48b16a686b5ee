// Darkens the corners.
#pragma stages vertex fragment

#include "full_screen.glsl"

#ifdef DRL_FRAGMENT
void main() {
    vec2 place = drl_screen_place();
    vec4 scene = drl_picture_at(place);
    drl_output = vec4(scene.rgb * (1.0 - 0.55 * smoothstep(0.3, 0.8, distance(place, vec2(0.5)))), scene.a);
}
#endif
