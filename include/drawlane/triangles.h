/* Textured, coloured triangles, with no light. Every other kind can be lowered to this one, so it
 * is the only one that a backend must draw. */
#ifndef DRAWLANE_TRIANGLES_H
#define DRAWLANE_TRIANGLES_H

#include <drawlane/mesh.h>
#include <drawlane/transform.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

typedef struct drl_triangles {
    drl_mesh mesh; /* its positions, UVs and colours; parts that are not triangles are left out */
    drl_sampled_texture texture;
    drl_color tint;
    drl_blend blend;
    float cutoff;         /* 0.5, for DRL_BLEND_CUTOUT */
    bool is_double_sided; /* true */
    /* The texture's red is a distance, with 0.5 at an outline and more inside. It gives alpha. */
    bool is_distance_field;
    bool is_on_screen; /* in pixels from the camera's top left */
    int32_t order;     /* as for sprites */
    drl_visibility visibility;
    drl_material material; /* optional, as for sprites; a backend with no shaders ignores it */
    /* For triangles that stand in for sprites or the like, and are placed by a translation alone:
     * the material's drl_displace gets their vertices in the world, not in the entity's space. */
    bool displaces_in_world;
} drl_triangles;

#define DRL_DEFAULTS_drl_triangles                                                                 \
    DRL_DEFAULTS(DRL_WHITE_DEFAULTS(tint), .cutoff = 0.5f, .is_double_sided = true,                \
                 DRL_VISIBILITY_DEFAULTS)
DRL_COMPONENT_DECLARE(drl_triangles);

/* What pathways of the kind "triangles" get. */
typedef struct drl_triangles_parameters {
    drl_color tint;
    float cutoff;
} drl_triangles_parameters;

/* The bits of the look's variant. */
enum {
    DRL_TRIANGLES_DOUBLE_SIDED = 1,
    DRL_TRIANGLES_DISTANCE_FIELD = 2,
    DRL_TRIANGLES_DISPLACES_IN_WORLD = 4,
};

DRL_END_API

#endif
