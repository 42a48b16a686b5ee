/* The component types that register views, lights and zones. */
#ifndef DRL_VIEWPORT_PROXIES_SOURCES_H
#define DRL_VIEWPORT_PROXIES_SOURCES_H

#include "core/viewport/proxies/inheritance.h"
#include "core/viewport/proxies/registry.h"

#include <drawlane/view.h>

typedef enum drl_source_type {
    DRL_SOURCE_VIEW,
    DRL_SOURCE_LIGHT,
    DRL_SOURCE_ZONE,
} drl_source_type;

typedef struct drl_source_record {
    drl_affine placement;
    union {
        drl_view view;
        drl_light light;
        drl_zone zone;
    };
    drl_entity entity;
    uint32_t revision; /* rises when the record is described or moves */
    bool has_reported_fault;
    bool is_hidden; /* only a light can be */
} drl_source_record;

typedef struct drl_source {
    drl_registry registry; /* first, so that it leads back to the source */
    drl_source_type type;
    union {
        drl_view_describe *view;
        drl_light_describe *light;
        drl_zone_describe *zone;
    } describe;
    void *user;
} drl_source;

typedef DRL_ARRAY(drl_source *) drl_source_list;

/* Every member of `wanted` must be set, except `registry`. */
drl_result drl_sources_add(drl_source_list *sources, drl_world *world, drl_type *component,
                           drl_source wanted);
void drl_sources_free(drl_source_list *sources);

/* Updates the records that have moved or changed, once the registry has synced and followed the
 * matrices. Returns whether any placement differs. */
bool drl_source_update_placements(drl_source *source, const drl_pool *matrices,
                                  const drl_inheritance *inheritance);

/* Goes through all records of one type. Start it zeroed, but for the first two members. */
typedef struct drl_source_walk {
    const drl_source_list *sources;
    drl_source_type type;
    uint32_t source;
    uint32_t slot;
} drl_source_walk;

/* The next record of the walk's type that is not hidden, or NULL. */
drl_source_record *drl_sources_next(drl_source_walk *walk);

/* Whether the record is a source of light, as fog and probes are not. */
static inline bool drl_light_shines(const drl_light *light) {
    return light->type != DRL_LIGHT_FOG && light->type != DRL_LIGHT_PROBE;
}

/* Whether an inactive or hidden entity has a light of this source. Fog, probes and prefabs do not
 * count. */
bool drl_source_has_switched_off_light(const drl_source *source);

/* Warns that a record is left out, the first time. */
void drl_source_report(drl_source_record *record, const char *what, const char *fault);

#endif
