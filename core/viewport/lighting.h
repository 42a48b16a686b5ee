/* The lights of a frame, and what each view makes of them. */
#ifndef DRL_VIEWPORT_LIGHTING_H
#define DRL_VIEWPORT_LIGHTING_H

#include "core/viewport/clusters.h"
#include "core/viewport/sources.h"

#include <drawlane/drawing.h>

/* The sky as surfaces reflect it. It is kept while its image stays the same. */
typedef struct drl_blurred_sky {
    drl_texture image;
    uint32_t image_revision;
    drl_texture texture;
} drl_blurred_sky;

typedef struct drl_lighting {
    drl_pass_uniforms uniforms;   /* those that are the same for all views */
    const drl_source_record *sun; /* light 0, if it casts shadows */
    drl_blurred_sky sky;
    drl_clusters clusters;
    drl_growing_buffer buffer; /* the device's copy of the clusters */
} drl_lighting;

/* Once in a frame, before any view is planned. */
drl_result drl_lighting_collect(drl_viewport *viewport);

/* Gives a view's pass its lights, and adds the passes of their shadows. */
drl_result drl_lighting_plan(drl_viewport *viewport, const drl_lens *lens, drl_pass *pass,
                             drl_pass_uniforms *uniforms);

/* In the frame, before its first pass. */
drl_result drl_lighting_upload(drl_viewport *viewport);

/* Before the device closes. */
void drl_lighting_stop(drl_viewport *viewport);
void drl_lighting_free(drl_viewport *viewport);

/* shadows.c */
drl_result drl_shadows_plan(drl_viewport *viewport, const drl_lens *lens,
                            drl_pass_uniforms *uniforms, drl_target_id *map);

#endif
