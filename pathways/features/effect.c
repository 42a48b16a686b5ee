/* drl_effect_add, which wraps a full-screen shader in a feature. */
#include <drawlane/effect.h>
#include <drawlane/graph.h>
#include <drawlane/memory.h>

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

typedef struct effect {
    drl_effect_desc desc;
    const drl_program_code *code;
    /* For the camera that is being built: `is_enabled` fills them, and `build` uses them. */
    alignas(max_align_t) unsigned char uniforms[];
} effect;

static bool is_enabled(const drl_view *view, void *user) {
    effect *self = user;
    memset(self->uniforms, 0, self->desc.uniform_size);
    return !self->desc.configure || self->desc.configure(view, self->uniforms, self->desc.user);
}

static void build(drl_graph *graph, const drl_view *view, void *user) {
    (void)view;
    const effect *self = user;
    drl_graph_effect(graph, &(drl_graph_pass_desc){
                                .name = self->code->name,
                                .code = self->code,
                                .uniforms = self->desc.uniform_size ? self->uniforms : NULL,
                                .uniform_size = self->desc.uniform_size,
                            });
}

static void destroy(void *user) {
    effect *self = user;
    drl_program_code_release(self->code);
    drl_free(self);
}

static bool has_feature(const drl_viewport *viewport, const char *name) {
    for (uint32_t i = 0; drl_feature_at(viewport, i); i++) {
        if (strcmp(drl_feature_at(viewport, i), name) == 0) {
            return true;
        }
    }
    return false;
}

static drl_result add_feature(drl_viewport *viewport, effect *self) {
    char name[256];
    const int longest = sizeof(name) - 16; /* leaves room for the number */
    snprintf(name, sizeof(name), "%.*s", longest, self->code->name);
    for (uint32_t number = 2; has_feature(viewport, name); number++) {
        snprintf(name, sizeof(name), "%.*s %u", longest, self->code->name, number);
    }
    return drl_feature_add(viewport, &(drl_feature_desc){.name = name,
                                                         .stage = DRL_AT_EFFECTS,
                                                         .order = self->desc.order,
                                                         .needs = DRL_CAN_RUN_PACKETS,
                                                         .is_enabled = is_enabled,
                                                         .build = build,
                                                         .destroy = destroy,
                                                         .user = self});
}

drl_result drl_effect_add(drl_viewport *viewport, const drl_effect_desc *desc) {
    drl_effect_desc own = {0};
    if (desc) {
        /* A program that was built against an earlier release gives a shorter descriptor. */
        memcpy(&own, desc, desc->size != 0 && desc->size < sizeof(own) ? desc->size : sizeof(own));
    }
    if (!own.code || !own.code->name || own.uniform_size > DRL_MAX_UNIFORM_SIZE) {
        return drl_fail(DRL_ERROR_ARGUMENT,
                        "an effect needs code with a name, and has at most %d bytes of uniforms",
                        DRL_MAX_UNIFORM_SIZE);
    }
    effect *self = drl_allocate(1, sizeof(*self) + own.uniform_size);
    if (!self) {
        return DRL_ERROR_MEMORY;
    }
    self->desc = own;
    self->code = drl_program_code_retain(own.code);
    const drl_result result = self->code ? add_feature(viewport, self) : DRL_ERROR_MEMORY;
    if (result != DRL_OK) {
        destroy(self);
    }
    return result;
}
