#include "core/assets/gltf/reader.h"

#include "core/assets/image.h"

#include <cglm/util.h>
#include <string.h>

/* glTF uses OpenGL's numbers. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static drl_result read_image(drl_gltf *gltf, const json_t *image, drl_texture *texture) {
    const char *uri = NULL;
    drl_blob fetched = {0};
    drl_bytes bytes = {0};
    DRL_TRY(drl_gltf_text(image, "uri", &uri));
    if (uri) {
        DRL_TRY(drl_gltf_fetch(gltf, uri, &fetched));
        bytes = drl_blob_bytes(fetched);
    } else {
        uint32_t view = 0;
        uint32_t stride = 0;
        DRL_TRY(drl_gltf_required_number(image, "bufferView", &view));
        DRL_TRY(drl_gltf_view(gltf, view, &bytes, &stride));
    }
    *texture = drl_texture_decode(gltf->assets, bytes, DRL_FORMAT_SRGBA8);
    drl_free(fetched.data);
    if (!texture->generation && uri && strncmp(uri, "data:", 5) != 0) {
        drl_file_blame(uri);
    }
    return texture->generation ? DRL_OK : drl_error_code();
}

static drl_wrap wrap_of(uint32_t number) {
    return number == CLAMP_TO_EDGE     ? DRL_WRAP_CLAMP
           : number == MIRRORED_REPEAT ? DRL_WRAP_MIRROR
                                       : DRL_WRAP_REPEAT;
}

static drl_result read_sampler(const json_t *object, drl_sampler *sampler) {
    static const char *const keys[] = {"magFilter", "minFilter", "wrapS", "wrapT"};
    uint32_t numbers[DRL_COUNT_OF(keys)] = {0};
    for (uint32_t i = 0; i < DRL_COUNT_OF(keys); i++) {
        DRL_TRY(drl_gltf_number(object, keys[i], &numbers[i]));
    }
    const uint32_t minify = numbers[1];
    const bool is_blocky =
        minify == NEAREST || minify == NEAREST_MIPMAP_NEAREST || minify == NEAREST_MIPMAP_LINEAR;
    *sampler = (drl_sampler){
        .magnify = numbers[0] == NEAREST ? DRL_FILTER_NEAREST : DRL_FILTER_LINEAR,
        .minify = is_blocky ? DRL_FILTER_NEAREST : DRL_FILTER_LINEAR,
        .wrap_u = wrap_of(numbers[2]),
        .wrap_v = wrap_of(numbers[3]),
    };
    if (minify == NEAREST || minify == LINEAR) {
        sampler->mip = DRL_MIP_NONE;
    } else if (minify == NEAREST_MIPMAP_NEAREST || minify == LINEAR_MIPMAP_NEAREST) {
        sampler->mip = DRL_MIP_NEAREST;
    }
    return DRL_OK;
}

static drl_result read_texture(drl_gltf *gltf, const json_t *texture, drl_map *map) {
    uint32_t source = DRL_GLTF_ABSENT;
    uint32_t sampler = DRL_GLTF_ABSENT;
    const json_t *element = NULL;
    DRL_TRY(drl_gltf_number(texture, "source", &source));
    DRL_TRY(drl_gltf_number(texture, "sampler", &sampler));
    if (sampler != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_element(gltf, "samplers", sampler, &element));
        DRL_TRY(drl_gltf_within(read_sampler(element, &map->sampler), "samplers", sampler));
    }
    if (source == DRL_GLTF_ABSENT) {
        return DRL_OK;
    }
    DRL_TRY(drl_gltf_element(gltf, "images", source, &element));
    if (!DRL_ARRAY_EXTEND(&gltf->images, source + 1)) {
        return DRL_ERROR_MEMORY;
    }
    if (!gltf->images.items[source].generation) {
        DRL_TRY(drl_gltf_within(read_image(gltf, element, &gltf->images.items[source]), "images",
                                source));
    }
    map->texture = gltf->images.items[source];
    return DRL_OK;
}

static drl_result read_uv_transform(const json_t *reference, drl_gltf_material *material) {
    const json_t *transform = drl_gltf_extension(reference, "KHR_texture_transform");
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    float angle = 0;
    DRL_TRY(drl_gltf_number(reference, "texCoord", &material->uv_set));
    DRL_TRY(drl_gltf_number(transform, "texCoord", &material->uv_set));
    DRL_TRY(drl_gltf_floats(transform, "offset", offset, 2));
    DRL_TRY(drl_gltf_floats(transform, "scale", scale, 2));
    DRL_TRY(drl_gltf_floats(transform, "rotation", &angle, 1));
    const float rows[2][3] = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                              {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    memcpy(material->uv_rows, rows, sizeof(rows));
    return DRL_OK;
}

static drl_result read_factors(const json_t *object, const json_t *pbr, drl_material_desc *desc) {
    float color[4] = {1, 1, 1, 1};
    float emission[3] = {0, 0, 0};
    float strength = 1;
    desc->metallic = 1;
    desc->roughness = 1;
    DRL_TRY(drl_gltf_floats(pbr, "baseColorFactor", color, 4));
    DRL_TRY(drl_gltf_floats(pbr, "metallicFactor", &desc->metallic, 1));
    DRL_TRY(drl_gltf_floats(pbr, "roughnessFactor", &desc->roughness, 1));
    DRL_TRY(drl_gltf_floats(object, "emissiveFactor", emission, 3));
    DRL_TRY(drl_gltf_floats(drl_gltf_extension(object, "KHR_materials_emissive_strength"),
                            "emissiveStrength", &strength, 1));
    /* Without its map, the factor would make the whole surface glow. */
    strength = json_object_get(object, "emissiveTexture") ? 0 : strength;
    desc->color = (drl_color){color[0], color[1], color[2], color[3]};
    desc->emission =
        (drl_color){emission[0] * strength, emission[1] * strength, emission[2] * strength, 1};
    desc->metallic = glm_clamp_zo(desc->metallic);
    desc->roughness = glm_clamp_zo(desc->roughness);
    return DRL_OK;
}

static drl_result read_alpha(const json_t *object, drl_material_desc *desc) {
    static const char *const modes[] = {
        [DRL_BLEND_OPAQUE] = "OPAQUE", [DRL_BLEND_CUTOUT] = "MASK", [DRL_BLEND_ALPHA] = "BLEND"};
    const char *mode = modes[DRL_BLEND_OPAQUE];
    DRL_TRY(drl_gltf_text(object, "alphaMode", &mode));
    DRL_TRY(drl_gltf_floats(object, "alphaCutoff", &desc->cutoff, 1));
    for (desc->blend = DRL_BLEND_OPAQUE; desc->blend < DRL_COUNT_OF(modes); desc->blend++) {
        if (strcmp(mode, modes[desc->blend]) == 0) {
            return DRL_OK;
        }
    }
    return drl_fail(DRL_ERROR_FORMAT, "alphaMode cannot be \"%.20s\"", mode);
}

static drl_result read_material(drl_gltf *gltf, const json_t *object, drl_gltf_material *material) {
    drl_material_desc desc = drl_material_defaults();
    const json_t *pbr = NULL;
    const json_t *reference = NULL;
    DRL_TRY(drl_gltf_member(object, "pbrMetallicRoughness", JSON_OBJECT, &pbr));
    DRL_TRY(drl_gltf_member(pbr, "baseColorTexture", JSON_OBJECT, &reference));
    DRL_TRY(read_factors(object, pbr, &desc));
    DRL_TRY(read_alpha(object, &desc));
    DRL_TRY(read_uv_transform(reference, material));
    DRL_TRY(drl_gltf_flag(object, "doubleSided", &desc.double_sided));
    desc.unlit = drl_gltf_extension(object, "KHR_materials_unlit") != NULL;
    if (reference) {
        uint32_t index = 0;
        const json_t *texture = NULL;
        DRL_TRY(drl_gltf_required_number(reference, "index", &index));
        DRL_TRY(drl_gltf_element(gltf, "textures", index, &texture));
        DRL_TRY(drl_gltf_within(read_texture(gltf, texture, &desc.color_map), "textures", index));
    }
    material->handle = drl_material_create(gltf->assets, &desc);
    return material->handle.generation ? DRL_OK : drl_error_code();
}

drl_result drl_gltf_material_at(drl_gltf *gltf, uint32_t index, drl_gltf_material *material) {
    const json_t *object = NULL;
    drl_gltf_material *kept = &gltf->default_material;
    if (index != DRL_GLTF_ABSENT) {
        DRL_TRY(drl_gltf_element(gltf, "materials", index, &object));
        if (!DRL_ARRAY_EXTEND(&gltf->materials, index + 1)) {
            return DRL_ERROR_MEMORY;
        }
        kept = &gltf->materials.items[index];
    }
    const drl_result result = kept->handle.generation ? DRL_OK : read_material(gltf, object, kept);
    *material = *kept;
    return object ? drl_gltf_within(result, "materials", index) : result;
}
