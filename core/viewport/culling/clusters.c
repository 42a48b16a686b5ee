#include "core/viewport/culling/clusters.h"

#include "core/math/frustum.h"
#include "core/transform/rigid.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    WORDS_IN_TEXEL = 4,
    WORDS_IN_LIGHT = sizeof(drl_light_texels) / sizeof(uint32_t),
    WORDS_IN_SHADOW = sizeof(drl_shadow_texels) / sizeof(uint32_t),
};

/* Returns the distance at which the light makes a white surface only 1/255 brighter than black. */
static float visible_range(drl_color color) {
    const float faintest = 0.001f;
    return sqrtf(fmaxf(fabsf(color.r), fmaxf(fabsf(color.g), fabsf(color.b))) / faintest);
}

static void narrow_to_cone(drl_local_light *local, const drl_light *light,
                           const drl_affine *placement) {
    const drl_affine rigid = drl_affine_without_scale(placement);
    const float outer = glm_clamp(light->local.outer_angle, 0, GLM_PI_2f);
    const float inner = glm_clamp(light->local.inner_angle, 0, outer);
    drl_light_texels *texels = &local->texels;
    texels->axis = glms_vec3_negate(drl_affine_column(&rigid, 2));
    texels->cone_scale = 1 / fmaxf(cosf(inner) - cosf(outer), 0.001f);
    texels->cone_offset = -cosf(outer) * texels->cone_scale;
    /* The smallest bounding sphere passes through the cone's rim and, for a narrow cone, its
     * tip. */
    const bool is_wide = outer > GLM_PI_4f;
    const float ahead = is_wide ? texels->range * cosf(outer) : texels->range / (2 * cosf(outer));
    local->bounds = (drl_sphere){glms_vec3_muladds(texels->axis, ahead, texels->position),
                                 is_wide ? texels->range * sinf(outer) : ahead};
}

drl_local_light drl_local_light_of(const drl_light *light, const drl_affine *placement) {
    const float given = light->local.range;
    const float range = isfinite(given) ? given : visible_range(light->color);
    drl_local_light local = {
        .texels = {.position = drl_affine_position(placement),
                   .range = range,
                   .color = drl_vec3(light->color.r, light->color.g, light->color.b),
                   .cone_offset = 1},
        .bounds = {drl_affine_position(placement), range},
    };
    if (light->type == DRL_LIGHT_SPOT) {
        narrow_to_cone(&local, light, placement);
    }
    return local;
}

typedef struct grid {
    uint32_t table; /* its first word */
    const drl_view_setup *setup;
    float edges[DRL_CLUSTER_SLICES + 1]; /* the slices' boundaries, as distances ahead of the eye */
} grid;

/* Gives the light's bounds in view space, but with z as the distance ahead of the eye. Returns
 * false if the light is outside the frustum. */
static bool to_view_space(const grid *cells, const drl_local_light *light, drl_sphere *sphere) {
    if (light->bounds.radius <= 0 || !drl_frustum_touches(&cells->setup->frustum, &light->bounds)) {
        return false;
    }
    *sphere = (drl_sphere){drl_point_in_eye_space(&cells->setup->eye, light->bounds.center),
                           light->bounds.radius};
    sphere->center.z = -sphere->center.z;
    return true;
}

/* Returns the columns or rows, out of `count`, that center +- radius overlaps within one slice.
 * `half_extents` is half the frustum's width or height at the slice's front and back. */
static drl_range cells_across(float center, float radius, const float half_extents[2],
                              uint32_t count) {
    const float low =
        fminf((center - radius) / half_extents[0], (center - radius) / half_extents[1]);
    const float high =
        fmaxf((center + radius) / half_extents[0], (center + radius) / half_extents[1]);
    const uint32_t first = (uint32_t)floorf(glm_clamp_zo((low + 1) / 2) * (float)count);
    const uint32_t end = (uint32_t)ceilf(glm_clamp_zo((high + 1) / 2) * (float)count);
    return (drl_range){first, end - first};
}

/* Decrements the table entry of each cluster that the sphere touches. If `words` is not NULL, also
 * stores `texel` at the index that the entry then holds. */
static void bin_light(const grid *cells, drl_sphere sphere, uint32_t *table, uint32_t *words,
                      uint32_t texel) {
    const bool is_orthographic = cells->setup->view.projection == DRL_ORTHOGRAPHIC;
    const vec2s half = cells->setup->half_size;
    for (uint32_t slice = 0; slice < DRL_CLUSTER_SLICES; slice++) {
        const float front = fmaxf(cells->edges[slice], sphere.center.z - sphere.radius);
        const float back = fminf(cells->edges[slice + 1], sphere.center.z + sphere.radius);
        if (front > back) {
            continue;
        }
        const float gap = fabsf(glm_clamp(sphere.center.z, front, back) - sphere.center.z);
        const float radius = sqrtf(fmaxf(sphere.radius - gap, 0)) * sqrtf(sphere.radius + gap);
        const vec2s spread = is_orthographic ? glms_vec2_one() : (vec2s){{front, back}};
        const drl_range columns = cells_across(
            sphere.center.x, radius, glms_vec2_scale(spread, half.x).raw, DRL_CLUSTER_COLUMNS);
        const drl_range rows = cells_across(-sphere.center.y, radius,
                                            glms_vec2_scale(spread, half.y).raw, DRL_CLUSTER_ROWS);
        for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
            uint32_t *entries = table +
                                (size_t)(slice * DRL_CLUSTER_ROWS + row) * DRL_CLUSTER_COLUMNS +
                                columns.first;
            for (uint32_t i = 0; i < columns.count; i++) {
                entries[i]--;
                if (words) {
                    words[entries[i]] = texel;
                }
            }
        }
    }
}

static uint32_t word_count_of(const drl_local_light *light) {
    return WORDS_IN_LIGHT + (light->map ? WORDS_IN_SHADOW : 0);
}

static drl_shadow_texels shadow_texels_of(const drl_light_map *map, vec3s eye) {
    const drl_affine from_light = drl_offset_to_local(&map->placement);
    const float offset = map->near_plane / (map->far_plane - map->near_plane);
    return (drl_shadow_texels){
        .to_local = drl_affine_shift_origin(
            &from_light, glms_vec3_sub(eye, drl_affine_position(&map->placement))),
        .corner = {(float)map->tile.x, (float)map->tile.y},
        .side = (float)map->tile.width,
        .layer = (float)map->layer,
        .half_extent = map->half_extent,
        .depth_scale = offset * map->far_plane,
        .depth_offset = offset,
        .is_cube = map->is_cube,
    };
}

static void write_light(const drl_clusters *clusters, const drl_local_light *light, vec3s eye,
                        uint32_t *words) {
    drl_light_texels texels = light->texels;
    texels.position = glms_vec3_sub(texels.position, eye);
    memcpy(words, &texels, sizeof(texels));
    if (light->map) {
        const drl_shadow_texels shadow =
            shadow_texels_of(&clusters->maps.items[light->map - 1], eye);
        memcpy(words + WORDS_IN_LIGHT, &shadow, sizeof(shadow));
    }
}

/* Appends the visible lights, and fits the slices to the range of distances that they cover. */
static bool add_lights(drl_clusters *clusters, grid *cells) {
    float start = cells->setup->view.far_plane;
    float end = cells->setup->view.near_plane;
    for (uint32_t i = 0; i < clusters->lights.count; i++) {
        drl_sphere sphere;
        const uint32_t first = clusters->words.count;
        const drl_local_light *light = &clusters->lights.items[i];
        if (!to_view_space(cells, light, &sphere)) {
            continue;
        }
        drl_visible_light *visible = DRL_ARRAY_PUSH(&clusters->visible);
        if (!visible || !DRL_ARRAY_EXTEND(&clusters->words, (size_t)first + word_count_of(light))) {
            return false;
        }
        *visible = (drl_visible_light){sphere, first / WORDS_IN_TEXEL |
                                                   (light->map ? DRL_CLUSTER_HAS_SHADOW : 0)};
        write_light(clusters, light, drl_affine_position(&cells->setup->eye),
                    clusters->words.items + first);
        start = fminf(start, sphere.center.z - sphere.radius);
        end = fmaxf(end, sphere.center.z + sphere.radius);
    }
    start = fmaxf(start, cells->setup->view.near_plane);
    end = fmaxf(fminf(end, cells->setup->view.far_plane), start);
    for (int i = 0; i <= DRL_CLUSTER_SLICES; i++) {
        const float grown = powf(DRL_CLUSTER_GROWTH, (float)i / DRL_CLUSTER_SLICES);
        cells->edges[i] = start + (end - start) * (grown - 1) / (DRL_CLUSTER_GROWTH - 1);
    }
    return true;
}

/* Bins either the lights that have shadow maps, or the others. */
static void bin_lights(const drl_clusters *clusters, const grid *cells, uint32_t *words,
                       bool has_shadow) {
    for (uint32_t i = 0; i < clusters->visible.count; i++) {
        const drl_visible_light *light = &clusters->visible.items[i];
        if ((light->entry >= DRL_CLUSTER_HAS_SHADOW) == has_shadow) {
            bin_light(cells, light->bounds, clusters->words.items + cells->table, words,
                      light->entry);
        }
    }
}

drl_result drl_clusters_add_view(drl_clusters *clusters, const drl_view_setup *setup,
                                 drl_pass_uniforms *uniforms) {
    grid cells = {.setup = setup};
    clusters->visible.count = 0;
    if (!add_lights(clusters, &cells)) {
        return DRL_ERROR_MEMORY;
    }
    const uint32_t table = clusters->words.count;
    cells.table = table;
    size_t end = (size_t)table + DRL_CLUSTER_COUNT + 1;
    if (!DRL_ARRAY_EXTEND(&clusters->words, end)) {
        return DRL_ERROR_MEMORY;
    }
    /* The first round counts each cluster's lights, as a negative number. The loop turns the counts
     * into the lists' ends. The second round fills each list backwards, which leaves its start. */
    bin_lights(clusters, &cells, NULL, false);
    bin_lights(clusters, &cells, NULL, true);
    for (uint32_t i = table; i <= table + DRL_CLUSTER_COUNT; i++) {
        end += 0 - clusters->words.items[i];
        clusters->words.items[i] = (uint32_t)end;
    }
    if (!DRL_ARRAY_EXTEND(&clusters->words,
                          (end + WORDS_IN_TEXEL - 1) / WORDS_IN_TEXEL * WORDS_IN_TEXEL)) {
        return DRL_ERROR_MEMORY;
    }
    bin_lights(clusters, &cells, clusters->words.items, false);
    bin_lights(clusters, &cells, clusters->words.items, true);
    uniforms->cluster_table = table;
    uniforms->cluster_start = cells.edges[0];
    uniforms->cluster_depth = cells.edges[DRL_CLUSTER_SLICES] - cells.edges[0];
    return DRL_OK;
}
