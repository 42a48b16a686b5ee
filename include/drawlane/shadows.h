/* The budget for the shadows of point and spot lights. Lights are ranked by their size on the
 * screen, and the largest get the finest maps. A light past the budget shines with no shadow. */
#ifndef DRAWLANE_SHADOWS_H
#define DRAWLANE_SHADOWS_H

#include <drawlane/viewport.h>

DRL_BEGIN_API

enum {
    DRL_MAX_SHADOWED_LIGHTS = 340
};

typedef struct drl_shadow_budget {
    uint32_t light_count; /* 64: the most lights that have shadows at once */
    /* 512: texels along each side of a cube's face for the first 4 lights. The next 16 get half of
     * that, the next 64 a quarter, and the rest an eighth. It is a multiple of 8, from 256 up. */
    uint32_t map_size;
    /* 8: the most lights whose outdated maps are drawn again in one frame. The others keep their
     * old maps until their turn. */
    uint32_t redraws_per_frame;
} drl_shadow_budget;

/* The values in the comments above. */
drl_shadow_budget drl_shadow_budget_defaults(void);

/* Replaces the feature "local_shadows" with one that has this budget. */
drl_result drl_set_shadow_budget(drl_viewport *viewport, const drl_shadow_budget *budget);

DRL_END_API

#endif
