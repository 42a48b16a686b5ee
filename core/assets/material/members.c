#include "core/assets/material/members.h"

#include "core/assets/material/ranges.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

static const drl_material_number map_numbers[] = {
    {"scale", offsetof(drl_map, scale), 2},
    {"rotation", offsetof(drl_map, rotation), 1},
    {"offset", offsetof(drl_map, offset), 2},
};

static uint32_t offset_of_map(drl_map_role role) {
    const drl_material_desc *any = drl_material_get(NULL, (drl_material){0});
    return (uint32_t)((const char *)drl_map_of(any, role) - (const char *)any);
}

/* Sets `*map` to the member's map, or to DRL_MAP_COUNT if the member is in none. */
static drl_material_number find(uint32_t offset, drl_map_role *map) {
    for (*map = 0; *map < DRL_MAP_COUNT; ++*map) {
        const uint32_t within = offset - offset_of_map(*map);
        for (uint32_t i = 0; i < DRL_COUNT_OF(map_numbers); i++) {
            if (map_numbers[i].offset == within) {
                return map_numbers[i];
            }
        }
    }
    drl_material_number number = drl_material_number_at(0);
    for (uint32_t i = 1; number.count > 0 && number.offset != offset; i++) {
        number = drl_material_number_at(i);
    }
    return number;
}

uint32_t drl_material_member_width(uint32_t offset) {
    drl_map_role map = 0;
    return find(offset, &map).count;
}

void drl_material_member_name(uint32_t offset, char name[DRL_MEMBER_NAME_SIZE]) {
    drl_map_role map = 0;
    const drl_material_number number = find(offset, &map);
    const bool is_in_map = map < DRL_MAP_COUNT;
    snprintf(name, DRL_MEMBER_NAME_SIZE, "%s%s%s", is_in_map ? drl_map_name(map) : "",
             is_in_map ? "." : "", number.name);
}

uint32_t drl_material_map_member(drl_map_role role, const char *name) {
    for (uint32_t i = 0; i < DRL_COUNT_OF(map_numbers); i++) {
        if (strcmp(name, map_numbers[i].name) == 0) {
            return offset_of_map(role) + map_numbers[i].offset;
        }
    }
    return DRL_NO_MEMBER;
}

uint32_t drl_material_member_named(const char *name) {
    for (drl_map_role role = 0; role < DRL_MAP_COUNT; role++) {
        const size_t length = strlen(drl_map_name(role));
        if (strncmp(name, drl_map_name(role), length) == 0 && name[length] == '.') {
            return drl_material_map_member(role, name + length + 1);
        }
    }
    for (uint32_t i = 0; drl_material_number_at(i).count > 0; i++) {
        if (strcmp(name, drl_material_number_at(i).name) == 0) {
            return drl_material_number_at(i).offset;
        }
    }
    return DRL_NO_MEMBER;
}
