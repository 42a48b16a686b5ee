// The program of everything that has a material: meshes, sprites, text, particles, lines and points.
// A material's own shader includes this, and then defines:
//
//     void drl_shade(inout drl_surface surface)   within #ifdef DRL_FRAGMENT
//     void drl_displace(inout drl_vertex vertex)  within #ifdef DRL_VERTEX, and only if it has
//                                                 defined DRL_DISPLACES before the #include
//
// Both can read drl_parameters, the three custom maps, drl_instance_values, drl_instance_ids and
// drl_time. lighting.glsl declares drl_surface, and drl_shade may also change drl_extensions.
// A shader that defines DRL_OWN_OUTPUTS writes the fragment stage's main() in place of drl_shade.
#define DRL_MATERIAL_FEATURES DRL_SECOND_VARIANT
#include "extensions.glsl"
#include "sampling.glsl"

// The bits of DRL_VARIANT, as pathways/packet/material_packet.h has them.
#define DRL_IS_LIT ((DRL_VARIANT & 256u) != 0u)
#define DRL_HAS_NORMALS ((DRL_VARIANT & 512u) != 0u)
#define DRL_IS_POSED ((DRL_VARIANT & 1024u) != 0u)
#define DRL_HAS_TANGENTS ((DRL_VARIANT & 2048u) != 0u)
#define DRL_HAS_MAP_TRANSFORMS ((DRL_VARIANT & 4096u) != 0u)
#define DRL_IS_PLAIN ((DRL_VARIANT & (8192u << 6)) != 0u) // neither metallic nor emissive
#define DRL_HAS_INSTANCE_DATA ((DRL_VARIANT & (1u << 20)) != 0u)
#define DRL_HAS_MAP(role) ((DRL_VARIANT & (8192u << role)) != 0u)
#define DRL_VERTEX_SOURCE ((DRL_VARIANT >> 21) & 7u)

const uint DRL_VERTICES_OF_GLYPHS = 1u; // as for a mesh, which is 0
const uint DRL_VERTICES_OF_PARTICLES = 2u;
const uint DRL_VERTICES_OF_STROKES = 3u;
const uint DRL_VERTICES_OF_SPRITES = 4u; // plus their drl_facing

// Map N is bound as drl_textureN.
const uint DRL_COLOR_MAP = 0u;
const uint DRL_CUSTOM_MAP = 1u;
const uint DRL_EMISSION_MAP = 2u;
const uint DRL_METALLIC_ROUGHNESS_MAP = 3u;
const uint DRL_NORMAL_MAP = 4u;
const uint DRL_OCCLUSION_MAP = 5u;
const uint DRL_SECOND_CUSTOM_MAP = 6u;
const uint DRL_THIRD_CUSTOM_MAP = 7u;
#define drl_custom_map drl_texture1
#define drl_second_custom_map drl_texture6
#define drl_third_custom_map drl_texture7

DRL_DRAW_BLOCK {
    vec4 drl_base_color;
    vec4 drl_emission;
    vec4 drl_parameters[4];
    drl_sampling drl_map_sampling;
    float drl_normal_strength;
    float drl_occlusion_strength;
    float drl_metallic;
    float drl_roughness;
    float drl_cutoff;
    uint drl_first_texel; // in drl_buffer1: of the list of poses, the particles or the segments
    uint drl_morph_start; // in drl_buffer2: a position and a normal, by target and then by vertex
    uint drl_morph_count;
    uint drl_vertex_count;
    uint drl_parameter_texels; // for each proxy; a mesh's tint is in the first
    float drl_stroke_cap;
    float drl_kept_side; // 1 or -1 keeps only the vertices whose joints do not mirror, or do; 0 keeps all
    uint drl_is_in_world; // the vertices are offsets, along the world's axes, from the placement's origin
    vec4 drl_material_vectors[48]; // a packet has only as many as its variant reads
};

#include "material_layout.glsl"

DRL_VARYING(0) vec3 drl_world_position;
DRL_VARYING(1) vec4 drl_normal_and_scale;
#define drl_world_normal drl_normal_and_scale.xyz
#define drl_thickness_scale drl_normal_and_scale.w // from the mesh's units to the world's
DRL_VARYING(2) vec2 drl_surface_uv;
DRL_CENTROID_VARYING(3) vec4 drl_surface_color;
DRL_CENTROID_VARYING(4) vec4 drl_centroid_uvs; // the first and the second
DRL_VARYING(5) vec4 drl_world_tangent;
DRL_VARYING(6) vec3 drl_from_eye; // drl_world_position less the eye's, but exact far from the origin

// The entity's drl_instance_data. Locations 7 to 11 are left for a material's own varyings.
DRL_FLAT_VARYING(12) vec4 drl_instance_values;
DRL_FLAT_VARYING(13) uvec4 drl_instance_ids;
DRL_FLAT_VARYING(14) vec4 drl_sprite_uv_limits;

#ifdef DRL_TEXTURE_ARRAYS
#include "material_table.glsl"
#endif

#ifdef DRL_VERTEX
#include "corners.glsl"
#include "skinning.glsl"

// A mesh's vertex is in the entity's space, after any pose. Those of sprites, text, particles,
// lines and points are in the world, or in pixels on the screen.
struct drl_vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 tangent;
};

void drl_displace(inout drl_vertex vertex);

// How much thicker a wall with this normal gets. Without a normal, it is the mean scale.
float drl_scale_across(vec3 normal, mat3x4 affine) {
    if (DRL_HAS_NORMALS) {
        vec3 placed = vec4(normal, 0.0) * affine * inversesqrt(max(dot(normal, normal), 1e-30));
        return abs(dot(placed, drl_transform_normal(normal, affine)));
    }
    return pow(abs(determinant(mat3(affine))), 1.0 / 3.0);
}

// The entry is a drl_skin_entry of pathways/packet/skinning/preskinning.h.
// Returns whether this draw keeps the vertex.
bool drl_pose(inout drl_vertex vertex) {
    bool mirrors = false;
    uvec4 entry = drl_read(drl_buffer1, drl_first_texel + uint(DRL_INSTANCE_INDEX));
    uint index = uint(DRL_VERTEX_INDEX);
    drl_posed_vertex posed = drl_posed_vertex(vertex.position, vertex.normal, vertex.tangent);
    if (entry.z != 0u) {
        uint texel = entry.z + 3u * index;
        posed = drl_posed_vertex(drl_fetch(drl_buffer1, texel).xyz, drl_fetch(drl_buffer1, texel + 1u).xyz,
                                 drl_fetch(drl_buffer1, texel + 2u));
    } else {
        drl_morph(posed, index, entry.x,
                  drl_morphs(drl_morph_start, drl_morph_count, drl_vertex_count, DRL_HAS_TANGENTS && entry.y != 0u));
        mirrors = drl_skin(posed, entry.x, drl_joints, drl_weights);
    }
    vertex.position = posed.position;
    vertex.normal = posed.normal;
    vertex.tangent = posed.tangent;
    return drl_kept_side != (mirrors ? 1.0 : -1.0);
}

void drl_read_instance_data() {
    drl_instance_values = vec4(0.0);
    drl_instance_ids = uvec4(0u);
    if (DRL_HAS_INSTANCE_DATA && DRL_IS_POSED) {
        uint pose = drl_read(drl_buffer1, drl_first_texel + uint(DRL_INSTANCE_INDEX)).x;
        drl_instance_values = drl_fetch(drl_buffer1, pose - 2u);
        drl_instance_ids = drl_read(drl_buffer1, pose - 1u);
    } else if (DRL_HAS_INSTANCE_DATA) {
        drl_instance_values = drl_fetch(drl_buffer2, 2u * drl_item);
        drl_instance_ids = drl_read(drl_buffer2, 2u * drl_item + 1u);
    }
}

drl_corner drl_generated_corner() {
    uint index = uint(DRL_VERTEX_INDEX);
    if (DRL_VERTEX_SOURCE == DRL_VERTICES_OF_PARTICLES) {
        // Particles that live in the world are offsets from their emitter, so they take only its position.
        mat3x4 placement = drl_item_placement(drl_item);
        bvec3 is_in_world = bvec3(drl_is_in_world != 0u);
        for (int row = 0; row < 3; row++) {
            placement[row].xyz = mix(placement[row].xyz, mat3(1.0)[row], is_in_world);
        }
        return drl_particle_corner(drl_first_texel, index, placement);
    }
    if (DRL_VERTEX_SOURCE == DRL_VERTICES_OF_STROKES) {
        return drl_stroke_in_world(drl_widen_stroke(drl_item, drl_first_texel, index, drl_stroke_cap));
    }
    return drl_sprite_corner(drl_item, DRL_VERTEX_SOURCE & 3u, vec2(index & 1u, index >> 1), drl_sprite_uv_limits);
}

void main() {
    drl_read_instance_data();
    drl_sprite_uv_limits = vec4(0.0);
    drl_vertex vertex = drl_vertex(drl_position, drl_normal, drl_uv, drl_color, drl_tangent);
    mat3x4 placement = mat3x4(1.0);
    vec4 tint = vec4(1.0);
    vec3 corner_from_eye = vec3(0.0);
    if (DRL_VERTEX_SOURCE <= DRL_VERTICES_OF_GLYPHS) {
#ifdef DRL_TEXTURE_ARRAYS
        uint slot = drl_read_instance();
#else
        uint slot = drl_item;
#endif
        placement = drl_item_placement(slot);
        tint = drl_item_parameter(slot, drl_parameter_texels, 0u);
    } else {
        drl_corner corner = drl_generated_corner();
        corner_from_eye = corner.from_eye;
        vertex.position = corner.from_eye + drl_column(drl_eye, 3);
        vertex.uv = corner.uv;
        vertex.color = corner.color;
    }
    bool is_kept = true;
    if (DRL_IS_POSED) {
        is_kept = drl_pose(vertex);
    }
#ifdef DRL_DISPLACES
    // A position in the world is coarse far from the origin, so only its change is kept.
    bool is_offset = DRL_VERTEX_SOURCE <= DRL_VERTICES_OF_GLYPHS && drl_is_in_world != 0u;
    vec3 exact = vertex.position;
    vertex.position += is_offset ? drl_column(placement, 3) : vec3(0.0);
    vec3 undisplaced = vertex.position;
    drl_displace(vertex);
    vec3 displacement = vertex.position - undisplaced;
    corner_from_eye += displacement;
    vertex.position = is_offset ? exact + displacement : vertex.position;
#endif
    drl_world_position = vec4(vertex.position, 1.0) * placement;
    drl_world_normal = DRL_HAS_NORMALS ? drl_transform_normal(vertex.normal, placement) : vec3(0.0);
    drl_world_tangent = DRL_HAS_TANGENTS ? drl_transform_tangent(vertex.tangent, placement) : vec4(0.0);
    drl_from_eye = DRL_VERTEX_SOURCE <= DRL_VERTICES_OF_GLYPHS
                       ? vec4(vertex.position, 1.0) * drl_placement_from_eye(placement)
                       : corner_from_eye;
    drl_surface_uv = vertex.uv;
    drl_centroid_uvs = vec4(vertex.uv, DRL_HAS_MAP_TRANSFORMS ? drl_second_uv : vec2(0.0));
    drl_thickness_scale = DRL_USES(DRL_VOLUME) ? drl_scale_across(vertex.normal, placement) : 0.0;
    drl_surface_color = vertex.color * drl_base_color * tint;
    drl_set_position_from_eye(drl_from_eye);
    if (!is_kept) {
        gl_Position = vec4(0.0); // a triangle with such a corner has no area
    }
}
#endif

#ifdef DRL_FRAGMENT
#ifndef DRL_TEXTURE_ARRAYS
#include "distance_field.glsl"
#endif
#include "lighting.glsl"
#include "maps.glsl"
#include "extension_maps.glsl"

void drl_shade(inout drl_surface surface);

vec3 drl_surface_normal() {
    if (DRL_HAS_NORMALS) {
        return drl_safe_normalize(gl_FrontFacing ? drl_world_normal : -drl_world_normal);
    }
    vec3 normal = normalize(cross(normalize(dFdx(drl_from_eye)), normalize(dFdy(drl_from_eye))));
    return dot(normal, drl_offset_to_eye(drl_from_eye)) < 0.0 ? -normal : normal;
}

// The drawable's own texture: a sprite's or a particle's picture, or white with a glyph's coverage
// as alpha. White for a mesh.
vec4 drl_drawable_texel() {
    if (!DRL_HAS_TEXTURE) {
        return vec4(1.0);
    }
#ifndef DRL_TEXTURE_ARRAYS
    if (DRL_VERTEX_SOURCE == DRL_VERTICES_OF_GLYPHS) {
        return vec4(1.0, 1.0, 1.0, drl_distance_field_coverage(drl_clamped_uv(), drl_surface_uv));
    }
#endif
    drl_footprint at = drl_footprint_at(drl_clamped_uv(), drl_surface_uv);
    return drl_sample_color(drl_texture0, 0u, drl_map_sampling, at, DRL_BLEND < 2u);
}

// Keeps the shape of a sprite or a glyph under a material that does not blend, such as the one that
// fills a mask or an id buffer. Call it last, as derivatives are undefined after a discard.
void drl_discard_outside_shape(vec4 texel) {
    if (DRL_HAS_TEXTURE && DRL_BLEND < 2u && texel.a < drl_cutoff) {
        discard;
    }
}

#ifdef DRL_OWN_OUTPUTS
void drl_own_main();

void main() {
    vec4 texel = drl_drawable_texel();
    drl_own_main();
    // The shader's alpha is unknown here, so no fragment counts as solid.
    if (DRL_ALPHA_SPLIT == DRL_SPLIT_SOLID || DRL_ALPHA_SPLIT == DRL_SPLIT_DEPTH) {
        discard;
    }
    drl_discard_outside_shape(texel);
}

// The shader's own main() becomes the function that the main() above calls.
#define main drl_own_main
#else
#include "transmission.glsl"

void main() {
    vec4 texel = drl_drawable_texel();
    if (DRL_DEPTH_ONLY && !DRL_CUTS_OUT && DRL_ALPHA_SPLIT == 0u && !DRL_USES(DRL_TRANSMISSION)) {
        drl_output = vec4(0.0);
        drl_discard_outside_shape(texel);
        return;
    }
    vec3 geometric_normal = drl_surface_normal();
    drl_surface surface = drl_surface(drl_world_position, geometric_normal, drl_clamped_uv(),
                                      drl_surface_color * texel,
                                      DRL_IS_PLAIN ? vec3(0.0) : drl_emission.rgb,
                                      DRL_IS_PLAIN ? 0.0 : drl_metallic, drl_roughness, 1.0);
    drl_apply_maps(surface);
    drl_apply_extensions(surface, geometric_normal);
    drl_shade(surface);
    vec3 from_eye = drl_from_eye + (surface.position - drl_world_position);
    vec3 transmittance = vec3(0.0);
    if (DRL_IS_LIT) {
        surface.color.rgb = drl_lit(surface, geometric_normal, from_eye, transmittance);
    } else {
        surface.color.rgb += surface.emission;
    }
    drl_write_color(surface.color, drl_cutoff);
    if (DRL_USES(DRL_TRANSMISSION) && DRL_DEPTH_ONLY) {
        drl_discard_transmitted(surface);
    } else if (DRL_USES(DRL_TRANSMISSION)) {
        drl_transmit(surface, from_eye, transmittance);
    }
    if (!DRL_CUTS_OUT) {
        drl_discard_outside_shape(texel);
    }
}
#endif
#endif
