// The fraction of this pixel that lies inside the outline in drl_texture0, whose red is a distance
// with 0.5 at the outline. Four samples within the pixel keep thin strokes of small text visible.
// The slope comes from `center_uv`, as a centroid's steps are uneven.
float drl_distance_field_coverage(vec2 uv, vec2 center_uv) {
    float center = texture(drl_texture0, center_uv).r;
    vec2 across = dFdx(center_uv);
    vec2 down = dFdy(center_uv);
    float texels = length(vec4(across, down) * vec2(textureSize(drl_texture0, 0)).xyxy);
    float blur = max(0.5 * length(vec2(dFdx(center), dFdy(center))), 0.02 * texels);
    float covered = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 offset = 0.25 * (float((i & 1) * 2 - 1) * across + float((i & 2) - 1) * down);
        float distance = (DRL_IS_MULTISAMPLED ? textureGrad(drl_texture0, uv + offset, across, down)
                                              : texture(drl_texture0, uv + offset)).r - 0.5;
        covered += 0.25 * clamp(distance / max(blur, 1e-5) + 0.5, 0.0, 1.0);
    }
    return covered;
}
