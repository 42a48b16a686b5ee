#include "pathways/common/meshes.h"

#include "core/assets/maps.h"
#include "pathways/common/pathways.h"

#include <shaders/mesh.h>

drl_result drl_meshes_start(const drl_pathway_context *context) {
    return drl_drawer_start(context, &mesh_code);
}

static uint32_t variant_of(const drl_material_desc *material, const drl_mesh_part *part,
                           bool is_depth_pass) {
    /* As in glTF, lines and points with no normals have nothing to be lit by. */
    const bool is_lit =
        !material->unlit && !is_depth_pass && (part->normals || part->topology == DRL_TRIANGLES);
    return (material->color_map.texture.generation ? DRL_VARIANT_TEXTURE : 0u) |
           (is_lit ? DRL_VARIANT_LIT : 0u) | (part->normals ? DRL_VARIANT_NORMALS : 0u);
}

drl_result drl_mesh_packet(const drl_pathway_context *context, const drl_pass *pass,
                           const drl_batch *batch, drl_mesh_uniforms *uniforms,
                           drl_packet *packet) {
    const drl_material_desc *material = drl_material_get(context->assets, batch->look.material);
    if (!material) {
        return drl_fail(DRL_ERROR_STALE, "the material of emitted geometry has been released");
    }
    *uniforms = (drl_mesh_uniforms){
        .color = material->color,
        .emission = material->emission,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .cutoff = material->cutoff,
    };
    memcpy(uniforms->parameters, material->parameters, sizeof(uniforms->parameters));
    DRL_TRY(drl_drawer_packet(context, pass, batch, packet));
    packet->variant |= variant_of(material, batch->geometry, pass->type == DRL_PASS_DEPTH);
    /* A wall with one side still casts a shadow when it is lit from behind. */
    packet->state.cull =
        material->double_sided || pass->type == DRL_PASS_DEPTH ? DRL_CULL_NONE : DRL_CULL_BACK;
    packet->textures[0] = drl_map_texture(&material->color_map);
    packet->textures[1] = drl_map_texture(&material->custom_map);
    packet->uniforms = uniforms;
    packet->uniform_size = sizeof(*uniforms);
    return material->shader ? drl_drawer_program(context, material->shader, &packet->program)
                            : DRL_OK;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    drl_mesh_uniforms uniforms;
    drl_packet packet;
    DRL_TRY(drl_mesh_packet(context, pass, batch, &uniforms, &packet));
    DRL_TRY(drl_use_geometry(context->device, batch, &packet));
    return drl_submit(context, &packet);
}

const drl_pathway_desc drl_instanced_meshes = {
    DRL_DRAWER_DEFAULTS,
    .priority = DRL_PRIORITY_NATIVE,
    .start = drl_meshes_start,
    .prepare = drl_drawer_prepare,
    .draw = draw,
};
