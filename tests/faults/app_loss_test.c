/* An app on a backend that loses its device once, and then refuses new ones for a while. */
#include "tests/support/check.h"

#include <drawlane/drawlane.h>

static int frames_begun;
static int refusals;
static int refusals_after_loss;
static int updates;

static drl_result open_device(const drl_device_desc *desc, drl_device **device, void *user) {
    if (refusals > 0) {
        refusals--;
        return drl_fail(DRL_ERROR_DEVICE, "the driver is being reset");
    }
    return drl_null_backend()->open(desc, device, user);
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
