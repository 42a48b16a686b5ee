#include <drawlane/room.h>

#include "components/components.h"

DRL_COMPONENT_DEFINE(drl_room, .required = DRL_TYPES(drl_transform),
                     .fields = DRL_FIELDS(DRL_FIELD_AS(drl_room, size, DRL_AS_VECTOR)));
DRL_COMPONENT_DEFINE(drl_portal, .required = DRL_TYPES(drl_transform),
                     .fields = DRL_FIELDS(DRL_FIELD_AS(drl_portal, size, DRL_AS_VECTOR),
                                          DRL_FIELD(drl_portal, is_open)));

static void describe_room(const void *component, drl_zone *zone, void *user) {
    (void)user;
    *zone = (drl_zone){.type = DRL_ZONE_ROOM, .size = ((const drl_room *)component)->size};
}

static void describe_portal(const void *component, drl_zone *zone, void *user) {
    (void)user;
    const drl_portal *portal = component;
    *zone =
        (drl_zone){DRL_ZONE_PORTAL, drl_vec3(portal->size.x, portal->size.y, 0), portal->is_open};
}

drl_result drl_rooms_register(drl_viewport *viewport) {
    DRL_TRY(drl_zone_source_add(viewport, DRL_TYPE(drl_room), describe_room, NULL));
    return drl_zone_source_add(viewport, DRL_TYPE(drl_portal), describe_portal, NULL);
}
