/* Lights. A world with none at all, not even one that is switched off, is lit by a plain white sky.
 * An ambient light of no intensity keeps such a world dark. */
#ifndef DRAWLANE_LIGHT_H
#define DRAWLANE_LIGHT_H

#include <drawlane/color.h>
#include <drawlane/transform.h>

DRL_BEGIN_API

/* Shines along its entity's -Z. Up to four count, and one of them casts shadows. */
typedef struct drl_directional_light {
    drl_color color;
    float intensity; /* 3; at pi, a white surface that faces it shows white */
    bool casts_shadows;
    float shadow_distance;    /* 50: how far from the camera they reach */
    uint32_t shadow_cascades; /* 4, the most: maps that share that distance, the nearest finest */
    uint32_t shadow_map_size; /* 2048 texels a side, for each */
} drl_directional_light;

#define DRL_DEFAULTS_drl_directional_light                                                         \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 3, .shadow_distance = 50,                 \
                 .shadow_cascades = 4, .shadow_map_size = 2048)
DRL_COMPONENT_DECLARE(drl_directional_light);

/* Shines all around, and casts no shadow. Its light falls with the square of the distance. */
typedef struct drl_point_light {
    drl_color color;
    float intensity; /* 10; one unit away, it equals a directional light of that intensity */
    float range;     /* where it has faded to nothing; INFINITY, as far as it shows, at first */
} drl_point_light;

#define DRL_DEFAULTS_drl_point_light                                                               \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 10, .range = INFINITY)
DRL_COMPONENT_DECLARE(drl_point_light);

/* The same, within a cone about its entity's -Z. */
typedef struct drl_spot_light {
    drl_color color;
    float intensity;
    float range;
    float inner_angle; /* 0: radians from the axis, at which it starts to fade */
    float outer_angle; /* 45 degrees, and at most 90: at which it is gone */
} drl_spot_light;

#define DRL_DEFAULTS_drl_spot_light                                                                \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 10, .range = INFINITY,                    \
                 .outer_angle = GLM_PI_4f)
DRL_COMPONENT_DECLARE(drl_spot_light);

/* Comes from all around: from above in one colour, and from below in another. */
typedef struct drl_ambient_light {
    drl_color sky;
    drl_color ground;
    float intensity; /* 0.2 */
} drl_ambient_light;

#define DRL_DEFAULTS_drl_ambient_light                                                             \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(sky), DRL_WHITE_DEFAULTS(ground), .intensity = 0.2f)
DRL_COMPONENT_DECLARE(drl_ambient_light);

DRL_END_API

#endif
