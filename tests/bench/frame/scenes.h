/* What every contender draws. */
#ifndef TESTS_BENCH_FRAME_SCENES_H
#define TESTS_BENCH_FRAME_SCENES_H

#include <drawlane/mesh.h>

DRL_BEGIN_API

enum {
    FRAME_WIDTH = 1280,
    FRAME_HEIGHT = 720,
    FRAME_DOT_SIDE = 8,
};

#define FRAME_STEP (1.0f / 60)
#define FRAME_NEAR 1.0f
#define FRAME_FAR 230.0f
#define FRAME_CUBE_RADIUS 0.8661f

typedef enum frame_scene_kind {
    FRAME_CUBES,
    FRAME_SPRITES,
    FRAME_CROWD,
    FRAME_PARTICLES,
    FRAME_MARCHING,
    FRAME_LIGHTS, /* point lights over a field of cubes */

    /* Those of tests/bench/worlds. */
    WORLD_CUBES,
    WORLD_TINTS,
    WORLD_CHURN,
    WORLD_SPRITES,
    WORLD_VARIETY,
    WORLD_CROWD,
    WORLD_CITY,
} frame_scene_kind;

typedef struct frame_scene {
    frame_scene_kind kind;
    uint32_t count;
    uint32_t mover_interval; /* each cube or light whose number is a multiple moves; 0 for none */
    const char *backend;     /* Drawlane's */
    bool has_no_shadows;

    /* For Drawlane's worlds. */
    bool has_two_threads;
    bool is_on_opengl_3_3;
    const char *pathway; /* to force, or NULL */
} frame_scene;

typedef struct frame_cube {
    vec3s position;
    float yaw;
} frame_cube;

/* On a square field, which is larger for more. */
frame_cube frame_cube_at(uint32_t number, uint32_t count);

static inline float frame_mover_height(uint32_t number, uint32_t frame) {
    const int phase = (int)((number + frame) % 64) - 32;
    return (float)(phase < 0 ? -phase : phase) / 32;
}

/* The camera looks at the origin. */
vec3s frame_eye(uint32_t frame);

typedef struct frame_camera {
    vec3s eye;
    float view_projection[16]; /* column by column, for OpenGL */
    float planes[6][4];
} frame_camera;

frame_camera frame_camera_at(uint32_t frame);

static inline bool frame_camera_sees(const frame_camera *camera, vec3s cube) {
    for (int i = 0; i < 6; i++) {
        const float *plane = camera->planes[i];
        if (plane[0] * cube.raw[0] + plane[1] * cube.raw[1] + plane[2] * cube.raw[2] + plane[3] <
            -FRAME_CUBE_RADIUS) {
            return false;
        }
    }
    return true;
}

/* Drawlane's own, so that all draw the same triangles. */
const drl_mesh_part *frame_cube_part(void);

/* Drawlane's shading of the cubes, for OpenGL 3.3. It takes `place` and `facing` in the world, and
 * the uniform `eye`. The constants after it are for Drawlane, and match those in it. */
extern const char frame_cube_fragment_shader[];

#define FRAME_CUBE_COLOR ((drl_color){0.8f, 0.35f, 0.1f, 1})
#define FRAME_SUN drl_vec3(1, 2, 1.5f)

typedef struct frame_sprite {
    vec2s position; /* of its centre, in pixels from the top left */
    vec2s velocity;
    uint8_t tint[4]; /* linear */
} frame_sprite;

frame_sprite frame_sprite_at(uint32_t number);

/* Moves along one axis, and comes back in at the other side. */
static inline float frame_drift(float place, float speed, float limit) {
    place += speed * FRAME_STEP;
    return place + (place < 0 ? limit : 0) - (place > limit ? limit : 0);
}

/* White, with a soft edge in its alpha. */
void frame_paint_dot(uint8_t pixels[FRAME_DOT_SIDE * FRAME_DOT_SIDE * 4]);

uint64_t frame_checksum_of(const drl_mesh_part *part);

DRL_END_API

#endif
