/* The options that all drawable components share. */
#ifndef DRAWLANE_VISIBILITY_H
#define DRAWLANE_VISIBILITY_H

#include <drawlane/color.h>
#include <drawlane/type.h>

/* A set of up to 32 layers. A camera sees a drawable if they have one in common. */
typedef uint32_t drl_layers;

#define DRL_LAYER(number) ((drl_layers)1 << (number))
#define DRL_ALL_LAYERS UINT32_MAX

typedef struct drl_visibility {
    drl_layers layers; /* DRL_LAYER(0) */
    bool is_hidden;
    bool casts_shadow; /* true for meshes. A blended one casts it where its alpha is 1. */
} drl_visibility;

/* For the defaults of a component whose member is called `visibility`. */
#define DRL_VISIBILITY_DEFAULTS .visibility.layers = 1

DRL_BEGIN_API

/* Hides the drawables and lights of an entity and of all its descendants. They stay active, so
 * their cameras, bodies, sounds and scripts go on. */
DRL_TAG_DECLARE(drl_hidden);

/* Sets every component's colour field named `tint`, on the entity and on all its descendants. While
 * changes are deferred, it does so at the sync point. */
drl_result drl_set_tint(drl_world *world, drl_entity root, drl_color tint);

/* DRL_FIELD_AS(ring, visibility, DRL_AS_STRUCT(drl_visibility_fields)) */
extern const drl_field drl_visibility_fields[];

DRL_END_API

#endif
