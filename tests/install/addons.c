/* A ball falls to a floor while a long, and so streamed, sound plays. */
#include <drawlane/audio.h>
#include <drawlane/drawlane.h>
#include <drawlane/physics.h>

#include "require.h"

static drl_sound_clip make_hum(drl_assets *assets) {
    static float samples[(DRL_SOUND_STREAM_SECONDS + 1) * DRL_SOUND_MIN_RATE];
    for (uint32_t i = 0; i < DRL_COUNT_OF(samples); i++) {
        samples[i] = sinf((float)i);
    }
    return drl_sound_clip_create(assets,
                                 &(drl_sound_clip_desc){.samples = samples,
                                                        .frame_count = DRL_COUNT_OF(samples),
                                                        .rate = DRL_SOUND_MIN_RATE});
}

static float loudest(const drl_world *world) {
    uint32_t frame_count;
    const float *mixed = drl_audio_mixed(world, &frame_count);
    float peak = 0;
    for (uint32_t i = 0; i < 2 * frame_count; i++) {
        peak = fmaxf(peak, fabsf(mixed[i]));
    }
    return peak;
}

int main(void) {
    drl_world *world = drl_world_create();
    drl_assets *assets = drl_assets_create();
    REQUIRE(drl_physics_start(world, assets, NULL) == DRL_OK);
    REQUIRE(drl_audio_start(world, assets, &(drl_audio_desc){.is_loopback = true}) == DRL_OK);

    drl_set(world, drl_create(world), drl_collider, .shape = DRL_COLLIDER_BOX);
    const drl_entity ball = drl_create(world);
    drl_set(world, ball, drl_transform, .position.y = 3);
    drl_add(world, ball, drl_collider);
    drl_add(world, ball, drl_body);
    drl_set(world, ball, drl_sound, .clip = make_hum(assets));
    for (int frame = 0; frame < 120; frame++) {
        REQUIRE(drl_world_advance(world, 1.0 / 60) == DRL_OK);
    }
    REQUIRE(fabsf(drl_get(world, ball, drl_transform)->position.y - 1) < 0.05f);
    REQUIRE(loudest(world) > 0.1f);

    drl_world_destroy(world);
    drl_assets_destroy(assets);
    return 0;
}
