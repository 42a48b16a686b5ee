/* The cameras that a frame draws with, in their order. */
#ifndef DRL_VIEWPORT_CULLING_CAMERAS_H
#define DRL_VIEWPORT_CULLING_CAMERAS_H

#include "core/viewport/culling/view_setup.h"
#include "core/viewport/proxies/render_scene.h"

typedef struct drl_frame_camera {
    drl_view_setup setup;
    drl_entity entity;
} drl_frame_camera;

typedef DRL_ARRAY(drl_frame_camera) drl_camera_list;

/* Returns why the camera cannot be drawn, or NULL. `size` is the picture's. */
const char *drl_camera_set_up(const drl_assets *assets, const drl_source_record *record,
                              drl_size size, drl_view_setup *setup);

/* Appends the scene's cameras in drawing order. An invalid camera is logged once, and left out. */
drl_result drl_cameras_collect(drl_camera_list *cameras, const drl_render_scene *scene,
                               drl_size picture_size);

#endif
