#include "core/viewport/culling/rooms.h"

#include "core/math/affine.h"

#include <cglm/struct.h>

enum {
    OUTSIDE = 0
};

static const drl_opening whole_view = {{{-1, -1}}, {{1, 1}}};

/* How far a sphere's edge lies outside the room's box, in local units; negative if it is inside. A
 * `sign` of 1 measures its outermost point, and -1 its innermost. */
static float overhang(const drl_room_state *room, const drl_sphere *sphere, float sign) {
    const vec3s local = glms_vec3_abs(drl_affine_point(&room->to_local, sphere->center));
    return glms_vec3_max(
               glms_vec3_add(local, glms_vec3_scale(room->reach, sign * sphere->radius))) -
           1;
}

static uint32_t room_at(const drl_rooms *rooms, vec3s point) {
    uint32_t found = OUTSIDE;
    float deepest = 0;
    for (uint32_t i = 1; i < rooms->rooms.count; i++) {
        const float depth = -overhang(&rooms->rooms.items[i], &(drl_sphere){point, 0}, 1);
        if (depth >= deepest) {
            deepest = depth;
            found = i;
        }
    }
    return found;
}

static drl_affine box_of(const drl_source_record *record, vec3s size) {
    const drl_affine scale = {
        {{size.x / 2, 0, 0, 0}, {0, size.y / 2, 0, 0}, {0, 0, size.z / 2, 0}}};
    return drl_affine_multiply(&record->placement, &scale);
}

static bool add_room(drl_rooms *rooms, drl_source_record *record) {
    const drl_affine box = box_of(record, record->zone.size);
    drl_room_state room = {0};
    if (!drl_affine_invert(&box, &room.to_local)) {
        drl_source_report(record, "room", "it has no volume");
        return true;
    }
    for (int axis = 0; axis < 3; axis++) {
        room.reach.raw[axis] = glm_vec3_norm(room.to_local.rows[axis]);
    }
    const uint32_t index = rooms->rooms.count ? rooms->rooms.count : OUTSIDE + 1;
    if (!DRL_ARRAY_EXTEND(&rooms->rooms, index + 1)) {
        return false;
    }
    rooms->rooms.items[index] = room;
    return true;
}

static bool add_portal(drl_rooms *rooms, const drl_source_record *record) {
    drl_open_portal *portal = DRL_ARRAY_PUSH(&rooms->portals);
    if (!portal) {
        return false;
    }
    const vec3s size = record->zone.size;
    portal->placement = box_of(record, drl_vec3(size.x, size.y, 2));
    /* Probe for a room on each side, far enough out to cross a wall between the two. */
    const float depth = 0.25f * fminf(fabsf(size.x), fabsf(size.y));
    portal->rooms[0] = room_at(rooms, drl_affine_point(&portal->placement, drl_vec3(0, 0, depth)));
    portal->rooms[1] = room_at(rooms, drl_affine_point(&portal->placement, drl_vec3(0, 0, -depth)));
    return true;
}

drl_result drl_rooms_collect(drl_rooms *rooms, const drl_source_list *sources) {
    rooms->rooms.count = 0;
    rooms->portals.count = 0;
    drl_source_walk walk = {.sources = sources, .type = DRL_SOURCE_ZONE};
    for (drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        if (record->zone.type == DRL_ZONE_ROOM && !add_room(rooms, record)) {
            return DRL_ERROR_MEMORY;
        }
    }
    walk = (drl_source_walk){.sources = sources, .type = DRL_SOURCE_ZONE};
    for (drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        if (record->zone.type == DRL_ZONE_PORTAL && record->zone.is_open &&
            !add_portal(rooms, record)) {
            return DRL_ERROR_MEMORY;
        }
    }
    return DRL_OK;
}

/* Returns the portal's rectangle on the screen: empty if the portal is behind the eye, and the
 * whole view if only some of its corners are. */
static drl_opening opening_of(const drl_open_portal *portal, const drl_view_setup *setup) {
    drl_opening opening = {{{INFINITY, INFINITY}}, {{-INFINITY, -INFINITY}}};
    const drl_affine from_eye =
        drl_affine_relative_to(&portal->placement, drl_affine_position(&setup->eye));
    int behind_count = 0;
    for (int corner = 0; corner < 4; corner++) {
        const vec3s local = drl_vec3(corner & 1 ? 1.0f : -1.0f, corner & 2 ? 1.0f : -1.0f, 0);
        const vec4s clip =
            glms_mat4_mulv(setup->offset_to_clip, glms_vec4(drl_affine_point(&from_eye, local), 1));
        if (clip.w <= 1e-4f) {
            behind_count++;
            continue;
        }
        const vec2s point = {{clip.x / clip.w, clip.y / clip.w}};
        opening =
            (drl_opening){glms_vec2_minv(opening.min, point), glms_vec2_maxv(opening.max, point)};
    }
    return behind_count == 0 || behind_count == 4 ? opening : whole_view;
}

/* Grows the opening of `into` by the part of the portal that is visible in `from`. Returns whether
 * the opening grew. */
static bool look_through(const drl_room_state *from, drl_opening portal, drl_room_state *into) {
    drl_opening seen = {glms_vec2_maxv(from->opening.min, portal.min),
                        glms_vec2_minv(from->opening.max, portal.max)};
    if (!from->is_seen || !(seen.min.x < seen.max.x && seen.min.y < seen.max.y)) {
        return false;
    }
    if (into->is_seen) {
        seen = (drl_opening){glms_vec2_minv(seen.min, into->opening.min),
                             glms_vec2_maxv(seen.max, into->opening.max)};
        if (glms_vec2_distance2(seen.min, into->opening.min) +
                glms_vec2_distance2(seen.max, into->opening.max) ==
            0) {
            return false;
        }
    }
    into->is_seen = true;
    into->opening = seen;
    return true;
}

static drl_frustum frustum_through(drl_opening opening, const drl_view_setup *setup) {
    const mat4s crop =
        glms_ortho(opening.min.x, opening.max.x, opening.min.y, opening.max.y, 1, -1);
    return drl_frustum_at(drl_affine_position(&setup->eye),
                          glms_mat4_mul(crop, setup->offset_to_clip));
}

static void see_all(drl_room_state *room) {
    room->is_seen = true;
    room->opening = whole_view;
}

void drl_rooms_find_visible(drl_rooms *rooms, const drl_view_setup *setup) {
    drl_room_state *states = rooms->rooms.items;
    if (rooms->rooms.count == 0) {
        return;
    }
    /* The near plane may already be through a wall or a door. */
    const vec3s eye = drl_affine_position(&setup->eye);
    const drl_sphere near_bounds = {
        eye, glms_vec3_distance(eye, drl_view_setup_point(setup, 1, 1, setup->view.near_plane))};
    states[OUTSIDE].is_seen = false;
    for (uint32_t i = 1; i < rooms->rooms.count; i++) {
        states[i].is_seen = overhang(&states[i], &near_bounds, -1) <= 0;
        states[i].opening = whole_view;
    }
    see_all(&states[room_at(rooms, eye)]);
    /* Repeat until nothing changes. Openings only grow, and their edges come from a finite set of
     * portal edges, so the loop ends. */
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < rooms->portals.count; i++) {
            const drl_open_portal *portal = &rooms->portals.items[i];
            drl_room_state *front = &states[portal->rooms[0]];
            drl_room_state *back = &states[portal->rooms[1]];
            if (front->is_seen || back->is_seen) {
                const drl_opening opening = opening_of(portal, setup);
                has_grown |= look_through(front, opening, back);
                has_grown |= look_through(back, opening, front);
            }
        }
    }
    for (uint32_t i = 0; i < rooms->rooms.count; i++) {
        if (states[i].is_seen) {
            states[i].frustum = frustum_through(states[i].opening, setup);
        }
    }
}

bool drl_rooms_show(const drl_rooms *rooms, const drl_sphere *sphere) {
    if (rooms->rooms.count == 0) {
        return true;
    }
    const drl_room_state *outside = &rooms->rooms.items[OUTSIDE];
    bool is_seen_outside = outside->is_seen && drl_frustum_touches(&outside->frustum, sphere);
    for (uint32_t i = 1; i < rooms->rooms.count; i++) {
        const drl_room_state *room = &rooms->rooms.items[i];
        if (room->is_seen && overhang(room, sphere, -1) <= 0 &&
            drl_frustum_touches(&room->frustum, sphere)) {
            return true;
        }
        is_seen_outside = is_seen_outside && overhang(room, sphere, 1) > 0;
    }
    return is_seen_outside;
}

void drl_rooms_free(drl_rooms *rooms) {
    DRL_ARRAY_FREE(&rooms->rooms);
    DRL_ARRAY_FREE(&rooms->portals);
}
