/* An app on a backend that loses its device once, and then refuses new ones for a while. */
#include "tests/support/check.h"

#include <drawlane/drawlane.h>

#include <unistd.h>

static int frames_begun;
static int refusals;
static int refusals_after_loss;
static int updates;

static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    if (refusals > 0) {
        refusals--;
        return drl_fail(DRL_ERROR_DEVICE, "the driver is being reset");
    }
    assert_ok(drl_null_backend()->open(desc, device, user));
    (*device)->is_software = false;
    return DRL_OK;
}

static drl_result begin_frame(drl_device *device, const drl_frame *frame) {
    if (++frames_begun == 3) {
        device->is_lost = true;
        refusals = refusals_after_loss;
        return drl_fail(DRL_ERROR_DEVICE, "the device is lost");
    }
    return drl_null_backend()->begin_frame(device, frame);
}

static void count_update(drl_span *span, const drl_tick *tick) {
    (void)span;
    cr_assert_not_null(drl_viewport_device(drl_app_viewport(tick->user)));
    updates++;
}

static int run_with(int refusal_count) {
    drl_backend shaky = *drl_null_backend();
    shaky.name = "shaky";
    shaky.open = open_device;
    shaky.begin_frame = begin_frame;
    refusals_after_loss = refusal_count;
    char *arguments[] = {"test", "--headless", "--frames=6", "--backend=shaky"};
    drl_app *app = drl_app_create(&(drl_app_desc){.backends = (const drl_backend *[]){&shaky},
                                                  .backend_count = 1,
                                                  .argc = DRL_COUNT_OF(arguments),
                                                  .argv = arguments});
    cr_assert_not_null(app);
    drl_add(drl_app_world(app), drl_create(drl_app_world(app)), drl_camera);
    drl_system_add(drl_app_world(app), &(drl_system_desc){.run = count_update, .user = app});
    return drl_app_run(app);
}

Test(app_loss, the_game_waits_out_a_reset_and_goes_on) {
    cr_assert_eq(run_with(3), 0);
    cr_assert(refusals == 0 && updates == 6);
}

Test(app_loss, a_device_that_never_comes_back_ends_the_run) {
    cr_assert_eq(run_with(INT32_MAX), 1);
    cr_assert_eq(updates, 3);
}

Test(app_loss, a_backend_that_was_passed_over_leaves_no_error_behind) {
    drl_backend absent = *drl_null_backend();
    drl_backend present = absent;
    absent.name = "absent";
    absent.open = open_device;
    absent.is_only_by_name = false;
    present.is_only_by_name = false;
    refusals = 1;
    drl_world *world = drl_world_create();
    drl_assets *assets = drl_assets_create();
    drl_error_clear();
    drl_viewport *viewport = drl_viewport_create(
        &(drl_viewport_desc){.world = world,
                             .assets = assets,
                             .backends = (const drl_backend *[]){&absent, &present},
                             .backend_count = 2,
                             .size = {8, 8}});
    cr_assert(viewport && refusals == 0);
    cr_assert_eq(drl_error_code(), DRL_OK, "%s", drl_error_message());
    drl_viewport_destroy(viewport);
    drl_world_destroy(world);
    drl_assets_destroy(assets);
}

/* Gives the name of the backend that draws after the loss. The null device counts as software. */
static const char *draw_through_loss_beside_software(int refusal_count) {
    drl_backend shaky = *drl_null_backend();
    shaky.is_only_by_name = false;
    drl_backend slow = shaky;
    shaky.name = "shaky";
    shaky.open = open_device;
    shaky.begin_frame = begin_frame;
    slow.name = "slow";
    refusals_after_loss = refusal_count;
    const drl_viewport_desc desc = {.world = drl_world_create(),
                                    .assets = drl_assets_create(),
                                    .backends = (const drl_backend *[]){&shaky, &slow},
                                    .backend_count = 2,
                                    .size = {8, 8}};
    drl_viewport *viewport = drl_viewport_create(&desc);
    for (int drawn = 0, tries = 0; drawn < 4; tries++) {
        cr_assert_lt(tries, 2000);
        const drl_result result = drl_viewport_draw(viewport);
        cr_assert(result == DRL_OK || result == DRL_ERROR_DEVICE);
        drawn += result == DRL_OK;
        usleep(10000);
    }
    const char *name = drl_viewport_device(viewport)->backend->name;
    drl_viewport_destroy(viewport);
    drl_world_destroy(desc.world);
    drl_assets_destroy(desc.assets);
    return name;
}

Test(app_loss, hardware_that_resets_is_not_swapped_for_software) {
    cr_assert_str_eq(draw_through_loss_beside_software(1), "shaky");
    cr_assert_eq(refusals, 0);
    cr_assert_gt(frames_begun, 4);
}

Test(app_loss, software_takes_over_from_hardware_that_stays_away) {
    cr_assert_str_eq(draw_through_loss_beside_software(INT32_MAX), "slow");
}
