/* What the simulation keeps from step to step: its own records of bodies, colliders, contacts and
 * joints, in world space and in doubles.
 *
 * A contact is a pair of shapes that are near each other. In a substep it finds patches, one for
 * each pair of convex pieces that meet, and merges those into manifolds for the solver. A touch is
 * a pair of entities, as collision events report it. A member that ends in `place` is an index in a
 * list. */
#ifndef DRL_COMPONENTS_PHYSICS_BODIES_H
#define DRL_COMPONENTS_PHYSICS_BODIES_H

#include "components/physics/convex.h"
#include "components/physics/faults.h"
#include "components/physics/geometry.h"

#include <string.h>

typedef struct drl_contact drl_contact;
typedef struct drl_joint_link drl_joint_link;

typedef struct drl_motion {
    drl_dvec velocity;
    drl_dvec spin;
} drl_motion;

/* A kinematic body's way to the pose of its transform; see kinematics.h. */
typedef struct drl_trip {
    drl_dpose target;
    double seconds_left; /* until it arrives; negative if it has run ahead of the target */
    drl_motion pace;     /* of the target, over its last move */
    double
        speeds[2]; /* of that move, if it took as long as the frame before it, or the one after */
    double unevenness[2];  /* how much each of those has varied lately */
    uint32_t frames_moved; /* for how many frames in a row the target has moved, up to 2 */
} drl_trip;

/* A mover is a dynamic or kinematic body, or a character. */
typedef struct drl_mover {
    drl_entity entity;
    drl_body body;        /* as last read or written; a character has a kinematic one */
    drl_placement placed; /* where the entity's transform was, when last read or written */
    bool is_character;
    bool is_moved;       /* the program has changed the transform of a kinematic body */
    bool needs_assembly; /* its mass or its shapes have changed */
    DRL_ARRAY(drl_shape *) shapes;
    DRL_ARRAY(drl_joint_link *) joints;

    drl_dpose origin;  /* the simulated pose of the entity */
    drl_dpose start;   /* `origin` when this step began */
    drl_motion motion; /* of the centre of mass */
    drl_dvec shift;    /* how far that centre moves in this substep */
    drl_dvec turn;
    drl_trip trip;
    drl_motion
        load; /* the acceleration from the characters that stand on it, in step `load_step` */
    uint64_t load_step;
    drl_motion frame_load; /* the acceleration from the forces of the last frames */
    double lost_time;      /* in substeps; a sweep has cut its last move short by this much */

    drl_dpose inertial;       /* the centre of mass and the principal axes, from `origin` */
    drl_dvec inverse_moments; /* about those axes */
    double reach;             /* from the centre of mass to the farthest point */
    double thickness;         /* of the thinnest shape */

    bool is_awake;
    bool is_supported;      /* has touched a solid or hung from a joint in this step */
    bool is_anchored;       /* that solid, or the other side of that joint, was not dynamic */
    bool is_driven;         /* by a moving kinematic body, a motor or a force, in this step */
    bool is_sunk;           /* in something that is not dynamic, in this substep */
    bool has_new_velocity;  /* the program has changed its velocity since the last step */
    bool is_under_mover;    /* an ancestor's transform is being written */
    bool may_sleep;         /* at the end of this step */
    drl_entity last_ground; /* of a character; it jumps relative to this */
    drl_entity ground;      /* of a character; the solver leaves this pair out */
    uint32_t awake_place;
    uint32_t depth;        /* in the hierarchy, during a write-back */
    uint32_t solver_place; /* valid in the island `island` */
    uint64_t island;       /* the number of the last island that it was solved in */
} drl_mover;

/* A shape is a collider, placed in the world. */
struct drl_shape {
    drl_entity entity;
    drl_entity root;  /* its body's entity, or else its own */
    drl_entity owner; /* the entity that events and queries report */
    drl_mover *mover; /* NULL if static */
    drl_collider collider;
    drl_affine matrix; /* of the entity, when it was last read */
    const char *fault;
    bool needs_hull; /* as a mesh does that is dynamic or a trigger, to meet other meshes */
    bool is_changed; /* by the sync that is running */

    drl_geometry *geometry; /* of a mesh, a hull or a height field */
    drl_dvec scale;         /* of the geometry */
    drl_dvec middle;        /* the centre of `convex`, from the geometry's origin, once scaled */
    drl_dpose placed;       /* of that centre, by the entity's transform */
    drl_dpose pose_in_mover;
    drl_convex convex; /* for a mesh or a height field, a hull or a box around it */
    double thickness;  /* about the least distance from its centre to its surface */

    drl_box_leaf *leaf;    /* NULL while it takes no part */
    drl_dbox bounds;       /* with the contact margin */
    drl_dbox leaf_box;     /* larger still for a mover, so that small moves need no update */
    uint32_t search_place; /* in the list of shapes that need new pairs, plus 1; or 0 */
    DRL_ARRAY(drl_contact *) contacts;
};

/* Two shapes whose leaves overlap. They need not touch. */
struct drl_contact {
    drl_shape *shapes[2]; /* by the index of the owner */
    uint64_t key;         /* the indices of their entities */
    uint32_t places[2];   /* in their lists */
    DRL_ARRAY(drl_manifold) manifolds;
    uint32_t touch;       /* the touch that it holds, or 0 */
    uint32_t first_patch; /* valid in the substep `substep` */
    uint32_t patch_count;
    uint64_t substep;
    uint64_t island;
    drl_collision event; /* describes its deepest point */
    double gap;          /* of that point */
    drl_contact *next_free;
};

enum {
    DRL_JOINT_ROWS = 9
};

struct drl_joint_link {
    drl_entity entity;
    drl_physics_joint joint; /* as last read or written */
    bool is_bound;           /* `other_frame` has been found */
    bool is_stale;           /* it is about to be read again */
    bool is_linked;          /* it takes part, and is in the lists of `movers` */
    drl_entity roots[2];     /* of the entity and of `other`, as in drl_shape */
    drl_mover *movers[2];    /* NULL if static */
    drl_dpose frames[2];     /* X is the joint's axis; from each mover's origin, or in the world */
    drl_dpose other_frame;   /* in the space of `other`, or in the world */
    drl_affine matrix;       /* of the entity, when it was last read or written */
    drl_joint_row rows[DRL_JOINT_ROWS];
    double tension; /* the force that it last bore */
    uint32_t place; /* in the list of all joints */
    uint64_t island;
    uint64_t step; /* the last in which it was solved */
};

/* Compares bits, so that a NaN equals itself. */
static inline bool drl_colliders_are_identical(const drl_collider *first,
                                               const drl_collider *second) {
    const size_t head = offsetof(drl_collider, is_trigger) + sizeof(first->is_trigger);
    const size_t tail = offsetof(drl_collider, layers);
    return memcmp(first, second, head) == 0 &&
           memcmp((const char *)first + tail, (const char *)second + tail, sizeof(*first) - tail) ==
               0;
}

static inline bool drl_shape_is_concave(const drl_shape *shape) {
    return shape->collider.shape == DRL_COLLIDER_MESH ||
           shape->collider.shape == DRL_COLLIDER_HEIGHT_FIELD;
}

/* How far a resting shape may sink into another, which keeps the two in contact. */
static inline double drl_shape_slop(const drl_shape *shape) {
    return drl_least(0.002, shape->thickness / 10);
}

/* Within this gap, shapes get contact points before they touch. */
static inline double drl_margin_of_slop(double slop) {
    return 10 * slop;
}

static inline double drl_contact_slop(const drl_contact *contact) {
    return drl_least(drl_shape_slop(contact->shapes[0]), drl_shape_slop(contact->shapes[1]));
}

static inline bool drl_contact_is_trigger(const drl_contact *contact) {
    return contact->shapes[0]->collider.is_trigger || contact->shapes[1]->collider.is_trigger;
}

static inline drl_shape *drl_contact_other(const drl_contact *contact, const drl_shape *shape) {
    return contact->shapes[contact->shapes[0] == shape];
}

/* For qsort, on drl_entity. */
static inline int drl_compare_entity_indices(const void *first, const void *second) {
    const uint32_t a = ((const drl_entity *)first)->index;
    const uint32_t b = ((const drl_entity *)second)->index;
    return (a > b) - (a < b);
}

/* Orders contacts by their entities, as the order in which they were found depends on history. */
static inline int drl_contacts_compare(const drl_contact *first, const drl_contact *second) {
    return (first->key > second->key) - (first->key < second->key);
}

static inline bool drl_mover_is_dynamic(const drl_mover *mover) {
    return mover && mover->body.type == DRL_BODY_DYNAMIC;
}

/* False for a character, though its `body` is kinematic. */
static inline bool drl_mover_is_kinematic(const drl_mover *mover) {
    return mover && mover->body.type == DRL_BODY_KINEMATIC && !mover->is_character;
}

static inline bool drl_body_has_forces(const drl_body *body) {
    return !drl_dvec_is_zero(drl_dvec_from(body->force)) ||
           !drl_dvec_is_zero(drl_dvec_from(body->torque));
}

static inline bool drl_motion_is_zero(const drl_motion *motion) {
    return drl_dvec_is_zero(motion->velocity) && drl_dvec_is_zero(motion->spin);
}

static inline drl_dvec drl_mover_center(const drl_mover *mover) {
    return drl_dpose_point(&mover->origin, mover->inertial.position);
}

/* Returns the mover's velocity at a point in the world. A NULL mover is static. */
static inline drl_dvec drl_mover_velocity_at(const drl_mover *mover, drl_dvec point) {
    if (!mover) {
        return drl_dvec_all(0);
    }
    const drl_dvec arm = drl_dvec_sub(point, drl_mover_center(mover));
    return drl_dvec_add(mover->motion.velocity, drl_dvec_cross(mover->motion.spin, arm));
}

/* The velocity of the first shape against the second. */
static inline drl_dvec drl_contact_velocity_at(const drl_contact *contact, drl_dvec point) {
    return drl_dvec_sub(drl_mover_velocity_at(contact->shapes[0]->mover, point),
                        drl_mover_velocity_at(contact->shapes[1]->mover, point));
}

#endif
