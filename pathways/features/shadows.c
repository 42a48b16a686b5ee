/* Cascaded shadow maps for the sun. Each cascade covers one stretch of the view's depth. */
#include "pathways/features/features.h"

#include "core/math/box.h"
#include "core/math/eye_space.h"

#include <drawlane/transform.h>

#include <cglm/struct.h>
#include <string.h>

/* As in shadows.glsl: the share of its length over which a cascade fades into the next. */
static const float fade_share = 0.15f;
/* A margin around the part of the view that a cascade covers, for snapping, bias and filtering. */
static const float spare_texels = 6;

/* The first directional light that casts shadows, or NULL. */
static const drl_light_info *find_sun(const drl_graph *graph) {
    for (uint32_t i = 0;; i++) {
        const drl_light_info *info = drl_graph_light(graph, i);
        if (!info ||
            (info->light->type == DRL_LIGHT_DIRECTIONAL && info->light->shadow.distance > 0)) {
            return info;
        }
    }
}

/* A cascade's far distance, where `share` is (index + 1) / count. In perspective, the ends lie
 * mostly at equal ratios, which gives all pixels a similar number of texels, and partly at equal
 * steps, which keeps the first cascade from being tiny. */
static float cascade_end(const drl_view *view, float distance, float share) {
    const float start = view->near_plane;
    const float even = glm_lerp(start, distance, share);
    if (view->projection == DRL_ORTHOGRAPHIC) {
        return even;
    }
    const float least = fmaxf(start, distance / 100);
    return glm_lerp(even, least * powf(distance / least, share), 0.7f);
}

/* A sphere around the camera's frustum between two distances. Unlike a box, a sphere keeps its size
 * as the camera turns, so the texels do too. Its centre is an offset from the eye. */
static drl_sphere sphere_between(const drl_pass_uniforms *camera, float start, float end) {
    const bool is_flat = camera->is_orthographic;
    const float corner = glms_vec2_norm((vec2s){{camera->half_extent[0], camera->half_extent[1]}});
    const float middle = fminf(end, (start + end) / 2 * (is_flat ? 1 : 1 + corner * corner));
    return (drl_sphere){glms_vec3_scale(drl_affine_column(&camera->eye, 2), -middle),
                        hypotf(end - middle, is_flat ? corner : corner * end)};
}

typedef struct shadow_map {
    drl_image image;
    float size;     /* texels along a side */
    drl_affine eye; /* the sun's rotation, at the camera's position */
} shadow_map;

/* A point's coordinate along one of the sun's axes. It is a double, as it may be far from 0. */
static double along_axis(const shadow_map *map, int axis, vec3s point) {
    double sum = 0;
    for (int row = 0; row < 3; row++) {
        sum += (double)map->eye.rows[row][axis] * (double)point.raw[row];
    }
    return sum;
}

/* Takes an offset from the eye into the sun's space, and moves it to a whole number of texels from
 * the world's origin. That keeps the edges of shadows from crawling as the camera moves. */
static vec3s snap_to_texels(const shadow_map *map, vec3s offset, double texel) {
    vec3s snapped = {.z = (float)along_axis(map, 2, offset)};
    for (int axis = 0; axis < 2; axis++) {
        const double eye = along_axis(map, axis, drl_affine_position(&map->eye));
        snapped.raw[axis] =
            (float)(floor((eye + along_axis(map, axis, offset)) / texel) * texel - eye);
    }
    return snapped;
}

/* `covered` is in the sun's space, and `top` is how far the volume goes towards the sun. */
static void look_from_sun(drl_pass_uniforms *uniforms, const shadow_map *map, drl_sphere covered,
                          float top) {
    const vec3s center = covered.center;
    const float radius = covered.radius;
    const mat4s projection = glms_ortho(center.x - radius, center.x + radius, center.y - radius,
                                        center.y + radius, -top, radius - center.z);
    drl_pass_uniforms_set_view(uniforms, &map->eye, &projection);
}

static void describe_cascade(drl_pass_uniforms *camera, uint32_t cascade,
                             const drl_pass_uniforms *sun) {
    const mat4s clip_to_map = {
        {{0.5f, 0, 0, 0}, {0, -0.5f, 0, 0}, {0, 0, 1, 0}, {0.5f, 0.5f, 0, 1}}};
    mat4s matrix;
    memcpy(matrix.raw, sun->offset_to_clip, sizeof(matrix.raw));
    matrix = glms_mat4_mul(clip_to_map, matrix);
    memcpy(camera->shadow_eye_places[cascade], matrix.raw[3], sizeof(matrix.raw[3]));
    matrix = glms_translate(matrix, glms_vec3_negate(drl_affine_position(&sun->eye)));
    memcpy(camera->shadow_matrices[cascade], matrix.raw, sizeof(matrix.raw));
}

/* The sun's placement, turned about its own Z so that its X follows the view. */
static drl_affine turn_along_view(const drl_affine *sun, const drl_affine *camera) {
    const vec3s to_light = drl_affine_column(sun, 2);
    const vec3s side = glms_vec3_cross(to_light, drl_affine_column(camera, 2));
    if (glms_vec3_norm(side) < 0.01f) {
        return *sun;
    }
    const vec3s y = glms_vec3_normalize(side);
    const vec3s x = glms_vec3_cross(y, to_light);
    drl_affine turned = *sun;
    for (int row = 0; row < 3; row++) {
        turned.rows[row][0] = x.raw[row];
        turned.rows[row][1] = y.raw[row];
    }
    return turned;
}

/* A caster shades the view between two distances only if it touches this volume: a box around that
 * stretch, open towards the sun. It is several times smaller than the map. */
static mat4s caster_volume(const drl_pass_uniforms *camera, const shadow_map *map, vec2s stretch,
                           float margin) {
    const drl_affine turned = turn_along_view(&map->eye, &camera->eye);
    const drl_affine to_sun_space = drl_offset_to_local(&turned);
    const drl_affine rotation =
        drl_affine_relative_to(&camera->eye, drl_affine_position(&camera->eye));
    drl_box box = drl_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        const float distance = stretch.raw[corner / 4];
        const float scale = camera->is_orthographic ? 1 : distance;
        const vec3s in_view =
            drl_vec3((corner & 1 ? scale : -scale) * camera->half_extent[0],
                     (corner & 2 ? scale : -scale) * camera->half_extent[1], -distance);
        drl_box_add_point(&box,
                          drl_affine_point(&to_sun_space, drl_affine_point(&rotation, in_view)));
    }
    const vec3s low = glms_vec3_subs(box.min, margin);
    const vec3s high = glms_vec3_adds(box.max, margin);
    const mat4s projection = glms_ortho(low.x, high.x, low.y, high.y, -high.z, -low.z);
    return drl_view_projection_at(drl_affine_position(&turned),
                                  drl_offset_projection(&turned, drl_reverse_depth(projection)));
}

/* Fits one layer around a stretch of the view, draws it, and describes it in the camera's uniforms.
 */
static void add_cascade(drl_graph *graph, const shadow_map *map, uint32_t cascade, vec2s stretch) {
    drl_pass_uniforms *camera = drl_graph_uniforms(graph);
    const drl_sphere covered = sphere_between(camera, stretch.x, stretch.y);
    const float texel = 2 * covered.radius / (map->size - 2 * spare_texels);
    const drl_sphere local = {snap_to_texels(map, covered.center, (double)texel),
                              texel * map->size / 2};
    const float top = local.center.z + local.radius;
    drl_pass_uniforms sun = {
        .is_orthographic = true, .time = camera->time, .delta_time = camera->delta_time};
    const mat4s volume = caster_volume(camera, map, stretch, spare_texels * texel);
    const drl_draw_list casters = drl_graph_draw_list(
        graph, &(drl_draw_list_desc){.only_casters = true,
                                     .volume = &volume,
                                     .to_light = drl_affine_column(&map->eye, 2)});
    const float eye_height = (float)along_axis(map, 2, drl_affine_position(&map->eye));
    look_from_sun(&sun, map, local, fmaxf(top, drl_graph_reach(graph, casters) - eye_height));
    drl_graph_pass(graph, &(drl_graph_pass_desc){.name = "shadow",
                                                 .depth = drl_image_layer(map->image, cascade),
                                                 .draws = casters,
                                                 .pass_uniforms = &sun});
    describe_cascade(camera, cascade, &sun);
    camera->shadow_texels[cascade] = texel;
}

static shadow_map add_map(drl_graph *graph, const drl_light *sun, const drl_affine *placement) {
    const uint32_t limit = drl_graph_device(graph)->max_texture_size;
    const uint32_t size = sun->shadow.map_size < limit ? sun->shadow.map_size : limit;
    const drl_transform eye =
        DRL_MAKE(drl_transform, .position = drl_affine_position(&drl_graph_uniforms(graph)->eye),
                 .rotation = drl_transform_from_affine(placement).rotation);
    return (shadow_map){
        .image = drl_graph_image(graph, &(drl_image_desc){.name = "shadow_map",
                                                          .format = DRL_FORMAT_DEPTH,
                                                          .width = size,
                                                          .height = size,
                                                          .type = DRL_IMAGE_ARRAY,
                                                          .layers = sun->shadow.cascades}),
        .size = (float)size,
        .eye = drl_transform_to_affine(&eye),
    };
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)user;
    const drl_light_info *info = find_sun(graph);
    const drl_light *sun = info ? info->light : NULL;
    if (!sun || sun->shadow.distance <= view->near_plane) {
        return;
    }
    drl_pass_uniforms *camera = drl_graph_uniforms(graph);
    const shadow_map map = add_map(graph, sun, info->placement);
    const uint32_t count = sun->shadow.cascades;
    const float distance = fminf(sun->shadow.distance, view->far_plane);
    float start = view->near_plane;
    float fade = 0;
    for (uint32_t cascade = 0; cascade < count; cascade++) {
        const float end = cascade_end(view, distance, (float)(cascade + 1) / (float)count);
        add_cascade(graph, &map, cascade, (vec2s){{start - fade, end}});
        camera->shadow_ends[cascade] = end;
        fade = (end - start) * fade_share;
        start = end;
    }
    for (uint32_t unused = count; unused < DRL_MAX_SHADOW_CASCADES; unused++) {
        camera->shadow_ends[unused] = distance;
    }
    camera->shadow_cascades = count;
    drl_graph_set_lighting_image(graph, DRL_LIGHTING_SUN_SHADOWS, map.image);
}

const drl_feature_desc drl_shadows_feature = {
    .name = "shadows",
    .stage = DRL_BEFORE_OPAQUE,
    .needs = DRL_CAN_RUN_PACKETS,
    .build = build,
    .runs_in_secondary_views = true,
};
