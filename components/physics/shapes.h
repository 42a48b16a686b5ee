/* The form of a shape: its size from its collider, and the convex pieces that it collides with. */
#ifndef DRL_PHYSICS_SHAPES_H
#define DRL_PHYSICS_SHAPES_H

#include "components/physics/bodies.h"
#include "components/physics/distance.h"

/* Makes a sphere, a box, a capsule or a cylinder at the origin. Returns false if a half size is not
 * from `least` to `most`. */
bool drl_primitive_make(const drl_collider *collider, drl_dvec scale, double least, double most,
                        drl_convex *convex);

/* Takes a shape whose `collider` and `geometry` are set, and fills in its size and `placed`, or its
 * `fault`. A mesh gets a hull around it if `needs_hull` is set, and otherwise a box. Returns false
 * if memory runs out. */
bool drl_shape_measure(drl_shape *shape, const drl_placement *placement, bool needs_hull);

/* Visits a convex shape whole, and otherwise at least the triangles on the path. */
typedef void drl_piece_visitor(const drl_convex *piece, void *user);
void drl_shape_visit_pieces(const drl_shape *shape, const drl_box_path *path,
                            drl_piece_visitor *visit, void *user);

/* Whether a normal leaves a piece through its back, which blocks nothing. */
static inline bool drl_is_from_behind(const drl_convex *piece, drl_dvec normal) {
    return piece->type == DRL_CONVEX_TRIANGLE && drl_dvec_dot(piece->normal, normal) < -1e-3;
}

typedef enum drl_cast_mode {
    DRL_CAST_SOLID,        /* as drl_convex_cast; passes through the backs of triangles */
    DRL_CAST_FROM_OUTSIDE, /* the same, but passes the pieces that it starts within */
    DRL_CAST_GLIDING,      /* as DRL_CAST_SOLID, but passes the pieces that it would only graze */
    DRL_CAST_TRIGGER,      /* hits triangles from either side */
} drl_cast_mode;

/* Finds where `moving` first hits a shape, within `limit` times `motion`. */
bool drl_shape_find_impact(const drl_shape *shape, const drl_convex *moving, drl_dvec motion,
                           double limit, drl_cast_mode mode, drl_impact *impact);

/* Whether `probe` overlaps a shape from any side. If so, and `where` is not NULL, stores how. */
bool drl_shape_overlaps(const drl_shape *shape, const drl_convex *probe, drl_separation *where);

#endif
