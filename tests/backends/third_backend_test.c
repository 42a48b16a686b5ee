/* A backend under a new name gets every built-in kind, with no pathway of its own. */
#include "core/device/layer.h"
#include "tests/faults/cast.h"

#include <drawlane/gpu.h>

#include <stdio.h>

TestSuite(third_backend, .fini = stage_close);

static char drawn_programs[4096]; /* their names, each between angle brackets */

static drl_result note_packet(drl_device *device, const drl_gpu_packet *packet) {
    (void)device;
    const size_t length = strlen(drawn_programs);
    snprintf(drawn_programs + length, sizeof(drawn_programs) - length, "<%s>",
             packet->program->code->name);
    return DRL_OK;
}

/* The null backend's calls stand in for those of a graphics API. */
static drl_result open_third(const drl_device_desc *desc, drl_device **device, void *user) {
    static drl_gpu_api api;
    const drl_result result = drl_null_backend()->open(desc, device, user);
    cr_assert_eq(result, DRL_OK);
    api = (*device)->layer->objects.api;
    api.draw = note_packet;
    api.dispatch = note_packet;
    drl_gpu_stop(*device);
    return drl_gpu_start(*device, desc, &api, 256);
}

static drl_entity add_drawable(const char *kind, cast_assets assets) {
    const drl_entity entity = stage_add(0, 0, 0);
    cast_give(entity, kind, assets);
    assert_ok(drl_world_advance(stage.world, 0.01));
    return entity;
}

Test(third_backend, every_kind_is_drawn_by_packets) {
    drl_backend third = *drl_null_backend();
    third.name = "third";
    third.open = open_third;
    stage_open_on(&third);
    char chosen[512] = "";
    drl_pathway_info info;
    for (uint32_t i = 0; drl_pathway_at(stage.viewport, i, &info); i++) {
        const size_t length = strlen(chosen);
        if (info.status == DRL_PATHWAY_CHOSEN) {
            snprintf(chosen + length, sizeof(chosen) - length, "%s ", info.name);
        }
    }
    /* Text is drawn as triangles on every backend. */
    cr_assert_str_eq(chosen, "sprite.third.instanced static_mesh.third.merged "
                             "dynamic_mesh.third.streamed skeletal_mesh.third.skinned "
                             "particles.third.compute lines.third points.third sky.third "
                             "triangles.third text.portable ");

    const struct {
        const char *kind;
        const char *programs;
    } expected[CAST_KIND_COUNT] = {
        {"sprite", "<sprite_instanced>"},
        {"static_mesh", "<mesh>"},
        {"dynamic_mesh", "<mesh>"},
        {"skeletal_mesh", "<mesh>"},
        {"particles", "<particle_motion><particle_quads>"},
        {"lines", "<strokes>"},
        {"points", "<strokes>"},
        {"text", "<triangles>"},
        {"triangles", "<triangles>"},
        {"sky", "<sky>"},
    };
    const cast_assets assets = cast_assets_create(GREEN, 1);
    for (uint32_t i = 0; i < CAST_KIND_COUNT; i++) {
        const drl_entity entity = add_drawable(expected[i].kind, assets);
        drawn_programs[0] = 0;
        stage_draw();
        cr_assert_str_eq(drawn_programs, expected[i].programs, "%s: %s", expected[i].kind,
                         drawn_programs);
        assert_ok(drl_destroy(stage.world, entity));
    }
    drl_edit(stage.world, stage.camera, drl_camera)->tone_mapping = true;
    drawn_programs[0] = 0;
    stage_draw();
    cr_assert_str_eq(drawn_programs, "<tone_mapping>");
}

Test(third_backend, a_real_api_under_a_new_name_draws_every_kind) {
    drl_backend third = *drl_opengl_backend();
    third.name = "third";
    stage_open_on(&third);
    const cast_assets assets = cast_assets_create(GREEN, 1);
    for (uint32_t i = 0; i < CAST_KIND_COUNT; i++) {
        const drl_entity entity = add_drawable(cast_kinds[i], assets);
        stage_draw();
        /* Lines and points lie on the square's corners. */
        const bool is_stroke =
            drl_has(stage.world, entity, drl_lines) || drl_has(stage.world, entity, drl_points);
        assert_shown(is_stroke ? 0.5f : 0, is_stroke ? 0.4f : 0, GREEN);
        assert_shown(3, 3, drl_has(stage.world, entity, drl_sky) ? GREEN : BLACK);
        assert_ok(drl_destroy(stage.world, entity));
    }
}
