#include <drawlane/sprite.h>

#include "components/components.h"
#include "components/coverage.h"

#include <math.h>

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_sprite, texture, DRL_AS_HANDLE("texture")),
    DRL_FIELD_AS(drl_sprite, filter, DRL_AS_ENUM(drl_filter_names)),
    DRL_FIELD_AS(drl_sprite, region, DRL_AS_STRUCT(drl_pixel_rect_fields)),
    DRL_FIELD_AS(drl_sprite, size, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_sprite, pivot, DRL_AS_VECTOR),
    DRL_FIELD(drl_sprite, roll),
    DRL_FIELD(drl_sprite, flip_x),
    DRL_FIELD(drl_sprite, flip_y),
    DRL_FIELD_AS(drl_sprite, tint, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_sprite, facing, DRL_AS_ENUM(drl_facing_names)),
    DRL_BLEND_FIELD(drl_sprite),
    DRL_FIELD(drl_sprite, cutoff),
    DRL_FIELD(drl_sprite, order),
    DRL_VISIBILITY_FIELD(drl_sprite),
    DRL_MATERIAL_FIELD(drl_sprite),
    {0},
};

DRL_COMPONENT_DEFINE(drl_sprite, .required = DRL_TYPES(drl_transform), .fields = fields);

static void describe_uvs(const drl_sprite *sprite, drl_proxy *proxy) {
    drl_sprite_parameters *parameters = proxy->parameters;
    const drl_texture_data *texture = drl_texture_get(proxy->assets, sprite->texture);
    const drl_pixel_rect region = sprite->region;
    float uvs[4] = {0, 0, 1, 1};
    if (texture && region.width > 0 && region.height > 0) {
        const float width = (float)texture->levels[0].width;
        const float height = (float)texture->levels[0].height;
        uvs[0] = (float)region.x / width;
        uvs[1] = (float)region.y / height;
        uvs[2] = ((float)region.x + (float)region.width) / width;
        uvs[3] = ((float)region.y + (float)region.height) / height;
        parameters->margin[0] = 0.5f / width;
        parameters->margin[1] = 0.5f / height;
        proxy->look.texture.sampler.mip = DRL_MIP_NONE;
        proxy->fault = uvs[2] > 1 || uvs[3] > 1 ? "its region leaves its texture" : NULL;
    }
    parameters->uvs[0] = uvs[sprite->flip_x ? 2 : 0];
    parameters->uvs[1] = uvs[sprite->flip_y ? 3 : 1];
    parameters->uvs[2] = uvs[sprite->flip_x ? 0 : 2];
    parameters->uvs[3] = uvs[sprite->flip_y ? 1 : 3];
}

static bool is_empty_region(drl_pixel_rect region) {
    const bool is_unset = (region.x | region.y | region.width | region.height) == 0;
    return !is_unset && (region.width == 0 || region.height == 0);
}

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)user;
    const drl_sprite *sprite = component;
    const float left = -sprite->pivot.x * sprite->size.x;
    const float top = sprite->pivot.y * sprite->size.y;
    const float right = left + sprite->size.x;
    const float bottom = top - sprite->size.y;
    *(drl_sprite_parameters *)proxy->parameters =
        (drl_sprite_parameters){.edges = {left, top, right, bottom},
                                .tint = sprite->tint,
                                .cutoff = sprite->cutoff,
                                .roll = sprite->roll};
    proxy->look = (drl_look){
        .material = sprite->material,
        .texture = {sprite->texture,
                    {sprite->filter, sprite->filter, DRL_MIP_LINEAR, DRL_WRAP_CLAMP, DRL_WRAP_CLAMP,
                     DRL_ALPHA_AUTOMATIC}},
        .blend = sprite->blend,
        .variant = sprite->facing,
        .is_on_screen = sprite->facing == DRL_FACING_SCREEN,
    };
    describe_uvs(sprite, proxy);
    if ((uint32_t)sprite->facing > DRL_FACING_SCREEN) {
        proxy->fault = "its facing is not a drl_facing";
    }
    if (!isfinite(right + bottom + sprite->roll)) {
        proxy->fault = "its size, pivot or roll is not finite";
    }
    proxy->bounds.radius =
        hypotf(fmaxf(fabsf(left), fabsf(right)), fmaxf(fabsf(top), fabsf(bottom)));
    proxy->visibility = sprite->visibility;
    proxy->visibility.is_hidden |= is_empty_region(sprite->region);
    proxy->order = sprite->order;
}

static const char *explain(const drl_sighting *sighting, void *user) {
    (void)user;
    const drl_sprite_parameters *sprite = sighting->parameters;
    const drl_affine plane = drl_facing_placement(
        (drl_facing)sighting->look.variant, &sighting->placement, sprite->roll, sighting->view);
    drl_coverage coverage = {.sighting = sighting};
    drl_coverage_add_quad(&coverage, &plane, sprite->edges);
    const char *reason = drl_coverage_reason(&coverage);
    return reason ? reason : drl_explain_color(sighting, sprite->tint, sprite->cutoff);
}

drl_result drl_sprites_register(drl_viewport *viewport) {
    return drl_kind_added(
        drl_kind_add(viewport, &(drl_kind_desc){.name = "sprite",
                                                .component = DRL_TYPE(drl_sprite),
                                                .parameter_size = sizeof(drl_sprite_parameters),
                                                .describe = describe,
                                                .explain = explain}));
}
