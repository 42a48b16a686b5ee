/* Lights. A world with no light at all, not even an inactive one, is lit evenly from above. To
 * keep such a world dark, add an ambient light with an intensity of 0. */
#ifndef DRAWLANE_LIGHT_H
#define DRAWLANE_LIGHT_H

#include <drawlane/color.h>
#include <drawlane/transform.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

/* Shines along its entity's -Z. Up to four directional lights are used, and one of them can cast
 * shadows. */
typedef struct drl_directional_light {
    drl_color color;
    float intensity; /* 3; at pi, a white surface that faces the light is shown white */
    bool casts_shadows;
    float shadow_distance;    /* 50: how far from the camera shadows are drawn */
    uint32_t shadow_cascades; /* 4, the maximum; nearer cascades have finer texels */
    uint32_t shadow_map_size; /* 2048 texels a side, for each cascade */
} drl_directional_light;

#define DRL_DEFAULTS_drl_directional_light                                                         \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 3, .shadow_distance = 50,                 \
                 .shadow_cascades = 4, .shadow_map_size = 2048)
DRL_COMPONENT_DECLARE(drl_directional_light);

/* Shines all around. Its light falls with the square of the distance. */
typedef struct drl_point_light {
    drl_color color;
    float intensity; /* 10; one unit away, it equals a directional light of that intensity */
    float range; /* INFINITY: no cut-off. Otherwise, the distance at which the light reaches 0. */
    /* True. Drawables on the light's own entity, or on its parent, do not shadow it. */
    bool casts_shadows;
} drl_point_light;

#define DRL_DEFAULTS_drl_point_light                                                               \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 10, .range = INFINITY,                    \
                 .casts_shadows = true)
DRL_COMPONENT_DECLARE(drl_point_light);

/* A point light that is limited to a cone about its entity's -Z. */
typedef struct drl_spot_light {
    drl_color color;
    float intensity;
    float range;
    float inner_angle;  /* 0: radians from the axis at which the light starts to fade */
    float outer_angle;  /* pi / 4, and at most pi / 2: the radians at which the light reaches 0 */
    bool casts_shadows; /* true */
} drl_spot_light;

#define DRL_DEFAULTS_drl_spot_light                                                                \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 10, .range = INFINITY,                    \
                 .outer_angle = GLM_PI_4f, .casts_shadows = true)
DRL_COMPONENT_DECLARE(drl_spot_light);

/* Hemisphere light: one colour from above, and another from below. */
typedef struct drl_ambient_light {
    drl_color sky;
    drl_color ground;
    float intensity; /* 0.2 */
} drl_ambient_light;

#define DRL_DEFAULTS_drl_ambient_light                                                             \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(sky), DRL_WHITE_DEFAULTS(ground), .intensity = 0.2f)
DRL_COMPONENT_DECLARE(drl_ambient_light);

/* A box around its entity, such as a room. The renderer captures the view from inside it. Surfaces
 * in the box are lit by that view and reflect it, in place of the sky and the ambient lights. The
 * box follows its entity's scale. Where boxes overlap, the smaller one comes first. */
typedef struct drl_light_probe {
    vec3s size;           /* 10 along each axis */
    vec3s capture_offset; /* from the centre. The point must not lie inside a solid thing. */
    float blend_distance; /* 0.25: how far outside the box its light fades away */
    /* 1: after a change to a light, or to a mesh in the box or its material, the probe is captured
     * again, but at most once in this many seconds. With INFINITY, only a change to this component
     * does that. */
    float refresh_interval;
    drl_layers layers; /* all: the drawables that it captures */
} drl_light_probe;

#define DRL_DEFAULTS_drl_light_probe                                                               \
    DRL_DEFAULTS(.size.x = 10, .size.y = 10, .size.z = 10, .blend_distance = 0.25f,                \
                 .refresh_interval = 1, .layers = DRL_ALL_LAYERS)
DRL_COMPONENT_DECLARE(drl_light_probe);

DRL_END_API

#endif
