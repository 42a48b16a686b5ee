#include "core/scene/files/asset_codec.h"

#include "core/assets/shader/shader.h"
#include "core/base/try.h"
#include "core/scene/fields.h"

#include <string.h>

static const drl_field map_fields[] = {
    DRL_FIELD_AS(drl_map, texture, DRL_AS_HANDLE("texture")),
    DRL_FIELD_AS(drl_map, sampler, DRL_AS_STRUCT(drl_sampler_fields)),
    DRL_FIELD(drl_map, uses_second_uvs),
    DRL_FIELD_AS(drl_map, scale, DRL_AS_VECTOR),
    DRL_FIELD(drl_map, rotation),
    DRL_FIELD_AS(drl_map, offset, DRL_AS_VECTOR),
    {0},
};

static const drl_field fields[] = {
    DRL_FIELD_AS(drl_material_desc, color, DRL_AS_COLOR),
    DRL_FIELD(drl_material_desc, metallic),
    DRL_FIELD(drl_material_desc, roughness),
    DRL_FIELD_AS(drl_material_desc, emission, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_material_desc, blend, DRL_AS_ENUM(drl_blend_names)),
    DRL_FIELD(drl_material_desc, cutoff),
    DRL_FIELD(drl_material_desc, is_double_sided),
    DRL_FIELD(drl_material_desc, is_unlit),
    DRL_FIELD(drl_material_desc, normal_strength),
    DRL_FIELD(drl_material_desc, occlusion_strength),
    DRL_FIELD_ARRAY(drl_material_desc, parameters, DRL_AS_VECTOR),
    DRL_FIELD_AS(drl_material_desc, color_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, emission_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, metallic_roughness_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, normal_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, occlusion_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, custom_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, second_custom_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, third_custom_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD(drl_material_desc, bounds_margin),
    {0},
};

/* These are saved only where they differ from the defaults. */
static const drl_field extension_fields[] = {
    DRL_FIELD(drl_material_desc, ior),
    DRL_FIELD(drl_material_desc, uses_specular),
    DRL_FIELD(drl_material_desc, specular),
    DRL_FIELD_AS(drl_material_desc, specular_color, DRL_AS_COLOR),
    DRL_FIELD_AS(drl_material_desc, specular_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, specular_color_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD(drl_material_desc, is_specular_glossiness),
    DRL_FIELD(drl_material_desc, clearcoat),
    DRL_FIELD(drl_material_desc, clearcoat_roughness),
    DRL_FIELD(drl_material_desc, clearcoat_normal_strength),
    DRL_FIELD_AS(drl_material_desc, clearcoat_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, clearcoat_roughness_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, clearcoat_normal_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, sheen_color, DRL_AS_COLOR),
    DRL_FIELD(drl_material_desc, sheen_roughness),
    DRL_FIELD_AS(drl_material_desc, sheen_color_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, sheen_roughness_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD(drl_material_desc, transmission),
    DRL_FIELD_AS(drl_material_desc, transmission_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD(drl_material_desc, thickness),
    DRL_FIELD_AS(drl_material_desc, thickness_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, attenuation_color, DRL_AS_COLOR),
    DRL_FIELD(drl_material_desc, attenuation_distance),
    DRL_FIELD(drl_material_desc, dispersion),
    DRL_FIELD(drl_material_desc, iridescence),
    DRL_FIELD(drl_material_desc, iridescence_ior),
    DRL_FIELD(drl_material_desc, iridescence_thickness),
    DRL_FIELD(drl_material_desc, iridescence_thickness_min),
    DRL_FIELD_AS(drl_material_desc, iridescence_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD_AS(drl_material_desc, iridescence_thickness_map, DRL_AS_STRUCT(map_fields)),
    DRL_FIELD(drl_material_desc, anisotropy),
    DRL_FIELD(drl_material_desc, anisotropy_rotation),
    DRL_FIELD_AS(drl_material_desc, anisotropy_map, DRL_AS_STRUCT(map_fields)),
    {0},
};

/* Compares field by field, as structs have padding. */
static bool is_same_field(const drl_field *field, const char *first, const char *second) {
    if (field->kind != DRL_FIELD_STRUCT) {
        return memcmp(first + field->offset, second + field->offset, field->size) == 0;
    }
    bool is_same = true;
    for (const drl_field *member = field->fields; is_same && member->name; member++) {
        is_same = is_same_field(member, first + field->offset, second + field->offset);
    }
    return is_same;
}

static drl_result store_extensions(const drl_codec *codec, const drl_material_desc *desc,
                                   drl_data_node *record) {
    static const drl_material_desc zeroed;
    const drl_material_desc defaults = drl_material_defaults();
    drl_field changed[DRL_COUNT_OF(extension_fields)] = {0};
    size_t count = 0;
    bool is_zeroed = true;
    for (const drl_field *field = extension_fields; field->name; field++) {
        is_zeroed = is_zeroed && is_same_field(field, (const char *)desc, (const char *)&zeroed);
        if (!is_same_field(field, (const char *)desc, (const char *)&defaults)) {
            changed[count++] = *field;
        }
    }
    /* Zeros turn every extension off, as the defaults do. */
    return is_zeroed || count == 0 ? DRL_OK : drl_encode(codec, changed, desc, record);
}

/* A material saves a shader asset by reference, and any other shader by name. */
typedef struct shader_record {
    drl_shader shader_asset;
} shader_record;

static const drl_field shader_fields[] = {
    DRL_FIELD_AS(shader_record, shader_asset, DRL_AS_HANDLE("shader")), {0}};

static const char *name_of(const drl_program_code *shader) {
    return shader->name ? shader->name : "";
}

drl_result drl_material_store(drl_asset_writer *writer, drl_asset_id id, drl_data_node *record) {
    const drl_material_desc *desc =
        drl_material_get(writer->assets, DRL_ASSET_HANDLE(drl_material, id));
    const shader_record saved = {drl_shader_of(writer->assets, desc->shader)};
    if (saved.shader_asset.generation) {
        DRL_TRY(drl_encode(&writer->codec, shader_fields, &saved, record));
    } else if (desc->shader) {
        DRL_TRY(drl_data_add(writer->codec.arena, record, "shader",
                             drl_data_text(name_of(desc->shader))));
    }
    DRL_TRY(drl_encode(&writer->codec, fields, desc, record));
    return store_extensions(&writer->codec, desc, record);
}

/* A shader name that is not in `options` stays unread, so it is reported and kept as an unknown
 * field. */
static const struct drl_program_code *find_shader(const drl_scene_load_desc *options,
                                                  drl_data_node *name) {
    name->is_read = name->kind == DRL_DATA_NULL;
    for (uint32_t i = 0; name->kind == DRL_DATA_TEXT && i < options->shader_count; i++) {
        if (options->shaders[i] && strcmp(name_of(options->shaders[i]), name->text) == 0) {
            name->is_read = true;
            return options->shaders[i];
        }
    }
    return NULL;
}

drl_result drl_material_restore(drl_asset_reader *reader, drl_data_node *record, drl_asset_id *id) {
    drl_material_desc desc = drl_material_defaults();
    DRL_TRY(drl_decode(&reader->codec, fields, record, NULL, &desc));
    DRL_TRY(drl_decode(&reader->codec, extension_fields, record, NULL, &desc));
    drl_data_node *shader = drl_data_find(record, "shader");
    desc.shader = shader ? find_shader(reader->options, shader) : NULL;
    shader_record saved = {0};
    DRL_TRY(drl_decode(&reader->codec, shader_fields, record, NULL, &saved));
    if (saved.shader_asset.generation) {
        desc.shader = drl_shader_code(reader->assets, saved.shader_asset);
    }
    const drl_material material = drl_material_create(reader->assets, &desc);
    *id = DRL_ASSET_ID(DRL_ASSET_MATERIAL, material);
    return drl_asset_made(record, *id);
}
