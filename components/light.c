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
    {0},
};

static const drl_field spot_fields[] = {
    DRL_FIELD_AS(drl_spot_light, color, DRL_AS_COLOR),
    DRL_FIELD(drl_spot_light, intensity),
    DRL_FIELD(drl_spot_light, range),
    DRL_FIELD(drl_spot_light, inner_angle),
    DRL_FIELD(drl_spot_light, outer_angle),
    {0},
};

static const drl_field ambient_fields[] = {
    DRL_FIELD_AS(drl_ambient_light, sky, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_ambient_light, ground, DRL_AS_COLOR),
    DRL_FIELD(drl_ambient_light, intensity),
    {0},
};

DRL_COMPONENT_DEFINE(drl_directional_light, .name = "directional_light",
                     .required = DRL_TYPES(drl_transform), .fields = directional_fields);
DRL_COMPONENT_DEFINE(drl_point_light, .name = "point_light", .required = DRL_TYPES(drl_transform),
                     .fields = point_fields);
DRL_COMPONENT_DEFINE(drl_spot_light, .name = "spot_light", .required = DRL_TYPES(drl_transform),
                     .fields = spot_fields);
DRL_COMPONENT_DEFINE(drl_ambient_light, .name = "ambient_light", .fields = ambient_fields);

static drl_color scaled(drl_color color, float intensity) {
    return (drl_color){color.r * intensity, color.g * intensity, color.b * intensity, 1};
}

static void describe_directional(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_directional_light *sun = component;
    light->type = DRL_LIGHT_DIRECTIONAL;
    light->color = scaled(sun->color, sun->intensity);
    light->shadow_distance = sun->casts_shadows ? sun->shadow_distance : 0;
}

static void describe_ambient(const void *component, drl_light *light, void *user) {
    (void)user;
    const drl_ambient_light *ambient = component;
    light->type = DRL_LIGHT_AMBIENT;
    light->color = scaled(ambient->sky, ambient->intensity);
    light->ground_color = scaled(ambient->ground, ambient->intensity);
}

drl_result drl_lights_register(drl_viewport *viewport) {
    DRL_TRY(drl_light_source_add(viewport, DRL_TYPE(drl_directional_light), describe_directional,
                                 NULL));
    return drl_light_source_add(viewport, DRL_TYPE(drl_ambient_light), describe_ambient, NULL);
}
