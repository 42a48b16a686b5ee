/* Asks a kind about one part of one proxy, as a view saw it in the last frame. */
#ifndef DRL_VIEWPORT_SIGHTING_H
#define DRL_VIEWPORT_SIGHTING_H

#include "core/viewport/state.h"

/* Narrows a sighting to one pixel, at which the built-in kinds find their nearest surface. */
typedef struct drl_pixel_pick {
    vec2s pixel;    /* from the view's top left */
    bool was_used;  /* the kind has tested its shapes; otherwise its bounds decide */
    float distance; /* ahead of the eye; INFINITY until a surface is found */
} drl_pixel_pick;

typedef struct drl_sighted_proxy {
    drl_viewport *viewport;
    const drl_kind_state *kind;
    uint32_t slot;
    const drl_view_setup *setup;
    drl_pixel_pick *pick; /* may be NULL */
} drl_sighted_proxy;

/* Returns why none of the proxy's parts changes a pixel, or NULL. `*has_level` gets whether any
 * part is at the level of detail that the view shows. */
const char *drl_why_parts_are_unseen(const drl_sighted_proxy *proxy, bool *has_level);

/* The view of the proxies that lie over all cameras. */
drl_view_setup drl_whole_picture_view(const drl_viewport *viewport);

#endif
