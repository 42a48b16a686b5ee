/* Where entities are. A transform is relative to the nearest ancestor that has one. */
#ifndef DRAWLANE_TRANSFORM_H
#define DRAWLANE_TRANSFORM_H

#include <drawlane/changes.h>
#include <drawlane/math.h>

DRL_BEGIN_API

/* math.h has the struct: a position, a rotation and a scale. */
#define DRL_DEFAULTS_drl_transform                                                                 \
    DRL_DEFAULTS(.rotation.w = 1, .scale.x = 1, .scale.y = 1, .scale.z = 1)
DRL_COMPONENT_DECLARE(drl_transform);

/* Counter-clockwise, seen from where `axis` points. An axis of zero gives no rotation. */
drl_rotation drl_rotation_about(vec3s axis, float radians);

/* Rotates the transform in place, about an axis in its parent's space. */
void drl_transform_rotate(drl_transform *transform, vec3s axis, float radians);

/* Points the transform's -Z at `target` and its +Y towards `up`, both in the parent's space.
 * Looking along `up` gives the rotation reached by pitching from -Z. A target at the transform's
 * own position changes nothing. */
void drl_transform_look_at(drl_transform *transform, vec3s target, vec3s up);

/* Converts a local direction, such as DRL_FORWARD, to the parent's space. Ignores scale. */
vec3s drl_transform_direction(const drl_transform *transform, vec3s direction);

/* Returns the matrix from the transform's local space to its parent's space. */
drl_affine drl_transform_to_affine(const drl_transform *transform);

/* Shear is lost. A mirror becomes a negative scale in x. */
drl_transform drl_transform_from_affine(const drl_affine *affine);

/* Recomputes the world matrices of active entities that moved, or whose ancestors moved. A viewport
 * calls this for each frame. To call it from a system, make the system exclusive. */
drl_result drl_transforms_update(drl_world *world);

/* An event with no value, emitted after each update and before a viewport reads the changes. It
 * serves drawables that follow other entities, as a skeletal mesh follows its joints. */
DRL_TAG_DECLARE(drl_matrices_updated);

/* Returns the entity's world matrix as of the last update. This is where the entity is drawn, and
 * includes interpolation. NULL if the entity has no transform, and the identity until its first
 * update. Valid until the next structural change. */
const drl_affine *drl_world_matrix(const drl_world *world, drl_entity entity);

/* Creates a reader of changed world matrices. Call drl_reader_look right after an update. */
drl_reader *drl_world_matrix_reader_create(drl_world *world);

/* The matrices of the current run of such a reader. */
const drl_affine *drl_changes_matrices(const drl_changes *changes);

/* Computes the entity's current world matrix from its own and its ancestors' transforms, without
 * interpolation. The cost grows with the entity's depth. A calling system must declare that it
 * reads drl_transform. */
drl_result drl_world_matrix_compute(const drl_world *world, drl_entity entity, drl_affine *matrix);

/* The same with interpolation: where the entity is drawn in this frame. Use it in an update system
 * to follow a body, as with a camera. Within a fixed step it equals drl_world_matrix_compute, and
 * before the frame's steps it gives the last frame's place. */
drl_result drl_drawn_matrix_compute(const drl_world *world, drl_entity entity, drl_affine *matrix);

/* Like drl_set_parent, but changes the child's transform so that the child keeps its place in the
 * world. Fails if the parent has a scale of zero. */
drl_result drl_set_parent_in_place(drl_world *world, drl_entity child, drl_entity parent);

/* Add this component to an entity that moves in the fixed step. The entity is then drawn between
 * its last two steps, by the loop's step_fraction. A position, rotation or scale that is set
 * outside the fixed step is drawn without interpolation. So is one that is set in the frame in
 * which the entity is created, copied, loaded or switched on, until the end of its first step; by
 * its script's `start`; or in a step that gives it another parent. The library fills in the
 * members. */
typedef struct drl_interpolation {
    drl_transform from;
    drl_transform to;
    bool is_blending; /* clear it after teleporting within a fixed step, to skip the blend */

    /* Private. */
    uint32_t space; /* the index of the ancestor that `from` is relative to, or 0 */
} drl_interpolation;

DRL_COMPONENT_DECLARE(drl_interpolation);

DRL_END_API

#endif
