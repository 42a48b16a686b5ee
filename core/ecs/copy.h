#ifndef DRL_ECS_COPY_H
#define DRL_ECS_COPY_H

#include "core/ecs/commands.h"
#include "core/ecs/fields.h"

/* Makes the command's entity the root of a copy of a tree. On failure, that entity is destroyed. */
drl_result drl_copy_now(drl_world *world, const drl_command *command);

drl_result drl_require_copyable(const drl_type *type);

/* Visits the fields that a copied value does not share with its original. */
void drl_visit_copied_fields(const drl_type *type, void *value, drl_field_visitor *visit,
                             void *user);

#endif
