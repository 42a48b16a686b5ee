/* Rigid bodies, in the add-on library drawlane-physics. They move in each fixed step, after all its
 * systems; then drl_collision is emitted. Vectors are in world space, except drl_collider's.
 *
 * Events and queries name a solid collider by the body that it is part of, if there is one, and a
 * trigger by its own entity. An entity with a value that cannot be simulated is left out until the
 * value is fixed, and a warning is logged once. */
#ifndef DRAWLANE_PHYSICS_H
#define DRAWLANE_PHYSICS_H

#include <drawlane/collision.h>
#include <drawlane/debug_draw.h>
#include <drawlane/mesh.h>
#include <drawlane/transform.h>
#include <drawlane/visibility.h>

DRL_BEGIN_API

typedef struct drl_physics_desc {
    /* The minimum number of substeps in a step, up to 16; 0 means 1. More substeps make long chains
     * and large heaps firmer. */
    uint32_t substeps;
} drl_physics_desc;

/* Call it once for a world, while changes are not deferred. Physics ends with the world. `assets`
 * holds the meshes of mesh colliders, and may be NULL if there are none. `desc` may be NULL. */
drl_result drl_physics_start(drl_world *world, const drl_assets *assets,
                             const drl_physics_desc *desc);

/* Gravity starts as 9.81 along -Y, and is saved with a whole world. To set it from a system, make
 * the system exclusive. */
drl_result drl_physics_set_gravity(drl_world *world, vec3s gravity);

/* From now on, draws lines in each frame, until it is called with NULL: colliders in white
 * (static), cyan (kinematic), green (awake), blue (asleep) or yellow (triggers), contacts in red,
 * and joints in magenta. To call it from a system, make the system exclusive. */
drl_result drl_physics_set_debug_draw(drl_world *world, drl_debug_draw *debug);

typedef enum drl_body_type {
    DRL_BODY_DYNAMIC,   /* moved by gravity, impulses and contacts */
    DRL_BODY_KINEMATIC, /* moved by its velocity or its transform; pushes, and is never pushed */
    DRL_BODY_STATIC,
} drl_body_type;

/* A body's shape is the colliders on its entity and on its descendants, down to the next body. Any
 * field, and the transform, may be edited at any time. A body that is not static is given
 * drl_interpolation. */
typedef struct drl_body {
    drl_body_type type;
    float mass;             /* 1; spread evenly through its solid colliders */
    vec3s velocity;         /* of its centre of mass, in units a second */
    vec3s angular_velocity; /* the axis, times radians a second */
    float gravity_scale;    /* 1 */
    float damping;          /* with no other force, speed falls as exp(-damping * seconds) */
    float angular_damping;  /* 0.05; the same for angular velocity */
    bool locks_rotation;    /* physics never rotates the body, though you may */
    float rest_time; /* set by the library: seconds that the body has been still, up to 0.5 */
    /* Set by the library while a kinematic body is moved by its transform alone: the two velocities
     * then report that motion, and do not add to it. Writing another velocity clears it. */
    bool has_measured_velocity;

    /* Private: the sums of what the frames since the last step have applied. */
    vec3s force;
    vec3s torque;
} drl_body;

#define DRL_DEFAULTS_drl_body DRL_DEFAULTS(.mass = 1, .gravity_scale = 1, .angular_damping = 0.05f)
DRL_COMPONENT_DECLARE(drl_body);

typedef enum drl_collider_shape {
    DRL_COLLIDER_SPHERE,
    DRL_COLLIDER_BOX,
    DRL_COLLIDER_CAPSULE,  /* along Y */
    DRL_COLLIDER_MESH,     /* the fronts of its triangles: a surface, with no inside */
    DRL_COLLIDER_CYLINDER, /* along Y */
    DRL_COLLIDER_HULL,     /* the convex hull of a mesh: the better choice for a body that moves */
    DRL_COLLIDER_HEIGHT_FIELD, /* the entity's drl_height_field: a surface that faces up */
} drl_collider_shape;

/* A collider with no body on its entity or on an ancestor is static. The transform scales the
 * collider. The default sphere and box fit drl_mesh_sphere and drl_mesh_cube. */
typedef struct drl_collider {
    drl_collider_shape shape;
    float radius;    /* 0.5; of a sphere, a capsule or a cylinder */
    float height;    /* 2; of a capsule or a cylinder, from end to end */
    vec3s size;      /* 1, 1, 1; of a box or a height field, from side to side */
    drl_mesh mesh;   /* of a mesh or a hull */
    vec3s offset;    /* of its centre, in the entity's space */
    bool is_trigger; /* reports overlaps, and blocks nothing */
    /* Two colliders meet only if each has a layer that the other collides with. */
    drl_layers layers;        /* DRL_LAYER(0) */
    drl_layers collides_with; /* DRL_ALL_LAYERS */
    float friction;           /* 0.5; a pair has the geometric mean, so 0 slides on anything */
    float bounce;             /* from 0 to 1; a pair has the greater */
} drl_collider;

#define DRL_DEFAULTS_drl_collider                                                                  \
    DRL_DEFAULTS(.radius = 0.5f, .height = 2, .size.x = 1, .size.y = 1, .size.z = 1, .layers = 1,  \
                 .collides_with = DRL_ALL_LAYERS, .friction = 0.5f)
DRL_COMPONENT_DECLARE(drl_collider);

/* A grid of at least two by two heights, centred on its entity in X and Z. The collider's `size`
 * gives the grid's width and depth, and its `size.y` multiplies the heights. */
typedef struct drl_height_field {
    /* Row by row: X rises along a row, and Z from one row to the next. The component keeps a copy.
     * To change heights, assign this again. */
    const float *heights;
    uint32_t height_count;
    uint32_t column_count; /* the length of a row */

    /* Private. */
    struct drl_height_block *block;
} drl_height_field;

DRL_COMPONENT_DECLARE(drl_height_field);

/* Gives a copy of `collider` to each entity in the tree of `root` that has a drl_static_mesh and no
 * collider, fitted to that mesh. Its `shape` must be a mesh, a hull or a box. NULL stands for hulls
 * if `root` has a dynamic body, and otherwise for meshes. While changes are deferred, this happens
 * when they are applied. */
drl_result drl_add_colliders(drl_world *world, drl_entity root, const drl_collider *collider);

typedef enum drl_physics_joint_type {
    DRL_JOINT_FIXED,
    DRL_JOINT_HINGE,    /* turns about `axis` */
    DRL_JOINT_SLIDER,   /* moves along `axis` */
    DRL_JOINT_BALL,     /* turns freely about `anchor`; its `position` is the twist about `axis` */
    DRL_JOINT_DISTANCE, /* a rod or a rope from `anchor` to `other_anchor` */
} drl_physics_joint_type;

/* Joins the body of this entity, or of its nearest ancestor with one, to another, as the two stand
 * in the joint's first step. For several joints on one body, put each on a child. */
typedef struct drl_physics_joint {
    drl_physics_joint_type type;
    drl_entity other;   /* none for the world; the joint lets go if this is destroyed */
    vec3s anchor;       /* in this entity's space, as is `axis`; so its scale applies */
    vec3s axis;         /* 0, 1, 0 */
    vec3s other_anchor; /* of a distance joint: in the space of `other`, or in the world */
    /* The limits of `position`, which hold unless both are 0. A distance joint sets two zeros to
     * its first length. */
    float lower;
    float upper;
    float swing; /* of a ball: how far `axis` may tilt, in radians; 0 for no limit */
    /* The motor drives `position` at `motor_speed`. `motor_force` is the most that it can give: a
     * force, or a torque if the joint turns. So a motor with a speed of 0 acts as friction. */
    float motor_speed;
    float motor_force;
    float break_force; /* the joint breaks above either of these two, unless that is 0 */
    float break_torque;
    bool collides;  /* the two bodies still collide with each other */
    bool is_broken; /* set by the library, or by you; clear it to make the joint anew */
    /* Only read: the length, the travel along `axis`, or the angle in radians, counter-clockwise as
     * seen from the tip of `axis`. */
    float position;

    /* Private: how far this entity has moved and turned from where it was joined. */
    vec3s offset;
    vec3s turn;
} drl_physics_joint;

#define DRL_DEFAULTS_drl_physics_joint DRL_DEFAULTS(.axis.y = 1)
DRL_COMPONENT_DECLARE(drl_physics_joint);

/* Emitted after the step in which a joint gave way. */
typedef struct drl_physics_joint_broke {
    drl_entity entity;
} drl_physics_joint_broke;

DRL_EVENT_DECLARE(drl_physics_joint_broke);

/* A character controller: a capsule that stands on the entity's origin, with +Y up. The entity must
 * have no drl_body or drl_collider. Queries, triggers and collision events see the capsule, and
 * dynamic bodies cannot move it. It moves in each fixed step, and is given drl_interpolation. Any
 * phase may write its fields, or edit its transform to turn or teleport it. */
typedef struct drl_character {
    vec3s walk_velocity; /* where it tries to go, on the ground or in the air; `y` is ignored */
    /* Of jumps, falls and throws, which need a `y` above 0 to leave the ground. Gravity changes it,
     * leaving a platform adds that platform's velocity, and it is zero on the ground. */
    vec3s air_velocity;

    float radius;             /* 0.3 */
    float height;             /* 1.8 */
    float step_height;        /* 0.35; it walks up and down steps of at most this height */
    float max_slope;          /* 0.8 radians, or 46 degrees; it slides down steeper ground */
    float gravity_scale;      /* 1 */
    float mass;               /* 70; weighs on a dynamic body that it stands on */
    float push_force;         /* 300; the most with which it pushes a dynamic body */
    drl_layers layers;        /* DRL_LAYER(0) */
    drl_layers collides_with; /* DRL_ALL_LAYERS */

    /* Set by the library in each step. In the air, the four that describe the ground are zero. */
    vec3s measured_velocity; /* how it really moved, up steps too, but without being carried */
    bool is_grounded;
    drl_entity ground;
    vec3s ground_point;
    vec3s ground_normal;
    vec3s ground_velocity;
} drl_character;

#define DRL_DEFAULTS_drl_character                                                                 \
    DRL_DEFAULTS(.radius = 0.3f, .height = 1.8f, .step_height = 0.35f, .max_slope = 0.8f,          \
                 .gravity_scale = 1, .mass = 70, .push_force = 300, .layers = 1,                   \
                 .collides_with = DRL_ALL_LAYERS)
DRL_COMPONENT_DECLARE(drl_character);

/* A system that declares its access must read drl_transform, drl_body and drl_collider to make the
 * calls below, and write drl_body for an impulse, a force or a torque. */

/* Changes the velocity of a dynamic body at once, by `impulse` over its mass. Does nothing to any
 * other body or collider. While changes are deferred, a new entity has neither yet, which is an
 * error: set its velocity through drl_add. */
drl_result drl_body_apply_impulse(drl_world *world, drl_entity entity, vec3s impulse);

/* Like drl_body_apply_impulse, at a point in the world, so that the body also spins. */
drl_result drl_body_apply_impulse_at(drl_world *world, drl_entity entity, vec3s impulse,
                                     vec3s point);

/* These three last for the current fixed step, or else for one frame. So call them in every step,
 * or in every frame, for as long as they should act. */
drl_result drl_body_apply_force(drl_world *world, drl_entity entity, vec3s force);
drl_result drl_body_apply_force_at(drl_world *world, drl_entity entity, vec3s force, vec3s point);
drl_result drl_body_apply_torque(drl_world *world, drl_entity entity, vec3s torque);

/* Selects the colliders that a query tests. A query sees colliders as they are now, whether or not
 * a step has run. */
typedef struct drl_collider_filter {
    drl_layers ignored_layers; /* if not 0, skips the colliders that have no other layer */
    drl_entity ignore;         /* skips the colliders of this entity and its descendants */
    bool includes_triggers;
} drl_collider_filter;

typedef struct drl_ray_hit {
    drl_entity entity;
    drl_entity collider; /* `entity`, or the descendant of it that was hit */
    vec3s point;
    vec3s normal; /* out of the surface */
    float distance;
} drl_ray_hit;

/* Returns whether the ray hits anything within `max_distance`, which may be INFINITY, and stores
 * the nearest hit in `hit`. The direction may have any length but zero. A ray does not hit a
 * collider that it starts inside. `filter` and `hit` may be NULL. On failure, returns false and
 * sets the error. */
bool drl_ray_cast(drl_world *world, drl_ray ray, float max_distance,
                  const drl_collider_filter *filter, drl_ray_hit *hit);

/* Stores the entities that the sphere touches, each once and by rising index. Returns how many were
 * stored: at most `capacity`. If `entities` is NULL, counts them all. `filter` may be NULL. On
 * failure, returns 0 and sets the error. */
uint32_t drl_overlap_sphere(drl_world *world, drl_sphere sphere, const drl_collider_filter *filter,
                            drl_entity *entities, uint32_t capacity);

/* A sphere, box, capsule or cylinder for a query. Its sizes are as in drl_collider, with no
 * defaults. */
typedef struct drl_query_shape {
    drl_collider_shape shape;
    float radius;
    float height;
    vec3s size;
    vec3s center;
    drl_rotation rotation; /* all zeros for none */
} drl_query_shape;

/* Like drl_ray_cast, for a shape that moves in a direction without turning. The hit's `distance` is
 * how far it gets. A collider that it overlaps from the start is hit at distance 0, unless the
 * direction leads out of it. It passes what it grazes by under 0.003, such as the seams of a floor.
 */
bool drl_shape_cast(drl_world *world, const drl_query_shape *shape, vec3s direction,
                    float max_distance, const drl_collider_filter *filter, drl_ray_hit *hit);

/* Like drl_overlap_sphere, for any shape. */
uint32_t drl_overlap_shape(drl_world *world, const drl_query_shape *shape,
                           const drl_collider_filter *filter, drl_entity *entities,
                           uint32_t capacity);

DRL_END_API

#endif
