/* What surrounds a scene. One sky counts in a world, and one fog. */
#ifndef DRAWLANE_SKY_H
#define DRAWLANE_SKY_H

#include <drawlane/color.h>
#include <drawlane/texture.h>
#include <drawlane/type.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

/* Is seen behind all else, lights the scene, and shows in reflections. */
typedef struct drl_sky {
    /* A panorama, such as an .hdr file: latitude by longitude, with -Z in its middle. It is blurred
     * for rough surfaces whenever it changes, which is too slow for every frame. */
    drl_texture image;
    float turn; /* radians about +Y, for the image */

    /* With no image. The defaults are a clear day; changing them costs nothing. */
    drl_color zenith;
    drl_color horizon;
    drl_color ground;
    float
        sun_size; /* 0.02: the radius, in radians, at which a directional light shows; 0 for none */

    float intensity;           /* 1 */
    drl_visibility visibility; /* a sky that a camera does not see still lights its picture */
} drl_sky;

#define DRL_DEFAULTS_drl_sky                                                                       \
    DRL_DEFAULTS(.zenith.r = 0.11f, .zenith.g = 0.25f, .zenith.b = 0.6f, .zenith.a = 1,            \
                 .horizon.r = 0.6f, .horizon.g = 0.7f, .horizon.b = 0.8f, .horizon.a = 1,          \
                 .ground.r = 0.2f, .ground.g = 0.18f, .ground.b = 0.16f, .ground.a = 1,            \
                 .sun_size = 0.02f, .intensity = 1, DRL_VISIBILITY_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_sky);

/* Veils every kind but what is on the screen. The sky counts as being at the far plane, and a
 * camera's background stays clear. */
typedef struct drl_fog {
    drl_color color; /* that of a clear day's horizon */
    float density;   /* 0.02: through a distance d of it, exp(-density * d) of a colour is left */
    float start;     /* how far from the camera it begins */
    float height;    /* the Y at which it has that density */
    float falloff;   /* it is thinner by exp(-falloff * y), y above that; 0 makes it even */
} drl_fog;

#define DRL_DEFAULTS_drl_fog                                                                       \
    DRL_DEFAULTS(.color.r = 0.6f, .color.g = 0.7f, .color.b = 0.8f, .color.a = 1, .density = 0.02f)
DRL_COMPONENT_DECLARE(drl_fog);

/* What pathways of the kind "sky" get. The look's texture is the image. */
typedef struct drl_sky_parameters {
    drl_color colors[3]; /* zenith, horizon and ground; times the intensity */
    float intensity;
    float turn;
    float sun_size;
} drl_sky_parameters;

DRL_END_API

#endif
