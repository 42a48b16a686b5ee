/* Shows a model file. R reads it again. */
#include "demo/demo.h"

#include <stdio.h>

typedef struct viewer {
    drl_loading loading; /* none once loading has ended */
    drl_model model;
    drl_entity root;
    drl_entity sun;
    drl_entity notice;
} viewer;

DRL_COMPONENT_DEFINE(viewer, .is_private = true);

/* Other renderers filter colour and alpha apart, so their cutouts have fringes. */
static void make_material_plain(const demo_stage *stage, drl_material material) {
    if (!material.generation) {
        return;
    }
    drl_material_desc desc = *drl_material_get(stage->assets, material);
    desc.is_unlit = desc.is_unlit || stage->reference == DEMO_REFERENCE_UNLIT;
    desc.color_map.sampler.alpha = DRL_ALPHA_STRAIGHT;
    drl_material_set(stage->assets, material, &desc);
}

static void make_plain(const demo_stage *stage, const drl_model_data *model) {
    for (uint32_t node = 0; node < model->node_count; node++) {
        const drl_mesh_data *mesh = drl_mesh_get(stage->assets, model->nodes[node].mesh);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            make_material_plain(stage, mesh->parts[part].material);
        }
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        make_material_plain(stage, model->materials[i]);
    }
}

static void remove_lights(drl_world *world, drl_entity root) {
    for (drl_entity entity = root; !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        drl_remove(world, entity, drl_directional_light);
        drl_remove(world, entity, drl_point_light);
        drl_remove(world, entity, drl_spot_light);
    }
}

static vec3s center_of(const drl_model_data *model) {
    return glms_vec3_center(model->bounds.min, model->bounds.max);
}

static float radius_of(const drl_model_data *model) {
    const float extent = glms_vec3_distance(model->bounds.min, model->bounds.max);
    return extent > 0 ? extent / 2 : 1;
}

/* Roughly how much of an entity's light reaches the model. */
static float light_from(const drl_world *world, drl_entity entity, const drl_model_data *model) {
    const drl_directional_light *sun = drl_get(world, entity, drl_directional_light);
    const drl_point_light *point = drl_get(world, entity, drl_point_light);
    const drl_spot_light *spot = drl_get(world, entity, drl_spot_light);
    drl_affine place;
    if ((!point && !spot) || drl_world_matrix_compute(world, entity, &place) != DRL_OK) {
        return sun ? sun->intensity : 0;
    }
    const float distance = fmaxf(glms_vec3_distance(drl_affine_position(&place), center_of(model)),
                                 radius_of(model) / 2);
    return (point ? point->intensity : spot->intensity) / (distance * distance);
}

/* Files give lights in physical units, which can be thousands of times what a screen shows. */
static void dim_lights(drl_world *world, drl_entity root, const drl_model_data *model) {
    const float brightest_shown = 4;
    float brightest = brightest_shown;
    for (drl_entity entity = root; !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        brightest = fmaxf(brightest, light_from(world, entity, model));
    }
    const float share = brightest_shown / brightest;
    for (drl_entity entity = root; !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        if (drl_has(world, entity, drl_directional_light)) {
            drl_edit(world, entity, drl_directional_light)->intensity *= share;
        } else if (drl_has(world, entity, drl_point_light)) {
            drl_edit(world, entity, drl_point_light)->intensity *= share;
        } else if (drl_has(world, entity, drl_spot_light)) {
            drl_edit(world, entity, drl_spot_light)->intensity *= share;
        }
    }
}

static void choose_clip(const demo_stage *stage, drl_animation *animation) {
    if (stage->holds_clip) {
        animation->clip = stage->clip;
        animation->time = stage->clip_time;
        animation->loops = false;
        animation->is_paused = true;
    } else if (!drl_app_is_headless(stage->app)) {
        animation->clip = 0;
    }
}

/* Spawns the model, and replaces the one that was shown. */
static drl_result spawn(const demo_stage *stage, viewer *state) {
    drl_world *world = stage->world;
    const drl_model_data *model = drl_model_get(stage->assets, state->model);
    if (stage->holds_clip && stage->clip != DRL_NO_CLIP && stage->clip >= model->clip_count) {
        return drl_fail(DRL_ERROR_NOT_FOUND, "%s: there is no clip %u for --animation: it has %u",
                        stage->model, stage->clip, model->clip_count);
    }
    const drl_entity root = drl_model_spawn(world, stage->assets, state->model);
    if (drl_entity_is_none(root)) {
        return drl_error_code();
    }
    if (stage->variant && drl_model_set_variant(world, root, stage->variant) != DRL_OK) {
        drl_destroy(world, root);
        return drl_fail(DRL_ERROR_NOT_FOUND, "%s: --variant: %s", stage->model,
                        model->variant_count > 0 ? drl_error_message() : "the model has none");
    }
    if (!drl_entity_is_none(state->root)) {
        drl_destroy(world, state->root);
    }
    state->root = root;
    if (model->clip_count > 0) {
        choose_clip(stage, drl_edit(world, root, drl_animation));
    }
    if (stage->reference == DEMO_NO_REFERENCE) {
        dim_lights(world, root, model);
    } else {
        remove_lights(world, root);
        make_plain(stage, model);
    }
    return DRL_OK;
}

static drl_result show_first(demo_stage *stage, viewer *state) {
    const drl_model_data *model = drl_model_get(stage->assets, state->model);
    if (!model || spawn(stage, state) != DRL_OK) {
        return drl_error_code();
    }
    drl_camera *camera = drl_edit(stage->world, stage->camera, drl_camera);
    if (!camera) {
        return drl_error_code();
    }
    const float radius = radius_of(model);
    const vec3s center = center_of(model);
    camera->near_plane = radius / 50;
    camera->far_plane = radius * 100;
    camera->ambient_occlusion_radius = radius / 4;
    const drl_size size = drl_viewport_size(drl_app_viewport(stage->app));
    const float tallness = size.height > size.width ? (float)size.height / (float)size.width : 1;
    const float distance = 2.8f * radius * tallness;
    if (drl_has(stage->world, state->sun, drl_directional_light)) {
        drl_edit(stage->world, state->sun, drl_directional_light)->shadow_distance =
            distance + 2 * radius;
    }
    demo_aim(stage->world, stage->camera,
             glms_vec3_muladds(drl_vec3(0.42f, 0.3f, 0.86f), distance, center), center);
    stage->adjust_camera(stage);
    return DRL_OK;
}

/* Shows a message in the middle of the window. */
static void show_notice(const demo_stage *stage, const viewer *state, const char *words) {
    const drl_size size = drl_viewport_size(drl_app_viewport(stage->app));
    drl_set(stage->world, state->notice, drl_transform,
            .position = drl_vec3((float)size.width / 2, (float)size.height / 2, 0));
    drl_set(stage->world, state->notice, drl_text, .text = words, .size = 20,
            .wrap_width = 0.9f * (float)size.width, .align = DRL_ALIGN_CENTER, .pivot.x = 0.5f,
            .pivot.y = 0.5f, .facing = DRL_FACING_SCREEN, .order = 100);
}

static void follow_loading(demo_stage *stage, viewer *state) {
    if (!drl_loading_is_done(stage->assets, state->loading)) {
        char words[1024];
        snprintf(words, sizeof(words), "Loading %.900s\n%.0f%%", stage->model,
                 100 * (double)drl_loading_progress(stage->assets, state->loading));
        show_notice(stage, state, words);
        return;
    }
    drl_remove(stage->world, state->notice, drl_text);
    state->model = drl_model_load_finish(stage->assets, state->loading);
    state->loading = (drl_loading){0};
    if (show_first(stage, state) != DRL_OK) {
        drl_log(DRL_LOG_ERROR, "%s", drl_error_message());
        stage->has_failed = true;
        drl_app_quit(stage->app);
    }
}

/* Reloads the model and spawns it again, since its node tree may have changed. */
static void reload(const demo_stage *stage, viewer *state) {
    if (drl_model_reload(stage->assets, state->model) == DRL_OK && spawn(stage, state) == DRL_OK) {
        drl_remove(stage->world, state->notice, drl_text);
        return;
    }
    drl_log(DRL_LOG_WARNING, "%s", drl_error_message());
    show_notice(stage, state, drl_error_message());
}

static void update(drl_span *span, const drl_tick *tick) {
    (void)span;
    demo_stage *stage = tick->user;
    viewer state = *drl_get(tick->world, DRL_SINGLETONS, viewer);
    if (state.loading.generation) {
        follow_loading(stage, &state);
    } else if (drl_input_pressed(drl_app_input(stage->app), DRL_KEY_R)) {
        reload(stage, &state);
    }
    *drl_edit(tick->world, DRL_SINGLETONS, viewer) = state;
}

drl_result demo_model(demo_stage *stage) {
    drl_world *world = stage->world;
    const bool is_plain = stage->reference != DEMO_NO_REFERENCE;
    const bool is_high_quality = demo_is_high_quality(stage);
    drl_set(world, demo_add_camera(stage, drl_vec3(0, 0, 1), glms_vec3_zero(), 0), drl_camera,
            .background = drl_srgb(0x404040), .tone_mapping = !is_plain,
            .msaa = !is_plain && is_high_quality, .anisotropy = is_plain ? 1 : DRL_MAX_ANISOTROPY);
    /* The renderers that a reference is compared with show no glass through glass. */
    if (is_plain &&
        drl_feature_remove(drl_app_viewport(stage->app), "glass_behind_glass") != DRL_OK) {
        return drl_error_code();
    }
    viewer state = {.notice = drl_create(world)};
    if (!stage->sky) {
        state.sun = demo_add_sun(world, drl_vec3(1, 2, 1.5f),
                                 DRL_MAKE(drl_directional_light, .casts_shadows = !is_plain,
                                          .shadow_cascades = is_high_quality ? 4 : 1));
    }
    if (stage->sky) {
        drl_set(world, drl_create(world), drl_sky,
                .image = drl_texture_load(stage->assets, stage->sky),
                .visibility.is_hidden = is_plain);
    } else if (!is_plain) {
        /* A neutral, invisible sky, which gives metals something to reflect. */
        drl_set(world, drl_create(world), drl_sky, .zenith = drl_srgb(0xC4C8D0),
                .horizon = drl_srgb(0xD8D8D8), .ground = drl_srgb(0x787470), .intensity = 0.8f,
                .visibility.is_hidden = true);
    }
    if (drl_error_code() != DRL_OK) {
        return drl_error_code();
    }
    if (stage->loads_in_background) {
        state.loading = drl_model_load_start(stage->assets, stage->model);
    } else {
        state.model = drl_model_load(stage->assets, stage->model);
        if (show_first(stage, &state) != DRL_OK) {
            return drl_error_code();
        }
        /* A successful load may still have set an error, such as for a missing texture. */
        drl_error_clear();
    }
    drl_put(world, DRL_SINGLETONS, viewer, &state);
    /* Before the update phase, so that a model is posed in the frame in which it appears. */
    drl_system_add(world,
                   &(drl_system_desc){
                       .name = "viewer", .phase = DRL_PHASE_INPUT, .run = update, .user = stage});
    return drl_error_code();
}
