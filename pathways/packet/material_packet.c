#include "pathways/packet/material_packet.h"

#include <shaders/mesh.h>

drl_result drl_material_pathway_start(const drl_pathway_context *context) {
    drl_pathway_state *state = context->state;
    DRL_TRY(drl_pathway_state_start(context, &mesh_code));
    state->default_material_program = state->program;
    return DRL_OK;
}

static bool has_transform(const drl_map *map) {
    return map->uses_second_uvs || map->scale.x != 1 || map->scale.y != 1 || map->rotation != 0 ||
           map->offset.x != 0 || map->offset.y != 0;
}

static void use_map(const drl_map *map, drl_map_role role, drl_material_uniforms *uniforms,
                    drl_packet *packet) {
    const drl_uv_matrix matrix = drl_map_matrix(map);
    for (int row = 0; row < 2; row++) {
        memcpy(uniforms->map_transforms[role][row], matrix.rows[row], sizeof(matrix.rows[row]));
    }
    uniforms->map_transforms[role][0][3] = map->uses_second_uvs;
    packet->textures[role] = drl_map_texture(map);
    packet->variant |= role <= DRL_MAP_OCCLUSION ? (uint32_t)DRL_VARIANT_FIRST_MAP << role : 0u;
    packet->variant |= has_transform(map) ? DRL_VARIANT_MAP_TRANSFORMS : 0u;
}

static bool is_map_read(drl_map_role role, const drl_look *look, bool is_lit, bool is_emissive) {
    switch (role) {
    case DRL_MAP_COLOR:
        return !look->texture.texture.generation; /* the look's texture takes this map's place */
    case DRL_MAP_EMISSION:
        return is_emissive;
    case DRL_MAP_METALLIC_ROUGHNESS:
    case DRL_MAP_NORMAL:
    case DRL_MAP_OCCLUSION:
        return is_lit;
    default:
        return true;
    }
}

/* The variant gets only the features that affect the picture, so that a simple material compiles to
 * a simple shader. */
static void use_material(const drl_material_desc *material, const drl_look *look,
                         const drl_mesh_part *part, const drl_pass *pass,
                         drl_material_uniforms *uniforms, drl_packet *packet) {
    const bool is_emissive = !material->is_unlit && pass->type != DRL_PASS_DEPTH;
    /* As in glTF, a mesh's lines and points are not lit unless they have normals. */
    const bool is_lit = is_emissive && !look->is_on_screen && pass->type != DRL_PASS_OVERLAY &&
                        (part->normals || part->topology == DRL_TRIANGLES);
    const bool uses_tangents =
        is_lit && part->normals && part->tangents && material->normal_map.texture.generation;
    const drl_color glow = material->emission;
    const bool is_plain = material->metallic == 0 && glow.r == 0 && glow.g == 0 && glow.b == 0;
    packet->variant &= is_lit ? UINT32_MAX : ~(uint32_t)DRL_LIGHTING_VARIANTS;
    packet->variant |=
        (is_lit ? DRL_VARIANT_LIT : 0u) | (part->normals ? DRL_VARIANT_NORMALS : 0u) |
        (uses_tangents ? DRL_VARIANT_TANGENTS : 0u) | (is_lit && is_plain ? DRL_VARIANT_PLAIN : 0u);
    for (drl_map_role role = 0; role < DRL_CORE_MAP_COUNT; role++) {
        const drl_map *map = drl_map_of(material, role);
        if (map->texture.generation && is_map_read(role, look, is_lit, is_emissive)) {
            use_map(map, role, uniforms, packet);
        }
    }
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
    const drl_material_desc *material = drl_material_get(context->assets, batch->look.material);
    if (!material) {
        drl_fail(DRL_ERROR_STALE, "the material of emitted geometry has been released");
        return DRL_ERROR_STALE;
    }
    *uniforms = (drl_material_uniforms){
        .color = material->color,
        .emission = material->is_unlit ? (drl_color){0} : material->emission,
        .normal_strength = material->normal_strength,
        .occlusion_strength = material->occlusion_strength,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .cutoff = material->cutoff,
        .parameter_texels = context->proxies->parameter_size / (uint32_t)sizeof(drl_texel),
    };
    memcpy(uniforms->parameters, material->parameters, sizeof(uniforms->parameters));
    DRL_TRY(drl_packet_for(context, pass, batch, &state->records, packet));
    const drl_mesh_part *part = source <= DRL_VERTICES_OF_GLYPHS ? batch->geometry : &quads;
    use_material(material, &batch->look, part, pass, uniforms, packet);
    packet->variant |= (uint32_t)source * DRL_VARIANT_FIRST_SOURCE;
    packet->uniforms = uniforms;
    packet->uniform_size = sizeof(*uniforms);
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
