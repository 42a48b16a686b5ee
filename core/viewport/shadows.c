/* The sun's shadow, as cascades: maps that each cover a stretch of the view's depth. */
#include "core/viewport/state.h"

#include <cglm/struct.h>

/* As in shadows.glsl: the share of its length over which a cascade fades into the next. */
static const float fade_share = 0.15f;
/* Around what a cascade must cover, for snapping, lifting and filtering. */
static const float spare_texels = 6;

/* In perspective, the ends lie mostly at equal ratios, which gives each pixel a like share of
 * texels, and partly at equal steps, which keeps the first from being tiny. */
static float end_of(const drl_lens *lens, float distance, float share) {
    const float start = lens->view.near_plane;
    const float even = glm_lerp(start, distance, share);
    if (lens->view.projection == DRL_ORTHOGRAPHIC) {
        return even;
    }
    const float least = fmaxf(start, distance / 100);
    return glm_lerp(even, least * powf(distance / least, share), 0.7f);
}

/* Around all that the view sees between two distances. Its size does not change as the view turns.
 */
static drl_sphere sphere_between(const drl_lens *lens, float start, float end) {
    const bool is_flat = lens->view.projection == DRL_ORTHOGRAPHIC;
    const float corner = glms_vec2_norm(lens->half_size);
    const float middle = fminf(end, (start + end) / 2 * (is_flat ? 1 : 1 + corner * corner));
    return (drl_sphere){drl_lens_point(lens, 0, 0, middle),
                        hypotf(end - middle, is_flat ? corner : corner * end)};
}

static mat4s light_matrix(mat4s view, drl_sphere local, float top) {
    const vec3s center = local.center;
    const float radius = local.radius;
    return glms_mat4_mul(glms_ortho(center.x - radius, center.x + radius, center.y - radius,
                                    center.y + radius, -top, radius - center.z),
                         view);
}

/* Fits the pass's layer around `covered`, and fills in that cascade of the view's uniforms. */
static drl_result add_cascade(drl_viewport *viewport, const drl_lens *lens, drl_pass pass,
                              drl_sphere covered, drl_pass_uniforms *uniforms) {
    const float size = (float)pass.rect.width;
    drl_pass_uniforms own = {.eye = drl_affine_without_scale(&viewport->lighting.sun->placement),
                             .size = {size, size},
                             .is_orthographic = true,
                             .variant = DRL_VARIANT_DEPTH_ONLY,
                             .time = uniforms->time};
    for (int row = 0; row < 3; row++) {
        own.eye.rows[row][3] = 0;
    }
    const mat4s view = drl_view_matrix(&own.eye);
    const float texel = 2 * covered.radius / (size - 2 * spare_texels);
    drl_sphere local = {glms_mat4_mulv3(view, covered.center, 1), texel * size / 2};
    /* Moving by whole texels keeps edges from crawling. */
    local.center.x = floorf(local.center.x / texel) * texel;
    local.center.y = floorf(local.center.y / texel) * texel;
    float top = local.center.z + local.radius;
    const drl_frustum frustum = drl_frustum_without_near_plane(light_matrix(view, local, top));
    DRL_TRY(drl_gather_casters(viewport, lens, &frustum, drl_affine_column(&own.eye, 2), &top));
    const mat4s matrix = light_matrix(view, local, top);
    const mat4s to_map = {
        {{0.5f, 0, 0, 0}, {0, -0.5f, 0, 0}, {0, 0, 0.5f, 0}, {0.5f, 0.5f, 0.5f, 1}}};
    memcpy(own.view_projection, matrix.raw, sizeof(own.view_projection));
    memcpy(uniforms->shadow_matrices[pass.depth_layer], glms_mat4_mul(to_map, matrix).raw,
           sizeof(uniforms->shadow_matrices[0]));
    uniforms->shadow_texels[pass.depth_layer] = texel;
    DRL_TRY(drl_plan_add_pass(&viewport->plan, pass, &own));
    return drl_plan_draw_solid(viewport);
}

drl_result drl_shadows_plan(drl_viewport *viewport, const drl_lens *lens,
                            drl_pass_uniforms *uniforms, drl_target_id *map) {
    const drl_light *sun = &viewport->lighting.sun->light;
    const uint32_t limit = viewport->device->max_texture_size;
    const uint32_t size = sun->shadow.map_size < limit ? sun->shadow.map_size : limit;
    const uint32_t count = sun->shadow.cascades;
    const drl_target wanted = {
        .width = size, .height = size, .format = DRL_FORMAT_DEPTH, .layers = count};
    /* Apart from the view's own depth, if that is alike. */
    const uint32_t twin =
        count == 1 && lens->target_size.width == size && lens->target_size.height == size;
    DRL_TRY(drl_plan_target(&viewport->plan, wanted, twin, map));
    drl_pass pass = drl_pass_make(DRL_PASS_DEPTH, "shadow", (drl_pixel_rect){0, 0, size, size});
    pass.depth = *map;
    pass.clears_depth = true;
    uniforms->shadow_cascades = count;
    const float distance = fminf(sun->shadow.distance, lens->view.far_plane);
    float start = lens->view.near_plane;
    float fade = 0;
    for (; pass.depth_layer < count; pass.depth_layer++) {
        const float end = end_of(lens, distance, (float)(pass.depth_layer + 1) / (float)count);
        uniforms->shadow_ends[pass.depth_layer] = end;
        DRL_TRY(
            add_cascade(viewport, lens, pass, sphere_between(lens, start - fade, end), uniforms));
        fade = (end - start) * fade_share;
        start = end;
    }
    for (uint32_t unused = count; unused < DRL_MAX_SHADOW_CASCADES; unused++) {
        uniforms->shadow_ends[unused] = distance;
    }
    return DRL_OK;
}
