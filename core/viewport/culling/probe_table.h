/* The light probes that a view sees, smallest first, in the form that probes.glsl reads. */
#ifndef DRL_VIEWPORT_CULLING_PROBE_TABLE_H
#define DRL_VIEWPORT_CULLING_PROBE_TABLE_H

#include "core/viewport/culling/view_setup.h"

typedef struct drl_probe_texels {
    drl_affine to_box; /* takes offsets from the eye to the box's own axes, in world units */
    vec3s half_size;
    float blend_distance;
    vec3s capture_point; /* along the box's axes */
    float layer;         /* of drl_pass_probes; negative until a feature gives the probe one */
} drl_probe_texels;

typedef struct drl_frame_probe {
    drl_probe_texels texels; /* with `to_box` measured from the box's centre */
    drl_sphere bounds;
    uint32_t light; /* its index among the frame's lights */
} drl_frame_probe;

typedef struct drl_probe_table {
    drl_frame_probe probes[DRL_MAX_LIGHT_PROBES];
    uint32_t count;
} drl_probe_table;

/* The table must have room. Returns the probe's bounds. */
drl_sphere drl_probe_table_add(drl_probe_table *table, uint32_t index, const drl_light *light,
                               const drl_affine *placement);

void drl_probe_table_set_layer(drl_probe_table *table, uint32_t index, uint32_t layer);

/* Writes the texels of the probes that the view sees, and returns their number. `texels` has room
 * for the whole table. */
uint32_t drl_probe_table_write(const drl_probe_table *table, const drl_view_setup *setup,
                               drl_probe_texels *texels);

#endif
