/* A view's matrices and pixel rectangle, for one size of target. */
#ifndef DRL_VIEWPORT_CULLING_VIEW_SETUP_H
#define DRL_VIEWPORT_CULLING_VIEW_SETUP_H

#include "core/math/eye_space.h"

#include <drawlane/pathway.h>

typedef struct drl_view_setup {
    drl_view view;
    drl_size target_size;
    drl_pixel_rect rect;
    drl_affine eye; /* no scale */
    /* Half the width and height in view: at a distance of 1, or in the world if orthographic. */
    vec2s half_size;
    mat4s offset_to_clip; /* from offsets from the eye to clip space, with reversed depth */
    drl_frustum frustum;
    drl_detail_view detail;
} drl_view_setup;

/* Fills in `setup`. Returns the reason why the view cannot be drawn, or NULL on success. */
const char *drl_view_setup_make(drl_view_setup *setup, const drl_view *view,
                                const drl_affine *placement, drl_size target);

/* Flips the view from left to right, which restores the mirror of a placement that had one. Front
 * faces then wind the other way. */
void drl_view_setup_mirror(drl_view_setup *setup);

/* Skews the projection so that its near plane is `plane`. Returns false, and changes nothing,
 * unless the eye is behind that plane. */
bool drl_view_setup_clip(drl_view_setup *setup, const float plane[4]);

/* Writes the uniforms that describe the view. The light and time uniforms are left unchanged. */
void drl_view_setup_write(const drl_view_setup *setup, drl_pass_uniforms *uniforms);

/* Returns the world position that lies `distance` ahead of the eye. `x` and `y` run from -1 to 1
 * across the view's rectangle, with +Y up. */
vec3s drl_view_setup_point(const drl_view_setup *setup, float x, float y, float distance);

#endif
