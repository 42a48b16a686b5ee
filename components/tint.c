/* drl_set_tint, which finds tints by reflection, so that it serves a program's own kinds too. */
#include "core/base/try.h"
#include "core/ecs/commands.h"
#include "core/ecs/entities.h"
#include "core/ecs/world.h"

#include <drawlane/component.h>
#include <drawlane/hierarchy.h>
#include <drawlane/visibility.h>

#include <string.h>

static const drl_field *find_tint(const drl_type *type) {
    for (const drl_field *field = type->fields; field && field->name; field++) {
        if (field->kind == DRL_FIELD_COLOR && field->shape == DRL_SHAPE_SINGLE &&
            field->size <= sizeof(drl_color) && strcmp(field->name, "tint") == 0) {
            return field;
        }
    }
    return NULL;
}

static drl_result tint_entity(drl_world *world, drl_entity entity, const drl_color *tint) {
    for (drl_type *type = drl_component_after(world, entity, NULL); type;
         type = drl_component_after(world, entity, type)) {
        const drl_field *field = find_tint(type);
        const char *old = field ? drl_get_untyped(world, entity, type) : NULL;
        /* A program may set the same tint in every frame, which then costs the viewport nothing. */
        if (!field || (old && memcmp(old + field->offset, tint, field->size) == 0)) {
            continue;
        }
        char *component = drl_edit_untyped(world, entity, type);
        if (!component) {
            return drl_error_code();
        }
        memcpy(component + field->offset, tint, field->size);
    }
    return DRL_OK;
}

static drl_result tint_tree(drl_world *world, drl_entity root, const drl_color *tint) {
    drl_result result = DRL_OK;
    for (drl_entity entity = root; result == DRL_OK && !drl_entity_is_none(entity);
         entity = drl_next_in_tree(world, root, entity)) {
        result = tint_entity(world, entity, tint);
    }
    return result;
}

/* Carries the tint to the sync point, by which a model that is being spawned has its entities. */
typedef drl_color drl_pending_tint;
DRL_COMPONENT_DEFINE(drl_pending_tint, .is_private = true);

static drl_result apply_pending(drl_world *world, drl_entity root, drl_entity unused) {
    (void)unused;
    const drl_pending_tint *pending = drl_get(world, root, drl_pending_tint);
    if (!pending) {
        return DRL_OK;
    }
    const drl_color tint = *pending;
    drl_remove(world, root, drl_pending_tint);
    return tint_tree(world, root, &tint);
}

drl_result drl_set_tint(drl_world *world, drl_entity root, drl_color tint) {
    DRL_TRY(drl_require_entity(world, root, "set a tint"));
    if (!drl_is_deferring(world)) {
        return tint_tree(world, root, &tint);
    }
    DRL_TRY(drl_put(world, root, drl_pending_tint, &tint));
    return drl_command_run(
        world, &(drl_command){.kind = DRL_COMMAND_CALL, .entity = root, .call = apply_pending});
}
