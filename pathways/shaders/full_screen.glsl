// The vertex stage of a full-screen pass: one triangle that covers the rectangle.

#ifdef DRL_VERTEX
void main() {
    vec2 corner = vec2(DRL_VERTEX_INDEX & 1, DRL_VERTEX_INDEX >> 1);
    drl_set_position(vec4(corner * 4.0 - 1.0, 0.0, 1.0));
}
#else
layout(location = 0) out vec4 drl_output;
#endif
