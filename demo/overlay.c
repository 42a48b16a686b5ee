#include "demo/demo.h"

#include <stdarg.h>
#include <stdio.h>

typedef enum detail {
    DETAIL_NONE,
    DETAIL_PATHWAYS,
    DETAIL_TIMES,
    DETAIL_COUNT,
} detail;

typedef struct caption {
    detail shown;
} caption;

DRL_COMPONENT_DEFINE(caption);

typedef struct words {
    char text[2048];
} words;

static void DRL_PRINTF(2) append(words *to, const char *format, ...) {
    const size_t length = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + length, sizeof(to->text) - length, format, arguments);
    va_end(arguments);
}

static void write_pathways(drl_viewport *viewport, words *to) {
    drl_pathway_info info;
    for (uint32_t i = 0; drl_pathway_at(viewport, i, &info); i++) {
        if (info.status == DRL_PATHWAY_CHOSEN) {
            append(to, "%s\n", info.name);
        }
    }
}

static void write_times(const drl_frame_times *times, words *to) {
    const double ms = 1000;
    append(
        to, "transforms %.2f ms\nregistering %.2f\nplanning %.2f\nuploading %.2f\ndrawing %.2f\n",
        ms * (double)times->transforms, ms * (double)times->registering,
        ms * (double)times->planning, ms * (double)times->uploading, ms * (double)times->drawing);
    for (const drl_pass_time *pass = times->passes; pass < times->passes + times->pass_count;
         pass++) {
        append(to, "    %s %.2f", pass->name, ms * (double)pass->cpu_seconds);
        if (pass->gpu_seconds >= 0) {
            append(to, ", device %.2f", ms * (double)pass->gpu_seconds);
        }
        append(to, "\n");
    }
}

static void write_caption(drl_viewport *viewport, detail shown, float frame_seconds, words *to) {
    const drl_device *device = drl_viewport_device(viewport);
    const drl_frame_report report = drl_viewport_report(viewport);
    append(to, "%s on %s\n", device->backend->name, device->name);
    if (shown == DETAIL_TIMES) {
        write_times(drl_viewport_times(viewport), to);
    } else {
        write_pathways(viewport, to);
    }
    if (report.passes > 0) {
        append(to, "%.1f ms, %u of %u visible, %u draw calls\n", (double)frame_seconds * 1000,
               report.visible, report.proxies, report.draw_calls);
    }
    append(to, "B: backend   H: times, hide   R: reload a model   drag, scroll, WASD: camera");
}

static void update_caption(drl_span *span, const drl_tick *tick) {
    const uint64_t frames_between_updates = 15;
    drl_viewport *viewport = drl_app_viewport(tick->user);
    caption *state = drl_write(span, caption);
    drl_text text = *drl_read(span, drl_text);
    const bool turns = drl_key_pressed(drl_app_input(tick->user), DRL_KEY_H);
    if (turns) {
        state->shown = (state->shown + 1) % DETAIL_COUNT;
        drl_viewport_time_device(viewport, state->shown == DETAIL_TIMES);
    }
    const bool is_due = tick->count % frames_between_updates == 0 || tick->real_dt > 0.1f;
    if (turns || (state->shown != DETAIL_NONE && is_due)) {
        words written = {""};
        write_caption(viewport, state->shown, tick->real_dt, &written);
        text.text = written.text;
        text.visibility.hidden = state->shown == DETAIL_NONE;
        drl_put(tick->world, drl_span_entity(span, 0), drl_text, &text);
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
    drl_set(stage->world, entity, caption, .shown = is_shown ? DETAIL_PATHWAYS : DETAIL_NONE);
    drl_system_add(stage->world, &(drl_system_desc){.name = "caption",
                                                    .reads = DRL_TYPES(drl_text),
                                                    .writes = DRL_TYPES(caption),
                                                    .is_exclusive = true,
                                                    .run = update_caption,
                                                    .user = stage->app});
    /* Last in the frame, so that nothing after it finds the viewport without a device. */
    drl_system_add(stage->world, &(drl_system_desc){.name = "keys",
                                                    .phase = DRL_PHASE_LATE_UPDATE,
                                                    .run = take_keys,
                                                    .user = stage->app});
}
