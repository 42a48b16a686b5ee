// Fills drl_extensions from the material's uniforms and maps, for the fragment stage of material.glsl.

// In the order of drl_map_role.
const uint DRL_SPECULAR_MAP = 0u;
const uint DRL_SPECULAR_COLOR_MAP = 1u;
const uint DRL_CLEARCOAT_MAP = 2u;
const uint DRL_CLEARCOAT_ROUGHNESS_MAP = 3u;
const uint DRL_CLEARCOAT_NORMAL_MAP = 4u;
const uint DRL_SHEEN_COLOR_MAP = 5u;
const uint DRL_SHEEN_ROUGHNESS_MAP = 6u;
const uint DRL_TRANSMISSION_MAP = 7u;
const uint DRL_THICKNESS_MAP = 8u;
const uint DRL_IRIDESCENCE_MAP = 9u;
const uint DRL_IRIDESCENCE_THICKNESS_MAP = 10u;
const uint DRL_ANISOTROPY_MAP = 11u;
#define DRL_HAS_EXTENSION_MAP(map) ((DRL_EXTENSION_MAPS >> map & 1u) != 0u)

// The texel of each lookup. The first eight are those of the core maps.
vec4 drl_texels[19];

// Macros, so that a driver sees at once which samplers are not used.
// `slot` is the number of the packet's texture that the lookup reads.
#define DRL_TEXEL_OF(lookup, slot) drl_map_texel(drl_texture##slot, uint(slot), lookup)
#define DRL_LOOK_UP_IF(is_used, lookup, slot) if (is_used) { drl_texels[lookup] = DRL_TEXEL_OF(lookup, slot); }
#define DRL_LOOK_UP(lookup, slot) DRL_LOOK_UP_IF(lookup < 8u + DRL_EXTRA_LOOKUPS, lookup, slot)

void drl_look_up_texels() {
    if (DRL_SHARES_LOOKUPS) {
        drl_texels[DRL_COLOR_MAP] = DRL_HAS_MAP(DRL_COLOR_MAP) ? drl_color_texel(false) : vec4(1.0);
        DRL_LOOK_UP_IF(DRL_HAS_MAP(DRL_EMISSION_MAP), DRL_EMISSION_MAP, 2)
        DRL_LOOK_UP_IF(DRL_HAS_MAP(DRL_METALLIC_ROUGHNESS_MAP), DRL_METALLIC_ROUGHNESS_MAP, 3)
        DRL_LOOK_UP_IF(DRL_HAS_MAP(DRL_NORMAL_MAP), DRL_NORMAL_MAP, 4)
        DRL_LOOK_UP_IF(DRL_HAS_MAP(DRL_OCCLUSION_MAP) && !DRL_SHARES_OCCLUSION, DRL_OCCLUSION_MAP, 5)
    }
    DRL_LOOK_UP(8u, 8)
    DRL_LOOK_UP(9u, 9)
    DRL_LOOK_UP(10u, 10)
    DRL_LOOK_UP(11u, 11)
    DRL_LOOK_UP(12u, 12)
    DRL_LOOK_UP(13u, 13)
    DRL_LOOK_UP(14u, 14)
    DRL_LOOK_UP(15u, 15)
    DRL_LOOK_UP(16u, 7)
    DRL_LOOK_UP(17u, 6)
    DRL_LOOK_UP(18u, 1)
}

uint drl_lookup_of(uint map) {
    if (DRL_SHARES_LOOKUPS) {
        return uint(drl_material_vectors[drl_feature_vector_count(DRL_ALL_FEATURES) + map / 4u][map % 4u]);
    }
    return 8u + drl_count_bits(DRL_EXTENSION_MAPS & ((1u << map) - 1u));
}

vec4 drl_extension_texel(uint map) {
    return DRL_HAS_EXTENSION_MAP(map) ? drl_texels[drl_lookup_of(map)] : vec4(1.0);
}

vec4 drl_factors_of(uint feature) {
    return drl_material_vector(drl_feature_vector_count(feature - 1u));
}

// A mesh without tangents gets them from the UVs of the normal map or, without one, of `map`.
mat3 drl_extension_frame(uint map, vec3 geometric_normal) {
    vec2 uv = DRL_HAS_MAP(DRL_NORMAL_MAP) && map == DRL_ANISOTROPY_MAP ? drl_map_uv(DRL_NORMAL_MAP)
              : DRL_HAS_EXTENSION_MAP(map)                             ? drl_map_uv(drl_lookup_of(map))
                                                                       : drl_surface_uv;
    return drl_tangent_frame(geometric_normal, uv);
}

void drl_read_specular(inout drl_surface surface) {
    vec4 factors = drl_factors_of(DRL_SPECULAR);
    vec4 color = drl_extension_texel(DRL_SPECULAR_COLOR_MAP);
    drl_extensions.reflectance = min(factors.rgb * color.rgb, 1.0);
    drl_extensions.specular = factors.a * drl_extension_texel(DRL_SPECULAR_MAP).a;
    if (DRL_USES(DRL_GLOSSINESS)) {
        surface.roughness = 1.0 - (1.0 - surface.roughness) * color.a;
    }
}

void drl_read_clearcoat(vec3 geometric_normal) {
    vec4 factors = drl_factors_of(DRL_CLEARCOAT);
    drl_extensions.clearcoat = factors.x * drl_extension_texel(DRL_CLEARCOAT_MAP).r;
    drl_extensions.clearcoat_roughness = factors.y * drl_extension_texel(DRL_CLEARCOAT_ROUGHNESS_MAP).g;
    drl_extensions.clearcoat_normal = geometric_normal;
    if (DRL_HAS_EXTENSION_MAP(DRL_CLEARCOAT_NORMAL_MAP)) {
        drl_extensions.clearcoat_normal =
            drl_mapped_normal(drl_extension_frame(DRL_CLEARCOAT_NORMAL_MAP, geometric_normal),
                              drl_extension_texel(DRL_CLEARCOAT_NORMAL_MAP), factors.z);
    }
}

void drl_read_sheen() {
    vec4 factors = drl_factors_of(DRL_SHEEN);
    drl_extensions.sheen_color = factors.rgb * drl_extension_texel(DRL_SHEEN_COLOR_MAP).rgb;
    drl_extensions.sheen_roughness = factors.a * drl_extension_texel(DRL_SHEEN_ROUGHNESS_MAP).a;
}

void drl_read_transmission() {
    vec4 factors = drl_factors_of(DRL_TRANSMISSION);
    drl_extensions.transmission = factors.x * drl_extension_texel(DRL_TRANSMISSION_MAP).r;
    drl_extensions.ior = factors.y;
    drl_extensions.thickness = factors.z * drl_extension_texel(DRL_THICKNESS_MAP).g * drl_thickness_scale;
    drl_extensions.dispersion = factors.w;
    vec4 attenuation = DRL_USES(DRL_VOLUME) ? drl_factors_of(DRL_VOLUME) : vec4(1.0, 1.0, 1.0, 0.0);
    drl_extensions.attenuation_color = attenuation.rgb;
    drl_extensions.attenuation_distance = attenuation.a;
}

void drl_read_iridescence() {
    vec4 factors = drl_factors_of(DRL_IRIDESCENCE);
    drl_extensions.iridescence = factors.x * drl_extension_texel(DRL_IRIDESCENCE_MAP).r;
    drl_extensions.iridescence_ior = factors.y;
    drl_extensions.iridescence_thickness =
        mix(factors.z, factors.w, drl_extension_texel(DRL_IRIDESCENCE_THICKNESS_MAP).g);
}

void drl_read_anisotropy(vec3 geometric_normal) {
    vec4 factors = drl_factors_of(DRL_ANISOTROPY);
    vec3 texel = DRL_HAS_EXTENSION_MAP(DRL_ANISOTROPY_MAP) ? drl_extension_texel(DRL_ANISOTROPY_MAP).rgb
                                                           : vec3(1.0, 0.5, 1.0);
    vec2 direction = mat2(factors.y, factors.z, -factors.z, factors.y) * (2.0 * texel.rg - 1.0);
    drl_extensions.anisotropy = factors.x * texel.b;
    drl_extensions.anisotropy_direction =
        drl_extension_frame(DRL_ANISOTROPY_MAP, geometric_normal) * vec3(direction, 0.0);
}

void drl_apply_extensions(inout drl_surface surface, vec3 geometric_normal) {
    drl_look_up_texels();
    if (DRL_USES(DRL_SPECULAR)) {
        drl_read_specular(surface);
    }
    if (DRL_USES(DRL_CLEARCOAT)) {
        drl_read_clearcoat(geometric_normal);
    }
    if (DRL_USES(DRL_SHEEN)) {
        drl_read_sheen();
    }
    if (DRL_USES(DRL_TRANSMISSION)) {
        drl_read_transmission();
    }
    if (DRL_USES(DRL_IRIDESCENCE)) {
        drl_read_iridescence();
    }
    if (DRL_USES(DRL_ANISOTROPY)) {
        drl_read_anisotropy(geometric_normal);
    }
}
