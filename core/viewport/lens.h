/* A view, worked out for one target. */
#ifndef DRL_VIEWPORT_LENS_H
#define DRL_VIEWPORT_LENS_H

#include <drawlane/view.h>

typedef struct drl_lens {
    drl_view view;
    drl_size target_size;
    drl_pixel_rect rect;
    drl_affine eye; /* no scale */
    /* Of what is seen: in the world if orthographic, and otherwise at a distance of 1. */
    vec2s half_size;
    mat4s view_projection;
} drl_lens;

/* Returns why the view cannot be drawn, or NULL. */
const char *drl_lens_make(drl_lens *lens, const drl_view *view, const drl_affine *placement,
                          drl_size target);

/* Where a placement is and how it is turned. */
drl_affine drl_affine_without_scale(const drl_affine *placement);

/* Takes the world into the space of such a placement. */
mat4s drl_view_matrix(const drl_affine *eye);

/* `x` and `y` run from -1 to 1 across the rectangle, with +Y up. */
vec3s drl_lens_point(const drl_lens *lens, float x, float y, float distance);

/* As a share of the view's height. By distance and not by depth, so turning does not change it. */
float drl_lens_size_of(const drl_lens *lens, drl_sphere bounds);

#endif
