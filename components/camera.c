#include <drawlane/camera.h>

#include "components/components.h"

static const drl_enumerator projections[] = {
    {"perspective", DRL_PERSPECTIVE}, {"orthographic", DRL_ORTHOGRAPHIC}, {0}};

static const drl_enumerator tone_mappers[] = {{"default", DRL_TONE_MAPPER_DEFAULT},
                                              {"pbr_neutral", DRL_TONE_MAPPER_PBR_NEUTRAL},
                                              {"agx", DRL_TONE_MAPPER_AGX},
                                              {"aces", DRL_TONE_MAPPER_ACES},
                                              {0}};

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_camera, projection, DRL_AS_ENUM(projections)),
    DRL_FIELD(drl_camera, field_of_view),
    DRL_FIELD(drl_camera, height),
    DRL_FIELD(drl_camera, near_plane),
    DRL_FIELD(drl_camera, far_plane),
    DRL_FIELD_AS(drl_camera, target, DRL_AS_HANDLE("texture")),
    DRL_FIELD_AS(drl_camera, rect, DRL_AS_VECTOR),
    DRL_FIELD(drl_camera, order),
    DRL_FIELD(drl_camera, layers),
    DRL_FIELD_AS(drl_camera, background, DRL_AS_COLOR),
    DRL_FIELD(drl_camera, keeps_background),
    DRL_FIELD(drl_camera, tone_mapping),
    DRL_FIELD(drl_camera, exposure),
    DRL_FIELD(drl_camera, msaa),
    DRL_FIELD(drl_camera, anisotropy),
    DRL_FIELD_AS(drl_camera, tone_mapper, DRL_AS_ENUM(tone_mappers)),
    DRL_FIELD(drl_camera, fxaa),
    DRL_FIELD(drl_camera, bloom),
    DRL_FIELD(drl_camera, bloom_intensity),
    DRL_FIELD(drl_camera, bloom_threshold),
    DRL_FIELD(drl_camera, ambient_occlusion),
    DRL_FIELD(drl_camera, ambient_occlusion_radius),
    DRL_FIELD(drl_camera, ambient_occlusion_strength),
    {0},
};

DRL_COMPONENT_DEFINE(drl_camera, .required = DRL_TYPES(drl_transform), .fields = fields);

static void describe(const void *component, drl_view *view, void *user) {
    (void)user;
    *view = *(const drl_camera *)component;
}

drl_result drl_cameras_register(drl_viewport *viewport) {
    return drl_view_source_add(viewport, DRL_TYPE(drl_camera), describe, NULL);
}

static const drl_camera *find_camera(const drl_world *world, drl_entity entity,
                                     drl_affine *placement) {
    if (drl_drawn_matrix_compute(world, entity, placement) != DRL_OK) {
        return NULL;
    }
    if (!drl_has(world, entity, drl_camera)) {
        drl_fail(DRL_ERROR_NOT_FOUND, "entity %u has no camera", entity.index);
        return NULL;
    }
    return drl_get(world, entity, drl_camera);
}

drl_result drl_camera_ray(const drl_world *world, drl_entity camera, drl_size target, vec2s pixel,
                          drl_ray *ray) {
    drl_affine placement;
    const drl_camera *view = find_camera(world, camera, &placement);
    return view ? drl_view_ray(view, &placement, target, pixel, ray) : drl_error_code();
}

drl_result drl_camera_project(const drl_world *world, drl_entity camera, drl_size target,
                              vec3s point, vec3s *projected) {
    drl_affine placement;
    const drl_camera *view = find_camera(world, camera, &placement);
    return view ? drl_view_project(view, &placement, target, point, projected) : drl_error_code();
}
