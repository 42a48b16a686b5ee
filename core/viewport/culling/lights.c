#include "core/viewport/culling/lights.h"

#include "core/assets/texture/panorama.h"
#include "core/assets/texture/prefilter.h"
#include "core/base/hash.h"
#include "core/base/try.h"
#include "core/transform/rigid.h"

#include <drawlane/hierarchy.h>

#include <cglm/struct.h>

/* The state of one call of drl_lights_collect. */
typedef struct collection {
    drl_frame_lights *lights;
    const drl_light *sky;
    bool has_light;
    bool has_shadow_caster;
} collection;

static float sum_of(drl_color color) {
    return color.r + color.g + color.b;
}

static const char *fault_in_probe(const drl_device *device, const drl_source_record *record) {
    const drl_light *light = &record->light;
    if (!(device->capabilities & DRL_CAN_RUN_ANY_PASS)) {
        return "the backend cannot capture light probes";
    }
    /* Lengths are squared here as they are later, so a size such as FLT_MAX is refused too. */
    const vec3s corner =
        glms_vec3_add(glms_vec3_abs(light->probe.size), glms_vec3_abs(light->probe.capture_offset));
    const float squares = glms_vec3_norm2(drl_affine_point(&record->placement, corner)) +
                          glm_pow2(light->probe.blend_distance);
    if (!isfinite(squares) || isnan(light->probe.refresh_interval)) {
        return "its transform or one of its numbers is not finite, or is far too large";
    }
    return glms_vec3_min(light->probe.size) < 0 ? "its size is below 0" : NULL;
}

static const char *fault_in(const drl_assets *assets, const drl_device *device,
                            const drl_source_record *record) {
    const drl_light *light = &record->light;
    if (light->type == DRL_LIGHT_FOG && !device->packets) {
        return "the backend runs no shaders";
    }
    if (light->type == DRL_LIGHT_PROBE) {
        return fault_in_probe(device, record);
    }
    const float numbers = sum_of(light->color) + sum_of(light->ground_color) +
                          sum_of(light->sky.horizon_color) + light->sky.turn +
                          light->local.inner_angle + light->local.outer_angle + light->fog.density +
                          light->fog.start + light->fog.height + light->fog.falloff +
                          glms_vec3_hadd(drl_affine_point(&record->placement, glms_vec3_one()));
    if (!isfinite(numbers)) {
        return "its transform or one of its numbers is not finite";
    }
    if (!(light->local.range >= 0)) {
        return "its range is below 0";
    }
    const bool is_local = light->type == DRL_LIGHT_POINT || light->type == DRL_LIGHT_SPOT;
    if (is_local && light->local.range == 0) {
        return "its range is 0; a light with no limit has a range of INFINITY";
    }
    if (light->type == DRL_LIGHT_SPOT && light->local.outer_angle <= 0) {
        return "its outer angle is not above 0";
    }
    if (light->local.outer_angle > GLM_PIf || light->local.inner_angle > GLM_PIf) {
        return "one of its angles is above pi: they are in radians";
    }
    if (light->fog.density < 0 || light->fog.start < 0) {
        return "its density or its start is below 0";
    }
    const drl_texture_data *image = drl_texture_get(assets, light->sky.image);
    if (light->sky.image.generation && !image) {
        return "its image has been released";
    }
    if (image && image->type != DRL_IMAGE_2D) {
        return "its image is an array or a cube, and not a panorama";
    }
    if (light->shadow.distance > 0 &&
        (light->shadow.cascades < 1 || light->shadow.cascades > DRL_MAX_SHADOW_CASCADES ||
         light->shadow.map_size < 16)) {
        return "its shadows need 1 to 4 cascades, of at least 16 texels a side";
    }
    return (unsigned)light->type > DRL_LIGHT_FOG ? "its type is not a drl_light_type" : NULL;
}

static void add_color(drl_color *sum, drl_color color, float share) {
    *sum = (drl_color){sum->r + color.r * share, sum->g + color.g * share, sum->b + color.b * share,
                       1};
}

/* Returns why the light is left out, or NULL. The first light that casts shadows is moved to index
 * 0, as shaders apply the shadow map to that light only. */
static const char *add_directional(collection *found, const drl_source_record *record) {
    drl_pass_uniforms *uniforms = &found->lights->uniforms;
    if (uniforms->light_count == DRL_MAX_DIRECTIONAL_LIGHTS) {
        return "there are already four directional lights";
    }
    uint32_t index = uniforms->light_count++;
    uniforms->variant |= index > 0 ? DRL_VARIANT_SEVERAL_SUNS : 0;
    if (!found->has_shadow_caster && record->light.shadow.distance > 0) {
        found->has_shadow_caster = true;
        memmove(uniforms->light_directions[index], uniforms->light_directions[0], sizeof(vec3s));
        uniforms->light_colors[index] = uniforms->light_colors[0];
        index = 0;
    }
    const drl_affine placement = drl_affine_without_scale(&record->placement);
    memcpy(uniforms->light_directions[index], drl_affine_column(&placement, 2).raw, sizeof(vec3s));
    uniforms->light_colors[index] = record->light.color;
    return NULL;
}

static const char *set_fog(drl_pass_uniforms *uniforms, const drl_light *light) {
    if (uniforms->variant & DRL_VARIANT_FOG) {
        return "there is already a fog";
    }
    uniforms->variant |= light->fog.density > 0 ? DRL_VARIANT_FOG : 0;
    uniforms->fog_color = light->color;
    uniforms->fog_density = light->fog.density;
    uniforms->fog_start = light->fog.start;
    uniforms->fog_height = light->fog.height;
    uniforms->fog_falloff = light->fog.falloff;
    return NULL;
}

static void add_local(drl_clusters *clusters, const drl_source_record *record,
                      drl_frame_light *entry) {
    const drl_local_light local = drl_local_light_of(&record->light, &record->placement);
    entry->local = clusters->lights.count;
    entry->info.bounds = local.bounds;
    entry->info.range = local.texels.range;
    clusters->lights.items[clusters->lights.count++] = local;
}

static drl_light_info info_of(const drl_world *world, const drl_source_record *record) {
    const uint64_t entity = (uint64_t)record->entity.generation << 32 | record->entity.index;
    return (drl_light_info){.light = &record->light,
                            .placement = &record->placement,
                            .entity = record->entity,
                            .parent = drl_parent(world, record->entity),
                            .bounds.radius = INFINITY,
                            .revision = drl_hash_mix(drl_hash_mix(0, entity), record->revision)};
}

/* Returns why the light is left out, or NULL. The caller has reserved room for a local light. */
static const char *add_light(collection *found, const drl_source_record *record,
                             drl_frame_light *entry) {
    drl_frame_lights *lights = found->lights;
    const drl_light *light = &record->light;
    switch (light->type) {
    case DRL_LIGHT_DIRECTIONAL:
        return add_directional(found, record);
    case DRL_LIGHT_AMBIENT:
        add_color(&lights->uniforms.ambient[0], light->color, 1);
        add_color(&lights->uniforms.ambient[1], light->ground_color, 1);
        break;
    case DRL_LIGHT_POINT:
    case DRL_LIGHT_SPOT:
        add_local(&lights->clusters, record, entry);
        break;
    case DRL_LIGHT_SKY:
        if (found->sky) {
            return "there is already a sky";
        }
        found->sky = light;
        break;
    case DRL_LIGHT_FOG:
        return set_fog(&lights->uniforms, light);
    case DRL_LIGHT_PROBE:
        if (lights->probes.count == DRL_MAX_LIGHT_PROBES) {
            return "there are already 64 light probes";
        }
        entry->info.bounds =
            drl_probe_table_add(&lights->probes, lights->lights.count, light, &record->placement);
        break;
    }
    return NULL;
}

static void drop_blurred_sky(drl_frame_lights *lights) {
    drl_texture_release(lights->assets, lights->sky.texture);
    lights->sky = (drl_blurred_sky){0};
}

static drl_result blur_sky(drl_frame_lights *lights, drl_texture image) {
    drl_blurred_sky *sky = &lights->sky;
    const drl_texture_data *data = drl_texture_get(lights->assets, image);
    const uint32_t revision = data ? data->revision : 0;
    if (!sky->texture.generation || sky->image.index != image.index ||
        sky->image.generation != image.generation || sky->image_revision != revision) {
        drop_blurred_sky(lights);
        *sky = (drl_blurred_sky){image, revision, drl_panorama_prefilter(lights->assets, data)};
    }
    return sky->texture.generation ? DRL_OK : drl_error_code();
}

static drl_result set_sky(drl_frame_lights *lights, const drl_light *light) {
    DRL_TRY(blur_sky(lights, light->sky.image));
    drl_pass_uniforms *uniforms = &lights->uniforms;
    const bool has_image = light->sky.image.generation;
    uniforms->variant |= DRL_VARIANT_SKY;
    uniforms->sky_turn = light->sky.turn;
    uniforms->sky_colors[0] = has_image ? (drl_color){.r = light->color.r} : light->color;
    uniforms->sky_colors[1] =
        has_image ? (drl_color){.g = light->color.g} : light->sky.horizon_color;
    uniforms->sky_colors[2] = has_image ? (drl_color){.b = light->color.b} : light->ground_color;
    const drl_texture_data *blurred = drl_texture_get(lights->assets, lights->sky.texture);
    for (int side = 0; side < 2; side++) {
        const vec3s shares =
            drl_panorama_read(blurred, DRL_ROUGHEST_LEVEL, (vec2s){{0.5f, (float)side}});
        for (int i = 0; i < 3; i++) {
            add_color(&uniforms->sky_light[side], uniforms->sky_colors[i], shares.raw[i]);
        }
    }
    return DRL_OK;
}

void drl_lights_clear(drl_frame_lights *lights) {
    lights->uniforms = (drl_pass_uniforms){0};
    lights->lights.count = 0;
    lights->clusters.lights.count = 0;
    lights->clusters.maps.count = 0;
    lights->clusters.words.count = 0;
    lights->probes.count = 0;
}

drl_result drl_lights_collect(drl_frame_lights *lights, const drl_render_scene *scene,
                              const drl_device *device) {
    collection found = {.lights = lights};
    drl_source_walk walk = {.sources = &scene->sources, .type = DRL_SOURCE_LIGHT};
    for (drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        if (!DRL_ARRAY_RESERVE(&lights->clusters.lights, lights->clusters.lights.count + 1) ||
            !DRL_ARRAY_RESERVE(&lights->lights, lights->lights.count + 1)) {
            return DRL_ERROR_MEMORY;
        }
        found.has_light = found.has_light || drl_light_shines(&record->light);
        const char *fault = fault_in(lights->assets, device, record);
        drl_frame_light entry = {.info = info_of(scene->context.world, record)};
        fault = fault ? fault : add_light(&found, record, &entry);
        if (fault) {
            drl_source_report(record, record->light.type == DRL_LIGHT_FOG ? "fog" : "light", fault);
        } else {
            lights->lights.items[lights->lights.count++] = entry;
        }
    }
    for (uint32_t i = 0; !found.has_light && i < scene->sources.count; i++) {
        found.has_light = drl_source_has_switched_off_light(scene->sources.items[i]);
    }
    /* A world with no light at all gets a default one, so that a first scene is not just black. */
    if (!found.has_light) {
        lights->uniforms.ambient[0] = (drl_color){1, 1, 1, 1};
        lights->uniforms.ambient[1] = (drl_color){0.2f, 0.2f, 0.2f, 1};
    }
    if (!found.sky) {
        drop_blurred_sky(lights);
        return DRL_OK;
    }
    return set_sky(lights, found.sky);
}

drl_result drl_lights_set_map(drl_frame_lights *lights, uint32_t index, const drl_light_map *map) {
    const drl_frame_light *entry =
        index < lights->lights.count ? &lights->lights.items[index] : NULL;
    const drl_light_type type = entry ? entry->info.light->type : DRL_LIGHT_AMBIENT;
    if (!map || (type != DRL_LIGHT_POINT && type != DRL_LIGHT_SPOT && type != DRL_LIGHT_PROBE)) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "it needs a map, and the index of a point light, a spot light or a probe");
    }
    if (type == DRL_LIGHT_PROBE) {
        drl_probe_table_set_layer(&lights->probes, index, map->layer);
        return DRL_OK;
    }
    drl_clusters *clusters = &lights->clusters;
    drl_light_map *added = DRL_ARRAY_PUSH(&clusters->maps);
    if (!added) {
        return DRL_ERROR_MEMORY;
    }
    *added = *map;
    clusters->lights.items[entry->local].map = clusters->maps.count;
    return DRL_OK;
}

static drl_result add_probes(drl_frame_lights *lights, const drl_view_setup *setup,
                             drl_pass_uniforms *uniforms) {
    drl_probe_texels texels[DRL_MAX_LIGHT_PROBES];
    const uint32_t first = lights->clusters.words.count;
    uniforms->probe_table = first / 4;
    uniforms->probe_count = drl_probe_table_write(&lights->probes, setup, texels);
    const size_t size = uniforms->probe_count * sizeof(*texels);
    if (size == 0) {
        return DRL_OK;
    }
    if (!DRL_ARRAY_EXTEND(&lights->clusters.words, first + size / sizeof(uint32_t))) {
        return DRL_ERROR_MEMORY;
    }
    memcpy(lights->clusters.words.items + first, texels, size);
    return DRL_OK;
}

drl_result drl_lights_add_view(drl_frame_lights *lights, const drl_device *device,
                               const drl_view_setup *setup, drl_pass_uniforms *uniforms) {
    DRL_TRY(add_probes(lights, setup, uniforms));
    if (!device->packets || lights->clusters.lights.count == 0) {
        return DRL_OK;
    }
    /* Set even if no such light is in view, so that turning the camera compiles no new variants. */
    uniforms->variant |= DRL_VARIANT_LOCAL_LIGHTS;
    return drl_clusters_add_view(&lights->clusters, setup, uniforms);
}

drl_result drl_lights_upload(drl_frame_lights *lights, drl_device *device) {
    const size_t size = lights->clusters.words.count * sizeof(uint32_t);
    if (size == 0) {
        return DRL_OK;
    }
    DRL_TRY(drl_buffer_reserve(device, &lights->buffer, size));
    return device->packets->buffer_write(device, (drl_slice){lights->buffer.buffer, 0},
                                         lights->clusters.words.items, size);
}

void drl_lights_stop(drl_frame_lights *lights, drl_device *device) {
    drl_buffer_drop(device, &lights->buffer);
}

void drl_lights_free(drl_frame_lights *lights) {
    drop_blurred_sky(lights);
    DRL_ARRAY_FREE(&lights->lights);
    DRL_ARRAY_FREE(&lights->clusters.lights);
    DRL_ARRAY_FREE(&lights->clusters.maps);
    DRL_ARRAY_FREE(&lights->clusters.visible);
    DRL_ARRAY_FREE(&lights->clusters.words);
}
