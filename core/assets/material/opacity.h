/* Finds surfaces whose alpha hides all of them. */
#ifndef DRL_ASSETS_MATERIAL_OPACITY_H
#define DRL_ASSETS_MATERIAL_OPACITY_H

#include <drawlane/mesh.h>

/* All that gives a surface its alpha. */
typedef struct drl_alpha_sources {
    drl_blend blend;
    float cutoff;
    float factor; /* the product of the tint's alpha and the material's */
    drl_texture texture;
    const drl_mesh_part *part; /* for its vertex colours; may be NULL */
} drl_alpha_sources;

/* Returns why no point of the surface shows, or NULL if some may. */
const char *drl_why_alpha_hides(const drl_assets *assets, const drl_alpha_sources *sources);

#endif
