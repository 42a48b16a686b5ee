#include "components/audio/mix.h"

#include <math.h>
#include <stdlib.h>

/* A voice that has a source counts as this much louder, so that two similar voices do not keep
 * swapping. */
static const float hysteresis = 1.25f;

typedef struct listener_frame {
    double position[3];
    double axes[3][3];
} listener_frame;

static drl_entity find_listener(drl_query *listeners) {
    drl_entity found = DRL_NO_ENTITY;
    for (drl_span span = drl_query_begin(listeners); drl_span_next(&span);) {
        for (uint32_t i = 0; i < span.count; i++) {
            const drl_entity entity = drl_span_entity(&span, i);
            found = drl_entity_is_none(found) || entity.index < found.index ? entity : found;
        }
    }
    return found;
}

static double length_of(const double vector[3]) {
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

/* An axis or a coordinate of the listener's matrix that is degenerate or not finite keeps its
 * identity value. */
static listener_frame find_listener_frame(const drl_player *player, const drl_world *world) {
    listener_frame found = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const drl_entity listener = find_listener(player->listeners);
    drl_affine matrix;
    if (drl_entity_is_none(listener) ||
        drl_drawn_matrix_compute(world, listener, &matrix) != DRL_OK) {
        return found;
    }
    for (int i = 0; i < 3; i++) {
        const vec3s column = drl_affine_column(&matrix, i);
        const double axis[3] = {(double)column.x, (double)column.y, (double)column.z};
        const double length = length_of(axis);
        for (int j = 0; j < 3 && isnormal(length); j++) {
            found.axes[i][j] = axis[j] / length;
        }
        found.position[i] = isfinite(matrix.rows[i][3]) ? (double)matrix.rows[i][3] : 0;
    }
    return found;
}

/* Sets the voice's direction from the listener, and returns the distance between them. */
static double locate(drl_voice *voice, const listener_frame *listener) {
    double offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = (double)voice->position.raw[i] - listener->position[i];
    }
    const double distance = length_of(offset);
    for (int i = 0; i < 3 && distance > 0; i++) {
        const double *axis = listener->axes[i];
        const double along = axis[0] * offset[0] + axis[1] * offset[1] + axis[2] * offset[2];
        voice->direction.raw[i] = (float)(along / distance);
    }
    return distance;
}

static void compute_mix(const drl_player *player, drl_voice *voice, const listener_frame *listener,
                        const drl_tick *tick) {
    const drl_sound *sound = &voice->sound;
    const float group = sound->group == DRL_SOUND_MASTER ? 1 : player->volumes[sound->group];
    voice->direction = DRL_FORWARD;
    const float falloff = voice->is_placed ? drl_sound_falloff(sound, locate(voice, listener)) : 1;
    const float gain = fminf(sound->volume, DRL_SOUND_MAX_VOLUME) * falloff * group *
                       player->volumes[DRL_SOUND_MASTER];
    voice->gain = fminf(gain, DRL_SOUND_MAX_VOLUME);
    voice->speed = drl_sound_speed(sound, tick);
}

static int compare_priorities(const void *first, const void *second) {
    const drl_source_request *one = first;
    const drl_source_request *other = second;
    if (one->priority != other->priority) {
        return one->priority > other->priority ? -1 : 1;
    }
    return one->voice < other->voice ? -1 : one->voice > other->voice;
}

/* Leaves only the granted requests in the list, and releases the sources of all other voices. */
static void assign_sources(drl_player *player) {
    drl_source_request *requests = player->requests.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < player->voices.count; i++) {
        drl_voice *voice = &player->voices.items[i];
        if (drl_voice_wants_source(voice)) {
            const float heard = voice->speed > 0 ? voice->gain : 0;
            requests[count++] = (drl_source_request){voice->source ? heard * hysteresis : heard, i};
        } else {
            drl_voice_release_source(voice);
        }
    }
    if (count > player->device.source_limit) {
        qsort(requests, count, sizeof(*requests), compare_priorities);
    }
    while (count > player->device.source_limit) {
        drl_voice_release_source(&player->voices.items[requests[--count].voice]);
    }
    player->requests.count = count;
}

void drl_player_mix(drl_player *player, const drl_tick *tick) {
    const listener_frame listener = find_listener_frame(player, tick->world);
    for (uint32_t i = 0; i < player->voices.count; i++) {
        if (player->voices.items[i].clip) {
            compute_mix(player, &player->voices.items[i], &listener, tick);
        }
    }
    assign_sources(player);
    drl_sound_buffers_sweep(&player->buffers, player->assets);
    for (uint32_t i = 0; i < player->requests.count; i++) {
        drl_voice *voice = &player->voices.items[player->requests.items[i].voice];
        if (drl_voice_play(voice, &player->device, &player->buffers) != DRL_OK) {
            drl_voice_report(voice, drl_error_message());
        }
    }
}
