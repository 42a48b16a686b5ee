// Mirrors the camera's picture, and scales its light.
#pragma stages vertex fragment

#include "full_screen.glsl"

DRL_DRAW_BLOCK {
    float gain;
};

#ifdef DRL_FRAGMENT
void main() {
    vec2 place = drl_screen_place();
    vec4 scene = drl_picture_at(vec2(1.0 - place.x, place.y));
    drl_output = vec4(scene.rgb * gain, scene.a);
}
#endif
