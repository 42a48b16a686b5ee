// The corners of the screen-aligned shape around a line segment or a point. pathways/portable/strokes.c
// does the same on the CPU.
//
// The first texel of drl_buffer1 has the number of corners for each segment: 6, or 24 with joins. Each
// segment then has four texels: a position and a colour for each end. A position's fourth word is the
// texel of the point to which the strip goes on, or 0.
//
// With joins, each side of a segment is a hexagon. Neighbours share the edge from the centre to the knee,
// which bisects their angle, so that they neither overlap nor leave a gap:
//
//              edge ________________ edge
//     outside of   /                |        inside of
//     a turn  knee \                | knee   a turn
//            centre \________________\ centre
//
// Lengths on the screen are in half pixels, so a stroke's width is also the distance to its edge.
#include "pass.glsl"

struct drl_stroke_corner {
    bool is_hidden;   // the whole segment is behind the eye, or is a repeated point of a strip
    vec3 end;         // the nearest point of the segment, as an offset from the eye
    vec4 end_clip;    // the same in clip space, with reversed depth
    vec2 clip_offset; // from that point to the corner
    vec4 color;
};

// One side of one end.
struct drl_join {
    bool exists;
    bool is_inside;
    vec2 half_turn; // the sine and the cosine of half the angle by which the strip turns
    float cut;      // on the inside, how far along the segment the bisector reaches
};

// Positive just past the near plane. A point behind the eye cannot be projected.
float drl_beyond_near_plane(vec4 clip) {
    return 0.9995 * clip.w - clip.z;
}

vec2 drl_half_pixels(vec4 clip) {
    return clip.xy / clip.w * drl_size;
}

// From a segment's end to the next point of its strip, on the screen. Zero if there is none.
vec2 drl_to_neighbor(uint first_texel, uint neighbor, mat3x4 placement, vec4 end) {
    float end_beyond = drl_beyond_near_plane(end);
    if (neighbor == 0u || end_beyond < 0.0) {
        return vec2(0.0);
    }
    vec3 offset = vec4(drl_fetch(drl_buffer1, first_texel + neighbor).xyz, 1.0) * placement;
    vec4 next = drl_offset_to_clip * vec4(offset, 1.0);
    float beyond = drl_beyond_near_plane(next);
    next = beyond < 0.0 ? mix(end, next, end_beyond / (end_beyond - beyond)) : next;
    return drl_half_pixels(next) - drl_half_pixels(end);
}

// `inward` points from the end into its segment, and `left` across it. `side` is 1 on the left, or -1.
drl_join drl_join_at(vec2 to_neighbor, vec2 inward, vec2 left, float side, float span, float width) {
    float neighbor_span = length(to_neighbor);
    if (min(span, neighbor_span) <= 1e-3) {
        return drl_join(false, false, vec2(0.0, 1.0), 0.0);
    }
    vec2 onward = to_neighbor / neighbor_span;
    vec2 half_turn = max(0.5 * vec2(length(inward + onward), length(inward - onward)), 1e-6);
    // The margin makes both segments choose alike where the strip doubles back.
    bool is_inside = (dot(left, onward) > -1e-5) == (side > 0.0);
    float cut = min(width * half_turn.x / half_turn.y, min(span, neighbor_span));
    return drl_join(true, is_inside, half_turn, is_inside ? cut : 0.0);
}

// Where both ends cut the same side, each stops where the two bisectors cross.
float drl_shared_cut(drl_join own, drl_join other, float span) {
    float own_share = own.half_turn.x * other.half_turn.y;
    float crossing = span * own_share / (own_share + other.half_turn.x * own.half_turn.y);
    return min(own.cut, max(crossing, span - other.cut));
}

// The centre (0), the knee (1) or the edge (2), as distances inward from the end, and from the axis.
vec2 drl_join_point(drl_join join, uint point, float width, float cap) {
    const float MITRE_LIMIT = 1.5; // a right angle keeps its whole point
    if (!join.exists) {
        return vec2(-cap * width, point == 0u ? 0.0 : width);
    }
    if (point == 0u) {
        return vec2(0.0);
    }
    float sine = join.half_turn.x;
    float cosine = join.half_turn.y;
    if (join.is_inside) {
        return vec2(join.cut, point == 1u ? join.cut * cosine / sine : width);
    }
    if (cosine * MITRE_LIMIT >= 1.0) {
        return width * vec2(-sine / cosine, 1.0);
    }
    // The point of a sharper corner is cut off.
    return width * (point == 1u ? MITRE_LIMIT * vec2(-sine, cosine)
                                : vec2((cosine - MITRE_LIMIT) / sine, 1.0));
}

// The parameters are a drl_stroke_parameters. `cap` extends an end with no join, in half widths.
drl_stroke_corner drl_widen_stroke(uint slot, uint first_texel, uint vertex, float cap) {
    // A side's four triangles, as 3 times the end, plus the point.
    const uint HEXAGON[12] = uint[12](1u, 2u, 5u, 1u, 5u, 4u, 0u, 1u, 4u, 0u, 4u, 3u);
    uint corner_count = drl_read(drl_buffer1, first_texel).x;
    uint corner = vertex % corner_count;
    vec2 quad = drl_quad_corner(corner % 6u);
    uint code = corner_count == 6u ? 2u + 3u * uint(quad.x) : HEXAGON[corner % 12u];
    float side = 2.0 * (corner_count == 6u ? quad.y : float(corner / 12u)) - 1.0;

    uint segment = first_texel + 1u + vertex / corner_count * 4u;
    uvec4 start_texel = drl_read(drl_buffer1, segment);
    uvec4 end_texel = drl_read(drl_buffer1, segment + 2u);
    mat3x4 placement = drl_placement_from_eye(drl_item_placement(slot));
    vec3 start_offset = vec4(uintBitsToFloat(start_texel.xyz), 1.0) * placement;
    vec3 end_offset = vec4(uintBitsToFloat(end_texel.xyz), 1.0) * placement;
    vec4 start = drl_offset_to_clip * vec4(start_offset, 1.0);
    vec4 end = drl_offset_to_clip * vec4(end_offset, 1.0);

    vec2 beyond = vec2(drl_beyond_near_plane(start), drl_beyond_near_plane(end));
    float crossing = beyond.x / (beyond.x - beyond.y);
    vec2 kept = vec2(beyond.x < 0.0 ? crossing : 0.0, beyond.y < 0.0 ? crossing : 1.0);
    vec4 from = beyond.x < 0.0 ? mix(start, end, crossing) : start;
    vec4 to = beyond.y < 0.0 ? mix(start, end, crossing) : end;

    vec2 along = drl_half_pixels(to) - drl_half_pixels(from);
    float span = length(along);
    along = span > 1e-3 ? along / span : vec2(1.0, 0.0);
    vec2 left = vec2(-along.y, along.x);
    float width = drl_item_parameter(slot, 2u, 1u).x;
    vec2 behind = drl_to_neighbor(first_texel, start_texel.w, placement, start);
    vec2 ahead = drl_to_neighbor(first_texel, end_texel.w, placement, end);
    drl_join first = drl_join_at(behind, along, left, side, span, width);
    drl_join second = drl_join_at(ahead, -along, left, side, span, width);
    vec2 cuts = vec2(drl_shared_cut(first, second, span), drl_shared_cut(second, first, span));
    first.cut = cuts.x;
    second.cut = cuts.y;

    // The hexagon may be concave at its lower knee, so the triangles fan out from that one.
    bool is_flipped = drl_join_point(first, 1u, width, cap).y < drl_join_point(second, 1u, width, cap).y;
    bool is_end = (code >= 3u) != is_flipped;
    vec2 inward = is_end ? -along : along;
    vec2 point = is_end ? drl_join_point(second, code % 3u, width, cap)
                        : drl_join_point(first, code % 3u, width, cap);

    // A corner that lies along the segment takes its depth and its colour from there.
    float on_screen = max(point.x, 0.0) / max(span, 1e-3);
    on_screen = is_end ? 1.0 - on_screen : on_screen;
    float in_world = on_screen * from.w / mix(to.w, from.w, on_screen);
    vec4 clip = from * (1.0 - in_world) + to * in_world;
    float fraction = mix(kept.x, kept.y, in_world);
    vec2 offset = inward * min(point.x, 0.0) + left * side * point.y;
    vec4 color = mix(drl_fetch(drl_buffer1, segment + 1u), drl_fetch(drl_buffer1, segment + 3u), fraction);
    bool is_repeat = end_texel.w != 0u && uintBitsToFloat(start_texel.xyz) == uintBitsToFloat(end_texel.xyz);
    bool is_behind_eye = beyond.x < 0.0 && beyond.y < 0.0;
    return drl_stroke_corner(is_repeat || is_behind_eye, mix(start_offset, end_offset, fraction), clip,
                             offset / drl_size * clip.w, drl_item_parameter(slot, 2u, 0u) * color);
}
