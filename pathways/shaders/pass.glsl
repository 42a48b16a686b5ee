// The uniforms of every pass (drl_pass_uniforms in C), and functions that read the proxies' records.
#ifndef DRL_PASS_GLSL
#define DRL_PASS_GLSL

DRL_PASS_BLOCK {
    mat4 drl_view_projection;
    mat3x4 drl_eye; // a drl_affine: `vec4(point, 1.0) * drl_eye` applies it
    vec2 drl_size;
    vec2 drl_origin;
    vec2 drl_half_extent;
    float drl_near_plane;
    float drl_far_plane;
    uint drl_is_orthographic;
    uint drl_pass_variant;
    float drl_time;

    uint drl_light_count;
    vec4 drl_light_directions[4];
    vec4 drl_light_colors[4];
    vec4 drl_ambient[2];

    mat4 drl_shadow_matrices[4];
    vec4 drl_shadow_texels;
    vec4 drl_shadow_ends;
    uint drl_shadow_cascades;

    uint drl_cluster_table;
    float drl_cluster_start;
    float drl_cluster_depth;

    mat3 drl_sky_colors;
    vec4 drl_sky_light[2];

    vec4 drl_fog_color;
    float drl_fog_density;
    float drl_fog_start;
    float drl_fog_height;
    float drl_fog_falloff;

    float drl_sky_turn;

    vec4 drl_camera_rect;
    float drl_delta_time;

    uint drl_probe_table;
    uint drl_probe_count;
    float drl_highlight_roughness;

    mat4 drl_offset_to_clip;
    vec4 drl_shadow_eye_places[4];
};

const float DRL_PI = 3.14159265;

// The bits of DRL_VARIANT, as drl_packet_for sets them.
#define DRL_BLEND (DRL_VARIANT & 3u)
#define DRL_CUTS_OUT (DRL_BLEND == 1u)
#define DRL_DEPTH_ONLY ((DRL_VARIANT & 4u) != 0u)
#define DRL_HAS_SHADOW_MAP ((DRL_VARIANT & 8u) != 0u)
#define DRL_HAS_TEXTURE ((DRL_VARIANT & 16u) != 0u)
#define DRL_HAS_LOCAL_LIGHTS ((DRL_VARIANT & 32u) != 0u)
#define DRL_HAS_SKY ((DRL_VARIANT & 64u) != 0u)
#define DRL_HAS_FOG ((DRL_VARIANT & 128u) != 0u)
#define DRL_HAS_SEVERAL_SUNS ((DRL_VARIANT & (1u << 24)) != 0u)
#define DRL_HAS_LOCAL_SHADOWS ((DRL_VARIANT & (1u << 25)) != 0u)
#define DRL_HAS_PROBES ((DRL_VARIANT & (1u << 26)) != 0u)
#define DRL_HAS_AMBIENT_OCCLUSION ((DRL_VARIANT & (1u << 27)) != 0u)
#define DRL_HAS_BACKGROUND ((DRL_VARIANT & (1u << 28)) != 0u)
#define DRL_PEELS ((DRL_VARIANT >> 31) != 0u) // drl_pass_occlusion is the pass's `behind` image
#define DRL_ALPHA_SPLIT ((DRL_VARIANT >> 29) & 3u)

// As in pathway.h.
const float DRL_SOLID_ALPHA = 0.995;
const uint DRL_SPLIT_SOLID = 1u;
const uint DRL_SPLIT_REST = 2u;
const uint DRL_SPLIT_DEPTH = 3u;

vec4 drl_fetch(usamplerBuffer source, uint texel) {
    return uintBitsToFloat(drl_read(source, texel));
}

mat3x4 drl_fetch_affine(usamplerBuffer source, uint texel) {
    return mat3x4(drl_fetch(source, texel), drl_fetch(source, texel + 1u),
                  drl_fetch(source, texel + 2u));
}

// These two read the buffers that drl_records_bind gives a packet. An item's parameters take `texels`
// of 16 bytes, and `which` picks one of those texels.
mat3x4 drl_item_placement(uint item) {
    return drl_fetch_affine(drl_buffer0, 3u * item);
}

vec4 drl_item_parameter(uint item, uint texels, uint which) {
    return drl_fetch(drl_buffer3, texels * item + which);
}

vec3 drl_column(mat3x4 affine, int column) {
    return vec3(affine[0][column], affine[1][column], affine[2][column]);
}

// A float has steps of 8 mm at 100 km, so exact work is done on offsets from the eye, along the
// world's axes. This turns a placement into one that gives such offsets.
mat3x4 drl_placement_from_eye(mat3x4 placement) {
    placement[0].w -= drl_eye[0].w;
    placement[1].w -= drl_eye[1].w;
    placement[2].w -= drl_eye[2].w;
    return placement;
}

#if defined(DRL_VERTEX) || defined(DRL_GEOMETRY)
void drl_set_position_from_eye(vec3 offset) {
    drl_set_reversed_position(drl_offset_to_clip * vec4(offset, 1.0));
}
#endif

// The direction to the eye from an offset, not normalised. It uses mix in place of a branch: lavapipe
// in Mesa 22.3 may recompile a shader that branches on a uniform for each draw, and leak every copy.
vec3 drl_offset_to_eye(vec3 offset) {
    return mix(-offset, drl_column(drl_eye, 2), bvec3(drl_is_orthographic != 0u));
}

float drl_offset_ahead(vec3 offset) {
    return -dot(offset, drl_column(drl_eye, 2));
}

// The same two, for a point in the world.
vec3 drl_to_eye(vec3 point) {
    return drl_offset_to_eye(point - drl_column(drl_eye, 3));
}

float drl_distance_ahead(vec3 point) {
    return drl_offset_ahead(point - drl_column(drl_eye, 3));
}

// Turns a value of a depth image, which is 1 at the near plane and 0 at the far one, into a distance
// ahead of the eye.
float drl_depth_to_distance(float depth) {
    float range = drl_far_plane - drl_near_plane;
    float in_perspective = drl_near_plane * drl_far_plane / (drl_near_plane + depth * range);
    return mix(in_perspective, drl_far_plane - depth * range, drl_is_orthographic != 0u);
}

// Where a place, from (0, 0) at the top left of the camera's picture to (1, 1), lies in a
// camera-sized image of any scale. It never reaches the pixels of a neighbouring camera.
vec2 drl_input_uv(vec2 place, ivec2 image_size) {
    vec2 size = vec2(image_size);
    vec2 first = floor(drl_camera_rect.xy * size + 0.5);
    vec2 extent = max(floor((drl_camera_rect.xy + drl_camera_rect.zw) * size + 0.5) - first, 1.0);
    return (first + clamp(place * extent, vec2(0.5), extent - 0.5)) / size;
}

vec4 drl_input_at(sampler2D image, vec2 place) {
    return textureLod(image, drl_input_uv(place, textureSize(image, 0)), 0.0);
}

// The UV of a direction in a latitude-longitude panorama, as the C function of this name gives it.
vec2 drl_panorama_uv(vec3 direction, float turn) {
    float heading = abs(direction.x) + abs(direction.z) > 0.0 ? atan(direction.x, -direction.z) : 0.0;
    return vec2(0.5 + (heading + turn) / (2.0 * DRL_PI), acos(clamp(direction.y, -1.0, 1.0)) / DRL_PI);
}

// Corner 0 to 5 of two triangles that cover a square from (0, 0) to (1, 1).
vec2 drl_quad_corner(uint corner) {
    return vec2((0x32u >> corner) & 1u, (0x2Cu >> corner) & 1u);
}

#ifdef DRL_FRAGMENT
// From (0, 0) at the top left of the pass's rectangle to (1, 1).
vec2 drl_screen_place() {
    return (gl_FragCoord.xy - drl_origin) / drl_size;
}

// The world-space offset from the view's axis to this pixel. In perspective, it is at a distance of 1.
vec3 drl_pixel_offset() {
    vec2 across = (2.0 * drl_screen_place() - 1.0) * drl_half_extent;
    return drl_column(drl_eye, 0) * across.x - drl_column(drl_eye, 1) * across.y;
}

// The fog's transmittance: the fraction of this fragment's colour that reaches the eye.
float drl_clearness() {
    bool is_flat = drl_is_orthographic != 0u;
    vec3 back = drl_column(drl_eye, 2);
    vec3 ray = is_flat ? -back * mix(drl_far_plane, drl_near_plane, gl_FragCoord.z)
                       : (drl_pixel_offset() - back) / gl_FragCoord.w;
    float reach = max(length(ray), 1e-9);
    float through = max(reach - drl_fog_start, 0.0);
    float last_height = drl_eye[1].w + (is_flat ? drl_pixel_offset().y : 0.0) + ray.y;
    float rise = drl_fog_falloff * ray.y * through / reach;
    // Density changes exponentially along the ray. Its mean is its value at the thicker end times `mean`.
    float thickest = exp(min(drl_fog_falloff * (drl_fog_height - last_height) + max(rise, 0.0), 40.0));
    float mean = abs(rise) > 1e-2 ? (1.0 - exp(-abs(rise))) / abs(rise) : 1.0 - 0.5 * abs(rise);
    return exp(-drl_fog_density * through * thickest * mean);
}

// With DRL_PEELS: the depth of the pass's `behind` image at this pixel, or 0 where it has no surface.
float drl_peeled_depth() {
    return texelFetch(drl_pass_occlusion, ivec2(gl_FragCoord.xy), 0).r;
}

// A shader that defines DRL_OWN_OUTPUTS before its #include declares DRL_OUTPUT(0) itself.
#ifndef DRL_OWN_OUTPUTS
DRL_OUTPUT(0) vec4 drl_output;

// Takes a colour that is not premultiplied, and gives it the pass's fog and the variant's blend.
void drl_write_color(vec4 color, float cutoff) {
    const float LARGEST_HALF_FLOAT = 65504.0;
    if (DRL_CUTS_OUT && color.a < cutoff) {
        discard;
    }
    if (DRL_PEELS && drl_peeled_depth() > 0.0 && gl_FragCoord.z >= drl_peeled_depth()) {
        discard;
    }
    if (DRL_ALPHA_SPLIT != 0u && (color.a >= DRL_SOLID_ALPHA) == (DRL_ALPHA_SPLIT == DRL_SPLIT_REST)) {
        discard;
    }
    if (DRL_ALPHA_SPLIT == DRL_SPLIT_DEPTH) {
        drl_output = vec4(0.0);
        return;
    }
    if (DRL_HAS_FOG) {
        color.rgb = mix(DRL_BLEND == 3u ? vec3(0.0) : drl_fog_color.rgb, color.rgb, drl_clearness());
    }
    float alpha = DRL_BLEND < 2u ? 1.0 : clamp(color.a, 0.0, 1.0);
    drl_output = vec4(clamp(color.rgb, 0.0, LARGEST_HALF_FLOAT) * alpha, DRL_BLEND == 3u ? 0.0 : alpha);
}
#endif
#endif

#endif
