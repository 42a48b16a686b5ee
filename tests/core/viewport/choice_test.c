#include "tests/support/stage.h"

NULL_STAGE_SUITE(choice);

DRL_TAG_DEFINE(blob);

typedef struct probe {
    bool fails;
    int starts;
    int stops;
    uint32_t drawn;
} probe;

static void describe(const void *component, drl_proxy *proxy, void *user) {
    (void)component;
    (void)user;
    proxy->bounds.radius = 1;
}

static drl_result start(const drl_pathway_context *context) {
    probe *self = context->user;
    self->starts++;
    return self->fails ? drl_fail(DRL_ERROR_DEVICE, "the driver sulks") : DRL_OK;
}

static void stop(const drl_pathway_context *context) {
    ((probe *)context->user)->stops++;
}

static drl_result draw(const drl_pathway_context *context, const drl_pass *pass,
                       const drl_batch *batch) {
    (void)pass;
    ((probe *)context->user)->drawn += batch->count;
    return DRL_OK;
}

static drl_kind add_blobs(void) {
    drl_add_tag(stage.world, stage_add(0, 0, 0), blob);
    drl_add_tag(stage.world, stage_add(100, 0, 0), blob);
    return drl_kind_add(stage.viewport,
                        &(drl_kind_desc){.component = DRL_TYPE(blob), .describe = describe});
}

static void add_probe(probe *self, drl_pathway_desc desc) {
    desc.user = self;
    desc.start = start;
    desc.stop = stop;
    desc.draw = draw;
    assert_ok(drl_pathway_add(stage.viewport, &desc));
}

static void assert_listed(const char *name, drl_pathway_status status, const char *reason) {
    drl_pathway_info info;
    for (uint32_t i = 0; drl_pathway_at(stage.viewport, i, &info); i++) {
        if (strcmp(info.name, name) == 0) {
            cr_assert(info.status == status && strstr(info.reason, reason), "%s: %d, %s", name,
                      info.status, info.reason);
            return;
        }
    }
    cr_assert_fail("%s is not listed", name);
}

Test(choice, the_best_pathway_that_can_run_and_starts_is_taken) {
    static probe probes[5] = {[1].fails = true};
    const drl_kind kind = add_blobs();
    add_probe(&probes[0], (drl_pathway_desc){
                              .kind = kind, .name = "foreign", .priority = 9, .backend = "metal"});
    add_probe(&probes[1], (drl_pathway_desc){.kind = kind, .name = "sulky", .priority = 8});
    add_probe(&probes[2],
              (drl_pathway_desc){.kind = kind, .name = "needy", .priority = 7, .needs = 1u << 30});
    add_probe(&probes[3], (drl_pathway_desc){.kind = kind, .name = "good", .priority = 6});
    add_probe(&probes[4], (drl_pathway_desc){.kind = kind, .name = "humble"});
    stage_draw();
    cr_assert(probes[3].drawn == 1 && probes[1].starts == 1 && probes[1].stops == 1 &&
              probes[4].starts == 0);
    cr_assert_eq(test_log_count("sulky gives way"), 1);
    assert_listed("foreign", DRL_PATHWAY_UNSUPPORTED, "metal");
    assert_listed("sulky", DRL_PATHWAY_UNSUPPORTED, "the driver sulks");
    assert_listed("needy", DRL_PATHWAY_UNSUPPORTED, "the device has no");
    assert_listed("good", DRL_PATHWAY_CHOSEN, "ranks highest");
    assert_listed("humble", DRL_PATHWAY_AVAILABLE, "good ranks higher");

    drl_pathway_force(stage.viewport, "sulky");
    assert_failure(DRL_ERROR_UNSUPPORTED, "the driver sulks");
    drl_pathway_force(stage.viewport, "absent");
    assert_failure(DRL_ERROR_NOT_FOUND, "humble");
    assert_ok(drl_pathway_force(stage.viewport, "humble"));
    stage_draw();
    cr_assert(probes[4].drawn == 1 && probes[3].stops == 1);
    assert_ok(drl_pathway_force(stage.viewport, NULL));
    assert_listed("good", DRL_PATHWAY_CHOSEN, "");
}

Test(choice, a_kind_with_no_pathway_is_skipped_and_reported_once) {
    add_blobs();
    stage_draw();
    cr_assert_eq(stage_draw().visible, 0);
    cr_assert_eq(test_log_count("no blob is drawn"), 1);
}

static drl_result emit_itself(const drl_pathway_context *context, const drl_batch *batch,
                              drl_emitter *emitter) {
    return drl_draw_as_untyped(emitter, NULL, NULL, DRL_TYPE(blob),
                               drl_proxy_parameters(context->proxies, batch->slots[0]));
}

Test(choice, a_pathway_that_lowers_to_its_own_kind_fails_by_name) {
    assert_ok(drl_pathway_add(
        stage.viewport,
        &(drl_pathway_desc){.kind = add_blobs(), .name = "loop", .emit = emit_itself}));
    cr_assert_eq(drl_viewport_draw(stage.viewport), DRL_ERROR_CONFLICT);
    cr_assert_str_eq(drl_viewport_report(stage.viewport).reason,
                     "pathway loop: it lowers blob to itself");
}

Test(choice, a_portable_pathway_cannot_cull_for_itself) {
    const drl_pathway_desc desc = {
        .kind = add_blobs(), .name = "both", .emit = emit_itself, .culls_itself = true};
    cr_assert_eq(drl_pathway_add(stage.viewport, &desc), DRL_ERROR_ARGUMENT);
    cr_assert_str_eq(drl_error_message(), "pathway both cannot both `emit` and cull for itself");
}

Test(choice, a_failed_switch_keeps_the_old_backend) {
    drl_add(stage.world, stage_add(0, 0, 0), drl_sprite);
    cr_assert_eq(drl_viewport_switch_backend(stage.viewport, "metal"), DRL_ERROR_NOT_FOUND);
    cr_assert_eq(stage_draw().draw_calls, 1);
}

typedef enum fake_sort {
    BROKEN,
    SOFTWARE,
    HARDWARE,
} fake_sort;

static drl_result open_fake(const drl_device_desc *desc, drl_device **device, void *user) {
    const fake_sort sort = *(const fake_sort *)user;
    if (sort == BROKEN || drl_null_backend()->open(desc, device, NULL) != DRL_OK) {
        return drl_fail(DRL_ERROR_DEVICE, "it is broken");
    }
    (*device)->is_software = sort == SOFTWARE;
    return DRL_OK;
}

static const char *chosen_among(fake_sort first, fake_sort second, const char *name) {
    fake_sort sorts[] = {first, second};
    drl_backend fakes[2];
    for (int i = 0; i < 2; i++) {
        fakes[i] = *drl_null_backend();
        fakes[i].name = i ? "second" : "first";
        fakes[i].is_only_by_name = false;
        fakes[i].open = open_fake;
        fakes[i].user = &sorts[i];
    }
    drl_viewport *viewport = drl_viewport_create(
        &(drl_viewport_desc){stage.world, stage.assets,
                             (const drl_backend *[]){&fakes[0], &fakes[1]}, 2, .backend = name});
    const char *chosen = viewport ? drl_viewport_device(viewport)->backend->name : "none";
    drl_viewport_destroy(viewport);
    return chosen;
}

Test(choice, auto_prefers_hardware_and_a_name_is_never_swapped) {
    cr_assert_str_eq(chosen_among(HARDWARE, HARDWARE, NULL), "first");
    cr_assert_str_eq(chosen_among(SOFTWARE, HARDWARE, NULL), "second");
    cr_assert_str_eq(chosen_among(SOFTWARE, SOFTWARE, "Auto"), "first");
    cr_assert_str_eq(chosen_among(SOFTWARE, BROKEN, NULL), "first");
    cr_assert_str_eq(chosen_among(BROKEN, SOFTWARE, NULL), "second");
    cr_assert_str_eq(chosen_among(BROKEN, HARDWARE, "FIRST"), "none");
    cr_assert_str_eq(chosen_among(BROKEN, BROKEN, NULL), "none");
    assert_failure(DRL_ERROR_DEVICE,
                   "first cannot run: it is broken; second cannot run: it is broken");
}
