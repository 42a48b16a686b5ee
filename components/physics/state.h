/* The physics state of one world. */
#ifndef DRL_PHYSICS_STATE_H
#define DRL_PHYSICS_STATE_H

#include "components/physics/bodies.h"
#include "components/physics/touches.h"
#include "core/platform/thread.h"

#include <drawlane/ecs.h>

/* What physics knows of the entity at one index. */
typedef struct drl_entity_record {
    drl_mover *mover;
    drl_shape *shape;
    drl_joint_link *joint;
    uint32_t generation;
    uint32_t suspect_place; /* plus 1, or 0 */
    bool is_watched;        /* it or a descendant takes part, so its changes matter */
    bool is_queued;
    bool is_tree_queued; /* its watched descendants are queued too */
    bool is_jointed;     /* a joint is on it, or names it as `other` */
    bool is_joint_stale; /* those joints must read their entities again */
    bool is_left_out;    /* it has a faulty body, which takes its colliders with it */
    bool may_have_fault; /* it is in the list `faulty` */
    bool has_reported_fault;
    const char *fault; /* of its body, character or collider */
    const char *joint_fault;
} drl_entity_record;

/* An entity whose changes a query has read. The program may still hold a pointer from drl_edit, and
 * write through it with no new mark, so the values that were read are kept for comparison. */
typedef struct drl_suspect {
    uint32_t index;
    drl_transform transform;
    drl_collider collider;
} drl_suspect;

typedef enum drl_watched_type {
    DRL_WATCH_TRANSFORM,
    DRL_WATCH_NODE,
    DRL_WATCH_BODY,
    DRL_WATCH_COLLIDER,
    DRL_WATCH_CHARACTER, /* from here on, types that a system need not declare to make a query */
    DRL_WATCH_HEIGHT_FIELD,
    DRL_WATCH_JOINT,
    DRL_WATCH_COUNT,
} drl_watched_type;

/* The state of change tracking. The two lists of indices have room for every record. */
typedef struct drl_watch {
    drl_reader *readers[DRL_WATCH_COUNT];
    DRL_ARRAY(drl_entity_record) records;
    DRL_ARRAY(uint32_t) queue;
    DRL_ARRAY(uint32_t) faulty;
    DRL_ARRAY(drl_suspect) suspects;
    uint32_t first_lent_suspect;  /* from here on, they are from after the last sync point */
    uint64_t suspects_checked_in; /* the world's deferral number, at that sync point */
    bool has_lost_changes;        /* memory ran out, so everything must be read again */
    bool has_stale_joints;
    drl_mutex lock; /* for queries from parallel systems */
} drl_watch;

/* Where one convex piece of each of a contact's shapes comes within the margin of the other. */
typedef struct drl_patch {
    drl_contact *contact;
    drl_separation separation;
    int triangle_side; /* the shape that `triangle` is a piece of, or -1 */
    bool has_point;    /* false if the normal is from the last substep, or from a neighbour */
    drl_convex triangle;
} drl_patch;

/* For a kinematic body in a scene file: the pose from which it travels in the next step. */
typedef struct drl_kinematic_start {
    drl_entity entity;
    drl_dpose pose;
    double time; /* of the world, when the transform was there */
} drl_kinematic_start;

typedef DRL_ARRAY(drl_mover *) drl_mover_list;

/* The island that is being solved; kept between islands for its memory. */
typedef struct drl_island {
    uint64_t number;
    DRL_ARRAY(drl_contact *) contacts;
    DRL_ARRAY(drl_joint_link *) joints;
    drl_mover_list movers; /* beside `bodies`; the first is NULL, for the static world */
    DRL_ARRAY(drl_solver_body) bodies;
    DRL_ARRAY(drl_manifold *) manifolds;
    DRL_ARRAY(drl_joint_row *) rows;
} drl_island;

/* Whether an island may sleep. One that falls freely may not, however slowly it does. */
typedef struct drl_island_rest {
    bool is_restless;
    bool has_weight;
    bool is_anchored;
} drl_island_rest;

typedef struct drl_physics {
    drl_world *world;
    drl_dvec gravity;
    uint32_t min_substeps;
    drl_debug_draw *debug;
    uint64_t step; /* the number of the running or the last step */
    uint64_t substep;
    bool has_reported_step;
    double sampled_time;    /* the start of the last frame that had a step */
    double sampled_end;     /* its end */
    uint64_t sampled_frame; /* its number, plus 1 */

    drl_watch watch;
    drl_geometry_cache geometries;
    drl_box_tree *tree;
    drl_solver *solver;
    drl_touches touches;
    drl_contact *free_contacts;
    uint32_t mover_count;
    uint32_t shape_count;
    drl_mover_list awake;              /* has room for every mover, so that waking cannot fail */
    DRL_ARRAY(drl_shape *) unsearched; /* has room for every shape */
    DRL_ARRAY(drl_joint_link *) joints;
    DRL_ARRAY(drl_kinematic_start) loaded_starts;

    /* Scratch space, kept between calls to avoid allocations. */
    DRL_ARRAY(drl_patch) patches;
    DRL_ARRAY(drl_patch *) mover_patches;
    DRL_ARRAY(drl_contact *) solid_contacts; /* that touch in this substep, or did in the last */
    drl_island island;
    uint64_t first_island;                     /* the number of the last substep's first */
    DRL_ARRAY(drl_joint_link *) solved_joints; /* in this step */
    DRL_ARRAY(drl_entity) broken;
    DRL_ARRAY(drl_island_rest) island_rests; /* from `first_island` on */
    DRL_ARRAY(drl_entity) characters;
} drl_physics;

/* Returns NULL if the entity has no record. */
static inline drl_entity_record *drl_record_of(const drl_physics *physics, drl_entity entity) {
    drl_entity_record *record = entity.index < physics->watch.records.count
                                    ? &physics->watch.records.items[entity.index]
                                    : NULL;
    return record && entity.generation && record->generation == entity.generation ? record : NULL;
}

static inline drl_mover *drl_mover_of(const drl_physics *physics, drl_entity entity) {
    const drl_entity_record *record = drl_record_of(physics, entity);
    return record ? record->mover : NULL;
}

#endif
