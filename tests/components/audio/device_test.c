/* Real, absent and lost devices. OpenAL's null and wave drivers stand in for speakers: they mix on
 * a thread of their own, by the wall clock. */
#include "tests/components/audio/studio.h"

#include "core/assets/file.h"
#include "tests/support/files.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(audio_device, .init = studio_open_bare, .fini = studio_close);

static const drl_audio_desc loopback = {.is_loopback = true};

static void write_setting(const char *variable, const char *name, const char *text) {
    setenv(variable, test_write_file(name, text, strlen(text)).text, 1);
}

/* ALSA is the only driver, and knows of no device. */
static void take_away_devices(void) {
    setenv("ALSOFT_DRIVERS", "alsa", 1);
    write_setting("ALSA_CONFIG_PATH", "alsa.conf", "# nothing\n");
}

static void play_into_a_file(void) {
    char settings[1024];
    snprintf(settings, sizeof(settings),
             "[general]\nchannels = stereo\nsample-type = int16\nfrequency = 48000\n"
             "[wave]\nfile = %s\n",
             test_scratch_path("out.wav").text);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    write_setting("ALSOFT_CONF", "alsoft.conf", settings);
}

/* Plays one script in `studio.world` and in a loopback world, and compares them in each frame. */
static void assert_same_world_as_with_loopback(void) {
    drl_world *worlds[] = {studio.world, drl_world_create()};
    assert_ok(drl_audio_start(worlds[1], studio.assets, &loopback));
    const drl_sound sounds[] = {
        DRL_MAKE(drl_sound, .clip = studio_tone(400, 0.3, 1), .pitch = 1.1f),
        DRL_MAKE(drl_sound, .clip = studio_tone(400, 0.2, 1), .loops = true),
        DRL_MAKE(drl_sound, .clip = studio_tone(400, 11, 1), .ignores_pause = true, .time = 10),
    };
    drl_entity entities[DRL_COUNT_OF(sounds)];
    for (int i = 0; i < 2; i++) {
        assert_ok(drl_create_many(worlds[i], DRL_COUNT_OF(sounds),
                                  &(drl_value)DRL_VALUE_EACH(drl_sound, sounds), 1, entities));
    }
    for (int frame = 0; frame < 60; frame++) {
        for (int i = 0; i < 2; i++) {
            drl_world_set_paused(worlds[i], frame % 10 > 6);
            assert_ok(drl_sound_play(worlds[i], .clip = sounds[0].clip));
            assert_ok(drl_world_advance(worlds[i], 0.007 * (frame % 7)));
        }
        for (size_t i = 0; i < DRL_COUNT_OF(entities); i++) {
            cr_assert_arr_eq(drl_get(worlds[0], entities[i], drl_sound),
                             drl_get(worlds[1], entities[i], drl_sound), sizeof(drl_sound));
        }
        usleep(2000);
    }
    cr_assert_not(drl_get(worlds[0], entities[0], drl_sound)->is_playing);
    cr_assert_gt(drl_get(worlds[0], entities[1], drl_sound)->time, 0);
    cr_assert_not(drl_get(worlds[0], entities[2], drl_sound)->is_playing);
    drl_world_destroy(worlds[1]);
}

Test(audio_device, with_none_there_is_one_log_line_and_the_same_world) {
    take_away_devices();
    const test_path errors = test_write_file("errors.txt", "", 0);
    const int kept = dup(STDERR_FILENO);
    const int file = open(errors.text, O_WRONLY);
    dup2(file, STDERR_FILENO);
    const drl_result result = drl_audio_start(studio.world, studio.assets, NULL);
    fputs("mine", stderr);
    dup2(kept, STDERR_FILENO);
    close(kept);
    close(file);
    assert_ok(result);
    cr_assert_eq(drl_error_code(), DRL_OK);
    struct stat status;
    cr_assert_eq(stat(errors.text, &status), 0);
    cr_assert_eq(status.st_size, 4, "only the test's own text reaches standard error");

    assert_same_world_as_with_loopback();
    assert_ok(drl_audio_set_volume(studio.world, DRL_SOUND_MASTER, 0.5f));
    cr_assert(test_log_count("") == 1 && test_log_count("no sound") == 1);
}

Test(audio_device, one_that_runs_by_its_own_clock_gives_the_same_world) {
    assert_ok(drl_audio_start(studio.world, studio.assets, NULL));
    assert_same_world_as_with_loopback();
    cr_assert_eq(test_log_count(""), 0, "%s", test_log_last());
    uint32_t frame_count = 1;
    cr_assert(!drl_audio_mixed(studio.world, &frame_count) && frame_count == 0);
    assert_failure(DRL_ERROR_CONFLICT, "loopback");
}

static off_t written_size(void) {
    struct stat status;
    return stat(test_scratch_path("out.wav").text, &status) == 0 ? status.st_size : 0;
}

Test(audio_device, one_that_runs_by_its_own_clock_plays_the_tone) {
    play_into_a_file();
    assert_ok(drl_audio_start(studio.world, studio.assets, NULL));
    studio_hum(400, 2);
    assert_ok(drl_world_advance(studio.world, 0.01));
    const off_t wanted = written_size() + (off_t)RATE * 2;
    for (int waits = 0; waits < 2000 && written_size() < wanted; waits++) {
        usleep(10000);
    }
    drl_blob file;
    assert_ok(drl_file_read(test_scratch_path("out.wav").text, &file));
    studio.frame_count = RATE / 4;
    studio.tape = drl_allocate(RATE / 2, sizeof(float));
    const int16_t *samples = (const int16_t *)file.data + file.size / 4 * 2 - RATE / 2;
    for (int i = 0; i < RATE / 2; i++) {
        studio.tape[i] = (float)samples[i] / 32768;
    }
    drl_free(file.data);
    assert_level(LEFT, 400, 0.5);
    assert_level(RIGHT, 800, 0.5);
}

Test(audio_device, one_that_is_lost_is_reported_once_and_sounds_go_on) {
    play_into_a_file();
    setenv("ALSOFT_LOGLEVEL", "0", 1);
    assert_ok(drl_audio_start(studio.world, studio.assets, NULL));
    const drl_entity hum = studio_hum(400, 2);
    drl_sound_play(studio.world, .clip = studio_tone(400, 11, 1));
    assert_ok(drl_world_advance(studio.world, 0.125));

    /* The driver gives up when its file cannot grow. */
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 1, .rlim_max = limit.rlim_max});
    for (int waits = 0; waits < 2000 && test_log_count("") == 0; waits++) {
        drl_world_advance(studio.world, 0.25);
        usleep(10000);
    }
    setrlimit(RLIMIT_FSIZE, &limit);
    drl_edit(studio.world, hum, drl_sound)->time = 0;
    assert_ok(drl_world_advance(studio.world, 0.125));
    cr_assert_eq(drl_get(studio.world, hum, drl_sound)->time, 0.125);
    cr_assert(test_log_count("") == 1 && test_log_count("device is gone") == 1);
}

Test(audio_device, two_worlds_hear_only_their_own_sounds) {
    drl_world *other = drl_world_create();
    assert_ok(drl_audio_start(other, studio.assets, &loopback));
    assert_ok(drl_audio_start(studio.world, studio.assets, &loopback));
    drl_sound_play(other, .clip = studio_tone(600, 1, 2));
    studio_hum(400, 2);
    studio_listen();
    assert_ok(drl_world_advance(other, 0.01));
    uint32_t frame_count = 0;
    cr_assert_float_eq(drl_audio_mixed(other, &frame_count)[40], 0.5, 1e-5, "its first crest");
    cr_assert_eq(frame_count, 480);
    drl_world_destroy(other);
    studio_listen();
    assert_level(LEFT, 400, 0.5);
    assert_level(LEFT, 600, 0);
}

Test(audio_device, sound_is_started_once_and_before_it_is_set) {
    assert_ok(drl_sound_play(studio.world, .clip = studio_tone(400, 1, 1)));
    drl_audio_set_volume(studio.world, DRL_SOUND_MASTER, 1);
    assert_failure(DRL_ERROR_CONFLICT, "drl_audio_start");
    assert_ok(drl_audio_start(studio.world, studio.assets, &loopback));
    drl_audio_start(studio.world, studio.assets, &loopback);
    assert_failure(DRL_ERROR_CONFLICT, "already");
    studio_record_frames(70, 1.0 / 70);
    cr_assert_eq(studio.frame_count, RATE);
    assert_silence();
}
