// Octahedral maps, which hold a value for every direction in one square. +Y is in the middle. The
// outer texels' centres lie on the square's edge, where mirrored places mean the same direction, so
// a bilinear filter shows no seam.

vec2 drl_octahedral_fold(vec2 place) {
    return (1.0 - abs(place.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(place, vec2(0.0)));
}

// `size` is the side of the map's level, in texels.
vec2 drl_octahedral_uv(vec3 direction, float size) {
    vec2 place = direction.xz / max(dot(abs(direction), vec3(1.0)), 1e-20);
    place = mix(place, drl_octahedral_fold(place), bvec2(direction.y < 0.0));
    return 0.5 + 0.5 * place * (size - 1.0) / size;
}

vec3 drl_octahedral_direction(vec2 uv, float size) {
    vec2 place = (2.0 * uv - 1.0) * size / (size - 1.0);
    float height = 1.0 - abs(place.x) - abs(place.y);
    place = mix(place, drl_octahedral_fold(place), bvec2(height < 0.0));
    return normalize(vec3(place.x, height, place.y));
}
