#include "components/debug_draw.h"

#include "core/assets/store/store.h"
#include "core/base/array.h"
#include "core/base/try.h"
#include "core/ecs/world.h"
#include "core/platform/thread.h"

#include <drawlane/lines.h>
#include <drawlane/scene.h>

#include <cglm/struct.h>

/* One entity shows one mesh, which each flush rewrites. Both are made when the first line is
 * flushed. */
struct drl_debug_draw {
    drl_world *world;
    drl_assets *assets;
    drl_entity entity;
    drl_mesh mesh;
    bool is_showing;
    drl_mutex lock; /* guards the two arrays, as parallel systems may add lines */
    DRL_ARRAY(vec3s) positions;
    DRL_ARRAY(drl_color) colors;
};

drl_debug_draw *drl_debug_draw_create(drl_world *world, drl_assets *assets) {
    if (!world || !assets) {
        drl_fail(DRL_ERROR_ARGUMENT, "debug drawing needs a world and an asset store");
        return NULL;
    }
    drl_debug_draw *debug = drl_allocate(1, sizeof(*debug));
    if (debug) {
        debug->world = world;
        debug->assets = assets;
        drl_world_hold(world);
        drl_assets_hold(assets);
        drl_mutex_init(&debug->lock);
    }
    return debug;
}

void drl_debug_draw_destroy_after_world(drl_debug_draw *debug) {
    if (!debug) {
        return;
    }
    drl_mesh_release(debug->assets, debug->mesh);
    DRL_ARRAY_FREE(&debug->positions);
    DRL_ARRAY_FREE(&debug->colors);
    drl_mutex_destroy(&debug->lock);
    drl_world_release(debug->world);
    drl_assets_end_hold(debug->assets);
    drl_free(debug);
}

void drl_debug_draw_destroy(drl_debug_draw *debug) {
    if (debug && drl_is_alive(debug->world, debug->entity)) {
        drl_destroy(debug->world, debug->entity);
    }
    drl_debug_draw_destroy_after_world(debug);
}

drl_result drl_debug_draw_flush(drl_debug_draw *debug) {
    const drl_mesh_part part = {.vertex_count = debug->positions.count,
                                .positions = debug->positions.items,
                                .colors = debug->colors.items,
                                .topology = DRL_LINES};
    debug->positions.count = 0;
    debug->colors.count = 0;
    if (part.vertex_count == 0 && !debug->is_showing) {
        return DRL_OK;
    }
    if (!debug->mesh.generation) {
        debug->mesh = drl_mesh_create(debug->assets, NULL, 0);
    }
    if (debug->mesh.generation && !drl_is_alive(debug->world, debug->entity)) {
        const drl_lines lines =
            DRL_MAKE(drl_lines, .mesh = debug->mesh, .visibility.layers = DRL_ALL_LAYERS);
        debug->entity = drl_create_with(debug->world, DRL_VALUE(drl_lines, &lines),
                                        DRL_VALUE_DEFAULT(drl_unsaved));
    }
    if (drl_entity_is_none(debug->entity)) {
        return drl_error_code();
    }
    debug->is_showing = part.vertex_count > 0;
    return drl_mesh_replace(debug->assets, debug->mesh, &part, 1);
}

static drl_result add_line(drl_debug_draw *debug, vec3s from, vec3s to, drl_color color) {
    const uint32_t first = debug->positions.count;
    if (!DRL_ARRAY_EXTEND(&debug->colors, first + 2) ||
        !DRL_ARRAY_EXTEND(&debug->positions, first + 2)) {
        return DRL_ERROR_MEMORY;
    }
    debug->positions.items[first] = from;
    debug->positions.items[first + 1] = to;
    debug->colors.items[first] = color;
    debug->colors.items[first + 1] = color;
    return DRL_OK;
}

drl_result drl_debug_line(drl_debug_draw *debug, vec3s from, vec3s to, drl_color color) {
    if (!glms_vec3_isvalid(from) || !glms_vec3_isvalid(to)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "the ends of a debug line must be finite");
    }
    drl_mutex_lock(&debug->lock);
    const drl_result result = add_line(debug, from, to, color);
    drl_mutex_unlock(&debug->lock);
    return result;
}

static vec3s corner_of(drl_box box, int corner) {
    return drl_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                    corner & 4 ? box.max.z : box.min.z);
}

drl_result drl_debug_box(drl_debug_draw *debug, drl_box box, drl_color color) {
    for (int corner = 0; corner < 8; corner++) {
        for (int step = 1; step < 8; step *= 2) {
            if (!(corner & step)) {
                DRL_TRY(drl_debug_line(debug, corner_of(box, corner), corner_of(box, corner | step),
                                       color));
            }
        }
    }
    return DRL_OK;
}

static vec3s point_on_circle(drl_sphere sphere, int axis, float turns) {
    vec3s point = sphere.center;
    point.raw[(axis + 1) % 3] += sphere.radius * cosf(2 * GLM_PIf * turns);
    point.raw[(axis + 2) % 3] += sphere.radius * sinf(2 * GLM_PIf * turns);
    return point;
}

drl_result drl_debug_sphere(drl_debug_draw *debug, drl_sphere sphere, drl_color color) {
    const int steps = 32;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < steps; i++) {
            DRL_TRY(drl_debug_line(debug, point_on_circle(sphere, axis, (float)i / (float)steps),
                                   point_on_circle(sphere, axis, (float)(i + 1) / (float)steps),
                                   color));
        }
    }
    return DRL_OK;
}

drl_result drl_debug_axes(drl_debug_draw *debug, const drl_affine *placement) {
    static const drl_color colors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    if (!placement) {
        return drl_fail(DRL_ERROR_ARGUMENT, "debug axes need a placement, and this one is NULL");
    }
    const vec3s origin = drl_affine_position(placement);
    for (int axis = 0; axis < 3; axis++) {
        DRL_TRY(drl_debug_line(debug, origin,
                               glms_vec3_add(origin, drl_affine_column(placement, axis)),
                               colors[axis]));
    }
    return DRL_OK;
}
