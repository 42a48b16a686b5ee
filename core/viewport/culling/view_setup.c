#include "core/viewport/culling/view_setup.h"

#include "core/transform/rigid.h"

#include <cglm/struct.h>
#include <string.h>

static uint32_t to_pixel(float fraction, uint32_t size) {
    return (uint32_t)lroundf(glm_clamp_zo(fraction) * (float)size);
}

/* Round the edges, not the size, so that split-screen rectangles meet without a gap. */
static drl_pixel_rect to_pixels(drl_rect rect, drl_size target) {
    if (!(rect.width > 0 && rect.height > 0 && isfinite(rect.x + rect.y))) {
        return (drl_pixel_rect){0};
    }
    const uint32_t x = to_pixel(rect.x, target.width);
    const uint32_t y = to_pixel(rect.y, target.height);
    return (drl_pixel_rect){x, y, to_pixel(rect.x + rect.width, target.width) - x,
                            to_pixel(rect.y + rect.height, target.height) - y};
}

static const char *fault_in(const drl_view *view) {
    if (!(view->far_plane > view->near_plane) || !isfinite(view->far_plane - view->near_plane)) {
        return "its far plane is not a finite way beyond its near plane";
    }
    if (view->projection == DRL_ORTHOGRAPHIC) {
        return view->height > 0 && isfinite(view->height) ? NULL : "its height is not above 0";
    }
    if (view->projection != DRL_PERSPECTIVE) {
        return "its projection is not a drl_projection";
    }
    if (!(view->field_of_view > 0 && view->field_of_view < GLM_PIf)) {
        return "its field of view is not between 0 and pi radians";
    }
    return view->near_plane > 0 ? NULL : "its near plane is not above 0";
}

/* Made directly, as reversing the depth of cglm's perspective would round the far plane away. */
static mat4s reversed_projection(const drl_view *view, vec2s half_size) {
    const float range = view->far_plane - view->near_plane;
    const bool is_orthographic = view->projection == DRL_ORTHOGRAPHIC;
    const float slope = (is_orthographic ? 1 : view->near_plane) / range;
    return (mat4s){{{1 / half_size.x, 0, 0, 0},
                    {0, 1 / half_size.y, 0, 0},
                    {0, 0, slope, is_orthographic ? 0 : -1},
                    {0, 0, slope * view->far_plane, is_orthographic ? 1 : 0}}};
}

static void update_frustum(drl_view_setup *setup) {
    setup->frustum = drl_frustum_at(drl_affine_position(&setup->eye), setup->offset_to_clip);
}

const char *drl_view_setup_make(drl_view_setup *setup, const drl_view *view,
                                const drl_affine *placement, drl_size target) {
    *setup = (drl_view_setup){
        .view = *view, .target_size = target, .rect = to_pixels(view->rect, target)};
    if (fault_in(view)) {
        return fault_in(view);
    }
    if (setup->rect.width == 0 || setup->rect.height == 0) {
        return "its rectangle covers no pixel";
    }
    if (!glms_vec3_isvalid(drl_affine_point(placement, drl_vec3(1, 1, 1)))) {
        return "its transform is not finite";
    }
    setup->eye = drl_affine_without_scale(placement);
    const float aspect = (float)setup->rect.width / (float)setup->rect.height;
    const bool is_orthographic = view->projection == DRL_ORTHOGRAPHIC;
    const float half_height = is_orthographic ? view->height / 2 : tanf(view->field_of_view / 2);
    setup->half_size = (vec2s){{half_height * aspect, half_height}};
    setup->detail =
        (drl_detail_view){drl_affine_position(&setup->eye), half_height, is_orthographic};
    setup->offset_to_clip =
        drl_offset_projection(&setup->eye, reversed_projection(view, setup->half_size));
    update_frustum(setup);
    return NULL;
}

void drl_view_setup_mirror(drl_view_setup *setup) {
    for (int row = 0; row < 3; row++) {
        setup->eye.rows[row][0] *= -1;
    }
    for (int column = 0; column < 4; column++) {
        setup->offset_to_clip.raw[column][0] *= -1;
    }
}

/* Lengyel's oblique frustum. The plane is scaled so that the new far plane passes through the old
 * frustum's farthest corner. */
bool drl_view_setup_clip(drl_view_setup *setup, const float plane[4]) {
    const vec3s normal = drl_vec3(plane[0], plane[1], plane[2]);
    const vec4s from_eye =
        glms_vec4(normal, plane[3] + glms_vec3_dot(normal, drl_affine_position(&setup->eye)));
    if (!(from_eye.w < 0)) {
        return false;
    }
    const vec4s in_clip =
        glms_mat4_mulv(glms_mat4_transpose(glms_mat4_inv(setup->offset_to_clip)), from_eye);
    const float at_far_corner = fabsf(in_clip.x) + fabsf(in_clip.y) + in_clip.w;
    /* If even that corner is behind the plane, any positive scale clips everything. */
    const float scale = at_far_corner > 0 ? 1 / at_far_corner : 1;
    for (int column = 0; column < 4; column++) {
        vec4s *values = &setup->offset_to_clip.col[column];
        values->z = values->w - scale * from_eye.raw[column];
    }
    update_frustum(setup);
    return true;
}

static vec3s local_point(const drl_view_setup *setup, float x, float y, float distance) {
    const float spread = setup->view.projection == DRL_ORTHOGRAPHIC ? 1 : distance;
    return drl_vec3(x * setup->half_size.x * spread, y * setup->half_size.y * spread, -distance);
}

vec3s drl_view_setup_point(const drl_view_setup *setup, float x, float y, float distance) {
    return drl_affine_point(&setup->eye, local_point(setup, x, y, distance));
}

static drl_result make_or_fail(drl_view_setup *setup, const drl_view *view,
                               const drl_affine *placement, drl_size target) {
    const char *fault = view ? "its placement is NULL" : "its view is NULL";
    if (view && placement) {
        fault = drl_view_setup_make(setup, view, placement, target);
    }
    if (fault) {
        drl_fail(DRL_ERROR_ARGUMENT, "cannot look through the camera, as %s", fault);
        return DRL_ERROR_ARGUMENT;
    }
    return DRL_OK;
}

drl_result drl_view_ray(const drl_view *view, const drl_affine *placement, drl_size target,
                        vec2s pixel, drl_ray *ray) {
    drl_view_setup setup;
    if (make_or_fail(&setup, view, placement, target) != DRL_OK) {
        return DRL_ERROR_ARGUMENT;
    }
    const float x = 2 * (pixel.x - (float)setup.rect.x) / (float)setup.rect.width - 1;
    const float y = 1 - 2 * (pixel.y - (float)setup.rect.y) / (float)setup.rect.height;
    const vec3s ahead = glms_vec3_sub(local_point(&setup, x, y, 1), local_point(&setup, x, y, 0));
    ray->origin = drl_view_setup_point(&setup, x, y, view->near_plane);
    ray->direction = glms_vec3_normalize(glms_mat4_mulv3(drl_affine_to_mat4(&setup.eye), ahead, 0));
    return DRL_OK;
}

drl_result drl_view_project(const drl_view *view, const drl_affine *placement, drl_size target,
                            vec3s point, vec3s *projected) {
    drl_view_setup setup;
    if (make_or_fail(&setup, view, placement, target) != DRL_OK) {
        return DRL_ERROR_ARGUMENT;
    }
    const vec3s local = drl_point_in_eye_space(&setup.eye, point);
    const vec3s edge = local_point(&setup, 1, 1, fmaxf(fabsf(local.z), 1e-9f));
    *projected = drl_vec3(
        (float)setup.rect.x + (1 + local.x / edge.x) / 2 * (float)setup.rect.width,
        (float)setup.rect.y + (1 - local.y / edge.y) / 2 * (float)setup.rect.height, -local.z);
    return DRL_OK;
}

float drl_detail_size(const drl_detail_view *view, drl_sphere bounds) {
    const float distance = view->is_orthographic ? 1 : glms_vec3_distance(bounds.center, view->eye);
    return fminf(bounds.radius / (distance * view->half_height), FLT_MAX);
}

static void write_matrices(drl_pass_uniforms *uniforms, const drl_affine *eye,
                           mat4s offset_to_clip) {
    const mat4s view_projection = drl_view_projection_at(drl_affine_position(eye), offset_to_clip);
    memcpy(uniforms->view_projection, view_projection.raw, sizeof(uniforms->view_projection));
    memcpy(uniforms->offset_to_clip, offset_to_clip.raw, sizeof(uniforms->offset_to_clip));
    uniforms->eye = *eye;
}

void drl_pass_uniforms_set_view(drl_pass_uniforms *uniforms, const drl_affine *eye,
                                const mat4s *projection) {
    write_matrices(uniforms, eye, drl_offset_projection(eye, drl_reverse_depth(*projection)));
}

void drl_view_setup_write(const drl_view_setup *setup, drl_pass_uniforms *uniforms) {
    const drl_pixel_rect rect = setup->rect;
    const float width = (float)setup->target_size.width;
    const float height = (float)setup->target_size.height;
    write_matrices(uniforms, &setup->eye, setup->offset_to_clip);
    uniforms->size[0] = (float)rect.width;
    uniforms->size[1] = (float)rect.height;
    uniforms->origin[0] = (float)rect.x;
    uniforms->origin[1] = (float)rect.y;
    uniforms->half_extent[0] = setup->half_size.x;
    uniforms->half_extent[1] = setup->half_size.y;
    uniforms->near_plane = setup->view.near_plane;
    uniforms->far_plane = setup->view.far_plane;
    uniforms->is_orthographic = setup->view.projection == DRL_ORTHOGRAPHIC;
    uniforms->camera_rect = (drl_rect){(float)rect.x / width, (float)rect.y / height,
                                       (float)rect.width / width, (float)rect.height / height};
}
