/* The worlds that games have, as plain data that every contender builds from. */
#ifndef TESTS_BENCH_WORLDS_LAYOUT_H
#define TESTS_BENCH_WORLDS_LAYOUT_H

#include "tests/bench/frame/frame.h"

DRL_BEGIN_API

enum {
    WORLD_TEXTURE_SIDE = 32,
    WORLD_CUBE_VERTICES = 24,
    WORLD_KNIGHT_CLIP = 48, /* it runs */
};

#define WORLD_NEAR 0.2f

typedef struct world_thing {
    vec3s position;
    float yaw;
    vec3s drift; /* units a second, if it moves */
    float red;
    uint32_t mesh; /* in `variety`; its material is this modulo their number */
} world_thing;

/* Scattered over a square field, or on a grid in `crowd` and `city`. */
world_thing world_thing_at(const frame_scene *scene, uint32_t number);

static inline uint32_t world_mesh_count(const frame_scene *scene) {
    return scene->count / 10;
}

static inline uint32_t world_material_count(const frame_scene *scene) {
    return scene->count / 50;
}

/* A cube of its own height. The part points to `positions`. */
drl_mesh_part world_mesh_at(uint32_t number, vec3s positions[WORLD_CUBE_VERTICES]);

void world_paint_texture(uint32_t number,
                         uint8_t pixels[WORLD_TEXTURE_SIDE * WORLD_TEXTURE_SIDE * 4]);

/* Movers go back and forth, so that they stay in view. */
static inline float world_step_of(uint32_t frame) {
    return frame & 32 ? -FRAME_STEP : FRAME_STEP;
}

typedef struct world_view {
    vec3s eye;
    vec3s target;
    float far_plane;
    float planes[6][4];
} world_view;

/* The camera sways a little, so that no frame repeats the last. */
world_view world_view_at(const frame_scene *scene, uint32_t frame);

static inline bool world_view_sees(const world_view *view, vec3s center, float radius) {
    bool is_inside = true;
    for (int i = 0; i < 6; i++) {
        const float *plane = view->planes[i];
        is_inside &= plane[0] * center.raw[0] + plane[1] * center.raw[1] +
                         plane[2] * center.raw[2] + plane[3] >=
                     -radius;
    }
    return is_inside;
}

/* Adds a place to the checksum that contenders agree on. */
uint64_t world_checksum_add(uint64_t sum, vec3s position);

/* The path of a model, or NULL if it is absent. */
const char *world_knight_path(void);
const char *world_building_path(uint32_t number);

extern const frame_contender world_drawlane;
extern const frame_contender world_plain;

/* At NULL unless their peers are installed. */
extern const frame_contender world_osg __attribute__((weak));
extern const frame_contender world_raylib __attribute__((weak));

DRL_END_API

#endif
