/* Static and dynamic meshes as plain triangles, lit per vertex on the CPU. */
#include "pathways/portable/portable.h"

#include "core/assets/material/maps.h"
#include "core/assets/material/usage.h"

#include <drawlane/log.h>
#include <drawlane/meshes.h>

#include <cglm/struct.h>

typedef struct mesh_state {
    const char *kind_name; /* "static" or "dynamic", for messages */
    bool has_reported_lighting;
    bool has_reported_shader;
} mesh_state;

typedef struct mesh_surface {
    const drl_mesh_part *part;
    const drl_material_desc *material;
    const drl_pass_uniforms *pass;
    uint32_t features; /* of the material */
    drl_uv_matrix uv_matrix;
    bool is_lit;
    bool is_flat; /* lit with no normals, so each triangle has vertices of its own */
    bool is_mirrored;
} mesh_surface;

static void report_dropped_features(mesh_state *self, const mesh_surface *surface) {
    if (surface->is_lit && !self->has_reported_lighting) {
        self->has_reported_lighting = true;
        drl_log(DRL_LOG_WARNING,
                "%s meshes are drawn as plain triangles, lit at their vertices: they have no "
                "highlights, refraction or layers and no map but their colour's, and no shadows, "
                "probe light, point or spot lights fall on them",
                self->kind_name);
    }
    if (surface->material->shader && !self->has_reported_shader) {
        self->has_reported_shader = true;
        drl_log(DRL_LOG_WARNING, "%s meshes are drawn as plain triangles, without the shader %s",
                self->kind_name, surface->material->shader->name);
    }
}

static vec3s hemisphere_light(const drl_color above_and_below[2], vec3s normal) {
    return glms_vec3_lerp(drl_rgb_of(above_and_below[1]), drl_rgb_of(above_and_below[0]),
                          0.5f + 0.5f * normal.y);
}

/* The share of white light, over all channels, that is left after the material's thickness. */
static float unabsorbed_share(const drl_material_desc *material) {
    if (material->attenuation_distance <= 0) {
        return 1;
    }
    const float exponent = material->thickness / material->attenuation_distance;
    const drl_color left = material->attenuation_color;
    return (powf(left.r, exponent) + powf(left.g, exponent) + powf(left.b, exponent)) / 3;
}

/* Stands in for a material's own reflectance and its transmission: returns a matt colour, with the
 * share of the light from behind that it blocks as alpha. A map is taken to hold the usual value.
 */
static drl_color matt_color(const mesh_surface *surface, vec3s color) {
    const drl_material_desc *material = surface->material;
    if (!(surface->features & (DRL_USES_SPECULAR | DRL_USES_TRANSMISSION))) {
        return (drl_color){color.x, color.y, color.z, 1};
    }
    const drl_color given = material->specular_color_map.texture.generation
                                ? (drl_color){0.04f, 0.04f, 0.04f, 1}
                                : drl_material_reflectance(material);
    const vec3s reflected = glms_vec3_scale(glms_vec3_clamp(drl_rgb_of(given), 0, 1), given.a);
    const vec3s entering = glms_vec3_scale(color, 1 - glms_vec3_max(reflected));
    const float metallic =
        material->metallic_roughness_map.texture.generation ? 0 : material->metallic;
    const vec3s matt = glms_vec3_lerp(
        glms_vec3_muladds(entering, 1 - material->transmission, reflected), color, metallic);
    const float passing = material->transmission * (1 - metallic) * unabsorbed_share(material) *
                          glms_vec3_hadd(entering) / 3;
    /* Clear glass keeps enough alpha for its colour to be divided by it. */
    return (drl_color){matt.x, matt.y, matt.z, glm_clamp(1 - passing, 0.02f, 1)};
}

static drl_color light_vertex(const mesh_surface *surface, drl_color color, vec3s position,
                              vec3s normal) {
    const drl_pass_uniforms *pass = surface->pass;
    const vec3s to_eye = pass->is_orthographic
                             ? drl_affine_column(&pass->eye, 2)
                             : glms_vec3_sub(drl_affine_position(&pass->eye), position);
    if (surface->material->is_double_sided && glms_vec3_dot(normal, to_eye) < 0) {
        normal = glms_vec3_negate(normal);
    }
    vec3s light = glms_vec3_add(hemisphere_light(pass->ambient, normal),
                                hemisphere_light(pass->sky_light, normal));
    for (uint32_t i = 0; i < pass->light_count; i++) {
        const float *direction = pass->light_directions[i];
        const float facing =
            glms_vec3_dot(normal, drl_vec3(direction[0], direction[1], direction[2]));
        light =
            glms_vec3_muladds(drl_rgb_of(pass->light_colors[i]), fmaxf(facing, 0) / GLM_PIf, light);
    }
    /* The emission map is not sampled here, and without that mask the whole surface would glow. */
    const vec3s emission = surface->material->emission_map.texture.generation
                               ? glms_vec3_zero()
                               : drl_rgb_of(surface->material->emission);
    const drl_color matt = matt_color(surface, drl_rgb_of(color));
    const vec3s lit = glms_vec3_divs(glms_vec3_muladd(drl_rgb_of(matt), light, emission), matt.a);
    const bool ignores_alpha =
        surface->features & DRL_USES_TRANSMISSION && surface->material->blend == DRL_BLEND_OPAQUE;
    return (drl_color){lit.x, lit.y, lit.z, ignores_alpha ? matt.a : matt.a * color.a};
}

static vec3s face_normal(const drl_mesh_part *part, uint32_t corner) {
    const uint32_t first = corner - corner % 3;
    const vec3s origin = part->positions[drl_corner_vertex(part, first)];
    return glms_vec3_cross(
        glms_vec3_sub(part->positions[drl_corner_vertex(part, first + 1)], origin),
        glms_vec3_sub(part->positions[drl_corner_vertex(part, first + 2)], origin));
}

static uint32_t triangle_corner_count(const drl_mesh_part *part) {
    return drl_corner_count(part) / 3 * 3;
}

static uint32_t vertex_count_of(const mesh_surface *surface) {
    return surface->is_flat ? triangle_corner_count(surface->part) : surface->part->vertex_count;
}

static vec2s color_uv(const mesh_surface *surface, uint32_t vertex) {
    const vec2s *uvs = surface->material->color_map.uses_second_uvs ? surface->part->second_uvs
                                                                    : surface->part->uvs;
    const vec2s uv = uvs ? uvs[vertex] : glms_vec2_zero();
    vec2s transformed;
    for (int axis = 0; axis < 2; axis++) {
        const float *row = surface->uv_matrix.rows[axis];
        transformed.raw[axis] = row[0] * uv.x + row[1] * uv.y + row[2];
    }
    return transformed;
}

static void add_instance(drl_builder *builder, const mesh_surface *surface,
                         const drl_affine *placement, drl_color tint) {
    const drl_mesh_part *part = surface->part;
    const uint32_t first = builder->vertex_count;
    const drl_affine nearby = drl_affine_relative_to(placement, builder->origin);
    for (uint32_t i = 0; i < vertex_count_of(surface); i++) {
        const uint32_t vertex = surface->is_flat ? drl_corner_vertex(part, i) : i;
        const vec3s position = drl_affine_point(&nearby, part->positions[vertex]);
        drl_color color = drl_color_times(drl_vertex_color(part, vertex), tint);
        if (surface->is_lit) {
            const vec3s normal = part->normals ? part->normals[vertex] : face_normal(part, i);
            color = light_vertex(surface, color, glms_vec3_add(position, builder->origin),
                                 drl_transform_normal(placement, normal));
        }
        drl_builder_add(builder, position, color_uv(surface, vertex), color);
    }
    for (uint32_t i = 0; i < triangle_corner_count(part); i++) {
        const uint32_t corner = surface->is_mirrored ? i - i % 3 + (2 - i % 3) : i;
        builder->indices[builder->index_count++] =
            first + (surface->is_flat ? corner : drl_corner_vertex(part, corner));
    }
}

static drl_color tint_of(const drl_pathway_context *context, const mesh_surface *surface,
                         uint32_t slot) {
    const drl_mesh_parameters *parameters = drl_proxy_parameters(context->proxies, slot);
    return drl_color_times(parameters->tint, surface->material->color);
}

/* Draws a part of lines or of points, with the tint, blend and material of `style`. */
static drl_result emit_stroke(drl_emitter *emitter, const drl_affine *placement,
                              const drl_mesh_part *part, const drl_lines *style) {
    if (part->topology == DRL_LINES) {
        return drl_draw_as(emitter, placement, part, drl_lines, style);
    }
    const drl_points points = DRL_MAKE(drl_points, .tint = style->tint, .blend = style->blend,
                                       .material = style->material);
    return drl_draw_as(emitter, placement, part, drl_points, &points);
}

static drl_result emit_strokes(const drl_pathway_context *context, const drl_batch *batch,
                               const mesh_surface *surface, drl_emitter *emitter) {
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_affine *placement = drl_proxy_placement(context->proxies, batch->slots[i]);
        const drl_color tint = tint_of(context, surface, batch->slots[i]);
        const drl_lines style = DRL_MAKE(drl_lines, .tint = tint, .blend = batch->look.blend);
        DRL_TRY(emit_stroke(emitter, placement, surface->part, &style));
    }
    return DRL_OK;
}

/* For a material with its own shader, on a device that runs shaders: emits each instance with that
 * material, so that nothing is lost. */
static drl_result emit_with_material(const drl_pathway_context *context, const drl_batch *batch,
                                     const mesh_surface *surface, drl_emitter *emitter) {
    const drl_material material = batch->look.material;
    for (uint32_t i = 0; i < batch->count; i++) {
        const drl_affine *placement = drl_proxy_placement(context->proxies, batch->slots[i]);
        const drl_mesh_parameters *mesh = drl_proxy_parameters(context->proxies, batch->slots[i]);
        if (surface->part->topology != DRL_TRIANGLES) {
            const drl_lines style = DRL_MAKE(drl_lines, .tint = mesh->tint, .material = material);
            DRL_TRY(emit_stroke(emitter, placement, surface->part, &style));
            continue;
        }
        const drl_triangles triangles =
            DRL_MAKE(drl_triangles, .tint = mesh->tint, .material = material,
                     .is_double_sided = surface->material->is_double_sided);
        DRL_TRY(drl_draw_as(emitter, placement, surface->part, drl_triangles, &triangles));
    }
    return DRL_OK;
}

static drl_result emit(const drl_pathway_context *context, const drl_batch *batch,
                       drl_emitter *emitter) {
    mesh_surface surface = {
        .part = batch->geometry,
        .material = drl_material_get(context->assets, batch->look.material),
        .pass = drl_emitter_uniforms(emitter),
        .is_mirrored = batch->is_mirrored,
    };
    if (!surface.material) {
        return drl_fail(DRL_ERROR_STALE, "the material of emitted geometry has been released");
    }
    if (surface.material->shader && context->device->packets) {
        return emit_with_material(context, batch, &surface, emitter);
    }
    if (surface.part->topology != DRL_TRIANGLES) {
        return emit_strokes(context, batch, &surface, emitter);
    }
    surface.features = drl_material_find(context->assets, batch->look.material)->usage.features;
    surface.uv_matrix = drl_map_matrix(&surface.material->color_map);
    surface.is_lit =
        !surface.material->is_unlit && drl_emitter_pass(emitter)->type != DRL_PASS_DEPTH;
    surface.is_flat = surface.is_lit && !surface.part->normals;
    report_dropped_features(context->state, &surface);
    drl_builder builder;
    DRL_TRY(drl_builder_open(&builder, emitter, (size_t)batch->count * vertex_count_of(&surface),
                             (size_t)batch->count * triangle_corner_count(surface.part)));
    drl_builder_follow_eye(&builder, emitter);
    for (uint32_t i = 0; i < batch->count; i++) {
        add_instance(&builder, &surface, drl_proxy_placement(context->proxies, batch->slots[i]),
                     tint_of(context, &surface, batch->slots[i]));
    }
    const bool is_glass =
        surface.features & DRL_USES_TRANSMISSION && batch->look.blend != DRL_BLEND_ADDITIVE;
    /* A cutoff of 0 cuts nothing, so the colours of transparent texels must show. */
    const bool cuts_nothing =
        batch->look.blend == DRL_BLEND_CUTOUT && surface.material->cutoff <= 0;
    const drl_blend blend = cuts_nothing ? DRL_BLEND_OPAQUE : batch->look.blend;
    const drl_triangles triangles =
        DRL_MAKE(drl_triangles, .texture = drl_map_texture(&surface.material->color_map),
                 .blend = is_glass ? DRL_BLEND_ALPHA : blend, .cutoff = surface.material->cutoff,
                 .is_double_sided = surface.material->is_double_sided);
    return drl_builder_flush(&builder, emitter, &triangles);
}

static drl_result start_static(const drl_pathway_context *context) {
    ((mesh_state *)context->state)->kind_name = "static";
    return DRL_OK;
}

static drl_result start_dynamic(const drl_pathway_context *context) {
    ((mesh_state *)context->state)->kind_name = "dynamic";
    return DRL_OK;
}

const drl_pathway_desc drl_portable_static_meshes = {.state_size = sizeof(mesh_state),
                                                     .start = start_static,
                                                     .emit = emit,
                                                     .takes_materials = true,
                                                     .splits_alpha = true};
const drl_pathway_desc drl_portable_dynamic_meshes = {.state_size = sizeof(mesh_state),
                                                      .start = start_dynamic,
                                                      .emit = emit,
                                                      .takes_materials = true,
                                                      .splits_alpha = true};
