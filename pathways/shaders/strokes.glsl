// Lines and points with no material.
#pragma stages vertex fragment

#include "corners.glsl"

DRL_DRAW_BLOCK {
    uint first_texel; // of the segments, in drl_buffer1
    float cap;        // how far a segment extends past its ends, in half widths
};

DRL_VARYING(0) vec4 color;

#ifdef DRL_VERTEX
void main() {
    const vec4 OUTSIDE_VIEW = vec4(2.0, 2.0, 2.0, 1.0);
    drl_stroke_corner corner = drl_widen_stroke(drl_item, first_texel, uint(DRL_VERTEX_INDEX), cap);
    color = corner.color;
    vec4 clip = corner.end_clip + vec4(corner.clip_offset, 0.0, 0.0);
    drl_set_reversed_position(corner.is_hidden ? OUTSIDE_VIEW : clip);
}
#else
void main() {
    drl_write_color(color, 0.5);
}
#endif
