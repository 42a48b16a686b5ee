/* The public calls about names: setting them, searching by them, and named attachments. */
#include "core/ecs/command_search.h"
#include "core/ecs/commands.h"
#include "core/ecs/copy.h"
#include "core/ecs/create.h"
#include "core/ecs/entities.h"
#include "core/ecs/labels.h"
#include "core/ecs/pending_copy.h"
#include "core/ecs/script_scope.h"
#include "core/ecs/tree.h"

drl_result drl_set_name(drl_world *world, drl_entity entity, const char *name) {
    if (drl_require_entity(world, entity, "name an entity") != DRL_OK) {
        return drl_error_code();
    }
    return drl_command_run(
        world,
        &(drl_command){.kind = DRL_COMMAND_SET_NAME, .entity = entity, .name = name ? name : ""});
}

/* Returns the oldest entity with the name. Instances share their prefab's names, so an entity in a
 * prefab is returned only if no other has the name. Here, as in the searches by path and by root,
 * an entity that a script has destroyed ranks after its replacement. */
static uint32_t find_oldest(const drl_world *world, const drl_name_entry *entry, bool only_roots) {
    uint32_t destroyed = 0;
    uint32_t in_prefab = 0;
    for (uint32_t index = entry->oldest; index != 0; index = drl_label_at(world, index)->newer) {
        if (only_roots && drl_node_at(world, index).parent != 0) {
            continue;
        }
        if (drl_tree_is_in_prefab(world, index)) {
            in_prefab = in_prefab ? in_prefab : index;
        } else if (drl_is_destroyed_by_script(world, index)) {
            destroyed = destroyed ? destroyed : index;
        } else {
            return index;
        }
    }
    return destroyed ? destroyed : in_prefab;
}

drl_entity drl_find(const drl_world *world, const char *name) {
    const drl_name_entry *entry = name ? drl_names_find(&world->names, name, strlen(name)) : NULL;
    if (!entry) {
        drl_fail(DRL_ERROR_NOT_FOUND, "no entity is named \"%s\"", name ? name : "");
        return DRL_NO_ENTITY;
    }
    return drl_handle_at(world, find_oldest(world, entry, false));
}

/* Returns the first entity with the name among `index` and its later siblings, or 0. */
static uint32_t find_sibling(const drl_world *world, uint32_t index, const drl_name_entry *entry) {
    while (index != 0) {
        const drl_label *label = drl_label_at(world, index);
        if (label && label->entry == entry) {
            break;
        }
        index = drl_node_at(world, index).next_sibling;
    }
    return index;
}

/* Returns the first entity with the name among the children of `root` or, with `is_deep`, among all
 * its descendants; or 0. Either that part of the tree or the list of entities with the name may be
 * long, so the two are walked in step. The list answers if it ends first and has no two matches. */
static uint32_t find_below(const drl_world *world, uint32_t root, const drl_name_entry *entry,
                           bool is_deep) {
    uint32_t namesake = entry->oldest;
    uint32_t match = 0;
    uint32_t match_count = 0;
    for (uint32_t index = drl_node_at(world, root).first_child; index != 0;
         index = drl_tree_next(world, root, index, is_deep)) {
        const drl_label *label = drl_label_at(world, index);
        if (label && label->entry == entry) {
            return index;
        }
        if (match_count > 1) {
            continue;
        }
        if (namesake == 0) {
            return match;
        }
        const uint32_t parent = drl_node_at(world, namesake).parent;
        if (is_deep ? drl_tree_contains(world, root, parent) : parent == root) {
            match = namesake;
            match_count++;
        }
        namesake = drl_label_at(world, namesake)->newer;
    }
    return 0;
}

/* Returns the first child with the name, or 0. Searches the root entities if `parent` is 0. */
static uint32_t find_child(const drl_world *world, uint32_t parent, const char *name,
                           size_t length) {
    const drl_name_entry *entry = drl_names_find(&world->names, name, length);
    if (!entry) {
        return 0;
    }
    if (parent == 0) {
        return find_oldest(world, entry, true);
    }
    return find_below(world, parent, entry, false);
}

/* Returns `first`, unless a script has destroyed it and a later sibling of the same
 * name survives. */
static uint32_t prefer_surviving_sibling(const drl_world *world, uint32_t first) {
    uint32_t index = first;
    while (index != 0 && drl_is_destroyed_by_script(world, index)) {
        index = find_sibling(world, drl_node_at(world, index).next_sibling,
                             drl_label_at(world, index)->entry);
    }
    return index ? index : first;
}

drl_entity drl_find_path(const drl_world *world, drl_entity root, const char *path) {
    if (!drl_entity_is_none(root) && drl_require_entity(world, root, "follow a path") != DRL_OK) {
        return DRL_NO_ENTITY;
    }
    path = path ? path : "";
    uint32_t index = drl_entity_is_none(root) ? 0 : root.index;
    for (const char *rest = path;; rest++) {
        const size_t length = strcspn(rest, "/");
        index = prefer_surviving_sibling(world, find_child(world, index, rest, length));
        if (index == 0) {
            drl_fail(DRL_ERROR_NOT_FOUND, "no entity has the path \"%s\": there is no \"%.*s\"",
                     path, (int)length, rest);
            return DRL_NO_ENTITY;
        }
        rest += length;
        if (*rest == '\0') {
            return drl_handle_at(world, index);
        }
    }
}

drl_entity drl_find_under(const drl_world *world, drl_entity root, const char *name) {
    if (drl_require_entity(world, root, "search under an entity") != DRL_OK) {
        return DRL_NO_ENTITY;
    }
    const drl_name_entry *entry = name ? drl_names_find(&world->names, name, strlen(name)) : NULL;
    uint32_t index = entry ? find_below(world, root.index, entry, true) : 0;
    uint32_t destroyed = 0;
    for (; index != 0; index = drl_tree_next(world, root.index, index, true)) {
        const drl_label *label = drl_label_at(world, index);
        if (!label || label->entry != entry) {
            continue;
        }
        if (!drl_is_destroyed_by_script(world, index)) {
            return drl_handle_at(world, index);
        }
        destroyed = destroyed ? destroyed : index;
    }
    if (destroyed) {
        return drl_handle_at(world, destroyed);
    }
    drl_fail(DRL_ERROR_NOT_FOUND, "no entity under entity %u is named \"%s\"", root.index,
             name ? name : "");
    return DRL_NO_ENTITY;
}

/* Whether no destruction of the entity is pending. drl_attach skips such attachments, because
 * writes to them would be lost. */
static bool survives(drl_world *world, drl_entity entity) {
    return !drl_commands_have(world, DRL_COMMAND_DESTROY, entity);
}

static uint32_t find_surviving_child(drl_world *world, drl_entity owner, const char *name) {
    uint32_t child = find_child(world, owner.index, name, strlen(name));
    while (child && !survives(world, drl_handle_at(world, child))) {
        child = find_sibling(world, drl_node_at(world, child).next_sibling,
                             drl_label_at(world, child)->entry);
    }
    return child;
}

/* Sets `*found` to the named child that the owner has after the caller's first `command_count`
 * commands, or to none. Returns false on failure. */
static bool find_attachment(drl_world *world, drl_entity owner, const char *name,
                            uint32_t command_count, drl_entity *found) {
    const bool is_latest = command_count == UINT32_MAX;
    const uint32_t child = is_latest ? find_surviving_child(world, owner, name)
                                     : find_child(world, owner.index, name, strlen(name));
    *found = child ? drl_handle_at(world, child) : DRL_NO_ENTITY;
    if (child) {
        return true;
    }
    const drl_command *pending = drl_commands_find_attachment(world, owner, name);
    if (pending && drl_commands_position(world, pending) < command_count &&
        (!is_latest || survives(world, pending->entity))) {
        *found = pending->entity;
        return true;
    }
    pending = drl_commands_find_copy(world, owner);
    if (!pending) {
        return true;
    }
    drl_pending_copy *copy = pending->copy;
    drl_entity original;
    if (!find_attachment(world, pending->other, name, copy->earlier_commands, &original)) {
        return false;
    }
    if (drl_entity_is_none(original)) {
        return true;
    }
    *found = drl_pending_copy_reserve(world, copy, original);
    return !drl_entity_is_none(*found);
}

drl_entity drl_attach(drl_world *world, drl_entity owner, const char *name) {
    if (drl_require_entity(world, owner, "attach to an entity") != DRL_OK) {
        return DRL_NO_ENTITY;
    }
    if (!name || !*name) {
        drl_fail(DRL_ERROR_ARGUMENT, "an attachment needs a name");
        return DRL_NO_ENTITY;
    }
    drl_entity found;
    if (!find_attachment(world, owner, name, UINT32_MAX, &found)) {
        return DRL_NO_ENTITY;
    }
    if (!drl_entity_is_none(found) && survives(world, found)) {
        return found;
    }
    return drl_create_with_command(
        world, (drl_command){.kind = DRL_COMMAND_ATTACH, .other = owner, .name = name});
}
