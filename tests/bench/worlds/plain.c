/* The unit P: scalar code that moves plain arrays, makes them into matrices and culls them. */
#include "tests/bench/worlds/layout.h"

#include "core/math/affine.h"

#include <drawlane/memory.h>
#include <drawlane/transform.h>

static frame_scene scene;
static drl_transform *transforms;
static vec3s *drifts;
static drl_affine *matrices;
static uint32_t *visible;
static uint32_t visible_count;

static drl_result open_arrays(const frame_scene *wanted) {
    scene = *wanted;
    transforms = drl_allocate(scene.count, sizeof(*transforms));
    drifts = drl_allocate(scene.count, sizeof(*drifts));
    matrices = drl_allocate(scene.count, sizeof(*matrices));
    visible = drl_allocate(scene.count, sizeof(*visible));
    if (!transforms || !drifts || !matrices || !visible) {
        return DRL_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < scene.count; i++) {
        const world_thing thing = world_thing_at(&scene, i);
        transforms[i] = DRL_MAKE(drl_transform, .position = thing.position,
                                 .rotation = drl_rotation_about(DRL_UP, thing.yaw));
        drifts[i] = thing.drift;
    }
    return DRL_OK;
}

static drl_result draw(uint32_t frame) {
    const world_view view = world_view_at(&scene, frame);
    const float step = world_step_of(frame);
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene.count; i++) {
        drl_transform *transform = &transforms[i];
        for (int axis = 0; axis < 3; axis++) {
            transform->position.raw[axis] += drifts[i].raw[axis] * step;
        }
        matrices[i] = drl_affine_compose(transform);
        visible[count] = i;
        count += world_view_sees(&view, transform->position, transform->scale.x);
    }
    visible_count = count;
    return DRL_OK;
}

static uint64_t checksum(void) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < visible_count; i++) {
        sum = world_checksum_add(sum, drl_affine_position(&matrices[visible[i]]));
    }
    return sum;
}

const frame_contender world_plain = {.open = open_arrays, .draw = draw, .checksum = checksum};
