/* Portal culling: what is inside a room is drawn only for a camera that is in it, or that sees into
 * it through open portals. Nothing needs to say which room it is in. */
#ifndef DRAWLANE_ROOM_H
#define DRAWLANE_ROOM_H

#include <drawlane/transform.h>

DRL_BEGIN_API

/* A box, centred on its entity. Its walls belong to it if they touch the box. */
typedef struct drl_room {
    vec3s size;
} drl_room;

#define DRL_DEFAULTS_drl_room DRL_DEFAULTS(.size.x = 1, .size.y = 1, .size.z = 1)
DRL_COMPONENT_DECLARE(drl_room);

/* A rectangle in its entity's XY plane. It joins the rooms, or the room and the outside, that lie a
 * quarter of its shorter side before and behind its centre. */
typedef struct drl_portal {
    vec2s size;
    bool is_open;
} drl_portal;

#define DRL_DEFAULTS_drl_portal DRL_DEFAULTS(.size.x = 1, .size.y = 2, .is_open = true)
DRL_COMPONENT_DECLARE(drl_portal);

DRL_END_API

#endif
