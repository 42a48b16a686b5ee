#ifndef DRAWLANE_SPRITE_H
#define DRAWLANE_SPRITE_H

#include <drawlane/facing.h>
#include <drawlane/transform.h>

DRL_BEGIN_API

/* A rectangle that light does not affect, unless it has a lit material. */
typedef struct drl_sprite {
    drl_texture texture; /* none is white */
    drl_filter filter;
    /* Texels of an atlas, from its top left; all zeros is all of it, and any other with no area
     * hides the sprite. Its neighbours never show, so a region is drawn without mipmaps. */
    drl_pixel_rect region;
    vec2s size;  /* 1 by 1, in world units or in pixels; negative mirrors it */
    vec2s pivot; /* (0.5, 0.5): where its entity is, as fractions from its top left */
    float roll;  /* radians, counter-clockwise about the pivot */
    bool flip_x; /* these mirror the picture, and leave the rectangle where it is */
    bool flip_y;
    drl_color tint;
    drl_facing facing;
    drl_blend blend; /* DRL_BLEND_ALPHA */
    float cutoff;    /* 0.5, for DRL_BLEND_CUTOUT */
    /* Higher is drawn later: on the screen, and among blended things at one depth. Of equals, one
     * that came in a later frame is drawn later, and those of one frame keep some order. A save
     * keeps the order. */
    int32_t order;
    drl_visibility visibility;
    /* Optional. Its blend and cutoff then hold, and it is lit unless it is unlit or on the screen.
     */
    drl_material material;
} drl_sprite;

#define DRL_DEFAULTS_drl_sprite                                                                    \
    DRL_DEFAULTS(.size.x = 1, .size.y = 1, .pivot.x = 0.5f, .pivot.y = 0.5f,                       \
                 DRL_WHITE_DEFAULTS(tint), .blend = DRL_BLEND_ALPHA, .cutoff = 0.5f,               \
                 DRL_VISIBILITY_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_sprite);

/* Steps its sprite's region through a grid of cells, in the update phase. */
typedef struct drl_flipbook {
    drl_pixel_rect first_cell;
    uint32_t frame_count;
    uint32_t columns; /* 0 if all are in one row */
    float rate;       /* 12 frames a second; negative runs it backwards */
    bool loops;       /* true; otherwise it stays on the last frame */
    float time;       /* seconds into it */

    /* Private. */
    float time_rest; /* what rounding has taken from `time` */
} drl_flipbook;

#define DRL_DEFAULTS_drl_flipbook DRL_DEFAULTS(.rate = 12, .loops = true)
DRL_COMPONENT_DECLARE(drl_flipbook);

/* What pathways of the kind "sprite" get. The look's variant is the drl_facing. */
typedef struct drl_sprite_parameters {
    float edges[4]; /* left, top, right and bottom, in its own plane */
    float uvs[4];   /* at those edges */
    drl_color tint;
    float cutoff;
    float roll;
    float margin[2]; /* how far UVs must keep from the edges */
} drl_sprite_parameters;

DRL_END_API

#endif
