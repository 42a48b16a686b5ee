/* All that the add-on takes from a physics engine: bounding volume trees, convex hulls, distances
 * between convex shapes, and a constraint solver. The files in bullet/ implement it.
 *
 * Bullet's own dynamics world is not used, as its step visits every sleeping and static body.
 * Nothing here is shared between worlds, and calls that take a const object may run at once. */
#ifndef DRL_PHYSICS_ENGINE_H
#define DRL_PHYSICS_ENGINE_H

#include "components/physics/pose.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The broad phase: a tree of boxes, each of which stands for a shape. */
typedef struct drl_box_tree drl_box_tree;
typedef struct drl_box_leaf drl_box_leaf;
typedef struct drl_shape drl_shape;

drl_box_tree *drl_box_tree_create(void);
void drl_box_tree_destroy(drl_box_tree *tree);
drl_box_leaf *drl_box_tree_add(drl_box_tree *tree, const drl_dbox *box, drl_shape *shape);
void drl_box_tree_move(drl_box_tree *tree, drl_box_leaf *leaf, const drl_dbox *box);
void drl_box_tree_remove(drl_box_tree *tree, drl_box_leaf *leaf);

/* Rebuilds the tree if most of its leaves were added since the last rebuild. */
void drl_box_tree_balance(drl_box_tree *tree);

/* A box that moves by `motion`, which may be zero. A visitor may lower `fraction` from 1, to skip
 * whatever lies beyond that part of the way. */
typedef struct drl_box_path {
    drl_dbox box;
    drl_dvec motion;
    double fraction;
} drl_box_path;

typedef void drl_shape_visitor(drl_shape *shape, void *user);
void drl_box_tree_visit(const drl_box_tree *tree, const drl_box_path *path,
                        drl_shape_visitor *visit, void *user);

/* A set of triangles. It refers to the caller's arrays. */
typedef struct drl_surface_index drl_surface_index;

drl_surface_index *drl_surface_index_mesh(const float *positions, uint32_t vertex_count,
                                          const uint32_t *indices, uint32_t triangle_count);

/* Heights go row by row. The grid is centred in X and Z, and its cells are one unit across. */
drl_surface_index *drl_surface_index_grid(const float *heights, uint32_t column_count,
                                          uint32_t row_count, double greatest_magnitude);
void drl_surface_index_destroy(drl_surface_index *surface);

/* Visits at least the triangles on the path, some perhaps twice. Corners run counter-clockwise. */
typedef void drl_triangle_visitor(const drl_dvec corners[3], void *user);
void drl_surface_index_visit(const drl_surface_index *surface, const drl_box_path *path,
                             drl_triangle_visitor *visit, void *user);

typedef struct drl_hull_face {
    drl_dvec normal;
    const int *corners; /* indices of vertices, in order around the face */
    uint32_t corner_count;
} drl_hull_face;

typedef struct drl_hull {
    drl_dvec *vertices;
    uint32_t vertex_count;
    drl_hull_face *faces;
    uint32_t face_count;
} drl_hull;

/* The points must not lie in one plane. A hull of over 256 vertices is simplified to that many. */
drl_hull *drl_hull_create(const float *positions, uint32_t count);
void drl_hull_destroy(drl_hull *hull);

/* A convex shape, as the engine sees it: `support` returns the point that lies farthest in a
 * direction, relative to `center`. */
typedef struct drl_convex drl_convex;
typedef struct drl_support_map {
    const drl_convex *convex;
    drl_dvec (*support)(const drl_convex *convex, drl_dvec direction);
    drl_dvec center;
} drl_support_map;

/* How two convex shapes stand to each other. */
typedef struct drl_separation {
    drl_dvec normal; /* from the second towards the first */
    drl_dvec point;  /* on the second */
    double gap;      /* negative if they overlap */
    bool is_rough;   /* the normal is only near the best, so the gap may be a little too small */
} drl_separation;

/* Finds the closest points, by GJK. Returns false if the shapes overlap. */
bool drl_engine_distance(const drl_support_map maps[2], drl_separation *found);

/* Finds the least overlap, by EPA. Returns false if it cannot, as for two shapes in one plane. */
bool drl_engine_penetration(const drl_support_map maps[2], drl_separation *found);

typedef struct drl_oriented_box {
    drl_dvec center;
    const drl_dvec *axes;
    drl_dvec half_size;
} drl_oriented_box;

/* Much faster than EPA. Returns false if the boxes do not overlap. */
bool drl_engine_box_penetration(const drl_oriented_box boxes[2], drl_separation *found);

/* Finds the principal axes of a symmetric matrix, and the values along them. */
void drl_engine_diagonalize(const drl_dvec rows[3], drl_dquat *axes, drl_dvec *values);

typedef struct drl_solver_body {
    drl_dpose pose; /* of the centre of mass and the principal axes */
    double inverse_mass;
    drl_dvec inverse_moments;
    drl_dvec velocity; /* these two are read and written */
    drl_dvec spin;
    drl_dvec gravity_change; /* the part of `velocity` that gravity and forces add in the course of
                                this solve */
    /* Written: the mean velocities, plus those that move it out of overlaps and add no energy. */
    drl_dvec travel_velocity;
    drl_dvec travel_spin;
} drl_solver_body;

/* In the next three structs, the forces of the last solve are the first guess of the next. */
typedef struct drl_contact_point {
    drl_dvec position;
    double least_speed;      /* at which the bodies must part; negative lets them close a gap */
    double least_push_speed; /* the same for the velocities that remove overlaps */
    double force;
} drl_contact_point;

enum {
    DRL_MANIFOLD_POINTS = 4
};

/* The points that stand for one flat area of contact. Friction acts at their centre. */
typedef struct drl_manifold {
    uint32_t bodies[2];
    uint32_t point_count;
    bool has_pushed; /* written: at any time in the solve */
    drl_dvec center;
    drl_dvec normal;  /* from the second body towards the first */
    drl_dvec tangent; /* one of the two axes of friction */
    double friction;
    double bounce;
    drl_dvec friction_force;
    double friction_torque; /* about the normal */
    drl_contact_point points[DRL_MANIFOLD_POINTS];
} drl_manifold;

/* One degree of freedom of a joint. Its speed is dot(linear, velocity 0 - velocity 1) +
 * dot(angular[0], spin 0) + dot(angular[1], spin 1). */
typedef struct drl_joint_row {
    uint32_t bodies[2];
    drl_dvec linear;
    drl_dvec angular[2];
    double speed;
    double push_speed; /* corrects an error of position, and adds no energy */
    bool is_motor;     /* a motor takes no part in that correction, or in a bounce */
    double least_force;
    double greatest_force;
    double force;
    double mean_force; /* written */
} drl_joint_row;

/* Bodies that affect each other. The first body is the static world. */
typedef struct drl_solver_job {
    drl_solver_body *bodies;
    uint32_t body_count;
    drl_manifold *const *manifolds;
    uint32_t manifold_count;
    drl_joint_row *const *rows;
    uint32_t row_count;
    double seconds;
    /* Gravity and the forces are applied in this many slices of the time, with the geometry
     * unchanged. For the same cost, slices make a stack much stiffer than iterations do. */
    uint32_t slice_count;
    uint32_t most_iterations;    /* in each slice */
    uint32_t most_impact_rounds; /* in which impacts are passed on; 0 leaves them to the slices */
    uint32_t most_impact_iterations; /* in each round */
    uint32_t most_push_iterations;   /* for removing overlaps; 0 if there are none */
} drl_solver_job;

typedef struct drl_solver drl_solver;

drl_solver *drl_solver_create(void);
void drl_solver_destroy(drl_solver *solver);

/* Returns whether the last slice converged. */
bool drl_solver_run(drl_solver *solver, const drl_solver_job *job);

#ifdef __cplusplus
}
#endif

#endif
