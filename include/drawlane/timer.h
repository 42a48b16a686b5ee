#ifndef DRAWLANE_TIMER_H
#define DRAWLANE_TIMER_H

#include <drawlane/events.h>

DRL_BEGIN_API

/* Counts down in the fixed update while its entity is active, and rings in the step nearest to its
 * time: a drl_timer_rang is emitted, which the entity's script hears too. */
typedef struct drl_timer {
    double seconds;  /* until it next rings: 0 is the next step */
    double interval; /* between later rings, of which a step has one at most; 0 removes the timer */
    bool destroys_entity; /* after its first ring, unless a listener puts a new timer on it */
} drl_timer;

DRL_COMPONENT_DECLARE(drl_timer);

/* A listener may put a new timer on the entity. */
typedef struct drl_timer_rang {
    drl_entity entity;
} drl_timer_rang;

DRL_EVENT_DECLARE(drl_timer_rang);

DRL_END_API

#endif
