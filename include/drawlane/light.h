/* Lights. A world with none at all is lit by a plain white sky. */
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
    float shadow_distance; /* 50: how far from the camera they reach */
} drl_directional_light;

#define DRL_DEFAULTS_drl_directional_light                                                         \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(color), .intensity = 3, .shadow_distance = 50)
DRL_COMPONENT_DECLARE(drl_directional_light);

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
