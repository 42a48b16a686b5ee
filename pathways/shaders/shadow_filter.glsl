// The filter that all shadow maps share.
#ifndef DRL_SHADOW_FILTER_GLSL
#define DRL_SHADOW_FILTER_GLSL

// Loops over cascades and lights differ from pixel to pixel, which leaves implicit derivatives
// undefined. GLSL 330 has no textureLod for this kind of sampler.
float drl_shadow_sample(sampler2DArrayShadow map, vec2 uv, vec2 layer_and_depth) {
    return textureGrad(map, vec4(uv, layer_and_depth), vec2(0.0), vec2(0.0));
}

// Percentage-closer filtering with a box of 3 by 3 texels, which touches 4 by 4. Four bilinear
// comparisons cover those, each placed so that its bilinear weights equal the box's. `place` is in texels.
float drl_shadow_filter(sampler2DArrayShadow map, vec2 place, float layer, float depth) {
    vec2 corner = floor(place - 0.5);
    vec2 slide = place - 0.5 - corner;
    vec4 weights = vec4(2.0 - slide, 1.0 + slide);
    vec4 uvs = (corner.xyxy + vec4(-0.5, -0.5, 1.5, 1.5) + vec4(1.0, 1.0, slide) / weights) /
               vec2(textureSize(map, 0).xy).xyxy;
    vec2 layer_and_depth = vec2(layer, max(depth, 0.0));
    return (weights.x * weights.y * drl_shadow_sample(map, uvs.xy, layer_and_depth) +
            weights.z * weights.y * drl_shadow_sample(map, uvs.zy, layer_and_depth) +
            weights.x * weights.w * drl_shadow_sample(map, uvs.xw, layer_and_depth) +
            weights.z * weights.w * drl_shadow_sample(map, uvs.zw, layer_and_depth)) / 9.0;
}

#endif
