/* How a surface looks, in glTF's metallic-roughness terms. */
#ifndef DRAWLANE_MATERIAL_H
#define DRAWLANE_MATERIAL_H

#include <drawlane/color.h>
#include <drawlane/math.h>
#include <drawlane/texture.h>

DRL_BEGIN_API

typedef struct drl_material {
    uint32_t index;
    uint32_t generation;
} drl_material;

/* What alpha does. */
typedef enum drl_blend {
    DRL_BLEND_OPAQUE,   /* nothing */
    DRL_BLEND_CUTOUT,   /* drops the pixels below a cut-off */
    DRL_BLEND_ALPHA,    /* covers what is behind, in part */
    DRL_BLEND_ADDITIVE, /* scales light that is added to what is behind */
} drl_blend;

/* One of a material's textures, and where it lies on a mesh: the UVs are scaled, then turned, then
 * moved, as by KHR_texture_transform. */
typedef struct drl_map {
    drl_texture texture; /* none leaves the map out; arrays and cubes are refused */
    drl_sampler sampler;
    bool uses_second_uvs;
    vec2s scale;    /* 1 by 1 */
    float rotation; /* radians, counter-clockwise about the top left */
    vec2s offset;
} drl_map;

/* Zero has a meaning of its own in most of these, so start from drl_material_defaults(). */
typedef struct drl_material_desc {
    drl_color color;    /* white. Multiplies the vertex colours and an entity's tint. */
    float metallic;     /* 0, of 0 to 1 */
    float roughness;    /* 0.8, of 0 to 1 */
    drl_color emission; /* black; alpha is not used */
    drl_blend blend;
    float cutoff; /* 0.5, for DRL_BLEND_CUTOUT */
    bool is_double_sided;
    bool is_unlit; /* shows the colour as it is */

    /* These two multiply the colours above. */
    drl_map color_map;
    drl_map emission_map;
    /* These three are data, so their textures should not be DRL_FORMAT_SRGBA8. */
    drl_map metallic_roughness_map; /* blue multiplies `metallic`, and green `roughness` */
    drl_map normal_map;             /* red is to the image's right, and green to its top */
    drl_map occlusion_map;          /* red: the share of ambient light that arrives */
    float normal_strength;          /* 1 */
    float occlusion_strength;       /* 1 */

    /* Optional: your own GLSL, built on material.glsl by drawlane-shader. It must outlive the
     * viewports that draw it, unless it is a shader asset of this store, which the material holds.
     * The members after it are only for such a shader. */
    const struct drl_program_code *shader;
    float parameters[4][4];
    drl_map custom_map;
    drl_map second_custom_map;
    drl_map third_custom_map;
    /* The farthest that drl_displace moves a vertex. Culling grows each drawable's bounds by this,
     * times the entity's scale if that is above 1. */
    float bounds_margin;

    /* The rest follow glTF's KHR_materials extensions. Each feature is off, and costs nothing,
     * until its first member is changed. A map multiplies the member that it is named after, by the
     * channel in its comment. Only the two maps of colours should be DRL_FORMAT_SRGBA8. */

    float ior; /* the index of refraction: 1.5, and 0 means the same; not negative */

    /* How much a non-metal reflects. */
    bool uses_specular;       /* true. False, as in a zeroed descriptor, ignores the next five. */
    float specular;           /* 1, of 0 to 1 */
    drl_color specular_color; /* white, and may be above 1: tints the head-on reflection */
    drl_map specular_map;     /* alpha */
    drl_map specular_color_map;
    /* The older workflow: `specular_color` is the head-on reflectance itself, in place of what
     * `ior` gives. The alpha of its map multiplies the glossiness, which is 1 - `roughness`. */
    bool is_specular_glossiness;

    /* A layer of varnish over everything else. It has a normal of its own. */
    float clearcoat;                 /* 0, of 0 to 1 */
    float clearcoat_roughness;       /* 0, of 0 to 1 */
    float clearcoat_normal_strength; /* 1 */
    drl_map clearcoat_map;           /* red */
    drl_map clearcoat_roughness_map; /* green */
    drl_map clearcoat_normal_map;

    /* The glow of cloth at grazing angles. */
    drl_color sheen_color; /* black */
    float sheen_roughness; /* 0, of 0 to 1 */
    drl_map sheen_color_map;
    drl_map sheen_roughness_map; /* alpha */

    /* Glass: the share of the diffuse light that passes through instead, tinted by `color`. */
    float transmission;       /* 0, of 0 to 1 */
    drl_map transmission_map; /* red */

    /* A solid, which bends and absorbs the transmitted light. */
    float thickness;             /* 0, for a thin wall; in the mesh's own units */
    drl_map thickness_map;       /* green */
    drl_color attenuation_color; /* white: what is left of white light after the next distance */
    float attenuation_distance;  /* in the world; 0 absorbs nothing */
    float dispersion;            /* 0: 20 divided by the Abbe number, so 0.36 for a diamond */

    /* A thin film, as of soap or oil. Its thickness is in nanometres. */
    float iridescence;                 /* 0, of 0 to 1 */
    float iridescence_ior;             /* 1.3, and 0 means the same */
    float iridescence_thickness;       /* 400 */
    float iridescence_thickness_min;   /* 100 */
    drl_map iridescence_map;           /* red */
    drl_map iridescence_thickness_map; /* green runs from the minimum to the thickness */

    /* Brushed metal: highlights stretch along the tangent, which is the direction of +U. */
    float anisotropy;          /* 0, of 0 to 1 */
    float anisotropy_rotation; /* radians, counter-clockwise */
    drl_map anisotropy_map;    /* blue; red and green give a direction, as in a normal map */
} drl_material_desc;

/* The values in the comments above. */
drl_material_desc drl_material_defaults(void);

/* Copies the descriptor, and holds its textures. */
drl_material drl_material_create(drl_assets *assets, const drl_material_desc *desc);

/* A default material of one colour. */
drl_material drl_material_from_color(drl_assets *assets, drl_color color);

/* Changes the material for everything that uses it. */
drl_result drl_material_set(drl_assets *assets, drl_material material,
                            const drl_material_desc *desc);

/* Undoes one create. */
drl_result drl_material_release(drl_assets *assets, drl_material material);

/* The defaults for none. NULL, with no failure recorded, for a stale handle. Valid until the
 * material is changed or freed. */
const drl_material_desc *drl_material_get(const drl_assets *assets, drl_material material);

DRL_END_API

#endif
