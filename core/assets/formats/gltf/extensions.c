#include "core/assets/formats/gltf/extensions.h"

#include "core/assets/formats/gltf/material_members.h"
#include "core/assets/formats/gltf/members.h"

#include <drawlane/log.h>

static bool is_supported(const char *extension) {
    static const char *const known[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_animation_pointer",
        "KHR_draco_mesh_compression",
        "KHR_lights_punctual",
        "KHR_materials_emissive_strength",
        "KHR_materials_unlit",
        "KHR_materials_variants",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_node_visibility",
        "KHR_texture_transform",
        "MSFT_texture_dds",
        /* These two only describe the file: its author, its licence and so on. */
        "KHR_xmp",
        "KHR_xmp_json_ld",
    };
    for (uint32_t i = 0; i < DRL_COUNT_OF(known); i++) {
        if (strcmp(extension, known[i]) == 0) {
            return true;
        }
    }
    return drl_gltf_is_material_extension(extension);
}

/* A texture of these formats has a fallback image, or else is refused when it is read. */
static bool has_fallback(const char *extension) {
    return strcmp(extension, "KHR_texture_basisu") == 0 ||
           strcmp(extension, "EXT_texture_avif") == 0;
}

drl_result drl_gltf_check_extensions(const drl_gltf *gltf) {
    const drl_json_value *required = NULL;
    DRL_TRY(drl_gltf_member(gltf->root, "extensionsRequired", DRL_JSON_ARRAY, &required));
    for (size_t i = 0; i < drl_json_length(required); i++) {
        const char *name = drl_json_string(drl_json_element(required, i));
        if (!name || !is_supported(name)) {
            return drl_fail(DRL_ERROR_UNSUPPORTED,
                            "it requires the extension %.100s, which is not supported",
                            name ? name : "(not a string)");
        }
    }
    const drl_json_value *used = drl_json_member(gltf->root, "extensionsUsed");
    for (size_t i = 0; i < drl_json_length(used); i++) {
        const char *name = drl_json_string(drl_json_element(used, i));
        if (name && !is_supported(name) && !has_fallback(name)) {
            drl_log(DRL_LOG_WARNING, "%s: the extension %.100s is not supported, and is ignored",
                    gltf->path ? gltf->path : "(memory)", name);
        }
    }
    return DRL_OK;
}
