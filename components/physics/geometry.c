#include "components/physics/geometry.h"

#include "components/physics/vector.h"
#include "core/assets/mesh/corners.h"
#include "core/assets/store/store.h"

#include <string.h>

static const drl_dbox empty_box = {{{HUGE_VAL, HUGE_VAL, HUGE_VAL}},
                                   {{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}}};

static void add_to_bounds(drl_geometry *geometry, drl_dvec point) {
    geometry->bounds = drl_dbox_join(geometry->bounds, (drl_dbox){point, point});
}

static bool has_area(const drl_dvec corners[3]) {
    const drl_dvec first = drl_dvec_sub(corners[1], corners[0]);
    const drl_dvec second = drl_dvec_sub(corners[2], corners[0]);
    const double longest = fmax(drl_dvec_length(first), drl_dvec_length(second));
    return drl_dvec_length(drl_dvec_cross(first, second)) > 1e-7 * longest * longest;
}

/* Copies the triangles that have an area, and only the vertices that those use. */
static bool add_triangles(drl_geometry *geometry, const drl_mesh_part *part) {
    const uint32_t count = drl_corner_count(part);
    uint32_t *places = drl_allocate(part->vertex_count + 1, sizeof(*places)); /* plus 1 */
    const bool has_room =
        places && DRL_ARRAY_RESERVE(&geometry->indices, (size_t)geometry->indices.count + count) &&
        DRL_ARRAY_RESERVE(&geometry->positions,
                          (size_t)geometry->positions.count + part->vertex_count);
    for (uint32_t first = 0; has_room && count - first >= 3; first += 3) {
        uint32_t vertices[3];
        drl_dvec corners[3];
        for (uint32_t i = 0; i < 3; i++) {
            vertices[i] = part->indices ? part->indices[first + i] : first + i;
            corners[i] = drl_dvec_from(part->positions[vertices[i]]);
        }
        for (uint32_t i = 0; i < 3 && has_area(corners); i++) {
            if (places[vertices[i]] == 0) {
                geometry->positions.items[geometry->positions.count++] =
                    part->positions[vertices[i]];
                places[vertices[i]] = geometry->positions.count;
                add_to_bounds(geometry, corners[i]);
            }
            geometry->indices.items[geometry->indices.count++] = places[vertices[i]] - 1;
        }
    }
    drl_free(places);
    return has_room;
}

static bool copy_mesh(drl_geometry *geometry, const drl_mesh_data *mesh) {
    for (uint32_t i = 0; mesh && i < mesh->part_count; i++) {
        const drl_mesh_part *part = &mesh->parts[i];
        const bool is_finest = part->max_size == 0;
        if (part->topology == DRL_TRIANGLES && is_finest && !add_triangles(geometry, part)) {
            return false;
        }
    }
    if (!mesh) {
        geometry->fault = "its collider's mesh is missing or released";
    } else if (geometry->indices.count == 0) {
        geometry->fault = "its collider's mesh has no triangle with an area";
    }
    return true;
}

static drl_geometry *create(void) {
    drl_geometry *geometry = drl_allocate(1, sizeof(*geometry));
    if (geometry) {
        geometry->user_count = 1;
        geometry->bounds = empty_box;
    }
    return geometry;
}

static void destroy(drl_geometry *geometry) {
    drl_surface_index_destroy(geometry->surface);
    drl_hull_destroy(geometry->solid.hull);
    DRL_ARRAY_FREE(&geometry->positions);
    DRL_ARRAY_FREE(&geometry->indices);
    DRL_ARRAY_FREE(&geometry->heights);
    drl_free(geometry);
}

/* Counts from 1, with 0 for a mesh that is missing. */
static uint32_t revision_of(const drl_geometry_cache *cache, drl_mesh mesh) {
    const drl_mesh_data *data = cache->assets ? drl_mesh_get(cache->assets, mesh) : NULL;
    return data ? data->revision + 1 : 0;
}

static drl_hash_search search_for(const drl_geometry_cache *cache, drl_mesh mesh, uint32_t revision,
                                  bool *is_found) {
    drl_hash_search search = drl_hash_map_search(&cache->places, mesh.index);
    *is_found = false;
    while (!*is_found && drl_hash_search_next(&search)) {
        const drl_geometry *known = cache->meshes.items[search.index];
        *is_found = known->mesh.index == mesh.index && known->mesh.generation == mesh.generation &&
                    known->revision == revision;
    }
    return search;
}

drl_geometry *drl_geometry_of_mesh(drl_geometry_cache *cache, drl_mesh mesh) {
    const uint32_t revision = revision_of(cache, mesh);
    bool is_found = false;
    const drl_hash_search search = search_for(cache, mesh, revision, &is_found);
    if (is_found) {
        cache->meshes.items[search.index]->user_count++;
        return cache->meshes.items[search.index];
    }
    drl_geometry *geometry = create();
    if (!geometry) {
        return NULL;
    }
    if (!copy_mesh(geometry, revision ? drl_mesh_get(cache->assets, mesh) : NULL) ||
        !DRL_ARRAY_RESERVE(&cache->meshes, (size_t)cache->meshes.count + 1) ||
        !drl_hash_map_add(&cache->places, mesh.index, cache->meshes.count)) {
        destroy(geometry);
        return NULL;
    }
    geometry->mesh = mesh;
    geometry->revision = revision;
    cache->meshes.items[cache->meshes.count++] = geometry;
    return geometry;
}

static bool has_heights(const drl_geometry *geometry, const drl_height_field *field) {
    return geometry && !geometry->fault && geometry->column_count == field->column_count &&
           geometry->heights.count == field->height_count &&
           memcmp(geometry->heights.items, field->heights, field->height_count * sizeof(float)) ==
               0;
}

drl_geometry *drl_geometry_of_heights(const drl_height_field *field, drl_geometry *old) {
    const bool is_grid = field && field->heights && field->column_count >= 2 &&
                         field->height_count % field->column_count == 0 &&
                         field->height_count / field->column_count >= 2;
    if (is_grid && has_heights(old, field)) {
        old->user_count++;
        return old;
    }
    drl_geometry *geometry = create();
    if (!geometry) {
        return NULL;
    }
    geometry->column_count = is_grid ? field->column_count : 1;
    if (!is_grid) {
        geometry->fault = "it needs a drl_height_field of two or more whole rows and columns";
        return geometry;
    }
    if (!DRL_ARRAY_EXTEND(&geometry->heights, field->height_count)) {
        destroy(geometry);
        return NULL;
    }
    geometry->row_count = field->height_count / field->column_count;
    const drl_dvec corner =
        drl_dvec_make((geometry->column_count - 1) / 2.0, 0, (geometry->row_count - 1) / 2.0);
    for (uint32_t i = 0; i < field->height_count; i++) {
        geometry->heights.items[i] = field->heights[i];
        add_to_bounds(geometry, drl_dvec_make(corner.x, (double)field->heights[i], corner.z));
        if (!isfinite(field->heights[i])) {
            geometry->fault = "one of its heights is not finite";
        }
    }
    geometry->bounds.min.x = -corner.x;
    geometry->bounds.min.z = -corner.z;
    return geometry;
}

void drl_geometry_release(drl_geometry_cache *cache, drl_geometry *geometry) {
    if (!geometry || --geometry->user_count > 0) {
        return;
    }
    if (geometry->column_count == 0) {
        bool is_found = false;
        const uint32_t place =
            search_for(cache, geometry->mesh, geometry->revision, &is_found).index;
        drl_geometry *last = cache->meshes.items[cache->meshes.count - 1];
        drl_hash_map_remove(&cache->places, geometry->mesh.index, place);
        if (last != geometry) {
            const drl_hash_search moved = search_for(cache, last->mesh, last->revision, &is_found);
            drl_hash_map_replace(&cache->places, &moved, place);
        }
        cache->meshes.items[place] = last;
        cache->meshes.count--;
    }
    destroy(geometry);
}

void drl_geometry_ensure_surface(drl_geometry *geometry) {
    if (geometry->surface) {
        return;
    }
    geometry->surface =
        geometry->column_count
            ? drl_surface_index_grid(geometry->heights.items, geometry->column_count,
                                     geometry->row_count,
                                     fmax(geometry->bounds.max.y, -geometry->bounds.min.y))
            : drl_surface_index_mesh((const float *)geometry->positions.items,
                                     geometry->positions.count, geometry->indices.items,
                                     geometry->indices.count / 3);
}

bool drl_geometry_ensure_hull(drl_geometry *geometry) {
    if (!geometry->has_tried_hull && geometry->column_count == 0) {
        geometry->has_tried_hull =
            drl_unit_hull_build(&geometry->solid, geometry->positions.items,
                                geometry->positions.count, &geometry->bounds);
        return geometry->has_tried_hull;
    }
    return true;
}

bool drl_geometry_cache_take_changes(drl_geometry_cache *cache) {
    if (!cache->assets || cache->assets->revision == cache->assets_revision) {
        return false;
    }
    cache->assets_revision = cache->assets->revision;
    bool has_changes = false;
    for (uint32_t i = 0; i < cache->meshes.count; i++) {
        const drl_geometry *geometry = cache->meshes.items[i];
        has_changes |= geometry->revision != revision_of(cache, geometry->mesh);
    }
    return has_changes;
}

void drl_geometry_cache_free(drl_geometry_cache *cache) {
    DRL_ARRAY_FREE(&cache->meshes);
    drl_hash_map_free(&cache->places);
}
