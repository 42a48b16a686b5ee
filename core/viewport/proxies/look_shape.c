#include "core/viewport/proxies/look_shape.h"

#include "core/base/hash.h"

#include <drawlane/shader.h>
#include <drawlane/view.h>

static_assert(offsetof(drl_pass_uniforms, time) == 152 &&
                  offsetof(drl_pass_uniforms, delta_time) == 768,
              "drawlane-shader finds the reads of the time by these offsets");

static void add_words(drl_look_shape *shape, const void *words, size_t size) {
    shape->hash = drl_hash_mix(shape->hash, drl_hash_words(words, size));
}

static void add_texture(drl_look_shape *shape, const drl_assets *assets, drl_texture texture) {
    const drl_texture_data *data = drl_texture_get(assets, texture);
    const uint32_t words[] = {texture.index, texture.generation, data ? data->revision : 0};
    add_words(shape, words, sizeof(words));
}

static void add_map(drl_look_shape *shape, const drl_assets *assets, const drl_map *map) {
    const float words[] = {map->scale.x,  map->scale.y,  map->rotation,
                           map->offset.x, map->offset.y, map->uses_second_uvs};
    add_words(shape, words, sizeof(words));
    add_texture(shape, assets, map->texture);
}

drl_look_shape drl_look_shape_start(const drl_assets *assets, const drl_look *look) {
    const drl_mesh_data *mesh = drl_mesh_get(assets, look->mesh);
    drl_look_shape shape = {.casts = true, .hash = mesh ? mesh->revision : 0};
    add_texture(&shape, assets, look->texture.texture);
    return shape;
}

static void add_shader(drl_look_shape *shape, const drl_assets *assets,
                       const drl_material_desc *desc) {
    const drl_program_layout *layout = &desc->shader->layout;
    const uint32_t shaping_stages = desc->blend != DRL_BLEND_OPAQUE || desc->transmission > 0
                                        ? UINT32_MAX
                                        : 1u << DRL_STAGE_VERTEX;
    shape->is_animated |= !layout->is_known || (layout->stages_reading_time & shaping_stages);
    shape->hash = drl_hash_mix(shape->hash, (uintptr_t)desc->shader + desc->shader->revision);
    add_words(shape, desc->parameters, sizeof(desc->parameters));
    add_map(shape, assets, &desc->custom_map);
    add_map(shape, assets, &desc->second_custom_map);
    add_map(shape, assets, &desc->third_custom_map);
}

void drl_look_shape_add(drl_look_shape *shape, const drl_assets *assets, drl_material material) {
    const drl_material_desc *desc = drl_material_get(assets, material);
    if (!desc) {
        return;
    }
    if (desc->blend != DRL_BLEND_OPAQUE) {
        const float words[] = {desc->cutoff, desc->color.a};
        add_words(shape, words, sizeof(words));
        add_map(shape, assets, &desc->color_map);
    }
    if (desc->transmission > 0 && !desc->is_unlit) {
        const float words[] = {desc->transmission, desc->metallic, desc->thickness,
                               desc->attenuation_distance};
        add_words(shape, words, sizeof(words));
        add_words(shape, &desc->color, sizeof(desc->color));
        add_words(shape, &desc->attenuation_color, sizeof(desc->attenuation_color));
        add_map(shape, assets, &desc->color_map);
        add_map(shape, assets, &desc->thickness_map);
        add_map(shape, assets, &desc->transmission_map);
        add_map(shape, assets, &desc->metallic_roughness_map);
    }
    if (desc->shader) {
        add_shader(shape, assets, desc);
    }
}
