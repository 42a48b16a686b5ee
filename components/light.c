#include <drawlane/light.h>

#include "components/components.h"

static const drl_field directional_fields[] = {
    DRL_FIELD_AS(drl_directional_light, color, DRL_AS_COLOR),
    DRL_FIELD(drl_directional_light, intensity),
    DRL_FIELD(drl_directional_light, casts_shadows),
    DRL_FIELD(drl_directional_light, shadow_distance),
    DRL_FIELD(drl_directional_light, shadow_cascades),
    DRL_FIELD(drl_directional_light, shadow_map_size),
    {0},
};

static const drl_field point_fields[] = {
    DRL_FIELD_AS(drl_point_light, color, DRL_AS_COLOR),
    DRL_FIELD(drl_point_light, intensity),
    DRL_FIELD(drl_point_light, range),
    DRL_FIELD(drl_point_light, casts_shadows),
    {0},
};

static const drl_field spot_fields[] = {
    DRL_FIELD_AS(drl_spot_light, color, DRL_AS_COLOR),
    DRL_FIELD(drl_spot_light, intensity),
    DRL_FIELD(drl_spot_light, range),
    DRL_FIELD(drl_spot_light, inner_angle),
    DRL_FIELD(drl_spot_light, outer_angle),
    DRL_FIELD(drl_spot_light, casts_shadows),
    {0},
};

static const drl_field ambient_fields[] = {
    DRL_FIELD_AS(drl_ambient_light, sky, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_ambient_light, ground, DRL_AS_COLOR),
    DRL_FIELD(drl_ambient_light, intensity),
    {0},
};

static const drl_field probe_fields[] = {
    DRL_FIELD_AS(drl_light_probe, size, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_light_probe, capture_offset, DRL_AS_VECTOR),
    DRL_FIELD(drl_light_probe, blend_distance),
    DRL_FIELD(drl_light_probe, refresh_interval),
    DRL_FIELD(drl_light_probe, layers),
    {0},
};

DRL_COMPONENT_DEFINE(drl_directional_light, .required = DRL_TYPES(drl_transform),
                     .fields = directional_fields);
DRL_COMPONENT_DEFINE(drl_point_light, .required = DRL_TYPES(drl_transform), .fields = point_fields);
DRL_COMPONENT_DEFINE(drl_spot_light, .required = DRL_TYPES(drl_transform), .fields = spot_fields);
DRL_COMPONENT_DEFINE(drl_ambient_light, .fields = ambient_fields);
DRL_COMPONENT_DEFINE(drl_light_probe, .required = DRL_TYPES(drl_transform), .fields = probe_fields);

static void describe_directional(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_directional_light *sun = component;
    light->type = DRL_LIGHT_DIRECTIONAL;
    light->color = drl_color_at_intensity(sun->color, sun->intensity);
    light->shadow.distance = sun->casts_shadows ? sun->shadow_distance : 0;
    light->shadow.cascades = sun->shadow_cascades;
    light->shadow.map_size = sun->shadow_map_size;
}

static void describe_point(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_point_light *point = component;
    light->type = DRL_LIGHT_POINT;
    light->color = drl_color_at_intensity(point->color, point->intensity);
    light->local.range = point->range;
    light->local.casts_shadows = point->casts_shadows;
}

static void describe_spot(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_spot_light *spot = component;
    light->type = DRL_LIGHT_SPOT;
    light->color = drl_color_at_intensity(spot->color, spot->intensity);
    light->local.range = spot->range;
    light->local.inner_angle = spot->inner_angle;
    light->local.outer_angle = spot->outer_angle;
    light->local.casts_shadows = spot->casts_shadows;
}

static void describe_ambient(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_ambient_light *ambient = component;
    light->type = DRL_LIGHT_AMBIENT;
    light->color = drl_color_at_intensity(ambient->sky, ambient->intensity);
    light->ground_color = drl_color_at_intensity(ambient->ground, ambient->intensity);
}

static void describe_probe(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_light_probe *probe = component;
    light->type = DRL_LIGHT_PROBE;
    light->probe.size = probe->size;
    light->probe.capture_offset = probe->capture_offset;
    light->probe.blend_distance = probe->blend_distance;
    light->probe.refresh_interval = probe->refresh_interval;
    light->probe.layers = probe->layers;
}

drl_result drl_lights_register(drl_viewport *viewport) {
    DRL_TRY(drl_light_source_add(viewport, DRL_TYPE(drl_directional_light), describe_directional,
                                 NULL));
    DRL_TRY(drl_light_source_add(viewport, DRL_TYPE(drl_point_light), describe_point, NULL));
    DRL_TRY(drl_light_source_add(viewport, DRL_TYPE(drl_spot_light), describe_spot, NULL));
    DRL_TRY(drl_light_source_add(viewport, DRL_TYPE(drl_light_probe), describe_probe, NULL));
    return drl_light_source_add(viewport, DRL_TYPE(drl_ambient_light), describe_ambient, NULL);
}
