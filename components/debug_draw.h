/* The private part of debug drawing. */
#ifndef DRL_COMPONENTS_DEBUG_DRAW_H
#define DRL_COMPONENTS_DEBUG_DRAW_H

#include <drawlane/debug_draw.h>

/* Like drl_debug_draw_destroy, for when the world has already been destroyed. Accepts NULL. */
void drl_debug_draw_destroy_after_world(drl_debug_draw *debug);

#endif
