/* An effect is the short way to write a feature of one full-screen pass over a camera's picture,
 * such as tone mapping. A camera with any effect draws its scene in high range; each effect reads
 * the picture so far as drl_pass_color. A device that runs no packets leaves effects out. A
 * camera's MSAA works only while some effect runs for it; the tone mapping of drl_builtins_add sees
 * to that.
 */
#ifndef DRAWLANE_EFFECT_H
#define DRAWLANE_EFFECT_H

#include <drawlane/view.h>

DRL_BEGIN_API

/* The `order` of the built-in effects. */
enum {
    DRL_BLOOM_ORDER = 900,
    DRL_TONE_MAPPING_ORDER = 1000,
    DRL_FXAA_ORDER = 1100,
};

typedef struct drl_effect_desc {
    size_t size;                  /* sizeof(drl_effect_desc); zero means the same */
    const drl_program_code *code; /* draws three vertices: see full_screen.glsl */
    int32_t order;                /* higher runs later */
    uint32_t uniform_size;        /* of the shader's DRL_DRAW_BLOCK */

    /* Each frame, for each camera: fills the zeroed uniforms, or returns false to be left out.
     * Without it, the effect always runs. */
    bool (*configure)(const drl_view *view, void *uniforms, void *user);
    void *user;
} drl_effect_desc;

/* Adds a feature at DRL_AT_EFFECTS that is named after the code, with a number if that name is
 * taken: "blur 2". `code` is copied or, if it is a shader asset's, held. Code that does not compile
 * is logged once, and left out. */
drl_result drl_effect_add(drl_viewport *viewport, const drl_effect_desc *desc);

DRL_END_API

#endif
