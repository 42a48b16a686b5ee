#include "components/audio/voice_sync.h"

#include <drawlane/hierarchy.h>
#include <drawlane/log.h>

static const char freed_clip[] = "its clip has been freed";

static drl_voice *add_voice(drl_player *player, drl_entity entity) {
    const bool has_room = DRL_ARRAY_RESERVE(&player->requests, (size_t)player->voices.count + 1) &&
                          DRL_ARRAY_EXTEND(&player->voice_numbers, (size_t)entity.index + 1);
    drl_voice *voice = has_room ? DRL_ARRAY_PUSH(&player->voices) : NULL;
    if (!voice) {
        return NULL;
    }
    *voice = (drl_voice){.entity = entity};
    if (!drl_entity_is_none(entity)) {
        player->voice_numbers.items[entity.index] = player->voices.count;
    }
    return voice;
}

static drl_voice *find_voice(const drl_player *player, drl_entity entity) {
    const uint32_t number =
        entity.index < player->voice_numbers.count ? player->voice_numbers.items[entity.index] : 0;
    drl_voice *voice = number ? &player->voices.items[number - 1] : NULL;
    return voice && drl_entity_equal(voice->entity, entity) ? voice : NULL;
}

drl_result drl_player_add_one_shot(drl_player *player, const drl_sound *sound,
                                   const vec3s *position) {
    if (!drl_sound_clip_get(player->assets, sound->clip)) {
        return drl_fail(DRL_ERROR_STALE, "%s", freed_clip);
    }
    drl_voice *voice = add_voice(player, DRL_NO_ENTITY);
    if (!voice) {
        return DRL_ERROR_MEMORY;
    }
    voice->next = *sound;
    voice->next.is_playing = true;
    voice->next.loops = false;
    voice->is_placed = position != NULL;
    voice->position = position ? *position : drl_vec3(0, 0, 0);
    return DRL_OK;
}

static void sync_one_shot(const drl_player *player, drl_voice *voice, const drl_tick *tick) {
    voice->sound = voice->next;
    voice->clip = drl_sound_clip_get(player->assets, voice->sound.clip);
    voice->is_alive = voice->clip && (voice->sound.is_playing || voice->source);
    if (voice->is_alive) {
        voice->next = drl_sound_advanced(&voice->sound, voice->clip, tick);
    }
}

static bool find_position(const drl_world *world, drl_entity entity, vec3s *position) {
    while (!drl_entity_is_none(entity) && !drl_has(world, entity, drl_transform)) {
        entity =
            drl_entity_equal(entity, DRL_SINGLETONS) ? DRL_NO_ENTITY : drl_parent(world, entity);
    }
    drl_affine matrix;
    if (drl_entity_is_none(entity) || drl_drawn_matrix_compute(world, entity, &matrix) != DRL_OK) {
        return false;
    }
    *position = drl_affine_position(&matrix);
    return true;
}

/* Whether the clip, the time and the playing flag are the same in both sounds. A difference from
 * the expected state means that the program has sought, stopped or changed the sound. */
static bool is_same_playback(const drl_sound *sound, const drl_sound *expected) {
    return sound->clip.index == expected->clip.index &&
           sound->clip.generation == expected->clip.generation && sound->time == expected->time &&
           sound->is_playing == expected->is_playing;
}

static void update_voice(drl_voice *voice, const drl_world *world, const drl_sound *sound,
                         const drl_sound *next, const drl_sound_clip_data *clip) {
    if (!is_same_playback(sound, &voice->next)) {
        drl_voice_release_source(voice);
        voice->has_device_finished = false;
    }
    voice->sound = *sound;
    voice->next = *next;
    voice->is_alive = sound->is_playing || voice->source;
    voice->is_placed = sound->is_placed && find_position(world, voice->entity, &voice->position);
    const char *fault =
        clip ? drl_sound_fault(sound, voice->is_placed ? &voice->position : NULL) : freed_clip;
    voice->clip = fault ? NULL : clip;
    if (fault && sound->is_playing) {
        drl_voice_report(voice, fault);
    }
}

static void sync_entity(drl_player *player, const drl_span *span, uint32_t row,
                        const drl_tick *tick) {
    const drl_entity entity = drl_span_entity(span, row);
    const drl_sound sound = drl_read(span, drl_sound)[row];
    drl_voice *voice = find_voice(player, entity);
    if (sound.clip.generation == 0 || (!sound.is_playing && !voice)) {
        return;
    }
    const drl_sound_clip_data *clip = drl_sound_clip_get(player->assets, sound.clip);
    drl_sound next = sound;
    if (clip && !drl_sound_fault(&sound, NULL)) {
        next = drl_sound_advanced(&sound, clip, tick);
        if (!is_same_playback(&next, &sound)) {
            *drl_write_at(span, drl_sound, row) = next;
        }
    }
    voice = voice ? voice : add_voice(player, entity);
    if (voice) {
        update_voice(voice, tick->world, &sound, &next, clip);
    } else {
        drl_log(DRL_LOG_WARNING, "the sound of entity %u is silent: %s", entity.index,
                drl_error_message());
    }
}

/* Keeps the voices' order, so that the older of two equally loud voices gets a source. */
static void drop_dead_voices(drl_player *player) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < player->voices.count; i++) {
        drl_voice *voice = &player->voices.items[i];
        /* If a new entity has reused this index, its voice comes later in the list and overwrites
         * the entry. */
        if (!drl_entity_is_none(voice->entity)) {
            player->voice_numbers.items[voice->entity.index] = voice->is_alive ? kept + 1 : 0;
        }
        if (voice->is_alive) {
            player->voices.items[kept++] = *voice;
        } else {
            drl_voice_release_source(voice);
        }
    }
    player->voices.count = kept;
}

void drl_player_sync(drl_player *player, const drl_tick *tick) {
    for (uint32_t i = 0; i < player->voices.count; i++) {
        drl_voice *voice = &player->voices.items[i];
        voice->is_alive = false;
        if (drl_entity_is_none(voice->entity)) {
            sync_one_shot(player, voice, tick);
        }
    }
    for (drl_span span = drl_query_begin(player->sounds); drl_span_next(&span);) {
        for (uint32_t row = 0; row < span.count; row++) {
            sync_entity(player, &span, row, tick);
        }
    }
    drop_dead_voices(player);
}
