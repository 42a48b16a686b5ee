/* Memory stays flat. DRAWLANE_SOAK_FRAMES sets the length, and has the figures printed. */
#include "tests/faults/cast.h"
#include "tests/faults/rig.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

RIG_SUITE(soak);

enum {
    ROUND = 30, /* frames, after which the work repeats */
    LIFETIME = 3,
    HEADER_SIZE = 64,
    DRIVER_SLACK = 8 << 20, /* for what a driver has in flight as the heap is measured */
};

static atomic_size_t host_bytes;

static void release(void *block, void *user) {
    (void)user;
    size_t *header = (size_t *)((char *)block - HEADER_SIZE);
    host_bytes -= *header;
    free(header);
}

static void *resize(void *block, size_t kept, size_t size, size_t alignment, void *user) {
    void *header = NULL;
    if (alignment > HEADER_SIZE || posix_memalign(&header, HEADER_SIZE, HEADER_SIZE + size) != 0) {
        return NULL;
    }
    *(size_t *)header = size;
    host_bytes += size;
    if (block) {
        memcpy((char *)header + HEADER_SIZE, block, kept);
        release(block, user);
    }
    return (char *)header + HEADER_SIZE;
}

/* The most that was in use over some frames. */
typedef struct usage {
    size_t host;
    size_t device;
    size_t objects;
    size_t heap; /* of the whole process, with what a software driver keeps as it pleases */
} usage;

static size_t greater(size_t first, size_t second) {
    return first > second ? first : second;
}

static usage run(void (*change)(long frame), long first, long end) {
    usage most = {0};
    for (long frame = first; frame < end; frame++) {
        change(frame);
        test_require(drl_world_advance(stage.world, 1 / 64.0) == DRL_OK && rig_draw() == DRL_OK,
                     drl_error_message());
        most.host = greater(most.host, host_bytes);
        most.device = greater(most.device, test_vulkan.bytes + test_opengl.bytes);
        most.objects = greater(most.objects, test_vulkan.object_count + test_opengl.object_count);
    }
    const struct mallinfo2 heap = mallinfo2();
    most.heap = heap.uordblks + heap.hblkhd;
    return most;
}

static void open_counting(const char *backend, bool has_window) {
    drl_allocator_set(&(drl_allocator){.resize = resize, .release = release});
    rig_prepare((rig_options){.has_window = has_window});
    cr_assert(rig_try(backend), "%s", drl_error_message());
    assert_ok(drl_builtins_add(stage.viewport));
}

static void assert_flat(void (*change)(long frame), long settling, long usual_length) {
    const char *given = getenv("DRAWLANE_SOAK_FRAMES");
    const long length = given ? strtol(given, NULL, 10) : usual_length;
    const usage early = run(change, 0, settling);
    const usage late = run(change, settling, settling + length);
    if (given) {
        printf("%s, %ld frames: host %zu to %zu bytes, device %zu to %zu bytes, %zu to %zu "
               "objects, heap %zu to %zu bytes\n",
               rig_backend(), length, early.host, late.host, early.device, late.device,
               early.objects, late.objects, early.heap, late.heap);
    }
    cr_assert_leq(late.host, early.host);
    cr_assert_leq(late.device, early.device);
    cr_assert_leq(late.objects, early.objects);
    cr_assert_leq(late.heap, early.heap + DRIVER_SLACK);
}

/* In each frame, a light and a drawable of the next kind come, with assets of their own, and the
 * oldest go. */
static void churn(long frame) {
    static struct {
        drl_entity root;
        cast_assets assets;
    } groups[LIFETIME];
    const long place = frame % LIFETIME;
    if (frame >= LIFETIME) {
        assert_ok(drl_destroy(stage.world, groups[place].root));
        cast_assets_release(groups[place].assets);
    }
    groups[place].root = stage_add((float)(frame % 5) - 2, (float)(frame % 3) - 1, 0);
    /* No powers of two, as llvmpipe compiles a shader for each mix of those and the rest. */
    groups[place].assets = cast_assets_create(RED, 9 + (uint32_t)(frame % 5));
    drl_add(stage.world, groups[place].root, drl_point_light);
    const drl_entity entity = stage_add(0, 0, 0);
    cast_give(entity, cast_kinds[frame % CAST_KIND_COUNT], groups[place].assets);
    assert_ok(drl_set_parent(stage.world, entity, groups[place].root));
}

static void soak_churn(const char *backend, long length) {
    open_counting(backend, false);
    assert_ok(drl_viewport_resize(stage.viewport, (drl_size){8, 8}));
    /* One sky stays, or each new one would be blurred. */
    drl_add(stage.world, stage_add(0, 0, 0), drl_sky);
    assert_flat(churn, 4L * ROUND, length);
    cr_assert_geq(drl_viewport_report(stage.viewport).visible, LIFETIME + 1);
}

Test(soak, churn_on_null) {
    soak_churn("null", 1000);
}

Test(soak, churn_on_vulkan) {
    soak_churn("vulkan", 4L * ROUND);
}

Test(soak, churn_on_opengl) {
    soak_churn("opengl", 4L * ROUND);
}

static drl_size storm_size(long frame) {
    const uint32_t step = (uint32_t)(frame % ROUND);
    return (drl_size){1 + step * 37 % 200, 1 + step * 53 % 150};
}

static void resize_viewport(long frame) {
    const drl_size size = storm_size(frame);
    assert_ok(drl_viewport_resize(stage.viewport,
                                  (drl_size){size.width, frame % 10 == 5 ? 0 : size.height}));
}

static void resize_window(long frame) {
    test_window_resize(storm_size(frame));
}

static void soak_resizes(const char *backend, bool has_window) {
    open_counting(backend, has_window);
    drl_edit(stage.world, stage.camera, drl_camera)->msaa = true;
    drl_set(stage.world, stage_add(0, 0, 0), drl_sprite, .tint = drl_srgb(GREEN), .size = {{2, 2}});
    assert_flat(has_window ? resize_window : resize_viewport, 2L * ROUND, 2L * ROUND);
    if (has_window) {
        test_window_resize((drl_size){STAGE_SIZE, STAGE_SIZE});
    } else {
        assert_ok(drl_viewport_resize(stage.viewport, (drl_size){STAGE_SIZE, STAGE_SIZE}));
    }
    stage_draw();
    assert_shown(0, 0, GREEN);
    assert_shown(2, 0, BLACK);
    cr_assert_eq(test_driver_of(backend)->devices_made, 1);
}

Test(soak, resizes_on_vulkan) {
    soak_resizes("vulkan", false);
}

Test(soak, resizes_on_opengl) {
    soak_resizes("opengl", false);
}

Test(soak, resizes_of_a_vulkan_window) {
    soak_resizes("vulkan", true);
}

Test(soak, resizes_of_an_opengl_window) {
    soak_resizes("opengl", true);
}
