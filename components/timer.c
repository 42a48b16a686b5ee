#include <drawlane/timer.h>

#include "core/base/try.h"

#include <drawlane/ecs.h>

#include <math.h>

DRL_EVENT_DEFINE(drl_timer_rang, .name = "timer_rang");

/* The changes are deferred and keep their order, so a listener finds the timer gone or wound up,
 * and the entity still there. */
static drl_result ring(drl_world *world, drl_entity entity, drl_timer *timer) {
    if (timer->interval > 0) {
        timer->seconds = fmax(timer->seconds + timer->interval, 0);
    } else {
        DRL_TRY(drl_remove(world, entity, drl_timer));
    }
    DRL_TRY(drl_emit(world, drl_timer_rang, &(drl_timer_rang){entity}));
    return timer->destroys_entity ? drl_destroy(world, entity) : DRL_OK;
}

static void count_down(drl_span *span, const drl_tick *tick) {
    const double step = drl_world_loop(tick->world)->fixed_step;
    drl_timer *timers = drl_write(span, drl_timer);
    for (uint32_t i = 0; timers && i < span->count; i++) {
        timers[i].seconds -= step;
        if (timers[i].seconds < step / 2 &&
            ring(tick->world, drl_span_entity(span, i), &timers[i]) != DRL_OK) {
            drl_log(DRL_LOG_ERROR, "a timer could not ring: %s", drl_error_message());
        }
    }
}

static drl_result set_up(drl_world *world, void *user) {
    (void)user;
    const drl_system_desc desc = {.name = "timers",
                                  .phase = DRL_PHASE_FIXED_UPDATE,
                                  .writes = DRL_TYPES(drl_timer),
                                  .run = count_down};
    return drl_system_add(world, &desc).id ? DRL_OK : drl_error_code();
}

DRL_COMPONENT_DEFINE(drl_timer, .name = "timer", .setup = set_up,
                     .fields = DRL_FIELDS(DRL_FIELD(drl_timer, seconds),
                                          DRL_FIELD(drl_timer, interval),
                                          DRL_FIELD(drl_timer, destroys_entity)));
