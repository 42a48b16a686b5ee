/* Views, lights and zones: the plain records that components register, as drawables register
 * proxies. A view or a light sits where its entity is and faces along its -Z; scale is ignored. */
#ifndef DRAWLANE_VIEW_H
#define DRAWLANE_VIEW_H

#include <drawlane/viewport.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

typedef enum drl_projection {
    DRL_PERSPECTIVE,
    DRL_ORTHOGRAPHIC,
} drl_projection;

/* As fractions of the whole, from its top left. */
typedef struct drl_rect {
    float x;
    float y;
    float width;
    float height;
} drl_rect;

/* The curve that brings light of any brightness into the range of a display. */
typedef enum drl_tone_mapper {
    DRL_TONE_MAPPER_DEFAULT,     /* with `tone_mapping`, rolls off above 0.75; without it, none */
    DRL_TONE_MAPPER_PBR_NEUTRAL, /* Khronos PBR Neutral, which keeps materials' colours */
    DRL_TONE_MAPPER_AGX,         /* low in contrast; bright colours fade to white */
    DRL_TONE_MAPPER_ACES,        /* high in contrast, like film */
} drl_tone_mapper;

/* The comments give the defaults of drl_camera. The aspect ratio follows the rectangle. */
typedef struct drl_view {
    drl_projection projection;
    float field_of_view; /* from top to bottom, in radians, for perspective: 45 degrees */
    float height;        /* in world units, for orthographic: 10 */
    float near_plane;    /* 0.1 */
    float far_plane;     /* 1000 */

    /* The texture to draw into, or none for the picture. It must be SRGBA8 with no mipmaps. Views
     * that have a texture are drawn first, and leave out the drawables that show their own
     * texture. */
    drl_texture target;
    drl_rect rect;     /* the part of the target that the view fills: all */
    int32_t order;     /* higher is drawn later */
    drl_layers layers; /* all */

    drl_color background;  /* opaque black */
    bool keeps_background; /* draws over what earlier cameras drew, and clears only depth */

    bool tone_mapping; /* draws in HDR, then compresses the highlights */
    float exposure;    /* 1; multiplies the light, before any tone mapping */
    bool msaa;         /* smooths edges, with four samples for each pixel */

    /* An effect whose numbers are out of range is left out, and reported once. */
    drl_tone_mapper tone_mapper; /* any but the default turns tone mapping on */
    bool fxaa;                   /* smooths edges in the finished picture, for less than MSAA */

    bool bloom;            /* scatters some light into a glow, as a lens does */
    float bloom_intensity; /* the share of the light that is scattered, from 0 to 1: 0.05 */
    float bloom_threshold; /* only the light above this, after exposure, is scattered: 0 */

    bool ambient_occlusion;           /* darkens indirect light in creases and under things */
    float ambient_occlusion_radius;   /* how far a surface darkens others, in world units: 1 */
    float ambient_occlusion_strength; /* the power to which visibility is raised: 1 */

    /* Keeps textures sharp at grazing angles, with up to this many samples: 16, which is the most.
     * 1 turns it off. Only trilinear samplers have it. */
    uint32_t anisotropy;
} drl_view;

/* Both functions take the view's placement and the size of its whole target. Pixels count from the
 * target's top left. They fail for a view that cannot be drawn. The ray starts on the near plane,
 * and its direction has a length of 1. */
drl_result drl_view_ray(const drl_view *view, const drl_affine *placement, drl_size target,
                        vec2s pixel, drl_ray *ray);

/* Gives x and y in pixels, and in z the distance ahead, which is negative behind the view. */
drl_result drl_view_project(const drl_view *view, const drl_affine *placement, drl_size target,
                            vec3s point, vec3s *projected);

typedef enum drl_light_type {
    DRL_LIGHT_DIRECTIONAL,
    DRL_LIGHT_AMBIENT,
    DRL_LIGHT_POINT,
    DRL_LIGHT_SPOT,
    DRL_LIGHT_SKY,
    DRL_LIGHT_FOG,
    DRL_LIGHT_PROBE,
} drl_light_type;

/* Each type of light uses only some of the members, which light.h and sky.h describe. Colours are
 * already multiplied by the intensity. */
typedef struct drl_light {
    drl_light_type type;
    drl_color color;        /* ambient and sky: the light from above, or the image's tint */
    drl_color ground_color; /* ambient and sky */
    struct {
        float distance; /* 0 for none */
        uint32_t cascades;
        uint32_t map_size;
    } shadow;
    struct {
        float range;
        float inner_angle;
        float outer_angle;
        bool casts_shadows;
    } local;
    struct {
        drl_color horizon_color;
        drl_texture image;
        float turn;
    } sky;
    struct {
        float density;
        float start;
        float height;
        float falloff;
    } fog;
    struct {
        vec3s size;
        vec3s capture_offset;
        float blend_distance;
        float refresh_interval;
        drl_layers layers;
    } probe;
} drl_light;

/* Makes each component of a type register a view. `describe` is called when one is added, changed
 * or made active, with a zeroed record. */
typedef void drl_view_describe(const void *component, drl_view *view, void *user);
drl_result drl_view_source_add(drl_viewport *viewport, drl_type *component,
                               drl_view_describe *describe, void *user);

/* Like drl_view_source_add, for lights. The record's range starts as INFINITY. While no light is
 * active, `describe` is also called for inactive components. */
typedef void drl_light_describe(const void *component, drl_light *light, void *user);
drl_result drl_light_source_add(drl_viewport *viewport, drl_type *component,
                                drl_light_describe *describe, void *user);

typedef enum drl_zone_type {
    DRL_ZONE_ROOM,
    DRL_ZONE_PORTAL,
} drl_zone_type;

/* A room is a box around its entity. Cameras see into and out of a room only through open portals.
 * A portal is a rectangle in its entity's XY plane, and joins the spaces on its two sides: two
 * rooms, or a room and the outside. Both follow their entity's scale. */
typedef struct drl_zone {
    drl_zone_type type;
    vec3s size;
    bool is_open;
} drl_zone;

/* Like drl_view_source_add, for rooms and portals. */
typedef void drl_zone_describe(const void *component, drl_zone *zone, void *user);
drl_result drl_zone_source_add(drl_viewport *viewport, drl_type *component,
                               drl_zone_describe *describe, void *user);

enum {
    DRL_MAX_DIRECTIONAL_LIGHTS = 4,
    DRL_MAX_SHADOW_CASCADES = 4,
    DRL_MAX_LIGHT_PROBES = 64,
};

/* The uniforms that the viewport gives each pass. pass.glsl declares the same block for shaders.
 * Matrices are column-major, as in cglm. */
typedef struct drl_pass_uniforms {
    float view_projection[4][4]; /* in an overlay pass, from pixels */
    drl_affine eye;              /* of the camera, or of the light in a depth pass; no scale */
    float size[2];               /* of the pass's rectangle, in pixels */
    float origin[2];             /* the top left of that rectangle */
    float half_extent[2];        /* half the view's size: at distance 1, unless orthographic */
    float near_plane;
    float far_plane;
    uint32_t is_orthographic;
    uint32_t variant; /* the bits that all the pass's packets have: see drawing.h */
    float time;       /* the world's, in seconds */

    uint32_t light_count;
    float light_directions[DRL_MAX_DIRECTIONAL_LIGHTS][4]; /* towards the light */
    drl_color light_colors[DRL_MAX_DIRECTIONAL_LIGHTS];
    drl_color ambient[2]; /* from above, and from below */

    /* For light 0, with a cascade in each layer of the depth input. */
    float shadow_matrices[DRL_MAX_SHADOW_CASCADES][4][4]; /* from the world to UV and depth */
    /* Each cascade's texel width, in world units. */
    float shadow_texels[DRL_MAX_SHADOW_CASCADES];
    float shadow_ends[DRL_MAX_SHADOW_CASCADES]; /* as distances ahead of the eye */
    uint32_t shadow_cascades;

    /* Point and spot lights, in the buffer input: see local_lights.glsl. */
    uint32_t cluster_table;
    float cluster_start;
    float cluster_depth;

    /* drl_pass_texture holds the sky, blurred for more roughness at each level. Its red, green and
     * blue are the weights of these three colours. */
    drl_color sky_colors[3];
    drl_color sky_light[2]; /* the sky's light on surfaces that face up, and down */

    drl_color fog_color;
    float fog_density;
    float fog_start;
    float fog_height;
    float fog_falloff;

    float sky_turn;
    float padding[3];

    drl_rect camera_rect; /* the part of each camera-sized image that holds this camera's picture */
    float delta_time;     /* how far the world's time has moved since the last frame */

    /* Light probes, in the buffer input: see probes.glsl. */
    uint32_t probe_table;
    uint32_t probe_count;
    float highlight_roughness; /* the least that direct light sees; 1 while a probe is captured */

    /* These two take offsets from the eye, which stay exact far from the world's origin. The first
     * gives clip space with reversed depth. The second is the eye's place in each cascade. */
    float offset_to_clip[4][4];
    float shadow_eye_places[DRL_MAX_SHADOW_CASCADES][4];
} drl_pass_uniforms;

static_assert(sizeof(drl_pass_uniforms) == 912, "shaders declare the same layout");

/* Sets `eye`, `view_projection` and `offset_to_clip`. `projection` is as cglm makes it. */
void drl_pass_uniforms_set_view(drl_pass_uniforms *uniforms, const drl_affine *eye,
                                const mat4s *projection);

DRL_END_API

#endif
