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

/* Places a camera at a distance from its target, and looking at the target, as the late update
 * ends. With the physics add-on, the camera comes closer where a collider is in the way. */
typedef struct drl_follow_camera {
    drl_entity target;
    vec3s offset;   /* 1.5 up: from the target to the point that it looks at, in the world */
    float distance; /* 5 */
    float yaw;      /* radians about +Y; at 0 it looks along -Z */
    float pitch;    /* 0.35: radians by which it looks down */
    float lag;      /* 0.1: the seconds by which it trails the target, and backs away from a wall */
    float radius;   /* 0.25: the room that it keeps around itself; 0 passes through walls */
    uint32_t blocked_by; /* all: the collision layers that are walls to it */
    bool is_following;   /* clear it to skip the lag once, as after a teleport */

    /* Private. */
    vec3s last_point; /* the target's position plus `offset`, in the last frame */
    vec3s trail;      /* from `last_point` to the lagging point that the camera looks at */
    float pulled_in;  /* the share of its distance that a wall has taken */
} drl_follow_camera;

#define DRL_DEFAULTS_drl_follow_camera                                                             \
    DRL_DEFAULTS(.offset.y = 1.5f, .distance = 5, .pitch = 0.35f, .lag = 0.1f, .radius = 0.25f,    \
                 .blocked_by = UINT32_MAX)
DRL_COMPONENT_DECLARE(drl_follow_camera);

DRL_END_API

#endif
