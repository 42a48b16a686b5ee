/* The range of each number in a material's descriptor. */
#ifndef DRL_ASSETS_MATERIAL_RANGES_H
#define DRL_ASSETS_MATERIAL_RANGES_H

#include <drawlane/material.h>

typedef struct drl_material_number {
    const char *name;
    uint32_t offset;
    uint32_t count; /* of floats; 0 past the last number */
} drl_material_number;

/* Lists the numbers and colours, apart from those of the maps. */
drl_material_number drl_material_number_at(uint32_t index);

/* Fails with the name of the first number that is outside its range. */
drl_result drl_material_check_ranges(const drl_material_desc *desc);

/* Moves each number to the nearest value in its range, as files and overshooting curves need. */
void drl_material_clamp(drl_material_desc *desc);

#endif
