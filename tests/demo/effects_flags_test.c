#include "tests/support/programs.h"
#include "tests/support/stage.h"

NULL_STAGE_SUITE(demo_effects);

#define DEMO "drawlane-demo --headless --backend null --frames 1 "

static void assert_graph_has_all_effects(void) {
    const test_outcome *outcome =
        test_run("for name in ambient_occlusion bloom fxaa tone_mapping; "
                 "do grep -q \"solid.* $name\" frame.dot || exit 1; done");
    cr_assert_eq(outcome->status, 0);
}

Test(demo_effects, flags_turn_them_on_and_a_saved_scene_keeps_them) {
    assert_quiet_success(test_run(DEMO "--scene cubes --count 9 --bloom --ambient-occlusion --fxaa "
                                       "--tone-mapper agx --save a.json --dump-graph frame.dot"));
    assert_graph_has_all_effects();
    assert_quiet_success(
        test_run("rm frame.dot && grep -q '\"tone_mapper\": \"agx\"' a.json && " DEMO
                 "--load a.json --dump-graph frame.dot"));
    assert_graph_has_all_effects();
    assert_one_message(test_run(DEMO "--tone-mapper reinhard"), 2, "--tone-mapper",
                       "neutral, agx or aces");
}
