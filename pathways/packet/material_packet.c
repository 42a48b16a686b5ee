#include "pathways/packet/material_packet.h"

#include "core/base/bits.h"

#include <drawlane/log.h>

#include <shaders/mesh.h>

enum {
    LEAST_SAMPLERS = 16,
    LIGHTING_SAMPLERS = 6, /* the most that lighting.glsl uses in one pass */
};

drl_result drl_material_pathway_start(const drl_pathway_context *context) {
    drl_pathway_state *state = context->state;
    DRL_TRY(drl_pathway_state_start(context, &mesh_code));
    state->default_material_program = state->program;
    return DRL_OK;
}

/* Returns how many vectors it has written: none, unless some map has a transform. */
static uint32_t write_transforms(const drl_lookups *lookups, float (*rows)[4], drl_packet *packet) {
    bool is_needed = false;
    for (uint32_t i = 0; i < lookups->count; i++) {
        is_needed = is_needed || (lookups->maps[i] && drl_map_has_transform(lookups->maps[i]));
    }
    if (!is_needed) {
        return 0;
    }
    packet->variant |= DRL_VARIANT_MAP_TRANSFORMS;
    memset(rows, 0, (size_t)2 * lookups->count * sizeof(*rows));
    for (size_t i = 0; i < lookups->count; i++) {
        if (lookups->maps[i]) {
            drl_write_map_transform(lookups->maps[i], rows + 2 * i);
        }
    }
    return 2 * lookups->count;
}

/* The features and maps that affect this draw. A shadow needs to know how much is transmitted. */
static drl_material_usage usage_in(const drl_stored_material *material, const drl_look *look,
                                   const drl_pass *pass, bool is_lit) {
    drl_material_usage usage = material->usage;
    if (pass->type == DRL_PASS_DEPTH && drl_is_plain_depth(material)) {
        return (drl_material_usage){0};
    }
    if (!is_lit) {
        usage.features &= pass->draws_casters ? DRL_USES_TRANSMISSION | DRL_USES_VOLUME : 0u;
        const uint32_t shadow_maps =
            1u << DRL_MAP_TRANSMISSION | 1u << DRL_MAP_METALLIC_ROUGHNESS | 1u << DRL_MAP_THICKNESS;
        const bool is_emissive = !material->desc.is_unlit && pass->type != DRL_PASS_DEPTH;
        usage.maps &= 1u << DRL_MAP_COLOR | DRL_CUSTOM_MAPS |
                      (is_emissive ? 1u << DRL_MAP_EMISSION : 0u) |
                      (usage.features ? shadow_maps : 0u);
    }
    /* The look's texture takes the colour map's place. */
    usage.maps &= look->texture.texture.generation ? ~(1u << DRL_MAP_COLOR) : UINT32_MAX;
    return usage;
}

static void report_dropped_maps(drl_pathway_state *state, uint32_t dropped_maps) {
    for (uint64_t unreported = dropped_maps & ~state->reported_maps; unreported;) {
        drl_log(DRL_LOG_WARNING,
                "a material is drawn without its %s, as its maps need more samplers than a shader "
                "has: pack several maps into one texture",
                drl_map_name(drl_bits_take(&unreported)));
    }
    state->reported_maps |= dropped_maps;
}

/* Returns how many vectors it has written. */
static uint32_t use_maps_and_features(const drl_pathway_context *context,
                                      const drl_material_desc *material, drl_material_usage usage,
                                      float (*vectors)[4], drl_packet *packet) {
    drl_lookups lookups = {.count = DRL_CORE_MAP_COUNT};
    for (uint64_t maps = usage.maps & ((1u << DRL_CORE_MAP_COUNT) - 1); maps;) {
        const drl_map_role role = drl_bits_take(&maps);
        lookups.maps[role] = drl_map_of(material, role);
        packet->textures[role] = drl_map_texture(lookups.maps[role]);
        packet->variant |= role <= DRL_MAP_OCCLUSION ? (uint32_t)DRL_VARIANT_FIRST_MAP << role : 0u;
    }
    uint32_t count = 0;
    if (usage.features) {
        const uint32_t samplers = context->device->max_samplers;
        const bool has_sprite_texture =
            packet->textures[DRL_MAP_COLOR].texture.generation && !lookups.maps[DRL_MAP_COLOR];
        const uint32_t spare = (samplers > LEAST_SAMPLERS ? samplers : LEAST_SAMPLERS) -
                               LIGHTING_SAMPLERS - has_sprite_texture;
        count = drl_use_extensions(material, usage, spare, &lookups, vectors, packet);
        report_dropped_maps(context->state, lookups.dropped_maps);
    }
    return count + write_transforms(&lookups, vectors + count, packet);
}

/* The variant gets only the features that affect the picture, so that a simple material compiles to
 * a simple shader. Returns the features and maps in use. */
static drl_material_usage choose_variant(const drl_stored_material *stored, const drl_look *look,
                                         const drl_mesh_part *part, const drl_pass *pass,
                                         drl_packet *packet) {
    const drl_material_desc *material = &stored->desc;
    /* As in glTF, a mesh's lines and points are not lit unless they have normals. */
    const bool is_lit = !material->is_unlit && pass->type != DRL_PASS_DEPTH &&
                        !look->is_on_screen && pass->type != DRL_PASS_OVERLAY &&
                        (part->normals || part->topology == DRL_TRIANGLES);
    const drl_material_usage usage = usage_in(stored, look, pass, is_lit);
    const bool uses_tangents =
        part->normals && part->tangents &&
        (usage.maps & (1u << DRL_MAP_NORMAL | 1u << DRL_MAP_CLEARCOAT_NORMAL) ||
         usage.features & DRL_USES_ANISOTROPY);
    const bool is_plain = drl_is_plain(material);
    packet->variant &= is_lit ? UINT32_MAX : ~(uint32_t)DRL_LIGHTING_VARIANTS;
    packet->variant |=
        (is_lit ? DRL_VARIANT_LIT : 0u) | (part->normals ? DRL_VARIANT_NORMALS : 0u) |
        (uses_tangents ? DRL_VARIANT_TANGENTS : 0u) | (is_lit && is_plain ? DRL_VARIANT_PLAIN : 0u);
    if (!(usage.features & DRL_USES_TRANSMISSION)) {
        packet->variant &= ~(uint32_t)DRL_VARIANT_BACKGROUND;
    } else if (is_lit && !(packet->variant & DRL_VARIANT_BACKGROUND)) {
        /* With no picture of what is behind the surface, blending lets that show. */
        packet->state.blends = true;
        packet->state.depth = pass->depth == DRL_NO_TARGET ? DRL_DEPTH_IGNORE : DRL_DEPTH_TEST;
    }
    return usage;
}

/* Does not clear `vectors`, as most materials use few of them or none. */
static void write_core_uniforms(const drl_material_desc *material,
                                drl_material_uniforms *uniforms) {
    memset(uniforms, 0, offsetof(drl_material_uniforms, vectors));
    uniforms->color = material->color;
    uniforms->emission = material->is_unlit ? (drl_color){0} : material->emission;
    memcpy(uniforms->parameters, material->parameters, sizeof(uniforms->parameters));
    uniforms->normal_strength = material->normal_strength;
    uniforms->occlusion_strength = material->occlusion_strength;
    uniforms->metallic = material->metallic;
    uniforms->roughness = material->roughness;
    uniforms->cutoff = material->cutoff;
}

/* Whether the alpha of texture 0 hides any of its colour. Even an opaque material cuts out the
 * shape of a sprite. */
static bool uses_alpha(const drl_material_desc *material, const drl_look *look,
                       drl_vertex_source source) {
    if (source == DRL_VERTICES_OF_GLYPHS) {
        return false;
    }
    const bool cuts_out = look->blend == DRL_BLEND_CUTOUT || look->texture.texture.generation;
    return look->blend > DRL_BLEND_CUTOUT || (cuts_out && material->cutoff > 0);
}

static drl_result use_program(const drl_pathway_context *context, const drl_program_code *shader,
                              drl_packet *packet) {
    drl_pathway_state *state = context->state;
    if (!shader && state->default_material_program.generation) {
        packet->program = state->default_material_program;
        return DRL_OK;
    }
    return drl_material_programs_get(context, &state->material_programs,
                                     shader ? shader : &mesh_code, &packet->program);
}

drl_result drl_material_packet(const drl_pathway_context *context, const drl_pass *pass,
                               const drl_batch *batch, drl_vertex_source source,
                               drl_material_uniforms *uniforms, drl_packet *packet) {
    static const drl_mesh_part quads = {.topology = DRL_TRIANGLES};
    const drl_pathway_state *state = context->state;
    const drl_stored_material *stored = drl_material_find(context->assets, batch->look.material);
    if (!stored) {
        drl_fail(DRL_ERROR_STALE, "the material of emitted geometry has been released");
        return DRL_ERROR_STALE;
    }
    const drl_material_desc *material = &stored->desc;
    write_core_uniforms(material, uniforms);
    uniforms->parameter_texels = context->proxies->parameter_size / (uint32_t)sizeof(drl_texel);
    DRL_TRY(drl_packet_for(context, pass, batch, &state->records, packet));
    const drl_mesh_part *part = source <= DRL_VERTICES_OF_GLYPHS ? batch->geometry : &quads;
    const drl_material_usage usage = choose_variant(stored, &batch->look, part, pass, packet);
    const uint32_t vector_count =
        usage.maps || usage.features
            ? use_maps_and_features(context, material, usage, uniforms->vectors, packet)
            : 0;
    if (usage.maps || batch->look.texture.texture.generation) {
        const uint32_t alpha_count = uses_alpha(material, &batch->look, source);
        uniforms->sampling = drl_packet_sampling(context, pass, alpha_count, packet);
    }
    packet->variant |= (uint32_t)source * DRL_VARIANT_FIRST_SOURCE;
    packet->uniforms = uniforms;
    packet->uniform_size = (uint32_t)(offsetof(drl_material_uniforms, vectors) +
                                      vector_count * sizeof(*uniforms->vectors));
    packet->has_short_uniforms = true;
    if (material->shader && context->proxies->instances) {
        packet->variant |= DRL_VARIANT_INSTANCE_DATA;
        packet->buffers[2] = state->instances.items[batch->page].buffer;
    }
    return use_program(context, material->shader, packet);
}

drl_result drl_mesh_packet(const drl_pathway_context *context, const drl_pass *pass,
                           const drl_batch *batch, drl_material_uniforms *uniforms,
                           drl_packet *packet) {
    DRL_TRY(drl_material_packet(context, pass, batch, DRL_VERTICES_OF_MESH, uniforms, packet));
    const drl_material_desc *material = drl_material_get(context->assets, batch->look.material);
    /* A one-sided wall still casts a shadow when it is lit from behind. */
    packet->state.cull =
        material->is_double_sided || pass->draws_casters ? DRL_CULL_NONE : DRL_CULL_BACK;
    return drl_use_geometry(context->device, batch, packet);
}

drl_result drl_draw_mesh(const drl_pathway_context *context, const drl_pass *pass,
                         const drl_batch *batch) {
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    return drl_submit(context, &packet);
}

drl_result drl_preload_mesh(const drl_pathway_context *context, const drl_batch *batch) {
    drl_material_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, batch->pass, batch, &uniforms, &packet));
    return context->device->packets->preload(context->device, &packet);
}
