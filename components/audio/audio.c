/* The public audio calls, and the lifetime of a world's player. */
#include "components/audio/components.h"
#include "components/audio/mix.h"
#include "components/audio/voice_sync.h"
#include "core/assets/store/store.h"
#include "core/base/try.h"
#include "core/ecs/system.h"

#include <drawlane/events.h>
#include <drawlane/log.h>

#include <math.h>

/* Seconds between attempts to reopen a lost device. An attempt can stall the frame and makes the
 * sound system print errors, so the interval doubles each time. */
static const double first_reopen_interval = 0.25;
static const double longest_reopen_interval = 8;

/* A request to play a sound once. It is an event, so that a system on any thread can make one. */
typedef struct drl_one_shot {
    drl_sound sound;
    vec3s position;
} drl_one_shot;

DRL_EVENT_DEFINE(drl_one_shot, .is_private = true);

/* On the singleton entity. Owns the world's player. */
typedef struct drl_player_link {
    drl_player *player;
} drl_player_link;

static void close_device(drl_player *player) {
    if (!player->device.context) {
        return;
    }
    ALCcontext *previous = drl_audio_device_enter(&player->device);
    for (uint32_t i = 0; i < player->voices.count; i++) {
        drl_voice_release_source(&player->voices.items[i]);
    }
    drl_sound_buffers_free(&player->buffers);
    drl_audio_device_leave(previous);
    drl_audio_device_close(&player->device);
}

static void destroy_player(drl_player *player) {
    if (player) {
        close_device(player);
        drl_query_destroy(player->sounds);
        drl_query_destroy(player->listeners);
        DRL_ARRAY_FREE(&player->voices);
        DRL_ARRAY_FREE(&player->voice_numbers);
        DRL_ARRAY_FREE(&player->requests);
        drl_assets_end_hold(player->assets);
        drl_free(player);
    }
}

static void destroy_link(drl_world *world, drl_entity entity, void *value, void *user) {
    (void)world;
    (void)entity;
    (void)user;
    destroy_player(((drl_player_link *)value)->player);
}

static drl_result set_up(drl_world *world, void *user);

DRL_COMPONENT_DEFINE(drl_player_link, .is_private = true, .destroy = destroy_link, .setup = set_up,
                     .required = DRL_TYPES(drl_audio_started));

static drl_player *find_player(const drl_world *world) {
    const drl_player_link *link = drl_get(world, DRL_SINGLETONS, drl_player_link);
    return link ? link->player : NULL;
}

static drl_player *require_player(const drl_world *world) {
    drl_player *player = find_player(world);
    if (!player) {
        drl_fail(DRL_ERROR_CONFLICT, "the world's sound is out of reach: drl_audio_start has not "
                                     "been called, or this system is not exclusive");
    }
    return player;
}

/* While there is no device, sounds keep advancing by the world's clock, and resume from there on
 * the new device. */
static void replace_lost_device(drl_player *player, double real_seconds) {
    drl_audio_device *device = &player->device;
    player->since_reopen += real_seconds;
    if (device->context && drl_audio_device_is_lost(device)) {
        drl_log(DRL_LOG_WARNING, "the audio device is gone: there is no sound until another opens");
        close_device(player);
        /* A device that is lost as soon as it opens counts as a failed try. */
        if (player->reopen_interval == 0 || player->since_reopen > longest_reopen_interval) {
            player->reopen_interval = first_reopen_interval;
        }
        player->since_reopen = 0;
    }
    if (device->context || player->reopen_interval == 0 ||
        player->since_reopen < player->reopen_interval) {
        return;
    }
    player->since_reopen = 0;
    player->reopen_interval = fmin(player->reopen_interval * 2, longest_reopen_interval);
    if (drl_audio_device_open(device, false) == DRL_OK && device->context) {
        drl_log(DRL_LOG_INFO, "an audio device has opened, and sound goes on");
    }
}

static void run_frame(drl_span *span, const drl_tick *tick) {
    (void)span;
    drl_player *player = find_player(tick->world);
    if (!player) {
        return;
    }
    drl_audio_device *device = &player->device;
    if (!device->is_loopback) {
        replace_lost_device(player, (double)tick->real_dt);
    }
    if (!device->context) {
        drl_player_sync(player, tick);
        return;
    }
    ALCcontext *previous = drl_audio_device_enter(device);
    drl_player_sync(player, tick);
    drl_player_mix(player, tick);
    drl_audio_device_leave(previous);
    if (device->is_loopback && drl_audio_device_mix(device, (double)tick->real_dt) != DRL_OK) {
        drl_log(DRL_LOG_ERROR, "a frame's sound was not mixed: %s", drl_error_message());
    }
}

static void take_one_shot(const drl_event *event, void *user) {
    (void)user;
    const drl_one_shot *shot = drl_event_read(event, drl_one_shot);
    const vec3s *position = shot->sound.is_placed ? &shot->position : NULL;
    drl_player *player = find_player(event->world);
    if (player && drl_player_add_one_shot(player, &shot->sound, position) != DRL_OK) {
        drl_log(DRL_LOG_WARNING, "a one-shot sound is silent: %s", drl_error_message());
    }
}

static drl_result set_up(drl_world *world, void *user) {
    (void)user;
    const drl_system system = drl_system_add(
        world,
        &(drl_system_desc){.name = "sounds", .phase = DRL_PHASE_LATE_UPDATE, .run = run_frame});
    const drl_listener_desc listener = {.type = DRL_TYPE(drl_one_shot), .call = take_one_shot};
    if (system.id && drl_listener_add(world, &listener).generation) {
        drl_system_set_moves_nothing(world, system);
        return DRL_OK;
    }
    if (system.id) {
        drl_system_remove(world, system);
    }
    return drl_error_code();
}

static drl_result start_player(drl_player *player, drl_world *world, bool is_loopback) {
    for (int group = 0; group < DRL_SOUND_GROUP_COUNT; group++) {
        player->volumes[group] = 1;
    }
    player->sounds = drl_query_create(world, &(drl_query_desc){.writes = DRL_TYPES(drl_sound)});
    player->listeners =
        drl_query_create(world, &(drl_query_desc){.with = DRL_TYPES(drl_sound_listener)});
    if (!player->sounds || !player->listeners) {
        return drl_error_code();
    }
    DRL_TRY(drl_audio_device_open(&player->device, is_loopback));
    if (!player->device.context) {
        drl_log(DRL_LOG_WARNING,
                "there will be no sound: no audio device opens (ALSOFT_LOGLEVEL=2 shows why)");
    }
    drl_player_link *link = drl_add(world, DRL_SINGLETONS, drl_player_link);
    if (!link) {
        return drl_error_code();
    }
    /* An earlier drl_audio_start, whose changes are still deferred, has already set the player. */
    if (link->player) {
        return drl_fail(DRL_ERROR_CONFLICT, "the world's sound has been started already");
    }
    link->player = player;
    return DRL_OK;
}

drl_result drl_audio_start(drl_world *world, drl_assets *assets, const drl_audio_desc *desc) {
    if (!world || !assets) {
        return drl_fail(DRL_ERROR_ARGUMENT, "sound needs a world and an asset store");
    }
    if (find_player(world)) {
        return drl_fail(DRL_ERROR_CONFLICT, "the world's sound has been started already");
    }
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_sound)));
    DRL_TRY(drl_type_register(world, DRL_TYPE(drl_sound_listener)));
    drl_player *player = drl_allocate(1, sizeof(*player));
    if (!player) {
        return DRL_ERROR_MEMORY;
    }
    player->assets = assets;
    drl_assets_hold(assets);
    const drl_result result = start_player(player, world, desc && desc->is_loopback);
    if (result != DRL_OK) {
        destroy_player(player);
    }
    return result;
}

drl_result drl_sound_play_once(drl_world *world, const drl_sound *sound, const vec3s *position) {
    const char *fault =
        !sound || sound->clip.generation == 0 ? "it has no clip" : drl_sound_fault(sound, position);
    if (fault) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot play a sound: %s", fault);
    }
    if (sound->pitch == 0) {
        return drl_fail(DRL_ERROR_ARGUMENT, "cannot play a sound: at a pitch of 0 it never ends");
    }
    drl_one_shot shot = {.sound = *sound, .position = position ? *position : drl_vec3(0, 0, 0)};
    shot.sound.is_placed = position != NULL;
    return drl_emit(world, drl_one_shot, &shot);
}

static float *find_volume(const drl_world *world, drl_sound_group group) {
    if ((uint32_t)group >= DRL_SOUND_GROUP_COUNT) {
        drl_fail(DRL_ERROR_ARGUMENT, "there is no sound group %d", (int)group);
        return NULL;
    }
    drl_player *player = require_player(world);
    return player ? &player->volumes[group] : NULL;
}

drl_result drl_audio_set_volume(drl_world *world, drl_sound_group group, float volume) {
    if (!(volume >= 0 && volume <= DRL_SOUND_MAX_VOLUME)) {
        return drl_fail(DRL_ERROR_ARGUMENT, "a volume of %g is outside 0 to %d", (double)volume,
                        DRL_SOUND_MAX_VOLUME);
    }
    float *kept = find_volume(world, group);
    if (!kept) {
        return drl_error_code();
    }
    *kept = volume;
    return DRL_OK;
}

float drl_audio_volume(const drl_world *world, drl_sound_group group) {
    const float *kept = find_volume(world, group);
    return kept ? *kept : 0;
}

const float *drl_audio_mixed(const drl_world *world, uint32_t *frame_count) {
    *frame_count = 0;
    const drl_player *player = require_player(world);
    if (!player) {
        return NULL;
    }
    if (!player->device.is_loopback) {
        drl_fail(DRL_ERROR_CONFLICT, "only a loopback device gives its mixed samples");
        return NULL;
    }
    *frame_count = player->device.mixed.count / 2;
    return player->device.mixed.items;
}
