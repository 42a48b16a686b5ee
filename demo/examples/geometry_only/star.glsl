// Widens a point into a star of five tips that faces the camera.
#pragma stages vertex geometry fragment

#include "pass.glsl"

#ifdef DRL_VERTEX
DRL_VARYING(0) vec4 center_and_radius;

void main() {
    vec3 center = drl_column(drl_item_placement(drl_item), 3);
    center_and_radius = vec4(center, drl_item_parameter(drl_item, 1u, 0u).x);
}
#endif

#ifdef DRL_GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 20) out;
DRL_LOCATION(0) in vec4 center_and_radius[];

void add_point(float tenths, float share) {
    float angle = tenths * 0.62831853;
    vec3 offset = drl_column(drl_eye, 0) * sin(angle) + drl_column(drl_eye, 1) * cos(angle);
    vec3 point = center_and_radius[0].xyz + offset * share * center_and_radius[0].w;
    drl_set_position(drl_view_projection * vec4(point, 1.0));
    EmitVertex();
}

void main() {
    for (float tip = 0.0; tip < 10.0; tip += 2.0) {
        add_point(0.0, 0.0);
        add_point(tip - 1.0, 0.4);
        add_point(tip + 1.0, 0.4);
        add_point(tip, 1.0);
        EndPrimitive();
    }
}
#endif

#ifdef DRL_FRAGMENT
void main() {
    drl_write_color(vec4(1.0, 1.0, 0.0, 1.0), 0.5);
}
#endif
