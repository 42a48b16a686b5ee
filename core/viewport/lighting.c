/* The lights of a view, and the sun's shadow. */
#include "core/viewport/state.h"

#include <cglm/struct.h>

enum {
    SHADOW_MAP_SIZE = 2048
};

static void add_color(drl_color *sum, drl_color color) {
    *sum = (drl_color){sum->r + color.r, sum->g + color.g, sum->b + color.b, 1};
}

static void set_light(drl_pass_uniforms *uniforms, uint32_t index,
                      const drl_source_record *record) {
    const drl_affine placement = drl_affine_without_scale(&record->placement);
    memcpy(uniforms->light_directions[index], drl_affine_column(&placement, 2).raw, sizeof(vec3s));
    uniforms->light_colors[index] = record->light.color;
}

static const drl_source_record *find_shadow_caster(const drl_viewport *viewport) {
    drl_source_walk walk = {.viewport = viewport, .type = DRL_SOURCE_LIGHT};
    const drl_source_record *record = drl_sources_next(&walk);
    while (record &&
           !(record->light.type == DRL_LIGHT_DIRECTIONAL && record->light.shadow_distance > 0)) {
        record = drl_sources_next(&walk);
    }
    return record;
}

static void collect_lights(const drl_viewport *viewport, const drl_source_record *first,
                           drl_pass_uniforms *uniforms) {
    if (first) {
        set_light(uniforms, uniforms->light_count++, first);
    }
    bool has_any = false;
    drl_source_walk walk = {.viewport = viewport, .type = DRL_SOURCE_LIGHT};
    for (drl_source_record *record = drl_sources_next(&walk); record;
         record = drl_sources_next(&walk)) {
        has_any = true;
        if (record->light.type == DRL_LIGHT_AMBIENT) {
            add_color(&uniforms->sky_color, record->light.color);
            add_color(&uniforms->ground_color, record->light.ground_color);
        } else if (record != first && uniforms->light_count == DRL_MAX_DIRECTIONAL_LIGHTS) {
            drl_source_report(record, "directional light", "there are already four");
        } else if (record != first) {
            set_light(uniforms, uniforms->light_count++, record);
        }
    }
    /* Or a first scene would be black, with nothing to say why. */
    if (!has_any) {
        uniforms->sky_color = (drl_color){1, 1, 1, 1};
        uniforms->ground_color = (drl_color){0.2f, 0.2f, 0.2f, 1};
    }
}

/* Around all that the view sees up to `distance`. Its size does not change as the view turns. */
static drl_sphere shadowed_sphere(const drl_lens *lens, float distance) {
    const bool is_flat = lens->view.projection == DRL_ORTHOGRAPHIC;
    const float start = is_flat ? lens->view.near_plane : 0;
    const float spread = glms_vec2_norm(lens->half_size) * (is_flat ? 1 : distance);
    const float middle = is_flat ? (start + distance) / 2
                                 : fminf(distance, (distance + spread * spread / distance) / 2);
    return (drl_sphere){drl_lens_point(lens, 0, 0, middle), hypotf(distance - middle, spread)};
}

/* How far the gathered casters reach towards the light, in its space. */
static float highest_caster(const drl_viewport *viewport, vec3s to_light, float least) {
    const drl_item_list *casters = &viewport->plan.solid;
    for (uint32_t i = 0; i < casters->count; i++) {
        const drl_item item = casters->items[i];
        const drl_sphere *bounds = &viewport->kinds.items[item.kind]->bounds.items[item.slot];
        least = fmaxf(least, glms_vec3_dot(bounds->center, to_light) + bounds->radius);
    }
    return least;
}

static mat4s light_matrix(mat4s view, drl_sphere local, float top) {
    const vec3s center = local.center;
    const float radius = local.radius;
    return glms_mat4_mul(glms_ortho(center.x - radius, center.x + radius, center.y - radius,
                                    center.y + radius, -top, radius - center.z),
                         view);
}

static drl_result add_shadow(drl_viewport *viewport, const drl_lens *lens,
                             const drl_source_record *sun, drl_pass_uniforms *uniforms,
                             drl_target_id *shadow_map) {
    const float distance = fminf(sun->light.shadow_distance, lens->view.far_plane);
    drl_pass_uniforms own = {.size = {SHADOW_MAP_SIZE, SHADOW_MAP_SIZE},
                             .is_orthographic = true,
                             .time = uniforms->time};
    own.eye = drl_affine_without_scale(&sun->placement);
    for (int row = 0; row < 3; row++) {
        own.eye.rows[row][3] = 0;
    }
    const mat4s view = drl_view_matrix(&own.eye);
    drl_sphere local = shadowed_sphere(lens, distance);
    local.center = glms_mat4_mulv3(view, local.center, 1);
    /* Moving by whole texels keeps edges from crawling. */
    const float texel = 2 * local.radius / SHADOW_MAP_SIZE;
    local.center.x = floorf(local.center.x / texel) * texel;
    local.center.y = floorf(local.center.y / texel) * texel;
    const float top = local.center.z + local.radius;
    const drl_frustum frustum = drl_frustum_without_near_plane(light_matrix(view, local, top));
    DRL_TRY(drl_gather_casters(viewport, &frustum, lens->view.layers));
    if (viewport->plan.solid.count == 0) {
        return DRL_OK;
    }
    const mat4s matrix =
        light_matrix(view, local, highest_caster(viewport, drl_affine_column(&own.eye, 2), top));
    const mat4s to_map = {
        {{0.5f, 0, 0, 0}, {0, -0.5f, 0, 0}, {0, 0, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 1}}};
    memcpy(own.view_projection, matrix.raw, sizeof(own.view_projection));
    memcpy(uniforms->shadow_matrix, glms_mat4_mul(to_map, matrix).raw,
           sizeof(uniforms->shadow_matrix));
    uniforms->shadow_texel = texel;
    uniforms->shadow_distance = distance;

    const drl_target map = {SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, DRL_FORMAT_DEPTH, 1, {0}};
    /* Apart from the view's own depth, if that is of the same size. */
    const uint32_t twin =
        lens->target_size.width == map.width && lens->target_size.height == map.height;
    DRL_TRY(drl_plan_target(&viewport->plan, map, twin, shadow_map));
    drl_pass pass =
        drl_pass_make(DRL_PASS_DEPTH, "shadow", (drl_pixel_rect){0, 0, map.width, map.height});
    pass.depth = *shadow_map;
    pass.clears_depth = true;
    DRL_TRY(drl_plan_add_pass(&viewport->plan, pass, &own));
    return drl_plan_draw_solid(viewport);
}

drl_result drl_plan_lighting(drl_viewport *viewport, const drl_lens *lens,
                             drl_pass_uniforms *uniforms, drl_target_id *shadow_map) {
    const drl_source_record *sun = find_shadow_caster(viewport);
    collect_lights(viewport, sun, uniforms);
    *shadow_map = DRL_NO_TARGET;
    if (!sun || !(viewport->device->capabilities & DRL_CAN_RUN_PACKETS) ||
        sun->light.shadow_distance <= lens->view.near_plane) {
        return DRL_OK;
    }
    return add_shadow(viewport, lens, sun, uniforms, shadow_map);
}
