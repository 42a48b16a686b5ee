#ifndef DRAWLANE_CAMERA_H
#define DRAWLANE_CAMERA_H

#include <drawlane/transform.h>
#include <drawlane/view.h>

DRL_BEGIN_API

/* Every active camera is drawn. view.h has the members and their defaults. */
typedef drl_view drl_camera;

#define DRL_DEFAULTS_drl_camera                                                                    \
    DRL_DEFAULTS(.field_of_view = GLM_PI_4f, .height = 10, .near_plane = 0.1f, .far_plane = 1000,  \
                 .rect.width = 1, .rect.height = 1, .layers = DRL_ALL_LAYERS, .background.a = 1,   \
                 .exposure = 1, .anisotropy = 16, .bloom_intensity = 0.05f,                        \
                 .ambient_occlusion_radius = 1, .ambient_occlusion_strength = 1)
DRL_COMPONENT_DECLARE(drl_camera);

/* Like drl_view_ray and drl_view_project, for a camera at the place where it is drawn. `target` is
 * the size of the picture that the camera draws into, such as drl_viewport_size. */
drl_result drl_camera_ray(const drl_world *world, drl_entity camera, drl_size target, vec2s pixel,
                          drl_ray *ray);
drl_result drl_camera_project(const drl_world *world, drl_entity camera, drl_size target,
                              vec3s point, vec3s *projected);

DRL_END_API

#endif
