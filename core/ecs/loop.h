/* Events that frame each fixed step, for the library's own layers. They carry no value. */
#ifndef DRL_ECS_LOOP_H
#define DRL_ECS_LOOP_H

#include <drawlane/type.h>

DRL_TAG_DECLARE(drl_step_began);
DRL_TAG_DECLARE(drl_step_ended);

#endif
