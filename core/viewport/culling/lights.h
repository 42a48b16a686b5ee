/* A frame's lights, sky and fog, in the form that shaders read. */
#ifndef DRL_VIEWPORT_CULLING_LIGHTS_H
#define DRL_VIEWPORT_CULLING_LIGHTS_H

#include "core/viewport/culling/clusters.h"
#include "core/viewport/culling/probe_table.h"
#include "core/viewport/proxies/render_scene.h"

#include <drawlane/drawing.h>

/* The sky, prefiltered for reflections. It is computed again only when the sky's image changes. */
typedef struct drl_blurred_sky {
    drl_texture image;
    uint32_t image_revision;
    drl_texture texture;
} drl_blurred_sky;

typedef struct drl_frame_light {
    drl_light_info info;
    uint32_t local; /* of a point or spot light: its index in the clusters' lights */
} drl_frame_light;

typedef struct drl_frame_lights {
    drl_assets *assets;
    drl_pass_uniforms uniforms;        /* the members that are the same for all views */
    DRL_ARRAY(drl_frame_light) lights; /* the lights that this frame uses */
    drl_blurred_sky sky;
    drl_clusters clusters;
    drl_probe_table probes;
    drl_growing_buffer buffer; /* the device's copy of the clusters */
} drl_frame_lights;

/* Empties the lists of lights and clusters. Call it at the start of every frame. */
void drl_lights_clear(drl_frame_lights *lights);

/* Gathers the scene's lights. Call it after drl_lights_clear, and before any view is culled. */
drl_result drl_lights_collect(drl_frame_lights *lights, const drl_render_scene *scene,
                              const drl_device *device);

/* Implements drl_graph_set_light_map. */
drl_result drl_lights_set_map(drl_frame_lights *lights, uint32_t index, const drl_light_map *map);

/* Lists a view's light probes, sorts the point and spot lights into its clusters, and points its
 * uniforms at both. */
drl_result drl_lights_add_view(drl_frame_lights *lights, const drl_device *device,
                               const drl_view_setup *setup, drl_pass_uniforms *uniforms);

/* Uploads the clusters. Call it during the device's frame, before the first pass. */
drl_result drl_lights_upload(drl_frame_lights *lights, drl_device *device);

/* Releases the device's buffer. Call it before the device closes. */
void drl_lights_stop(drl_frame_lights *lights, drl_device *device);
void drl_lights_free(drl_frame_lights *lights);

#endif
