#ifndef DRL_ECS_COPY_H
#define DRL_ECS_COPY_H

#include "core/ecs/commands.h"

/* Makes the command's entity the root of a copy of a tree. On failure, that entity is destroyed. */
drl_result drl_copy_now(drl_world *world, const drl_command *command);

#endif
