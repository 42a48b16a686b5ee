/* The events of each fixed step, in their order, for the library's own layers. */
#ifndef DRL_ECS_LOOP_H
#define DRL_ECS_LOOP_H

#include <drawlane/type.h>

DRL_TAG_DECLARE(drl_step_began);

/* After the step's systems: the place for physics. */
typedef struct drl_step_simulation {
    double seconds;
    drl_result *result; /* a listener that fails stores its code here, and so fails the frame */
} drl_step_simulation;

DRL_COMPONENT_DECLARE(drl_step_simulation);

DRL_TAG_DECLARE(drl_step_ended);

#endif
