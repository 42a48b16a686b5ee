/* Parents and children, names, and the active flag. Calls that return an entity or a name give none
 * or NULL where there is none, and also keep an error if they were handed a stale entity. */
#ifndef DRAWLANE_HIERARCHY_H
#define DRAWLANE_HIERARCHY_H

#include <drawlane/world.h>

DRL_BEGIN_API

/* Makes `child` the last child of `parent`, or a root if that is none. Its transform stays the same
 * relative to its parent; drl_set_parent_in_place keeps it the same in the world.
 * An entity cannot become its own ancestor. */
drl_result drl_set_parent(drl_world *world, drl_entity child, drl_entity parent);

/* Makes `child` the sibling just before `sibling`, which must have a parent. */
drl_result drl_move_before(drl_world *world, drl_entity child, drl_entity sibling);

/* Each takes constant time. */
drl_entity drl_parent(const drl_world *world, drl_entity entity);
drl_entity drl_first_child(const drl_world *world, drl_entity entity);
drl_entity drl_next_sibling(const drl_world *world, drl_entity entity);

/* What follows `entity` in a walk of the tree under `root`, parents first. Start from `root`. */
drl_entity drl_next_in_tree(const drl_world *world, drl_entity root, drl_entity entity);

/* An entity that is off keeps its data, but it and its descendants are left out of queries, readers
 * and drawing. */
drl_result drl_set_active(drl_world *world, drl_entity entity, bool is_active);

/* Whether it is alive, and it and all its ancestors are on. */
bool drl_is_active(const drl_world *world, drl_entity entity);

/* Its own flag, whatever its ancestors' are. */
bool drl_is_switched_on(const drl_world *world, drl_entity entity);

/* Copies the name. NULL or "" removes it. Names need not be unique. */
drl_result drl_set_name(drl_world *world, drl_entity entity, const char *name);

/* Lasts until the entity is renamed or destroyed. */
const char *drl_name(const drl_world *world, drl_entity entity);

/* Of all entities with that name, the one that has had it longest; or DRL_ERROR_NOT_FOUND. One
 * within a prefab is taken only if there is no other. */
drl_entity drl_find(const drl_world *world, const char *name);

/* Follows a path such as "arm/hand" down from `root`, or from the roots if that is none, taking the
 * first child of each name. No path reaches a name that holds a slash. */
drl_entity drl_find_path(const drl_world *world, drl_entity root, const char *path);

/* The first descendant of `root` with that name, in the order of drl_next_in_tree; or
 * DRL_ERROR_NOT_FOUND. */
drl_entity drl_find_under(const drl_world *world, drl_entity root, const char *name);

/* The owner's child of that name, made if it is not there: a place for one more sprite or mesh. */
drl_entity drl_attach(drl_world *world, drl_entity owner, const char *name);

DRL_END_API

#endif
