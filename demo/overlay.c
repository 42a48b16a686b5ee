#include "demo/demo.h"

#include <stdio.h>

DRL_TAG_DEFINE(caption);

static void write_caption(drl_app *app, float frame_seconds, char *text, size_t size) {
    drl_viewport *viewport = drl_app_viewport(app);
    const drl_device *device = drl_viewport_device(viewport);
    size_t length = (size_t)snprintf(text, size, "%s on %s\n", device->backend->name, device->name);
    drl_pathway_info info;
    for (uint32_t i = 0; length < size && drl_pathway_at(viewport, i, &info); i++) {
        if (info.status == DRL_PATHWAY_CHOSEN) {
            length += (size_t)snprintf(text + length, size - length, "%s\n", info.name);
        }
    }
    const drl_frame_report report = drl_viewport_report(viewport);
    if (length < size) {
        snprintf(text + length, size - length,
                 "%.1f ms, %u of %u visible, %u draw calls\n"
                 "B: backend   H: hide   drag, scroll, WASD: camera",
                 (double)frame_seconds * 1000, report.visible, report.proxies, report.draw_calls);
    }
}

static void update_caption(drl_span *span, const drl_tick *tick) {
    const uint64_t frames_between_updates = 15;
    const drl_entity entity = drl_span_entity(span, 0);
    drl_text text = *drl_read(span, drl_text);
    char words[1024];
    const bool toggles = drl_key_pressed(drl_app_input(tick->user), DRL_KEY_H);
    if (toggles || (!text.visibility.hidden && tick->count % frames_between_updates == 0)) {
        write_caption(tick->user, tick->real_dt, words, sizeof(words));
        text.text = words;
        text.visibility.hidden ^= toggles;
        drl_put(tick->world, entity, drl_text, &text);
    }
}

static void take_keys(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_app *app = tick->user;
    drl_viewport *viewport = drl_app_viewport(app);
    if (drl_key_pressed(drl_app_input(app), DRL_KEY_ESCAPE)) {
        drl_app_quit(app);
    }
    if (drl_key_pressed(drl_app_input(app), DRL_KEY_B)) {
        const bool is_vulkan = strcmp(drl_viewport_device(viewport)->backend->name, "vulkan") == 0;
        if (drl_viewport_switch_backend(viewport, is_vulkan ? "opengl" : "vulkan") != DRL_OK) {
            drl_log(DRL_LOG_WARNING, "%s", drl_error_message());
        }
    }
}

void demo_add_overlay(demo_stage *stage, bool is_shown) {
    if (drl_app_is_headless(stage->app)) {
        return;
    }
    const drl_entity entity = demo_create_at(stage->world, drl_vec3(10, 8, 0), glms_vec3_one());
    drl_set(stage->world, entity, drl_text, .size = 13, .facing = DRL_FACING_SCREEN, .layer = 100,
            .visibility.hidden = !is_shown);
    drl_add_tag(stage->world, entity, caption);
    drl_system_add(stage->world, &(drl_system_desc){.name = "caption",
                                                    .reads = DRL_TYPES(drl_text),
                                                    .with = DRL_TYPES(caption),
                                                    .is_exclusive = true,
                                                    .run = update_caption,
                                                    .user = stage->app});
    /* Last in the frame, so that nothing after it finds the viewport without a device. */
    drl_system_add(stage->world, &(drl_system_desc){.name = "keys",
                                                    .phase = DRL_PHASE_LATE_UPDATE,
                                                    .run = take_keys,
                                                    .user = stage->app});
}
