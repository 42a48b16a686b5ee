/* Meshes, bulbs and noise that several parts of the showcase use. */
#include "demo/scenes/showcase/parts.h"

drl_mesh showcase_surface(drl_assets *assets, demo_surface *surface, uint32_t columns,
                          uint32_t rows, drl_material material) {
    demo_grid grid;
    if (!demo_grid_open(&grid, columns, rows)) {
        return (drl_mesh){0};
    }
    demo_grid_shape(&grid, surface, 0);
    grid.part.material = material;
    const drl_mesh mesh = drl_mesh_create(assets, &grid.part, 1);
    demo_grid_close(&grid);
    return mesh;
}

enum {
    ROUNDINGS = 2,
    MAX_ROUNDED_POINTS = 16 << ROUNDINGS,
};

/* One step of Chaikin's corner cutting, in place. It keeps both ends, and doubles the count. */
static void cut_corners(vec2s *points, uint32_t count) {
    points[2 * count - 1] = points[count - 1];
    for (size_t i = count - 1; i > 0; i--) {
        const vec2s start = points[i - 1];
        const vec2s end = points[i];
        points[2 * i] = glms_vec2_lerp(start, end, 0.75f);
        points[2 * i - 1] = glms_vec2_lerp(start, end, 0.25f);
    }
}

/* Each segment of a sharp outline has its own two rows of vertices, and so its own normals. */
static drl_mesh revolve(drl_assets *assets, showcase_outline outline, drl_material material) {
    const vec2s *points = outline.points;
    const uint32_t last = outline.count - 1;
    float widest = 0;
    for (uint32_t i = 0; i <= last; i++) {
        widest = fmaxf(widest, points[i].x);
    }
    demo_grid grid;
    if (!demo_grid_open(&grid, outline.is_rounded || widest > 0.8f ? 49 : 13,
                        outline.is_rounded ? last + 1 : 2 * last)) {
        return (drl_mesh){0};
    }
    /* Brushed metal needs tangents that are as smooth as the normals. */
    vec4s *tangents = drl_allocate(grid.part.vertex_count, sizeof(*tangents));
    for (uint32_t i = 0; tangents && i < grid.part.vertex_count; i++) {
        const uint32_t row = i / grid.columns;
        const uint32_t before = outline.is_rounded ? row - (row > 0) : row / 2;
        const uint32_t after = outline.is_rounded ? row + (row < last) : row / 2 + 1;
        const vec2s point = points[outline.is_rounded ? row : (row + 1) / 2];
        const vec2s along = glms_vec2_normalize(glms_vec2_sub(points[after], points[before]));
        const float turns = outline.is_half ? 0.25f + grid.uvs[i].x / 2 : grid.uvs[i].x;
        grid.positions[i] = demo_around(turns, point.x, point.y);
        grid.normals[i] = demo_around(turns, along.y, -along.x);
        tangents[i] = glms_vec4(demo_around(turns + 0.25f, 1, 0), 1);
    }
    grid.part.tangents = (const float *)tangents;
    grid.part.material = material;
    const drl_mesh mesh = tangents ? drl_mesh_create(assets, &grid.part, 1) : (drl_mesh){0};
    drl_free(tangents);
    demo_grid_close(&grid);
    return mesh;
}

drl_mesh showcase_lathe(drl_assets *assets, showcase_outline outline, drl_material material) {
    vec2s rounded[MAX_ROUNDED_POINTS];
    if (outline.is_rounded) {
        memcpy(rounded, outline.points, outline.count * sizeof(*rounded));
        outline.points = rounded;
        for (int i = 0; i < ROUNDINGS; i++) {
            cut_corners(rounded, outline.count);
            outline.count *= 2;
        }
    }
    return revolve(assets, outline, material);
}

drl_entity showcase_place(drl_world *world, drl_entity parent, drl_static_mesh mesh, vec3s position,
                          vec3s scale) {
    const drl_entity entity = demo_create_at(world, position, scale);
    drl_set_parent(world, entity, parent);
    drl_put(world, entity, drl_static_mesh, &mesh);
    return entity;
}

drl_static_mesh showcase_bulb(drl_assets *assets, drl_color color, float brightness) {
    drl_material_desc glow = drl_material_defaults();
    glow.is_unlit = true;
    glow.color = (drl_color){brightness * color.r, brightness * color.g, brightness * color.b, 1};
    return DRL_MAKE(drl_static_mesh, .mesh = drl_mesh_sphere(assets),
                    .material = drl_material_create(assets, &glow),
                    .visibility.layers = SHOWCASE_UNCAPTURED, .visibility.casts_shadow = false);
}

float showcase_noise(float x, float y, uint32_t period) {
    const uint32_t column = (uint32_t)floorf(x);
    const uint32_t row = (uint32_t)floorf(y);
    float sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t start = (row + i) % period * period;
        sides[i] = glm_smoothinterp(demo_random(start + column % period),
                                    demo_random(start + (column + 1) % period), x - floorf(x));
    }
    return glm_smoothinterp(sides[0], sides[1], y - floorf(y));
}
