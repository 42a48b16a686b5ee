/* Convex shapes in the world. All collision is between these: a mesh takes part triangle by
 * triangle. */
#ifndef DRL_PHYSICS_CONVEX_H
#define DRL_PHYSICS_CONVEX_H

#include "components/physics/engine.h"
#include "components/physics/vector.h"

typedef enum drl_convex_type {
    DRL_CONVEX_ROUND, /* a segment along Y with a radius: a capsule, a sphere or a point */
    DRL_CONVEX_BOX,
    DRL_CONVEX_CYLINDER,
    DRL_CONVEX_HULL,
    DRL_CONVEX_TRIANGLE,
} drl_convex_type;

/* A shape's core is the shape without its `radius`. */
struct drl_convex {
    drl_convex_type type;
    drl_dvec center;
    union {
        drl_dvec axes[3];
        drl_dvec corners[3]; /* of a triangle, from `center` */
    };
    union {
        drl_dvec half_size; /* of the box around the core, which is centred on `center` */
        drl_dvec normal;    /* of a triangle */
    };
    double radius;
    const drl_hull *hull; /* its vertices reach from -1 to 1, and `half_size` scales them */
};

enum {
    DRL_MAX_FACE_CORNERS = 24
};

/* A flat part of a surface: a polygon, an edge or a point. */
typedef struct drl_face {
    drl_dvec normal; /* zero unless it is a polygon */
    uint32_t count;
    drl_dvec corners[DRL_MAX_FACE_CORNERS];
} drl_face;

static inline bool drl_convex_is_point(const drl_convex *convex) {
    return convex->type == DRL_CONVEX_ROUND && convex->radius == 0 && convex->half_size.y == 0;
}

drl_convex drl_convex_ball(drl_dvec center, double radius);
void drl_convex_set_rotation(drl_convex *convex, drl_dquat rotation);

/* Returns the point of the core that lies farthest in a direction, relative to the centre. */
drl_dvec drl_convex_support(const drl_convex *convex, drl_dvec direction);

/* Returns the gap between two shapes along a unit vector from the second towards the first. */
double drl_convex_gap_along(const drl_convex *first, const drl_convex *second, drl_dvec normal);

/* Both find the face that is turned most nearly in a unit direction. The first returns only its
 * normal. */
drl_dvec drl_convex_face_normal(const drl_convex *convex, drl_dvec direction);
void drl_convex_face(const drl_convex *convex, drl_dvec direction, drl_face *face);

/* Moves the surface inwards by about `depth`, but at most half way. Leaves a triangle as it is. */
drl_convex drl_convex_shrink(const drl_convex *convex, double depth);

/* Not for a triangle. */
drl_dbox drl_convex_bounds(const drl_convex *convex);

#endif
