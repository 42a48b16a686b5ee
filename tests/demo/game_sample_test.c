/* What a saved game of each released version holds must open for ever. Never save the file again.
 */
#include "tests/support/log.h"
#include "tests/support/play.h"

#include <drawlane/audio.h>
#include <drawlane/physics.h>

#include <stdlib.h>

Test(game_sample, the_components_of_games_open_from_version_1) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    drl_app *app = play_open("frames 1", "");
    drl_world *world = drl_app_world(app);
    drl_assets *assets = drl_app_assets(app);
    assert_ok(drl_physics_start(world, assets, NULL));
    assert_ok(drl_audio_start(world, assets, &(drl_audio_desc){.is_loopback = true}));
    test_log_capture();
    const drl_scene_data *scene = drl_scene_get(
        assets, drl_scene_load(world, assets, "tests/data/scene_v1/behaviour.json", NULL));
    cr_assert_not_null(scene, "%s", drl_error_message());
    cr_assert_eq(scene->unknown_count, 0, "%s", test_log_last());

    const drl_entity ship = scene->roots[0];
    const drl_body *body = drl_get(world, ship, drl_body);
    cr_assert(body->type == DRL_BODY_KINEMATIC && body->angular_velocity.y == 3);
    const drl_collider *collider = drl_get(world, ship, drl_collider);
    cr_assert(collider->shape == DRL_COLLIDER_CAPSULE && collider->collides_with == ~1u);
    const drl_controller *controller = drl_get(world, ship, drl_controller);
    cr_assert_str_eq(controller->actions[0].name, "fire");
    cr_assert(controller->gamepad == 2 && controller->actions[0].state.value == 0.5f);
    const drl_sound *sound = drl_get(world, ship, drl_sound);
    cr_assert(sound->group == DRL_SOUND_MUSIC && drl_has(world, ship, drl_sound_listener));
    assert_floats(drl_sound_clip_get(assets, sound->clip)->samples, 0, 0.5f, -0.5f);
    cr_assert_str_eq(drl_get(world, ship, drl_script)->name, "pilot");
    cr_assert_eq(drl_get(world, ship, drl_timer)->interval, 1.5);
    drl_app_destroy(app);
}
