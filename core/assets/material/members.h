/* The members of drl_material_desc that a clip can animate, known by their offsets. */
#ifndef DRL_ASSETS_MATERIAL_MEMBERS_H
#define DRL_ASSETS_MATERIAL_MEMBERS_H

#include "core/assets/material/maps.h"

enum {
    DRL_MEMBER_NAME_SIZE = 64
};

#define DRL_NO_MEMBER UINT32_MAX

/* Returns the member's number of floats, or 0 if no such member starts at `offset`. */
uint32_t drl_material_member_width(uint32_t offset);

/* Writes the name as C has it, such as "color_map.offset". The member must exist. */
void drl_material_member_name(uint32_t offset, char name[DRL_MEMBER_NAME_SIZE]);

/* Returns the offset of the member of that name, or DRL_NO_MEMBER. */
uint32_t drl_material_member_named(const char *name);

/* Returns the offset of a map's "scale", "rotation" or "offset", or DRL_NO_MEMBER. */
uint32_t drl_material_map_member(drl_map_role role, const char *name);

#endif
