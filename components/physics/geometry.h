/* The triangles of meshes and height fields, at a scale of 1. All colliders of one mesh share a
 * geometry, whatever their scales. */
#ifndef DRL_PHYSICS_GEOMETRY_H
#define DRL_PHYSICS_GEOMETRY_H

#include "components/physics/hulls.h"
#include "core/base/array.h"
#include "core/base/hash_map.h"

#include <drawlane/physics.h>

typedef struct drl_geometry {
    uint32_t user_count;
    const char *fault; /* why it cannot collide, or NULL */
    drl_dbox bounds;
    drl_surface_index *surface; /* this and the hull are made when first needed */
    drl_unit_hull solid;
    bool has_tried_hull;

    drl_mesh mesh;
    uint32_t revision;
    DRL_ARRAY(vec3s) positions;
    DRL_ARRAY(uint32_t) indices;

    DRL_ARRAY(float) heights;
    uint32_t column_count; /* 0 for a mesh */
    uint32_t row_count;
} drl_geometry;

typedef struct drl_geometry_cache {
    const drl_assets *assets;
    uint64_t assets_revision;
    DRL_ARRAY(drl_geometry *) meshes;
    drl_hash_map places; /* in `meshes`, by handle and revision */
} drl_geometry_cache;

/* Both return a geometry to be released, or NULL if memory runs out. `field` may be NULL. The
 * second returns `old`, which may be NULL, if that has the same heights. */
drl_geometry *drl_geometry_of_mesh(drl_geometry_cache *cache, drl_mesh mesh);
drl_geometry *drl_geometry_of_heights(const drl_height_field *field, drl_geometry *old);

/* Accepts NULL. */
void drl_geometry_release(drl_geometry_cache *cache, drl_geometry *geometry);

/* These two need a geometry with no fault. The second returns false if memory runs out. */
void drl_geometry_ensure_surface(drl_geometry *geometry);
bool drl_geometry_ensure_hull(drl_geometry *geometry);

/* Returns whether a mesh in use has changed or been released since the last call. */
bool drl_geometry_cache_take_changes(drl_geometry_cache *cache);

void drl_geometry_cache_free(drl_geometry_cache *cache);

#endif
