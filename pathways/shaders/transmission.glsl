// What shows through a transmissive surface, for the fragment stage of material.glsl.

// One mipmap level, through a cubic B-spline, which hides the level's texels in four linear lookups.
vec4 drl_smooth_background(vec2 place, float level) {
    ivec2 size = max(textureSize(drl_pass_background, 0) >> int(level), 1);
    vec2 texel = drl_input_uv(place, size) * vec2(size) - 0.5;
    vec2 after = fract(texel);
    vec2 before = 1.0 - after;
    vec2 first_weight = before * before * before / 6.0;
    vec2 last_weight = after * after * after / 6.0;
    vec2 low_weight = first_weight + 2.0 / 3.0 - after * after * (1.0 - 0.5 * after);
    // Each lookup lies between two texels, so that its linear weights are the spline's.
    vec4 offsets = vec4(-first_weight / low_weight, 1.0 + last_weight / (1.0 - low_weight));
    vec4 taps = (floor(texel).xyxy + 0.5 + offsets) / vec2(size).xyxy;
    taps = clamp(taps, drl_input_uv(vec2(0.0), size).xyxy, drl_input_uv(vec2(1.0), size).xyxy);
    vec4 above = mix(textureLod(drl_pass_background, taps.zy, level),
                     textureLod(drl_pass_background, taps.xy, level), low_weight.x);
    vec4 below = mix(textureLod(drl_pass_background, taps.zw, level),
                     textureLod(drl_pass_background, taps.xw, level), low_weight.x);
    return mix(below, above, low_weight.y);
}

// Roughness blurs the picture by a share of its height, and less as the index of refraction nears
// that of air.
vec4 drl_blurred_background(vec2 place, float roughness, float ior) {
    float coarsest = floor(log2(drl_size.y));
    float level = min(log2(drl_size.y) * roughness * clamp(2.0 * ior - 2.0, 0.0, 1.0), coarsest);
    vec4 finer = level < 1.0 ? drl_input_at(drl_pass_background, place)
                             : drl_smooth_background(place, floor(level));
    return level > floor(level) ? mix(finer, drl_smooth_background(place, ceil(level)), fract(level)) : finer;
}

// The ray bends as it enters, and the picture is read where it has crossed the thickness.
vec4 drl_refracted_background(drl_surface surface, vec3 from_eye, float ior) {
    vec2 place = drl_screen_place();
    if (DRL_USES(DRL_VOLUME)) {
        vec3 inside = refract(-normalize(drl_offset_to_eye(from_eye)), surface.normal, 1.0 / ior);
        vec4 exit = drl_offset_to_clip * vec4(from_eye + inside * drl_extensions.thickness, 1.0);
        place = 0.5 + vec2(0.5, -0.5) * exit.xy / max(exit.w, 1e-9);
    }
    return drl_blurred_background(place, surface.roughness, ior);
}

vec4 drl_background_through(drl_surface surface, vec3 from_eye) {
    float ior = drl_extensions.ior;
    vec4 background = drl_refracted_background(surface, from_eye, ior);
    if (DRL_USES(DRL_DISPERSION)) {
        // Red and blue are (ior - 1) / V apart, for the Abbe number V.
        float half_spread = (ior - 1.0) * drl_extensions.dispersion / 40.0;
        background.r = drl_refracted_background(surface, from_eye, max(ior - half_spread, min(ior, 1.0))).r;
        background.b = drl_refracted_background(surface, from_eye, max(ior + half_spread, min(ior, 1.0))).b;
    }
    return background;
}

// The share of the light that is not absorbed on its way through the thickness.
vec3 drl_volume_transmittance() {
    if (!DRL_USES(DRL_VOLUME)) {
        return vec3(1.0);
    }
    float reach = drl_extensions.attenuation_distance;
    float depth = reach > 0.0 ? drl_extensions.thickness / reach : 0.0;
    return pow(max(drl_extensions.attenuation_color, 1e-30), vec3(depth));
}

// Adds the transmitted light to drl_output, after drl_write_color. Where the background is not
// opaque, or the pass has none, the output's alpha falls, so that blending shows what is behind.
void drl_transmit(drl_surface surface, vec3 from_eye, vec3 transmittance) {
    transmittance *= drl_volume_transmittance();
    transmittance = clamp(transmittance, 0.0, 1.0) * drl_output.a;
    vec4 background = DRL_HAS_BACKGROUND ? drl_background_through(surface, from_eye) : vec4(0.0);
    // The background has the fog in front of the surface already.
    vec3 haze = DRL_HAS_FOG ? drl_fog_color.rgb * (1.0 - drl_clearness()) : vec3(0.0);
    const float LARGEST_HALF_FLOAT = 65504.0;
    drl_output.rgb += transmittance * (background.rgb - haze);
    drl_output.rgb = clamp(drl_output.rgb, 0.0, LARGEST_HALF_FLOAT);
    drl_output.a -= dot(transmittance, vec3(1.0 / 3.0)) * (1.0 - background.a);

    // The nearest glass must stay out of its own background, even if its depth is rounded differently
    // here than in the `behind` image. Blended glass is not in that image at all.
    if (DRL_PEELS && gl_FragCoord.z >= drl_peeled_depth() * (1.0 - 2e-6) - 1e-7) {
        discard;
    }
}

// Leaves the transmitted share of a shadow map's texels open, in a pattern that filtering evens out.
void drl_discard_transmitted(drl_surface surface) {
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    float threshold = (float(2 * (parity.x ^ parity.y) + parity.y) + 0.5) / 4.0;
    float passed = dot(surface.color.rgb * drl_volume_transmittance(), vec3(1.0 / 3.0));
    if (passed * drl_extensions.transmission * (1.0 - surface.metallic) > threshold) {
        discard;
    }
}
